//! Choosing how many cells a picture gets.

use std::borrow::Cow;

use crate::pixel::{AspectRatio, Picture, Size, SizeSpec, true_size};
use crate::problem::{Diagnostics, Message, Result, message};

/// A picture file that is larger than this a side is shrunk, unless a size is given.
const MAX_KEPT: usize = 320;
pub const MAX_PICTURE: Size = Size::square(MAX_KEPT);
/// A flipbook of this size plays while F9 is held, with time to spare for a slower machine.
const MAX_VIDEO: (usize, usize) = (80, 60);
/// Widths that leave room for the questions on screen, with cells still large enough to colour on paper.
const MYSTERY_WIDTH: usize = 32;
const NUMBERS_WIDTH: usize = 40;
/// Cells that hold a sum each, on one page that is sideways or upright.
const SUMS_PAGES: [(usize, usize); 2] = [(28, 18), (21, 26)];
/// A worksheet's picture is no higher than this, however narrow that makes it.
pub const WORKSHEET_HEIGHT: usize = 56;
/// Pixel art of up to this many cells a side goes on a worksheet as it is, since any other size would blur it.
const WORKSHEET_ART_SIDE: usize = 48;

/// What the picture is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Frames,
    Numbers,
    /// A colour-by-number with questions in place of its numbers.
    Sums,
    Mystery,
}

impl Purpose {
    pub fn is_to_colour(self) -> bool {
        matches!(self, Self::Numbers | Self::Sums)
    }
}

/// Where the picture is from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    File,
    Cells,
    /// A program's own, which has chosen their size.
    Clip,
}

/// How a sequence's pictures are brought to one size.
#[derive(Clone, Copy)]
pub struct Sizing {
    pub size: Size,
    resize: fn(&Picture, usize, usize) -> Picture,
}

pub fn largest_video() -> Size {
    Size::new(MAX_VIDEO.0, MAX_VIDEO.1).expect("it is small")
}

impl Sizing {
    pub fn exactly(size: Size) -> Self {
        Self { size, resize: Picture::fitted }
    }

    pub fn choose(
        first: &Picture,
        purpose: Purpose,
        asked: Option<SizeSpec>,
        source: Source,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self> {
        let (width, height) = (first.width(), first.height());
        let proportions = AspectRatio::of(width, height);
        let is_file = source == Source::File || source == Source::Clip && purpose != Purpose::Frames;
        let art_size = is_file.then(|| true_size(first)).flatten();
        let (own_width, own_height) = art_size.map_or((width, height), |art| (art.width(), art.height()));
        let is_small_art = own_width.max(own_height) <= WORKSHEET_ART_SIDE;
        let size = match (purpose, asked) {
            // Scripts pass one WxH for all their files, so painted cells ignore it.
            (Purpose::Frames, Some(SizeSpec::Both(asked))) if source == Source::Cells => {
                let own = Size::new(width, height)?;
                if asked != own {
                    let note = message!("painted cells keep their own size, {own}; ");
                    diagnostics.note(note + Message::setting("size", asked.width()) + " scales them");
                }
                own
            }
            (_, Some(asked)) => {
                let size = asked.resolved(proportions)?;
                note_squashing(proportions, size, diagnostics);
                size
            }
            (Purpose::Frames, None) if is_file && width.max(height) > MAX_KEPT => {
                proportions.within(MAX_KEPT, MAX_KEPT)?
            }
            (Purpose::Frames, None) => Size::new(width, height)?,
            (Purpose::Numbers | Purpose::Sums, None) if is_small_art => Size::new(own_width, own_height)?,
            (Purpose::Numbers, None) => proportions.within(NUMBERS_WIDTH, WORKSHEET_HEIGHT)?,
            (Purpose::Sums, None) => {
                let [sideways, upright] = SUMS_PAGES.map(|(across, down)| proportions.within(across, down));
                std::cmp::max_by_key(sideways?, upright?, |size| size.cells())
            }
            (Purpose::Mystery, None) if is_small_art => {
                let longest = own_width.max(own_height);
                let times = ((MYSTERY_WIDTH + longest / 2) / longest).max(1);
                Size::new(own_width * times, own_height * times)?
            }
            (Purpose::Mystery, None) => proportions.within(MYSTERY_WIDTH, WORKSHEET_HEIGHT)?,
        };
        let keeps_art = purpose != Purpose::Frames && size.width().is_multiple_of(own_width);
        if let Some(art) = art_size.filter(|&art| art != size && !keeps_art) {
            let note = message!("this is pixel art that was saved enlarged, and its true size is {art}; ");
            diagnostics.note(note + Message::setting("size", art) + " gives a cell for each pixel");
        }
        if purpose != Purpose::Frames && asked.is_none() && !is_file && size.width() < width {
            diagnostics.note(message!(
                "the picture was shrunk from {width}x{height} to {size}; a larger `size` keeps more of it"
            ));
        }
        let resize = match purpose {
            // Thin lines must not be lost, even if that adds colours.
            Purpose::Mystery if size.width() < own_width => Picture::resized,
            Purpose::Numbers | Purpose::Sums if size.width() < own_width => Picture::flattened,
            _ => Picture::fitted,
        };
        Ok(Self { size, resize })
    }

    pub fn apply(self, picture: &Picture) -> Cow<'_, Picture> {
        let (width, height) = (self.size.width(), self.size.height());
        if (picture.width(), picture.height()) == (width, height) {
            Cow::Borrowed(picture)
        } else {
            Cow::Owned((self.resize)(picture, width, height))
        }
    }
}

pub fn note_squashing(proportions: AspectRatio, size: Size, diagnostics: &mut Diagnostics) {
    if proportions.is_distorted_by(size) {
        let (width, height) = (size.width(), size.height());
        diagnostics.note(
            message!("{size} squashes the picture; ")
                + Message::setting("size", width)
                + " or "
                + Message::setting("size", format!("x{height}"))
                + " keeps its proportions",
        );
    }
}
