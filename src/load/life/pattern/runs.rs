//! The run-length decoder shared by RLE and MCell files, for text such as `2o3b$A2.pB`.

use super::Pattern;
use crate::load::life::line::{MAX_COORDINATE, SourceLine};
use crate::problem::{Problem, Result};

/// A run of up to this many cells is written with one fixed-size store.
const SHORT_RUN: usize = 8;
/// The cells of a row are buffered up to this many before a flush.
const BUFFER_CELLS: usize = 8192;
/// `A` to `X` are states 1 to 24, and each successive prefix letter adds this many.
const LETTERS: u8 = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Rle,
    MCell,
}

/// Decode-table entry for one byte. It is purely arithmetic, so a random soup causes no branch mispredictions.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Token {
    state: u8,
    /// Selects from the previous token's `carry`: a run length, or a flag that forces the slow path.
    mask: u16,
    /// The length of the next run, plus the `ANYTHING` flag, and `DIGIT` for a digit.
    carry: u16,
}

const LENGTH: u16 = 0xFF;
const ANYTHING: u16 = 1 << 8;
const DIGIT: u16 = 1 << 9;

impl Token {
    const SPECIAL: Self = Self { state: 0, mask: ANYTHING, carry: 1 | ANYTHING };

    fn of_cell(state: u8) -> Self {
        Self { state, mask: LENGTH, ..Self::SPECIAL }
    }

    fn of_digit(digit: usize) -> Self {
        Self { mask: DIGIT, carry: digit as u16 | ANYTHING | DIGIT, ..Self::SPECIAL }
    }
}

pub struct Runs {
    dialect: Dialect,
    /// Indexed by byte. A cell's letter takes the slow path the first time, so that its state is recorded.
    tokens: [Token; 256],
    /// The position of the top left cell.
    pub corner: (i64, i64),
    /// The start of the buffered cells, relative to `corner`.
    x: i64,
    y: i64,
    buffer: Box<[u8; BUFFER_CELLS + SHORT_RUN]>,
    filled: usize,
    /// The pending run count, or 0.
    count: usize,
    /// Whether the closing `!` has been read.
    pub has_ended: bool,
}

impl Runs {
    pub fn new(dialect: Dialect) -> Self {
        let mut tokens = [Token::SPECIAL; 256];
        for digit in 1..=SHORT_RUN {
            tokens[usize::from(b'0') + digit] = Token::of_digit(digit);
        }
        let buffer = Box::new([0; _]);
        Self { dialect, tokens, corner: (0, 0), x: 0, y: 0, buffer, filled: 0, count: 0, has_ended: false }
    }

    /// A decoder for the text after `rows`, which are whole rows that this decoder has yet to read.
    pub fn after(&self, rows: &str) -> Self {
        let count_before = |end: usize| {
            let digits =
                rows[..end].bytes().rev().filter(|byte| !byte.is_ascii_whitespace()).take_while(u8::is_ascii_digit);
            // A longer count is rejected when it is decoded.
            (0..MAX_COORDINATE.ilog10() + 1)
                .zip(digits)
                .map(|(place, digit)| i64::from(digit - b'0') * 10i64.pow(place))
                .sum::<i64>()
        };
        let ends = memchr::memchr_iter(b'$', rows.as_bytes());
        let y = ends.fold(self.y, |y, end| (y + count_before(end).max(1)).min(MAX_COORDINATE));
        Self { corner: self.corner, y, ..Self::new(self.dialect) }
    }

    /// Whether fewer than `rows` rows were read, or a count is still pending.
    pub fn is_short_of(&self, rows: i64) -> bool {
        self.y + 1 < rows || self.count > 0
    }

    /// Decodes `text`, which is part of `line`.
    pub fn read(&mut self, mut text: &str, line: &SourceLine<'_>, pattern: &mut Pattern) -> Result<()> {
        while !text.is_empty() && !self.has_ended {
            let taken = self.read_plain(text.as_bytes());
            text = self.read_one(&text[taken..], line, pattern)?;
        }
        Ok(())
    }

    /// Fast path: decodes short runs while the buffer has room. Returns the bytes consumed.
    fn read_plain(&mut self, bytes: &[u8]) -> usize {
        if self.count > 0 {
            return 0;
        }
        let room = BUFFER_CELLS.saturating_sub(self.filled) / SHORT_RUN;
        let (mut filled, mut carry) = (self.filled, Token::SPECIAL.carry);
        let mut taken = 0;
        for &byte in &bytes[..bytes.len().min(room)] {
            let token = self.tokens[usize::from(byte)];
            let cells = carry & token.mask;
            if cells > LENGTH {
                break;
            }
            // `filled` is in range, so the remainder only serves to elide the bounds check.
            self.buffer[filled % BUFFER_CELLS..][..SHORT_RUN].fill(token.state);
            filled += usize::from(cells);
            carry = token.carry;
            taken += 1;
        }
        self.filled = filled;
        self.count = if carry & DIGIT == 0 { 0 } else { usize::from(carry & LENGTH) };
        taken
    }

