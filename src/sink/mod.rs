//! Frames out. Each sink has a part that encodes, which many threads share, and a part that writes, in order.

pub mod ansi;
mod deflate;
pub mod gif;
mod lzw;
pub mod png;
pub mod xlsx;

pub use crate::book::Naming;

use crate::book::At;
use crate::limits;
use crate::pixel::{Palette, Size};
use crate::problem::{Place, Result};

/// What all the frames of a run have in common.
#[derive(Clone)]
pub struct Stock {
    pub size: Size,
    pub palette: Palette,
    /// Where the top left cell goes on a sheet.
    pub origin: At,
    pub naming: Naming,
    /// The colour whose cells also hold a hidden 1.
    pub counted: Option<u8>,
}

/// What sets one frame apart.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub number: u64,
    pub start_ms: f64,
    pub delay_ms: f64,
}

impl Stock {
    pub fn new(size: Size, palette: Palette, naming: Naming) -> Self {
        Self { size, palette, origin: At::B2, naming, counted: None }
    }

    /// Pixels for each cell of an image: as asked, or the least that gives 640 across.
    pub fn scale(&self, asked: Option<usize>, longest_side: usize, place: &Place) -> Result<usize> {
        let (width, height) = (self.size.width(), self.size.height());
        let fits = |scale: usize| {
            width.max(height) * scale <= longest_side && self.size.cells() * scale * scale <= limits::IMAGE_PIXELS
        };
        let scale = asked.unwrap_or_else(|| (1..=640usize.div_ceil(width)).rfind(|&scale| fits(scale)).unwrap_or(1));
        if fits(scale) {
            return Ok(scale);
        }
        let limit = format!("{longest_side} pixels a side and {} in all", limits::IMAGE_PIXELS);
        Err(place.too_large(
            format!("an image of {}x{}", width * scale, height * scale),
            limit,
            "give a smaller --scale",
        ))
    }

    /// Red, green and blue for every number that a cell can hold, from 0.
    fn colour_table(&self) -> Vec<u8> {
        (0..64).map(|number| self.palette.colour(number).unwrap_or_default()).flat_map(|c| [c.0, c.1, c.2]).collect()
    }
}

/// A library that writes a format has refused what we gave it.
pub fn cannot_encode(place: &Place, error: impl std::fmt::Display) -> crate::Problem {
    place.problem(crate::Fault::Unwritable, format!("cannot make this file: {error}"), "try a smaller input or size")
}
