//! Pictures and animations, from files or from cells that someone painted.

use std::sync::Arc;

use super::reading::{Reading, candidates};
use crate::book::{At, Book, Naming, Rect, Sheet};
use crate::import::picture::{Animation, Slide, Stream};
use crate::limits;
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
            None => painted(reading)?,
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

/// The most painted sheet; or, in a workbook of our frames, all of them.
fn painted(reading: &mut Reading<'_>) -> Result<Arc<dyn Fn() -> Stream + Send + Sync>> {
    let book = reading.book;
    let range = reading.settings.range;
    let is_sequence =
        reading.settings.sheet.is_none() && book.names().all(|name| Naming::of_sheet(name) == Some(Naming::Frames));
    if let Some(package) = book.package().filter(|_| is_sequence) {
        let bytes = package.archive.bytes().clone();
        let place = book.place.clone();
        let count = package.sheets.len();
        return Ok(Arc::new(move || {
            let book = Book::open(bytes.clone(), &place);
            let slide = move |position| {
                book.as_ref()
                    .map_err(Clone::clone)?
                    .read_once(position)?
                    .map(|sheet| picture_of(&sheet, range))
                    .transpose()
            };
            Box::new(
                (0..count)
                    .filter_map(move |position| slide(position).transpose())
                    .map(|found| found.map(|(picture, _)| Slide { picture, delay_ms: None })),
            )
        }));
    }
    let sheets = candidates(book, reading.settings, &["RENDER"])?;
    let most_painted =
        sheets.iter().rev().max_by_key(|sheet| sheet.cells().iter().filter(|cell| cell.shown.is_some()).count());
    let sheet = most_painted
        .ok_or_else(|| book.place.wrong("there is no sheet with a picture", "fill some cells with colour"))?;
    let (picture, rect) = picture_of(sheet, range)?;
    reading.summary.found(sheet, rect);
    Ok(Arc::new(move || Box::new(std::iter::once(Ok(Slide { picture: picture.clone(), delay_ms: None })))))
}

/// The paint in `range`; or else all the paint, with the transparent margin too if the sheet is one of our frames.
fn picture_of(sheet: &Sheet, range: Option<Rect>) -> Result<(Picture, Rect)> {
    let paint = Rect::around(sheet.cells().iter().filter(|cell| cell.shown.is_some()).map(|cell| cell.at));
    let ours = sheet.declared.filter(|_| sheet.name().and_then(Naming::of_sheet).is_some());
    // A program that saved the sheet again may count its margin as used.
    let ours = ours
        .map(|ours| Rect { first: At::new(ours.first.row.max(1), ours.first.col.max(1)), ..ours })
        .filter(|ours| ours.contains(ours.last));
    let rect = range.or(ours.into_iter().chain(paint).reduce(Rect::union));
    let rect = rect.ok_or_else(|| {
        sheet.place().wrong("no cell is painted", "fill some cells with colour; a CSV or text file holds no fills")
    })?;
    sheet.pay_for_picture(rect)?;
    if rect.width().max(rect.height()) > limits::FRAME_SIDE {
        let limit = format!("{} cells", limits::FRAME_SIDE);
        return Err(sheet.place().cell(rect).too_large("a side of the picture", limit, "choose a part with --range"));
    }
    let mut picture = Picture::from_fn(rect.width(), rect.height(), |_, _| None);
    for cell in sheet.within(rect) {
        let (x, y) = rect.offset(cell.at);
        picture.set(x, y, cell.shown);
    }
    Ok((picture, rect))
}
