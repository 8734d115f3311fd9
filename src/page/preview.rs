//! The live preview.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::call::Flags;
use super::source::Source;
use crate::book::Book;
use crate::book::table::Table;
use crate::commands::{Job, Session};
use crate::engine::Spot;
use crate::engine::live::Status;
use crate::engine::moves::{Action, Move, TICKS_PER_SECOND};
use crate::load::{Contents, MapCells, MapForm, Summary, rules};
use crate::pixel::{Frame, Palette, Size};
use crate::problem::{Diagnostic, Diagnostics, Place, Problem, Result, message};
use crate::scene_types::{Loaded, Request};
use crate::settings::{Attribute, InputKind, Settings};

/// After an edit, running more generations again would hold up the stroke.
const MAX_GENERATIONS_RERUN: u64 = 2000;
/// So would replaying more than five minutes of a game.
const MAX_TICKS_REPLAYED: u64 = 5 * 60 * TICKS_PER_SECOND as u64;
/// No screen shows more of a Life board than this many cells a side.
const MAX_BOARD_SHOWN: usize = 1024;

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
    /// Play as the game's workbook does.
    #[serde(default)]
    is_in_turns: bool,
    /// The generation that a Life board has been run to.
    #[serde(default)]
    generation: u64,
}

pub struct Game {
    session: Session,
    is_life: bool,
    corners: Corners,
    /// Each rule's event and subject.
    rules: Vec<String>,
    /// The player was put somewhere, so the moves do not replay the game.
    is_moved: bool,
    /// It has replayed the game that was going on before an edit.
    is_continued: bool,
    ticks_played: u64,
}

/// Where the player is, and what they have.
#[derive(PartialEq)]
struct PlayerState {
    place: Option<Player>,
    counters: Vec<(String, i64)>,
    stats: [Option<f64>; 4],
}

/// Each map's sheet, and where on it the map's corner is.
pub struct Corners(Vec<(String, [f64; 2])>);

impl Corners {
    pub fn of(summary: &Summary) -> Self {
        let corner = |map: &MapCells| {
            let corner = [map.range.first.col, map.range.first.row].map(f64::from);
            (map.sheet.clone(), if map.form == MapForm::Segments { [0.0; 2] } else { corner })
        };
        Self(summary.maps.iter().map(corner).collect())
    }

    pub fn player(&self, Spot { map, pos: [x, y], heading }: Spot) -> Option<Player> {
        let (sheet, [left, top]) = self.0.get(map)?;
        Some(Player { sheet: sheet.clone(), x: left + x, y: top + y, heading })
    }

    fn spot(&self, player: &Player) -> Option<Spot> {
        let (map, (_, [left, top])) = self.0.iter().enumerate().find(|(_, (sheet, _))| *sheet == player.sheet)?;
        Some(Spot { map, pos: [player.x - left, player.y - top], heading: player.heading })
    }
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
    counters: Vec<(String, i64)>,
    /// The number of the rule that applied last, and its event and subject.
    last_rule: Option<(i64, String)>,
    can_replay: bool,
    is_continued: bool,
}

