//! A rule as a table of transitions. The first that matches a cell applies.

use std::fmt;

use super::{Automaton, MAX_STATES, MIDDLE, Patch};
use crate::pixel::Rgb;
use crate::util::numbers::set_bits;

/// A bit set of states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct States([u64; MAX_STATES / 64]);

impl States {
    pub fn iter(self) -> impl Iterator<Item = u8> {
        let of_word = |(index, word)| set_bits(word).map(move |bit| (64 * index + bit) as u8);
        self.0.into_iter().enumerate().flat_map(of_word)
    }
}

impl FromIterator<u8> for States {
    fn from_iter<T: IntoIterator<Item = u8>>(states: T) -> Self {
        let mut set = Self::default();
        for state in states {
            set.0[usize::from(state / 64)] |= 1 << (state % 64);
        }
        set
    }
}

/// The transitions for one state of the centre cell, 64 to a word.
#[derive(Clone, Default)]
struct Transitions {
    /// Indexed by word, neighbour and state: a bit for each transition that accepts that state there.
    masks: Vec<u64>,
    outcomes: Vec<u8>,
}

pub struct Table {
    name: String,
    colours: Vec<Rgb>,
    /// Each neighbour's index in the 3×3 neighbourhood.
    places: &'static [usize],
    by_state: Vec<Transitions>,
}

impl Table {
    /// An empty table with one state for each colour.
    pub fn new(name: String, colours: Vec<Rgb>, places: &'static [usize]) -> Self {
        Self { name, by_state: vec![Transitions::default(); colours.len()], colours, places }
    }

    pub fn add(&mut self, own: u8, neighbours: &[States], becomes: u8) {
        let states = self.states();
        let Transitions { masks, outcomes } = &mut self.by_state[usize::from(own)];
        let (word, bit) = (outcomes.len() / 64, outcomes.len() % 64);
        let words_each = neighbours.len() * states;
        masks.resize((word + 1) * words_each, 0);
        for (by_state, allowed) in masks[word * words_each..].chunks_exact_mut(states).zip(neighbours) {
            allowed.iter().for_each(|state| by_state[usize::from(state)] |= 1 << bit);
        }
        outcomes.push(becomes);
    }

    fn next(&self, cells: [u8; 9]) -> u8 {
        let states = self.states();
        let Transitions { masks, outcomes } = &self.by_state[usize::from(cells[MIDDLE])];
        for (word, masks) in masks.chunks_exact(self.places.len() * states).enumerate() {
            let allowed = |(neighbour, &place): (usize, &usize)| masks[neighbour * states + usize::from(cells[place])];
            let matches = self.places.iter().enumerate().map(allowed).fold(u64::MAX, |all, some| all & some);
            if matches != 0 {
                return outcomes[64 * word + matches.trailing_zeros() as usize];
            }
        }
        cells[MIDDLE]
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Automaton for Table {
    fn states(&self) -> usize {
        self.by_state.len()
    }

    fn step(&self, patch: Patch<'_>, next: &mut [u8]) {
        // Most of a patch is usually empty.
        let of_empty = self.next([0; 9]);
        patch.for_each_cell(next, |cells| if cells == [0; 9] { of_empty } else { self.next(cells) });
    }

    fn colours(&self) -> Vec<Rgb> {
        self.colours.clone()
    }
}
