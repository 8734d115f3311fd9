//! A segment map from a table.

use std::collections::BTreeMap;

use glam::DVec2;

use super::guess;
use super::locate::{ENDS, table};
use super::things::{self, Things, point};
use crate::book::table::Row;
use crate::book::{Rect, Sheet, number};
use crate::engine::game::story::{InteractionId, NO_INTERACTION};
use crate::engine::maze::geometry::segments::{GENTLE_BEND, Role, Segment, Segments};
use crate::engine::maze::geometry::{Doors, Walls, direction};
use crate::engine::maze::heights::Terrain;
use crate::engine::maze::level::{BARREL_HALF_WIDTH, Kind, Level, Surface, WallInteraction, outlines};
use crate::load::maze::heights::{self, BorderRow, Passage, Rooms};
use crate::load::maze::level_names::is_level_name;
use crate::load::maze::loader::{DEFAULT_RADIUS, Loader, MIN_RADIUS, SOUTH};
use crate::load::reading::MapForm;
use crate::problem::{Result, message, quoted};
use crate::schema::SEGMENTS;
use crate::util::limits;

/// Wall textures, each of a different hue, that segments cycle through when the table gives none.
const DEFAULT_TEXTURES: [usize; 7] = [2, 5, 4, 6, 8, 1, 3];
/// In cells. A wider player would be tested against too many walls at each step.
const MAX_RADIUS: f64 = 2.0;
/// One every five degrees.
const HEADINGS_TRIED: u32 = 72;
/// A shorter segment is a point, and dividing by its length would overflow.
const MIN_LENGTH_SQUARED: f64 = 1e-200;

struct SegmentRow<'a> {
    row: Row<'a>,
    ends: (DVec2, DVec2),
    passage: Passage,
    surface: Option<Surface>,
    interaction: InteractionId,
}

/// With `Kind` empty, a segment between two rooms is open, and any other is a wall.
fn passage_in(row: Row<'_>, has_rooms: bool) -> Result<Passage> {
    let word = row.value("Kind")?;
    match Kind::of_word(word) {
        _ if word.is_empty() && has_rooms && row.has("Front") && row.has("Back") => Ok(Passage::Open),
        Some(Kind::Wall) => Ok(Passage::Wall),
        _ if word.is_empty() => Ok(Passage::Wall),
        _ => Passage::parse(word).map_err(|_| {
            let help = "type wall or door, or window, open, curtain or fence; other kinds go on the THINGS sheet";
            row.wrong("Kind", format!("a segment cannot be {}", quoted(word)), help)
        }),
    }
}

fn read_line<'a>(row: Row<'a>, has_rooms: bool, loader: &mut Loader<'_, '_>) -> Option<SegmentRow<'a>> {
    let given: Vec<&&str> = ENDS.iter().filter(|name| row.has(name)).collect();
    if given.len() <= 1 && given.iter().all(|name| number(row.text(name)).is_none()) {
        // A note between the rows.
        return None;
    }
    let (a, b) = (point(row, ["X1", "Y1"], loader), point(row, ["X2", "Y2"], loader));
    let meaning = passage_in(row, has_rooms).and_then(|passage| {
        let kind = if passage == Passage::Door { Kind::Door } else { Kind::Wall };
        let is_window = matches!(passage, Passage::Window | Passage::Curtain);
        Ok((passage, loader.vocabulary.meaning_as(row, kind, is_window, &loader.artwork)?))
    });
    let tint = row.cell("Colour").map_or(Ok(None), |cell| loader.artwork.colour(row.sheet(), cell));
    let meaning = loader.reading.diagnostics.keep(meaning);
    let tint = loader.reading.diagnostics.keep(tint);
    let (passage, meaning) = meaning?;
    let is_door = passage == Passage::Door;
    let tint = tint?.or(loader.vocabulary.lock_colour(meaning).filter(|_| is_door));
    if !is_door && meaning.interaction != NO_INTERACTION && !(has_rooms && row.has("Does")) {
        let lint = row.place("Kind").warning("of the segments, only a door or a switch can need, give or say");
        loader.vocabulary.lints.push(lint);
    }
    let surface = (is_door || tint.is_some() || meaning.texture.is_some()).then(|| Surface {
        texture: meaning.texture.or((!is_door).then_some(1)),
        tint,
        is_window: meaning.is_window,
    });
    Some(SegmentRow { row, ends: (a?, b?), passage, surface, interaction: meaning.interaction })
}

