//! How wide a sheet's columns must be for their text to be read.

use std::collections::BTreeMap;

use crate::book::Sheet;

/// In pixels, for text of 10 points.
const CHARACTER: u32 = 7;
const PADDING: u32 = 14;
/// One long remark must not push the rest out of sight.
const MAX_WIDTH: u32 = 280;

/// The width in pixels of each column that has text which would be cut off. Text may run on into empty cells.
pub fn needed(sheet: &Sheet) -> BTreeMap<u32, u32> {
    /// A symbol or a tile's code fits in any cell.
    const MAX_SYMBOL: usize = 4;
    let mut widths = BTreeMap::new();
    for pair in sheet.rows().flat_map(|row| row.windows(2)) {
        let [cell, next] = pair else { continue };
        let length = sheet.text(*cell).chars().take(MAX_WIDTH as usize).count();
        let has_near_neighbour = next.at.col - cell.at.col <= 2;
        if length > MAX_SYMBOL && has_near_neighbour {
            let width: &mut u32 = widths.entry(cell.at.col).or_default();
            *width = (length as u32 * CHARACTER + PADDING).clamp(*width, MAX_WIDTH);
        }
    }
    widths
}
