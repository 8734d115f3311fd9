//! The symbols of a compiled map, and their look-up table.

use super::console::on_plan;
use super::worksheet::FormulaSheet;
use crate::engine::maze::alphabet::SEPARATOR;
use crate::expr::{Num, Range, Text, text};
use crate::pixel::Rgb;

/// With more conditional formats than this, a spreadsheet program is slow to draw the sheet.
const MAX_COLOURED: usize = 128;
/// Digits of a row number in the search lists.
const DIGITS: usize = 4;

/// A map symbol. The first in a list is the blank cell.
#[derive(Clone)]
pub struct Symbol {
    pub text: String,
    /// Its text in the legend; empty to leave it out.
    pub label: String,
    pub colour: Option<Rgb>,
    /// Indices of the symbols used for its table row and for the minimap. Both are usually its own.
    pub counts_as: usize,
    pub shows_as: usize,
}

impl Symbol {
    /// The text and colour of each symbol that a conditional format can match.
    pub fn colours(symbols: &[Self]) -> impl Iterator<Item = (&str, Rgb)> {
        let can_be_matched = |symbol: &&Self| !symbol.text.contains(['"', '=', '$', '!', ':']);
        symbols
            .iter()
            .filter(can_be_matched)
            .filter_map(|symbol| Some((&*symbol.text, symbol.colour?)))
            .take(MAX_COLOURED)
    }
}

/// The sheet `Symbols`: a row for each symbol, and a last one for any other.
pub struct SymbolTable {
    pub sheet: FormulaSheet,
    pub rows: usize,
    /// Each row's text on the minimap.
    pub on_plan: Range<String>,
    /// Search lists of each row number and symbol: in the original case, and in lower case.
    lists: [Text; 2],
    next_col: u32,
}

impl SymbolTable {
    pub fn new(symbols: &[Symbol]) -> Self {
        let about = "What each symbol of the map means. The last row is for any other, which counts as floor.";
        let mut sheet = FormulaSheet::new("Symbols", about);
        let shown = symbols.iter().map(|symbol| on_plan(&symbols[symbol.shows_as].text)).chain([on_plan("?")]);
        let on_plan = sheet.list_texts("symbol", 0, &shown.collect::<Vec<_>>());
        let entry =
            |symbol: &Symbol| format!("{:0DIGITS$}{SEPARATOR}{}{SEPARATOR} ", symbol.counts_as + 1, symbol.text);
        let list: String = symbols.iter().map(entry).collect();
        let lists = [
            sheet.constant("all, for searching", 1, list.clone()),
            sheet.constant("in lower case", 2, list.to_lowercase()),
        ];
        Self { sheet, rows: symbols.len() + 1, on_plan, lists, next_col: 3 }
    }

    /// Adds a column, with a number for each symbol and one for any `other`.
    pub fn add(&mut self, header: &str, numbers: impl Iterator<Item = f64>, other: f64) -> Range<f64> {
        self.next_col += 1;
        self.sheet.list(header, self.next_col - 1, numbers.chain([other]))
    }

    /// The table row for the symbol in a 1-based cell of `map`. A match in the same case takes priority.
    pub fn row(&self, map: &Range<String>, row: usize, col: usize) -> Num {
        let separator = SEPARATOR.to_string();
        let typed = map.typed_symbol(row, col, &separator);
        let found =
            |list: &Text, typed: &Text| list.number_before(&text(&*separator).and(typed).and(&*separator), DIGITS);
        found(&self.lists[0], &typed).if_error(found(&self.lists[1], &typed.lower()).if_error(self.rows))
    }

    pub fn field(&self, header: &str) -> Range<f64> {
        self.sheet.field(header, self.rows)
    }
}
