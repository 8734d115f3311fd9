//! Sprites: squares that face the player, hidden column by column behind walls.

use glam::DVec2;

use super::atlas::LightTables;
use super::camera::{Camera, NUDGE, covered};
use crate::pixel::Frame;

/// A picture in the output's palette, with the box that its paint is in.
pub struct Sprite {
    pub picture: Frame,
    /// Left, top, and just past the right and the bottom.
    pub painted: [usize; 4],
}

impl Sprite {
    pub fn new(picture: Frame) -> Self {
        let side = picture.width();
        let mut painted = [usize::MAX, usize::MAX, 0, 0];
        for (x, y) in picture
            .pixels()
            .iter()
            .enumerate()
            .filter(|(_, colour)| **colour != 0)
            .map(|(at, _)| (at % side, at / side))
        {
            painted = [painted[0].min(x), painted[1].min(y), painted[2].max(x + 1), painted[3].max(y + 1)];
        }
        Self { painted: [painted[0].min(painted[2]), painted[1].min(painted[3]), painted[2], painted[3]], picture }
    }
}

/// One sprite in the world.
pub struct Placed {
    pub pos: DVec2,
    pub sprite: usize,
    /// Wall heights off the floor.
    pub lift: f64,
}

struct InView {
    key: (u64, usize),
    depth: f64,
    /// Its middle column, and the cells along its side.
    middle: f64,
    size: f64,
    placed: Placed,
}

/// Draws far to near, and gives how many showed. `depths` are those of the walls; none shows sprites through them.
#[inline(always)]
pub fn draw(
    frame: &mut Frame,
    camera: &Camera,
    placed: impl Iterator<Item = Placed>,
    sprites: &[Sprite],
    lights: &LightTables,
    depths: Option<&[f64]>,
) -> usize {
    let (width, height) = (frame.width(), frame.height() as f64);
    let farthest = depths
        .map_or(f64::INFINITY, |depths| depths.iter().fold(0.0, |far, &depth| if depth > far { depth } else { far }));
    let in_view = placed.enumerate().filter_map(|(order, placed)| {
        let (depth, middle) = camera.project(placed.pos).filter(|seen| seen.0 < farthest)?;
        let size = camera.rows_at(depth);
        let is_on_frame = middle + size / 2.0 > 0.0 && middle - size / 2.0 < width as f64;
        is_on_frame.then_some(InView { key: sort_key(depth, order), depth, middle, size, placed })
    });
    let mut in_view: Vec<InView> = in_view.collect();
    in_view.sort_unstable_by_key(|seen| std::cmp::Reverse(seen.key));
    // The columns of one sprite that no wall hides, each with its column of texels.
    let mut shown: Vec<(u32, u32)> = Vec::with_capacity(width);
    let mut drawn = 0;
    for InView { depth, middle, size, placed, .. } in in_view {
        let Sprite { picture, painted } = &sprites[placed.sprite];
        let side = picture.width();
        let left = middle - size / 2.0;
        let top = (height - size) / 2.0 - placed.lift * size;
        let texel = size / side as f64;
        let per_cell = side as f64 / size;
        // A little wide, so that the paint's box never decides what rounding should.
        let span = |from: f64, first: usize, end: usize, count: f64| {
            let whole = covered(from, size, count);
            let paint =
                covered(from + (first as f64 - 0.01) * texel, (end - first) as f64 * texel + 0.02 * texel, count);
            whole.0.max(paint.0)..whole.1.min(paint.1)
        };
        let texel_at =
            |cell: i32, from: f64| (((f64::from(cell) + 0.5 - from) * per_cell + NUDGE) as i32 as usize).min(side - 1);
        shown.clear();
        let columns = span(left, painted[0], painted[2], width as f64)
            .filter(|&x| depths.is_none_or(|depths| depth < depths[x as usize]));
        shown.extend(columns.map(|x| (x as u32, texel_at(x, left) as u32)));
        if shown.is_empty() {
            continue;
        }
        drawn += 1;
        let light = &lights[camera.lens.light_level(depth, 0)];
        for y in span(top, painted[1], painted[3], height) {
            let texels = &picture.pixels()[texel_at(y, top) * side..][..side];
            let cells = &mut frame.pixels_mut()[y as usize * width..][..width];
            for &(x, u) in &shown {
                let colour = light[usize::from(texels[u as usize] & 63)];
                let cell = &mut cells[x as usize];
                *cell = std::hint::select_unpredictable(colour == 0, *cell, colour);
            }
        }
    }
    drawn
}

/// Depths that differ only by rounding count as equal, and then the earlier thing is in front.
fn sort_key(depth: f64, order: usize) -> (u64, usize) {
    // The odd offset keeps the edges of the steps away from the round depths that maps have.
    ((depth * DEPTH_STEPS + 0.37) as u64, order)
}

pub const DEPTH_STEPS: f64 = 4096.0;
