//! One sheet, as the page draws it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::brushes::{self, Brush};
use super::editor::table_on;
use super::plan::Plan;
use super::source::Source;
use super::things::{self, Addition, SpriteMark};
use super::widths;
use super::{forms, heights};
use crate::book::borders::Strength;
use crate::book::{At, Cell, Naming, Origin, Rect, Sheet, number, same_name, whole_number};
use crate::load::MapForm;
use crate::load::artwork::Artwork;
use crate::load::maze::{is_level_name, map_of_heights};
use crate::pixel::Rgb;
use crate::problem::Result;
use crate::settings::InputKind;
use crate::templates::heights::colour_of;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum Role {
    Map,
    Heights,
    Board,
    Tiles,
    Painting,
    Textures,
    Palette,
    Segments,
    Table,
}

/// The bytes beside it hold each cell's row, column and look, as 32-bit numbers in reading order.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SheetView {
    name: String,
    role: Role,
    /// The top, left, bottom and right of the cells that are read.
    range: Option<[u32; 4]>,
    looks: Vec<Look>,
    brushes: Vec<Brush>,
    widths: BTreeMap<u32, u32>,
    /// The row, column and width of each line along a cell's top, and of each along a cell's left.
    thin_walls: Option<[Vec<[u32; 3]>; 2]>,
    /// The side of a picture on `TEXTURES`, and how many are side by side.
    pictures: Option<[usize; 2]>,
    plan: Option<Plan>,
    /// For a map of cells, the name of its sheet of heights, whether or not that is there yet.
    heights: Option<String>,
    /// A table's column, and the words that it takes.
    choices: Option<(u32, Vec<String>)>,
    /// The usual name of the table that it holds, if its rows have forms.
    table: Option<&'static str>,
    additions: Vec<Addition>,
    sprites: Vec<SpriteMark>,
    /// For a sheet of heights, the rows and columns of its map's walls, and of its doors.
    barriers: Option<[Vec<[u32; 2]>; 2]>,
}

/// What any number of cells have in common.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Look {
    text: String,
    /// The cell's own fill, and the colour to show.
    fill: Option<String>,
    colour: Option<String>,
    brush: Option<usize>,
    is_formula: bool,
    is_covered: bool,
}

pub fn of(source: &Source, name: &str) -> Result<(SheetView, Vec<u8>)> {
    let sheet = source.book.sheet(name)?;
    let role = role_of(source, sheet);
    let map = source.map_on(sheet).or(heights::map_of(source, sheet));
    let is_input = source.summary.sheet.as_deref() == sheet.name();
    let range = map.map(|map| map.range).or(source.summary.range.filter(|_| is_input));
    let has_thin_walls = role == Role::Map && map.is_some_and(|map| map.form == MapForm::Borders);
    let artwork =
        matches!(role, Role::Tiles | Role::Painting | Role::Textures).then(|| source.artwork()).transpose()?;
    let has_fills = || sheet.cells().any(|cell| cell.fill.is_some());
    let brushes = match (role, &artwork) {
        (Role::Map, _) => brushes::for_map(source, sheet, has_thin_walls)?,
        (Role::Heights, _) => heights::brushes(source)?,
        (Role::Board, _) => brushes::for_board(sheet, range, &source.summary),
        (Role::Tiles, Some(artwork)) => brushes::for_tiles(artwork, source),
        (Role::Textures, Some(artwork)) => brushes::for_colours(&artwork.palette, true, has_fills()),
        (Role::Painting, Some(artwork)) => brushes::for_painting(sheet, &artwork.palette),
        _ => vec![],
    };
    let textures = artwork.as_ref().filter(|_| role == Role::Textures);
    let (looks, cells) = looks(sheet, |cell| look_of(cell, sheet, role, &brushes, textures));
    let lines =
        |lines: &BTreeMap<At, Strength>| lines.iter().map(|(at, line)| [at.row, at.col, line.width().into()]).collect();
    let borders = has_thin_walls.then(|| source.book.borders(sheet)).flatten();
    let view = SheetView {
        name: name.to_owned(),
        role,
        range: range.map(|Rect { first, last }| [first.row, first.col, last.row, last.col]),
        looks,
        brushes,
        widths: widths::needed(sheet),
        thin_walls: borders.map(|borders| [lines(&borders.above), lines(&borders.before)]),
        heights: heights::sheet_for(source, sheet),
        pictures: textures.filter(|artwork| !artwork.has_cutouts).map(|artwork| [artwork.size, artwork.per_row]),
        plan: (role == Role::Segments || same_name(name, "THINGS")).then(|| Plan::of(source, sheet)).flatten(),
        choices: choices(source, sheet),
        table: forms::schema_of(source, sheet).map(|schema| schema.sheet),
        additions: things::additions(source, sheet),
        sprites: if role == Role::Tiles { things::sprites(source, sheet)? } else { vec![] },
        barriers: heights::barriers(source, sheet),
    };
    Ok((view, cells))
}

