//! A level of a Doom WAD: whole, with its heights, or flattened to the lines that block the view.

mod cast;
mod flatten;
mod level;
mod lumps;
mod pictures;
mod records;
mod specials;
mod squares;
mod whole;

pub use flatten::read as read_flat;
pub use level::{PLAYER_RADIUS, WALL_HEIGHT};
pub use lumps::is_wad;
pub use whole::{Art, DoomLevel, read};
