//! Converting a workbook model to what reading its file would give, without conditional formats.

use super::worksheet::{StyleId, Worksheet};
use super::{Value, Workbook};
use crate::book::{Book, Budget, Cell, Format, Origin, Sheet, SheetBuilder};
use crate::problem::{Place, Result};

impl Workbook {
    pub fn to_book(&self, place: &Place) -> Result<Book> {
        let budget = Budget::for_generated();
        let sheets = self.sheets.iter().map(|sheet| sheet.to_sheet(place, &budget)).collect::<Result<_>>()?;
        Ok(Book::of_sheets(sheets, Format::Xlsx, &budget, place))
    }
}

impl Worksheet {
    /// A formula's cell gets the result, not the formula's text.
    pub fn to_sheet(&self, place: &Place, budget: &Budget) -> Result<Sheet> {
        let mut builder = SheetBuilder::new(place.sheet(&self.name), budget);
        let cell = |at, text, style: StyleId, origin| {
            let fill = style.and_then(|id| self.styles[id as usize].fill);
            Cell { at, text, fill, shown: fill, origin, ..Cell::default() }
        };
        // Of two cells at one address, a builder keeps the earlier.
        for formula in &self.formulas {
            let text = builder.intern(&formula.result);
            formula
                .cells
                .places()
                .try_for_each(|at| builder.push_cell(cell(at, text, formula.style, Origin::Formula)))?;
        }
        for (at, value, style) in self.cells.iter().rev() {
            if matches!(value, Value::Text(text) if text.parse::<f64>().is_ok()) {
                builder.note_number_as_text(*at);
            }
            let text = builder.intern(&value.to_string());
            builder.push_cell(cell(*at, text, *style, Origin::Typed))?;
        }
        let mut numbers = [None; 256];
        builder.reserve(self.bitmap.iter().map(Vec::len).sum());
        for (at, colour) in self.bitmap_cells() {
            let text = *numbers[usize::from(colour)].get_or_insert_with(|| builder.intern(&colour.to_string()));
            builder.push_cell(Cell { at, text, ..Cell::default() })?;
        }
        builder.merge(&self.merged)?;
        Ok(builder.finish())
    }
}
