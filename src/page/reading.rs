//! Pins auto-detected choices as settings, so that an input reads the same after an edit, in a link and in the command.

use std::path::Path;

use super::book_copy::FIRST_SHEET;
use super::call::{Call, Flags};
use super::source::Source;
use crate::book::{Rect, same_name};
use crate::load::maze::is_level_name;
use crate::load::{GuessedMeaning, MapCells, MapForm, Summary};
use crate::problem::Diagnostics;
use crate::settings::{InputFormat, InputKind};
use crate::vfs::GivenFiles;

const MAP_RANGES: &str = "map-ranges";

/// The settings that pin a source's reading, including those already pinned. None if the source has a problem, or if
/// no settings give its reading.
pub fn pinned(source: &Source, files: &GivenFiles) -> Option<Flags> {
    let Source { summary, settings, .. } = source;
    if source.has_problems {
        return None;
    }
    let known = source.call.reading.clone().unwrap_or_default();
    if !matches!(summary.format, Some(InputFormat::Workbook | InputFormat::Text)) {
        return Some(known);
    }
    let unreached = unreached_levels(source, files);
    let summaries = || [summary].into_iter().chain(&unreached);
    // A table of segments grows by its rows, and rows of text by their length.
    let maps: Vec<&MapCells> = summaries()
        .flat_map(|summary| &summary.maps)
        .filter(|map| matches!(map.form, MapForm::Grid | MapForm::Borders | MapForm::Tiles))
        .collect();
    let has_several = summaries().flat_map(|summary| &summary.maps).count() > 1;

    let mut reading = known.clone();
    let mut pin = |name: &str, is_open: bool, value: Option<String>| {
        reading.extend(value.filter(|_| is_open).map(|value| (name.to_owned(), value)));
    };
    pin("as", settings.kind.is_none(), summary.kind.map(|kind| kind.to_string()));
    pin("sheet", settings.sheet.is_none() && settings.level.is_none(), summary.sheet.clone());
    let has_symbols = summaries().any(|summary| summary.has_symbols) || summary.kind == Some(InputKind::Life);
    let meanings = spelt_meanings(summaries().flat_map(|summary| &summary.meanings), has_several);
    pin("symbol-meanings", settings.symbol_meanings.is_none() && has_symbols, Some(meanings));

    let is_board_or_picture = matches!(summary.kind, Some(InputKind::Life | InputKind::Picture));
    let with_range = summary.range.filter(|_| !has_several && (is_board_or_picture || !maps.is_empty()));
    let with_range = with_range.filter(|_| settings.map_ranges.is_none()).map(|range| match settings.range {
        Some(_) => reading.clone(),
        None => reading.clone().into_iter().chain([("range".into(), range.to_string())]).collect(),
    });
    let listed = maps.iter().fold(settings.map_ranges.clone().unwrap_or_default(), |ranges, map| {
        with_map_range(ranges, &map.sheet, map.range)
    });
    if !listed.is_empty() && Some(&listed) != settings.map_ranges.as_ref() {
        reading.insert(MAP_RANGES.into(), spelt_ranges(&listed));
    }
    // `range` makes a symbol of every cell in it, so a map with a legend in its corner needs `map-ranges`.
    with_range.into_iter().chain([reading]).find(|reading| {
        *reading == known || reads_as(source, Call { reading: Some(reading.clone()), ..source.call.clone() }, files)
    })
}

/// How the levels that the game does not reach are read. One exit drawn could bring them in.
fn unreached_levels(source: &Source, files: &GivenFiles) -> Vec<Summary> {
    let is_pinned = |name: &str| source.settings.map_ranges.iter().flatten().any(|(own, _)| same_name(own, name));
    let open = unreached_names(source).filter(|name| !is_pinned(name));
    let mut unreached: Vec<Summary> = vec![];
    for name in open {
        if !unreached.iter().flat_map(|summary| &summary.maps).any(|map| same_name(&map.sheet, name)) {
            unreached.extend(level_of(&source.call, name, files));
        }
    }
    unreached
}

