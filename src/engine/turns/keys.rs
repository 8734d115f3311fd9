//! The keys of a turn-based game.

use crate::engine::game::story::reply_index_of;
use crate::engine::moves::{Input, Move};

/// A key's number is its position here, from 1.
pub const LETTERS: &str = "wsadzcefr";
/// A compiled walk has no level to start again.
pub const WALK_LETTERS: &str = LETTERS.split_at(FIRE as usize).0;
pub const FORWARD: i64 = 1;
pub const BACK: i64 = 2;
pub const LEFT: i64 = 3;
pub const RIGHT: i64 = 4;
pub const STRAFE_LEFT: i64 = 5;
pub const STRAFE_RIGHT: i64 = 6;
pub const USE: i64 = 7;
pub const FIRE: i64 = 8;
pub const RESTART: i64 = 9;
/// Waiting has no letter.
pub const WAIT: i64 = 10;
/// An answer to a question is marked before the turn, and then counts as one of these keys.
pub const WRONG_ANSWER: i64 = 11;
pub const RIGHT_ANSWER: i64 = 12;
/// The length of a table that has an entry for each key, and for none.
pub const KEYS: i64 = RIGHT_ANSWER + 1;

/// A *way* is a direction, in quarter turns clockwise from east.
pub const SOUTH: i64 = 1;
pub const WAYS: i64 = 4;
/// The way of a key that takes no step.
pub const NO_WAY: i64 = -1;

/// The way that a key steps: from straight ahead in the first person, and otherwise from east.
pub fn way(key: i64, is_first_person: bool) -> i64 {
    match (key, is_first_person) {
        (FORWARD, true) | (RIGHT | STRAFE_RIGHT, false) => 0,
        (STRAFE_RIGHT, true) | (BACK, false) => 1,
        (BACK, true) | (LEFT | STRAFE_LEFT, false) => 2,
        (STRAFE_LEFT, true) | (FORWARD, false) => 3,
        _ => NO_WAY,
    }
}

/// A move's key, and how many times it is pressed.
pub fn of_move(step: &Move) -> (i64, u32) {
    let times = step.amount.unwrap_or(1.0);
    (of_input(step.action.input(times.signum())), times.abs().ceil() as u32)
}

pub fn input(key: i64) -> Input {
    let signed = |positive: i64, negative: i64| f64::from(i8::from(key == positive) - i8::from(key == negative));
    Input {
        forward: signed(FORWARD, BACK),
        strafe: signed(STRAFE_RIGHT, STRAFE_LEFT),
        turn: signed(RIGHT, LEFT),
        operate: key == USE,
        fire: key == FIRE,
        restart: key == RESTART,
        answer: None,
    }
}

/// Which of a page's replies a key chooses.
pub fn reply_index(key: i64) -> Option<usize> {
    reply_index_of(input(key))
}

pub fn of_input(pressed: Input) -> i64 {
    (FORWARD..WAIT).find(|&key| input(key) == pressed).unwrap_or(WAIT)
}

/// The keys as they would be typed, with a count for a run of three or more.
pub fn to_text(keys: &[i64]) -> String {
    let run = |run: &[i64]| {
        let letter = LETTERS.chars().nth(run[0] as usize - 1).map(String::from).unwrap_or_default();
        if run.len() < 3 { letter.repeat(run.len()) } else { format!("{letter}{}", run.len()) }
    };
    keys.chunk_by(|a, b| a == b).map(run).collect()
}
