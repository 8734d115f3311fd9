//! A bounded plane or torus, split into bands that run in parallel for a round of generations.

use super::band::{Band, RowShape, Vector};
use super::kernel::{Conway, Kernel, Seeds};
use super::{Census, Inks, Streaks, Universe, clipped, identity_inks};
use crate::engine::life::automata::Counts;
use crate::engine::life::window::Window;
use crate::util::threads::{Task, cores, run_tasks};

/// In a longer round, recomputing the halos would cost more than the synchronisation that it saves.
const MAX_ROUND: usize = 32;
/// A band owns this many rows for each generation of a round, for the same reason.
const ROWS_PER_GENERATION: usize = 8;
/// A band of fewer rows than this is not worth a core.
const MIN_BAND_ROWS: usize = 128;
/// Stepping fewer vectors than this is faster than waking another thread.
const VECTORS_WORTH_SHARING: usize = 1 << 16;

#[derive(Clone)]
pub struct Board {
    counts: Counts,
    area: Window,
    wraps: bool,
    shape: RowShape,
    /// All but the last have as many rows as the first.
    bands: Vec<Band>,
    /// In generations.
    round: usize,
}

impl Board {
    pub fn new(counts: Counts, states: usize, area: Window, wraps: bool) -> Self {
        let height = area.height as usize;
        let shape = RowShape::new(area.width as usize, wraps, states == 3);
        let band_rows = height.div_ceil(cores()).max(MIN_BAND_ROWS).min(height);
        let round = (band_rows / ROWS_PER_GENERATION).clamp(1, MAX_ROUND);
        let band = |top: usize| {
            let rows = top..height.min(top + band_rows);
            // A dead edge cannot be kept dead from within a halo, so the last band is at least as deep as one.
            let rows = if height - rows.end < round { top..height } else { rows };
            let dead_ends = [!wraps && top == 0, !wraps && rows.end == height];
            Band::new(&shape, rows, round, dead_ends)
        };
        let bands = (0..=height - round).step_by(band_rows).map(band).collect();
        Self { counts, area, wraps, shape, bands, round }
    }

    fn band_of(&self, y: usize) -> usize {
        (y / self.bands[0].rows.len()).min(self.bands.len() - 1)
    }

    fn row(&self, y: usize) -> &[Vector] {
        self.bands[self.band_of(y)].row(&self.shape, y)
    }

    /// Copies `depth` rows from its neighbours into each band's halo.
    fn share_edges(&mut self, depth: isize) {
        let height = self.area.height as isize;
        let mut copy = vec![];
        for index in 0..self.bands.len() {
            let (top, bottom) = (self.bands[index].rows.start as isize, self.bands[index].rows.end as isize);
            for y in (top - depth..top).chain(bottom..bottom + depth) {
                if self.wraps || (0..height).contains(&y) {
                    self.row(y.rem_euclid(height) as usize).clone_into(&mut copy);
                    self.bands[index].row_mut(&self.shape, y).copy_from_slice(&copy);
                }
            }
        }
    }

    fn run_round(&mut self, kernel: impl Kernel, generations: usize) {
        self.share_edges(generations as isize);
        let shape = &self.shape;
        let is_worth_sharing = generations * self.area.height as usize * shape.stride() >= VECTORS_WORTH_SHARING;
        let tasks = self.bands.iter_mut().map(|band| -> Task<'_, ()> {
            Box::new(move || {
                crate::util::cpu::with_simd(
                    #[inline(always)]
                    || band.run(shape, kernel, generations),
                );
            })
        });
        run_tasks(if is_worth_sharing { cores() } else { 1 }, tasks.collect());
    }

    #[inline(always)]
    fn count_rows(&self) -> Census {
        let mut total = Census::default();
        for band in &self.bands {
            for y in band.rows.clone() {
                let row = band.row(&self.shape, y);
                for (state, plane) in self.shape.planes() {
                    total.add(Census::of((y as i64, state.into()), &row[plane], |vector| vector.0, u64::count_ones));
                }
            }
        }
        total
    }
}

impl Universe for Board {
    fn add(&mut self, x: i64, y: i64, states: &[u8]) {
        let (x, states) = clipped(x, states, self.area);
        if self.area.contains(x, y) {
            let y = (y - self.area.top) as usize;
            let band = self.band_of(y);
            self.shape.add(self.bands[band].row_mut(&self.shape, y as isize), (x - self.area.left) as usize, states);
        }
    }

    fn advance(&mut self, mut generations: u64) {
        while generations > 0 {
            let round = generations.min(self.round as u64) as usize;
            match self.counts {
                Counts::LIFE => self.run_round(Conway, round),
                Counts::BRIANS_BRAIN => self.run_round(Seeds, round),
                counts => self.run_round(counts, round),
            }
            generations -= round as u64;
        }
    }

    fn census(&mut self) -> Census {
        crate::util::cpu::with_simd(
            #[inline(always)]
            || self.count_rows(),
        )
    }

    fn paint(&self, window: Window, inks: &Inks, out: &mut [u8]) {
        let Some(seen) = window.overlap(self.area) else { return };
        for y in seen.top..seen.bottom() {
            let out = &mut out[window.index_of(seen.left, y)..][..seen.width as usize];
            self.shape.paint(self.row((y - self.area.top) as usize), (seen.left - self.area.left) as usize, inks, out);
        }
    }

    fn list(&self, streaks: &mut Streaks<'_>) {
        let inks = identity_inks();
        let mut states = vec![0; self.area.width as usize];
        for y in 0..self.area.height {
            states.fill(0);
            self.shape.paint(self.row(y as usize), 0, &inks, &mut states);
            streaks.push_states(self.area.left, self.area.top + y, &states);
        }
    }

    fn bounding_box(&self, window: Option<Window>) -> Option<Window> {
        Some(self.area.union_opt(window))
    }

    fn steps_per_generation(&self) -> u64 {
        (self.area.height as usize * self.shape.stride()) as u64
    }

    fn clone_box(&self) -> Box<dyn Universe> {
        Box::new(self.clone())
    }
}
