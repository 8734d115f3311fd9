//! Runs the rules of a [`Rulebook`] on a state. Like the built-in rules, this holds in the engine and in formulas.
//!
//! Nothing branches on a value, so every rule is worked out in every turn, and its actions take effect under a test.

use super::board::{Board, Field, Tables};
use super::state::{DEAD, LEVEL_DONE, LOST, PLAYING, State, WON};
use crate::engine::calc::{IntMap, Layer, MAX_MAP_VALUE, Number, Truth};
use crate::engine::game::rulebook::{
    Action, Class, Counter, Event, Expression, MAX_COUNTER, Operator, Rule, Rulebook, Spot,
};
use crate::engine::game::story::DAMAGE;
use crate::engine::game::{MAX_HEALTH, MAX_LIVES, MAX_ROUNDS};

/// A prime whose square is still exact in a cell. `random` gives no more values than this.
pub const RANDOM_MODULUS: i64 = 999_983;

/// What a turn's rules have asked for, besides their changes to the state.
#[derive(Clone, Copy)]
pub struct Requests<N: Number> {
    /// The phase to end the turn in.
    pub phase: N,
    /// The page of speech to show, or 0.
    pub page: N,
    /// The place to go to, or 0; and the level that it is on.
    pub jump: N,
    pub jump_level: N,
    pub steps: N::Truth,
}

/// The cell that an event is about.
pub struct Subject<N> {
    pub place: N,
    /// The place offset to the cell beyond.
    pub step: N,
    /// What it was before the turn's usual action, if that may have changed it.
    pub piece: Option<N>,
}

pub struct Interpreter<'a, N: Number> {
    board: &'a Board,
    rulebook: &'a Rulebook,
    pub requests: Requests<N>,
    /// The monster that has just been killed, from 1, which the state does not show yet.
    pub killed: N,
    /// How many calls of `random` there have been in this turn.
    draws: i64,
    /// For `this` and `beyond`: their places, and what is there, until the board changes.
    places: [Option<N>; 2],
    pieces: [Option<N>; 2],
    step: N,
}

fn limited<N: Number>(number: N) -> N {
    number.max(-MAX_COUNTER).min(MAX_COUNTER)
}

impl<N: Number> Default for Requests<N> {
    fn default() -> Self {
        Self { phase: PLAYING.into(), page: 0.into(), jump: 0.into(), jump_level: 0.into(), steps: false.into() }
    }
}

/// The value of a counter.
pub fn counter<N: Number>(board: &Board, state: &State<N>, counter: Counter) -> N {
    match counter {
        Counter::Health => state.health,
        Counter::Lives => state.lives,
        Counter::Ammo => state.ammo,
        Counter::Damage => state.items.get(DAMAGE.into()) + board.rules.damage,
        Counter::Turn => state.turn,
        Counter::Level => state.level + board.story.rulebook.first_level,
        Counter::Item(id) => state.items.get(id.into()),
        Counter::Own(index) => state.counters[index],
    }
}

impl<'a, N: Number> Interpreter<'a, N> {
    pub fn new(board: &'a Board) -> Self {
        let (requests, killed, step) = Default::default();
        Self {
            board,
            rulebook: &board.story.rulebook,
            requests,
            killed,
            draws: 0,
            places: [None; 2],
            pieces: [None; 2],
            step,
        }
    }

    pub fn has_rules_for(&self, events: &[Event]) -> bool {
        self.rulebook.rules.iter().any(|rule| events.contains(&rule.event))
    }

    fn look_at(&mut self, subject: &Subject<N>) {
        (self.places, self.pieces, self.step) = ([Some(subject.place), None], [subject.piece, None], subject.step);
    }

    /// Applies the first rule that fits, of whichever of `events` has happened. Returns whether one did.
    pub fn apply_first(
        &mut self,
        calc: &mut impl Tables<N>,
        state: &mut State<N>,
        events: [(Event, N::Truth); 2],
        subject: &Subject<N>,
    ) -> N::Truth {
        self.look_at(subject);
        let mut chosen = N::from(0);
        let mut rules = vec![];
        for (event, has_happened) in events {
            if !self.has_rules_for(&[event]) {
                continue;
            }
            let has_happened = calc.keep(&event.to_string(), has_happened.then(1, 0)).is(1);
            for (number, rule) in self.rules_for(event) {
                let fits = chosen.is(0) & has_happened & self.truth(calc, state, &rule.test);
                chosen = calc.keep("the rule that fits", fits.then(number, chosen));
                rules.push((number, rule));
            }
        }
        // The tests come first, so each sees the board as the event found it.
        for (number, rule) in rules {
            self.apply(calc, state, rule, chosen.is(number));
        }
        chosen.above(0)
    }

