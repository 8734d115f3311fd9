//! From a file to the checked values that the engine takes: telling what it is, guessing, and reading its sheets.

pub mod artwork;
pub mod candidates;
mod drawing;
pub mod evidence;
pub mod file_names;
pub mod input;
pub mod life;
mod locate;
pub mod matching;
pub mod maze;
pub mod options;
pub mod picture;
pub mod quiz;
mod reading;
mod rulers;
mod scatter;
mod split_rows;
pub mod story;
mod text;
pub mod tiles;

pub use reading::{Fact, Reading, Summary};
#[cfg(feature = "page")]
pub use reading::{MapCells, MapForm};
