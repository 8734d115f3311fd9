//! A game of segment maps that is played in turns, or a walk through one with heights.

use std::sync::Arc;

use glam::DVec2;

use super::fixed;
use super::game::Maze;
use super::geometry::Pose;
use super::lattice::art::LatticeArt;
use super::lattice::build::{self, DEGREES_PER_FACING};
use super::level::{Level, Thing};
use super::render::{self, AutomapView};
use crate::engine::calc::{IntMap, Plain};
use crate::engine::game::question::Prompt;
use crate::engine::game::story::Story;
use crate::engine::hud::Hud;
use crate::engine::moves::{Action, Input, Move, Script};
use crate::engine::turns::lattice::tables::{FATAL, Lattice, NODES_PER_CELL, STRIDE};
use crate::engine::turns::{Pace, Play};
use crate::engine::{Game, Scene, Tour};
use crate::pixel::{Frame, Palette, Size};

#[derive(Clone)]
pub struct LatticeGame {
    pub maze: Maze,
    pub play: Play,
    pub art: Arc<LatticeArt>,
}

impl LatticeGame {
    /// None unless every level has a terrain that can be cut into triangles.
    pub fn new(maze: Maze) -> Option<Self> {
        let (board, art) = build::game(&maze.state.world, &maze.scenery)?;
        Some(Self { play: Play::new(board, Pace::Turns), art: Arc::new(art), maze })
    }

    pub fn lattice(&self) -> &Lattice {
        self.play.board.lattice.as_ref().expect("it was made with one")
    }

    pub fn level(&self) -> &Level {
        &self.maze.levels()[self.play.state.level as usize]
    }

    pub fn pose(&self) -> Pose {
        let state = &self.play.state;
        let heading = (self.level().start.heading + state.facing as f64 * DEGREES_PER_FACING).rem_euclid(360.0);
        Pose { pos: self.art.pos(state.level, self.lattice().node(state.place)), heading }
    }

    pub fn hud(&self, size: Size) -> Hud<'_> {
        self.maze.scenery.art.hud(&self.play.board.story, size, "TURNS")
    }

    fn automap(&self) -> AutomapView<'_> {
        let Play { board, state, .. } = &self.play;
        let landmark = |(thing, spot): (&Thing, i64)| {
            let is_gone = board.piece(spot).vanishes && state.done.has(spot) || state.wounds.get(spot) == FATAL;
            let offset = Lattice::offset(state.roaming().whereabouts.get(spot))
                .map(|nodes| nodes as f64 / NODES_PER_CELL as f64);
            (!is_gone).then(|| (thing.pos + DVec2::from(offset), thing.kind))
        };
        let landmarks = self.level().things.iter().zip(self.art.spots_of(state.level)).filter_map(landmark).collect();
        AutomapView { level: self.level(), player: self.pose(), landmarks }
    }
}

impl Scene for LatticeGame {
    fn palette(&self) -> Palette {
        self.maze.palette()
    }

    fn step(&mut self, input: Input) {
        self.play.tick(input);
    }

    fn draw(&self, frame: &mut Frame) {
        let (Play { board, state, .. }, scenery) = (&self.play, &self.maze.scenery);
        fixed::draw(&self.art.picture(&mut Plain, (board, self.lattice(), state), frame.size()), frame);
        if scenery.overlays.minimap {
            render::minimap(frame, &self.automap(), &scenery.art);
        }
        self.hud(frame.size()).draw(frame, &self.play.readout(scenery.overlays.hud));
    }
}

impl Game for LatticeGame {
    /// In a walk a number is cells or degrees, as in real time, and becomes the nearest count of keys.
    fn expand_moves(&self, moves: &[Move]) -> Script {
        let in_keys = |step: &Move| {
            let one_key = match step.action {
                _ if !self.lattice().is_walk => return step.clone(),
                Action::Left | Action::Right => DEGREES_PER_FACING,
                _ => STRIDE as f64 / NODES_PER_CELL as f64,
            };
            Move { amount: step.amount.map(|amount| (amount / one_key).round()), ..step.clone() }
        };
        self.play.pace.script(&Vec::from_iter(moves.iter().map(in_keys)))
    }

    fn prompt(&self) -> Option<(&Story, Prompt<i64>)> {
        Some(self.play.prompt())
    }

    fn tour(&self, max_ticks: u64) -> Tour {
        self.play.tour(max_ticks)
    }

    fn is_turn_based(&self) -> bool {
        true
    }

    fn draw_map(&self, frame: &mut Frame) {
        render::full_map(frame, &self.automap(), &self.maze.scenery.art);
    }
}
