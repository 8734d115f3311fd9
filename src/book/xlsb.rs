//! Reading an xlsb workbook: values through calamine, and fills from its own records, as [MS-XLSB] lays them out.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, XlsbError};

use super::allowance::COPY_THE_PART;
use super::archive::{Archive, Bytes};
use super::colours::{Colours, PATTERNS, patterned, tinted};
use super::lines::LineFills;
use super::parts::unpacked_size;
use super::xlsx::spelt;
use super::{Allowance, At, Book, Format, Origin, Rect, SHEET_COLS, SHEET_ROWS, SheetBuilder, package};
use crate::bytes::{double_word, word};
use crate::guard::guarded;
use crate::limits;
use crate::pixel::Rgb;
use crate::problem::Result;

const ROW: usize = 0;
/// A cell's record starts with its column and its style, whatever it holds.
const FIRST_CELL: usize = 1;
const LAST_CELL: usize = 11;
const RICH_TEXT_CELL: usize = 62;
/// These leave out the column, which is the one after the last cell's.
const FIRST_SHORT_CELL: usize = 12;
const LAST_SHORT_CELL: usize = 18;
const FILL: usize = 45;
const STYLE: usize = 47;
const COLUMNS: usize = 60;
const SHEET: usize = 156;
const MERGED: usize = 176;
const INDEXED_COLOUR: usize = 475;
const CELL_STYLES_BEGIN: usize = 617;
const GRADIENT: usize = 40;

pub fn read(archive: &Archive, workbook_part: &str, allowance: &Allowance) -> Result<Book> {
    let unpacked = archive.entries().iter().fold(0, |sum: u64, entry| sum.saturating_add(entry.size));
    allowance
        .check(unpacked, limits::UNPACKED_PER_BYTE, "bytes")
        .map_err(|excess| excess.at(&archive.place, "the unpacked size", COPY_THE_PART))?;
    archive.verify_all(limits::SHEET_BYTES)?;
    let links = package::links(archive, workbook_part)?;
    let part = |kind| package::part_of_kind(archive, &links, kind);
    let mut colours = Colours::with_theme(archive, part("theme"))?;
    let styles = part("styles").map(|part| archive.read(part, limits::PART_BYTES)).transpose()?;
    let styles = style_fills(&styles.unwrap_or_default(), &mut colours);
    let link_ids = link_ids_by_sheet(&archive.read(workbook_part, limits::PART_BYTES)?);

    let values = guarded(|| calamine::Xlsb::new(Cursor::new(archive.bytes().clone())));
    let mut values = values.map_err(|error| archive.place.damaged(error))?;
    let mut sheets = vec![];
    for sheet in values.sheets_metadata().to_vec().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let place = archive.place.sheet(&sheet.name);
        let link = links.iter().find(|link| Some(&link.id) == link_ids.get(&sheet.name));
        allowance.spend_on_sheet(link.map_or(0, |link| unpacked_size(archive, &link.part)), &place)?;
        let bytes = link.map(|link| archive.read(&link.part, limits::SHEET_BYTES)).transpose()?;
        let paint = Paint::read(&bytes.unwrap_or_default(), &styles);
        let mut builder = SheetBuilder::new(place.clone(), allowance);
        guarded(|| read_values(&mut values, &sheet.name, &paint, &mut builder))
            .map_err(|error| place.damaged(error))??;
        // Of two cells in one place the earlier stands, so these add only the blank ones.
        paint.cells.iter().try_for_each(|&(at, fill)| builder.push(at, "", fill, Origin::Typed))?;
        paint.lines.paint_into(&mut builder)?;
        builder.merge(&paint.merged)?;
        sheets.push(builder.finish());
    }
    Ok(Book {
        custom_palette: colours.custom_palette(),
        ..Book::of_sheets(sheets, Format::Xlsb, allowance, &archive.place)
    })
}

fn read_values(
    values: &mut calamine::Xlsb<Cursor<Bytes>>,
    sheet: &str,
    paint: &Paint,
    into: &mut SheetBuilder,
) -> Result<Result<()>, XlsbError> {
    let mut cells = values.worksheet_cells_reader(sheet)?;
    let mut scratch = String::new();
    while let Some(cell) = cells.next_cell()? {
        let at = place_of(cell.get_position().0 as usize, cell.get_position().1 as usize);
        let value = cell.get_value();
        let origin = if matches!(value, DataRef::Error(_)) { Origin::Error } else { Origin::Typed };
        let fill = paint.cells.binary_search_by_key(&at, |cell| cell.0).ok().and_then(|index| paint.cells[index].1);
        if let Err(problem) = into.push(at, spelt(value, &mut scratch), fill, origin) {
            return Ok(Err(problem));
        }
    }
    Ok(Ok(()))
}

/// A damaged file may name a place that is off the sheet.
fn place_of(row: usize, col: usize) -> At {
    At::new((row as u32).min(SHEET_ROWS - 1), (col as u32).min(SHEET_COLS - 1))
}

