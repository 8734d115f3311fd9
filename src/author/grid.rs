//! Workbooks that hold grid maps.

use rust_xlsxwriter::{Workbook, Worksheet};

use super::{generate, levels, sheets};
use crate::book::{At, Rect};
use crate::engine::maze::Letter;
use crate::engine::maze::art::walls::{WALLS, key_colour};
use crate::pixel::{Rgb, ramp};
use crate::problem::{Findings, Result};
use crate::settings::Settings;
use crate::sink::xlsx::Fit;
use crate::sink::xlsx::ordinary::{Pages, Typing, Written, centred, ink_on, remark, title};

/// The legend is on the left, so that the map can grow to the right and down.
pub const MAP_CORNER: At = At::new(3, 3);
/// Cells this far past the map colour themselves too.
const ROOM_TO_GROW: usize = 40;
/// For a maze of more cells, the usual compression would take a third of the time.
const QUICKLY_PACKED_CELLS: usize = 100_000;

/// Each usual symbol, what it is, and the colour that it shows on a map.
pub fn symbols() -> impl Iterator<Item = (String, String, Rgb)> {
    let walls =
        (1..).zip(WALLS).map(|(number, (name, _))| (number.to_string(), format!("{name} wall"), key_colour(number)));
    let letter =
        |Letter { text, label, colour: (hue, shade), .. }| (text.to_owned(), label.to_owned(), ramp(hue, shade));
    walls.chain(Letter::all().map(letter))
}

/// Writes a symbol as it would be typed: a digit as a number.
fn write_symbol(sheet: &mut Worksheet, at: At, symbol: &str, format: &rust_xlsxwriter::Format) -> Written {
    match symbol.parse::<u32>() {
        Ok(number) => sheet.write_number_with_format(at.row, at.col as u16, number, format).map(drop),
        Err(_) => sheet.text(at, symbol, format),
    }
}

/// Makes the cells of `range` that hold `symbol` show `colour`.
pub fn colour_symbol(sheet: &mut Worksheet, range: Rect, symbol: &str, colour: Rgb) -> Written {
    match symbol.parse::<u32>() {
        Ok(number) => sheet.colour_by_value(range, number, colour, ink_on(colour)),
        Err(_) => sheet.colour_by_value(range, symbol, colour, ink_on(colour)),
    }
}

/// Its key has the usual symbols, and then its `own`.
pub fn map_sheet(
    workbook: &mut Workbook,
    name: &str,
    heading: &str,
    rows: &[impl AsRef<[u8]>],
    own: &[(String, String, Rgb)],
) -> Written {
    let sheet = workbook.add_worksheet().set_name(name)?;
    let format = centred();
    let (width, height) = (rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(1), rows.len());
    let room =
        Rect::sized(MAP_CORNER, (width + ROOM_TO_GROW).min(crate::limits::FRAME_SIDE - 3), height + ROOM_TO_GROW);
    sheet.square_cells(room, 24)?;
    sheet
        .set_column_width_pixels(0, 24)?
        .set_column_width_pixels(1, 112)?
        .set_column_width_pixels(2, 16)?
        .set_row_height_pixels(0, 30)?;
    let fit = Fit::of(width + 8, height + 3);
    sheet
        .set_zoom((fit.cell_pixels * fit.zoom / 24).clamp(40, 100) as u16)
        .set_landscape()
        .set_print_fit_to_pages(1, 1);
    sheet.text(At::new(0, 0), heading, &title())?;
    sheet.text(
        At::new(1, 0),
        "Type in the grid; an empty cell is floor. See it in sheetcast.html, or with sheetcast play.",
        &remark(),
    )?;
    for (index, (symbol, meaning, colour)) in symbols().chain(own.iter().cloned()).enumerate() {
        let at = At::new(MAP_CORNER.row, 0).plus(index, 0);
        write_symbol(sheet, at, &symbol, &crate::sink::xlsx::ordinary::swatch(colour))?;
        sheet.text(at.plus(0, 1), &meaning, &remark().set_indent(1))?;
        colour_symbol(sheet, room, &symbol, colour)?;
    }
    sheet.set_column_range_format(room.first.col as u16, room.last.col as u16, &format)?;
    // With no format of their own the cells take their column's, which saves looking one up for each.
    for (row, symbols) in (MAP_CORNER.row..).zip(rows) {
        for (col, &symbol) in (MAP_CORNER.col as u16..).zip(symbols.as_ref()) {
            match symbol {
                generate::FLOOR => continue,
                b'1'..=b'9' => sheet.write_number(row, col, symbol - b'0')?,
                _ => sheet.write_string(row, col, char::from(symbol))?,
            };
        }
    }
    Ok(())
}

pub fn view_settings(heading: &str) -> Vec<(&'static str, String)> {
    [("size", "96x64"), ("look", "textured"), ("fov", "75"), ("heading", heading), ("wall height", "1")]
        .map(|(name, value)| (name, value.into()))
        .to_vec()
}

pub fn starter(workbook: &mut Workbook) -> Written {
    map_sheet(workbook, "MAP", "A map to walk in", levels::HALLS, &[])?;
    sheets::config(workbook, &view_settings(""))
}

pub fn maze(settings: &Settings, fresh_seed: u64, findings: &mut Findings) -> Result<Pages> {
    let size = settings.cells();
    let monsters = settings.monsters();
    if size.width().min(size.height()) < 3
        || size.width().max(size.height()) < 5
        || size.width() > crate::limits::FRAME_SIDE - 3
    {
        return Err(settings.wrong("cells", format!("a maze cannot be {size}"), "give from 5x5 to 16380 across"));
    }
    let seed = settings.seed.unwrap_or(fresh_seed);
    if settings.seed.is_none() {
        findings.note(format!("the seed is {seed}; --seed {seed} makes this maze again"));
    }
    let rows = generate::maze(size.width(), size.height(), monsters, seed);
    let placed = rows.iter().flatten().filter(|symbol| b"iz".contains(symbol)).count();
    if placed < monsters {
        return Err(settings.wrong(
            "monsters",
            format!("this maze has room for {placed}"),
            "ask for fewer, or for more --cells",
        ));
    }
    Ok(Box::new(move |workbook| {
        if size.cells() > QUICKLY_PACKED_CELLS {
            workbook.set_zip_compression_level(2);
        }
        map_sheet(workbook, "MAP", &format!("Maze {seed}"), &rows, &[])?;
        sheets::config(workbook, &[view_settings(""), vec![("seed", seed.to_string())]].concat())
    }))
}
