//! A level with heights, drawn in whole numbers. It is written in [`calc`](crate::engine::calc), so the same code draws
//! the engine's frames and becomes a compiled workbook's formulas.
//!
//! Each column's ray crosses a few borders (`hits`). Between them, the column is a list of `spans` of wall, floor or
//! ceiling, with a few `layers` of sprites and windows in front.

pub mod cells;
mod hits;
mod layers;
pub mod lighting;
pub mod mesh;
mod picture;
mod rows;
mod spans;
pub mod strips;
pub mod triangles;
pub mod units;
pub mod view;

pub use layers::Billboard;
pub use picture::{Picture, draw};
