//! A level of a Doom WAD, flattened: the lines that block the view, its doors, things and wall textures.

use std::collections::HashMap;

use super::{FloorPlan, Marker, Wall};
use crate::bytes::{double_word, word};
use crate::pixel::{Picture, Rgb};
use crate::problem::{Fault, Findings, Place, Result, quoted};

const WALL_HEIGHT: f64 = 96.0;
const PLAYER_RADIUS: f64 = 16.0;
const TEXTURE_SIDE: usize = 64;
/// A texture is taken this many units wide, whatever its own width.
const TEXTURE_UNITS: usize = 128;
const MOST_TEXTURES: usize = 290;
const NO_SIDE: usize = 0xFFFF;
const EXIT_SPECIALS: [usize; 4] = [11, 51, 52, 124];
const HAND_DOOR_SPECIALS: [usize; 10] = [1, 26, 27, 28, 31, 32, 33, 34, 117, 118];

pub fn is_wad(bytes: &[u8]) -> bool {
    bytes.starts_with(b"IWAD") || bytes.starts_with(b"PWAD")
}

fn signed(bytes: &[u8], at: usize) -> i32 {
    (word(bytes, at) as i16).into()
}

fn name(bytes: &[u8], at: usize) -> String {
    bytes
        .iter()
        .skip(at)
        .take(8)
        .take_while(|&&byte| byte != 0)
        .map(|&byte| char::from(byte.to_ascii_uppercase()))
        .collect()
}

struct Wad<'a>(Vec<(String, &'a [u8])>);

impl<'a> Wad<'a> {
    fn open(bytes: &'a [u8], place: &Place) -> Result<Self> {
        if !is_wad(bytes) {
            return Err(place.problem(
                Fault::Unreadable,
                "this is not a Doom WAD",
                "give a file that starts with IWAD or PWAD",
            ));
        }
        let span = |start: usize, length: usize| bytes.get(start..)?.get(..length);
        let directory =
            span(double_word(bytes, 8), double_word(bytes, 4).saturating_mul(16)).filter(|_| bytes.len() >= 12);
        let lump = |entry: &[u8]| {
            Some((
                name(entry, 8),
                if double_word(entry, 4) == 0 { &[][..] } else { span(double_word(entry, 0), double_word(entry, 4))? },
            ))
        };
        let lumps = directory.and_then(|directory| directory.chunks_exact(16).map(lump).collect());
        lumps.map(Self).ok_or_else(|| place.problem(Fault::Damaged, "the file is cut short", "get a fresh copy"))
    }

    fn lump(&self, wanted: &str) -> Option<&'a [u8]> {
        self.0.iter().rfind(|lump| lump.0 == wanted).map(|lump| lump.1)
    }

    /// The lumps of the level with this name, or of the first.
    fn level(&self, wanted: Option<&str>, place: &Place, findings: &mut Findings) -> Result<Self> {
        let markers: Vec<usize> =
            (1..self.0.len()).filter(|&at| ["THINGS", "TEXTMAP"].contains(&&*self.0[at].0)).map(|at| at - 1).collect();
        let found = markers.iter().find(|&&at| wanted.is_none_or(|wanted| self.0[at].0.eq_ignore_ascii_case(wanted)));
        let Some(&marker) = found else {
            let names: Vec<&str> = markers.iter().map(|&at| &*self.0[at].0).collect();
            return Err(match wanted.filter(|_| !names.is_empty()) {
                Some(wanted) => place.wrong(
                    format!("there is no level {}", quoted(wanted)),
                    format!("give --level one of: {}", names.join(", ")),
                ),
                None => place.wrong("this WAD holds no level", "give one with maps in it"),
            });
        };
        if wanted.is_none() && markers.len() > 1 {
            findings.note(format!(
                "took {}, the first of {} levels; --level changes that",
                self.0[marker].0,
                markers.len()
            ));
        }
        let end = markers.iter().find(|&&next| next > marker).map_or(self.0.len(), |&next| next).min(marker + 12);
        let level = Self(self.0[marker..end].to_vec());
        for (lump, format) in [("TEXTMAP", "UDMF"), ("BEHAVIOR", "Hexen")] {
            if level.lump(lump).is_some() {
                return Err(place.wrong(
                    format!("the level is in the {format} format, which we do not read"),
                    "save it in Doom's own format",
                ));
            }
        }
        Ok(level)
    }
}

