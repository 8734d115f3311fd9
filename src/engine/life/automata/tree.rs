//! A rule as a decision tree, with a level for each neighbour and a last one for the centre cell.

use std::fmt;

use super::{Automaton, Patch};
use crate::pixel::Rgb;

pub struct Tree {
    pub name: String,
    /// One for each state.
    pub colours: Vec<Rgb>,
    /// Indices in the 3×3 neighbourhood, in the order of the tree's levels.
    pub places: &'static [usize],
    /// Each node has a branch for each state: the next node's offset, or at the last level the new state.
    pub branches: Vec<u32>,
    pub root: u32,
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Automaton for Tree {
    fn states(&self) -> usize {
        self.colours.len()
    }

    fn step(&self, patch: Patch<'_>, next: &mut [u8]) {
        patch.for_each_cell(next, |cells| {
            let follow = |node: u32, &place: &usize| self.branches[node as usize + usize::from(cells[place])];
            self.places.iter().fold(self.root, follow) as u8
        });
    }

    fn colours(&self) -> Vec<Rgb> {
        self.colours.clone()
    }
}
