//! Emits the intermediate values of the engine's rules as formula cells.

use super::worksheet::{FormulaSheet, Record};
use crate::book::model::Value;
use crate::engine::calc::Calc;
use crate::expr::Expr;
use crate::expr::integer::layer::TextLayer;
use crate::expr::integer::{IntExpr, Pool, TextIntMap};
use crate::util::cancel;

/// A destination for a sequence of labelled cells.
pub trait CellSink {
    fn emit<T: Clone + Into<Value> + From<Value>>(&mut self, label: &str, expr: Expr<T>) -> Expr<T>;
}

impl CellSink for FormulaSheet {
    fn emit<T: Clone + Into<Value>>(&mut self, label: &str, expr: Expr<T>) -> Expr<T> {
        self.named(label, expr)
    }
}

impl CellSink for Record<'_> {
    fn emit<T: Clone + Into<Value>>(&mut self, label: &str, expr: Expr<T>) -> Expr<T> {
        self.put(label, expr)
    }
}

pub struct CellEmitter<'a, 's, S> {
    pub pool: &'a Pool,
    pub sink: &'s mut S,
}

impl<'a, S: CellSink> Calc<IntExpr<'a>> for CellEmitter<'a, '_, S> {
    fn keep(&mut self, name: &str, number: IntExpr<'a>) -> IntExpr<'a> {
        cancel::check();
        self.pool.integer(self.sink.emit(name, number.expr()))
    }

    fn keep_int_map(&mut self, name: &str, int_map: TextIntMap<'a>) -> TextIntMap<'a> {
        TextIntMap::Formula(self.pool, self.sink.emit(name, int_map.expr()))
    }

    fn keep_layer(&mut self, name: &str, layer: TextLayer<'a>) -> TextLayer<'a> {
        TextLayer { text: self.sink.emit(name, layer.text), ..layer }
    }
}