    /// Applies every rule of `event` that fits, in order.
    pub fn apply_all(&mut self, calc: &mut impl Tables<N>, state: &mut State<N>, event: Event, has_happened: N::Truth) {
        for (number, rule) in self.rules_for(event) {
            self.look_at(&Subject { place: state.place, step: calc.look_up(Field::Step, state.facing), piece: None });
            let fits = has_happened & self.truth(calc, state, &rule.test);
            let fits = calc.keep(&format!("rule {number} fits"), fits.then(1, 0)).is(1);
            self.apply(calc, state, rule, fits);
        }
    }

    /// Each with its number from 1.
    fn rules_for(&self, event: Event) -> impl Iterator<Item = (i64, &'a Rule)> + use<'a, N> {
        (1..).zip(&self.rulebook.rules).filter(move |(_, rule)| rule.event == event)
    }

    fn apply(&mut self, calc: &mut impl Tables<N>, state: &mut State<N>, rule: &Rule, fits: N::Truth) {
        for action in &rule.actions {
            self.act(calc, state, action, fits);
        }
        if rule.page > 0 {
            self.requests.page = calc.keep("page to show", fits.then(rule.page, self.requests.page));
        }
    }

    fn act(&mut self, calc: &mut impl Tables<N>, state: &mut State<N>, action: &Action, fits: N::Truth) {
        let board = self.board;
        let mut end_in =
            |phase: N| self.requests.phase = calc.keep("phase to end in", fits.then(phase, self.requests.phase));
        match *action {
            Action::NextLevel => end_in(state.level.is(board.levels.len() as i64 - 1).then(WON, LEVEL_DONE)),
            Action::Win => end_in(WON.into()),
            Action::Lose => end_in(LOST.into()),
            Action::Set(counter, ref value) => {
                let value = self.number(calc, state, value);
                self.set(calc, state, counter, value, fits);
            }
            Action::Become(spot, piece) => {
                let place = self.place(calc, state, spot);
                let is_on_map = board.is_on_map(state.piece_at(calc, place));
                state.change_layer(calc, |layer| layer.with_if(fits & is_on_map, place, piece));
                self.pieces = [None; 2];
            }
            Action::Every(ref class, piece) => {
                let span = state.span(calc);
                for &old in class {
                    state.change_layer(calc, |layer| layer.replaced_if(fits, span, old, piece));
                }
                self.pieces = [None; 2];
            }
            Action::Step => {
                self.requests.steps = calc.keep("steps", (self.requests.steps | fits).then(1, 0)).is(1);
            }
            Action::GoTo { level, cell } => {
                let (place, Requests { jump, jump_level, .. }) = (board.layout.place(level, cell), self.requests);
                self.requests.jump = calc.keep("goes to", fits.then(place, jump));
                self.requests.jump_level = calc.keep("on level", fits.then(level as i64, jump_level));
            }
        }
    }

    fn set(&self, calc: &mut impl Tables<N>, state: &mut State<N>, counter: Counter, value: N, fits: N::Truth) {
        let (cell, value) = match counter {
            Counter::Health if self.board.rules.is_god => return,
            Counter::Health => (&mut state.health, value.max(0).min(MAX_HEALTH)),
            Counter::Lives => (&mut state.lives, value.max(0).min(MAX_LIVES)),
            Counter::Ammo => (&mut state.ammo, value.max(0).min(MAX_ROUNDS)),
            Counter::Own(index) => (&mut state.counters[index], limited(value)),
            Counter::Item(_) | Counter::Damage => {
                let (id, count) = if let Counter::Item(id) = counter {
                    (id, value)
                } else {
                    (DAMAGE, value - self.board.rules.damage)
                };
                let items = state.items.clone().replaced_if(fits, id.into(), count.max(0).min(MAX_MAP_VALUE));
                return state.items = calc.keep_int_map("items", items);
            }
            Counter::Turn | Counter::Level => unreachable!("the loader refuses to set these"),
        };
        *cell = calc.keep("a counter", fits.then(value, *cell));
    }

    fn place(&mut self, calc: &mut impl Tables<N>, state: &State<N>, spot: Spot) -> N {
        let this = self.places[0].expect("each event has a subject");
        // The border is one cell wide, and there is nothing beyond it.
        let beyond =
            || calc.keep("beyond", self.board.is_on_map(state.piece_at(calc, this)).then(this + self.step, this));
        *self.places[spot as usize].get_or_insert_with(beyond)
    }

    /// The piece at a spot, or that of a monster which stands there.
    fn piece(&mut self, calc: &mut impl Tables<N>, state: &State<N>, spot: Spot) -> N {
        let place = self.place(calc, state, spot);
        *self.pieces[spot as usize].get_or_insert_with(|| calc.keep("what is there", state.topmost_at(calc, place)))
    }

    fn is_among(calc: &mut impl Tables<N>, piece: N, class: &Class) -> N::Truth {
        match class[..] {
            [only] => piece.is(i64::from(only)),
            _ => {
                let matches = class.iter().fold(N::from(0), |sum, &own| sum + piece.is(i64::from(own)).then(1, 0));
                calc.keep("is one of them", matches).is(1)
            }
        }
    }

    fn count(&self, calc: &mut impl Tables<N>, state: &State<N>, class: &Class) -> N {
        let (monsters, others): (Class, Class) =
            class.iter().partition(|&&piece| self.board.pieces[piece as usize].foe.is_some());
        let mut count = N::from(0);
        for piece in others {
            count = calc.keep("count", count + state.layer().count(state.span(calc), piece));
        }
        for (number, monster) in (1..).zip(&state.monsters).filter(|_| !monsters.is_empty()) {
            let species = calc.look_up(Field::Species, state.row_of(state.level, N::from(number)));
            let counts =
                monster.activity.above(DEAD) & !self.killed.is(number) & Self::is_among(calc, species, &monsters);
            count = calc.keep("count", count + counts.then(1, 0));
        }
        count
    }

    /// From 1 to `sides`, by a hash of the seed, the turn and the call.
    fn random(&mut self, calc: &mut impl Tables<N>, state: &State<N>, sides: N) -> N {
        self.draws += 1;
        let mixed = calc.look_up(Field::Seed, 0.into()) * 7919 + state.turn * 104_729 + self.draws * 485_863;
        let first = calc.keep("random", mixed.modulo(RANDOM_MODULUS));
        let second = calc.keep("random", (first * (first + 31) + 7).modulo(RANDOM_MODULUS));
        let hash = (second * second + first).modulo(RANDOM_MODULUS);
        calc.keep("random", (hash * sides.max(1).min(RANDOM_MODULUS)).over(RANDOM_MODULUS) + 1)
    }

    fn number(&mut self, calc: &mut impl Tables<N>, state: &State<N>, expression: &Expression) -> N {
        match expression {
            Expression::Number(number) => (*number).into(),
            Expression::Counter(own) => counter(self.board, state, *own),
            Expression::Count(class) => self.count(calc, state, class),
            Expression::Random(sides) => {
                let sides = self.number(calc, state, sides);
                self.random(calc, state, sides)
            }
            Expression::Binary(
                operator @ (Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide),
                sides,
            ) => {
                let [left, right] = sides.each_ref().map(|side| self.number(calc, state, side));
                match operator {
                    Operator::Add => left + right,
                    Operator::Subtract => left - right,
                    Operator::Multiply => calc.keep("product", limited(left * right)),
                    _ => {
                        let (left, right) = (calc.keep("dividend", left), calc.keep("divisor", right));
                        left.sign() * right.sign() * left.abs().over(right.abs().max(1))
                    }
                }
            }
            _ => self.truth(calc, state, expression).then(1, 0),
        }
    }

    fn truth(&mut self, calc: &mut impl Tables<N>, state: &State<N>, expression: &Expression) -> N::Truth {
        let (compare, sides): (fn(N, N) -> N::Truth, _) = match expression {
            Expression::Is(spot, class) => {
                let piece = self.piece(calc, state, *spot);
                return Self::is_among(calc, piece, class);
            }
            Expression::Not(inner) => return !self.truth(calc, state, inner),
            Expression::Binary(operator @ (Operator::And | Operator::Or), sides) => {
                let [left, right] = sides.each_ref().map(|side| self.truth(calc, state, side));
                return if *operator == Operator::And { left & right } else { left | right };
            }
            Expression::Binary(Operator::Equal, sides) => (|left, right| left.is(right), sides),
            Expression::Binary(Operator::Unequal, sides) => (|left, right| !left.is(right), sides),
            Expression::Binary(Operator::Below, sides) => (|left, right| left.below(right), sides),
            Expression::Binary(Operator::Above, sides) => (|left, right| left.above(right), sides),
            Expression::Binary(Operator::AtMost, sides) => (|left, right| left.at_most(right), sides),
            Expression::Binary(Operator::AtLeast, sides) => (|left, right| left.at_least(right), sides),
            _ => return !self.number(calc, state, expression).is(0),
        };
        let [left, right] = sides.each_ref().map(|side| self.number(calc, state, side));
        compare(left, right)
    }
}
