//! How well a sheet is explained as a picture.

use std::collections::HashSet;

use crate::book::{Naming, Rect};
use crate::load::candidates::{Candidate, Detector, Fit};
use crate::load::locate::MIN_SIDE;
use crate::pixel::Rgb;
use crate::settings::InputKind;

/// A fully painted range with more colours than this is not a map.
pub const MAX_MAP_PAINTS: usize = 24;
/// Fewer painted cells are a heading or a highlight.
const MIN_PAINTED: usize = 9;

pub fn candidate(detector: &Detector<'_>) -> Option<Candidate> {
    let Detector { sheet, options, .. } = *detector;
    let painted = || sheet.cells().filter(|cell| cell.shown.is_some());
    let count = painted().count();
    let is_frame = matches!(Naming::of_sheet(detector.name()), Some(Naming::Single | Naming::Frames));
    if is_frame || detector.book.is_ours(detector.name()) && count > 0 {
        return Some(Candidate::named(InputKind::Picture, "it is one of our frames"));
    }
    let rect = options.input.range.or(Rect::around(painted().map(|cell| cell.at)))?;
    let is_forced = detector.forced_kind.is_some();
    if !is_forced && (options.input.implies_map || count < MIN_PAINTED) {
        return None;
    }
    let colours: HashSet<Rgb> = painted().filter_map(|cell| cell.shown).collect();
    // A number that a rule has painted is a pixel, and a word on a fill is a table's.
    let pixels = painted().filter(|cell| cell.text == 0 || cell.shown != cell.fill).count();
    let has_entries = sheet.within(rect).filter(|cell| cell.shown.is_none()).count() > count;
    let is_only_paint = pixels * 10 >= count * 9 && !has_entries && rect.shorter_side() >= MIN_SIDE;
    let (fit, reason) = match is_only_paint {
        _ if is_forced => (Fit::Likely, "it has the most paint"),
        true if colours.len() > MAX_MAP_PAINTS => (Fit::Sure, "it has more colours than a map would"),
        true if !detector.is_table(rect) => (Fit::Likely, "it is all paint, and no map"),
        _ => (Fit::Possible, "it is painted"),
    };
    Some(Candidate { kind: InputKind::Picture, range: Some(rect), fit, reason })
}
