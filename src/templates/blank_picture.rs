//! An empty canvas of square cells.

use super::sheets;
use crate::book::model::{Workbook, Worksheet};
use crate::book::{At, Rect};
use crate::pixel::Size;

const CELL_PIXELS: u32 = 18;

/// `CONFIG` gives the range, since an edge that is not painted could not be found.
pub fn workbook(size: Size) -> Workbook {
    let range = Rect::sized(At::default(), size.width(), size.height());
    let mut sheet = Worksheet::new("PICTURE");
    sheet.square_cells(range, CELL_PIXELS);
    Workbook::of([sheet, sheets::config(&[("as", "picture".into()), ("range", range.to_string())])])
}