/// Each record's kind and body. A kind and a length are written seven bits to a byte.
fn records(mut part: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    fn number(bytes: &mut &[u8]) -> Option<usize> {
        let digits = bytes.split_off(..=bytes.iter().take(4).position(|&byte| byte < 0x80)?)?;
        Some(digits.iter().rfold(0, |number, byte| number << 7 | usize::from(byte & 0x7F)))
    }
    std::iter::from_fn(move || {
        let (kind, length) = (number(&mut part)?, number(&mut part)?);
        Some((kind, part.split_off(..length)?))
    })
}

fn link_ids_by_sheet(workbook: &[u8]) -> HashMap<String, String> {
    fn text(bytes: &mut &[u8]) -> Option<String> {
        let length = double_word(bytes.split_off(..4)?, 0).checked_mul(2)?;
        Some(encoding_rs::UTF_16LE.decode_without_bom_handling(bytes.split_off(..length)?).0.into_owned())
    }
    let sheet = |body: &[u8]| {
        let mut rest = body.get(8..)?;
        let link_id = text(&mut rest)?;
        Some((text(&mut rest)?, link_id))
    };
    records(workbook).filter(|(kind, _)| *kind == SHEET).filter_map(|(_, body)| sheet(body)).collect()
}

/// The fill of each cell style. The part's own palette goes into `colours` first.
fn style_fills(styles: &[u8], colours: &mut Colours) -> Vec<Option<Rgb>> {
    let bodies = |wanted| records(styles).filter(move |(kind, _)| *kind == wanted).map(|(_, body)| body);
    for (slot, body) in colours.indexed.iter_mut().zip(bodies(INDEXED_COLOUR)) {
        *slot = body.first_chunk().map_or(*slot, |&[red, green, blue]| Rgb(red, green, blue));
    }
    let fill = |body: &[u8]| {
        let colour_at = |at: usize| colour(*body.get(at..)?.first_chunk()?, colours);
        match double_word(body, 0) {
            GRADIENT => colour_at(68),
            pattern => patterned(PATTERNS.split(' ').nth(pattern)?, colour_at(4), colour_at(12)),
        }
    };
    let fills: Vec<Option<Rgb>> = bodies(FILL).map(fill).collect();
    // The styles before that record are the named ones, which cells do not count.
    let cell_styles = records(styles).skip_while(|(kind, _)| *kind != CELL_STYLES_BEGIN);
    cell_styles.filter(|(kind, _)| *kind == STYLE).map(|(_, body)| *fills.get(word(body, 6))?).collect()
}

fn colour([kind, index, tint_low, tint_high, red, green, blue]: [u8; 7], colours: &Colours) -> Option<Rgb> {
    let base = match kind >> 1 {
        1 => colours.of_index(index.into())?,
        2 => Rgb(red, green, blue),
        3 => *colours.theme.get(usize::from(index))?,
        _ => return None,
    };
    Some(tinted(base, f64::from(i16::from_le_bytes([tint_low, tint_high])) / f64::from(i16::MAX)))
}

#[derive(Default)]
struct Paint {
    /// In reading order. A cell with no fill is here if it may stand against its row's or column's.
    cells: Vec<(At, Option<Rgb>)>,
    lines: LineFills,
    merged: Vec<Rect>,
}

impl Paint {
    fn read(sheet: &[u8], styles: &[Option<Rgb>]) -> Self {
        const ROW_HAS_STYLE: usize = 1 << 14;
        let mut paint = Self::default();
        let mut row = 0;
        let mut next_col = 0;
        for (kind, body) in records(sheet) {
            let field = |index: usize| double_word(body, 4 * index);
            let fill = |index: usize| *styles.get(field(index) & 0xFF_FFFF)?;
            match kind {
                ROW => {
                    row = field(0);
                    next_col = 0;
                    let fill = fill(1).filter(|_| word(body, 10) & ROW_HAS_STYLE != 0);
                    paint.lines.rows.extend(fill.map(|fill| (place_of(row, 0).row, fill)));
                }
                FIRST_CELL..=LAST_CELL | RICH_TEXT_CELL => next_col = paint.add(place_of(row, field(0)), fill(1)),
                FIRST_SHORT_CELL..=LAST_SHORT_CELL => next_col = paint.add(place_of(row, next_col), fill(0)),
                COLUMNS => {
                    let [first, last] = [0, 1].map(|index| place_of(0, field(index)).col);
                    paint.lines.columns.extend(fill(3).map(|fill| (first, last, fill)));
                }
                MERGED => paint.merged.extend(Rect::around([0, 1].map(|end| place_of(field(end), field(2 + end))))),
                _ => {}
            }
        }
        paint.cells.sort_by_key(|cell| cell.0);
        paint
    }

    /// Gives the column after the cell's.
    fn add(&mut self, at: At, fill: Option<Rgb>) -> usize {
        // One past the limit is enough for the sheet to be refused.
        if (fill.is_some() || !self.lines.is_empty()) && self.cells.len() <= limits::CELLS {
            self.cells.push((at, fill));
        }
        at.col as usize + 1
    }
}
