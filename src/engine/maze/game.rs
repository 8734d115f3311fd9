//! A first-person game as a scene: its rules, its rendering, and its mapping of moves and keys.

use std::sync::Arc;

use super::fixed::cells::CellArt;
use super::geometry::Pose;
use super::level::Level;
use super::relief;
use super::render::{self, Scenery};
use super::rules::{Phase, State, World, tour};
use crate::engine::game::Mode;
use crate::engine::game::question::Prompt;
use crate::engine::game::story::Story;
use crate::engine::moves::{Action, Input, Move, Script};
use crate::engine::{Game, Scene, Spot, Tour};
use crate::pixel::{Frame, Palette};

/// The move per key press in live play. It is short, so the player stops soon after the key is released.
const LIVE_DEGREES: f64 = 9.0;
const LIVE_CELLS: f64 = 0.25;

#[derive(Clone)]
pub struct Maze {
    pub state: State,
    pub scenery: Arc<Scenery>,
    /// For grids with heights, in a walk or in turns.
    pub cell_art: Option<Arc<CellArt>>,
}

impl Maze {
    pub fn new(mut world: World, scenery: Scenery) -> Self {
        let relief = (world.rules.mode != Mode::RealTime).then(|| relief::of(&world.levels)).flatten();
        let pieces = world.alphabet.symbols.iter().map(|symbol| symbol.meaning);
        let cell_art =
            relief.and_then(|(relief, rooms)| CellArt::new(&scenery, &world.levels, (relief, &rooms), pieces));
        if let Some(art) = &cell_art {
            // The relief takes the terrains' place.
            world.relief = Some(art.relief.clone());
            world.levels.iter_mut().for_each(|level| level.terrain = None);
        }
        Self { state: State::new(world), scenery: Arc::new(scenery), cell_art: cell_art.map(Arc::new) }
    }

    pub fn level(&self) -> &Level {
        self.state.level()
    }

    pub fn levels(&self) -> &[Level] {
        &self.state.world.levels
    }
}

impl Scene for Maze {
    fn palette(&self) -> Palette {
        self.scenery.art.palette.clone()
    }

    fn step(&mut self, input: Input) {
        self.state.step(input);
    }

    fn draw(&self, frame: &mut Frame) {
        render::draw(frame, &self.state, &self.scenery, self.cell_art.as_deref());
    }
}

impl Game for Maze {
    fn expand_moves(&self, moves: &[Move]) -> Script {
        if self.state.rules().mode != Mode::Walk {
            return Script::of(moves);
        }
        // Each key of a compiled workbook is one whole step, so a longer move becomes several keys.
        let mut script = Script::default();
        for step in moves {
            let amount = step.amount();
            let one_key = Move::bare(step.action).amount();
            for key in 0..(amount.abs() / one_key).ceil() as u32 {
                let part = (amount.abs() - f64::from(key) * one_key).min(one_key).copysign(amount);
                // A compiled walk has no weapon.
                script.push_whole_step(Input { fire: false, ..step.action.input(part) });
            }
        }
        script
    }

    fn live_move(&self, action: Action) -> Move {
        match action {
            Action::Use => Move::bare(Action::PressUse),
            Action::Fire => Move::bare(Action::PressFire),
            Action::Restart => Move::bare(action),
            Action::Left | Action::Right => Move::new(action, LIVE_DEGREES),
            _ => Move::new(action, LIVE_CELLS),
        }
    }

    fn prompt(&self) -> Option<(&Story, Prompt<i64>)> {
        Some((&self.state.world.story, self.state.prompt()))
    }

    fn tour(&self, max_ticks: u64) -> Tour {
        tour::tour(self.state.clone(), max_ticks)
    }

    fn put_player(&mut self, Spot { map, pos, heading }: Spot) {
        if map == self.state.level_index {
            self.state.put_player(Pose { pos: glam::DVec2::from(pos) / self.level().unit, heading });
        }
    }

    fn draw_map(&self, frame: &mut Frame) {
        render::full_map(frame, &render::AutomapView::of(&self.state), &self.scenery.art);
    }

    fn glide(&mut self, next: Input, share: f64) {
        if self.state.phase == Phase::Playing && self.state.rules().mode != Mode::Walk {
            let Input { forward, strafe, turn, .. } = next;
            self.state.walk(Input { forward: forward * share, strafe: strafe * share, turn: turn * share, ..next });
        }
    }

    fn turned(&self, degrees: f64) -> Option<Self> {
        let mut turned = self.clone();
        turned.state.walk(Input { turn: degrees, ..Input::default() });
        Some(turned)
    }
}
