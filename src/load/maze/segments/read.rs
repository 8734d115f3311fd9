//! A segment map from a table, and its things from `THINGS`.

use glam::DVec2;

use super::guess;
use crate::author::segments::{COLUMNS, THING_COLUMNS};
use crate::book::table::{Row, Table};
use crate::book::{At, Rect, Sheet, number, same_name};
use crate::engine::maze::geometry::Doors;
use crate::engine::maze::geometry::segments::{Role, Segment, Segments};
use crate::engine::maze::geometry::{Walls, direction};
use crate::engine::maze::level::{Kind, Level, Surface, Thing};
use crate::limits;
use crate::load::maze::legend::meaning;
use crate::load::maze::loader::second_start;
use crate::load::maze::loader::{Loader, is_level_name};
use crate::load::reading::named_range;
use crate::problem::Result;
use crate::problem::quoted;
use crate::settings::values;

/// Past this, a coordinate has too few digits left for the details of a level.
const FARTHEST: f64 = 1e12;
/// The walls that segments take in turn when the table says nothing of their look: each has another hue.
const OWN_COLOURS: [usize; 7] = [2, 5, 4, 6, 8, 1, 3];
const BARREL_HALF_WIDTH: f64 = 0.2;

/// The table of segments on a sheet: under its header, or from the first row that has four numbers side by side.
fn table(sheet: &Sheet, area: Option<Rect>) -> Option<Table<'_>> {
    Table::with_header(sheet, area, &COLUMNS, 3)
        .filter(|table| table.column("X1").or(table.column("X2")).is_some())
        .or_else(|| {
            let is_number = |at: At| area.is_none_or(|area| area.contains(at)) && number(sheet.text_at(at)).is_some();
            let numbers_from = |at: At| (0..4).filter(|&across| is_number(at.plus(0, across))).count();
            let mut first = sheet.cells().iter().take(10_000).map(|cell| cell.at).find(|&at| numbers_from(at) == 4)?;
            // A row with a slip in it is still a row, and must be reported.
            while let Some(above) = first.moved(-1, 0).filter(|&above| numbers_from(above) >= 2) {
                first = above;
            }
            let counted = |down: usize| number(sheet.text_at(first.plus(down, 0))).map(|count| count - down as f64);
            let rows = (0..200).take_while(|&down| is_number(first.plus(down, 0))).count();
            let counts_rows = rows >= 3
                && counted(0).is_some_and(|from| from == 0.0 || from == 1.0)
                && (1..rows).all(|down| counted(down) == counted(0));
            if counts_rows && is_number(first.plus(0, 4)) && area.is_none() {
                first = first.plus(0, 1);
            }
            Some(Table::by_position(
                sheet,
                Rect { first, last: area.map_or(At::new(u32::MAX, first.col + 3), |area| area.last) },
                &COLUMNS[..4],
            ))
        })
}

/// Whether a sheet holds segments rather than a grid of digits.
pub fn is_segment_table(sheet: &Sheet, area: Option<Rect>) -> bool {
    table(sheet, area).is_some_and(|table| {
        let rows: Vec<Row<'_>> = table.rows().take(200).collect();
        let lines: Vec<[f64; 4]> = rows
            .iter()
            .filter_map(|row| {
                COLUMNS[..4].iter().map(|name| number(row.text(name))).collect::<Option<Vec<_>>>()?.try_into().ok()
            })
            .collect();
        let has_length = lines.iter().filter(|line| line[..2] != line[2..]).count() * 5 >= rows.len() * 4;
        let is_digit = |value: &f64| value.fract() == 0.0 && (0.0..=9.0).contains(value);
        let is_joined = |line: &&[f64; 4]| lines.iter().any(|other| other[..2] == line[2..] && other != *line);
        let is_chain = lines.iter().flatten().any(|&value| value > 1.0)
            && lines.iter().filter(is_joined).count() * 3 >= lines.len() * 2;
        let numbers_beside = |row: &Row<'_>| {
            (1..4).filter(|&across| number(sheet.text_at(row.at("Y2").plus(0, across))).is_some()).count()
        };
        let widest = rows.iter().map(numbers_beside).max().unwrap_or(0);
        table.header_row.is_some() || has_length && widest < 3 && (!lines.iter().flatten().all(is_digit) || is_chain)
    })
}

