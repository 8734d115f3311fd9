//! Problems, warnings and notes as the page gets them. `web/src/ui/wording.ts` words their mentions.

use serde::Serialize;

use crate::problem::{Diagnostic, Fault, Message, Problem};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ProblemInfo {
    file: Option<String>,
    sheet: Option<String>,
    cell: Option<String>,
    cause: Message,
    help: Message,
    is_refusal: bool,
}

/// A note or a warning.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Note {
    /// Its sheet and cell, as a spreadsheet spells them; empty if it has none.
    place: String,
    cell: Option<String>,
    message: Message,
}

impl ProblemInfo {
    pub fn of(problem: &Problem) -> Self {
        Self {
            file: problem.file().map(str::to_owned),
            sheet: problem.sheet().map(str::to_owned),
            cell: problem.cell().map(str::to_owned),
            cause: problem.reason().clone(),
            help: problem.remedy().clone(),
            is_refusal: problem.fault() == Fault::Refused,
        }
    }
}

impl Note {
    pub fn all(diagnostics: Vec<Diagnostic>) -> Vec<Self> {
        let note = |Diagnostic { place, message, .. }| Self { place: place.to_string(), cell: place.cell, message };
        diagnostics.into_iter().map(note).collect()
    }
}
