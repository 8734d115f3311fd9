//! Pins auto-detected choices as settings, so that an input reads the same after an edit, in a link and in the command.

use std::path::Path;

use super::book_copy::FIRST_SHEET;
use super::call::{Call, Flags};
use super::source::Source;
use crate::load::{MapCells, MapForm, Summary};
use crate::problem::Diagnostics;
use crate::settings::values::spelt_meanings;
use crate::settings::{InputFormat, InputKind};
use crate::vfs::GivenFiles;

/// Some readings cannot be expressed as settings, such as a symbol that is a wall on only one level. So each of these
/// sets is omitted in turn, until the remaining settings give the same reading.
const FALLBACKS: [&[&str]; 4] = [&[], &["range"], &["symbol-meanings"], &["range", "symbol-meanings"]];

/// The settings that pin a source's reading, including those already pinned. None if the source has a problem.
pub fn pinned(source: &Source, files: &GivenFiles) -> Option<Flags> {
    if source.has_problems {
        return None;
    }
    let known = source.call.reading.clone().unwrap_or_default();
    let with_guesses = |left_out: &[&str]| -> Flags {
        let guesses = guesses(source).into_iter().filter(|(name, _)| !left_out.contains(&&**name));
        guesses.chain(known.clone()).collect()
    };
    let holds = |reading: &Flags| {
        *reading == known || reads_as(source, Call { reading: Some(reading.clone()), ..source.call.clone() }, files)
    };
    Some(FALLBACKS.into_iter().map(with_guesses).find(holds).unwrap_or(known.clone()))
}

/// The auto-detected values that no setting specifies yet.
fn guesses(Source { summary, settings, .. }: &Source) -> Flags {
    let has_cells = matches!(summary.format, Some(InputFormat::Workbook | InputFormat::Text));
    let is_board = summary.kind == Some(InputKind::Life);
    // A table of segments grows by its rows, and rows of text by their length.
    let has_fixed_range = match summary.maps.first() {
        Some(map) => matches!(map.form, MapForm::Grid | MapForm::Borders | MapForm::Tiles),
        None => is_board || summary.kind == Some(InputKind::Picture),
    };
    let has_symbols = summary.has_symbols || is_board;
    let guesses = [
        ("as", settings.kind.is_none(), summary.kind.map(|kind| kind.to_string())),
        ("sheet", settings.sheet.is_none() && settings.level.is_none(), summary.sheet.clone()),
        ("range", settings.range.is_none() && has_fixed_range, summary.range.map(|range| range.to_string())),
        ("symbol-meanings", settings.symbol_meanings.is_none() && has_symbols, Some(spelt_meanings(&summary.meanings))),
    ];
    let open = guesses.into_iter().filter(|&(_, is_open, _)| is_open && has_cells);
    open.filter_map(|(name, _, value)| Some((name.to_owned(), value?))).collect()
}

/// A minimal subset of `reading` with which `workbook` reads the same as the source. None if no subset does.
pub fn needed(source: &Source, reading: Flags, workbook: &[u8], files: &GivenFiles) -> Option<Flags> {
    // No file of the user's can have this name.
    const NAME: &str = "<the workbook>.xlsx";
    let mut files = files.clone();
    files.add(Path::new(NAME), workbook.to_vec());
    let holds = |reading: &Flags| {
        reads_as(source, Call { input: NAME.into(), reading: Some(reading.clone()), ..source.call.clone() }, &files)
    };
    if holds(&Flags::new()) {
        return Some(Flags::new());
    }
    let mut needed = Some(reading.clone()).filter(holds)?;
    for name in reading.keys() {
        let fewer = needed.iter().filter(|(own, _)| *own != name).map(|(name, value)| (name.clone(), value.clone()));
        needed = Some(fewer.collect()).filter(holds).unwrap_or(needed);
    }
    Some(needed)
}

/// Whether a call finds the same cells as a source, and takes each symbol for the same thing.
pub fn reads_as(source: &Source, call: Call, files: &GivenFiles) -> bool {
    let other = Source::read(call, false, files, &mut Diagnostics::default());
    other
        .is_ok_and(|(other, _)| other.has_problems == source.has_problems && are_alike(&source.summary, &other.summary))
}

fn are_alike(one: &Summary, other: &Summary) -> bool {
    let is_same_map = |(one, other): (&MapCells, &MapCells)| one.range == other.range && one.symbols == other.symbols;
    (one.kind, one.range, &one.facts, one.maps.len()) == (other.kind, other.range, &other.facts, other.maps.len())
        && one.sheet.as_deref().unwrap_or(FIRST_SHEET) == other.sheet.as_deref().unwrap_or(FIRST_SHEET)
        && one.maps.iter().zip(&other.maps).all(is_same_map)
}
