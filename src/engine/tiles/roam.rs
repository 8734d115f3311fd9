//! The rules of a tile world with no story. Positions are in pixels, so the player and the sprites may be between tiles.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::world::{Map, Role, TICKS_PER_TILE, WAYS, World};
use crate::engine::game::Mode;
use crate::engine::game::walk::{self, TileGround};
use crate::engine::hud::{text_box, text_box_left};
use crate::engine::moves::{Input, Move, Script, WALK_PER_TICK};
use crate::engine::plan::Search;
use crate::engine::turns::keys::{self, NO_WAY, SOUTH};
use crate::engine::{Spot, Tour, TourEnd};
use crate::pixel::{Frame, font};
use crate::util::limits;

/// A tour's search stops at this many places, which bounds its memory.
const MAX_PLACES: usize = 4_000_000;
/// Down, left, right and up: the priority of simultaneous keys, and a tour's search order.
const WAYS_IN_ORDER: [usize; 4] = [1, 2, 0, 3];

#[derive(Clone)]
pub struct Roam {
    world: Arc<World>,
    pub map: usize,
    /// Where the player stands, or last stood.
    pub pos: [i64; 2],
    pub facing: usize,
    /// How far into a step the player is.
    stride_ticks: i64,
    /// The map and sprite index of each collected item.
    pub taken: Arc<BTreeSet<(usize, u32)>>,
    /// The sign that is being read.
    sign: Option<u32>,
}

impl TileGround<i64> for Roam {
    fn is_walkable(&self, tile: [i64; 2]) -> bool {
        self.map().code(tile).is_some_and(|code| code.is_walkable)
    }

    fn has_solid_at(&self, pos: [i64; 2]) -> bool {
        self.sprites_at(pos).any(|(_, role)| *role == Role::Solid)
    }
}

impl Roam {
    pub fn new(world: Arc<World>) -> Self {
        let (map, pos) = world.start();
        Self { world, map, pos, facing: SOUTH as usize, stride_ticks: 0, taken: Arc::default(), sign: None }
    }

    fn map(&self) -> &Map {
        &self.world.maps[self.map]
    }

    fn ahead(&self, pos: [i64; 2], way: usize) -> [i64; 2] {
        [0, 1].map(|axis| pos[axis] + WAYS[way][axis] * self.world.size)
    }

    /// The sprites that a body at `pos` overlaps, with their indices.
    fn sprites_at(&self, pos: [i64; 2]) -> impl Iterator<Item = (u32, &Role)> {
        let map = self.map();
        let size = self.world.size;
        map.overlapping(pos, [size; 2], size).map(|number| (number, &map.sprites[number as usize].role))
    }

    /// Doors and items do nothing in a compiled workbook, or for a camera with no player.
    fn meets_things(&self) -> bool {
        self.world.mode != Mode::Walk && self.world.player.is_some()
    }

    /// The map and the tile that the first door at `pos` leads to.
    fn door_at(&self, pos: [i64; 2]) -> Option<(usize, [i64; 2])> {
        let doors = self.sprites_at(pos).filter_map(|(number, role)| match role {
            Role::Door(map, tile) => Some((number, *map, *tile)),
            _ => None,
        });
        let (_, map, tile) = doors.min()?;
        self.meets_things().then_some((map, tile))
    }

    fn can_stand(&self, pos: [i64; 2]) -> bool {
        let ground = self.world.player.is_some().then_some(self);
        walk::can_stand(pos, self.world.size, self.map().tiles(), ground) || self.door_at(pos).is_some()
    }

    /// Does nothing if the player cannot stand there.
    pub fn put_player(&mut self, spot: Spot) {
        let pos = spot.pos.map(|tiles| ((tiles - 0.5) * self.world.size as f64 + 0.5).floor() as i64);
        let moved = Self { map: spot.map, pos, facing: spot.way() as usize, ..self.clone() };
        if moved.can_stand(pos) {
            *self = moved;
        }
    }

    fn enter_door_at(&mut self, pos: [i64; 2]) {
        if let Some((map, tile)) = self.door_at(pos) {
            self.map = map;
            self.pos = tile.map(|tile| tile * self.world.size);
        }
    }

