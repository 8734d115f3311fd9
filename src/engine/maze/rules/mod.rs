//! The rules of the game: all that changes from tick to tick. Nothing here draws.

mod actions;
mod climbing;
mod dealing;
mod errands;
mod expedition;
mod hunting;
mod monsters;
mod numbers;
mod pilot;
mod player;
mod progress;
mod routes;
mod state;
mod still;
pub mod tour;
pub mod warnings;

pub use numbers::Rules;
pub use state::{Phase, State, World};
