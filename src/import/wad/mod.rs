//! A level of a Doom WAD.

mod bosses;
mod importer;
mod level;
mod lumps;
mod old_plan;
mod pictures;
mod records;
mod source;
mod specials;
mod textmap;
mod things;
mod udmf;

pub use importer::{Art, DoomLevel, read, spaced};
pub use level::{PLAYER_RADIUS, WALL_HEIGHT};
#[cfg(feature = "page")]
pub use lumps::is_iwad;
pub use lumps::is_wad;
pub use old_plan::read as read_old_plan;
pub use source::WadFiles;