struct Line {
    ends: (DVec2, DVec2),
    is_door: bool,
    surface: Option<Surface>,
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
    let given: Vec<&&str> = COLUMNS[..4].iter().filter(|name| row.has(name)).collect();
    if given.len() <= 1 && given.iter().all(|name| number(row.text(name)).is_none()) {
        // A note between the rows.
        return None;
    }
    let (a, b) = (point(row, ["X1", "Y1"], loader), point(row, ["X2", "Y2"], loader));
    let meaning = row.value("Kind").and_then(|word| {
        if word.is_empty() || matches!(Kind::of_word(word), Some(Kind::Wall | Kind::Door)) {
            return meaning(row, Some(Kind::Wall), &loader.artwork);
        }
        let help = "type wall or door; other kinds go on the THINGS sheet";
        Err(row.wrong("Kind", format!("a segment cannot be {}", quoted(word)), help))
    });
    let tint = row.cell("Colour").map_or(Ok(None), |cell| loader.artwork.colour(sheet, cell));
    let (meaning, tint) = (loader.reading.findings.keep(meaning), loader.reading.findings.keep(tint));
    let (meaning, tint) = (meaning?, tint?);
    let is_door = meaning.kind == Kind::Door;
    let surface = (is_door || tint.is_some() || meaning.texture.is_some())
        .then(|| Surface { texture: meaning.texture.or((!is_door).then_some(1)), tint });
    Some(Line { ends: (a?, b?), is_door, surface })
}

pub fn read(sheet: &Sheet, is_first: bool, loader: &mut Loader<'_, '_>) -> Result<Level> {
    let settings = loader.reading.settings;
    let no_segments = || {
        sheet.place().wrong(
            "there is no table of segments",
            "give each wall a row with X1, Y1, X2 and Y2, or start with: sheetcast new segments",
        )
    };
    let table = table(sheet, settings.range.filter(|_| is_first)).ok_or_else(no_segments)?;
    table.require(&COLUMNS[..4])?;
    let (mut lines, mut range): (Vec<Line>, Option<Rect>) = (vec![], None);
    let holds_units = |row: &Row<'_>| {
        table.header_row == row.at("X1").row.checked_sub(1)
            && COLUMNS[..4]
                .iter()
                .all(|name| row.has(name) && number(row.text(name)).is_none() && row.value(name).is_ok())
    };
    for row in table.rows().filter(|row| !holds_units(row)) {
        lines.extend(read_line(row, sheet, loader));
        range = Rect::around(COLUMNS[..4].iter().map(|name| row.at(name)).chain(range.map(|range| range.first)));
        if lines.len() > limits::SEGMENTS {
            return Err(sheet.place().too_large("the number of segments", limits::SEGMENTS, "split the level in two"));
        }
    }
    let range = range.ok_or_else(no_segments)?;
    if is_first {
        loader.reading.summary.found(sheet, range);
        loader.reading.summary.count("segments", lines.len());
        if table.header_row.is_none() {
            loader
                .reading
                .findings
                .note(format!("no header says X1, Y1, X2, Y2, so {range} was taken for those; --range changes that"));
        }
        if settings.range.is_none() && sheet.name().is_some_and(|name| !is_level_name(name)) {
            loader
                .reading
                .findings
                .note(format!("took {} for the segments; --sheet and --range change that", named_range(sheet, range)));
        }
    }
    lines.retain(|line| line.ends.0.distance_squared(line.ends.1) > 1e-200);
    if lines.is_empty() {
        return Err(loader.reading.findings.problems.pop().unwrap_or_else(no_segments));
    }
    let unit = settings.wall_height.unwrap_or_else(|| {
        let height = guess::wall_height(&lines.iter().map(|line| line.ends).collect::<Vec<_>>());
        loader
            .reading
            .findings
            .note(format!("walls are {height} units high, to suit the map's scale; --wall-height changes that"));
        height
    });
    let (things, start) = read_things(sheet, unit, is_first, loader)?;
    let mut list = segments_of(&lines, unit, loader);
    for barrel in things.iter().filter(|thing| thing.kind == Kind::Barrel) {
        let corner = |n: u32| barrel.pos + direction(f64::from(n) * 90.0) * BARREL_HALF_WIDTH;
        list.extend((0..4).map(|n| Segment::new(corner(n), corner(n + 1), 0, Role::Obstacle)));
    }
    let (segments, radius) =
        (Segments::new(list), settings.radius.map_or(0.25, |radius| radius / unit).clamp(1.0 / 1024.0, 2.0));

    let given = settings.pos.filter(|_| is_first).map(|pos| DVec2::from(pos) / unit).or(start.map(|start| start.0));
    let pos = given.unwrap_or_else(|| guess::start(&segments, radius));
    let spelt = format!("{},{}", (pos.x * unit) as f32, (pos.y * unit) as f32);
    if given.is_none() {
        loader
            .reading
            .findings
            .note(format!("no start, so the player stands at {spelt}; --pos or a start on THINGS changes that"));
    }
    if pos.cmplt(segments.bounds.0).any() || pos.cmpgt(segments.bounds.1).any() {
        loader.reading.findings.note(format!("the start, at {spelt}, is outside the level"));
    }
    let faces_nothing = segments.cast(pos, direction(90.0), &Doors::default()).is_none_or(|hit| hit.depth <= 1.0);
    let walls = Walls::Segments(segments);
    let (start, is_heading_guessed) = loader.facing(
        &walls,
        pos,
        start.and_then(|start| start.1),
        (faces_nothing || given.is_none()).then_some(72),
        is_first,
    );
    if is_first {
        loader.reading.summary.tell("start", spelt);
        loader.reading.summary.tell("wall_height", unit);
    }
    Ok(Level {
        name: sheet.name().unwrap_or_default().to_owned(),
        walls,
        things,
        start,
        is_heading_guessed,
        unit,
        radius,
    })
}

