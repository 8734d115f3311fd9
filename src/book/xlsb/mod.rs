//! Reading an xlsb workbook: values through calamine, and fills from its own records.

mod records;

use std::collections::HashMap;
use std::sync::Arc;

use calamine::{DataRef, Reader, SheetType, XlsbError};

use self::records::{Record, clamp_to_sheet, records};
use super::archive::Archive;
use super::borders::{NO_SIDES, Sides, Strength};
use super::budget::COPY_THE_PART;
use super::colours::Colours;
use super::lines::LineFills;
use super::parts::unpacked_size;
use super::xlsx::{is_date, value_text};
use super::{At, Book, Budget, Format, NumberFormat, Origin, Rect, SheetBuilder, package};
use crate::pixel::Rgb;
use crate::problem::Result;
use crate::util::guard::guarded;
use crate::util::limits;

pub fn read(archive: &Archive, workbook_part: &str, budget: &Budget) -> Result<Book> {
    budget
        .check(archive.total_size(), limits::UNPACKED_PER_BYTE, "bytes")
        .map_err(|excess| excess.at(&archive.place, "the unpacked size", COPY_THE_PART))?;
    for entry in archive.entries() {
        archive.verify(&entry.name, limits::SHEET_BYTES, &archive.place)?;
    }
    let rels = package::rels(archive, workbook_part)?;
    let part = |kind| package::part_of_kind(archive, &rels, kind);
    let mut colours = Colours::with_theme(archive, part("theme"))?;
    let styles = part("styles").map(|part| archive.read(part, limits::PART_BYTES)).transpose()?;
    let styles = styles.unwrap_or_default();
    let has_unread_scripts = records(&styles).any(|record| matches!(record, Record::ScriptFont));
    let styles = cell_styles(&styles, &mut colours);
    let number_formats: Arc<[NumberFormat]> = styles.iter().map(|style| style.number_format.clone()).collect();
    let rel_ids = rel_ids_by_sheet(&archive.read(workbook_part, limits::PART_BYTES)?);

    let values = guarded(|| calamine::Xlsb::new(archive.contents().reader()));
    let mut values = values.map_err(|error| archive.place.damaged(error))?;
    let mut sheets = vec![];
    for sheet in values.sheets_metadata().to_vec().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let place = archive.place.sheet(&sheet.name);
        let rel = rels.iter().find(|rel| Some(&rel.id) == rel_ids.get(&sheet.name));
        budget.spend_on_sheet(rel.map_or(0, |rel| unpacked_size(archive, &rel.part)), &place)?;
        let bytes = rel.map(|rel| archive.read(&rel.part, limits::SHEET_BYTES)).transpose()?;
        let mut builder = SheetBuilder::new(place.clone(), budget);
        let formatting = Formatting::read(&bytes.unwrap_or_default(), &styles, &mut builder);
        guarded(|| read_values(&mut values, &sheet.name, &formatting, &mut builder))
            .map_err(|error| place.damaged(error))??;
        // Of two cells at one address the earlier wins, so this adds only the blank ones.
        for &(at, fill, _) in &formatting.cells {
            builder.push(at, "", fill, Origin::Typed)?;
        }
        formatting.lines.paint_into(&mut builder)?;
        builder.merge(&formatting.merged)?;
        let mut sheet = builder.finish();
        sheet.number_formats = number_formats.clone();
        sheets.push(sheet);
    }
    Ok(Book {
        custom_palette: colours.custom_palette(),
        has_unread_scripts,
        ..Book::of_sheets(sheets, Format::Xlsb, budget, &archive.place)
    })
}

fn read_values(
    values: &mut calamine::Xlsb<super::contents::ContentsReader>,
    sheet: &str,
    formatting: &Formatting,
    into: &mut SheetBuilder,
) -> Result<Result<()>, XlsbError> {
    let mut cells = values.worksheet_cells_reader(sheet)?;
    let mut scratch = String::new();
    while let Some(cell) = cells.next_cell()? {
        let (row, col) = cell.get_position();
        let at = clamp_to_sheet(row, col);
        let value = cell.get_value();
        let origin = if matches!(value, DataRef::Error(_)) { Origin::Error } else { Origin::Typed };
        let (fill, style) = formatting.style_at(at).unwrap_or_default();
        if let Err(problem) = into.push(at, value_text(value, &mut scratch), fill, origin) {
            return Ok(Err(problem));
        }
        into.set_last_format(style, is_date(value));
    }
    Ok(Ok(()))
}

