//! A game in turns, as its own rules see it.

use super::board::{Board, Field, Tables};
use super::state::{DEAD, State};
use crate::engine::calc::{Calc, IntMap, Layer, Number, Truth};
use crate::engine::game::interpreter::{GameState, Subject, is_among};
use crate::engine::game::rulebook::{Class, Counter};
use crate::engine::game::story::DAMAGE;

pub struct RuleState<'a, N: Number, C> {
    calc: &'a mut C,
    board: &'a Board,
    state: &'a mut State<N>,
    /// The monster that has just been killed, from 1, which the state does not show yet.
    pub killed: N,
}

impl<N: Number> State<N> {
    pub fn for_rules<'a, C>(&'a mut self, calc: &'a mut C, board: &'a Board) -> RuleState<'a, N, C> {
        RuleState { calc, board, state: self, killed: 0.into() }
    }

    pub fn counter(&self, board: &Board, counter: Counter) -> N {
        match counter {
            Counter::Health => self.health,
            Counter::Lives => self.lives,
            Counter::Ammo => self.ammo,
            Counter::Damage => self.items.get(DAMAGE.into()) + board.rules.damage,
            Counter::Turn => self.turn,
            Counter::Level => self.level + board.story.rulebook.first_level,
            Counter::Item(id) => self.items.get(id.into()),
            Counter::Own(index) => self.counters[index],
        }
    }
}

impl<N: Number, C: Tables<N>> Calc<N> for RuleState<'_, N, C> {
    fn keep(&mut self, name: &str, number: N) -> N {
        self.calc.keep(name, number)
    }
}

impl<N: Number, C: Tables<N>> RuleState<'_, N, C> {
    fn is_on_map(&self, place: N) -> N::Truth {
        self.board.is_on_map(self.state.piece_at(self.calc, place))
    }

    fn set_item_if(&mut self, test: N::Truth, id: i64, count: N) {
        self.state.items =
            self.calc.keep_int_map("items", self.state.items.clone().replaced_if(test, id.into(), count));
    }
}

impl<N: Number, C: Tables<N>> GameState<N> for RuleState<'_, N, C> {
    fn counter(&self, counter: Counter) -> N {
        self.state.counter(self.board, counter)
    }

    fn set_if(&mut self, test: N::Truth, counter: Counter, value: N) {
        let cell = match counter {
            Counter::Health if self.board.rules.is_god => return,
            Counter::Health => &mut self.state.health,
            Counter::Lives => &mut self.state.lives,
            Counter::Ammo => &mut self.state.ammo,
            Counter::Own(index) => &mut self.state.counters[index],
            Counter::Item(id) => return self.set_item_if(test, id, value),
            Counter::Damage => return self.set_item_if(test, DAMAGE, (value - self.board.rules.damage).max(0)),
            Counter::Turn | Counter::Level => unreachable!("the loader refuses to set these"),
        };
        *cell = self.calc.keep("a counter", test.then(value, *cell));
    }

    fn note_rule_if(&mut self, test: N::Truth, number: i64) {
        self.state.last_rule = test.then(number, self.state.last_rule);
    }

    fn seed(&self) -> N {
        self.calc.look_up(Field::Seed, 0.into())
    }

    fn underfoot(&mut self) -> Subject<N> {
        Subject { place: self.state.place, step: self.calc.look_up(Field::Step, self.state.facing), piece: None }
    }

    /// The border is one cell wide, and there is nothing beyond it.
    fn beyond(&mut self, place: N, step: N) -> N {
        self.keep("beyond", self.is_on_map(place).then(place + step, place))
    }

    fn topmost_at(&self, place: N) -> N {
        self.state.topmost_at(self.calc, place)
    }

    fn count(&mut self, class: &Class) -> N {
        let (calc, state) = (&mut *self.calc, &*self.state);
        let is_monster = |piece: &&u32| self.board.pieces.get(**piece as usize).is_some_and(|own| own.foe.is_some());
        let (monsters, others): (Class, Class) = class.iter().partition(is_monster);
        let mut count = N::from(0);
        for piece in others {
            count = calc.keep("count", count + state.layer().count(state.span(calc), piece));
        }
        for (number, monster) in (1..).zip(&state.monsters).filter(|_| !monsters.is_empty()) {
            let species = calc.look_up(Field::Species, state.row_of(state.level, N::from(number)));
            let counts = monster.activity.above(DEAD) & !self.killed.is(number) & is_among(calc, species, &monsters);
            count = calc.keep("count", count + counts.then(1, 0));
        }
        count
    }

    fn put_if(&mut self, test: N::Truth, place: N, piece: u32) {
        let test = test & self.is_on_map(place);
        self.state.change_layer(self.calc, |layer| layer.with_if(test, place, piece));
    }

    fn replace_all_if(&mut self, test: N::Truth, old: u32, new: u32) {
        let span = self.state.span(self.calc);
        self.state.change_layer(self.calc, |layer| layer.replaced_if(test, span, old, new));
    }

    fn destination(&mut self, map: usize, cell: [i64; 2]) -> [i64; 2] {
        let level = self.board.levels.partition_point(|level| level.maps.end <= map);
        [level as i64, self.board.layout.place(map, cell)]
    }
}
