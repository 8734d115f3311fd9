//! The picture-match game: each throw puts one of three pictures in each of two windows.

use std::sync::Arc;

use super::moves::{Action, Input, Move, Script};
use super::{Game, Scene, Tour, TourEnd, frame_of};
use crate::engine::game::Mode;
use crate::pixel::{Frame, Matcher, Palette, Picture, Rgb, Size, font};

pub const PICTURES: usize = 3;
pub const PAIR_POINTS: i64 = 3;
pub const MISS_POINTS: i64 = -1;
/// The throws come from a multiplicative generator whose products a spreadsheet holds exactly.
pub const MODULUS: u64 = 67_108_859;
pub const MULTIPLIER: u64 = 19_047;
/// Steps taken before the first throw, so that seeds 1 and 2 do not begin alike.
pub const WARM_UP: usize = 3;

const BACKDROP: Rgb = Rgb::hex(0x14223F);
const WINDOW: Rgb = Rgb::hex(0xF4F0E4);
const WRITING: Rgb = Rgb::WHITE;
/// Window border colours: before a throw, after a pair and after a miss.
const WAITING: Rgb = Rgb::hex(0x64636C);
pub const PAIR: Rgb = Rgb::hex(0xFFD84A);
const MISS: Rgb = Rgb::hex(0xB54A32);
pub const INKS: [Rgb; 6] = [BACKDROP, WINDOW, WRITING, WAITING, PAIR, MISS];

/// The immutable data of a game.
pub struct Table {
    pub palette: Palette,
    /// There are [`PICTURES`] of them.
    pub pictures: Vec<Picture>,
    /// A compiled workbook shows the score in its cell, not on the screen.
    pub mode: Mode,
}

#[derive(Clone)]
pub struct Match {
    table: Arc<Table>,
    pub score: i64,
    pub shown: Option<[usize; 2]>,
    chance: u64,
}

impl Match {
    pub fn new(table: Table, score: i64, seed: u64) -> Self {
        let chance = seed % (MODULUS - 1) + 1;
        let mut game = Self { table: Arc::new(table), score, shown: None, chance };
        for _ in 0..WARM_UP {
            game.pick();
        }
        game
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
            self.score = 0;
            self.shown = None;
        }
        if input.fire {
            let shown = [self.pick(), self.pick()];
            self.score += if shown[0] == shown[1] { PAIR_POINTS } else { MISS_POINTS };
            self.shown = Some(shown);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let Table { palette, pictures, mode } = &*self.table;
        let ink = |colour| palette.nearest(colour);
        let (width, height) = (frame.width() as i64, frame.height() as i64);
        let scale = (height / 64).min(width / 96).max(1);
        let side = (width / 2 - 8 * scale).min(height - 22 * scale).max(1);
        let room_for_score = if *mode == Mode::Walk { 0 } else { 10 * scale };
        let top = (height - side - room_for_score) / 2;
        let gap = (width - 2 * side) / 3;
        let (border, verdict) = match self.shown {
            None => (WAITING, "THROW!"),
            Some([left, right]) if left == right => (PAIR, "PAIR +3"),
            Some(_) => (MISS, "MISS -1"),
        };
        frame.fill(ink(BACKDROP));
        for (index, left) in [gap, width - gap - side].into_iter().enumerate() {
            frame.fill_rect((left - 2 * scale, top - 2 * scale), (side + 4 * scale, side + 4 * scale), ink(border));
            frame.fill_rect((left, top), (side, side), ink(WINDOW));
            if let Some(shown) = self.shown {
                let picture = pictures[shown[index]].fitted(side as usize, side as usize);
                frame.overlay(&picture.mapped(&mut Matcher::new(palette)), (left, top), 1);
            } else {
                let dot = side / 8;
                let corner = (left + (side - font::width("?") * dot) / 2, top + (side - font::HEIGHT * dot) / 2);
                font::draw(frame, "?", corner, dot, ink(WAITING));
            }
        }
        if *mode != Mode::Walk {
            let line = top + side + 6 * scale;
            font::draw(frame, &format!("SCORE {}", self.score), (gap - 2 * scale, line), scale, ink(WRITING));
            let colour = if self.shown.is_some() { border } else { WRITING };
            font::draw(frame, verdict, (width - gap + (2 - font::width(verdict)) * scale, line), scale, ink(colour));
        }
    }
}

impl Game for Match {
    /// Only throws and waits count; and `press-use`, which the reset key records, clears the score.
    fn expand_moves(&self, moves: &[Move]) -> Script {
        let counts =
            |step: &&Move| matches!(step.action, Action::Fire | Action::PressFire | Action::Wait | Action::PressUse);
        Script::of(&moves.iter().filter(counts).cloned().collect::<Vec<_>>())
    }

    fn action_of_key(&self, key: char) -> Option<Action> {
        if key == 'r' { Some(Action::PressUse) } else { Action::of_live_key(key) }
    }

    fn live_move(&self, action: Action) -> Move {
        Move::bare(if action == Action::Fire { Action::PressFire } else { action })
    }

    fn tour(&self, _: u64) -> Tour {
        let script = Script::of(&Vec::from_iter([Action::Wait, Action::Fire].repeat(8).into_iter().map(Move::bare)));
        Tour { script, end: TourEnd::Nowhere, keys: None }
    }
}

/// The frame with a given pair in the windows.
pub fn frame_with(game: &Match, shown: Option<[usize; 2]>, size: Size) -> Frame {
    frame_of(&Match { shown, ..game.clone() }, size)
}
