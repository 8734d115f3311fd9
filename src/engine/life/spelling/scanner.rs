//! A scanner for rule strings, whose errors give the character position.

use std::ops::RangeInclusive;

use crate::problem::quoted;

pub type Parsed<T> = Result<T, String>;

/// Lower-cases letters and skips spaces.
pub struct RuleScanner<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> RuleScanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text.trim_start() }
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next().map(|c| c.to_ascii_lowercase())
    }

    /// Consumes the next character if it is in `wanted`.
    pub fn take(&mut self, wanted: &str) -> Option<char> {
        let next = self.peek().filter(|&next| wanted.contains(next))?;
        self.rest = self.rest[next.len_utf8()..].trim_start();
        Some(next)
    }

    /// Consumes `word`, which must come next.
    pub fn expect(&mut self, word: &str) -> Parsed<()> {
        for wanted in word.chars() {
            let taken = self.take(&wanted.to_ascii_lowercase().to_string());
            taken.ok_or_else(|| self.unexpected(&quoted(word)))?;
        }
        Ok(())
    }

    /// `what` names the number, as in "a number of states".
    pub fn number(&mut self, what: &str, range: RangeInclusive<u32>) -> Parsed<u32> {
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.rest[..self.rest.len() - after.len()];
        let wanted = format!("{what} from {} to {}", range.start(), range.end());
        let number = digits.parse().ok().filter(|number| range.contains(number));
        let number = number.ok_or_else(|| self.wrong(digits.len(), &wanted))?;
        self.rest = after.trim_start();
        Ok(number)
    }

    pub fn end(&self) -> Parsed<()> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.unexpected("its end")) }
    }

    pub fn unexpected(&self, wanted: &str) -> String {
        self.wrong(1, wanted)
    }

    /// An error that quotes the next `characters`, and at least one.
    fn wrong(&self, characters: usize, wanted: &str) -> String {
        let place = self.text.chars().count() - self.rest.chars().count() + 1;
        let found: String = self.rest.chars().take(characters.max(1)).collect();
        let rule = quoted(self.text);
        if found.is_empty() {
            format!("the rule {rule} ends where {wanted} should be")
        } else {
            format!("the rule {rule} has {} at character {place}, where {wanted} should be", quoted(&found))
        }
    }
}
