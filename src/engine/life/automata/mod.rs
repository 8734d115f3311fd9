//! The rules by which cells change. A cell has a state from 0 to 255, and 0 is dead.

pub mod changes;
mod larger;
mod lifelike;
pub mod table;
mod tree;

use std::fmt::Display;
use std::sync::Arc;

use super::colours;
use crate::pixel::Rgb;
pub use changes::Changes;
pub use larger::{Larger, Shape};
pub use lifelike::{Counts, Lifelike, RING};
pub use table::Table;
pub use tree::Tree;

pub const MAX_STATES: usize = 256;

pub type Rule = Arc<dyn Automaton>;

/// A cellular automaton's rule. It displays as the rule string of a pattern file.
pub trait Automaton: Display + Send + Sync {
    fn states(&self) -> usize;

    /// The neighbourhood's radius, in cells.
    fn reach(&self) -> usize {
        1
    }

    /// Writes the next state of each cell of `patch`, in row-major order.
    fn step(&self, patch: Patch<'_>, next: &mut [u8]);

    /// The default colour of each state.
    fn colours(&self) -> Vec<Rgb> {
        colours::of_kinds(self.states())
    }

    /// The birth and survival counts, if the rule is outer totalistic.
    fn counts(&self) -> Option<Counts> {
        None
    }

    /// The neighbour states that a cell in this state counts. `None` if the rule depends on more than counts.
    fn counted_by(&self, _state: u8) -> Option<Vec<u8>> {
        None
    }

    /// For a B0 rule: equivalent rules for even and odd generations that keep the infinite background dead.
    fn with_dead_background(&self) -> Option<[Rule; 2]> {
        None
    }

    /// The text of a `.rule` file, for a rule that its name does not identify.
    fn definition(&self) -> Option<String> {
        None
    }
}

impl dyn Automaton {
    /// The next state of the centre cell of one neighbourhood, a square of side `2 * reach + 1`.
    pub fn next_of(&self, cells: &[u8]) -> u8 {
        let mut next = [0];
        self.step(Patch { cells, side: 1, reach: self.reach() }, &mut next);
        next[0]
    }

    pub fn has_b0(&self) -> bool {
        self.next_of(&vec![0; (2 * self.reach() + 1).pow(2)]) != 0
    }
}

/// A square of cells with a border of their neighbours.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    /// Row-major, including the border.
    pub cells: &'a [u8],
    /// Excluding the border.
    pub side: usize,
    pub reach: usize,
}

impl Patch<'_> {
    fn full_side(self) -> usize {
        self.side + 2 * self.reach
    }

    /// Steps a rule of radius 1. `rule` gets each 3×3 neighbourhood in row-major order.
    #[inline(always)]
    fn for_each_cell(self, next: &mut [u8], rule: impl Fn([u8; 9]) -> u8) {
        let row = |y: usize| self.cells[y * self.full_side()..][..self.full_side()].windows(3);
        for (y, next) in next.chunks_exact_mut(self.side).enumerate() {
            for (((next, above), middle), below) in next.iter_mut().zip(row(y)).zip(row(y + 1)).zip(row(y + 2)) {
                *next =
                    rule([above[0], above[1], above[2], middle[0], middle[1], middle[2], below[0], below[1], below[2]]);
            }
        }
    }
}

/// The centre cell's index in a 3×3 neighbourhood.
pub const MIDDLE: usize = 4;

/// The next state under a Generations rule, where a dying cell passes through all states above 1. `lives` says whether
/// the neighbours meet the birth or survival condition.
#[inline(always)]
fn next_state(state: u8, lives: bool, states: usize) -> u8 {
    if state <= 1 && lives {
        1
    } else if state == 0 || usize::from(state) + 1 == states {
        0
    } else {
        state + 1
    }
}
