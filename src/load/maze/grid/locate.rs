//! Finding the range that a map is in.

use crate::book::{Block, Cell, Origin, Rect, Sheet, number};
use crate::load::drawing::{Drawing, MOST_BLOCKS, is_map_word};
use crate::load::split_rows::split_rows;
use crate::problem::{Fault, Result};

/// A block with this share of its outline drawn is a walled map, gates and all.
const WALLED: f64 = 0.75;
/// A wall, a cell of floor and a wall.
const LEAST_SIDE: usize = 3;
/// So many cells in a row are a wall; Life seldom has them.
const LEAST_LINE: usize = 4;
/// A large board is judged by about so many of its live cells.
const SAMPLE: usize = 2000;

/// Whether a text can only mean where the player starts.
fn is_start(text: &str) -> bool {
    ["p", "player", "start"].iter().any(|start| text.eq_ignore_ascii_case(start))
}

/// The map on a sheet; none if nothing is drawn. Fails if there are several and nothing tells them apart.
pub fn locate(drawing: &Drawing<'_>) -> Result<Option<Rect>> {
    let is_walled = |block: &Block, test: &dyn Fn(&Cell) -> bool| {
        block.rect.width().min(block.rect.height()) >= LEAST_SIDE && drawing.outline_share(block.rect, test) >= WALLED
    };
    // Walls of symbols come first, because paint around them is only decoration.
    let mut blocks = rejoined(drawing, drawing.blocks(|cell| drawing.has_value(cell)));
    if blocks.first().is_some_and(|block| is_walled(block, &|cell| drawing.is_solid(cell))) {
        blocks.retain(|block| is_walled(block, &|cell| drawing.is_solid(cell)));
        return choose(drawing, &blocks).map(Some);
    }
    let blocks = rejoined(drawing, drawing.blocks(|cell| drawing.is_mark(cell)));
    let is_whole = |block: &&Block| is_walled(block, &|cell| drawing.is_mark(cell)) || encloses(drawing, block.rect);
    if blocks.first().filter(is_whole).is_none() {
        return Ok(drawing.gathered(&blocks));
    }
    let whole: Vec<Block> = blocks.iter().take(MOST_BLOCKS).filter(is_whole).copied().collect();
    choose(drawing, &whole).map(|rect| Some(without_backdrop(drawing, rect)))
}

/// Doorways can cut a room's wall into pieces. A piece belongs to the largest if together they are better walled.
fn rejoined(drawing: &Drawing<'_>, mut blocks: Vec<Block>) -> Vec<Block> {
    const WIDEST_DOORWAY: u32 = 8;
    let walled = |rect: Rect| drawing.outline_share(rect, |cell| drawing.is_mark(cell));
    while let Some(&Block { rect: main, .. }) = blocks.first() {
        let own = walled(main);
        let completes =
            |other: &Block| main.distance(other.rect) <= WIDEST_DOORWAY + 1 && walled(main.union(other.rect)) >= own;
        let Some(index) = blocks.iter().take(MOST_BLOCKS).skip(1).position(completes) else { break };
        let piece = blocks.remove(index + 1);
        blocks[0] = Block { rect: main.union(piece.rect), marks: blocks[0].marks + piece.marks };
    }
    blocks
}

/// The largest block, unless others come near it; then the only one with a start.
fn choose(drawing: &Drawing<'_>, blocks: &[Block]) -> Result<Rect> {
    // A smaller block is a key, or a sample of a wall.
    let is_rival = |block: &&Block| {
        block.rect.area() * 4 >= blocks[0].rect.area() && block.rect.width().min(block.rect.height()) >= 4
    };
    let mut rivals: Vec<Rect> =
        blocks[..1].iter().chain(blocks[1..].iter().filter(is_rival)).map(|block| block.rect).collect();
    let has_start = |rect: &Rect| drawing.sheet.within(*rect).any(|cell| is_start(drawing.sheet.text(cell)));
    if rivals.len() > 1 && rivals.iter().any(has_start) {
        rivals.retain(has_start);
    }
    if let [only] = rivals[..] {
        return Ok(only);
    }
    rivals.sort_by_key(|rect| rect.first);
    let list: Vec<String> = rivals.iter().take(6).map(Rect::to_string).collect();
    let cause = format!("there are {} maps here: {}", rivals.len(), list.join(", "));
    Err(drawing.sheet.place().cell(rivals[1].first).problem(
        Fault::Ambiguous,
        cause,
        format!("choose one, like this: --range {}", rivals[0]),
    ))
}

/// Whether a ragged outline shuts in a good part of its range.
fn encloses(drawing: &Drawing<'_>, rect: Rect) -> bool {
    if rect.width().min(rect.height()) < LEAST_SIDE || !drawing.sheet.can_afford_search(rect) {
        return false;
    }
    let width = rect.width() + 2;
    let mut is_open = vec![true; width * (rect.height() + 2)];
    for (x, y) in drawing.sheet.within(rect).filter(|cell| drawing.is_mark(cell)).map(|cell| rect.offset(cell.at)) {
        is_open[(y + 1) * width + x + 1] = false;
    }
    // Breadth first, so that only the edge of the flood is held.
    let mut edge = std::collections::VecDeque::from([0usize]);
    is_open[0] = false;
    while let Some(index) = edge.pop_front() {
        for next in [index + 1, index + width, index.wrapping_sub(1), index.wrapping_sub(width)] {
            if is_open.get_mut(next).is_some_and(std::mem::take) {
                edge.push_back(next);
            }
        }
    }
    // Even a maze of thick walls has a sixth of its cells shut in.
    is_open.iter().filter(|&&is_open| is_open).count() * 6 >= rect.area()
}

