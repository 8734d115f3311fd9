//! A tile world with a story. It moves by the rules of turns, with each step either animated or instant.

use std::sync::Arc;

use super::pieces::{self, Figure};
use super::world::World;
use crate::engine::calc::IntMap;
use crate::engine::game::story::Story;
use crate::engine::hud::Hud;
use crate::engine::turns::board::Rules;
use crate::engine::turns::{Pace, Play};
use crate::pixel::{Frame, Size};

#[derive(Clone)]
pub struct Quest {
    pub world: Arc<World>,
    /// The art for each of the board's pieces.
    pub figures: Arc<Vec<Figure>>,
    pub play: Play,
}

impl Quest {
    pub fn new(world: Arc<World>, story: Story, rules: Rules) -> Self {
        let (board, figures) = pieces::board(&world, story, rules);
        let pace = Pace::of(world.mode, board.has_rules());
        Self { world, figures: Arc::new(figures), play: Play::new(board, pace) }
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
        Hud { story: &self.play.board.story, inks: self.world.inks, size, weapons: None, own: None, time_unit: "TURNS" }
    }

    /// How many items have been picked up.
    pub fn items(&self) -> usize {
        let board = &self.play.board;
        self.play.state.done.keys().filter(|&place| board.piece(place).vanishes && board.piece(place).is_find()).count()
    }

    pub(super) fn shown_pos(&self) -> [i64; 2] {
        let to = self.player().1;
        let Some((from, ticks_left)) = self.play.stride() else { return to };
        let (from, ticks) = (self.pixel(from).1, self.play.pace.ticks_per_step());
        [0, 1].map(|axis| to[axis] + (from[axis] - to[axis]) * i64::from(ticks_left) / i64::from(ticks))
    }

    pub(super) fn draw_pieces(&self, frame: &mut Frame, map: usize, camera: [i64; 2]) {
        let (Play { board, state, .. }, world) = (&self.play, &*self.world);
        let tables = &&**board;
        for tile in world.tiles_in_view(frame, camera).filter(|&tile| world.maps[map].code(tile).is_some()) {
            let place = board.layout.place(map, tile);
            // Ground that cannot be walked on has no figure.
            let Some(figure) = self.figures.get(state.piece_at(tables, place) as usize) else { continue };
            let textures = if state.is_gone(tables, place) { &figure.remains } else { &figure.textures };
            let foe = state.occupancy.has(place).then(|| &self.figures[state.topmost_at(tables, place) as usize].foe);
            for &texture in textures.iter().chain(foe) {
                world.put(frame, texture, tile.map(|tiles| tiles * world.size), camera);
            }
        }
    }
}
