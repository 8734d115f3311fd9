//! One turn: the player, then the monsters, then the consequences. A game's own rules apply between those steps.

use super::board::{Board, Field, NEXT_LEVEL, Tables, Trait};
use super::keys::{KEYS, RESTART, USE, WAIT};
use super::lattice::monsters as lattice_monsters;
use super::lattice::player as lattice_player;
use super::monsters::{ACT, GO_HOME, MonsterResult, MonsterTurn, REST};
use super::player::{Aim, Deed, InteractionAttempt, Strike};
use super::questions::prompt_after;
use super::state::{DIED, LEVEL_DONE, LOST, PLAYING, STARTING, State, WON};
use crate::engine::calc::{IntMap, Number, Truth, first_of};
use crate::engine::game::MAX_ROUNDS;
use crate::engine::game::interpreter::{FINISH_LEVEL, GO_ON, Interpreter, LOSE, Requests, Subject};
use crate::engine::game::outcome::Term;
use crate::engine::game::rulebook::Event;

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
    let (mut now, mut interpreter) = (before.clone(), Interpreter::new(&board.story.rulebook));
    let is_playing = before.phase.is(PLAYING);
    now.turn = calc.keep("turn", before.turn + is_playing.then(1, 0));
    let key = calc.keep("key that counts", is_playing.then(pressed, WAIT));
    if board.story.has_replies() {
        interpreter.reply = calc.keep("reply", calc.look_up(Field::Reply, before.page * KEYS + key));
    }
    let Deed { aim, strike, attempt, steps } = match &board.lattice {
        Some(lattice) => lattice_player::act(calc, board, lattice, &mut now, key),
        None => act(calc, &mut interpreter, board, &mut now, key),
    };
    let subject = board.story.rulebook.has_rules_for(&[Event::Enter, Event::Kill]).then(|| {
        let place = calc.keep("entered or killed at", strike.kills.then(strike.place, aim.ahead));
        Subject { place, step: aim.step, piece: Some(calc.keep("what was there", now.topmost_at(calc, place))) }
    });
    take_effect(calc, board, &mut now, &strike, &attempt);
    if let Some(subject) = subject {
        let mut game = now.for_rules(calc, board);
        game.killed = strike.kills.then(strike.target, 0);
        interpreter.apply_first(&mut game, &[(Event::Enter, steps), (Event::Kill, strike.kills)], &subject);
    }

    let restarts = key.is(RESTART);
    let Arrival { phase, order, level, place, facing, ending } =
        arrive(calc, board, before, &aim, &attempt, [steps, restarts], interpreter.requests);
    (now.level, now.place, now.facing, now.ending) = (level, place, facing, ending);
    if board.has_rules() {
        now.return_to_checkpoint_if(calc, restarts);
    }
    let damage = match &board.lattice {
        Some(lattice) => lattice_monsters::run(calc, (board, lattice), (before, &mut now), &strike, order),
        None => move_monsters(calc, board, &mut now, &strike, order),
    };
    now.hurt = calc.keep("hurt", (N::Truth::from(!board.rules.is_god) & order.is(ACT)).then(damage, 0));
    let revives = before.phase.is(DIED);
    now.health = calc.keep("health", revives.then(board.rules.health, (now.health - now.hurt).max(0)));
    now.ammo = calc.keep("ammo", revives.then(before.ammo.max(board.rules.rounds), now.ammo));
    let is_new_level = !level.is(before.level);
    now.phase = phase;
    if board.has_rules() {
        let is_first_visit = before.phase.is(STARTING) | is_new_level;
        now.set_checkpoint_if(calc, is_first_visit);
        end_with_rules(calc, &mut interpreter, board, &mut now, is_first_visit | restarts, order.is(ACT));
    }

    let said = attempt.outcome.page(|term| attempt.term(calc, term));
    let said = interpreter.requests.page.above(0).then(interpreter.requests.page, said);
    // Pages turn even once the game has ended, since the last screen waits for them.
    let turns_page = before.page.above(0) & pressed.is(USE) & !strike.kills & interpreter.requests.page.is(0);
    let dies = order.is(ACT) & now.health.is(0);
    let lives = calc.keep("lives", (now.lives - dies.then(1, 0)).max(0));
    let starts_again = order.is(GO_HOME);
    let wounds = before.wounds.clone().with_if(strike.target.above(0), strike.target, strike.wound);
    let finds = before.finds + attempt.outcome.once(calc.of(attempt.piece, Trait::IsFind));
    let after = State {
        page: calc.keep("page", turns_page.then(calc.look_up(Field::NextPage, before.page), said)),
        phase: calc.keep("phase", dies.then(lives.above(0).then(DIED, LOST), now.phase)),
        kills: calc.keep("kills", starts_again.then(0, before.kills + strike.kills.then(1, 0))),
        finds: calc.keep("finds", (is_new_level | (restarts & board.has_rules().into())).then(0, finds)),
        earlier_kills: calc.keep("earlier kills", before.earlier_kills + is_new_level.then(before.kills, 0)),
        earlier_finds: calc.keep("earlier finds", before.earlier_finds + is_new_level.then(before.finds, 0)),
        earlier_turns: calc.keep("earlier turns", is_new_level.then(before.turn, before.earlier_turns)),
        wounds: calc.keep_int_map("wounds", wounds.emptied_if(starts_again)),
        fired: strike.fired,
        target: strike.target,
        target_health: strike.health,
        lives,
        ..now
    };
    State { prompt: prompt_after(calc, board, [before, &after], key, &attempt), ..after }
}

