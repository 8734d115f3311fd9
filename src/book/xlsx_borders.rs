//! The borders of an xlsx sheet, through umya-spreadsheet. It is slow and may panic, so it runs only when asked.

use std::io::{Cursor, Write};

use umya_spreadsheet::Border;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::borders::{NO_SIDES, Sides, Strength};
use super::budget::Cost;
use super::xlsx::Xlsx;
use super::xml::{self, Step};
use super::{At, Rect};
use crate::pixel::Rgb;
use crate::util::guard::guarded;

/// umya holds every sheet's XML in memory, and several hundred bytes for each cell that it reads.
const MAX_UNPACKED_BYTES: u64 = 32 << 20;

/// Each cell that has a border. None if the borders cannot be read.
pub fn read(xlsx: &Xlsx, sheet: &str) -> Option<Vec<(Rect, Sides)>> {
    if xlsx.package.archive.total_size() > MAX_UNPACKED_BYTES {
        return None;
    }
    pay_for_reading(xlsx, sheet)?;
    let excerpt = without_sheet_tails(xlsx)?;
    let cells = guarded(|| {
        let mut book = umya_spreadsheet::reader::xlsx::read_reader(Cursor::new(excerpt), false)?;
        let theme = book.theme().clone();
        let strength = |side: &Border| {
            let colour = side.color().and_then(|colour| Rgb::parse(&colour.argb_with_theme(&theme)));
            Strength::of(side.border_style(), colour)
        };
        let mut cells = vec![];
        for cell in book.sheet_by_name_mut(sheet)?.cells() {
            let Some(borders) = cell.style().borders() else { continue };
            let at = At::new(cell.coordinate().row_num() - 1, cell.coordinate().col_num() - 1);
            let sides = [borders.top(), borders.bottom(), borders.left(), borders.right()].map(strength);
            if sides != NO_SIDES {
                cells.push((Rect::cell(at), sides));
            }
        }
        Ok::<_, umya_spreadsheet::XlsxError>(cells)
    });
    let mut cells = cells.ok()?;
    cells.sort_by_key(|(cell, _)| cell.first);
    Some(cells)
}

/// The workbook without what follows each `<sheetData>`. umya panics on some of that, such as a link on a merged range,
/// and in WebAssembly a panic cannot be caught.
fn without_sheet_tails(xlsx: &Xlsx) -> Option<Vec<u8>> {
    const END_OF_CELLS: &[u8] = b"</sheetData>";
    let archive = &xlsx.package.archive;
    let mut excerpt = ZipWriter::new(Cursor::new(vec![]));
    for entry in archive.entries().iter().filter(|entry| !entry.name.contains("worksheets/_rels/")) {
        let mut part = archive.read(&entry.name, MAX_UNPACKED_BYTES).ok()?;
        if entry.name.contains("worksheets/")
            && let Some(end) = memchr::memmem::rfind(&part, END_OF_CELLS)
        {
            part.splice(end + END_OF_CELLS.len().., *b"</worksheet>");
        }
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        excerpt.start_file(&entry.name, stored).ok()?;
        excerpt.write_all(&part).ok()?;
    }
    Some(excerpt.finish().ok()?.into_inner())
}

/// umya makes a large record for each cell, and for each column of each span. None if that would cost too much.
fn pay_for_reading(xlsx: &Xlsx, sheet: &str) -> Option<()> {
    const STEPS_PER_RECORD: u64 = 512;
    let archive = &xlsx.package.archive;
    let mut records = 0;
    for entry in xlsx.package.sheets.iter().filter(|entry| entry.name == sheet) {
        let count = |step: Step<'_>| {
            match step {
                Step::Open(tag) if tag.name() == "col" => {
                    let [first, last] = ["min", "max"].map(|end| tag.parsed::<u32>(end).unwrap_or(0));
                    records += 1 + u64::from(last.saturating_sub(first));
                }
                Step::Open(tag) if matches!(tag.name(), "c" | "row") => records += 1,
                _ => {}
            }
            Ok(())
        };
        xml::walk(archive.stream(&entry.rel.part, MAX_UNPACKED_BYTES).ok()?, &archive.place, count).ok()?;
    }
    xlsx.budget.spend(Cost::Steps, records.saturating_mul(STEPS_PER_RECORD)).ok()
}
