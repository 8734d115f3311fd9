//! The sheets that any kind of workbook may have: `CONFIG`, `PALETTE` and `TEXTURES`.

use rust_xlsxwriter::{DataValidation, Format, FormatAlign, FormatBorder, Workbook, Worksheet};

use crate::book::{At, Rect};
use crate::import::Record;
use crate::pixel::{Frame, Matcher, Palette, Picture};
use crate::settings;
use crate::sink::xlsx::ordinary::{Typing, Written, centred, colour, ink_on, plain, remark, swatch};

/// Each setting with its value and its help. An empty value is a setting left to its default.
pub fn config(workbook: &mut Workbook, values: &[(&str, String)]) -> Written {
    let sheet = workbook.add_worksheet().set_name("CONFIG")?;
    sheet.set_column_width_pixels(0, 130)?.set_column_width_pixels(1, 150)?.set_column_width_pixels(2, 640)?;
    let field = plain()
        .set_align(FormatAlign::Left)
        .set_background_color("#FFF9E0")
        .set_border(FormatBorder::Thin)
        .set_border_color("#DDD6B8");
    for (row, (name, value)) in (0..).zip(values) {
        sheet.text(At::new(row, 0), name, &plain().set_bold())?;
        // A spreadsheet holds a whole number exactly only up to 15 digits.
        match value.parse::<f64>() {
            Ok(number) if value.len() < 16 && number.to_string() == *value => {
                sheet.write_number_with_format(row, 1, number, &field)?
            }
            _ => sheet.write_string_with_format(row, 1, value, &field)?,
        };
        sheet.text(
            At::new(row, 2),
            &settings::find(name).map(|setting| setting.help()).unwrap_or_default(),
            &remark().set_indent(1),
        )?;
        let choices = settings::find(name).map(|setting| setting.choices()).unwrap_or_default();
        if !choices.is_empty() {
            sheet.add_data_validation(row, 1, row, 1, &DataValidation::new().allow_list_strings(&choices)?)?;
        }
    }
    Ok(())
}

/// A sheet that holds one table. Each column has its header and its width in pixels, and `about` stands beside them.
pub fn table(workbook: &mut Workbook, name: &str, columns: &[(&str, u32)], rows: &[Vec<&str>], about: &str) -> Written {
    let sheet = workbook.add_worksheet().set_name(name)?.set_freeze_panes(1, 0)?;
    for (col, &(header, pixels)) in (0..).zip(columns) {
        sheet.set_column_width_pixels(col as u16, pixels)?.headings(At::new(0, col), &[header])?;
    }
    sheet.text(At::new(0, columns.len() as u32 + 1), about, &remark())?;
    let format = plain().set_align(FormatAlign::Left).set_align(FormatAlign::Top).set_text_wrap();
    for (row, cells) in (1..).zip(rows) {
        for (col, &cell) in (0..).zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write_number_with_format(row, col, number, &format)?,
                Err(_) => sheet.write_string_with_format(row, col, cell, &format)?,
            };
        }
    }
    Ok(())
}

/// A long table, with nothing but its headers dressed.
pub fn records<'a>(
    workbook: &'a mut Workbook,
    name: &str,
    columns: &[&str],
    rows: &[Record],
) -> Written<&'a mut Worksheet> {
    /// Of a header's letter, and round a header.
    const LETTER_PIXELS: u32 = 7;
    const MARGIN_PIXELS: u32 = 16;
    const LEAST_PIXELS: u32 = 64;
    let sheet = workbook.add_worksheet().set_name(name)?.set_freeze_panes(1, 0)?;
    sheet.headings(At::default(), columns)?;
    for (col, column) in (0..).zip(columns) {
        let longest = rows.iter().filter_map(|row| row.get(column)).chain([*column]).map(str::len).max().unwrap_or(0);
        sheet.set_column_width_pixels(col, (longest as u32 * LETTER_PIXELS + MARGIN_PIXELS).max(LEAST_PIXELS))?;
        for (row, text) in (1..).zip(rows).filter_map(|(row, record)| Some((row, record.get(column)?))) {
            match text.parse::<f64>() {
                Ok(number) if number.to_string() == text && number.is_finite() => {
                    sheet.write_number(row, col, number)?
                }
                _ => sheet.write_string(row, col, text)?,
            };
        }
    }
    Ok(sheet)
}

pub fn palette(workbook: &mut Workbook, palette: &Palette) -> Written {
    const ACROSS: usize = 8;
    let sheet = workbook.add_worksheet().set_name("PALETTE")?;
    sheet.set_column_range_width_pixels(0, ACROSS as u16 - 1, 76)?;
    for (index, &colour) in palette.colours().iter().enumerate() {
        let at = At::default().plus(index / ACROSS, index % ACROSS);
        sheet.set_row_height_pixels(at.row, 36)?.text(at, &colour.to_string(), &swatch(colour))?;
        if at.col == 0 {
            let last = (index + ACROSS).min(palette.colours().len());
            sheet.text(at.plus(0, ACROSS), &format!("colours {} to {last}", index + 1), &remark().set_indent(1))?;
        }
    }
    Ok(())
}