fn act<N: Number>(
    calc: &mut impl Tables<N>,
    interpreter: &mut Interpreter<'_, N>,
    board: &Board,
    now: &mut State<N>,
    key: N,
) -> Deed<N> {
    let (place, occupancy) = (now.place, now.occupancy.clone());
    let aim = Aim::new(calc, board, now, interpreter.reply.above(0).then(WAIT, key));
    let aim = try_rules_ahead(calc, interpreter, board, now, aim);
    let strike = Strike::new(calc, board, now, &aim);
    let attempt = InteractionAttempt::new(calc, board, now, &aim, &strike);
    let is_held = N::Truth::from(board.story.has_questions()) & attempt.outcome.is_unanswered();
    let is_turned_back = is_held | (attempt.outcome.is_refused() & calc.of(attempt.piece, Trait::Vanishes).is(0));
    let has_room = (aim.is_forced | now.can_step(calc, board, place, aim.ahead)) & !occupancy.has(aim.ahead);
    let steps = aim.is_step & has_room & !is_turned_back;
    Deed { aim, strike, attempt, steps }
}

/// Applies a `bump`, `use` or `reply` rule. One that fits replaces what the key would have done.
fn try_rules_ahead<N: Number>(
    calc: &mut impl Tables<N>,
    interpreter: &mut Interpreter<'_, N>,
    board: &Board,
    now: &mut State<N>,
    aim: Aim<N>,
) -> Aim<N> {
    let is_occupied = now.occupancy.has(aim.ahead);
    let bumps = aim.is_step & (is_occupied | !now.can_step(calc, board, now.place, aim.ahead));
    let uses = aim.key.is(USE) & now.page.is(0);
    let events = [(Event::Bump, bumps), (Event::Use, uses), (Event::Reply, interpreter.reply.above(0))];
    let subject = Subject { place: aim.ahead, step: aim.step, piece: None };
    let is_replaced = interpreter.apply_first(&mut now.for_rules(calc, board), &events, &subject);
    let is_forced = interpreter.requests.steps & !is_occupied & board.is_on_map(now.piece_at(calc, aim.ahead));
    Aim { key: is_replaced.then(WAIT, aim.key), is_step: (aim.is_step & !is_replaced) | is_forced, is_forced, ..aim }
}

/// What the player's shot and interaction do to the board, and to what the player has.
fn take_effect<N: Number>(
    calc: &mut impl Tables<N>,
    board: &Board,
    now: &mut State<N>,
    strike: &Strike<N>,
    attempt: &InteractionAttempt<N>,
) {
    let (rules, outcome) = (&board.rules, attempt.outcome);
    now.mark_done_if(calc, outcome.is_done_now(), attempt.place, attempt.piece);
    now.items = attempt.add_gifts(calc, board, now.items.clone());
    // A rule may have raised the health past where healing stops.
    let full_health = if board.has_rules() { now.health.max(rules.health) } else { rules.health.into() };
    now.health = (now.health + outcome.once(attempt.term(calc, Term::Heals))).min(full_health);
    let spent = if rules.is_god { 0.into() } else { strike.fired };
    now.ammo = (now.ammo - spent + outcome.once(attempt.term(calc, Term::Rounds))).min(MAX_ROUNDS);
    if board.has_rules() {
        (now.health, now.ammo) = (calc.keep("health", now.health), calc.keep("ammo", now.ammo));
    }
}

