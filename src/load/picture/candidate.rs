//! Scoring a sheet as a picture.

use std::collections::HashSet;

use crate::book::{Naming, Rect};
use crate::load::candidates::{Candidate, Detector};
use crate::load::evidence::Evidence;
use crate::pixel::Rgb;
use crate::settings::InputKind;

/// A fully painted range with more colours than this is not a map.
pub const MAX_MAP_PAINTS: usize = 24;
/// Fewer painted cells are a heading or a highlight.
const MIN_PAINTED: usize = 9;
const SHEET_NAMES: [&str; 6] = ["art", "sprite", "sprites", "tiles", "picture", "image"];

pub fn candidate(detector: &Detector<'_>) -> Option<Candidate> {
    let Detector { sheet, options, .. } = *detector;
    let candidate = |rect, evidence| Some(Candidate { kind: InputKind::Picture, range: Some(rect), evidence });
    let painted = || sheet.cells().iter().filter(|cell| cell.shown.is_some());
    let count = painted().count();
    let is_frame = matches!(Naming::of_sheet(detector.name()), Some(Naming::Single | Naming::Frames));
    if is_frame || detector.book.is_ours(detector.name()) && count > 0 {
        return Some(Candidate::sure(InputKind::Picture, "it is one of our frames"));
    }
    let rect = options.input.range.or(Rect::around(painted().map(|cell| cell.at)))?;
    if detector.forced_kind.is_some() {
        // A log scale keeps every weight below `SURE`, so that all sheets are compared.
        return candidate(rect, Evidence::default().and("it has the most paint", (count.max(1) as f64).log10()));
    }
    if options.input.implies_map || count < MIN_PAINTED {
        return None;
    }
    let colours: HashSet<Rgb> = painted().filter_map(|cell| cell.shown).collect();
    let is_only_paint = painted().filter(|cell| cell.text == 0).count() * 10 >= count * 9;
    let has_art_name = SHEET_NAMES.iter().any(|name| detector.is_named(name));
    let by_rule = painted().filter(|cell| cell.shown != cell.fill).count();
    // Where conditional formats colour numbers, a number left white is part of the picture too.
    let covered = if by_rule >= MIN_PAINTED { sheet.within(rect).count() } else { count };
    let evidence = detector
        .general_evidence(rect)
        .and("it has several colours", colours.len().min(MAX_MAP_PAINTS) as f64 / 8.0)
        .and_if(is_only_paint && colours.len() > MAX_MAP_PAINTS, "it has more colours than a map would", 3.0)
        .and_if(is_only_paint && colours.len() > 2 && has_art_name, "its sheet is named for art", 5.5)
        .and_if(by_rule >= MIN_PAINTED, "rules paint its cells", 1.0)
        .and("most of its range is bare", (2.0 * covered as f64 / rect.area() as f64).min(1.0) * 2.0 - 2.0);
    candidate(rect, evidence)
}
