//! Lighting: distance fog, or Doom's rule in a room that has a light level.

use super::super::atlas::{LIGHT_LEVELS, LightTables};
use super::super::camera::NUDGE;
use crate::pixel::{Palette, Rgb, SLOTS};

/// The number of steps from full colour to nearly black.
const DARKNESSES: usize = 32;
/// The darkness at zero light. Each 1/64 of full light subtracts one.
const DARKEST: f32 = 61.0;
const RANGE_OF_LIGHT: f32 = 64.0;
/// Near surfaces are brighter by this divided by depth, up to `MAX_GLOW`.
const GLOW: f32 = 1280.0 / 96.0;
const MAX_GLOW: f32 = 24.0;
/// Darkness added per step of a wall's shade, relative to the middle shade.
const CONTRAST: f32 = 2.0;

/// Colour maps: the fog's light levels, then the darkness steps.
pub type Tables = [[u8; SLOTS]; SLOTS];

pub fn darkened(colour: Rgb, darkness: usize) -> Rgb {
    colour.mixed(Rgb::BLACK, darkness as f64 / DARKNESSES as f64)
}

/// `has_shades` is false for a look in which nothing gets darker.
pub fn tables(palette: &Palette, fog: &LightTables, has_shades: bool) -> Tables {
    let mut tables = [[0; SLOTS]; SLOTS];
    tables[..LIGHT_LEVELS].copy_from_slice(fog);
    for (darkness, table) in tables[LIGHT_LEVELS..][..DARKNESSES].iter_mut().enumerate() {
        for (number, &colour) in (1..).zip(palette.colours()) {
            let is_dimmed = darkness > 0 && has_shades;
            table[usize::from(number)] =
                if is_dimmed { palette.nearest_lab(darkened(colour, darkness).lab()) } else { number };
        }
    }
    tables
}

/// The darkness of something at a depth in a room with this light.
pub fn darkness(light: f64, depth: f64) -> usize {
    Lighting::new(Some(light), 0.0, None).table(depth as f32, 1.0 / depth as f32) as usize - LIGHT_LEVELS
}

/// Chooses a colour map by depth.
#[derive(Clone, Copy)]
pub struct Lighting {
    first: f32,
    last: f32,
    base: f32,
    fading: f32,
    glow: f32,
}

impl Lighting {
    /// Only a wall has a `shade`.
    #[inline(always)]
    pub fn new(light: Option<f64>, fading: f64, shade: Option<u8>) -> Self {
        let Some(light) = light else {
            let base = f32::from(shade.unwrap_or(0)) + NUDGE as f32;
            return Self { first: 0.0, last: (LIGHT_LEVELS - 1) as f32, base, fading: fading as f32, glow: 0.0 };
        };
        let first = LIGHT_LEVELS as f32;
        let contrast = shade.map_or(0.0, |shade| (f32::from(shade) - 1.0) * CONTRAST);
        let base = first + DARKEST - RANGE_OF_LIGHT * light as f32 + contrast;
        Self { first, last: first + (DARKNESSES - 1) as f32, base, fading: 0.0, glow: GLOW }
    }

    /// The colour map's index, not yet rounded. `nearness` is 1 / `depth`.
    #[inline(always)]
    pub fn table(self, depth: f32, nearness: f32) -> f32 {
        // Comparisons and not `min`, whose care for NaN would keep a loop of these from being vectorised.
        let min = |a: f32, b: f32| if a < b { a } else { b };
        let table = min(self.base + depth * self.fading - min(self.glow * nearness, MAX_GLOW), self.last);
        if table > self.first { table } else { self.first }
    }
}
