//! Reading a map of square cells.

pub mod census;
pub mod fixed;
mod guess;
pub mod key;
mod layout;
mod markers;
mod meanings;
pub mod placed;
pub mod read;
pub mod regions;
pub mod symbols;
mod walls;
