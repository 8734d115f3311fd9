//! Billboard sprites, clipped against each column's wall depth.

use std::ops::Range;

use glam::DVec2;

use super::atlas::LightTables;
use super::camera::{Camera, NUDGE, covered};
use crate::pixel::{Frame, slot};

/// Depths are quantised for sorting, so that two which differ only by rounding are equal.
pub const DEPTH_STEPS: f64 = 4096.0;
/// Keeps the quantisation boundaries away from the round depths that maps have.
pub const DEPTH_OFFSET: f64 = 0.37;
/// The maximum number of sprites in one column of a compiled workbook.
pub const COMPILED_LAYERS: usize = 4;
/// In texels. The bounding box is padded, so that it never changes the result of rounding.
const BOX_MARGIN: f64 = 0.01;

/// A picture in the output palette, with the bounding box of its opaque pixels.
pub struct Sprite {
    pub picture: Frame,
    pub painted_columns: Range<usize>,
    pub painted_rows: Range<usize>,
    /// The side in wall heights. Flat levels treat it as 1.
    pub size: f64,
}

impl Sprite {
    pub fn new(picture: Frame, size: f64) -> Self {
        let painted_columns = painted_lines(picture.width(), |x| picture.rows().any(|row| row[x] != 0));
        let rows: Vec<&[u8]> = picture.rows().collect();
        let painted_rows = painted_lines(rows.len(), |y| rows[y].iter().any(|&colour| colour != 0));
        Self { picture, painted_columns, painted_rows, size }
    }
}

fn painted_lines(count: usize, has_paint: impl Fn(usize) -> bool + Copy) -> Range<usize> {
    (0..count).position(has_paint).unwrap_or(0)..(0..count).rposition(has_paint).map_or(0, |last| last + 1)
}

/// One sprite in the world.
pub struct Placed {
    pub pos: DVec2,
    pub sprite: usize,
    /// Wall heights off the floor.
    pub lift: f64,
}

struct InView {
    /// Quantised depth, then list index, since at equal depth the earlier sprite is in front.
    key: (u64, usize),
    depth: f64,
    /// The centre column, and the side in cells.
    middle: f64,
    size: f64,
    placed: Placed,
}

/// A sprite's screen extent along one axis.
pub struct Extent {
    from: f64,
    /// In cells, and in texels.
    size: f64,
    side: usize,
    texels_per_cell: f64,
}

impl Extent {
    #[inline(always)]
    pub fn new(from: f64, size: f64, side: usize) -> Self {
        Self { from, size, side, texels_per_cell: side as f64 / size }
    }

    /// The cells, out of `count`, that may show the `painted` texels.
    #[inline(always)]
    pub fn cells(&self, painted: &Range<usize>, count: f64) -> Range<i32> {
        let texel = self.size / self.side as f64;
        let (first, end) = covered(self.from, self.size, count);
        let paint_from = self.from + (painted.start as f64 - BOX_MARGIN) * texel;
        let paint_size = painted.len() as f64 * texel + 2.0 * BOX_MARGIN * texel;
        let (first_painted, end_of_paint) = covered(paint_from, paint_size, count);
        first.max(first_painted)..end.min(end_of_paint)
    }

    #[inline(always)]
    pub fn texel_at(&self, cell: i32) -> usize {
        (((f64::from(cell) + 0.5 - self.from) * self.texels_per_cell + NUDGE) as i32 as usize).min(self.side - 1)
    }
}

#[inline(always)]
fn far_to_near(placed: impl Iterator<Item = Placed>, camera: &Camera, width: f64, farthest: f64) -> Vec<InView> {
    let mut in_view = vec![];
    for (order, placed) in placed.enumerate() {
        let Some((depth, middle)) = camera.project(placed.pos).filter(|&(depth, _)| depth < farthest) else { continue };
        let size = camera.rows_at(depth);
        if middle + size / 2.0 > 0.0 && middle - size / 2.0 < width {
            let key = ((depth * DEPTH_STEPS + DEPTH_OFFSET) as u64, order);
            in_view.push(InView { key, depth, middle, size, placed });
        }
    }
    in_view.sort_unstable_by_key(|seen| std::cmp::Reverse(seen.key));
    in_view
}

/// For each column, the index of the farthest of its `max` nearest sprites.
fn first_shown(far_to_near: &[InView], sprites: &[Sprite], width: usize, max: usize) -> Vec<usize> {
    let (mut first, mut layers) = (vec![0; width], vec![0; width]);
    for (order, seen) in far_to_near.iter().enumerate().rev() {
        let sprite = &sprites[seen.placed.sprite];
        let across = Extent::new(seen.middle - seen.size / 2.0, seen.size, sprite.picture.width());
        let has_paint = |&x: &i32| sprite.painted_columns.contains(&across.texel_at(x));
        for x in across.cells(&sprite.painted_columns, width as f64).filter(has_paint).map(|x| x as usize) {
            layers[x] += 1;
            if layers[x] == max {
                first[x] = order;
            }
        }
    }
    first
}

/// Draws back to front, and returns how many sprites were visible. `depths` are the wall depths; with none, sprites
/// show through walls. `max_layers` limits each column to its nearest sprites.
#[inline(always)]
pub fn draw(
    frame: &mut Frame,
    camera: &Camera,
    placed: impl Iterator<Item = Placed>,
    sprites: &[Sprite],
    lights: &LightTables,
    depths: Option<&[f64]>,
    max_layers: Option<usize>,
) -> usize {
    let width = frame.width();
    let height = frame.height() as f64;
    let farthest_wall = match depths {
        Some(depths) => depths.iter().fold(0.0, |far, &depth| if depth > far { depth } else { far }),
        None => f64::INFINITY,
    };
    // The columns of one sprite that no wall hides, each with its column of texels.
    let mut shown: Vec<(u32, u32)> = Vec::with_capacity(width);
    let mut drawn = 0;
    let in_view = far_to_near(placed, camera, width as f64, farthest_wall);
    let first_shown = max_layers.map(|max| first_shown(&in_view, sprites, width, max));
    for (order, InView { depth, middle, size, placed, .. }) in in_view.into_iter().enumerate() {
        let sprite = &sprites[placed.sprite];
        let side = sprite.picture.width();
        let across = Extent::new(middle - size / 2.0, size, side);
        let down = Extent::new((height - size) / 2.0 - placed.lift * size, size, side);
        let is_unhidden = |&x: &i32| depths.is_none_or(|depths| depth < depths[x as usize]);
        let columns = across.cells(&sprite.painted_columns, width as f64).filter(is_unhidden);
        shown.clear();
        shown.extend(columns.map(|x| (x as u32, across.texel_at(x) as u32)));
        if let Some(first_shown) = &first_shown {
            shown.retain(|&(x, _)| order >= first_shown[x as usize]);
        }
        if shown.is_empty() {
            continue;
        }
        drawn += 1;
        let light = &lights[camera.lens.light_level(depth, 0)];
        for y in down.cells(&sprite.painted_rows, height) {
            let texels = &sprite.picture.pixels()[down.texel_at(y) * side..][..side];
            let cells = &mut frame.pixels_mut()[y as usize * width..][..width];
            for &(x, u) in &shown {
                let colour = light[slot(texels[u as usize])];
                let cell = &mut cells[x as usize];
                *cell = std::hint::select_unpredictable(colour == 0, *cell, colour);
            }
        }
    }
    drawn
}
