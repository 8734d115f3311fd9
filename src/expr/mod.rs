//! Typed expressions that spell themselves as formulas and work out their own results.
//!
//! LibreOffice trusts a file's stored results, so each must be right. Building text and value together leaves no
//! way to write one without the other. A spreadsheet's error is NaN here.

mod many;
mod range;
mod text;
pub mod whole;

use std::ops::{Add, Div, Mul, Sub};
use std::rc::Rc;

pub use range::Range;

/// How tightly an expression's outermost operator binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Comparison,
    Joining,
    Sum,
    Product,
    Atom,
}

#[derive(Clone, Debug)]
pub struct Expr<T> {
    pub text: String,
    pub value: T,
    rank: Rank,
}

pub type Num = Expr<f64>;
pub type Text = Expr<String>;
pub type Truth = Expr<bool>;
/// A number for each cell of a range. It can be used only through `SUMPRODUCT`, which every program works out
/// alike, with or without dynamic arrays. It has operators but no functions of one number, such as `ABS` or `FIND`,
/// because Gnumeric and IronCalc would give those only one of the cells.
pub type Many = Expr<Rc<[f64]>>;

impl<T> Expr<T> {
    /// A reference, or anything else that never needs brackets.
    pub fn atom(text: String, value: T) -> Self {
        Self { text, value, rank: Rank::Atom }
    }

    fn call(name: &str, arguments: &[&str], value: T) -> Self {
        let mut text = String::with_capacity(name.len() + 2 + arguments.iter().map(|own| own.len() + 1).sum::<usize>());
        text += name;
        text.push('(');
        for (index, argument) in arguments.iter().enumerate() {
            text += if index == 0 { "" } else { "," };
            text += argument;
        }
        text.push(')');
        Self::atom(text, value)
    }

    fn infix<A, B>(left: &Expr<A>, sign: &str, right: &Expr<B>, rank: Rank, value: T) -> Self {
        let brackets = |is_needed: bool| if is_needed { ["(", ")"] } else { ["", ""] };
        let [open_left, close_left] = brackets(left.rank < rank);
        let [open_right, close_right] = brackets(right.rank <= rank);
        let pieces = [open_left, &left.text, close_left, sign, open_right, &right.text, close_right];
        let mut text = String::with_capacity(pieces.iter().map(|piece| piece.len()).sum());
        text.extend(pieces.into_iter().filter(|piece| !piece.is_empty()));
        Self { text, value, rank }
    }
}

impl<T: Clone> From<&Expr<T>> for Expr<T> {
    fn from(expr: &Expr<T>) -> Self {
        expr.clone()
    }
}

impl From<f64> for Num {
    fn from(value: f64) -> Self {
        // A whole number is spelt far sooner as an integer, and −0 then loses its sign.
        let text = if f64::from(value as i32) == value { (value as i32).to_string() } else { value.to_string() };
        Self { text, value, rank: if value < 0.0 { Rank::Sum } else { Rank::Atom } }
    }
}

impl From<usize> for Num {
    fn from(value: usize) -> Self {
        (value as f64).into()
    }
}

impl From<&str> for Text {
    fn from(value: &str) -> Self {
        Self::atom(format!("\"{}\"", value.replace('"', "\"\"")), value.to_owned())
    }
}

impl From<&&str> for Text {
    fn from(value: &&str) -> Self {
        (*value).into()
    }
}

impl From<&Num> for Many {
    fn from(one: &Num) -> Self {
        Self { text: one.text.clone(), value: [one.value].into(), rank: one.rank }
    }
}

impl From<f64> for Many {
    fn from(value: f64) -> Self {
        (&num(value)).into()
    }
}

pub fn num(value: impl Into<Num>) -> Num {
    value.into()
}

pub fn text(value: impl Into<Text>) -> Text {
    value.into()
}

/// The *x* and the *y* of something, from a function of the axis: 0 or 1.
pub fn per_axis<T>(of_axis: impl FnMut(usize) -> T) -> [T; 2] {
    std::array::from_fn(of_axis)
}

/// Works on two lists in pairs. A list of one number stands for that number in every place.
fn each(left: &[f64], right: &[f64], work: impl Fn(f64, f64) -> f64) -> Rc<[f64]> {
    let nth = |list: &[f64], index: usize| list[index.min(list.len() - 1)];
    (0..left.len().max(right.len())).map(|index| work(nth(left, index), nth(right, index))).collect()
}

/// Gives [`Num`] and [`Many`] each operator, whether they are owned or borrowed.
macro_rules! arithmetic {
    ($($trait:ident $method:ident $sign:literal $rank:ident),+) => {$(
        arithmetic!(@for Num, Num, $trait $method $sign $rank, |a: &f64, b: &f64| $trait::$method(*a, *b));
        arithmetic!(@for &Num, Num, $trait $method $sign $rank, |a: &f64, b: &f64| $trait::$method(*a, *b));
        arithmetic!(@for Many, Many, $trait $method $sign $rank, |a: &Rc<[f64]>, b: &Rc<[f64]>| each(a, b, $trait::$method));
        arithmetic!(@for &Many, Many, $trait $method $sign $rank, |a: &Rc<[f64]>, b: &Rc<[f64]>| each(a, b, $trait::$method));
    )+};
    (@for $left:ty, $result:ty, $trait:ident $method:ident $sign:literal $rank:ident, $work:expr) => {
        impl<R: Into<$result>> $trait<R> for $left {
            type Output = $result;

            fn $method(self, right: R) -> $result {
                let right = right.into();
                Expr::infix(&self, $sign, &right, Rank::$rank, $work(&self.value, &right.value))
            }
        }
    };
}

