//! Grouping a drawing's marks into blocks.

use super::drawing::Drawing;
use super::rulers;
use crate::book::{Block, Cell, Rect, components, whole_number};

/// Marks within this distance belong to one drawing, unless an outline separates them.
pub const LOOSE_GAP: u32 = 24;
/// Only this many of the largest blocks are examined, so that a sheet of specks loads quickly.
pub const MAX_BLOCKS: usize = 64;

impl Drawing<'_> {
    /// The connected components of cells that pass `test`, largest first, with rulers trimmed. A component inside
    /// another's bounds is merged into it.
    pub fn blocks(&self, test: impl Fn(Cell) -> bool) -> Vec<Block> {
        let mut blocks = components(self.sheet.cells().filter(|&cell| test(cell)).map(|cell| cell.at));
        blocks.sort_by_key(|block| std::cmp::Reverse(block.rect.area()));
        let mut outer: Vec<Block> = Vec::new();
        for block in blocks {
            let mut largest = outer.iter_mut().take(MAX_BLOCKS);
            match largest.find(|outer| outer.rect.contains(block.rect.first) && outer.rect.contains(block.rect.last)) {
                Some(outer) => outer.marks += block.marks,
                None => outer.push(block),
            }
        }
        for block in outer.iter_mut().take(MAX_BLOCKS) {
            let rect = self.without_counts(self.without_stray_spaces(block.rect));
            if rect != Some(block.rect) {
                let marks = rect.map_or(0, |rect| self.sheet.within(rect).filter(|&cell| test(cell)).count());
                *block = Block { rect: rect.unwrap_or(block.rect), marks };
            }
        }
        outer.retain(|block| block.marks > 0);
        outer.sort_by_key(|block| std::cmp::Reverse(block.marks));
        outer
    }

    /// People clear cells with the space bar, which must not widen the drawing.
    fn without_stray_spaces(&self, mut rect: Rect) -> Rect {
        let is_stray = |line: Rect| {
            let marks = || self.sheet.within(line).filter(|&cell| self.is_mark(cell));
            let is_space = |cell: Cell| cell.text != 0 && self.sheet.text(cell).is_empty() && cell.paint().is_none();
            marks().all(is_space) && (1..line.area().div_ceil(2)).contains(&marks().count())
        };
        while let Some(inner) =
            rect.inset(rect.sides().map(|side| is_stray(side).into())).filter(|&inner| inner != rect)
        {
            rect = inner;
        }
        rect
    }

    /// The bounds of the first block and all blocks loosely near it, for a drawing with no outline.
    pub fn cluster_bounds(&self, blocks: &[Block]) -> Option<Rect> {
        let mut rect = blocks.first()?.rect;
        loop {
            let grown = blocks
                .iter()
                .fold(rect, |all, next| if all.distance(next.rect) <= LOOSE_GAP { all.union(next.rect) } else { all });
            if grown == rect {
                return self.without_counts(rect);
            }
            rect = grown;
        }
    }

    /// A range without the numbers that only measure it; none if nothing remains.
    fn without_counts(&self, rect: Rect) -> Option<Rect> {
        self.sized_by_first_row(rect).or_else(|| rulers::trimmed(self, rect))
    }

    /// The range below the first row, if that row holds only the range's width and height, or a square's side.
    fn sized_by_first_row(&self, rect: Rect) -> Option<Rect> {
        let first_row = self.sheet.within(rect.sides()[0]).map(|cell| whole_number(self.sheet.text(cell)));
        let (one, other) = match first_row.take(3).collect::<Option<Vec<u64>>>()?[..] {
            [side] => (side, side),
            [one, other] => (one, other),
            _ => return None,
        };
        let body = rect.inset([1, 0, 0, 0])?;
        let size = (body.width() as u64, body.height() as u64);
        (one.min(other) > 2 && (size == (one, other) || size == (other, one))).then_some(body)
    }
}
