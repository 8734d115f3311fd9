//! What the command prints. Results go to standard output; notes, progress and errors to standard error.

use std::io::{IsTerminal, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use crate::job::Progress;
use crate::job::check::Check;
use crate::pixel::{Frame, Palette};
use crate::problem::{Findings, Problem, counted, printable};
use crate::scene::Fact;
use crate::settings::InputKind;
use crate::sink::ansi::AnsiEncoder;

/// A closed pipe is no reason to stop, let alone to panic.
pub fn say(text: &str) {
    let _ = writeln!(std::io::stdout(), "{text}");
}

pub fn tell(label: &str, text: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{label}: {text}");
}

pub fn notes(findings: &Findings) {
    findings.notes.iter().for_each(|note| tell("note", printable(note)));
    findings.warnings.iter().for_each(|warning| tell("warning", printable(warning)));
}

/// A bar that appears only on a terminal, and only once a run has proved long.
pub struct Bar {
    began: Instant,
    total: std::sync::atomic::AtomicU64,
    done: std::sync::atomic::AtomicU64,
    bar: Option<OnceLock<ProgressBar>>,
}

impl Bar {
    pub fn new(is_wanted: bool) -> Self {
        Self {
            began: Instant::now(),
            total: 0.into(),
            done: 0.into(),
            bar: (is_wanted && std::io::stderr().is_terminal()).then(OnceLock::new),
        }
    }
}

impl Progress for Bar {
    fn start(&self, frames: u64) {
        self.total.store(frames, std::sync::atomic::Ordering::Relaxed);
    }

    fn advance(&self, frames: u64) {
        let Some(bar) = &self.bar else { return };
        let done = self.done.fetch_add(frames, std::sync::atomic::Ordering::Relaxed) + frames;
        if self.began.elapsed() > Duration::from_millis(200) {
            let style = || {
                ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")
                    .unwrap_or_else(|_| ProgressStyle::default_bar())
            };
            bar.get_or_init(|| {
                ProgressBar::new(self.total.load(std::sync::atomic::Ordering::Relaxed)).with_style(style())
            })
            .set_position(done);
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.iter().filter_map(OnceLock::get).for_each(ProgressBar::finish_and_clear);
    }
}

pub fn check_as_text(check: &Check) {
    let summary = &check.summary;
    let places = [
        ("kind", summary.kind.map(|kind| kind.to_string())),
        ("sheet", summary.sheet.clone()),
        ("range", summary.range.map(|range| range.to_string())),
    ];
    let facts = summary.facts.iter().map(|(name, fact)| match fact {
        Fact::Count(count) => (*name, count.to_string()),
        Fact::Text(text) => (*name, text.clone()),
    });
    for (name, value) in places.into_iter().filter_map(|(name, value)| Some((name, value?))).chain(facts) {
        say(&format!("{:12} {}", name.replace('_', " "), printable(&value)));
    }
    let is_plan = matches!(summary.kind, Some(InputKind::Grid | InputKind::Segments | InputKind::Life));
    let shades = if is_plan { b"   .#####%@" } else { b"  .,:=+*#%@" };
    check.preview().into_iter().for_each(|(frame, palette)| say(&drawing(&frame, &palette, shades)));
    notes(&check.findings);
    check.findings.problems.iter().for_each(|problem| tell("error", problem));
    say(&if check.findings.problems.is_empty() {
        "no problems".into()
    } else {
        counted(check.findings.problems.len(), "problem")
    });
}

/// In colour on a terminal; elsewhere in `shades`, which run from dark to light.
fn drawing(frame: &Frame, palette: &Palette, shades: &[u8; 11]) -> String {
    if std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none() {
        let mut bytes = vec![];
        AnsiEncoder::new(palette).encode(frame, "\n", &mut bytes);
        return String::from_utf8_lossy(&bytes).trim_end().to_owned();
    }
    let character = |number: u8| char::from(shades[(palette.lab(number).x.clamp(0.0, 1.0) * 10.0) as usize]);
    let lightest = |pair: &[u8], x: usize| {
        pair.iter()
            .skip(x)
            .step_by(frame.width())
            .copied()
            .max_by_key(|&number| palette.lab(number).x.to_bits())
            .unwrap_or(0)
    };
    let line = |pair: &[u8]| {
        (0..frame.width()).map(|x| character(lightest(pair, x))).collect::<String>().trim_end().to_owned()
    };
    frame.pixels().chunks(2 * frame.width()).map(line).collect::<Vec<_>>().join("\n")
}

pub fn check_as_json(check: &Check) {
    let (summary, findings) = (&check.summary, &check.findings);
    let problem = |problem: &Problem| json!({ "sheet": problem.sheet(), "cell": problem.cell(), "cause": problem.cause(), "help": problem.help(), "message": problem.to_string() });
    let mut object = json!({
        "kind": summary.kind.map(|kind| kind.to_string()),
        "sheet": summary.sheet,
        "range": summary.range.map(|range| range.to_string()),
        "notes": findings.notes,
        "warnings": findings.warnings,
        "problems": findings.problems.iter().map(problem).collect::<Value>(),
    });
    for (name, fact) in &summary.facts {
        object[*name] = match fact {
            Fact::Count(count) => json!(count),
            Fact::Text(text) => json!(text),
        };
    }
    say(&object.to_string());
}
