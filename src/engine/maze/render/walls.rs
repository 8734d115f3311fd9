//! Walls, floor and ceiling. Rays are cast by column, and then cells are coloured by row, many at a time.

use std::slice::ChunksExactMut;

use super::atlas::{Atlas, FIRST_WALL};
use super::camera::{Camera, NUDGE, covered};
use crate::engine::maze::geometry::{Doors, Walls};
use crate::engine::maze::level::Planes;
use crate::pixel::Frame;

/// Columns are coloured this many at a time.
const LANES: usize = 16;
/// Adding this to a small `f32` leaves it, rounded to the nearest whole number, in the low bits.
const ROUND_BIAS: f32 = (3 << 22) as f32;
/// Turns that rounding to the nearest into rounding down.
pub const FLOOR_BIAS: f32 = NUDGE as f32 - 0.5;
/// A frame of odd height has a row on the horizon itself, which is drawn as if it were this far below.
pub const MIN_BELOW_HORIZON: f64 = 0.25;
/// Past this depth the ground is seen at such a slant that it needs a smaller mip than a wall would.
const SLANTED_DEPTH: f64 = 3.0;
/// The ground fades sooner than the walls, which makes them stand out.
pub const GROUND_FADING: f64 = 1.25;

/// The ray-cast results of `LANES` adjacent columns.
#[derive(Clone, Default)]
struct Columns {
    ray_x: [f32; LANES],
    ray_y: [f32; LANES],
    /// The rows that the wall covers.
    top: [i32; LANES],
    end: [i32; LANES],
    /// The wall's texel column in the atlas, the texel at the horizon, and the texels per row.
    start: [u32; LANES],
    mask: [u32; LANES],
    horizon: [f32; LANES],
    pace: [f32; LANES],
}

/// The floor or ceiling of one row.
struct Ground {
    y: i32,
    below_horizon: f32,
    start: u32,
    power: u32,
    /// In texels: the player's offset in the texture, and the distance per ray length.
    origin: [f32; 2],
    reach: f32,
}

/// Returns the wall depth in each column.
pub fn draw(
    frame: &mut Frame,
    camera: &Camera,
    (walls, planes): (&Walls, Planes),
    doors: &Doors,
    atlas: &Atlas,
) -> Vec<f64> {
    let mut depths = camera.lens.slopes(frame.width());
    let mut groups = vec![Columns::default(); depths.len().div_ceil(LANES)];
    crate::util::cpu::with_simd(
        #[inline(always)]
        || {
            for (x, slope) in depths.iter_mut().enumerate() {
                *slope = cast(&mut groups[x / LANES], x % LANES, *slope, camera, walls, doors, atlas);
            }
        },
    );
    let (width, bands) = (frame.width(), frame.size().bands());
    let cells_of_bands = frame.pixels_mut().chunks_mut(bands[0].len() * width);
    crate::util::threads::each(bands.into_iter().zip(cells_of_bands), |(band, cells)| {
        crate::util::cpu::with_simd(
            #[inline(always)]
            || colour_rows(band.start, cells.chunks_exact_mut(width), &groups, camera, planes, atlas),
        );
    });
    depths
}

#[inline(always)]
fn colour_rows(
    top: usize,
    rows: ChunksExactMut<'_, u8>,
    groups: &[Columns],
    camera: &Camera,
    planes: Planes,
    atlas: &Atlas,
) {
    let mut places = vec![[0; LANES]; groups.len()];
    for (y, row) in (top as i32..).zip(rows) {
        let ground = ground(y, camera, planes, atlas);
        for (places, columns) in places.iter_mut().zip(groups) {
            find_texels(places, columns, &ground);
        }
        // A separate loop, because plain loads are faster than extracting the offsets from vectors.
        for (cell, &place) in row.iter_mut().zip(places.as_flattened()) {
            *cell = atlas.lit[place as usize];
        }
    }
}