    /// Slow path: decodes one token of any kind, and returns the remaining text.
    fn read_one<'a>(&mut self, text: &'a str, line: &SourceLine<'_>, pattern: &mut Pattern) -> Result<&'a str> {
        let mut rest = text.chars();
        let Some(tag) = rest.next() else { return Ok("") };
        let first_prefix = if self.dialect == Dialect::Rle { 'p' } else { 'a' };
        let prefix = (first_prefix..).take(10).position(|prefix| prefix == tag);
        let letter = rest.as_str().bytes().next().filter(|letter| (b'A'..=b'X').contains(letter));
        match (tag, prefix.zip(letter)) {
            (_, Some((prefix, letter))) => {
                let state = ((prefix as u8 + 1) * LETTERS).checked_add(letter - b'A' + 1);
                self.run(state.ok_or_else(|| self.no_cell(tag, line))?, line, pattern)?;
                rest.next();
            }
            ('0'..='9', _) => {
                let count = self.count as i64 * 10 + i64::from(tag as u8 - b'0');
                self.count = self.check_count(count, line)? as usize;
            }
            ('$', _) => {
                self.flush(line, pattern)?;
                let rows = std::mem::take(&mut self.count).max(1) as i64;
                (self.x, self.y) = (0, self.check_count(self.y + rows, line)?);
            }
            ('!', _) => self.has_ended = true,
            // Old files mark some live cells with these.
            ('x' | 'y', _) if self.dialect == Dialect::Rle => self.run(1, line, pattern)?,
            _ if tag.is_whitespace() => {}
            _ => {
                let state = match (tag, self.dialect) {
                    ('.', _) | ('b', Dialect::Rle) => 0,
                    ('o' | 'z', Dialect::Rle) => 1,
                    ('A'..='X', _) => tag as u8 - b'A' + 1,
                    _ => return Err(self.no_cell(tag, line)),
                };
                self.tokens[tag as usize] = Token::of_cell(state);
                self.run(state, line, pattern)?;
            }
        }
        Ok(rest.as_str())
    }

    /// Adds a run of the pending count's length.
    fn run(&mut self, state: u8, line: &SourceLine<'_>, pattern: &mut Pattern) -> Result<()> {
        /// A longer gap of dead cells costs more to store than starting a new strip.
        const MAX_GAP: usize = 32;
        let mut length = std::mem::take(&mut self.count).max(1);
        pattern.note_state(state, line);
        if state == 0 && length > MAX_GAP {
            self.flush(line, pattern)?;
            self.x = self.check_count(self.x + length as i64, line)?;
            return Ok(());
        }
        pattern.check_size(pattern.alive + length as u64, 0, || line.place())?;
        while length > 0 {
            if self.filled >= BUFFER_CELLS / 2 {
                self.flush(line, pattern)?;
            }
            let part = length.min(BUFFER_CELLS - self.filled);
            self.buffer[self.filled..][..part].fill(state);
            self.filled += part;
            length -= part;
        }
        Ok(())
    }

    /// Moves the buffered cells into the pattern.
    pub fn flush(&mut self, line: &SourceLine<'_>, pattern: &mut Pattern) -> Result<()> {
        let filled = std::mem::take(&mut self.filled);
        pattern.push(self.corner.0 + self.x, self.corner.1 + self.y, &self.buffer[..filled], line)?;
        self.x = self.check_count(self.x + filled as i64, line)?;
        Ok(())
    }

    fn check_count(&self, number: i64, line: &SourceLine<'_>) -> Result<i64> {
        if number > MAX_COORDINATE { Err(line.too_large("a count", MAX_COORDINATE)) } else { Ok(number) }
    }

    fn no_cell(&self, tag: char, line: &SourceLine<'_>) -> Problem {
        let help = match self.dialect {
            Dialect::Rle => "RLE has b or . for dead, o for alive, A to X and pA to yO for states, and $ for a new row",
            Dialect::MCell => "MCell has . for dead, A to X and aA to jO for states, and $ for a new row",
        };
        line.wrong(format!("{tag:?} is no cell"), help)
    }
}
