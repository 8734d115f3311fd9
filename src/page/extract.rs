//! The cells that a level reads, and no others: all that goes into a link, or into a converted workbook.

use serde::Serialize;

use super::book_copy::BookCopy;
use super::source::Source;
use crate::book::{At, Rect, Sheet};
use crate::load::maze::map_of_heights;
use crate::load::quiz::has_questions;
use crate::problem::Result;
use crate::settings;

pub struct Extract {
    pub cells: BookCopy,
    pub listing: Listing,
}

/// What goes and what does not, for the user to look over.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    parts: Vec<SheetExtract>,
    sheets_left_out: Vec<String>,
    /// The game asks questions, and their answers are among the cells.
    has_answers: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct SheetExtract {
    sheet: String,
    /// None if the cells that are read are all blank.
    range: Option<String>,
    /// Some of the sheet's values are not read, and are left out.
    has_more: bool,
}

impl Listing {
    pub fn is_everything(&self) -> bool {
        self.sheets_left_out.is_empty() && self.parts.iter().all(|part| !part.has_more)
    }
}

impl Extract {
    pub fn of(source: &Source) -> Result<Self> {
        let book = &source.book;
        let of_settings = settings::cells_in(book)?;
        let mut sheets: Vec<(&Sheet, Vec<Rect>)> = vec![];
        let mut listing = Listing { has_answers: has_questions(book), ..Listing::default() };
        for name in book.names() {
            // A sheet of heights has its map's addresses.
            let owner = map_of_heights(book, name).unwrap_or(name);
            let read = source.summary.cells_read.iter().filter(|(sheet, _)| sheet == owner).map(|&(_, range)| range);
            let stored = of_settings.iter().filter(|(sheet, _)| sheet.name() == Some(name)).map(|&(_, range)| range);
            let ranges: Vec<Rect> = read.chain(stored).collect();
            if ranges.is_empty() {
                listing.sheets_left_out.push(name.to_owned());
            } else {
                let sheet = book.sheet(name)?;
                listing.parts.push(SheetExtract::of(sheet, &ranges));
                sheets.push((sheet, ranges));
            }
        }
        Ok(Self { cells: BookCopy::of_ranges(book, &sheets), listing })
    }
}

impl SheetExtract {
    fn of(sheet: &Sheet, ranges: &[Rect]) -> Self {
        let is_read = |at: At| ranges.iter().any(|range| range.contains(at));
        let read = sheet.cells().map(|cell| cell.at).filter(|&at| is_read(at));
        Self {
            sheet: sheet.name().unwrap_or_default().to_owned(),
            range: Rect::around(read).map(|range| range.to_string()),
            has_more: sheet.cells().any(|cell| cell.text != 0 && !is_read(cell.at)),
        }
    }
}
