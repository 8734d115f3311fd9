//! A level, whichever way it was drawn. All lengths are in cells: for segments, one wall height.

use std::collections::HashMap;

use glam::DVec2;

use super::grid::Grid;
use super::play::Doors;
use super::segments::Segments;
use crate::pixel::Rgb;
use crate::settings::values::choices;

choices!(
    /// What a symbol, or a row of `THINGS`, stands for.
    Kind {
        Wall = "wall", Floor = "floor", Start = "start", Door = "door", Exit = "exit", Medkit = "medkit", Ammo = "ammo",
        Shotgun = "shotgun", Barrel = "barrel", Imp = "imp", Zombie = "zombie", Sprite = "sprite", Floating = "floating"
    }
);

impl Kind {
    pub fn is_thing(self) -> bool {
        self as usize >= Self::Exit as usize
    }

    pub fn is_item(self) -> bool {
        matches!(self, Self::Medkit | Self::Ammo | Self::Shotgun)
    }

    pub fn is_monster(self) -> bool {
        matches!(self, Self::Imp | Self::Zombie)
    }

    /// A kind by its name, or by another word that people use for it.
    pub fn of_word(word: &str) -> Option<Self> {
        Self::parse(word).ok().or(match &*word.to_lowercase() {
            "player" | "hero" | "spawn" => Some(Self::Start),
            "end" | "goal" | "finish" => Some(Self::Exit),
            "path" | "empty" | "open" => Some(Self::Floor),
            "walls" => Some(Self::Wall),
            _ => None,
        })
    }
}

/// What a wall is covered with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surface {
    /// A number on `TEXTURES`, or of a built-in wall; none for the built-in door.
    pub texture: Option<usize>,
    pub tint: Option<Rgb>,
}

/// Every different surface in a world, numbered as they are met.
#[derive(Default)]
pub struct Surfaces {
    pub list: Vec<Surface>,
    numbers: HashMap<Surface, u16>,
}

impl Surfaces {
    /// Past this many, tints are rounded, so that a map painted with a gradient does not need a texture a cell.
    const MOST_EXACT: usize = 200;
    const MOST: usize = 1500;

    pub fn number(&mut self, mut surface: Surface) -> u16 {
        if self.list.len() >= Self::MOST_EXACT && !self.numbers.contains_key(&surface) {
            let round = |channel: u8| ((u16::from(channel) + 25) / 51 * 51) as u8;
            surface.tint = surface.tint.map(|Rgb(r, g, b)| Rgb(round(r), round(g), round(b)));
        }
        if self.list.len() >= Self::MOST {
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
    /// Which of the world's sprites it is; for a monster, the first of its poses.
    pub sprite: usize,
}

impl Thing {
    pub fn new(pos: DVec2, kind: Kind, texture: Option<usize>) -> Self {
        Self { pos, kind, texture, sprite: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub pos: DVec2,
    /// Degrees clockwise from east.
    pub heading: f64,
}

/// The unit vector of a heading. It is exact along the axes and symmetrical on the diagonals.
pub fn direction(degrees: f64) -> DVec2 {
    let degrees = degrees.rem_euclid(360.0);
    let (quarter, within) = ((degrees / 90.0) as usize % 4, degrees % 90.0);
    let sine = |degrees: f64| libm::sin(degrees.to_radians());
    (0..quarter).fold(DVec2::new(sine(90.0 - within), sine(within)), |vector, _| vector.perp())
}

pub fn heading_of(vector: DVec2) -> f64 {
    libm::atan2(vector.y, vector.x).to_degrees()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How many times the ray's own length away it is.
    pub depth: f64,
    /// How far along the wall, growing to the viewer's right. The texture repeats at each whole number.
    pub along: f64,
    pub surface: u16,
    /// Light levels darker for the way that it faces: 0 for east or west, 2 for north or south.
    pub shade: u8,
    pub door: Option<u32>,
}

pub enum Walls {
    Grid(Grid),
    Segments(Segments),
}

pub struct Level {
    /// The sheet that it is on; empty for a text file.
    pub name: String,
    pub walls: Walls,
    pub things: Vec<Thing>,
    pub start: Pose,
    /// Whether nothing said which way the start faces.
    pub is_heading_guessed: bool,
    /// The map's own units in one cell.
    pub unit: f64,
    /// How far the player keeps from walls.
    pub radius: f64,
}

impl Walls {
    #[inline(always)]
    pub fn cast(&self, from: DVec2, ray: DVec2, doors: &Doors) -> Option<Hit> {
        match self {
            Self::Grid(grid) => grid.cast(from, ray, doors),
            Self::Segments(segments) => segments.cast(from, ray, doors),
        }
    }

    pub fn is_in_sight(&self, from: DVec2, to: DVec2, doors: &Doors) -> bool {
        from == to || self.cast(from, to - from, doors).is_none_or(|hit| hit.depth >= 1.0)
    }

    /// Where a step of at most half a cell ends, for someone who slides along what is in the way.
    pub fn slide(&self, from: DVec2, step: DVec2, radius: f64, doors: &Doors) -> DVec2 {
        match self {
            Self::Grid(grid) => grid.slide(from, step, radius, doors),
            Self::Segments(segments) => segments.slide(from, step, radius, doors),
        }
    }

    /// Whether someone could stand here if every door were open.
    pub fn has_room(&self, pos: DVec2, radius: f64) -> bool {
        match self {
            Self::Grid(grid) => grid.has_room(pos, radius),
            Self::Segments(segments) => segments.has_room(pos, radius),
        }
    }

    pub fn is_in_doorway(&self, door: u32, pos: DVec2, radius: f64) -> bool {
        match self {
            Self::Grid(grid) => grid.is_in_doorway(door, pos, radius),
            Self::Segments(segments) => segments.is_in_doorway(door, pos, radius),
        }
    }

    pub fn has_doors(&self) -> bool {
        match self {
            Self::Grid(grid) => grid.has_doors,
            Self::Segments(segments) => segments.has_doors,
        }
    }

    /// Of `count` headings evenly spaced from the south, the one that sees farthest before a wall or the map's edge.
    pub fn longest_view(&self, from: DVec2, count: u32) -> f64 {
        let depth = |heading: f64| self.cast(from, direction(heading), &Doors::default()).map(|hit| hit.depth);
        let view = |&heading: &f64| match self {
            Self::Grid(grid) => {
                depth(heading).unwrap_or_else(|| grid.distance_to_edge(from, direction(heading)) * 0.99)
            }
            // One ray could find a chink, or a speck far across open ground, so a fan of them decides.
            Self::Segments(_) => [-24.0, -12.0, 0.0, 0.0, 12.0, 24.0]
                .iter()
                .filter_map(|side| depth(heading + side))
                .map(|depth| 8.0 + depth.min(8.0))
                .sum(),
        };
        let headings = (0..count).rev().map(|index| (90.0 + f64::from(index) * 360.0 / f64::from(count)) % 360.0);
        headings.max_by(|a, b| view(a).total_cmp(&view(b))).unwrap_or(90.0)
    }
}

impl Level {
    /// Whether someone at `pos` has reached an exit.
    pub fn is_at_exit(&self, exit: DVec2, pos: DVec2) -> bool {
        match self.walls {
            Walls::Grid(_) => pos.floor() == exit.floor(),
            Walls::Segments(_) => pos.distance_squared(exit) < 0.25,
        }
    }

    pub fn exits(&self) -> impl Iterator<Item = DVec2> {
        self.things.iter().filter(|thing| thing.kind == Kind::Exit).map(|thing| thing.pos)
    }
}
