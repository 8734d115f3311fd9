//! A colour-by-number, to print.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Workbook, Worksheet};

use crate::book::{At, Rect};
use crate::pixel::{Frame, Palette, names};
use crate::sink::xlsx::ordinary::{Typing, Written, centred, plain, swatch, title};

/// Two digits fit in a cell of this size.
const LEAST_CELL_PIXELS: usize = 20;
/// A page is shrunk to fit but never enlarged, so a small grid gets larger cells, up to this size.
const MOST_CELL_PIXELS: usize = 64;
/// What a page of A4 or Letter has room for, and what a small laptop's window has.
const PAGE_PIXELS: (usize, usize) = (1020, 720);
const WINDOW_PIXELS: (usize, usize) = (1240, 540);
const TITLE_PIXELS: usize = 36;
/// The gap, and then the key's columns: a number on its colour, a name and a count.
const KEY_PIXELS: [usize; 4] = [16, 36, 180, 50];
const MARGIN_INCHES: f64 = 0.4;

/// Every colour of `palette` is in the frame.
pub fn write(workbook: &mut Workbook, name: &str, frame: &Frame, palette: &Palette) -> Written {
    let sheet = workbook.add_worksheet().set_name(name)?;
    let grid = Rect::sized(At::new(1, 0), frame.width(), frame.height());
    let key = Rect::sized(At::new(1, grid.last.col + 2), KEY_PIXELS.len() - 1, palette.colours().len() + 1);
    let rows = grid.height().max(key.height());
    let key_pixels: usize = KEY_PIXELS.iter().sum();
    let fitting =
        |(across, down): (usize, usize)| ((across - key_pixels) / grid.width()).min((down - TITLE_PIXELS) / rows);
    let size_at = |cell_pixels: usize| (grid.width() * cell_pixels + key_pixels, rows * cell_pixels + TITLE_PIXELS);
    let cell_pixels = (fitting(PAGE_PIXELS) + 1).clamp(LEAST_CELL_PIXELS, MOST_CELL_PIXELS);
    let (width, height) = size_at(cell_pixels);

    sheet.set_row_height_pixels(0, TITLE_PIXELS as u32)?.text(At::default(), "Colour by number", &title())?;
    sheet.square_cells(Rect::sized(grid.first, grid.width(), rows), cell_pixels as u32)?;
    write_grid(sheet, grid, frame, cell_pixels)?;
    write_key(sheet, key.first, frame, palette)?;

    let zoom = (100 * WINDOW_PIXELS.0 / width).min(100 * WINDOW_PIXELS.1 / height).clamp(10, 100);
    sheet
        .set_screen_gridlines(false)
        .set_zoom(zoom as u16)
        .set_print_fit_to_pages(1, 1)
        .set_print_center_horizontally(true);
    sheet.set_margins(MARGIN_INCHES, MARGIN_INCHES, MARGIN_INCHES, MARGIN_INCHES, 0.0, 0.0);
    if width >= height {
        sheet.set_landscape();
    }
    sheet.set_print_area(0, 0, rows as u32, key.last.col as u16).map(drop)
}

fn ruled(format: Format) -> Format {
    format.set_border(FormatBorder::Thin).set_border_color("#808080")
}

fn write_grid(sheet: &mut Worksheet, grid: Rect, frame: &Frame, cell_pixels: usize) -> Written {
    /// Small enough to vanish under a crayon.
    const POINTS_A_PIXEL: f64 = 0.4;
    let format =
        ruled(centred()).set_font_size((cell_pixels as f64 * POINTS_A_PIXEL).round()).set_font_color("#404040");
    for (at, &number) in grid.places().zip(frame.pixels()) {
        match number {
            0 => sheet.write_blank(at.row, at.col as u16, &format)?,
            _ => sheet.write_number_with_format(at.row, at.col as u16, number, &format)?,
        };
    }
    Ok(())
}

fn write_key(sheet: &mut Worksheet, corner: At, frame: &Frame, palette: &Palette) -> Written {
    for (col, pixels) in (corner.col as u16 - 1..).zip(KEY_PIXELS) {
        sheet.set_column_width_pixels(col, pixels as u32)?;
    }
    let words = plain().set_align(FormatAlign::VerticalCenter).set_indent(1);
    let count_format = plain().set_align(FormatAlign::VerticalCenter).set_align(FormatAlign::Right);
    sheet.text(corner, "Key", &centred().set_bold())?;
    sheet.text(corner.plus(0, 1), "Colour", &words.clone().set_bold())?;
    sheet.text(corner.plus(0, 2), "Cells", &count_format.clone().set_bold())?;
    for ((number, &colour), name) in (1..).zip(palette.colours()).zip(names(palette)) {
        let at = corner.plus(usize::from(number), 0);
        let count = frame.pixels().iter().filter(|&&own| own == number).count();
        sheet.write_number_with_format(at.row, at.col as u16, number, &ruled(swatch(colour)).set_bold())?;
        sheet.text(at.plus(0, 1), &name, &words)?;
        sheet.write_number_with_format(at.row, at.col as u16 + 2, count as f64, &count_format)?;
    }
    Ok(())
}
