//! The records of an xlsb workbook that we read ourselves, as [MS-XLSB] lays them out.

use crate::book::colours::{Colour, ColourSource, Fill};
use crate::book::{At, Rect, SHEET_COLS, SHEET_ROWS};
use crate::pixel::Rgb;
use crate::util::bytes::{Fields, word};

const ROW: usize = 0;
/// A cell's record starts with its column and its style, whatever it holds.
const FIRST_CELL: usize = 1;
const LAST_CELL: usize = 11;
const RICH_TEXT_CELL: usize = 62;
/// Short cell records omit the column.
const FIRST_SHORT_CELL: usize = 12;
const LAST_SHORT_CELL: usize = 18;
const FONT: usize = 43;
const NUMBER_FORMAT: usize = 44;
const FILL: usize = 45;
const BORDER: usize = 46;
const STYLE: usize = 47;
const COLUMNS: usize = 60;
const CELLS_END: usize = 146;
const SHEET: usize = 156;
const MERGED: usize = 176;
const RULES_BEGIN: usize = 461;
const INDEXED_COLOUR: usize = 475;
const CELL_STYLES_BEGIN: usize = 617;

pub enum Record {
    Sheet {
        rel_id: String,
        name: String,
    },
    IndexedColour(Rgb),
    /// A superscript or subscript font.
    ScriptFont,
    NumberFormat {
        id: u32,
        code: String,
    },
    /// None if it is truncated. It is kept so that later fills keep their indices.
    Fill(Option<Fill>),
    /// The style and the colour of each side: top, bottom, left and right.
    Border([(usize, Colour); 4]),
    /// Earlier styles are named styles, which a cell's style index does not count.
    CellStylesBegin,
    Style {
        number_format: u32,
        fill: usize,
        border: usize,
    },
    Columns {
        first: u32,
        last: u32,
        style: usize,
    },
    Row {
        row: u32,
        style: Option<usize>,
        is_hidden: bool,
    },
    /// With no column, the cell follows the previous one.
    Cell {
        col: Option<u32>,
        style: usize,
    },
    /// After this record, the type numbers of rows and cells may mean other records.
    CellsEnd,
    Merged(Rect),
    ConditionalFormats,
}

/// The known records of a part.
pub fn records(part: &[u8]) -> impl Iterator<Item = Record> {
    let mut fields = Fields { rest: part };
    let all = std::iter::from_fn(move || {
        let kind = varint(&mut fields)?;
        let length = varint(&mut fields)?;
        Some(parse(kind, &mut Fields { rest: fields.take(length)? }))
    });
    all.flatten()
}

/// Up to four bytes of seven bits each, lowest first. The top bit of a byte says that another follows.
fn varint(fields: &mut Fields<'_>) -> Option<usize> {
    const MORE: u8 = 0x80;
    let mut number = 0;
    for shift in [0, 7, 14, 21] {
        let byte = fields.byte()?;
        number |= usize::from(byte & !MORE) << shift;
        if byte & MORE == 0 {
            return Some(number);
        }
    }
    None
}

fn parse(kind: usize, body: &mut Fields<'_>) -> Option<Record> {
    Some(match kind {
        SHEET => {
            let _visibility_and_number = body.take(8)?;
            Record::Sheet { rel_id: text(body)?, name: text(body)? }
        }
        INDEXED_COLOUR => Record::IndexedColour(Rgb(body.byte()?, body.byte()?, body.byte()?)),
        FONT if word(body.rest, 6).is_some_and(|script| script != 0) => Record::ScriptFont,
        NUMBER_FORMAT => Record::NumberFormat { id: body.word()? as u32, code: text(body)? },
        FILL => Record::Fill(fill(body)),
        BORDER => {
            let _diagonals = body.byte()?;
            let mut side = || Some((body.array::<2>()?[0].into(), colour(body)?));
            Record::Border([side()?, side()?, side()?, side()?])
        }
        CELLS_END => Record::CellsEnd,
        RULES_BEGIN => Record::ConditionalFormats,
        CELL_STYLES_BEGIN => Record::CellStylesBegin,
        STYLE => {
            let [_parent, number_format, _font] = [body.word()?, body.word()?, body.word()?];
            Record::Style { number_format: number_format as u32, fill: body.word()?, border: body.word()? }
        }
        COLUMNS => {
            let [first, last] = [column(body)?, column(body)?];
            let _width = body.double_word()?;
            Record::Columns { first, last, style: style(body)? }
        }
        ROW => {
            const IS_HIDDEN: usize = 1 << 12;
            const HAS_STYLE: usize = 1 << 14;
            let row = row(body)?;
            let style = style(body)?;
            let _height = body.word()?;
            let flags = body.word()?;
            Record::Row { row, style: (flags & HAS_STYLE != 0).then_some(style), is_hidden: flags & IS_HIDDEN != 0 }
        }
        FIRST_CELL..=LAST_CELL | RICH_TEXT_CELL => Record::Cell { col: Some(column(body)?), style: style(body)? },
        FIRST_SHORT_CELL..=LAST_SHORT_CELL => Record::Cell { col: None, style: style(body)? },
        MERGED => {
            let [top, bottom] = [row(body)?, row(body)?];
            let [left, right] = [column(body)?, column(body)?];
            Record::Merged(Rect::around([At::new(top, left), At::new(bottom, right)])?)
        }
        _ => return None,
    })
}

/// A damaged file may give an address that is off the sheet.
pub fn clamp_to_sheet(row: u32, col: u32) -> At {
    At::new(row.min(SHEET_ROWS - 1), col.min(SHEET_COLS - 1))
}

fn row(body: &mut Fields<'_>) -> Option<u32> {
    Some(clamp_to_sheet(body.double_word()? as u32, 0).row)
}

fn column(body: &mut Fields<'_>) -> Option<u32> {
    Some(clamp_to_sheet(0, body.double_word()? as u32).col)
}

/// Three bytes, and a fourth of flags.
fn style(body: &mut Fields<'_>) -> Option<usize> {
    Some(body.double_word()? & 0xFF_FFFF)
}

fn text(body: &mut Fields<'_>) -> Option<String> {
    let length = body.double_word()?.checked_mul(2)?;
    Some(encoding_rs::UTF_16LE.decode_without_bom_handling(body.take(length)?).0.into_owned())
}

fn fill(body: &mut Fields<'_>) -> Option<Fill> {
    const GRADIENT: usize = 40;
    let fill = Fill { pattern: body.double_word()?, fg: colour(body)?, bg: colour(body)?, gradient: vec![] };
    if fill.pattern != GRADIENT {
        return Some(fill);
    }
    let _kind_angle_and_edges = body.take(44)?;
    let count = body.double_word()?;
    let mut stop = || {
        let colour = colour(body)?;
        Some((f64::from_le_bytes(body.array()?), colour))
    };
    Some(Fill { gradient: (0..count).map(|_| stop()).collect::<Option<_>>()?, ..fill })
}

fn colour(body: &mut Fields<'_>) -> Option<Colour> {
    let [kind, index] = body.array()?;
    let tint = f64::from(body.signed_word()?) / f64::from(i16::MAX);
    let base = match ColourSource::of((kind >> 1).into(), body.array()?) {
        ColourSource::Indexed(_) => ColourSource::Indexed(index.into()),
        ColourSource::Theme(_) => ColourSource::Theme(index.into()),
        other => other,
    };
    Some(Colour { base, tint })
}
