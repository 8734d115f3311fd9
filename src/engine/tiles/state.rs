//! Where the player is in a tile world, and one tick of walking in it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::world::{Map, Role, World};
use crate::engine::moves::Input;
use crate::engine::still::{self, TileGround};

/// Three tiles a second.
pub const TICKS_PER_TILE: i64 = 20;
/// The ways that the player can face, in the order of the four poses: down, left, right and up.
pub const WAYS: [[i64; 2]; 4] = [[0, 1], [-1, 0], [1, 0], [0, -1]];

pub fn opposite(way: usize) -> usize {
    WAYS.len() - 1 - way
}

#[derive(Clone)]
pub struct Tiles {
    pub world: Arc<World>,
    pub map: usize,
    /// Where the player stands, or last stood.
    pub pos: [i64; 2],
    pub(super) facing: usize,
    /// How far into a step the player is.
    pub(super) stride_ticks: i64,
    /// The map and number of each item that was picked up.
    pub taken: Arc<BTreeSet<(usize, u32)>>,
    /// The sign that is being read.
    pub(super) sign: Option<u32>,
}

impl TileGround<i64> for Tiles {
    fn is_walkable(&self, tile: [i64; 2]) -> bool {
        self.map().code(tile).is_some_and(|code| code.is_walkable)
    }

    fn has_solid_at(&self, pos: [i64; 2]) -> bool {
        self.sprites_at(pos).any(|(_, role)| *role == Role::Solid)
    }
}

impl Tiles {
    pub fn new(world: World) -> Self {
        let (map, pos) = world.player.as_ref().map_or((0, [0; 2]), |(map, sprite)| (*map, sprite.pos));
        Self { world: Arc::new(world), map, pos, facing: 0, stride_ticks: 0, taken: Arc::default(), sign: None }
    }

    pub fn map(&self) -> &Map {
        &self.world.maps[self.map]
    }

    /// In degrees, clockwise from east.
    pub fn heading(&self) -> f64 {
        [90.0, 180.0, 0.0, 270.0][self.facing]
    }

    pub(super) fn ahead(&self, pos: [i64; 2], way: usize) -> [i64; 2] {
        [0, 1].map(|axis| pos[axis] + WAYS[way][axis] * self.world.size)
    }

    /// The sprites that someone at `pos` overlaps, with their numbers.
    fn sprites_at(&self, pos: [i64; 2]) -> impl Iterator<Item = (u32, &Role)> {
        let map = self.map();
        let size = self.world.size;
        map.overlapping(pos, [size; 2], size).map(|number| (number, &map.sprites[number as usize].role))
    }

    /// Doors and items do nothing in a compiled workbook, or for a camera with no player.
    fn meets_things(&self) -> bool {
        !self.world.is_still && self.world.player.is_some()
    }

    /// The map and the tile that the first door at `pos` leads to.
    pub(super) fn door_at(&self, pos: [i64; 2]) -> Option<(usize, [i64; 2])> {
        let doors = self.sprites_at(pos).filter_map(|(number, role)| match role {
            Role::Door(map, tile) => Some((number, *map, *tile)),
            _ => None,
        });
        let (_, map, tile) = doors.min()?;
        self.meets_things().then_some((map, tile))
    }

    pub(super) fn can_stand(&self, pos: [i64; 2]) -> bool {
        let ground = self.world.player.is_some().then_some(self);
        still::can_stand(pos, self.world.size, self.map().tiles(), ground) || self.door_at(pos).is_some()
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

    pub(super) fn tick(&mut self, input: Input) {
        let pressed = [input.forward < 0.0, input.strafe < 0.0, input.strafe > 0.0, input.forward > 0.0];
        if self.stride_ticks > 0 {
            self.stride_ticks += 1;
        } else if let Some(way) = pressed.iter().position(|&is_pressed| is_pressed) {
            self.facing = way;
            self.sign = None;
            if self.can_stand(self.ahead(self.pos, way)) {
                self.stride_ticks = if self.world.is_still { TICKS_PER_TILE } else { 1 };
            }
        } else if input.operate && !self.world.is_still {
            self.operate();
        }
        if self.stride_ticks == TICKS_PER_TILE {
            self.arrive();
        }
    }
}
