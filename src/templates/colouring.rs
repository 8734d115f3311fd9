//! A colour-by-number, to print.

use crate::book::model::style::{centred, prose, swatch, title};
use crate::book::model::{Align, Value, Worksheet};
use crate::book::{At, Rect};
use crate::pixel::{Frame, Palette, Rgb, names};

/// Two digits fit in a cell of this size.
const MIN_CELL_PIXELS: usize = 20;
/// A page is shrunk to fit but never enlarged, so a small grid gets larger cells, up to this size.
const MAX_CELL_PIXELS: usize = 64;
/// What a page of A4 or Letter has room for, and what a small laptop's window has.
const PAGE_PIXELS: (usize, usize) = (1020, 720);
const WINDOW_PIXELS: (usize, usize) = (1240, 540);
const TITLE_PIXELS: usize = 36;
/// The gap, and then the key's columns: a number on its colour, a name and a count.
const KEY_PIXELS: [usize; 4] = [16, 36, 180, 50];
const MARGIN_INCHES: f64 = 0.4;
/// Small enough to vanish under a crayon.
const POINTS_PER_PIXEL: f64 = 0.4;
const RULING: Rgb = Rgb::hex(0x808080);

/// Every colour of `palette` is in the frame.
pub fn sheet(name: &str, frame: &Frame, palette: &Palette) -> Worksheet {
    let mut sheet = Worksheet::new(name);
    let grid = Rect::sized(At::new(1, 0), frame.width(), frame.height());
    let key = Rect::sized(At::new(1, grid.last.col + 2), KEY_PIXELS.len() - 1, palette.colours().len() + 1);
    let rows = grid.height().max(key.height());
    let key_pixels: usize = KEY_PIXELS.iter().sum();
    let fitting =
        |(across, down): (usize, usize)| ((across - key_pixels) / grid.width()).min((down - TITLE_PIXELS) / rows);
    let cell_pixels = (fitting(PAGE_PIXELS) + 1).clamp(MIN_CELL_PIXELS, MAX_CELL_PIXELS);
    let (width, height) = (grid.width() * cell_pixels + key_pixels, rows * cell_pixels + TITLE_PIXELS);

    sheet.row_heights.insert(0, TITLE_PIXELS as u32);
    sheet.put(At::default(), "Colour by number", title());
    sheet.square_cells(Rect::sized(grid.first, grid.width(), rows), cell_pixels as u32);
    let points = (cell_pixels as f64 * POINTS_PER_PIXEL).round() as u8;
    let style = centred().boxed(RULING).font_size(points).font_colour(Rgb::hex(0x404040));
    for (at, &number) in grid.places().zip(frame.pixels()) {
        sheet.put(at, Value::unless_zero(number), style);
    }
    put_key(&mut sheet, key.first, frame, palette);

    sheet.hides_grid_lines = true;
    sheet.zoom_percent =
        Some((100 * WINDOW_PIXELS.0 / width).min(100 * WINDOW_PIXELS.1 / height).clamp(10, 100) as u16);
    sheet.print_landscape(1);
    sheet.print.is_landscape = width >= height;
    sheet.print.margin_inches = Some(MARGIN_INCHES);
    sheet.print.area = Some(Rect { first: At::default(), last: At::new(rows as u32, key.last.col) });
    sheet
}

fn put_key(sheet: &mut Worksheet, corner: At, frame: &Frame, palette: &Palette) {
    sheet.set_widths(corner.col - 1, KEY_PIXELS.map(|pixels| pixels as u32));
    let (words, counts) = (prose().indent(1), prose().align(Align::Right));
    sheet.put(corner, "Key", centred().bold());
    sheet.put(corner.plus(0, 1), "Colour", words.bold());
    sheet.put(corner.plus(0, 2), "Cells", counts.bold());
    for ((number, &colour), name) in (1..).zip(palette.colours()).zip(names(palette)) {
        let at = corner.plus(usize::from(number), 0);
        let count = frame.pixels().iter().filter(|&&own| own == number).count();
        sheet.put(at, f64::from(number), swatch(colour).boxed(RULING).bold());
        sheet.put(at.plus(0, 1), name, words);
        sheet.put(at.plus(0, 2), count as f64, counts);
    }
}
