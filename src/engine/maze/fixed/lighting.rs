//! Light by room and depth, as tables.

use super::units::CELL;
use crate::engine::calc::{Column, Number};
use crate::engine::maze::render::atlas::LIGHT_LEVELS;
use crate::engine::maze::render::heights::light::Lighting;
use crate::engine::maze::render::heights::skins::Skins;
use crate::engine::maze::render::walls::GROUND_FADING;
use crate::pixel::COLOURS;

/// Depth is counted in so many steps, and light changes no more beyond the last.
const DEPTHS: i64 = 96;
/// With a longer step, the glow of a near wall would show in bands.
const MIN_DEPTH_STEP: i64 = CELL / 8;
/// Rooms' lights are rounded to so many levels, each of which is one step of darkness.
const LIGHTS: f64 = 64.0;
/// A colour map has an entry for transparency too.
const MAP_LENGTH: i64 = COLOURS as i64 + 1;
/// The colour map that changes nothing.
pub const FULL_LIGHT: i64 = LIGHT_LEVELS as i64 * MAP_LENGTH;
/// Add one of these to a room's light. A wall adds `PER_SHADE` too, for each step of its shade.
pub const ON_PLANE: i64 = 0;
pub const ON_SPRITE: i64 = DEPTHS;
pub const ON_WALL: i64 = 2 * DEPTHS;
pub const PER_SHADE: i64 = DEPTHS;

/// The distinct lights of a game's rooms.
#[derive(Default)]
pub struct Lights(Vec<Option<f64>>);

pub struct LightTables {
    pub depth_step: i64,
    maps_by_depth: Column,
    colour_maps: Column,
}

/// Each of a light's variants: its shade, and whether it is a floor or a ceiling.
const VARIANTS: [(Option<u8>, bool); 5] =
    [(None, true), (None, false), (Some(0), false), (Some(1), false), (Some(2), false)];

impl Lights {
    /// The number by which tables know a room's light.
    pub fn number(&mut self, light: Option<f64>) -> i64 {
        let light = light.map(|light| (light * LIGHTS).round() / LIGHTS);
        let index = self.0.iter().position(|&known| known == light).unwrap_or_else(|| {
            self.0.push(light);
            self.0.len() - 1
        });
        (index * VARIANTS.len()) as i64 * DEPTHS
    }

    /// `fading` is the light levels that fog takes for each cell of depth.
    pub fn finish(self, skins: &Skins, fading: f64) -> LightTables {
        let has_fog = self.0.contains(&None) && fading > 0.0;
        let fog_depth = if has_fog { (LIGHT_LEVELS as f64 / fading * CELL as f64) as i64 } else { 0 };
        let depth_step = Ord::max(fog_depth / DEPTHS, MIN_DEPTH_STEP);
        let ground_fading = if skins.fades_floor { fading * GROUND_FADING } else { 0.0 };
        let mut maps = vec![];
        for (light, (shade, is_plane)) in self.0.iter().flat_map(|&light| VARIANTS.map(|variant| (light, variant))) {
            let lighting = Lighting::new(light, if is_plane { ground_fading } else { fading }, shade);
            let depths = (0..DEPTHS).map(|step| (step as f32 + 0.5) * depth_step as f32 / CELL as f32);
            maps.extend(depths.map(|depth| lighting.table(depth, depth.recip()) as i64 * MAP_LENGTH));
        }
        let colours = skins.tables.iter().flat_map(|table| &table[..=COLOURS]).map(|&colour| colour.into());
        LightTables {
            depth_step,
            maps_by_depth: Column::new("colour map, by light and depth", maps),
            colour_maps: Column::new("colour maps", colours),
        }
    }
}

impl LightTables {
    /// The colour map for a light at a depth of so many [`Self::depth_step`]s.
    pub fn map_at<N: Number>(&self, light: N, steps: N) -> N {
        (light + steps.min(DEPTHS - 1)).of(&self.maps_by_depth)
    }

    pub fn map<N: Number>(&self, light: N, depth: N) -> N {
        self.map_at(light, depth.over(self.depth_step))
    }

    /// `entry` is a colour map plus a colour.
    pub fn lit<N: Number>(&self, entry: N) -> N {
        entry.of(&self.colour_maps)
    }
}
