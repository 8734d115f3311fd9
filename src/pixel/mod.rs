//! Frames, colours and palettes. Nothing here knows a file format.

mod asked_size;
mod built_in;
mod canvas;
mod colour;
mod crayons;
mod enlargement;
pub(crate) mod font;
mod frame;
mod memo;
mod names;
mod nearest;
mod palette;
mod picture;
mod quantise;

pub use colour::Rgb;
pub use frame::{Frame, Size};
pub use palette::Palette;

pub(crate) use asked_size::{AspectRatio, SizeSpec};
pub(crate) use built_in::{Ramp, ramp};
pub(crate) use canvas::{Canvas, Ink, speckle};
pub(crate) use colour::Lab;
pub(crate) use crayons::in_crayons;
pub(crate) use enlargement::true_size;
pub(crate) use names::{ColourNames, names};
pub(crate) use palette::{COLOURS, Matcher, SLOTS, slot};
pub(crate) use picture::{Picture, span};
pub(crate) use quantise::Histogram;
