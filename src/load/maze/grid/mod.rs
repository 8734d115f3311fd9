//! Reading a map of square cells.

mod census;
mod guess;
pub mod locate;
pub mod read;
mod symbols;
