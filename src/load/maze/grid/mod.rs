//! Reading a map of square cells.

pub mod census;
pub mod explanations;
pub mod fixed;
mod guess;
pub mod key;
mod markers;
pub mod meanings;
pub mod placed;
pub mod read;
pub mod regions;
pub mod structure;
pub mod symbols;
mod walls;
