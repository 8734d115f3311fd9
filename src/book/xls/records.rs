//! The records of an xls workbook that we read ourselves, as [MS-XLS] lays them out.

use crate::book::At;
use crate::book::colours::{Colour, ColourSource, Fill};
use crate::pixel::Rgb;
use crate::util::bytes::{Fields, word};

const EOF: usize = 0x000A;
const FILE_PASS: usize = 0x002F;
const FONT: usize = 0x0031;
const CONTINUE: usize = 0x003C;
const BOUND_SHEET: usize = 0x0085;
const PALETTE: usize = 0x0092;
const MUL_RK: usize = 0x00BD;
const MUL_BLANK: usize = 0x00BE;
const XF: usize = 0x00E0;
const SST: usize = 0x00FC;
const LABEL_SST: usize = 0x00FD;
const COND_FMT: usize = 0x01B0;
const ROW: usize = 0x0208;
const NUMBER_FORMAT: usize = 0x041E;
const XF_EXT: usize = 0x087D;
const CONTINUE_FRT12: usize = 0x087F;
const THEME: usize = 0x0896;
const FORMULA: usize = 0x0006;
const BLANK: usize = 0x0201;
const NUMBER: usize = 0x0203;
const LABEL: usize = 0x0204;
const BOOL_ERR: usize = 0x0205;
const RK: usize = 0x027E;

/// A record's header is its type and its length.
const HEADER_BYTES: usize = 4;
/// The extra header of the "future record types" that Excel 2007 added.
const FRT_HEADER_BYTES: usize = 12;

/// Colours are palette indices, so they are only the nearest of 56 to those that the user chose.
pub struct Style {
    pub number_format: u32,
    pub fill: Fill,
    /// The style and the colour of each side: top, bottom, left and right.
    pub borders: [(usize, usize); 4],
    /// Whether the style's `XF_EXT` record, if any, is still valid.
    pub has_extras: bool,
}

/// A style's true colours.
#[derive(Default)]
pub struct Extras {
    pub style: usize,
    pub fg: Option<Colour>,
    pub bg: Option<Colour>,
    pub gradient: Vec<(f64, Colour)>,
}

pub enum Record<'a> {
    Password,
    /// The stream offset of a sheet's first record.
    Sheet {
        start: usize,
    },
    Palette(Vec<Rgb>),
    /// A superscript or subscript font.
    ScriptFont,
    NumberFormat {
        id: u32,
        code: String,
    },
    HiddenRow(u32),
    Style(Style),
    StyleExtras(Extras),
    /// The start of a zip file, unless the theme is Office's default.
    Theme(&'a [u8]),
    ConditionalFormats,
    SharedTexts(&'a [u8]),
    Continued(&'a [u8]),
    Cell {
        at: At,
        style: usize,
        shared_text: Option<usize>,
    },
    /// Consecutive cells in a row.
    Numbers {
        first: At,
        styles: Vec<usize>,
    },
    Blanks {
        first: At,
        styles: Vec<usize>,
    },
    /// An unknown or truncated record. calamine refuses a truncated one if it matters.
    Other,
}

/// The records of one substream, each with its size in bytes.
pub fn records(section: &[u8]) -> impl Iterator<Item = (Record<'_>, usize)> {
    let mut fields = Fields { rest: section };
    std::iter::from_fn(move || {
        let kind = fields.word().filter(|&kind| kind != EOF)?;
        let length = fields.word()?;
        let record = parse(kind, Fields { rest: fields.take(length)? });
        Some((record.unwrap_or(Record::Other), HEADER_BYTES + length))
    })
}

/// Overwrites a record's type with an unknown one.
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
        FONT if word(body.rest, 8).is_some_and(|script| script != 0) => Record::ScriptFont,
        NUMBER_FORMAT => Record::NumberFormat { id: body.word()? as u32, code: text(body)? },
        ROW if word(body.rest, 12).is_some_and(|flags| bits(flags, 5, 1) == 1) => {
            Record::HiddenRow(body.word()? as u32)
        }
        XF => Record::Style(style(body)?),
        XF_EXT => Record::StyleExtras(extras(body)?),
        THEME => Record::Theme(body.rest.get(FRT_HEADER_BYTES + size_of::<u32>()..)?),
        CONTINUE_FRT12 => Record::Continued(body.rest.get(FRT_HEADER_BYTES..)?),
        COND_FMT => Record::ConditionalFormats,
        SST => Record::SharedTexts(body.rest),
        CONTINUE => Record::Continued(body.rest),
        FORMULA | LABEL_SST | BLANK | NUMBER | LABEL | BOOL_ERR | RK => Record::Cell {
            at: position(&mut body)?,
            style: body.word()?,
            shared_text: body.double_word().filter(|_| kind == LABEL_SST),
        },
        MUL_RK => Record::Numbers { first: position(&mut body)?, styles: styles::<4>(body) },
        MUL_BLANK => Record::Blanks { first: position(&mut body)?, styles: styles::<0>(body) },
        _ => return None,
    })
}

