//! A level with its heights, as rows of the tables that a workbook holds.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::bosses;
use super::level::{Level, WALL_HEIGHT};
use super::pictures::Pictures;
use super::records::{Linedef, Sidedef};
use super::source::WadFiles;
use super::specials::{MANUAL_DOORS, special};
use super::things::{self, MONSTERS, START, TELEPORT_DESTINATION};
use crate::import::Record;
use crate::pixel::Picture;
use crate::problem::{Diagnostics, Result, counted};
use crate::schema::{self, FACE_COLUMNS, POSE_COLUMNS, SIDE_COLUMNS, SIDES_COLUMN};

const SKY_FLAT: &str = "F_SKY1";
/// Each texel becomes a cell, so this bounds the size of the workbook.
const MAX_TEXELS: usize = 8 << 20;
/// The wall area, in square units, that takes up about as much of the view as one sprite.
const SPRITE_AREA: f64 = 4000.0;
const FULL_LIGHT: i32 = 255;
/// The pistol, then firing; the shotgun, then firing. A shot has a flash over the gun.
const WEAPONS: [&[&str]; 4] = [&["PISGA0"], &["PISGB0", "PISFA0"], &["SHTGA0"], &["SHTGA0", "SHTFA0"]];
const FACES: [&str; 5] = ["STFST01", "STFST11", "STFST21", "STFST31", "STFST41"];
/// The wall area that the gun, the bar and the face each count for in the palette, since they are always in view.
const HUD_AREA: f64 = 40_000.0;

pub struct Art {
    pub name: String,
    pub picture: Picture,
    /// The area in square units that uses this picture, for each light level from 0 to 255.
    pub areas: BTreeMap<i32, f64>,
}

#[derive(Default)]
pub struct DoomLevel {
    pub lines: Vec<Record>,
    pub rooms: Vec<Record>,
    pub things: Vec<Record>,
    pub monsters: Vec<Record>,
    /// Numbered from 1.
    pub art: Vec<Art>,
    pub sky: Option<usize>,
    /// Numbers of `art`. Each list is whole or empty.
    pub weapons: Vec<usize>,
    pub bar: Vec<usize>,
    pub faces: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Namespace {
    Texture,
    Flat,
    Sprite,
}

struct LevelImporter<'a> {
    level: &'a Level,
    pictures: Pictures<'a>,
    numbers: HashMap<(Namespace, String), Option<usize>>,
    texels: usize,
    tags: BTreeSet<usize>,
    /// Unsupported specials, each with the number of lines that use it.
    unsupported: BTreeMap<usize, usize>,
    /// False for a recording from before the HUD's art, the monsters' sides and the bosses were read.
    is_whole: bool,
    result: DoomLevel,
}

pub fn read(
    files: &WadFiles<'_>,
    name: Option<&str>,
    is_whole: bool,
    diagnostics: &mut Diagnostics,
) -> Result<DoomLevel> {
    let level = &files.level(name, diagnostics)?;
    files.check_pictures()?;
    let pictures = files.pictures().without_pngs();
    let tags = level.sectors.iter().map(|sector| sector.tag).filter(|&tag| tag != 0).collect();
    let (numbers, unsupported, result) = Default::default();
    let mut importer = LevelImporter { level, pictures, numbers, texels: 0, tags, unsupported, is_whole, result };
    importer.result.lines = level.lines.iter().filter_map(|line| importer.line(line)).collect();
    if importer.result.lines.iter().all(|line| line.get("Back").is_some()) {
        return Err(files.place().damaged("the level has no walls"));
    }
    importer.rooms();
    importer.things();
    if is_whole {
        importer.boss_deaths();
        importer.hud();
    }
    importer.report(files, diagnostics);
    Ok(importer.result)
}

/// Six decimals keep Doom's whole numbers apart, and are what a cell shows.
fn in_wall_heights(units: i32) -> f64 {
    (f64::from(units) / WALL_HEIGHT * 1e6).round() / 1e6
}

pub fn spaced(numbers: &[usize]) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
}

