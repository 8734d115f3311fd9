//! Grid and segment maps.

use std::fmt::Display;
use std::sync::Arc;

use super::loaded::{Loaded, Request, SceneKind, Work};
use crate::book::model::Workbook;
use crate::engine::game::Mode;
use crate::engine::live::{Live, LiveGame, Status};
use crate::engine::maze::geometry::Pose;
use crate::engine::maze::geometry::Walls;
use crate::engine::maze::lattice::nodes::extent;
use crate::engine::maze::level::Level;
use crate::engine::maze::rules::{Phase, warnings};
use crate::engine::maze::{LatticeGame, Maze, TurnMaze, render};
use crate::engine::moves::{Action, Script, TICKS_PER_SECOND};
use crate::engine::turns::Play;
use crate::engine::{Game, Scene, Spot};
use crate::export::Film;
use crate::formulas;
use crate::load::{Contents, Reading, maze};
use crate::pixel::{Frame, Palette};
use crate::problem::Place;
use crate::problem::{Diagnostic, Diagnostics, Result};
use crate::settings::{Command, InputKind, Settings, on};

/// The cost of a tick for the player, and again for each thing that may move.
const STEPS_PER_TICK: u64 = 8;
/// Ten minutes of play, which takes a fraction of a second.
const MAX_TRIAL_TICKS: u64 = 600 * TICKS_PER_SECOND as u64;

/// In wall heights, for all the levels of a game on segments one under another. Each square takes 36 nodes, and a row
/// of nodes must fit in a cell's text.
const MAX_LATTICE_SIDE: f64 = 800.0;
const MAX_LATTICE_AREA: f64 = 40_000.0;

pub const KIND: SceneKind = SceneKind {
    input_kinds: &[InputKind::Grid, InputKind::Segments],
    default_sheet: |book, options, _| maze::named_sheet(book, options),
    candidates: maze::candidates,
    read,
};

fn read(_: Contents, command: Command, reading: &mut Reading<'_>) -> Result<Box<dyn Loaded>> {
    let Reading { book, options, .. } = *reading;
    maze::check_level(book, options)?;
    let help = "draw one on a sheet called MAP, or start with `@new grid`";
    let sheet = reading.sheet.ok_or_else(|| book.place.wrong("there is no sheet with a map", help))?;
    reading.summary.is_level_chosen = options.input.level.is_some() && options.input.sheet.is_none();
    let kind = reading.summary.kind.unwrap_or(InputKind::Grid);
    let maze = maze::read(sheet, kind, command == Command::Compile, reading)?;
    let (mode, is_from_above) = (reading.summary.mode, maze.scenery.art.top.is_some());
    let on_segments = maze.levels().iter().filter(|level| matches!(level.walls, Walls::Segments(_))).count();
    let has_heights = on_segments > 0 && maze.level().terrain.is_some();
    if !is_from_above
        && on_segments == maze.levels().len()
        && (mode == Mode::Turns || mode == Mode::Walk && has_heights)
    {
        return Ok(Box::new(lattice_game(maze, command, &book.place)?));
    }
    if mode != Mode::Turns && !is_from_above {
        return Ok(Box::new(maze));
    }
    let (cause, help) = match is_from_above {
        true => (
            "the view from above needs grids, and a level is of segments",
            "draw every level in cells, or do without `map-view top`",
        ),
        false => {
            ("in turns the levels must be all grids or all segments", "draw them all one way, or do without `game`")
        }
    };
    Ok(Box::new(TurnMaze::new(maze).ok_or_else(|| book.place.wrong(cause, help))?))
}

fn lattice_game(maze: Maze, command: Command, place: &Place) -> Result<LatticeGame> {
    let is_walk = maze.state.rules().mode == Mode::Walk;
    if maze.state.has_rules() && !is_walk {
        return Err(
            place.wrong("RULES work in turns only on grids, and this level is of segments", "do without `game`")
        );
    }
    let levels = &maze.levels()[..if is_walk { 1 } else { maze.levels().len() }];
    if command == Command::Compile {
        formulas::check_lattice(levels, place)?;
    }
    let sides = levels.iter().filter_map(|level| Some(extent(level.terrain.as_ref()?, level.start.pos)));
    let [width, height] = sides
        .fold([0.0; 2], |[width, height], own| [(own.high - own.low).x.max(width), height + (own.high - own.low).y]);
    let help = "give a larger `wall-height` if the map's units are small, or leave out its heights with `heights no`";
    let help =
        if is_walk { help } else { "give a larger `wall-height` if the map's units are small, or do without `game`" };
    if width.max(height) > MAX_LATTICE_SIDE || width * height > MAX_LATTICE_AREA {
        let what = format!("in turns, a map of {width:.0} by {height:.0} wall heights");
        return Err(place.too_large(what, format!("{MAX_LATTICE_SIDE} a side and {MAX_LATTICE_AREA} in area"), help));
    }
    LatticeGame::new(maze).ok_or_else(|| {
        place.wrong("the start or a teleporter's end is far outside the level", "move it inside the walls")
    })
}

