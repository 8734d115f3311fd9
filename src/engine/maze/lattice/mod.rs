//! Turns levels of segments into the tables of a [game on a lattice](crate::engine::turns::lattice), and draws it.

pub mod art;
pub mod build;
mod grounds;
mod movers;
pub mod nodes;
mod spots;
mod watch;
