//! The floor plan that recordings of versions 1 and 2 were played on, if they had no heights. It must not change.

use std::collections::{HashMap, HashSet};

use super::level::{Level, PLAYER_RADIUS, WALL_HEIGHT};
use super::pictures::Pictures;
use super::records::{Linedef, Sidedef, Thing};
use super::source::WadFiles;
use super::specials::MANUAL_DOORS;
use super::things::START;
use crate::import::{FloorPlan, Marker, Wall};
use crate::pixel::{Picture, Rgb};
use crate::problem::{Diagnostics, Result};

const TEXTURE_SIDE: usize = 64;
/// A texture is tiled or cropped to this width before it is resized.
const TEXTURE_UNITS: usize = 128;
/// With a few more, the renderer would have to shrink every texture to fit its atlas.
const MAX_TEXTURES: usize = 290;

/// Wall textures resized to squares of one size.
struct Textures<'a> {
    source: Pictures<'a>,
    numbers: HashMap<(String, bool), Option<usize>>,
    pictures: Vec<Picture>,
}

impl Textures<'_> {
    /// A texture's number in `pictures`, loading it on first use. A door's texture is stretched, not tiled.
    fn number(&mut self, name: &str, is_door: bool) -> Option<usize> {
        *self.numbers.entry((name.to_owned(), is_door)).or_insert_with(|| {
            if self.pictures.len() >= MAX_TEXTURES {
                return None;
            }
            let whole = self.source.texture(name)?;
            let width = if is_door { whole.width() } else { TEXTURE_UNITS };
            let main = whole.main_colour().or(Some(Rgb::BLACK));
            let opaque = Picture::from_fn(width, whole.height(), |x, y| whole.get(x % whole.width(), y).or(main));
            self.pictures.push(opaque.resized(TEXTURE_SIDE, TEXTURE_SIDE));
            Some(self.pictures.len())
        })
    }
}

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

pub fn read(files: &WadFiles<'_>, name: Option<&str>, diagnostics: &mut Diagnostics) -> Result<FloorPlan> {
    let level = files.level(name, diagnostics)?;
    let door_lines = level.lines.iter().filter(|line| MANUAL_DOORS.contains(&line.special));
    let manual_doors = door_lines.filter_map(|line| Some(level.sides[line.back?].sector)).collect();
    let mut things = markers(&level.things);
    let mut textures = Textures { source: files.pictures(), numbers: HashMap::new(), pictures: vec![] };
    let mut walls = vec![];
    for line in &level.lines {
        let (from, to) = (level.vertices[line.from], level.vertices[line.to]);
        things.extend(level.exit_at(line).map(|pos| Marker { pos: pos.to_array(), kind: "exit", heading: None }));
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
        diagnostics.note(files.with_remedy("the WAD has no wall textures of its own, so the walls get ours"));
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
    // Of several starts the last is the player's, and the rest are voodoo dolls.
    let start = things.iter().rfind(|thing| thing.number == START);
    let start = start.map(|thing| Marker { pos: thing.pos.to_array(), kind: "start", heading: Some(thing.heading()) });
    let marker =
        |thing: &Thing| Some(Marker { pos: thing.pos.to_array(), kind: kind_of(thing.number)?, heading: None });
    let others = things.iter().filter(|thing| thing.is_spawned()).filter_map(marker);
    start.into_iter().chain(others).collect()
}

fn kind_of(thing_type: usize) -> Option<&'static str> {
    Some(match thing_type {
        2011 | 2012 => "medkit",
        2007 | 2008 | 2048 | 2049 => "ammo",
        2001 | 82 => "shotgun",
        2035 => "barrel",
        3001 => "imp",
        3004 | 9 | 65 => "zombie",
        _ => return None,
    })
}
