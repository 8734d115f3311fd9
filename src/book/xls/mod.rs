//! Reading an xls workbook: values through calamine, and fills from its own records.

mod globals;
mod records;
mod texts;

use std::collections::HashMap;
use std::io::{Cursor, Read, Write};

use calamine::{Data, Reader, XlsError, XlsOptions};

use self::globals::Globals;
use self::records::{Record, records};
use super::budget::{COPY_THE_PART, Cost};
use super::sheet::SheetBuilder;
use super::{At, Book, Budget, Format, Origin, Rect};
use crate::problem::{Fault, Place, Result};
use crate::util::guard::guarded;
use crate::util::limits;

/// Also detects an encrypted workbook of any format, which uses the same container.
pub fn read(bytes: &[u8], budget: &Budget, place: &Place) -> Result<Book> {
    let mut container =
        guarded(|| cfb::CompoundFile::open(Cursor::new(bytes))).map_err(|error| place.damaged(error))?;
    if container.exists("EncryptedPackage") {
        return Err(super::password_problem(place));
    }
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| container.exists(name)) else {
        let help = "give an xlsx, xlsm, xlsb, xls, ods or CSV file";
        return Err(place.problem(Fault::Unreadable, "this is an Office file, but not a workbook", help));
    };
    let mut stream = Vec::new();
    let read = guarded(|| container.open_stream(name)?.take(bytes.len() as u64).read_to_end(&mut stream));
    read.map_err(|error| place.damaged(error))?;
    let globals = Globals::read(&stream, budget);
    if globals.has_password {
        return Err(super::password_problem(place));
    }
    pay_for_sheets(&stream, &globals, budget, place)?;
    let hide = |&start: &usize| stream.get_mut(start..).and_then(erase_strays);
    let first_strays: Vec<Option<At>> = globals.sheet_starts.iter().map(hide).collect();
    let mut copy = Cursor::new(bytes.to_vec());
    if first_strays.iter().any(Option::is_some) {
        guarded(|| cfb::CompoundFile::open(&mut copy)?.open_stream(name)?.write_all(&stream))
            .map_err(|error| place.damaged(error))?;
        copy.set_position(0);
    }
    let mut workbook = read_values(copy, budget, place)?;
    let mut sheets = vec![];
    for ((name, &start), first_stray) in workbook.sheet_names().into_iter().zip(&globals.sheet_starts).zip(first_strays)
    {
        let Ok(values) = workbook.worksheet_range(&name) else { continue };
        let mut builder = SheetBuilder::new(place.sheet(&name), budget);
        let mut styles = read_formatting(stream.get(start..).unwrap_or_default(), &globals, &mut builder);
        let (top, left) = values.start().unwrap_or_default();
        for (row, col, value) in values.used_cells() {
            let at = At::new(top, left).plus(row, col);
            let (text, origin) = match value {
                Data::Error(_) => (value.to_string(), Origin::Error),
                Data::Bool(_) => (value.to_string().to_uppercase(), Origin::Typed),
                _ => (value.to_string(), Origin::Typed),
            };
            let style = styles.remove(&at);
            builder.push(at, &text, style.and_then(|style| globals.fill(style)), origin)?;
            builder.set_last_format(style.unwrap_or(0), matches!(value, Data::DateTime(_)));
        }
        for (at, fill) in styles.into_iter().filter_map(|(at, style)| Some((at, globals.fill(style)?))) {
            builder.push(at, "", Some(fill), Origin::Typed)?;
        }
        let corner = |(row, col)| Rect::cell(At::new(row, col));
        let merged = workbook.merge_cells_by_sheet_name(&name).unwrap_or_default();
        builder.merge(&merged.iter().map(|range| corner(range.start).union(corner(range.end))).collect::<Vec<_>>())?;
        let mut sheet = builder.finish();
        sheet.number_formats = globals.number_formats.clone();
        sheet.first_stray = first_stray;
        sheets.push(sheet);
    }
    Ok(Book {
        custom_palette: globals.colours.custom_palette(),
        has_unread_scripts: globals.has_script_font,
        ..Book::of_sheets(sheets, Format::Xls, budget, place)
    })
}

