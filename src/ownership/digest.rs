//! A digest of a sheet's values and fills, which a save by another program does not change.
//!
//! Later versions must recognise what this one wrote, so nothing that feeds a digest may change.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use super::colours::is_near;
use crate::book::formula;
use crate::book::{At, Cell, Sheet};
use crate::pixel::{Frame, Palette, Rgb, SLOTS, slot};
use crate::util::random::{mix, text_hash};
use crate::util::threads;

/// The number of columns that share one weight.
const GROUP: u32 = 32;
/// A sentinel outside the range of packed colours.
const NO_FILL: u32 = 1 << 24;
/// Stands for any fill, in the digest of an ordinary sheet.
const SOME_FILL: Rgb = Rgb::hex(0x010203);

/// A digest is the sum over cells of `term × weight`, so that a frame's is one table look-up for each cell.
fn term(col: u32, fill: Option<Rgb>, value: &str) -> u64 {
    if fill.is_none() && value.is_empty() {
        return 0;
    }
    term_of_hash(col, fill, text_hash(value))
}

fn term_of_hash(col: u32, fill: Option<Rgb>, hash: u64) -> u64 {
    mix(hash ^ u64::from(fill.map_or(NO_FILL, Rgb::packed)) << 8 ^ u64::from(col % GROUP))
}

fn weight(at: At) -> u64 {
    mix(u64::from(at.row) << 32 | u64::from(at.col / GROUP)) | 1
}

fn digest(sheet: &Sheet, term_of: impl Fn(Cell) -> u64) -> u64 {
    sheet.cells().fold(0, |sum, cell| sum.wrapping_add(term_of(cell).wrapping_mul(weight(cell.at))))
}

/// Normalises what saving may change in a value.
fn canonical_value(text: &str) -> Cow<'_, str> {
    // Most numbers are small and whole, and already in their one spelling.
    if (text == "0" || text.starts_with(|c: char| ('1'..='9').contains(&c))) && text.parse::<u32>().is_ok() {
        return text.into();
    }
    match text.parse() {
        Ok(number) => formula::rounded(number).to_string().into(),
        // LibreOffice saves this value as a formula.
        Err(_) if text == "TRUE" => formula::canonical(text).into(),
        Err(_) => text.into(),
    }
}

/// The digest of an ordinary worksheet. It covers whether a cell has a fill but not its colour, and a formula's text
/// but not its result, which may depend on the clock.
///
/// A sheet that is being written does not hold its formulas. `formula_hashes` stand for them, in reading order.
pub fn of_worksheet(sheet: &Sheet, formula_hashes: &[(At, u64)]) -> u64 {
    digest(sheet, |cell| {
        let fill = cell.fill.and(Some(SOME_FILL));
        if let Ok(index) = formula_hashes.binary_search_by_key(&cell.at, |(at, _)| *at) {
            return term_of_hash(cell.at.col, fill, formula_hashes[index].1);
        }
        let formula = sheet.formula(cell.at).map(|formula| formula::canonical(formula).into());
        let text = formula.unwrap_or_else(|| canonical_value(sheet.raw_text(cell)));
        term(cell.at.col, fill, &text)
    })
}

/// A digest of where numbers are stored as text, since the other digests treat 1 and "1" alike.
pub fn of_numbers_as_text(sheet: &Sheet) -> Option<u64> {
    sheet.numbers_as_text().iter().map(|at| mix(u64::from(at.row) << 32 | u64::from(at.col))).reduce(u64::wrapping_add)
}

/// The font size that encodes a colour in a frame's cells. It never shows, and it survives quantisation of the fill.
pub fn half_points(colour: u8) -> u8 {
    colour + 2
}

/// The digest of a sheet as a frame, taking each cell's fill to be what `fill_of` says.
fn of_frame_filled(sheet: &Sheet, fill_of: impl Fn(Cell) -> Option<Rgb>) -> u64 {
    digest(sheet, |cell| term(cell.at.col, fill_of(cell), sheet.formula(cell.at).unwrap_or(sheet.raw_text(cell))))
}

pub fn of_frame(sheet: &Sheet) -> u64 {
    of_frame_filled(sheet, |cell| cell.fill)
}

/// The digest that a frame had before LibreOffice quantised its fills; none if the user has painted on it.
///
/// LibreOffice quantises all cells of a colour alike, and their font size still identifies the original.
pub fn of_quantised_frame(sheet: &Sheet, colour_of: impl Fn(u8) -> Option<Rgb>) -> Option<u64> {
    let original = |cell: Cell| colour_of(cell.half_points.checked_sub(half_points(0))?.max(1));
    let mut fill_by_size: HashMap<u8, Option<Rgb>> = HashMap::new();
    for cell in sheet.cells() {
        let quantised = || cell.fill.filter(|&fill| original(cell).is_some_and(|original| is_near(fill, original)));
        if *fill_by_size.entry(cell.half_points).or_insert_with(quantised) != cell.fill {
            return None;
        }
    }
    Some(of_frame_filled(sheet, |cell| cell.fill.and(original(cell))))
}

/// Gives a frame the digest that [`of_frame`] would give its sheet.
pub struct FrameDigest {
    origin: At,
    /// By column within a group, and then by colour.
    terms: Box<[[u64; SLOTS]; GROUP as usize]>,
}

impl FrameDigest {
    pub fn new(palette: &Palette, hidden: Option<[Option<u8>; SLOTS]>, origin: At) -> Self {
        let value = |colour| hidden.and_then(|hidden| hidden[slot(colour)]).map(|number| number.to_string());
        let term = |col, colour| term(col, palette.colour(colour), &value(colour).unwrap_or_default());
        let terms = std::array::from_fn(|col| std::array::from_fn(|colour| term(col as u32, colour as u8)));
        Self { origin, terms: Box::new(terms) }
    }

    pub fn of(&self, frame: &Frame) -> u64 {
        threads::each(frame.size().bands(), |band| self.of_band(frame, band)).into_iter().fold(0, u64::wrapping_add)
    }

    fn of_band(&self, frame: &Frame, band: Range<usize>) -> u64 {
        let sum = |cells: &[u8], terms: &[[u64; SLOTS]]| {
            let terms = cells.iter().zip(terms).map(|(&colour, terms)| terms[slot(colour)]);
            terms.fold(0, u64::wrapping_add)
        };
        let first_in_group = (self.origin.col % GROUP) as usize;
        let mut digest = 0u64;
        for (y, row) in band.clone().zip(frame.rows().skip(band.start)) {
            let mut add = |x, sum: u64| digest = digest.wrapping_add(sum.wrapping_mul(weight(self.origin.plus(y, x))));
            let (lead, rest) = row.split_at(row.len().min(GROUP as usize - first_in_group));
            let (groups, end) = rest.as_chunks::<{ GROUP as usize }>();
            add(0, sum(lead, &self.terms[first_in_group..]));
            for (index, group) in groups.iter().enumerate() {
                add(lead.len() + index * group.len(), sum(group, &self.terms[..]));
            }
            add(row.len() - end.len(), sum(end, &self.terms[..]));
        }
        digest
    }
}
