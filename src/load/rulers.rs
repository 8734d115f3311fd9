//! Rulers: the lines of numbers, letters or labels that count a drawing's rows and columns.

use super::drawing::Drawing;
use crate::book::{At, Cell, Rect, Sheet, number};

/// Added to the value of a letter or label, so that a ruler of them is not mistaken for walls 1 to 9.
const PAST_ANY_WALL: f64 = 100.0;
const MIN_STEPS: usize = 3;
/// A longer number in a cell is a row of a map, typed whole.
const MAX_COUNTED: f64 = 1e5;

/// The number in a label such as `R0`, `x=3` or `Row 12`.
fn labelled_count(text: &str) -> Option<f64> {
    const MAX_LABEL: usize = "column".len();
    let (label, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let label = label.trim_end_matches([' ', '=', '_', '.']);
    let is_label = (1..=MAX_LABEL).contains(&label.chars().count()) && label.chars().all(char::is_alphabetic);
    digits.parse::<u32>().ok().filter(|_| is_label).map(|count| f64::from(count) + PAST_ANY_WALL)
}

fn count_of(text: &str) -> Option<f64> {
    let as_column = || At::parse(&format!("{text}1")).map(|at| f64::from(at.col) + PAST_ANY_WALL);
    number(text).or_else(|| labelled_count(text)).or_else(as_column)
}

fn goes_in_even_steps(counts: &[Option<f64>]) -> bool {
    const EPSILON: f64 = 1e-9;
    if counts.len() < MIN_STEPS {
        return false;
    }
    let step = |pair: &[Option<f64>]| Some(pair[1]? - pair[0]?);
    let Some(usual) = step(&counts[counts.len() / 2..]).filter(|&step| step != 0.0) else { return false };
    let bad_steps =
        counts.windows(2).filter(|pair| step(pair).is_none_or(|step| (step - usual).abs() > EPSILON)).count();
    // A long ruler may have a typo, but walls that cycle through 1 to 9 are not a ruler.
    let is_long = counts.iter().flatten().any(|count| count.abs() > 9.0);
    bad_steps <= if is_long { counts.len() / 10 } else { 0 }
}

/// A ruler such as `01234567890` over ASCII art. Walls that cycle go from 9 to 1, not to 0.
fn counts_in_last_digits(counts: &[Option<f64>]) -> bool {
    let follows = |pair: &[Option<f64>]| pair[0].is_some_and(|count| pair[1] == Some((count + 1.0) % 10.0));
    counts.len() > 10 && counts.windows(2).all(follows)
}

/// Whether a cell is one of three vertically adjacent numbers in even steps.
pub fn is_in_ruler(sheet: &Sheet, at: At) -> bool {
    let count = |down: i32| number(sheet.text_at(at.moved(down, 0)?)).filter(|count| count.abs() < MAX_COUNTED);
    (-2..=0).any(|top| goes_in_even_steps(&[count(top), count(top + 1), count(top + 2)]))
}

/// Whether a column only numbers the rows of a table, from 0 or 1, as far as it goes or for `max_rows`.
pub fn numbers_rows(sheet: &Sheet, top: At, max_rows: usize) -> bool {
    let counts: Vec<f64> = (0..max_rows).map_while(|down| number(sheet.text_at(top.plus(down, 0)))).collect();
    counts.len() >= MIN_STEPS
        && [0.0, 1.0].contains(&counts[0])
        && counts.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
}

#[derive(Clone, Copy, PartialEq)]
enum LineKind {
    Drawn,
    /// The line counts, but could also be walls 1 to 9.
    Doubtful,
    Ruler,
}

fn classify(drawing: &Drawing<'_>, line: Rect) -> LineKind {
    /// A ruler may leave out a corner and a wall at each end.
    const MAX_MISSING: usize = 4;
    let sheet = drawing.sheet;
    let has_count = |&cell: &Cell| drawing.has_value(cell) || labelled_count(sheet.text(cell)).is_some();
    let texts: Vec<&str> =
        sheet.within(line).filter(has_count).map(|cell| sheet.text(cell)).filter(|text| !text.is_empty()).collect();
    if texts.iter().all(|text| (drawing.is_content)(text)) {
        return LineKind::Drawn;
    }
    let mut counts: Vec<Option<f64>> = texts.into_iter().map(count_of).collect();
    if counts_in_last_digits(&counts) {
        return LineKind::Ruler;
    }
    // The corner, where two rulers meet, may hold anything.
    if counts.len() > MIN_STEPS + 1 && !goes_in_even_steps(&counts) {
        counts.remove(0);
    }
    if !goes_in_even_steps(&counts) || counts.len() + MAX_MISSING < line.area() {
        LineKind::Drawn
    } else if counts.len() > MIN_STEPS && counts.iter().flatten().any(|count| !(1.0..=9.0).contains(count)) {
        LineKind::Ruler
    } else {
        LineKind::Doubtful
    }
}

pub fn is_ruler(drawing: &Drawing<'_>, line: Rect) -> bool {
    classify(drawing, line) == LineKind::Ruler
}

/// Whether the next line in from one side of a range is all wall.
fn is_before_wall(drawing: &Drawing<'_>, rect: Rect, side: usize) -> bool {
    let inner = rect.inset(std::array::from_fn(|other| u32::from(other == side)));
    let is_wall = |line: Rect| drawing.sheet.within(line).filter(|&cell| drawing.is_solid(cell)).count() == line.area();
    inner.is_some_and(|inner| is_wall(inner.sides()[side]))
}

/// Tiled writes -1 for an empty tile, and no rulers. Its tiles often count upwards.
fn is_tile_layer(sheet: &Sheet, rect: Rect) -> bool {
    let empty_tiles = sheet.within(rect).filter(|&cell| sheet.text(cell) == "-1").count();
    empty_tiles > rect.width().max(rect.height())
}

/// Whether each value is its cell's number in reading order, so that every side counts and none is a ruler.
fn is_numbered_throughout(drawing: &Drawing<'_>, rect: Rect) -> bool {
    /// A start and an exit.
    const MAX_MARKERS: usize = 2;
    let sheet = drawing.sheet;
    let offsets_in = |part: Rect| {
        let values = sheet.within(part).filter(|&cell| drawing.has_value(cell));
        values.map(|cell| Some(number(sheet.text(cell))? - rect.index(cell.at) as f64))
    };
    let first = offsets_in(rect).next().flatten();
    first.is_some()
        && rect.shorter_side() >= MIN_STEPS
        && offsets_in(rect.sides()[1]).any(|offset| offset == first)
        && offsets_in(rect).filter(|&offset| offset != first).nth(MAX_MARKERS).is_none()
}

/// Trims the rulers from a range's sides; none if nothing remains.
pub fn trimmed(drawing: &Drawing<'_>, mut rect: Rect) -> Option<Rect> {
    if is_numbered_throughout(drawing, rect) {
        return Some(rect);
    }
    loop {
        let lines = rect.sides().map(|side| classify(drawing, side));
        let counts = |sides: &[LineKind]| sides.iter().any(|&line| line != LineKind::Drawn);
        let counts_both_ways = counts(&lines[..2]) && counts(&lines[2..]);
        let is_ruler = |side: usize| match lines[side] {
            LineKind::Drawn => false,
            LineKind::Doubtful => counts_both_ways || is_before_wall(drawing, rect, side),
            LineKind::Ruler => counts_both_ways || !is_tile_layer(drawing.sheet, rect),
        };
        let inset = std::array::from_fn(|side| u32::from(is_ruler(side)));
        if inset == [0; 4] {
            return Some(rect);
        }
        rect = rect.inset(inset)?;
        // A ruler may run on past what it measures.
        let drawn = drawing.sheet.within(rect).filter(|&cell| drawing.is_mark(cell));
        rect.last = Rect::around(drawn.map(|cell| cell.at))?.last;
    }
}
