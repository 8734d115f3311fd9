//! Reading an exported flipbook back into its frames.

use std::sync::Arc;

use crate::book::package::Package;
use crate::book::{Book, Rect, Sheet, number};
use crate::import::picture::{Pictures, Slide};
use crate::ownership::fills_by_number;
use crate::pixel::{Picture, Rgb};
use crate::problem::Result;
use crate::schema::{CLOCK_SHEET, DELAYS_LABEL, SECONDS_PER_DAY};
use crate::schema::{FIRST_CHARACTER, FLIPBOOK_SHEET, REEL_SHEET};

pub fn is_flipbook(book: &Book) -> bool {
    [FLIPBOOK_SHEET, REEL_SHEET].iter().all(|name| book.is_ours(name))
}

pub fn read(book: &Book) -> Result<Pictures> {
    let changed =
        |what: &str| book.place.wrong(format!("this flipbook has lost {what}"), "give the file that it was made from");
    let package = book.package().ok_or_else(|| changed("its marks"))?;
    let screen = screen(package).ok_or_else(|| changed("the name Screen"))?;
    let colours = fills_by_number(package, FLIPBOOK_SHEET)?;
    if colours.is_empty() {
        return Err(changed("its conditional formats"));
    }
    let frames = texts(book.sheet(REEL_SHEET)?, screen)?;
    let delays_ms = book.find(CLOCK_SHEET)?.map(|clock| delays_ms(clock, frames.len())).unwrap_or_default();
    let colour_of: Vec<Option<Rgb>> =
        (0..=u8::MAX).map(|character| colours.get(&character.wrapping_sub(FIRST_CHARACTER)).copied()).collect();
    let count = frames.len();
    let slide = Arc::new(move |index: usize| {
        let pixel = |x: usize, y: usize| colour_of[usize::from(frames[index].as_bytes()[y * screen.width() + x])];
        let picture = Picture::from_fn(screen.width(), screen.height(), pixel);
        Ok(Slide::timed(picture, delays_ms.get(index).copied().unwrap_or(0.0)))
    });
    Ok(Pictures::Replayable(Arc::new(move || {
        let slide = slide.clone();
        Box::new((0..count).map(move |index| slide(index)))
    })))
}

fn screen(package: &Package) -> Option<Rect> {
    let name = package.names.iter().find(|name| name.name == "Screen")?;
    Rect::parse(name.formula.rsplit('!').next()?)
}

/// Each frame, with a character for each cell of the screen.
fn texts(reel: &Sheet, screen: Rect) -> Result<Vec<String>> {
    // The first row says what the sheet is for.
    let rows = reel.rows().filter(|row| row[0].at.row > 0);
    rows.map(|row| {
        let text: String = row.iter().map(|&cell| reel.text(cell)).collect();
        if text.len() == screen.area() {
            return Ok(text);
        }
        let cause = format!("this frame has {} characters, and the screen has {} cells", text.len(), screen.area());
        Err(reel.wrong(row[0].at, cause, "give the file that the flipbook was made from"))
    })
    .collect()
}

/// Each frame's delay. Empty if the sheet no longer records them.
fn delays_ms(clock: &Sheet, count: usize) -> Vec<f64> {
    if let Some(label) = clock.cells().find(|&cell| clock.text(cell) == DELAYS_LABEL) {
        return (1..=count).map_while(|row| number(clock.text_at(label.at.plus(row, 0)))).collect();
    }
    // Release 1 stores one rate, in frames per day, in the formula that reads the time.
    let frames_a_day = clock.cells().find_map(|cell| {
        let (_, rest) = clock.formula(cell.at)?.split_once("NOW(),1)*")?;
        number(rest.split(')').next()?)
    });
    frames_a_day.map(|frames| vec![1000.0 * SECONDS_PER_DAY / frames; count]).unwrap_or_default()
}
