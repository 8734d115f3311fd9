//! An ordinary sheet's rows and cells, written straight from the model in the forms that rust_xlsxwriter has.
//!
//! They are nearly all of a workbook's bytes, and that crate would give them out only in a zip.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::Write;

use super::edits::with_excel_escapes;
use super::shared_formulas::SheetFormulas;
use crate::book::model::{StyleId, Value, Worksheet};
use crate::book::{At, Rect, SHEET_COLS, SHEET_ROWS, column_letters};
use crate::problem::{Place, Result};

/// Excel's limit for the text in a cell.
const MAX_CHARACTERS: usize = 32_767;
const POINTS_PER_PIXEL: f64 = 0.75;

enum Content<'a> {
    Value(Cow<'a, Value>),
    /// Its index among the sheet's cells that have formulas, and its result.
    Formula(usize, &'a str),
}

pub struct Cell<'a> {
    pub at: At,
    /// An index into [`Worksheet::all_styles`].
    pub style: usize,
    content: Content<'a>,
}

impl Cell<'_> {
    pub fn is_blank(&self) -> bool {
        matches!(&self.content, Content::Value(value) if **value == Value::Empty)
    }
}

pub struct SheetData<'a> {
    sheet: &'a Worksheet,
    formulas: &'a SheetFormulas,
    /// In reading order, one to an address.
    pub cells: Vec<Cell<'a>>,
    pub used: Rect,
}

impl<'a> SheetData<'a> {
    pub fn new(sheet: &'a Worksheet, formulas: &'a SheetFormulas, place: &Place) -> Result<Self> {
        let cell = |at: At, style: StyleId, content| Cell { at, style: sheet.style_index(at, style), content };
        let mut cells = Vec::with_capacity(sheet.cells.len() + formulas.cells().len());
        cells.extend(
            sheet.cells.iter().map(|(at, value, style)| cell(*at, *style, Content::Value(Cow::Borrowed(value)))),
        );
        for (at, colour) in sheet.bitmap_cells() {
            cells.push(cell(at, None, Content::Value(Cow::Owned(Value::Number(colour.into())))));
        }
        for (index, (at, formula)) in formulas.cells().enumerate() {
            let formula = &sheet.formulas[formula];
            cells.push(cell(at, formula.style, Content::Formula(index, &formula.result)));
        }
        // Of two at one address, the later wins.
        cells.sort_by_key(|cell| cell.at);
        cells.reverse();
        cells.dedup_by_key(|cell| cell.at);
        cells.reverse();

        let corners = sheet.merged.iter().flat_map(|merged| [merged.first, merged.last]);
        let used = Rect::around(cells.iter().map(|cell| cell.at).chain(corners)).unwrap_or(Rect::cell(At::default()));
        let place = place.sheet(&sheet.name);
        if used.last.row >= SHEET_ROWS || used.last.col >= SHEET_COLS {
            return Err(place.too_large(format!("the range {used}"), "a sheet", "give a smaller `size`"));
        }
        for (at, value, _) in &sheet.cells {
            check_length(value, *at, &place)?;
        }
        Ok(Self { sheet, formulas, cells, used })
    }

