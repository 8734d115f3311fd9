//! Things that can be drawn. Each reads its sheets, steps and draws; none knows a file format.

pub mod artwork;
pub mod life;
pub mod matching;
pub mod maze;
pub mod picture;
pub mod tiles;

use crate::book::{Allowance, Book, Rect, Sheet};
use crate::moves::{Action, Input, Move, Script};
use crate::pixel::{Frame, Palette};
use crate::problem::{Findings, Result};
use crate::settings::{InputFormat, Settings};

type PointMap<T> = rustc_hash::FxHashMap<glam::IVec2, T>;

/// Something that changes in ticks and can be drawn. Implement it, and [`Film`](crate::Film) writes it anywhere.
///
/// Each frame is drawn from a clone, on any thread. So keep a clone cheap: put what never changes in an `Arc`.
pub trait Scene: Clone + Send + 'static {
    /// The colours that [`draw`](Self::draw) means by its numbers. It is asked once, before the first frame.
    fn palette(&self) -> Palette;

    /// Moves on by one tick. It should read no clock, so that the same inputs always give the same frames.
    fn step(&mut self, input: Input);

    /// Draws the present state on a frame that starts out transparent.
    fn draw(&self, frame: &mut Frame);
}

/// A scene with a player in it.
pub trait Game: Scene {
    /// What some moves mean here, tick by tick.
    fn script(&self, moves: &[Move]) -> Script;

    /// The move that one press of a key makes in live play.
    fn live_move(&self, action: Action) -> Move {
        Move::bare(action)
    }

    /// A walk from here to the end, cut short after `most_ticks`.
    fn tour(&self, most_ticks: u64) -> Script;

    /// Moves only the camera through a share of the next tick, for a frame that falls between two.
    fn glide(&mut self, _next: Input, _share: f64) {}

    /// The same scene, turned on the spot; none if it cannot turn.
    fn turned(&self, _degrees: f64) -> Option<Self> {
        None
    }
}

/// What a scene is read from, and where its reader leaves what it found.
pub struct Reading<'a> {
    pub book: &'a Book,
    pub settings: &'a Settings,
    /// The palette that `--palette` names, unless that is `auto`.
    pub palette: Option<&'a Palette>,
    pub findings: &'a mut Findings,
    pub summary: &'a mut Summary,
}

/// What `check` tells of an input.
#[derive(Debug, Default)]
pub struct Summary {
    pub kind: Option<crate::settings::InputKind>,
    pub format: Option<InputFormat>,
    /// What the file may ask for.
    pub allowance: Allowance,
    /// The `level` setting chose the sheet that was looked at first.
    pub is_level_chosen: bool,
    pub has_monsters: bool,
    pub sheet: Option<String>,
    pub range: Option<Rect>,
    pub facts: Vec<(&'static str, Fact)>,
}

#[derive(Debug)]
pub enum Fact {
    Count(u64),
    Text(String),
}

impl Summary {
    pub fn found(&mut self, sheet: &Sheet, range: Rect) {
        (self.sheet, self.range) = (sheet.name().map(str::to_owned), Some(range));
    }

    pub fn count(&mut self, name: &'static str, count: usize) {
        self.facts.push((name, Fact::Count(count as u64)));
    }

    pub fn tell(&mut self, name: &'static str, text: impl ToString) {
        self.facts.push((name, Fact::Text(text.to_string())));
    }
}

const HELPER_SHEETS: [&str; 10] =
    ["KEY", "PLAN", "CONFIG", "LEGEND", "PALETTE", "TEXTURES", "MOVES", "THINGS", "SPRITES", "Population"];
/// A search of a workbook reads no more sheets than this.
const MOST_SHEETS_SEARCHED: usize = 64;

/// The sheets to look on: the one asked for, or the first that has one of the `usual` names, or else all but our
/// helpers and frames.
pub fn candidates<'a>(book: &'a Book, settings: &Settings, usual: &[&str]) -> Result<Vec<&'a Sheet>> {
    if let Some(name) = settings.sheet.as_deref().or(usual.iter().copied().find(|name| book.has(name))) {
        return Ok(vec![book.sheet(name)?]);
    }
    let is_helper = |name: &&str| HELPER_SHEETS.iter().any(|helper| crate::book::same_name(helper, name));
    let mut names: Vec<&str> = book.names().filter(|name| !is_helper(name) && !book.is_aside(name)).collect();
    if names.is_empty() {
        names.extend(book.names().filter(|name| !is_helper(name)).last());
    }
    names.into_iter().take(MOST_SHEETS_SEARCHED).map(|name| book.sheet(name)).collect()
}

/// A range as a message names it: with its sheet, if the file has sheets.
pub fn named_range(sheet: &Sheet, range: impl std::fmt::Display) -> String {
    crate::problem::Place::default().sheet(sheet.name().unwrap_or_default()).cell(range).to_string()
}
