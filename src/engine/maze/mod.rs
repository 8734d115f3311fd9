//! First-person levels, from grids and from segment tables. They share one camera, one game and one way to draw.

pub mod alphabet;
pub mod art;
mod game;
pub mod geometry;
pub mod heights;
mod kind;
pub mod level;
pub mod render;
pub mod rules;
pub mod species;
pub mod split;
pub mod sprite_list;
pub mod top_view;
mod turn_game;

pub use game::Maze;
pub use kind::Letter;
pub use turn_game::{FIREBALL_SHARE, TurnMaze};