fn role_of(source: &Source, sheet: &Sheet) -> Role {
    let name = sheet.name().unwrap_or_default();
    if let Some(map) = source.map_on(sheet) {
        return match map.form {
            MapForm::Grid | MapForm::Borders => Role::Map,
            MapForm::Segments => Role::Segments,
            MapForm::Tiles => Role::Tiles,
            MapForm::RowsOfText => Role::Table,
        };
    }
    // A map with an error is missing from the loaded maps, but must still be editable.
    let is_input = source.summary.sheet.as_deref().map_or(source.book.names().count() == 1, |input| input == name);
    match source.summary.kind {
        _ if map_of_heights(&source.book, name).is_some() => Role::Heights,
        _ if source.summary.is_cell_list => Role::Table,
        Some(InputKind::Life) if is_input || same_name(name, "start") => Role::Board,
        Some(InputKind::Picture) if is_input || Naming::of_sheet(name).is_some() => Role::Painting,
        _ if same_name(name, "TEXTURES") => Role::Textures,
        _ if same_name(name, "PALETTE") => Role::Palette,
        Some(InputKind::Tiles) if is_input || same_name(name, "TILES") => Role::Tiles,
        Some(InputKind::Segments) if is_input || is_level_name(name) => Role::Segments,
        Some(InputKind::Grid) | None if is_input || is_level_name(name) => Role::Map,
        _ => Role::Table,
    }
}

/// The distinct looks, and the cells encoded as bytes.
fn looks(sheet: &Sheet, look_of: impl Fn(Cell) -> Look) -> (Vec<Look>, Vec<u8>) {
    let mut looks = vec![];
    let mut numbers = rustc_hash::FxHashMap::default();
    let mut cells = Vec::with_capacity(sheet.cell_count() * size_of::<[u32; 3]>());
    for cell in sheet.cells() {
        let number = *numbers.entry((cell.text, cell.fill, cell.shown, cell.origin as u8)).or_insert_with(|| {
            looks.push(look_of(cell));
            looks.len() as u32 - 1
        });
        cells.extend([cell.at.row, cell.at.col, number].into_iter().flat_map(u32::to_le_bytes));
    }
    (looks, cells)
}

fn look_of(cell: Cell, sheet: &Sheet, role: Role, brushes: &[Brush], textures: Option<&Artwork>) -> Look {
    let hex = |colour: Option<Rgb>| colour.map(|colour| colour.to_string());
    let text = sheet.text(cell);
    let fill = hex(cell.fill);
    let brush = match role {
        Role::Tiles => whole_number(text)
            .and_then(|code| brushes.iter().position(|brush| brush.picture == Some(code as usize / 10))),
        _ if text.is_empty() => brushes
            .iter()
            .position(|brush| brush.text.is_empty() && brush.fill.is_some() && brush.fill == hex(cell.paint())),
        _ => (brushes.iter().position(|brush| brush.text == text))
            .or_else(|| brushes.iter().position(|brush| brush.text.eq_ignore_ascii_case(text))),
    };
    let meant = match role {
        Role::Palette => Rgb::parse(text),
        Role::Heights => {
            number(text).map(colour_of).or(brush.and_then(|brush| Rgb::parse(brushes[brush].colour.as_deref()?)))
        }
        _ => textures.and_then(|artwork| artwork.colour(sheet, cell).ok()?),
    };
    Look {
        text: sheet.raw_text(cell).to_owned(),
        // The fills of a sheet of heights mark the walls that its map had when the sheet was made.
        colour: hex(meant.or(cell.shown.filter(|_| role != Role::Heights))),
        fill,
        brush,
        is_formula: matches!(cell.origin, Origin::Formula | Origin::NoResult) || sheet.formula(cell.at).is_some(),
        is_covered: cell.origin == Origin::Merged,
    }
}

/// A table's column that takes only some words, and those.
fn choices(source: &Source, sheet: &Sheet) -> Option<(u32, Vec<String>)> {
    let schema = forms::schema_of(source, sheet)?;
    let table = table_on(sheet, schema).ok()?;
    let offered = |name: &&str| Some((table.column(name)?, forms::choices(source, schema, name)));
    schema.columns.iter().filter_map(offered).find(|(_, words)| !words.is_empty())
}
