//! Errors and notes, in Python's terms: a setting is a keyword.

use std::error::Error;
use std::io;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sheetcast::{Diagnostic, Fault, Mention, Problem, Severity};

/// Whether it is a warning and not a note, its text, and its sheet and cell.
pub type Note = (bool, String, Option<String>, Option<String>);

fn keyword(name: &str) -> String {
    let is_reserved = ["as", "from"].contains(&name);
    name.replace('-', "_") + if is_reserved { "_" } else { "" }
}

fn literal(value: &str) -> String {
    match value {
        "yes" => "True".into(),
        "no" => "False".into(),
        _ if value.parse::<u64>().is_ok_and(|number| number.to_string() == value) => value.into(),
        _ => format!("\"{}\"", value.replace('\\', "\\\\").replace('"', "\\\"")),
    }
}

fn in_python(mention: &Mention) -> String {
    match mention {
        Mention::Setting { name, value: None } => format!("`{}`", keyword(name)),
        Mention::Setting { name, value: Some(value) } => format!("{}={}", keyword(name), literal(value)),
        Mention::Command { name: "new", argument: Some(starter) } => format!("sheetcast.new(\"{starter}\", ...)"),
        Mention::Command { name: name @ ("check" | "import" | "play"), .. } => {
            format!("the command `sheetcast {name}`")
        }
        Mention::Command { name, argument: None } => format!("sheetcast.{name}"),
        Mention::Command { name, argument: Some(setting) } => format!("sheetcast.{name} with `{}`", keyword(setting)),
        Mention::Into => "`into`".into(),
        other => other.to_string(),
    }
}

pub fn notes(diagnostics: &[Diagnostic]) -> Vec<Note> {
    let note = |own: &Diagnostic| {
        let [sheet, cell] = [own.sheet(), own.cell()].map(|part| part.map(str::to_owned));
        (own.severity() == Severity::Warning, own.worded(in_python), sheet, cell)
    };
    diagnostics.iter().map(note).collect()
}

fn class_name(problem: &Problem) -> &'static str {
    let io_kind = problem.source().and_then(|source| source.downcast_ref()).map(io::Error::kind);
    match problem.fault() {
        Fault::Call => "CallError",
        Fault::Unreadable if io_kind == Some(io::ErrorKind::NotFound) => "MissingFileError",
        Fault::Unreadable | Fault::Unwritable | Fault::Busy => "FileError",
        Fault::Refused => "RefusedError",
        _ => "SheetcastError",
    }
}

fn instance<'py>(py: Python<'py>, problem: &Problem) -> PyResult<Bound<'py, PyAny>> {
    let details = PyDict::new(py);
    details.set_item("cause", problem.reason().worded(in_python))?;
    details.set_item("remedy", problem.remedy().worded(in_python))?;
    details.set_item("place", problem.location())?;
    details.set_item("file", problem.file())?;
    details.set_item("sheet", problem.sheet())?;
    details.set_item("cell", problem.cell())?;
    details
        .set_item("others", problem.all().skip(1).map(|other| instance(py, other)).collect::<PyResult<Vec<_>>>()?)?;
    py.import("sheetcast._errors")?.getattr(class_name(problem))?.call((problem.worded(in_python),), Some(&details))
}

pub fn exception(problem: Problem) -> PyErr {
    Python::attach(|py| instance(py, &problem).map_or_else(|error| error, PyErr::from_value))
}
