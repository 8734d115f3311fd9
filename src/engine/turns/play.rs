//! A turn-based game in the engine.

use std::sync::Arc;

use super::board::{Board, Field, Tables};
use super::keys::{self, RIGHT_ANSWER, WAIT, WRONG_ANSWER};
use super::lattice::pilot;
use super::objectives::{has_end, why_unwinnable};
use super::pace::Pace;
use super::save_code;
use super::solver::{Shortfall, Solution, Verdict, solve};
use super::state::{DEAD, LOST, PLAYING, State, WON};
use super::tour::Pilot;
use super::turn::turn;
use crate::engine::calc::IntMap;
use crate::engine::game::TICKS_PER_TURN;
use crate::engine::game::question::Prompt;
use crate::engine::game::story::{Story, Watch};
use crate::engine::hud::Readout;
use crate::engine::moves::{Input, Move, Script};
use crate::engine::{Tour, TourEnd};

/// A tour ends on this many turns of its last screen.
const LINGERING_TURNS: u32 = 6;
/// Rules can lead the pilot round in circles. This is more than twice the turns that a workbook can hold.
const MAX_TRIAL_TURNS: usize = 5000;

#[derive(Clone)]
pub struct Play {
    pub board: Arc<Board>,
    pub state: State<i64>,
    pub pace: Pace,
    /// Where the player was before the last turn, and the ticks since, counting the turn's own.
    last_place: i64,
    ticks_since_turn: u32,
}

impl Play {
    pub fn new(board: Board, pace: Pace) -> Self {
        let state = State::before_start(&board, (&board).first_layer());
        let mut play = Self { board: Arc::new(board), state, pace, last_place: 0, ticks_since_turn: u32::MAX };
        play.press(WAIT);
        play
    }

    /// Goes on from a save code. False, with nothing changed, if it is not one of this game's.
    pub fn resume(&mut self, code: &str) -> bool {
        save_code::read(&self.board, code).map(|state| self.state = state).is_some()
    }

    /// Moves the player to a cell of the present level, if that is free.
    pub fn put_player(&mut self, map: usize, cell: [i64; 2], facing: i64) {
        let (board, state) = (&*self.board, &mut self.state);
        let place = board.layout.place(map, cell);
        let is_on_level = board.levels[state.level as usize].maps.contains(&map)
            && board.layout.cell_if_on_map(place) == Some((map, cell));
        if is_on_level && state.is_passable(&board, place) && !state.occupancy.has(place) {
            (state.place, state.facing, state.page) = (place, facing, 0);
            state.sight = state.sight_each_way(&mut &*board, board);
        }
    }

    pub fn watch(&self) -> Watch {
        self.board.story.watch(|counter| self.state.counter(&self.board, counter), self.state.last_rule)
    }

    pub fn press(&mut self, key: i64) {
        self.state = turn(&mut &*self.board, &self.board, &self.state, key);
    }

    pub fn tick(&mut self, input: Input) {
        self.ticks_since_turn = self.ticks_since_turn.saturating_add(1);
        // The clock waits for the first key, and while there is something to read.
        let is_reading = self.state.page > 0 || self.state.is_asking();
        let is_running = self.state.turn > 0 && self.state.phase == PLAYING && !is_reading;
        let is_due = match self.pace {
            Pace::Turns => true,
            Pace::Walking => false,
            Pace::Clock => is_running && self.ticks_since_turn > TICKS_PER_TURN,
        };
        if input != Input::default() || is_due {
            (self.last_place, self.ticks_since_turn) = (self.state.place, 1);
            self.press(match input.answer {
                Some(marks) if marks.is_right_for(self.prompt().1.question) => RIGHT_ANSWER,
                Some(_) => WRONG_ANSWER,
                None => keys::of_input(input),
            });
        }
    }

    pub fn prompt(&self) -> (&Story, Prompt<i64>) {
        (&self.board.story, self.state.prompt.unwrap_or_default().0)
    }

    /// The place that the player is stepping from, and the ticks that the step still takes.
    pub fn stride(&self) -> Option<(i64, u32)> {
        let is_step = [1, self.board.layout.width].contains(&(self.state.place - self.last_place).abs());
        is_step.then(|| (self.last_place, self.pace.ticks_per_step().saturating_sub(self.ticks_since_turn)))
    }

    pub fn readout(&self, has_hud: bool) -> Readout<i64> {
        super::show::readout(&&*self.board, &self.board, &self.state, has_hud)
    }

    /// The result of a search, where one is needed. The pilot knows nothing of rules or costs, but often wins anyway.
    fn solution(&self) -> Option<Solution> {
        if !self.board.has_rules() && !self.board.story.has_costs() {
            return None;
        }
        let mut pilot = Pilot::new(&self.board, self.state.clone());
        let has_stopped = (0..MAX_TRIAL_TURNS).any(|_| pilot.play().is_err());
        (!has_stopped || pilot.state.phase != WON).then(|| solve(&self.board, &self.state))
    }

