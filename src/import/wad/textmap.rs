//! The syntax of a `TEXTMAP` lump, by UDMF 1.1: assignments, some of them in named blocks.

use crate::problem::{Place, Problem, Result, quoted};

/// Text from the lump, with the offset at which it starts.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    start: usize,
}

/// A string value keeps its quotes.
pub struct Field<'a> {
    pub name: Token<'a>,
    pub value: Token<'a>,
}

pub enum Statement<'a> {
    Assignment(Field<'a>),
    Block(Token<'a>, Vec<Field<'a>>),
}

const PUNCTUATION: [char; 4] = ['{', '}', '=', ';'];

impl Token<'_> {
    pub fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// A float, or an integer as C writes one: in decimal, octal or hexadecimal.
    pub fn number(&self) -> Option<f64> {
        let digits = self.text.strip_prefix(['+', '-']).unwrap_or(self.text);
        let sign = if self.text.starts_with('-') { -1.0 } else { 1.0 };
        let in_radix = |prefix: &str, radix| u32::from_str_radix(digits.strip_prefix(prefix)?, radix).ok();
        let whole = in_radix("0x", 16).or(in_radix("0X", 16)).or(in_radix("0", 8));
        whole.map(|whole| sign * f64::from(whole)).or(self.text.parse().ok()).filter(|number| number.is_finite())
    }

    pub fn boolean(&self) -> Option<bool> {
        (self.is("true") || self.is("false")).then(|| self.is("true"))
    }

    /// A quoted string, without its quotes and escapes.
    pub fn string(&self) -> Option<String> {
        let mut letters = self.text.strip_prefix('"')?.strip_suffix('"')?.chars();
        let unescaped = || letters.next().and_then(|letter| if letter == '\\' { letters.next() } else { Some(letter) });
        Some(std::iter::from_fn(unescaped).collect())
    }

    fn is_identifier(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            && self.text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    }
}

pub struct Parser<'a> {
    text: &'a str,
    position: usize,
    level_name: &'a str,
    place: &'a Place,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, level_name: &'a str, place: &'a Place) -> Self {
        // A text editor may add a byte order mark, and a lump editor may pad with zeros.
        Self { text: text.trim_start_matches('\u{FEFF}').trim_end_matches('\0'), position: 0, level_name, place }
    }

    /// An error on the token's line.
    pub fn wrong(&self, token: Token<'_>, cause: String) -> Problem {
        let line = 1 + self.text[..token.start].matches('\n').count();
        let place = self.place.cell(format!("line {line} of {}'s TEXTMAP", self.level_name));
        place.wrong(cause, "mend that line, or save the level again from its editor")
    }

    /// None at the end of the lump.
    pub fn statement(&mut self) -> Result<Option<Statement<'a>>> {
        let name = self.token()?;
        if name.text.is_empty() {
            return Ok(None);
        }
        self.check(name, name.is_identifier(), "a name")?;
        let after = self.token()?;
        if !after.is("{") {
            return self.field(name, after).map(|field| Some(Statement::Assignment(field)));
        }
        let mut fields = vec![];
        loop {
            let field_name = self.token()?;
            if field_name.is("}") {
                return Ok(Some(Statement::Block(name, fields)));
            }
            self.check(field_name, field_name.is_identifier(), "a name or }")?;
            let equals = self.token()?;
            fields.push(self.field(field_name, equals)?);
        }
    }

    /// Reads the rest of an assignment, whose first two tokens are given.
    fn field(&mut self, name: Token<'a>, equals: Token<'a>) -> Result<Field<'a>> {
        self.check(equals, equals.is("="), "=")?;
        let value = self.token()?;
        self.check(value, !value.text.is_empty() && !value.text.starts_with(PUNCTUATION), "a value")?;
        let end = self.token()?;
        self.check(end, end.is(";"), ";")?;
        Ok(Field { name, value })
    }

    fn check(&self, token: Token<'_>, is_expected: bool, expected: &str) -> Result<()> {
        if is_expected {
            return Ok(());
        }
        let found = if token.text.is_empty() { "the end".into() } else { quoted(token.text) };
        Err(self.wrong(token, format!("expected {expected} but found {found}")))
    }

    /// The next token after any spaces and comments. It is empty at the end of the lump.
    fn token(&mut self) -> Result<Token<'a>> {
        loop {
            let rest = self.text[self.position..].trim_start();
            let start = self.text.len() - rest.len();
            let unclosed = |what: &str| self.wrong(Token { text: rest, start }, format!("this {what} is never closed"));
            let length = match rest.as_bytes() {
                [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
                [b'/', b'*', ..] => rest[2..].find("*/").ok_or_else(|| unclosed("comment"))? + "/**/".len(),
                [b'"', ..] => string_length(rest).ok_or_else(|| unclosed("string"))?,
                _ if rest.starts_with(PUNCTUATION) => 1,
                _ => word_length(rest),
            };
            self.position = start + length;
            if !starts_comment(rest) {
                return Ok(Token { text: &rest[..length], start });
            }
        }
    }
}

fn starts_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with("/*")
}

/// The length of the quoted string that `text` starts with, quotes included.
fn string_length(text: &str) -> Option<usize> {
    let mut at = 1;
    loop {
        match text.as_bytes().get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

fn word_length(text: &str) -> usize {
    let ends_word = |&(at, letter): &(usize, char)| {
        letter.is_whitespace() || letter == '"' || PUNCTUATION.contains(&letter) || starts_comment(&text[at..])
    };
    text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at)
}
