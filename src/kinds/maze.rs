//! Grid and segment maps.

use std::fmt::Display;
use std::sync::Arc;

use super::life;
use super::loaded::{Contents, Loaded, Request, SceneKind, Work};
use crate::book::{Book, Format, Sheet};
use crate::engine::Scene;
use crate::engine::live::{Live, LiveGame, Status};
use crate::engine::maze::level::Level;
use crate::engine::maze::rules::Phase;
use crate::engine::maze::{Maze, render};
use crate::engine::moves::Script;
use crate::formulas;
use crate::load::{Reading, maze};
use crate::pixel::{Frame, Palette};
use crate::problem::{Findings, Result};
use crate::run::Film;
use crate::settings::{Command, InputKind, Settings, on};
use crate::sink::xlsx::ordinary::Pages;

/// What a tick costs for the player, and again for each thing that may move.
const STEPS_A_TICK: u64 = 8;

pub const KIND: SceneKind = SceneKind { words: &[InputKind::Grid, InputKind::Segments], claims: |_, _| true, read };

fn read(_: Contents, command: Command, reading: &mut Reading<'_>) -> Result<Box<dyn Loaded>> {
    let book = reading.book;
    let settings = reading.settings;
    let (sheet, kind) = maze::first_level(book, settings)?;
    reading.summary.is_level_chosen = settings.level.is_some() && settings.sheet.is_none();
    if book.format != Format::Cub && is_life_board(sheet, kind, settings)? {
        reading.findings.note("took it for a Life board; --as grid makes it a map");
        reading.summary.kind = Some(InputKind::Life);
        return (life::KIND.read)(Contents::Cells, command, reading);
    }
    reading.summary.kind = Some(kind);
    Ok(Box::new(maze::read(sheet, kind, command == Command::Compile, reading)?))
}

/// Whether nothing says that a sheet is a map, and it looks more like a Life board.
fn is_life_board(sheet: &Sheet, kind: InputKind, settings: &Settings) -> Result<bool> {
    let is_told = is_map_asked_for(settings) || sheet.name().and_then(maze::level_number).is_some();
    Ok(kind == InputKind::Grid && !is_told && maze::looks_like_life(sheet, settings.range)?)
}

/// Whether the kind was given, or a setting that only a map has use for.
fn is_map_asked_for(settings: &Settings) -> bool {
    let Settings { kind, wall, floor, start, exit, pos, heading, look, fov, moves, spin, tour, .. } = settings;
    let has_symbols = wall.is_some() || floor.is_some() || start.is_some() || exit.is_some();
    let has_camera = pos.is_some() || heading.is_some() || look.is_some() || fov.is_some();
    let has_motion = moves.is_some() || spin.is_some() || tour.is_some();
    kind.is_some() || has_symbols || has_camera || has_motion
}

/// Whether `level` names no sheet of a workbook that, without it, would be taken for a Life board.
pub fn is_board_without_levels(book: &Book, settings: &Settings) -> bool {
    if settings.level.is_none() || is_map_asked_for(settings) || maze::first_level(book, settings).is_ok() {
        return false;
    }
    let settings = Settings { level: None, ..settings.clone() };
    maze::first_level(book, &settings).and_then(|(sheet, kind)| is_life_board(sheet, kind, &settings)).unwrap_or(false)
}

impl Loaded for Maze {
    fn film(self: Box<Self>, request: &Request<'_>, findings: &mut Findings) -> Result<Film> {
        super::games::film(*self, request.size(), request, findings)
    }

    fn compile(self: Box<Self>, request: &Request<'_>, findings: &mut Findings) -> Result<(Palette, Pages)> {
        Ok((self.palette(), formulas::of_maze(*self, request.size(), &request.place, findings)?))
    }

    fn live(self: Box<Self>, settings: &Settings) -> Result<Box<dyn Live>> {
        Ok(Box::new(LiveGame::new(*self, on(settings.turns), status)))
    }

    fn preview(&self, side: usize) -> Option<(Frame, Palette)> {
        Some((render::whole_plan(&self.state, &self.scenery.art, side), self.palette()))
    }

    fn warnings(&self) -> Vec<String> {
        Maze::warnings(self)
    }

    fn work(&self, request: &Request<'_>) -> Option<Work> {
        let ticks = Script::of(request.settings.moves.as_deref()?).ticks();
        let things = self.levels().iter().map(|level| level.things.len()).max().unwrap_or(0);
        Some(Work {
            steps: ticks.saturating_mul(STEPS_A_TICK * (1 + things as u64)),
            setting: "moves",
            what: "the work of its moves".into(),
            help: "give the moves yourself, with --moves",
        })
    }

    fn stats(&self) -> Option<Arc<dyn Display + Send + Sync>> {
        Some(self.scenery.tally.clone()?)
    }

    fn level(&self) -> Option<&Level> {
        Some(Maze::level(self))
    }
}

fn status(maze: &Maze) -> Status {
    let state = &maze.state;
    let player = &state.player;
    let pos = player.pose.pos * maze.level().unit;
    let mut resumed = vec![("pos", format!("{},{}", pos.x, pos.y)), ("heading", player.pose.heading.to_string())];
    if state.level_index > 0 {
        resumed.push(("level", maze.level().name.clone()));
    }
    let numbers = vec![
        ("x", pos.x),
        ("y", pos.y),
        ("heading", player.pose.heading),
        ("health", player.health.into()),
        ("ammo", player.ammo.into()),
        ("lives", player.lives.into()),
        ("monsters", state.living_monsters().count() as f64),
        ("level", state.level_index as f64 + 1.0),
        ("won", (state.phase == Phase::Won).into()),
        ("lost", (state.phase == Phase::Lost).into()),
    ];
    Status { help: "wasd/arrows move  z c strafe  e use  f fire".into(), numbers, resumed, ..Status::default() }
}
