//! From a level with heights to a floor plan.

use std::collections::HashSet;

use glam::DVec2;

use super::lumps::Wad;
use super::records::{self, Line, Sector, Side, Thing};
use super::textures::Textures;
use crate::import::{FloorPlan, Marker, Wall};
use crate::problem::{Findings, Place, Result};

/// In Doom's units: a usual room's height, and the player's own radius.
const WALL_HEIGHT: f64 = 96.0;
const PLAYER_RADIUS: f64 = 16.0;
/// An exit stands this far in front of its switch, where the player can reach it.
const EXIT_DISTANCE: f64 = 24.0;
const EXIT_SPECIALS: [usize; 4] = [11, 51, 52, 124];
const HAND_DOOR_SPECIALS: [usize; 10] = [1, 26, 27, 28, 31, 32, 33, 34, 117, 118];
const ON_MIDDLE_DIFFICULTY: usize = 0x02;
const ONLY_WITH_MORE_PLAYERS: usize = 0x10;

/// Every number in it has been checked.
struct Level {
    lines: Vec<Line>,
    sides: Vec<Side>,
    vertices: Vec<DVec2>,
    sectors: Vec<Sector>,
    /// The sectors that are doors which open by hand.
    hand_doors: HashSet<usize>,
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
    fn read(level: &Wad<'_>, place: &Place) -> Result<Self> {
        let lines = parsed(level, "LINEDEFS", Line::parse, place)?;
        let sides = parsed(level, "SIDEDEFS", Side::parse, place)?;
        let vertices = parsed(level, "VERTEXES", records::vertex, place)?;
        let sectors = parsed(level, "SECTORS", Sector::parse, place)?;
        let is_side = |side: usize| sides.get(side).is_some_and(|side| side.sector < sectors.len());
        let is_sound = |line: &Line| {
            line.from.max(line.to) < vertices.len() && line.front.is_none_or(is_side) && line.back.is_none_or(is_side)
        };
        if !lines.iter().all(is_sound) {
            return Err(place.damaged("a line refers to a vertex, side or sector that is not there"));
        }
        let door_lines = lines.iter().filter(|line| HAND_DOOR_SPECIALS.contains(&line.special));
        let hand_doors = door_lines.filter_map(|line| Some(sides[line.back?].sector)).collect();
        Ok(Self { lines, sides, vertices, sectors, hand_doors })
    }

    fn is_shut(&self, side: &Side) -> bool {
        let sector = &self.sectors[side.sector];
        sector.ceiling <= sector.floor
    }

    /// For a line that blocks the view: the textures that it may show, likeliest first, and whether it is a door.
    fn face(&self, line: &Line) -> Option<([&str; 3], bool)> {
        match [line.front, line.back].map(|side| side.map(|side| &self.sides[side])) {
            [Some(side), None] | [None, Some(side)] => Some(([&side.middle, &side.upper, &side.lower], false)),
            [Some(front), Some(back)] if self.is_shut(front) != self.is_shut(back) => {
                let (open, shut) = if self.is_shut(front) { (back, front) } else { (front, back) };
                let is_door = self.hand_doors.contains(&shut.sector) || self.sectors[shut.sector].tag != 0;
                Some(([&open.upper, &open.lower, &open.middle], is_door))
            }
            _ => None,
        }
    }
}

pub fn read(bytes: &[u8], name: Option<&str>, place: &Place, findings: &mut Findings) -> Result<FloorPlan> {
    let wad = Wad::open(bytes, place)?;
    let lumps = wad.level(name, place, findings)?;
    let level = Level::read(&lumps, place)?;
    let mut things = markers(&parsed(&lumps, "THINGS", Thing::parse, place)?);
    let mut textures = Textures::new(&wad);
    let mut walls = vec![];
    for line in &level.lines {
        let (from, to) = (level.vertices[line.from], level.vertices[line.to]);
        if EXIT_SPECIALS.contains(&line.special) {
            let pos = (from + to) / 2.0 + (to - from).normalize_or_zero().perp() * EXIT_DISTANCE;
            things.push(Marker { pos: pos.round().to_array(), kind: "exit", heading: None });
        }
        if let Some((names, is_door)) = level.face(line) {
            let texture = names.into_iter().find_map(|name| textures.number(name, is_door));
            walls.push(Wall { ends: [from.x, from.y, to.x, to.y], colour: None, texture, is_door });
        }
    }
    if textures.pictures.is_empty() {
        findings.note("the WAD has no wall textures of its own, so the walls get ours");
    }
    Ok(FloorPlan { walls, things, textures: textures.pictures, wall_height: WALL_HEIGHT, radius: Some(PLAYER_RADIUS) })
}

/// The start, and then the things that one player meets on the middle difficulty.
fn markers(things: &[Thing]) -> Vec<Marker> {
    let mut start = None;
    let mut others = vec![];
    for thing in things {
        let pos = thing.pos.to_array();
        let is_met = thing.flags & (ON_MIDDLE_DIFFICULTY | ONLY_WITH_MORE_PLAYERS) == ON_MIDDLE_DIFFICULTY;
        match kind_of(thing.number) {
            // Of several starts the last is the player's, and the rest are dolls.
            Some(kind @ "start") => {
                start = Some(Marker { pos, kind, heading: Some((-thing.angle).rem_euclid(360).into()) });
            }
            Some(kind) if is_met => others.push(Marker { pos, kind, heading: None }),
            _ => {}
        }
    }
    start.into_iter().chain(others).collect()
}

fn kind_of(thing_type: usize) -> Option<&'static str> {
    Some(match thing_type {
        1 => "start",
        2011 | 2012 => "medkit",
        2007 | 2008 | 2048 | 2049 => "ammo",
        2001 | 82 => "shotgun",
        2035 => "barrel",
        3001 => "imp",
        3004 | 9 | 65 => "zombie",
        _ => return None,
    })
}
