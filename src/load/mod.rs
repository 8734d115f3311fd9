//! From a file to the checked values that the engine takes: telling what it is, guessing, and reading its sheets.

pub mod artwork;
mod drawing;
pub mod input;
pub mod life;
pub mod matching;
pub mod maze;
pub mod picture;
mod reading;
mod split_rows;
mod text_layout;
pub mod tiles;

pub use reading::{Fact, Reading, Summary};
