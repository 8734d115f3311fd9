//! Finding a Life board on a sheet.

use std::collections::HashSet;

use crate::book::borders::Borders;
use crate::book::{At, Block, Book, Cell, Naming, Origin, Rect, Sheet};
use crate::load::blocks::MAX_BLOCKS;
use crate::load::drawing::Drawing;
use crate::load::evidence::sorted_descending;
use crate::load::scatter::dead_symbol;
use crate::problem::{Fault, Message, Result};

pub const SHEET: &str = "start";
pub const DEFAULT_BOARD: Rect = Rect { first: At::B2, last: At::new(30, 30) };
/// A smaller patch of paint is a heading or a key.
const MIN_PAINTED_SIDE: usize = 4;
/// The share of a board's outline that must be filled. It allows for a missed cell.
const MIN_FILLED_OUTLINE: f64 = 0.95;

pub fn is_exported(book: &Book, sheet_name: &str) -> bool {
    book.is_ours(sheet_name) || Naming::of_sheet(sheet_name) == Some(Naming::Generations)
}

pub fn is_live_mark(drawing: &Drawing<'_>, cell: Cell) -> bool {
    drawing.is_solid(cell)
        && !["-", "_", "dead", "empty"].iter().any(|dead| drawing.sheet.text(cell).eq_ignore_ascii_case(dead))
}

/// How a board's range was recognised.
#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    /// A setting gives the range, or sheetcast wrote the sheet.
    Known,
    Zeros,
    Border,
    Fill,
    Frame,
    Nothing,
}

impl Cue {
    pub fn words(self) -> Option<&'static str> {
        Some(match self {
            Self::Known => return None,
            Self::Zeros => "its dead cells are written out",
            Self::Border => "a border runs round it",
            Self::Fill => "it is filled",
            Self::Frame => "a painted frame runs round it",
            Self::Nothing => "none is marked out, so it is the usual one, grown to hold every live cell",
        })
    }
}

/// The board's range, and how it was recognised. `drawing` is of the `original` sheet after `expand_cells`.
pub fn find(drawing: &Drawing<'_>, book: &Book, original: &Sheet) -> Result<(Rect, Cue)> {
    let sheet = drawing.sheet;
    if is_exported(book, sheet.name().unwrap_or_default()) {
        let filled = sheet.cells().filter(|cell| cell.fill.is_some());
        if let Some(rect) =
            Rect::around(filled.clone().map(|cell| cell.at)).filter(|rect| rect.area() == filled.count())
        {
            return Ok((rect, Cue::Known));
        }
    }
    if let Some(rect) = written_out(drawing)? {
        return Ok((rect, Cue::Zeros));
    }
    let live = drawing.cluster_bounds(&drawing.blocks(|cell| is_live_mark(drawing, cell)));
    let holds_live = |rect: &Rect| live.is_none_or(|live| rect.distance(live) == 0);
    let boxes = book.borders(original).map(Borders::boxes).unwrap_or_default();
    if let Some(rect) = boxed(drawing, boxes, holds_live) {
        return Ok((rect, Cue::Border));
    }
    let painted =
        drawing.blocks(|cell| cell.fill.is_some() && !drawing.is_annotation(cell) || is_live_mark(drawing, cell));
    let is_board = |rect: &Rect| {
        let is_unmarked_paint = |cell: Cell| cell.fill.is_some() && !is_live_mark(drawing, cell);
        rect.shorter_side() >= MIN_PAINTED_SIDE
            && drawing.outline_share(*rect, |cell| cell.fill.is_some()) > MIN_FILLED_OUTLINE
            && sheet.within(*rect).any(is_unmarked_paint)
    };
    if let Some(rect) = painted.iter().take(MAX_BLOCKS).map(|block| block.rect).filter(holds_live).find(is_board) {
        return Ok(inside_frame(drawing, rect).map_or((rect, Cue::Fill), |inner| (inner, Cue::Frame)));
    }
    let drawn = near_cluster(drawing, |cell| is_live_mark(drawing, cell))
        .or_else(|| near_cluster(drawing, |cell| drawing.is_mark(cell)));
    Ok((drawn.map_or(DEFAULT_BOARD, |drawn| drawn.union(DEFAULT_BOARD)), Cue::Nothing))
}

