//! From the typed keys to where the camera stands.

use super::level::{Camera, HEADINGS, Level, Move, Player, QUARTER_TURN};
use crate::engine::game::walk::{CELL, in_steps};
use crate::engine::maze::geometry::direction;
use crate::engine::turns::keys::{self, FIRE, LEFT, RIGHT, USE};
use crate::expr::{Num, Range, per_axis, text};
use crate::formulas::keys::{Keys, MAX_KEYS};
use crate::formulas::worksheet::{Anchor, FormulaSheet};

/// Only 0, the floor, is passable.
const NOTHING_OPEN: &str = "|0|";

struct Headings {
    /// By turns from the first heading.
    forward: [Range<f64>; 2],
    steps: [Range<f64>; 2],
    /// Indexed by key, where 0 is no key. Negative for a key that takes no step.
    bearings: Range<f64>,
}

impl Headings {
    fn new(sheet: &mut FormulaSheet, first_heading: f64) -> Self {
        let degrees_per_turn = 360.0 / HEADINGS as f64;
        let way = |turns: usize| direction(first_heading + degrees_per_turn * turns as f64).to_array();
        let ways: Vec<[f64; 2]> = (0..HEADINGS).map(way).collect();
        let steps: Vec<[f64; 2]> = ways.iter().map(|way| way.map(|part| in_steps(part / 2.0) as f64)).collect();
        let bearing = |key: i64| (keys::way(key, true) * QUARTER_TURN as i64) as f64;
        Self {
            forward: sheet.list_xy("forward", 3, &ways),
            steps: sheet.list_xy("step", 5, &steps),
            bearings: sheet.list("turns from ahead, by key", 8, (0..=FIRE).map(bearing)),
        }
    }

    fn step(&self, axis: usize, turns: &Num) -> Num {
        self.steps[axis].nth(turns + 1.0)
    }
}

/// Returns the camera after all the keys, its heading in turns from the first and in eighths of a turn from
/// east, and `Walk` and `Camera`.
pub fn follow(level: &dyn Level, keys: &Keys) -> (Camera, [Num; 2], [FormulaSheet; 2]) {
    let about =
        "A row for each key: the heading, the step, and where that ends. Positions are whole numbers of 1/4096 cell.";
    let mut walk_sheet = FormulaSheet::new("Walk", about);
    let about =
        "Where the keys have left the player; and for each of the 24 headings, its direction and a step along it.";
    let mut camera_sheet = FormulaSheet::new("Camera", about);
    let start = level.start();
    let headings = Headings::new(&mut camera_sheet, start.first_heading);
    let mut player = Player { pos: start.pos.map(|cells| cells * CELL as f64), open: text(NOTHING_OPEN) };
    let mut turns = start.turns;
    for index in 0..MAX_KEYS {
        let mut row = walk_sheet.row(index);
        let key = row.put("key", keys.nth(index));
        let is = |wanted: i64| key.is(wanted as f64);
        let turned = &turns + is(RIGHT).count() - is(LEFT).count();
        turns = row.put("turns", turned.modulo(HEADINGS));
        let bearing = headings.bearings.nth(&key + 1.0);
        let way = (&turns + &bearing).modulo(HEADINGS);
        let step = row.put_xy("step", per_axis(|axis| bearing.below(0.0).then(0.0, headings.step(axis, &way))));
        let ahead = per_axis(|axis| headings.step(axis, &turns));
        player = level.make_move(&mut row, &player, Move { step, ahead, uses: is(USE) });
    }
    // LibreOffice calculates only the cells that are needed, so it skips the rows after the last key.
    let last_row = camera_sheet.named("the last key's row", keys.count().clamp(1.0, MAX_KEYS));
    let at_last_key = |cell: &Num| walk_sheet.numbers(FormulaSheet::column_down_to(cell), Anchor::Both).nth(&last_row);
    let turns = camera_sheet.named("turns", at_last_key(&turns));
    let has_no_door = player.open.text == text(NOTHING_OPEN).text;
    let open = if has_no_door {
        player.open
    } else {
        walk_sheet.texts(FormulaSheet::column_down_to(&player.open)).at(&last_row, 1.0)
    };
    let camera = Camera {
        pos: camera_sheet.named_xy("", player.pos.map(|steps| at_last_key(&steps) / CELL as f64)),
        forward: camera_sheet.named_xy("forward", per_axis(|axis| headings.forward[axis].nth(&turns + 1.0))),
        open: camera_sheet.named("open", open),
    };
    let eighths =
        (&turns * (8.0 / HEADINGS as f64) + (start.first_heading.rem_euclid(360.0) / 45.0 + 0.501)).int().modulo(8.0);
    (camera, [turns, camera_sheet.named("eighths of a turn", eighths)], [walk_sheet, camera_sheet])
}
