//! The functions of text.

use super::{Expr, Num, Rank, Text, Truth, text};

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
        let position = self.value.find(&part.value).map_or(f64::NAN, |at| at as f64 + 1.0);
        Expr::call("FIND", &[&part.text, &self.text], position)
    }

    /// Whether a list like `|0|7|` lacks a number.
    pub fn lacks(&self, number: &Num) -> Truth {
        let found = self.find(&text("|").and(number.spelt()).and("|"));
        Expr::call("ISERROR", &[&found.text], found.value.is_nan())
    }
}
