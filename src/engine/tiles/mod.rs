//! A top-down world of tiles and sprites. Positions are in pixels unless stated otherwise.

mod pieces;
mod quest;
mod roam;
mod scene;
mod view;
mod world;

pub use pieces::{Figure, Pieces};
pub use quest::Quest;
pub use scene::{TileRules, Tiles};
pub use world::{Code, Map, Part, Role, Sprite, WAYS, World};
