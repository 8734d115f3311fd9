//! A job's input as a game in progress.

use std::fmt::Display;
use std::sync::Arc;

use super::job::Job;
use super::recording;
use crate::book::Naming;
use crate::book::model::Value;
use crate::engine::life::{Edge, Life};
use crate::engine::live::Live;
use crate::engine::moves::{self, MOVES_HELP, Move};
use crate::export::{Film, Numbers, Output};
use crate::pixel::{Frame, Palette, Size};
use crate::problem::{Diagnostic, Diagnostics, Problem, Result};
use crate::scene_types::Loaded;
use crate::schema::SCORE_CELL;
use crate::settings::{Attribute, Command, DEFAULT_FPS, Settings};
use crate::sink::xlsx::{NewCell, NewFill, WorkbookWriter};
use crate::sink::{FrameSpec, Shot};
use crate::util::limits;

/// A pattern on an open universe gets this many cells all round to grow into.
const MARGIN_CELLS: usize = 24;

/// A game in progress: moves or keys go in, and frames come out. It reads no clock.
pub struct Session {
    pub(crate) job: Job,
    pub(crate) settings: Settings,
    pub(crate) live: Box<dyn Live>,
    pub(crate) stats: Option<Arc<dyn Display + Send + Sync>>,
    notes: Vec<Diagnostic>,
    size: Size,
    is_board_cropped: bool,
}

impl Job {
    /// Starts a game on the input, or on the starter. The settings that say how to move are not used.
    ///
    /// Fails if the input is wrong, or is a picture.
    pub fn session(&self) -> Result<Session> {
        let mut job = self.clone();
        if self.command == Command::New {
            job = job.with_file(&self.input, self.to_bytes("xlsx")?);
        }
        let mut diagnostics = Diagnostics::default();
        let session = Session::start(job, &mut diagnostics)?;
        if session.is_board_cropped {
            let size = session.size;
            diagnostics
                .note(format!("the board does not fit in the {size} cells that the frames show; `size` changes that"));
        }
        Ok(Session { notes: diagnostics.into_listed(), ..session })
    }

    /// The text of a recording, with the settings that affect a replay: the `seed`, the flags, and the game's `own`.
    pub(crate) fn recording(&self, seed: u64, own: Vec<(&'static str, String)>, moves: &[Move]) -> String {
        let mut settings = vec![("seed", seed.to_string())];
        for (setting, value) in &self.flags {
            let is_overridden = setting.name == "seed" || own.iter().any(|(name, _)| *name == setting.name);
            if !setting.is(Attribute::Unrecorded) && !is_overridden {
                settings.push((setting.name, value.clone()));
            }
        }
        settings.extend(own);
        recording::text(&settings, moves)
    }

    /// A game as `play` starts it: with the HUD, and with `fresh_seed` unless something gives a seed.
    pub(crate) fn session_for_player(&self, fresh_seed: u64, diagnostics: &mut Diagnostics) -> Result<Session> {
        let (_, settings, _) = self.load_for(None, diagnostics)?;
        let mut job = self.clone();
        if settings.hud.is_none() {
            job = job.set("hud", true)?;
        }
        if settings.seed.is_none() {
            job = job.set("seed", fresh_seed)?;
        }
        Session::start(job, diagnostics)
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Session").field("job", &self.job).finish_non_exhaustive()
    }
}

impl Session {
    fn start(mut job: Job, diagnostics: &mut Diagnostics) -> Result<Self> {
        // Only `life` tells what kind the input is. The other commands would change the rules or end the game early.
        if job.command != Command::Life {
            job.command = Command::Play;
        }
        let (loaded, settings, _) = job.load(diagnostics)?;
        Self::of_loaded(job, loaded, settings)
    }

    pub(crate) fn of_loaded(job: Job, loaded: Box<dyn Loaded>, settings: Settings) -> Result<Self> {
        let size = settings.view_size().or_else(|| room_for(loaded.life()?)).unwrap_or_default();
        let is_board_cropped = loaded
            .life()
            .is_some_and(|life| life.home.width > size.width() as i64 || life.home.height > size.height() as i64);
        let (stats, live) = (loaded.stats(), loaded.live(&settings)?);
        Ok(Self { stats, live, job, settings, notes: vec![], size, is_board_cropped })
    }

    /// The notes and warnings from reading the input.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// A size to [`draw`](Self::draw) at: the setting `size`, or else one that suits the input.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Makes some moves at once, written as for `--moves`: `"forward 3, right 90, use [Lima]"`. In Life each is a generation.
    ///
    /// Fails, and makes none of them, if one is not a move.
    pub fn play(&mut self, moves: &str) -> Result<()> {
        let moves = moves::parse(moves).map_err(|cause| Problem::call(cause, MOVES_HELP))?;
        self.finish_keys();
        for step in moves {
            self.live.play(step);
        }
        Ok(())
    }

