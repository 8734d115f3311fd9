//! Cell storage and stepping. The three implementations give identical generations.

mod band;
mod board;
mod kernel;
mod lanes;
mod plane;
mod tile;
mod tiled;

use super::automata::Rule;
use super::surface::{Join, Surface};
use super::window::{CellRun, Window};
use crate::util::numbers::set_bits;
use board::Board;
use plane::Plane;
use tiled::TiledUniverse;

/// A generation's population and hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The cells whose state is not 0.
    pub population: u64,
    /// Equal for equal generations of one universe, and almost never otherwise.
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

    /// The census of the tile or row at a position. Each of `parts` is four `words`; `live_cells` counts one word.
    ///
    /// An empty tile gets the default, since it may be either stored or dropped.
    #[inline(always)]
    fn of<T>(
        (row, col): (i64, i64),
        parts: &[T],
        words: impl Fn(&T) -> [u64; 4],
        live_cells: impl Fn(u64) -> u32,
    ) -> Self {
        /// Any odd number whose bits look random.
        const STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;
        let mut key = crate::util::random::mix((row << 32).wrapping_add(col) as u64);
        let mut census = Self::default();
        // The multiplications are independent, so the CPU overlaps them.
        for part in parts {
            let [a, b, c, d] = words(part);
            let population = u64::from(live_cells(a) + live_cells(b) + live_cells(c) + live_cells(d));
            let [second, third] = [key.rotate_left(21), key.rotate_left(42)];
            census.add(Self {
                population,
                fingerprint: folded_multiply(a ^ key, b ^ second).wrapping_add(folded_multiply(c ^ third, d ^ !key)),
            });
            key = key.wrapping_add(STRIDE);
        }
        if census.population == 0 { Self::default() } else { census }
    }
}

#[inline(always)]
fn folded_multiply(one: u64, other: u64) -> u64 {
    let product = u128::from(one) * u128::from(other);
    product as u64 ^ (product >> 64) as u64
}

pub trait Universe: Send {
    /// Sets a horizontal run of dead cells, before the first step. Cells off the surface are ignored.
    fn add(&mut self, x: i64, y: i64, states: &[u8]);

    fn advance(&mut self, generations: u64);

    /// As [`Self::advance`], and appends each new generation's population.
    fn advance_counting(&mut self, generations: u64, populations: &mut Vec<u64>) {
        for _ in 0..generations {
            self.advance(1);
            populations.push(self.census().population);
        }
    }

    fn census(&mut self) -> Census;

    /// Writes to `out` the ink of each non-dead cell in `window`.
    fn paint(&self, window: Window, inks: &Inks, out: &mut [u8]);

    /// Pushes the non-dead cells to `streaks`, in row-major order.
    fn list(&self, streaks: &mut Streaks<'_>);

    /// The bounding box of `window` and every non-dead cell.
    fn bounding_box(&self, window: Option<Window>) -> Option<Window>;

    /// The estimated cost of a generation, in the steps that [`crate::util::limits::STEPS_PER_BYTE`] counts.
    fn steps_per_generation(&self) -> u64;

    fn clone_box(&self) -> Box<dyn Universe>;
}

/// What is painted for each state.
pub type Inks = [u8; super::automata::MAX_STATES];

/// Inks that paint each state as its own number.
pub fn identity_inks() -> Inks {
    std::array::from_fn(|state| state as u8)
}

/// A surface and its rectangle. Along an infinite side, `area` extends past any pattern.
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
    /// As bits, in the occupied tiles of an open universe.
    Plane,
    /// As bytes, in occupied tiles of this side.
    TiledUniverse(i64),
}

