//! A world of tiles and sprites, seen from above. Places are in pixels unless they are said to be tiles.

pub mod read;
mod steering;
mod view;
mod world;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use world::{Code, Map, Role, Sprite, World};

use super::{Reading, Scene};
use crate::moves::Input;
use crate::pixel::{Frame, Palette, Size};
use crate::problem::Result;

const TICKS_PER_TILE: i64 = 20;
/// The ways that the player can face, in the order of the four poses.
pub const WAYS: [[i64; 2]; 4] = [[0, 1], [-1, 0], [1, 0], [0, -1]];

#[derive(Clone)]
pub struct Tiles {
    pub world: Arc<World>,
    pub map: usize,
    /// Where the player stands, or last stood.
    pub pos: [i64; 2],
    facing: usize,
    /// How far into a step the player is.
    stride_ticks: i64,
    /// The map and number of each item that was picked up.
    taken: Arc<BTreeSet<(usize, u32)>>,
    /// The sign that is being read.
    sign: Option<u32>,
}

impl Tiles {
    pub fn read(reading: &mut Reading<'_>) -> Result<Self> {
        let world = read::read(reading)?;
        let (map, pos) = world.player.as_ref().map_or((0, [0; 2]), |(map, sprite)| (*map, sprite.pos));
        Ok(Self { world: Arc::new(world), map, pos, facing: 0, stride_ticks: 0, taken: Arc::default(), sign: None })
    }

    pub fn map(&self) -> &Map {
        &self.world.maps[self.map]
    }

    /// The size of the entire map, if that is what is to be drawn.
    pub fn whole_size(&self) -> Result<Option<Size>> {
        let [width, height] = self.map().tiles().map(|tiles| (tiles * self.world.size) as usize);
        self.world.is_whole.then(|| Size::new(width, height)).transpose()
    }

    fn ahead(&self, pos: [i64; 2], way: usize) -> [i64; 2] {
        [0, 1].map(|axis| pos[axis] + WAYS[way][axis] * self.world.size)
    }

    /// The sprites that someone at `pos` touches, with their numbers.
    fn touching(&self, pos: [i64; 2]) -> impl Iterator<Item = (u32, &Role)> {
        let (map, size) = (self.map(), self.world.size);
        map.overlapping(pos, [size; 2], size).map(|number| (number, &map.sprites[number as usize].role))
    }

    fn door_at(&self, pos: [i64; 2]) -> Option<(usize, [i64; 2])> {
        let doors = self.touching(pos).filter_map(|(number, role)| {
            if let Role::Door(map, tile) = role { Some((number, (*map, *tile))) } else { None }
        });
        doors.min().map(|door| door.1).filter(|_| !self.world.is_still && self.world.player.is_some())
    }

    fn can_stand(&self, pos: [i64; 2]) -> bool {
        let code = self.map().code(pos.map(|pixel| (pixel + self.world.size / 2).div_euclid(self.world.size)));
        let is_free =
            || code.is_some_and(|code| code.is_walkable) && self.touching(pos).all(|(_, role)| *role != Role::Solid);
        if self.world.player.is_none() { code.is_some() } else { is_free() || self.door_at(pos).is_some() }
    }

    fn enter(&mut self, (map, tile): (usize, [i64; 2])) {
        (self.map, self.pos) = (map, tile.map(|tile| tile * self.world.size));
    }

    fn arrive(&mut self) {
        (self.pos, self.stride_ticks) = (self.ahead(self.pos, self.facing), 0);
        let items = self
            .touching(self.pos)
            .filter(|(_, role)| **role == Role::Item && !self.world.is_still && self.world.player.is_some());
        let items: Vec<(usize, u32)> =
            items.map(|(number, _)| (self.map, number)).filter(|item| !self.taken.contains(item)).collect();
        if !items.is_empty() {
            Arc::make_mut(&mut self.taken).extend(items);
        }
        self.door_at(self.pos).into_iter().for_each(|door| self.enter(door));
    }

    /// Reads a sign that is ahead or underfoot, or puts it away; or goes through a door that is ahead.
    fn operate(&mut self) {
        let ahead = self.ahead(self.pos, self.facing);
        let sign_at =
            |pos| self.touching(pos).filter(|(_, role)| matches!(role, Role::Sign(_))).map(|(number, _)| number).min();
        match (self.sign, sign_at(ahead).or_else(|| sign_at(self.pos))) {
            (None, None) => self.door_at(ahead).into_iter().for_each(|door| self.enter(door)),
            (None, sign) => self.sign = sign,
            (Some(_), _) => self.sign = None,
        }
    }
}

impl Scene for Tiles {
    fn palette(&self) -> Palette {
        self.world.palette.clone()
    }

    fn step(&mut self, input: Input) {
        let way = [input.forward < 0.0, input.strafe < 0.0, input.strafe > 0.0, input.forward > 0.0]
            .iter()
            .position(|&is_pressed| is_pressed);
        if self.stride_ticks > 0 {
            self.stride_ticks += 1;
        } else if let Some(way) = way {
            (self.facing, self.sign) = (way, None);
            self.stride_ticks = i64::from(self.can_stand(self.ahead(self.pos, way)))
                * if self.world.is_still { TICKS_PER_TILE } else { 1 };
        } else if input.operate && !self.world.is_still {
            self.operate();
        }
        if self.stride_ticks == TICKS_PER_TILE {
            self.arrive();
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.draw_view(frame);
    }
}
