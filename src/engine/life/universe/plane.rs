//! An open universe of two states, as tiles of bits.
//!
//! A tile stores its last even and odd generations. It sleeps while it and the cells round it are the same as two
//! generations ago. So still lifes and blinkers, which are most of any pattern's ash, cost nothing.

use rustc_hash::FxHashMap;

use super::kernel::{Conway, Kernel};
use super::tile::{BitTile, SIDE};
use super::{Census, Inks, Streaks, Universe, nonzero_mask, split_at_tiles};
use crate::engine::life::automata::Counts;
use crate::engine::life::window::Window;
use crate::util::numbers::set_bits;

/// A tile's row and column.
type TileCoord = (i64, i64);

/// The index of a sentinel tile that is always empty, and stands for any that is not stored.
const EMPTY_TILE: u32 = 0;
const TILE_SIDE: i64 = SIDE as i64;
/// Empty tiles are dropped once there are twice as many tiles as the last sweep left, and this many more.
const TILES_BEFORE_SWEEP: usize = 256;
/// A tile takes as long as this many vectors of a bounded board.
const STEPS_PER_TILE: u64 = 16;

#[derive(Clone)]
struct Tile {
    coord: TileCoord,
    /// The indices of its 3×3 neighbourhood of tiles, in row-major order.
    neighbours: [u32; 9],
    /// The last generation that it was woken for.
    woken_for: u64,
    /// For its even and odd generations, as last counted.
    censuses: [Census; 2],
    is_counted: bool,
}

#[derive(Clone)]
pub struct Plane {
    /// For even and odd generations, as are the other pairs.
    rules: [Counts; 2],
    generation: u64,
    tiles: Vec<Tile>,
    /// Indexed by tile.
    squares: [Vec<BitTile>; 2],
    indices: FxHashMap<TileCoord, u32>,
    /// The tiles that the next step computes.
    awake: Vec<u32>,
    /// Each tile just stepped, with a mask of the tiles that its changes touch. After a step, only those that changed.
    stepped: Vec<(u32, u32)>,
    uncounted: Vec<u32>,
    censuses: [Census; 2],
    tiles_at_next_sweep: usize,
}

impl Plane {
    pub fn new(rules: [Counts; 2]) -> Self {
        let mut plane = Self {
            rules,
            generation: 0,
            tiles: vec![],
            squares: Default::default(),
            indices: FxHashMap::default(),
            awake: vec![],
            stepped: vec![],
            uncounted: vec![],
            censuses: Default::default(),
            tiles_at_next_sweep: TILES_BEFORE_SWEEP,
        };
        plane.push_tile((0, 0));
        plane
    }

    fn phase(&self) -> usize {
        (self.generation % 2) as usize
    }

    fn push_tile(&mut self, coord: TileCoord) -> u32 {
        let censuses = Default::default();
        self.tiles.push(Tile { coord, neighbours: [EMPTY_TILE; 9], woken_for: 0, censuses, is_counted: true });
        self.squares.iter_mut().for_each(|squares| squares.push(BitTile::EMPTY));
        self.tiles.len() as u32 - 1
    }

    fn new_tile(&mut self, coord: TileCoord) -> u32 {
        let index = self.push_tile(coord);
        self.indices.insert(coord, index);
        for direction in 0..9 {
            if let Some(&other) = self.indices.get(&beside(coord, direction)) {
                self.tiles[index as usize].neighbours[direction] = other;
                self.tiles[other as usize].neighbours[8 - direction] = index;
            }
        }
        index
    }

    #[inline(always)]
    fn mark_uncounted(&mut self, index: u32) {
        if std::mem::take(&mut self.tiles[index as usize].is_counted) {
            self.uncounted.push(index);
        }
    }

    /// Schedules for the next step each tile of a 3×3 neighbourhood that has a bit in `touched`.
    #[inline(always)]
    fn wake_around(&mut self, index: u32, touched: u32) {
        let next = self.generation + 1;
        for direction in set_bits(touched.into()) {
            let tile = &self.tiles[index as usize];
            let other = match tile.neighbours[direction] {
                EMPTY_TILE => self.new_tile(beside(tile.coord, direction)),
                other => other,
            };
            if std::mem::replace(&mut self.tiles[other as usize].woken_for, next) != next {
                self.awake.push(other);
            }
        }
    }

