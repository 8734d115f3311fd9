//! Route planning for levels with heights, where what is walkable depends on which switches have been used.
//!
//! The level is divided once into a navigation graph of areas. Searching it finds the events that are reachable next: a
//! switch, a key, the exit. A plan is a sequence of events that ends at the exit, and the pilot follows it.

mod context;
mod follower;
mod nav_graph;
mod path;
mod plan;
mod search;
mod spots;

pub use context::Planner;
pub use follower::follow_plan;
