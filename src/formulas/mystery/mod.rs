//! A mystery picture: each right answer reveals a share of its cells.

mod layout;
mod marking;
mod sheet;

pub use self::sheet::{LESSON_SHEET, Version};
use crate::book::model::Workbook;
use crate::problem::{Place, Result, counted};
use crate::quiz::Mystery;

/// Along a longer side, the cells would be under three pixels each on a pupil's screen.
const MAX_SIDE: usize = 128;

/// `place` is the picture's.
pub fn workbook(mystery: &Mystery<'_>, version: Version, place: &Place) -> Result<Workbook> {
    let size = mystery.picture.size();
    if size.width().max(size.height()) > MAX_SIDE {
        let limit = format!("{MAX_SIDE} cells a side");
        return Err(place.too_large(format!("a mystery picture of {size}"), limit, "give a smaller `size`"));
    }
    let coloured = mystery.picture.pixels().iter().filter(|&&colour| colour != 0).count();
    if coloured < mystery.items.len() {
        let questions = counted(mystery.items.len(), "question");
        let cause =
            format!("at {size} the picture has {}, too few for {questions}", counted(coloured, "coloured cell"));
        return Err(place.wrong(cause, "give a larger `size`, or for thin lines `background white`"));
    }
    Ok(sheet::workbook(mystery, version))
}
