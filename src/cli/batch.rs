//! One command for several inputs. A bad one is reported, and the rest are done.

use std::collections::HashMap;
use std::path::PathBuf;

use super::call::{Call, NAME};
use super::write::{self, BatchResult};
use super::{report, wording};
use crate::export::{Medium, Output, gallery};
use crate::problem::{Diagnostics, Fault, Place, Problem, Result, counted, printable};
use crate::settings::Command;

/// `calls` has one entry per input.
pub fn write(calls: &[Call<'_>], opens: bool) -> Result<BatchResult> {
    let first = &calls[0];
    let output = first.output()?;
    let is_shared = first.has_shared_output() && !matches!(output.medium, Medium::Terminal);
    let done = if is_shared && first.job.command == Command::Render && output.is_one_workbook() {
        into_gallery(calls, output, opens)?
    } else if is_shared && calls.len() > 1 {
        let cause = format!("there are {} inputs, and one output", calls.len());
        return Err(Problem::call(cause, format!("put {NAME} in the output's name, or use render for one workbook")));
    } else {
        write_separately(calls, opens)
    };
    report_failures(&done, calls.len());
    Ok(done)
}

pub fn report_failures(done: &BatchResult, inputs: usize) {
    if !done.faults.is_empty() {
        report::eprint("error", format!("{} of {} had a problem", done.faults.len(), counted(inputs, "file")));
    }
}

fn label(call: &Call<'_>) -> String {
    format!("{}: ", Place::file(&call.job.input))
}

fn fail(call: &Call<'_>, problem: &Problem, done: &mut BatchResult) {
    let label = label(call);
    let message = wording::problem(problem);
    let names_input = message.starts_with(label.trim_end_matches(": "));
    report::eprint("error", format!("{}{message}", if names_input { "".into() } else { printable(&label) }));
    done.faults.push(problem.fault());
}

/// The output paths in use, each with its input. Two inputs may share a stem.
#[derive(Default)]
pub struct Claims(HashMap<String, PathBuf>);

impl Claims {
    pub fn claim(&mut self, call: &Call<'_>, output: &Output<'_>) -> Result<()> {
        // On Windows and macOS, names that differ only in case are one file.
        let first = self.0.entry(output.path.to_string_lossy().to_lowercase()).or_insert(call.job.input.clone());
        if *first == call.job.input || !output.is_file() {
            return Ok(());
        }
        let cause = format!("its output, {}, is also that of {}", output.path.display(), first.display());
        Err(Place::file(&call.job.input).problem(Fault::Refused, cause, "rename one of the two, or run it by itself"))
    }
}

fn write_separately(calls: &[Call<'_>], opens: bool) -> BatchResult {
    let mut done = BatchResult::default();
    let mut claims = Claims::default();
    for call in calls {
        let written = call.output().and_then(|output| {
            claims.claim(call, &output)?;
            if matches!(output.medium, Medium::Terminal) {
                report::print(&call.job.input.to_string_lossy());
            }
            write::one(call, opens && !output.is_file(), &label(call)).map(|path| (path, output.is_file()))
        });
        match written {
            Ok((path, is_file)) => {
                // Open the folder once, instead of a window for each of perhaps thirty files.
                if opens && is_file && done.written.is_empty() {
                    write::open(&path.with_file_name("."));
                }
                done.written.push(path);
            }
            Err(problem) => fail(call, &problem, &mut done),
        }
    }
    done
}

fn into_gallery(calls: &[Call<'_>], output: Output<'_>, opens: bool) -> Result<BatchResult> {
    let first = &calls[0];
    if calls.len() > 1 && first.has_shared_sheet_name() {
        let cause = format!("--name: there are {} inputs, and one name", calls.len());
        return Err(Problem::call(cause, format!("leave it out, or put {NAME} in it")));
    }
    let output = first.job.prepare(output)?;
    let mut done = BatchResult::default();
    let mut items = vec![];
    let mut sources = vec![];
    for call in calls {
        let mut diagnostics = Diagnostics::default();
        let item = call.job.gallery_item(call.sheet_title(), &output, &mut diagnostics);
        report::notes(&diagnostics, &label(call));
        match item {
            Ok(item) => {
                sources.push((label(call), item.title.clone()));
                items.push(item);
            }
            Err(problem) => fail(call, &problem, &mut done),
        }
    }
    if items.is_empty() {
        return Ok(done);
    }
    let mut diagnostics = Diagnostics::default();
    write::note_unused_switches(first, &output, opens, &mut diagnostics);
    let names = gallery::write(items, &output, &mut diagnostics)?;
    for ((label, _), name) in sources.iter().zip(&names).filter(|((_, title), name)| title != *name) {
        diagnostics.note(format!("{label}its sheet is called {name}"));
    }
    report::notes(&diagnostics, "");
    write::announce(&output, &counted(names.len(), "sheet"));
    if opens && output.is_file() {
        write::open(&output.path);
    }
    done.written.push(output.path);
    Ok(done)
}
