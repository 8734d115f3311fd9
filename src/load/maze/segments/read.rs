//! A segment map from a table, and its things from `THINGS`.

use std::collections::BTreeMap;

use glam::DVec2;

use super::guess;
use super::locate::{ENDS, table};
use crate::author::segments::THING_COLUMNS;
use crate::book::table::{Row, Table};
use crate::book::{At, Rect, Sheet, number, same_name};
use crate::engine::maze::geometry::segments::{GENTLE_BEND, Role, Segment, Segments};
use crate::engine::maze::geometry::{Doors, Walls, direction};
use crate::engine::maze::level::{Kind, Level, Surface, Thing, WallDeal};
use crate::engine::story::{DealId, NO_DEAL};
use crate::limits;
use crate::load::maze::loader::{LEAST_RADIUS, Loader, SOUTH, USUAL_RADIUS, is_level_name, level_number, second_start};
use crate::load::reading::{MapForm, named_range};
use crate::load::story::DEAL_COLUMNS;
use crate::problem::{Result, quoted};
use crate::settings::values;

/// Past this, a coordinate has too few digits left for the details of a level.
const FARTHEST: f64 = 1e12;
/// The walls that segments take in turn when the table says nothing of their look: each has another hue.
const OWN_COLOURS: [usize; 7] = [2, 5, 4, 6, 8, 1, 3];
const BARREL_HALF_WIDTH: f64 = 0.2;
/// In cells. A wider player would be tested against too many walls at each step.
const MOST_RADIUS: f64 = 2.0;
/// One every five degrees.
const HEADINGS_TRIED: u32 = 72;
/// A shorter segment is a point, and dividing by its length would overflow.
const LEAST_LENGTH_SQUARED: f64 = 1e-200;

struct Line {
    ends: (DVec2, DVec2),
    is_door: bool,
    surface: Option<Surface>,
    deal: DealId,
}

fn point(row: Row<'_>, [x, y]: [&str; 2], loader: &mut Loader<'_, '_>) -> Option<DVec2> {
    let [x, y] = [x, y].map(|name| {
        let too_far =
            || row.wrong(name, format!("{name} is past the limit of {FARTHEST:e}"), "move the level nearer to 0,0");
        loader
            .reading
            .findings
            .keep(row.number(name).and_then(|value| if value.abs() > FARTHEST { Err(too_far()) } else { Ok(value) }))
    });
    Some(DVec2::new(x?, y?))
}

fn read_line(row: Row<'_>, sheet: &Sheet, loader: &mut Loader<'_, '_>) -> Option<Line> {
    let given: Vec<&&str> = ENDS.iter().filter(|name| row.has(name)).collect();
    if given.len() <= 1 && given.iter().all(|name| number(row.text(name)).is_none()) {
        // A note between the rows.
        return None;
    }
    let (a, b) = (point(row, ["X1", "Y1"], loader), point(row, ["X2", "Y2"], loader));
    let meaning = row.value("Kind").and_then(|word| {
        if word.is_empty() || matches!(Kind::of_word(word), Some(Kind::Wall | Kind::Door)) {
            return loader.vocabulary.meaning(row, Some(Kind::Wall), &loader.artwork);
        }
        let help = "type wall or door; other kinds go on the THINGS sheet";
        Err(row.wrong("Kind", format!("a segment cannot be {}", quoted(word)), help))
    });
    let tint = row.cell("Colour").map_or(Ok(None), |cell| loader.artwork.colour(sheet, cell));
    let meaning = loader.reading.findings.keep(meaning);
    let tint = loader.reading.findings.keep(tint);
    let meaning = meaning?;
    let is_door = meaning.kind == Kind::Door;
    let tint = tint?.or(loader.lock_colour(meaning).filter(|_| is_door));
    if !is_door && meaning.deal != NO_DEAL {
        let slip = format!("{}: of the segments, only a door can need, give or say", row.address("Kind"));
        loader.vocabulary.slips.push(slip);
    }
    let surface = (is_door || tint.is_some() || meaning.texture.is_some())
        .then(|| Surface { texture: meaning.texture.or((!is_door).then_some(1)), tint });
    Some(Line { ends: (a?, b?), is_door, surface, deal: meaning.deal })
}