pub fn read(bytes: &[u8], level: Option<&str>, place: &Place, findings: &mut Findings) -> Result<FloorPlan> {
    let wad = Wad::open(bytes, place)?;
    let level = wad.level(level, place, findings)?;
    let records = |lump: &str, size: usize| -> Result<Vec<&[u8]>> {
        Ok(level
            .lump(lump)
            .ok_or_else(|| place.damaged(format!("the level has no {lump}")))?
            .chunks_exact(size)
            .collect())
    };
    let (lines, sides, vertices, sectors) =
        (records("LINEDEFS", 14)?, records("SIDEDEFS", 30)?, records("VERTEXES", 4)?, records("SECTORS", 26)?);
    let is_sound = |line: &&[u8]| {
        let has_side = |at| {
            word(line, at) == NO_SIDE || sides.get(word(line, at)).is_some_and(|side| word(side, 28) < sectors.len())
        };
        word(line, 0).max(word(line, 2)) < vertices.len() && has_side(10) && has_side(12)
    };
    if !lines.iter().all(is_sound) {
        return Err(place.damaged("a line refers to a vertex, side or sector that is not there"));
    }
    // Doom's y runs north, and ours south. Adding 0 keeps a -0 out of the sheet.
    let point = |record: &[u8]| [f64::from(signed(record, 0)), -f64::from(signed(record, 2)) + 0.0];
    let sides_of =
        |line: &[u8]| [10, 12].map(|at| sides.get(word(line, at)).filter(|_| word(line, at) != NO_SIDE).copied());
    let is_shut = |side: &[u8]| signed(sectors[word(side, 28)], 2) <= signed(sectors[word(side, 28)], 0);
    let by_hand =
        lines.iter().filter(|line| HAND_DOOR_SPECIALS.contains(&word(line, 6))).filter_map(|line| sides_of(line)[1]);
    let by_hand: std::collections::HashSet<usize> = by_hand.map(|side| word(side, 28)).collect();

    let (mut plan, mut textures) = (
        FloorPlan { wall_height: WALL_HEIGHT, radius: Some(PLAYER_RADIUS), ..FloorPlan::default() },
        Textures::new(&wad),
    );
    for line in &lines {
        let ([x1, y1], [x2, y2]) = (point(vertices[word(line, 0)]), point(vertices[word(line, 2)]));
        if EXIT_SPECIALS.contains(&word(line, 6)) {
            let (middle, front) =
                (glam::dvec2(x1 + x2, y1 + y2) / 2.0, glam::dvec2(x2 - x1, y2 - y1).normalize_or_zero().perp());
            plan.things.push(Marker { pos: (middle + front * 24.0).round().to_array(), kind: "exit", heading: None });
        }
        // A side names its upper, lower and middle textures at 4, 12 and 20.
        let (seen, places, is_door) = match sides_of(line) {
            [Some(side), None] | [None, Some(side)] => (side, [20, 4, 12], false),
            [Some(front), Some(back)] if is_shut(front) != is_shut(back) => {
                let (open, shut) = if is_shut(front) { (back, front) } else { (front, back) };
                (open, [4, 12, 20], by_hand.contains(&word(shut, 28)) || word(sectors[word(shut, 28)], 24) != 0)
            }
            _ => continue,
        };
        let texture = places.into_iter().find_map(|at| textures.number(name(seen, at), is_door, &mut plan.textures));
        plan.walls.push(Wall { ends: [x1, y1, x2, y2], colour: None, texture, is_door });
    }
    let things = records("THINGS", 10)?.into_iter().filter_map(|thing| {
        let kind = kind_of(word(thing, 6))?;
        // As on the middle difficulty, with one player.
        let is_there = kind == "start" || word(thing, 8) & 0x12 == 0x02;
        is_there.then(|| Marker {
            pos: point(thing),
            kind,
            heading: (kind == "start").then(|| f64::from((-signed(thing, 4)).rem_euclid(360))),
        })
    });
    let (starts, others): (Vec<Marker>, Vec<Marker>) = things.partition(|thing| thing.kind == "start");
    // Of several starts the last is the player's, and the rest are dolls.
    plan.things.splice(0..0, starts.last().copied().into_iter().chain(others));
    if plan.textures.is_empty() {
        findings.note("the WAD has no wall textures of its own, so the walls get ours");
    }
    Ok(plan)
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

struct Textures<'a> {
    wad: &'a Wad<'a>,
    definitions: HashMap<String, &'a [u8]>,
    numbers: HashMap<(String, bool), Option<usize>>,
}

