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

/// It displays as a pattern file names it.
pub trait Automaton: Display + Send + Sync {
    fn states(&self) -> usize;

    /// How many cells away a neighbour can be.
    fn reach(&self) -> usize {
        1
    }

    /// Gives each cell of a patch its next state, in reading order.
    fn step(&self, patch: Patch<'_>, next: &mut [u8]);

    /// For each state.
    fn colours(&self) -> Vec<Rgb> {
        colours::of_kinds(self.states())
    }

    /// The rule as counts for a birth and for survival, if it is no more than that.
    fn counts(&self) -> Option<Counts> {
        None
    }

    /// The states that a cell in some state counts among its eight neighbours; none if more than counts decide.
    fn counted_by(&self, _state: u8) -> Option<Vec<u8>> {
        None
    }

    /// For a rule whose endless background is born: the rules for even and odd generations that keep it dead.
    fn with_dead_background(&self) -> Option<[Rule; 2]> {
        None
    }

    /// The text of a `.rule` file, for a rule that nobody could know by its name.
    fn definition(&self) -> Option<String> {
        None
    }
}

impl dyn Automaton {
    /// What the middle cell of a square becomes. The square is as wide as the rule reaches.
    pub fn next_of(&self, cells: &[u8]) -> u8 {
        let mut next = [0];
        self.step(Patch { cells, side: 1, reach: self.reach() }, &mut next);
        next[0]
    }

    pub fn has_b0(&self) -> bool {
        self.next_of(&vec![0; (2 * self.reach() + 1).pow(2)]) != 0
    }
}

/// A square of cells, with all their neighbours round it.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    /// In reading order, neighbours and all.
    pub cells: &'a [u8],
    /// Without the neighbours.
    pub side: usize,
    pub reach: usize,
}

impl Patch<'_> {
    fn full_side(self) -> usize {
        self.side + 2 * self.reach
    }

    /// Steps a rule that reaches one cell. `rule` is given a cell amid its eight neighbours, in reading order.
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

/// The place of the cell itself among the nine.
pub const MIDDLE: usize = 4;

/// The next state under a rule in which a cell that dies fades through all the states above 1.
/// `lives` says whether its neighbours give it birth, or keep it alive.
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