pub fn read(sheet: &Sheet, is_first: bool, loader: &mut Loader<'_, '_>) -> Result<Level> {
    let settings = loader.reading.settings;
    let no_segments = || {
        sheet.place().wrong(
            "there is no table of segments",
            "give each wall a row with X1, Y1, X2 and Y2, or start with: sheetcast new segments",
        )
    };
    let table = table(sheet, settings.range.filter(|_| is_first)).ok_or_else(no_segments)?.with_more(&DEAL_COLUMNS);
    table.require(ENDS)?;
    let (mut lines, mut range): (Vec<Line>, Option<Rect>) = (vec![], None);
    let holds_units = |row: &Row<'_>| {
        table.header_row == row.at("X1").row.checked_sub(1)
            && ENDS.iter().all(|name| row.has(name) && number(row.text(name)).is_none() && row.value(name).is_ok())
    };
    for row in table.rows().filter(|row| !holds_units(row)) {
        lines.extend(read_line(row, sheet, loader));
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
            loader.note(format!("no header says X1, Y1, X2, Y2, so {range} was taken for those; --range changes that"));
        }
        if settings.range.is_none() && sheet.name().is_some_and(|name| !is_level_name(name)) {
            loader
                .note(format!("took {} for the segments; --sheet and --range change that", named_range(sheet, range)));
        }
    }
    lines.retain(|line| line.ends.0.distance_squared(line.ends.1) > LEAST_LENGTH_SQUARED);
    if lines.is_empty() {
        return Err(loader.reading.findings.problems.pop().unwrap_or_else(no_segments));
    }
    let unit = settings.wall_height.unwrap_or_else(|| {
        let height = guess::wall_height(&lines.iter().map(|line| line.ends).collect::<Vec<_>>());
        loader.note(format!("walls are {height} units high, to suit the map's scale; --wall-height changes that"));
        height
    });
    let (things, start) = read_things(sheet, unit, is_first, loader)?;
    let mut list = segments_of(&lines, unit, loader);
    list.extend(barrel_outlines(&things));
    let segments = Segments::new(list);
    let wall_deals = door_deals(&lines, &segments);
    let radius = settings.radius.map_or(USUAL_RADIUS, |radius| radius / unit).clamp(LEAST_RADIUS, MOST_RADIUS);

    let given = settings.pos.filter(|_| is_first).map(|pos| DVec2::from(pos) / unit).or(start.map(|start| start.pos));
    let pos = given.unwrap_or_else(|| guess::start(&segments, radius));
    let spelt = format!("{},{}", (pos.x * unit) as f32, (pos.y * unit) as f32);
    if given.is_none() {
        loader.note(format!("no start, so the player stands at {spelt}; --pos or a start on THINGS changes that"));
    }
    if pos.cmplt(segments.bounds.low).any() || pos.cmpgt(segments.bounds.high).any() {
        loader.note(format!("the start, at {spelt}, is outside the level"));
    }
    let faces_nothing = segments.cast(pos, direction(SOUTH), &Doors::default()).is_none_or(|hit| hit.depth <= 1.0);
    let walls = Walls::Segments(segments);
    let (start, is_heading_guessed) = loader.facing(
        &walls,
        pos,
        start.and_then(|start| start.heading),
        (faces_nothing || given.is_none()).then_some(HEADINGS_TRIED),
        is_first,
    );
    if is_first {
        loader.reading.summary.tell("start", spelt);
        loader.reading.summary.tell("wall_height", unit);
    }
    Ok(Level {
        name: sheet.name().unwrap_or_default().to_owned(),
        walls,
        wall_deals,
        symbols: vec![],
        things,
        start,
        is_heading_guessed,
        unit,
        radius,
    })
}

fn door_deals(lines: &[Line], segments: &Segments) -> BTreeMap<u32, WallDeal> {
    let deal = |(line, segment): (&Line, &Segment)| match segment.role {
        Role::Door(door) if line.deal != NO_DEAL => {
            Some((door, WallDeal { pos: segment.a.midpoint(segment.b), deal: line.deal }))
        }
        _ => None,
    };
    lines.iter().zip(&segments.list).filter_map(deal).collect()
}

