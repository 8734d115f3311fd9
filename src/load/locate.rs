//! Finding the range that a map is in.

use super::blocks::MAX_BLOCKS;
use super::drawing::{Drawing, commonest_paint};
use super::evidence::{Flags, choice_of};
use crate::book::{At, Block, Cell, Origin, Rect, Sheet};
use crate::pixel::Rgb;
use crate::problem::{Fault, Problem};

/// A block with this share of its outline drawn is a walled map. The rest allows for gates.
pub const WALLED: f64 = 0.75;
/// A wall, a cell of floor and a wall.
pub const MIN_SIDE: usize = 3;

/// A block that is no wider than this may be a sample of a wall, or a few figures.
pub const MAX_SWATCH: usize = 4;
/// A wider gap parts two drawings.
const MAX_DOORWAY_WIDTH: u32 = 8;

pub struct Located {
    pub rect: Rect,
    /// Other maps on the sheet, in reading order.
    pub rivals: Vec<Rect>,
    /// Whether `rect` scores higher than all its rivals.
    pub is_clear: bool,
    /// The range with any large, open drawing that is near the map, and so may be a part of it.
    pub wider: Option<Rect>,
}

impl Located {
    pub fn only(rect: Rect) -> Self {
        Self { rect, rivals: vec![], is_clear: true, wider: None }
    }

    /// The map and its rivals, in reading order.
    pub fn all(&self) -> Vec<Rect> {
        let mut all = [&[self.rect], &self.rivals[..]].concat();
        all.sort_by_key(|rect| rect.first);
        all
    }

    /// The problem to report if `is_clear` is false.
    pub fn ambiguity(&self, sheet: &Sheet) -> Problem {
        let help = choice_of(self.all().into_iter().map(|rect| Flags::one("range", rect)));
        let cause =
            format!("there are {} maps here, such as {} and {}", 1 + self.rivals.len(), self.rect, self.rivals[0]);
        sheet.place().cell(self.rivals[0].first).problem(Fault::Ambiguous, cause, help)
    }
}

/// Whether a text can only mean where the player starts.
pub fn is_start(text: &str) -> bool {
    ["p", "player", "start"].iter().any(|start| text.eq_ignore_ascii_case(start))
}

/// Whether a paint is too dark to be meant for a floor.
pub fn is_black(paint: Rgb) -> bool {
    /// Lightness in Oklab.
    const BLACK: f32 = 0.25;
    paint.lab().x < BLACK
}

/// The map on a sheet; none if nothing is drawn.
pub fn locate(drawing: &Drawing<'_>) -> Option<Located> {
    let is_walled = |block: &Block, test: &dyn Fn(Cell) -> bool| {
        block.rect.shorter_side() >= MIN_SIDE && drawing.outline_share(block.rect, test) >= WALLED
    };
    // Walls of symbols come first, because paint around them is only decoration.
    let blocks = merge_fragments(drawing, drawing.blocks(|cell| drawing.has_value(cell)));
    let has_wall_of_symbols = |block: &Block| is_walled(block, &|cell| drawing.is_solid(cell));
    let is_map = |block: &Block| {
        has_wall_of_symbols(block) && !is_written_in_corridors(drawing, block.rect) && !is_beside_paint(drawing, block)
    };
    if blocks.first().is_some_and(is_map) {
        let located = choose(drawing, &blocks.iter().copied().filter(has_wall_of_symbols).collect::<Vec<_>>());
        return Some(Located { wider: with_open_parts(&located, &blocks), ..located });
    }
    let blocks = merge_fragments(drawing, drawing.blocks(|cell| drawing.is_mark(cell)));
    let is_whole = |block: &&Block| is_walled(block, &|cell| drawing.is_mark(cell)) || encloses(drawing, block.rect);
    if blocks.first().filter(is_whole).is_none() {
        return drawing.cluster_bounds(&blocks).map(Located::only);
    }
    let whole: Vec<Block> = blocks.iter().take(MAX_BLOCKS).filter(is_whole).copied().collect();
    let located = choose(drawing, &whole);
    if let sketches @ [_, _, ..] = &sketches_on_backdrop(drawing, located.rect)[..] {
        return Some(choose(drawing, sketches));
    }
    let wider = with_open_parts(&located, &blocks);
    Some(Located { rect: without_bands(drawing, without_backdrop(drawing, located.rect)), wider, ..located })
}

/// The map's range with the other blocks that are near it, if they are too much to be a key or a caption.
fn with_open_parts(map: &Located, blocks: &[Block]) -> Option<Rect> {
    let is_near = |block: &Block| (1..=MAX_DOORWAY_WIDTH).contains(&block.rect.distance(map.rect));
    let parts = blocks.iter().copied().take(MAX_BLOCKS).filter(is_near).reduce(Block::union)?;
    (map.rivals.is_empty() && parts.marks * 4 >= blocks[0].marks).then(|| parts.rect.union(map.rect))
}

