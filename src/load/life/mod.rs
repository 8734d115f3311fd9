//! Reading a Life board or pattern, and choosing what its frames show.

mod board;
mod framing;
pub mod pattern;
mod read;

pub use read::{Board, read};
