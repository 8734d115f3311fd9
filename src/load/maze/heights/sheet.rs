//! A map's heights sheet, which uses the same cell addresses as the map.

use std::collections::HashMap;

use super::super::level_names::{is_level_name, level_number};
use super::rooms::{MAX_HEIGHT, Rooms};
use crate::book::{At, Book, Cell, Rect, Sheet, number, same_name};
use crate::problem::{Diagnostics, Result, quoted};
use crate::schema::HEIGHTS_SUFFIX;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum HeightEntry {
    #[default]
    Blank,
    /// The floor height as `f64::to_bits`, so that it can be hashed.
    Floor(u64),
    Row(usize),
}

impl HeightEntry {
    pub fn floor(self, rooms: &Rooms<'_>) -> f64 {
        match self {
            Self::Blank => 0.0,
            Self::Floor(bits) => f64::from_bits(bits),
            Self::Row(row) => rooms.rows[row].floor,
        }
    }
}

/// The name of the map that `sheet` is the heights sheet of, if any.
pub fn map_of_heights<'a>(book: &'a Book, sheet: &str) -> Option<&'a str> {
    let sheet = sheet.trim().to_uppercase();
    let map = sheet.strip_suffix(HEIGHTS_SUFFIX)?;
    let is_same_level =
        |name: &&str| is_level_name(name) && is_level_name(map) && level_number(name) == level_number(map);
    book.names().find(|name| same_name(name, map)).or_else(|| book.names().find(is_same_level))
}

/// A map's heights sheet. If there is none, notes any sheet that looks like a misnamed one.
pub fn heights_of<'a>(book: &'a Book, map: &Sheet, diagnostics: &mut Diagnostics) -> Result<Option<&'a Sheet>> {
    let Some(map) = map.name() else { return Ok(None) };
    let own = book.names().find(|name| map_of_heights(book, name) == Some(map));
    let is_stray =
        |name: &&str| *name != map && name.to_lowercase().contains("height") && map_of_heights(book, name).is_none();
    if let Some(stray) = book.names().find(is_stray).filter(|_| own.is_none()) {
        let stray = quoted(stray);
        let note = format!("the sheet {stray} is not read; for the heights of {map}, name it {map}{HEIGHTS_SUFFIX}");
        diagnostics.note(note);
    }
    own.map(|name| book.sheet(name)).transpose()
}

/// The heights for a `map`'s range. Cells that fail `is_floor` are skipped.
pub fn entries(
    sheet: &Sheet,
    (map, range): (&Sheet, Rect),
    rooms: &Rooms<'_>,
    is_floor: impl Fn(At) -> bool,
    diagnostics: &mut Diagnostics,
) -> HashMap<At, HeightEntry> {
    // A sheet copied from the map also has the map's key and rulers, which are not stray heights.
    let is_astray = |&cell: &Cell| {
        !range.contains(cell.at) && number(sheet.text(cell)).is_some() && sheet.text(cell) != map.text_at(cell.at)
    };
    if let Some(cell) = sheet.cells().find(is_astray) {
        diagnostics
            .note(format!("{} is off the map, which is in {range}, so it is no height", sheet.reference(cell.at)));
    }
    let cells = sheet.within(range).filter(|cell| is_floor(cell.at));
    let read = cells.filter_map(|cell| Some((cell.at, diagnostics.keep(entry(cell, sheet, map, rooms))?)));
    read.filter(|(_, entry)| *entry != HeightEntry::Blank).collect()
}

fn entry(cell: Cell, sheet: &Sheet, map: &Sheet, rooms: &Rooms<'_>) -> Result<HeightEntry> {
    let text = sheet.value(cell)?;
    match number(text) {
        _ if matches!(text, "" | ".") => Ok(HeightEntry::Blank),
        Some(_) if rooms.has(text) => Err(sheet.wrong(
            cell.at,
            format!("{text} is a height, and also a Room of ROOMS"),
            "give that room a name with a letter in it",
        )),
        Some(floor) if floor.abs() <= MAX_HEIGHT => Ok(HeightEntry::Floor((floor + 0.0).to_bits())),
        Some(floor) => {
            let help = format!("type a number of wall heights, from -{MAX_HEIGHT} to {MAX_HEIGHT}");
            Err(sheet.wrong(cell.at, format!("a floor cannot be at {floor}"), help))
        }
        // The sheet began as a copy of its map.
        None if !rooms.has(text) && text == map.text_at(cell.at) => Ok(HeightEntry::Blank),
        None => rooms.named(text, (sheet, cell.at), "the floor's height, such as 0.2, or ").map(HeightEntry::Row),
    }
}
