//! Cells as counts and letters, such as `2o3b$A2.pB`, which RLE and MCell files both hold.

use super::Pattern;
use crate::load::life::line::{FARTHEST, Line};
use crate::problem::{Problem, Result};

/// A run of up to so many cells is written with one store, whatever its length.
const SHORT_RUN: usize = 16;
/// So many cells of a row are gathered before they are handed on.
const GATHERED: usize = 4096;
/// `A` to `X` are the states from 1, and each letter that may come before them adds this many more.
const LETTERS: u8 = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Rle,
    MCell,
}

/// What a byte does. It is all numbers, so that a random soup is read with no guess at what comes next.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Sign {
    /// The count is multiplied by this, and then the digit is added.
    times: u8,
    digit: u8,
    /// 1 for a cell.
    cells: u8,
    state: u8,
    /// Whether those say all.
    is_plain: bool,
}

impl Sign {
    fn of(byte: u8, dialect: Dialect) -> Self {
        let nothing = Self { times: 1, digit: 0, cells: 0, state: 0, is_plain: true };
        let cell = |state| Self { times: 0, cells: 1, state, ..nothing };
        match (byte, dialect) {
            (b'0'..=b'9', _) => Self { times: 10, digit: byte - b'0', ..nothing },
            (b'.', _) | (b'b', Dialect::Rle) => cell(0),
            (b'o' | b'z', Dialect::Rle) => cell(1),
            (b'A'..=b'X', _) => cell(byte - b'A' + 1),
            _ => Self { is_plain: byte.is_ascii_whitespace(), ..nothing },
        }
    }
}

pub struct Runs {
    dialect: Dialect,
    signs: [Sign; 256],
    /// Where the top left cell is.
    pub corner: (i64, i64),
    /// Where the gathered cells start, from the corner.
    x: i64,
    y: i64,
    gathered: Box<[u8; GATHERED + SHORT_RUN]>,
    filled: usize,
    /// 0 if there is none.
    count: usize,
    /// Whether the `!` has come.
    pub has_ended: bool,
}

impl Runs {
    pub fn new(dialect: Dialect) -> Self {
        let signs = std::array::from_fn(|byte| Sign::of(byte as u8, dialect));
        let gathered = Box::new([0; _]);
        Self { dialect, signs, corner: (0, 0), x: 0, y: 0, gathered, filled: 0, count: 0, has_ended: false }
    }

    /// Whether there have been fewer rows than this, or a count still lacks its cell.
    pub fn is_short_of(&self, rows: i64) -> bool {
        self.y + 1 < rows || self.count > 0
    }

    /// Reads the `text` that is on a line.
    pub fn read(&mut self, mut text: &str, line: &Line<'_>, pattern: &mut Pattern) -> Result<()> {
        while !text.is_empty() && !self.has_ended {
            let (taken, highest) = self.read_plain(text.as_bytes());
            pattern.note_state(highest, line);
            text = self.read_one(&text[taken..], line, pattern)?;
        }
        Ok(())
    }

    /// Reads as far as it is all short runs. Gives the bytes that it took, and the highest state.
    fn read_plain(&mut self, bytes: &[u8]) -> (usize, u8) {
        let (mut filled, mut count, mut highest) = (self.filled, self.count, 0);
        let mut taken = 0;
        for &byte in bytes {
            let sign = &self.signs[usize::from(byte)];
            if !sign.is_plain || count > SHORT_RUN || filled > GATHERED {
                break;
            }
            self.gathered[filled..filled + SHORT_RUN].fill(sign.state);
            filled += count.max(1) * usize::from(sign.cells);
            count = count * usize::from(sign.times) + usize::from(sign.digit);
            highest = highest.max(sign.state);
            taken += 1;
        }
        (self.filled, self.count) = (filled, count);
        (taken, highest)
    }

    /// Reads one sign of any sort, and gives what follows it.
    fn read_one<'a>(&mut self, text: &'a str, line: &Line<'_>, pattern: &mut Pattern) -> Result<&'a str> {
        let mut rest = text.chars();
        let Some(tag) = rest.next() else { return Ok("") };
        let first_prefix = if self.dialect == Dialect::Rle { 'p' } else { 'a' };
        let prefix = (first_prefix..).take(10).position(|prefix| prefix == tag);
        let letter = rest.as_str().bytes().next().filter(|letter| (b'A'..=b'X').contains(letter));
        let sign = u8::try_from(tag).map_or(self.signs[0], |byte| self.signs[usize::from(byte)]);
        match (tag, prefix.zip(letter)) {
            (_, Some((prefix, letter))) => {
                let state = ((prefix as u8 + 1) * LETTERS).checked_add(letter - b'A' + 1);
                self.run(state.ok_or_else(|| self.no_cell(tag, line))?, line, pattern)?;
                rest.next();
            }
            ('0'..='9', _) => {
                let count = self.count as i64 * 10 + i64::from(sign.digit);
                self.count = self.within_reach(count, line)? as usize;
            }
            ('$', _) => {
                self.hand_on(line, pattern)?;
                let rows = std::mem::take(&mut self.count).max(1) as i64;
                (self.x, self.y) = (0, self.within_reach(self.y + rows, line)?);
            }
            ('!', _) => self.has_ended = true,
            // Old files mark some live cells with these.
            ('x' | 'y', _) if self.dialect == Dialect::Rle => self.run(1, line, pattern)?,
            _ if sign.cells == 1 => self.run(sign.state, line, pattern)?,
            _ if tag.is_whitespace() => {}
            _ => return Err(self.no_cell(tag, line)),
        }
        Ok(rest.as_str())
    }

    /// As many cells as the count says.
    fn run(&mut self, state: u8, line: &Line<'_>, pattern: &mut Pattern) -> Result<()> {
        /// To keep more dead cells than this would cost more than to start another strip.
        const LONGEST_GAP: usize = 32;
        let mut length = std::mem::take(&mut self.count).max(1);
        pattern.note_state(state, line);
        if state == 0 && length > LONGEST_GAP {
            self.hand_on(line, pattern)?;
            self.x = self.within_reach(self.x + length as i64, line)?;
            return Ok(());
        }
        pattern.check_size(pattern.alive + length as u64, 0, || line.place())?;
        while length > 0 {
            if self.filled >= GATHERED {
                self.hand_on(line, pattern)?;
            }
            let part = length.min(GATHERED - self.filled);
            self.gathered[self.filled..][..part].fill(state);
            self.filled += part;
            length -= part;
        }
        Ok(())
    }

    /// Gives the pattern the cells that are gathered.
    pub fn hand_on(&mut self, line: &Line<'_>, pattern: &mut Pattern) -> Result<()> {
        let filled = std::mem::take(&mut self.filled);
        pattern.push(self.corner.0 + self.x, self.corner.1 + self.y, &self.gathered[..filled], line)?;
        self.x = self.within_reach(self.x + filled as i64, line)?;
        Ok(())
    }

    fn within_reach(&self, number: i64, line: &Line<'_>) -> Result<i64> {
        if number > FARTHEST { Err(line.too_large("a count", FARTHEST)) } else { Ok(number) }
    }

    fn no_cell(&self, tag: char, line: &Line<'_>) -> Problem {
        let help = match self.dialect {
            Dialect::Rle => "RLE has b or . for dead, o for alive, A to X and pA to yO for states, and $ for a new row",
            Dialect::MCell => "MCell has . for dead, A to X and aA to jO for states, and $ for a new row",
        };
        line.wrong(format!("{tag:?} is no cell"), help)
    }
}
