//! Integer arithmetic that is either evaluated or compiled to formulas, so one set of rules serves both.
//!
//! Code cannot branch on a value: it gives both alternatives and selects one.

mod layer;
mod tables;

use std::collections::BTreeMap;
use std::ops::{Add, BitAnd, BitOr, Mul, Not, Sub};
use std::sync::Arc;

pub use layer::ChangedPieces;
pub use tables::{Column, Raster};

/// The default is 0.
pub trait Number:
    Copy
    + Default
    + From<i64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Add<i64, Output = Self>
    + Sub<i64, Output = Self>
    + Mul<i64, Output = Self>
{
    type Truth: Truth<Self>;
    type IntMap: IntMap<Self>;
    type Layer: Layer<Self>;
    type List: List<Self>;

    fn is(self, other: impl Into<Self>) -> Self::Truth;
    fn below(self, other: impl Into<Self>) -> Self::Truth;
    fn above(self, other: impl Into<Self>) -> Self::Truth;
    fn at_most(self, other: impl Into<Self>) -> Self::Truth;
    fn at_least(self, other: impl Into<Self>) -> Self::Truth;
    /// Divides by a positive number, and rounds down.
    fn over(self, by: impl Into<Self>) -> Self;
    fn modulo(self, by: impl Into<Self>) -> Self;
    fn abs(self) -> Self;
    fn sign(self) -> Self;
    fn min(self, other: impl Into<Self>) -> Self;
    fn max(self, other: impl Into<Self>) -> Self;
    /// The entry of a column at this index.
    fn of(self, column: &Column) -> Self;
    /// How many entries of an ascending column are at most this. The first must be.
    fn rank_in(self, column: &Column) -> Self;
    fn sample(raster: &Raster, at: [Self; 2]) -> Self;
}

/// A boolean. In a formula, `&` and `|` short-circuit.
pub trait Truth<N>: Copy + From<bool> + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    fn then(self, yes: impl Into<N>, no: impl Into<N>) -> N;

    /// Like `then`, but the engine works out only the side that it needs.
    fn choose(self, yes: impl FnOnce() -> N, no: impl FnOnce() -> N) -> N {
        self.then(yes(), no())
    }

    /// Like `&`, but the engine works out `other` only if it needs to.
    fn and(self, other: impl FnOnce() -> Self) -> Self {
        self & other()
    }
}

/// Results that were kept one after another. Positions count from 1.
pub trait List<N> {
    fn nth(&self, position: N) -> N;
    /// For an ascending list, whose first number must be at most `limit`.
    fn count_at_most(&self, limit: N) -> N;
    fn smallest(&self, rank: usize) -> N;
}

/// The largest value that an [`IntMap`] can hold.
pub const MAX_MAP_VALUE: i64 = 9999;

/// Numbers from 0 to [`MAX_MAP_VALUE`], each under a key. The default is empty.
pub trait IntMap<N: Number>: Clone + Default {
    fn has(&self, key: N) -> N::Truth;
    /// 0 for a missing key.
    fn get(&self, key: N) -> N;
    fn with_if(self, test: N::Truth, key: N, value: N) -> Self;
    /// Like `with_if`, for a key that is set again and again. In a formula, the map then does not grow.
    fn replaced_if(self, test: N::Truth, key: N, value: N) -> Self {
        self.with_if(test, key, value)
    }
    /// Moves the value under key `old` to key `new`.
    fn moved(self, old: N, new: N) -> Self;
    fn either(test: N::Truth, yes: Self, no: Self) -> Self;

    fn emptied_if(self, test: N::Truth) -> Self {
        Self::either(test, Self::default(), self)
    }
}

/// A piece for each place of a board, where rules may change them. A `span` is a first place and a count.
pub trait Layer<N: Number>: Clone {
    fn get(&self, place: N) -> N;
    fn count(&self, span: [N; 2], piece: u32) -> N;
    fn with_if(self, test: N::Truth, place: N, piece: u32) -> Self;
    fn replaced_if(self, test: N::Truth, span: [N; 2], old: u32, new: u32) -> Self;
    fn copied_if(self, test: N::Truth, span: [N; 2], from: &Self) -> Self;
    fn filled_if(self, test: N::Truth, span: [N; 2], piece: u32) -> Self;
}

/// Stores intermediate results. In a workbook each is a cell, so it is calculated only once.
pub trait Calc<N: Number> {
    fn keep(&mut self, _name: &str, number: N) -> N {
        number
    }
    fn keep_int_map(&mut self, _name: &str, int_map: N::IntMap) -> N::IntMap {
        int_map
    }
    fn keep_layer(&mut self, _name: &str, layer: N::Layer) -> N::Layer {
        layer
    }
}

/// Stores results in tables, each of whose records keeps the same fields in the same order.
pub trait Tabulate<N: Number>: Calc<N> {
    /// Starts a table of so many `records`: that of one column of the screen, or with none, one that they all share.
    fn begin(&mut self, _column: Option<usize>, _records: usize) {}

    fn next_record(&mut self) {}

    /// A kept number, for use in every record of another table.
    fn pinned(&self, kept: N) -> N {
        kept
    }

