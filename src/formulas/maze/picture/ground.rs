//! The floor and the ceiling, calculated per screen row.

use super::art::{Art, texel_row};
use crate::engine::maze::Maze;
use crate::engine::maze::level::Planes;
use crate::engine::maze::render::camera::{self, NUDGE, ON_EDGE};
use crate::engine::maze::render::walls::GroundRow;
use crate::expr::{Num, Truth, num, per_axis};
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

/// The floor and ceiling of the level that shows.
pub struct LevelPlanes {
    /// Indices in the atlas.
    floor: Num,
    ceiling: Num,
    pub may_be_outdoors: bool,
    /// None if every level is alike in this.
    pub is_outdoors: Option<Truth>,
}

impl LevelPlanes {
    /// Also gives the sheet `Planes`, if the levels differ.
    pub fn new(maze: &Maze, level: Option<&Num>) -> (Self, Option<FormulaSheet>) {
        let (all, first) = (|| maze.levels().iter().map(|level| level.planes), maze.level().planes);
        let Some(level) = level.filter(|_| all().any(|own| own != first)) else {
            let (floor, ceiling) = (num(first.floor), num(first.ceiling));
            return (Self { floor, ceiling, may_be_outdoors: first.is_outdoors, is_outdoors: None }, None);
        };
        let mut sheet = FormulaSheet::new("Planes", "The floor and ceiling of this level, and of each.");
        let mut choose = |label: &str, col: u32, number: fn(Planes) -> usize| {
            let by_level = sheet.list(label, col, all().map(|own| number(own) as f64));
            sheet.named(label, by_level.nth(level + 1.0))
        };
        let (floor, ceiling) = (choose("floor", 3, |own| own.floor), choose("ceiling", 4, |own| own.ceiling));
        let is_outdoors = Some(choose("has sky", 5, |own| own.is_outdoors.into()).is(1.0));
        (Self { floor, ceiling, may_be_outdoors: all().any(|own| own.is_outdoors), is_outdoors }, Some(sheet))
    }
}

impl Ground {
    /// Also gives the sheet `Rows`.
    pub fn of_rows(maze: &Maze, size: Size, camera: &Camera, planes: &LevelPlanes) -> (Vec<Self>, FormulaSheet) {
        let about = "For each row of the screen: how far off its floor or ceiling is, and how that is drawn.";
        let mut sheet = FormulaSheet::new("Rows", about);
        let atlas = &maze.scenery.art.atlas;
        let eye = camera::Camera::new(maze.scenery.lens, maze.state.player.pose, size.width(), size.height());
        let mut grounds = vec![];
        for y in 0..size.height() {
            let drawn = GroundRow::new(y as i32, &eye, atlas);
            let texture = if drawn.below_horizon < 0.0 { &planes.ceiling } else { &planes.floor };
            let mut row = sheet.row(y);
            let side = row.put("texels a side", num(atlas.copies[drawn.copy].side()));
            let origin = per_axis(|axis| (&camera.pos[axis] - camera.pos[axis].int()) * &side + NUDGE);
            grounds.push(Self {
                origin: row.put_xy("texels from", origin),
                below_horizon: row.put("below the horizon", num(drawn.below_horizon)),
                // A wall covers a row whose centre is on its top edge, but not one whose centre is on its bottom edge.
                from_horizon: row.put("from the horizon", num((drawn.below_horizon + ON_EDGE).abs())),
                ray_scale: row.put("texels a ray", num(drawn.depth * side.value)),
                texel_row: row
                    .put("row of Texels", texture * texel_row(atlas, 1, 0) + (texel_row(atlas, 0, drawn.copy) + 1)),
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
