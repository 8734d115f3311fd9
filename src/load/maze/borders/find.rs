//! Finding the borders that make a maze, among those that rule a grid or box a table.

use std::collections::{BTreeMap, BTreeSet};

use crate::book::borders::{Borders, Strength};
use crate::book::{At, Book, Rect, Sheet, components};
use crate::load::blocks::MAX_BLOCKS;
use crate::load::evidence::sorted_descending;
use crate::load::locate::MIN_SIDE;
use crate::load::maze::grid::regions::Regions;

/// A maze needs at least top, left and one other kind of border. With fewer, borders are not worth parsing.
const MIN_KINDS: usize = 3;
/// The share of a maze's outline that must be drawn. The rest allows for gates.
const WALLED: f64 = 0.7;
/// The share of inner cell edges that are walls. A maze with no loops has nearly half.
const INNER_WALLS: std::ops::Range<f64> = 0.08..0.7;
/// The share of inner walls that run across, and that run down. A table's lines may nearly all run one way.
const MIN_EACH_WAY: f64 = 0.1;
/// The share of cells that must be connected. A table's lines cut it into far smaller parts.
const CONNECTED: f64 = 0.6;

pub struct BorderMaze {
    pub rect: Rect,
    pub outline_share: f64,
    /// The cells with a wall on their top edge, and on their left edge. Some are just outside the range.
    pub above: BTreeSet<At>,
    pub before: BTreeSet<At>,
}

/// The mazes on a sheet, the largest first; or the one in `range`.
pub fn mazes(book: &Book, sheet: &Sheet, range: Option<Rect>) -> Vec<BorderMaze> {
    let borders = if sheet.kinds_of_border < MIN_KINDS { None } else { book.borders(sheet) };
    let Some(borders) = borders else { return vec![] };
    let strengths: BTreeSet<Strength> = borders.above.values().chain(borders.before.values()).copied().collect();
    let mut found: Vec<BorderMaze> = vec![];
    // Thin lines round every cell are not a maze, so try each stronger border style as the walls.
    for min_strength in strengths.into_iter().filter(|&strength| strength > Strength::WHITE) {
        for rect in range.map_or_else(|| groups(borders, min_strength), |range| vec![range]) {
            let is_new = found.iter().all(|maze| maze.rect.distance(rect) > 0);
            if is_new && rect.shorter_side() >= MIN_SIDE && sheet.can_afford_search(rect) {
                let whole = BorderMaze::new(borders, rect, min_strength);
                let inner = whole
                    .without_stubs()
                    .filter(|_| range.is_none())
                    .map(|rect| BorderMaze::new(borders, rect, min_strength));
                found.extend([whole].into_iter().chain(inner).find(|maze| maze.is_maze(range.is_some())));
            }
        }
    }
    found.sort_by_key(|maze| maze.rect.first);
    sorted_descending(found, |maze| maze.rect.area() as f64)
}

fn at_least(lines: &BTreeMap<At, Strength>, min_strength: Strength) -> impl Iterator<Item = At> {
    lines.iter().filter(move |(_, strength)| **strength >= min_strength).map(|(&at, _)| at)
}

/// The ranges of the groups of borders that are connected or whose bounds overlap.
fn groups(borders: &Borders, min_strength: Strength) -> Vec<Rect> {
    // At double resolution a border is three cells long, and two touch only if they are joined.
    let fine = |at: At| At::new(2 * at.row, 2 * at.col);
    let tops = at_least(&borders.above, min_strength).flat_map(|at| Rect::sized(fine(at), 3, 1).places());
    let lefts = at_least(&borders.before, min_strength).flat_map(|at| Rect::sized(fine(at), 1, 3).places());
    let blocks = components(tops.chain(lefts).collect::<BTreeSet<At>>().into_iter());
    let mut groups: Vec<Rect> = vec![];
    for block in sorted_descending(blocks, |block| block.rect.area() as f64) {
        if let Some(group) = groups.iter_mut().find(|group| group.distance(block.rect) == 0) {
            *group = group.union(block.rect);
        } else if groups.len() < MAX_BLOCKS {
            groups.push(block.rect);
        }
    }
    let cells_inside = |lines: Rect| {
        Rect::sized(At::new(lines.first.row / 2, lines.first.col / 2), lines.width() / 2, lines.height() / 2)
    };
    groups.into_iter().map(cells_inside).collect()
}

