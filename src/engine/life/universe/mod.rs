//! Where cells are kept and stepped. There are three ways, and all give the same generations.

mod band;
mod board;
mod lanes;
mod logic;
mod patchwork;
mod plane;
mod tile;

use super::automata::Rule;
use super::surface::{Join, Surface};
use super::window::{Streak, Window};
use board::Board;
use patchwork::Patchwork;
use plane::Plane;

/// What is known of a whole generation without looking at its cells again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The cells whose state is not 0.
    pub population: u64,
    /// Equal generations of one universe have the same, and others hardly ever.
    pub fingerprint: u64,
}

impl Census {
    fn add(&mut self, part: Self) {
        self.population += part.population;
        self.fingerprint = self.fingerprint.wrapping_add(part.fingerprint);
    }

    fn remove(&mut self, part: Self) {
        self.population -= part.population;
        self.fingerprint = self.fingerprint.wrapping_sub(part.fingerprint);
    }

    /// Takes in the next word of some cells. Where those are is what the fingerprint starts from.
    #[inline(always)]
    fn count(&mut self, word: u64, live_cells: u32) {
        /// Any odd number whose bits look random.
        const STIR: u128 = 0x9E37_79B9_7F4A_7C15;
        let product = u128::from(self.fingerprint ^ word) * STIR;
        self.fingerprint = product as u64 ^ (product >> 64) as u64;
        self.population += u64::from(live_cells);
    }

    /// For the cells at a place, before any is counted.
    fn starting_at((row, col): (i64, i64)) -> Self {
        Self { population: 0, fingerprint: crate::random::mix((row << 32).wrapping_add(col) as u64) }
    }

    /// An empty place must add nothing, since it may be kept or dropped.
    fn unless_empty(self) -> Self {
        if self.population == 0 { Self::default() } else { self }
    }
}

pub trait Universe: Send {
    /// Sets dead cells, rightwards from a place, before the first step. Any that are off the surface are left out.
    fn add(&mut self, x: i64, y: i64, states: &[u8]);

    fn advance(&mut self, generations: u64);

    fn census(&mut self) -> Census;

    /// Puts the ink of its state in each place of `out` whose cell in `window` is not dead.
    fn paint(&self, window: Window, inks: &Inks, out: &mut [u8]);

    /// The cells that are not dead, in reading order.
    fn streaks(&self) -> Vec<Streak>;

    /// A window, grown to hold every cell that is not dead.
    fn grown_to_hold_all(&self, window: Window) -> Window;

    /// About how long a generation takes, in the steps that [`crate::limits::STEPS_PER_BYTE`] counts.
    fn steps_a_generation(&self) -> u64;

    fn copy(&self) -> Box<dyn Universe>;
}

/// What is painted for each state.
pub type Inks = [u8; super::automata::MOST_STATES];

/// The inks that are the states themselves.
pub fn plain_inks() -> Inks {
    std::array::from_fn(|state| state as u8)
}

/// A surface, and where its cells are. Along a side with no end, `area` reaches past any pattern.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub surface: Surface,
    pub area: Window,
}

/// How a universe keeps its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// As bits, for a whole plane or torus.
    Board,
    /// As bits, in the tiles of an open universe that have any.
    Plane,
    /// As bytes, in the tiles of this side that have any.
    Patchwork(i64),
}

impl Storage {
    /// The quickest that can run a rule.
    pub fn of(rule: &Rule, surface: Option<Surface>) -> Self {
        let is_counts_with = |most_states| rule.counts().is_some() && rule.states() <= most_states;
        // A row of bits takes as much room for 1 cell as for 256, which matters only if there are very many rows.
        let is_sliver = |surface: Surface| surface.width < 256 && surface.height > 1 << 16;
        let suits_board = |surface: Surface| surface.is_plain() && !surface.is_endless() && !is_sliver(surface);
        match surface {
            None if is_counts_with(2) => Self::Plane,
            Some(surface) if is_counts_with(3) && suits_board(surface) => Self::Board,
            _ => Self::Patchwork(Patchwork::tile_side(rule)),
        }
    }
}

/// An empty universe. `rules` are for even and odd generations.
pub fn new(rules: [Rule; 2], bounds: Option<Bounds>) -> Box<dyn Universe> {
    let storage = Storage::of(&rules[0], bounds.map(|bounds| bounds.surface));
    match (storage, rules[0].counts().zip(rules[1].counts()), bounds) {
        (Storage::Plane, Some(counts), _) => Box::new(Plane::new(counts.into())),
        (Storage::Board, Some((counts, _)), Some(Bounds { surface, area })) => {
            Box::new(Board::new(counts, rules[0].states(), area, surface.join == Join::TORUS))
        }
        _ => Box::new(Patchwork::new(rules, bounds)),
    }
}

/// The part of some cells, rightwards from `x`, that lies within the columns of `window`, with where it starts.
fn clipped(x: i64, states: &[u8], window: Window) -> (i64, &[u8]) {
    let length = states.len() as i64;
    let start = (window.left - x).clamp(0, length);
    (x + start, &states[start as usize..(window.right() - x).clamp(start, length) as usize])
}

/// The same cells, cut where they pass from one tile of this `side` to the next.
fn cut_by_tiles(mut x: i64, mut states: &[u8], side: i64) -> impl Iterator<Item = (i64, &[u8])> {
    std::iter::from_fn(move || {
        let (part, rest) = states.split_at(states.len().min((side - x.rem_euclid(side)) as usize));
        let start = x;
        (x, states) = (x + part.len() as i64, rest);
        (!part.is_empty()).then_some((start, part))
    })
}

/// Streaks as they are found, in reading order.
#[derive(Default)]
struct Streaks(Vec<Streak>);

impl Streaks {
    fn push(&mut self, streak: Streak) {
        match self.0.last_mut() {
            Some(last) if (last.y, last.x + last.length, last.state) == (streak.y, streak.x, streak.state) => {
                last.length += streak.length;
            }
            _ => self.0.push(streak),
        }
    }

    /// Adds cells that run rightwards from a place.
    fn push_states(&mut self, x: i64, y: i64, states: &[u8]) {
        // Most cells are dead, so they are looked at a word at a time.
        for (x, states) in (x..).step_by(8).zip(states.chunks(8)) {
            let mut bytes = [0; 8];
            bytes[..states.len()].copy_from_slice(states);
            for index in crate::numbers::set_bits(nonzero_bytes(u64::from_le_bytes(bytes))).map(|bit| bit / 8) {
                self.push(Streak { x: x + index as i64, y, length: 1, state: bytes[index] });
            }
        }
    }
}

/// The top bit of each byte that is not 0.
#[inline(always)]
fn nonzero_bytes(word: u64) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7F; 8]);
    (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS
}
