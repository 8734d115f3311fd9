//! Runs the rules of a [`Rulebook`]: in real time, in turns, and in formulas.
//!
//! Nothing branches on a value, so every rule is worked out at every event, and its actions take effect under a test.

use super::rulebook::{Action, Class, Counter, Event, Expression, MAX_COUNTER, Operator, Rule, Rulebook, Spot};
use super::{MAX_HEALTH, MAX_LIVES, MAX_ROUNDS};
use crate::engine::calc::{Calc, MAX_MAP_VALUE, Number, Truth};

/// A prime whose square is still exact in a cell. `random` gives no more values than this.
pub const RANDOM_MODULUS: i64 = 999_983;

/// Values of [`Requests::end`].
pub const GO_ON: i64 = 0;
pub const WIN: i64 = 1;
pub const LOSE: i64 = 2;
pub const FINISH_LEVEL: i64 = 3;

/// What rules see and change of a game. Each game numbers its places, and the steps between them, in its own way.
pub trait GameState<N: Number>: Calc<N> {
    fn counter(&self, counter: Counter) -> N;
    /// `value` is within the counter's range, and the counter is one that can be set.
    fn set_if(&mut self, test: N::Truth, counter: Counter, value: N);
    fn seed(&self) -> N;
    /// Remembers a rule's number, for the game's author to see. Nothing in the game depends on it.
    fn note_rule_if(&mut self, test: N::Truth, number: i64);
    /// The player's place, and the step to the one ahead.
    fn underfoot(&mut self) -> Subject<N>;
    fn beyond(&mut self, place: N, step: N) -> N;
    /// The piece of the monster at a place, or else the piece there.
    fn topmost_at(&self, place: N) -> N;
    fn count(&mut self, class: &Class) -> N;
    fn put_if(&mut self, test: N::Truth, place: N, piece: u32);
    fn replace_all_if(&mut self, test: N::Truth, old: u32, new: u32);
    /// The level that a map's cell is on, and its place there, which is above 0.
    fn destination(&mut self, map: usize, cell: [i64; 2]) -> [i64; 2];
}

/// What rules have asked for, besides their changes to the state.
#[derive(Clone, Copy)]
pub struct Requests<N: Number> {
    pub end: N,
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
    /// The step to the cell beyond.
    pub step: N,
    /// What it was before the usual action, if that may have changed it.
    pub piece: Option<N>,
}

pub struct Interpreter<'a, N: Number> {
    rulebook: &'a Rulebook,
    pub requests: Requests<N>,
    /// The reply that the player has just chosen, from 1, or 0.
    pub reply: N,
    /// How many calls of `random` there have been.
    pub draws: i64,
    /// For `this` and `beyond`: their places, and what is there, until the board changes.
    places: [Option<N>; 2],
    pieces: [Option<N>; 2],
    step: N,
}

fn limited<N: Number>(number: N) -> N {
    number.max(-MAX_COUNTER).min(MAX_COUNTER)
}

/// The nearest value that a counter can hold.
fn within_range<N: Number>(counter: Counter, value: N) -> N {
    let max = match counter {
        Counter::Health => MAX_HEALTH,
        Counter::Lives => MAX_LIVES,
        Counter::Ammo => MAX_ROUNDS,
        Counter::Item(_) | Counter::Damage => MAX_MAP_VALUE,
        Counter::Own(_) | Counter::Turn | Counter::Level => return limited(value),
    };
    value.max(0).min(max)
}

pub fn is_among<N: Number>(calc: &mut impl Calc<N>, piece: N, class: &Class) -> N::Truth {
    match class[..] {
        [only] => piece.is(i64::from(only)),
        _ => {
            let matches = class.iter().fold(N::from(0), |sum, &own| sum + piece.is(i64::from(own)).then(1, 0));
            calc.keep("is one of them", matches).is(1)
        }
    }
}

