//! Walking a level by the rules of a compiled workbook.

use glam::DVec2;

use super::state::State;
use crate::engine::calc::Plain;
use crate::engine::game::walk::{self, in_cells, in_steps};
use crate::engine::maze::geometry::{Walls, direction};

fn whole(pos: DVec2) -> [i64; 2] {
    pos.to_array().map(in_steps)
}

fn place(steps: [i64; 2]) -> DVec2 {
    steps.map(in_cells).into()
}

impl State {
    pub(super) fn after_walk_step(&self, step: DVec2) -> DVec2 {
        let level = self.level();
        let (from, step) = (whole(self.player.pose.pos), whole(step));
        place(match &level.walls {
            Walls::Segments(segments) => walk::step_whole(&mut Plain, from, step, |halves| {
                segments.is_touched(place(halves) / 2.0, level.radius, &self.doors)
            }),
            Walls::Grid(grid) => {
                let is_solid = |[x, y]: [i64; 2]| grid.blocks(x, y, |door| self.doors.is_passable(door));
                walk::step_on_grid(
                    &mut Plain,
                    [from, step],
                    in_steps(level.radius),
                    self.world.relief.as_ref(),
                    is_solid,
                )
            }
        })
    }

    pub(super) fn open_doors_at_once(&mut self) {
        let pose = self.player.pose;
        let half_step = whole(direction(pose.heading) / 2.0);
        let doors = match &self.level().walls {
            Walls::Grid(grid) => walk::cells_in_reach(whole(pose.pos), half_step).map(|cell| grid.door_at(cell)),
            Walls::Segments(segments) => [segments.door_near(pose.pos + place(half_step), &self.doors), None],
        };
        for door in doors.into_iter().flatten() {
            self.doors.open_at_once(door);
        }
    }
}
