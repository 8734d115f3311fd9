//! The strip of wall that one column of the screen shows.

use super::art::{Art, light_row, texel_row};
use crate::engine::maze::render::Scenery;
use crate::engine::maze::render::atlas::{Atlas, FIRST_WALL, SHARPNESS};
use crate::engine::maze::render::camera::{NEAREST, NUDGE};
use crate::expr::{Num, Truth, num};
use crate::formulas::maze::level::{FAR, Hit};
use crate::formulas::worksheet::Record;
use crate::pixel::Size;

pub struct Wall {
    /// In screen rows.
    half_height: Num,
    texel_row: Num,
    texel_at_horizon: Num,
    texels_per_row: Num,
    light: Num,
}

/// The side of the mip level for a wall that is `rows` high.
fn side_for(rows: &Num, atlas: &Atlas) -> Num {
    let mut sides = atlas.copies.iter().rev().map(|copy| copy.side());
    let smallest = num(sides.next().unwrap_or(1));
    sides.fold(smallest, |smaller, side| (rows * SHARPNESS).at_least(side).then(side, smaller))
}

impl Wall {
    pub fn new(column: &mut Record<'_>, hit: &Hit, scenery: &Scenery, size: Size) -> Self {
        let atlas = &scenery.art.atlas;
        let rows_at_one = size.height() as f64 * scenery.lens.wall_height;
        let rows = column.put("rows high", num(rows_at_one) / hit.depth.max(NEAREST));
        let side = column.put("texels a side", side_for(&rows, atlas));
        let earlier_textures = (&hit.surface + FIRST_WALL) * texel_row(atlas, 1, 0);
        // The larger mip levels' sides sum to twice the largest, less twice this one.
        let larger_copies = (num(atlas.copies[0].side()) - &side) * 2.0;
        let across = (&hit.along * &side + NUDGE).int().modulo(&side);
        Self {
            half_height: column.put("half its height", hit.depth.below(FAR).then(&rows / 2.0, 0.0)),
            texel_row: column.put("row of Texels", earlier_textures + larger_copies + across + 1.0),
            texel_at_horizon: column.put("texel at the horizon", &side / 2.0 + (1.0 + NUDGE)),
            texels_per_row: column.put("texels a row", &side / &rows),
            light: column.put("light", light_row(&hit.depth, hit.shade.clone(), scenery.lens)),
        }
    }

    pub fn covers(&self, from_horizon: &Num) -> Truth {
        from_horizon.below(&self.half_height)
    }

    pub fn colour(&self, below_horizon: &Num, art: &Art) -> Num {
        art.lit_texel(&self.light, &self.texel_row, &self.texel_at_horizon + &self.texels_per_row * below_horizon)
    }
}
