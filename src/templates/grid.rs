//! Workbooks that hold grid maps.

use super::{generate, levels, sheets};
use crate::book::model::style::{centred, remark, swatch, title};
use crate::book::model::{Value, Workbook, Worksheet};
use crate::book::{At, Rect};
use crate::engine::maze::Letter;
use crate::engine::maze::art::walls::{WALLS, key_colour};
use crate::pixel::{Rgb, ramp};
use crate::problem::{Diagnostics, Message, Result, message};
use crate::settings::Settings;
use crate::sink::xlsx::Fit;
use crate::util::limits::FRAME_SIDE;

/// The legend is on the left, so that the map can grow to the right and down.
pub const MAP_CORNER: At = At::new(3, 3);
const MAX_MAP_WIDTH: usize = FRAME_SIDE - MAP_CORNER.col as usize;
/// The conditional formats extend this many cells past the map.
const ROOM_TO_GROW: usize = 40;

/// Each usual symbol, what it is, and the colour that it shows on a map.
pub fn symbols() -> impl Iterator<Item = (String, String, Rgb)> {
    let walls =
        (1..).zip(WALLS).map(|(number, (name, _))| (number.to_string(), format!("{name} wall"), key_colour(number)));
    let letter =
        |Letter { text, label, colour: (hue, shade), .. }| (text.to_owned(), label.to_owned(), ramp(hue, shade));
    walls.chain(Letter::all().map(letter))
}

/// The sheet's legend has the standard symbols, and then `own`.
pub fn map_sheet(name: &str, heading: &str, rows: &[impl AsRef<[u8]>], own: &[(String, String, Rgb)]) -> Worksheet {
    map_sheet_with_key(name, heading, rows, &symbols().chain(own.iter().cloned()).collect::<Vec<_>>())
}

/// `key` has each symbol, what it is, and its colour.
pub fn map_sheet_with_key(
    name: &str,
    heading: &str,
    rows: &[impl AsRef<[u8]>],
    key: &[(String, String, Rgb)],
) -> Worksheet {
    let mut sheet = Worksheet::new(name);
    let (width, height) = (rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(1), rows.len());
    let room = Rect::sized(MAP_CORNER, (width + ROOM_TO_GROW).min(MAX_MAP_WIDTH), height + ROOM_TO_GROW);
    sheet.square_cells(room, 24);
    sheet.column_style = Some((room, centred()));
    sheet.set_widths(0, [24, 112, 16]);
    sheet.row_heights.insert(0, 30);
    let fit = Fit::of(width + 8, height + 3);
    sheet.zoom_percent = Some((fit.cell_pixels * fit.zoom / 24).clamp(40, 100) as u16);
    sheet.print_landscape(1);
    sheet.put(At::new(0, 0), heading, title());
    let about = "Type in the grid; an empty cell is floor. See it in sheetcast.html, or with sheetcast play.";
    sheet.put(At::new(1, 0), about, remark());
    for (index, (symbol, meaning, colour)) in key.iter().cloned().enumerate() {
        let at = At::new(MAP_CORNER.row, 0).plus(index, 0);
        sheet.put(at, Value::typed(&symbol), swatch(colour));
        sheet.put(at.plus(0, 1), meaning, remark().indent(1));
        sheet.colour_by_value(room, Value::typed(&symbol), colour);
    }
    for (y, symbols) in rows.iter().enumerate() {
        for (x, &symbol) in symbols.as_ref().iter().enumerate() {
            match symbol {
                generate::FLOOR => {}
                b'1'..=b'9' => sheet.set(MAP_CORNER.plus(y, x), f64::from(symbol - b'0')),
                _ => sheet.set(MAP_CORNER.plus(y, x), char::from(symbol).to_string()),
            }
        }
    }
    sheet
}

pub fn view_settings() -> Vec<(&'static str, String)> {
    [("size", "96x64"), ("look", "textured"), ("fov", "75"), ("heading", ""), ("wall height", "1")]
        .map(|(name, value)| (name, value.into()))
        .to_vec()
}

pub fn starter() -> Workbook {
    Workbook::of([map_sheet("MAP", "A map to walk in", levels::HALLS, &[]), sheets::config(&view_settings())])
}

pub fn maze(settings: &Settings, fresh_seed: u64, diagnostics: &mut Diagnostics) -> Result<Workbook> {
    let size = settings.cells();
    let monsters = settings.monsters();
    if size.width().min(size.height()) < 3 || size.width().max(size.height()) < 5 || size.width() > MAX_MAP_WIDTH {
        return Err(settings.wrong("cells", format!("a maze cannot be {size}"), "give from 5x5 to 16380 across"));
    }
    let seed = settings.seed.unwrap_or(fresh_seed);
    if settings.seed.is_none() {
        diagnostics.note(message!("the seed is {seed}; ") + Message::setting("seed", seed) + " makes this maze again");
    }
    let rows = generate::maze(size.width(), size.height(), monsters, seed);
    let placed = rows.iter().flatten().filter(|symbol| b"iz".contains(symbol)).count();
    if placed < monsters {
        let cause = format!("this maze has room for {placed}");
        return Err(settings.wrong("monsters", cause, "ask for fewer, or for more `cells`"));
    }
    let config = sheets::config(&[view_settings(), vec![("seed", seed.to_string())]].concat());
    Ok(Workbook::of([map_sheet("MAP", &format!("Maze {seed}"), &rows, &[]), config]))
}
