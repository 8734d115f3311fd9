//! Some rows of a board as bits, which can run several generations by themselves.
//!
//! A row is cut into 256 equal stretches. Its first vector holds the first cell of each, its second their second, and
//! so on. So the cells east of a vector's are simply the next vector, and nothing is shifted but at a row's two ends.

use std::ops::Range;

use super::lanes::{Bits, Lanes};
use super::logic::{Logic, Row};

pub type Vector = Lanes<u64, 4>;
const STRETCHES: usize = 256;
/// So many rows go through all the generations of a round together, which keeps them in the nearest cache.
const ROWS_AT_ONCE: usize = 24;

/// Where the cells of a row are. Its live cells have one more vector at each end, for the neighbours there, and under a
/// rule of three states its dying cells follow.
#[derive(Clone)]
pub struct RowShape {
    width: usize,
    wraps: bool,
    has_dying: bool,
    /// For each vector, the bits that are cells of the board.
    used: Vec<Vector>,
}

/// One bit of a row.
#[derive(Clone, Copy)]
struct Spot {
    vector: usize,
    stretch: usize,
}

impl Spot {
    #[inline(always)]
    fn get(self, row: &[Vector]) -> u64 {
        row[self.vector].0[self.stretch / 64] >> (self.stretch % 64) & 1
    }

    #[inline(always)]
    fn add(self, row: &mut [Vector], bit: u64) {
        row[self.vector].0[self.stretch / 64] |= bit << (self.stretch % 64);
    }
}

impl RowShape {
    pub fn new(width: usize, wraps: bool, has_dying: bool) -> Self {
        let vectors = width.div_ceil(STRETCHES);
        let used = (0..vectors).map(|vector| {
            let stretches = (width - vector).div_ceil(vectors);
            Vector::from_fn(|lane| !u64::MAX.unbounded_shl(stretches.saturating_sub(64 * lane) as u32))
        });
        Self { width, wraps, has_dying, used: used.collect() }
    }

    fn vectors(&self) -> usize {
        self.used.len()
    }

    pub fn stride(&self) -> usize {
        self.vectors() + 2 + if self.has_dying { self.vectors() } else { 0 }
    }

    /// Each state but 0, with its vectors in a row.
    pub fn planes(&self) -> impl Iterator<Item = (u8, Range<usize>)> + use<> {
        let vectors = self.vectors();
        [(1, 1..1 + vectors), (2, vectors + 2..2 * vectors + 2)].into_iter().take(1 + usize::from(self.has_dying))
    }

    /// Sets dead cells, rightwards from `x`.
    pub fn add(&self, row: &mut [Vector], x: usize, states: &[u8]) {
        let vectors = self.vectors();
        for (state, plane) in self.planes() {
            let plane = &mut row[plane];
            for first in 0..vectors.min(states.len()) {
                let (vector, mut stretch) = (&mut plane[(x + first) % vectors], (x + first) / vectors);
                let mut rest = &states[first..];
                while !rest.is_empty() {
                    let (cells, later) = rest.split_at(rest.len().min((64 - stretch % 64) * vectors));
                    let last_first = cells.chunks(vectors).rev().map(|stretch| u64::from(stretch[0] == state));
                    vector.0[stretch / 64] |= last_first.fold(0, |word, bit| word << 1 | bit) << (stretch % 64);
                    (stretch, rest) = ((stretch + 1).next_multiple_of(64), later);
                }
            }
        }
    }

    /// Puts an ink in `out` for each cell from `left` on that is not dead.
    pub fn paint(&self, row: &[Vector], left: usize, inks: &[u8], out: &mut [u8]) {
        let vectors = self.vectors();
        let lanes = left / vectors / 64..=(left + out.len() - 1) / vectors / 64;
        for (state, plane) in self.planes() {
            for (index, vector) in row[plane].iter().enumerate() {
                for lane in lanes.clone() {
                    for bit in crate::numbers::set_bits(vector.0[lane]) {
                        let x = (64 * lane + bit) * vectors + index;
                        if let Some(cell) = out.get_mut(x.wrapping_sub(left)) {
                            *cell = inks[usize::from(state)];
                        }
                    }
                }
            }
        }
    }

    /// The row's last cell, and the place east of it.
    fn east_end(&self) -> [Spot; 2] {
        let last = Spot { vector: 1 + (self.width - 1) % self.vectors(), stretch: (self.width - 1) / self.vectors() };
        [last, Spot { vector: last.vector + 1, ..last }]
    }

