//! The sheet `Cells`: numeric layers of the map, each padded by one cell so that no look-up is out of range.

use crate::book::{At, Rect};
use crate::expr::{Num, Range, Truth, num};
use crate::formulas::maze::level::FAR;
use crate::formulas::worksheet::{Anchor, FormulaSheet, TOP};

/// Converts a cell's *x* or *y* to an `INDEX` argument: 1 for the padding, and 1 because `INDEX` is 1-based.
pub const TO_INDEX: f64 = 2.0;

pub struct Cells {
    pub sheet: FormulaSheet,
    next_label: At,
}

#[derive(Clone)]
pub struct PaddedMap {
    pub range: Range<f64>,
    /// Excluding the padding.
    pub size: [usize; 2],
    first: At,
}

pub struct Found {
    pub exists: Truth,
    /// Its column and row on the map itself, from 0.
    pub cell: [Num; 2],
}

impl Cells {
    pub fn new() -> Self {
        let about =
            "Maps as numbers, each with a ring round it: the rows of their symbols, and what follows from those.";
        Self { sheet: FormulaSheet::new("Cells", about), next_label: At::new(TOP, 0) }
    }

    /// `inside` gets a cell's *x* and *y* including the padding, so from 1.
    pub fn add(
        &mut self,
        label: &str,
        size: [usize; 2],
        padding: f64,
        inside: impl Fn(usize, usize) -> Num,
    ) -> PaddedMap {
        let [width, height] = size;
        let range = self.sheet.block(label, self.next_label, (width + 2, height + 2), |x, y| {
            if (1..=width).contains(&x) && (1..=height).contains(&y) { inside(x, y) } else { num(padding) }
        });
        let first = self.next_label.plus(1, 0);
        self.next_label = first.plus(range.height() + 1, 0);
        PaddedMap { range, size, first }
    }

    /// A column of `count` numbers.
    pub fn list(&mut self, label: &str, count: usize, mut number: impl FnMut(usize) -> Num) -> Range<f64> {
        let range = self.sheet.block(label, self.next_label, (1, count), |_, index| number(index));
        self.next_label = self.next_label.plus(count + 2, 0);
        range
    }

    /// The first cell of `map` that holds `wanted`.
    pub fn find(&mut self, label: &str, map: &PaddedMap, wanted: f64) -> Found {
        let [width, height] = map.size;
        let by_row = self.sheet.block(label, self.next_label, (height, 1), |y, _| {
            (map.row(y + 1).position(wanted) + y * width - TO_INDEX).if_error(FAR)
        });
        let first = self.sheet.put(self.next_label.plus(2, 0), by_row.min(), Anchor::Both);
        self.next_label = self.next_label.plus(4, 0);
        Found { exists: first.below(FAR), cell: [first.modulo(width), (&first / width).int()] }
    }
}

impl PaddedMap {
    /// A cell's row-major index, including the padding.
    pub fn number(&self, x: usize, y: usize) -> usize {
        y * self.range.width + x
    }

    /// The *x* and *y* that a cell's number stands for.
    pub fn cell_of_number(&self, number: &Num) -> [Num; 2] {
        [number.modulo(self.range.width), (number / self.range.width).int()]
    }

    /// A plain reference to one cell.
    pub fn cell(&self, x: usize, y: usize) -> Num {
        Num::atom(format!("Cells!{}", self.first.plus(y, x)), self.range.values[self.number(x, y)])
    }

    fn row(&self, y: usize) -> Range<f64> {
        let width = self.range.width;
        let text = format!("Cells!{}", Rect::sized(self.first.plus(y, 0), width, 1));
        Range { text, width, values: self.range.values[y * width..][..width].into() }
    }

    /// A cell by its column and row on the map itself.
    pub fn at_cell(&self, [x, y]: [Num; 2]) -> Num {
        self.range.at(y + TO_INDEX, x + TO_INDEX)
    }

    /// Clamps a column or row index to the padded map.
    pub fn clamped(&self, axis: usize, index: Num) -> Num {
        index.clamp(1.0, self.size[axis] + 2)
    }
}