fn rel_ids_by_sheet(workbook: &[u8]) -> HashMap<String, String> {
    let sheet = |record| if let Record::Sheet { rel_id, name } = record { Some((name, rel_id)) } else { None };
    records(workbook).filter_map(sheet).collect()
}

struct CellStyle {
    number_format: NumberFormat,
    fill: Option<Rgb>,
    sides: Sides,
}

/// Resolves each cell style, after loading the part's palette into `colours`.
fn cell_styles(part: &[u8], colours: &mut Colours) -> Vec<CellStyle> {
    let mut palette = vec![];
    let mut fills = vec![];
    let mut borders = vec![];
    let mut codes = HashMap::new();
    let mut cell_styles: Option<Vec<(u32, usize, usize)>> = None;
    for record in records(part) {
        match (record, &mut cell_styles) {
            (Record::IndexedColour(colour), _) => palette.push(colour),
            (Record::Fill(fill), _) => fills.push(fill),
            (Record::Border(sides), _) => borders.push(sides),
            (Record::CellStylesBegin, None) => cell_styles = Some(vec![]),
            (Record::NumberFormat { id, code }, _) => drop(codes.insert(id, code)),
            (Record::Style { number_format, fill, border }, Some(styles)) => styles.push((number_format, fill, border)),
            _ => {}
        }
    }
    for (slot, colour) in colours.indexed.iter_mut().zip(palette) {
        *slot = colour;
    }
    let fills: Vec<Option<Rgb>> = fills.into_iter().map(|fill| colours.of_fill(&fill?)).collect();
    let strength = |(line, colour)| Strength::of_number(line, colours.rgb(colour));
    let cell_style = |(number_format, fill, border): (u32, usize, usize)| CellStyle {
        number_format: NumberFormat::of_id(number_format, &codes),
        fill: fills.get(fill).copied().flatten(),
        sides: borders.get(border).map_or(NO_SIDES, |sides| sides.map(strength)),
    };
    cell_styles.unwrap_or_default().into_iter().map(cell_style).collect()
}

#[derive(Default)]
struct Formatting {
    /// In row-major order, each with its fill and style. A cell with no fill is listed if it has a number format, or
    /// may override its row's or column's fill.
    cells: Vec<(At, Option<Rgb>, usize)>,
    lines: LineFills,
    merged: Vec<Rect>,
}

impl Formatting {
    /// The borders go straight to the `builder`.
    fn read(sheet: &[u8], styles: &[CellStyle], builder: &mut SheetBuilder) -> Self {
        let fill_of = |style: usize| styles.get(style)?.fill;
        let mut formatting = Self::default();
        let mut next = At::default();
        let mut records = records(sheet);
        for record in records.by_ref() {
            match record {
                Record::Row { row, style, is_hidden } => {
                    if is_hidden {
                        builder.hide_rows(row..row + 1);
                    }
                    next = At::new(row, 0);
                    formatting.lines.rows.extend(style.and_then(fill_of).map(|fill| (row, fill)));
                }
                Record::Cell { col, style } => {
                    let at = clamp_to_sheet(next.row, col.unwrap_or(next.col));
                    formatting.add(at, style, styles.get(style));
                    builder.add_borders(Rect::cell(at), styles.get(style).map_or(NO_SIDES, |style| style.sides));
                    next = At::new(at.row, at.col + 1);
                }
                Record::Columns { first, last, style } => {
                    formatting.lines.columns.extend(fill_of(style).map(|fill| (first, last, fill)));
                }
                Record::CellsEnd => break,
                _ => {}
            }
        }
        for record in records {
            match record {
                Record::Merged(range) => formatting.merged.push(range),
                Record::ConditionalFormats => builder.omit_rules(),
                _ => {}
            }
        }
        formatting.cells.sort_by_key(|&(at, ..)| at);
        formatting
    }

    fn add(&mut self, at: At, style: usize, cell_style: Option<&CellStyle>) {
        let fill = cell_style.and_then(|style| style.fill);
        let has_format = cell_style.is_some_and(|style| style.number_format != NumberFormat::General);
        // One past the limit is enough for the sheet to be refused.
        if (fill.is_some() || has_format || !self.lines.is_empty()) && self.cells.len() <= limits::CELLS {
            self.cells.push((at, fill, style));
        }
    }

    /// A cell's fill and style.
    fn style_at(&self, at: At) -> Option<(Option<Rgb>, usize)> {
        let (_, fill, style) = self.cells[self.cells.binary_search_by_key(&at, |&(at, ..)| at).ok()?];
        Some((fill, style))
    }
}
