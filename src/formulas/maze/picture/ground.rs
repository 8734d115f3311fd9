//! The floor and the ceiling, calculated per screen row.

use super::art::{Art, texel_row};
use crate::engine::maze::Maze;
use crate::engine::maze::render::camera::{self, NUDGE, ON_EDGE};
use crate::engine::maze::render::walls::GroundRow;
use crate::expr::{Num, num, per_axis};
use crate::formulas::maze::level::{Camera, Ray};
use crate::formulas::worksheet::FormulaSheet;
use crate::pixel::Size;

pub struct Ground {
    /// In rows of the screen.
    pub below_horizon: Num,
    /// The absolute distance, so that one test tells whether a wall or a sprite covers the row.
    pub from_horizon: Num,
    side: Num,
    /// The camera's offset in the texture, in texels. `ray_scale` converts a ray's direction to texels.
    origin: [Num; 2],
    ray_scale: Num,
    texel_row: Num,
    light: Num,
}

impl Ground {
    /// Also gives the sheet `Rows`.
    pub fn of_rows(maze: &Maze, size: Size, camera: &Camera) -> (Vec<Self>, FormulaSheet) {
        let about = "For each row of the screen: how far off its floor or ceiling is, and how that is drawn.";
        let mut sheet = FormulaSheet::new("Rows", about);
        let atlas = &maze.scenery.art.atlas;
        let eye = camera::Camera::new(maze.scenery.lens, maze.state.player.pose, size.width(), size.height());
        let mut grounds = vec![];
        for y in 0..size.height() {
            let drawn = GroundRow::new(y as i32, &eye, atlas);
            let mut row = sheet.row(y);
            let side = row.put("texels a side", num(atlas.copies[drawn.copy].side()));
            let origin = per_axis(|axis| (&camera.pos[axis] - camera.pos[axis].int()) * &side + NUDGE);
            grounds.push(Self {
                origin: row.put_xy("texels from", origin),
                below_horizon: row.put("below the horizon", num(drawn.below_horizon)),
                // A wall covers a row whose centre is on its top edge, but not one whose centre is on its bottom edge.
                from_horizon: row.put("from the horizon", num((drawn.below_horizon + ON_EDGE).abs())),
                ray_scale: row.put("texels a ray", num(drawn.depth * side.value)),
                texel_row: row.put("row of Texels", num(texel_row(atlas, drawn.texture, drawn.copy) + 1)),
                light: row.put("light", num(drawn.light_level + 1)),
                side,
            });
        }
        (grounds, sheet)
    }

    pub fn colour(&self, ray: &Ray, art: &Art) -> Num {
        let [u, v] = per_axis(|axis| (&self.origin[axis] + &ray.dir[axis] * &self.ray_scale).modulo(&self.side));
        art.lit_texel(&self.light, &self.texel_row + u.int(), v + 1.0)
    }
}
