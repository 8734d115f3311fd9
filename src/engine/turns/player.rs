//! The player's part of a turn: aiming, attacking and interacting.

use super::board::{Board, Field, NEVER, ON_EITHER, ON_ENTRY, ON_USE, Tables, Trait};
use super::keys::{FIRE, LEFT, NO_WAY, RIGHT, USE, WAYS};
use super::state::State;
use crate::engine::calc::{IntMap, Number, Truth, first_of};
use crate::engine::game::SHOTGUN_RANGE;
use crate::engine::game::outcome::{Outcome, Term, lacks, with_gift};
use crate::engine::game::story::{DAMAGE, SHOTGUN};

/// What the player does with a key.
pub struct Deed<N: Number> {
    pub aim: Aim<N>,
    pub strike: Strike<N>,
    pub attempt: InteractionAttempt<N>,
    pub steps: N::Truth,
}

/// The direction and target cell of a key press.
pub struct Aim<N: Number> {
    pub key: N,
    pub facing: N,
    pub is_step: N::Truth,
    /// A rule makes the step, whatever is in the way.
    pub is_forced: N::Truth,
    /// The place offset of the cell being entered, or else the one being faced.
    pub step: N,
    pub ahead: N,
}

impl<N: Number> Aim<N> {
    pub fn new(calc: &mut impl Tables<N>, board: &Board, before: &State<N>, key: N) -> Self {
        let way = calc.keep("way of the key", calc.look_up(Field::Way, key));
        let is_step = way.above(NO_WAY);
        let (facing, heading) = if board.rules.is_first_person {
            let turned = before.facing + key.is(RIGHT).then(1, 0) - key.is(LEFT).then(1, 0);
            let facing = calc.keep("turned to", turned.modulo(WAYS));
            (facing, (facing + way.max(0)).modulo(WAYS))
        } else {
            let facing = calc.keep("turned to", is_step.then(way, before.facing));
            (facing, facing)
        };
        let step = calc.keep("step", calc.look_up(Field::Step, heading));
        Self { key, facing, is_step, is_forced: false.into(), step, ahead: calc.keep("ahead", before.place + step) }
    }
}

/// A shot or a blow.
pub struct Strike<N: Number> {
    /// 1 if the gun fired.
    pub fired: N,
    /// The monster that is hit, from 1, or 0; where it stands, and the health that it has left.
    pub target: N,
    pub place: N,
    pub health: N,
    pub kills: N::Truth,
    /// The target's total damage so far.
    pub wound: N,
}

impl<N: Number> Strike<N> {
    pub fn new(calc: &mut impl Tables<N>, board: &Board, before: &State<N>, aim: &Aim<N>) -> Self {
        let rules = &board.rules;
        let fired = Self::fires(calc, board, before, aim.key);
        let is_blow = match rules.is_first_person {
            true => aim.key.is(FIRE),
            false => aim.is_step | aim.key.is(FIRE) | aim.key.is(USE),
        };
        let by_hand = (is_blow & before.occupancy.has(aim.ahead)).then(1, 0);
        let by_gun = if rules.is_first_person { before.distance_to_monster(aim.facing, aim.step) } else { 0.into() };
        let distance = calc.keep("to the target", fired.is(1).then(by_gun, by_hand));
        let place = before.place + aim.step * distance;
        let target = calc.keep("target", distance.above(0).then(before.occupancy.get(place), 0));

        let piece = calc.look_up(Field::Species, before.row_of(before.level, target));
        Self { place, ..Self::on(calc, board, before, [fired, target, piece, distance]) }
    }

    /// 1 if a key fires the gun.
    pub fn fires(calc: &mut impl Tables<N>, board: &Board, before: &State<N>, key: N) -> N {
        let rules = &board.rules;
        let is_armed = N::Truth::from(rules.is_first_person) & (N::Truth::from(rules.is_god) | before.ammo.above(0));
        calc.keep("fired", (is_armed & key.is(FIRE)).then(1, 0))
    }

