//! The engine's whole-number arithmetic as formulas. What is known when the workbook is written is worked out then.

use std::cell::RefCell;
use std::ops::{Add, BitAnd, BitOr, Mul, Not, Sub};

use super::{Num, Text, Truth, num, text};
use crate::engine::calc::{self, Entries, IntMap, MAX_MAP_ENTRIES, Number};

/// Holds the expressions, so that a number that stands for one can be copied.
#[derive(Default)]
pub struct Pool {
    numbers: RefCell<Vec<Num>>,
    truths: RefCell<Vec<Truth>>,
}

#[derive(Clone, Copy)]
pub enum Whole<'a> {
    Known(i64),
    Formula(&'a Pool, usize),
}

#[derive(Clone, Copy)]
pub enum Test<'a> {
    Known(bool),
    Formula(&'a Pool, usize),
}

/// As text, the newest entry first: `10045:7|` has 45 under the key 7.
#[derive(Clone)]
pub enum TextIntMap<'a> {
    Known(Entries),
    Formula(&'a Pool, Text),
}

/// Added to an ledger's numbers, so that they are all as long.
const PADDING: i64 = MAX_MAP_ENTRIES + 1;
const DIGITS: usize = MAX_MAP_ENTRIES.ilog10() as usize + 1;
/// Ends every ledger, so that none is empty.
const END: &str = "|";

impl Pool {
    pub fn whole(&self, number: Num) -> Whole<'_> {
        let mut numbers = self.numbers.borrow_mut();
        numbers.push(number);
        Whole::Formula(self, numbers.len() - 1)
    }

    pub fn test(&self, truth: Truth) -> Test<'_> {
        let mut truths = self.truths.borrow_mut();
        truths.push(truth);
        Test::Formula(self, truths.len() - 1)
    }
}

impl<'a> Whole<'a> {
    pub fn expr(self) -> Num {
        match self {
            Self::Known(number) => num(number as f64),
            Self::Formula(pool, index) => pool.numbers.borrow()[index].clone(),
        }
    }

    fn pool(self) -> Option<&'a Pool> {
        if let Self::Formula(pool, _) = self { Some(pool) } else { None }
    }

    fn with(self, other: Self, known: fn(i64, i64) -> i64, formula: fn(Num, Num) -> Num) -> Self {
        match (self, other) {
            (Self::Known(a), Self::Known(b)) => Self::Known(known(a, b)),
            (Self::Formula(pool, _), _) | (_, Self::Formula(pool, _)) => pool.whole(formula(self.expr(), other.expr())),
        }
    }

    fn compared(self, other: Self, known: fn(&i64, &i64) -> bool, formula: fn(&Num, Num) -> Truth) -> Test<'a> {
        match (self, other) {
            (Self::Known(a), Self::Known(b)) => Test::Known(known(&a, &b)),
            (Self::Formula(pool, _), _) | (_, Self::Formula(pool, _)) => pool.test(formula(&self.expr(), other.expr())),
        }
    }
}

impl From<i64> for Whole<'_> {
    fn from(number: i64) -> Self {
        Self::Known(number)
    }
}

impl<R: Into<Self>> Add<R> for Whole<'_> {
    type Output = Self;

    fn add(self, other: R) -> Self {
        match (self, other.into()) {
            (Self::Known(0), only) | (only, Self::Known(0)) => only,
            (_, Self::Known(negative @ ..0)) => self.sub(negative.abs()),
            (_, other) => self.with(other, i64::add, Num::add),
        }
    }
}

impl<R: Into<Self>> Sub<R> for Whole<'_> {
    type Output = Self;

    fn sub(self, other: R) -> Self {
        match other.into() {
            Self::Known(0) => self,
            other => self.with(other, i64::sub, Num::sub),
        }
    }
}

impl<R: Into<Self>> Mul<R> for Whole<'_> {
    type Output = Self;

    fn mul(self, other: R) -> Self {
        match (self, other.into()) {
            (Self::Known(0), _) | (_, Self::Known(0)) => Self::Known(0),
            (Self::Known(1), only) | (only, Self::Known(1)) => only,
            (_, other) => self.with(other, i64::mul, Num::mul),
        }
    }
}

impl<'a> Number for Whole<'a> {
    type Truth = Test<'a>;
    type IntMap = TextIntMap<'a>;

    fn is(self, other: impl Into<Self>) -> Test<'a> {
        self.compared(other.into(), i64::eq, |a, b| a.is(b))
    }

    fn below(self, other: impl Into<Self>) -> Test<'a> {
        self.compared(other.into(), i64::lt, |a, b| a.below(b))
    }

    fn above(self, other: impl Into<Self>) -> Test<'a> {
        self.compared(other.into(), i64::gt, |a, b| a.above(b))
    }

    fn at_most(self, other: impl Into<Self>) -> Test<'a> {
        self.compared(other.into(), i64::le, |a, b| a.at_most(b))
    }

    fn at_least(self, other: impl Into<Self>) -> Test<'a> {
        self.compared(other.into(), i64::ge, |a, b| a.at_least(b))
    }

    fn over(self, by: impl Into<Self>) -> Self {
        match by.into() {
            Self::Known(1) => self,
            by => self.with(by, i64::div_euclid, |a, b| (a / b).int()),
        }
    }

    fn modulo(self, by: i64) -> Self {
        self.with(by.into(), i64::rem_euclid, |a, b| a.modulo(b))
    }

    fn abs(self) -> Self {
        self.with(0.into(), |a, _| a.abs(), |a, _| a.abs())
    }

    fn sign(self) -> Self {
        self.with(0.into(), |a, _| a.signum(), |a, _| a.sign())
    }

    fn min(self, other: impl Into<Self>) -> Self {
        self.with(other.into(), Ord::min, |a, b| a.min(b))
    }

    fn max(self, other: impl Into<Self>) -> Self {
        self.with(other.into(), Ord::max, |a, b| a.max(b))
    }
}

