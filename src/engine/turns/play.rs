//! A turn-based game in the engine.

use std::sync::Arc;

use super::board::{Board, Tables};
use super::keys::{self, WAIT};
use super::objectives::why_unwinnable;
use super::save_code;
use super::solver::{Solution, Verdict, solve};
use super::state::{DEAD, LOST, State, WON};
use super::tour::Pilot;
use super::turn::turn;
use crate::engine::hud::Readout;
use crate::engine::moves::Script;
use crate::engine::{Tour, TourEnd};

/// A tour ends on this many turns of its last screen.
const LINGERING_TURNS: u32 = 6;

#[derive(Clone)]
pub struct Play {
    pub board: Arc<Board>,
    pub state: State<i64>,
}

impl Play {
    pub fn new(board: Board) -> Self {
        let state = State::before_start(&board, (&board).first_layer());
        let mut play = Self { board: Arc::new(board), state };
        play.press(WAIT);
        play
    }

    /// Goes on from a save code. False, with nothing changed, if it is not one of this game's.
    pub fn resume(&mut self, code: &str) -> bool {
        save_code::read(&self.board, code).map(|state| self.state = state).is_some()
    }

    pub fn press(&mut self, key: i64) {
        self.state = turn(&mut &*self.board, &self.board, &self.state, key);
    }

    pub fn readout(&self, has_hud: bool) -> Readout<i64> {
        super::show::readout(&&*self.board, &self.board, &self.state, has_hud)
    }

    /// `ticks_after` says how long a turn lasts, from the state that it leaves.
    pub fn tour(&self, max_ticks: u64, ticks_after: impl Fn(&State<i64>) -> u32) -> Tour {
        let mut pilot = Pilot::new(&self.board, self.state.clone());
        if self.board.has_rules() {
            let solution = solve(&self.board, &self.state);
            let end = self.obstacle(&solution).map(TourEnd::Barred);
            pilot.follow(solution.keys, end.unwrap_or(TourEnd::Farthest));
        }
        let mut script = Script::default();
        let mut pressed = vec![];
        let mut ticks = 0;
        let end = loop {
            if ticks >= max_ticks {
                break TourEnd::OutOfTime;
            }
            match pilot.play() {
                Ok(key) => {
                    script.press(keys::input(key), ticks_after(&pilot.state), 1);
                    pressed.push(key);
                }
                Err(end) => break end,
            }
            ticks += u64::from(ticks_after(&pilot.state));
        };
        if pilot.state.is_over() {
            script.push(keys::input(WAIT), LINGERING_TURNS * ticks_after(&pilot.state));
        }
        Tour { script: script.cut(max_ticks), end, keys: Some(keys::to_text(&pressed)) }
    }

    fn obstacle(&self, solution: &Solution) -> Option<String> {
        let level = solution.level + self.board.story.rulebook.first_level;
        match solution.verdict {
            Verdict::Won | Verdict::Endless => None,
            Verdict::Unwinnable => Some(format!("no keys get past level {level}")),
            Verdict::TooManyStates => {
                Some(format!("the search gave up on level {level}, which has too many positions"))
            }
        }
    }

    pub fn warning(&self) -> Option<String> {
        if self.board.has_rules() {
            let solution = solve(&self.board, &self.state);
            let is_sure = solution.verdict == Verdict::Unwinnable;
            let verdict =
                if is_sure { "the game cannot be won" } else { "there is no telling whether the game can be won" };
            return Some(format!("{verdict}: {}", self.obstacle(&solution)?));
        }
        Some(format!("the game cannot be won: {}", why_unwinnable(&self.board)?))
    }

    /// The stats that a session reports, besides the player's position.
    pub fn numbers(&self) -> Vec<(&'static str, f64)> {
        let state = &self.state;
        let numbers = [
            ("health", state.health),
            ("ammo", state.ammo),
            ("lives", state.lives),
            ("monsters", state.monsters.iter().filter(|monster| monster.activity != DEAD).count() as i64),
            ("level", state.level + 1),
            ("won", (state.phase == WON).into()),
            ("lost", (state.phase == LOST).into()),
        ];
        numbers.map(|(name, number)| (name, number as f64)).into()
    }
}