impl BorderMaze {
    fn new(borders: &Borders, rect: Rect, min_strength: Strength) -> Self {
        let drawn = |lines: &BTreeMap<At, Strength>, last: At| {
            Rect { first: rect.first, last }.places().filter(|at| lines.get(at) >= Some(&min_strength)).collect()
        };
        let above = drawn(&borders.above, rect.last.plus(1, 0));
        let before = drawn(&borders.before, rect.last.plus(0, 1));
        let mut maze = Self { rect, outline_share: 0.0, above, before };
        maze.outline_share = 1.0 - maze.gaps().len() as f64 / maze.perimeter() as f64;
        maze
    }

    fn perimeter(&self) -> usize {
        2 * (self.rect.width() + self.rect.height())
    }

    /// Whether a cell has a wall on each side, in the order of [`Rect::sides`].
    fn walls_of(&self, at: At) -> [bool; 4] {
        let Self { above, before, .. } = self;
        [above.contains(&at), above.contains(&at.plus(1, 0)), before.contains(&at), before.contains(&at.plus(0, 1))]
    }

    /// The gaps in the outline, each as a cell and its open side.
    pub fn gaps(&self) -> Vec<(At, usize)> {
        let sides = self.rect.sides().into_iter().enumerate();
        let outline = sides.flat_map(|(side, line)| line.places().map(move |at| (at, side)));
        outline.filter(|&(at, side)| !self.walls_of(at)[side]).collect()
    }

    /// The range without any side that is nearly all gap, as where only an entrance juts out.
    fn without_stubs(&self) -> Option<Rect> {
        let (gaps, sides) = (self.gaps(), self.rect.sides());
        let is_bare = |side: usize| gaps.iter().filter(|gap| gap.1 == side).count() + 1 >= sides[side].area();
        let inner = self.rect.inset(std::array::from_fn(|side| is_bare(side).into()));
        inner.filter(|&inner| inner != self.rect && inner.shorter_side() >= MIN_SIDE)
    }

    /// A maze needs no outline if a setting gave its range.
    fn is_maze(&self, is_asked_for: bool) -> bool {
        let (width, height) = (self.rect.width(), self.rect.height());
        let (first, last) = (self.rect.first, self.rect.last);
        let across = self.above.iter().filter(|at| (first.row + 1..=last.row).contains(&at.row)).count();
        let down = self.before.iter().filter(|at| (first.col + 1..=last.col).contains(&at.col)).count();
        let inner_walls = across + down;
        let inner_places = (width - 1) * height + width * (height - 1);
        let is_passage = |from: usize, to: usize| {
            let lines = if from.abs_diff(to) == 1 { &self.before } else { &self.above };
            !lines.contains(&self.rect.at(from.max(to)))
        };
        (is_asked_for || self.outline_share >= WALLED)
            && INNER_WALLS.contains(&(inner_walls as f64 / inner_places as f64))
            && across.min(down) as f64 >= MIN_EACH_WAY * inner_walls as f64
            && self.has_loose_end()
            && Regions::new(width, height, |_| true, is_passage).largest().cells as f64
                >= CONNECTED * self.rect.area() as f64
    }

    /// Whether some wall ends without meeting another, which a table's lines never do.
    fn has_loose_end(&self) -> bool {
        let walls_meeting = |corner: At| {
            let [up, left] = [corner.moved(-1, 0), corner.moved(0, -1)].map(Option::unwrap_or_default);
            let lines = [(&self.above, corner), (&self.above, left), (&self.before, corner), (&self.before, up)];
            lines.into_iter().filter(|(lines, at)| lines.contains(at)).count()
        };
        self.rect.inset([1, 0, 1, 0]).is_some_and(|corners| corners.places().any(|corner| walls_meeting(corner) == 1))
    }
}