/// calamine reads every sheet at once, and copies a shared text into each cell that uses it.
fn pay_for_sheets(stream: &[u8], globals: &Globals, budget: &Budget, place: &Place) -> Result<()> {
    /// A number takes 6 bytes here and 40 in calamine, and a sheet is held twice.
    const MEMORY_PER_BYTE: u64 = 4;
    for &start in &globals.sheet_starts {
        let mut size = 0;
        let mut characters = 0;
        for (record, bytes) in records(stream.get(start..).unwrap_or_default()) {
            size += bytes as u64;
            if let Record::Cell { shared_text: Some(text), .. } = record {
                characters += globals.text_lengths.get(text).map_or(0, |&length| length as u64);
            }
        }
        budget.spend_on_sheet(size * MEMORY_PER_BYTE, place)?;
        budget
            .spend(Cost::TextBytes, characters)
            .map_err(|excess| excess.at(place, "the text in its cells", COPY_THE_PART))?;
    }
    Ok(())
}

/// calamine holds each sheet densely, from its first value to its last, so the blanks between are implied cells.
fn read_values(file: Cursor<Vec<u8>>, budget: &Budget, place: &Place) -> Result<calamine::Xls<Cursor<Vec<u8>>>> {
    let mut options = XlsOptions::default();
    options.max_cells = budget.limit(limits::IMPLIED_CELLS_PER_BYTE).min(calamine::MAX_CELLS as u64) as usize;
    let read = guarded(|| match calamine::Xls::new_with_options(file, options) {
        Err(XlsError::CellLimitExceeded { requested, max }) => Ok(Err(place.too_large(
            format!("a spread of values over {requested} cells"),
            format!("{max} cells for an xls file of this size"),
            "clear the stray cells far from the rest, or save it as xlsx",
        ))),
        other => other.map(Ok),
    });
    read.map_err(|error| place.damaged(error))?
}

/// calamine holds a sheet densely, so one value in the far corner would cost a gigabyte. Erases the cells that lie
/// thousands of rows below all the rest, and returns the first one's address.
fn erase_strays(sheet: &mut [u8]) -> Option<At> {
    const GAP_ROWS: u32 = 4096;
    let mut offset = 0;
    let mut cells = vec![];
    for (record, bytes) in records(sheet) {
        if let Record::Cell { at, .. } | Record::Numbers { first: at, .. } = record {
            cells.push((at, offset));
        }
        offset += bytes;
    }
    cells.sort_unstable();
    let main_block =
        cells.chunk_by(|(above, _), (below, _)| below.row - above.row <= GAP_ROWS).next().unwrap_or_default();
    let strays = &cells[main_block.len()..];
    if strays.len() >= main_block.len() {
        return None;
    }
    for &(_, offset) in strays {
        records::erase(&mut sheet[offset..]);
    }
    strays.first().map(|&(at, _)| at)
}

/// Adds the borders and hidden rows to `builder`, and returns each cell's style.
fn read_formatting(sheet: &[u8], globals: &Globals, builder: &mut SheetBuilder) -> HashMap<At, usize> {
    let mut cell_styles = HashMap::new();
    let mut paint = |builder: &mut SheetBuilder, at: At, style: usize| {
        cell_styles.insert(at, style);
        builder.add_borders(Rect::cell(at), globals.sides(style));
    };
    for (record, _) in records(sheet) {
        match record {
            Record::Cell { at, style, .. } => paint(builder, at, style),
            Record::Numbers { first, styles } | Record::Blanks { first, styles } => {
                for (index, style) in styles.into_iter().enumerate() {
                    paint(builder, first.plus(0, index), style);
                }
            }
            Record::HiddenRow(row) => builder.hide_rows(row..row + 1),
            Record::ConditionalFormats => builder.omit_rules(),
            _ => {}
        }
    }
    cell_styles
}
