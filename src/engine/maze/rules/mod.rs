//! The rules of the game: all that changes from tick to tick. Nothing here draws.

mod actions;
mod hunting;
mod monsters;
mod numbers;
mod player;
mod routes;
mod state;
pub mod tour;

pub use numbers::{Edition, Rules};
pub use state::{Phase, STILL_STEPS, State, World};
