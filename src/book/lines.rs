//! Fills that are given to a whole row or column.

use std::ops::Range;

use super::{At, Cell, Rect, SheetBuilder};
use crate::pixel::Rgb;
use crate::problem::Result;

/// After this many unused rows or columns, whatever follows is a stray.
const MAX_GAP_WIDTH: u32 = 256;
/// A span of columns that reaches the last one of an xls sheet means "all the rest".
const LAST_XLS_COLUMN: u32 = 255;

#[derive(Default)]
pub struct LineFills {
    pub rows: Vec<(u32, Rgb)>,
    /// The first and last column of each span.
    pub columns: Vec<(u32, u32, Rgb)>,
}

impl LineFills {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.columns.is_empty()
    }

    /// A row's or column's fill runs to the sheet's end, so it is clipped to the used range.
    pub fn paint_into(&self, builder: &mut SheetBuilder) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let cells = builder.sorted().cells();
        let bounded = self.columns.iter().filter(|span| span.1 < LAST_XLS_COLUMN).map(|span| span.0..span.1 + 1);
        let cols = used_span(cells.clone().map(|cell| cell.at.col..cell.at.col + 1).chain(bounded));
        let used_rows = cells.map(|cell| cell.at.row).chain(self.rows.iter().map(|row| row.0));
        let rows = used_span(used_rows.map(|row| row..row + 1));

        let of_rows = self.rows.iter().map(|&(row, fill)| (row..row + 1, cols.clone(), fill));
        let of_columns = self
            .columns
            .iter()
            .map(|&(first, last, fill)| (rows.clone(), first.max(cols.start)..cols.end.min(last + 1), fill));
        for (rows, cols, fill) in of_rows.chain(of_columns) {
            if rows.is_empty() || cols.is_empty() {
                continue;
            }
            let range = Rect::sized(At::new(rows.start, cols.start), cols.len(), rows.len());
            let help = "clear the fill of whole rows and columns, and fill only the cells you need";
            let blank = Cell { fill: Some(fill), shown: Some(fill), ..Cell::default() };
            builder.fill(range, blank, "what whole rows and columns fill", help)?;
        }
        Ok(())
    }
}

/// From the first used row or column to the last before a gap of [`MAX_GAP_WIDTH`].
fn used_span(used: impl Iterator<Item = Range<u32>>) -> Range<u32> {
    let mut used: Vec<Range<u32>> = used.filter(|span| !span.is_empty()).collect();
    used.sort_unstable_by_key(|span| span.start);
    let first = used.first().map_or(0, |span| span.start);
    first..used.iter().fold(first, |end, next| if next.start < end + MAX_GAP_WIDTH { end.max(next.end) } else { end })
}
