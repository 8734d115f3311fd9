//! Scoring a sheet as a map: a grid, a table of segments, or cell borders.

use rustc_hash::FxHashSet;

use super::borders::{self, BorderMaze};
use super::level_names::{is_level_name, level_number};
use super::levels::level_sheet;
use super::segments::locate::{has_header, is_segment_table};
use crate::book::{Cell, Naming, Rect, same_name};
use crate::load::candidates::{Candidate, Detector, NAMED, asks_for_life};
use crate::load::evidence::Evidence;
use crate::load::locate::{MIN_SIDE, WALLED, is_start};
use crate::settings::InputKind;

/// A sheet with a map's name and this many one-character cells is certainly a map.
const MIN_SINGLE_MARKS: usize = 12;
/// An `EDITOR` sheet with fewer cells is an empty table of segments.
const BARE_EDITOR: usize = 8;
/// With this share of wall cells, there is almost nowhere to walk.
const SOLID: f64 = 0.85;
/// A narrower ring is as likely a shape as a room.
const MIN_ROOM_SIDE: usize = 5;
/// A prior in favour of maps, since most inputs are maps.
const MAP_PRIOR: f64 = 1.5;
const HAS_START: f64 = 3.0;
/// Roughly the number of letters and digits.
const MAX_SYMBOLS: usize = 64;

pub fn candidates(detector: &Detector<'_>) -> Vec<Candidate> {
    let Detector { book, options, sheet, forced_kind, .. } = *detector;
    let range = options.input.range_on(sheet, true);
    let is_our_picture = book.is_ours(detector.name()) && !is_segment_table(sheet, range);
    let is_frame = Naming::of_sheet(detector.name()).is_some() || is_our_picture;
    if forced_kind.is_none() && (asks_for_life(book, options) || is_frame) {
        return vec![];
    }
    let is_level = level_sheet(book, options).is_some_and(|level| same_name(level, detector.name()));
    let is_named = is_level || sheet.name().is_some_and(is_level_name);
    let mut candidates = vec![];
    if forced_kind != Some(InputKind::Grid) {
        let names_walls = options.symbols.wall.is_some() || options.symbols.floor.is_some();
        if !names_walls && !has_header(sheet, range) {
            let maze = borders::mazes(book, sheet, range).into_iter().next();
            candidates.extend(maze.map(|maze| of_borders(detector, &maze, is_named)));
        }
        let is_bare_editor = detector.is_named("EDITOR") && sheet.cells().len() < BARE_EDITOR && forced_kind.is_none();
        if candidates.is_empty() && (is_bare_editor || is_segment_table(sheet, range)) {
            return vec![Candidate::sure(InputKind::Segments, "it is a table of segments")];
        }
    }
    if forced_kind == Some(InputKind::Segments) {
        return candidates;
    }
    let single_marks = sheet.cells().iter().filter(|cell| sheet.text(cell).len() == 1);
    if candidates.is_empty()
        && (is_level || is_named && single_marks.take(MIN_SINGLE_MARKS).count() == MIN_SINGLE_MARKS)
    {
        return vec![Candidate::sure(InputKind::Grid, "its sheet is named for a map")];
    }
    candidates.extend(of_cells(detector, is_named));
    candidates
}

fn has_one_start(detector: &Detector<'_>, rect: Rect) -> bool {
    let sheet = detector.drawing().sheet;
    let means_start: Vec<bool> = sheet.texts().map(is_start).collect();
    means_start.contains(&true) && sheet.within(rect).filter(|cell| means_start[cell.text as usize]).count() == 1
}

fn of_borders(detector: &Detector<'_>, maze: &BorderMaze, is_named: bool) -> Candidate {
    let evidence = Evidence::default()
        .and("its borders make passages", 5.5 + MAP_PRIOR)
        .and("a border runs round it", 2.0 * maze.outline_share)
        .and_if(has_one_start(detector, maze.rect.grown(1)), "it has one start", HAS_START)
        .and_if(is_named, "its sheet is named for a map", NAMED + 2.0);
    Candidate { kind: InputKind::Segments, range: Some(maze.rect), evidence }
}

fn of_cells(detector: &Detector<'_>, is_named: bool) -> Option<Candidate> {
    let located = detector.located()?;
    let rect = located.rect;
    let drawing = detector.drawing();
    let sheet = drawing.sheet;
    let is_wall = |cell: &Cell| drawing.is_solid(cell) || cell.paint().is_some() && sheet.text(cell).is_empty();
    let outline = drawing.outline_share(rect, is_wall);
    let is_number: Vec<bool> = sheet.texts().map(|text| text.parse::<u32>().is_ok_and(|number| number > 0)).collect();
    let numbers = sheet.within(rect).filter(|cell| is_number[cell.text as usize]).count();
    let has_start = has_one_start(detector, rect);
    let is_drawn = has_start || rect.shorter_side() >= MIN_SIDE && sheet.within(rect).any(is_wall);
    let is_wanted =
        detector.forced_kind.is_some() || detector.options.input.implies_map || level_number(detector.name()).is_some();
    let is_room = outline >= WALLED && rect.shorter_side() >= MIN_ROOM_SIDE;
    let texts: FxHashSet<u32> = sheet.within(rect).map(|cell| cell.text).collect();
    let evidence = detector
        .general_evidence(rect)
        .and("it is drawn in cells", MAP_PRIOR)
        .and("it has a wall round it", 2.0 * outline)
        .and_if(is_room, "its walls make a room", 1.5)
        .and_if(has_start, "it has one start", HAS_START)
        .and_if(numbers as f64 >= SOLID * rect.area() as f64, "it is all numbers", -3.0)
        .and_if(!is_room && texts.len() > MAX_SYMBOLS, "it has more symbols than a map would", -3.0)
        .and_if(is_named && is_drawn, "its sheet is named for a map", NAMED + 2.0)
        .and_if(!is_wanted && detector.is_scattered(), "its marks are alike and scattered", -5.0);
    Some(Candidate { kind: InputKind::Grid, range: located.is_clear.then_some(rect), evidence })
}
