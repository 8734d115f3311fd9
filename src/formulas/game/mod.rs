//! A turn-based game in formulas. Its rules are the engine's own, run on formulas in place of numbers.

pub mod maze;
mod overlay;
pub mod quest;
mod queue;
mod running;
mod status;
mod tables;
mod turns;