    /// The `<sheetData>` element. `formats` has the workbook's cell format for each style.
    pub fn xml(&self, formats: &[usize]) -> String {
        let hidden: BTreeSet<u32> = self.sheet.hidden_rows.iter().copied().collect();
        let mut rows: Vec<u32> = self.cells.chunk_by(|a, b| a.at.row == b.at.row).map(|row| row[0].at.row).collect();
        rows.extend(self.sheet.merged.iter().flat_map(|merged| merged.first.row..=merged.last.row));
        rows.extend(self.sheet.row_heights.keys().chain(&hidden));
        rows.sort_unstable();
        rows.dedup();
        let starts: Vec<String> =
            (0..=self.used.last.col).map(|col| format!("<c r=\"{}", column_letters(col))).collect();
        let style = |&format: &usize| if format == 0 { "\"".into() } else { format!("\" s=\"{format}\"") };
        let styles: Vec<String> = formats.iter().map(style).collect();

        let (mut xml, mut rest) = (String::from("<sheetData>"), &self.cells[..]);
        for row in rows {
            let cells;
            (cells, rest) = rest.split_at(rest.iter().take_while(|cell| cell.at.row == row).count());
            let mut number = itoa::Buffer::new();
            let number = number.format(row + 1);
            xml.extend(["<row r=\"", number, "\""]);
            self.put_row_attributes(row, hidden.contains(&row), &mut xml);
            xml += if cells.is_empty() { "/>" } else { ">" };
            for cell in cells.iter().filter(|cell| !cell.is_blank() || formats[cell.style] != 0) {
                xml.extend([&starts[cell.at.col as usize], number, &styles[cell.style]]);
                match &cell.content {
                    Content::Value(value) => put_value(value, &mut xml),
                    Content::Formula(index, result) => self.put_formula(*index, result, &mut xml),
                }
            }
            xml += if cells.is_empty() { "" } else { "</row>" };
        }
        xml + "</sheetData>"
    }

    fn put_row_attributes(&self, row: u32, is_hidden: bool, xml: &mut String) {
        let hidden = if is_hidden { " hidden=\"1\"" } else { "" };
        match self.sheet.row_heights.get(&row).copied().or(self.sheet.default_row_height) {
            Some(pixels) => {
                let points = f64::from(pixels) * POINTS_PER_PIXEL;
                write!(xml, " ht=\"{points}\"{hidden} customHeight=\"1\"").expect("memory takes any write");
            }
            None => *xml += hidden,
        }
    }

    fn put_formula(&self, index: usize, result: &str, xml: &mut String) {
        let (kind, result) = match result {
            "TRUE" => (" t=\"b\">", "1".into()),
            "FALSE" => (" t=\"b\">", "0".into()),
            _ if result.parse::<f64>().is_ok_and(f64::is_finite) => (">", Cow::Borrowed(result)),
            _ => (" t=\"str\">", escaped_text(result).into()),
        };
        *xml += kind;
        self.formulas.put_element(index, xml);
        xml.extend(if result.is_empty() { ["<v/>", "", "</c>"] } else { ["<v>", &result, "</v></c>"] });
    }
}

pub fn check_length(value: &Value, at: At, place: &Place) -> Result<()> {
    match value {
        Value::Text(text) if text.len() > MAX_CHARACTERS && text.encode_utf16().count() > MAX_CHARACTERS => {
            Err(place.cell(at).too_large("the length of this text", MAX_CHARACTERS, "shorten it"))
        }
        _ => Ok(()),
    }
}

/// Writes the rest of a cell, after its address and style. A text is inline, so the shared strings need not change.
pub fn put_value(value: &Value, xml: &mut String) {
    match value {
        Value::Empty => *xml += "/>",
        Value::Number(number) => {
            *xml += "><v>";
            put_number(*number, xml);
            *xml += "</v></c>";
        }
        Value::Boolean(truth) => xml.extend([" t=\"b\"><v>", if *truth { "1" } else { "0" }, "</v></c>"]),
        Value::Text(text) => {
            let keeps_spaces = if text.trim() == &**text { "" } else { " xml:space=\"preserve\"" };
            xml.extend([" t=\"inlineStr\"><is><t", keeps_spaces, ">", &escaped_text(text), "</t></is></c>"]);
        }
    }
}

pub fn put_number(number: f64, xml: &mut String) {
    // Most are whole, and those are much quicker to spell.
    if f64::from(number as i32) == number {
        *xml += itoa::Buffer::new().format(number as i32);
    } else {
        write!(xml, "{number}").expect("memory takes any write");
    }
}

/// XML cannot hold the two non-characters at all.
fn escaped_text(text: &str) -> String {
    with_excel_escapes(quick_xml::escape::partial_escape(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}"))
}