    /// `kept` is one field of a table's records, or the same field of every column of the screen.
    fn list(&self, kept: Vec<N>) -> N::List;

    /// A layer of `length` places, each with piece 0.
    fn blank_layer(&self, length: usize) -> N::Layer;

    /// Whether the records that `is_done` makes idle may be left out. A workbook needs them for other keys.
    fn may_stop(&self, is_done: N::Truth) -> bool;
}

/// The value of the first case whose test is true.
pub fn first_of<N: Number>(cases: impl IntoIterator<Item = (N::Truth, N)>, otherwise: impl Into<N>) -> N {
    let cases: Vec<_> = cases.into_iter().collect();
    cases.into_iter().rev().fold(otherwise.into(), |rest, (test, number)| test.then(number, rest))
}

/// `numbers[index]`.
pub fn nth<N: Number>(numbers: &[N], index: N) -> N {
    let (&last, others) = numbers.split_last().expect("there is one to choose");
    first_of((0..).zip(others).map(|(own, &number): (i64, _)| (index.is(own), number)), last)
}

/// Direct evaluation, which stores nothing.
pub struct Plain;

impl Calc<i64> for Plain {}

impl Tabulate<i64> for Plain {
    fn list(&self, kept: Vec<i64>) -> Vec<i64> {
        kept
    }

    fn blank_layer(&self, length: usize) -> ChangedPieces {
        ChangedPieces::new(vec![0; length].into())
    }

    fn may_stop(&self, is_done: bool) -> bool {
        is_done
    }
}

impl List<i64> for Vec<i64> {
    fn nth(&self, position: i64) -> i64 {
        self.get((position - 1) as usize).copied().unwrap_or(0)
    }

    fn count_at_most(&self, limit: i64) -> i64 {
        self.partition_point(|&number| number <= limit) as i64
    }

    fn smallest(&self, rank: usize) -> i64 {
        *self.clone().select_nth_unstable(rank - 1).1
    }
}

impl Number for i64 {
    type Truth = bool;
    type IntMap = Entries;
    type Layer = ChangedPieces;
    type List = Vec<i64>;

    fn is(self, other: impl Into<Self>) -> bool {
        self == other.into()
    }

    fn below(self, other: impl Into<Self>) -> bool {
        self < other.into()
    }

    fn above(self, other: impl Into<Self>) -> bool {
        self > other.into()
    }

    fn at_most(self, other: impl Into<Self>) -> bool {
        self <= other.into()
    }

    fn at_least(self, other: impl Into<Self>) -> bool {
        self >= other.into()
    }

    fn over(self, by: impl Into<Self>) -> Self {
        self.div_euclid(by.into())
    }

    fn modulo(self, by: impl Into<Self>) -> Self {
        self.rem_euclid(by.into())
    }

    fn abs(self) -> Self {
        i64::abs(self)
    }

    fn sign(self) -> Self {
        self.signum()
    }

    fn min(self, other: impl Into<Self>) -> Self {
        Ord::min(self, other.into())
    }

    fn max(self, other: impl Into<Self>) -> Self {
        Ord::max(self, other.into())
    }

    fn of(self, column: &Column) -> Self {
        column.get(self)
    }

    fn rank_in(self, column: &Column) -> Self {
        column.values.partition_point(|&number| number <= self) as i64
    }

    fn sample(raster: &Raster, [x, y]: [Self; 2]) -> Self {
        raster.get(x, y)
    }
}

impl Truth<i64> for bool {
    fn then(self, yes: impl Into<i64>, no: impl Into<i64>) -> i64 {
        if self { yes.into() } else { no.into() }
    }

    fn choose(self, yes: impl FnOnce() -> i64, no: impl FnOnce() -> i64) -> i64 {
        if self { yes() } else { no() }
    }

    fn and(self, other: impl FnOnce() -> Self) -> Self {
        self && other()
    }
}

/// The engine's [`IntMap`], which is copy-on-write.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entries(Arc<BTreeMap<i64, i64>>);

impl Entries {
    pub fn keys(&self) -> impl ExactSizeIterator<Item = i64> {
        self.0.keys().copied()
    }

    pub fn remove(&mut self, key: i64) {
        Arc::make_mut(&mut self.0).remove(&key);
    }

    pub fn set(&mut self, key: i64, value: i64) {
        Arc::make_mut(&mut self.0).insert(key, value);
    }
}

impl IntMap<i64> for Entries {
    fn has(&self, key: i64) -> bool {
        self.0.contains_key(&key)
    }

    fn get(&self, key: i64) -> i64 {
        self.0.get(&key).copied().unwrap_or(0)
    }

    fn with_if(mut self, test: bool, key: i64, value: i64) -> Self {
        if test {
            self.set(key, value);
        }
        self
    }

    fn moved(mut self, old: i64, new: i64) -> Self {
        if old != new
            && let Some(value) = Arc::make_mut(&mut self.0).remove(&old)
        {
            self.set(new, value);
        }
        self
    }

    fn either(test: bool, yes: Self, no: Self) -> Self {
        if test { yes } else { no }
    }
}