fn segments_of(lines: &[Line], unit: f64, loader: &mut Loader<'_, '_>) -> Vec<Segment> {
    let (mut list, mut own_colour) = (Vec::<Segment>::with_capacity(lines.len()), OWN_COLOURS.len() - 1);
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
        segment.offset = joined.filter(|_| straightness > 0.7).map_or(segment.offset, |last| last.offset + last.length);
        own_colour = (own_colour + usize::from(straightness < 1.0 - 1e-9)) % OWN_COLOURS.len();
        segment.surface = loader
            .surfaces
            .number(line.surface.unwrap_or(Surface { texture: Some(OWN_COLOURS[own_colour]), tint: None }));
        list.push(segment);
    }
    list
}

type Start = (DVec2, Option<f64>);

fn read_things(
    level: &Sheet,
    unit: f64,
    is_first: bool,
    loader: &mut Loader<'_, '_>,
) -> Result<(Vec<Thing>, Option<Start>)> {
    let (mut things, mut start) = (vec![], None::<(At, Start)>);
    let Some(sheet) = loader.reading.book.find("THINGS")? else { return Ok((things, None)) };
    let (name, table) = (level.name().unwrap_or_default(), Table::on(sheet, &THING_COLUMNS, 3)?);
    let number = crate::load::maze::loader::level_number(name);
    let is_here = |row: &Row<'_>| match row.text("Map") {
        "" => number.map_or(is_first, |number| number == 1 || loader.level_count == 1),
        map => same_name(map, name) || number.is_some() && crate::load::maze::loader::level_number(map) == number,
    };
    for row in table.rows().filter(is_here).collect::<Vec<_>>() {
        let pos = point(row, ["X", "Y"], loader);
        let findings = &mut *loader.reading.findings;
        let (Some(meaning), Some(pos)) = (findings.keep(meaning(row, None, &loader.artwork)), pos) else { continue };
        match (meaning.kind, start) {
            (Kind::Start, Some((first, _))) => {
                findings.report(row.wrong("Kind", second_start(sheet, first), "clear one of the two rows"))
            }
            (Kind::Start, None) => {
                let heading = row.has("Heading").then(|| {
                    values::heading(row.text("Heading"))
                        .map_err(|cause| row.wrong("Heading", cause, "0 is east and 90 is south"))
                });
                start = Some((row.at("Kind"), (pos / unit, heading.and_then(|heading| findings.keep(heading)))));
            }
            (kind, _) if kind.is_thing() => things.push(Thing::new(pos / unit, kind, meaning.texture)),
            (kind, _) => findings.report(row.wrong(
                "Kind",
                format!("a {kind} is not a thing"),
                "walls and doors are rows of the map's own table",
            )),
        }
    }
    Ok((things, start.map(|start| start.1)))
}
