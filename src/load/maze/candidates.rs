//! How well a sheet is explained as a map: a grid, a table of segments, or cell borders.

use super::borders;
use super::grid::census::Census;
use super::grid::explanations::{Explanation, MAX_CELLS, Verdict, verdict};
use super::grid::meanings::Resolver;
use super::grid::structure::Shape;
use super::legend::Legend;
use super::level_names::{is_level_name, level_number};
use super::levels::level_sheet;
use super::segments::locate::{has_header, is_joined_up, is_segment_table};
use crate::book::{Cell, Naming, Rect, number, same_name};
use crate::load::candidates::{Candidate, Detector, Fit, asks_for_life};
use crate::load::drawing::commonest_paint;
use crate::load::locate::{MAX_SWATCH, MIN_SIDE, WALLED, is_start};
use crate::load::options::SymbolOptions;
use crate::problem::Diagnostics;
use crate::settings::InputKind;

/// A sheet with a map's name and this many one-character cells is certainly a map.
const MIN_SINGLE_MARKS: usize = 12;
/// An `EDITOR` sheet with fewer cells is an empty table of segments.
const BARE_EDITOR: usize = 8;
/// A painted map has nearly all its floor in one colour, where a picture has shading.
const PLAIN_FLOOR: f64 = 0.8;
/// A start, an exit, and their samples in a key.
const MAX_PAINTED_MARKERS: usize = 4;
const NAMED: &str = "its sheet is named for a map";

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
        let maze = (!names_walls && !has_header(sheet, range)).then(|| borders::mazes(book, sheet, range));
        if let Some(maze) = maze.into_iter().flatten().next() {
            let (kind, reason) = (InputKind::Segments, "its borders make passages");
            return vec![Candidate { kind, range: Some(maze.rect), fit: Fit::Sure, reason }];
        }
        let is_bare_editor = detector.is_named("EDITOR") && sheet.cell_count() < BARE_EDITOR && forced_kind.is_none();
        if is_bare_editor || is_segment_table(sheet, range) {
            let table = Candidate::named(InputKind::Segments, "it is a table of segments");
            let has_other_headers = || detector.located().is_some_and(|main| detector.is_table(main.rect));
            if is_named || forced_kind.is_some() || is_joined_up(sheet, range, has_other_headers) {
                return vec![table];
            }
            candidates.push(Candidate { fit: Fit::Possible, ..table });
        }
    }
    if forced_kind == Some(InputKind::Segments) {
        return candidates;
    }
    let single_marks = sheet.cells().filter(|&cell| sheet.text(cell).len() == 1);
    if is_level || is_named && single_marks.take(MIN_SINGLE_MARKS).count() == MIN_SINGLE_MARKS {
        return vec![Candidate::named(InputKind::Grid, NAMED)];
    }
    if let Some(located) = detector.located() {
        let (fit, reason) = fit_of_cells(detector, located.rect, is_named && !detector.is_named("EDITOR"));
        candidates.push(Candidate {
            kind: InputKind::Grid,
            range: located.is_clear.then_some(located.rect),
            fit,
            reason,
        });
    }
    candidates
}

