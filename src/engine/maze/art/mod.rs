//! The built-in art, generated from the ramps of the `dungeon` palette.

pub mod above;
pub mod monsters;
pub mod outdoors;
pub mod things;
pub mod walls;

use crate::pixel::{Ramp, Rgb, ramp};

/// Texels along one side of every built-in picture.
pub const SIDE: usize = 32;

/// Whether a colour is emissive, and so hardly fades with distance.
pub fn glows(colour: Rgb) -> bool {
    const LIGHTS: [Rgb; 5] =
        [ramp(Ramp::Gold, 4), ramp(Ramp::Gold, 5), ramp(Ramp::Gold, 6), ramp(Ramp::Blue, 7), ramp(Ramp::Red, 7)];
    LIGHTS.contains(&colour)
}
