//! First-person levels, from grids and from segment tables. They share one camera, one game and one way to draw.

pub mod alphabet;
pub mod art;
pub mod fixed;
mod game;
pub mod geometry;
pub mod heights;
mod kind;
pub mod lattice;
mod lattice_game;
pub mod level;
mod pieces;
pub mod relief;
pub mod render;
pub mod rules;
pub mod species;
pub mod split;
pub mod sprite_list;
pub mod top_view;
mod turn_game;

pub use game::Maze;
pub use kind::Letter;
pub use lattice_game::LatticeGame;
pub use turn_game::{FIREBALL_SHARE, TurnMaze};
