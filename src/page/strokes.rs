//! Strokes that the input's file does not have yet. Writing each at once would take too long on a large map.
//!
//! Saved work holds these types as JSON, so a field may be added, with a default, but never renamed or removed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::editor::{Editor, typed};
use crate::book::editing::CellEdit;
use crate::book::{At, Book, SHEET_COLS, SHEET_ROWS};
use crate::pixel::Rgb;
use crate::problem::Result;
use crate::sink::xlsx::{NewCell, NewFill};

/// Strokes are saved and sent whole each time, which past these counts takes as long as writing them.
const MAX_STROKES: usize = 300;
const MAX_CELLS: usize = 5000;
/// A symbol, a tile's code or a height.
const MAX_SYMBOL: usize = 12;

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stroke {
    pub sheet: String,
    inks: Vec<Ink>,
    /// Each is a row, a column and the number of an ink.
    cells: Vec<[u32; 3]>,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ink {
    text: String,
    /// None keeps the cell's fill, and an empty one clears it.
    fill: Option<String>,
}

impl Stroke {
    /// Whether it may join the `waiting` strokes: it is small, and a file gives its texts back as they are.
    pub fn can_wait(&self, waiting: &[Self], book: &Book) -> bool {
        let is_symbol =
            |text: &str| text.len() <= MAX_SYMBOL && text.chars().all(|sign| sign.is_ascii_graphic() && sign != '_');
        waiting.len() < MAX_STROKES
            && waiting.iter().chain([self]).map(|stroke| stroke.cells.len()).sum::<usize>() <= MAX_CELLS
            && self.inks.iter().all(|ink| is_symbol(&ink.text))
            && self.can_be_drawn_on(book)
            && by_sheet(std::slice::from_ref(self), book).is_ok()
    }

    pub fn can_be_drawn_on(&self, book: &Book) -> bool {
        book.can_edit(&self.sheet, self.cells.iter().map(|&[row, col, _]| At::new(row, col)))
    }
}

/// What some strokes come to, in reading order.
fn by_sheet<'a>(strokes: &'a [Stroke], book: &Book) -> Result<BTreeMap<&'a str, Vec<CellEdit<'a>>>> {
    let mut sheets: BTreeMap<&str, BTreeMap<At, CellEdit<'_>>> = BTreeMap::new();
    for Stroke { sheet, inks, cells } in strokes {
        let edits = sheets.entry(sheet).or_default();
        for &[row, col, ink] in cells {
            let ink = inks.get(ink as usize).filter(|_| row < SHEET_ROWS && col < SHEET_COLS).ok_or_else(|| {
                book.place.sheet(sheet).wrong("this would go past the edge of the sheet", "start nearer to A1")
            })?;
            let at = At::new(row, col);
            let fill = ink.fill.as_deref().map(Rgb::parse).or(edits.get(&at).and_then(|earlier| earlier.fill));
            edits.insert(at, CellEdit { at, text: &ink.text, fill });
        }
    }
    Ok(sheets.into_iter().map(|(sheet, edits)| (sheet, edits.into_values().collect())).collect())
}

pub fn write(strokes: &[Stroke], editor: &mut Editor) -> Result<()> {
    let new_cell = |CellEdit { at, text, fill }: CellEdit<'_>| NewCell {
        fill: fill.map_or(NewFill::Kept, |fill| fill.map_or(NewFill::Cleared, NewFill::Solid)),
        ..typed(at, text)
    };
    by_sheet(strokes, &editor.book)?
        .into_iter()
        .try_for_each(|(sheet, edits)| editor.set_cells(sheet, edits.into_iter().map(new_cell).collect()))
}

/// Changes the sheets in memory. Each stroke must be one that [`can_wait`](Stroke::can_wait).
pub fn draw(strokes: &[Stroke], book: &mut Book) -> Result<()> {
    by_sheet(strokes, book)?.into_iter().try_for_each(|(sheet, edits)| book.edit(sheet, &edits))
}
