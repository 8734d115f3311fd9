//! The engine's integer arithmetic as formulas, with constant folding.

pub mod layer;
pub mod tables;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::{Add, BitAnd, BitOr, Mul, Not, Sub};

use super::{Num, Range, Text, Truth, num, text};
use crate::engine::calc::{self, Column, Entries, IntMap, List, MAX_MAP_VALUE, Number, Raster};

/// An arena of expressions, so that handles to them can be `Copy`.
#[derive(Default)]
pub struct Pool {
    numbers: RefCell<Vec<Num>>,
    /// For those that end by adding a constant: the index of the rest, and the constant.
    sums: RefCell<BTreeMap<usize, (usize, i64)>>,
    truths: RefCell<Vec<Truth>>,
    pub tables: tables::Tables,
}

#[derive(Clone, Copy)]
pub enum IntExpr<'a> {
    Known(i64),
    Formula(&'a Pool, usize),
}

#[derive(Clone, Copy)]
pub enum BoolExpr<'a> {
    Known(bool),
    Formula(&'a Pool, usize),
}

/// A map encoded as text, newest entry first: `10045:7|` maps the key 7 to 45.
#[derive(Clone)]
pub enum TextIntMap<'a> {
    Known(Entries),
    Formula(&'a Pool, Text),
}

/// Added to each value, so that all have the same number of digits.
const PADDING: i64 = MAX_MAP_VALUE + 1;
const DIGITS: usize = MAX_MAP_VALUE.ilog10() as usize + 1;
/// Ends every map, so that its text is never empty.
const END: &str = "|";

impl Pool {
    pub fn integer(&self, number: Num) -> IntExpr<'_> {
        let mut numbers = self.numbers.borrow_mut();
        numbers.push(number);
        IntExpr::Formula(self, numbers.len() - 1)
    }

    /// The formula that `build` gives. Its parts are then dropped, so none may be kept.
    pub fn briefly<'a>(&'a self, build: impl FnOnce() -> IntExpr<'a>) -> Num {
        let (numbers, truths) = (self.numbers.borrow().len(), self.truths.borrow().len());
        let formula = build().expr();
        self.numbers.borrow_mut().truncate(numbers);
        self.sums.borrow_mut().split_off(&numbers);
        self.truths.borrow_mut().truncate(truths);
        formula
    }

    pub fn boolean(&self, truth: Truth) -> BoolExpr<'_> {
        let mut truths = self.truths.borrow_mut();
        truths.push(truth);
        BoolExpr::Formula(self, truths.len() - 1)
    }
}

impl<'a> IntExpr<'a> {
    pub fn expr(self) -> Num {
        match self {
            Self::Known(number) => num(number as f64),
            Self::Formula(pool, index) => pool.numbers.borrow()[index].clone(),
        }
    }

    pub fn value(self) -> f64 {
        match self {
            Self::Known(number) => number as f64,
            Self::Formula(pool, index) => pool.numbers.borrow()[index].value,
        }
    }

