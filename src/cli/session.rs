//! A game as it is being played: keys become moves, moves become ticks, and all of them are kept.

use std::collections::VecDeque;

use crate::job::Job;
use crate::job::load::Source;
use crate::moves::{Action, Input, Move, TICKS_PER_SECOND};
use crate::pixel::{Frame, Size};
use crate::problem::{Findings, Problem, Result};
use crate::run::{DEFAULT_FPS, Film};
use crate::scene::life::Life;
use crate::scene::matching::Match;
use crate::scene::maze::Maze;
use crate::scene::tiles::Tiles;
use crate::scene::{Game, Scene};
use crate::settings::{Settings, on};

/// A scene that can be played.
pub enum Live {
    Maze(Maze),
    Life(Life),
    Tiles(Tiles),
    Match(Match),
}

pub struct Session {
    pub source: Live,
    pub settings: Settings,
    waiting: VecDeque<Action>,
    /// The rest of the move under way. A move is never cut short, so the moves alone replay the game.
    inputs: VecDeque<Input>,
    pub moves: Vec<Move>,
    pub is_paused: bool,
    /// For Life: the share of a generation that is due.
    due: f64,
}

/// Does the same to whichever scene a source holds.
macro_rules! with_scene {
    ($source:expr, $scene:ident => $work:expr) => {
        match $source {
            Live::Maze($scene) => $work,
            Live::Life($scene) => $work,
            Live::Tiles($scene) => $work,
            Live::Match($scene) => $work,
        }
    };
}

impl Session {
    pub fn load(job: &Job, findings: &mut Findings) -> Result<Self> {
        let (source, settings) = job.load(findings)?;
        let source = match source {
            Source::Maze(scene) => Live::Maze(scene),
            Source::Life(scene) => Live::Life(scene),
            Source::Tiles(scene) => Live::Tiles(scene),
            Source::Match(scene) => Live::Match(scene),
            Source::Pictures(_) => {
                return Err(Problem::call("a picture cannot be played", "show it with: sheetcast export FILE -o -"));
            }
        };
        Ok(Self {
            source,
            is_paused: on(settings.turns),
            settings,
            waiting: VecDeque::new(),
            inputs: VecDeque::new(),
            moves: vec![],
            due: 0.0,
        })
    }

    pub fn press(&mut self, action: Action) {
        // A held key repeats faster than its move is made, and must not pile up.
        if on(self.settings.turns) || self.waiting.back() != Some(&action) && self.waiting.len() < 4 {
            self.waiting.push_back(action);
        }
    }

    pub fn tick(&mut self) {
        match &mut self.source {
            Live::Life(life) => {
                let pace = if self.is_paused {
                    0.0
                } else {
                    self.settings.fps.unwrap_or(DEFAULT_FPS) / f64::from(TICKS_PER_SECOND)
                };
                self.due += pace + self.waiting.drain(..).count() as f64;
                while self.due >= 1.0 {
                    life.step(Input::default());
                    self.due -= 1.0;
                }
            }
            Live::Maze(game) => {
                advance(game, (&mut self.waiting, &mut self.inputs, &mut self.moves), &self.settings, self.is_paused)
            }
            Live::Tiles(game) => {
                advance(game, (&mut self.waiting, &mut self.inputs, &mut self.moves), &self.settings, self.is_paused)
            }
            Live::Match(game) => {
                advance(game, (&mut self.waiting, &mut self.inputs, &mut self.moves), &self.settings, self.is_paused)
            }
        }
    }

    /// Plays out the keys that were pressed and not yet acted on.
    pub fn finish(&mut self) {
        while !self.waiting.is_empty() || !self.inputs.is_empty() {
            self.tick();
        }
    }

    pub fn palette(&self) -> crate::Palette {
        with_scene!(&self.source, scene => scene.palette())
    }

    pub fn frame(&mut self, room: Size) -> Frame {
        let mut size = room;
        if let Live::Life(life) = &mut self.source {
            let fit = |side: i64, most: usize| {
                if life.edge == crate::settings::Edge::Open { most as i64 } else { side.min(most as i64) }
            };
            life.window = life.home.resized(fit(life.home.width, room.width()), fit(life.home.height, room.height()));
            size = Size::new(life.window.width as usize, life.window.height as usize).unwrap_or(room);
        }
        let mut frame = Frame::new(size);
        with_scene!(&self.source, scene => scene.draw(&mut frame));
        frame
    }

    pub fn snapshot(&self, size: Size) -> Film {
        with_scene!(&self.source, scene => Film::still(scene.clone(), size))
    }

    pub fn help(&self) -> String {
        match &self.source {
            Live::Tiles(_) => "wasd/arrows walk  e read or enter  p save frame  q quit".into(),
            Live::Match(game) => format!("score {}  f throw  r reset the score  p save frame  q quit", game.score),
            Live::Maze(_) => "wasd/arrows move  z c strafe  e use  f fire  p save frame  q quit".into(),
            Live::Life(life) => format!(
                "generation {}  alive {}  space pause  n step  p save frame  q quit",
                life.generation,
                life.population()
            ),
        }
    }
}

fn advance(
    game: &mut impl Game,
    (waiting, inputs, moves): (&mut VecDeque<Action>, &mut VecDeque<Input>, &mut Vec<Move>),
    settings: &Settings,
    waits_for_keys: bool,
) {
    if inputs.is_empty() {
        let next = match waiting.pop_front() {
            Some(action) if on(settings.turns) || action == Action::Wait => Move::bare(action),
            Some(action) => game.live_move(action),
            None if waits_for_keys => return,
            None => Move { action: Action::Wait, amount: Some(1.0 / f64::from(TICKS_PER_SECOND)) },
        };
        inputs.extend(game.script(&[next]).inputs());
        match (moves.last_mut(), next.amount) {
            (Some(Move { action, amount: Some(total) }), Some(more)) if *action == next.action => *total += more,
            _ => moves.push(next),
        }
    }
    inputs.pop_front().into_iter().for_each(|input| game.step(input));
}
