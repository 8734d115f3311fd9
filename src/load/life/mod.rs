//! Reading a Life board or pattern, and choosing what its frames show.

mod board;
mod framing;
mod offer;
pub mod pattern;
mod read;

pub use board::SHEET;
pub use offer::offer;
pub use read::{Board, read};
