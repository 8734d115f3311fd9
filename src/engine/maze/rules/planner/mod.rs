//! Finding the way through a level with heights, where what can be walked depends on what has been switched.
//!
//! The level is surveyed once into areas. A search of those finds the events that can be reached next: a switch, a key,
//! the exit. A plan is a run of events that ends at the exit, and the pilot is led to each in turn.

mod context;
mod follower;
mod nav_graph;
mod path;
mod plan;
mod search;
mod spots;

pub use context::Planner;
pub use follower::follow_plan;
