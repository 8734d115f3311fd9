//! The rules of a tile world with a story: the turn-based rules, with each step either animated or instant.

use std::sync::Arc;

use super::pieces::{self, Figure};
use super::world::{TICKS_PER_TILE, World};
use crate::engine::Tour;
use crate::engine::calc::IntMap;
use crate::engine::game::Mode;
use crate::engine::game::story::Story;
use crate::engine::hud::Hud;
use crate::engine::moves::{Action, Input, Move, READING_TICKS, Script};
use crate::engine::turns::board::Rules;
use crate::engine::turns::state::State;
use crate::engine::turns::{Play, keys};
use crate::pixel::{Frame, Size};

#[derive(Clone)]
pub struct Quest {
    pub world: Arc<World>,
    /// The art for each of the board's pieces.
    pub figures: Arc<Vec<Figure>>,
    pub play: Play,
    /// The place that the current step started from, and its remaining ticks.
    stride: (i64, i64),
}

impl Quest {
    pub fn new(world: Arc<World>, story: Story, rules: Rules) -> Self {
        let (board, figures) = pieces::board(&world, story, rules);
        Self::of_play(world, Arc::new(figures), Play::new(board))
    }

    pub fn of_play(world: Arc<World>, figures: Arc<Vec<Figure>>, play: Play) -> Self {
        Self { world, figures, play, stride: (0, 0) }
    }

    /// The map that a place is on, and its top left pixel there.
    fn pixel(&self, place: i64) -> (usize, [i64; 2]) {
        let (map, tile) = self.play.board.layout.cell(place);
        (map, tile.map(|tiles| tiles * self.world.size))
    }

    pub fn player(&self) -> (usize, [i64; 2]) {
        self.pixel(self.play.state.place)
    }

    pub fn hud(&self, size: Size) -> Hud<'_> {
        Hud { story: &self.play.board.story, inks: self.world.inks, size, weapons: None, time_unit: "TURNS" }
    }

    /// How many items have been picked up.
    pub fn items(&self) -> usize {
        let board = &self.play.board;
        self.play.state.done.keys().filter(|&place| board.piece(place).vanishes && board.piece(place).is_find()).count()
    }

    pub(super) fn shown_pos(&self) -> [i64; 2] {
        let (from, ticks_left) = self.stride;
        let (from, to) = (self.pixel(from).1, self.player().1);
        [0, 1].map(|axis| to[axis] + (from[axis] - to[axis]) * ticks_left / TICKS_PER_TILE)
    }

    pub(super) fn draw_pieces(&self, frame: &mut Frame, map: usize, camera: [i64; 2]) {
        let (Play { board, state }, world) = (&self.play, &*self.world);
        let tables = &&**board;
        for tile in world.tiles_in_view(frame, camera).filter(|&tile| world.maps[map].code(tile).is_some()) {
            let place = board.layout.place(map, tile);
            let figure = &self.figures[state.piece_at(tables, place) as usize];
            let textures = if state.is_gone(tables, place) { &figure.remains } else { &figure.textures };
            let foe = state.occupancy.has(place).then(|| &self.figures[state.topmost_at(tables, place) as usize].foe);
            for &texture in textures.iter().chain(foe) {
                world.put(frame, texture, tile.map(|tiles| tiles * world.size), camera);
            }
        }
    }

    pub(super) fn tick(&mut self, input: Input) {
        let is_real_time = self.world.mode == Mode::RealTime;
        self.stride.1 = (self.stride.1 - 1).max(0);
        // In real time, an idle tick is not a turn.
        if is_real_time && input == Input::default() {
            return;
        }
        let from = self.play.state.place;
        self.play.press(keys::of_input(input));
        let is_step = [1, self.play.board.layout.width].contains(&(self.play.state.place - from).abs());
        self.stride = (from, if is_step && is_real_time { TICKS_PER_TILE - 1 } else { 0 });
    }

    pub(super) fn push_move(&self, script: &mut Script, step: Move) {
        let (key, times) = keys::of_move(step);
        match step.action {
            _ if self.world.mode == Mode::Turns => script.push(keys::input(key), times),
            Action::Wait | Action::Restart | Action::Use | Action::Fire | Action::PressUse | Action::PressFire => {
                script.append(Script::of(&[step]));
            }
            _ => script.press(keys::input(key), TICKS_PER_TILE as u32, times),
        }
    }

    pub(super) fn tour(&self, max_ticks: u64) -> Tour {
        self.play.tour(max_ticks, |state: &State<i64>| match (self.world.mode, state.page) {
            (Mode::Turns, _) => 1,
            (_, 0) => TICKS_PER_TILE as u32,
            _ => READING_TICKS,
        })
    }
}
