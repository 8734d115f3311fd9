//! The sky, in place of a ceiling.

use super::art::write_strips;
use crate::engine::maze::Maze;
use crate::engine::maze::render::camera::{Camera, NUDGE};
use crate::expr::{Num, Range, num};
use crate::formulas::maze::level::Ray;
use crate::formulas::worksheet::{FormulaSheet, Record};
use crate::pixel::Size;

pub struct Sky {
    /// A row for each of the picture's columns.
    texels: Range<f64>,
    width: usize,
    columns_a_radian: f64,
    /// The sky texture's row for each screen row above the horizon.
    rows: Vec<usize>,
}

impl Sky {
    /// Also returns the sheet `Sky`. `None` if the game has no sky.
    pub fn new(maze: &Maze, size: Size) -> Option<(Self, FormulaSheet)> {
        let sky = maze.scenery.art.sky.as_ref()?;
        let mut sheet = FormulaSheet::new("Sky", "The sky, as palette numbers. A row here is a column there.");
        let texels = write_strips(&mut sheet, 0, sky.texels.chunks(sky.height).map(<[u8]>::to_vec).collect());
        let mut rows = sky.rows(&Camera::new(maze.scenery.lens, maze.state.player.pose, size.width(), size.height()));
        rows.truncate(size.height() / 2);
        Some((Self { texels, width: sky.width, columns_a_radian: sky.columns_a_radian, rows }, sheet))
    }

    pub fn strip(&self, column: &mut Record<'_>, ray: &Ray) -> Num {
        let across = num(NUDGE) - ray.dir[0].atan2(&ray.dir[1]) * self.columns_a_radian;
        column.put("row of Sky", across.int().modulo(self.width) + 1.0)
    }

    /// None below the horizon.
    pub fn colour(&self, strip: &Num, y: usize) -> Option<Num> {
        Some(self.texels.at(strip, self.rows.get(y)? + 1))
    }
}
