//! Reading an OpenDocument spreadsheet. calamine gives no fills for one, and holds each sheet densely.

use std::collections::HashMap;

use super::address::{SHEET_COLS, SHEET_ROWS};
use super::allowance::{COPY_THE_PART, Cost};
use super::archive::Archive;
use super::parts;
use super::sheet::SheetBuilder;
use super::xml::{self, Step, Tag};
use super::{Allowance, At, Cell, Origin, Rect, Sheet};
use crate::limits;
use crate::pixel::Rgb;
use crate::problem::{Place, Result};

/// Blank cells that repeat this often are a row's or column's fill running to the end of the sheet.
const ENDLESS: u32 = 900;
const PARTS: [&str; 2] = ["styles.xml", "content.xml"];
/// More spaces in a row mean no more than these do.
const MOST_SPACES: u32 = 256;
const REPEATS: &str = "what repeated rows and cells fill";
const FEWER_REPEATS: &str = "clear the cells that you do not need, or save it as xlsx";

pub fn read(archive: &Archive, allowance: &Allowance) -> Result<Vec<Sheet>> {
    let manifest = "META-INF/manifest.xml";
    parts::check_size(archive, manifest, allowance)?;
    if archive.entry(manifest).is_some() && archive.text(manifest)?.contains("encryption-data") {
        return Err(super::password_problem(&archive.place));
    }
    let unpacked = PARTS.iter().map(|part| parts::unpacked_size(archive, part)).fold(0, u64::saturating_add);
    allowance
        .check(unpacked, limits::ODS_UNPACKED_PER_BYTE, "bytes")
        .map_err(|excess| excess.at(&archive.place, "the unpacked size of its sheets", COPY_THE_PART))?;
    let mut reader = Reader { place: archive.place.clone(), allowance: allowance.clone(), ..Reader::default() };
    for part in PARTS {
        if part == "content.xml" || archive.entry(part).is_some() {
            xml::walk(archive.stream(part, limits::SHEET_BYTES)?, &archive.place, |step| reader.take(step))?;
        }
    }
    Ok(reader.sheets)
}

#[derive(Default)]
struct Reader {
    place: Place,
    allowance: Allowance,
    fills: HashMap<String, Option<Rgb>>,
    style: String,
    sheets: Vec<Sheet>,
    builder: Option<SheetBuilder>,
    column_fills: Vec<Option<Rgb>>,
    merged: Vec<Rect>,
    at: At,
    row: Vec<Cell>,
    row_repeats: u32,
    cell: Option<OpenCell>,
    in_comment: bool,
    in_paragraph: bool,
}

struct OpenCell {
    value: Option<String>,
    text: String,
    /// None if the cell has no style of its own, and so takes its column's.
    fill: Option<Option<Rgb>>,
    origin: Origin,
    repeats: u32,
}

impl Reader {
    fn take(&mut self, step: Step<'_>) -> Result<()> {
        match step {
            Step::Open(tag) => self.open(tag)?,
            Step::Text(text) => self.append(text),
            Step::Close("annotation") => self.in_comment = false,
            Step::Close("p") => self.in_paragraph = false,
            Step::Close("table-cell" | "covered-table-cell") => self.close_cell()?,
            Step::Close("table-row") => self.close_row()?,
            Step::Close("table") => {
                if let Some(mut builder) = self.builder.take() {
                    builder.merge(&std::mem::take(&mut self.merged))?;
                    self.sheets.push(builder.finish());
                }
            }
            Step::Close(_) => {}
        }
        Ok(())
    }

    fn append(&mut self, text: &str) {
        if let Some(cell) = self.cell.as_mut().filter(|_| self.in_paragraph && !self.in_comment) {
            cell.text.push_str(text);
        }
    }