impl Loaded for LatticeGame {
    fn film(self: Box<Self>, request: &Request<'_>, diagnostics: &mut Diagnostics) -> Result<Film> {
        if !self.lattice().is_walk {
            super::games::note_degrees(request.settings, "sixteenths of a turn", diagnostics);
        }
        super::games::film(*self, request.size(), request, diagnostics)
    }

    fn compile(self: Box<Self>, request: &Request<'_>, diagnostics: &mut Diagnostics) -> Result<(Palette, Workbook)> {
        let edition = super::games::edition(&self.play, request.settings);
        Ok((self.palette(), formulas::of_lattice_game(&self, request.screen(), edition, &request.place, diagnostics)?))
    }

    fn live(self: Box<Self>, settings: &Settings) -> Result<Box<dyn Live>> {
        Ok(Box::new(LiveGame::new(*self, on(settings.turns), status_on_lattice)))
    }

    fn turns(&mut self) -> Option<&mut Play> {
        Some(&mut self.play)
    }

    fn preview(&self, side: usize) -> Option<(Frame, Palette)> {
        self.maze.preview(side)
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        self.play.warning().map(Diagnostic::warning).into_iter().collect()
    }

    fn work(&self, request: &Request<'_>) -> Option<Work> {
        self.maze.work(request)
    }

    fn level(&self) -> Option<&Level> {
        Some(self.maze.level())
    }
}

impl Loaded for TurnMaze {
    fn film(self: Box<Self>, request: &Request<'_>, diagnostics: &mut Diagnostics) -> Result<Film> {
        if self.top.is_none() {
            super::games::note_degrees(request.settings, "quarter turns", diagnostics);
        }
        super::games::film(*self, request.size(), request, diagnostics)
    }

    fn compile(self: Box<Self>, request: &Request<'_>, diagnostics: &mut Diagnostics) -> Result<(Palette, Workbook)> {
        let edition = super::games::edition(&self.play, request.settings);
        Ok((self.palette(), formulas::of_turn_maze(*self, request.screen(), edition, &request.place, diagnostics)?))
    }

    fn live(self: Box<Self>, settings: &Settings) -> Result<Box<dyn Live>> {
        Ok(Box::new(LiveGame::new(*self, on(settings.turns), status_in_turns)))
    }

    fn turns(&mut self) -> Option<&mut Play> {
        Some(&mut self.play)
    }

    fn preview(&self, side: usize) -> Option<(Frame, Palette)> {
        self.maze.preview(side)
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        self.play.warning().map(Diagnostic::warning).into_iter().collect()
    }

    fn work(&self, request: &Request<'_>) -> Option<Work> {
        self.maze.work(request)
    }

    fn stats(&self) -> Option<Arc<dyn Display + Send + Sync>> {
        self.maze.stats()
    }

    fn level(&self) -> Option<&Level> {
        Some(self.maze.level())
    }
}

impl Loaded for Maze {
    fn film(self: Box<Self>, request: &Request<'_>, diagnostics: &mut Diagnostics) -> Result<Film> {
        let restarts = request.settings.moves.iter().flatten().any(|step| step.action == Action::Restart);
        if restarts && !self.state.has_rules() {
            diagnostics.note("the key r starts a level again only with `game`, or RULES");
        }
        super::games::film(*self, request.size(), request, diagnostics)
    }

    fn compile(self: Box<Self>, request: &Request<'_>, diagnostics: &mut Diagnostics) -> Result<(Palette, Workbook)> {
        Ok((self.palette(), formulas::of_maze(*self, request.screen(), &request.place, diagnostics)?))
    }

    fn live(self: Box<Self>, settings: &Settings) -> Result<Box<dyn Live>> {
        Ok(Box::new(LiveGame::new(*self, on(settings.turns), status)))
    }

