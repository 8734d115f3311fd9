//! How well a sheet is explained as a Life board.

use super::board::{self, Cue, SHEET, is_live_mark};
use super::rule::may_have_states;
use crate::book::{Format, Naming, Rect};
use crate::load::candidates::{Candidate, Detector, Fit, asks_for_life};
use crate::load::locate::{MIN_SIDE, WALLED};
use crate::load::scatter::{LiveCells, is_like_life};
use crate::settings::InputKind;

/// Fewer cells than this die at once.
const MIN_ALIVE: usize = 3;
/// A walled drawing of more cells than this is a map, and searching it for a board would only take time.
const MAX_AMBIGUOUS_AREA: usize = 100_000;
const WORDS: [&str; 7] = ["game of life", "conway", "generation", "glider", "blinker", "neighbo", "alive"];
/// Only this many of a sheet's texts are searched for `WORDS`.
const TEXTS_SEARCHED: usize = 2000;

/// `is_map_sheet` is whether the sheet has a level's name.
pub fn candidate(detector: &Detector<'_>, is_map_sheet: bool) -> Option<Candidate> {
    let Detector { book, options, .. } = *detector;
    let is_forced = detector.forced_kind.is_some() || asks_for_life(book, options);
    let is_named = detector.is_named(SHEET);
    if Naming::of_sheet(detector.name()) == Some(Naming::Generations) {
        return Some(Candidate::named(InputKind::Life, "it is one of our generations"));
    }
    if !is_forced && !is_named && (is_map_sheet || options.input.implies_map || is_plainly_not_life(detector)) {
        return None;
    }
    let drawing = detector.drawing();
    let found = match options.input.range {
        Some(range) => Ok((range, Cue::Known)),
        None => board::find(drawing, book, detector.sheet),
    };
    let main = detector.located().map(|main| main.rect);
    // With several boards, the loader will report the ambiguity.
    let (rect, cue) = found.as_ref().ok().copied().or(main.map(|main| (main, Cue::Zeros)))?;
    let is_marked_out = cue != Cue::Nothing;
    let drawn = if is_marked_out { rect } else { main? };
    let live = LiveCells::new(drawing, drawn);
    let has_life = live.cells.len() >= MIN_ALIVE;
    let are_alike = live.are_alike();
    let is_whole_drawing = main.is_none_or(|main| main.area() <= drawn.area());
    // A small box beside a map holds its key, whatever that looks like.
    let is_main = main.is_none_or(|main| main.distance(drawn) == 0 || main.area() < drawn.area());
    let is_scattered = detector.is_scattered() || is_marked_out && has_life && is_main && is_like_life(drawing, drawn);
    let outline = drawing.outline_share(rect, |cell| is_live_mark(drawing, cell) && live.has(cell));
    let is_clear_board = is_marked_out && !drawing.sheet.within(rect).any(|cell| drawing.is_prose(cell));
    let is_on_page = (is_scattered || has_life && are_alike)
        && cue == Cue::Border
        && main.is_some_and(|main| is_page_round(main, rect));
    let awaits_life = is_named && is_clear_board;
    let has_states = may_have_states(book, options);
    let is_about_life = mentions_life(detector);
    let is_wanted = is_forced || is_named || is_about_life;
    if !is_wanted && (!has_life || drawn.shorter_side() < MIN_SIDE && !is_whole_drawing) {
        return None;
    }
    let is_walled = outline >= WALLED && !has_states && rect.inset([1; 4]).is_some();
    let is_board = !is_walled && (is_scattered || has_life && is_main && (are_alike || has_states));
    let (fit, reason) = match is_board && !detector.is_table(drawn) {
        true if is_named => (Fit::Named, "its sheet is called start"),
        _ if awaits_life && (!is_walled || cue == Cue::Known) => (Fit::Named, "its sheet is called start"),
        true if is_about_life && has_life => (Fit::Sure, "its words are about Life"),
        true if is_on_page => (Fit::Sure, "the paint round it is only the page"),
        true if is_scattered && has_life && !live.is_solid_paint() => {
            (Fit::Likely, "its marks are alike and scattered")
        }
        true if is_forced => (Fit::Likely, "its marks are alike"),
        _ if is_wanted || is_board => (Fit::Possible, "the command or a setting asks for Life"),
        _ => return None,
    };
    Some(Candidate { kind: InputKind::Life, range: found.is_ok().then_some(rect), fit, reason })
}

fn is_plainly_not_life(detector: &Detector<'_>) -> bool {
    let drawing = detector.drawing();
    let is_huge_map = |rect: Rect| {
        rect.area() > MAX_AMBIGUOUS_AREA && drawing.outline_share(rect, |cell| drawing.is_solid(cell)) >= WALLED
    };
    let is_frame = detector.book.is_output(detector.name());
    is_frame || detector.book.format == Format::Cub || detector.located().is_some_and(|main| is_huge_map(main.rect))
}

/// Whether the `main` drawing contains the `board` with a wide margin, and so is only a painted page.
fn is_page_round(main: Rect, board: Rect) -> bool {
    main.union(board) == main && 2 * main.area() >= 3 * board.area()
}

fn mentions_life(detector: &Detector<'_>) -> bool {
    let name = detector.name().to_lowercase();
    let mut texts = detector.sheet.texts().take(TEXTS_SEARCHED).map(str::to_lowercase);
    name.contains("life") || name == "gol" || texts.any(|text| WORDS.iter().any(|word| text.contains(word)))
}
