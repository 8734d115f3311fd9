//! A turn-based game in formulas. Its rules are the engine's own, run on formulas in place of numbers.

mod compiled;
pub mod maze;
mod overlay;
pub mod quest;
mod queue;
mod save;
mod status;
mod tables;
mod turns;
