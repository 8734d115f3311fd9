//! What every scene can do.

use super::game::question::Prompt;
use super::game::story::Story;
use super::moves::{Action, Input, Move, Script};
use crate::pixel::{Frame, Palette, Size};
use crate::problem::Message;

/// Something that changes in ticks and can be drawn. Implement it, and [`Film`](crate::Film) writes it anywhere.
///
/// Each frame is drawn from a clone, on any thread. So keep a clone cheap: put what never changes in an `Arc`.
pub trait Scene: Clone + Send + 'static {
    /// The colours that [`draw`](Self::draw) means by its numbers. It is asked once, before the first frame.
    fn palette(&self) -> Palette;

    /// Moves on by one tick. It should read no clock, so that the same inputs always give the same frames.
    fn step(&mut self, input: Input);

    /// Draws the present state on a frame that starts out transparent.
    fn draw(&self, frame: &mut Frame);
}

/// A scene with a player in it.
pub trait Game: Scene {
    /// Converts moves to per-tick inputs.
    fn script(&self, moves: &[Move]) -> Script {
        let is_tick = |step: &Move| matches!(step.action, Action::Tick(_));
        let mut script = Script::default();
        let mut follows_tick = false;
        for run in moves.chunk_by(|a, b| is_tick(a) == is_tick(b) && a.answer.is_none() && b.answer.is_none()) {
            let Some(answer) = &run[0].answer else {
                follows_tick = is_tick(&run[0]);
                script.append(if follows_tick { Script::of(run) } else { self.expand_moves(run) });
                continue;
            };
            script.push_answer(answer.clone(), self.prompt().map(|(story, _)| story.mark(answer)).unwrap_or_default());
            // It takes as long as `use`, so that the next move finds the door open. Whole ticks keep their own time.
            if !follows_tick {
                let ticks = self.expand_moves(&[Move::bare(Action::Use)]).ticks();
                script.push(Input::default(), ticks.saturating_sub(1) as u32);
            }
        }
        script
    }

    /// The game's story, if it has one, and where the player is in its questions.
    fn prompt(&self) -> Option<(&Story, Prompt<i64>)> {
        None
    }

    /// Like `script`, for moves whose meaning depends on the game.
    fn expand_moves(&self, moves: &[Move]) -> Script;

    /// What a key means in live play.
    fn action_of_key(&self, key: char) -> Option<Action> {
        Action::of_live_key(key)
    }

    /// The move that one press of a key makes in live play.
    fn live_move(&self, action: Action) -> Move {
        Move::bare(action)
    }

    /// A walk from here to the end, cut short after `max_ticks`.
    fn tour(&self, max_ticks: u64) -> Tour;

    /// Moves the player, if there is room at the spot.
    #[cfg_attr(not(feature = "page"), allow(dead_code))]
    fn put_player(&mut self, _spot: Spot) {}

    /// Whether each tick is a turn, so that a film has a frame for each and live play waits for keys.
    fn is_turn_based(&self) -> bool {
        false
    }

    /// Draws the level from above, if it has such a view.
    fn draw_map(&self, frame: &mut Frame) {
        self.draw(frame);
    }

    /// Advances only the camera by a fraction of the next tick, for a frame between two ticks.
    fn glide(&mut self, _next: Input, _share: f64) {}

    /// The same scene, turned on the spot; none if it cannot turn.
    fn turned(&self, _degrees: f64) -> Option<Self> {
        None
    }
}

/// The player's position.
#[derive(Clone, Copy, PartialEq)]
pub struct Spot {
    /// The map's index, from 0.
    pub map: usize,
    /// In cells from the map's top left corner, or in a segment map's own units.
    pub pos: [f64; 2],
    /// In degrees, clockwise from east.
    pub heading: f64,
}

impl Spot {
    pub fn cell(self) -> [i64; 2] {
        self.pos.map(|cells| cells.floor() as i64)
    }

    /// The nearest of the four ways, clockwise from east.
    pub fn way(self) -> i64 {
        (((self.heading + 45.0) / 90.0).floor() as i64).rem_euclid(4)
    }
}

pub struct Tour {
    pub script: Script,
    pub end: TourEnd,
    /// In a turn-based game, the keys that play the tour.
    pub keys: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TourEnd {
    Exit,
    /// The game reached a custom ending.
    Ending,
    /// The level has no exit.
    Farthest,
    /// The exit is unreachable, for this reason.
    Barred(String),
    /// A game in real time has rules of its own, which the pilot does not know.
    Ruled,
    Killed,
    Stuck,
    OutOfTime,
    /// The game has no place to walk to.
    Nowhere,
}

impl TourEnd {
    pub fn is_win(&self) -> bool {
        matches!(self, Self::Exit | Self::Ending)
    }

    pub fn note(&self) -> Option<Message> {
        let failure = |reason: &'static str| Some(Message::from("the tour did not reach the exit: ") + reason);
        match self {
            Self::Exit => Some("the tour reached the exit".into()),
            Self::Ending => Some("the tour reached the exit, and the end of the story".into()),
            Self::Farthest => Some("the tour went to the farthest cell, since there is no exit".into()),
            Self::Barred(reason) => Some(failure("")? + reason.clone()),
            Self::Ruled => failure("in real time it does not follow RULES; on a grid, `game` makes it search them"),
            Self::Killed => failure("the monsters took its last life; `god` prevents that"),
            Self::Stuck => failure("something that it could not pass or kill was in the way"),
            Self::OutOfTime => failure("it was cut short"),
            Self::Nowhere => None,
        }
    }
}

pub fn frame_of(scene: &impl Scene, size: Size) -> Frame {
    let mut frame = Frame::new(size);
    scene.draw(&mut frame);
    frame
}
