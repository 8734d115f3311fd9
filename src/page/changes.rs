//! Edits to the workbook. Each gives a new file, in which only those cells differ.

use serde::{Deserialize, Serialize};

use super::call::Flags;
use super::source::Source;
use super::{heights, own_picture};
use crate::book::model::{Value, Workbook};
use crate::book::{At, Book, SHEET_COLS, SHEET_ROWS};
use crate::pixel::Rgb;
use crate::problem::{Diagnostics, Problem, Result, quoted};
use crate::settings::{self, Attribute, Setting, Settings};
use crate::sink::xlsx::{Existing, NewCell, NewFill, WorkbookWriter};
use crate::templates::sheets;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Change {
    /// Each cell is a row, a column and the number of an ink.
    Cells { sheet: String, inks: Vec<Ink>, cells: Vec<[u32; 3]> },
    /// An empty value gives it back to its default.
    Setting { name: String, value: String },
    /// Puts a brush's built-in art on `TEXTURES`, where it can be painted.
    OwnPicture { sheet: String, brush: usize },
    /// Gives a map a sheet of heights.
    Heights { sheet: String },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ink {
    text: String,
    /// None keeps the cell's fill, and an empty one clears it.
    fill: Option<String>,
}

/// With no workbook beside it, the change is a setting that is to be a flag.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Changed {
    /// The workbook has formulas, whose cached results may now be stale.
    has_formulas: bool,
    picture: Option<usize>,
}

pub fn make(change: Change, source: &Source) -> Result<(Changed, Vec<u8>)> {
    match change {
        Change::Cells { sheet, inks, cells } => {
            let cells = new_cells(&inks, &cells).ok_or_else(|| {
                source.book.place.sheet(&sheet).wrong("this would go past the edge of the sheet", "start nearer to A1")
            })?;
            set_cells(&source.book, &sheet, cells)
        }
        Change::Setting { name, value } => set_setting(source, &name, value.trim()),
        Change::Heights { sheet } => Ok((Changed::default(), heights::add(source, &sheet)?)),
        Change::OwnPicture { sheet, brush } => {
            let (picture, workbook) = own_picture::add(source, &sheet, brush)?;
            Ok((Changed { has_formulas: false, picture: Some(picture) }, workbook))
        }
    }
}

fn new_cells(inks: &[Ink], cells: &[[u32; 3]]) -> Option<Vec<NewCell>> {
    let new_cell = |&[row, col, ink]: &[u32; 3]| {
        let Ink { text, fill } = inks.get(ink as usize)?;
        let fill =
            fill.as_ref().map_or(NewFill::Kept, |fill| Rgb::parse(fill).map_or(NewFill::Cleared, NewFill::Solid));
        (row < SHEET_ROWS && col < SHEET_COLS).then(|| NewCell {
            at: At::new(row, col),
            value: Value::typed(text),
            fill,
        })
    };
    // If a cell is changed twice, the later change wins.
    let mut cells = cells.iter().rev().map(new_cell).collect::<Option<Vec<_>>>()?;
    cells.sort_by_key(|cell| cell.at);
    cells.dedup_by_key(|cell| cell.at);
    Some(cells)
}

fn set_cells(book: &Book, sheet: &str, cells: Vec<NewCell>) -> Result<(Changed, Vec<u8>)> {
    let has_formulas = book.has_formulas();
    let mut writer = WorkbookWriter::into_existing(Existing::of_book(book)?, None, vec![])?;
    writer.set_cells(sheet, cells)?;
    if has_formulas {
        writer.ask_for_recalculation();
    }
    Ok((Changed { has_formulas, picture: None }, writer.finish(&mut Diagnostics::default())?))
}

fn set_setting(source: &Source, name: &str, value: &str) -> Result<(Changed, Vec<u8>)> {
    let unknown = || Problem::call(format!("there is no setting {}", quoted(name)), "load the page again");
    let setting = settings::find(name).ok_or_else(unknown)?;
    if !value.is_empty() && !value.starts_with('@') {
        Settings::default().set(setting, value, None)?;
    }
    let has_row = source.book.find("CONFIG")?.map(|config| settings::cell_of(config, setting).is_some());
    let goes_on_config = match has_row {
        Some(true) => value.is_empty() || settings::can_store(setting, value),
        Some(false) => is_storable(name, value),
        // Do not add a `CONFIG` sheet to the user's workbook for a setting that can be a flag.
        None => setting.is_only_stored() && is_storable(name, value),
    };
    let row = Flags::from([(name.to_owned(), value.to_owned())]);
    let workbook = if source.is_xlsx() && goes_on_config { with_settings(&source.book, &row)? } else { vec![] };
    Ok((Changed::default(), workbook))
}

/// Whether a setting describes a level, and `CONFIG` can hold this value of it.
pub fn is_storable(name: &str, value: &str) -> bool {
    let is_held = |own: &'static Setting| !own.is(Attribute::PerRun) && settings::can_store(own, value);
    !value.is_empty() && settings::find(name).is_some_and(is_held)
}

/// The workbook with `values` on its `CONFIG` sheet, which is added if missing.
pub fn with_settings(book: &Book, values: &Flags) -> Result<Vec<u8>> {
    let values = values.iter().filter_map(|(name, value)| Some((settings::find(name)?, value)));
    let Some(config) = book.find("CONFIG")? else {
        let rows: Vec<(&str, String)> = values.map(|(setting, value)| (setting.name, value.clone())).collect();
        let mut writer = WorkbookWriter::into_existing(Existing::of_book(book)?, None, vec![])?;
        writer.write_sheets(Workbook::of([sheets::config(&rows)]))?;
        return writer.finish(&mut Diagnostics::default());
    };
    let typed = |at: At, text: &str| NewCell { at, value: Value::typed(text), fill: NewFill::Kept };
    let (mut cells, mut free_row) = (vec![], settings::first_free_row(config));
    for (setting, value) in values {
        let at = settings::cell_of(config, setting).unwrap_or_else(|| {
            cells.push(typed(At::new(free_row, 0), &setting.name.replace('-', " ")));
            free_row += 1;
            At::new(free_row - 1, 1)
        });
        cells.push(typed(at, value));
    }
    Ok(set_cells(book, "CONFIG", cells)?.1)
}