/// In cells from the corner of the sheet, or in a segment map's own units.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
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
        if view.is_in_turns {
            job = job.set("game", true)?;
        }
        let old = old.and_then(Self::as_game).filter(|game| view.is_in_play && !game.corners.0.is_empty());
        if let Some(game) = old.and_then(|old| old.replayed(&job, source)) {
            return Ok(Self::Game(game.into()));
        }
        let resumed =
            old.and_then(|old| old.session.job_from_here(&job).ok()).filter(|resumed| !has_same_flags(resumed, &job));
        let mut game = match resumed.and_then(|job| Game::of_job(job, source).ok()) {
            Some(game) => game,
            None => Game::from_start(job, source, loaded, diagnostics)?,
        };
        if let Some(old) = old {
            game.go_on_from(old);
        }
        if game.is_life {
            (0..view.generation.min(MAX_GENERATIONS_RERUN))
                .for_each(|_| game.session.live.play(Move::bare(Action::Wait)));
        }
        Ok(Self::Game(game.into()))
    }

    fn as_game(&self) -> Option<&Game> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }

    fn still(source: &Source, loaded: Box<dyn Loaded>) -> Result<Self> {
        let request = Request::of_one_frame(&source.settings, Place::file(&source.job.input));
        let (frame, palette) = loaded.film(&request, &mut Diagnostics::default())?.first_frame(&request.place)?;
        Ok(Self::Still(frame, palette))
    }

    /// Presses some keys, lets time pass, and draws.
    pub fn play(&mut self, keys: &str, ticks: u32) -> (FrameInfo, Vec<u8>) {
        let Game { session, is_life, corners, rules, is_moved, is_continued, ticks_played, .. } = match self {
            Self::Game(game) => &mut **game,
            Self::Still(frame, palette) => return FrameInfo::of(frame, palette),
        };
        keys.chars().for_each(|key| session.press(key));
        (0..ticks).for_each(|_| session.tick());
        *ticks_played += u64::from(ticks);
        let size = if *is_life { board_in_view(session.size()) } else { session.size() };
        let (shown, pixels) = FrameInfo::of(&session.draw(size), &session.palette());
        let status = session.live.status();
        let Status { spot, numbers, watch, prompt, is_asking, has_weapon, .. } = status;
        let last_rule = usize::try_from(watch.last_rule - 1).ok().and_then(|index| rules.get(index));
        let info = FrameInfo {
            numbers: numbers.into_iter().collect(),
            player: spot.and_then(|spot| corners.player(spot)),
            is_busy: session.live.is_busy(),
            last_rule: last_rule.map(|words| (watch.last_rule, words.clone())),
            counters: watch.counters,
            can_replay: !*is_moved,
            is_continued: *is_continued,
            prompt,
            is_asking,
            has_weapon,
            ..shown
        };
        (info, pixels)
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

fn board_in_view(whole: Size) -> Size {
    Size::new(whole.width().min(MAX_BOARD_SHOWN), whole.height().min(MAX_BOARD_SHOWN)).unwrap_or(whole)
}

fn has_same_flags(one: &Job, other: &Job) -> bool {
    let flags = |job: &Job| job.flags.iter().map(|(setting, value)| (setting.name, value.clone())).collect::<Vec<_>>();
    flags(one) == flags(other)
}

impl Game {
    /// `loaded` is the source's own scene, which serves unless `job` has other settings.
    fn from_start(
        job: Job,
        source: &mut Source,
        loaded: Box<dyn Loaded>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self> {
        if !has_same_flags(&job, &source.job) {
            match Self::of_job(job, source) {
                Ok(game) => return Ok(game),
                // The game never reaches that level, or cannot go in turns. Else loading the source would have failed.
                Err(problem) => {
                    let what = message!("{} cannot be shown: ", problem.sheet().unwrap_or("it"));
                    diagnostics.add(Diagnostic::warning(what + problem.reason().clone()));
                }
            }
        }
        Self::new(source.job.clone(), loaded, source.settings.clone(), (&source.book, &source.summary))
    }

    /// A game on the source's sheets, read with other settings.
    fn of_job(job: Job, source: &mut Source) -> Result<Self> {
        let mut diagnostics = Diagnostics::default();
        let mut summary = Summary { format: source.summary.format, ..Summary::default() };
        let (loaded, settings) = job.read(&source.book, Contents::Cells, &mut diagnostics, &mut summary)?;
        let game = Problem::first_of(diagnostics.problems)
            .map_or_else(|| Self::new(job, loaded, settings, (&source.book, &summary)), Err);
        source.other_maps = summary.maps;
        game
    }

    fn new(job: Job, loaded: Box<dyn Loaded>, settings: Settings, (book, summary): (&Book, &Summary)) -> Result<Self> {
        let is_life = loaded.life().is_some();
        // Life starts paused, so that the board can be edited.
        let session = Session::of_loaded(job, loaded, Settings { turns: Some(is_life), ..settings })?;
        let table = rules::table(book).ok().flatten();
        let rules = table
            .iter()
            .flat_map(Table::rows)
            .map(|row| format!("{} {}", row.text("When"), row.text("What")).trim().to_owned());
        Ok(Self {
            session,
            is_life,
            corners: Corners::of(summary),
            rules: rules.collect(),
            is_moved: false,
            is_continued: false,
            ticks_played: 0,
        })
    }

    /// This game's moves, made again on an edited source. None unless they leave the player as they are here.
    fn replayed(&self, job: &Job, source: &mut Source) -> Option<Self> {
        let moves = self.session.live.moves();
        let is_replayable = !self.is_moved && has_same_flags(job, &self.session.job);
        let is_lost = self.session.number("lost") == Some(1.0);
        if moves.is_empty() || !is_replayable || is_lost || self.ticks_played > MAX_TICKS_REPLAYED {
            return None;
        }
        let mut game = Self::of_job(job.clone(), source).ok()?;
        moves.iter().for_each(|step| game.session.live.play(step.clone()));
        let is_same = game.player_state() == self.player_state();
        is_same.then_some(Self { is_continued: true, ticks_played: self.ticks_played, ..game })
    }

    fn player_state(&self) -> PlayerState {
        let Status { spot, mut watch, .. } = self.session.live.status();
        watch.counters.retain(|&(_, value)| value != 0);
        let stats = ["health", "lives", "ammo", "won"].map(|name| self.session.number(name));
        PlayerState { place: spot.and_then(|spot| self.corners.player(spot)), counters: watch.counters, stats }
    }

    /// Puts the player where an older game has them, if no setting has.
    fn go_on_from(&mut self, old: &Self) {
        let live = &mut self.session.live;
        let start = live.status().spot;
        let wanted = old.session.live.status().spot.and_then(|spot| self.corners.spot(&old.corners.player(spot)?));
        if let Some(spot) = wanted.filter(|_| live.status().resumed.iter().all(|(name, _)| *name != "pos")) {
            live.put_player(spot);
            self.is_moved = live.status().spot != start;
        }
    }
}
