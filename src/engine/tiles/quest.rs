//! A tile world with a story. It follows the turn-based rules, with each step either shown as a walk or taken at once.

use std::sync::Arc;

use super::cast::{self, Figure};
use super::state::TICKS_PER_TILE;
use super::world::World;
use crate::engine::calc::IntMap;
use crate::engine::hud::Hud;
use crate::engine::moves::{Action, Input, Move, Script, TICKS_PER_SECOND};
use crate::engine::story::Story;
use crate::engine::turns::board::Rules;
use crate::engine::turns::state::State;
use crate::engine::turns::{Play, keys, show};
use crate::engine::{Game, Scene, Tour};
use crate::pixel::{Frame, Palette, Size};

/// How long a tour leaves a page up. It has about fifteen words.
const READING_TICKS: u32 = 3 * TICKS_PER_SECOND;

#[derive(Clone)]
pub struct Quest {
    pub world: Arc<World>,
    /// By piece.
    pub figures: Arc<Vec<Figure>>,
    pub play: Play,
    is_turn_based: bool,
    /// Where the player is walking from, and the ticks that are left of that.
    stride: (i64, i64),
}

impl Quest {
    pub fn new(world: World, story: Story, rules: Rules, is_turn_based: bool) -> Self {
        let (board, figures) = cast::board(&world, story, rules, !is_turn_based);
        let play = Play::new(board);
        Self { world: Arc::new(world), figures: Arc::new(figures), play, is_turn_based, stride: (0, 0) }
    }

    /// The map that a place is on, and its top left pixel there.
    fn pixel(&self, place: i64) -> (usize, [i64; 2]) {
        let (map, tile) = self.play.board.layout.cell(place);
        (map, tile.map(|tiles| tiles * self.world.size))
    }

    pub fn player(&self) -> (usize, [i64; 2]) {
        self.pixel(self.play.state.place)
    }

    /// The player's texture when facing a way.
    pub fn pose(&self, way: i64) -> usize {
        /// From east, clockwise, as places among the four poses.
        const POSES: [usize; 4] = [2, 0, 1, 3];
        self.world.pose(POSES[way as usize])
    }

    pub fn hud(&self, size: Size) -> Hud<'_> {
        Hud { story: &self.play.board.story, inks: self.world.inks, size, weapons: None, time_unit: "TURNS" }
    }

    /// How many items have been picked up.
    pub fn items(&self) -> usize {
        let board = &self.play.board;
        self.play.state.done.keys().filter(|&place| board.piece(place).vanishes && board.piece(place).is_find()).count()
    }

    fn shown_pos(&self) -> [i64; 2] {
        let (from, ticks_left) = self.stride;
        let (from, to) = (self.pixel(from).1, self.player().1);
        [0, 1].map(|axis| to[axis] + (from[axis] - to[axis]) * ticks_left / TICKS_PER_TILE)
    }

    fn draw_pieces(&self, frame: &mut Frame, map: usize, camera: [i64; 2]) {
        let (Play { board, state }, world) = (&self.play, &*self.world);
        let figure_at = |place: i64| &self.figures[board.piece_at[place as usize] as usize];
        for tile in world.tiles_in_view(frame, camera).filter(|&tile| world.maps[map].code(tile).is_some()) {
            let place = board.layout.place(map, tile);
            let figure = figure_at(place);
            let textures = if show::is_gone(&&**board, state, place) { &figure.remains } else { &figure.textures };
            let foe = state.crowd.has(place).then(|| board.levels[0].monsters[state.crowd.get(place) as usize - 1]);
            for &texture in textures.iter().chain(foe.map(|home| &figure_at(home).foe)) {
                world.put(frame, texture, tile.map(|tiles| tiles * world.size), camera);
            }
        }
    }
}

impl Scene for Quest {
    fn palette(&self) -> Palette {
        self.world.palette.clone()
    }

    fn step(&mut self, input: Input) {
        self.stride.1 = (self.stride.1 - 1).max(0);
        // Between the keys of a walk, the world waits.
        if !self.is_turn_based && input == Input::default() {
            return;
        }
        let from = self.play.state.place;
        self.play.press(keys::of_input(input));
        let is_step = [1, self.play.board.layout.width].contains(&(self.play.state.place - from).abs());
        self.stride = (from, if is_step && !self.is_turn_based { TICKS_PER_TILE - 1 } else { 0 });
    }

    fn draw(&self, frame: &mut Frame) {
        let world = &*self.world;
        let (map, pos) = (self.player().0, self.shown_pos());
        let camera = world.camera_for(map, pos, frame.size());
        world.draw_ground(frame, map, camera);
        if !self.is_turn_based {
            let is_loose = |number: u32| world.is_loose(map, &world.maps[map].sprites[number as usize]);
            world.draw_sprites(frame, map, camera, is_loose);
        }
        self.draw_pieces(frame, map, camera);
        world.put(frame, self.pose(self.play.state.facing), pos, camera);
        self.hud(frame.size()).draw(frame, &self.play.readout(world.has_hud));
    }
}

impl Game for Quest {
    fn own_script(&self, moves: &[Move]) -> Script {
        if self.is_turn_based {
            return Play::script(moves);
        }
        let mut script = Script::default();
        for &step in moves {
            match (step.action, keys::of_move(step)) {
                (Action::Wait | Action::Use | Action::Fire | Action::PressUse | Action::PressFire, _) => {
                    script.extend(Script::of(&[step]).inputs());
                }
                (_, (key, times)) => script.press(keys::input(key), TICKS_PER_TILE as u32, times),
            }
        }
        script
    }

    fn live_move(&self, action: Action) -> Move {
        Move::bare(if matches!(action, Action::Use | Action::Fire) { Action::PressUse } else { action })
    }

    fn tour(&self, max_ticks: u64) -> Tour {
        self.play.tour(max_ticks, |state: &State<i64>| match (self.is_turn_based, state.page) {
            (true, _) => 1,
            (false, 0) => TICKS_PER_TILE as u32,
            (false, _) => READING_TICKS,
        })
    }

    fn is_turn_based(&self) -> bool {
        self.is_turn_based
    }

    fn draw_map(&self, frame: &mut Frame) {
        let (map, pos) = self.player();
        self.world.draw_map(frame, map, pos);
    }
}