    fn preview(&self, side: usize) -> Option<(Frame, Palette)> {
        Some((render::whole_map(&render::AutomapView::of(&self.state), &self.scenery.art, side), self.palette()))
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let world = &self.state.world;
        if !self.state.has_rules() && !world.story.has_costs() {
            return warnings::of(world).into_iter().map(Diagnostic::warning).collect();
        }
        // Real time has far too many states to search.
        let is_flat = self.levels().iter().all(|level| level.terrain.is_none());
        let warning = match is_flat.then(|| TurnMaze::new(self.clone())).flatten() {
            Some(game) => game.play.warning().map(|warning| format!("in turns, {warning}")),
            None if self.tour(MAX_TRIAL_TICKS).end.is_win() => None,
            None => Some("there is no telling whether the game can be won: only flat grids are searched by their rules and costs".into()),
        };
        warning.map(Diagnostic::warning).into_iter().collect()
    }

    fn work(&self, request: &Request<'_>) -> Option<Work> {
        let ticks = Script::of(request.settings.moves.as_deref()?).ticks();
        let things = self.levels().iter().map(|level| level.things.len()).max().unwrap_or(0);
        Some(Work {
            steps: ticks.saturating_mul(STEPS_PER_TICK * (1 + things as u64)),
            setting: "moves",
            what: "the work of its moves".into(),
            help: "give the moves yourself, with `moves`",
        })
    }

    fn stats(&self) -> Option<Arc<dyn Display + Send + Sync>> {
        Some(self.scenery.tally.clone()?)
    }

    fn level(&self) -> Option<&Level> {
        Some(Maze::level(self))
    }
}

/// `numbers` are the status values besides the player's position and heading.
fn status_at(
    Pose { pos, heading }: Pose,
    level_index: usize,
    level: &Level,
    numbers: Vec<(&'static str, f64)>,
) -> Status {
    let pos = pos * level.unit;
    let mut resumed = vec![("pos", format!("{},{}", pos.x, pos.y)), ("heading", heading.to_string())];
    if level_index > 0 {
        resumed.push(("level", level.name.clone()));
    }
    Status {
        help: "wasd move  z c strafe  e use  f fire  m map".into(),
        numbers: [vec![("x", pos.x), ("y", pos.y), ("heading", heading)], numbers].concat(),
        resumed,
        spot: Some(Spot { map: level_index, pos: pos.into(), heading }),
        ..Status::default()
    }
}

fn status_of_play(play: &Play, pose: Pose, level: &Level) -> Status {
    let numbers = [play.numbers(), vec![("turn", play.state.turn as f64)]].concat();
    Status { watch: play.watch(), ..status_at(pose, play.state.level as usize, level, numbers) }
}

fn status_in_turns(game: &TurnMaze) -> Status {
    let mut status = status_of_play(&game.play, game.pose(), game.level());
    if game.top.is_some() {
        status.numbers.retain(|&(name, _)| name != "heading");
        status.help = "wasd move  e use  m map".into();
    }
    with_restart(status, game.play.board.has_rules())
}

fn status_on_lattice(game: &LatticeGame) -> Status {
    with_restart(status_of_play(&game.play, game.pose(), game.level()), false)
}

fn with_restart(mut status: Status, has_rules: bool) -> Status {
    // Where rules have changed the cells, the player's place may make no sense on the map as it is drawn.
    status.resumed.retain(|&(name, _)| name == "level" || !has_rules);
    Status { help: format!("{}  r restart", status.help), ..status }
}

fn status(maze: &Maze) -> Status {
    let state = &maze.state;
    let player = &state.player;
    let numbers = vec![
        ("health", player.health.into()),
        ("ammo", player.ammo.into()),
        ("lives", player.lives.into()),
        ("monsters", state.living_monsters().count() as f64),
        ("level", state.level_index as f64 + 1.0),
        ("rules", state.world.story.rulebook.rules.len() as f64),
        ("replies", state.world.story.reply_count(state.progress.page) as f64),
        ("won", (state.phase == Phase::Won).into()),
        ("lost", (state.phase == Phase::Lost).into()),
    ];
    let status = Status { watch: state.watch(), ..status_at(player.pose, state.level_index, maze.level(), numbers) };
    if state.has_rules() { with_restart(status, true) } else { status }
}
