//! The styles of merged cells. We give each cell of a range the same one. openpyxl, and so pandas, saves it only in the
//! first, and leaves the others with no fill and with only the range's outer borders.

use std::collections::HashMap;

use super::styles::CellStyle;
use crate::book::{At, Rect};
use crate::util::limits;

#[derive(Default)]
pub struct MergedStyles<'a> {
    /// For each cell of each range: the range's first cell, and its own style if the sheet lists it.
    cells: HashMap<At, (At, Option<&'a CellStyle>)>,
}

impl<'a> MergedStyles<'a> {
    /// Ranges that cover more than ours ever do are left as they are.
    pub fn of(ranges: &[Rect]) -> Self {
        if ranges.iter().fold(0, |sum: usize, range| sum.saturating_add(range.area())) > limits::MERGED_CELLS {
            return Self::default();
        }
        Self { cells: ranges.iter().flat_map(|range| range.places().map(|at| (at, (range.first, None)))).collect() }
    }

    /// Keeps a cell's style, and returns true, if the cell is in a range.
    pub fn take(&mut self, at: At, style: &'a CellStyle) -> bool {
        self.cells.get_mut(&at).map(|(_, own)| *own = Some(style)).is_some()
    }

    /// Each cell's style, or its range's if it was stripped. Without a fill to lose, that cannot be told from an edit.
    pub fn restored(&self) -> impl Iterator<Item = (At, &'a CellStyle)> {
        self.cells.iter().filter_map(|(&at, &(first, own))| {
            let whole = self.cells[&first].1.filter(|whole| whole.fill.is_some());
            let is_stripped = |whole: &&CellStyle| {
                own.is_none_or(|own| own.fill.is_none() && own.border.iter().all(|side| whole.border.contains(side)))
            };
            Some((at, whole.filter(is_stripped).or(own)?))
        })
    }
}
