//! Cells that someone painted, as pictures.

use std::sync::Arc;

use crate::book::{At, Book, Naming, Rect, SHEET_COLS, SHEET_ROWS, Sheet, same_name};
use crate::import::picture::{Pictures, Slide, Stream};
use crate::load::reading::Reading;
use crate::load::rules::suggestion;
use crate::ownership::Ownership;
use crate::pixel::Picture;
use crate::problem::{Message, Result, message, quoted};
use crate::util::{limits, threads};

/// Sheets are read side by side in batches, which are large enough to share and small enough to hold.
const BATCH_BYTES: u64 = 1 << 23;
const MAX_BATCH: u64 = 64;

/// The chosen sheet; or, in a workbook with a sequence of our frames, all of those. Beside other sheets, a sequence is
/// taken only if it has `min_frames`.
pub fn read(reading: &mut Reading<'_>, min_frames: Option<usize>) -> Result<Pictures> {
    let book = reading.book;
    let range = reading.options.input.range;
    let chosen = reading.sheet.and_then(Sheet::name).unwrap_or_default();
    let run = if reading.options.input.sheet.is_none() { run_of_frames(book, chosen) } else { vec![] };
    let is_all_frames = book.names().all(|name| Naming::of_sheet(name) == Some(Naming::Frames));
    if !run.is_empty() && (is_all_frames || min_frames.is_some_and(|min| run.len() >= min)) {
        if !book.is_output(chosen) {
            let (first, last) = (run[0], run[run.len() - 1]);
            let sheets = if run.len() > 1 { format!("sheets {first} to {last}") } else { format!("sheet {first}") };
            reading.diagnostics.note(message!("read the {sheets}; `sheet` chooses another"));
        }
        let cells = range.unwrap_or(Rect::sized(At::default(), SHEET_COLS as usize, SHEET_ROWS as usize));
        reading.summary.cells_read.extend(run.iter().map(|&name| (name.to_owned(), cells)));
        return sequence(book, &run, range);
    }
    let sheet = reading
        .sheet
        .ok_or_else(|| book.place.wrong("there is no sheet with a picture", "fill some cells with colour"))?;
    let (picture, rect) = picture_of(sheet, range, book.is_output(chosen))?;
    reading.found(sheet, rect);
    reading.summary.add_cells(sheet, rect);
    Ok(Pictures::of_one(picture))
}

/// Our frames that are called `name`, whatever else the workbook has.
pub fn read_run(reading: &Reading<'_>, name: &str) -> Result<Pictures> {
    let book = reading.book;
    let is_in_run = |sheet: &&str| book.is_output(sheet) && same_name(run_name(sheet).unwrap_or(sheet), name);
    let run: Vec<&str> = book.names().filter(is_in_run).collect();
    if run.is_empty() {
        let cause = format!("it has no frames called {}", quoted(name));
        let runs = book.names().filter(|sheet| book.is_output(sheet)).map(|sheet| run_name(sheet).unwrap_or(sheet));
        let help =
            suggestion(name, runs).unwrap_or("give the `name` that they were written with, or one `sheet`".into());
        return Err(book.place.wrong(cause, help));
    }
    sequence(book, &run, reading.options.input.range)
}

/// A numbered sheet's name, without the number.
fn run_name(sheet: &str) -> Option<&str> {
    let (name, number) = sheet.rsplit_once(' ')?;
    number.parse::<u64>().is_ok().then_some(name)
}

/// The numbered sheets of one of our runs, in the workbook's order: the run that has `chosen`, or else the first.
fn run_of_frames<'a>(book: &'a Book, chosen: &str) -> Vec<&'a str> {
    let frames: Vec<&str> = book.names().filter(|name| run_name(name).is_some() && book.is_output(name)).collect();
    let wanted = frames.iter().find(|&&name| name == chosen).or(frames.first()).and_then(|name| run_name(name));
    frames.into_iter().filter(|name| run_name(name) == wanted).collect()
}

