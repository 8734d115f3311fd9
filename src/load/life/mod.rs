//! Reading a Life board or pattern, and choosing what its frames show.

mod board;
mod candidate;
mod cells;
mod coordinates;
mod framing;
mod line;
mod marks;
pub mod pattern;
mod read;
mod rule;

pub use board::SHEET;
pub use candidate::candidate;
pub use coordinates::listed_pattern;
pub use read::{Board, read};
pub use rule::has_changes;
