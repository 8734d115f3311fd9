//! A band of bit-packed rows that can run several generations independently.
//!
//! A row is cut into 256 equal segments. Vector *n* holds cell *n* of every segment. So a vector's east neighbours are
//! simply the next vector, and bits are shifted only at the row's two ends.

use std::ops::Range;

use super::kernel::{Kernel, Row};
use super::lanes::{Bits, Lanes};

pub type Vector = Lanes<u64, 4>;
const SEGMENTS: usize = 256;
/// This many rows go through all the generations of a round together, which keeps them in the L1 cache.
const ROWS_AT_ONCE: usize = 32;

/// The layout of a row: its live cells, with a ghost vector at each end for the neighbours there, and then its dying
/// cells if the rule has three states.
#[derive(Clone)]
pub struct RowShape {
    has_dying: bool,
    /// For each vector, the bits that are cells of the board.
    used: Vec<Vector>,
    /// Whether the row wraps and its last cell ends the last segment.
    wraps_exactly: bool,
    /// On any other torus, the vector and the segment of the last cell.
    seam: Option<(usize, usize)>,
}

impl RowShape {
    pub fn new(width: usize, wraps: bool, has_dying: bool) -> Self {
        let vectors = width.div_ceil(SEGMENTS);
        let used = (0..vectors).map(|vector| {
            let segments = (width - vector).div_ceil(vectors);
            Vector::from_fn(|lane| !u64::MAX.unbounded_shl(segments.saturating_sub(64 * lane) as u32))
        });
        let wraps_exactly = wraps && width == vectors * SEGMENTS;
        let seam = (wraps && !wraps_exactly).then(|| (1 + (width - 1) % vectors, (width - 1) / vectors));
        Self { has_dying, used: used.collect(), wraps_exactly, seam }
    }

    fn vectors(&self) -> usize {
        self.used.len()
    }

    pub fn stride(&self) -> usize {
        self.vectors() + 2 + if self.has_dying { self.vectors() } else { 0 }
    }

    /// Each non-zero state, with the range of its bit plane in a row.
    pub fn planes(&self) -> impl Iterator<Item = (u8, Range<usize>)> + use<> {
        let vectors = self.vectors();
        [(1, 1..1 + vectors), (2, vectors + 2..2 * vectors + 2)].into_iter().take(1 + usize::from(self.has_dying))
    }

    /// Sets the cells from `x` rightwards, which must be dead.
    pub fn add(&self, row: &mut [Vector], x: usize, states: &[u8]) {
        let vectors = self.vectors();
        // Eight segments make a byte of each vector. The run of cells is padded to whole groups of eight.
        let group_cells = 8 * vectors;
        let mut padded = vec![0; (x % group_cells + states.len()).next_multiple_of(group_cells) + 8];
        padded[x % group_cells..][..states.len()].copy_from_slice(states);
        for (state, plane) in self.planes() {
            for (group, start) in (x / group_cells..).zip((0..padded.len() - 8).step_by(group_cells)) {
                for (first, eight_vectors) in (start..).step_by(8).zip(row[plane.clone()].chunks_mut(8)) {
                    let bytes = gathered(&padded[first..], vectors, state);
                    for (vector, byte) in eight_vectors.iter_mut().zip(bytes) {
                        vector.0[group / 8 % 4] |= u64::from(byte) << (8 * (group % 8));
                    }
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
                    for bit in crate::util::numbers::set_bits(vector.0[lane]) {
                        let x = (64 * lane + bit) * vectors + index;
                        if let Some(cell) = out.get_mut(x.wrapping_sub(left)) {
                            *cell = inks[usize::from(state)];
                        }
                    }
                }
            }
        }
    }

    /// Fills in each row's ghost cells: the neighbours that are not simply in the next vector.
    #[inline(always)]
    fn fill_ends(&self, rows: &mut [Vector]) {
        let vectors = self.vectors();
        let carried_into =
            |end: usize| Vector::from_fn(|lane| if lane != end || self.wraps_exactly { u64::MAX } else { 0 });
        let (carried_east, carried_west) = (carried_into(0), carried_into(3));
        for row in rows.chunks_exact_mut(self.stride()) {
            let (firsts, lasts) = (row[1], row[vectors]);
            let (before, after) =
                (lasts.shift_up(lasts.0[3]) & carried_east, firsts.shift_down(firsts.0[0]) & carried_west);
            row[0] = Vector::from_fn(|lane| lasts.0[lane] << 1 | before.0[lane] >> 63);
            row[vectors + 1] = Vector::from_fn(|lane| firsts.0[lane] >> 1 | after.0[lane] << 63);
        }
        let Some((vector, segment)) = self.seam else { return };
        let (lane, bit) = (segment / 64, segment % 64);
        for row in rows.chunks_exact_mut(self.stride()) {
            row[0].0[0] |= row[vector].0[lane] >> bit & 1;
            row[vector + 1].0[lane] |= (row[1].0[0] & 1) << bit;
        }
    }

