//! How long a run a file may ask for, by its `CONFIG` sheet or by the size of its board.
//!
//! What a flag asks for is the user's own choice, and is not counted. So the remedy is always to give the flag.

use super::Job;
use super::load::Source;
use crate::book::Allowance;
use crate::limits;
use crate::moves::Script;
use crate::pixel::Size;
use crate::problem::{Place, Result};
use crate::run::Film;
use crate::scene::life::DEFAULT_GENERATIONS;
use crate::settings::{Command, Settings};

/// The flags that say how many frames there are.
const LENGTH_FLAGS: [&str; 8] = ["frames", "generations", "moves", "tour", "fps", "to", "every", "last"];
/// The settings by which a sheet can make a run long or its frames large.
const COSTLY_SETTINGS: [&str; 6] = ["size", "whole", "scale", "frames", "generations", "fps"];
/// A frame takes as long to start and finish as this many of its cells take to draw.
const LEAST_FRAME_CELLS: u64 = 4096;
/// A pixel of a PNG or GIF that only repeats its neighbour is this much cheaper than a cell.
const PIXELS_A_CELL: u64 = 4;
/// What a tick costs for the player, and again for each thing that may move.
const STEPS_A_TICK: u64 = 8;

pub struct Workload<'a> {
    pub job: &'a Job,
    pub settings: &'a Settings,
    pub allowance: &'a Allowance,
}

impl Workload<'_> {
    /// Judges the generations or moves that are played, whether or not they are drawn.
    pub fn check_play(&self, source: &Source) -> Result<()> {
        match source {
            Source::Life(life) => {
                let generations = self.generations_without_flag();
                let steps = life.steps_to_run(generations);
                let what = format!("the work of {generations} generations of this board");
                self.check_steps(steps, what, "ask for the generations yourself, with -n (for export, --frames)")
            }
            Source::Maze(maze) if !self.job.has_flag("moves") => {
                let ticks = Script::of(self.settings.moves.as_deref().unwrap_or_default()).ticks();
                let things = maze.world().levels.iter().map(|level| level.things.len()).max().unwrap_or(0);
                let steps = ticks.saturating_mul(STEPS_A_TICK * (1 + things as u64));
                self.check_steps(steps, "the work of its moves".into(), "give the moves yourself, with --moves")
            }
            _ => Ok(()),
        }
    }

    /// Judges the cells in all the frames. `is_life` says that the file, and no setting, decides a frame's size.
    pub fn check_frames(&self, film: &Film, is_life: bool) -> Result<()> {
        let has_stored_moves = self.settings.moves.is_some() && !self.job.has_flag("moves");
        if !is_life && !has_stored_moves && self.costly_cell().is_none() {
            return Ok(());
        }
        let size = if self.job.has_flag("size") || self.job.has_flag("whole") { Size::default() } else { film.size() };
        let scale = self.settings.scale.filter(|_| !self.job.has_flag("scale")).unwrap_or(1) as u64;
        let cells = (size.cells() as u64 * (scale * scale).div_ceil(PIXELS_A_CELL)).max(LEAST_FRAME_CELLS);
        let frames = if LENGTH_FLAGS.iter().any(|flag| self.job.has_flag(flag)) { 1 } else { film.numbers.count() };
        self.allowance.check(cells.saturating_mul(frames), limits::RUN_CELLS_PER_BYTE, "cells").map_err(|excess| {
            let what = format!("a run of {} frames of {}", film.numbers.count(), film.size());
            excess.at(
                &self.place(),
                what,
                "ask for it yourself, or for less, with --size, --scale, or -n (for export, --frames)",
            )
        })
    }

    /// The generations that will be run, or 0 if a flag chose them.
    fn generations_without_flag(&self) -> u64 {
        let usual = if self.job.command == Command::Render { 0 } else { DEFAULT_GENERATIONS };
        let (setting, generations) = match self.settings.frames {
            Some(frames) if self.job.command == Command::Export => ("frames", frames),
            _ => ("generations", self.settings.generations.unwrap_or(usual)),
        };
        if self.job.has_flag(setting) { 0 } else { generations }
    }

    fn check_steps(&self, steps: u64, what: String, help: &str) -> Result<()> {
        self.allowance
            .check(steps, limits::STEPS_PER_BYTE, "steps")
            .map_err(|excess| excess.at(&self.place(), what, help))
    }

    fn costly_cell(&self) -> Option<&Place> {
        COSTLY_SETTINGS.iter().find_map(|name| self.settings.places.get(name))
    }

    fn place(&self) -> Place {
        self.costly_cell().cloned().unwrap_or_else(|| Place::file(&self.job.input))
    }
}
