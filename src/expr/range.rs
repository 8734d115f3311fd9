//! Ranges of cells, and the functions that look things up in them.

use std::rc::Rc;

use super::{Array, Expr, Num, Text};

/// A rectangle of cells.
///
/// IronCalc and Gnumeric take a range of one cell for a plain value, and refuse it where a function wants a range.
/// So each look-up here has another form for that case.
#[derive(Clone)]
pub struct Range<T> {
    pub text: String,
    pub width: usize,
    pub values: Rc<[T]>,
}

impl<T: Clone> Range<T> {
    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    fn only_cell(&self) -> Option<Expr<T>> {
        if let [value] = &*self.values { Some(Expr::atom(self.text.clone(), value.clone())) } else { None }
    }

    /// The formula for one cell, and its value unless it is outside the range.
    fn pick(&self, row: Num, col: Num) -> (String, Option<T>) {
        if let Some(cell) = self.only_cell() {
            return (cell.text, Some(cell.value));
        }
        // ONLYOFFICE drops the fraction of a column, but finds no cell in a row that has one.
        debug_assert!(row.value.fract() == 0.0 || !row.value.is_finite(), "{} is no whole row", row.text);
        let value = self.value_at(row.value, col.value).cloned();
        let needs_col = self.width > 1 || col.text != "1";
        let arguments: &[&str] = if needs_col { &[&self.text, &row.text, &col.text] } else { &[&self.text, &row.text] };
        (Expr::call("INDEX", arguments, ()).text, value)
    }

    fn value_at(&self, row: f64, col: f64) -> Option<&T> {
        let y = (row as usize).checked_sub(1)?;
        let x = (col as usize).checked_sub(1).filter(|&x| x < self.width)?;
        self.values.get(y.checked_mul(self.width)? + x)
    }
}

impl Range<f64> {
    /// The cell at a row and column, counted from 1.
    pub fn at(&self, row: impl Into<Num>, col: impl Into<Num>) -> Num {
        let (text, value) = self.pick(row.into(), col.into());
        Expr::atom(text, value.unwrap_or(f64::NAN))
    }

    /// For a range of one column.
    pub fn nth(&self, row: impl Into<Num>) -> Num {
        self.at(row, 1.0)
    }

    pub fn array(&self) -> Array {
        Expr::atom(self.text.clone(), self.values.clone())
    }

    pub fn sum(&self) -> Num {
        Expr::call("SUM", &[&self.text], self.values.iter().sum())
    }

    pub fn min(&self) -> Num {
        Expr::call("MIN", &[&self.text], self.values.iter().copied().fold(f64::MAX, f64::min))
    }

    pub fn max(&self) -> Num {
        Expr::call("MAX", &[&self.text], self.values.iter().copied().fold(f64::MIN, f64::max))
    }

    /// The `rank`th smallest, from 1.
    pub fn small(&self, rank: usize) -> Num {
        if let Some(cell) = self.only_cell() {
            return if rank == 1 { cell } else { Num::error() };
        }
        let mut values = self.values.to_vec();
        let value =
            if rank <= values.len() { *values.select_nth_unstable_by(rank - 1, f64::total_cmp).1 } else { f64::NAN };
        Expr::call("SMALL", &[&self.text, &rank.to_string()], value)
    }

    /// The 1-based position of the first `wanted` in a row or column; an error if there is none.
    pub fn position(&self, wanted: impl Into<Num>) -> Num {
        let wanted = wanted.into();
        if let Some(cell) = self.only_cell() {
            return cell.is(wanted).then(1.0, Num::error());
        }
        let found = self.values.iter().position(|&value| value == wanted.value);
        Expr::call("MATCH", &[&wanted.text, &self.text, "0"], found.map_or(f64::NAN, |index| index as f64 + 1.0))
    }

    /// The 1-based position of the last value up to `limit` in an ascending column. The first value must qualify.
    pub fn last_at_most(&self, limit: &Num) -> Num {
        if self.only_cell().is_some() {
            return 1.0.into();
        }
        let position = self.values.partition_point(|&value| value <= limit.value);
        Expr::call("MATCH", &[&limit.text, &self.text, "1"], position as f64)
    }

    /// The count of cells in each of the ascending `bins`: up to its number, and above the one before. A last count is
    /// of the cells above all the bins.
    pub fn frequency(&self, bins: &Self) -> Array {
        let mut counts = vec![0.0; bins.values.len() + 1];
        for value in self.values.iter() {
            counts[bins.values.partition_point(|bin| bin < value)] += 1.0;
        }
        Expr::call("FREQUENCY", &[&self.text, &bins.text], counts.into())
    }

    pub fn count_of(&self, wanted: impl Into<Num>) -> Num {
        let wanted = wanted.into();
        if let Some(cell) = self.only_cell() {
            return cell.is(wanted).flag();
        }
        let count = self.values.iter().filter(|&&value| value == wanted.value).count();
        Expr::call("COUNTIF", &[&self.text, &wanted.text], count as f64)
    }
}

impl Range<String> {
    pub fn at(&self, row: impl Into<Num>, col: impl Into<Num>) -> Text {
        let (text, value) = self.pick(row.into(), col.into());
        Expr::atom(text, value.unwrap_or_default())
    }

    /// A cell's input in lower case with no spaces; `?` if it is an error.
    ///
    /// `INDEX` keeps the reference from moving when cells are cut and pasted.
    pub fn typed(&self, row: usize, col: usize) -> Text {
        self.at(row, col).without(" ").lower().if_error("?")
    }

    /// A cell's input with no spaces; `fallback` if it is an error.
    pub fn typed_symbol(&self, row: usize, col: usize, fallback: &str) -> Text {
        self.at(row, col).without(" ").if_error(fallback)
    }

    /// How many cells equal `wanted`, ignoring case. `wanted` must have no wildcard.
    pub fn count_of(&self, wanted: &Text) -> Num {
        let count = self.values.iter().filter(|value| value.eq_ignore_ascii_case(&wanted.value)).count();
        Expr::call("COUNTIF", &[&self.text, &wanted.text], count as f64)
    }

    /// A cell's input unchanged; empty if it is an error.
    pub fn typed_verbatim(&self, row: usize, col: usize) -> Text {
        self.at(row, col).and("").if_error("")
    }

    /// A cell's input as a number; `fallback` if it is blank, text or an error.
    pub fn typed_number(&self, row: usize, col: usize, fallback: f64) -> Num {
        self.at(row, col).and("").number().if_error(fallback)
    }
}
