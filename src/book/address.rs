//! Cell addresses and ranges, and their A1 notation.

use std::fmt;

pub const SHEET_ROWS: u32 = 1 << 20;
pub const SHEET_COLS: u32 = 1 << 14;

/// A zero-based cell address. Addresses sort in row-major order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct At {
    pub row: u32,
    pub col: u32,
}

impl At {
    pub const B2: Self = Self::new(1, 1);

    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// Reads `B7` or `$b$7`.
    pub fn parse(text: &str) -> Option<Self> {
        Self::of_bytes(text.trim().bytes().filter(|&byte| byte != b'$'))
    }

    /// From letters and then digits, with nothing else.
    pub fn of_bytes(bytes: impl Iterator<Item = u8>) -> Option<Self> {
        let (mut row, mut col) = (0u32, 0u32);
        for byte in bytes {
            match byte.to_ascii_uppercase() {
                letter @ b'A'..=b'Z' if row == 0 && col <= SHEET_COLS => col = col * 26 + u32::from(letter - b'A') + 1,
                digit @ b'0'..=b'9' if row <= SHEET_ROWS => row = row * 10 + u32::from(digit - b'0'),
                _ => return None,
            }
        }
        ((1..=SHEET_ROWS).contains(&row) && (1..=SHEET_COLS).contains(&col)).then(|| Self::new(row - 1, col - 1))
    }

    /// The address `down` rows and `across` columns away; none if that would be negative.
    pub fn moved(self, down: i32, across: i32) -> Option<Self> {
        Some(Self::new(self.row.checked_add_signed(down)?, self.col.checked_add_signed(across)?))
    }

    pub fn plus(self, down: usize, across: usize) -> Self {
        Self::new(self.row + down as u32, self.col + across as u32)
    }
}

pub fn column_letters(col: u32) -> String {
    let mut letters = if col < 26 { String::new() } else { column_letters(col / 26 - 1) };
    letters.push(char::from(b'A' + (col % 26) as u8));
    letters
}

impl fmt::Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_letters(self.col), self.row + 1)
    }
}

/// A range of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub first: At,
    pub last: At,
}

impl Rect {
    pub fn cell(at: At) -> Self {
        Self { first: at, last: at }
    }

    /// A side of 0 counts as 1.
    pub fn sized(first: At, width: usize, height: usize) -> Self {
        Self { first, last: first.plus(height.saturating_sub(1), width.saturating_sub(1)) }
    }

    /// Reads `B2:Q17`, with its corners in any order, or one cell.
    pub fn parse(text: &str) -> Option<Self> {
        let (one, other) = text.split_once(':').unwrap_or((text, text));
        Some(Self::cell(At::parse(one)?).union(Self::cell(At::parse(other)?)))
    }

    pub fn around(places: impl IntoIterator<Item = At>) -> Option<Self> {
        places.into_iter().map(Self::cell).reduce(Self::union)
    }

    pub fn width(self) -> usize {
        (self.last.col - self.first.col) as usize + 1
    }

    pub fn height(self) -> usize {
        (self.last.row - self.first.row) as usize + 1
    }

    pub fn area(self) -> usize {
        self.width().saturating_mul(self.height())
    }

    pub fn contains(self, at: At) -> bool {
        (self.first.row..=self.last.row).contains(&at.row) && (self.first.col..=self.last.col).contains(&at.col)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            first: At::new(self.first.row.min(other.first.row), self.first.col.min(other.first.col)),
            last: At::new(self.last.row.max(other.last.row), self.last.col.max(other.last.col)),
        }
    }

    /// Chebyshev distance to `other`: 0 if the ranges overlap, 1 if they touch.
    pub fn distance(self, other: Self) -> u32 {
        let beyond =
            |a: Self, b: Self| a.first.row.saturating_sub(b.last.row).max(a.first.col.saturating_sub(b.last.col));
        beyond(self, other).max(beyond(other, self))
    }

    /// Moves each side inwards, in the order of [`Self::sides`]; none if nothing is left.
    pub fn inset(self, [top, bottom, left, right]: [u32; 4]) -> Option<Self> {
        let first = At::new(self.first.row + top, self.first.col + left);
        let last = At::new(self.last.row.checked_sub(bottom)?, self.last.col.checked_sub(right)?);
        (first.row <= last.row && first.col <= last.col).then_some(Self { first, last })
    }

    /// Adds a margin on every side, clamped at the sheet's top and left edges.
    pub fn grown(self, margin: u32) -> Self {
        let first = At::new(self.first.row.saturating_sub(margin), self.first.col.saturating_sub(margin));
        Self { first, last: self.last.plus(margin as usize, margin as usize) }
    }

    pub fn shorter_side(self) -> usize {
        self.width().min(self.height())
    }

    /// The top, bottom, left and right lines of cells.
    pub fn sides(self) -> [Self; 4] {
        let top_right = At::new(self.first.row, self.last.col);
        let bottom_left = At::new(self.last.row, self.first.col);
        [(self.first, top_right), (bottom_left, self.last), (self.first, bottom_left), (top_right, self.last)]
            .map(|(first, last)| Self { first, last })
    }

    pub fn places(self) -> impl Iterator<Item = At> {
        let Self { first, last } = self;
        (first.row..=last.row).flat_map(move |row| (first.col..=last.col).map(move |col| At::new(row, col)))
    }

    /// The cells of the four sides; a corner comes twice.
    pub fn outline(self) -> impl Iterator<Item = At> {
        self.sides().into_iter().flat_map(Self::places)
    }

    /// The column and row of `at`, counted from the top left cell.
    pub fn offset(self, at: At) -> (usize, usize) {
        ((at.col - self.first.col) as usize, (at.row - self.first.row) as usize)
    }

    /// The position of `at` among [`Self::places`].
    pub fn index(self, at: At) -> usize {
        let (x, y) = self.offset(at);
        y * self.width() + x
    }

    /// The inverse of [`Self::index`].
    pub fn at(self, index: usize) -> At {
        self.first.plus(index / self.width(), index % self.width())
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.first, self.last)
    }
}
