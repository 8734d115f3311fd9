//! Element-wise operations on ranges.

use super::{Array, Expr, Num, Precedence, broadcast};

impl Array {
    fn power(&self, exponent: &str, op: impl Fn(f64) -> f64) -> Self {
        Self {
            text: format!("({})^{exponent}", self.text),
            value: self.value.iter().map(|&value| op(value)).collect(),
            precedence: Precedence::Product,
        }
    }

    pub fn squared(&self) -> Self {
        self.power("2", |value| value * value)
    }

    /// The root of the square, since `ABS` takes only a scalar in some programs.
    pub fn abs(&self) -> Self {
        self.squared().power("0.5", f64::sqrt)
    }

    fn compare(&self, operator: &str, right: Array, test: impl Fn(&f64, &f64) -> bool) -> Self {
        let truths = broadcast(&self.value, &right.value, |a, b| f64::from(u8::from(test(&a, &b))));
        Expr::infix(self, operator, &right, Precedence::Comparison, truths)
    }

    /// 1 or 0 for each element.
    pub fn below(&self, right: impl Into<Array>) -> Self {
        self.compare("<", right.into(), f64::lt)
    }

    /// 1 or 0 for each element.
    pub fn at_least(&self, right: impl Into<Array>) -> Self {
        self.compare(">=", right.into(), f64::ge)
    }

    pub fn sum_product(&self) -> Num {
        Expr::call("SUMPRODUCT", &[&self.text], self.value.iter().sum())
    }

    /// `LARGE` takes an array in every program. In Gnumeric, `MAX` would get only one element.
    pub fn largest(&self) -> Num {
        self.large(1)
    }

    /// The `rank`th largest, from 1.
    pub fn large(&self, rank: usize) -> Num {
        let mut values = self.value.to_vec();
        let value = *values.select_nth_unstable_by(rank - 1, |a, b| b.total_cmp(a)).1;
        Expr::atom(format!("SUMPRODUCT(LARGE({},{rank}))", self.text), value)
    }
}
