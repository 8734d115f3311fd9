//! A level of a Doom WAD.

mod cast;
mod level;
mod lumps;
mod old_plan;
mod pictures;
mod records;
mod specials;
mod squares;
mod whole;

pub use level::{PLAYER_RADIUS, WALL_HEIGHT};
pub use lumps::is_wad;
pub use old_plan::read as read_old_plan;
pub use whole::{Art, DoomLevel, read};
