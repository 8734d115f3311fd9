//! The engine's picture of a level with heights, run on formulas.

use crate::book::model::Value;
use crate::book::{At, Rect};
use crate::engine::calc::{Calc, Tabulate};
use crate::expr::integer::layer::{self, TextLayer};
use crate::expr::integer::tables::{self, Table};
use crate::expr::integer::{BoolExpr, IntExpr, ListExpr, Pool};
use crate::expr::{Expr, Range};
use crate::formulas::worksheet::{Anchor, FormulaSheet, TOP};
use crate::util::cancel;

/// Lays out the picture's tables so that each field of one is a run of cells down a column, which is both a range to
/// look things up in and one shared formula.
pub struct PictureSheets<'a> {
    pool: &'a Pool,
    view: FormulaSheet,
    shared: FormulaSheet,
    /// The column of the screen whose table is being filled, and that table's size.
    column: Option<usize>,
    records: usize,
    /// The cell that is kept next.
    record: usize,
    field: usize,
    /// The most fields that a record of this table has had.
    fields: usize,
    /// Where this table starts: for each column of the screen a row of `view`, and a column of `shared`.
    first_rows: Vec<usize>,
    first_shared: usize,
}

impl<'a> PictureSheets<'a> {
    pub fn new(pool: &'a Pool, width: usize) -> Self {
        let about = "For each column of the screen: its ray, the borders that it crosses, its spans of wall, floor and ceiling, and its sprites.";
        Self {
            pool,
            view: FormulaSheet::new("View", about),
            shared: FormulaSheet::new(
                "Scene",
                "What all the columns share: the eye, heights that change, and the things in view.",
            ),
            column: None,
            records: 0,
            record: 0,
            field: 0,
            fields: 0,
            first_rows: vec![0; width],
            first_shared: 0,
        }
    }

    fn emit<T: Clone + Into<Value>>(&mut self, name: &str, expr: Expr<T>) -> Expr<T> {
        let (sheet, first, label) = match self.column {
            Some(x) => {
                let row = self.first_rows[x] + self.field * self.records;
                (&mut self.view, At::new(TOP, 1).plus(row, x), At::new(TOP, 0).plus(row, 0))
            }
            None => {
                let label = At::new(TOP, 0).plus(0, self.first_shared + self.field);
                (&mut self.shared, label.plus(1, 0), label)
            }
        };
        if self.record == 0 && self.column.unwrap_or(0) == 0 {
            sheet.label(label, name);
        }
        self.field += 1;
        self.fields = self.fields.max(self.field);
        sheet.put(first.plus(self.record, 0), expr, if self.records == 1 { Anchor::Both } else { Anchor::Column })
    }

    fn sheet_of(&self, cell: &Expr<f64>) -> &FormulaSheet {
        if cell.text.starts_with(self.view.name()) { &self.view } else { &self.shared }
    }

    pub fn finish(self) -> [FormulaSheet; 2] {
        [self.view, self.shared]
    }
}

/// The constant tables that any formula has used. None if there are none.
pub fn tables_sheet(pool: &Pool) -> Option<FormulaSheet> {
    const _: () = assert!(tables::HEADER_ROW == TOP);
    let about = "The level and its art. A text is a row of numbers: digits of one length, or a character for each from ? for 0.";
    let (mut sheet, all) = (FormulaSheet::new(tables::SHEET, about), pool.tables.0.borrow());
    for (col, table) in (0..).zip(all.iter()) {
        match table {
            Table::Numbers(column, _) => {
                sheet.constants(column.name, col, column.values.iter().map(|&number| Value::Number(number as f64)))
            }
            Table::Texts(raster, _, digits) => {
                sheet.constants(raster.name, col, tables::rows_of(raster, *digits).map(Value::from))
            }
        }
    }
    (!all.is_empty()).then_some(sheet)
}

impl<'a> Calc<IntExpr<'a>> for PictureSheets<'a> {
    fn keep(&mut self, name: &str, number: IntExpr<'a>) -> IntExpr<'a> {
        cancel::check();
        self.pool.integer(self.emit(name, number.expr()))
    }

    fn keep_layer(&mut self, name: &str, layer: TextLayer<'a>) -> TextLayer<'a> {
        TextLayer { text: self.emit(name, layer.text), ..layer }
    }
}

impl<'a> Tabulate<IntExpr<'a>> for PictureSheets<'a> {
    fn begin(&mut self, column: Option<usize>, records: usize) {
        match self.column {
            Some(x) => self.first_rows[x] += self.fields * self.records,
            None => self.first_shared += self.fields,
        }
        (self.column, self.records, self.record, self.field, self.fields) = (column, records, 0, 0, 0);
    }

    fn next_record(&mut self) {
        (self.record, self.field) = (self.record + 1, 0);
    }

    fn pinned(&self, kept: IntExpr<'a>) -> IntExpr<'a> {
        let cell = kept.expr();
        let text = self.sheet_of(&cell).reference(Rect::cell(FormulaSheet::cell_of(&cell)), Anchor::Both);
        self.pool.integer(Expr::atom(text, cell.value))
    }

    fn list(&self, kept: Vec<IntExpr<'a>>) -> ListExpr<'a> {
        let [first, last] = [kept[0], kept[kept.len() - 1]].map(IntExpr::expr);
        let cells = Rect { first: FormulaSheet::cell_of(&first), last: FormulaSheet::cell_of(&last) };
        debug_assert_eq!(cells.area(), kept.len());
        let sheet = self.sheet_of(&first);
        let values = kept.iter().map(|number| number.value()).collect();
        ListExpr {
            pool: self.pool,
            range: Range { text: sheet.reference(cells, Anchor::Both), width: cells.width(), values },
        }
    }

    fn blank_layer(&self, length: usize) -> TextLayer<'a> {
        TextLayer { pool: self.pool, text: layer::character(0).repeated(length) }
    }

    fn may_stop(&self, _: BoolExpr<'a>) -> bool {
        false
    }
}
