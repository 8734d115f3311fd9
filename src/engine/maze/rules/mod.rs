//! The rules of the game: all that changes from tick to tick. Nothing here draws.

mod actions;
mod dealing;
pub mod errands;
mod hunting;
mod monsters;
mod numbers;
mod player;
mod progress;
mod routes;
mod state;
mod still;
pub mod tour;

pub use numbers::{Edition, Rules};
pub use state::{Phase, State, World};
