//! Reading an xls workbook: values through calamine, and fills from its own records.

use std::collections::HashMap;
use std::io::{Cursor, Read, Write};

use calamine::{Data, Reader, XlsError, XlsOptions};

use super::allowance::{COPY_THE_PART, Cost};
use super::colours::Colours;
use super::sheet::SheetBuilder;
use super::xls_texts;
use super::{Allowance, At, Book, Format, Origin, Rect};
use crate::bytes::{double_word, word};
use crate::guard::guarded;
use crate::limits;
use crate::pixel::Rgb;
use crate::problem::{Fault, Place, Result};

/// A workbook with a password comes in the same container, whatever its kind.
pub fn read(bytes: &[u8], allowance: &Allowance, place: &Place) -> Result<Book> {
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
    if records(&stream).any(|(kind, _)| kind == FILE_PASS) {
        return Err(super::password_problem(place));
    }
    let colours = colours(&stream);
    let styles = style_fills(&stream, &colours);
    let starts = records(&stream).filter(|(kind, _)| *kind == BOUND_SHEET);
    let starts: Vec<usize> = starts.map(|(_, body)| double_word(body, 0)).collect();
    pay_for_sheets(&stream, &starts, allowance, place)?;
    let mut copy = Cursor::new(bytes.to_vec());
    if starts.iter().filter(|&&start| stream.get_mut(start..).is_some_and(hide_strays)).count() > 0 {
        guarded(|| cfb::CompoundFile::open(&mut copy)?.open_stream(name)?.write_all(&stream))
            .map_err(|error| place.damaged(error))?;
        copy.set_position(0);
    }
    let mut workbook = read_values(copy, allowance, place)?;
    let mut sheets = vec![];
    for (name, start) in workbook.sheet_names().into_iter().zip(starts) {
        let Ok(values) = workbook.worksheet_range(&name) else { continue };
        let mut fills = cell_fills(stream.get(start..).unwrap_or_default(), &styles);
        let mut builder = SheetBuilder::new(place.sheet(&name), allowance);
        let (top, left) = values.start().unwrap_or_default();
        for (row, col, value) in values.used_cells() {
            let at = At::new(top, left).plus(row, col);
            let (text, origin) = match value {
                Data::Error(_) => (value.to_string(), Origin::Error),
                Data::Bool(_) => (value.to_string().to_uppercase(), Origin::Typed),
                _ => (value.to_string(), Origin::Typed),
            };
            builder.push(at, &text, fills.remove(&at), origin)?;
        }
        fills.into_iter().try_for_each(|(at, fill)| builder.push(at, "", Some(fill), Origin::Typed))?;
        let corner = |(row, col)| Rect::cell(At::new(row, col));
        let merged = workbook.merge_cells_by_sheet_name(&name).unwrap_or_default();
        builder.merge(&merged.iter().map(|range| corner(range.start).union(corner(range.end))).collect::<Vec<_>>())?;
        sheets.push(builder.finish());
    }
    Ok(Book { custom_palette: colours.custom_palette(), ..Book::of_sheets(sheets, Format::Xls, allowance, place) })
}

/// calamine reads every sheet at once, and copies a shared text into each cell that uses it.
fn pay_for_sheets(stream: &[u8], starts: &[usize], allowance: &Allowance, place: &Place) -> Result<()> {
    /// A number takes 6 bytes here and 40 in calamine, and a sheet is held twice.
    const MEMORY_A_BYTE: u64 = 4;
    let table = records(stream).skip_while(|(kind, _)| *kind != SHARED_TEXTS);
    let table = table.enumerate().take_while(|(index, (kind, _))| *index == 0 || *kind == CONTINUED);
    let lengths = xls_texts::lengths(table.map(|(_, (_, body))| body));
    for &start in starts {
        let mut size = 0;
        let mut characters = 0;
        for (kind, body) in records(stream.get(start..).unwrap_or_default()) {
            size += 4 + body.len() as u64;
            if kind == SHARED_TEXT_CELL {
                characters += lengths.get(double_word(body, 6)).map_or(0, |&length| length as u64);
            }
        }
        allowance.spend_on_sheet(size * MEMORY_A_BYTE, place)?;
        allowance
            .spend(Cost::TextBytes, characters)
            .map_err(|excess| excess.at(place, "the text in its cells", COPY_THE_PART))?;
    }
    Ok(())
}

