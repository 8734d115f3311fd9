//! A workbook that holds the picture-match game.

use super::sheets;
use crate::book::At;
use crate::book::model::style::{remark, swatch, title};
use crate::book::model::{Align, Workbook, Worksheet};
use crate::engine::matching::{INKS, PAIR, PICTURES};
use crate::pixel::Ramp::{Blue, Brown, Gold, Green, Grey, Red};
use crate::pixel::{Canvas, Histogram, Picture, ramp};
use crate::schema::{MATCH_SHEET, SCORE_CELL, TextureGrid};

/// The side of one picture slot in a frame of the default size.
const SIDE: usize = 40;

fn own_pictures() -> Vec<Picture> {
    let [mut cherries, mut bell, mut fish] = [(); PICTURES].map(|()| Canvas::new(SIDE));
    cherries.rod((12.0, 22.0), (22.0, 6.0), 1.0, (Green, 4)).rod((28.0, 24.0), (22.0, 6.0), 1.0, (Green, 4));
    cherries.ball((28.0, 7.0), (7.0, 3.0), (Green, 5));
    cherries.ball((11.5, 26.0), (8.0, 8.0), (Red, 5)).ball((28.0, 28.5), (8.0, 8.0), (Red, 5));
    cherries.patch([8, 21, 9, 22], (Grey, 10)).patch([24, 24, 25, 25], (Grey, 10));
    bell.ball((20.0, 6.0), (3.0, 3.0), (Gold, 2)).ball((20.0, 34.0), (3.5, 3.5), (Brown, 4));
    bell.rod((20.0, 17.0), (20.0, 21.5), 10.5, (Gold, 3));
    bell.rod((7.5, 29.5), (32.5, 29.5), 3.0, (Gold, 3)).patch([14, 13, 15, 20], (Gold, 5));
    fish.rod((29.0, 20.0), (35.0, 12.0), 2.6, (Gold, 6)).rod((29.0, 20.0), (35.0, 28.0), 2.6, (Gold, 6));
    fish.rod((14.0, 11.0), (22.0, 10.0), 2.6, (Gold, 6));
    fish.ball((17.0, 20.5), (14.0, 9.5), (Blue, 5)).ball((20.0, 23.0), (4.0, 2.2), (Gold, 7));
    fish.patch([8, 16, 11, 19], (Grey, 10)).patch([8, 17, 9, 18], (Grey, 0));
    [cherries, bell, fish].iter().map(|canvas| canvas.outlined(ramp(Grey, 1))).collect()
}

/// Scales a picture to fit a slot, keeping its aspect ratio, and centres it.
fn windowed(picture: &Picture) -> Picture {
    let fit = |side: usize| (side * SIDE / picture.width().max(picture.height())).max(1);
    let fitted = picture.fitted(fit(picture.width()), fit(picture.height()));
    Picture::from_fn(SIDE, SIDE, |x, y| {
        fitted.get(x.checked_sub((SIDE - fitted.width()) / 2)?, y.checked_sub((SIDE - fitted.height()) / 2)?)
    })
}

pub fn workbook(pictures: Vec<Picture>) -> Workbook {
    let pictures = if pictures.is_empty() { own_pictures() } else { pictures.iter().map(windowed).collect() };
    let mut sheet = Worksheet { hides_grid_lines: true, ..Worksheet::new(MATCH_SHEET) };
    sheet.row_heights.insert(0, 32);
    sheet.put(At::new(0, 0), "Picture match", title());
    sheet.put(At::new(0, SCORE_CELL.col - 1), "Score", title().align(Align::Center));
    sheet.put(SCORE_CELL, 0.0, swatch(PAIR).bold().font_size(14));
    let lines = [
        "In sheetcast.html or sheetcast play, press f to throw. A pair wins 3 points, and a miss costs 1.",
        "The score is kept in M1 for next time; r resets it.",
        "The three pictures are on TEXTURES, as palette numbers that you can change.",
    ];
    sheet.put_lines(At::new(2, 0), lines, remark());

    let palette = Histogram::of(&pictures).palette(&INKS);
    let layout = TextureGrid { size: SIDE, per_row: PICTURES };
    let config = sheets::config(&[&[("as", "match".to_owned())], &layout.settings()[..]].concat());
    Workbook::of([sheet, sheets::textures(&pictures, layout, &palette), sheets::palette(&palette), config])
}
