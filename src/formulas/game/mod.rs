//! A turn-based game in formulas. Its rules are the engine's own, run on formulas in place of numbers.

mod compiled;
pub mod lattice;
pub mod maze;
mod overlay;
pub mod quest;
mod questions;
mod queue;
mod save;
mod seen;
mod status;
mod tables;
mod turns;

/// How a game is compiled.
#[derive(Clone, Copy)]
pub struct Edition {
    /// How many turns the workbook holds.
    pub turns: usize,
    /// It is for players: it has no maps to look at or edit, and its side map shows only what has been seen.
    pub is_sealed: bool,
}
