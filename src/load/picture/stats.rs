//! Counting pictures and their colours, to choose a palette.

use super::sizing::Purpose;
use crate::load::reading::Reading;
use crate::pixel::{COLOURS, Histogram, Palette, Picture};
use crate::problem::message;

/// A colour-by-number with more colours than a large box of crayons gets as many as a small box has.
const MAX_CRAYONS: usize = 24;
const CRAYONS: usize = 12;

/// What a first pass over the pictures finds.
pub struct ColourStats {
    histogram: Histogram,
    /// False if a named palette is used whole, which needs no histogram.
    counts_colours: bool,
    pub count: u64,
}

impl ColourStats {
    pub fn new(reading: &Reading<'_>) -> Self {
        let counts_colours =
            reading.palette.is_none_or(|named| named.len() > COLOURS) || reading.options.picture.colours.is_some();
        Self { histogram: Histogram::default(), counts_colours, count: 0 }
    }

    pub fn add(&mut self, picture: &Picture) {
        // Once there are thousands of colours, none will stay exact, and a sample fits the palette as well.
        if self.is_continuous_tone() {
            self.histogram.add_sample(picture, self.count as usize);
        } else if self.counts_colours {
            self.histogram.add_picture(picture);
        }
        self.count += 1;
    }

    /// Whether the pictures have thousands of colours, as a video's do.
    pub fn is_continuous_tone(&self) -> bool {
        self.histogram.is_binned()
    }

    pub fn palette(&self, purpose: Purpose, reading: &mut Reading<'_>) -> Palette {
        match (reading.palette, reading.options.picture.colours) {
            (Some(named), count) => self.histogram.best_among(named, count.unwrap_or(COLOURS)),
            (None, Some(count)) => self.histogram.best(count),
            (None, None) if purpose.is_to_colour() && !self.histogram.fits(MAX_CRAYONS) => {
                let note = message!("its colours were reduced to the best {CRAYONS}; `colours` changes that");
                reading.diagnostics.note(note);
                self.histogram.best(CRAYONS)
            }
            (None, None) if purpose == Purpose::Mystery => self.histogram.palette(&[]),
            (None, None) => self.histogram.own_palette(reading.diagnostics),
        }
    }
}
