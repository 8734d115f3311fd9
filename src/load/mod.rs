//! Loaders: they detect a file's format and contents, and turn it into validated values for the engine.

pub mod artwork;
mod blocks;
pub mod candidates;
mod drawing;
pub mod evidence;
pub mod file_names;
pub mod input;
pub mod life;
mod locate;
pub mod matching;
pub mod maze;
mod misnamed;
pub mod options;
pub mod picture;
pub mod quiz;
mod reading;
mod rulers;
pub mod rules;
mod scatter;
mod split_rows;
pub mod story;
mod text;
pub mod tiles;

pub use input::Contents;
pub use reading::{Fact, Reading, Summary};
#[cfg(feature = "page")]
pub use reading::{GuessedMeaning, MapCells, MapForm};
