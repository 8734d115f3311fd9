//! The turn-based game, for grids and tile worlds. Its rules are written in [`calc`](super::calc), so the same code
//! runs here and becomes a compiled game's formulas.

pub mod board;
mod checkpoint;
pub mod keys;
pub mod lattice;
mod monsters;
mod objectives;
mod pace;
mod play;
mod player;
mod questions;
mod rule_state;
pub mod save;
pub mod save_code;
pub mod show;
mod solver;
pub mod state;
mod tour;
mod turn;

pub use pace::Pace;
pub use play::Play;
pub use turn::turn;
