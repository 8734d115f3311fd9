//! Telling the scattered cells of a Life board from the walls of a map.

use super::drawing::{Drawing, commonest_paint};
use super::locate::{WALLED, is_start};
use crate::book::{Cell, Origin, Rect, TextId, number};
use crate::pixel::Rgb;

/// This many cells in a line are a wall; Life seldom has them.
const MIN_LINE: i32 = 4;
/// Even a ragged map has this share of its walls in straight lines.
const WALLS_IN_LINES: f64 = 0.6;
/// A narrower drawing has too few cells for lines, and is a map only if its outline is whole.
const MIN_SIDE_FOR_LINES: usize = 5;
/// A paint on this share of a range is its background. The walls of a map seldom cover so much.
const BACKGROUND: f64 = 0.75;
/// A large board is judged by a sample of about this many live cells.
const SAMPLE: usize = 2000;

/// The cells of a range that would be alive: those with a symbol, or if there are none, those with paint.
pub struct LiveCells<'a> {
    drawing: &'a Drawing<'a>,
    has_symbols: bool,
    /// The paint of the dead cells.
    background: Option<Rgb>,
    dead_symbol: Option<TextId>,
    pub cells: Vec<Cell>,
}

/// If two symbols fill a range, as ⬜ and ⬛ may, the one that is its background.
pub fn dead_symbol(drawing: &Drawing<'_>, rect: Rect) -> Option<TextId> {
    let mut counts: Vec<(TextId, usize)> = vec![];
    for cell in drawing.sheet.within(rect) {
        match counts.iter().position(|&(text, _)| text == cell.text) {
            Some(known) => counts[known].1 += 1,
            None if counts.len() < 2 && drawing.is_solid(cell) => counts.push((cell.text, 1)),
            None => return None,
        }
    }
    let [one, other] = counts[..] else { return None };
    let (text, count) = if one.1 > other.1 { one } else { other };
    (one.1 + other.1 == rect.area() && count as f64 >= BACKGROUND * rect.area() as f64).then_some(text)
}

impl<'a> LiveCells<'a> {
    pub fn new(drawing: &'a Drawing<'a>, rect: Rect) -> Self {
        let has_symbols = drawing.sheet.within(rect).any(|cell| drawing.is_solid(cell));
        let is_background =
            |&(_, count): &(Rgb, usize)| (BACKGROUND..1.0).contains(&(count as f64 / rect.area() as f64));
        let background =
            if has_symbols { None } else { commonest_paint(drawing.sheet.within(rect)).filter(is_background) };
        let background = background.map(|(paint, _)| paint);
        let dead_symbol = dead_symbol(drawing, rect);
        let mut live = Self { drawing, has_symbols, background, dead_symbol, cells: vec![] };
        live.cells = drawing.sheet.within(rect).filter(|&cell| live.has(cell)).collect();
        live
    }

    pub fn has(&self, cell: Cell) -> bool {
        if self.has_symbols {
            self.drawing.is_solid(cell) && Some(cell.text) != self.dead_symbol
        } else {
            self.drawing.is_mark(cell) && cell.paint().is_some() && cell.paint() != self.background
        }
    }

    /// Whether all the cells have the same symbol, or the same fill.
    pub fn are_alike(&self) -> bool {
        let Some(&first) = self.cells.first() else { return true };
        let text = |cell: Cell| self.drawing.sheet.text(cell);
        let has_same_symbol = |cell: Cell| {
            cell.text == first.text
                || text(cell).eq_ignore_ascii_case(text(first))
                || number(text(cell)).is_some_and(|own| Some(own) == number(text(first)))
        };
        let is_alike = |&cell: &Cell| has_same_symbol(cell) && (self.has_symbols || cell.paint() == first.paint());
        !is_start(text(first)) && self.cells.iter().all(is_alike)
    }

    /// Whether the cells are paint with an inside, as a picture has. In Life such cells die at once.
    pub fn is_solid_paint(&self) -> bool {
        let is_live = |cell: Cell, (down, across)| {
            self.drawing.sheet.beside(cell.at, down, across).is_some_and(|other| self.has(other))
        };
        let is_inside = |&&cell: &&Cell| [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().all(|side| is_live(cell, side));
        !self.has_symbols && self.cells.iter().take(SAMPLE).filter(is_inside).count() * 5 > self.cells.len().min(SAMPLE)
    }

    fn share_in_lines(&self) -> f64 {
        let run_from = |cell: Cell, down: i32, across: i32| {
            let at = |steps: i32| self.drawing.sheet.get(cell.at.moved(down * steps, across * steps)?);
            (1..MIN_LINE).take_while(|&steps| at(steps).is_some_and(|other| self.has(other))).count() as i32
        };
        let is_in_line = |cell: Cell| {
            let across = run_from(cell, 0, -1) + 1 + run_from(cell, 0, 1);
            let down = run_from(cell, -1, 0) + 1 + run_from(cell, 1, 0);
            across.max(down) >= MIN_LINE
        };
        let sample: Vec<Cell> = self.cells.iter().copied().step_by(self.cells.len() / SAMPLE + 1).collect();
        sample.iter().filter(|&&cell| is_in_line(cell)).count() as f64 / sample.len().max(1) as f64
    }
}

/// Whether a range has one kind of mark, no walled outline, and few straight walls.
pub fn is_like_life(drawing: &Drawing<'_>, rect: Rect) -> bool {
    // Blocks of formulas on a painted page are computed generations.
    let formulas = drawing.sheet.within(rect).filter(|cell| cell.origin == Origin::Formula).count();
    if formulas * 3 > rect.area() && drawing.outline_paint(rect).is_some() {
        return true;
    }
    let live = LiveCells::new(drawing, rect);
    // A marker or two on a painted drawing are not its cells.
    let has_only_markers =
        live.has_symbols && live.cells.len() < 3 && commonest_paint(drawing.sheet.within(rect)).is_some();
    if has_only_markers || !live.are_alike() || live.cells.is_empty() && live.background.is_some() {
        return false;
    }
    let outline = drawing.outline_share(rect, |cell| live.has(cell));
    if rect.shorter_side() < MIN_SIDE_FOR_LINES {
        return outline < 1.0;
    }
    outline < WALLED && live.share_in_lines() < WALLS_IN_LINES
}
