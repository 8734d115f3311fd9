//! Reading first-person levels, with their art and their rules.

mod art;
mod grid;
mod legend;
mod levels;
mod loader;
mod options;
mod segments;

pub use grid::locate::looks_like_life;
pub use levels::{USUAL_SHEETS, first_level, read};
pub use loader::level_number;
