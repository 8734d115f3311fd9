//! Reading a table of walls.

mod guess;
pub mod read;