impl<N: Number> Default for Requests<N> {
    fn default() -> Self {
        Self { end: GO_ON.into(), page: 0.into(), jump: 0.into(), jump_level: 0.into(), steps: false.into() }
    }
}

impl<'a, N: Number> Interpreter<'a, N> {
    pub fn new(rulebook: &'a Rulebook) -> Self {
        let (requests, reply, step) = Default::default();
        Self { rulebook, requests, reply, draws: 0, places: [None; 2], pieces: [None; 2], step }
    }

    fn look_at(&mut self, subject: &Subject<N>) {
        (self.places, self.pieces, self.step) = ([Some(subject.place), None], [subject.piece, None], subject.step);
    }

    /// Applies the first rule that fits, of whichever of `events` has happened. Returns whether one did.
    pub fn apply_first(
        &mut self,
        game: &mut impl GameState<N>,
        events: &[(Event, N::Truth)],
        subject: &Subject<N>,
    ) -> N::Truth {
        self.look_at(subject);
        let mut chosen = N::from(0);
        let mut rules = vec![];
        for &(event, has_happened) in events {
            if !self.rulebook.has_rules_for(&[event]) {
                continue;
            }
            let has_happened = game.keep(&event.to_string(), has_happened.then(1, 0)).is(1);
            for (number, rule) in self.rules_for(event) {
                let fits = chosen.is(0) & has_happened & self.truth(game, &rule.test);
                chosen = game.keep("the rule that fits", fits.then(number, chosen));
                rules.push((number, rule));
            }
        }
        // The tests come first, so each sees the board as the event found it.
        for (number, rule) in rules {
            game.note_rule_if(chosen.is(number), number);
            self.apply(game, rule, chosen.is(number));
        }
        chosen.above(0)
    }

    /// Applies every rule of `event` that fits, in order.
    pub fn apply_all(&mut self, game: &mut impl GameState<N>, event: Event, has_happened: N::Truth) {
        for (number, rule) in self.rules_for(event) {
            self.look_at(&game.underfoot());
            let fits = has_happened & self.truth(game, &rule.test);
            let fits = game.keep(&format!("rule {number} fits"), fits.then(1, 0)).is(1);
            // A rule that applies in every turn would hide all the others.
            if event != Event::Turn || rule.test != Expression::Number(1) {
                game.note_rule_if(fits, number);
            }
            self.apply(game, rule, fits);
        }
    }