/// The painted maps that share one backdrop. Each is a walled block with the backdrop showing through it.
fn sketches_on_backdrop(drawing: &Drawing<'_>, rect: Rect) -> Vec<Block> {
    let Some((backdrop, _)) = commonest_paint(drawing.sheet.within(rect)) else { return vec![] };
    let is_drawn = |cell: Cell| cell.paint().is_some_and(|paint| paint != backdrop) && rect.contains(cell.at);
    let mut sketches = drawing.blocks(is_drawn);
    sketches.truncate(MAX_BLOCKS);
    join_overlapping(&mut sketches);
    sketches.retain(|&Block { rect, marks }| {
        rect.shorter_side() > MAX_SWATCH
            && marks * 4 < rect.area() * 3
            && drawing.outline_share(rect, is_drawn) >= WALLED
    });
    sketches
}

/// Whether a block of symbols is only a few figures beside a painted drawing.
fn is_beside_paint(drawing: &Drawing<'_>, block: &Block) -> bool {
    let sheet = drawing.sheet;
    let painted = || sheet.cells().filter(|cell| cell.paint().is_some());
    block.rect.shorter_side() <= MAX_SWATCH
        && !sheet.within(block.rect).any(|cell| cell.paint().is_some() || is_start(sheet.text(cell)))
        && painted().count() > 4 * block.rect.area()
}

/// Whether the symbols in a range lie between painted walls, which also run all round them.
fn is_written_in_corridors(drawing: &Drawing<'_>, rect: Rect) -> bool {
    let Some(wall) = drawing.outline_paint(rect.grown(1)) else { return false };
    let count = |test: &dyn Fn(Cell) -> bool| drawing.sheet.within(rect).filter(|&cell| test(cell)).count();
    let walls = count(&|cell| cell.paint() == Some(wall) && !drawing.has_value(cell));
    let is_pellet = |cell: Cell| ["•", "●", "∙", "○", "◦"].contains(&drawing.sheet.text(cell));
    let has_pellets = drawing.outline_share(rect, is_pellet) >= WALLED;
    // A fill of any colour but black may be just a backdrop to a map of symbols.
    let corridors = count(&|cell| cell.paint().is_none() && drawing.has_value(cell));
    // The remaining tenth may be a painted start and exit.
    walls > 0 && (has_pellets || is_black(wall) && (walls + corridors) * 10 >= rect.area() * 9)
}

/// An entrance and an exit cut a maze's walls into two pieces, whose bounds overlap.
fn join_overlapping(blocks: &mut Vec<Block>) {
    for index in (1..blocks.len().min(MAX_BLOCKS)).rev() {
        let piece = blocks[index];
        if let Some(larger) = blocks[..index].iter_mut().find(|block| block.rect.distance(piece.rect) == 0) {
            *larger = larger.union(piece);
            blocks.remove(index);
        }
    }
}

/// Doorways can split a wall into blocks. A block joins the largest if the union is at least as well walled.
fn merge_fragments(drawing: &Drawing<'_>, mut blocks: Vec<Block>) -> Vec<Block> {
    /// A block with more of its outline than this has all four sides, and is no half of another.
    const WHOLLY_WALLED: f64 = 0.9;
    let walled = |rect: Rect| drawing.outline_share(rect, |cell| drawing.is_mark(cell));
    join_overlapping(&mut blocks);
    while let Some(&Block { rect: main, .. }) = blocks.first() {
        let own = walled(main);
        let is_own_map = |other: Rect| {
            own.min(walled(other)) >= WHOLLY_WALLED && main.distance(other) > 1 && other.shorter_side() > MAX_SWATCH
        };
        let completes = |other: &Block| {
            main.distance(other.rect) <= MAX_DOORWAY_WIDTH + 1
                && (walled(main.union(other.rect)) >= own && !is_own_map(other.rect)
                    || are_halves(drawing, main, other.rect))
        };
        let Some(index) = blocks.iter().take(MAX_BLOCKS).skip(1).position(completes) else { break };
        let piece = blocks.remove(index + 1);
        blocks[0] = blocks[0].union(piece);
    }
    blocks
}

