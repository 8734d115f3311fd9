//! The sheets and columns that hold heights.

use super::sheets;
use crate::book::model::style::{centred, remark, title};
use crate::book::model::{Condition, Rule, Value, Worksheet};
use crate::book::{At, Rect};
use crate::import::Record;
use crate::pixel::Rgb;
use crate::schema::{HEIGHTS_SUFFIX, ROOMS};

/// The colours of a sunken floor, the ground and a high floor.
const SCALE: [Rgb; 3] = [Rgb::hex(0x7DB4E3), Rgb::WHITE, Rgb::hex(0xE9A13B)];
const ROOM_COLOUR: Rgb = Rgb::hex(0xDCEBCB);
const WALL_COLOUR: Rgb = Rgb::hex(0x9F9EA3);
/// Wide enough for a short name.
const CELL_PIXELS: u32 = 34;
const HIGHEST_ON_SCALE: f64 = 1.0;

/// The colour that a floor's height shows in.
#[cfg(feature = "page")]
pub fn colour_of(floor: f64) -> Rgb {
    SCALE[1].mixed(SCALE[if floor < 0.0 { 0 } else { 2 }], (floor.abs() / HIGHEST_ON_SCALE).min(1.0))
}

/// A row of `ROOMS`, from comma-separated cells.
pub fn room(cells: &str) -> Record {
    let mut record = Record::default();
    for (column, cell) in ROOMS.columns.iter().zip(cells.split(',')) {
        record.set(column, cell.trim());
    }
    record
}

pub fn rooms(rows: &[Record]) -> Worksheet {
    let columns = &ROOMS.columns[..9];
    let mut sheet = sheets::records(ROOMS.sheet, columns, rows);
    let about = [
        "Floor, Ceiling and Lift are in wall heights above the ground.",
        "A texture is a number, or grass, water, flagstones or sky.",
        "Light runs from 0 to 1. Teleport names the room that it leads to.",
    ];
    sheet.put_lines(At::new(1, columns.len() as u32 + 1), about, remark());
    sheet
}

/// The heights of the map that is in `range` of the sheet `map`. `cell` gives none for a wall.
pub fn sheet<'a>(map: &str, range: Rect, cell: impl Fn(At) -> Option<&'a str>) -> Worksheet {
    let mut sheet = Worksheet::new(format!("{map}{HEIGHTS_SUFFIX}"));
    sheet.square_cells(range, CELL_PIXELS);
    if range.first.row >= 2 {
        sheet.row_heights.insert(0, 30);
        sheet.put(At::new(0, 0), format!("The heights of {map}"), title());
        let about = "Type a floor's height, such as 0.2, or a Room of ROOMS. A step of up to 0.25 can be climbed.";
        sheet.put(At::new(1, 0), about, remark());
    }
    let ruled = centred().font_size(8).boxed(Rgb::hex(0xE0E0E0));
    for at in range.places() {
        match cell(at).map(Value::typed) {
            None => sheet.put(at, Value::Empty, ruled.fill(WALL_COLOUR)),
            Some(room @ Value::Text(_)) => sheet.put(at, room, ruled.fill(ROOM_COLOUR)),
            Some(floor) => sheet.put(at, floor, ruled),
        }
    }
    let condition = Condition::Scale([(-HIGHEST_ON_SCALE, SCALE[0]), (0.0, SCALE[1]), (HIGHEST_ON_SCALE, SCALE[2])]);
    sheet.rules.push(Rule { range, condition, fill: None, font_colour: None });
    sheet
}
