//! The settings that a workbook holds.

use std::collections::HashMap;

use super::row::{Attribute, Setting};
use super::table::Settings;
use super::values::InputKind;
use crate::book::{At, Book, Cell, Sheet, number};
use crate::engine::moves::{self, MOVES_HELP};
use crate::problem::{Diagnostics, Result, quoted};
use crate::schema::MOVES;

/// The rows of an older `CONFIG` that are read by position.
const POSITIONAL_ROWS: u32 = 10;
/// A field of view below this is taken as radians: none is so few degrees, or more radians.
const FULL_TURN: f64 = 6.3;
/// The wall height of the VBA workbooks, in their units.
const POSITIONAL_WALL_HEIGHT: f64 = 24.0;

fn find(name: &str) -> Option<&'static Setting> {
    let is_by_alias = |setting: &Setting| {
        setting.alias().is_some_and(|alias| alias.eq_ignore_ascii_case(name.trim_matches([' ', ':', '-'])))
    };
    let is_flag_only = |setting: &Setting| {
        setting.is(Attribute::FlagOnly) || setting.is(Attribute::AliasIsFlagOnly) && is_by_alias(setting)
    };
    super::setting::find(name).filter(|setting| !is_flag_only(setting))
}

/// The first non-empty cell of each row, where a setting's name would be.
fn name_cells(config: &Sheet) -> impl Iterator<Item = Cell> {
    config.rows().filter_map(|row| row.iter().copied().find(|cell| cell.text != 0))
}

/// Warns of a sheet of settings that is not called `CONFIG`.
fn warn_of_misnamed(book: &Book, diagnostics: &mut Diagnostics) {
    let names_a_setting = |sheet: &&Sheet| name_cells(sheet).any(|name| find(sheet.text(name)).is_some());
    for sheet in book.sheets_named_with(&["config", "setting", "option"]).filter(names_a_setting) {
        diagnostics.add(sheet.place().warning("this sheet is ignored; call it CONFIG"));
    }
}

impl Settings {
    /// What a workbook's `CONFIG` and `MOVES` sheets say.
    pub fn of_book(book: &Book, diagnostics: &mut Diagnostics) -> Result<Self> {
        let mut settings = Self::default();
        if let Some(sheet) = book.find(MOVES.sheet)? {
            settings.read_moves(sheet, diagnostics)?;
        }
        match book.find("CONFIG")? {
            Some(sheet) if is_positional(sheet) => {
                settings.read_positional(sheet, diagnostics);
                settings.read_named(sheet, POSITIONAL_ROWS, diagnostics);
            }
            Some(sheet) => settings.read_named(sheet, 0, diagnostics),
            None => warn_of_misnamed(book, diagnostics),
        }
        Ok(settings)
    }

    fn read_named(&mut self, sheet: &Sheet, first_row: u32, diagnostics: &mut Diagnostics) {
        let mut given: HashMap<&str, (At, &str)> = HashMap::new();
        for name in name_cells(sheet).filter(|name| name.at.row >= first_row) {
            let Some(value) = sheet.get(name.at.plus(0, 1)) else { continue };
            let text = sheet.text(name);
            let place = sheet.place().cell(value.at);
            match (find(text), diagnostics.keep(sheet.value(value)).unwrap_or_default()) {
                (_, "") => {}
                (Some(setting), value) => {
                    let earlier = given.insert(setting.name, (name.at, value));
                    if let Some((at, _)) = earlier.filter(|&(_, earlier_value)| earlier_value != value) {
                        let message = format!("{} is set again in {}, so this row is ignored", quoted(text), name.at);
                        diagnostics.add(sheet.place().cell(at).note(message));
                    }
                    diagnostics.keep(self.set(setting, value, Some(place)));
                }
                (None, value) if value.eq_ignore_ascii_case("value") => {}
                (None, _) if super::setting::find(text).is_some() => {
                    let message = format!("{} cannot be set on CONFIG, so it is ignored", quoted(text));
                    diagnostics.add(sheet.place().cell(name.at).note(message));
                }
                (None, _) => {
                    let message = format!("{} is not a setting, so it is ignored", quoted(text));
                    diagnostics.add(sheet.place().cell(name.at).note(message));
                }
            }
        }
    }

