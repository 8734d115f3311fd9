//! Limits the work that a file can request through its `CONFIG` sheet or the size of its board.
//!
//! What a flag asks for is the user's own choice, and is not counted. So the remedy is always to give the flag.

use super::job::Job;
use crate::book::Budget;
use crate::pixel::Size;
use crate::problem::{Place, Result};
use crate::scene_types::Work;
use crate::settings::{Attribute, SETTINGS, Settings};
use crate::util::limits;

/// The fixed overhead of a frame equals the cost of drawing this many cells.
const MIN_FRAME_CELLS: u64 = 4096;
/// A pixel of a PNG or GIF that only repeats its neighbour is this much cheaper than a cell.
const PIXELS_PER_CELL: u64 = 4;

pub struct Workload<'a> {
    pub job: &'a Job,
    pub settings: &'a Settings,
    pub budget: &'a Budget,
}

impl Workload<'_> {
    /// Checks the number of generations or moves that are simulated, whether or not they are drawn.
    pub fn check_play(&self, work: Option<Work>) -> Result<()> {
        let Some(work) = work.filter(|work| !self.job.has_flag(work.setting)) else { return Ok(()) };
        let checked = self.budget.check(work.steps, limits::STEPS_PER_BYTE, "steps");
        checked.map_err(|excess| excess.at(&self.place(), work.what, work.help))
    }

    /// Checks the total cells in all frames. `is_life` means that the file, not a setting, decides the frame size.
    pub fn check_frames(&self, frame_size: Size, count: u64, is_life: bool) -> Result<()> {
        let has_stored_moves = self.settings.moves.is_some() && !self.job.has_flag("moves");
        if !is_life && !has_stored_moves && self.costly_cell().is_none() {
            return Ok(());
        }
        let size = if self.job.has_flag("size") || self.job.has_flag("whole") { Size::default() } else { frame_size };
        let scale = self.settings.scale.filter(|_| !self.job.has_flag("scale")).unwrap_or(1) as u64;
        let cells = (size.cells() as u64 * (scale * scale).div_ceil(PIXELS_PER_CELL)).max(MIN_FRAME_CELLS);
        let frames = if self.job.has_any_flag(Attribute::SetsLength) { 1 } else { count };
        self.budget.check(cells.saturating_mul(frames), limits::RUN_CELLS_PER_BYTE, "cells").map_err(|excess| {
            let what = format!("a run of {} frames of {}", count, frame_size);
            excess.at(
                &self.place(),
                what,
                "ask for it yourself, or for less, with `size`, `scale`, `generations` or `frames`",
            )
        })
    }

    fn costly_cell(&self) -> Option<&Place> {
        SETTINGS
            .iter()
            .filter(|setting| setting.is(Attribute::Costly))
            .find_map(|setting| self.settings.origins.of(setting.name))
    }

    fn place(&self) -> Place {
        self.costly_cell().cloned().unwrap_or_else(|| Place::file(&self.job.input))
    }
}
