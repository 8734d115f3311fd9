//! A game as it is being played: keys become moves, moves become ticks, and all of them are kept.

use std::collections::VecDeque;

use crate::job::load::Source;
use crate::moves::{Action, Input, Move, TICKS_PER_SECOND};
use crate::pixel::{Frame, Size};
use crate::run::{DEFAULT_FPS, Film};
use crate::scene::{Game, Scene};
use crate::settings::{Settings, on};

pub struct Session {
    pub source: Source,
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
            Source::Maze($scene) => $work,
            Source::Life($scene) => $work,
        }
    };
}

impl Session {
    pub fn new(source: Source, settings: Settings) -> Self {
        Self { source, is_paused: on(settings.turns), settings, waiting: VecDeque::new(), inputs: VecDeque::new(), moves: vec![], due: 0.0 }
    }

    pub fn press(&mut self, action: Action) {
        // A held key repeats faster than its move is made, and must not pile up.
        if on(self.settings.turns) || self.waiting.back() != Some(&action) && self.waiting.len() < 4 {
            self.waiting.push_back(action);
        }
    }

    pub fn tick(&mut self) {
        match &mut self.source {
            Source::Life(life) => {
                let pace = if self.is_paused { 0.0 } else { self.settings.fps.unwrap_or(DEFAULT_FPS) / f64::from(TICKS_PER_SECOND) };
                self.due += pace + self.waiting.drain(..).count() as f64;
                while self.due >= 1.0 {
                    life.step(Input::default());
                    self.due -= 1.0;
                }
            }
            Source::Maze(game) => advance(game, (&mut self.waiting, &mut self.inputs, &mut self.moves), &self.settings, self.is_paused),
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
        if let Source::Life(life) = &mut self.source {
            let fit = |side: i64, most: usize| if life.edge == crate::settings::Edge::Open { most as i64 } else { side.min(most as i64) };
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
            Source::Maze(_) => "wasd/arrows move  z c strafe  e use  f fire  p save frame  q quit".into(),
            Source::Life(life) => format!("generation {}  alive {}  space pause  n step  p save frame  q quit", life.generation, life.population()),
        }
    }
}

fn advance(game: &mut impl Game, (waiting, inputs, moves): (&mut VecDeque<Action>, &mut VecDeque<Input>, &mut Vec<Move>), settings: &Settings, waits_for_keys: bool) {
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
