//! The sky: a panorama at infinite distance.

use std::f64::consts::TAU;

use glam::DVec2;

use super::camera::{Camera, NUDGE, covered};
use crate::pixel::{Frame, Matcher, Picture};

/// These three values are Doom's. The horizon's length, in picture heights.
const SQUARES_ROUND: f64 = 8.0;
/// How much of the picture is above the horizon, and the slope that its whole height covers.
const SHARE_ABOVE: f64 = 100.0 / 128.0;
const SLOPE_COVERED: f64 = 0.8;

pub struct Sky {
    /// Column by column.
    pub texels: Vec<u8>,
    pub width: usize,
    pub height: usize,
    /// Texture columns per radian of ray angle.
    pub columns_a_radian: f64,
}

impl Sky {
    pub fn new(picture: &Picture, matcher: &mut Matcher<'_>) -> Self {
        let (width, height) = (picture.width(), picture.height());
        let colour = |at: usize| matcher.nearest(picture.get(at / height, at % height).unwrap_or_default());
        let repeats = (SQUARES_ROUND * height as f64 / width as f64).round().max(1.0);
        let texels = (0..width * height).map(colour).collect();
        Self { texels, width, height, columns_a_radian: repeats * width as f64 / TAU }
    }

    /// Columns go to the left, as Doom's do.
    pub fn column(&self, ray: DVec2) -> &[u8] {
        let column = (NUDGE - libm::atan2(ray.y, ray.x) * self.columns_a_radian).floor() as i64;
        &self.texels[column.rem_euclid(self.width as i64) as usize * self.height..][..self.height]
    }

    /// The row of the picture that each row of the frame shows.
    pub fn rows(&self, camera: &Camera) -> Vec<usize> {
        self.rows_of(camera.height)
    }

    pub fn rows_of(&self, height: f64) -> Vec<usize> {
        let row = |y: u32| {
            let slope = (f64::from(y) + 0.5) / height - 0.5;
            let row = ((SHARE_ABOVE + slope / SLOPE_COVERED) * self.height as f64) as usize;
            // Mirrored below the bottom edge, which is less visible than a seam or streaks.
            row.min((2 * self.height - 1).saturating_sub(row))
        };
        (0..height as u32).map(row).collect()
    }

    /// Draws the sky over a flat level's ceiling. `depths` are the wall depths.
    pub fn draw(&self, frame: &mut Frame, camera: &Camera, depths: &[f64]) {
        let (rows, width) = (self.rows(camera), frame.width());
        for (x, (slope, &depth)) in camera.lens.slopes(width).into_iter().zip(depths).enumerate() {
            let wall = camera.rows_at(depth);
            let (top, _) = covered((camera.height - wall) / 2.0, wall, camera.height);
            let texels = self.column(camera.ray(slope));
            for (y, &row) in rows[..top as usize].iter().enumerate() {
                frame.pixels_mut()[y * width + x] = texels[row];
            }
        }
    }
}