    /// Fills in the neighbours that are not simply in the next vector.
    #[inline(always)]
    fn fill_ends(&self, row: &mut [Vector], [last, past_last]: [Spot; 2]) {
        let vectors = self.vectors();
        let (Lanes(firsts), Lanes(lasts)) = (row[1], row[vectors]);
        let west_of_all = if self.wraps { last.get(row) << 63 } else { 0 };
        row[0] = Vector::from_fn(|lane| lasts[lane] << 1 | if lane == 0 { west_of_all } else { lasts[lane - 1] } >> 63);
        row[vectors + 1] =
            Vector::from_fn(|lane| firsts[lane] >> 1 | if lane == 3 { 0 } else { firsts[lane + 1] } << 63);
        if self.wraps {
            past_last.add(row, firsts[0] & 1);
        }
    }

    /// Steps the rows of `old`, but for its first and last, into `new`.
    #[inline(always)]
    fn step<const HAS_DYING: bool>(&self, logic: impl Logic, old: &[Vector], new: &mut [Vector]) {
        let stride = self.stride();
        for (index, &used) in self.used.iter().enumerate() {
            let dying = self.vectors() + 2 + index;
            let sums = |row: &[Vector]| Row::new(row[index], row[index + 1], row[index + 2]);
            let mut above = sums(old);
            let mut level = sums(&old[stride..]);
            let rows = old[stride..].chunks_exact(stride).zip(old[2 * stride..].chunks_exact(stride));
            for ((own, under), new) in rows.zip(new.chunks_exact_mut(stride)) {
                let below = sums(under);
                let mut alive = logic.next(above, level, below) & used;
                if HAS_DYING {
                    alive = alive & !own[dying];
                    new[dying] = level.own & !alive & used;
                }
                new[index + 1] = alive;
                (above, level) = (level, below);
            }
        }
    }
}

/// Rows of its own, with a *halo* of its neighbours' above and below. Each generation spoils one more row of that.
#[derive(Clone)]
pub struct Band {
    /// The rows of the board that are its own.
    pub rows: Range<usize>,
    halo: usize,
    /// Whether the rows above it, and those below, are off the board and stay dead.
    dead_ends: [bool; 2],
    /// The present generation, and room for the next.
    buffers: [Vec<Vector>; 2],
}

impl Band {
    pub fn new(shape: &RowShape, rows: Range<usize>, halo: usize, dead_ends: [bool; 2]) -> Self {
        let buffer = || vec![Vector::NONE; (rows.len() + 2 * halo) * shape.stride()];
        Self { buffers: [buffer(), buffer()], rows, halo, dead_ends }
    }

    /// Where one of the board's rows is kept. It may be of the halo, and so above the board.
    fn place_of(&self, shape: &RowShape, y: isize) -> Range<usize> {
        let start = (y + self.halo as isize - self.rows.start as isize) as usize * shape.stride();
        start..start + shape.stride()
    }

    pub fn row(&self, shape: &RowShape, y: usize) -> &[Vector] {
        &self.buffers[0][self.place_of(shape, y as isize)]
    }

    pub fn row_mut(&mut self, shape: &RowShape, y: isize) -> &mut [Vector] {
        let place = self.place_of(shape, y);
        &mut self.buffers[0][place]
    }

    /// Runs as many generations as there are fresh rows in the halo.
    #[inline(always)]
    pub fn run(&mut self, shape: &RowShape, logic: impl Logic, generations: usize) {
        let stride = shape.stride();
        let east_end = shape.east_end();
        let own = self.halo..self.halo + self.rows.len();
        // Each generation keeps a row behind the one before, whose rows it needs and whose input it overwrites.
        for front in (own.start + 1 - generations..own.end + generations).step_by(ROWS_AT_ONCE) {
            for generation in 0..generations {
                let [over, under] =
                    self.dead_ends.map(|is_dead| if is_dead { 0 } else { generations - generation - 1 });
                let first = front.saturating_sub(generation).max(own.start - over);
                let end = (front + ROWS_AT_ONCE).saturating_sub(generation).min(own.end + under);
                if first >= end {
                    continue;
                }
                let [even, odd] = &mut self.buffers;
                let (old, new) = if generation % 2 == 0 { (even, odd) } else { (odd, even) };
                let (old, new) = (&mut old[(first - 1) * stride..(end + 1) * stride], &mut new[first * stride..]);
                for row in old.chunks_exact_mut(stride) {
                    shape.fill_ends(row, east_end);
                }
                if shape.has_dying { shape.step::<true>(logic, old, new) } else { shape.step::<false>(logic, old, new) }
            }
        }
        if generations % 2 == 1 {
            self.buffers.swap(0, 1);
        }
    }
}
