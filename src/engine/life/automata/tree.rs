//! A rule as a tree of choices, one for each neighbour and last for the cell itself.

use std::fmt;

use super::{Automaton, Patch};
use crate::pixel::Rgb;

pub struct Tree {
    pub name: String,
    /// There is a state for each.
    pub colours: Vec<Rgb>,
    /// The places among the nine cells, in the order that they are asked about.
    pub places: &'static [usize],
    /// Each node has a branch for each state: where the next node starts, or from the last node the new state.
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
