//! `check`, for people and as JSON.

use std::borrow::Cow;
use std::io::IsTerminal;

use serde_json::{Value, json};

use super::batch::{Claims, report_failures};
use super::call::Call;
use super::report::{eprint, notes, print, print_verbatim};
use super::wording::{self, flag};
use super::write::BatchResult;
use crate::commands::check::{Check, worded_facts};
use crate::commands::unused_flags;
use crate::load::Fact;
use crate::load::evidence::Alternative;
use crate::pixel::{Frame, Palette, Size};
use crate::problem::{Diagnostic, Place, Problem, Result, counted};
use crate::settings::InputKind;

/// Twice this many characters fit a line of a terminal.
const MAX_DOUBLED_WIDTH: usize = 40;

/// `many` has a call for each input, unless `call` names just one.
pub fn run(call: &Call<'_>, many: Option<&[Call<'_>]>) -> Result<BatchResult> {
    let mut done = BatchResult::default();
    let mut claims = Claims::default();
    let mut objects = vec![];
    for (position, one) in many.unwrap_or(std::slice::from_ref(call)).iter().enumerate() {
        let check = checked(one, &mut claims)?;
        done.faults.extend(check.diagnostics.problems.first().map(Problem::fault));
        let file = one.job.input.to_string_lossy();
        if call.has("json") {
            objects.push((file, as_json(&check)));
        } else if many.is_some() {
            if position > 0 {
                print("");
            }
            print(&format!("{:12} {file}", "file"));
            print_text(&check, &format!("{file}: "));
        } else {
            print_text(&check, "");
        }
    }
    match (many, call.has("json")) {
        (None, true) => print(&with_controls_escaped(&objects[0].1.to_string())),
        (Some(_), true) => print(&with_controls_escaped(&merge_json(objects).to_string())),
        (Some(calls), false) => report_failures(&done, calls.len()),
        (None, false) => {}
    }
    Ok(done)
}

fn checked(call: &Call<'_>, claims: &mut Claims) -> Result<Check> {
    let mut check = Check::of(&call.job);
    let mut output = None;
    if call.has("sectors") && check.diagnostics.problems.is_empty() {
        if check.summary.kind == Some(InputKind::Segments) {
            output = Some(call.job.prepare(call.output()?)?);
        } else {
            check.diagnostics.add(unused_flags::note("sectors", "segment maps"));
        }
    }
    check.note_unused_flags(&call.job, output.as_ref());
    if let Some(output) = output {
        match claims.claim(call, &output).and_then(|()| check.write_sectors(&output, &Place::file(&call.job.input))) {
            Ok(()) => check.summary.tell("wrote", output.path.display()),
            Err(problem) => check.diagnostics.report(problem),
        }
    }
    Ok(check)
}

/// The JSON for several files. It has the same top-level keys as for one, and lists every file's problems.
fn merge_json(objects: Vec<(Cow<'_, str>, Value)>) -> Value {
    let mut files = vec![];
    let mut problems = vec![];
    for (file, mut object) in objects {
        for mut problem in object["problems"].as_array().into_iter().flatten().cloned() {
            problem["file"] = json!(file);
            problems.push(problem);
        }
        object["file"] = json!(file);
        files.push(object);
    }
    json!({
        "kind": null, "sheet": null, "range": null, "other_readings": [], "notes": [], "warnings": [],
        "problems": problems, "files": files,
    })
}

/// Each note starts with `label`.
fn print_text(check: &Check, label: &str) {
    let summary = &check.summary;
    let places = [
        ("kind", summary.kind.map(|kind| kind.to_string())),
        ("sheet", summary.sheet.clone()),
        ("range", summary.range.map(|range| range.to_string())),
        ("because", Some(summary.evidence.clone()).filter(|evidence| !evidence.is_empty())),
    ];
    let facts = worded_facts(summary);
    for (name, value) in places.into_iter().filter_map(|(name, value)| Some((name, value?))).chain(facts) {
        print(&format!("{:12} {}", name.replace('_', " "), value));
    }
    if let Some(drawing) = drawing(check) {
        print_verbatim(&drawing);
    }
    notes(&check.diagnostics, label);
    for message in crate::problem::messages(&check.diagnostics.problems, flag) {
        eprint("error", message);
    }
    print(&match (check.diagnostics.problems.iter().map(Problem::count).sum(), check.diagnostics.warnings.len()) {
        (0, 0) => "no problems".into(),
        (0, warnings) => format!("no problems in reading it, but {}", counted(warnings, "warning")),
        (problems, _) => counted(problems, "problem"),
    });
}

/// In colour on a terminal, and elsewhere in characters.
fn drawing(check: &Check) -> Option<String> {
    let is_in_colour = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    if !is_in_colour && let Some(sketch) = check.sketch() {
        return Some(sketch);
    }
    let (frame, palette) = check.preview()?;
    if is_in_colour {
        let mut bytes = vec![];
        crate::platform::ansi_encoder(&palette).encode(&frame, "\n", &mut bytes);
        return Some(String::from_utf8_lossy(&bytes).trim_end().to_owned());
    }
    let is_board = check.summary.kind == Some(InputKind::Life);
    // Two rows to a line would blur a board's patterns, so one that has room is drawn twice the size.
    let frame = if is_board && frame.width() <= MAX_DOUBLED_WIDTH { doubled(&frame)? } else { frame };
    Some(shaded(&frame, &palette, if is_board { b"   .#####%@" } else { b"  .,:=+*#%@" }))
}

fn doubled(frame: &Frame) -> Option<Frame> {
    let mut doubled = Frame::new(Size::new(2 * frame.width(), 2 * frame.height()).ok()?);
    doubled.overlay(frame, (0, 0), 2);
    Some(doubled)
}

/// `shades` run from dark to light.
fn shaded(frame: &Frame, palette: &Palette, shades: &[u8; 11]) -> String {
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

fn as_json(check: &Check) -> Value {
    let summary = &check.summary;
    let diagnostics = &check.diagnostics;
    let problem = |problem: &Problem| json!({ "sheet": problem.sheet(), "cell": problem.cell(), "cause": problem.reason().worded(flag), "help": problem.remedy().worded(flag), "message": wording::problem(problem) });
    let other_reading = |other: &Alternative| {
        let flags: Vec<String> =
            other.flags.0.iter().flat_map(|(name, value)| [format!("--{name}"), value.clone()]).collect();
        json!({ "what": other.what, "flags": flags })
    };
    let worded = |all: &[Diagnostic]| all.iter().map(|one| one.worded(flag)).collect::<Value>();
    let mut object = json!({
        "kind": summary.kind.map(|kind| kind.to_string()),
        "sheet": summary.sheet,
        "range": summary.range.map(|range| range.to_string()),
        "other_readings": summary.other_readings.iter().map(other_reading).collect::<Value>(),
        "notes": worded(&diagnostics.notes),
        "warnings": worded(&diagnostics.warnings),
        "problems": diagnostics.problems.iter().map(problem).collect::<Value>(),
    });
    for (name, fact) in &summary.facts {
        object[*name] = match fact {
            Fact::Count(count) => json!(count),
            Fact::Text(text) => json!(text),
        };
    }
    object
}

/// JSON allows DEL and the C1 controls unescaped in strings, but a terminal acts on them. They occur only in strings.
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
