//! Any rule on any surface: a byte per cell, in sparse tiles. Only tiles near a change are stepped.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Bounds, Census, Inks, Streaks, Universe, clipped, nonzero_bytes, split_at_tiles};
use crate::engine::life::automata::{Patch, Rule};
use crate::engine::life::surface::Join;
use crate::engine::life::window::Window;
use crate::util::threads;

/// A tile's row and column.
type TileCoord = (i64, i64);

/// Smaller tiles would spend their time on looking up their neighbours, and larger ones on cells that are at rest.
const MIN_SIDE: usize = 32;
/// Stepping fewer cells than this is faster than waking another thread.
const CELLS_PER_TASK: usize = 1 << 15;

#[derive(Clone)]
struct Tile {
    /// Row-major. Clones of a universe share tiles, copy on write.
    states: Arc<[u8]>,
    census: Census,
}

/// A tile's next generation, and the bounding box of the cells that changed.
struct TileUpdate {
    coord: TileCoord,
    tile: Tile,
    changed: Window,
}

#[derive(Clone)]
pub struct TiledUniverse {
    /// For even and odd generations.
    rules: [Rule; 2],
    bounds: Option<Bounds>,
    side: i64,
    generation: u64,
    tiles: FxHashMap<TileCoord, Tile>,
    /// The tiles that the next step computes.
    awake: FxHashSet<TileCoord>,
    census: Census,
}

impl TiledUniverse {
    /// A tile is at least as wide as its two borders together, since those are copied for each step.
    pub fn tile_side(rule: &Rule) -> i64 {
        (2 * rule.reach()).next_power_of_two().max(MIN_SIDE) as i64
    }

    pub fn new(rules: [Rule; 2], bounds: Option<Bounds>) -> Self {
        let side = Self::tile_side(&rules[0]);
        let born = bounds.filter(|_| rules[0].has_b0());
        let awake = born.into_iter().flat_map(|bounds| bounds.area.tiles(side)).collect();
        Self { rules, bounds, side, generation: 0, tiles: FxHashMap::default(), awake, census: Census::default() }
    }

    fn reach(&self) -> i64 {
        self.rules[0].reach() as i64
    }

    fn coord_of(&self, x: i64, y: i64) -> TileCoord {
        (y.div_euclid(self.side), x.div_euclid(self.side))
    }

    fn on_surface(&self, window: Window) -> Option<Window> {
        self.bounds.map_or(Some(window), |bounds| window.overlap(bounds.area))
    }

    /// Visits each position in `window` that is within reach past a joined edge, with the cell that it maps to.
    fn for_each_past_edge(&self, window: Window, mut visit: impl FnMut((i64, i64), (i64, i64))) {
        let joined = self.bounds.filter(|bounds| bounds.surface.join != Join::Nothing && !bounds.area.holds(window));
        let Some(Bounds { surface, area }) = joined else { return };
        let Some(near) = window.overlap(area.grown(self.reach())) else { return };
        for y in near.top..near.bottom() {
            let is_past_end = !(area.top..area.bottom()).contains(&y);
            let skipped = if is_past_end { near.left..near.left } else { area.left..area.right() };
            for x in (near.left..skipped.start.min(near.right())).chain(skipped.end.max(near.left)..near.right()) {
                if let Some((across, down)) = surface.cell_at(x - area.left, y - area.top) {
                    visit((x, y), (area.left + across, area.top + down));
                }
            }
        }
    }

    /// Calls `visit` with each stored row span in `window`, and its index in the window.
    fn for_each_span(&self, window: Window, mut visit: impl FnMut(usize, &[u8])) {
        for coord in window.tiles(self.side) {
            let own = Window::of_tile(coord, self.side);
            let (Some(tile), Some(seen)) = (self.tiles.get(&coord), own.overlap(window)) else { continue };
            for y in seen.top..seen.bottom() {
                visit(window.index_of(seen.left, y), &tile.states[own.index_of(seen.left, y)..][..seen.width as usize]);
            }
        }
    }

    /// The states in `window`, including cells across joined edges.
    fn gather(&self, window: Window) -> Vec<u8> {
        let mut cells = vec![0; window.cells()];
        self.for_each_span(window, |index, states| cells[index..][..states.len()].copy_from_slice(states));
        self.for_each_past_edge(window, |(x, y), (seen_x, seen_y)| {
            let coord = self.coord_of(seen_x, seen_y);
            let index = Window::of_tile(coord, self.side).index_of(seen_x, seen_y);
            cells[window.index_of(x, y)] = self.tiles.get(&coord).map_or(0, |tile| tile.states[index]);
        });
        cells
    }

    /// Returns `None` if the tile does not change.
    fn step_tile(&self, coord: TileCoord) -> Option<TileUpdate> {
        let own = Window::of_tile(coord, self.side);
        let kept = self.on_surface(own)?;
        let (side, rule) = (self.side as usize, &self.rules[(self.generation % 2) as usize]);
        let mut states = vec![0; own.cells()];
        rule.step(Patch { cells: &self.gather(own.grown(self.reach())), side, reach: rule.reach() }, &mut states);
        if kept != own {
            for (y, row) in (own.top..).zip(states.chunks_exact_mut(side)) {
                (own.left..).zip(row).filter(|(x, _)| !kept.contains(*x, y)).for_each(|(_, state)| *state = 0);
            }
        }
        let changed = differences(own, &states, self.tiles.get(&coord).map(|tile| &*tile.states))?;
        Some(TileUpdate { coord, tile: Tile { census: census_of(coord, &states), states: states.into() }, changed })
    }