    /// The first two steps have no earlier generation of the same parity to compare with.
    fn wake_all(&mut self) {
        for index in 1..self.tiles.len() {
            self.wake_around(index as u32, self.squares[0][index].touched() | self.squares[1][index].touched());
        }
    }

    #[inline(always)]
    fn step(&mut self, kernel: impl Kernel) {
        let [even, odd] = &mut self.squares;
        let (old, new) = if self.generation.is_multiple_of(2) { (&even[..], odd) } else { (&odd[..], even) };
        let mut stepped = std::mem::take(&mut self.stepped);
        stepped.clear();
        // Waking has its own loop, so that its branch mispredictions do not stall the arithmetic.
        for &index in &self.awake {
            let neighbours = &self.tiles[index as usize].neighbours;
            let trio = |first: usize| {
                [
                    &old[neighbours[first] as usize],
                    &old[neighbours[first + 1] as usize],
                    &old[neighbours[first + 2] as usize],
                ]
            };
            let next = BitTile::next(kernel, [trio(0), trio(3), trio(6)]);
            let before_last = std::mem::replace(&mut new[index as usize], next);
            stepped.push((index, next.differences(&before_last).touched()));
        }
        self.generation += 1;
        self.awake.clear();
        stepped.retain(|&(_, touched)| touched != 0);
        for &(index, touched) in &stepped {
            self.mark_uncounted(index);
            self.wake_around(index, touched);
        }
        self.stepped = stepped;
    }

    #[inline(always)]
    fn count(&mut self) {
        for index in self.uncounted.drain(..) {
            let tile = &mut self.tiles[index as usize];
            tile.is_counted = true;
            for phase in 0..2 {
                let census = self.squares[phase][index as usize].census(tile.coord);
                self.censuses[phase].remove(std::mem::replace(&mut tile.censuses[phase], census));
                self.censuses[phase].add(census);
            }
        }
    }

    /// Brings the population up to date after one step, and leaves the fingerprint to [`Self::count`].
    #[inline(always)]
    fn count_last_step(&mut self) -> u64 {
        let phase = self.phase();
        let total = &mut self.censuses[phase].population;
        for &(index, _) in &self.stepped {
            let population = self.squares[phase][index as usize].population();
            *total += population;
            *total -= std::mem::replace(&mut self.tiles[index as usize].censuses[phase].population, population);
        }
        *total
    }

    /// Drops the tiles that are empty and asleep, such as those that a glider has passed through.
    fn sweep(&mut self) {
        self.census();
        let is_needed = |tile: &Tile| tile.woken_for > self.generation || tile.censuses != [Census::default(); 2];
        let mut new_indices = vec![EMPTY_TILE; self.tiles.len()];
        let mut kept = 1;
        for (old, new_index) in new_indices.iter_mut().enumerate().skip(1) {
            if is_needed(&self.tiles[old]) {
                self.tiles.swap(kept, old);
                self.squares.iter_mut().for_each(|squares| squares[kept] = squares[old]);
                *new_index = kept as u32;
                kept += 1;
            }
        }
        self.tiles.truncate(kept);
        self.squares.iter_mut().for_each(|squares| squares.truncate(kept));
        let links = self.tiles.iter_mut().flat_map(|tile| &mut tile.neighbours);
        for index in links.chain(&mut self.awake).chain(self.indices.values_mut()) {
            *index = new_indices[*index as usize];
        }
        self.indices.retain(|_, index| *index != EMPTY_TILE);
        self.tiles_at_next_sweep = 2 * kept + TILES_BEFORE_SWEEP;
    }

    /// Each tile's coordinates and current cells.
    fn present(&self) -> impl Iterator<Item = (TileCoord, &BitTile)> {
        self.tiles.iter().map(|tile| tile.coord).zip(&self.squares[self.phase()]).skip(1)
    }
}

