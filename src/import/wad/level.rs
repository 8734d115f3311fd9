//! A level's records, checked against each other.

use glam::DVec2;

use super::lumps::Wad;
use super::records::{self, Linedef, Sector, Sidedef, Thing};
use crate::problem::{Place, Result};

/// In Doom's units: a usual room's height, and the player's own radius.
pub const WALL_HEIGHT: f64 = 96.0;
pub const PLAYER_RADIUS: f64 = 16.0;

const EXIT_SPECIALS: [usize; 4] = [11, 51, 52, 124];
/// An exit stands this far in front of its switch, where the player can reach it.
const EXIT_DISTANCE: f64 = 24.0;

#[derive(Default)]
pub struct Level {
    pub name: String,
    pub lines: Vec<Linedef>,
    pub sides: Vec<Sidedef>,
    pub vertices: Vec<DVec2>,
    pub sectors: Vec<Sector>,
    pub things: Vec<Thing>,
    /// Whether a wall may show a flat, and a floor a wall's texture, as source ports allow.
    pub mixes_textures_and_flats: bool,
}

fn parsed<const SIZE: usize, T>(
    level: &Wad<'_>,
    lump: &str,
    parse: fn(&[u8; SIZE]) -> T,
    place: &Place,
) -> Result<Vec<T>> {
    let bytes = level.lump(lump).ok_or_else(|| place.damaged(format!("the level has no {lump}")))?;
    Ok(bytes.as_chunks().0.iter().map(parse).collect())
}

impl Level {
    pub fn check(&self, place: &Place) -> Result<()> {
        let is_side = |side: usize| self.sides.get(side).is_some_and(|side| side.sector < self.sectors.len());
        let is_valid = |line: &Linedef| {
            line.from.max(line.to) < self.vertices.len()
                && line.front.is_none_or(is_side)
                && line.back.is_none_or(is_side)
        };
        if self.lines.iter().all(is_valid) {
            Ok(())
        } else {
            Err(place.damaged("a line refers to a vertex, side or sector that is not there"))
        }
    }

    /// A level in Doom's own format, whose records are not yet checked against each other.
    pub fn of_binary(level: &Wad<'_>, place: &Place) -> Result<Self> {
        Ok(Self {
            name: level.name().to_owned(),
            lines: parsed(level, "LINEDEFS", Linedef::parse, place)?,
            sides: parsed(level, "SIDEDEFS", Sidedef::parse, place)?,
            vertices: parsed(level, "VERTEXES", records::vertex, place)?,
            sectors: parsed(level, "SECTORS", Sector::parse, place)?,
            things: parsed(level, "THINGS", Thing::parse, place)?,
            mixes_textures_and_flats: false,
        })
    }

    /// A line's front and back sidedefs.
    pub fn sides_of(&self, line: &Linedef) -> [Option<&Sidedef>; 2] {
        [line.front, line.back].map(|side| side.map(|side| &self.sides[side]))
    }

    /// For an exit's line, the spot before it that is the exit on level floors, where switches do not work.
    pub fn exit_at(&self, line: &Linedef) -> Option<DVec2> {
        let (from, to) = (self.vertices[line.from], self.vertices[line.to]);
        let pos = (from + to) / 2.0 + (to - from).normalize_or_zero().perp() * EXIT_DISTANCE;
        EXIT_SPECIALS.contains(&line.special).then(|| pos.round())
    }
}