/// Whether two blocks are one map with empty rows or columns through it. Two whole maps each have a wall at the gap.
fn are_halves(drawing: &Drawing<'_>, one: Rect, other: Rect) -> bool {
    let sheet = drawing.sheet;
    let whole = one.union(other);
    let (first, second) = if one.first < other.first { (one, other) } else { (other, one) };
    let (first_end, second_start) = if one.width() == whole.width() && other.width() == whole.width() {
        (At::new(first.last.row, first.first.col), At::new(second.first.row, second.last.col))
    } else if one.height() == whole.height() && other.height() == whole.height() {
        (At::new(first.first.row, first.last.col), At::new(second.last.row, second.first.col))
    } else {
        return false;
    };
    let look = |cell: Cell| (sheet.text(cell), cell.paint());
    let wall = sheet.get(whole.first).map(look);
    let is_wall = |cell: Cell| Some(look(cell)) == wall;
    let is_open =
        |side: Rect| (sheet.within(side).filter(|&cell| is_wall(cell)).count() as f64) < WALLED * side.area() as f64;
    let facing_sides = [Rect { first: first_end, ..first }, Rect { last: second_start, ..second }];
    sheet.get(whole.last).is_some_and(is_wall)
        && facing_sides.into_iter().any(is_open)
        && drawing.outline_share(whole, |cell| drawing.is_solid(cell) || is_wall(cell)) >= WALLED
}

/// Picks the likeliest map among the first block and those of similar size.
fn choose(drawing: &Drawing<'_>, blocks: &[Block]) -> Located {
    let sheet = drawing.sheet;
    // A smaller block is a key, or a sample of a wall.
    let is_rival = |rect: &Rect| rect.area() * 4 >= blocks[0].rect.area() && rect.shorter_side() > MIN_SIDE;
    let mut rects = vec![blocks[0].rect];
    rects.extend(blocks[1..].iter().map(|block| block.rect).filter(is_rival));
    if let [only] = rects[..] {
        return Located::only(only);
    }
    rects.sort_by_key(|rect| rect.first);
    // A map with a start comes first, and then one that is typed and not computed.
    let rank = |rect: Rect| {
        let has_start = sheet.within(rect).any(|cell| is_start(sheet.text(cell)));
        (has_start, sheet.within(rect).all(|cell| cell.origin != Origin::Formula))
    };
    let mut ranked: Vec<_> = rects.into_iter().map(|rect| (rect, rank(rect))).collect();
    ranked.sort_by_key(|&(_, rank)| std::cmp::Reverse(rank));
    let [(rect, best), (_, second)] = [ranked[0], ranked[1]];
    let is_clear = best > second;
    let rivals = ranked[1..].iter().filter(|&&(_, rank)| is_clear || rank == best);
    Located { rect, rivals: rivals.map(|&(rect, _)| rect).collect(), is_clear, wider: None }
}

/// Whether an irregular outline encloses a good part of its range.
fn encloses(drawing: &Drawing<'_>, rect: Rect) -> bool {
    if rect.shorter_side() < MIN_SIDE || !drawing.sheet.can_afford_search(rect) {
        return false;
    }
    let width = rect.width() + 2;
    let mut is_open = vec![true; width * (rect.height() + 2)];
    for (x, y) in drawing.sheet.within(rect).filter(|&cell| drawing.is_mark(cell)).map(|cell| rect.offset(cell.at)) {
        is_open[(y + 1) * width + x + 1] = false;
    }
    // Breadth-first flood fill, so that only the frontier is stored.
    let mut edge = std::collections::VecDeque::from([0usize]);
    is_open[0] = false;
    while let Some(index) = edge.pop_front() {
        for next in [index + 1, index + width, index.wrapping_sub(1), index.wrapping_sub(width)] {
            if is_open.get_mut(next).is_some_and(std::mem::take) {
                edge.push_back(next);
            }
        }
    }
    // Even a maze of thick walls encloses a sixth of its cells.
    is_open.iter().filter(|&&is_open| is_open).count() * 6 >= rect.area()
}

/// Trims the backdrop of another colour from around a painted map.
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

/// Trims a band of another colour from a painted map's top and left, where rulers would go.
fn without_bands(drawing: &Drawing<'_>, rect: Rect) -> Rect {
    let sheet = drawing.sheet;
    let Some(band) = sheet.get(rect.first).and_then(Cell::paint) else { return rect };
    let others = sheet.within(rect).filter(|&cell| cell.paint() != Some(band) && drawing.is_mark(cell));
    let is_map = |inner: &Rect| {
        let has_corner = inner.first.row > rect.first.row && inner.first.col > rect.first.col;
        has_corner
            && inner.last == rect.last
            && drawing.outline_paint(*inner).is_some()
            && sheet.within(*inner).all(|cell| cell.paint() != Some(band))
    };
    Rect::around(others.map(|cell| cell.at)).filter(is_map).unwrap_or(rect)
}
