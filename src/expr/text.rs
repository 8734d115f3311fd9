//! Text functions.

use super::{Expr, Num, Precedence, Text, Truth, text};

impl Text {
    pub fn and(&self, more: impl Into<Text>) -> Self {
        let more = more.into();
        Expr::infix(self, "&", &more, Precedence::Concat, self.value.clone() + &more.value)
    }

    pub fn is(&self, other: &str) -> Truth {
        Expr::infix(self, "=", &text(other), Precedence::Comparison, self.value.eq_ignore_ascii_case(other))
    }

    pub fn length(&self) -> Num {
        Expr::call("LEN", &[&self.text], self.value.chars().count() as f64)
    }

    /// `count` characters from `start`, counted from 1.
    pub fn mid(&self, start: impl Into<Num>, count: impl Into<Num>) -> Self {
        let (start, count) = (start.into(), count.into());
        let skipped = (start.value as usize).saturating_sub(1);
        let value = self.value.chars().skip(skipped).take(count.value as usize).collect();
        Self::call("MID", &[&self.text, &start.text, &count.text], value)
    }

    /// Overwrites the characters from `start` with `new`.
    pub fn replace_at(&self, start: &Num, new: &Self) -> Self {
        self.replace_part(start, &new.length(), new)
    }

    /// Replaces `count` characters from `start` with `new`.
    pub fn replace_part(&self, start: &Num, count: &Num, new: &Self) -> Self {
        let before = (start.value as usize).saturating_sub(1);
        let kept_after = self.value.chars().skip(before + count.value as usize);
        let value = self.value.chars().take(before).chain(new.value.chars()).chain(kept_after).collect();
        Self::call("REPLACE", &[&self.text, &start.text, &count.text, &new.text], value)
    }

    pub fn repeated(&self, times: impl Into<Num>) -> Self {
        let times = times.into();
        Self::call("REPT", &[&self.text, &times.text], self.value.repeat(times.value as usize))
    }

    /// Parses the text as a number; an error if it is not one.
    pub fn number(&self) -> Num {
        Expr::call("VALUE", &[&self.text], self.value.parse().unwrap_or(f64::NAN))
    }

    pub fn contains(&self, part: &Self) -> Truth {
        let found = self.find(part);
        Expr::call("ISNUMBER", &[&found.text], !found.value.is_nan())
    }

    /// Parses the `digits` characters just before `mark`; an error if `mark` is not found.
    pub fn number_before(&self, mark: &Self, digits: usize) -> Num {
        let found = self.find(mark);
        let number = self.mid(&found - digits, digits).number();
        Expr { value: if found.value.is_nan() { f64::NAN } else { number.value }, ..number }
    }

    /// The first character's code point.
    pub fn unicode(&self) -> Num {
        Expr::call("_xlfn.UNICODE", &[&self.text], self.value.chars().next().map_or(f64::NAN, |c| u32::from(c).into()))
    }

    /// Trims both ends and collapses runs of spaces.
    pub fn trim(&self) -> Self {
        let words: Vec<&str> = self.value.split(' ').filter(|word| !word.is_empty()).collect();
        Self::call("TRIM", &[&self.text], words.join(" "))
    }

    /// For ASCII only, which is all that programs agree on.
    pub fn code(&self) -> Num {
        Expr::call("CODE", &[&self.text], self.value.bytes().next().map_or(f64::NAN, f64::from))
    }

    pub(super) fn if_error(self, fallback: &str) -> Self {
        Self::call("IFERROR", &[&self.text, &text(fallback).text], self.value)
    }

    pub fn lower(&self) -> Self {
        Self::call("LOWER", &[&self.text], self.value.to_lowercase())
    }

    pub fn replace(&self, old: impl Into<Text>, new: impl Into<Text>) -> Self {
        let (old, new) = (old.into(), new.into());
        Self::call("SUBSTITUTE", &[&self.text, &old.text, &new.text], self.value.replace(&old.value, &new.value))
    }

    pub fn without(&self, unwanted: &str) -> Self {
        self.replace(unwanted, "")
    }

    /// The 1-based position of `part`; an error if it is not found. `FIND` is case-sensitive and has no wildcards.
    pub fn find(&self, part: &Text) -> Num {
        let position =
            self.value.find(&part.value).map_or(f64::NAN, |at| self.value[..at].chars().count() as f64 + 1.0);
        Expr::call("FIND", &[&part.text, &self.text], position)
    }

    /// Whether a list like `|0|7|` lacks a number.
    pub fn lacks(&self, number: &Num) -> Truth {
        let found = self.find(&text("|").and(number.to_text()).and("|"));
        Expr::call("ISERROR", &[&found.text], found.value.is_nan())
    }
}