fn sequence(book: &Book, names: &[&str], range: Option<Rect>) -> Result<Pictures> {
    let slide_of = move |sheet: &Sheet, delay_ms| Ok(Slide { picture: picture_of(sheet, range, true)?.0, delay_ms });
    let Some(package) = book.package() else {
        // Formats other than xlsx are loaded whole anyway.
        let slides = names.iter().map(|name| slide_of(book.sheet(name)?, None)).collect::<Result<Vec<_>>>()?;
        return Ok(Pictures::Replayable(Arc::new(move || Box::new(slides.clone().into_iter().map(Ok)))));
    };
    let ownership = Ownership::of(package);
    let wanted: std::collections::HashSet<&str> = names.iter().copied().collect();
    let sheets = package.sheets.iter().enumerate().filter(|(_, sheet)| wanted.contains(&*sheet.name));
    let xml_bytes = |part: &str| package.archive.entry(part).map_or(0, |entry| entry.size);
    let largest = sheets.clone().map(|(_, sheet)| xml_bytes(&sheet.rel.part)).max().unwrap_or(0);
    let batch = (BATCH_BYTES / largest.max(1)).clamp(1, MAX_BATCH) as usize;
    let frames: Vec<(usize, Option<f64>)> =
        sheets.map(|(position, sheet)| (position, ownership.delay_ms(&sheet.name))).collect();
    let bytes = package.archive.contents().clone();
    let place = book.place.clone();
    Ok(Pictures::Replayable(Arc::new(move || -> Stream {
        let book = Book::open(bytes.clone(), &place);
        let slide = move |(position, delay_ms)| {
            let sheet = book.as_ref().map_err(Clone::clone)?.read_once(position)?;
            sheet.map(|sheet| slide_of(&sheet, delay_ms)).transpose()
        };
        let batches: Vec<Vec<_>> = frames.chunks(batch).map(<[_]>::to_vec).collect();
        Box::new(
            batches.into_iter().flat_map(move |frames| threads::each(frames, &slide)).filter_map(Result::transpose),
        )
    })))
}

/// The paint in `range`; or else all the paint, with the transparent margin too if the sheet is one of our frames.
fn picture_of(original: &Sheet, range: Option<Rect>, is_frame: bool) -> Result<(Picture, Rect)> {
    let with_blanks = original.with_painted_blanks(|_| true)?;
    let sheet = with_blanks.as_ref().unwrap_or(original);
    let paint = Rect::around(sheet.cells().filter(|cell| cell.shown.is_some()).map(|cell| cell.at));
    let ours = original.declared.filter(|_| is_frame);
    // A program that saved the sheet again may count its margin as used.
    let ours = ours
        .map(|ours| Rect { first: At::new(ours.first.row.max(1), ours.first.col.max(1)), ..ours })
        .filter(|ours| ours.contains(ours.last));
    let rect = range.or(ours.into_iter().chain(paint).reduce(Rect::union));
    let rect = rect.ok_or_else(|| {
        sheet.place().wrong("no cell is painted", "fill some cells with colour; a CSV or text file holds no fills")
    })?;
    if let Some(paint) = paint.filter(|_| !is_frame && sheet.within(rect).all(|cell| cell.shown.is_none())) {
        let help = Message::from("the paint is in ") + Message::setting("range", paint);
        return Err(sheet.place().cell(rect).wrong("no cell of this range is painted", help));
    }
    sheet.charge_picture(rect)?;
    if rect.width().max(rect.height()) > limits::FRAME_SIDE {
        let limit = format!("{} cells", limits::FRAME_SIDE);
        return Err(sheet.place().cell(rect).too_large("a side of the picture", limit, "choose a part with `range`"));
    }
    let mut picture = Picture::from_fn(rect.width(), rect.height(), |_, _| None);
    for cell in sheet.within(rect) {
        let (x, y) = rect.offset(cell.at);
        picture.set(x, y, cell.shown);
    }
    Ok((picture, rect))
}
