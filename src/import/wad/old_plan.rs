//! The floor plan that recordings of versions 1 and 2 were played on, if they had no heights. It must not change.

use std::collections::HashSet;

use super::level::{Level, PLAYER_RADIUS, WALL_HEIGHT};
use super::lumps::Wad;
use super::pictures::Pictures;
use super::records::{Linedef, Sidedef, Thing};
use super::specials::MANUAL_DOORS;
use super::square_textures::Textures;
use crate::import::{FloorPlan, Marker, Wall};
use crate::problem::{Diagnostics, Place, Result};

/// An exit stands this far in front of its switch, where the player can reach it.
const EXIT_DISTANCE: f64 = 24.0;
const EXIT_SPECIALS: [usize; 4] = [11, 51, 52, 124];

/// For a line that blocks the view: the textures that it may show, likeliest first, and whether it is a door.
/// `manual_doors` holds the sectors of doors that the player opens directly.
fn face<'a>(level: &'a Level, line: &Linedef, manual_doors: &HashSet<usize>) -> Option<([&'a str; 3], bool)> {
    let is_shut = |side: &Sidedef| level.sectors[side.sector].ceiling <= level.sectors[side.sector].floor;
    match level.sides_of(line) {
        [Some(side), None] | [None, Some(side)] => Some(([&side.middle, &side.upper, &side.lower], false)),
        [Some(front), Some(back)] if is_shut(front) != is_shut(back) => {
            let (open, shut) = if is_shut(front) { (back, front) } else { (front, back) };
            let is_door = manual_doors.contains(&shut.sector) || level.sectors[shut.sector].tag != 0;
            Some(([&open.upper, &open.lower, &open.middle], is_door))
        }
        _ => None,
    }
}

pub fn read(bytes: &[u8], name: Option<&str>, place: &Place, diagnostics: &mut Diagnostics) -> Result<FloorPlan> {
    let wad = Wad::open(bytes, place)?;
    let level = Level::read(&wad.level(name, place, diagnostics)?, place)?;
    let door_lines = level.lines.iter().filter(|line| MANUAL_DOORS.contains(&line.special));
    let manual_doors = door_lines.filter_map(|line| Some(level.sides[line.back?].sector)).collect();
    let mut things = markers(&level.things);
    let mut textures = Textures::new(Pictures::new(&wad));
    let mut walls = vec![];
    for line in &level.lines {
        let (from, to) = (level.vertices[line.from], level.vertices[line.to]);
        if EXIT_SPECIALS.contains(&line.special) {
            let pos = (from + to) / 2.0 + (to - from).normalize_or_zero().perp() * EXIT_DISTANCE;
            things.push(Marker { pos: pos.round().to_array(), kind: "exit", heading: None });
        }
        if let Some((names, is_door)) = face(&level, line, &manual_doors) {
            let texture = names.into_iter().find_map(|name| textures.number(name, is_door));
            walls.push(Wall {
                ends: [from.x, from.y, to.x, to.y],
                texture,
                kind: if is_door { "door" } else { "" },
                ..Wall::default()
            });
        }
    }
    if textures.pictures.is_empty() {
        diagnostics.note("the WAD has no wall textures of its own, so the walls get ours");
    }
    Ok(FloorPlan {
        walls,
        things,
        textures: textures.pictures,
        wall_height: WALL_HEIGHT,
        radius: Some(PLAYER_RADIUS),
        ..FloorPlan::default()
    })
}

/// The player start, then the things that spawn in single player on the middle difficulty.
fn markers(things: &[Thing]) -> Vec<Marker> {
    let mut start = None;
    let mut others = vec![];
    for thing in things {
        let pos = thing.pos.to_array();
        match kind_of(thing.number) {
            // Of several starts the last is the player's, and the rest are voodoo dolls.
            Some(kind @ "start") => {
                start = Some(Marker { pos, kind, heading: Some(thing.heading()) });
            }
            Some(kind) if thing.is_spawned() => others.push(Marker { pos, kind, heading: None }),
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