    fn pool(self) -> Option<&'a Pool> {
        if let Self::Formula(pool, _) = self { Some(pool) } else { None }
    }

    fn combine(self, other: Self, known: fn(i64, i64) -> i64, formula: fn(Num, Num) -> Num) -> Self {
        match (self, other) {
            (Self::Known(a), Self::Known(b)) => Self::Known(known(a, b)),
            (Self::Formula(pool, _), _) | (_, Self::Formula(pool, _)) => {
                pool.integer(formula(self.expr(), other.expr()))
            }
        }
    }

    /// The rest of a sum, and its constant. Sums gather their constants, since a screen repeats each operation 6,000 times.
    fn terms(self) -> (Self, i64) {
        match self {
            Self::Known(number) => (Self::Known(0), number),
            Self::Formula(pool, index) => pool
                .sums
                .borrow()
                .get(&index)
                .map_or((self, 0), |&(rest, constant)| (Self::Formula(pool, rest), constant)),
        }
    }

    fn plus_constant(self, constant: i64) -> Self {
        let (pool, rest) = match self {
            Self::Known(number) => return Self::Known(number + constant),
            Self::Formula(..) if constant == 0 => return self,
            Self::Formula(pool, rest) => (pool, rest),
        };
        let amount = constant.abs() as f64;
        pool.sums.borrow_mut().insert(pool.numbers.borrow().len(), (rest, constant));
        pool.integer(if constant > 0 { self.expr() + amount } else { self.expr() - amount })
    }

    fn compare(self, other: Self, known: fn(&i64, &i64) -> bool, formula: fn(&Num, Num) -> Truth) -> BoolExpr<'a> {
        match (self, other) {
            (Self::Known(a), Self::Known(b)) => BoolExpr::Known(known(&a, &b)),
            (Self::Formula(pool, _), _) | (_, Self::Formula(pool, _)) => {
                pool.boolean(formula(&self.expr(), other.expr()))
            }
        }
    }
}

impl Default for IntExpr<'_> {
    fn default() -> Self {
        Self::Known(0)
    }
}

impl From<i64> for IntExpr<'_> {
    fn from(number: i64) -> Self {
        Self::Known(number)
    }
}

impl<R: Into<Self>> Add<R> for IntExpr<'_> {
    type Output = Self;

    fn add(self, other: R) -> Self {
        let ((own, first), (other, second)) = (self.terms(), other.into().terms());
        let rest = match (own, other) {
            (Self::Known(_), only) | (only, Self::Known(_)) => only,
            _ => own.combine(other, i64::add, Num::add),
        };
        rest.plus_constant(first + second)
    }
}

impl<R: Into<Self>> Sub<R> for IntExpr<'_> {
    type Output = Self;

    fn sub(self, other: R) -> Self {
        let ((own, first), (other, second)) = (self.terms(), other.into().terms());
        match (own, other) {
            (_, Self::Known(_)) => own.plus_constant(first - second),
            (Self::Known(_), _) => Self::Known(first - second).combine(other, i64::sub, Num::sub),
            _ => own.combine(other, i64::sub, Num::sub).plus_constant(first - second),
        }
    }
}

impl<R: Into<Self>> Mul<R> for IntExpr<'_> {
    type Output = Self;

    fn mul(self, other: R) -> Self {
        match (self, other.into()) {
            (Self::Known(0), _) | (_, Self::Known(0)) => Self::Known(0),
            (Self::Known(1), only) | (only, Self::Known(1)) => only,
            (_, other) => self.combine(other, i64::mul, Num::mul),
        }
    }
}

impl<'a> Number for IntExpr<'a> {
    type Truth = BoolExpr<'a>;
    type IntMap = TextIntMap<'a>;
    type Layer = layer::TextLayer<'a>;
    type List = ListExpr<'a>;

