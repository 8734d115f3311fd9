//! Walls, floor and ceiling in a spreadsheet's own arithmetic, so that not one cell differs from a compiled game's.
//!
//! [`walls`](super::walls) is several times as fast, in single precision, and may round a texel's edge the other way.

use super::atlas::{Atlas, FIRST_WALL};
use super::camera::{Camera, NUDGE, covered};
use super::walls::GroundRow;
use crate::engine::maze::geometry::{Doors, Walls};
use crate::engine::maze::level::Planes;
use crate::pixel::Frame;

/// Returns the wall depth in each column.
pub fn draw(
    frame: &mut Frame,
    camera: &Camera,
    (walls, planes): (&Walls, Planes),
    doors: &Doors,
    atlas: &Atlas,
) -> Vec<f64> {
    let grounds: Vec<GroundRow> = (0..frame.height() as i32).map(|y| GroundRow::new(y, camera, atlas)).collect();
    let texel = |texture: usize, level: usize, copy: usize, [across, down]: [f64; 2]| {
        let copy = atlas.copies[copy];
        let [u, v] = [across, down].map(|texels| texels.floor() as i64 as usize % copy.side());
        atlas.lit[(atlas.start(texture, level) + copy.start) as usize + (u << copy.power) + v]
    };
    let mut depths = vec![];
    for (x, slope) in camera.lens.slopes(frame.width()).into_iter().enumerate() {
        let ray = camera.ray(slope);
        for (y, row) in grounds.iter().enumerate() {
            let side = atlas.copies[row.copy].side() as f64;
            let at = camera.pos.fract_gl() * side + NUDGE + ray * (row.depth * side);
            frame.set(x, y, texel(row.texture(planes), row.light_level, row.copy, at.to_array()));
        }
        let hit = walls.cast(camera.pos, ray, doors);
        depths.push(hit.map_or(f64::INFINITY, |hit| hit.depth));
        let Some(hit) = hit else { continue };
        let rows = camera.rows_at(hit.depth);
        let copy = atlas.copy_for(rows);
        let side = atlas.copies[copy].side() as f64;
        let level = camera.lens.light_level(hit.depth, hit.shade);
        let (top, end) = covered((camera.height - rows) / 2.0, rows, camera.height);
        for (y, row) in grounds.iter().enumerate().take(end as usize).skip(top as usize) {
            let at = [hit.along * side + NUDGE, side / 2.0 + NUDGE + side / rows * row.below_horizon];
            frame.set(x, y, texel(FIRST_WALL + usize::from(hit.surface), level, copy, at));
        }
    }
    depths
}