impl Test<'_> {
    pub fn expr(self) -> Truth {
        match self {
            Self::Known(holds) => num(usize::from(holds)).is(1.0),
            Self::Formula(pool, index) => pool.truths.borrow()[index].clone(),
        }
    }
}

impl From<bool> for Test<'_> {
    fn from(holds: bool) -> Self {
        Self::Known(holds)
    }
}

impl BitAnd for Test<'_> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        match (self, other) {
            (Self::Known(true), only) | (only, Self::Known(true)) => only,
            (Self::Formula(pool, _), Self::Formula(..)) => pool.test(self.expr().and(&other.expr())),
            _ => Self::Known(false),
        }
    }
}

impl BitOr for Test<'_> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        match (self, other) {
            (Self::Known(false), only) | (only, Self::Known(false)) => only,
            (Self::Formula(pool, _), Self::Formula(..)) => pool.test(self.expr().or(&other.expr())),
            _ => Self::Known(true),
        }
    }
}

impl Not for Test<'_> {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Known(holds) => Self::Known(!holds),
            Self::Formula(pool, _) => pool.test(self.expr().not()),
        }
    }
}

impl<'a> calc::Truth<Whole<'a>> for Test<'a> {
    fn then(self, yes: impl Into<Whole<'a>>, no: impl Into<Whole<'a>>) -> Whole<'a> {
        match (self, yes.into(), no.into()) {
            (Self::Known(true), only, _) | (Self::Known(false), _, only) => only,
            (_, only @ Whole::Known(yes), Whole::Known(no)) if yes == no => only,
            (Self::Formula(pool, _), yes, no) => pool.whole(self.expr().then(yes.expr(), no.expr())),
        }
    }
}

impl Default for TextIntMap<'_> {
    fn default() -> Self {
        Self::Known(Entries::default())
    }
}

fn key_mark(key: Whole<'_>) -> Text {
    match key {
        Whole::Known(key) => text(&*format!(":{key}|")),
        Whole::Formula(..) => text(":").and(key.expr().spelt()).and("|"),
    }
}

impl<'a> TextIntMap<'a> {
    pub fn expr(&self) -> Text {
        match self {
            Self::Known(entries) => {
                let spelt: String =
                    entries.keys().map(|key| format!("{}:{key}|", PADDING + entries.get(key))).collect();
                text(&*(spelt + END))
            }
            Self::Formula(_, int_map) => int_map.clone(),
        }
    }

    /// Its entries and the numbers, if all are known; or else the pool that a formula is in.
    fn known<const N: usize>(&self, numbers: [Whole<'a>; N]) -> Result<(Entries, [i64; N]), &'a Pool> {
        match (self, numbers.iter().find_map(|number| number.pool())) {
            (&Self::Formula(pool, _), _) | (_, Some(pool)) => Err(pool),
            (Self::Known(entries), None) => Ok((entries.clone(), numbers.map(|number| number.expr().value as i64))),
        }
    }
}

impl<'a> IntMap<Whole<'a>> for TextIntMap<'a> {
    fn has(&self, key: Whole<'a>) -> Test<'a> {
        match self.known([key]) {
            Ok((entries, [key])) => entries.has(key).into(),
            Err(pool) => pool.test(self.expr().contains(&key_mark(key))),
        }
    }

    fn get(&self, key: Whole<'a>) -> Whole<'a> {
        match self.known([key]) {
            Ok((entries, [key])) => entries.get(key).into(),
            Err(pool) => pool.whole(self.expr().number_before(&key_mark(key), DIGITS).or_on_error(0.0)),
        }
    }

    fn with_if(self, test: Test<'a>, key: Whole<'a>, value: Whole<'a>) -> Self {
        let with = match self.known([key, value]) {
            Ok((entries, [key, value])) => Self::Known(entries.with_if(true, key, value)),
            Err(pool) => Self::Formula(pool, (value + PADDING).expr().spelt().and(key_mark(key)).and(self.expr())),
        };
        Self::either(test, with, self)
    }

    fn moved(self, old: Whole<'a>, new: Whole<'a>) -> Self {
        let moved = match self.known([old, new]) {
            Ok((entries, [old, new])) => Self::Known(entries.moved(old, new)),
            Err(pool) => Self::Formula(pool, self.expr().replace(key_mark(old), key_mark(new))),
        };
        Self::either(old.is(new), self, moved)
    }

    fn either(test: Test<'a>, yes: Self, no: Self) -> Self {
        match test {
            Test::Known(true) => yes,
            Test::Known(false) => no,
            Test::Formula(pool, _) => Self::Formula(pool, test.expr().choose(yes.expr(), no.expr())),
        }
    }
}
