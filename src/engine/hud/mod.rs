//! The HUD: inventory, dialogue, and the title and end cards.
//!
//! A HUD is a list of stamps, each a picture from a fixed series, so that formulas can draw it identically.

mod own_art;
mod pictures;
mod stamps;

pub use own_art::OwnArt;
pub use pictures::{Card, Hud, Inks, Series, ending_lines, scale, text_box, text_box_left, text_box_lines};
pub use stamps::{Gauges, Readout, Stamp, Tally};