    /// What happens to a target, which is of a piece and so many cells away.
    pub fn on(
        calc: &mut impl Tables<N>,
        board: &Board,
        before: &State<N>,
        [fired, target, piece, distance]: [N; 4],
    ) -> Self {
        let rules = &board.rules;
        let blast = N::from(rules.shotgun_damage * SHOTGUN_RANGE).over(distance.max(SHOTGUN_RANGE)).max(rules.damage);
        let is_blast = fired.is(1) & before.items.has(SHOTGUN.into());
        let damage = is_blast.then(blast, rules.damage) + before.items.get(DAMAGE.into());
        let whole = calc.of(piece, Trait::Health);
        let left = (whole - before.wounds.get(target) - damage).max(0);
        let health = calc.keep("target's health", target.above(0).then(left, 0));
        Self {
            fired,
            target,
            place: N::default(),
            health,
            kills: target.above(0) & health.is(0),
            wound: whole - health,
        }
    }
}

/// An interaction that the player tries: with what they step on, use or kill.
pub struct InteractionAttempt<N: Number> {
    /// Where the piece is, or for a monster where it started; 0 for none.
    pub place: N,
    pub piece: N,
    pub outcome: Outcome<N>,
}

impl<N: Number> InteractionAttempt<N> {
    pub fn new(calc: &mut impl Tables<N>, board: &Board, before: &State<N>, aim: &Aim<N>, strike: &Strike<N>) -> Self {
        let piece_at = |place: N| before.piece_at(calc, place);
        let trigger_at = |place: N| calc.of(piece_at(place), Trait::Trigger);
        let (piece, trigger) = (piece_at(aim.ahead), trigger_at(aim.ahead));
        let is_gone = before.is_gone(calc, aim.ahead);
        let is_unwanted = calc.of(piece, Trait::OnlyHeals).is(1) & before.health.at_least(board.rules.health);
        let uses = aim.key.is(USE) & before.page.is(0) & strike.target.is(0);
        let can_climb = board.relief.as_ref().map_or(true.into(), |relief| relief.can_step(before.place, aim.ahead));
        let enters = aim.is_step & trigger.at_least(ON_ENTRY) & trigger.at_most(ON_EITHER) & can_climb;
        let is_tried = (enters | (uses & trigger.at_least(ON_EITHER))) & !before.occupancy.has(aim.ahead);
        let reads_underfoot = N::Truth::from(!board.rules.is_first_person) & uses & trigger_at(before.place).is(ON_USE);
        let place = first_of(
            [
                before.answered_by(aim.key),
                (strike.kills, calc.look_up(Field::Home, before.row_of(before.level, strike.target))),
                (trigger.above(NEVER) & is_tried & !is_gone & !is_unwanted, aim.ahead),
                (reads_underfoot, before.place),
            ],
            0,
        );
        let place = calc.keep("interacts at", place);
        // A layer has floor where a monster started.
        let is_monster = strike.kills & board.has_rules().into();
        let piece = is_monster.then(calc.look_up(Field::Piece, place), before.piece_at(calc, place));
        Self::at(calc, board, before, aim.key, [place, piece])
    }

    pub fn at(calc: &mut impl Tables<N>, board: &Board, before: &State<N>, key: N, [place, piece]: [N; 2]) -> Self {
        let piece = calc.keep("interacts with", piece);

        let term = |term: Term| calc.of(piece, Trait::Term(term));
        let lacks = lacks(term, board.max_needs, &before.items);
        let was_done = before.is_done(place, piece);
        let Outcome(outcome): Outcome<N> = Outcome::new(term, place.is(0), was_done, lacks);
        let mut outcome = Outcome(calc.keep("outcome", outcome));
        if board.story.has_questions() {
            let has_question = calc.of(piece, Trait::Term(Term::Question)).above(0);
            let Outcome(held) = outcome.held_if(has_question & !was_done & !before.answered_by(key).0);
            outcome = Outcome(calc.keep("outcome, with its question", held));
        }
        Self { place, piece, outcome }
    }

    pub fn term(&self, calc: &impl Tables<N>, term: Term) -> N {
        calc.of(self.piece, Trait::Term(term))
    }

    pub fn add_gifts(&self, calc: &mut impl Tables<N>, board: &Board, mut items: N::IntMap) -> N::IntMap {
        for column in 0..Ord::max(board.max_gifts, 1) {
            let count = self.outcome.once(self.term(calc, Term::GiftCount(column)));
            items = calc.keep_int_map("items", with_gift(items, self.term(calc, Term::Gift(column)), count));
        }
        items
    }
}