pub fn read(sheet: &Sheet, is_first: bool, loader: &mut Loader<'_, '_>) -> Result<Level> {
    let options = loader.reading.options;
    let no_segments = || {
        let help = "give each wall a row with X1, Y1, X2 and Y2, or start with `@new segments`";
        sheet.place().wrong("there is no table of segments", help)
    };
    let table = SEGMENTS.with_optional(table(sheet, options.input.range_on(sheet, is_first)).ok_or_else(no_segments)?);
    let has_rooms =
        table.column("Front").or(table.column("Back")).is_some() && Rooms::table(loader.reading.book)?.is_some();
    table.require(ENDS)?;
    loader.reading.summary.add_table(&table);
    let (mut lines, mut range): (Vec<SegmentRow<'_>>, Option<Rect>) = (vec![], None);
    let holds_units = |row: &Row<'_>| {
        table.header_row == row.at("X1").row.checked_sub(1)
            && ENDS.iter().all(|name| row.has(name) && number(row.text(name)).is_none() && row.value(name).is_ok())
    };
    for row in table.rows().filter(|row| !holds_units(row)) {
        lines.extend(read_line(row, has_rooms, loader));
        range = Rect::around(ENDS.iter().map(|name| row.at(name)).chain(range.map(|range| range.first)));
        if lines.len() > limits::SEGMENTS {
            return Err(sheet.place().too_large("the number of segments", limits::SEGMENTS, "split the level in two"));
        }
    }
    let range = range.ok_or_else(no_segments)?;
    loader.reading.summary.add_map(sheet, range, MapForm::Segments, vec![]);
    if is_first {
        loader.reading.found(sheet, range);
        loader.reading.summary.count("segments", lines.len());
        if table.header_row.is_none() {
            loader
                .note(message!("no header says X1, Y1, X2, Y2, so {range} was taken for those; `range` changes that"));
        }
        if options.input.range.is_none() && sheet.name().is_some_and(|name| !is_level_name(name)) {
            loader.note(message!("took {} for the segments; `sheet` and `range` change that", sheet.reference(range)));
        }
    }
    lines.retain(|line| line.ends.0.distance_squared(line.ends.1) > MIN_LENGTH_SQUARED);
    if lines.is_empty() {
        return Err(loader.reading.diagnostics.problems.pop().unwrap_or_else(no_segments));
    }
    let unit = options.map.wall_height.unwrap_or_else(|| {
        let height = guess::wall_height(&lines.iter().map(|line| line.ends).collect::<Vec<_>>());
        loader.note(message!("walls are {height} units high, to suit the map's scale; `wall-height` changes that"));
        height
    });
    let named =
        lines.iter().flat_map(|line| ["Front", "Back"].map(|side| (line.row, side))).find(|(row, side)| row.has(side));
    if let Some((row, side)) = named.filter(|_| !has_rooms) {
        let place = row.place(side);
        let note = format!("{place}: Front and Back are ignored, since no sheet ROOMS has the headers Room and Floor");
        loader.note(note);
    }
    let mut things = things::read(sheet, unit, is_first, loader)?;
    let start = things.start;
    let mut borders = borders_of(lines, unit, loader);
    let segments = flat_walls(&mut borders, &things);
    if segments.list.iter().all(|segment| segment.role == Role::Obstacle) {
        return Err(sheet.place().cell(range).wrong("no segment is a wall", "add the walls round the level"));
    }
    let wall_interactions = door_interactions(&borders);
    let radius = options.map.radius.map_or(DEFAULT_RADIUS, |radius| radius / unit).clamp(MIN_RADIUS, MAX_RADIUS);
    let terrain = terrain(&mut borders, &mut things, (unit, radius), loader)?;

    let given =
        options.map.pos.filter(|_| is_first).map(|pos| DVec2::from(pos) / unit).or(start.map(|start| start.pos));
    let pos = given.unwrap_or_else(|| guess::start(&segments, radius));
    let pos_text = format!("{},{}", (pos.x * unit) as f32, (pos.y * unit) as f32);
    if given.is_none() {
        loader.note(message!("no start, so the player stands at {pos_text}; `pos` or a start on THINGS changes that"));
    }
    if pos.cmplt(segments.bounds.low).any() || pos.cmpgt(segments.bounds.high).any() {
        loader.note(format!("the start, at {pos_text}, is outside the level"));
    }
    let faces_nothing = segments.cast(pos, direction(SOUTH), &Doors::default()).is_none_or(|hit| hit.depth <= 1.0);
    let search = (faces_nothing || given.is_none()).then_some(HEADINGS_TRIED);
    let heading = start.and_then(|start| start.heading);
    let level = loader.bare_level(sheet, Walls::Segments(segments), pos, heading, search, is_first);
    if is_first {
        loader.reading.summary.tell("start", pos_text);
        loader.reading.summary.tell("wall_height", unit);
    }
    Ok(Level { terrain, wall_interactions, things: things.list, unit, radius, ..level })
}

