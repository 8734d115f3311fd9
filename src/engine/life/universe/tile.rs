//! A tile of 32×32 cells as bits. A row is a word, whose lowest bit is the leftmost cell.
//!
//! Rows are interleaved across four vectors, so the rows below one vector's are simply the next vector.

use super::Census;
use super::kernel::{Kernel, Row};
use super::lanes::{Bits, Lanes};

pub const SIDE: usize = 32;
const VECTORS: usize = 4;
const LANES: usize = SIDE / VECTORS;

type Vector = Lanes<u32, LANES>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BitTile([Vector; VECTORS]);

/// Three tiles side by side.
pub type Trio<'a> = [&'a BitTile; 3];

/// The horizontal sums of a vector of rows, given the same rows of the tiles to the west and east.
#[inline(always)]
fn sums([Lanes(west), Lanes(own), Lanes(east)]: [Vector; 3]) -> Row<Vector> {
    Row::new(
        Vector::from_fn(|lane| own[lane] << 1 | west[lane] >> (SIDE - 1)),
        Lanes(own),
        Vector::from_fn(|lane| own[lane] >> 1 | east[lane] << (SIDE - 1)),
    )
}

#[inline(always)]
fn words(&Lanes([a, b, c, d, e, f, g, h]): &Vector) -> [u64; 4] {
    let joined = |low: u32, high: u32| u64::from(low) | u64::from(high) << SIDE;
    [joined(a, b), joined(c, d), joined(e, f), joined(g, h)]
}

impl BitTile {
    pub const EMPTY: Self = Self([Vector::NONE; VECTORS]);

    pub fn row(&self, y: usize) -> u32 {
        self.0[y % VECTORS].0[y / VECTORS]
    }

    pub fn add_to_row(&mut self, y: usize, cells: u32) {
        self.0[y % VECTORS].0[y / VECTORS] |= cells;
    }

    /// The next generation of the centre of 3×3 tiles.
    #[inline(always)]
    pub fn next(kernel: impl Kernel, [north, middle, south]: [Trio<'_>; 3]) -> Self {
        // The rows above the first vector's are the last vector's, shifted one lane; and likewise below the last.
        let over = |col: usize| middle[col].0[VECTORS - 1].shift_up(north[col].row(SIDE - 1));
        let under = |col: usize| middle[col].0[0].shift_down(south[col].row(0));
        let own = |vector: usize| [middle[0].0[vector], middle[1].0[vector], middle[2].0[vector]];
        let rows = [
            sums([over(0), over(1), over(2)]),
            sums(own(0)),
            sums(own(1)),
            sums(own(2)),
            sums(own(3)),
            sums([under(0), under(1), under(2)]),
        ];
        Self([
            kernel.next(rows[0], rows[1], rows[2]),
            kernel.next(rows[1], rows[2], rows[3]),
            kernel.next(rows[2], rows[3], rows[4]),
            kernel.next(rows[3], rows[4], rows[5]),
        ])
    }

    #[inline(always)]
    pub fn differences(&self, other: &Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([a ^ e, b ^ f, c ^ g, d ^ h])
    }

    /// A mask of the columns that have a live cell.
    #[inline(always)]
    pub fn columns(&self) -> u32 {
        let [a, b, c, d] = self.0;
        (a | b | c | d).0.iter().fold(0, |all, row| all | row)
    }

    /// A bit for each of the 3×3 tiles, in row-major order, that holds one of these cells or a neighbour of one.
    #[inline(always)]
    pub fn touched(&self) -> u32 {
        let along = |cells: u32| cells & 1 | u32::from(cells != 0) << 1 | cells >> (SIDE - 1) << 2;
        along(self.row(0)) | along(self.columns()) << 3 | along(self.row(SIDE - 1)) << 6
    }

    #[inline(always)]
    pub fn population(&self) -> u64 {
        self.0.iter().flat_map(words).map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline(always)]
    pub fn census(&self, place: (i64, i64)) -> Census {
        Census::of(place, &self.0, words, u64::count_ones)
    }
}
