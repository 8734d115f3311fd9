//! What is laid over a game's view: what the player holds, speech, and the cards that start and end it.
//!
//! It is a list of stamps, each a picture from a fixed series, so that formulas can show the very same.

mod pictures;
mod stamps;

pub use pictures::{Card, Hud, Inks, Series, ending_lines, scale, text_box, text_box_left, text_box_lines};
pub use stamps::{Gauges, Readout, Stamp, Tally};
