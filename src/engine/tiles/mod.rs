//! A world of tiles and sprites, seen from above. Places are in pixels unless they are said to be tiles.

mod cast;
mod game;
mod quest;
mod state;
mod view;
mod world;

pub use quest::Quest;
pub use state::{Tiles, WAYS};
pub use world::{Code, Map, Part, Role, Sprite, World};