    /// The `CONFIG` sheet of the older VBA workbooks.
    fn read_positional(&mut self, sheet: &Sheet, diagnostics: &mut Diagnostics) {
        let text = |row: u32| sheet.text_at(At::new(row - 1, 1));
        let in_radians = number(text(6)).is_some_and(|fov| fov < FULL_TURN);
        let angle = |row| {
            number(text(row)).map_or(0.0, |angle| if in_radians { angle.to_degrees() } else { angle }).to_string()
        };
        let given = [
            (1, "size", format!("{}x{}", text(2), text(1))),
            (3, "pos", format!("{};{}", text(3), text(4))),
            (5, "heading", angle(5)),
            (6, "fov", angle(6)),
            (7, "sector-size", text(7).to_owned()),
            (10, "level", text(10).to_owned()),
        ];
        for (row, name, value) in given.into_iter().filter(|(_, _, value)| !value.is_empty()) {
            let place = sheet.place().cell(At::new(row - 1, 1));
            find(name).and_then(|setting| diagnostics.keep(self.set(setting, &value, Some(place))));
        }
        self.wall_height = Some(POSITIONAL_WALL_HEIGHT);
        self.kind = Some(InputKind::Segments);
        let unit = if in_radians { "radians" } else { "degrees" };
        diagnostics.note(format!("CONFIG is read by position, as in the VBA workbooks, with angles in {unit}"));
    }

    fn read_moves(&mut self, sheet: &Sheet, diagnostics: &mut Diagnostics) -> Result<()> {
        let mut all = vec![];
        for row in MOVES.on(sheet)?.rows() {
            let action = row
                .value("Action")
                .and_then(|text| moves::parse(text).map_err(|cause| row.wrong("Action", cause, MOVES_HELP)));
            let Some(mut moves) = diagnostics.keep(action) else { continue };
            match moves.last_mut() {
                Some(last) if row.has("Amount") => last.amount = diagnostics.keep(row.number("Amount")),
                Some(_) => {}
                None => diagnostics.report(row.wrong("Action", "this amount has no action", MOVES_HELP)),
            }
            diagnostics
                .keep(moves::check_length(&moves).map_err(|cause| row.wrong("Amount", cause, "give another amount")));
            all.append(&mut moves);
        }
        let length = moves::check_length(&all).map_err(|cause| sheet.place().wrong(cause, "give fewer moves"));
        if diagnostics.problems.is_empty() && diagnostics.keep(length).is_some() && !all.is_empty() {
            self.moves = Some(all);
        }
        Ok(())
    }
}

/// Whether `CONFIG` can hold this value of a setting.
#[cfg(feature = "page")]
pub fn can_store(setting: &'static Setting, value: &str) -> bool {
    let in_a_cell = Some(crate::problem::Place::default());
    find(setting.name).is_some() && Settings::default().set(setting, value, in_a_cell).is_ok()
}

/// The cell for a setting's value, if a `CONFIG` sheet has a row that names it. Of two rows, the later counts.
#[cfg(feature = "page")]
pub fn cell_of(config: &Sheet, setting: &Setting) -> Option<At> {
    let first_row = if is_positional(config) { POSITIONAL_ROWS } else { 0 };
    let is_its_name = |&cell: &Cell| find(config.text(cell)).is_some_and(|own| own.name == setting.name);
    name_cells(config).filter(|cell| cell.at.row >= first_row).filter(is_its_name).last().map(|cell| cell.at.plus(0, 1))
}

/// The ranges of `CONFIG` and `MOVES` that hold settings, each with its sheet.
#[cfg(feature = "page")]
pub fn cells_in(book: &Book) -> Result<Vec<(&Sheet, crate::book::Rect)>> {
    use crate::book::Rect;
    let mut ranges = vec![];
    if let Some(sheet) = book.find(MOVES.sheet)? {
        ranges.extend(MOVES.on(sheet)?.ranges().map(|range| (sheet, range)));
    }
    if let Some(config) = book.find("CONFIG")? {
        let by_position = is_positional(config).then(|| Rect::sized(At::new(0, 1), 1, POSITIONAL_ROWS as usize));
        let named =
            name_cells(config).filter(|&name| find(config.text(name)).is_some()).map(|name| Rect::sized(name.at, 2, 1));
        ranges.extend(by_position.into_iter().chain(named).map(|range| (config, range)));
    }
    Ok(ranges)
}

/// Where another setting can be added to a `CONFIG` sheet.
pub fn first_free_row(config: &Sheet) -> u32 {
    let after_all = config.cells().next_back().map_or(0, |cell| cell.at.row + 1);
    // An empty row separates named settings from the positional ones.
    if is_positional(config) { after_all.max(POSITIONAL_ROWS + 1) } else { after_all }
}

/// Whether a `CONFIG` sheet is of the older kind, with no names.
fn is_positional(sheet: &Sheet) -> bool {
    (0..6).all(|row| number(sheet.text_at(At::new(row, 1))).is_some()) && find(sheet.text_at(At::default())).is_none()
}