pub fn barrel_outlines(things: &[Thing]) -> impl Iterator<Item = Segment> {
    things.iter().filter(|thing| thing.is_solid()).flat_map(|barrel| {
        let corner = |n: u32| barrel.pos + direction(f64::from(n) * 90.0) * BARREL_HALF_WIDTH;
        (0..4).map(move |n| Segment::new(corner(n), corner(n + 1), 0, Role::Obstacle))
    })
}

fn segments_of(lines: &[Line], unit: f64, loader: &mut Loader<'_, '_>) -> Vec<Segment> {
    let mut list = Vec::<Segment>::with_capacity(lines.len());
    let mut own_colour = OWN_COLOURS.len() - 1;
    for line in lines {
        let mut segment = Segment::new(
            line.ends.0 / unit,
            line.ends.1 / unit,
            0,
            if line.is_door { Role::Door(0) } else { Role::Wall },
        );
        let joined = list.last().filter(|last| last.b == segment.a && last.role == Role::Wall && !line.is_door);
        let straightness =
            joined.map_or(-1.0, |last| (last.b - last.a).dot(segment.b - segment.a) / (last.length * segment.length));
        // Round a gentle bend the texture runs on; and the pieces of a wall that was split are still one wall.
        segment.offset =
            joined.filter(|_| straightness > GENTLE_BEND).map_or(segment.offset, |last| last.offset + last.length);
        own_colour = (own_colour + usize::from(straightness < 1.0 - 1e-9)) % OWN_COLOURS.len();
        segment.surface = loader
            .surfaces
            .number(line.surface.unwrap_or(Surface { texture: Some(OWN_COLOURS[own_colour]), tint: None }));
        list.push(segment);
    }
    list
}

#[derive(Clone, Copy)]
struct Start {
    /// Its row's cell.
    at: At,
    pos: DVec2,
    heading: Option<f64>,
}

fn read_things(
    level: &Sheet,
    unit: f64,
    is_first: bool,
    loader: &mut Loader<'_, '_>,
) -> Result<(Vec<Thing>, Option<Start>)> {
    let mut things = vec![];
    let mut start = None::<Start>;
    let Some(sheet) = loader.reading.book.find("THINGS")? else { return Ok((things, None)) };
    let name = level.name().unwrap_or_default();
    let table = Table::on(sheet, &THING_COLUMNS, 3)?.with_more(&DEAL_COLUMNS);
    loader.vocabulary.slips.extend(table.unknown_columns().filter(|_| is_first));
    let number = level_number(name);
    let is_here = |row: &Row<'_>| match row.text("Map") {
        "" => number.map_or(is_first, |number| number == 1 || loader.level_count == 1),
        map => same_name(map, name) || number.is_some() && level_number(map) == number,
    };
    for row in table.rows().filter(is_here).collect::<Vec<_>>() {
        let pos = point(row, ["X", "Y"], loader);
        let meaning = loader.vocabulary.meaning(row, None, &loader.artwork);
        let findings = &mut *loader.reading.findings;
        let (Some(meaning), Some(pos)) = (findings.keep(meaning), pos) else { continue };
        match (meaning.kind, start) {
            (Kind::Start, Some(first)) => {
                findings.report(row.wrong("Kind", second_start(sheet, first.at), "clear one of the two rows"));
            }
            (Kind::Start, None) => {
                let heading = row.has("Heading").then(|| {
                    values::heading(row.text("Heading"))
                        .map_err(|cause| row.wrong("Heading", cause, "0 is east and 90 is south"))
                });
                let heading = heading.and_then(|heading| findings.keep(heading));
                start = Some(Start { at: row.at("Kind"), pos: pos / unit, heading });
            }
            (kind, _) if kind.is_thing() => {
                things.push(Thing { deal: meaning.deal, ..Thing::new(pos / unit, kind, meaning.texture) })
            }
            (kind, _) => findings.report(row.wrong(
                "Kind",
                format!("a {kind} is not a thing"),
                "walls and doors are rows of the map's own table",
            )),
        }
    }
    Ok((things, start))
}
