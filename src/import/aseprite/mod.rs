//! Aseprite files, drawn as Aseprite draws them.

mod blend;
mod chunks;
mod drawing;

pub use chunks::{Sprite, is_aseprite};
pub use drawing::draw;
