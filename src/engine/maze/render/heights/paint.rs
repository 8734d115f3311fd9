//! Colouring some rows of one column: with a strip of wall, a floor or ceiling, or the sky.

use std::ops::Range;

use glam::DVec2;

use super::super::camera::{Camera, NEAREST, NUDGE};
use super::super::sky::Sky;
use super::super::walls::{FLOORING, GROUND_FADING, LEAST_BELOW_HORIZON, ROUNDER};
use super::light::Lighting;
use super::skins::{PLACE_BITS, Skins};
use crate::pixel::{SLOTS, slot};

/// Rows of a floor are worked out this many at a time.
const LANES: usize = 8;
/// Of the place in a column of texels.
const FRACTION_BITS: u32 = 16;

/// What some rows one under another have in common with every other column, for a floor one wall height from the eye.
#[derive(Default)]
struct Rows {
    depth: Vec<f32>,
    nearness: Vec<f32>,
    /// Cells of the map that a cell of the frame covers.
    spread: Vec<f32>,
}

pub struct Painter<'a> {
    pub camera: &'a Camera,
    pub skins: &'a Skins,
    eye: f64,
    /// Wall heights for a row, at a depth of one.
    per_row_at_one: f64,
    rows: Rows,
    sky: Option<(&'a Sky, Vec<usize>)>,
    places: Vec<[u32; LANES]>,
}

/// How heights lie on the frame at one depth.
#[derive(Clone, Copy)]
pub struct Scale {
    pub depth: f64,
    /// For a wall height, and the other way about.
    pub rows: f64,
    per_row: f64,
    /// The row of height 0.
    zero: f64,
    height: f64,
}

impl Scale {
    /// Where a height is, in rows from the top.
    #[inline(always)]
    pub fn place(self, height: f64) -> f64 {
        self.zero - height * self.rows
    }

    /// The first row whose middle is below a height.
    #[inline(always)]
    pub fn row(self, height: f64) -> usize {
        let row = self.place(height) + 0.5;
        (if row < self.height { row } else { self.height }) as u32 as usize
    }
}

/// A column of a wall's texture, as it lies on the frame.
#[derive(Clone, Copy)]
pub struct Strip {
    start: u32,
    length: u32,
    table: u8,
    /// In fractions of a texel: at the top row of the frame, and for each row.
    first: u32,
    pace: u32,
}

impl<'a> Painter<'a> {
    pub fn new(camera: &'a Camera, eye: f64, skins: &'a Skins, sky: Option<&'a Sky>) -> Self {
        let (mut rows, rows_at_one) = (Rows::default(), camera.rows_at(1.0));
        for y in 0..camera.height as u32 + LANES as u32 {
            let from_horizon = (f64::from(y) + 0.5 - camera.height / 2.0).abs().max(LEAST_BELOW_HORIZON);
            let depth = rows_at_one / from_horizon;
            rows.depth.push(depth as f32);
            rows.nearness.push(depth.recip() as f32);
            // Between what it covers across, and the much more that it covers in depth.
            rows.spread.push((depth / (camera.height * from_horizon).sqrt()) as f32);
        }
        let places = vec![[0; LANES]; rows.depth.len() / LANES];
        let sky = sky.map(|sky| (sky, sky.rows(camera)));
        Self { camera, skins, eye, per_row_at_one: rows_at_one.recip(), rows, sky, places }
    }

    #[inline(always)]
    pub fn scale(&self, depth: f64) -> Scale {
        let (rows, height) = (self.camera.rows_at(depth), self.camera.height);
        let per_row = depth.max(NEAREST) * self.per_row_at_one;
        Scale { depth, rows, per_row, zero: height / 2.0 + self.eye * rows, height }
    }

    #[inline(always)]
    pub fn table(&self, light: Option<f64>, scale: Scale, shade: Option<u8>) -> u8 {
        let depth = scale.depth as f32;
        Lighting::new(light, self.camera.lens.fading, shade).table(depth, depth.recip()) as u8
    }