/// The walls for a flat-floored level. Also assigns door numbers in `borders`.
fn flat_walls(borders: &mut [BorderRow<'_>], things: &Things) -> Segments {
    let is_solid = |border: &BorderRow<'_>| !matches!(border.passage, Passage::Open | Passage::Curtain);
    let own = borders.iter().filter(|border| is_solid(border)).map(|border| border.segment);
    let walls = Segments::new(own.chain(outlines(&things.list, BARREL_HALF_WIDTH)).collect());
    for (border, numbered) in borders.iter_mut().filter(|border| is_solid(border)).zip(&walls.list) {
        border.segment.role = numbered.role;
    }
    walls
}

fn door_interactions(borders: &[BorderRow<'_>]) -> BTreeMap<u32, WallInteraction> {
    let of_door = |&BorderRow { segment, interaction, .. }: &BorderRow<'_>| match segment.role {
        Role::Door(door) if interaction != NO_INTERACTION => {
            Some((door, WallInteraction { pos: segment.a.midpoint(segment.b), interaction }))
        }
        _ => None,
    };
    borders.iter().filter_map(of_door).collect()
}

fn terrain(
    borders: &mut [BorderRow<'_>],
    things: &mut Things,
    scale: (f64, f64),
    loader: &mut Loader<'_, '_>,
) -> Result<Option<Terrain>> {
    let is_plain = |border: &BorderRow<'_>| {
        matches!(border.passage, Passage::Wall | Passage::Door)
            && !border.row.has_column("Front")
            && !border.row.has_column("Back")
    };
    if borders.iter().all(is_plain) {
        return Ok(None);
    }
    let Some(terrain) = heights::of_lines(borders, (&mut things.list, &things.arrivals), scale, loader)? else {
        return Ok(None);
    };
    for &index in &things.hanging {
        let (thing, artwork) = (&mut things.list[index], &loader.artwork);
        let picture = thing.texture.and_then(|number| artwork.texture(number));
        let height = picture.map_or(1.0, |own| own.height() as f64 / artwork.size as f64);
        let span = terrain.rooms[thing.room as usize].span;
        thing.above = (span.ceiling - span.floor - height).max(0.0);
    }
    Ok(Some(terrain))
}

fn borders_of<'a>(lines: Vec<SegmentRow<'a>>, unit: f64, loader: &mut Loader<'_, '_>) -> Vec<BorderRow<'a>> {
    let mut borders = Vec::<BorderRow<'a>>::with_capacity(lines.len());
    let mut next_default = DEFAULT_TEXTURES.len() - 1;
    for SegmentRow { row, ends, passage, surface, interaction } in lines {
        let role = match passage {
            Passage::Door => Role::Door(0),
            Passage::Fence => Role::Obstacle,
            _ => Role::Wall,
        };
        let mut segment = Segment::new(ends.0 / unit, ends.1 / unit, 0, role);
        let last = borders.last().map(|last| &last.segment);
        let joined = last.filter(|last| last.b == segment.a && last.role == Role::Wall && role == Role::Wall);
        let straightness =
            joined.map_or(-1.0, |last| (last.b - last.a).dot(segment.b - segment.a) / (last.length * segment.length));
        // A texture continues round a gentle bend, and collinear pieces share one default texture.
        segment.offset =
            joined.filter(|_| straightness > GENTLE_BEND).map_or(segment.offset, |last| last.offset + last.length);
        next_default = (next_default + usize::from(straightness < 1.0 - 1e-9)) % DEFAULT_TEXTURES.len();
        segment.surface = loader.surfaces.number(surface.unwrap_or(Surface::of(DEFAULT_TEXTURES[next_default])));
        borders.push(BorderRow { row, segment, passage, has_look: surface.is_some(), interaction });
    }
    borders
}