/// The largest bordered box, or one of similar size with live cells if the largest has none.
fn boxed(drawing: &Drawing<'_>, boxes: Vec<Rect>, holds_live: impl Fn(&Rect) -> bool) -> Option<Rect> {
    /// A box with less than this share of the largest's area holds a sample or a key.
    const MIN_SHARE: f64 = 0.2;
    let sheet = drawing.sheet;
    let mut boxes = sorted_descending(boxes, |rect| rect.area() as f64);
    // A ruled grid also yields a smaller box from each top or left edge cell to its last cell. Drop those.
    let mut ends = HashSet::new();
    boxes.retain(|rect| ends.insert(rect.last));
    let largest = *boxes.first()?;
    let is_live = |cell: Cell| is_live_mark(drawing, cell);
    let mut large =
        boxes.into_iter().take(MAX_BLOCKS).filter(|rect| rect.area() as f64 >= largest.area() as f64 * MIN_SHARE);
    let painted = sheet.within(largest).filter_map(Cell::paint).count();
    let is_painted_in = painted > sheet.cells().filter(|&cell| is_live(cell)).count();
    let with_life = large.find(|rect| sheet.within(*rect).any(is_live));
    with_life.or((holds_live(&largest) || is_painted_in).then_some(largest))
}

/// The only block whose dead cells are written out, such as ones and zeros, if there is one.
fn written_out(drawing: &Drawing<'_>) -> Result<Option<Rect>> {
    let sheet = drawing.sheet;
    let mut filled = drawing
        .blocks(|cell| drawing.has_value(cell) && !sheet.text(cell).is_empty() || cell.origin == Origin::NoResult);
    filled.sort_by_key(|block| block.rect.first);
    // A blank line in a text file, or one that splits off a strip too thin to be a board, is a row of the board.
    filled.dedup_by(|below, above| {
        let is_aligned = (above.rect.first.col, above.rect.last.col) == (below.rect.first.col, below.rect.last.col);
        let is_part = is_aligned
            && above.rect.distance(below.rect) == 2
            && (sheet.name().is_none() || above.rect.height().min(below.rect.height()) < 3);
        if is_part {
            *above =
                Block { rect: above.rect.union(below.rect), marks: above.marks + below.marks + above.rect.width() };
        }
        is_part
    });
    // A written-out board is mostly full, has dead cells, and is not much smaller than another block.
    let is_zero = |cell: Cell| drawing.has_value(cell) && !is_live_mark(drawing, cell);
    let is_one_merged_cell = |rect: Rect| sheet.within(rect).filter(|cell| cell.origin != Origin::Merged).count() == 1;
    let has_dead = |rect: Rect| sheet.within(rect).any(is_zero) || dead_symbol(drawing, rect).is_some();
    let has_zero = |rect: Rect| has_dead(rect) && !is_one_merged_cell(rect);
    filled.retain(|block| block.marks * 2 > block.rect.area() && block.marks >= 3 && has_zero(block.rect));
    let max = filled.iter().map(|block| block.marks).max().unwrap_or(0);
    filled.retain(|block| block.marks * 2 > max);
    // Among blocks of formulas, the typed block is the first generation.
    let is_typed = |rect: Rect| sheet.within(rect).all(|cell| cell.origin == Origin::Typed);
    if filled.iter().any(|block| is_typed(block.rect)) {
        filled.retain(|block| is_typed(block.rect));
    }
    if let [one, other, ..] = filled[..] {
        let cause = format!("there are {} boards here, such as {} and {}", filled.len(), one.rect, other.rect);
        let help = Message::from("choose one: ")
            + Message::setting("range", one.rect)
            + " or "
            + Message::setting("range", other.rect);
        return Err(sheet.place().cell(other.rect.first).problem(Fault::Ambiguous, cause, help));
    }
    Ok(filled.first().map(|block| block.rect))
}

/// The bounds of the cells that pass `test`, ignoring outliers too far away for any board to reach.
fn near_cluster(drawing: &Drawing<'_>, test: impl Fn(Cell) -> bool) -> Option<Rect> {
    const REACH: u32 = 4096;
    let mut rects: Vec<Rect> = drawing.blocks(test).iter().map(|block| block.rect).collect();
    let main = *rects.first()?;
    rects.sort_by_key(|rect| rect.distance(main));
    rects.into_iter().reduce(|all, next| if all.distance(next) <= REACH { all.union(next) } else { all })
}

/// The range inside a painted frame, unless the outline is simply the board's background colour.
fn inside_frame(drawing: &Drawing<'_>, rect: Rect) -> Option<Rect> {
    let frame = drawing.outline_paint(rect)?;
    let inner = drawing.inside_paint(rect, frame)?;
    let is_frame_colour = |cell: &Cell| cell.paint() == Some(frame);
    let is_ring = rect.inset([1; 4]) == Some(inner) || inner.shorter_side() >= 5;
    (is_ring && inner != rect && drawing.sheet.within(inner).filter(is_frame_colour).count() * 4 < inner.area())
        .then_some(inner)
}
