//! Bit-sliced neighbour counting, for as many cells at once as a word has bits.

use super::lanes::Bits;
use crate::engine::life::automata::Counts;

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub struct Sum<B> {
    ones: B,
    twos: B,
}

impl<B: Bits> Sum<B> {
    #[inline(always)]
    fn of_two(one: B, other: B) -> Self {
        Self { ones: one ^ other, twos: one & other }
    }

    /// `self` must be at most 2.
    #[inline(always)]
    fn plus(self, third: B) -> Self {
        Self { ones: self.ones ^ third, twos: self.twos | self.ones & third }
    }
}

/// Cells with their horizontal sums. Each row is summed once, and serves three rows of the next generation.
#[derive(Clone, Copy)]
pub struct Row<B> {
    pub own: B,
    beside: Sum<B>,
    all_three: Sum<B>,
}

impl<B: Bits> Row<B> {
    #[inline(always)]
    pub fn new(west: B, own: B, east: B) -> Self {
        let beside = Sum::of_two(west, east);
        Self { own, beside, all_three: beside.plus(own) }
    }
}

pub trait Kernel: Copy + Send + Sync {
    /// Which cells of the `middle` row are alive next.
    fn next<B: Bits>(self, above: Row<B>, middle: Row<B>, below: Row<B>) -> B;
}

/// The neighbour count: its lowest bit, and four carry bits that are each worth two.
#[inline(always)]
fn neighbours<B: Bits>(above: Row<B>, middle: Row<B>, below: Row<B>) -> (B, [B; 4]) {
    let ones = Sum::of_two(above.all_three.ones, below.all_three.ones).plus(middle.beside.ones);
    (ones.ones, [above.all_three.twos, below.all_three.twos, middle.beside.twos, ones.twos])
}

#[inline(always)]
fn exactly_one<B: Bits>([a, b, c, d]: [B; 4]) -> B {
    (a ^ b ^ c ^ d) & ((a | b) ^ (c | d))
}

/// B3/S23, in fewer operations than its [`Counts`] take.
#[derive(Clone, Copy)]
pub struct Conway;

impl Kernel for Conway {
    #[inline(always)]
    fn next<B: Bits>(self, above: Row<B>, middle: Row<B>, below: Row<B>) -> B {
        let (is_odd, twos) = neighbours(above, middle, below);
        exactly_one(twos) & (is_odd | middle.own)
    }
}

/// B2/S, the rule of Brian's Brain, specialised as [`Conway`] is.
#[derive(Clone, Copy)]
pub struct Seeds;

impl Kernel for Seeds {
    #[inline(always)]
    fn next<B: Bits>(self, above: Row<B>, middle: Row<B>, below: Row<B>) -> B {
        let (is_odd, twos) = neighbours(above, middle, below);
        exactly_one(twos) & !(is_odd | middle.own)
    }
}

#[inline(always)]
fn select<B: Bits>(choice: B, no: B, yes: B) -> B {
    no ^ choice & (no ^ yes)
}

impl Counts {
    /// Which cells would be alive next, if they all had `count` neighbours.
    #[inline(always)]
    fn with<B: Bits>(self, count: usize, own: B) -> B {
        let everywhere = |set: u16| if set >> count & 1 == 1 { !B::NONE } else { B::NONE };
        select(own, everywhere(self.birth), everywhere(self.survival))
    }

    /// Which cells would be alive next with `min + more` neighbours.
    #[inline(always)]
    fn with_at_least<B: Bits>(self, min: usize, more: Sum<B>, own: B) -> B {
        let lower = select(more.ones, self.with(min, own), self.with(min + 1, own));
        select(more.twos, lower, select(more.ones, self.with(min + 2, own), self.with(min + 3, own)))
    }
}

impl Kernel for Counts {
    #[inline(always)]
    fn next<B: Bits>(self, above: Row<B>, middle: Row<B>, below: Row<B>) -> B {
        let (ones, [a, b, c, d]) = neighbours(above, middle, below);
        let of_three = Sum::of_two(a, b).plus(c);
        let of_all = Sum::of_two(of_three.ones, d);
        let low = Sum { ones, twos: of_all.ones };
        let fours = Sum::of_two(of_three.twos, of_all.twos);
        let below_eight =
            select(fours.ones, self.with_at_least(0, low, middle.own), self.with_at_least(4, low, middle.own));
        select(fours.twos, below_eight, self.with(8, middle.own))
    }
}
