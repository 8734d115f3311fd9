//! Where the engine's rules keep what they work out, once they are formulas: in cells.

use super::expr::Expr;
use super::expr::whole::{Pool, TextLedger, Whole};
use super::page::{Page, Record};
use super::value::Value;
use crate::engine::calc::Calc;

/// Somewhere that takes one value after another, each with a label.
pub trait Shelf {
    fn shelve<T: Clone + Into<Value> + From<Value>>(&mut self, label: &str, expr: Expr<T>) -> Expr<T>;
}

impl Shelf for Page {
    fn shelve<T: Clone + Into<Value>>(&mut self, label: &str, expr: Expr<T>) -> Expr<T> {
        self.named(label, expr)
    }
}

impl Shelf for Record<'_> {
    fn shelve<T: Clone + Into<Value>>(&mut self, label: &str, expr: Expr<T>) -> Expr<T> {
        self.put(label, expr)
    }
}

pub struct Keeper<'a, 's, S> {
    pub pool: &'a Pool,
    pub shelf: &'s mut S,
}

impl<'a, S: Shelf> Calc<Whole<'a>> for Keeper<'a, '_, S> {
    fn keep(&mut self, name: &str, number: Whole<'a>) -> Whole<'a> {
        self.pool.whole(self.shelf.shelve(name, number.expr()))
    }

    fn keep_ledger(&mut self, name: &str, ledger: TextLedger<'a>) -> TextLedger<'a> {
        TextLedger::Formula(self.pool, self.shelf.shelve(name, ledger.expr()))
    }
}
