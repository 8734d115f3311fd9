//! Other tools' formats. Each reader gives plain data, and knows nothing of the engine.

mod aseprite;
pub mod formats;
pub mod obj;
pub mod palette;
pub mod picture;
pub mod sokoban;
pub mod tileset;
pub mod tmx;
pub mod video;
pub mod wad;

use crate::pixel::{Picture, Rgb};

/// A table row, as pairs of column name and value.
#[derive(Clone, Default)]
pub struct Record(Vec<(&'static str, String)>);

impl Record {
    /// Empty values are skipped.
    pub fn set(&mut self, column: &'static str, value: impl ToString) {
        self.0.extend(Some((column, value.to_string())).filter(|(_, text)| !text.is_empty()));
    }

    pub fn set_some(&mut self, column: &'static str, value: Option<impl ToString>) {
        if let Some(value) = value {
            self.set(column, value);
        }
    }

    pub fn get(&self, column: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| *own == column).map(|(_, text)| &**text)
    }
}

/// A level of walls at any angle, with *x* east and *y* south.
#[derive(Default)]
pub struct FloorPlan {
    pub walls: Vec<Wall>,
    pub things: Vec<Marker>,
    /// Squares of one size, numbered from 1.
    pub textures: Vec<Picture>,
    pub wall_height: f64,
    pub radius: Option<f64>,
    /// Rows for `ROOMS`. `settings` holds extra rows for `CONFIG`.
    pub rooms: Vec<Record>,
    pub settings: Vec<(&'static str, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wall {
    pub ends: [f64; 4],
    pub colour: Option<Rgb>,
    pub texture: Option<usize>,
    /// A word from the `Kind` column, or none for a wall.
    pub kind: &'static str,
    /// The `Front` and `Back` columns.
    pub rooms: [&'static str; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    pub pos: [f64; 2],
    /// A word from the `Kind` column.
    pub kind: &'static str,
    pub heading: Option<f64>,
}
