//! Edits to the workbook. Each gives a new file, in which only those cells differ.

use serde::{Deserialize, Serialize};

use super::call::Flags;
use super::editor::{Editor, typed};
use super::rows::{self, RowEdit};
use super::source::Source;
use super::strokes::{self, Stroke};
use super::things::{self, Placed, Point};
use super::{heights, own_picture, structure};
use crate::book::{At, Book};
use crate::problem::{Problem, Result, quoted};
use crate::settings::{self, Attribute, Setting, Settings};
use crate::templates::sheets;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Change {
    Cells(Stroke),
    /// An empty value gives it back to its default.
    Setting {
        name: String,
        value: String,
    },
    /// Puts a brush's built-in art on `TEXTURES`, where it can be painted.
    OwnPicture {
        sheet: String,
        brush: usize,
    },
    /// A row's `column` is to show it.
    AddPicture {
        original: Option<usize>,
        cell: Option<(String, u32, String)>,
    },
    /// Gives a map a sheet of heights.
    Heights {
        sheet: String,
    },
    /// A table that is missing is added, even for no rows.
    Rows {
        sheet: String,
        rows: Vec<RowEdit>,
    },
    RemoveRow {
        sheet: String,
        row: u32,
    },
    /// Puts one of the kit's things on a map.
    Place {
        thing: String,
        point: Point,
    },
    MoveSprite {
        row: u32,
        point: Point,
    },
    SingleOut {
        point: Point,
    },
    AddLevel {},
    RenameSheet {
        sheet: String,
        name: String,
    },
    RemoveSheet {
        sheet: String,
    },
}

/// With no workbook beside it, the change is a setting that is to be a flag, or a stroke that is to wait in the call.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Changed {
    /// The workbook has formulas, whose cached results may now be stale.
    pub has_formulas: bool,
    picture: Option<usize>,
    /// What was made or changed: its sheet, its row there, and a symbol that draws more of it.
    sheet: Option<String>,
    row: Option<u32>,
    symbol: Option<String>,
    /// The call's flags and its reading, if a sheet's name changed in them.
    settings: Option<[Flags; 2]>,
}

impl Changed {
    pub fn of_waiting_stroke(has_formulas: bool) -> Self {
        Self { has_formulas, ..Self::default() }
    }
}

impl From<Placed> for Changed {
    fn from(Placed { table, row, symbol }: Placed) -> Self {
        Self { sheet: Some(table.to_owned()), row: Some(row), symbol, ..Self::default() }
    }
}

pub fn make(change: Change, source: &Source) -> Result<(Changed, Vec<u8>)> {
    if let Change::Setting { name, value } = &change {
        return Ok((Changed::default(), with_setting(source, name, value.trim())?));
    }
    let editor = &mut Editor::of(&source.book)?;
    let old_settings = [source.call.flags.clone(), source.call.reading.clone().unwrap_or_default()];
    let mut settings = old_settings.clone();
    let mut changed = Changed::default();
    match change {
        Change::Setting { .. } => {}
        Change::Cells(stroke) => strokes::write(&[stroke], editor)?,
        Change::Heights { sheet } => heights::add(editor, source, &sheet)?,
        Change::OwnPicture { sheet, brush } => {
            changed.picture = Some(own_picture::of_brush(editor, source, &sheet, brush)?)
        }
        Change::AddPicture { original, cell } => {
            let number = *changed.picture.insert(own_picture::add(editor, source, original)?);
            if let Some((sheet, row, column)) = cell {
                rows::set(
                    editor,
                    source,
                    &sheet,
                    &[RowEdit { row: Some(row), values: [(column, number.to_string())].into() }],
                )?;
            }
        }
        Change::Rows { sheet, rows } => {
            (changed.row, changed.sheet) = (rows::set(editor, source, &sheet, &rows)?, Some(sheet))
        }
        Change::RemoveRow { sheet, row } => rows::remove(editor, source, &sheet, row)?,
        Change::Place { thing, point } => changed = things::place(editor, source, &thing, &point)?.into(),
        Change::MoveSprite { row, point } => changed = things::move_sprite(editor, source, row, &point)?.into(),
        Change::SingleOut { point } => changed = things::single_out(editor, source, &point)?.into(),
        Change::AddLevel {} => changed.sheet = Some(structure::add_level(editor, source, &mut settings)?),
        Change::RenameSheet { sheet, name } => {
            changed.sheet = Some(structure::rename_sheet(editor, source, &mut settings, &sheet, name.trim())?);
        }
        Change::RemoveSheet { sheet } => structure::remove_sheet(editor, source, &mut settings, &sheet)?,
    }
    let settings = (settings != old_settings).then_some(settings);
    Ok((Changed { has_formulas: editor.has_formulas, settings, ..changed }, editor.file()?))
}

/// The workbook with a setting on its `CONFIG` sheet; empty if the setting does not belong there.
fn with_setting(source: &Source, name: &str, value: &str) -> Result<Vec<u8>> {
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
    if source.is_xlsx() && goes_on_config { with_settings(&source.book, &row) } else { Ok(vec![]) }
}

/// Whether a setting describes a level, and `CONFIG` can hold this value of it.
pub fn is_storable(name: &str, value: &str) -> bool {
    let is_held = |own: &'static Setting| !own.is(Attribute::PerRun) && settings::can_store(own, value);
    !value.is_empty() && settings::find(name).is_some_and(is_held)
}

/// The workbook with `values` on its `CONFIG` sheet, which is added if missing.
pub fn with_settings(book: &Book, values: &Flags) -> Result<Vec<u8>> {
    let values = values.iter().filter_map(|(name, value)| Some((settings::find(name)?, value)));
    let mut editor = Editor::of(book)?;
    let Some(config) = book.find("CONFIG")? else {
        let rows: Vec<(&str, String)> = values.map(|(setting, value)| (setting.name, value.clone())).collect();
        return editor.add_sheet(sheets::config(&rows)).and_then(|()| editor.file());
    };
    let (mut cells, mut free_row) = (vec![], settings::first_free_row(config));
    for (setting, value) in values {
        let at = settings::cell_of(config, setting).unwrap_or_else(|| {
            cells.push(typed(At::new(free_row, 0), &setting.name.replace('-', " ")));
            free_row += 1;
            At::new(free_row - 1, 1)
        });
        cells.push(typed(at, value));
    }
    editor.set_cells("CONFIG", cells)?;
    editor.file()
}
