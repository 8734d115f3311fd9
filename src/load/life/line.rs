//! A line of a pattern or rule file, with its location for error messages.

use crate::problem::{Message, Place, Problem, Result, quoted};

/// The limit on any coordinate or count in a file.
pub const MAX_COORDINATE: i64 = 1 << 31;

#[derive(Clone, Copy)]
pub struct SourceLine<'a> {
    pub text: &'a str,
    pub number: usize,
    file: &'a Place,
}

/// `first` is the number of the first line.
pub fn lines<'a>(text: &'a str, first: usize, file: &'a Place) -> impl Iterator<Item = SourceLine<'a>> + Clone {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain((!text.ends_with('\n')).then_some(text.len()));
    ends.zip(first..).map(move |(end, number)| {
        let text = text[start..end].trim_end();
        start = end + 1;
        SourceLine { text, number, file }
    })
}

impl SourceLine<'_> {
    pub fn place(&self) -> Place {
        self.file.cell(format!("line {}", self.number))
    }

    pub fn wrong(&self, cause: impl Into<Message>, help: impl Into<Message>) -> Problem {
        self.place().wrong(cause, help)
    }

    pub fn too_large(&self, what: &str, limit: i64) -> Problem {
        self.place().too_large(what, limit, "use a smaller pattern")
    }

    pub fn integer(&self, text: &str) -> Result<i64> {
        let wrong = |_| self.wrong(format!("{} is not a whole number", quoted(text.trim())), "mend this line");
        let value: i128 = text.trim().parse().map_err(wrong)?;
        if value.abs() > MAX_COORDINATE.into() {
            Err(self.too_large(text.trim(), MAX_COORDINATE))
        } else {
            Ok(value as i64)
        }
    }

    /// Parses a number below `end`. `what` names it in the error, as in "a state".
    pub fn index(&self, text: &str, what: &str, end: usize) -> Result<usize> {
        text.trim()
            .parse()
            .ok()
            .filter(|&index| index < end)
            .ok_or_else(|| self.wrong(format!("{} is not {what} below {end}", quoted(text.trim())), "mend this line"))
    }

    pub fn point(&self, text: &str) -> Result<(i64, i64)> {
        let (x, y) = text.trim().split_once([' ', '\t', ',']).unwrap_or((text, ""));
        Ok((self.integer(x)?, self.integer(y)?))
    }
}
