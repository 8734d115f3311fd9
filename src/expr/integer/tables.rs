//! The engine's constant tables in formulas. Each gets a column of one sheet when a formula first uses it.

use std::cell::RefCell;
use std::fmt::Write;
use std::sync::Arc;

use super::IntExpr;
use crate::book::column_letters;
use crate::engine::calc::{Column, Raster};
use crate::expr::{Expr, Num, Range};

pub const SHEET: &str = "Tables";
/// The row of each table's header, from 0.
pub const HEADER_ROW: u32 = 2;
/// Small numbers are spelt as one character each, from this to `~`.
const FIRST_CHARACTER: u8 = b'?';
/// Starts a row of digits, so that no program takes it for a number.
const MARK: char = '#';

pub enum Table {
    Numbers(Column, Range<f64>),
    /// With the reference to its rows, and the digits of each number; none if that is one character.
    Texts(Raster, String, Option<usize>),
}

#[derive(Default)]
pub struct Tables(pub RefCell<Vec<Table>>);

fn reference(col: usize, rows: usize) -> String {
    let (letters, first) = (column_letters(col as u32), HEADER_ROW as usize + 2);
    format!("{SHEET}!${letters}${first}:${letters}${}", first + rows.max(2) - 1)
}

/// A raster's rows, as they are stored.
pub fn rows_of(raster: &Raster, digits: Option<usize>) -> impl Iterator<Item = String> {
    raster.values.chunks(raster.width).map(move |row| match digits {
        None => row.iter().map(|&value| char::from(FIRST_CHARACTER + value as u8)).collect(),
        Some(digits) => row.iter().fold(String::from(MARK), |mut text, value| {
            write!(text, "{value:0digits$}").expect("memory takes any write");
            text
        }),
    })
}

impl Tables {
    pub(super) fn range(&self, column: &Column) -> Range<f64> {
        let mut tables = self.0.borrow_mut();
        let known = tables.iter().find_map(|table| match table {
            Table::Numbers(own, range) if Arc::ptr_eq(&own.values, &column.values) => Some(range.clone()),
            _ => None,
        });
        known.unwrap_or_else(|| {
            let values = column.values.iter().map(|&value| value as f64).collect();
            let range = Range { text: reference(tables.len(), column.values.len()), width: 1, values };
            tables.push(Table::Numbers(column.clone(), range.clone()));
            range
        })
    }

    /// The number at a place, plus a constant; and that constant.
    pub(super) fn sample(&self, raster: &Raster, x: IntExpr<'_>, y: IntExpr<'_>) -> (Num, i64) {
        let row = (y + 1).expr();
        let mut tables = self.0.borrow_mut();
        let height = raster.values.len() / raster.width;
        let known = tables.iter().find_map(|table| match table {
            Table::Texts(own, rows, digits) if Arc::ptr_eq(&own.values, &raster.values) => {
                Some((rows.clone(), *digits))
            }
            _ => None,
        });
        let (rows, digits) = known.unwrap_or_else(|| {
            let largest = raster.values.iter().copied().max().unwrap_or(0);
            let digits = (largest > u32::from(b'~' - FIRST_CHARACTER)).then(|| largest.ilog10() as usize + 1);
            let rows = reference(tables.len(), height);
            tables.push(Table::Texts(raster.clone(), rows.clone(), digits));
            (rows, digits)
        });
        let is_inside = (0.0..raster.width as f64).contains(&x.value()) && (1.0..=height as f64).contains(&row.value);
        let value = if is_inside { raster.get(x.value() as i64, row.value as i64 - 1) as f64 } else { f64::NAN };
        let part = |start: Num, length: usize| format!("MID(INDEX({rows},{}),{},{length})", row.text, start.text);
        match digits {
            None => {
                let first = f64::from(FIRST_CHARACTER);
                let code = Expr::atom(format!("CODE({})", part((x + 1).expr(), 1)), value + first);
                (code, FIRST_CHARACTER.into())
            }
            Some(digits) => (Expr::atom(format!("VALUE({})", part((x * digits as i64 + 2).expr(), digits)), value), 0),
        }
    }
}