    /// `along` is in cells from the skin's left edge, and `top` is the height of its top edge.
    #[inline(always)]
    pub fn strip(&self, skin: u16, along: f64, top: f64, scale: Scale, table: u8) -> Strip {
        let skin = &self.skins.list[usize::from(skin)];
        let texels_a_row = skin.texels_a_cell.y * scale.per_row;
        let halvings = skin.halvings(texels_a_row as f32);
        let across = (along * skin.texels_a_cell.x + NUDGE).floor() as i64 as u32;
        let fixed = |texels: f64| ((texels * f64::from(1 << FRACTION_BITS)) as i64 >> halvings) as u32;
        Strip {
            start: skin.place(across, 0, halvings),
            length: 1 << (skin.powers[1] - halvings),
            table,
            first: fixed((0.5 - scale.place(top)) * texels_a_row + NUDGE),
            pace: fixed(texels_a_row),
        }
    }

    /// Calls `put` with each cell and its colour, which is 0 where the texture is transparent.
    #[inline(always)]
    fn along(&self, column: &mut [u8], rows: Range<usize>, strip: Strip, put: impl Fn(&mut u8, u8)) {
        let texels = &self.skins.texels[strip.start as usize..][..strip.length as usize];
        let (table, Some(mask)) = (&self.skins.tables[slot(strip.table)], texels.len().checked_sub(1)) else { return };
        let mut down = strip.first.wrapping_add(strip.pace.wrapping_mul(rows.start as u32));
        for cell in &mut column[rows] {
            put(cell, table[slot(texels[(down >> FRACTION_BITS) as usize & mask])]);
            down = down.wrapping_add(strip.pace);
        }
    }

    #[inline(always)]
    pub fn wall(&self, column: &mut [u8], rows: Range<usize>, strip: Strip) {
        self.along(column, rows, strip, |cell, colour| *cell = colour);
    }

    #[inline(always)]
    pub fn pane(&self, column: &mut [u8], rows: Range<usize>, strip: Strip) {
        self.along(column, rows, strip, |cell, colour| *cell = if colour == 0 { *cell } else { colour });
    }

    /// A floor or a ceiling at a height.
    #[inline(always)]
    pub fn plane(
        &mut self,
        column: &mut [u8],
        rows: Range<usize>,
        ray: DVec2,
        height: f64,
        skin: u16,
        light: Option<f64>,
    ) {
        let skin = self.skins.list[usize::from(skin)];
        let fading = if self.skins.fades_floor { self.camera.lens.fading * GROUND_FADING } else { 0.0 };
        let lighting = Lighting::new(light, fading, None);
        let distance = (height - self.eye).abs().max(NEAREST) as f32;
        let closeness = distance.recip();
        let origin = ((self.camera.pos * skin.texels_a_cell).as_vec2() + FLOORING).to_array();
        let way = (ray * skin.texels_a_cell).as_vec2().to_array();
        let spread = distance * skin.texels_a_cell.x as f32;
        let whole = |number: f32| (number + ROUNDER).to_bits();
        let [depths, nearnesses, spreads] = [&self.rows.depth, &self.rows.nearness, &self.rows.spread]
            .map(|all| all[rows.start..].as_chunks::<LANES>().0);
        let chunks = self.places[..rows.len().div_ceil(LANES)].iter_mut().zip(depths).zip(nearnesses).zip(spreads);
        for (((places, depths), nearnesses), spreads) in chunks {
            for lane in 0..LANES {
                let depth = depths[lane] * distance;
                let (across, down) = (whole(origin[0] + way[0] * depth), whole(origin[1] + way[1] * depth));
                let table = whole(lighting.table(depth, nearnesses[lane] * closeness) + FLOORING);
                places[lane] = skin.place(across, down, skin.halvings(spreads[lane] * spread)) | table << PLACE_BITS;
            }
        }
        let texels = &self.skins.texels[..];
        let Some(mask) = texels.len().checked_sub(1) else { return };
        for (cell, &place) in column[rows].iter_mut().zip(self.places.as_flattened()) {
            *cell = self.skins.tables[(place >> PLACE_BITS) as usize % SLOTS][slot(texels[place as usize & mask])];
        }
    }

    #[inline(always)]
    pub fn sky(&self, column: &mut [u8], rows: Range<usize>, ray: DVec2) {
        let Some((sky, sky_rows)) = &self.sky else { return };
        let texels = sky.column(ray);
        for (cell, &row) in column[rows.clone()].iter_mut().zip(&sky_rows[rows]) {
            *cell = texels[row];
        }
    }
}
