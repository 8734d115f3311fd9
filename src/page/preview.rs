//! The live preview.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::call::Flags;
use super::source::Source;
use crate::commands::{Job, Session};
use crate::engine::life::{Edge, Life};
use crate::engine::live::{Spot, Status};
use crate::load::{Contents, MapForm, Summary};
use crate::pixel::{Frame, Palette, Size};
use crate::problem::{Diagnostic, Diagnostics, Place, Problem, Result, message};
use crate::scene_types::{Loaded, Request};
use crate::settings::{Attribute, InputKind, Settings};

/// No screen shows more of a Life board than this many cells a side.
const MAX_BOARD_SHOWN: usize = 1024;
/// A pattern on an open universe gets this many cells all round to grow into.
const MARGIN_CELLS: usize = 24;

pub enum Preview {
    Game(Box<Game>),
    Still(Frame, Palette),
}

/// How the live picture differs from the work. None of it is kept.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The sheet of another level to start on.
    level: Option<String>,
    /// A game has begun, so it shows its counters, and goes on from where the player stands.
    pub is_in_play: bool,
    /// For the match game, if the work has none, so that its throws do not repeat.
    seed: u64,
}

pub struct Game {
    session: Session,
    size: Size,
    is_life: bool,
    /// Each map's sheet, and where on it the map's corner is.
    maps: Vec<(String, [f64; 2])>,
}

/// The bytes beside it are the frame's colour numbers.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FrameInfo {
    width: usize,
    height: usize,
    palette: Vec<u32>,
    numbers: BTreeMap<&'static str, f64>,
    is_busy: bool,
    player: Option<Player>,
    /// A question, or what became of one.
    prompt: String,
    is_asking: bool,
    has_weapon: bool,
}

/// In cells from the corner of the sheet, or in a segment map's own units.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Player {
    sheet: String,
    x: f64,
    y: f64,
    heading: f64,
}

/// What an export needs to replay the game so far.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Played {
    flags: Flags,
    recording: Option<String>,
}

impl FrameInfo {
    pub fn of(frame: &Frame, palette: &Palette) -> (Self, Vec<u8>) {
        let palette = palette.colours().iter().map(|colour| colour.packed()).collect();
        let (width, height) = (frame.width(), frame.height());
        let shown = Self { width, height, palette, ..Self::default() };
        (shown, frame.pixels().to_vec())
    }
}

