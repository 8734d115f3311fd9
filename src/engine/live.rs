//! Live play: keys become moves, moves become ticks, and every move is recorded.

use std::collections::VecDeque;

use super::game::question::ASKING;
use super::game::story::Watch;
use super::moves::{Action, Input, Move, TICKS_PER_SECOND};
use super::scene::{Game, Spot};
use crate::pixel::{Frame, Palette, Size};
use crate::util::cancel;

/// A longer key queue would keep the player moving long after the keys were released.
const MAX_WAITING: usize = 4;
/// Toggles the map. This is not a move, so it is not recorded.
const MAP_KEY: char = 'm';

/// Takes keys and draws frames. The caller drives the clock.
pub trait Live: Send {
    /// `key` is a lower-case letter, a space or a full stop. It takes effect over the next ticks.
    fn press(&mut self, key: char);
    /// Gives an answer to the question that is being asked. It takes effect over the next ticks.
    fn answer(&mut self, _text: &str) {}
    fn tick(&mut self);
    /// Whether a key that was pressed has yet to be played out.
    fn is_busy(&self) -> bool;
    /// Makes a move at once.
    fn play(&mut self, step: Move);
    /// All the moves so far, which replay the game.
    fn moves(&self) -> &[Move];
    fn palette(&self) -> Palette;
    /// A frame no larger than `room`.
    fn draw(&mut self, room: Size) -> Frame;
    fn status(&self) -> Status;

    /// Moves the player, if there is room at the spot. The moves no longer replay the game.
    #[cfg(feature = "page")]
    fn put_player(&mut self, _spot: Spot) {}

    /// A tour from here, which leaves the game as it is.
    #[cfg(feature = "page")]
    fn way(&self, _max_ticks: u64) -> Option<Way> {
        None
    }
}

/// A summary of a game's current state.
#[derive(Default)]
pub struct Status {
    /// A status line that lists the keys.
    pub help: String,
    pub numbers: Vec<(&'static str, f64)>,
    /// Settings that start the game where it is now.
    pub resumed: Vec<(&'static str, String)>,
    /// Settings that a recording needs, besides those that the game was started with.
    pub recorded: Vec<(&'static str, String)>,
    /// The sheet that holds the score, and the score, if that has changed.
    pub unsaved_score: Option<(String, i64)>,
    #[cfg_attr(not(feature = "page"), allow(dead_code))]
    pub spot: Option<Spot>,
    #[cfg_attr(not(feature = "page"), allow(dead_code))]
    pub watch: Watch,
    /// A question, or what became of one, to show beside the picture. It may be empty.
    pub prompt: String,
    /// The prompt is a question that waits for its answer.
    pub is_asking: bool,
    pub has_questions: bool,
    /// There is something to fire, or to strike.
    pub has_weapon: bool,
}

/// Where a tour goes, and how it ends.
#[cfg(feature = "page")]
pub struct Way {
    pub spots: Vec<Spot>,
    pub end: super::TourEnd,
}

pub struct LiveGame<G, S> {
    game: G,
    status: S,
    /// Each key is one move, and the world waits between keys.
    takes_turns: bool,
    shows_map: bool,
    waiting: VecDeque<Action>,
    /// The rest of the current move. A move is never cut short, so the moves alone replay the game.
    inputs: VecDeque<Input>,
    moves: Vec<Move>,
}

impl<G: Game, S: Fn(&G) -> Status> LiveGame<G, S> {
    pub fn new(game: G, takes_turns: bool, status: S) -> Self {
        let takes_turns = takes_turns || game.is_turn_based();
        let (waiting, inputs) = Default::default();
        Self { game, status, takes_turns, shows_map: false, waiting, inputs, moves: vec![] }
    }

    fn next_move(&mut self) -> Option<Move> {
        match self.waiting.pop_front() {
            Some(action) if self.takes_turns => Some(Move::bare(action)),
            Some(action) => Some(self.game.live_move(action)),
            None if self.takes_turns => None,
            None => Some(Move::new(Action::Wait, 1.0 / f64::from(TICKS_PER_SECOND))),
        }
    }

    fn is_asking(&self) -> bool {
        self.game.prompt().is_some_and(|(_, prompt)| prompt.stage == ASKING)
    }

    fn begin(&mut self, next: Move) {
        self.inputs.extend(self.game.script(std::slice::from_ref(&next)).inputs());
        match (self.moves.last_mut(), next.amount) {
            (Some(Move { action, amount: Some(total), .. }), Some(more)) if *action == next.action => *total += more,
            _ => self.moves.push(next),
        }
    }
}

impl<G: Game, S: Fn(&G) -> Status + Send> Live for LiveGame<G, S> {
    fn press(&mut self, key: char) {
        self.shows_map ^= key == MAP_KEY;
        let action = if key == '.' && self.takes_turns { Some(Action::Wait) } else { self.game.action_of_key(key) };
        // A held key repeats faster than its move is made, and must not pile up.
        let has_room = self.waiting.back() != action.as_ref() && self.waiting.len() < MAX_WAITING;
        if self.takes_turns || has_room {
            self.waiting.extend(action);
        }
    }

    fn answer(&mut self, text: &str) {
        if self.status().is_asking {
            self.begin(Move::of_answer(text));
        }
    }

    fn tick(&mut self) {
        if self.inputs.is_empty()
            && let Some(next) = self.next_move()
        {
            self.begin(next);
        }
        if let Some(input) = self.inputs.pop_front() {
            let was_asking = self.is_asking();
            self.game.step(input);
            // Keys that were pressed before a question showed must not walk away from it.
            if self.is_asking() && !was_asking {
                self.waiting.clear();
            }
        }
    }

    fn is_busy(&self) -> bool {
        !self.waiting.is_empty() || !self.inputs.is_empty()
    }

    fn play(&mut self, step: Move) {
        for input in self.game.script(std::slice::from_ref(&step)).inputs() {
            cancel::check();
            self.game.step(input);
        }
        self.moves.push(step);
    }

    #[cfg(feature = "page")]
    fn put_player(&mut self, spot: Spot) {
        self.game.put_player(spot);
    }

    #[cfg(feature = "page")]
    fn way(&self, max_ticks: u64) -> Option<Way> {
        let (tour, mut game) = (self.game.tour(max_ticks), self.game.clone());
        let mut spots = vec![(self.status)(&game).spot?];
        for input in tour.script.inputs() {
            game.step(input);
            spots.extend((self.status)(&game).spot);
        }
        spots.dedup_by_key(|spot| (spot.map, spot.pos));
        Some(Way { spots, end: tour.end })
    }

    fn moves(&self) -> &[Move] {
        &self.moves
    }

    fn palette(&self) -> Palette {
        self.game.palette()
    }

    fn draw(&mut self, room: Size) -> Frame {
        let mut frame = Frame::new(room);
        if self.shows_map {
            self.game.draw_map(&mut frame)
        } else {
            self.game.draw(&mut frame)
        }
        frame
    }

    fn status(&self) -> Status {
        let prompt =
            self.game.prompt().and_then(|(story, own)| Some(story.question(own.question)?.shown_at(own.stage)));
        let has_questions = self.game.prompt().is_some_and(|(story, _)| story.has_questions());
        let has_weapon = self.game.prompt().is_some_and(|(story, _)| story.hud.weapon || story.hud.bar);
        Status {
            has_questions,
            has_weapon,
            prompt: prompt.unwrap_or_default(),
            is_asking: self.is_asking() && self.inputs.iter().all(|input| input.answer.is_none()),
            ..(self.status)(&self.game)
        }
    }
}
