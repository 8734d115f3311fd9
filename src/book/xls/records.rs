//! The records of an xls workbook that we read ourselves, as [MS-XLS] lays them out.

use crate::book::At;
use crate::bytes::Fields;
use crate::pixel::Rgb;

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
const FORMULA: usize = 0x0006;
const BLANK: usize = 0x0201;
const NUMBER: usize = 0x0203;
const TEXT: usize = 0x0204;
const TRUTH: usize = 0x0205;
const PACKED_NUMBER: usize = 0x027E;

/// A record starts with its kind and its length.
const HEAD_BYTES: usize = 4;

pub enum Record<'a> {
    Password,
    /// Where in the stream a sheet's records start.
    Sheet {
        start: usize,
    },
    Palette(Vec<Rgb>),
    /// The place in the palette of its fill.
    Style {
        fill: Option<usize>,
    },
    SharedTexts(&'a [u8]),
    Continued(&'a [u8]),
    Cell {
        at: At,
        style: usize,
        shared_text: Option<usize>,
    },
    /// Cells side by side.
    Numbers {
        first: At,
        styles: Vec<usize>,
    },
    Blanks {
        first: At,
        styles: Vec<usize>,
    },
    /// Also one that is cut short, which calamine refuses if it matters.
    Other,
}

/// The records of one section, each with the bytes that it takes.
pub fn records(section: &[u8]) -> impl Iterator<Item = (Record<'_>, usize)> {
    let mut fields = Fields { rest: section };
    std::iter::from_fn(move || {
        let kind = fields.word().filter(|&kind| kind != END)?;
        let length = fields.word()?;
        let record = parse(kind, Fields { rest: fields.take(length)? });
        Some((record.unwrap_or(Record::Other), HEAD_BYTES + length))
    })
}

/// Makes the record that starts here into one of no known kind.
pub fn erase(record: &mut [u8]) {
    record[..2].fill(0xFF);
}

fn parse(kind: usize, mut body: Fields<'_>) -> Option<Record<'_>> {
    Some(match kind {
        FILE_PASS => Record::Password,
        BOUND_SHEET => Record::Sheet { start: body.double_word()? },
        PALETTE => {
            let _count = body.word()?;
            Record::Palette(
                body.rest.as_chunks().0.iter().map(|&[red, green, blue, _]| Rgb(red, green, blue)).collect(),
            )
        }
        STYLE => style(body)?,
        SHARED_TEXTS => Record::SharedTexts(body.rest),
        CONTINUED => Record::Continued(body.rest),
        FORMULA | SHARED_TEXT_CELL | BLANK | NUMBER | TEXT | TRUTH | PACKED_NUMBER => Record::Cell {
            at: place(&mut body)?,
            style: body.word()?,
            shared_text: body.double_word().filter(|_| kind == SHARED_TEXT_CELL),
        },
        MANY_NUMBERS => Record::Numbers { first: place(&mut body)?, styles: styles::<4>(body) },
        MANY_BLANKS => Record::Blanks { first: place(&mut body)?, styles: styles::<0>(body) },
        _ => return None,
    })
}

fn place(body: &mut Fields<'_>) -> Option<At> {
    Some(At::default().plus(body.word()?, body.word()?))
}

/// Each cell has a style and then its value. After them all comes the last column.
fn styles<const VALUE_BYTES: usize>(body: Fields<'_>) -> Vec<usize> {
    let cells = body.rest.split_last_chunk::<2>().map_or(&[][..], |(cells, _last_column)| cells);
    cells.chunks_exact(2 + VALUE_BYTES).filter_map(|rest| Fields { rest }.word()).collect()
}

/// In the layout of Excel 97 and later.
fn style(mut body: Fields<'_>) -> Option<Record<'_>> {
    const PATTERN_SHIFT: usize = 10;
    const COLOUR_BITS: usize = 0x7F;
    let _font_alignment_and_borders = body.take(16)?;
    let pattern = body.word()? >> PATTERN_SHIFT;
    let colour = body.word()? & COLOUR_BITS;
    Some(Record::Style { fill: (pattern != 0).then_some(colour) })
}