fn arrive<N: Number>(
    calc: &mut impl Tables<N>,
    board: &Board,
    before: &State<N>,
    aim: &Aim<N>,
    attempt: &InteractionAttempt<N>,
    [steps, restarts]: [N::Truth; 2],
    requests: Requests<N>,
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
        (requests.end.above(GO_ON), phase_for(board, before.level, requests.end)),
        (ending.above(0) | (leaves & is_last_level), WON.into()),
        (waits_at_exit & leaves, LEVEL_DONE.into()),
    ];
    let phase = calc.keep("phase so far", first_of(phases, PLAYING));
    let jumps = requests.jump.above(0) & phase.is(PLAYING);
    let goes_on = before.phase.is(LEVEL_DONE) | (leaves & phase.is(PLAYING));
    let level = calc.keep("level", jumps.then(requests.jump_level, before.level + goes_on.then(1, 0)));
    let starts = before.phase.at_least(STARTING) | !level.is(before.level) | restarts;
    let order = calc.keep("monsters' order", starts.then(GO_HOME, phase.is(PLAYING).then(ACT, REST)));

    let starts = order.is(GO_HOME);
    let teleport = board.relief.as_ref().map_or(N::default(), |relief| relief.teleport(before.place, aim.ahead));
    let places = [
        (jumps & !before.occupancy.has(requests.jump), requests.jump),
        (starts, calc.look_up(Field::Start, level)),
        (leads.above(0) & !before.occupancy.has(leads), leads),
        (steps, (teleport.above(0) & !before.occupancy.has(teleport)).then(teleport, aim.ahead)),
    ];
    let place = calc.keep("player", first_of(places, before.place));
    let facing = calc.keep("facing", (starts & !jumps).then(calc.look_up(Field::Facing, level), aim.facing));
    Arrival { phase, order, level, place, facing, ending }
}

/// The phase in which a rule's request for an `end` leaves the game.
fn phase_for<N: Number>(board: &Board, level: N, end: N) -> N {
    let has_next_level = level.below(board.levels.len() as i64 - 1);
    first_of([(end.is(LOSE), LOST.into()), (end.is(FINISH_LEVEL) & has_next_level, LEVEL_DONE.into())], WON)
}

/// Returns the damage that they do.
fn move_monsters<N: Number>(
    calc: &mut impl Tables<N>,
    board: &Board,
    now: &mut State<N>,
    strike: &Strike<N>,
    order: N,
) -> N {
    now.sight = now.sight_each_way(calc, board);
    let width = board.layout.width;
    let player_cell = [calc.keep("x", now.place.modulo(width)), calc.keep("y", now.place.over(width))];
    let MonsterResult { monsters, occupancy, damage } =
        MonsterTurn { board, now, strike, order, player_cell }.run(calc);
    (now.monsters, now.occupancy) = (monsters, occupancy);
    damage
}

/// Applies the `start` rules if a level `starts`, or the `turn` rules if the game `goes_on`.
fn end_with_rules<N: Number>(
    calc: &mut impl Tables<N>,
    interpreter: &mut Interpreter<'_, N>,
    board: &Board,
    now: &mut State<N>,
    starts: N::Truth,
    goes_on: N::Truth,
) {
    if !board.story.rulebook.has_rules_for(&[Event::Start, Event::Turn]) {
        return;
    }
    interpreter.requests = Requests { page: interpreter.requests.page, ..Requests::default() };
    interpreter.apply_all(&mut now.for_rules(calc, board), Event::Start, starts);
    interpreter.apply_all(&mut now.for_rules(calc, board), Event::Turn, goes_on);
    let Requests { end, jump, jump_level, .. } = interpreter.requests;
    now.phase = end.above(GO_ON).then(phase_for(board, now.level, end), now.phase);
    // The monsters have had their turn, so it is too late to change the level.
    let jumps = jump.above(0) & jump_level.is(now.level) & !now.occupancy.has(jump);
    now.place = calc.keep("player", jumps.then(jump, now.place));
    if board.rules.is_first_person {
        now.sight = now.sight_each_way(calc, board);
    }
}