    fn is(self, other: impl Into<Self>) -> BoolExpr<'a> {
        self.compare(other.into(), i64::eq, |a, b| a.is(b))
    }

    fn below(self, other: impl Into<Self>) -> BoolExpr<'a> {
        self.compare(other.into(), i64::lt, |a, b| a.below(b))
    }

    fn above(self, other: impl Into<Self>) -> BoolExpr<'a> {
        self.compare(other.into(), i64::gt, |a, b| a.above(b))
    }

    fn at_most(self, other: impl Into<Self>) -> BoolExpr<'a> {
        self.compare(other.into(), i64::le, |a, b| a.at_most(b))
    }

    fn at_least(self, other: impl Into<Self>) -> BoolExpr<'a> {
        self.compare(other.into(), i64::ge, |a, b| a.at_least(b))
    }

    fn over(self, by: impl Into<Self>) -> Self {
        match by.into() {
            Self::Known(1) => self,
            by => self.combine(by, i64::div_euclid, |a, b| (a / b).int()),
        }
    }

    fn modulo(self, by: impl Into<Self>) -> Self {
        self.combine(by.into(), i64::rem_euclid, |a, b| a.modulo(b))
    }

    fn abs(self) -> Self {
        self.combine(0.into(), |a, _| a.abs(), |a, _| a.abs())
    }

    fn sign(self) -> Self {
        self.combine(0.into(), |a, _| a.signum(), |a, _| a.sign())
    }

    fn min(self, other: impl Into<Self>) -> Self {
        self.combine(other.into(), Ord::min, |a, b| a.min(b))
    }

    fn max(self, other: impl Into<Self>) -> Self {
        self.combine(other.into(), Ord::max, |a, b| a.max(b))
    }

    fn of(self, column: &Column) -> Self {
        match self {
            Self::Known(index) => column.get(index).into(),
            Self::Formula(..) if column.values.iter().all(|&value| value == column.get(0)) => column.get(0).into(),
            Self::Formula(pool, _) => pool.integer(pool.tables.range(column).nth((self + 1).expr())),
        }
    }

    fn rank_in(self, column: &Column) -> Self {
        match self {
            Self::Known(limit) => limit.rank_in(column).into(),
            Self::Formula(pool, _) => pool.integer(pool.tables.range(column).last_at_most(&self.expr())),
        }
    }

    fn sample(raster: &Raster, [x, y]: [Self; 2]) -> Self {
        match (x, y) {
            (Self::Known(x), Self::Known(y)) => raster.get(x, y).into(),
            (Self::Formula(pool, _), _) | (_, Self::Formula(pool, _)) => {
                let (number, excess) = pool.tables.sample(raster, x, y);
                pool.integer(number) - excess
            }
        }
    }
}

/// A row or a column of cells.
pub struct ListExpr<'a> {
    pub pool: &'a Pool,
    pub range: Range<f64>,
}

impl<'a> List<IntExpr<'a>> for ListExpr<'a> {
    fn nth(&self, position: IntExpr<'a>) -> IntExpr<'a> {
        let is_row = self.range.width > 1;
        self.pool.integer(if is_row { self.range.at(1.0, position.expr()) } else { self.range.nth(position.expr()) })
    }

    fn count_at_most(&self, limit: IntExpr<'a>) -> IntExpr<'a> {
        // Of several cells that equal what is sought, IronCalc finds the first. None equals a half.
        self.pool.integer(self.range.last_at_most(&(limit.expr() + 0.5)))
    }

    fn smallest(&self, rank: usize) -> IntExpr<'a> {
        self.pool.integer(self.range.small(rank))
    }
}

impl BoolExpr<'_> {
    pub fn expr(self) -> Truth {
        match self {
            Self::Known(holds) => num(usize::from(holds)).is(1.0),
            Self::Formula(pool, index) => pool.truths.borrow()[index].clone(),
        }
    }
}

impl From<bool> for BoolExpr<'_> {
    fn from(holds: bool) -> Self {
        Self::Known(holds)
    }
}

impl BitAnd for BoolExpr<'_> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        match (self, other) {
            (Self::Known(true), only) | (only, Self::Known(true)) => only,
            (Self::Formula(pool, _), Self::Formula(..)) => pool.boolean(self.expr().and(&other.expr())),
            _ => Self::Known(false),
        }
    }
}

impl BitOr for BoolExpr<'_> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        match (self, other) {
            (Self::Known(false), only) | (only, Self::Known(false)) => only,
            (Self::Formula(pool, _), Self::Formula(..)) => pool.boolean(self.expr().or(&other.expr())),
            _ => Self::Known(true),
        }
    }
}

impl Not for BoolExpr<'_> {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Known(holds) => Self::Known(!holds),
            Self::Formula(pool, _) => pool.boolean(self.expr().not()),
        }
    }
}

