//! A game in turns on a map of segments. The player and the monsters stand on the nodes of a fine lattice, so that every
//! question about walls, rooms and switches is one look-up in a raster.
//!
//! The places of such a game's board are its *spots*: things, and what switches and trigger lines do. The player's place
//! is a node.

pub mod monsters;
pub mod pilot;
pub mod player;
mod regions;
mod route;
pub mod tables;