    /// Steps `rows` rows of `old`, starting at its second, into `new`.
    #[inline(always)]
    fn step<const HAS_DYING: bool>(&self, kernel: impl Kernel, rows: usize, old: &[Vector], new: &mut [Vector]) {
        let stride = self.stride();
        assert!(old.len() >= (rows + 2) * stride && new.len() >= rows * stride);
        for (index, &used) in self.used.iter().enumerate() {
            let dying = self.vectors() + 2 + index;
            // SAFETY: each `place` is within its row, and the assertion above shows that both slices hold all the rows.
            let old = |y: usize, place: usize| unsafe { *old.get_unchecked(y * stride + place) };
            let mut set = |y: usize, place: usize, cells| unsafe { *new.get_unchecked_mut(y * stride + place) = cells };
            let sums = |y: usize| Row::new(old(y, index), old(y, index + 1), old(y, index + 2));
            let mut put = |y: usize, above, middle: Row<Vector>, below| {
                let mut alive = kernel.next(above, middle, below) & used;
                if HAS_DYING {
                    alive = alive & !old(y + 1, dying);
                    set(y, dying, middle.own & !alive & used);
                }
                set(y, index + 1, alive);
            };
            let (mut above, mut middle) = (sums(0), sums(1));
            // Unrolled by two rows, so that the carried sums stay in registers.
            for y in (0..rows / 2).map(|pair| 2 * pair) {
                let below = sums(y + 2);
                put(y, above, middle, below);
                let lowest = sums(y + 3);
                put(y + 1, middle, below, lowest);
                (above, middle) = (below, lowest);
            }
            if rows % 2 == 1 {
                put(rows - 1, above, middle, sums(rows + 1));
            }
        }
    }
}

/// For each of 8 adjacent cells, a byte that says which of the 8 cells `apart` from it on are in `state` (1 or 2).
#[inline(always)]
fn gathered(states: &[u8], apart: usize, state: u8) -> [u8; 8] {
    const LOWEST_BITS: u64 = u64::from_le_bytes([1; 8]);
    let eight = |step: usize| states[step * apart..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
    (0..8).fold(0, |bytes, step| bytes | (eight(step) >> (state - 1) & LOWEST_BITS) << step).to_le_bytes()
}

/// Rows with a *halo* of their neighbours above and below. Each generation invalidates one more row of the halo.
pub struct Band {
    /// The board rows that this band owns.
    pub rows: Range<usize>,
    halo: usize,
    /// Whether the rows above it, and those below, are off the board and stay dead.
    dead_ends: [bool; 2],
    /// The current generation, and a buffer for the next.
    buffers: [Vec<Vector>; 2],
}

impl Clone for Band {
    /// Most clones are snapshots, and never need the second buffer.
    fn clone(&self) -> Self {
        Self { rows: self.rows.clone(), buffers: [self.buffers[0].clone(), vec![]], ..*self }
    }
}

impl Band {
    pub fn new(shape: &RowShape, rows: Range<usize>, halo: usize, dead_ends: [bool; 2]) -> Self {
        let present = vec![Vector::NONE; (rows.len() + 2 * halo) * shape.stride()];
        Self { buffers: [present, vec![]], rows, halo, dead_ends }
    }

    /// The buffer range of board row `y`, which may be in the halo, and so negative.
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

    /// The halo must have at least `generations` valid rows.
    #[inline(always)]
    pub fn run(&mut self, shape: &RowShape, kernel: impl Kernel, generations: usize) {
        let stride = shape.stride();
        self.buffers[1].resize(self.buffers[0].len(), Vector::NONE);
        let own = self.halo..self.halo + self.rows.len();
        // Each generation lags a row behind the one before, whose output it needs and whose input it overwrites.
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
                shape.fill_ends(old);
                if shape.has_dying {
                    shape.step::<true>(kernel, end - first, old, new)
                } else {
                    shape.step::<false>(kernel, end - first, old, new)
                }
            }
        }
        if generations % 2 == 1 {
            self.buffers.swap(0, 1);
        }
    }
}
