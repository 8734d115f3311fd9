//! Asking and answering questions in turns.

use super::board::{Board, Tables};
use super::keys::{RESTART, RIGHT_ANSWER, USE, WAIT, WRONG_ANSWER};
use super::player::InteractionAttempt;
use super::state::{PLAYING, State};
use crate::engine::calc::{Number, Truth, first_of};
use crate::engine::game::outcome::Term;
use crate::engine::game::question::{ASKING, LOCKED, Prompt, QUIET, RIGHT, WRONG};

/// The prompt after a turn that went from `before` to `now`, and the place that it is about.
pub fn prompt_after<N: Number>(
    calc: &mut impl Tables<N>,
    board: &Board,
    [before, now]: [&State<N>; 2],
    key: N,
    attempt: &InteractionAttempt<N>,
) -> Option<(Prompt<N>, N)> {
    let (prompt, place) = before.prompt?;
    let is_held = attempt.outcome.is_unanswered();
    // On a lattice, what lies on the floor is reached by walking.
    let asks = is_held & (key.is(USE) | board.lattice.is_some().into());
    let has_moved = !now.place.is(before.place) | !now.facing.is(before.facing) | key.is(RESTART);
    let stages = [
        (!now.phase.is(PLAYING), QUIET.into()),
        (asks, ASKING.into()),
        (before.is_asking() & key.is(RIGHT_ANSWER), RIGHT.into()),
        (before.is_asking() & key.is(WRONG_ANSWER), WRONG.into()),
        (key.is(WAIT) | (before.is_asking() & !has_moved & attempt.outcome.once(1.into()).is(0)), prompt.stage),
        (is_held, LOCKED.into()),
    ];
    let stage = calc.keep("stage of the question", first_of(stages, QUIET));
    let question = calc.keep("question", is_held.then(attempt.term(calc, Term::Question), prompt.question));
    Some((Prompt { stage, question }, calc.keep("asked at", is_held.then(attempt.place, place))))
}
