//! Reading a Life board or pattern, and choosing what its frames show.

mod board;
mod cells;
mod framing;
mod line;
mod marks;
mod offer;
pub mod pattern;
mod read;
mod rule;

pub use board::SHEET;
pub use offer::offer;
pub use read::{Board, read};
pub use rule::has_changes;
