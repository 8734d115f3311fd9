//! Rules on the live cells of the Moore neighbourhood: B/S, non-totalistic and Generations rules.

use std::fmt;
use std::sync::Arc;

use super::{Automaton, MIDDLE, Patch, Rule, next_state};
use crate::engine::life::colours;
use crate::pixel::Rgb;
use crate::util::numbers::set_bits;

/// A neighbourhood has a bit for each of nine cells in reading order, the first of them highest.
const NEIGHBOURHOODS: usize = 1 << 9;
const OWN_BIT: usize = 1 << (8 - MIDDLE);
/// The bit of each neighbour, clockwise from the north.
pub const RING: [usize; 8] = [1 << 7, 1 << 6, 1 << 3, 1, 1 << 1, 1 << 2, 1 << 5, 1 << 8];

/// Bit *n* is set if a cell is born, or survives, with *n* live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
}

impl Counts {
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };
    pub const BRIANS_BRAIN: Self = Self { birth: 1 << 2, survival: 0 };

    fn lives(self, neighbourhood: usize) -> bool {
        let counts = if neighbourhood & OWN_BIT == 0 { self.birth } else { self.survival };
        counts >> (neighbourhood & !OWN_BIT).count_ones() & 1 == 1
    }
}

pub struct Lifelike {
    name: String,
    states: usize,
    /// Whether the middle cell is alive next, by neighbourhood.
    lives: [bool; NEIGHBOURHOODS],
}

impl Lifelike {
    /// `lives` is called with each neighbourhood, and whether its centre cell is alive.
    pub fn new(name: String, states: usize, lives: impl Fn(usize, bool) -> bool) -> Self {
        Self { name, states, lives: std::array::from_fn(|cells| lives(cells, cells & OWN_BIT != 0)) }
    }

    pub fn of_counts(counts: Counts, states: usize) -> Self {
        let digits = |set: u16| set_bits(set.into()).map(|count| count.to_string()).collect();
        let [birth, survival]: [String; 2] = [counts.birth, counts.survival].map(digits);
        Self::new(Self::name_of(&birth, &survival, states), states, |cells, _| counts.lives(cells))
    }

    /// Golly puts survival first in a rule with more than two states.
    pub fn name_of(birth: &str, survival: &str, states: usize) -> String {
        if states == 2 { format!("B{birth}/S{survival}") } else { format!("{survival}/{birth}/{states}") }
    }
}

impl fmt::Display for Lifelike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Automaton for Lifelike {
    fn states(&self) -> usize {
        self.states
    }

    fn step(&self, patch: Patch<'_>, next: &mut [u8]) {
        let full_side = patch.full_side();
        for (y, next) in next.chunks_exact_mut(patch.side).enumerate() {
            let [above, middle, below] = [y, y + 1, y + 2].map(|y| &patch.cells[y * full_side..][..full_side]);
            let column = |x: usize| {
                usize::from(above[x] == 1) << 6 | usize::from(middle[x] == 1) << 3 | usize::from(below[x] == 1)
            };
            // Moving right by a cell drops the west column, and brings in a new one in the east.
            const STAYING: usize = 0b011_011_011;
            let mut cells = column(0) << 1 | column(1);
            for (x, next) in next.iter_mut().enumerate() {
                cells = (cells & STAYING) << 1 | column(x + 2);
                *next = next_state(middle[x + 1], self.lives[cells], self.states);
            }
        }
    }

    fn colours(&self) -> Vec<Rgb> {
        colours::of_fading(self.states)
    }

    fn counts(&self) -> Option<Counts> {
        let with_own = |own: usize| {
            let lives_with = |count: usize| self.lives[RING[..count].iter().sum::<usize>() | own];
            (0..=8).map(|count| u16::from(lives_with(count)) << count).sum()
        };
        let counts = Counts { birth: with_own(0), survival: with_own(OWN_BIT) };
        (0..NEIGHBOURHOODS).all(|cells| counts.lives(cells) == self.lives[cells]).then_some(counts)
    }

    fn counted_by(&self, state: u8) -> Option<Vec<u8>> {
        self.counts().map(|_| if state <= 1 { vec![1] } else { vec![] })
    }

    /// As in Golly, a generation whose background is alive is stored inverted.
    fn with_dead_background(&self) -> Option<[Rule; 2]> {
        const ALL: usize = NEIGHBOURHOODS - 1;
        let between = |is_from_inverted: bool, is_to_inverted: bool| -> Rule {
            let lives = |cells, _| self.lives[if is_from_inverted { cells ^ ALL } else { cells }] != is_to_inverted;
            Arc::new(Self::new(self.name.clone(), 2, lives))
        };
        let stays_alive = self.lives[ALL];
        (self.states == 2).then(|| [between(stays_alive, true), between(true, stays_alive)])
    }
}
