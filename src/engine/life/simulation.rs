//! A universe with its rule and its viewport.

use super::automata::Rule;
use super::surface::{Edge, Join, Surface};
use super::universe::{self, Bounds, Census, Inks, Storage, Streaks, Universe};
use super::window::{CellRun, Window};
use crate::util::cancel;

pub struct Life {
    universe: Box<dyn Universe>,
    pub rule: Rule,
    /// None for an open edge.
    pub surface: Option<Surface>,
    pub generation: u64,
    census: Census,
    /// Whether a B0 rule turns the infinite background alive, so that cells are shown inverted.
    pub is_inverted: bool,
    /// The board, or for an open edge the pattern's bounding box.
    pub home: Window,
    /// The cells that a frame shows.
    pub window: Window,
}

impl Clone for Life {
    fn clone(&self) -> Self {
        Self { universe: self.universe.clone_box(), rule: self.rule.clone(), ..*self }
    }
}

impl Life {
    /// `strips` are horizontal runs of the first generation's states, each with its starting *x* and *y*.
    ///
    /// Returns `None` for a B0 rule on an infinite universe that cannot be emulated by inversion.
    pub fn new<'a>(
        rule: Rule,
        bounds: Option<Bounds>,
        home: Window,
        strips: impl Iterator<Item = (i64, i64, &'a [u8])>,
    ) -> Option<Self> {
        let surface = bounds.map(|bounds| bounds.surface);
        let is_inverted = surface.is_none_or(Surface::is_endless) && rule.has_b0();
        let rules = if is_inverted { rule.with_dead_background()? } else { [rule.clone(), rule.clone()] };
        let mut universe = universe::new(rules, bounds);
        strips.for_each(|(x, y, states)| universe.add(x, y, states));
        let census = universe.census();
        Some(Self { universe, rule, surface, generation: 0, census, is_inverted, home, window: home })
    }

    /// In Golly's notation, such as `B3/S23:T30,20`.
    pub fn rule_with_surface(&self) -> String {
        format!("{}{}", self.rule, self.surface.map(|surface| surface.to_string()).unwrap_or_default())
    }

    pub fn edge(&self) -> Edge {
        match self.surface.map(|surface| surface.join) {
            None => Edge::Open,
            Some(Join::Nothing) => Edge::Dead,
            Some(_) => Edge::Wrap,
        }
    }

    pub fn is_endless(&self) -> bool {
        self.surface.is_none_or(Surface::is_endless)
    }

    pub fn advance(&mut self, generations: u64) {
        cancel::check();
        self.universe.advance(generations);
        self.generation += generations;
        self.census = self.universe.census();
    }

    /// As [`Self::advance`], and appends each new generation's population.
    pub fn advance_counting(&mut self, generations: u64, populations: &mut Vec<u64>) {
        cancel::check();
        self.universe.advance_counting(generations, populations);
        self.generation += generations;
        self.census = self.universe.census();
    }

    /// A hash of the cells and the rule's phase. Equal hashes almost certainly mean equal futures.
    pub(super) fn fingerprint(&self) -> u64 {
        let is_other_rule_next = self.is_inverted && self.generation % 2 == 1 && self.rule.next_of(&[1; 9]) == 0;
        self.census.fingerprint ^ u64::from(is_other_rule_next)
    }

    /// The cells whose state is not 0.
    pub fn population(&self) -> u64 {
        self.census.population
    }

    /// Calls `visit` with each run of non-dead cells, in row-major order.
    pub fn for_each_run(&self, mut visit: impl FnMut(CellRun)) {
        Streaks::for_each(&*self.universe, &mut visit);
    }

    /// The bounding box of the non-dead cells and `window`. For a bounded board it may be the whole board.
    pub fn bounding_box(&self, window: Option<Window>) -> Option<Window> {
        self.universe.bounding_box(window)
    }

    /// Fills `out` with the ink for the state of each visible cell.
    pub fn paint(&self, inks: &Inks, out: &mut [u8]) {
        out.fill(inks[0]);
        self.universe.paint(self.window, inks, out);
    }

    /// The state of each visible cell, in row-major order.
    pub fn states(&self) -> Vec<u8> {
        let mut states = vec![0; self.window.cells()];
        self.universe.paint(self.window, &universe::identity_inks(), &mut states);
        states
    }

    /// The estimated cost of a run, in the steps that [`crate::util::limits::STEPS_PER_BYTE`] counts.
    pub fn steps_to_run(&self, generations: u64) -> u64 {
        const BORN_OF_ONE_OR_TWO: u16 = 0b110;
        /// Cells of an open universe per step when stored as bits. As bytes, each cell takes one step.
        const CELLS_PER_STEP: u64 = 8;
        // A pattern may grow by the rule's radius each generation. `filled` is then the mean area over the run.
        let spread = 2 * generations * self.rule.reach() as u64;
        let filled = spread.saturating_mul(spread) / 3;
        let growth = match (Storage::of(&self.rule, self.surface), self.surface) {
            (Storage::Board, _) => 0,
            (Storage::Plane, _) if self.rule.counts().is_some_and(|counts| counts.birth & BORN_OF_ONE_OR_TWO != 0) => {
                filled / CELLS_PER_STEP
            }
            // A gun's gliders add about a step to each generation.
            (Storage::Plane, _) => generations,
            (Storage::TiledUniverse(_), None) => filled,
            (Storage::TiledUniverse(_), Some(Surface { width, height, .. })) => {
                let side = |cells: u64| if cells == 0 { spread } else { cells };
                filled.min(side(width).saturating_mul(side(height)))
            }
        };
        generations.saturating_mul(self.universe.steps_per_generation().saturating_add(growth))
    }
}