    /// The question that the game is asking, if any. It is not in the frame, since it may be in any script.
    pub fn question(&self) -> Option<String> {
        let status = self.live.status();
        status.is_asking.then_some(status.prompt)
    }

    /// Answers the [`question`](Self::question). Like a key, it takes effect over the next ticks.
    pub fn answer(&mut self, text: &str) {
        self.finish_keys();
        self.live.answer(text);
    }

    /// Presses a key as in `sheetcast play`. It takes effect over the next ticks, and an unknown one does nothing.
    /// So that a held key does not pile up, a key that is already waiting is dropped, unless `turns` is set.
    pub fn press(&mut self, key: char) {
        self.live.press(key.to_ascii_lowercase());
    }

    /// Moves on by a sixtieth of a second.
    pub fn tick(&mut self) {
        self.live.tick();
    }

    /// The game as it looks now. A Life board that is smaller than `size` gives a frame of its own size.
    pub fn draw(&mut self, size: Size) -> Frame {
        self.live.draw(size)
    }

    /// The colours that the frames' numbers stand for.
    pub fn palette(&self) -> Palette {
        self.live.palette()
    }

    /// One of the game's numbers, if it has one of this name.
    ///
    /// A map has `x`, `y`, `heading`, `health`, `ammo`, `lives`, `monsters`, `level`, the counts of its `rules` and of
    /// the `replies` on offer, and `won` and `lost`, which are 0 or 1. A tile world has `x` and `y` in pixels, and
    /// `items`; with a story, also those from `health` on. A game in which each key is a turn has `turn`. Life has
    /// `generation` and `alive`, and the match game `score`.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.numbers().into_iter().find(|(own, _)| *own == name).map(|(_, number)| number)
    }

    /// Each [`number`](Self::number) that the game has, with its name.
    pub fn numbers(&self) -> Vec<(&'static str, f64)> {
        self.live.status().numbers
    }

    /// The text of a file that replays the game so far, when `moves` is set to `@` and its name.
    pub fn recording(&self) -> String {
        self.job.recording(self.settings.seed.unwrap_or_default(), self.live.status().recorded, self.live.moves())
    }

    /// Ticks until all queued keys have been handled.
    pub(crate) fn finish_keys(&mut self) {
        while self.live.is_busy() {
            self.live.tick();
        }
    }

    /// The present frame, as `render` would write it.
    pub(crate) fn snapshot(&mut self, size: Size) -> Film {
        let frame = self.draw(size);
        let spec = FrameSpec::new(frame.size(), self.palette(), Naming::Single);
        let numbers = Numbers::all(1, 1);
        let shots = numbers.labels(DEFAULT_FPS).zip([frame]).map(|(label, frame)| Shot::of_frame(label, frame));
        Film::of_shots(spec, Some(numbers), shots)
    }

    /// `job`, but starting where this game has got to.
    pub(crate) fn job_from_here(&self, job: &Job) -> Result<Job> {
        let mut resumed = job.clone();
        for (name, value) in self.live.status().resumed {
            if name == "level" {
                resumed.flags.retain(|(setting, _)| !["range", "sheet"].contains(&setting.name));
            }
            resumed = resumed.set(name, value)?;
        }
        Ok(resumed)
    }

    /// Reloads the input, keeping the player's position if it is still free.
    pub(crate) fn reload(&mut self) -> Result<()> {
        let resumed = self.job_from_here(&self.job)?;
        let mut from_start = resumed.clone();
        from_start.flags.retain(|(setting, _)| !["pos", "heading"].contains(&setting.name));
        let start = |job| Self::start(job, &mut Diagnostics::default());
        *self = start(resumed).or_else(|_| start(from_start))?;
        Ok(())
    }

    /// Puts a score in its cell on a `sheet` of the input, where the next game will find it.
    pub(crate) fn save_score(&self, sheet: &str, score: i64) -> Result<()> {
        let output = Output::into_file(&self.job.input);
        let (existing, file) = output.existing()?;
        let mut writer = WorkbookWriter::into_existing(existing, None, file)?;
        let cells = vec![NewCell { at: SCORE_CELL, value: Value::Number(score as f64), fill: NewFill::Kept }];
        writer.set_cells(sheet, cells)?;
        writer.ask_for_recalculation();
        writer.finish(&mut Diagnostics::default())?.commit()
    }
}

/// The whole board, or as much of it as a frame can hold.
fn room_for(life: &Life) -> Option<Size> {
    let side = |own: i64, usual: usize| match life.edge() {
        Edge::Open => (own as usize).saturating_add(2 * MARGIN_CELLS).max(usual),
        _ => own as usize,
    };
    let usual = Size::default();
    let (width, height) = (side(life.home.width, usual.width()), side(life.home.height, usual.height()));
    let max_side = limits::CELLS.isqrt();
    Size::new(width, height).or_else(|_| Size::new(width.min(max_side), height.min(max_side))).ok()
}
