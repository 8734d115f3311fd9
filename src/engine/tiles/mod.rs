//! A world of tiles and sprites, seen from above. Places are in pixels unless they are said to be tiles.

mod game;
mod state;
mod view;
mod world;

pub use state::{Tiles, WAYS};
pub use world::{Code, Inks, Map, Role, Sprite, World};
