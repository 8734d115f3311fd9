//! Ordinary sheets, which rust_xlsxwriter writes, and the look that they share.

use std::io::Write;

use rust_xlsxwriter::{
    Color, ConditionalFormat, ConditionalFormatCell, ConditionalFormatCellRule, DocProperties, ExcelDateTime, Format,
    FormatAlign, IgnoreError, IntoConditionalFormatValue, Workbook, Worksheet, XlsxError,
};

use super::charts;
use super::zip::{self, ZipWriter};
use crate::book::archive::Archive;
use crate::book::contents::Bytes;
use crate::book::{Allowance, At, Book, Rect};
use crate::pixel::Rgb;
use crate::problem::{Place, Result};
use crate::sink::spec::cannot_encode;

pub type Written<T = ()> = Result<T, XlsxError>;

/// Excel opens a downloaded file in Protected View, where nothing can be typed.
pub const ENABLE_EDITING: &str = "If Excel offers Enable Editing, click it first.";

/// Fills a workbook with ordinary sheets.
pub type Pages = Box<dyn FnOnce(&mut Workbook) -> Written + Send>;

/// A workbook that holds `pages`, to be kept.
pub fn write<W: Write>(pages: Pages, out: W, place: &Place) -> Result<W> {
    let bytes = build(pages).map_err(|error| cannot_encode(place, error))?;
    let archive = Archive::open(bytes, place)?;
    // Packed again by us, because the zip crate notes which system it runs on, and the bytes would differ on Windows.
    let mut zip = ZipWriter::new(out, place);
    for entry in archive.entries() {
        if entry.name.starts_with("xl/charts/chart") {
            let chart = charts::mended(&archive.text(&entry.name)?, place)?;
            let (header, packed) = zip::pack(&entry.name, chart.as_bytes());
            zip.add_packed(&header, &packed)?;
        } else {
            zip.copy(&archive, entry)?;
        }
    }
    zip.finish()
}

/// A workbook that holds `pages`, only to be read again by us.
pub fn draft(pages: impl FnOnce(&mut Workbook) -> Written, place: &Place) -> Result<Book> {
    Book::open_within(draft_bytes(pages, place)?, &Allowance::for_own_draft(), place)
}

pub fn draft_bytes(pages: impl FnOnce(&mut Workbook) -> Written, place: &Place) -> Result<Bytes> {
    let quickly_packed = |workbook: &mut Workbook| pages(workbook.set_zip_compression_level(1));
    build(quickly_packed).map(Bytes::from).map_err(|error| cannot_encode(place, error))
}

fn build(pages: impl FnOnce(&mut Workbook) -> Written) -> Written<Vec<u8>> {
    let mut workbook = Workbook::new();
    // Nearly every system has Arial or a font of the same widths, and square cells depend on the width of its digits.
    workbook.set_default_format(&plain(), 17, 64)?;
    // A fixed date, so that the same input gives the same bytes.
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    pages(&mut workbook)?;
    workbook.save_to_buffer()
}

pub fn colour(rgb: Rgb) -> Color {
    Color::RGB(rgb.packed())
}

/// Black or white, whichever reads better on `background`.
pub fn ink_on(background: Rgb) -> Color {
    colour(if background.lab().x > 0.62 { Rgb::BLACK } else { Rgb::WHITE })
}

pub fn plain() -> Format {
    Format::new().set_font_name("Arial").set_font_size(10)
}

pub fn centred() -> Format {
    plain().set_align(FormatAlign::Center).set_align(FormatAlign::VerticalCenter)
}

pub fn title() -> Format {
    plain().set_bold().set_font_size(13).set_align(FormatAlign::VerticalCenter)
}

pub fn remark() -> Format {
    plain().set_font_color(Color::RGB(0x55555F)).set_align(FormatAlign::VerticalCenter)
}

pub fn heading() -> Format {
    plain().set_bold().set_font_color(Color::White).set_background_color(Color::RGB(0x3B3A44))
}

pub fn swatch(fill: Rgb) -> Format {
    centred().set_background_color(colour(fill)).set_font_color(ink_on(fill))
}

/// rust_xlsxwriter's calls, by our own addresses.
pub trait Typing {
    fn text(&mut self, at: At, text: &str, format: &Format) -> Written;
    fn headings(&mut self, at: At, names: &[&str]) -> Written;
    /// Puts texts down a column, and hides their rows.
    fn hidden_texts(&mut self, first: At, texts: impl IntoIterator<Item = String>) -> Written;
    /// Keeps Excel from putting its green triangle on cells, for one of its reasons.
    fn ignore(&mut self, range: Rect, error: IgnoreError) -> Written;
    fn square_cells(&mut self, range: Rect, pixels: u32) -> Written;
    fn rule(&mut self, range: Rect, rule: &(impl ConditionalFormat + Send + Sync)) -> Written;
    /// Makes the cells of `range` that hold `value` show `fill`.
    fn colour_by_value(
        &mut self,
        range: Rect,
        value: impl IntoConditionalFormatValue,
        fill: Rgb,
        ink: Color,
    ) -> Written;
}

impl Typing for Worksheet {
    fn text(&mut self, at: At, text: &str, format: &Format) -> Written {
        self.write_string_with_format(at.row, at.col as u16, text, format).map(drop)
    }

    fn headings(&mut self, at: At, names: &[&str]) -> Written {
        names.iter().enumerate().try_for_each(|(index, name)| self.text(at.plus(0, index), name, &heading()))
    }

    fn hidden_texts(&mut self, first: At, texts: impl IntoIterator<Item = String>) -> Written {
        let format = plain();
        (first.row..)
            .zip(texts)
            .try_for_each(|(row, text)| self.set_row_hidden(row)?.text(At { row, ..first }, &text, &format))
    }

    fn ignore(&mut self, Rect { first, last }: Rect, error: IgnoreError) -> Written {
        self.ignore_error_range(first.row, first.col as u16, last.row, last.col as u16, error).map(drop)
    }

    fn square_cells(&mut self, range: Rect, pixels: u32) -> Written {
        self.set_column_range_width_pixels(range.first.col as u16, range.last.col as u16, pixels)?;
        (range.first.row..=range.last.row).try_for_each(|row| self.set_row_height_pixels(row, pixels).map(drop))
    }

    fn colour_by_value(
        &mut self,
        range: Rect,
        value: impl IntoConditionalFormatValue,
        fill: Rgb,
        ink: Color,
    ) -> Written {
        let format = Format::new().set_background_color(colour(fill)).set_font_color(ink);
        let rule = ConditionalFormatCell::new().set_rule(ConditionalFormatCellRule::EqualTo(value)).set_format(format);
        self.rule(range, &rule)
    }

    fn rule(&mut self, Rect { first, last }: Rect, rule: &(impl ConditionalFormat + Send + Sync)) -> Written {
        self.add_conditional_format(first.row, first.col as u16, last.row, last.col as u16, rule).map(drop)
    }
}
