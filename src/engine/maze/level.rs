//! A level, from a grid or from segments. Lengths are in cells; on a segment map, a cell is one wall height.

use std::collections::{BTreeMap, HashMap};

use glam::DVec2;

use super::geometry::segments::{Role, Segment};
use super::geometry::{Pose, Walls, direction};
use super::heights::{Action, OUTSIDE, RoomId, Terrain};
pub use super::kind::Kind;
use crate::engine::game::story::{InteractionId, NO_INTERACTION};
use crate::pixel::Rgb;

/// A wall's texture and tint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surface {
    /// A number on `TEXTURES`, or of a built-in wall; none for the built-in door.
    pub texture: Option<usize>,
    pub tint: Option<Rgb>,
    pub is_window: bool,
}

impl Surface {
    pub const fn of(texture: usize) -> Self {
        Self { texture: Some(texture), tint: None, is_window: false }
    }
}

/// A world's distinct surfaces, numbered in order of first use.
#[derive(Default)]
pub struct Surfaces {
    pub list: Vec<Surface>,
    numbers: HashMap<Surface, u16>,
}

impl Surfaces {
    /// Past this many, tints are rounded, so that a map painted with a gradient does not need a texture a cell.
    const MAX_EXACT: usize = 200;
    const MAX: usize = 1500;

    pub fn number(&mut self, mut surface: Surface) -> u16 {
        if self.list.len() >= Self::MAX_EXACT && !self.numbers.contains_key(&surface) {
            let round = |channel: u8| ((u16::from(channel) + 25) / 51 * 51) as u8;
            surface.tint = surface.tint.map(|Rgb(r, g, b)| Rgb(round(r), round(g), round(b)));
        }
        if self.list.len() >= Self::MAX {
            return self.numbers.get(&surface).copied().unwrap_or(0);
        }
        *self.numbers.entry(surface).or_insert_with(|| {
            self.list.push(surface);
            self.list.len() as u16 - 1
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Thing {
    pub pos: DVec2,
    pub kind: Kind,
    /// A number on `TEXTURES`, if it has a picture of its own.
    pub texture: Option<usize>,
    /// An index into the world's sprites; for a monster, its first pose.
    pub sprite: usize,
    pub interaction: InteractionId,
    /// In a game with rules, its index in the world's alphabet.
    pub piece: u32,
    /// On a level with heights: the thing's room, and its height above the floor.
    pub room: RoomId,
    pub above: f64,
    /// The way that a monster faces until it wakes.
    pub heading: Option<f64>,
}

impl Thing {
    pub fn new(pos: DVec2, kind: Kind, texture: Option<usize>) -> Self {
        Self {
            pos,
            kind,
            texture,
            sprite: 0,
            interaction: NO_INTERACTION,
            piece: 0,
            room: OUTSIDE,
            above: 0.0,
            heading: None,
        }
    }

    pub fn is_solid(&self) -> bool {
        self.kind.is_solid(self.interaction)
    }
}

pub const BARREL_HALF_WIDTH: f64 = 0.2;

/// For segment maps: a diamond of obstacle segments around each solid thing.
pub fn outlines(things: &[Thing], half_width: f64) -> impl Iterator<Item = Segment> {
    things.iter().filter(|thing| thing.is_solid()).flat_map(move |barrel| {
        let corner = move |n: u32| barrel.pos + direction(f64::from(n) * 90.0) * half_width;
        (0..4).map(move |n| Segment::new(corner(n), corner(n + 1), 0, Role::Obstacle))
    })
}

/// The interaction of a door, or of a wall of a grid.
#[derive(Clone, Copy, Debug)]
pub struct WallInteraction {
    /// The centre of the door or wall.
    pub pos: DVec2,
    pub interaction: InteractionId,
}

/// A level's usual floor and ceiling, as indices in the texture atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Planes {
    pub floor: usize,
    pub ceiling: usize,
    /// There is sky in place of the ceiling, which shows only in doorways.
    pub is_outdoors: bool,
}

#[derive(Clone)]
pub struct Level {
    /// The sheet's name; empty for a text file.
    pub name: String,
    pub walls: Walls,
    pub planes: Planes,
    /// None for a flat level with no see-through walls.
    pub terrain: Option<Terrain>,
    pub things: Vec<Thing>,
    /// Keyed by door number, which on a grid is the cell's index.
    pub wall_interactions: BTreeMap<u32, WallInteraction>,
    /// For a grid that has rules, is compiled or is played in turns: each cell's index in the world's alphabet.
    pub symbols: Vec<u32>,
    pub start: Pose,
    /// Whether the map gave no start heading.
    pub is_heading_guessed: bool,
    /// Map units per cell.
    pub unit: f64,
    /// The player's collision radius.
    pub radius: f64,
}

impl Level {
    /// Whether someone at `pos` has reached an exit.
    pub fn is_at_exit(&self, exit: DVec2, pos: DVec2) -> bool {
        match self.walls {
            Walls::Grid(_) => pos.floor() == exit.floor(),
            Walls::Segments(_) => pos.distance_squared(exit) < 0.25,
        }
    }

    pub fn has_exit(&self) -> bool {
        let mut effects = self.terrain.iter().flat_map(|terrain| &terrain.effects);
        self.exits().next().is_some() || effects.any(|effect| effect.does == Action::Exit)
    }

    pub fn exits(&self) -> impl Iterator<Item = DVec2> {
        self.things.iter().filter(|thing| thing.kind == Kind::Exit).map(|thing| thing.pos)
    }
}
