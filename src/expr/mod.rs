//! Typed expressions that carry both their formula text and their computed value.
//!
//! LibreOffice trusts a file's stored results, so each must be right. Building text and value together leaves no
//! way to write one without the other. A spreadsheet's error is NaN here.

mod array;
pub mod integer;
mod range;
mod text;

use std::ops::{Add, Div, Mul, Sub};
use std::rc::Rc;

pub use range::Range;

/// How tightly an expression's outermost operator binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Comparison,
    Concat,
    Sum,
    Product,
    Atom,
}

#[derive(Clone, Debug)]
pub struct Expr<T> {
    pub text: String,
    pub value: T,
    precedence: Precedence,
}

pub type Num = Expr<f64>;
pub type Text = Expr<String>;
pub type Truth = Expr<bool>;
/// An array expression. It can be used only through `SUMPRODUCT`, which every program evaluates alike, with or without
/// dynamic arrays. It has operators but no scalar functions, such as `ABS` or `FIND`, because Gnumeric and IronCalc
/// would pass those only one element.
pub type Array = Expr<Rc<[f64]>>;

impl<T> Expr<T> {
    /// A reference, or anything else that never needs brackets.
    pub fn atom(text: String, value: T) -> Self {
        Self { text, value, precedence: Precedence::Atom }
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

    fn infix<A, B>(left: &Expr<A>, operator: &str, right: &Expr<B>, precedence: Precedence, value: T) -> Self {
        let brackets = |is_needed: bool| if is_needed { ["(", ")"] } else { ["", ""] };
        let [open_left, close_left] = brackets(left.precedence < precedence);
        let [open_right, close_right] = brackets(right.precedence <= precedence);
        let pieces = [open_left, &left.text, close_left, operator, open_right, &right.text, close_right];
        let mut text = String::with_capacity(pieces.iter().map(|piece| piece.len()).sum());
        text.extend(pieces.into_iter().filter(|piece| !piece.is_empty()));
        Self { text, value, precedence }
    }
}

impl<T: Clone> From<&Expr<T>> for Expr<T> {
    fn from(expr: &Expr<T>) -> Self {
        expr.clone()
    }
}

impl From<f64> for Num {
    fn from(value: f64) -> Self {
        // An integer is much faster to format, and it turns −0 into 0.
        let text = if f64::from(value as i32) == value { (value as i32).to_string() } else { value.to_string() };
        Self { text, value, precedence: if value < 0.0 { Precedence::Sum } else { Precedence::Atom } }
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

impl From<String> for Text {
    fn from(value: String) -> Self {
        value.as_str().into()
    }
}

impl From<&Num> for Array {
    fn from(one: &Num) -> Self {
        Self { text: one.text.clone(), value: [one.value].into(), precedence: one.precedence }
    }
}

impl From<f64> for Array {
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

/// An *x* and *y* pair, from a function of the axis: 0 or 1.
pub fn per_axis<T>(of_axis: impl FnMut(usize) -> T) -> [T; 2] {
    std::array::from_fn(of_axis)
}

/// Applies `op` element-wise. A list of one number is repeated to match the other.
fn broadcast(left: &[f64], right: &[f64], op: impl Fn(f64, f64) -> f64) -> Rc<[f64]> {
    let nth = |list: &[f64], index: usize| list[index.min(list.len() - 1)];
    (0..left.len().max(right.len())).map(|index| op(nth(left, index), nth(right, index))).collect()
}

/// Gives [`Num`] and [`Array`] each operator, whether they are owned or borrowed.
macro_rules! arithmetic {
    ($($trait:ident $method:ident $operator:literal $precedence:ident),+) => {$(
        arithmetic!(@for Num, Num, $trait $method $operator $precedence, |a: &f64, b: &f64| $trait::$method(*a, *b));
        arithmetic!(@for &Num, Num, $trait $method $operator $precedence, |a: &f64, b: &f64| $trait::$method(*a, *b));
        arithmetic!(@for Array, Array, $trait $method $operator $precedence, |a: &Rc<[f64]>, b: &Rc<[f64]>| broadcast(a, b, $trait::$method));
        arithmetic!(@for &Array, Array, $trait $method $operator $precedence, |a: &Rc<[f64]>, b: &Rc<[f64]>| broadcast(a, b, $trait::$method));
    )+};
    (@for $left:ty, $result:ty, $trait:ident $method:ident $operator:literal $precedence:ident, $op:expr) => {
        impl<R: Into<$result>> $trait<R> for $left {
            type Output = $result;

            fn $method(self, right: R) -> $result {
                let right = right.into();
                Expr::infix(&self, $operator, &right, Precedence::$precedence, $op(&self.value, &right.value))
            }
        }
    };
}

arithmetic!(Add add "+" Sum, Sub sub "-" Sum, Mul mul "*" Product, Div div "/" Product);

macro_rules! comparisons {
    ($($method:ident $operator:literal $test:ident),+) => {
        impl Num {$(
            pub fn $method(&self, right: impl Into<Num>) -> Truth {
                let right = right.into();
                Expr::infix(self, $operator, &right, Precedence::Comparison, self.value.$test(&right.value))
            }
        )+}
    };
}

comparisons!(is "=" eq, below "<" lt, above ">" gt, at_most "<=" le, at_least ">=" ge);

impl Num {
    fn call_unary(&self, name: &str, op: impl Fn(f64) -> f64) -> Self {
        Self::call(name, &[&self.text], op(self.value))
    }

    fn call_binary(&self, name: &str, other: impl Into<Num>, op: impl Fn(f64, f64) -> f64) -> Self {
        let other = other.into();
        let is_error = self.value.is_nan() || other.value.is_nan();
        Self::call(name, &[&self.text, &other.text], if is_error { f64::NAN } else { op(self.value, other.value) })
    }

    pub fn int(&self) -> Self {
        self.call_unary("INT", f64::floor)
    }

    pub fn abs(&self) -> Self {
        self.call_unary("ABS", f64::abs)
    }

    pub fn sqrt(&self) -> Self {
        self.call_unary("SQRT", f64::sqrt)
    }

    pub fn atan(&self) -> Self {
        self.call_unary("ATAN", libm::atan)
    }

    /// The angle in radians of the vector (`self`, `y`).
    pub fn atan2(&self, y: &Self) -> Self {
        self.call_binary("ATAN2", y, |x, y| libm::atan2(y, x))
    }

    pub fn sign(&self) -> Self {
        self.call_unary("SIGN", |value| if value == 0.0 { 0.0 } else { value.signum() })
    }

    pub fn modulo(&self, by: impl Into<Num>) -> Self {
        self.call_binary("MOD", by, f64::rem_euclid)
    }

    pub fn min(&self, other: impl Into<Num>) -> Self {
        self.call_binary("MIN", other, f64::min)
    }

    pub fn max(&self, other: impl Into<Num>) -> Self {
        self.call_binary("MAX", other, f64::max)
    }

    pub fn clamp(&self, min: impl Into<Num>, max: impl Into<Num>) -> Self {
        let min = min.into();
        let max = max.into();
        let value = self.value.clamp(min.value, max.value.max(min.value));
        Self::call("MEDIAN", &[&min.text, &self.text, &max.text], value)
    }

    pub fn if_error(&self, fallback: impl Into<Num>) -> Self {
        let fallback = fallback.into();
        let value = if self.value.is_finite() { self.value } else { fallback.value };
        Self::call("IFERROR", &[&self.text, &fallback.text], value)
    }

    /// The error value of a failed look-up.
    fn error() -> Self {
        num(0.0) / 0.0
    }

    /// For concatenation. Only integers are formatted alike in every program.
    pub fn to_text(&self) -> Text {
        Expr { text: self.text.clone(), value: (self.value as i64).to_string(), precedence: self.precedence }
    }

    /// The ASCII character of this code.
    pub fn character(&self) -> Text {
        Expr::call("CHAR", &[&self.text], char::from(self.value as u8).to_string())
    }

    /// The time in days. It is our only volatile function, so its cached result is never right.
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

    /// Short-circuits: `other` is evaluated only if this is true.
    pub fn and(&self, other: &Self) -> Self {
        Expr::call("IF", &[&self.text, &other.text, "0"], self.value && other.value)
    }

    /// Short-circuits: `other` is evaluated only if this is false.
    pub fn or(&self, other: &Self) -> Self {
        Expr::call("IF", &[&self.text, "1", &other.text], self.value || other.value)
    }

    pub fn not(&self) -> Self {
        Expr::call("NOT", &[&self.text], !self.value)
    }

    /// 1 or 0, to store in a cell.
    pub fn flag(&self) -> Num {
        self.then(1.0, 0.0)
    }

    /// 1 or 0, for arithmetic.
    pub fn count(&self) -> Num {
        Expr { text: self.text.clone(), value: f64::from(u8::from(self.value)), precedence: self.precedence }
    }
}

pub fn all<const N: usize>(tests: [Truth; N]) -> Truth {
    Expr::call("AND", &tests.each_ref().map(|test| &*test.text), tests.iter().all(|test| test.value))
}

pub fn any<const N: usize>(tests: [Truth; N]) -> Truth {
    Expr::call("OR", &tests.each_ref().map(|test| &*test.text), tests.iter().any(|test| test.value))
}
