//! One picture of a sequence, and the iterator types for sequences.

use std::sync::Arc;

use image::RgbaImage;

use crate::pixel::{Picture, Rgb};
use crate::problem::{Place, Problem, Result};
use crate::util::limits;

#[derive(Clone)]
pub struct Slide {
    pub picture: Picture,
    /// None if the file does not say how long it shows.
    pub delay_ms: Option<f64>,
}

pub type Stream = Box<dyn Iterator<Item = Result<Slide>> + Send>;
/// Each call returns a new stream of the same slides, decoded one at a time.
pub type Replay = Arc<dyn Fn() -> Stream + Send + Sync>;
/// A stream that is not `Send`.
pub type LocalStream = Box<dyn Iterator<Item = Result<Slide>>>;

pub enum Pictures {
    Replayable(Replay),
    /// Can be iterated only once, like a pipe.
    Once(LocalStream),
}

impl Slide {
    pub fn untimed(picture: Picture) -> Self {
        Self { picture, delay_ms: None }
    }

    /// A delay of 0 means that the file specifies none.
    pub fn timed(picture: Picture, delay_ms: f64) -> Self {
        Self { picture, delay_ms: (delay_ms > 0.0).then_some(delay_ms) }
    }
}

impl Pictures {
    pub fn of_one(picture: Picture) -> Self {
        Self::Replayable(Arc::new(move || Box::new(std::iter::once(Ok(Slide::untimed(picture.clone()))))))
    }

    pub fn slides(self) -> LocalStream {
        match self {
            Self::Replayable(replay) => replay(),
            Self::Once(slides) => slides,
        }
    }
}

pub fn picture_of(image: &RgbaImage, background: Option<Rgb>) -> Picture {
    Picture::from_rgba(image.width() as usize, image.height() as usize, image, background)
}

pub fn check_size(width: usize, height: usize, place: &Place) -> Result<()> {
    match width.saturating_mul(height) {
        0 => Err(place.damaged("the picture has no pixels")),
        pixels if pixels > limits::CELLS => Err(place.too_large(
            format!("a picture of {width}x{height}"),
            format!("{} pixels", limits::CELLS),
            "shrink it first",
        )),
        _ => Ok(()),
    }
}

/// Fails if an animation's frames, of so many `pixels` each, are far more than its file could hold.
pub fn check_length(pixels: usize, frames: usize, file_bytes: usize, place: &Place) -> Result<()> {
    let limit = limits::ANIMATION_PIXELS + file_bytes as u64 * limits::ANIMATION_PIXELS_PER_BYTE;
    if pixels as u64 * frames as u64 <= limit {
        return Ok(());
    }
    let what = format!("an animation of {frames} frames with {pixels} pixels each");
    Err(place.too_large(what, format!("{limit} pixels for a file of this size"), "crop it or shrink it first"))
}

/// Given an `excess` from [`check_length`], yields the first slide and then that error, since `render` needs only one.
pub fn truncated_by(
    slides: impl Iterator<Item = Result<Slide>>,
    excess: Option<Problem>,
) -> impl Iterator<Item = Result<Slide>> {
    slides.take(if excess.is_some() { 1 } else { usize::MAX }).chain(excess.map(Err))
}