/// Episodes 1 to 4 each have a sky, and the numbered maps have three.
fn sky_name(level: &str) -> String {
    let by_map = |number: u32| 1 + u32::from(number >= 12) + u32::from(number >= 21);
    let episode = level.strip_prefix('E').and_then(|rest| rest.get(..1)?.parse().ok());
    let map = level.strip_prefix("MAP").and_then(|number| number.parse().ok());
    format!("SKY{}", episode.or(map.map(by_map)).unwrap_or(1))
}

impl LevelImporter<'_> {
    /// A picture's number, if the WAD has it. Adds `area` to the picture's total for this `light`.
    fn picture(&mut self, namespace: Namespace, name: &str, area: f64, light: i32) -> Option<usize> {
        let number = *self.numbers.entry((namespace, name.to_owned())).or_insert_with(|| {
            let (texture, flat) = (|| self.pictures.texture_with_patches(name), || self.pictures.flat(name));
            let mixes = self.level.mixes_textures_and_flats;
            let picture = match namespace {
                _ if self.texels > MAX_TEXELS => None,
                Namespace::Texture if mixes => texture().or_else(flat),
                Namespace::Flat if mixes => flat().or_else(texture),
                Namespace::Texture => texture(),
                Namespace::Flat => flat(),
                Namespace::Sprite => self.pictures.sprite(name),
            }?;
            self.texels += picture.pixels().len();
            self.result.art.push(Art { name: name.to_owned(), picture, areas: BTreeMap::new() });
            Some(self.result.art.len())
        });
        *self.result.art[number? - 1].areas.entry(light).or_default() += area;
        number
    }

    fn line(&mut self, line: &Linedef) -> Option<Record> {
        let (level, mut record) = (self.level, Record::default());
        let (mut ends, mut sides) = ([line.from, line.to].map(|vertex| level.vertices[vertex]), level.sides_of(line));
        if sides[0].is_none() {
            ends.reverse();
            sides.reverse();
        }
        let (front, length) = (sides[0]?, ends[0].distance(ends[1]));
        for (column, number) in [("X1", ends[0].x), ("Y1", ends[0].y), ("X2", ends[1].x), ("Y2", ends[1].y)] {
            record.set(column, number);
        }
        self.side(&mut record, 0, front, sides[1], length);
        if let Some(back) = sides[1] {
            self.side(&mut record, 1, back, Some(front), length);
            let has_middle = record.get("Texture").or(record.get("Back texture")).is_some();
            record.set(
                "Kind",
                [["", "curtain"], ["fence", "window"]][usize::from(line.flags & Linedef::BLOCKS != 0)]
                    [usize::from(has_middle)],
            );
        }
        let is_unpegged = |flag: usize| usize::from(line.flags & flag != 0);
        record.set(
            "Unpegged",
            [["", "lower"], ["upper", "both"]][is_unpegged(Linedef::UPPER_UNPEGGED)]
                [is_unpegged(Linedef::LOWER_UNPEGGED)],
        );
        self.special(&mut record, line, sides[1].is_some());
        Some(record)
    }

    fn side(&mut self, record: &mut Record, side_number: usize, side: &Sidedef, other: Option<&Sidedef>, length: f64) {
        let [middle, upper, lower, across, down] = FACE_COLUMNS[side_number];
        let own = &self.level.sectors[side.sector];
        record.set(SIDE_COLUMNS[side_number], side.sector);
        let mut faces = vec![(middle, &side.middle, own.ceiling - own.floor)];
        if let Some(far) = other.map(|other| &self.level.sectors[other.sector]) {
            faces
                .extend([(upper, &side.upper, own.ceiling - far.ceiling), (lower, &side.lower, far.floor - own.floor)]);
        }
        for (column, name, height) in faces {
            record
                .set_some(column, self.picture(Namespace::Texture, name, length * f64::from(height.max(0)), own.light));
        }
        for (column, offset) in [across, down].into_iter().zip(side.offset) {
            record.set_some(column, Some(offset).filter(|&offset| offset != 0));
        }
    }

    fn special(&mut self, record: &mut Record, line: &Linedef, has_back: bool) {
        let Some(special) = special(line.special) else {
            if line.special != 0 {
                *self.unsupported.entry(line.special).or_default() += 1;
            }
            return;
        };
        let is_by_tag = !MANUAL_DOORS.contains(&line.special) && special.action != "exit";
        let has_target = if is_by_tag { self.tags.contains(&line.tag) } else { has_back || special.action == "exit" };
        if has_target {
            record.set("When", special.trigger);
            record.set("Does", special.action);
            record.set("Needs", special.needs);
            record.set_some("Tag", is_by_tag.then_some(line.tag));
        }
    }

    fn rooms(&mut self) {
        let level = self.level;
        // Sector areas, by the shoelace formula over each sidedef's line.
        let mut areas = vec![0.0; level.sectors.len()];
        for line in &level.lines {
            let share = level.vertices[line.from].perp_dot(level.vertices[line.to]) / 2.0;
            for (side, share) in level.sides_of(line).into_iter().zip([share, -share]) {
                side.into_iter().for_each(|side| areas[side.sector] += share);
            }
        }
        for (number, (sector, area)) in level.sectors.iter().zip(areas).enumerate() {
            let (mut record, area) = (Record::default(), f64::abs(area));
            record.set("Room", number);
            record.set("Floor", in_wall_heights(sector.floor));
            record.set("Ceiling", in_wall_heights(sector.ceiling.max(sector.floor)));
            record.set_some("Floor texture", self.picture(Namespace::Flat, &sector.floor_flat, area, sector.light));
            if sector.ceiling_flat == SKY_FLAT {
                record.set("Ceiling texture", "sky");
                self.result.sky = self.picture(Namespace::Texture, &sky_name(&level.name), area, FULL_LIGHT);
            } else {
                record.set_some(
                    "Ceiling texture",
                    self.picture(Namespace::Flat, &sector.ceiling_flat, area, sector.light),
                );
            }
            record.set("Light", f64::from(sector.light) / 256.0);
            record.set_some("Tag", Some(sector.tag).filter(|&tag| tag != 0));
            self.result.rooms.push(record);
        }
    }

    fn sprite(&mut self, name: &str) -> Option<usize> {
        self.sprite_with(name, SPRITE_AREA)
    }

    fn sprite_with(&mut self, name: &str, area: f64) -> Option<usize> {
        /// The light level of most sectors.
        const USUAL_LIGHT: i32 = 176;
        self.picture(Namespace::Sprite, name, area, USUAL_LIGHT)
    }

    fn things(&mut self) {
        let (all, is_whole) = (&self.level.things, self.is_whole);
        // Of several starts the last is the player's, and the rest are voodoo dolls.
        let start = all.iter().rfind(|thing| thing.number == START);
        for thing in start.into_iter().chain(all.iter().filter(|thing| thing.number != START && thing.is_spawned())) {
            let mut record = Record::default();
            if [START, TELEPORT_DESTINATION].contains(&thing.number) {
                record.set("Kind", if thing.number == START { "start" } else { "arrival" });
                record.set("Heading", thing.heading());
            } else if let Some(monster) = MONSTERS.iter().find(|monster| monster.number == thing.number) {
                record.set("Kind", monster.row[0]);
                record.set("Heading", thing.heading());
                let death = bosses::of_level(&self.level.name).find(|(death, _)| death.monster == thing.number);
                record.set_some("Gives", death.filter(|_| self.is_whole).map(|(_, item)| item));
            } else if let Some((group, sprite)) = things::group_of(thing.number) {
                let picture = self.sprite(sprite);
                if picture.is_none() && group.kind == "sprite" {
                    continue;
                }
                record.set("Kind", group.kind);
                record.set("Gives", group.gives);
                record.set_some("Texture", picture);
                record.set_some("Hangs", group.hangs.then_some("yes"));
            } else {
                continue;
            }
            record.set("X", thing.pos.x);
            record.set("Y", thing.pos.y);
            self.result.things.push(record);
        }
        for pos in self.level.lines.iter().filter_map(|line| self.level.exit_at(line)) {
            let mut record = Record::default();
            record.set("X", pos.x);
            record.set("Y", pos.y);
            record.set("Kind", "exit");
            record.set("Flat only", "yes");
            self.result.things.push(record);
        }
        for monster in MONSTERS
            .iter()
            .filter(|monster| all.iter().any(|thing| thing.number == monster.number && thing.is_spawned()))
        {
            let mut record = Record::default();
            for (column, value) in schema::MONSTERS.columns.iter().zip(monster.row) {
                record.set(column, value);
            }
            for (column, pose) in POSE_COLUMNS.iter().zip(monster.poses.chars()) {
                record.set_some(column, self.sprite(&format!("{}{pose}", monster.sprite)));
            }
            let side =
                |rotation: u8| self.sprite_with(&format!("{}{}{rotation}", monster.sprite, &monster.poses[..1]), 0.0);
            let sides: Option<Vec<usize>> = (2..=8).filter(|_| is_whole).map(side).collect();
            record.set_some(SIDES_COLUMN, sides.filter(|_| is_whole).map(|numbers| spaced(&numbers)));
            self.result.monsters.push(record);
        }
    }

    /// Gives each boss's death to a wall that does nothing else, since an action needs a row.
    fn boss_deaths(&mut self) {
        let mut idle = self.result.lines.iter_mut().filter(|line| line.get("Does").or(line.get("Back")).is_none());
        for (death, item) in bosses::of_level(&self.level.name) {
            let count =
                self.level.things.iter().filter(|thing| thing.number == death.monster && thing.is_spawned()).count();
            let has_effect = count > 0 && death.tag.is_none_or(|tag| self.tags.contains(&tag));
            let Some(line) = idle.next().filter(|_| has_effect) else { continue };
            line.set("When", "automatic");
            line.set("Does", death.does);
            line.set_some("Tag", death.tag);
            line.set("Needs", format!("{count} {item}"));
        }
    }

    fn hud(&mut self) {
        let weapons = WEAPONS.map(|frames| (frames[frames.len() - 1], self.pictures.weapon(frames)));
        let graphic = |name: &'static str| (name, self.pictures.graphic(name));
        let (bar, faces) = ([graphic("STBAR")], FACES.map(graphic));
        let mut add = |pictures: &[(&str, Option<Picture>)]| -> Vec<usize> {
            let whole = pictures
                .iter()
                .filter(|_| pictures.iter().all(|(_, own)| own.as_ref().is_some_and(|own| !own.pixels().is_empty())));
            let first = self.result.art.len() + 1;
            let areas = BTreeMap::from([(FULL_LIGHT, HUD_AREA / pictures.len() as f64)]);
            let art = |(name, picture): &(&str, Option<Picture>)| {
                Some(Art { name: (*name).into(), picture: picture.clone()?, areas: areas.clone() })
            };
            self.result.art.extend(whole.filter_map(art));
            (first..=self.result.art.len()).collect()
        };
        (self.result.weapons, self.result.bar, self.result.faces) = (add(&weapons), add(&bar), add(&faces));
    }

    fn report(&self, files: &WadFiles<'_>, diagnostics: &mut Diagnostics) {
        let is_missing = |((namespace, name), number): &(&(Namespace, String), &Option<usize>)| {
            // A sprite with no rotations lacks nothing.
            number.is_none() && !matches!(&**name, "" | "-") && !(*namespace == Namespace::Sprite && name.len() > 5)
        };
        match self.numbers.iter().filter(is_missing).count() {
            _ if self.result.art.is_empty() => {
                diagnostics.note(files.with_remedy("the WAD has no wall textures of its own, so the walls get ours"))
            }
            0 => {}
            count => {
                let pictures = counted(count, "picture");
                diagnostics.note(files.with_remedy(format!("the WAD lacks {pictures} of this level, so ours stand in")))
            }
        }
        if !self.unsupported.is_empty() {
            let kinds: Vec<String> = self.unsupported.keys().map(usize::to_string).collect();
            let (lines, count) = (counted(self.unsupported.values().sum(), "line"), counted(kinds.len(), "kind"));
            diagnostics
                .note(format!("{lines} of {count} that we lack will do nothing (Doom's types {})", kinds.join(", ")));
        }
        if self.level.name == "MAP30" {
            diagnostics.note("in Doom this level ends when a rocket hits its boss in the wall, and here it does not");
        }
    }
}
