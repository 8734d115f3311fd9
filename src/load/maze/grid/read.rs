//! A grid map from a sheet.

use glam::DVec2;

use super::census::Census;
use super::locate::{likeness, locate};
use crate::book::{At, Origin, Rect, Sheet};
use crate::engine::maze::geometry::grid::{Grid, Square};
use crate::engine::maze::geometry::{Walls, direction};
use crate::engine::maze::level::{Kind, Level, Surface, Thing};
use crate::load::drawing::Drawing;
use crate::load::maze::loader::{LEAST_RADIUS, Loader, SOUTH, USUAL_RADIUS, is_level_name, second_start};
use crate::load::reading::named_range;
use crate::load::split_rows::split_rows;
use crate::problem::Result;

/// The likeness of a plain walled map.
const LIKELY: f64 = 4.0;
/// A range that is all paint, in more colours than this, is a picture.
const MOST_PAINTS: usize = 24;

/// Of several sheets, the one that looks most like a map.
pub fn likeliest<'a>(sheets: &[&'a Sheet]) -> Option<&'a Sheet> {
    let score = |sheet: &Sheet| {
        let split = split_rows(sheet).ok().flatten();
        let drawing = Drawing::new(split.as_ref().unwrap_or(sheet), |_| false);
        // A sheet of several maps is a likely one too, and its message is the one to give.
        locate(&drawing).map_or(LIKELY, |rect| rect.map_or(f64::MIN, |rect| likeness(&drawing, rect)))
    };
    if sheets.len() == 1 {
        Some(sheets[0])
    } else {
        sheets.iter().rev().map(|&sheet| (score(sheet), sheet)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }
}

/// `is_first` says that this is the level that the range, position and heading settings are about.
pub fn read(original: &Sheet, is_first: bool, loader: &mut Loader<'_, '_>) -> Result<Level> {
    let settings = loader.reading.settings;
    let split = split_rows(original)?;
    let sheet = split.as_ref().unwrap_or(original);
    let flagged = [&settings.wall, &settings.floor, &settings.start, &settings.exit].into_iter().flatten().flatten();
    let drawing = Drawing::new(sheet, |text| {
        loader.legend.get(text).is_some() || flagged.clone().any(|item| item.eq_ignore_ascii_case(text))
    });
    let asked = settings.range.filter(|_| is_first);
    let empty = || {
        sheet.place().wrong(
            "the map is empty, or nothing here looks like one",
            "type 1 for each wall and P for the player, or start with: sheetcast new grid",
        )
    };
    let rect = asked.map_or_else(|| locate(&drawing)?.ok_or_else(empty), Ok)?;
    sheet.pay_for_map(rect)?;
    let is_plain = rect.first == At::default()
        && sheet.cells().iter().all(|cell| rect.contains(cell.at))
        && loader.reading.book.names().count() == 1;
    if asked.is_none() && !is_plain && !sheet.name().is_some_and(is_level_name) {
        loader.note(format!("took {} for the map; --sheet and --range change that", named_range(sheet, rect)));
    }
    if is_first {
        loader.reading.summary.found(sheet, rect);
    }
    let mut census = Census::take(&drawing, rect, loader.reading);
    census.interpret(&drawing, &loader.legend, &loader.artwork, loader.reading)?;
    let (grid, things, starts) = build(&census, sheet, rect, loader);

    let count = |kind: Kind| {
        census.cells.iter().filter(|&&symbol| census.symbols[symbol as usize].meaning.kind == kind).count()
    };
    let walls = count(Kind::Wall);
    let place = sheet.place().cell(rect);
    let is_all_paint =
        census.symbols.iter().all(|symbol| symbol.text.is_empty() && (symbol.count == 0 || symbol.paint.is_some()));
    if walls + count(Kind::Door) == rect.area() || is_all_paint && (walls == 0 || census.symbols.len() > MOST_PAINTS) {
        let help =
            "leave some cells clear for the floor, or name it with --floor; to show paint as it is, add --as picture";
        return Err(place.wrong("a solid block is not a map", help));
    }
    if walls == 0 && loader.reading.findings.problems.is_empty() {
        return Err(if census.symbols.len() == 1 {
            empty()
        } else {
            place.wrong(
                "the map has no walls",
                "type 1 for each wall, or name your own symbol with --wall; cell borders are not walls",
            )
        });
    }
    if is_all_paint && settings.kind.is_none() && !sheet.name().is_some_and(is_level_name) {
        loader.note("took the paint for a map; --as picture shows it as it is");
    }
    for second in starts.iter().skip(1) {
        let cause = second_start(sheet, starts[0].at);
        loader.reading.findings.report(sheet.wrong(second.at, cause, "clear one of the two cells"));
    }
    let pos = start_position(&grid, starts.first().map(|start| start.at), sheet, rect, is_first, loader)?;
    let faces_wall = grid.square_at(pos + direction(SOUTH)).is_none_or(|square| square.surface().is_some());
    let walls_of_level = Walls::Grid(grid);
    let (start, is_heading_guessed) = loader.facing(
        &walls_of_level,
        pos,
        starts.first().and_then(|start| start.heading),
        faces_wall.then_some(4),
        is_first,
    );
    if is_first {
        let summary = &mut *loader.reading.summary;
        summary.tell("size", format!("{}x{}", rect.width(), rect.height()));
        summary.count("walls", walls);
        summary.count("doors", count(Kind::Door));
        summary.tell("start", rect.first.plus(start.pos.y as usize, start.pos.x as usize));
        if let Some(exit) = things.iter().find(|thing| thing.kind == Kind::Exit) {
            summary.tell("exit", rect.first.plus(exit.pos.y as usize, exit.pos.x as usize));
        }
    }
    // The player must fit a corridor of one cell.
    let radius = settings.radius.unwrap_or(USUAL_RADIUS).clamp(LEAST_RADIUS, 0.5 - LEAST_RADIUS);
    Ok(Level {
        name: sheet.name().unwrap_or_default().to_owned(),
        walls: walls_of_level,
        things,
        start,
        is_heading_guessed,
        unit: 1.0,
        radius,
    })
}

