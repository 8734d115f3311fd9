//! From the typed keys to where the camera stands.

use super::level::{Camera, HEADINGS, Level, Move, Player, QUARTER_TURN};
use crate::engine::maze::geometry::direction;
use crate::engine::maze::rules::STILL_STEPS;
use crate::formulas::expr::{Num, Range, per_axis, text};
use crate::formulas::keys::{Keys, MOST_KEYS};
use crate::formulas::page::Page;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Step {
        turns_from_ahead: usize,
    },
    TurnLeft,
    TurnRight,
    Use,
    /// There is nothing to shoot, but keys that were typed for a game still count as keys.
    Fire,
}

const KEYS: [(char, Action); 8] = [
    ('w', Action::Step { turns_from_ahead: 0 }),
    ('s', Action::Step { turns_from_ahead: 2 * QUARTER_TURN }),
    ('a', Action::TurnLeft),
    ('d', Action::TurnRight),
    ('z', Action::Step { turns_from_ahead: 3 * QUARTER_TURN }),
    ('c', Action::Step { turns_from_ahead: QUARTER_TURN }),
    ('e', Action::Use),
    ('f', Action::Fire),
];
/// The bearing of a key that takes no step.
const NO_STEP: f64 = -1.0;
/// The floor never blocks the way.
const NOTHING_OPEN: &str = "|0|";

pub fn key_letters() -> String {
    KEYS.iter().map(|(letter, _)| letter).collect()
}

/// As [`Keys::nth`] counts them.
fn key_number(wanted: Action) -> usize {
    KEYS.iter().take_while(|(_, action)| *action != wanted).count() + 1
}

struct Headings {
    /// By turns from the first heading.
    forward: [Range<f64>; 2],
    steps: [Range<f64>; 2],
    /// By key, from none.
    bearings: Range<f64>,
}

impl Headings {
    fn new(page: &mut Page, first_heading: f64) -> Self {
        let degrees_a_turn = 360.0 / HEADINGS as f64;
        let way = |turns: usize| direction(first_heading + degrees_a_turn * turns as f64).to_array();
        let ways: Vec<[f64; 2]> = (0..HEADINGS).map(way).collect();
        let half_a_cell = |part: f64| (part * STILL_STEPS / 2.0).round() / STILL_STEPS;
        let steps: Vec<[f64; 2]> = ways.iter().map(|way| way.map(half_a_cell)).collect();
        let mut bearings = vec![NO_STEP];
        bearings.extend(KEYS.map(|(_, action)| match action {
            Action::Step { turns_from_ahead } => turns_from_ahead as f64,
            _ => NO_STEP,
        }));
        Self {
            forward: page.list_xy("forward", 3, &ways),
            steps: page.list_xy("step", 5, &steps),
            bearings: page.list("turns from ahead, by key", 8, &bearings),
        }
    }

    fn step(&self, axis: usize, turns: &Num) -> Num {
        self.steps[axis].nth(turns + 1.0)
    }
}

/// Also gives the sheets `Walk` and `Camera`.
pub fn follow(level: &dyn Level, keys: &Keys) -> (Camera, [Page; 2]) {
    let mut walk_page = Page::new(
        "Walk",
        "A row for each key: the heading, the step, and where that ends. Positions are whole numbers of 1/4096 cell.",
    );
    let mut camera_page = Page::new(
        "Camera",
        "Where the keys have left the player; and for each of the 24 headings, its direction and a step along it.",
    );
    let start = level.start();
    let headings = Headings::new(&mut camera_page, start.first_heading);
    let mut player = Player { pos: start.pos, open: text(NOTHING_OPEN) };
    let mut turns = start.turns;
    for index in 0..MOST_KEYS {
        let mut row = walk_page.row(index);
        let key = row.put("key", keys.nth(index));
        let is = |action| key.is(key_number(action));
        let turned = &turns + is(Action::TurnRight).count() - is(Action::TurnLeft).count();
        turns = row.put("turns", turned.modulo(HEADINGS));
        let bearing = headings.bearings.nth(&key + 1.0);
        let way = (&turns + &bearing).modulo(HEADINGS);
        let step = row.put_xy("step", per_axis(|axis| bearing.below(0.0).then(0.0, headings.step(axis, &way))));
        let ahead = per_axis(|axis| headings.step(axis, &turns));
        player = level.make_move(&mut row, &player, Move { step, ahead, uses: is(Action::Use) });
    }
    let camera = Camera {
        pos: camera_page.named_xy("", player.pos),
        forward: camera_page.named_xy("forward", per_axis(|axis| headings.forward[axis].nth(&turns + 1.0))),
        open: camera_page.named("open", player.open),
    };
    (camera, [walk_page, camera_page])
}
