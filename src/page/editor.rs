//! Changes a workbook step by step. Each step sees the ones before, and keeps the rest of the file as it is.

use super::fields;
use crate::book::model::{Value, Workbook, Worksheet};
use crate::book::table::Table;
use crate::book::{At, Book, Sheet};
use crate::commands::textures;
use crate::export::Output;
use crate::load::tiles::sprite_table;
use crate::pixel::Picture;
use crate::problem::{Diagnostics, Result};
use crate::schema::{INTERACTION_COLUMNS, LEGEND, SPRITES, TableSchema};
use crate::sink::xlsx::{Existing, NewCell, NewFill, WorkbookWriter};
use crate::templates::sheets;

pub struct Editor {
    pub book: Book,
    /// Their stored results may be stale after any change.
    pub has_formulas: bool,
}

pub fn typed(at: At, text: &str) -> NewCell {
    NewCell { at, value: Value::typed(text), fill: NewFill::Kept }
}

/// A table as its loader finds it.
pub fn table_on<'a>(sheet: &'a Sheet, schema: &TableSchema) -> Result<Table<'a>> {
    if schema.sheet == SPRITES.sheet { sprite_table(sheet) } else { schema.on(sheet) }
}

/// The table on the schema's own sheet, if that can be read.
pub fn find_table<'a>(book: &'a Book, schema: &TableSchema) -> Option<Table<'a>> {
    table_on(book.find(schema.sheet).ok()??, schema).ok()
}

impl Editor {
    pub fn of(book: &Book) -> Result<Self> {
        let contents = Existing::of_book(book)?.archive().contents().clone();
        Ok(Self { book: Book::open(contents, &book.place)?, has_formulas: book.has_formulas() })
    }

    pub fn file(&self) -> Result<Vec<u8>> {
        Existing::of_book(&self.book)?.archive().to_vec()
    }

    pub fn write(&mut self, change: impl FnOnce(&mut WorkbookWriter<Vec<u8>>) -> Result<()>) -> Result<()> {
        let mut writer = WorkbookWriter::into_existing(Existing::of_book(&self.book)?, None, vec![])?;
        change(&mut writer)?;
        if self.has_formulas {
            writer.ask_for_recalculation();
        }
        self.book = Book::open(writer.finish(&mut Diagnostics::default())?, &self.book.place)?;
        Ok(())
    }

    pub fn set_cells(&mut self, sheet: &str, cells: Vec<NewCell>) -> Result<()> {
        if cells.is_empty() { Ok(()) } else { self.write(|writer| writer.set_cells(sheet, cells)) }
    }

    pub fn add_sheet(&mut self, sheet: Worksheet) -> Result<()> {
        self.write(|writer| writer.write_sheets(Workbook::of([sheet])))
    }

    /// Returns the first one's number on `TEXTURES`: `wanted`, or else the next free one.
    pub fn add_pictures(&mut self, wanted: Option<usize>, pictures: &[Picture]) -> Result<usize> {
        let mut workbook = vec![];
        let output = Output::into_stream(self.file()?, &mut workbook);
        let number = textures::add_from(wanted, pictures, &output, &mut Diagnostics::default())?;
        drop(output);
        self.book = Book::open(workbook, &self.book.place)?;
        Ok(number)
    }

    /// Adds the schema's sheet, with its headers, unless there is one with something on it.
    pub fn add_table(&mut self, schema: &TableSchema) -> Result<()> {
        if self.book.find(schema.sheet)?.is_some_and(|sheet| sheet.cell_count() > 0) {
            return Ok(());
        }
        let is_usual = |column: &&&str| INTERACTION_COLUMNS.contains(column) || ["Name", "Replies"].contains(column);
        let names = schema.columns.iter().chain(schema.optional.iter().copied().flatten().filter(is_usual));
        let columns: Vec<_> = names.map(|&name| (name, fields::of(schema.sheet, name).0.column_width())).collect();
        self.add_sheet(sheets::table(schema.sheet, &columns, &[], ""))
    }

    /// Adds a row to the schema's own sheet, which is added if need be. Returns the row's index.
    pub fn add_row(&mut self, schema: &TableSchema, values: &[(&str, &str)]) -> Result<u32> {
        self.add_table(schema)?;
        self.set_row(schema.sheet, schema, None, values)
    }

    /// Sets some columns of a row, or of a new last one, and adds any column that is missing. Returns the row's index.
    pub fn set_row(
        &mut self,
        name: &str,
        schema: &TableSchema,
        row: Option<u32>,
        values: &[(&str, &str)],
    ) -> Result<u32> {
        let sheet = self.book.sheet(name)?;
        let table = table_on(sheet, schema)?;
        let no_headers = || {
            let help = format!("type {} above its first row, or rename it", schema.columns.join(", "));
            sheet.place().wrong("this sheet has no row of headers", help)
        };
        // Any other sheet without them is someone's notes.
        if table.header_row.is_none() && row.is_none() && schema.sheet != LEGEND.sheet {
            return Err(no_headers());
        }
        let last_row = table.rows().last().map(|row| row.at("").row);
        let index = row.unwrap_or(last_row.or(table.header_row).map_or(0, |last| last + 1));
        let first_column = table.ranges().map(|range| range.first.col).min().unwrap_or(0);
        let last_column = table.ranges().map(|range| range.first.col).max().unwrap_or(0);

        let (mut cells, mut new_columns) = (vec![], vec![]);
        for &(column, text) in values {
            match table.column(column) {
                _ if text.is_empty() && (row.is_none() || table.column(column).is_none()) => {}
                Some(col) => cells.push(typed(At::new(index, col), text)),
                None => new_columns.push((column, text)),
            }
        }
        if let Some(above) = last_row.filter(|_| row.is_none()) {
            cells.iter_mut().for_each(|cell| cell.fill = NewFill::Like(At::new(above, first_column)));
        }
        if !new_columns.is_empty() {
            let header = At::new(table.header_row.ok_or_else(no_headers)?, last_column);
            cells.extend(with_new_columns(sheet, header, index, &new_columns));
        }
        self.set_cells(name, cells)?;
        Ok(index)
    }
}

/// The cells of more columns after `last_header`, with their values on `row`. A lone remark beside the headers moves
/// along, and anything else is stepped over.
fn with_new_columns(sheet: &Sheet, last_header: At, row: u32, columns: &[(&str, &str)]) -> Vec<NewCell> {
    let beside: Vec<_> = sheet.cells().filter(|cell| cell.at.col > last_header.col).collect();
    let mut cells = vec![];
    let mut first = beside.iter().map(|cell| cell.at.col).max().unwrap_or(last_header.col) + 1;
    if let [remark] = beside[..]
        && remark.at == last_header.plus(0, 2)
    {
        first = last_header.col + 1;
        let moved = remark.at.plus(0, columns.len());
        cells.push(NewCell { fill: NewFill::Like(remark.at), ..typed(moved, sheet.raw_text(remark)) });
        cells.extend((columns.len() == 1).then(|| typed(remark.at, "")));
    }
    for (col, &(name, text)) in (first..).zip(columns) {
        cells.push(NewCell { fill: NewFill::Like(last_header), ..typed(At::new(last_header.row, col), name) });
        cells.push(typed(At::new(row, col), text));
    }
    cells
}
