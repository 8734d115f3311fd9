//! Rows of a map that were typed whole into one cell.

use super::rulers::is_in_ruler;
use super::text::{self, is_drawing_character, plain_emoji};
use crate::book::budget::{COPY_THE_PART, Cost};
use crate::book::{Cell, Origin, Sheet, SheetBuilder, whole_number};
use crate::problem::Result;
use crate::util::limits;

/// Walls are searched for this many cells to either side of a text.
const MAX_WALL_DISTANCE: i32 = 64;
/// Lightness in Oklab. A conditional format that fills blank cells paler than this only tints the floor.
const PALE: f32 = 0.5;

/// A copy of the sheet with one cell per mark, to read a map or board from; none if no change is needed.
pub fn expand_cells(sheet: &Sheet) -> Result<Option<Sheet>> {
    match split_rows(sheet)? {
        Some(split) => Ok(Some(split)),
        None => sheet.with_painted_blanks(|paint| paint.lab().x < PALE),
    }
}

/// The sheet with each typed row split over the cells to its right; none if it has no such row.
fn split_rows(sheet: &Sheet) -> Result<Option<Sheet>> {
    let is_row: Vec<bool> = sheet.texts().map(looks_like_row).collect();
    if !is_row.contains(&true) {
        return Ok(None);
    }
    let has_own_text = |cell: &Cell| cell.text != 0 && cell.origin != Origin::Merged;
    let beside = |cell: Cell, down, across| sheet.beside(cell.at, down, across).filter(has_own_text);
    let stands_alone = |cell: Cell| [-1, 1].iter().all(|&across| beside(cell, 0, across).is_none());
    let is_among_rows = |cell: Cell| {
        let mut neighbours = [-1, 1].into_iter().filter_map(|down| beside(cell, down, 0));
        let length = sheet.text(cell).chars().count() as i32;
        let is_as_wide = |other: Cell| beside(other, 0, length - 1).is_some() && beside(other, 0, length).is_none();
        sheet.text(cell).contains('\n') || neighbours.any(|other| is_row[other.text as usize] || is_as_wide(other))
    };
    // A row of a map starts at its edge. With walls to the left and right, a text is something on the floor.
    let is_between_walls = |cell: Cell| {
        let has_wall = |way: i32| {
            let mut others = (1..=MAX_WALL_DISTANCE).filter_map(|steps| beside(cell, 0, way * steps));
            others.next().is_some_and(|other| sheet.text(other).chars().count() == 1)
        };
        has_wall(-1) && has_wall(1)
    };
    let is_typed_row = |&cell: &Cell| {
        stands_alone(cell) && is_among_rows(cell) && !is_in_ruler(sheet, cell.at) && !is_between_walls(cell)
    };
    let candidates = sheet.cells().filter(|cell| is_row[cell.text as usize] && cell.origin != Origin::Merged);
    let rows: Vec<Cell> = candidates.filter(is_typed_row).collect();
    if rows.is_empty() {
        return Ok(None);
    }
    pay_for_splitting(sheet, &rows)?;
    let new_builder = || SheetBuilder::like(sheet);
    let mut builder = new_builder();
    for run in rows.chunk_by(|above, below| above.at.plus(1, 0) == below.at) {
        let lines: Vec<&str> = run.iter().map(|&cell| sheet.raw_text(cell)).collect();
        let split = text::sheet(&lines.join("\n"), new_builder())?;
        for cell in split.cells() {
            builder.push(
                run[0].at.plus(cell.at.row as usize, cell.at.col as usize),
                split.text(cell),
                None,
                Origin::Typed,
            )?;
        }
    }
    let was_split = |cell: Cell| {
        rows.binary_search_by_key(&cell.at, |row| row.at).is_ok()
            || cell.origin == Origin::Merged && is_row[cell.text as usize]
    };
    for cell in sheet.cells().filter(|&cell| !was_split(cell)) {
        builder.copy_cell(sheet, cell)?;
    }
    Ok(Some(builder.finish()))
}

/// Charges the budget. A shared string is stored once, but every character of every use becomes a cell.
fn pay_for_splitting(sheet: &Sheet, rows: &[Cell]) -> Result<()> {
    const STEPS_PER_CHARACTER: u64 = 16;
    let characters: u64 = rows.iter().map(|&cell| sheet.raw_text(cell).chars().count() as u64).sum();
    sheet
        .budget
        .check(characters, limits::IMPLIED_CELLS_PER_BYTE, "cells")
        .and_then(|()| sheet.budget.spend(Cost::Steps, characters * STEPS_PER_CHARACTER))
        .map_err(|excess| {
            excess.at(&sheet.place().cell(rows[0].at), "a map with each row typed in one cell", COPY_THE_PART)
        })
}

fn looks_like_row(text: &str) -> bool {
    let text = plain_emoji(text);
    let marks = || text.chars().filter(|c| !c.is_whitespace() && !matches!(c, ',' | ';'));
    text.chars().nth(2).is_some()
        && marks().filter(|&c| is_drawing_character(c)).count() * 2 > marks().count()
        && !is_word(&text)
        && !is_spelt_digit(&text)
}

/// Such as `1.0` or `1E+00`, as some programs save a 1.
fn is_spelt_digit(text: &str) -> bool {
    text.contains(['.', 'E', 'e'])
        && !text.starts_with(['.', '0'])
        && whole_number(text).is_some_and(|number| number < 10)
        || text == "0.0"
}

/// Such as `Box`, `Room` or `wood`. A map's row is seldom so short, and is then all in one case.
fn is_word(text: &str) -> bool {
    const MAX_LENGTH: usize = 5;
    let is_lower = |letters: &str| letters.chars().all(|c| c.is_ascii_lowercase());
    let is_capitalised = text.starts_with(|c: char| c.is_ascii_uppercase()) && is_lower(&text[1..]);
    let has_other_letter = text.chars().any(|c| !is_drawing_character(c));
    text.len() <= MAX_LENGTH && (is_capitalised || is_lower(text) && has_other_letter && text.len() < MAX_LENGTH)
}
