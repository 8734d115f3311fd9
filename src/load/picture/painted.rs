//! Cells that someone painted, as pictures.

use std::sync::Arc;

use crate::book::{At, Book, Naming, Rect, Sheet};
use crate::import::picture::{Slide, Stream};
use crate::limits;
use crate::load::reading::Reading;
use crate::pixel::Picture;
use crate::problem::Result;

/// The chosen sheet; or, in a workbook of our frames, all of them.
pub fn read(reading: &mut Reading<'_>) -> Result<Arc<dyn Fn() -> Stream + Send + Sync>> {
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
                    .map(|sheet| picture_of(&sheet, range, true))
                    .transpose()
            };
            Box::new(
                (0..count)
                    .filter_map(move |position| slide(position).transpose())
                    .map(|found| found.map(|(picture, _)| Slide { picture, delay_ms: None })),
            )
        }));
    }
    let sheet = reading
        .sheet
        .ok_or_else(|| book.place.wrong("there is no sheet with a picture", "fill some cells with colour"))?;
    let (picture, rect) = picture_of(sheet, range, book.is_aside(sheet.name().unwrap_or_default()))?;
    reading.found(sheet, rect);
    Ok(Arc::new(move || Box::new(std::iter::once(Ok(Slide { picture: picture.clone(), delay_ms: None })))))
}

/// The paint in `range`; or else all the paint, with the transparent margin too if the sheet is one of our frames.
fn picture_of(original: &Sheet, range: Option<Rect>, is_frame: bool) -> Result<(Picture, Rect)> {
    let with_blanks = original.with_painted_blanks(|_| true)?;
    let sheet = with_blanks.as_ref().unwrap_or(original);
    let paint = Rect::around(sheet.cells().iter().filter(|cell| cell.shown.is_some()).map(|cell| cell.at));
    let ours = original.declared.filter(|_| is_frame);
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