impl<'a> Textures<'a> {
    fn new(wad: &'a Wad<'a>) -> Self {
        let lists = ["TEXTURE1", "TEXTURE2"].into_iter().filter_map(|list| wad.lump(list));
        let definitions = lists.flat_map(|list| {
            (0..double_word(list, 0).min(list.len() / 4))
                .filter_map(move |index| list.get(double_word(list, 4 + 4 * index)..))
        });
        Self {
            wad,
            definitions: definitions.map(|definition| (name(definition, 0), definition)).collect(),
            numbers: HashMap::new(),
        }
    }

    /// A texture's number in `pictures`, which it is added to if need be. A door's is stretched, not repeated.
    fn number(&mut self, name: String, is_door: bool, pictures: &mut Vec<Picture>) -> Option<usize> {
        if let Some(&known) = self.numbers.get(&(name.clone(), is_door)) {
            return known;
        }
        let number = self.composed(&name).filter(|_| pictures.len() < MOST_TEXTURES).map(|whole| {
            let (width, main) =
                (if is_door { whole.width() } else { TEXTURE_UNITS }, whole.main_colour().or(Some(Rgb::BLACK)));
            pictures.push(
                Picture::from_fn(width, whole.height(), |x, y| whole.get(x % whole.width(), y).or(main))
                    .resized(TEXTURE_SIDE, TEXTURE_SIDE),
            );
            pictures.len()
        });
        *self.numbers.entry((name, is_door)).or_insert(number)
    }

    /// A texture is patches laid on one another, and a patch is columns of runs of palette numbers.
    fn composed(&self, wanted: &str) -> Option<Picture> {
        let (definition, colours, patch_names) =
            (*self.definitions.get(wanted)?, self.wad.lump("PLAYPAL")?.get(..768)?, self.wad.lump("PNAMES")?);
        let mut picture = Picture::from_fn(word(definition, 12).min(1024), word(definition, 14).min(256), |_, _| None);
        for placing in definition.get(22..)?.chunks_exact(10).take(word(definition, 20).min(128)) {
            let Some(patch) = self.wad.lump(&name(patch_names, 4 + 8 * word(placing, 4))) else { continue };
            for x in 0..word(patch, 0).min(1024) {
                let mut column = patch.get(double_word(patch, 8 + 4 * x)..).unwrap_or_default();
                for _ in 0..128 {
                    let &[top @ 0..=254, length, _, ref rest @ ..] = column else { break };
                    for (y, &colour) in (signed(placing, 2) + i32::from(top)..).zip(rest.iter().take(length.into())) {
                        let [r, g, b] = colours.as_chunks().0[usize::from(colour)];
                        picture.set((signed(placing, 0) + x as i32) as usize, y as usize, Some(Rgb(r, g, b)));
                    }
                    column = rest.get(usize::from(length) + 1..).unwrap_or_default();
                }
            }
        }
        Some(picture)
    }
}
