//! Pictures and animations, from files or from cells that someone painted.

mod offer;
mod painted;

use std::sync::Arc;

pub use self::offer::{MOST_MAP_PAINTS, offer};
use super::reading::Reading;
use crate::import::picture::{Animation, Stream};
use crate::pixel::{Frame, Histogram, Matcher, Palette, Picture, Size};
use crate::problem::Result;
use crate::settings::on;

/// A picture file that is larger than this a side is shrunk, unless a size is given.
const LARGEST_KEPT: usize = 320;

/// Pictures with the size and the palette that they will be drawn in.
#[derive(Clone)]
pub struct Slides {
    stream: Arc<dyn Fn() -> Stream + Send + Sync>,
    pub size: Size,
    pub count: u64,
    pub palette: Arc<Palette>,
    dithers: bool,
}

impl Slides {
    /// Reads painted cells, unless there is an `animation`. A first pass checks every picture and counts their
    /// colours, and keeps none; without `wants_all` it stops after one.
    pub fn read(reading: &mut Reading<'_>, animation: Option<Animation>, wants_all: bool) -> Result<Self> {
        let settings = reading.settings;
        let is_file = animation.is_some();
        let stream: Arc<dyn Fn() -> Stream + Send + Sync> = match animation {
            Some(animation) => Arc::new(move || animation.stream()),
            None => painted::read(reading)?,
        };
        let mut histogram = Histogram::default();
        let mut size = settings.size.filter(|_| is_file);
        let mut count = 0;
        for slide in stream().take(if wants_all { usize::MAX } else { 1 }) {
            let picture = slide?.picture;
            let longest = picture.width().max(picture.height()).max(LARGEST_KEPT);
            let fit = |side: usize| if is_file { ((side * LARGEST_KEPT + longest / 2) / longest).max(1) } else { side };
            let size = *size.get_or_insert(Size::new(fit(picture.width()), fit(picture.height()))?);
            if reading.palette.is_none() {
                histogram.add_picture(&at_size(&picture, size));
            }
            count += 1;
        }
        let size = size.filter(|_| count > 0).ok_or_else(|| reading.book.place.damaged("there is no picture in it"))?;
        if !is_file && settings.size.is_some_and(|asked| asked != size) {
            reading.findings.note(format!("painted cells keep their own size, {size}"));
        }
        reading.summary.tell("size", size);
        reading.summary.count("frames", count as usize);
        let palette = reading.palette.cloned().unwrap_or_else(|| histogram.own_palette(reading.findings));
        Ok(Self { stream, size, count, palette: palette.into(), dithers: on(settings.dither) })
    }

    pub fn pictures(&self) -> Stream {
        (self.stream)()
    }

    pub fn frame(&self, picture: &Picture) -> Frame {
        let picture = at_size(picture, self.size);
        let mut matcher = Matcher::new(&self.palette);
        if self.dithers { picture.dithered(&matcher) } else { picture.mapped(&mut matcher) }
    }

    /// The first picture, in at most `most` cells a side.
    pub fn thumbnail(&self, most: usize) -> Option<Frame> {
        let fit = |side: usize| (side * most / self.size.width().max(self.size.height()).max(most)).max(1);
        let small = Self { size: Size::new(fit(self.size.width()), fit(self.size.height())).ok()?, ..self.clone() };
        Some(small.frame(&self.pictures().next()?.ok()?.picture))
    }
}

fn at_size(picture: &Picture, size: Size) -> std::borrow::Cow<'_, Picture> {
    if (picture.width(), picture.height()) == (size.width(), size.height()) {
        std::borrow::Cow::Borrowed(picture)
    } else {
        std::borrow::Cow::Owned(picture.fitted(size.width(), size.height()))
    }
}