    pub fn tour(&self, max_ticks: u64) -> Tour {
        let ticks_after = |state: &State<i64>| self.pace.ticks_for(state);
        let mut pilot = Pilot::new(&self.board, self.state.clone());
        if let Some(lattice) = &self.board.lattice {
            let (keys, end) = pilot::tour(&self.board, lattice, &self.state);
            pilot.follow(keys, end);
        } else if let Some(solution) = self.solution() {
            let end = self.obstacle(&solution).map(TourEnd::Barred);
            pilot.follow(solution.keys, end.unwrap_or(TourEnd::Farthest));
        }
        let mut script = Script::default();
        // The keys as they would be typed, up to the last answer; and those since.
        let (mut typed, mut pressed) = (String::new(), vec![]);
        let mut ticks = 0;
        let end = loop {
            if ticks >= max_ticks {
                break TourEnd::OutOfTime;
            }
            match pilot.play() {
                Ok(RIGHT_ANSWER) => {
                    let (story, question) = (&self.board.story, pilot.state.prompt.unwrap_or_default().0.question);
                    story.answer_rightly(question, &mut script);
                    script.push(keys::input(WAIT), ticks_after(&pilot.state) - 1);
                    let keys = keys::to_text(&std::mem::take(&mut pressed));
                    typed += &format!("{keys} {} ", Move::of_answer(story.right_answer(question)));
                }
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
        typed += &keys::to_text(&pressed);
        Tour { script: script.cut(max_ticks), end, keys: (self.pace != Pace::Walking).then(|| typed.trim().into()) }
    }

    fn obstacle(&self, solution: &Solution) -> Option<String> {
        let level = solution.level + self.board.story.rulebook.first_level.max(1);
        let obstacle = match solution.verdict {
            Verdict::Won | Verdict::Endless => return None,
            Verdict::Unwinnable => format!("there is no way through level {level}"),
            Verdict::TooManyStates => format!("the search gave up on level {level}, which has too many positions"),
        };
        let Some(Shortfall { item_id, needed, held }) = solution.shortfall else { return Some(obstacle) };
        let needs = self.board.story.listed([(item_id, needed)]);
        let held = if held > 0 { format!("only {held}") } else { "none".into() };
        Some(format!("{obstacle}; something there needs \"{needs}\", and the player gets to it with {held}"))
    }

    pub fn warning(&self) -> Option<String> {
        let board = &self.board;
        let is_walk = board.lattice.as_ref().is_some_and(|lattice| lattice.is_walk);
        let needs_end = board.rules.is_first_person && !is_walk && !board.has_rules() && !board.story.has_costs();
        if needs_end && !(0..board.levels.len()).any(|level| has_end(board, level)) {
            return Some("the game cannot be won: it has no exit and no ending".into());
        }
        if let Some(lattice) = &self.board.lattice {
            let is_doubtful = pilot::seems_unwinnable(&self.board, lattice, &self.state);
            return is_doubtful.then(|| "a tour finds no way to the exit in turns, where nobody runs or jumps".into());
        }
        if self.board.has_rules() || self.board.story.has_costs() {
            let solution = self.solution()?;
            let is_sure = solution.verdict == Verdict::Unwinnable;
            let verdict =
                if is_sure { "the game cannot be won" } else { "there is no telling whether the game can be won" };
            return Some(format!("{verdict}: {}", self.obstacle(&solution)?));
        }
        Some(format!("the game cannot be won: {}", why_unwinnable(&self.board)?))
    }

    /// How a player could get stuck in a game that can be won.
    #[cfg(feature = "page")]
    pub fn dead_end(&self) -> Option<String> {
        let (level, item) = super::objectives::item_left_behind(&self.board)?;
        Some(format!(
            "level {} needs \"{item}\" from an earlier level, and a player who leaves it behind cannot go back; to \
             prevent that, put a door that needs it before that level's exit",
            level + 1
        ))
    }

    /// The stats that a session reports, besides the player's position.
    pub fn numbers(&self) -> Vec<(&'static str, f64)> {
        let state = &self.state;
        let living = state.monsters.iter().filter(|monster| monster.activity != DEAD).count() as i64;
        let numbers = [
            ("health", state.health),
            ("ammo", state.ammo),
            ("lives", state.lives),
            (
                "monsters",
                if state.roaming.is_some() {
                    self.board.number(Field::Monsters, state.level) - state.kills
                } else {
                    living
                },
            ),
            ("level", state.level + 1),
            ("rules", self.board.story.rulebook.rules.len() as i64),
            ("replies", self.board.story.reply_count(state.page) as i64),
            ("won", (state.phase == WON).into()),
            ("lost", (state.phase == LOST).into()),
        ];
        numbers.map(|(name, number)| (name, number as f64)).into()
    }
}