arithmetic!(Add add "+" Sum, Sub sub "-" Sum, Mul mul "*" Product, Div div "/" Product);

macro_rules! comparisons {
    ($($method:ident $sign:literal $test:ident),+) => {
        impl Num {$(
            pub fn $method(&self, right: impl Into<Num>) -> Truth {
                let right = right.into();
                Expr::infix(self, $sign, &right, Rank::Comparison, self.value.$test(&right.value))
            }
        )+}
    };
}

comparisons!(is "=" eq, below "<" lt, above ">" gt, at_most "<=" le, at_least ">=" ge);

impl Num {
    fn of_one(&self, name: &str, work: impl Fn(f64) -> f64) -> Self {
        Self::call(name, &[&self.text], work(self.value))
    }

    fn of_two(&self, name: &str, other: impl Into<Num>, work: impl Fn(f64, f64) -> f64) -> Self {
        let other = other.into();
        let is_error = self.value.is_nan() || other.value.is_nan();
        Self::call(name, &[&self.text, &other.text], if is_error { f64::NAN } else { work(self.value, other.value) })
    }

    pub fn int(&self) -> Self {
        self.of_one("INT", f64::floor)
    }

    pub fn abs(&self) -> Self {
        self.of_one("ABS", f64::abs)
    }

    pub fn sqrt(&self) -> Self {
        self.of_one("SQRT", f64::sqrt)
    }

    pub fn atan(&self) -> Self {
        self.of_one("ATAN", libm::atan)
    }

    /// In radians, of the way that goes this far along *x* and so far along `y`.
    pub fn angle_with(&self, y: &Self) -> Self {
        self.of_two("ATAN2", y, |x, y| libm::atan2(y, x))
    }

    pub fn sign(&self) -> Self {
        self.of_one("SIGN", |value| if value == 0.0 { 0.0 } else { value.signum() })
    }

    pub fn modulo(&self, by: impl Into<Num>) -> Self {
        self.of_two("MOD", by, f64::rem_euclid)
    }

    pub fn min(&self, other: impl Into<Num>) -> Self {
        self.of_two("MIN", other, f64::min)
    }

    pub fn max(&self, other: impl Into<Num>) -> Self {
        self.of_two("MAX", other, f64::max)
    }

    pub fn clamp(&self, least: impl Into<Num>, most: impl Into<Num>) -> Self {
        let least = least.into();
        let most = most.into();
        let value = self.value.clamp(least.value, most.value.max(least.value));
        Self::call("MEDIAN", &[&least.text, &self.text, &most.text], value)
    }

    pub fn or_on_error(&self, instead: impl Into<Num>) -> Self {
        let instead = instead.into();
        let value = if self.value.is_finite() { self.value } else { instead.value };
        Self::call("IFERROR", &[&self.text, &instead.text], value)
    }

    /// What a look-up gives when it finds nothing.
    fn error() -> Self {
        num(0.0) / 0.0
    }

    /// For joining to other text. Only whole numbers are spelt alike everywhere.
    pub fn spelt(&self) -> Text {
        Expr { text: self.text.clone(), value: (self.value as i64).to_string(), rank: self.rank }
    }

    /// The ASCII character of this code.
    pub fn character(&self) -> Text {
        Expr::call("CHAR", &[&self.text], char::from(self.value as u8).to_string())
    }

    /// The time in days. It is the one volatile function, and no stored result can be right for it.
    pub fn now() -> Self {
        Self::call("NOW", &[], 0.0)
    }
}

pub fn largest(all: &[Num]) -> Num {
    let texts: Vec<&str> = all.iter().map(|each| &*each.text).collect();
    let larger_or_error = |a: f64, b: f64| if a.is_nan() || a > b { a } else { b };
    Expr::call("MAX", &texts, all.iter().map(|each| each.value).reduce(larger_or_error).unwrap_or(0.0))
}

impl Truth {
    pub fn choose<T>(&self, yes: Expr<T>, no: Expr<T>) -> Expr<T> {
        Expr::call("IF", &[&self.text, &yes.text, &no.text], if self.value { yes.value } else { no.value })
    }

    /// [`Self::choose`] for numbers.
    pub fn then(&self, yes: impl Into<Num>, no: impl Into<Num>) -> Num {
        self.choose(yes.into(), no.into())
    }

    /// `other` is worked out only if this holds.
    pub fn and(&self, other: &Self) -> Self {
        Expr::call("IF", &[&self.text, &other.text, "0"], self.value && other.value)
    }

    /// `other` is worked out only if this fails.
    pub fn or(&self, other: &Self) -> Self {
        Expr::call("IF", &[&self.text, "1", &other.text], self.value || other.value)
    }

    pub fn not(&self) -> Self {
        Expr::call("NOT", &[&self.text], !self.value)
    }

    /// 1 or 0, to keep in a cell.
    pub fn flag(&self) -> Num {
        self.then(1.0, 0.0)
    }

    /// 1 or 0, for arithmetic.
    pub fn count(&self) -> Num {
        Expr { text: self.text.clone(), value: f64::from(u8::from(self.value)), rank: self.rank }
    }
}

pub fn all<const N: usize>(tests: [Truth; N]) -> Truth {
    Expr::call("AND", &tests.each_ref().map(|test| &*test.text), tests.iter().all(|test| test.value))
}

pub fn any<const N: usize>(tests: [Truth; N]) -> Truth {
    Expr::call("OR", &tests.each_ref().map(|test| &*test.text), tests.iter().any(|test| test.value))
}
