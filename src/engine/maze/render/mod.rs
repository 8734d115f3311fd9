//! Drawing a level. Grids and segment maps differ only in how a ray is cast. Nothing here changes the game.

pub mod atlas;
pub mod camera;
pub mod exact;
pub mod heights;
mod hud;
mod plan;
mod scenery;
mod sketch;
pub mod sky;
pub mod sprites;
mod view;
pub mod walls;

pub use plan::{Sights, full_map, minimap, whole_plan};
pub use scenery::{Art, Look, Overlays, Scenery};
pub use sketch::sketch;
pub use view::draw;