impl Preview {
    /// `old` is the previous preview, from which a game in progress resumes.
    pub fn of(
        source: &mut Source,
        loaded: Box<dyn Loaded>,
        view: &View,
        old: Option<&Self>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self> {
        if source.summary.kind == Some(InputKind::Picture) {
            return Self::still(source, loaded);
        }
        let mut job = source.job.clone();
        if let Some(level) = &view.level {
            job.flags.retain(|(setting, _)| !setting.is(Attribute::StartPlace));
            job = job.set("level", level)?;
        }
        if source.summary.kind == Some(InputKind::Match) && source.settings.seed.is_none() {
            job = job.set("seed", view.seed)?;
        }
        if let Some(Self::Game(game)) = old.filter(|_| view.is_in_play)
            && !game.maps.is_empty()
            && let Ok(resumed) = game.session.job_from_here(&job).and_then(|job| Self::of_job(job, source))
        {
            return Ok(resumed);
        }
        if job.flags.len() != source.job.flags.len() || view.level.is_some() {
            match Self::of_job(job, source) {
                Ok(preview) => return Ok(preview),
                // The game never reaches that level, or loading the source would have failed too.
                Err(problem) => {
                    let what = message!("{} cannot be shown: ", problem.sheet().unwrap_or("it"));
                    diagnostics.add(Diagnostic::warning(what + problem.reason().clone()));
                }
            }
        }
        Self::game(source.job.clone(), loaded, source.settings.clone(), &source.summary)
    }

    /// A game on the source's sheets, read with other settings.
    fn of_job(job: Job, source: &mut Source) -> Result<Self> {
        let mut diagnostics = Diagnostics::default();
        let mut summary = Summary { format: source.summary.format, ..Summary::default() };
        let (loaded, settings) = job.read(&source.book, Contents::Cells, &mut diagnostics, &mut summary)?;
        let preview =
            Problem::first_of(diagnostics.problems).map_or_else(|| Self::game(job, loaded, settings, &summary), Err);
        source.other_maps = summary.maps;
        preview
    }

    fn still(source: &Source, loaded: Box<dyn Loaded>) -> Result<Self> {
        let request = Request::of_one_frame(&source.settings, Place::file(&source.job.input));
        let (frame, palette) = loaded.film(&request, &mut Diagnostics::default())?.first_frame(&request.place)?;
        Ok(Self::Still(frame, palette))
    }

    fn game(job: Job, loaded: Box<dyn Loaded>, settings: Settings, summary: &Summary) -> Result<Self> {
        let size = settings.view_size().or_else(|| room_for(loaded.life()?)).unwrap_or_default();
        let is_life = loaded.life().is_some();
        // Life starts paused, so that the board can be edited.
        let session = Session::of_loaded(job, loaded, Settings { turns: Some(is_life), ..settings })?;
        let maps = summary.maps.iter().map(|map| {
            let corner = [map.range.first.col, map.range.first.row].map(f64::from);
            (map.sheet.clone(), if map.form == MapForm::Segments { [0.0; 2] } else { corner })
        });
        Ok(Self::Game(Box::new(Game { session, size, is_life, maps: maps.collect() })))
    }

    /// Presses some keys, lets time pass, and draws.
    pub fn play(&mut self, keys: &str, ticks: u32) -> (FrameInfo, Vec<u8>) {
        let Game { session, size, maps, .. } = match self {
            Self::Game(game) => &mut **game,
            Self::Still(frame, palette) => return FrameInfo::of(frame, palette),
        };
        keys.chars().for_each(|key| session.press(key));
        (0..ticks).for_each(|_| session.tick());
        let (shown, pixels) = FrameInfo::of(&session.draw(*size), &session.palette());
        let status = session.live.status();
        let player = status.spot.and_then(|Spot { map, pos: [x, y], heading }| {
            let (sheet, [left, top]) = maps.get(map)?;
            Some(Player { sheet: sheet.clone(), x: left + x, y: top + y, heading })
        });
        let numbers = status.numbers.into_iter().collect();
        let Status { prompt, is_asking, has_weapon, .. } = status;
        (FrameInfo { numbers, player, prompt, is_asking, has_weapon, is_busy: session.live.is_busy(), ..shown }, pixels)
    }

    pub fn answer(&mut self, text: &str) -> (FrameInfo, Vec<u8>) {
        if let Self::Game(game) = self {
            game.session.answer(text);
        }
        self.play("", 1)
    }

    pub fn played(&mut self) -> Played {
        let Self::Game(game) = self else { return Played::default() };
        let session = &mut game.session;
        session.finish_keys();
        if game.is_life {
            let flags = session.live.status().recorded.into_iter().map(|(name, value)| (name.to_owned(), value));
            return Played { flags: flags.collect(), recording: None };
        }
        let hud = session.job.flags.iter().filter(|(setting, _)| setting.name == "hud");
        let flags = hud.map(|(setting, value)| (setting.name.to_owned(), value.clone())).collect();
        Played { flags, recording: Some(session.recording()) }
    }
}

fn room_for(life: &Life) -> Option<Size> {
    let usual = Size::default();
    let side = |own: i64, min: usize| match life.edge() {
        Edge::Open => (own as usize).saturating_add(2 * MARGIN_CELLS).clamp(min, MAX_BOARD_SHOWN),
        _ => MAX_BOARD_SHOWN,
    };
    Size::new(side(life.home.width, usual.width()), side(life.home.height, usual.height())).ok()
}
