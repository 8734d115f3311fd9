//! What a turn-based game shows of its state. Like the rules, this holds in the engine and in formulas.

use super::board::{Board, Field, Tables};
use super::state::{CHASING, DEAD, DIED, LEVEL_DONE, LOST, Monster, PLAYING, STRIKING, State, THROWING, WON};
use crate::engine::calc::{IntMap, Number, Truth, first_of};
use crate::engine::game::story::SHOTGUN;
use crate::engine::hud::{Card, Gauges, Readout};
use crate::engine::maze::art::monsters::Stance;

pub fn readout<N: Number>(tables: &impl Tables<N>, board: &Board, state: &State<N>, has_hud: bool) -> Readout<N> {
    let is_fighting = state.target_health.above(0);
    let gauges = Gauges {
        health: state.health,
        full_health: board.rules.health,
        lives: state.lives,
        middle: if board.story.hud.ammo { state.ammo } else { is_fighting.then(state.target_health, -1) },
        has_shotgun: state.items.has(SHOTGUN.into()),
        is_firing: state.fired.is(1),
        is_hurt: state.hurt.above(0),
    };
    let has_title = N::Truth::from(has_hud && board.story.title.is_some());
    // What a rule says as the game is lost comes before the last screen.
    let is_told_why = N::Truth::from(board.has_rules()) & state.page.above(0);
    let cards = [
        (state.phase.is(DIED), (Card::Died as i64).into()),
        (state.phase.is(LOST) & !is_told_why, (Card::Lost as i64).into()),
        (has_title & state.turn.is(0) & state.phase.is(PLAYING), (Card::Title as i64).into()),
        (state.page.above(0), 0.into()),
        (state.phase.is(WON), state.ending + Card::Won as i64),
        (state.phase.is(LEVEL_DONE), (Card::LevelDone as i64).into()),
    ];
    let [tally, earlier] = state.tallies(tables);
    Readout {
        gauges: has_hud.then_some(gauges),
        counters: board
            .story
            .rulebook
            .shown()
            .filter(|_| has_hud)
            .map(|shown| state.counter(board, shown.counter))
            .collect(),
        items: has_hud.then(|| state.items.clone()),
        page: state.page,
        card: first_of(cards, 0),
        tally: tally.plus_if(state.is_over(), earlier),
    }
}

/// A monster's pose, as an offset from its first sprite.
pub fn stance<N: Number>(state: &State<N>, index: usize) -> N {
    let monster = state.monsters[index];
    let stances = [
        (monster.activity.is(DEAD), Stance::Corpse),
        (state.target.is(index as i64 + 1), Stance::Pain),
        (monster.activity.is(THROWING) | monster.activity.is(STRIKING), Stance::Attack),
    ];
    let walking = monster.activity.is(CHASING).then(state.turn.modulo(2), Stance::LeftStep as i64);
    first_of(stances.map(|(test, stance)| (test, (stance as i64).into())), walking)
}

/// How far ahead the nearest monster is, if its fireball is in the air; or 0.
pub fn thrower_distance<N: Number>(calc: &mut impl Tables<N>, state: &State<N>) -> N {
    let step = calc.keep("step ahead", calc.look_up(Field::Step, state.facing));
    let distance = calc.keep("to a monster", state.distance_to_monster(state.facing, step));
    let number = calc.keep("its number", distance.above(0).then(state.occupancy.get(state.place + step * distance), 0));
    let throws = |(own, monster): (i64, &Monster<N>)| (number.is(own) & monster.activity.is(THROWING)).then(1, 0);
    let throwers = (1..).zip(&state.monsters).map(throws).fold(N::from(0), |sum, one| sum + one);
    calc.keep("to the thrower", throwers * distance)
}
