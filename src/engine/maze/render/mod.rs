//! Drawing a level. Grids and segment maps differ only in how a ray is cast. Nothing here changes the game.

pub mod atlas;
mod automap;
pub mod camera;
pub mod exact;
pub mod heights;
mod hud;
pub mod scenery;
mod sketch;
pub mod sky;
pub mod sprites;
mod view;
pub mod walls;

pub use automap::{AutomapView, full_map, minimap, whole_map};
pub use scenery::{Art, Look, Overlays, Scenery};
pub use sketch::sketch;
pub use view::draw;
