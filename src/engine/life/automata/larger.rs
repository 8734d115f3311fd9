//! Larger than Life: births and survival by the count of live cells in a wide neighbourhood.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use super::{Automaton, Patch, next_state};
use crate::engine::life::colours;
use crate::pixel::Rgb;

#[derive(Clone, Copy)]
pub enum Shape {
    Square,
    Diamond,
    Circle,
}

impl Shape {
    /// The neighbourhood's half width in the row `down` rows from its centre.
    fn half_width(self, reach: usize, down: usize) -> usize {
        match self {
            Self::Square => reach,
            Self::Diamond => reach - down,
            // Includes the cells whose centres are within `reach + 0.5`.
            Self::Circle => (reach * reach + reach - down * down).isqrt(),
        }
    }

    /// The neighbourhood's size, including the centre cell.
    pub fn cells(self, reach: usize) -> u32 {
        (0..=2 * reach).map(|row| 2 * self.half_width(reach, row.abs_diff(reach)) as u32 + 1).sum()
    }
}

pub struct Larger {
    pub reach: usize,
    pub states: usize,
    pub counts_itself: bool,
    pub survival: RangeInclusive<u32>,
    pub birth: RangeInclusive<u32>,
    pub shape: Shape,
}

/// A rectangle of a neighbourhood, relative to the top left of its bounding square.
struct Strip {
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Larger {
    fn strips(&self) -> Vec<Strip> {
        let mut strips: Vec<Strip> = vec![];
        for row in 0..=2 * self.reach {
            let half = self.shape.half_width(self.reach, row.abs_diff(self.reach));
            let cols = self.reach - half..self.reach + half + 1;
            match strips.last_mut() {
                Some(strip) if strip.cols == cols => strip.rows.end += 1,
                _ => strips.push(Strip { rows: row..row + 1, cols }),
            }
        }
        strips
    }

    #[inline(always)]
    fn step_by_sums(&self, patch: Patch<'_>, sums: &[u32], next: &mut [u8]) {
        let Patch { side, reach, .. } = patch;
        let corners = |row: usize, col: usize| &sums[row * (patch.full_side() + 1) + col..][..side];
        let strips = self.strips();
        let mut counts = vec![0u32; side];
        for (y, next) in next.chunks_exact_mut(side).enumerate() {
            counts.fill(0);
            for Strip { rows, cols } in &strips {
                let (top_left, top_right) = (corners(y + rows.start, cols.start), corners(y + rows.start, cols.end));
                let (bottom_left, bottom_right) = (corners(y + rows.end, cols.start), corners(y + rows.end, cols.end));
                for (x, count) in counts[..side].iter_mut().enumerate() {
                    *count += bottom_right[x] + top_left[x] - bottom_left[x] - top_right[x];
                }
            }
            let own = &patch.cells[(y + reach) * patch.full_side() + reach..][..side];
            for ((next, &state), &count) in next.iter_mut().zip(own).zip(&counts) {
                let lives = if state == 1 {
                    self.survival.contains(&(count - u32::from(!self.counts_itself)))
                } else {
                    self.birth.contains(&count)
                };
                *next = next_state(state, lives, self.states);
            }
        }
    }
}

/// For each cell corner, the live cells above and left of it. Four entries give the count in any rectangle.
fn summed_area_table(patch: Patch<'_>) -> Vec<u32> {
    let stride = patch.full_side() + 1;
    let mut sums = vec![0; stride * stride];
    for (y, cells) in patch.cells.chunks_exact(patch.full_side()).enumerate() {
        let (above, below) = sums[y * stride..].split_at_mut(stride);
        let mut in_row = 0;
        for ((sum, above), &state) in below[1..].iter_mut().zip(&above[1..]).zip(cells) {
            in_row += u32::from(state == 1);
            *sum = above + in_row;
        }
    }
    sums
}

impl Automaton for Larger {
    fn states(&self) -> usize {
        self.states
    }

    fn reach(&self) -> usize {
        self.reach
    }

    fn step(&self, patch: Patch<'_>, next: &mut [u8]) {
        let sums = summed_area_table(patch);
        crate::util::cpu::with_simd(
            #[inline(always)]
            || self.step_by_sums(patch, &sums, next),
        );
    }

    fn colours(&self) -> Vec<Rgb> {
        colours::of_fading(self.states)
    }
}

impl fmt::Display for Larger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = if self.states == 2 { 0 } else { self.states };
        let [survival, birth] =
            [&self.survival, &self.birth].map(|range| format!("{}..{}", range.start(), range.end()));
        let shape = match self.shape {
            Shape::Square => 'M',
            Shape::Diamond => 'N',
            Shape::Circle => 'C',
        };
        write!(f, "R{},C{states},M{},S{survival},B{birth},N{shape}", self.reach, u8::from(self.counts_itself))
    }
}
