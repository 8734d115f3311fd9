//! Painting small art with shaded shapes.

use super::{Picture, Ramp, Rgb, ramp};
use crate::util::random::mix;

/// Deterministic noise from 0 to 99.
pub fn speckle(x: i32, y: i32, seed: u64) -> i32 {
    (mix(seed << 40 ^ u64::from(x as u16) << 20 ^ u64::from(y as u16)) % 100) as i32
}

/// A ramp, and a shade on it.
pub type Ink = (Ramp, i32);

pub struct Canvas(pub Picture);

impl Canvas {
    pub fn new(side: usize) -> Self {
        Self(Picture::from_fn(side, side, |_, _| None))
    }

    pub fn dot(&mut self, x: i32, y: i32, ink: Ink) -> &mut Self {
        self.0.set(x as usize, y as usize, Some(ramp(ink.0, ink.1)));
        self
    }

    /// A flat rectangle, both corners included.
    pub fn patch(&mut self, [left, top, right, bottom]: [i32; 4], ink: Ink) -> &mut Self {
        for (x, y) in (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y))) {
            self.dot(x, y, ink);
        }
        self
    }

    /// A rectangle lit from above and to the left.
    pub fn block(&mut self, [left, top, right, bottom]: [i32; 4], (hue, shade): Ink) -> &mut Self {
        self.patch([left, top, right, bottom], (hue, shade - 1))
            .patch([left, top, right - 1, bottom - 1], (hue, shade));
        self.patch([left, top, right, top], (hue, shade + 1))
    }

    /// An ellipse shaded as a sphere.
    pub fn ball(&mut self, (x, y): (f32, f32), (across, down): (f32, f32), ink: Ink) -> &mut Self {
        self.shaded(ink, |px, py| ((px - x) / across, (py - y) / down))
    }

    /// A line with round ends, shaded as a cylinder.
    pub fn rod(&mut self, from: (f32, f32), to: (f32, f32), radius: f32, ink: Ink) -> &mut Self {
        let (from, along) = (glam::Vec2::from(from), glam::Vec2::from(to) - glam::Vec2::from(from));
        self.shaded(ink, |x, y| {
            let offset = glam::Vec2::new(x, y) - from;
            ((offset - along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0)) / radius).into()
        })
    }

    /// Paints each pixel that `offset` puts inside the unit circle, lighter towards its top left.
    fn shaded(&mut self, (hue, shade): Ink, offset: impl Fn(f32, f32) -> (f32, f32)) -> &mut Self {
        let side = self.0.width() as i32;
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            let (across, down) = offset(x as f32 + 0.5, y as f32 + 0.5);
            if across * across + down * down <= 1.0 {
                let light = -across - down;
                self.dot(x, y, (hue, shade + i32::from(light > 0.55) - i32::from(light < -0.45)));
            }
        }
        self
    }

    /// The picture with an outline, which separates it from the background.
    pub fn outlined(&self, line: Rgb) -> Picture {
        Picture::from_fn(self.0.width(), self.0.height(), |x, y| {
            let neighbours = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            self.0.get(x, y).or(neighbours.iter().any(|&(x, y)| self.0.get(x, y).is_some()).then_some(line))
        })
    }
}
