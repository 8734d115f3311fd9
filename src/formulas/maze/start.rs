//! Where the player starts on a compiled grid, which may be edited.

use super::FAR;
use crate::book::{At, Rect};
use crate::engine::maze::Maze;
use crate::formulas::expr::{Num, Range, any, num};
use crate::formulas::page::{Page, TOP};

/// The start follows `P`. Unless a heading was given it is south, or if a wall is there, the longest view.
pub fn find_start(
    maze: &Maze,
    rows: &Range<f64>,
    surfaces: &Range<f64>,
    start_row: f64,
    [width, height]: [usize; 2],
) -> (Page, ([Num; 2], Num)) {
    let mut page = Page::new("Origin", "Where P is, and how far it is from there to a wall in each direction.");
    let pos = maze.state.player.pose.pos;
    let ringed_width = width + 2;
    let lines = page.block("P, by row", At::new(TOP, 3), (1, height), |_, y| {
        let line = Range {
            text: format!("Cells!{}", Rect::sized(corner(0, height).plus(y + 2, 0), ringed_width, 1)),
            width: ringed_width,
            values: rows.values[(y + 1) * ringed_width..][..ringed_width].into(),
        };
        (line.position(start_row) + (y * ringed_width) - 2.0).or_on_error(FAR)
    });
    let found = page.named("its cell number", lines.least());
    let cell = [found.modulo(ringed_width), (&found / ringed_width).int()];
    let cell =
        [0, 1].map(|axis| page.named(["column", "row"][axis], found.below(FAR).then(&cell[axis], pos[axis].floor())));
    let start = [0, 1].map(|axis| page.named(["x", "y"][axis], &cell[axis] + pos[axis].fract()));
    if !maze.level().is_heading_guessed {
        return (page, (start, num(0.0)));
    }
    let views = [("south", 1, 1.0), ("west", 0, -1.0), ("north", 1, -1.0), ("east", 0, 1.0)].into_iter().zip(4..).map(
        |((name, axis, sign), col)| {
            let count = [width, height][axis];
            let part = if sign > 0.0 { 1.0 - pos[axis].fract() } else { pos[axis].fract() };
            let depths = page.block(name, At::new(TOP, col), (1, count), |_, step| {
                let mut place = cell.clone();
                place[axis] = &place[axis] + sign * (step + 1) as f64;
                let is_off = any([place[axis].below(0.0), place[axis].at_least(count)]);
                is_off.then(
                    (step as f64 + part) * 0.99,
                    surfaces.nth(rows.at(&place[1] + 2.0, &place[0] + 2.0)).above(0.0).then(step as f64 + part, FAR),
                )
            });
            page.named(&format!("view {name}"), depths.least())
        },
    );
    let views: Vec<Num> = views.collect();
    let longest = crate::formulas::expr::largest(&views);
    let best = (0..3).rev().fold(num(18.0), |later, quarter| views[quarter].is(&longest).then(6 * quarter, later));
    let turns = page.named("turns from south", views[0].above(1.0 - pos.y.fract()).then(0.0, best));
    (page, (start, turns))
}

/// Where the label of one of the maps on `Cells` is.
pub fn corner(index: usize, height: usize) -> At {
    At::new(TOP, 0).plus(index * (height + 4), 0)
}
