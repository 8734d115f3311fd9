//! Typed expressions that spell themselves as formulas and work out their own results.
//!
//! LibreOffice trusts a file's stored results, so each must be right. Building text and value together leaves no
//! way to write one without the other. A spreadsheet's error is NaN here.

use std::ops::{Add, Div, Mul, Sub};
use std::rc::Rc;

/// How tightly an expression's outermost operator binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Comparison,
    Joining,
    Sum,
    Product,
    Atom,
}

#[derive(Clone)]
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
        Self::atom(format!("{name}({})", arguments.join(",")), value)
    }

    fn infix<A, B>(left: &Expr<A>, sign: &str, right: &Expr<B>, rank: Rank, value: T) -> Self {
        let side = |text: &str, is_loose: bool| if is_loose { format!("({text})") } else { text.to_owned() };
        Self {
            text: format!("{}{sign}{}", side(&left.text, left.rank < rank), side(&right.text, right.rank <= rank)),
            value,
            rank,
        }
    }
}

impl<T: Clone> From<&Expr<T>> for Expr<T> {
    fn from(expr: &Expr<T>) -> Self {
        expr.clone()
    }
}

impl From<f64> for Num {
    fn from(value: f64) -> Self {
        Self { text: (value + 0.0).to_string(), value, rank: if value < 0.0 { Rank::Sum } else { Rank::Atom } }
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

fn each(left: &[f64], right: &[f64], work: impl Fn(f64, f64) -> f64) -> Rc<[f64]> {
    (0..left.len().max(right.len()))
        .map(|index| work(left[index.min(left.len() - 1)], right[index.min(right.len() - 1)]))
        .collect()
}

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
        Self::call(
            "MEDIAN",
            &[&least.text, &self.text, &most.text],
            self.value.clamp(least.value, most.value.max(least.value)),
        )
    }

    pub fn or_on_error(&self, instead: impl Into<Num>) -> Self {
        let instead = instead.into();
        Self::call(
            "IFERROR",
            &[&self.text, &instead.text],
            if self.value.is_finite() { self.value } else { instead.value },
        )
    }

    /// What a look-up gives when it finds nothing.
    fn error() -> Self {
        num(0.0) / 0.0
    }

    /// For joining to other text. Only whole numbers are spelt alike everywhere.
    pub fn spelt(&self) -> Text {
        Expr { text: self.text.clone(), value: (self.value as i64).to_string(), rank: self.rank }
    }

    /// The time in days. It is the one volatile function, and no stored result can be right for it.
    pub fn now() -> Self {
        Self::call("NOW", &[], 0.0)
    }
}

pub fn largest(all: &[Num]) -> Num {
    let texts: Vec<&str> = all.iter().map(|each| &*each.text).collect();
    Expr::call(
        "MAX",
        &texts,
        all.iter().map(|each| each.value).reduce(|a, b| if a.is_nan() || a > b { a } else { b }).unwrap_or(0.0),
    )
}

impl Truth {
    pub fn choose<T>(&self, yes: Expr<T>, no: Expr<T>) -> Expr<T> {
        Expr::atom(format!("IF({},{},{})", self.text, yes.text, no.text), if self.value { yes.value } else { no.value })
    }

