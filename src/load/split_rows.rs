//! Rows of a map that were typed whole into one cell.

use super::text_layout::{self, is_drawing_character};
use crate::book::allowance::{COPY_THE_PART, Cost};
use crate::book::{At, Cell, Origin, Sheet, SheetBuilder, number};
use crate::limits;
use crate::problem::Result;

/// The sheet with each such row split over the cells to its right; none if it has no such row.
pub fn split_rows(sheet: &Sheet) -> Result<Option<Sheet>> {
    let is_row: Vec<bool> = sheet.texts().map(looks_like_row).collect();
    if !is_row.contains(&true) {
        return Ok(None);
    }
    let cell_at =
        |at: Option<At>| at.and_then(|at| sheet.get(at)).filter(|cell| cell.text != 0 && cell.origin != Origin::Merged);
    let stands_alone = |cell: &Cell| [-1, 1].iter().all(|&across| cell_at(cell.at.moved(0, across)).is_none());
    let is_among_rows = |cell: &Cell| {
        let mut neighbours = [-1, 1].into_iter().filter_map(|down| cell_at(cell.at.moved(down, 0)));
        let length = sheet.text(cell).chars().count() as i32;
        let is_as_wide = |other: &Cell| {
            cell_at(other.at.moved(0, length - 1)).is_some() && cell_at(other.at.moved(0, length)).is_none()
        };
        sheet.text(cell).contains('\n') || neighbours.any(|other| is_row[other.text as usize] || is_as_wide(other))
    };
    let is_in_ruler = |cell: &Cell| {
        let count = |down| number(sheet.text(cell_at(cell.at.moved(down, 0))?)).filter(|count| count.abs() < 1e5);
        let three_from = |top| Some([count(top)?, count(top + 1)?, count(top + 2)?]);
        let is_even = |[a, b, c]: [f64; 3]| a != b && ((b - a) - (c - b)).abs() < 1e-9;
        (-2..=0).any(|top| three_from(top).is_some_and(is_even))
    };
    let candidates = sheet.cells().iter().filter(|cell| is_row[cell.text as usize] && cell.origin != Origin::Merged);
    let rows: Vec<&Cell> =
        candidates.filter(|cell| stands_alone(cell) && is_among_rows(cell) && !is_in_ruler(cell)).collect();
    if rows.is_empty() {
        return Ok(None);
    }
    pay_for_splitting(sheet, &rows)?;
    let new_builder = || SheetBuilder::new(sheet.place().clone(), &sheet.allowance);
    let mut builder = new_builder();
    for run in rows.chunk_by(|above, below| above.at.plus(1, 0) == below.at) {
        let lines: Vec<&str> = run.iter().map(|cell| sheet.raw_text(cell)).collect();
        let split = text_layout::sheet(&lines.join("\n"), new_builder())?;
        for cell in split.cells() {
            builder.push(
                run[0].at.plus(cell.at.row as usize, cell.at.col as usize),
                split.text(cell),
                None,
                Origin::Typed,
            )?;
        }
    }
    let was_split = |cell: &Cell| {
        rows.binary_search_by_key(&cell.at, |row| row.at).is_ok()
            || cell.origin == Origin::Merged && is_row[cell.text as usize]
    };
    for cell in sheet.cells().iter().filter(|cell| !was_split(cell)) {
        let text = builder.intern(sheet.raw_text(cell));
        builder.push_cell(Cell { text, ..*cell })?;
    }
    Ok(Some(builder.finish()))
}

/// A workbook holds a text once however many cells have it, and here each character of each becomes a cell.
fn pay_for_splitting(sheet: &Sheet, rows: &[&Cell]) -> Result<()> {
    const STEPS_A_CHARACTER: u64 = 16;
    let characters: u64 = rows.iter().map(|cell| sheet.raw_text(cell).chars().count() as u64).sum();
    sheet
        .allowance
        .check(characters, limits::IMPLIED_CELLS_PER_BYTE, "cells")
        .and_then(|()| sheet.allowance.spend(Cost::Steps, characters * STEPS_A_CHARACTER))
        .map_err(|excess| {
            excess.at(&sheet.place().cell(rows[0].at), "a map with each row typed in one cell", COPY_THE_PART)
        })
}

fn looks_like_row(text: &str) -> bool {
    let marks = || text.chars().filter(|c| !c.is_whitespace() && !matches!(c, ',' | ';'));
    text.chars().nth(2).is_some() && marks().filter(|&c| is_drawing_character(c)).count() * 2 > marks().count()
}
