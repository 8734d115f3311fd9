//! Other tools' formats. Each reader gives plain data, and knows nothing of the engine.

mod aseprite;
pub mod obj;
pub mod palette;
pub mod picture;
pub mod tileset;
pub mod tmx;
pub mod video;
pub mod wad;

use crate::pixel::{Picture, Rgb};

/// A level of walls at any angle, with *x* east and *y* south.
#[derive(Default)]
pub struct FloorPlan {
    pub walls: Vec<Wall>,
    pub things: Vec<Marker>,
    /// Squares of one size, numbered from 1.
    pub textures: Vec<Picture>,
    pub wall_height: f64,
    pub radius: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wall {
    pub ends: [f64; 4],
    pub colour: Option<Rgb>,
    pub texture: Option<usize>,
    pub is_door: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    pub pos: [f64; 2],
    /// A word from the `Kind` column.
    pub kind: &'static str,
    pub heading: Option<f64>,
}
