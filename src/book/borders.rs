//! Cell borders, through umya-spreadsheet. It is slow and may panic, so it runs only when borders can matter.

use std::io::Cursor;

use umya_spreadsheet::{Border, BorderStyleValues};

use super::allowance::Cost;
use super::xlsx::Xlsx;
use super::xml::{self, Step};
use super::{At, Rect};
use crate::guard::guarded;

/// umya holds every sheet's XML in memory, and several hundred bytes for each cell that it reads.
const MOST_UNPACKED_BYTES: u64 = 32 << 20;

/// The range that borders mark out on a sheet: the largest one that a line runs all the way round.
pub fn boxed_range(xlsx: &Xlsx, sheet: &str) -> Option<Rect> {
    let archive = &xlsx.package.archive;
    let unpacked = archive.entries().iter().fold(0, |sum: u64, entry| sum.saturating_add(entry.size));
    if !xlsx.fills.has_borders || unpacked > MOST_UNPACKED_BYTES {
        return None;
    }
    archive.verify_all(MOST_UNPACKED_BYTES).ok()?;
    pay_for_reading(xlsx, sheet)?;
    let lines = guarded(|| {
        let mut book = umya_spreadsheet::reader::xlsx::read_reader(Cursor::new(archive.bytes().clone()), false)?;
        let mut lines = Lines::default();
        for cell in book.sheet_by_name_mut(sheet)?.cells() {
            let Some(borders) = cell.style().borders() else { continue };
            let at = At::new(cell.coordinate().row_num() - 1, cell.coordinate().col_num() - 1);
            let drawn = |side: &Border| *side.style() != BorderStyleValues::None;
            lines.above.extend(
                [(borders.top(), at), (borders.bottom(), at.plus(1, 0))].iter().filter(|s| drawn(s.0)).map(|s| s.1),
            );
            lines.before.extend(
                [(borders.left(), at), (borders.right(), at.plus(0, 1))].iter().filter(|s| drawn(s.0)).map(|s| s.1),
            );
        }
        Ok::<_, umya_spreadsheet::XlsxError>(lines)
    });
    lines.ok()?.largest_box()
}

/// umya makes a large record for each cell, and for each column of each span. None if that would cost too much.
fn pay_for_reading(xlsx: &Xlsx, sheet: &str) -> Option<()> {
    const STEPS_A_RECORD: u64 = 512;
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
        xml::walk(archive.stream(&entry.link.part, MOST_UNPACKED_BYTES).ok()?, &archive.place, count).ok()?;
    }
    xlsx.allowance.spend(Cost::Steps, records.saturating_mul(STEPS_A_RECORD)).ok()
}

/// The cells that have a line along their top, and along their left.
#[derive(Default)]
struct Lines {
    above: std::collections::BTreeSet<At>,
    before: std::collections::BTreeSet<At>,
}

impl Lines {
    fn largest_box(&self) -> Option<Rect> {
        let continues =
            |lines: &std::collections::BTreeSet<At>, at: Option<At>| at.is_some_and(|at| lines.contains(&at));
        let corners = self.above.intersection(&self.before);
        let corners =
            corners.filter(|at| !continues(&self.above, at.moved(0, -1)) || !continues(&self.before, at.moved(-1, 0)));
        let boxes = corners.filter_map(|&first| {
            let width = (0..).take_while(|&across| self.above.contains(&first.plus(0, across))).count();
            let height = (0..).take_while(|&down| self.before.contains(&first.plus(down, 0))).count();
            let is_closed = (0..width).all(|across| self.above.contains(&first.plus(height, across)))
                && (0..height).all(|down| self.before.contains(&first.plus(down, width)));
            (is_closed && width.min(height) >= 3).then(|| Rect::sized(first, width, height))
        });
        boxes.max_by_key(|rect| rect.area())
    }
}
