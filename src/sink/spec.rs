//! What a sink is told of a run, and of each frame.

use std::sync::Arc;

use crate::book::{At, Naming};
use crate::limits;
use crate::pixel::{Palette, Size};
use crate::problem::{Fault, Place, Problem, Result, quoted};

/// An image with no scale given is at least this many pixels wide, which a screen shows well.
const USUAL_WIDTH: usize = 640;
/// Excel counts it in UTF-16.
const LONGEST_SHEET_NAME: usize = 31;

/// What all the frames of a run have in common.
#[derive(Clone)]
pub struct FrameSpec {
    pub size: Size,
    pub palette: Palette,
    /// Where the top left cell goes on a sheet.
    pub origin: At,
    pub naming: Naming,
    /// The colour whose cells also hold a hidden 1.
    pub counted: Option<u8>,
    /// A program's own names for the sheets, by number.
    pub own_names: Option<Arc<dyn Fn(u64) -> String + Send + Sync>>,
    /// Pixels for each cell of an image, if that was asked.
    pub scale: Option<usize>,
}

/// What sets one frame apart.
#[derive(Clone, Copy, Debug, Default)]
pub struct Label {
    /// Its place among the frames that are written, from 0.
    pub index: usize,
    pub number: u64,
    pub start_ms: f64,
    pub delay_ms: f64,
}

impl FrameSpec {
    pub fn new(size: Size, palette: Palette, naming: Naming) -> Self {
        Self { size, palette, origin: At::B2, naming, counted: None, own_names: None, scale: None }
    }

    /// Fails for a program's own name that Excel would not take.
    pub fn sheet_name(&self, number: u64) -> Result<String> {
        let Some(own_names) = &self.own_names else { return Ok(self.naming.sheet(number)) };
        let name = own_names(number);
        // In a workbook's XML, `_x0041_` stands for A.
        let is_escape =
            |piece: &[u8]| matches!(piece, [b'_', b'x', digits @ .., b'_'] if digits.iter().all(u8::is_ascii_hexdigit));
        let is_reserved =
            name.eq_ignore_ascii_case("History") || name.as_bytes().windows("_x0041_".len()).any(is_escape);
        let is_too_long = name.encode_utf16().count() > LONGEST_SHEET_NAME;
        let is_unwritable = |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}');
        if rust_xlsxwriter::utility::check_sheet_name(&name).is_err()
            || is_reserved
            || is_too_long
            || name.contains(is_unwritable)
        {
            let help = "give 1 to 31 characters, with none of []:*?/\\ and no ' at either end, and not History or the like of _x0041_";
            return Err(Problem::call(format!("a sheet cannot be called {}", quoted(&name)), help));
        }
        Ok(name)
    }

    /// Pixels for each cell of an image: as asked, or the least that gives the usual width.
    pub fn image_scale(&self, longest_side: usize, place: &Place) -> Result<usize> {
        let (width, height) = (self.size.width(), self.size.height());
        let fits = |scale: usize| {
            width.max(height) * scale <= longest_side
                && self.size.cells().saturating_mul(scale * scale) <= limits::IMAGE_PIXELS
        };
        let scale =
            self.scale.unwrap_or_else(|| (1..=USUAL_WIDTH.div_ceil(width)).rfind(|&scale| fits(scale)).unwrap_or(1));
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
    pub fn colour_table(&self) -> Vec<u8> {
        (0..64).map(|number| self.palette.colour(number).unwrap_or_default()).flat_map(|c| [c.0, c.1, c.2]).collect()
    }
}

/// A library that writes a format has refused what we gave it.
pub fn cannot_encode(place: &Place, error: impl std::fmt::Display) -> Problem {
    place.problem(Fault::Unwritable, format!("cannot make this file: {error}"), "try a smaller input or size")
}