fn unreached_names(source: &Source) -> impl Iterator<Item = &str> {
    let is_maze = matches!(source.summary.kind, Some(InputKind::Grid | InputKind::Segments));
    let is_reached = |name: &str| source.summary.maps.iter().any(|map| same_name(&map.sheet, name));
    source.book.names().filter(move |name| is_maze && is_level_name(name) && !is_reached(name))
}

/// The reading of a game that starts on another level. None if that has a problem.
fn level_of(call: &Call, name: &str, files: &GivenFiles) -> Option<Summary> {
    let (level, _) = Source::read(call.on_level(name), false, files, &mut Diagnostics::default()).ok()?;
    (!level.has_problems).then_some(level.summary)
}

/// The settings to change, so that the drawing on `sheet` has another range.
pub fn resized(source: &Source, sheet: &str, range: Rect) -> Flags {
    let Source { summary, settings, .. } = source;
    let is_input = summary.sheet.as_deref().is_none_or(|input| same_name(input, sheet));
    let mut changed = Flags::new();
    if is_input && (settings.range.is_some() || settings.map_ranges.is_none()) {
        changed.insert("range".into(), range.to_string());
    }
    if !is_input || settings.map_ranges.is_some() {
        let ranges = with_map_range(settings.map_ranges.clone().unwrap_or_default(), sheet, range);
        changed.insert(MAP_RANGES.into(), spelt_ranges(&ranges));
    }
    changed
}

fn with_map_range(mut ranges: Vec<(String, Rect)>, sheet: &str, range: Rect) -> Vec<(String, Rect)> {
    let sheet = if sheet.is_empty() { FIRST_SHEET } else { sheet };
    match ranges.iter_mut().find(|(own, _)| same_name(own.trim_matches('\''), sheet)) {
        Some((_, own)) => *own = range,
        None => ranges.push((sheet.to_owned(), range)),
    }
    ranges
}

fn spelt_ranges(ranges: &[(String, Rect)]) -> String {
    ranges.iter().map(|(sheet, range)| format!("{sheet}!{range}")).collect::<Vec<_>>().join(", ")
}

/// Each level is guessed by itself, so with several a meaning holds only on its own sheet.
fn spelt_meanings<'a>(meanings: impl Iterator<Item = &'a GuessedMeaning>, names_sheets: bool) -> String {
    let item = |GuessedMeaning { sheet, symbol, role }: &GuessedMeaning| match names_sheets {
        true => format!("{sheet}!{symbol}={role}"),
        false => format!("{symbol}={role}"),
    };
    let items: Vec<String> = meanings.map(item).collect();
    if items.is_empty() { "none".into() } else { items.join(", ") }
}

/// A minimal subset of `reading` with which `workbook` reads the same as the source. None if no subset does.
pub fn needed(source: &Source, reading: Flags, workbook: &[u8], files: &GivenFiles) -> Option<Flags> {
    // No file of the user's can have this name.
    const NAME: &str = "<the workbook>.xlsx";
    let mut files = files.clone();
    files.add(Path::new(NAME), workbook.to_vec());
    let holds = |reading: &Flags| {
        reads_as(
            source,
            Call { input: NAME.into(), reading: Some(reading.clone()), ..source.call.without_strokes() },
            &files,
        )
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
    let Ok((other, _)) = Source::read(call, false, files, &mut Diagnostics::default()) else { return false };
    let is_level_alike = |name: &str| match level_of(&source.call, name, files) {
        Some(own) => level_of(&other.call, name, files).is_some_and(|level| are_alike(&own, &level)),
        None => true,
    };
    other.has_problems == source.has_problems
        && are_alike(&source.summary, &other.summary)
        && unreached_names(source).filter(|name| other.book.has(name)).all(is_level_alike)
}

fn are_alike(one: &Summary, other: &Summary) -> bool {
    let is_same_map = |(one, other): (&MapCells, &MapCells)| one.range == other.range && one.symbols == other.symbols;
    (one.kind, one.range, &one.facts, one.maps.len()) == (other.kind, other.range, &other.facts, other.maps.len())
        && one.sheet.as_deref().unwrap_or(FIRST_SHEET) == other.sheet.as_deref().unwrap_or(FIRST_SHEET)
        && one.maps.iter().zip(&other.maps).all(is_same_map)
}
