//! The sprites: where each thing is on the screen, and the nearest few in each column.

use super::art::{Art, LAYER, Shape, light_row};
use super::ground::Ground;
use crate::engine::maze::render::Scenery;
use crate::engine::maze::render::atlas::LIGHT_LEVELS;
use crate::engine::maze::render::camera::{Lens, NEAREST_SPRITE, NUDGE, ON_EDGE, Projection};
use crate::engine::maze::render::sprites::{COMPILED_LAYERS, DEPTH_OFFSET, DEPTH_STEPS};
use crate::expr::{Array, Num, all, largest, num};
use crate::formulas::maze::level::{Billboard, Camera, FAR};
use crate::formulas::worksheet::{FormulaSheet, Record};
use crate::pixel::Size;

/// A thing's nearness is [`FAR`] minus a key of its depth and then its list index, which is below this.
const PLACES: usize = 512;
/// The depth of an empty slot, or of a thing behind the camera. Its nearness must stay above 0.
const UNSEEN: f64 = 1e6;
const MAX_DEPTH_STEPS: f64 = 1e9;
/// The row of `Sprites` that is transparent.
const BLANK_ROW: f64 = 1.0;
/// A row of `Sprites` starts with a transparent cell, and `INDEX` counts from 1.
const FIRST_TEXEL: f64 = 2.0;

pub struct Things {
    pub sheet: FormulaSheet,
    count: usize,
    /// The side of every sprite, if all are the same. It saves a cell in each layer.
    common_side: Option<f64>,
}

/// One sprite in one column.
pub struct Layer {
    /// In screen rows, plus one to spare; 0 if there is no sprite.
    half_height: Num,
    sprite_row: Num,
    texel_at_horizon: Num,
    texels_per_row: Num,
    light: Num,
}

impl Things {
    pub fn new(placed: &[Billboard], camera: &Camera, scenery: &Scenery, size: Size, art: &Art) -> Self {
        let about = "Each thing from the camera: its depth, its size, and the columns of the screen that it covers.";
        let mut sheet = FormulaSheet::new("Things", about);
        for (index, thing) in placed.iter().enumerate() {
            place(&mut sheet.row(index), index, thing, camera, scenery.lens, size, art);
        }
        let sprites = &scenery.art.sprites;
        let side = sprites[0].picture.width();
        let common_side = sprites.iter().all(|sprite| sprite.picture.width() == side).then_some(side as f64);
        Self { sheet, count: placed.len(), common_side }
    }

    /// The sprites that column `x` shows in front of its wall, nearest first.
    pub fn layers(&self, column: &mut Record<'_>, x: usize, wall_depth: &Num) -> Vec<Layer> {
        if self.count == 0 {
            return vec![];
        }
        let each = |field: &str| self.sheet.field(field, self.count).array();
        let covers = Array::from(x as f64).at_least(each("from")) * Array::from(x as f64).below(each("up to"));
        let nearness = covers * each("depth").below(wall_depth) * each("nearness");
        let mut nearer: Option<Num> = None;
        let layer = |rank: usize| {
            let own = nearness.large(rank + 1);
            let own = nearer.take().map_or(own.clone(), |nearer| nearer.is(0.0).then(0.0, own));
            let own = column.put(&format!("sprite {}: nearness", rank + 1), own);
            self.layer(column, x, rank, nearer.insert(own))
        };
        (0..COMPILED_LAYERS.min(self.count)).map(layer).collect()
    }

