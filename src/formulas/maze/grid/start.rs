//! Where the player starts on a compiled grid, which may be edited.

use super::typed::TypedGrid;
use crate::book::At;
use crate::engine::maze::geometry::{OPEN_EDGE_WORTH, Pose};
use crate::engine::maze::level::Level;
use crate::expr::{Num, Range, any, largest, num, per_axis};
use crate::formulas::maze::level::{FAR, QUARTER_TURN, Start};
use crate::formulas::worksheet::{FormulaSheet, TOP};

const SOUTH_DEGREES: f64 = 90.0;
const FIRST_VIEW_COLUMN: u32 = 4;

struct Direction {
    name: &'static str,
    axis: usize,
    sign: f64,
}

/// Each is a quarter turn right of the last.
const DIRECTIONS: [Direction; 4] = [
    Direction { name: "south", axis: 1, sign: 1.0 },
    Direction { name: "west", axis: 0, sign: -1.0 },
    Direction { name: "north", axis: 1, sign: -1.0 },
    Direction { name: "east", axis: 0, sign: 1.0 },
];

/// The start follows `P`. With no heading set, it faces south, or along the longest view if a wall is there.
///
/// `surfaces` is a field of `Symbols`.
pub fn find(sheet: &mut FormulaSheet, level: &Level, pose: Pose, grid: &TypedGrid, surfaces: &Range<f64>) -> Start {
    let TypedGrid { rows, start: found, .. } = grid;
    let cell = per_axis(|axis| {
        sheet.named(["column", "row"][axis], found.exists.then(&found.cell[axis], pose.pos[axis].floor()))
    });
    let pos = sheet.named_xy("", per_axis(|axis| &cell[axis] + pose.pos[axis].fract()));
    if !level.is_heading_guessed {
        return Start { pos, first_heading: pose.heading, turns: num(0.0) };
    }

    let mut views: Vec<Num> = vec![];
    for (col, Direction { name, axis, sign }) in (FIRST_VIEW_COLUMN..).zip(DIRECTIONS) {
        let within_cell = pose.pos[axis].fract();
        let to_first_line = if sign > 0.0 { 1.0 - within_cell } else { within_cell };
        let depths = sheet.block(name, At::new(TOP, col), (1, rows.size[axis]), |_, step| {
            let depth = step as f64 + to_first_line;
            let mut place = cell.clone();
            place[axis] = &place[axis] + sign * (step + 1) as f64;
            let is_off_map = any([place[axis].below(0.0), place[axis].at_least(rows.size[axis])]);
            let is_wall = surfaces.nth(rows.at_cell(place)).above(0.0);
            is_off_map.then(depth * OPEN_EDGE_WORTH, is_wall.then(depth, FAR))
        });
        views.push(sheet.named(&format!("view {name}"), depths.min()));
    }
    let is_open_south = views[0].above(1.0 - pose.pos.y.fract());
    let turns = sheet.named("turns from south", is_open_south.then(0.0, turns_to_longest(&views)));
    Start { pos, first_heading: SOUTH_DEGREES, turns }
}

/// Of equal views, the first wins.
fn turns_to_longest(views: &[Num]) -> Num {
    let longest = largest(views);
    let last = views.len() - 1;
    let mut turns = num(last * QUARTER_TURN);
    for quarter in (0..last).rev() {
        turns = views[quarter].is(&longest).then(quarter * QUARTER_TURN, turns);
    }
    turns
}