    fn open(&mut self, tag: Tag<'_>) -> Result<()> {
        let count = |name, most: u32| tag.parsed::<u32>(name).unwrap_or(1).clamp(1, most);
        let fill = |name| tag.get(name).map(|style| self.fills.get(&style).copied().flatten());
        match tag.name() {
            "style" => {
                let inherited = fill("parent-style-name").flatten();
                self.style = tag.get("name").unwrap_or_default();
                self.fills.insert(self.style.clone(), inherited);
            }
            "table-cell-properties" => {
                self.fills.extend(tag.get("background-color").map(|colour| (self.style.clone(), Rgb::parse(&colour))));
            }
            "table" => {
                let place = self.place.sheet(&tag.get("name").unwrap_or_default());
                self.allowance.spend_on_sheet(0, &place)?;
                self.builder = Some(SheetBuilder::new(place, &self.allowance));
                self.at = At::default();
                self.column_fills = vec![];
            }
            "table-column" => {
                let end =
                    (self.column_fills.len() as u32 + count("number-columns-repeated", SHEET_COLS)).min(SHEET_COLS);
                self.column_fills.resize(end as usize, fill("default-cell-style-name").flatten());
            }
            "table-row" => self.row_repeats = count("number-rows-repeated", SHEET_ROWS),
            "table-cell" | "covered-table-cell" => {
                let (width, height) =
                    (count("number-columns-spanned", SHEET_COLS), count("number-rows-spanned", SHEET_ROWS));
                if width.max(height) > 1 {
                    self.merged.push(Rect::sized(self.at, width as usize, height as usize));
                }
                let origin = match (tag.get("formula"), tag.get("value-type")) {
                    (Some(_), None) => Origin::NoResult,
                    (Some(_), Some(_)) => Origin::Formula,
                    (None, _) => Origin::Typed,
                };
                let value = tag.get("value").or_else(|| Some(tag.get("boolean-value")?.to_uppercase()));
                let repeats = count("number-columns-repeated", SHEET_COLS);
                self.cell = Some(OpenCell { value, text: String::new(), fill: fill("style-name"), origin, repeats });
            }
            "annotation" => self.in_comment = true,
            "p" => {
                self.in_paragraph = true;
                if self.cell.as_ref().is_some_and(|cell| !cell.text.is_empty()) {
                    self.append("\n");
                }
            }
            "s" => {
                let spaces = count("c", MOST_SPACES) as usize;
                if let Some(builder) = &self.builder {
                    builder.pay_for_text(self.at, spaces)?;
                }
                self.append(&" ".repeat(spaces));
            }
            _ => {}
        }
        Ok(())
    }

    fn close_cell(&mut self) -> Result<()> {
        let (Some(cell), Some(builder)) = (self.cell.take(), &mut self.builder) else { return Ok(()) };
        let text = builder.intern(cell.value.as_deref().unwrap_or(&cell.text));
        // LibreOffice gives no type to a formula whose result is empty text, but it does write a paragraph.
        let origin = if cell.origin == Origin::NoResult && text != 0 { Origin::Formula } else { cell.origin };
        let end = (self.at.col + cell.repeats).min(SHEET_COLS);
        if text != 0 || cell.repeats < ENDLESS {
            // These cost time even if their row turns out to be endless, or past the sheet's last.
            self.allowance
                .spend(Cost::Steps, u64::from(end - self.at.col))
                .map_err(|excess| excess.at(&builder.place().cell(self.at), REPEATS, FEWER_REPEATS))?;
            for col in self.at.col..end {
                let fill = cell.fill.unwrap_or_else(|| self.column_fills.get(col as usize).copied().flatten());
                if text != 0 || fill.is_some() || origin == Origin::NoResult {
                    self.row.push(Cell {
                        at: At::new(self.at.row, col),
                        text,
                        fill,
                        shown: fill,
                        origin,
                        half_points: 0,
                    });
                }
            }
        }
        self.at.col = end;
        Ok(())
    }

    fn close_row(&mut self) -> Result<()> {
        let end = (self.at.row + self.row_repeats).min(SHEET_ROWS);
        let is_endless = self.row_repeats >= ENDLESS && self.row.iter().all(|cell| cell.text == 0);
        if let Some(builder) = self.builder.as_mut().filter(|_| !is_endless && !self.row.is_empty()) {
            let height = (end - self.at.row) as usize;
            for alike in self.row.chunk_by(|a, b| a.text == b.text && a.at.col + 1 == b.at.col) {
                let range = Rect::sized(alike[0].at, alike.len(), height);
                // A cell that stands alone is written out, and was paid for as bytes.
                if range.area() > 1 {
                    builder.pay_for_copies(range, alike[0].text, REPEATS, FEWER_REPEATS)?;
                }
            }
            builder.check_room(self.row.len() * height)?;
            for row in self.at.row..end {
                self.row
                    .iter()
                    .try_for_each(|cell| builder.push_cell(Cell { at: At::new(row, cell.at.col), ..*cell }))?;
            }
        }
        self.row.clear();
        self.at = At::new(end, 0);
        Ok(())
    }
}
