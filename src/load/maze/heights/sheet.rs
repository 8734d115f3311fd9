//! A map's sheet of heights, which has the map's own addresses.

use std::collections::HashMap;

use super::rooms::{MOST_HEIGHT, Rooms};
use crate::author::heights::SUFFIX;
use crate::book::{At, Book, Rect, Sheet, number, same_name};
use crate::problem::{Findings, Result};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Entry {
    #[default]
    Blank,
    /// Its bits.
    Floor(u64),
    Row(usize),
}

/// The name of the map that a sheet holds the heights of, if it does.
pub fn map_of_heights<'a>(book: &'a Book, sheet: &str) -> Option<&'a str> {
    let sheet = sheet.trim().to_uppercase();
    let map = sheet.strip_suffix(SUFFIX)?;
    book.names().find(|name| same_name(name, map))
}

pub fn heights_of<'a>(book: &'a Book, map: &Sheet) -> Result<Option<&'a Sheet>> {
    let name = book.names().find(|name| map.name().is_some() && map_of_heights(book, name) == map.name());
    name.map(|name| book.sheet(name)).transpose()
}

/// What the cells of a range hold. Those that are no `is_floor` are not read, so the sheet may start as a copy of its map.
pub fn entries(
    sheet: &Sheet,
    range: Rect,
    rooms: &Rooms<'_>,
    is_floor: impl Fn(At) -> bool,
    findings: &mut Findings,
) -> HashMap<At, Entry> {
    let entry = |cell| {
        let text = sheet.value(cell)?;
        match number(text) {
            _ if matches!(text, "" | ".") => Ok(Entry::Blank),
            Some(floor) if floor.abs() <= MOST_HEIGHT => Ok(Entry::Floor((floor + 0.0).to_bits())),
            Some(floor) => {
                let help = format!("type a number of wall heights, from -{MOST_HEIGHT} to {MOST_HEIGHT}");
                Err(sheet.wrong(cell.at, format!("a floor cannot be at {floor}"), help))
            }
            None => rooms.named(text, (sheet, cell.at), "the floor's height, such as 0.2, or ").map(Entry::Row),
        }
    };
    let read = sheet
        .within(range)
        .filter(|cell| is_floor(cell.at))
        .filter_map(|cell| Some((cell.at, findings.keep(entry(cell))?)));
    read.filter(|(_, entry)| *entry != Entry::Blank).collect()
}