    fn arrive(&mut self) {
        self.pos = self.ahead(self.pos, self.facing);
        self.stride_ticks = 0;
        let items = self.sprites_at(self.pos).filter(|(_, role)| **role == Role::Item && self.meets_things());
        let items: Vec<(usize, u32)> =
            items.map(|(number, _)| (self.map, number)).filter(|item| !self.taken.contains(item)).collect();
        if !items.is_empty() {
            Arc::make_mut(&mut self.taken).extend(items);
        }
        self.enter_door_at(self.pos);
    }

    /// Reads a sign that is ahead or underfoot, or puts it away; or goes through a door that is ahead.
    fn operate(&mut self) {
        if self.sign.take().is_some() {
            return;
        }
        let ahead = self.ahead(self.pos, self.facing);
        let sign_at = |pos| {
            self.sprites_at(pos).filter(|(_, role)| matches!(role, Role::Sign(_))).map(|(number, _)| number).min()
        };
        self.sign = sign_at(ahead).or_else(|| sign_at(self.pos));
        if self.sign.is_none() {
            self.enter_door_at(ahead);
        }
    }

    pub fn tick(&mut self, input: Input) {
        let pressed = [input.forward < 0.0, input.strafe < 0.0, input.strafe > 0.0, input.forward > 0.0];
        if self.stride_ticks > 0 {
            self.stride_ticks += 1;
        } else if let Some(way) = pressed.iter().position(|&is_pressed| is_pressed).map(|key| WAYS_IN_ORDER[key]) {
            self.facing = way;
            self.sign = None;
            if self.can_stand(self.ahead(self.pos, way)) {
                self.stride_ticks = if self.world.mode == Mode::Walk { TICKS_PER_TILE } else { 1 };
            }
        } else if input.operate && self.world.mode != Mode::Walk {
            self.operate();
        }
        if self.stride_ticks == TICKS_PER_TILE {
            self.arrive();
        }
    }

    pub fn shown_pos(&self) -> [i64; 2] {
        let stride = self.world.size * self.stride_ticks / TICKS_PER_TILE;
        [0, 1].map(|axis| self.pos[axis] + WAYS[self.facing][axis] * stride)
    }

    pub fn draw_hud(&self, frame: &mut Frame) {
        let world = &*self.world;
        if world.has_hud && !self.taken.is_empty() {
            let text = format!("ITEMS {}", self.taken.len());
            frame.fill_rect((0, 0), (font::width(&text) + 2, font::HEIGHT + 2), world.inks.black);
            font::draw(frame, &text, (1, 1), 1, world.inks.gold);
        }
        if let Some(Role::Sign(text)) = self.sign.map(|number| &self.map().sprites[number as usize].role) {
            let (text_box, top) = text_box(text, frame.size(), world.inks);
            frame.overlay(&text_box, (text_box_left(frame.size()), top), 1);
        }
    }

    fn push_step(&self, script: &mut Script, way: usize) {
        let [across, down] = WAYS[way];
        let input =
            Input { forward: -down as f64 * WALK_PER_TICK, strafe: across as f64 * WALK_PER_TICK, ..Input::default() };
        if self.world.mode == Mode::Walk {
            script.push_whole_step(input)
        } else {
            script.push(input, TICKS_PER_TILE as u32)
        }
    }

    pub fn push_move(&self, script: &mut Script, step: &Move) {
        let (key, times) = keys::of_move(step);
        let way = keys::way(key, false);
        if way == NO_WAY {
            return script.append(Script::of(std::slice::from_ref(step)));
        }
        for _ in 0..u64::from(times).min(limits::TICKS / TICKS_PER_TILE as u64) {
            self.push_step(script, way as usize);
        }
    }

    /// Walks to the farthest tile that can be reached without going through a door.
    pub fn tour(&self, max_ticks: u64) -> Tour {
        let mut search = Search::new(self.pos, (), (self.pos, None));
        while let Some((pos, _)) = search.advance().filter(|_| search.key_count() < MAX_PLACES) {
            for way in WAYS_IN_ORDER {
                let next = self.ahead(pos, way);
                search.relax(next, (), || {
                    (self.can_stand(next) && self.door_at(next).is_none()).then_some((next, Some(way)))
                });
            }
        }
        let ways: Vec<usize> = search.path_back().filter_map(|(_, way)| way).collect();
        let mut whole = Script::default();
        ways.into_iter().rev().for_each(|way| self.push_step(&mut whole, way));
        let end = if whole.ticks() > max_ticks { TourEnd::OutOfTime } else { TourEnd::Farthest };
        Tour { script: whole.cut(max_ticks), end, keys: None }
    }
}
