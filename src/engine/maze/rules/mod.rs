//! The rules of the game: all that changes from tick to tick. Nothing here draws.

mod actions;
mod climbing;
mod events;
mod interactions;
mod monster_ai;
mod monsters;
mod numbers;
mod objectives;
mod own_state;
mod pilot;
mod planner;
mod player;
mod progress;
mod questions;
mod routes;
mod rule_state;
mod state;
pub mod tour;
mod walk;
pub mod warnings;

pub use monsters::Activity;
pub use numbers::Rules;
pub use state::{Phase, State, World};
