//! Fills that are given to a whole row or column.

use super::{At, Origin, SheetBuilder};
use crate::pixel::Rgb;
use crate::problem::Result;

#[derive(Default)]
pub struct LineFills {
    pub rows: Vec<(u32, Rgb)>,
    /// The first and last column of each span.
    pub columns: Vec<(u32, u32, Rgb)>,
}

impl LineFills {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.columns.is_empty()
    }

    /// A row's or column's fill runs to the end of the sheet; we follow it as far as anything else is drawn.
    pub fn spread(&self, builder: &mut SheetBuilder) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let cells = builder.sorted().cells();
        let bounded = self.columns.iter().filter(|column| column.1 < 255).flat_map(|column| column.0..=column.1);
        let cols = used_span(cells.iter().map(|cell| cell.at.col).chain(bounded));
        let rows = used_span(cells.iter().map(|cell| cell.at.row).chain(self.rows.iter().map(|row| row.0)));
        for &(row, fill) in &self.rows {
            cols.clone().try_for_each(|col| builder.push(At::new(row, col), "", Some(fill), Origin::Typed))?;
        }
        for &(first, last, fill) in &self.columns {
            for col in first.max(cols.start)..cols.end.min(last + 1) {
                rows.clone().try_for_each(|row| builder.push(At::new(row, col), "", Some(fill), Origin::Typed))?;
            }
        }
        Ok(())
    }
}

/// From the first used row or column to the last one before a gap so wide that what follows is a stray.
fn used_span(used: impl Iterator<Item = u32>) -> std::ops::Range<u32> {
    let used: std::collections::BTreeSet<u32> = used.collect();
    let first = used.first().copied().unwrap_or(0);
    first..used.iter().fold(first, |end, &next| if next < end + 256 { next + 1 } else { end })
}