    /// Each with its number from 1.
    fn rules_for(&self, event: Event) -> impl Iterator<Item = (i64, &'a Rule)> + use<'a, N> {
        (1..).zip(&self.rulebook.rules).filter(move |(_, rule)| rule.event == event)
    }

    fn apply(&mut self, game: &mut impl GameState<N>, rule: &Rule, fits: N::Truth) {
        for action in &rule.actions {
            self.act(game, action, fits);
        }
        if rule.page > 0 {
            self.requests.page = game.keep("page to show", fits.then(rule.page, self.requests.page));
        }
    }

    fn act(&mut self, game: &mut impl GameState<N>, action: &Action, fits: N::Truth) {
        let mut end_with = |end: i64| self.requests.end = game.keep("how it ends", fits.then(end, self.requests.end));
        match *action {
            Action::NextLevel => end_with(FINISH_LEVEL),
            Action::Win => end_with(WIN),
            Action::Lose => end_with(LOSE),
            Action::Set(counter, ref value) => {
                let value = self.number(game, value);
                game.set_if(fits, counter, within_range(counter, value));
            }
            Action::Become(spot, piece) => {
                let place = self.place(game, spot);
                game.put_if(fits, place, piece);
                self.pieces = [None; 2];
            }
            Action::Every(ref class, piece) => {
                for &old in class {
                    game.replace_all_if(fits, old, piece);
                }
                self.pieces = [None; 2];
            }
            Action::Step => {
                self.requests.steps = game.keep("steps", (self.requests.steps | fits).then(1, 0)).is(1);
            }
            Action::GoTo { map, cell } => {
                let ([level, place], Requests { jump, jump_level, .. }) = (game.destination(map, cell), self.requests);
                self.requests.jump = game.keep("goes to", fits.then(place, jump));
                self.requests.jump_level = game.keep("on level", fits.then(level, jump_level));
            }
        }
    }

    fn place(&mut self, game: &mut impl GameState<N>, spot: Spot) -> N {
        let this = self.places[0].expect("each event has a subject");
        *self.places[spot as usize].get_or_insert_with(|| game.beyond(this, self.step))
    }

    fn piece(&mut self, game: &mut impl GameState<N>, spot: Spot) -> N {
        let place = self.place(game, spot);
        *self.pieces[spot as usize].get_or_insert_with(|| game.keep("what is there", game.topmost_at(place)))
    }

    /// From 1 to `sides`, by a hash of the seed, the turn and the call.
    fn random(&mut self, game: &mut impl GameState<N>, sides: N) -> N {
        self.draws += 1;
        let mixed = game.seed() * 7919 + game.counter(Counter::Turn) * 104_729 + self.draws * 485_863;
        let first = game.keep("random", mixed.modulo(RANDOM_MODULUS));
        let second = game.keep("random", (first * (first + 31) + 7).modulo(RANDOM_MODULUS));
        let hash = (second * second + first).modulo(RANDOM_MODULUS);
        game.keep("random", (hash * sides.max(1).min(RANDOM_MODULUS)).over(RANDOM_MODULUS) + 1)
    }

    fn number(&mut self, game: &mut impl GameState<N>, expression: &Expression) -> N {
        match expression {
            Expression::Number(number) => (*number).into(),
            Expression::Counter(own) => game.counter(*own),
            Expression::Count(class) => game.count(class),
            Expression::Random(sides) => {
                let sides = self.number(game, sides);
                self.random(game, sides)
            }
            Expression::Binary(
                operator @ (Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide),
                sides,
            ) => {
                let [left, right] = sides.each_ref().map(|side| self.number(game, side));
                match operator {
                    Operator::Add => left + right,
                    Operator::Subtract => left - right,
                    Operator::Multiply => game.keep("product", limited(left * right)),
                    _ => {
                        let (left, right) = (game.keep("dividend", left), game.keep("divisor", right));
                        left.sign() * right.sign() * left.abs().over(right.abs().max(1))
                    }
                }
            }
            _ => self.truth(game, expression).then(1, 0),
        }
    }

    fn truth(&mut self, game: &mut impl GameState<N>, expression: &Expression) -> N::Truth {
        let (compare, sides): (fn(N, N) -> N::Truth, _) = match expression {
            Expression::Is(spot, class) => {
                let piece = self.piece(game, *spot);
                return is_among(game, piece, class);
            }
            Expression::Replied(reply) => return self.reply.is(*reply),
            Expression::Not(inner) => return !self.truth(game, inner),
            Expression::Binary(operator @ (Operator::And | Operator::Or), sides) => {
                let [left, right] = sides.each_ref().map(|side| self.truth(game, side));
                return if *operator == Operator::And { left & right } else { left | right };
            }
            Expression::Binary(Operator::Equal, sides) => (|left, right| left.is(right), sides),
            Expression::Binary(Operator::Unequal, sides) => (|left, right| !left.is(right), sides),
            Expression::Binary(Operator::Below, sides) => (|left, right| left.below(right), sides),
            Expression::Binary(Operator::Above, sides) => (|left, right| left.above(right), sides),
            Expression::Binary(Operator::AtMost, sides) => (|left, right| left.at_most(right), sides),
            Expression::Binary(Operator::AtLeast, sides) => (|left, right| left.at_least(right), sides),
            _ => return !self.number(game, expression).is(0),
        };
        let [left, right] = sides.each_ref().map(|side| self.number(game, side));
        compare(left, right)
    }
}