/// A tile of the 3×3 neighbourhood, by its row-major index.
fn beside((row, col): TileCoord, direction: usize) -> TileCoord {
    (row + direction as i64 / 3 - 1, col + direction as i64 % 3 - 1)
}

impl Universe for Plane {
    fn add(&mut self, x: i64, y: i64, states: &[u8]) {
        for (x, states) in split_at_tiles(x, states, TILE_SIDE) {
            let cells = nonzero_mask(states) as u32;
            if cells != 0 {
                let coord = (y.div_euclid(TILE_SIDE), x.div_euclid(TILE_SIDE));
                let index = self.indices.get(&coord).copied().unwrap_or_else(|| self.new_tile(coord));
                let square = &mut self.squares[0][index as usize];
                square.add_to_row(y.rem_euclid(TILE_SIDE) as usize, cells << x.rem_euclid(TILE_SIDE));
                self.mark_uncounted(index);
            }
        }
    }

    fn advance(&mut self, generations: u64) {
        for _ in 0..generations {
            if self.generation < 2 {
                self.wake_all();
            } else if self.tiles.len() >= self.tiles_at_next_sweep {
                self.sweep();
            }
            crate::util::cpu::with_simd(
                #[inline(always)]
                || match self.rules[self.phase()] {
                    Counts::LIFE => self.step(Conway),
                    counts => self.step(counts),
                },
            );
        }
    }

    /// A census of each generation would also hash it, and take as long as stepping it.
    fn advance_counting(&mut self, generations: u64, populations: &mut Vec<u64>) {
        self.census();
        for _ in 0..generations {
            self.advance(1);
            populations.push(crate::util::cpu::with_simd(
                #[inline(always)]
                || self.count_last_step(),
            ));
        }
    }

    fn census(&mut self) -> Census {
        crate::util::cpu::with_simd(
            #[inline(always)]
            || self.count(),
        );
        self.censuses[self.phase()]
    }

    fn paint(&self, window: Window, inks: &Inks, out: &mut [u8]) {
        for coord in window.tiles(TILE_SIDE) {
            let tile = Window::of_tile(coord, TILE_SIDE);
            let (Some(&index), Some(seen)) = (self.indices.get(&coord), tile.overlap(window)) else { continue };
            let square = &self.squares[self.phase()][index as usize];
            for y in seen.top..seen.bottom() {
                let cells = u64::from(square.row((y - tile.top) as usize)) >> (seen.left - tile.left);
                let out = &mut out[window.index_of(seen.left, y)..];
                set_bits(cells & !(u64::MAX << seen.width)).for_each(|bit| out[bit] = inks[1]);
            }
        }
    }

    fn list(&self, streaks: &mut Streaks<'_>) {
        let mut squares: Vec<_> = self.present().filter(|(_, square)| square.columns() != 0).collect();
        squares.sort_unstable_by_key(|&(coord, _)| coord);
        for side_by_side in squares.chunk_by(|((row, _), _), ((other_row, _), _)| row == other_row) {
            for y in 0..SIDE {
                for &((row, col), square) in side_by_side {
                    streaks.push_bits(col * TILE_SIDE, row * TILE_SIDE + y as i64, square.row(y).into());
                }
            }
        }
    }

    fn bounding_box(&self, mut window: Option<Window>) -> Option<Window> {
        for (coord, square) in self.present() {
            let tile = Window::of_tile(coord, TILE_SIDE);
            let columns = if window.is_some_and(|window| window.holds(tile)) { 0 } else { square.columns() };
            if columns != 0 {
                let rows: u32 = (0..SIDE).map(|y| u32::from(square.row(y) != 0) << y).sum();
                let extent =
                    |bits: u32| (i64::from(bits.trailing_zeros()), i64::from(bits.ilog2() + 1 - bits.trailing_zeros()));
                let ((left, width), (top, height)) = (extent(columns), extent(rows));
                window = Some(Window { left: tile.left + left, top: tile.top + top, width, height }.union_opt(window));
            }
        }
        window
    }

    fn steps_per_generation(&self) -> u64 {
        self.tiles.len() as u64 * STEPS_PER_TILE
    }

    fn clone_box(&self) -> Box<dyn Universe> {
        Box::new(self.clone())
    }
}
