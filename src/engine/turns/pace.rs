//! How a game in turns is played in real time.

use super::keys;
use super::state::{PLAYING, State};
use crate::engine::game::{Mode, TICKS_PER_TURN};
use crate::engine::moves::{Action, Move, READING_TICKS, Script, TICKS_PER_SECOND, WALK_PER_TICK};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Each tick is a turn.
    Turns,
    /// A step takes as long as walking a cell, and nothing happens between keys. Tile worlds were stored with this.
    Walking,
    /// A turn comes every quarter of a second, with a key or without.
    Clock,
}

impl Pace {
    pub fn of(mode: Mode, has_clock: bool) -> Self {
        match mode {
            Mode::Turns => Self::Turns,
            _ if has_clock => Self::Clock,
            _ => Self::Walking,
        }
    }

    pub fn ticks_per_step(self) -> u32 {
        match self {
            Self::Turns => 1,
            Self::Walking => (1.0 / WALK_PER_TICK).round() as u32,
            Self::Clock => TICKS_PER_TURN,
        }
    }

    /// How long a tour shows a state.
    pub(super) fn ticks_for(self, state: &State<i64>) -> u32 {
        match self {
            Self::Walking | Self::Clock if state.page > 0 => READING_TICKS,
            Self::Clock if state.phase != PLAYING && !state.is_over() => TICKS_PER_SECOND,
            _ => self.ticks_per_step(),
        }
    }

    pub fn script(self, moves: &[Move]) -> Script {
        let mut script = Script::default();
        for step in moves {
            let (key, times) = keys::of_move(step);
            let keeps_own_time = match self {
                Self::Turns => false,
                Self::Walking => keys::way(key, false) == keys::NO_WAY,
                Self::Clock => step.action == Action::Wait,
            };
            if keeps_own_time {
                script.append(Script::of(std::slice::from_ref(step)));
            } else {
                script.press(keys::input(key), self.ticks_per_step(), times);
            }
        }
        script
    }
}
