//! Which segments of a compiled table have been opened, in a form that `SUMPRODUCT` can use.
//!
//! Not every program can search the text list of open doors for all segments at once. So a key that opens a door
//! also lists that door's rows of `Walls`, and each later key counts the lists above it with `FREQUENCY`.

use crate::expr::{Array, Num, num};
use crate::formulas::maze::level::WALL;
use crate::formulas::worksheet::{FormulaSheet, Record};

pub struct OpenedRows {
    /// Rows on `Walls`. The last is empty, so its number means "no segment".
    count: usize,
    /// Segments in the largest door. Editing cannot raise it, since a new door is one segment.
    max_segments: usize,
}

impl OpenedRows {
    /// Numbers the `count` rows of `walls`, and links each segment of a door to the next.
    pub fn new(walls: &mut FormulaSheet, count: usize) -> Self {
        let blocks = walls.field("blocks", count).values;
        let mut max_segments = 1;
        for (index, &door) in blocks.iter().enumerate() {
            let later_segments = blocks[index + 1..].iter().filter(|&&other| door > WALL && other == door).count();
            max_segments = max_segments.max(1 + later_segments);
            let next = if later_segments == 0 {
                num(count)
            } else {
                let rows_on = walls.field_rows("blocks", index + 1..count).position(walls.cell("blocks", index));
                (rows_on + (index + 1)).if_error(count)
            };
            let mut row = walls.row(index);
            row.put("row", num(index + 1));
            row.put("next row of its door", next);
        }
        Self { count, max_segments }
    }

    /// Lists, on a key's row, the segments of the `door` that the key opens, if any.
    pub fn record(&self, row: &mut Record<'_>, walls: &FormulaSheet, door: &Num) {
        let first = door.above(WALL).then(walls.field("blocks", self.count).position(door), self.count);
        let mut segment = row.put(&header(1), first);
        for number in 2..=self.max_segments {
            segment = row.put(&header(number), walls.field("next row of its door", self.count).nth(&segment));
        }
    }

    /// For each segment, 1 if no key before this row's has opened it. None for the first key.
    pub fn still_shut(&self, row: &Record<'_>, walls: &FormulaSheet) -> Option<Array> {
        let opened = row.earlier(&header(1), self.max_segments)?;
        // The last row needs no bin, because `FREQUENCY` adds one.
        Some(opened.frequency(&walls.field("row", self.count - 1)).below(1.0))
    }
}

fn header(segment: usize) -> String {
    format!("opened row {segment}")
}