fn fit_of_cells(detector: &Detector<'_>, rect: Rect, is_named: bool) -> (Fit, &'static str) {
    let drawing = detector.drawing();
    let sheet = drawing.sheet;
    let means_start: Vec<bool> = sheet.texts().map(is_start).collect();
    let has_start =
        means_start.contains(&true) && sheet.within(rect).filter(|cell| means_start[cell.text as usize]).count() == 1;
    let is_wall = |cell: Cell| drawing.is_solid(cell) || cell.paint().is_some() && sheet.text(cell).is_empty();
    if is_named && (has_start || rect.shorter_side() >= MIN_SIDE && sheet.within(rect).any(is_wall)) {
        return (Fit::Sure, NAMED);
    }
    let is_wanted = detector.forced_kind.is_some()
        || detector.options.input.implies_map
        || level_number(detector.name()).is_some() && !detector.is_named("EDITOR");
    let doubtful = (if is_wanted { Fit::Likely } else { Fit::Possible }, "it is drawn in cells");
    if detector.is_table(rect) {
        return (Fit::Possible, doubtful.1);
    }
    let has_outline = drawing.outline_share(rect, |cell| drawing.is_solid(cell)) >= WALLED;
    if has_start {
        return (if has_outline { Fit::Sure } else { Fit::Likely }, "it has one start");
    }
    if rect.shorter_side() < MIN_SIDE || !sheet.can_afford_search(rect) {
        return doubtful;
    }
    if rect.area() > MAX_CELLS {
        return if has_outline || !detector.is_scattered() && sheet.within(rect).any(|cell| drawing.is_solid(cell)) {
            (Fit::Likely, "it has a wall round it")
        } else {
            doubtful
        };
    }

    let census = Census::take(drawing, rect, false, &mut Diagnostics::default());
    let legend = Legend::default();
    let resolver = Resolver::new(&census, &legend, None, false, &[]);
    let (Explanation { walls, structure, is_conventional, .. }, is_manual) =
        match verdict(&resolver, &SymbolOptions::default(), false) {
            Verdict::Manual { own, .. } => (own, true),
            Verdict::Other { taken, .. } => (taken, false),
            Verdict::Unsure(mut candidates) => (candidates.remove(0), false),
        };
    let symbols = || census.symbols.iter().zip(&walls).filter(|(symbol, _)| symbol.count > 0);
    let floors = || symbols().filter(|(_, is_wall)| !**is_wall).map(|(symbol, _)| symbol.count);
    let has_plain_floor = floors().max().unwrap_or(0) as f64 >= PLAIN_FLOOR * floors().sum::<usize>() as f64;
    let is_all_paint = symbols().all(|(symbol, _)| symbol.text.is_empty());
    let is_all_numbers = symbols().all(|(symbol, _)| number(&symbol.text).is_some());
    let (main, _) = commonest_paint(sheet.cells()).unzip();
    let other_paint = sheet.cells().filter(|cell| cell.paint().is_some() && cell.paint() != main);
    let has_colours = !structure.is_enclosed && other_paint.count() > MAX_PAINTED_MARKERS;
    let is_silhouette = walls[0] && structure.shape == Shape::Field;
    let may_be_picture = is_all_paint && (!has_plain_floor || has_colours || is_silhouette || census.has_thick(&walls));
    match structure.shape {
        // The marks of a route are alike and scattered too.
        _ if !structure.is_whole_maze() && detector.is_scattered() => doubtful,
        Shape::Maze if rect.shorter_side() > MAX_SWATCH && !(is_all_paint && census.has_thick(&walls)) => {
            (Fit::Sure, "its walls enclose corridors")
        }
        _ if may_be_picture || is_all_numbers && census.are_jumbled(&walls) => doubtful,
        Shape::Maze | Shape::Rooms if structure.is_enclosed && (is_manual || has_plain_floor || !is_all_numbers) => {
            (Fit::Likely, "its walls enclose its floor")
        }
        Shape::Broken if has_outline && structure.is_enclosed && has_plain_floor && !structure.is_unplayable => {
            (Fit::Likely, "it has a wall round it")
        }
        // A part of a maze is in pieces.
        Shape::Broken if is_conventional && !is_all_numbers && !structure.is_unplayable => {
            (Fit::Likely, "it is drawn with the usual signs for walls")
        }
        Shape::Broken => doubtful,
        Shape::Field if !structure.is_enclosed && !is_conventional && !census.has_main_mark() => doubtful,
        // In a table of numbers, some number is nearly always scattered as obstacles would be.
        _ if is_all_numbers && !(is_manual && has_plain_floor) && !is_conventional => doubtful,
        _ => (Fit::Likely, "its floor is connected"),
    }
}
