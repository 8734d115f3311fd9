//! A level of a Doom WAD, flattened: the lines that block the view, its doors, things and wall textures.

mod flatten;
mod lumps;
mod records;
mod textures;

pub use flatten::read;
pub use lumps::is_wad;
