//! Lengths and directions in whole numbers.

use crate::engine::calc::{Column, Number};
use crate::engine::maze::geometry::direction;

/// The units in a cell: 16 for each of Doom's 96.
pub const CELL: i64 = 1536;
/// The length of a direction.
pub const UNIT: i64 = 4096;
/// The units of a bearing in a full turn.
pub const TURN: i64 = 1 << 14;
/// Beyond any wall.
pub const FAR: i64 = 1 << 21;

pub fn in_units(cells: f64) -> i64 {
    (cells * CELL as f64).round() as i64
}

/// The vector and the bearing of a heading in degrees.
pub fn facing(heading: f64) -> ([i64; 2], i64) {
    let forward = direction(heading).to_array().map(|part| (part * UNIT as f64).round() as i64);
    (forward, (heading.rem_euclid(360.0) / 360.0 * TURN as f64).round() as i64)
}

/// [`facing`] for each of some headings.
pub struct Headings {
    forward: [Column; 2],
    bearings: Column,
}

impl Headings {
    pub fn new(headings: impl Iterator<Item = f64>) -> Self {
        let all: Vec<([i64; 2], i64)> = headings.map(facing).collect();
        let forward = [("forward x", 0), ("forward y", 1)]
            .map(|(name, axis)| Column::new(name, all.iter().map(|(forward, _)| forward[axis])));
        Self { forward, bearings: Column::new("bearing", all.iter().map(|&(_, bearing)| bearing)) }
    }

    pub fn get<N: Number>(&self, index: N) -> ([N; 2], N) {
        (self.forward.each_ref().map(|column| index.of(column)), index.of(&self.bearings))
    }
}
