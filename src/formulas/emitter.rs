//! Where the engine's rules keep what they work out, once they are formulas: in cells.

use super::value::Value;
use super::worksheet::{FormulaSheet, Record};
use crate::engine::calc::Calc;
use crate::expr::Expr;
use crate::expr::whole::{Pool, TextIntMap, Whole};

/// Somewhere that takes one value after another, each with a label.
pub trait CellSink {
    fn shelve<T: Clone + Into<Value> + From<Value>>(&mut self, label: &str, expr: Expr<T>) -> Expr<T>;
}

impl CellSink for FormulaSheet {
    fn shelve<T: Clone + Into<Value>>(&mut self, label: &str, expr: Expr<T>) -> Expr<T> {
        self.named(label, expr)
    }
}

impl CellSink for Record<'_> {
    fn shelve<T: Clone + Into<Value>>(&mut self, label: &str, expr: Expr<T>) -> Expr<T> {
        self.put(label, expr)
    }
}

pub struct CellEmitter<'a, 's, S> {
    pub pool: &'a Pool,
    pub sink: &'s mut S,
}

impl<'a, S: CellSink> Calc<Whole<'a>> for CellEmitter<'a, '_, S> {
    fn keep(&mut self, name: &str, number: Whole<'a>) -> Whole<'a> {
        self.pool.whole(self.sink.shelve(name, number.expr()))
    }

    fn keep_int_map(&mut self, name: &str, int_map: TextIntMap<'a>) -> TextIntMap<'a> {
        TextIntMap::Formula(self.pool, self.sink.shelve(name, int_map.expr()))
    }
}