    fn layer(&self, column: &mut Record<'_>, x: usize, rank: usize, nearness: &Num) -> Layer {
        let mut put = |what: &str, value: Num| column.put(&format!("sprite {}: {what}", rank + 1), value);
        let exists = nearness.above(0.0);
        let thing = put("row of Things", exists.then((num(FAR) - nearness).modulo(PLACES) + 1.0, 1.0));
        let own = |field: &str| self.sheet.field(field, self.count).nth(&thing);
        let across = ((num(x as f64 + 0.5) - own("left")) * own("texels a cell") + NUDGE).int();
        let across = across.clamp(0.0, own("texels a side") - 1.0);
        Layer {
            half_height: put("half its height", exists.then(own("cells high") / 2.0 + 1.0, 0.0)),
            sprite_row: put("row of Sprites", exists.then(own("row of Sprites") + across, BLANK_ROW)),
            texel_at_horizon: match self.common_side {
                Some(side) => num(side / 2.0 + FIRST_TEXEL + NUDGE),
                None => put("texel at the horizon", own("texels a side") / 2.0 + (FIRST_TEXEL + NUDGE)),
            },
            texels_per_row: put("texels a row", own("texels a cell")),
            light: put("light", own("light") + (COMPILED_LAYERS - rank) * LIGHT_LEVELS),
        }
    }
}

/// Projects a thing to the screen, on its own row.
fn place(row: &mut Record<'_>, index: usize, thing: &Billboard, camera: &Camera, lens: Lens, size: Size, art: &Art) {
    let [fx, fy] = &camera.forward;
    let sprite = row.put("sprite", thing.sprite.clone());
    let dx = row.put("east", &thing.pos[0] - &camera.pos[0]);
    let dy = row.put("south", &thing.pos[1] - &camera.pos[1]);
    let ahead = &dx * fx + &dy * fy;
    let depth = row.put("depth", all([sprite.at_least(0.0), ahead.above(NEAREST_SPRITE)]).then(ahead, UNSEEN));
    let cells = row.put("cells high", num(size.height() as f64 * lens.wall_height) / &depth);
    let slope = (fx * &dy - fy * &dx) / &depth;
    let width = size.width() as f64;
    let middle = match lens.projection {
        Projection::Plane => (slope / lens.plane() + 1.0) * (width / 2.0),
        // These rays go through the left edges of their columns, half a cell before the middles.
        Projection::Angle => (slope.atan() / lens.fov.to_radians() + 0.5) * width + 0.5,
    };
    let left = row.put("left", middle - &cells / 2.0);
    row.put("row of Sprites", art.shape(&sprite, Shape::FirstRow));
    let side = row.put("texels a side", art.shape(&sprite, Shape::Side));
    let texels_per_cell = row.put("texels a cell", &side / &cells);
    row.put("light", light_row(&depth, num(0.0), lens));
    // A column shows the thing if the column's centre is on an opaque part.
    let column_of = |edge: Shape| {
        let texel = (art.shape(&sprite, edge) - NUDGE).clamp(0.0, &side);
        depth.below(UNSEEN).then(&left + texel / &texels_per_cell - (0.5 + ON_EDGE), -1.0)
    };
    row.put("from", column_of(Shape::PaintLeft));
    row.put("up to", column_of(Shape::PaintEnd));
    let depth_steps = (&depth * DEPTH_STEPS + DEPTH_OFFSET).int().min(MAX_DEPTH_STEPS);
    row.put("nearness", num(FAR) - (depth_steps * PLACES + index));
}

impl Layer {
    fn colour(&self, below_horizon: &Num, art: &Art) -> Num {
        let down = (&self.texel_at_horizon + &self.texels_per_row * below_horizon).clamp(1.0, art.sprites.width);
        art.lit(&self.light, art.sprites.at(&self.sprite_row, down))
    }
}

/// The colour of the nearest layer that is opaque in this row, or else `behind`.
pub fn in_front_of(behind: Num, layers: &[Layer], row: &Ground, art: &Art) -> Num {
    let mut in_front: Option<Num> = None;
    for layer in layers.iter().rev() {
        let own = layer.colour(&row.below_horizon, art);
        let nearest = match in_front {
            Some(farther) => largest(&[own, farther]),
            None => own,
        };
        // A farther sprite is smaller, so none covers a row that this one does not.
        in_front = Some(row.from_horizon.below(&layer.half_height).then(nearest, 0.0));
    }
    match in_front {
        Some(in_front) => largest(&[behind, in_front]).modulo(LAYER),
        None => behind,
    }
}
