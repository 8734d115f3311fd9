//! Limits the work that a file can request through its `CONFIG` sheet or the size of its board.
//!
//! What a flag asks for is the user's own choice, and is not counted. So the remedy is always to give the flag.

use super::job::Job;
use crate::book::Budget;
use crate::load::Summary;
use crate::pixel::Size;
use crate::problem::{Place, Result};
use crate::scene_types::{Loaded, Request};
use crate::settings::{Attribute, InputKind, SETTINGS, Settings};
use crate::util::limits;

/// The fixed overhead of a frame equals the cost of drawing this many cells.
const MIN_FRAME_CELLS: u64 = 4096;
/// A pixel of a PNG or GIF that only repeats its neighbour is this much cheaper than a cell.
const PIXELS_PER_CELL: u64 = 4;

impl Job {
    /// Checks the number of generations or moves that are simulated, whether or not they are drawn.
    pub(super) fn check_play(&self, loaded: &dyn Loaded, request: &Request<'_>, budget: &Budget) -> Result<()> {
        let Some(work) = loaded.work(request).filter(|work| !self.has_flag(work.setting)) else { return Ok(()) };
        let place = costly_cell(request.settings).unwrap_or(&request.place);
        let checked = budget.check(work.steps, limits::STEPS_PER_BYTE, "steps");
        checked.map_err(|excess| excess.at(place, work.what, work.help))
    }

    /// Checks the total cells in all frames.
    pub(super) fn check_frames(
        &self,
        frame_size: Size,
        count: u64,
        request: &Request<'_>,
        input: &Summary,
    ) -> Result<()> {
        let settings = request.settings;
        // For Life the file, not a setting, decides the frame size.
        let is_life = input.kind == Some(InputKind::Life);
        let has_stored_moves = settings.moves.is_some() && !self.has_flag("moves");
        if !is_life && !has_stored_moves && costly_cell(settings).is_none() {
            return Ok(());
        }
        let size = if self.has_flag("size") || self.has_flag("whole") { Size::default() } else { frame_size };
        let scale = settings.scale.filter(|_| !self.has_flag("scale")).unwrap_or(1) as u64;
        let cells = (size.cells() as u64 * (scale * scale).div_ceil(PIXELS_PER_CELL)).max(MIN_FRAME_CELLS);
        let frames = if self.has_any_flag(Attribute::SetsLength) { 1 } else { count };
        input.budget.check(cells.saturating_mul(frames), limits::RUN_CELLS_PER_BYTE, "cells").map_err(|excess| {
            let what = format!("a run of {count} frames of {frame_size}");
            let help = "ask for it yourself, or for less, with `size`, `scale`, `generations` or `frames`";
            excess.at(costly_cell(settings).unwrap_or(&request.place), what, help)
        })
    }
}

fn costly_cell(settings: &Settings) -> Option<&Place> {
    let mut costly = SETTINGS.iter().filter(|setting| setting.is(Attribute::Costly));
    costly.find_map(|setting| settings.origins.of(setting.name))
}