/// Makes the cells of `range` show the colour whose number they hold. With `hides`, the number itself does not show.
pub fn colour_by_number(sheet: &mut Worksheet, range: Rect, palette: &Palette, hides: bool) -> Written {
    let ink = |fill| if hides { colour(fill) } else { ink_on(fill) };
    (1..).zip(palette.colours()).try_for_each(|(number, &fill)| sheet.colour_by_value(range, number, fill, ink(fill)))
}

/// The layout of a `TEXTURES` sheet.
#[derive(Clone, Copy)]
pub struct TextureGrid {
    pub size: usize,
    pub per_row: usize,
}

impl TextureGrid {
    /// The top left cell of a texture, by its number from 1.
    pub fn corner(self, number: usize) -> At {
        At::default().plus((number - 1) / self.per_row * self.size, (number - 1) % self.per_row * self.size)
    }

    pub fn for_size(size: usize) -> Self {
        Self { size, per_row: (128 / size).clamp(4, 16) }
    }

    /// The rows of `CONFIG` that keep the numbering as more is drawn.
    pub fn settings(self) -> [(&'static str, String); 2] {
        [("texture size", self.size.to_string()), ("textures per row", self.per_row.to_string())]
    }

    /// The cells for `count` textures, and a spare row of them to draw in.
    pub fn range(self, count: usize) -> Rect {
        Rect::sized(At::default(), self.per_row * self.size, (count.div_ceil(self.per_row) + 1) * self.size)
    }
}

/// Pictures as palette numbers, in cells that colour themselves, with a key to the colours beside them.
pub fn textures(workbook: &mut Workbook, pictures: &[Picture], layout: TextureGrid, palette: &Palette) -> Written {
    let sheet = workbook.add_worksheet().set_name("TEXTURES")?;
    let range = layout.range(pictures.len());
    let mut matcher = Matcher::new(palette);
    let frames: Vec<Frame> = pictures.iter().map(|picture| picture.mapped(&mut matcher)).collect();
    texture_cells(sheet, &frames, layout, palette)?;
    let key = At::new(0, range.last.col + 2);
    sheet.set_column_width_pixels(key.col as u16, 150)?;
    for (index, &colour) in palette.colours().iter().enumerate() {
        // A key with a fill or a bare number would count as part of the pictures if the settings were ever lost.
        let at = key.plus(index, 0);
        let label = format!("colour {}", index + 1);
        sheet.text(at, &label, &centred())?;
        sheet.colour_by_value(Rect::cell(at), &*label, colour, ink_on(colour))?;
    }
    Ok(())
}

/// Fills the cells of `TEXTURES` where some pictures, numbered from `first`, have a colour.
pub fn paint_textures(workbook: &mut Workbook, first: usize, pictures: &[Picture], layout: TextureGrid) -> Written {
    let sheet = workbook.worksheet_from_name("TEXTURES")?;
    for (number, picture) in (first..).zip(pictures) {
        for (at, fill) in Rect::sized(layout.corner(number), layout.size, layout.size).places().zip(picture.pixels()) {
            if let Some(fill) = *fill {
                sheet.write_blank(at.row, at.col as u16, &texture_format().set_background_color(colour(fill)))?;
            }
        }
    }
    Ok(())
}

pub fn texture_format() -> Format {
    centred().set_font_size(7)
}

/// Makes the cells of `range` square, and coloured by the numbers in them.
pub fn dress_textures(sheet: &mut Worksheet, range: Rect, layout: TextureGrid, palette: &Palette) -> Written {
    sheet.square_cells(range, 18)?;
    sheet.set_zoom(if layout.size > 32 { 40 } else { 80 });
    colour_by_number(sheet, range, palette, false)
}

fn texture_cells(sheet: &mut Worksheet, frames: &[Frame], layout: TextureGrid, palette: &Palette) -> Written {
    let range = layout.range(frames.len());
    let edge = |is_edge| if is_edge { FormatBorder::Medium } else { FormatBorder::None };
    let formats = [0, 1, 2, 3]
        .map(|edges| texture_format().set_border_left(edge(edges & 1 == 1)).set_border_top(edge(edges & 2 == 2)));
    for at in range.places() {
        let (x, y) = range.offset(at);
        let across = x % layout.size;
        let down = y % layout.size;
        let index = y / layout.size * layout.per_row + x / layout.size;
        let format = &formats[usize::from(across == 0) + 2 * usize::from(down == 0)];
        match frames.get(index).map_or(0, |frame| frame.pixels()[down * layout.size + across]) {
            0 => sheet.write_blank(at.row, at.col as u16, format)?,
            number => sheet.write_number_with_format(at.row, at.col as u16, number, format)?,
        };
    }
    dress_textures(sheet, range, layout, palette)
}
