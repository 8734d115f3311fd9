//! Delta frames: the part of a frame that differs from the previous one.

use std::ops::Range;

/// A transparent hole is a run itself, and may split another in two.
const MIN_RUNS_PER_HOLE: usize = 3;

/// A rectangle of a frame, in cells. The previous frame shows through its transparent cells.
pub struct Delta {
    pub cols: Range<usize>,
    pub rows: Range<usize>,
    pub cells: Vec<u8>,
}

impl Delta {
    pub fn whole(cells: &[u8], width: usize) -> Self {
        Self { cols: 0..width, rows: 0..cells.len() / width, cells: cells.to_vec() }
    }
}

/// The bounding box of the changes. With no change it is one cell, since a frame cannot be empty.
pub fn between(before: &[u8], after: &[u8], width: usize) -> Delta {
    let mut bounds: Option<(Range<usize>, Range<usize>)> = None;
    for (y, (old, new)) in before.chunks_exact(width).zip(after.chunks_exact(width)).enumerate() {
        let differs = |x: usize| old[x] != new[x];
        let (Some(first), Some(last)) = ((0..width).position(differs), (0..width).rposition(differs)) else { continue };
        let (cols, rows) = bounds.unwrap_or((first..last + 1, y..y + 1));
        bounds = Some((cols.start.min(first)..cols.end.max(last + 1), rows.start..y + 1));
    }
    let (cols, rows) = bounds.unwrap_or((0..1, 0..1));
    let mut cells = Vec::with_capacity(cols.len() * rows.len());
    for y in rows.clone() {
        let [old, new] = [before, after].map(|cells| &cells[y * width..][cols.clone()]);
        add_with_holes(old, new, &mut cells);
    }
    Delta { cols, rows, cells }
}

/// Makes an unchanged stretch transparent, if that reduces the number of runs.
fn add_with_holes(old: &[u8], new: &[u8], out: &mut Vec<u8>) {
    let mut x = 0;
    while x < new.len() {
        let same = old[x..].iter().zip(&new[x..]).take_while(|(old, new)| old == new).count();
        let stretch = &new[x..x + same.max(1)];
        let is_hole = same > 0 && stretch.chunk_by(|a, b| a == b).count() >= MIN_RUNS_PER_HOLE;
        out.extend(stretch.iter().map(|&colour| if is_hole { 0 } else { colour }));
        x += stretch.len();
    }
}