/// A string in UTF-16, or compressed to the low byte of each character.
fn text(mut body: Fields<'_>) -> Option<String> {
    let length = body.word()?;
    Some(match body.byte()? & 1 {
        0 => body.take(length)?.iter().copied().map(char::from).collect(),
        _ => encoding_rs::UTF_16LE.decode_without_bom_handling(body.take(2 * length)?).0.into_owned(),
    })
}

fn position(body: &mut Fields<'_>) -> Option<At> {
    Some(At::default().plus(body.word()?, body.word()?))
}

/// Each cell has a style and then its value. After them all comes the last column.
fn styles<const VALUE_BYTES: usize>(body: Fields<'_>) -> Vec<usize> {
    let cells = body.rest.split_last_chunk::<2>().map_or(&[][..], |(cells, _last_column)| cells);
    cells.chunks_exact(2 + VALUE_BYTES).filter_map(|rest| Fields { rest }.word()).collect()
}

/// `count` bits of a number, from bit `first`.
fn bits(number: usize, first: u32, count: u32) -> usize {
    (number >> first) % (1 << count)
}

/// Parses an XF record in the BIFF8 layout (Excel 97 and later).
fn style(mut body: Fields<'_>) -> Option<Style> {
    let [_font, number_format] = [body.word()?, body.word()?];
    let _lock_and_alignment = body.take(6)?;
    let lines = body.word()?;
    let left_and_right = body.word()?;
    let top_bottom_and_pattern = body.double_word()?;
    let fill = body.word()?;
    let colour = |pair: usize, which: u32| bits(pair, 7 * which, 7);
    let line = |which: u32| bits(lines, 4 * which, 4);
    let indexed = |index| Colour { base: ColourSource::Indexed(index), tint: 0.0 };
    let pattern = bits(top_bottom_and_pattern, 26, 6);
    Some(Style {
        number_format: number_format as u32,
        fill: Fill { pattern, fg: indexed(colour(fill, 0)), bg: indexed(colour(fill, 1)), gradient: vec![] },
        has_extras: bits(top_bottom_and_pattern, 25, 1) == 1,
        borders: [
            (line(2), colour(top_bottom_and_pattern, 0)),
            (line(3), colour(top_bottom_and_pattern, 1)),
            (line(0), colour(left_and_right, 0)),
            (line(1), colour(left_and_right, 1)),
        ],
    })
}

fn extras(mut body: Fields<'_>) -> Option<Extras> {
    const FRONT: usize = 4;
    const BACK: usize = 5;
    const GRADIENT: usize = 6;
    body.take(FRT_HEADER_BYTES)?;
    let [_unused, style, _also_unused, count] = [body.word()?, body.word()?, body.word()?, body.word()?];
    let mut extras = Extras { style, ..Extras::default() };
    for _ in 0..count {
        let [kind, length] = [body.word()?, body.word()?];
        let property = Fields { rest: body.take(length.checked_sub(HEADER_BYTES)?)? };
        match kind {
            FRONT => extras.fg = full_colour(property),
            BACK => extras.bg = full_colour(property),
            GRADIENT => extras.gradient = gradient(property)?,
            _ => {}
        }
    }
    Some(extras)
}

fn full_colour(mut body: Fields<'_>) -> Option<Colour> {
    let kind = body.word()?;
    let tint = f64::from(body.signed_word()?) / f64::from(i16::MAX);
    Some(Colour { base: ColourSource::of(kind, body.array()?), tint })
}

fn gradient(mut body: Fields<'_>) -> Option<Vec<(f64, Colour)>> {
    let _kind_angle_and_edges = body.take(44)?;
    let count = body.double_word()?;
    let mut stop = || {
        let base = ColourSource::of(body.word()?, body.array()?);
        let [position, tint] = [body.array()?, body.array()?].map(f64::from_le_bytes);
        Some((position, Colour { base, tint }))
    };
    (0..count).map(|_| stop()).collect()
}
