//! Floors and ceilings. A plane's per-row values are computed on first use, and cached across columns.

use std::ops::Range;

use glam::DVec2;

use super::super::camera::{Camera, NEAREST};
use super::super::walls::{FLOOR_BIAS, GROUND_FADING, MIN_BELOW_HORIZON, whole};
use super::light::Lighting;
use super::skins::{PLACE_BITS, Skin, Skins};
use crate::engine::maze::heights::RoomId;
use crate::pixel::{SLOTS, slot};

/// Rows are computed this many at a time.
const LANES: usize = 8;
/// A frame seldom shows more planes. Past this many, a plane is recomputed for each column.
const CACHED_PLANES: usize = 64;

/// A room's floor or ceiling.
#[derive(Clone, Copy)]
pub struct Plane {
    /// Twice the room's id, plus 1 for a ceiling.
    pub key: RoomId,
    pub height: f64,
    pub skin: u16,
    pub light: Option<f64>,
}

/// Per-row values for a plane one wall height from the eye.
#[derive(Clone, Copy, Default)]
struct Distances {
    depth: [f32; LANES],
    nearness: [f32; LANES],
    /// Map cells per frame cell.
    spread: [f32; LANES],
}

/// Cached values for `LANES` rows of one plane.
#[derive(Clone, Copy, Default)]
struct Band {
    /// One more than the plane's key, so that none is 0.
    owner: RoomId,
    depth: [f32; LANES],
    mip_level: [u32; LANES],
    /// The mip's offset, with the colour map's index in the high bits.
    start: [u32; LANES],
}

pub struct Planes<'a> {
    camera: &'a Camera,
    skins: &'a Skins,
    eye: f64,
    distances: Vec<Distances>,
    /// `distances.len()` bands for each cached plane.
    bands: Vec<Band>,
    places: Vec<[u32; LANES]>,
}

impl<'a> Planes<'a> {
    pub fn new(camera: &'a Camera, eye: f64, skins: &'a Skins) -> Self {
        let count = (camera.height as usize).div_ceil(LANES);
        let mut distances = vec![Distances::default(); count];
        for y in 0..count * LANES {
            let from_horizon = (y as f64 + 0.5 - camera.height / 2.0).abs().max(MIN_BELOW_HORIZON);
            let (depth, own) = (camera.rows_at(1.0) / from_horizon, &mut distances[y / LANES]);
            own.depth[y % LANES] = depth as f32;
            own.nearness[y % LANES] = depth.recip() as f32;
            // A compromise between a cell's horizontal footprint and its much larger one in depth.
            own.spread[y % LANES] = (depth / (camera.height * from_horizon).sqrt()) as f32;
        }
        Self {
            camera,
            skins,
            eye,
            distances,
            bands: vec![Band::default(); CACHED_PLANES * count],
            places: vec![[0; LANES]; count],
        }
    }

    #[inline(never)]
    fn band(&self, plane: &Plane, distances: &Distances) -> Band {
        let skin = &self.skins.list[usize::from(plane.skin)];
        let fading = if self.skins.fades_floor { self.camera.lens.fading * GROUND_FADING } else { 0.0 };
        let lighting = Lighting::new(plane.light, fading, None);
        let distance = (plane.height - self.eye).abs().max(NEAREST) as f32;
        let (closeness, spread) = (distance.recip(), distance * skin.texels_per_cell.x as f32);
        let mut band = Band { owner: plane.key + 1, ..Band::default() };
        for lane in 0..LANES {
            band.depth[lane] = distances.depth[lane] * distance;
            band.mip_level[lane] = skin.mip_level(distances.spread[lane] * spread);
            let table = whole(lighting.table(band.depth[lane], distances.nearness[lane] * closeness) + FLOOR_BIAS);
            band.start[lane] = skin.place(0, 0, band.mip_level[lane]) | table << PLACE_BITS;
        }
        band
    }

    /// Calls `put` with the colour of each of a column's `rows`.
    #[inline(always)]
    pub fn draw(&mut self, plane: &Plane, rows: Range<usize>, ray: DVec2, mut put: impl FnMut(u8)) {
        let skin = &self.skins.list[usize::from(plane.skin)];
        let origin = ((self.camera.pos * skin.texels_per_cell).as_vec2() + FLOOR_BIAS).to_array();
        let way = (ray * skin.texels_per_cell).as_vec2().to_array();
        let first = plane.key as usize % CACHED_PLANES * self.distances.len();
        for index in rows.start / LANES..rows.end.div_ceil(LANES) {
            if self.bands[first + index].owner != plane.key + 1 {
                self.bands[first + index] = self.band(plane, &self.distances[index]);
            }
            self.places[index] = find_texels(self.bands[first + index], skin, origin, way);
        }
        let texels = &self.skins.texels[..];
        let Some(mask) = texels.len().checked_sub(1) else { return };
        for &place in &self.places.as_flattened()[rows] {
            put(self.skins.tables[(place >> PLACE_BITS) as usize % SLOTS][slot(texels[place as usize & mask])]);
        }
    }
}

/// A vectorised [`Skin::place`], for a ray from the texel `origin` in direction `way`.
#[inline(always)]
fn find_texels(band: Band, skin: &Skin, origin: [f32; 2], way: [f32; 2]) -> [u32; LANES] {
    let [width, height] = skin.powers;
    let mut places = band.start;
    for (lane, place) in places.iter_mut().enumerate() {
        let (depth, mip_level) = (band.depth[lane], band.mip_level[lane]);
        let column = (whole(origin[0] + way[0] * depth) & ((1 << width) - 1)) >> mip_level;
        let row = whole(origin[1] + way[1] * depth) & ((1 << height) - 1);
        *place += (column << height | row) >> mip_level;
    }
    places
}