struct Start {
    at: At,
    heading: Option<f64>,
}

fn build(census: &Census, sheet: &Sheet, rect: Rect, loader: &mut Loader<'_, '_>) -> (Grid, Vec<Thing>, Vec<Start>) {
    let squares = census.symbols.iter().map(|symbol| match symbol.meaning.kind {
        Kind::Wall => Square::wall(
            loader.surfaces.number(Surface { texture: symbol.meaning.texture.or(Some(1)), tint: symbol.tint }),
            false,
        ),
        Kind::Door => {
            Square::wall(loader.surfaces.number(Surface { texture: symbol.meaning.texture, tint: None }), true)
        }
        Kind::Barrel => Square::OBSTACLE,
        _ => Square::FLOOR,
    });
    let squares: Vec<Square> = squares.collect();
    let mut things = vec![];
    let mut starts = vec![];
    for (index, symbol) in census.cells.iter().map(|&symbol| &census.symbols[symbol as usize]).enumerate() {
        let kind = symbol.meaning.kind;
        if !kind.is_thing() && kind != Kind::Start {
            continue;
        }
        let (x, y) = (index % rect.width(), index / rect.width());
        let at = rect.first.plus(y, x);
        if sheet.get(at).is_none_or(|cell| cell.origin != Origin::Merged) {
            match kind {
                Kind::Start => starts.push(Start { at, heading: symbol.heading }),
                _ => things.push(Thing::new(DVec2::new(x as f64, y as f64) + 0.5, kind, symbol.meaning.texture)),
            }
        }
    }
    (Grid::new(rect.width(), census.cells.iter().map(|&symbol| squares[symbol as usize]).collect()), things, starts)
}

fn start_position(
    grid: &Grid,
    start: Option<At>,
    sheet: &Sheet,
    rect: Rect,
    is_first: bool,
    loader: &mut Loader<'_, '_>,
) -> Result<DVec2> {
    let settings = loader.reading.settings;
    let findings = &mut *loader.reading.findings;
    let middle_of = |(x, y): (usize, usize)| DVec2::new(x as f64, y as f64) + 0.5;
    Ok(match (settings.pos.filter(|_| is_first).map(DVec2::from), start) {
        (Some(pos), _) => match grid.square_at(pos) {
            None => {
                let help = format!("give a --pos from 0,0 to {},{}", grid.width, grid.height);
                return Err(sheet
                    .place()
                    .cell(rect)
                    .wrong(format!("the start {},{} is off the map", pos.x, pos.y), help));
            }
            Some(square) if square.surface().is_some() => {
                let cause = format!("the start {},{} is inside a wall", pos.x, pos.y);
                return Err(sheet.wrong(
                    rect.first.plus(pos.y as usize, pos.x as usize),
                    cause,
                    "give a --pos on the floor; the top left cell covers 0 to 1",
                ));
            }
            Some(_) => pos,
        },
        (None, Some(at)) => middle_of(rect.offset(at)),
        (None, None) => {
            let middle = DVec2::new(grid.width as f64, grid.height as f64) / 2.0;
            let floor = rect
                .places()
                .map(|at| (at, middle_of(rect.offset(at))))
                .filter(|(_, pos)| grid.square_at(*pos) == Some(Square::FLOOR));
            let nearest = floor.min_by(|a, b| a.1.distance_squared(middle).total_cmp(&b.1.distance_squared(middle)));
            let (at, pos) = nearest
                .ok_or_else(|| sheet.place().cell(rect).wrong("the map has no floor to stand on", "clear a cell"))?;
            findings.note(format!(
                "no start, so the player stands on {}, nearest the middle; type P where you want it",
                named_range(sheet, at)
            ));
            pos
        }
    })
}
