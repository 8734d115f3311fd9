//! A world of tiles and sprites, seen from above. Places are in pixels unless they are said to be tiles.

mod pieces;
mod quest;
mod roam;
mod scene;
mod view;
mod world;

pub use pieces::Figure;
pub use quest::Quest;
pub use scene::{TileRules, Tiles};
pub use world::{Code, Map, Part, Role, Sprite, WAYS, World};