/// A painted map without the wash of another colour that it lies on.
fn without_backdrop(drawing: &Drawing<'_>, rect: Rect) -> Rect {
    let inner = drawing.outline_paint(rect).and_then(|wash| drawing.inside_paint(rect, wash));
    let is_map = |inner: &Rect| {
        let wall = drawing.outline_paint(*inner);
        let walls = drawing.sheet.within(*inner).filter(|cell| cell.paint() == wall).count();
        // A room's own wall is one cell thick, and the floor inside it may well be one colour all round.
        wall.is_some()
            && walls * 3 < inner.area() * 2
            && (Some(*inner) != rect.inset([1; 4]) || walls * 2 < inner.area())
    };
    inner.filter(is_map).unwrap_or(rect)
}

/// How much a range looks like a finished map, for choosing among sheets.
pub fn likeness(drawing: &Drawing<'_>, rect: Rect) -> f64 {
    let count = |test: &dyn Fn(&Cell) -> bool| drawing.sheet.within(rect).filter(|cell| test(cell)).count() as f64;
    let is_wall = |cell: &Cell| drawing.is_solid(cell) || cell.paint().is_some() && drawing.sheet.text(cell).is_empty();
    let is_wordy = |cell: &Cell| {
        let text = drawing.sheet.text(cell);
        text.chars().nth(1).is_some() && !is_map_word(text)
    };
    // Each of these is worth up to 1, and the two that tell most up to 2.
    let outline = 2.0 * drawing.outline_share(rect, is_wall);
    let share_of_sheet = count(&|cell| drawing.is_mark(cell)) / drawing.sheet.cells().len() as f64;
    let size = rect.width().min(rect.height()).min(8) as f64 / 4.0;
    let one_start = f64::from(count(&|cell| is_start(drawing.sheet.text(cell))) == 1.0);
    // Words make it a table, and formulas a working copy.
    let against = (4.0 * count(&is_wordy) + count(&|cell| cell.origin == Origin::Formula) / 2.0) / rect.area() as f64;
    outline + share_of_sheet + size + one_start - against
}

/// Whether a range looks more like a Life board: one kind of mark, no walled outline, and few straight walls.
pub fn is_like_life(drawing: &Drawing<'_>, rect: Rect) -> bool {
    let has_marks = drawing.sheet.within(rect).any(|cell| drawing.is_solid(cell));
    // Blocks of formulas on a painted page are generations being worked out.
    let formulas = drawing.sheet.within(rect).filter(|cell| cell.origin == Origin::Formula).count();
    if formulas * 3 > rect.area() && drawing.outline_paint(rect).is_some() {
        return true;
    }
    let is_alive =
        |cell: &Cell| if has_marks { drawing.is_solid(cell) } else { drawing.is_mark(cell) && cell.paint().is_some() };
    let alive: Vec<&Cell> = drawing.sheet.within(rect).filter(|cell| is_alive(cell)).collect();
    let spelt = |text: &str| number(text).map_or_else(|| text.to_lowercase(), |number| number.to_string());
    let look = |cell: &Cell| (spelt(drawing.sheet.text(cell)), cell.paint().filter(|_| !has_marks));
    let Some(first) = alive.first().map(|cell| look(cell)) else { return true };
    let is_small = rect.width().min(rect.height()) < 5;
    if is_start(&first.0)
        || alive.iter().any(|cell| cell.text != alive[0].text && look(cell) != first)
        || !has_marks && alive.iter().any(|cell| look(cell) != first)
    {
        return false;
    }
    let share = drawing.outline_share(rect, is_alive);
    if share >= if is_small { 0.99 } else { WALLED } {
        return false;
    }
    if is_small {
        return true;
    }
    let run_from = |cell: &Cell, down: i32, across: i32| {
        let is_alive_at = |steps: &i32| {
            cell.at.moved(down * steps, across * steps).and_then(|at| drawing.sheet.get(at)).is_some_and(is_alive)
        };
        (1..LEAST_LINE as i32).take_while(is_alive_at).count()
    };
    let is_in_line = |cell: &Cell| {
        let across = run_from(cell, 0, -1) + 1 + run_from(cell, 0, 1);
        let down = run_from(cell, -1, 0) + 1 + run_from(cell, 1, 0);
        across.max(down) >= LEAST_LINE
    };
    let sample: Vec<&Cell> = alive.iter().copied().step_by(alive.len() / SAMPLE + 1).collect();
    // Even a ragged map has six tenths of its walls in straight lines.
    sample.iter().filter(|cell| is_in_line(cell)).count() * 10 < sample.len() * 6
}

/// Whether a sheet, or the `range` of it, is more like a Life board than a map.
pub fn looks_like_life(sheet: &Sheet, range: Option<Rect>) -> Result<bool> {
    let split = split_rows(sheet)?;
    let drawing = Drawing::new(split.as_ref().unwrap_or(sheet), |_| false);
    let first_block = |_| drawing.blocks(|cell| drawing.has_value(cell)).first().map(|block| block.rect);
    let rect = range.or_else(|| locate(&drawing).unwrap_or_else(first_block));
    Ok(rect.is_some_and(|rect| is_like_life(&drawing, rect)))
}
