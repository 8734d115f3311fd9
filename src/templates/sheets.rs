//! The sheets that any kind of workbook may have: `CONFIG`, `PALETTE` and `TEXTURES`.

use crate::book::model::style::{centred, ink_on, plain, remark, swatch};
use crate::book::model::{Align, Border, Condition, Side, Style, Validation, Value, Worksheet};
use crate::book::{At, Rect};
use crate::import::Record;
use crate::pixel::{Frame, Matcher, Palette, Picture, Rgb};
use crate::schema::TextureGrid;
use crate::settings::{self, Command};

/// The style of an input cell.
pub fn field() -> Style {
    plain().fill(Rgb::hex(0xFFF9E0)).boxed(Rgb::hex(0xDDD6B8))
}

/// Each setting with its value and its help. An empty value is a setting left to its default.
pub fn config(values: &[(&str, String)]) -> Worksheet {
    let mut sheet = Worksheet::new("CONFIG");
    sheet.set_widths(0, [130, 150, 640]);
    for (row, (name, value)) in (0..).zip(values) {
        let setting = settings::find(name).expect("we write only our own settings");
        sheet.put(At::new(row, 0), *name, plain().bold());
        sheet.put(At::new(row, 1), Value::typed(value), field().align(Align::Left));
        let help = setting.help(Command::Export).worded(|mention| mention.to_string().replace('`', ""));
        sheet.put(At::new(row, 2), help, remark().indent(1));
        if !setting.choices().is_empty() {
            sheet.validations.push((Rect::cell(At::new(row, 1)), Validation::OneOf(setting.choices())));
        }
    }
    sheet
}

/// A sheet that holds one table. Each column has its header and its width in pixels, and `about` stands beside them.
pub fn table(name: &str, columns: &[(&str, u32)], rows: &[Vec<&str>], about: &str) -> Worksheet {
    let (headers, widths): (Vec<&str>, Vec<u32>) = columns.iter().copied().unzip();
    let mut sheet = Worksheet::with_headers(name, &headers);
    sheet.set_widths(0, widths);
    sheet.put(At::new(0, columns.len() as u32 + 1), about, remark());
    let style = plain().align(Align::Left).align(Align::Top).wrapped();
    for (row, cells) in (1..).zip(rows) {
        for (col, &cell) in (0..).zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            sheet.put(At::new(row, col), Value::typed(cell), style);
        }
    }
    sheet
}

/// A long table, with a style only for its headers.
pub fn records(name: &str, columns: &[&str], rows: &[Record]) -> Worksheet {
    /// The width of a letter, and the padding of a column.
    const LETTER_PIXELS: u32 = 7;
    const MARGIN_PIXELS: u32 = 16;
    const MIN_PIXELS: u32 = 64;
    let mut sheet = Worksheet::with_headers(name, columns);
    let width = |column: &&str| {
        let longest = rows.iter().filter_map(|row| row.get(column)).chain([*column]).map(str::len).max().unwrap_or(0);
        (longest as u32 * LETTER_PIXELS + MARGIN_PIXELS).max(MIN_PIXELS)
    };
    sheet.set_widths(0, columns.iter().map(width));
    for (row, record) in (1..).zip(rows) {
        for (col, text) in (0..).zip(columns).filter_map(|(col, column)| Some((col, record.get(column)?))) {
            // A height or an offset may need all its digits.
            sheet.set(At::new(row, col), Value::exact(text));
        }
    }
    sheet
}

pub fn palette(palette: &Palette) -> Worksheet {
    const ACROSS: usize = 8;
    let mut sheet = Worksheet::new("PALETTE");
    sheet.set_widths(0, [76; ACROSS]);
    for (index, &colour) in palette.colours().iter().enumerate() {
        let at = At::default().plus(index / ACROSS, index % ACROSS);
        sheet.put(at, colour.to_string(), swatch(colour));
        if at.col == 0 {
            let last = (index + ACROSS).min(palette.colours().len());
            sheet.row_heights.insert(at.row, 36);
            sheet.put(at.plus(0, ACROSS), format!("colours {} to {last}", index + 1), remark().indent(1));
        }
    }
    sheet
}

/// Colours each cell of `range` by the palette number that it holds. `hides` makes the number invisible.
pub fn colour_by_number(sheet: &mut Worksheet, range: Rect, palette: &Palette, hides: bool) {
    for (number, &fill) in (1..).zip(palette.colours()) {
        let ink = if hides { fill } else { ink_on(fill) };
        sheet.add_rule(range, Condition::Equals(f64::from(number).into()), fill, ink);
    }
}

/// Pictures as palette numbers, in cells that colour themselves, with a key to the colours beside them.
pub fn textures(pictures: &[Picture], layout: TextureGrid, palette: &Palette) -> Worksheet {
    let mut sheet = Worksheet::new("TEXTURES");
    let range = layout.range(pictures.len());
    let mut matcher = Matcher::new(palette);
    let frames: Vec<Frame> = pictures.iter().map(|picture| picture.mapped(&mut matcher)).collect();
    let edge = |offset: usize| (offset == 0).then_some((Border::Medium, Rgb::BLACK));
    for at in range.places() {
        let (x, y) = range.offset(at);
        let (across, down) = (x % layout.size, y % layout.size);
        let frame = frames.get(y / layout.size * layout.per_row + x / layout.size);
        let colour = frame.map_or(0, |frame| frame.pixels()[down * layout.size + across]);
        let style = texture_style().border(Side::Left, edge(across)).border(Side::Top, edge(down));
        sheet.put(at, Value::unless_zero(colour), style);
    }
    format_textures(&mut sheet, range, layout, palette);

    let key = At::new(0, range.last.col + 2);
    sheet.set_widths(key.col, [150]);
    for (index, &colour) in palette.colours().iter().enumerate() {
        // A key with a fill or a bare number would count as part of the pictures if the settings were ever lost.
        let (at, label) = (key.plus(index, 0), format!("colour {}", index + 1));
        sheet.put(at, &*label, centred());
        sheet.colour_by_value(Rect::cell(at), label, colour);
    }
    sheet
}

/// Fills the cells of `TEXTURES` where some pictures, numbered from `first`, have a colour.
pub fn paint_textures(sheet: &mut Worksheet, first: usize, pictures: &[Picture], layout: TextureGrid) {
    for (number, picture) in (first..).zip(pictures) {
        for (at, fill) in Rect::sized(layout.corner(number), layout.size, layout.size).places().zip(picture.pixels()) {
            if let Some(fill) = *fill {
                sheet.put(at, Value::Empty, texture_style().fill(fill));
            }
        }
    }
}

pub fn texture_style() -> Style {
    centred().font_size(7)
}

/// Makes the cells of `range` square, and coloured by the numbers in them.
pub fn format_textures(sheet: &mut Worksheet, range: Rect, layout: TextureGrid, palette: &Palette) {
    sheet.square_cells(range, 18);
    sheet.zoom_percent = Some(if layout.size > 32 { 40 } else { 80 });
    colour_by_number(sheet, range, palette, false);
}
