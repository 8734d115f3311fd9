//! A level of a Doom WAD.

mod importer;
mod level;
mod lumps;
mod old_plan;
mod pictures;
mod records;
mod specials;
mod things;

pub use importer::{Art, DoomLevel, read};
pub use level::{PLAYER_RADIUS, WALL_HEIGHT};
pub use lumps::is_wad;
pub use old_plan::read as read_old_plan;
