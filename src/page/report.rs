//! What was read, what was guessed, and what is wrong: the page's counterpart of `check`.

use serde::Serialize;

use super::call::Flags;
use super::forms::TABLES;
use super::messages::{Note, ProblemInfo};
use super::options::{self, Offered};
use super::preview::FrameInfo;
use super::source::Source;
use crate::book::same_name;
use crate::commands::check::worded_facts;
use crate::load::candidates::is_reserved;
use crate::load::maze::{is_level_name, map_of_heights};
use crate::load::tiles;
use crate::problem::{Diagnostics, Problem, Topic};
use crate::schema::{CHANGES, CUTOUTS};
use crate::settings::InputFormat;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    kind: Option<String>,
    sheet: Option<String>,
    range: Option<String>,
    evidence: String,
    facts: Vec<(&'static str, String)>,
    notes: Vec<Note>,
    warnings: Vec<Note>,
    problems: Vec<ProblemInfo>,
    other_readings: Vec<Choice>,
    sheets: Vec<Tab>,
    wad_levels: Vec<String>,
    is_xlsx: bool,
    is_text: bool,
    /// None while there is a problem.
    picture: Option<FrameInfo>,
    settings: Vec<Offered>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Choice {
    what: String,
    flags: Flags,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Tab {
    name: String,
    is_level: bool,
    /// It is named as one of a game's tables.
    is_table: bool,
    /// Its name says what it is, so it would stop working under another.
    is_reserved: bool,
}

fn is_table_name(name: &str) -> bool {
    TABLES.iter().any(|schema| same_name(schema.sheet, name))
}

fn has_reserved_name(source: &Source, name: &str) -> bool {
    is_reserved(name)
        || is_table_name(name)
        || [tiles::SHEET, CHANGES.sheet, CUTOUTS.sheet].iter().any(|sheet| same_name(sheet, name))
        || map_of_heights(&source.book, name).is_some()
}

impl Report {
    pub fn of(source: &Source, diagnostics: Diagnostics, picture: Option<FrameInfo>) -> Self {
        let summary = &source.summary;
        let other_readings: Vec<Choice> = (summary.other_readings.iter())
            .map(|other| Choice {
                what: other.what.clone(),
                flags: other.flags.0.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect(),
            })
            .collect();
        let mut notes = diagnostics.notes;
        notes.retain(|note| note.topic != Topic::Alternative);
        let tab = |name: &str| Tab {
            name: name.to_owned(),
            is_level: is_level_name(name),
            is_table: is_table_name(name),
            is_reserved: has_reserved_name(source, name),
        };
        Self {
            kind: summary.kind.map(|kind| kind.to_string()),
            sheet: summary.sheet.clone(),
            range: summary.range.map(|range| range.to_string()),
            evidence: summary.evidence.clone(),
            facts: worded_facts(summary).collect(),
            notes: Note::all(notes),
            warnings: Note::all(diagnostics.warnings),
            problems: diagnostics.problems.iter().flat_map(Problem::all).map(ProblemInfo::of).collect(),
            other_readings,
            sheets: source.book.names().map(tab).collect(),
            wad_levels: summary.wad_levels.clone(),
            is_xlsx: source.is_xlsx(),
            is_text: summary.format == Some(InputFormat::Text),
            picture,
            settings: options::of(source),
        }
    }
}
