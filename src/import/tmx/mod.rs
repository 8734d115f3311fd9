//! A Tiled map. It is painted whole, as Tiled paints it, and then cut into tiles, which bakes in layers and flips.

mod collision;
mod companions;
mod map;
mod painter;

pub use map::{TileMap, is_tmx, read};
