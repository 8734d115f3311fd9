//! One turn: the player, then the monsters, then the consequences.

use super::board::{Board, Field, NEXT_LEVEL, Tables, Trait};
use super::keys::{USE, WAIT};
use super::monsters::{ACT, GO_HOME, MonsterResult, MonsterTurn, REST};
use super::player::{Aim, InteractionAttempt, Strike};
use super::state::{self, DIED, LEVEL_DONE, LOST, PLAYING, STARTING, State, WON, is_passable};
use crate::engine::calc::{IntMap, Number, Truth, first_of};
use crate::engine::game::MAX_ROUNDS;
use crate::engine::game::outcome::Term;

/// Where the player's move leaves them.
struct Arrival<N> {
    /// The phase, unless the monsters now kill the player.
    phase: N,
    /// What the monsters are to do.
    order: N,
    level: N,
    place: N,
    facing: N,
    ending: N,
}

/// Plays one turn. Every value in the result has gone through [`Calc::keep`](crate::engine::calc::Calc::keep).
pub fn turn<N: Number>(calc: &mut impl Tables<N>, board: &Board, before: &State<N>, pressed: N) -> State<N> {
    let rules = &board.rules;
    let is_playing = before.phase.is(PLAYING);
    let turn = calc.keep("turn", before.turn + is_playing.then(1, 0));
    let key = calc.keep("key that counts", is_playing.then(pressed, WAIT));
    let aim = Aim::new(calc, board, before, key);
    let strike = Strike::new(calc, board, before, &aim);
    let attempt = InteractionAttempt::new(calc, board, before, &aim, &strike);

    let outcome = attempt.outcome;
    let said = outcome.page(|term| attempt.term(calc, term));
    // Pages turn even once the game has ended, since the last screen waits for them.
    let turns_page = before.page.above(0) & pressed.is(USE) & !strike.kills;
    let page = calc.keep("page", turns_page.then(calc.look_up(Field::NextPage, before.page), said));
    let done = calc.keep_int_map("done", before.done.clone().with_if(outcome.is_done_now(), attempt.place, 1.into()));
    let items = attempt.add_gifts(calc, board, before.items.clone());
    let Arrival { phase, order, level, place, facing, ending } = arrive(calc, board, before, &aim, &attempt);

    let sight = state::sight_each_way(calc, board, place, &done);
    let player_cell =
        [calc.keep("x", place.modulo(board.layout.width)), calc.keep("y", place.over(board.layout.width))];
    let monster_turn = MonsterTurn {
        board,
        before,
        strike: &strike,
        order,
        turn,
        level,
        player: place,
        player_cell,
        sight,
        done: &done,
    };
    let MonsterResult { monsters, occupancy, damage } = monster_turn.run(calc);
    let hurt = calc.keep("hurt", (N::Truth::from(!rules.is_god) & order.is(ACT)).then(damage, 0));

    let revives = before.phase.is(DIED);
    let healed = (before.health + outcome.once(attempt.term(calc, Term::Heals))).min(rules.health);
    let health = calc.keep("health", revives.then(rules.health, (healed - hurt).max(0)));
    let dies = order.is(ACT) & health.is(0);
    let lives = calc.keep("lives", before.lives - dies.then(1, 0));
    let spent = if rules.is_god { 0.into() } else { strike.fired };
    let ammo = (before.ammo - spent + outcome.once(attempt.term(calc, Term::Rounds))).min(MAX_ROUNDS);
    let starts_again = order.is(GO_HOME);
    let wounds = before.wounds.clone().with_if(strike.target.above(0), strike.target, strike.wound);
    let finds = before.finds + outcome.once(calc.of(attempt.piece, Trait::IsFind));
    let is_new_level = level.above(before.level);
    State {
        phase: calc.keep("phase", dies.then(lives.above(0).then(DIED, LOST), phase)),
        ammo: calc.keep("ammo", revives.then(before.ammo.max(rules.rounds), ammo)),
        kills: calc.keep("kills", starts_again.then(0, before.kills + strike.kills.then(1, 0))),
        finds: calc.keep("finds", is_new_level.then(0, finds)),
        earlier_kills: calc.keep("earlier kills", before.earlier_kills + is_new_level.then(before.kills, 0)),
        earlier_finds: calc.keep("earlier finds", before.earlier_finds + is_new_level.then(before.finds, 0)),
        earlier_turns: calc.keep("earlier turns", is_new_level.then(before.turn, before.earlier_turns)),
        wounds: calc.keep_int_map("wounds", wounds.emptied_if(starts_again)),
        fired: strike.fired,
        target: strike.target,
        target_health: strike.health,
        turn,
        level,
        place,
        facing,
        health,
        lives,
        page,
        ending,
        hurt,
        sight,
        done,
        items,
        occupancy,
        monsters,
    }
}

fn arrive<N: Number>(
    calc: &mut impl Tables<N>,
    board: &Board,
    before: &State<N>,
    aim: &Aim<N>,
    attempt: &InteractionAttempt<N>,
) -> Arrival<N> {
    let outcome = attempt.outcome;
    let leads = calc.keep("leads to", outcome.if_met(calc.of(attempt.piece, Trait::Leads)));
    let ending = calc.keep("ending", before.ending + outcome.if_met(attempt.term(calc, Term::Ending)));
    let is_last_level = before.level.is(board.levels.len() as i64 - 1);
    let leaves = leads.is(NEXT_LEVEL);
    let waits_at_exit = N::Truth::from(board.story.has_tally);
    let phases = [
        (before.phase.at_least(STARTING), PLAYING.into()),
        (before.phase.above(PLAYING), before.phase),
        (ending.above(0) | (leaves & is_last_level), WON.into()),
        (waits_at_exit & leaves, LEVEL_DONE.into()),
    ];
    let phase = calc.keep("phase so far", first_of(phases, PLAYING));
    let goes_on = before.phase.is(LEVEL_DONE) | (leaves & phase.is(PLAYING));
    let level = calc.keep("level", before.level + goes_on.then(1, 0));
    let starts = before.phase.at_least(STARTING) | goes_on;
    let order = calc.keep("monsters' order", starts.then(GO_HOME, phase.is(PLAYING).then(ACT, REST)));

    let starts = order.is(GO_HOME);
    let is_turned_back = outcome.is_refused() & calc.of(attempt.piece, Trait::Vanishes).is(0);
    let steps = aim.is_step & is_passable(calc, aim.ahead, &before.done) & !before.occupancy.has(aim.ahead);
    let places = [
        (starts, calc.look_up(Field::Start, level)),
        (leads.above(0) & !before.occupancy.has(leads), leads),
        (steps & !is_turned_back, aim.ahead),
    ];
    let place = calc.keep("player", first_of(places, before.place));
    let facing = calc.keep("facing", starts.then(calc.look_up(Field::Facing, level), aim.facing));
    Arrival { phase, order, level, place, facing, ending }
}
