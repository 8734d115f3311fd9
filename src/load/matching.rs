//! Loading the match game.

use super::artwork::Artwork;
use super::candidates::{Candidate, Detector};
use super::reading::Reading;
use crate::book::{Rect, Sheet, number, same_name};
use crate::engine::game::Mode;
use crate::engine::matching::{INKS, Match, PICTURES, Table};
use crate::pixel::Palette;
use crate::problem::{Result, quoted};
use crate::schema::{MATCH_SHEET, SCORE_CELL};
use crate::settings::{InputKind, MAX_SCORE};

/// A match game, with the score stored in its workbook.
#[derive(Clone)]
pub struct StoredMatch {
    pub game: Match,
    /// The sheet that the score is on.
    pub sheet: String,
    pub score: i64,
}

pub fn candidate(detector: &Detector<'_>) -> Option<Candidate> {
    let is_game = detector.is_named(MATCH_SHEET) && detector.book.has("TEXTURES");
    is_game.then(|| Candidate::named(InputKind::Match, "it has the sheets of the match game"))
}

pub fn read(reading: &mut Reading<'_>) -> Result<StoredMatch> {
    let book = reading.book;
    let (game, mode) = (&reading.options.game, reading.summary.mode);
    let name = book.names().find(|name| same_name(name, MATCH_SHEET)).or(book.names().next());
    let sheet = book.sheet(name.unwrap_or_default())?;
    let artwork = Artwork::read(reading, Palette::nes)?;
    let mut pictures = vec![];
    for number in 1..=PICTURES {
        let Some(picture) = artwork.texture(number) else {
            let place = book.place.sheet("TEXTURES").cell(artwork.corner(number));
            let help = "the game needs three; `@new match` has some";
            return Err(place.wrong(format!("picture {number} is missing"), help));
        };
        pictures.push(picture.clone());
    }
    let palette = artwork.palette_for_art(
        reading,
        &[],
        |number| number <= pictures.len(),
        &INKS,
        |histogram| {
            for picture in &pictures {
                histogram.add_picture(picture);
            }
        },
    );
    let stored = stored_score(sheet)?;
    let score = if mode == Mode::Walk { 0 } else { game.score.unwrap_or(stored) };
    reading.found(sheet, Rect::cell(SCORE_CELL));
    reading.summary.add_cells(sheet, Rect::cell(SCORE_CELL));
    reading.summary.tell("score", score);
    let game = Match::new(Table { palette, pictures, mode }, score, game.rules.seed);
    Ok(StoredMatch { game, sheet: sheet.name().unwrap_or_default().to_owned(), score: stored })
}

fn stored_score(sheet: &Sheet) -> Result<i64> {
    let text = sheet.text_at(SCORE_CELL);
    match number(text) {
        Some(score) => Ok(score.clamp(-MAX_SCORE, MAX_SCORE) as i64),
        None if text.is_empty() => Ok(0),
        None => {
            Err(sheet.wrong(SCORE_CELL, format!("the score is {}", quoted(text)), "type a number, or clear the cell"))
        }
    }
}
