//! The Game of Life, and every other two-state B/S rule.

mod colony;
mod live;
pub mod rule;
pub mod universe;

pub use colony::{Edge, Life, colours};
pub use live::LiveLife;
