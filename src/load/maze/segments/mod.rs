//! Reading a table of walls.

mod guess;
pub mod locate;
pub mod read;
mod things;
