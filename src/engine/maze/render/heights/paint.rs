//! Fills rows of one column with wall, floor, ceiling or sky.

use std::ops::Range;

use glam::DVec2;

use super::super::camera::{Camera, NEAREST, NUDGE};
use super::super::sky::Sky;
use super::light::Lighting;
use super::planes::{Plane, Planes};
use super::skins::Skins;
use crate::pixel::{Frame, slot};

/// Fixed-point precision of the vertical texture coordinate.
const FRACTION_BITS: u32 = 16;

/// One column of a frame.
pub struct FrameColumn<'a> {
    /// From its top cell to the end of the frame.
    pixels: &'a mut [u8],
    width: usize,
}

impl<'a> FrameColumn<'a> {
    #[inline(always)]
    pub fn of(frame: &'a mut Frame, x: usize) -> Self {
        Self { width: frame.width(), pixels: &mut frame.pixels_mut()[x..] }
    }

    /// Returns a writer of successive cells, down from `row`. With `is_masked`, colour 0 is transparent.
    #[inline(always)]
    pub fn brush(&mut self, row: usize, is_masked: bool) -> impl FnMut(u8) {
        let (pixels, width) = (&mut *self.pixels, self.width);
        let mut at = row * width;
        move |colour| {
            let cell = &mut pixels[at];
            *cell = if is_masked { std::hint::select_unpredictable(colour == 0, *cell, colour) } else { colour };
            at += width;
        }
    }
}

pub struct Painter<'a> {
    pub camera: &'a Camera,
    pub skins: &'a Skins,
    eye: f64,
    /// Wall heights per row, at depth 1.
    per_row_at_one: f64,
    planes: Planes<'a>,
    sky: Option<(&'a Sky, Vec<usize>)>,
}

/// The mapping from heights to screen rows at one depth.
#[derive(Clone, Copy)]
pub struct Scale {
    pub depth: f64,
    /// Rows per wall height, and its reciprocal.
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

/// One column of a wall texture, mapped to the screen.
#[derive(Clone, Copy)]
pub struct Strip {
    start: u32,
    length: u32,
    table: u8,
    /// In fixed-point texels: the coordinate at the frame's top row, and the step per row.
    first: u32,
    pace: u32,
}

impl<'a> Painter<'a> {
    pub fn new(camera: &'a Camera, eye: f64, skins: &'a Skins, sky: Option<&'a Sky>) -> Self {
        let (sky, planes) = (sky.map(|sky| (sky, sky.rows(camera))), Planes::new(camera, eye, skins));
        Self { camera, skins, eye, per_row_at_one: camera.rows_at(1.0).recip(), planes, sky }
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
        let texels_per_row = skin.texels_per_cell.y * scale.per_row;
        let mip_level = skin.mip_level(texels_per_row as f32);
        let across = (along * skin.texels_per_cell.x + NUDGE).floor() as i64 as u32;
        let fixed = |texels: f64| ((texels * f64::from(1 << FRACTION_BITS)) as i64 >> mip_level) as u32;
        Strip {
            start: skin.place(across, 0, mip_level),
            length: 1 << (skin.powers[1] - mip_level),
            table,
            first: fixed((0.5 - scale.place(top)) * texels_per_row + NUDGE),
            pace: fixed(texels_per_row),
        }
    }

    #[inline(always)]
    fn along(&self, rows: Range<usize>, strip: Strip, mut put: impl FnMut(u8)) {
        let texels = &self.skins.texels[strip.start as usize..][..strip.length as usize];
        let (table, Some(mask)) = (&self.skins.tables[slot(strip.table)], texels.len().checked_sub(1)) else { return };
        let mut down = strip.first.wrapping_add(strip.pace.wrapping_mul(rows.start as u32));
        for _ in rows {
            put(table[slot(texels[(down >> FRACTION_BITS) as usize & mask])]);
            down = down.wrapping_add(strip.pace);
        }
    }

    #[inline(always)]
    pub fn wall(&self, column: &mut FrameColumn<'_>, rows: Range<usize>, strip: Strip) {
        self.along(rows.clone(), strip, column.brush(rows.start, false));
    }

    #[inline(always)]
    pub fn masked(&self, column: &mut FrameColumn<'_>, rows: Range<usize>, strip: Strip) {
        self.along(rows.clone(), strip, column.brush(rows.start, true));
    }

    #[inline(always)]
    pub fn plane(&mut self, column: &mut FrameColumn<'_>, rows: Range<usize>, ray: DVec2, plane: &Plane) {
        self.planes.draw(plane, rows.clone(), ray, column.brush(rows.start, false));
    }

    #[inline(always)]
    pub fn sky(&self, column: &mut FrameColumn<'_>, rows: Range<usize>, ray: DVec2) {
        let Some((sky, sky_rows)) = &self.sky else { return };
        let (texels, mut put) = (sky.column(ray), column.brush(rows.start, false));
        for &row in &sky_rows[rows] {
            put(texels[row]);
        }
    }
}