    /// Schedules for the next step every tile with a neighbour in `changed`.
    fn wake(&mut self, changed: Window) {
        let mut awake = std::mem::take(&mut self.awake);
        let seeing = changed.grown(self.reach());
        awake.extend(self.on_surface(seeing).into_iter().flat_map(|seeing| seeing.tiles(self.side)));
        // Adjacency across a join is symmetric.
        self.for_each_past_edge(seeing, |_, (x, y)| awake.extend([self.coord_of(x, y)]));
        self.awake = awake;
    }

    fn step(&mut self) {
        // A tile that is stable under one rule need not be under the other.
        if self.generation == 0 || !Arc::ptr_eq(&self.rules[0], &self.rules[1]) {
            self.census();
            let coords: Vec<TileCoord> = self.tiles.keys().copied().collect();
            coords.into_iter().for_each(|coord| self.wake(Window::of_tile(coord, self.side)));
        }
        let coords: Vec<TileCoord> = self.awake.drain().collect();
        let batches = coords.chunks(CELLS_PER_TASK.div_ceil((self.side * self.side) as usize));
        let updates: Vec<Vec<TileUpdate>> =
            threads::each(batches, |batch| batch.iter().filter_map(|&coord| self.step_tile(coord)).collect());
        for TileUpdate { coord, tile, changed } in updates.into_iter().flatten() {
            self.census.add(tile.census);
            let old =
                if tile.census.population == 0 { self.tiles.remove(&coord) } else { self.tiles.insert(coord, tile) };
            self.census.remove(old.map(|old| old.census).unwrap_or_default());
            self.wake(changed);
        }
        self.generation += 1;
    }
}

/// The bounding box of the cells of a tile that differ from `old`, or from 0 if there is no `old`.
fn differences(own: Window, states: &[u8], old: Option<&[u8]>) -> Option<Window> {
    let old_words = old.map(|old| old.as_chunks::<8>().0);
    let words_per_row = own.width as usize / 8;
    let mut all: Option<Window> = None;
    for (index, &word) in states.as_chunks::<8>().0.iter().enumerate() {
        let differing = u64::from_le_bytes(word) ^ old_words.map_or(0, |old| u64::from_le_bytes(old[index]));
        if differing != 0 {
            let (first, last) = (i64::from(differing.trailing_zeros() / 8), i64::from(differing.ilog2() / 8));
            let (x, y) = (8 * (index % words_per_row) as i64, (index / words_per_row) as i64);
            let cells = Window { left: own.left + x + first, top: own.top + y, width: last - first + 1, height: 1 };
            all = Some(cells.union_opt(all));
        }
    }
    all
}

fn census_of(coord: TileCoord, states: &[u8]) -> Census {
    let parts = states.as_chunks::<8>().0.as_chunks().0;
    Census::of(coord, parts, |words| words.map(u64::from_le_bytes), |word| nonzero_bytes(word).count_ones())
}

impl Universe for TiledUniverse {
    fn add(&mut self, x: i64, y: i64, states: &[u8]) {
        let Some(kept) = self.on_surface(Window { left: x, top: y, width: states.len() as i64, height: 1 }) else {
            return;
        };
        let (x, states) = clipped(x, states, kept);
        for (x, states) in
            split_at_tiles(x, states, self.side).filter(|(_, states)| states.iter().any(|&state| state != 0))
        {
            let coord = self.coord_of(x, y);
            let own = Window::of_tile(coord, self.side);
            let empty = || Tile { states: vec![0; own.cells()].into(), census: Census::default() };
            let cells = Arc::make_mut(&mut self.tiles.entry(coord).or_insert_with(empty).states);
            for (cell, &state) in cells[own.index_of(x, y)..].iter_mut().zip(states).filter(|(_, state)| **state != 0) {
                *cell = state;
            }
        }
    }

    fn advance(&mut self, generations: u64) {
        (0..generations).for_each(|_| self.step());
    }

    fn census(&mut self) -> Census {
        // After generation 0, each step updates the count.
        if self.generation == 0 {
            self.census = Census::default();
            for (&coord, tile) in &mut self.tiles {
                tile.census = census_of(coord, &tile.states);
                self.census.add(tile.census);
            }
        }
        self.census
    }

    fn paint(&self, window: Window, inks: &Inks, out: &mut [u8]) {
        self.for_each_span(window, |index, states| {
            for (out, &state) in out[index..].iter_mut().zip(states) {
                *out = if state == 0 { *out } else { inks[usize::from(state)] };
            }
        });
    }

    fn list(&self, streaks: &mut Streaks<'_>) {
        let mut tiles: Vec<_> = self.tiles.iter().collect();
        tiles.sort_unstable_by_key(|&(&coord, _)| coord);
        for side_by_side in tiles.chunk_by(|((row, _), _), ((other_row, _), _)| row == other_row) {
            for down in 0..self.side {
                for &(&coord, tile) in side_by_side {
                    let own = Window::of_tile(coord, self.side);
                    let row = &tile.states[(down * self.side) as usize..][..self.side as usize];
                    streaks.push_states(own.left, own.top + down, row);
                }
            }
        }
    }

    fn bounding_box(&self, window: Option<Window>) -> Option<Window> {
        self.tiles.iter().fold(window, |window, (&coord, tile)| {
            let own = Window::of_tile(coord, self.side);
            let outside = if window.is_some_and(|window| window.holds(own)) {
                None
            } else {
                differences(own, &tile.states, None)
            };
            outside.map(|cells| cells.union_opt(window)).or(window)
        })
    }

    fn steps_per_generation(&self) -> u64 {
        (self.tiles.len() + self.awake.len()) as u64 * (self.side * self.side) as u64
    }

    fn clone_box(&self) -> Box<dyn Universe> {
        Box::new(self.clone())
    }
}
