//! The picture-match game: each throw puts one of three pictures in each of two windows.

use std::sync::Arc;

use super::artwork::Artwork;
use super::{Game, Reading, Scene};
use crate::book::{At, number};
use crate::moves::{Action, Input, Move, Script};
use crate::pixel::{Frame, Matcher, Palette, Picture, Rgb, Size, font};
use crate::problem::{Result, quoted};
use crate::settings::on;

pub const SHEET: &str = "MATCH";
pub const SCORE_CELL: At = At::new(0, 12);
pub const PICTURES: usize = 3;
pub const PAIR_POINTS: i64 = 3;
pub const MISS_POINTS: i64 = -1;
/// The throws come from a multiplicative generator whose products a spreadsheet holds exactly.
pub const MODULUS: u64 = 67_108_859;
pub const MULTIPLIER: u64 = 19_047;
/// Steps taken before the first throw, so that seeds 1 and 2 do not begin alike.
pub const WARM_UP: usize = 3;
/// The backdrop, a window, writing, and the frames before a throw, after a pair and after a miss.
pub const INKS: [Rgb; 6] =
    [Rgb::hex(0x14223F), Rgb::hex(0xF4F0E4), Rgb::WHITE, Rgb::hex(0x64636C), Rgb::hex(0xFFD84A), Rgb::hex(0xB54A32)];

pub struct Table {
    /// The sheet that holds the score.
    pub sheet: String,
    palette: Palette,
    pictures: Vec<Picture>,
    inks: [u8; 6],
    /// A compiled workbook shows the score in its cell, not on the screen.
    is_still: bool,
}

#[derive(Clone)]
pub struct Match {
    pub table: Arc<Table>,
    pub score: i64,
    pub first_score: i64,
    /// The score that the workbook holds.
    pub stored_score: i64,
    pub shown: Option<[usize; 2]>,
    chance: u64,
}

impl Match {
    pub fn read(reading: &mut Reading<'_>) -> Result<Self> {
        let (book, settings) = (reading.book, reading.settings);
        let sheet = book.sheet(
            book.names().find(|name| crate::book::same_name(name, SHEET)).or(book.names().next()).unwrap_or_default(),
        )?;
        let artwork = Artwork::read(reading, Palette::nes)?;
        let missing = |number| {
            book.place
                .sheet("TEXTURES")
                .cell(artwork.corner(number))
                .wrong(format!("picture {number} is missing"), "the game needs three; sheetcast new match has some")
        };
        let pictures = (1..=PICTURES)
            .map(|number| artwork.texture(number).cloned().ok_or_else(|| missing(number)))
            .collect::<Result<Vec<_>>>()?;
        let palette = artwork.output_palette(reading, &INKS, |histogram| {
            pictures.iter().for_each(|picture| histogram.add_picture(picture))
        });
        let stored = match sheet.text_at(SCORE_CELL) {
            "" => 0.0,
            text => number(text).ok_or_else(|| {
                sheet.wrong(SCORE_CELL, format!("the score is {}", quoted(text)), "type a number, or clear the cell")
            })?,
        };
        let (is_still, stored_score) = (on(settings.still), stored.clamp(-1e9, 1e9) as i64);
        let score = if is_still { 0 } else { settings.score.map_or(stored_score, |score| score as i64) };
        reading.summary.found(sheet, crate::book::Rect::cell(SCORE_CELL));
        reading.summary.tell("score", score);
        let table = Table {
            sheet: sheet.name().unwrap_or_default().to_owned(),
            inks: INKS.map(|ink| palette.nearest(ink)),
            palette,
            pictures,
            is_still,
        };
        let chance = (0..WARM_UP)
            .fold(settings.seed.unwrap_or(0) % (MODULUS - 1) + 1, |chance, _| chance * MULTIPLIER % MODULUS);
        Ok(Self { table: Arc::new(table), score, first_score: score, stored_score, shown: None, chance })
    }

    fn pick(&mut self) -> usize {
        self.chance = self.chance * MULTIPLIER % MODULUS;
        (self.chance * PICTURES as u64 / MODULUS) as usize
    }
}

impl Scene for Match {
    fn palette(&self) -> Palette {
        self.table.palette.clone()
    }

    fn step(&mut self, input: Input) {
        if input.operate {
            (self.score, self.shown) = (0, None);
        }
        if input.fire {
            let shown = [self.pick(), self.pick()];
            self.score += if shown[0] == shown[1] { PAIR_POINTS } else { MISS_POINTS };
            self.shown = Some(shown);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let [backdrop, window, writing, waiting, pair, miss] = self.table.inks;
        let (width, height) = (frame.width() as i64, frame.height() as i64);
        let scale = (height / 64).min(width / 96).max(1);
        let side = (width / 2 - 8 * scale).min(height - 22 * scale).max(1);
        let (top, gap) =
            ((height - side - if self.table.is_still { 0 } else { 10 * scale }) / 2, (width - 2 * side) / 3);
        let (border, verdict) =
            self.shown.map_or(
                (waiting, "THROW!"),
                |[left, right]| if left == right { (pair, "PAIR +3") } else { (miss, "MISS -1") },
            );
        frame.fill(backdrop);
        for (index, left) in [gap, width - gap - side].into_iter().enumerate() {
            frame.fill_rect((left - 2 * scale, top - 2 * scale), (side + 4 * scale, side + 4 * scale), border);
            frame.fill_rect((left, top), (side, side), window);
            match self.shown {
                Some(shown) => {
                    let picture = self.table.pictures[shown[index]].fitted(side as usize, side as usize);
                    frame.overlay(&picture.mapped(&mut Matcher::new(&self.table.palette)), (left, top), 1);
                }
                None => font::draw(
                    frame,
                    "?",
                    (left + (side - 3 * (side / 8)) / 2, top + (side - 5 * (side / 8)) / 2),
                    side / 8,
                    waiting,
                ),
            }
        }
        if !self.table.is_still {
            let (score, line) = (format!("SCORE {}", self.score), top + side + 6 * scale);
            font::draw(frame, &score, (gap - 2 * scale, line), scale, writing);
            font::draw(
                frame,
                verdict,
                (width - gap + (2 - font::width(verdict)) * scale, line),
                scale,
                if self.shown.is_some() { border } else { writing },
            );
        }
    }
}

impl Game for Match {
    /// Only throws and waits count; and `press-use`, which the reset key records, clears the score.
    fn script(&self, moves: &[Move]) -> Script {
        let counts =
            |step: &&Move| matches!(step.action, Action::Fire | Action::PressFire | Action::Wait | Action::PressUse);
        Script::of(&moves.iter().filter(counts).copied().collect::<Vec<_>>())
    }

    fn live_move(&self, action: Action) -> Move {
        Move::bare(if action == Action::Fire { Action::PressFire } else { action })
    }

    fn tour(&self, _: u64) -> Script {
        Script::of(&[Move::bare(Action::Wait), Move::bare(Action::Fire)].repeat(8))
    }
}

/// The frame with a given pair in the windows.
pub fn frame_with(game: &Match, shown: Option<[usize; 2]>, size: Size) -> Frame {
    let mut frame = Frame::new(size);
    Match { shown, ..game.clone() }.draw(&mut frame);
    frame
}
