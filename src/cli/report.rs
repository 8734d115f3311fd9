//! What the command prints. Results go to standard output; notes, progress and errors to standard error.

use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use crate::job::Progress;
use crate::job::check::Check;
use crate::load::Fact;
use crate::pixel::{Frame, Palette};
use crate::problem::{Findings, Problem, counted, printable};
use crate::settings::InputKind;

/// Prints one line of a result. Its control characters are spelt out, since any part of it may come from a file.
pub fn say(line: &str) {
    say_verbatim(&printable(line));
}

/// Prints text that is all our own, with its line breaks and colours.
pub fn say_verbatim(text: &str) {
    // A closed pipe is no reason to stop, let alone to panic.
    let _ = writeln!(std::io::stdout(), "{text}");
}

/// Prints a message, which may have several lines. Any other control character in it is spelt out.
pub fn tell(label: &str, message: impl std::fmt::Display) {
    let message = message.to_string();
    let lines: Vec<_> = message.split('\n').map(printable).collect();
    let _ = writeln!(std::io::stderr(), "{label}: {}", lines.join("\n"));
}

pub fn notes(findings: &Findings) {
    for note in &findings.notes {
        tell("note", printable(note));
    }
    for warning in &findings.warnings {
        tell("warning", printable(warning));
    }
}

/// Parses the command line, or prints help or an error and exits.
pub fn parse_or_exit(interface: fn() -> clap::Command, words: &[OsString]) -> clap::ArgMatches {
    interface().try_get_matches_from(words).unwrap_or_else(|error| {
        // clap repeats the words that it was given, so it is given them again with their control characters spelt out.
        let spelt_out = words.iter().map(|word| printable(&word.to_string_lossy()).into_owned());
        if let Err(safe_error) = interface().try_get_matches_from(spelt_out) {
            safe_error.exit();
        }
        tell("error", error.kind());
        std::process::exit(error.exit_code())
    })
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
        say(&format!("{:12} {}", name.replace('_', " "), value));
    }
    let is_plan = matches!(summary.kind, Some(InputKind::Grid | InputKind::Segments | InputKind::Life));
    let shades = if is_plan { b"   .#####%@" } else { b"  .,:=+*#%@" };
    if let Some((frame, palette)) = check.preview() {
        say_verbatim(&drawing(&frame, &palette, shades));
    }
    notes(&check.findings);
    for problem in &check.findings.problems {
        tell("error", problem);
    }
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
        crate::host::ansi_encoder(palette).encode(frame, "\n", &mut bytes);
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
    let summary = &check.summary;
    let findings = &check.findings;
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
    say(&with_controls_escaped(&object.to_string()));
}

/// JSON lets DEL and the C1 controls stand in a string, but a terminal acts on them. They can be nowhere else in it.
fn with_controls_escaped(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if character.is_control() {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}