/// calamine holds each sheet densely, from its first value to its last, so the blanks between are implied cells.
fn read_values(file: Cursor<Vec<u8>>, allowance: &Allowance, place: &Place) -> Result<calamine::Xls<Cursor<Vec<u8>>>> {
    let mut options = XlsOptions::default();
    options.max_cells = allowance.limit(limits::IMPLIED_CELLS_PER_BYTE).min(calamine::MAX_CELLS as u64) as usize;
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

const END: usize = 0x000A;
const FILE_PASS: usize = 0x002F;
const CONTINUED: usize = 0x003C;
const BOUND_SHEET: usize = 0x0085;
const PALETTE: usize = 0x0092;
const MANY_NUMBERS: usize = 0x00BD;
const MANY_BLANKS: usize = 0x00BE;
const STYLE: usize = 0x00E0;
const SHARED_TEXTS: usize = 0x00FC;
const SHARED_TEXT_CELL: usize = 0x00FD;
/// Formula, shared text, blank, number, text, truth value and packed number: each starts with row, column, style.
const ONE_CELL: [usize; 7] = [0x0006, SHARED_TEXT_CELL, 0x0201, 0x0203, 0x0204, 0x0205, 0x027E];

/// The records of one section, each a kind and a body.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (word(stream, 0), word(stream, 2));
        let (body, rest) = stream.get(4..)?.split_at_checked(length)?;
        stream = rest;
        (kind != END).then_some((kind, body))
    })
}

/// calamine holds a sheet densely, so one value in the far corner would cost a gigabyte. This makes the cells
/// that lie thousands of rows below all the rest into records of no known kind, and says whether there were any.
fn hide_strays(sheet: &mut [u8]) -> bool {
    const GAP: usize = 4096;
    let mut at = 0;
    let mut cells = vec![];
    for (kind, body) in records(sheet) {
        cells.extend((ONE_CELL.contains(&kind) || kind == MANY_NUMBERS).then(|| (word(body, 0), at)));
        at += 4 + body.len();
    }
    cells.sort_unstable();
    let first_stray =
        cells.windows(2).position(|pair| pair[1].0 - pair[0].0 > GAP).map_or(cells.len(), |last| last + 1);
    let strays = if first_stray * 2 > cells.len() { &cells[first_stray..] } else { &[] };
    for &(_, at) in strays {
        sheet[at..at + 2].fill(0xFF);
    }
    !strays.is_empty()
}

fn colours(stream: &[u8]) -> Colours {
    let mut colours = Colours::default();
    for (_, body) in records(stream).filter(|(kind, _)| *kind == PALETTE) {
        for (slot, colour) in colours.indexed[8..].iter_mut().zip(body.get(2..).unwrap_or_default().chunks_exact(4)) {
            *slot = Rgb(colour[0], colour[1], colour[2]);
        }
    }
    colours
}

/// The fill of each style, in the layout of Excel 97 and later.
fn style_fills(stream: &[u8], colours: &Colours) -> Vec<Option<Rgb>> {
    let fill = |body: &[u8]| {
        let pattern = word(body, 16) >> 10;
        let pattern_colour = word(body, 18) & 0x7F;
        colours.indexed.get(pattern_colour).copied().filter(|_| pattern != 0)
    };
    records(stream).filter(|(kind, _)| *kind == STYLE).map(|(_, body)| fill(body)).collect()
}

fn cell_fills(sheet: &[u8], styles: &[Option<Rgb>]) -> HashMap<At, Rgb> {
    let mut fills = HashMap::new();
    for (kind, body) in records(sheet) {
        let (stride, count) = match kind {
            MANY_NUMBERS => (6, body.len().saturating_sub(6) / 6),
            MANY_BLANKS => (2, body.len().saturating_sub(6) / 2),
            _ => (0, usize::from(ONE_CELL.contains(&kind))),
        };
        let first = At::default().plus(word(body, 0), word(body, 2));
        for index in 0..count {
            let style = word(body, 4 + index * stride);
            if let Some(&Some(fill)) = styles.get(style) {
                fills.insert(first.plus(0, index), fill);
            }
        }
    }
    fills
}
