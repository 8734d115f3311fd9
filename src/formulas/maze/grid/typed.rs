//! An editable grid of symbols, converted to row numbers of the sheet `Symbols`.

use super::cells::{Cells, Found, PaddedMap};
use crate::expr::{Range, Text, Truth, num, text};
use crate::formulas::map_sheet::MapSheet;
use crate::formulas::symbols::SymbolTable;

/// The row of the blank cell.
const BLANK: f64 = 1.0;

pub struct TypedGrid {
    pub rows: PaddedMap,
    pub start: Found,
    pub hints: Vec<(Truth, Text)>,
}

impl TypedGrid {
    /// `typed` is the last grid on its `sheet`. `start_row` is the row of the player's symbol.
    pub fn new(
        cells: &mut Cells,
        table: &SymbolTable,
        sheet: &MapSheet,
        typed: &Range<String>,
        start_row: usize,
    ) -> Self {
        let size = [typed.width, typed.height()];
        let rows = cells.add("row of Symbols", size, BLANK, |x, y| table.row(typed, y, x));
        let unknown = cells.find("a symbol with no meaning, by row", &rows, table.rows as f64);
        let start = cells.find("the start, by row", &rows, start_row as f64);
        let starts = rows.range.count_of(start_row as f64);
        let had_start = num(usize::from(start.exists.value)).is(1.0);
        let hints = vec![
            (unknown.exists, sheet.locate(&unknown.cell).and(": this symbol has no meaning, and counts as floor.")),
            (starts.above(1.0), sheet.locate(&start.cell).and(": there are several starts, and this one counts.")),
            (had_start.and(&start.exists.not()), text(format!("{} has no start.", sheet.ui.name()))),
        ];
        Self { rows, start, hints }
    }
}