impl<'a> calc::Truth<IntExpr<'a>> for BoolExpr<'a> {
    fn then(self, yes: impl Into<IntExpr<'a>>, no: impl Into<IntExpr<'a>>) -> IntExpr<'a> {
        match (self, yes.into(), no.into()) {
            (Self::Known(true), only, _) | (Self::Known(false), _, only) => only,
            (_, only @ IntExpr::Known(yes), IntExpr::Known(no)) if yes == no => only,
            (Self::Formula(pool, _), yes, no) => pool.integer(self.expr().then(yes.expr(), no.expr())),
        }
    }
}

impl Default for TextIntMap<'_> {
    fn default() -> Self {
        Self::Known(Entries::default())
    }
}

fn key_pattern(key: IntExpr<'_>) -> Text {
    match key {
        IntExpr::Known(key) => text(format!(":{key}|")),
        IntExpr::Formula(..) => text(":").and(key.expr().to_text()).and("|"),
    }
}

impl<'a> TextIntMap<'a> {
    pub fn expr(&self) -> Text {
        match self {
            Self::Known(entries) => {
                let encoded: String =
                    entries.keys().map(|key| format!("{}:{key}|", PADDING + entries.get(key))).collect();
                text(encoded + END)
            }
            Self::Formula(_, int_map) => int_map.clone(),
        }
    }

    /// The entries and `numbers` if all are constants, or else the pool of one that is a formula.
    fn known<const N: usize>(&self, numbers: [IntExpr<'a>; N]) -> Result<(Entries, [i64; N]), &'a Pool> {
        match (self, numbers.iter().find_map(|number| number.pool())) {
            (&Self::Formula(pool, _), _) | (_, Some(pool)) => Err(pool),
            (Self::Known(entries), None) => Ok((entries.clone(), numbers.map(|number| number.expr().value as i64))),
        }
    }
}

impl<'a> IntMap<IntExpr<'a>> for TextIntMap<'a> {
    fn has(&self, key: IntExpr<'a>) -> BoolExpr<'a> {
        match self.known([key]) {
            Ok((entries, [key])) => entries.has(key).into(),
            Err(pool) => pool.boolean(self.expr().contains(&key_pattern(key))),
        }
    }

    fn get(&self, key: IntExpr<'a>) -> IntExpr<'a> {
        match self.known([key]) {
            Ok((entries, [key])) => entries.get(key).into(),
            Err(pool) => pool.integer(self.expr().number_before(&key_pattern(key), DIGITS).if_error(0.0)),
        }
    }

    fn with_if(self, test: BoolExpr<'a>, key: IntExpr<'a>, value: IntExpr<'a>) -> Self {
        let with = match self.known([key, value]) {
            Ok((entries, [key, value])) => Self::Known(entries.with_if(true, key, value)),
            Err(pool) => Self::Formula(pool, (value + PADDING).expr().to_text().and(key_pattern(key)).and(self.expr())),
        };
        Self::either(test, with, self)
    }

    fn replaced_if(self, test: BoolExpr<'a>, key: IntExpr<'a>, value: IntExpr<'a>) -> Self {
        let Self::Formula(pool, entries) = &self else { return self.with_if(test, key, value) };
        let newest = (self.get(key) + PADDING).expr().to_text().and(key_pattern(key));
        Self::either(test, Self::Formula(pool, entries.replace(newest, "")).with_if(true.into(), key, value), self)
    }

    fn moved(self, old: IntExpr<'a>, new: IntExpr<'a>) -> Self {
        let moved = match self.known([old, new]) {
            Ok((entries, [old, new])) => Self::Known(entries.moved(old, new)),
            Err(pool) => Self::Formula(pool, self.expr().replace(key_pattern(old), key_pattern(new))),
        };
        Self::either(old.is(new), self, moved)
    }

    fn either(test: BoolExpr<'a>, yes: Self, no: Self) -> Self {
        match test {
            BoolExpr::Known(true) => yes,
            BoolExpr::Known(false) => no,
            BoolExpr::Formula(pool, _) => Self::Formula(pool, test.expr().choose(yes.expr(), no.expr())),
        }
    }
}
