//! The sheets and columns that hold heights.

use rust_xlsxwriter::{ConditionalFormat3ColorScale, ConditionalFormatType, Format, FormatBorder, Workbook};

use super::sheets;
use crate::book::{At, Rect};
use crate::import::Record;
use crate::pixel::Rgb;
use crate::sink::xlsx::ordinary::{Typing, Written, centred, colour, remark, title};

/// After the name of a map, it names the sheet of that map's heights.
pub const SUFFIX: &str = " HEIGHTS";
pub const ROOM_COLUMNS: [&str; 6] = ["Room", "Floor", "Ceiling", "Floor texture", "Ceiling texture", "Light"];
pub const MORE_ROOM_COLUMNS: [&str; 4] = ["Wall texture", "Lift", "Teleport", "Tag"];
/// Of a table of segments.
pub const LINE_COLUMNS: [&str; 15] = [
    "Front",
    "Back",
    "Upper",
    "Lower",
    "Across",
    "Down",
    "Back texture",
    "Back upper",
    "Back lower",
    "Back across",
    "Back down",
    "Unpegged",
    "When",
    "Does",
    "Tag",
];

/// A sunken floor, the ground and a high floor; a cell of a room; and a wall.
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

/// A row of `ROOMS`, from its cells with commas between.
pub fn room(cells: &str) -> Record {
    let mut record = Record::default();
    for (column, cell) in ROOM_COLUMNS.into_iter().chain(MORE_ROOM_COLUMNS).zip(cells.split(',')) {
        record.set(column, cell.trim());
    }
    record
}

pub fn rooms(workbook: &mut Workbook, rows: &[Record]) -> Written {
    let columns = [&ROOM_COLUMNS, &MORE_ROOM_COLUMNS[..3]].concat();
    let sheet = sheets::records(workbook, "ROOMS", &columns, rows)?;
    let about = [
        "Floor, Ceiling and Lift are in wall heights above the ground.",
        "A texture is a number, or grass, water, flagstones or sky.",
        "Light runs from 0 to 1. Teleport names the room that it leads to.",
    ];
    (0..).zip(about).try_for_each(|(row, line)| sheet.text(At::new(row + 1, columns.len() as u32 + 1), line, &remark()))
}

/// The heights of the map that is in `range` of the sheet `map`. `cell` gives none for a wall.
pub fn sheet<'a>(workbook: &mut Workbook, map: &str, range: Rect, cell: impl Fn(At) -> Option<&'a str>) -> Written {
    let sheet = workbook.add_worksheet().set_name(format!("{map}{SUFFIX}"))?;
    sheet.square_cells(range, CELL_PIXELS)?;
    if range.first.row >= 2 {
        sheet.set_row_height_pixels(0, 30)?.text(At::new(0, 0), &format!("The heights of {map}"), &title())?;
        let about = "Type a floor's height, such as 0.2, or a Room of ROOMS. A step of up to 0.25 can be climbed.";
        sheet.text(At::new(1, 0), about, &remark())?;
    }
    let ruled = centred().set_font_size(8).set_border(FormatBorder::Thin).set_border_color("#E0E0E0");
    let filled = |fill: Rgb| -> Format { ruled.clone().set_background_color(colour(fill)) };
    let (wall, of_room) = (filled(WALL_COLOUR), filled(ROOM_COLOUR));
    for at in range.places() {
        let (row, col) = (at.row, at.col as u16);
        match cell(at).map(|text| (text, text.parse::<f64>())) {
            None => sheet.write_blank(row, col, &wall)?,
            Some(("", _)) => sheet.write_blank(row, col, &ruled)?,
            Some((_, Ok(floor))) => sheet.write_number_with_format(row, col, floor, &ruled)?,
            Some((name, Err(_))) => sheet.write_string_with_format(row, col, name, &of_room)?,
        };
    }
    let scale = ConditionalFormat3ColorScale::new()
        .set_minimum(ConditionalFormatType::Number, -HIGHEST_ON_SCALE)
        .set_midpoint(ConditionalFormatType::Number, 0)
        .set_maximum(ConditionalFormatType::Number, HIGHEST_ON_SCALE)
        .set_minimum_color(colour(SCALE[0]))
        .set_midpoint_color(colour(SCALE[1]))
        .set_maximum_color(colour(SCALE[2]));
    sheet.rule(range, &scale)
}
