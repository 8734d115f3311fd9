//! Runs one job and reports the result.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::call::Call;
use super::{record, report, wording};
use crate::commands::unused_flags;
use crate::export::Output;
use crate::problem::{Diagnostics, Fault, Problem, Result};
use crate::settings::Command;

/// The result of a command line. Its problems have already been reported.
#[derive(Default)]
pub struct BatchResult {
    pub written: Vec<PathBuf>,
    /// One for each input that failed.
    pub faults: Vec<Fault>,
}

impl BatchResult {
    pub fn status(&self) -> ExitCode {
        if self.faults.is_empty() {
            ExitCode::SUCCESS
        } else if self.written.is_empty() && self.faults.iter().all(|&fault| fault == Fault::Call) {
            ExitCode::from(2)
        } else {
            ExitCode::FAILURE
        }
    }
}

/// Returns the path that was written. Each note starts with `label`.
pub fn one(call: &Call<'_>, opens: bool, label: &str) -> Result<PathBuf> {
    let output = call.output()?;
    let is_file = output.is_file();
    let (input, diagnostics) = call.preloaded.take().map(|own| (own.input, own.diagnostics)).unzip();
    let mut diagnostics = diagnostics.unwrap_or_default();
    note_unused_switches(call, &output, opens, &mut diagnostics);
    if !is_file && call.has("watch") && label.is_empty() && std::io::stdout().is_terminal() {
        let _ = std::io::stdout().write_all(b"\x1b[2J\x1b[H");
    }
    let record = call.path("record").map(|pattern| call.for_this_input(pattern));
    if let Some(path) = &record {
        if !label.is_empty() && call.path("record") == Some(path) || *path == output.path {
            let help = "give another, with {name} in it for several inputs";
            return Err(Problem::call("--record: that name is taken by another output", help));
        }
        record::check_path(path, &call.job)?;
    }
    let (job, progress) = (&call.job, report::progress_bar(is_file));
    let outcome = match input {
        Some(input) => {
            job.prepare(output.clone()).and_then(|to| job.run_loaded(input, to, &mut diagnostics, &progress))
        }
        None => job.run(output.clone(), &mut diagnostics, &progress),
    };
    drop(progress);
    if !outcome.as_ref().is_err_and(|problem| problem.fault() == Fault::Busy) {
        report::notes(&diagnostics, label);
    }
    let outcome = outcome?;
    announce(&output, &outcome.made);
    match (record, outcome.played) {
        (Some(path), Some((seed, script))) => {
            let text = call.job.recording(seed, vec![], &script.moves());
            record::write(&path, &call.job, &text, !is_file)?;
        }
        (Some(_), None) => report::eprint(
            "note",
            unused_flags::note("record", "maps, tile worlds and the match game").worded(wording::flag),
        ),
        (None, _) => {}
    }
    match outcome.stats {
        Some(stats) if call.is_piped() => report::eprint("note", stats),
        Some(stats) => report::print(&stats),
        None => {}
    }
    if opens && is_file {
        open(&if output.is_numbered() || job.makes_class_set() {
            output.path.with_file_name(".")
        } else {
            output.path.clone()
        });
    }
    Ok(output.path)
}

pub fn note_unused_switches(call: &Call<'_>, output: &Output<'_>, opens: bool, diagnostics: &mut Diagnostics) {
    if call.format().is_some() && !call.is_piped() {
        diagnostics.add(unused_flags::note("format", "-o -"));
    }
    if call.job.command == Command::Mystery
        && call.is_piped()
        && !call.job.makes_class_set()
        && !call.job.has_switch("key-only")
    {
        diagnostics.note("standard output holds only the lesson; --key-only gives the teacher's key");
    }
    if opens && !output.is_file() {
        diagnostics.add(unused_flags::note("open", "output to a file"));
    }
}

/// `made` is a short description of the output.
pub fn announce(output: &Output<'_>, made: &str) {
    if output.is_file() {
        let into = if output.is_into { "into " } else { "" };
        report::print(&format!("wrote {into}{}: {made}", output.path.display()));
    }
}

pub fn open(path: &Path) {
    if let Err(error) = open::that_detached(path) {
        report::eprint("note", format!("found no program to open it with ({error})"));
    }
}