#[inline(always)]
fn cast(
    columns: &mut Columns,
    lane: usize,
    slope: f64,
    camera: &Camera,
    walls: &Walls,
    doors: &Doors,
    atlas: &Atlas,
) -> f64 {
    let ray = camera.ray(slope);
    columns.ray_x[lane] = ray.x as f32;
    columns.ray_y[lane] = ray.y as f32;
    let Some(hit) = walls.cast(camera.pos, ray, doors) else { return f64::INFINITY };
    let rows = camera.rows_at(hit.depth);
    let copy = atlas.copies[atlas.copy_for(rows)];
    let side = f64::from(copy.side() as u32);
    let mask = copy.side() as u32 - 1;
    let across = (hit.along * side + NUDGE).floor() as i64 as u32 & mask;
    let level = camera.lens.light_level(hit.depth, hit.shade);
    (columns.top[lane], columns.end[lane]) = covered((camera.height - rows) / 2.0, rows, camera.height);
    columns.start[lane] =
        atlas.start(FIRST_WALL + usize::from(hit.surface), level) + copy.start + (across << copy.power);
    columns.mask[lane] = mask;
    columns.horizon[lane] = side as f32 / 2.0 + FLOOR_BIAS;
    columns.pace[lane] = (side / rows) as f32;
    hit.depth
}

/// How a row of floor or ceiling is drawn.
pub struct GroundRow {
    pub below_horizon: f64,
    pub depth: f64,
    pub copy: usize,
    pub light_level: usize,
}

impl GroundRow {
    #[inline(always)]
    pub fn texture(&self, planes: Planes) -> usize {
        if self.below_horizon < 0.0 { planes.ceiling } else { planes.floor }
    }

    #[inline(always)]
    pub fn new(y: i32, camera: &Camera, atlas: &Atlas) -> Self {
        let below_horizon = f64::from(y) + 0.5 - camera.height / 2.0;
        let depth = camera.height * camera.lens.wall_height / 2.0 / below_horizon.abs().max(MIN_BELOW_HORIZON);
        Self {
            below_horizon,
            depth,
            copy: atlas.copy_for(camera.height / depth * (SLANTED_DEPTH / depth).min(1.0)),
            light_level: if atlas.fades_floor { camera.lens.light_level(depth * GROUND_FADING, 0) } else { 0 },
        }
    }
}

#[inline(always)]
fn ground(y: i32, camera: &Camera, planes: Planes, atlas: &Atlas) -> Ground {
    let row = GroundRow::new(y, camera, atlas);
    let copy = atlas.copies[row.copy];
    let side = f64::from(copy.side() as u32);
    Ground {
        y,
        below_horizon: row.below_horizon as f32,
        start: atlas.start(row.texture(planes), row.light_level) + copy.start,
        power: copy.power,
        origin: camera.pos.to_array().map(|at| ((at - at.floor()) * side) as f32 + FLOOR_BIAS),
        reach: (row.depth * side) as f32,
    }
}

/// The nearest integer to `number`, in the low bits.
#[inline(always)]
pub fn whole(number: f32) -> u32 {
    (number + ROUND_BIAS).to_bits()
}

/// Computes the atlas offsets for `LANES` cells of a row.
#[inline(always)]
fn find_texels(places: &mut [u32; LANES], columns: &Columns, ground: &Ground) {
    let mask = (1u32 << ground.power) - 1;
    for (lane, place) in places.iter_mut().enumerate() {
        let u = whole(ground.origin[0] + columns.ray_x[lane] * ground.reach) & mask;
        let v = whole(ground.origin[1] + columns.ray_y[lane] * ground.reach) & mask;
        let down = whole(columns.horizon[lane] + columns.pace[lane] * ground.below_horizon) & columns.mask[lane];
        let is_wall = (columns.top[lane] <= ground.y) & (ground.y < columns.end[lane]);
        *place = std::hint::select_unpredictable(
            is_wall,
            columns.start[lane] + down,
            ground.start + (u << ground.power) + v,
        );
    }
}