impl Storage {
    /// The fastest storage that supports `rule` on `surface`.
    pub fn of(rule: &Rule, surface: Option<Surface>) -> Self {
        let is_counts_with = |max_states| rule.counts().is_some() && rule.states() <= max_states;
        // A row of bits takes as much room for 1 cell as for 256, which matters only if there are very many rows.
        let is_sliver = |surface: Surface| surface.width < 256 && surface.height > 1 << 16;
        let suits_board = |surface: Surface| surface.is_plain() && !surface.is_endless() && !is_sliver(surface);
        match surface {
            None if is_counts_with(2) => Self::Plane,
            Some(surface) if is_counts_with(3) && suits_board(surface) => Self::Board,
            _ => Self::TiledUniverse(TiledUniverse::tile_side(rule)),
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
        _ => Box::new(TiledUniverse::new(rules, bounds)),
    }
}

/// Clips a run of cells that starts at `x` to the columns of `window`. Returns the new start and the cells.
fn clipped(x: i64, states: &[u8], window: Window) -> (i64, &[u8]) {
    let length = states.len() as i64;
    let start = (window.left - x).clamp(0, length);
    (x + start, &states[start as usize..(window.right() - x).clamp(start, length) as usize])
}

/// Splits a run of cells at the boundaries of tiles of this `side`.
fn split_at_tiles(mut x: i64, mut states: &[u8], side: i64) -> impl Iterator<Item = (i64, &[u8])> {
    std::iter::from_fn(move || {
        let (part, rest) = states.split_at(states.len().min((side - x.rem_euclid(side)) as usize));
        let start = x;
        (x, states) = (x + part.len() as i64, rest);
        (!part.is_empty()).then_some((start, part))
    })
}

/// Merges adjacent runs of one state, and passes them to a visitor.
pub struct Streaks<'a> {
    open: Option<CellRun>,
    visit: &'a mut dyn FnMut(CellRun),
}

impl Streaks<'_> {
    /// Calls `visit` with each run, in row-major order.
    pub fn for_each(universe: &dyn Universe, visit: &mut dyn FnMut(CellRun)) {
        let mut streaks = Streaks { open: None, visit };
        universe.list(&mut streaks);
        streaks.open.into_iter().for_each(visit);
    }

    fn push(&mut self, streak: CellRun) {
        match &mut self.open {
            Some(open) if (open.y, open.x + open.length, open.state) == (streak.y, streak.x, streak.state) => {
                open.length += streak.length;
            }
            open => open.replace(streak).into_iter().for_each(&mut self.visit),
        }
    }

    /// Adds a horizontal run of states that starts at (`x`, `y`).
    fn push_states(&mut self, x: i64, y: i64, states: &[u8]) {
        // Most cells are dead, so the others are first found 64 at a time.
        for (x, states) in (x..).step_by(64).zip(states.chunks(64)) {
            let alive = nonzero_mask(states);
            if states.iter().fold(0, |all, state| all | state) == 1 {
                self.push_bits(x, y, alive);
                continue;
            }
            for index in set_bits(alive) {
                self.push(CellRun { x: x + index as i64, y, length: 1, state: states[index] });
            }
        }
    }

    /// Adds cells in state 1 from a bit mask, whose lowest bit is the leftmost.
    fn push_bits(&mut self, x: i64, y: i64, cells: u64) {
        for (first, last) in set_bits(cells & !(cells << 1)).zip(set_bits(cells & !(cells >> 1))) {
            self.push(CellRun { x: x + first as i64, y, length: (last - first + 1) as i64, state: 1 });
        }
    }
}

/// A bit for each of up to 64 states that is not 0.
#[inline(always)]
fn nonzero_mask(states: &[u8]) -> u64 {
    /// Multiplying by this gathers the top bit of each byte into the highest byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let (words, rest) = states.as_chunks();
    let of_rest = rest.iter().rev().fold(0, |bits, &state| bits << 1 | u64::from(state != 0));
    let of_word = |&bytes| nonzero_bytes(u64::from_le_bytes(bytes)).wrapping_mul(GATHER) >> 56;
    words.iter().rev().fold(of_rest, |bits, bytes| bits << 8 | of_word(bytes))
}

/// The top bit of each byte that is not 0.
#[inline(always)]
fn nonzero_bytes(word: u64) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7F; 8]);
    (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS
}