    /// [`Self::choose`] for numbers.
    pub fn then(&self, yes: impl Into<Num>, no: impl Into<Num>) -> Num {
        self.choose(yes.into(), no.into())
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

/// Our texts are ASCII, where characters and bytes are one.
impl Text {
    pub fn and(&self, more: impl Into<Text>) -> Self {
        let more = more.into();
        Expr::infix(self, "&", &more, Rank::Joining, self.value.clone() + &more.value)
    }

    pub fn is(&self, other: &str) -> Truth {
        Expr::infix(self, "=", &text(other), Rank::Comparison, self.value.eq_ignore_ascii_case(other))
    }

    pub fn length(&self) -> Num {
        Expr::call("LEN", &[&self.text], self.value.len() as f64)
    }

    /// `count` characters from `start`, counted from 1.
    pub fn mid(&self, start: impl Into<Num>, count: usize) -> Self {
        let start = start.into();
        let rest = self.value.get((start.value as usize).saturating_sub(1)..).unwrap_or_default();
        Self::call("MID", &[&self.text, &start.text, &count.to_string()], rest[..count.min(rest.len())].to_owned())
    }

    pub fn code(&self) -> Num {
        Expr::call("CODE", &[&self.text], self.value.bytes().next().map_or(f64::NAN, f64::from))
    }

    pub fn lower(&self) -> Self {
        Self::call("LOWER", &[&self.text], self.value.to_lowercase())
    }

    pub fn without(&self, unwanted: &str) -> Self {
        Self::call("SUBSTITUTE", &[&self.text, &text(unwanted).text, "\"\""], self.value.replace(unwanted, ""))
    }

    /// Where `part` is, from 1; an error if it is nowhere. `FIND` minds case and has no wildcards.
    pub fn find(&self, part: &Text) -> Num {
        Expr::call(
            "FIND",
            &[&part.text, &self.text],
            self.value.find(&part.value).map_or(f64::NAN, |at| at as f64 + 1.0),
        )
    }

    /// Whether a list like `|0|7|` lacks a number.
    pub fn lacks(&self, number: &Num) -> Truth {
        let found = self.find(&text("|").and(number.spelt()).and("|"));
        Expr::call("ISERROR", &[&found.text], found.value.is_nan())
    }
}

impl Many {
    fn power(&self, exponent: &str, work: impl Fn(f64) -> f64) -> Self {
        Self {
            text: format!("({})^{exponent}", self.text),
            value: self.value.iter().map(|&value| work(value)).collect(),
            rank: Rank::Product,
        }
    }

    pub fn squared(&self) -> Self {
        self.power("2", |value| value * value)
    }

    /// The root of the square, since `ABS` is a function of one number.
    pub fn abs(&self) -> Self {
        self.squared().power("0.5", f64::sqrt)
    }

    fn compare(&self, sign: &str, right: Many, test: impl Fn(&f64, &f64) -> bool) -> Self {
        let truths = each(&self.value, &right.value, |a, b| f64::from(u8::from(test(&a, &b))));
        Expr::infix(self, sign, &right, Rank::Comparison, truths)
    }

    /// 1 or 0 for each.
    pub fn below(&self, right: impl Into<Many>) -> Self {
        self.compare("<", right.into(), f64::lt)
    }

    /// 1 or 0 for each.
    pub fn at_least(&self, right: impl Into<Many>) -> Self {
        self.compare(">=", right.into(), f64::ge)
    }

    pub fn total(&self) -> Num {
        Expr::call("SUMPRODUCT", &[&self.text], self.value.iter().sum())
    }

    /// `LARGE` takes an array in every program. In Gnumeric, `MAX` would be given one cell of it.
    pub fn largest(&self) -> Num {
        Expr::atom(format!("SUMPRODUCT(LARGE({},1))", self.text), self.value.iter().copied().fold(f64::MIN, f64::max))
    }
}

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
    fn only_cell(&self) -> Option<Expr<T>> {
        if let [value] = &*self.values { Some(Expr::atom(self.text.clone(), value.clone())) } else { None }
    }

    fn pick(&self, row: impl Into<Num>, col: impl Into<Num>) -> (String, Option<T>) {
        if let Some(cell) = self.only_cell() {
            return (cell.text, Some(cell.value));
        }
        let (row, col) = (row.into(), col.into());
        let is_inside = row.value >= 1.0 && (1.0..self.width as f64 + 1.0).contains(&col.value);
        let value = is_inside
            .then(|| {
                self.values.get((row.value as usize - 1).checked_mul(self.width)? + col.value as usize - 1).cloned()
            })
            .flatten();
        let place = if self.width == 1 && col.text == "1" { row.text } else { format!("{},{}", row.text, col.text) };
        (format!("INDEX({},{place})", self.text), value)
    }
}

impl Range<f64> {
    /// The cell at a row and column, counted from 1.
    pub fn at(&self, row: impl Into<Num>, col: impl Into<Num>) -> Num {
        let (text, value) = self.pick(row, col);
        Expr::atom(text, value.unwrap_or(f64::NAN))
    }

    /// For a range of one column.
    pub fn nth(&self, row: impl Into<Num>) -> Num {
        self.at(row, 1.0)
    }

    pub fn many(&self) -> Many {
        Expr::atom(self.text.clone(), self.values.clone())
    }

    pub fn sum(&self) -> Num {
        Expr::call("SUM", &[&self.text], self.values.iter().sum())
    }

    pub fn least(&self) -> Num {
        Expr::call("MIN", &[&self.text], self.values.iter().copied().fold(f64::MAX, f64::min))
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

    /// Where the first cell that holds `wanted` is in a row or column, from 1; an error if there is none.
    pub fn position(&self, wanted: impl Into<Num>) -> Num {
        let wanted = wanted.into();
        if let Some(cell) = self.only_cell() {
            return cell.is(wanted).then(1.0, Num::error());
        }
        let found = self.values.iter().position(|&value| value == wanted.value);
        Expr::call("MATCH", &[&wanted.text, &self.text, "0"], found.map_or(f64::NAN, |index| index as f64 + 1.0))
    }

    /// How many of these cells fall in each of the ascending `bins`: up to its number, and above the one before.
    /// One more count follows, of those above them all.
    pub fn tally(&self, bins: &Self) -> Many {
        let mut counts = vec![0.0; bins.values.len() + 1];
        for value in self.values.iter() {
            counts[bins.values.partition_point(|bin| bin < value)] += 1.0;
        }
        Expr::call("FREQUENCY", &[&self.text, &bins.text], counts.into())
    }

    pub fn count_of(&self, wanted: f64) -> Num {
        if let Some(cell) = self.only_cell() {
            return cell.is(wanted).then(1.0, 0.0);
        }
        Expr::call(
            "COUNTIF",
            &[&self.text, &wanted.to_string()],
            self.values.iter().filter(|&&value| value == wanted).count() as f64,
        )
    }
}

impl Range<String> {
    pub fn at(&self, row: impl Into<Num>, col: impl Into<Num>) -> Text {
        let (text, value) = self.pick(row, col);
        Expr::atom(text, value.unwrap_or_default())
    }

    /// What someone typed in a cell, in lower case with no spaces; `?` if it is an error.
    ///
    /// Going by `INDEX` keeps the formula on its own cell when cells are cut and pasted.
    pub fn typed(&self, row: usize, col: usize) -> Text {
        let tidied = self.at(row, col).without(" ").lower();
        Expr::call("IFERROR", &[&tidied.text, "\"?\""], tidied.value)
    }

    /// What someone typed in a cell, as a number; `instead` if it is blank, text or an error.
    pub fn typed_number(&self, row: usize, col: usize, instead: f64) -> Num {
        let cell = self.at(row, col).and("");
        Num::call("VALUE", &[&cell.text], cell.value.parse().unwrap_or(f64::NAN)).or_on_error(instead)
    }
}
