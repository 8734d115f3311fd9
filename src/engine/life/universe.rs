//! Cells as bits, 64 to a word, with the lowest bit the most westerly.

use std::collections::{BTreeMap, BTreeSet};

use super::rule::Rule;

/// A square of an open universe has 64 words, and its neighbours must be looked up and worked out too.
pub const STEPS_A_SQUARE: u64 = 64 * 8;

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub left: i64,
    pub top: i64,
    pub width: i64,
    pub height: i64,
}

impl Window {
    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let right = (self.left + self.width).max(other.left + other.width);
        Self { left, top, width: right - left, height: (self.top + self.height).max(other.top + other.height) - top }
    }

    /// A window of another size with the same middle.
    pub fn resized(self, width: i64, height: i64) -> Self {
        Self {
            left: self.left + self.width / 2 - width / 2,
            top: self.top + self.height / 2 - height / 2,
            width,
            height,
        }
    }

    pub fn contains(self, x: i64, y: i64) -> bool {
        (self.left..self.left + self.width).contains(&x) && (self.top..self.top + self.height).contains(&y)
    }
}

/// Live cells side by side: the first one's place, and how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Streak {
    pub x: i64,
    pub y: i64,
    pub length: i64,
}

#[derive(Clone)]
pub enum Universe {
    Bounded(Bounded),
    /// Only the squares of 64×64 that hold a live cell, by row and column.
    Open(BTreeMap<(i64, i64), Box<[u64; 64]>>),
}

/// A rectangle with a spare row above and below, and a spare word either side, for what lies past its edges.
#[derive(Clone)]
pub struct Bounded {
    area: Window,
    wraps: [bool; 2],
    stride: usize,
    words: Vec<u64>,
    spare: Vec<u64>,
}

#[inline(always)]
fn with_neighbours(west: u64, own: u64, east: u64) -> [u64; 3] {
    [own << 1 | west >> 63, own, own >> 1 | east << 63]
}

impl Universe {
    /// `wraps` is for the sides, and for the top and bottom.
    pub fn bounded(area: Window, wraps: [bool; 2]) -> Self {
        let stride = (area.width as usize).div_ceil(64) + 2;
        Self::Bounded(Bounded {
            area,
            wraps,
            stride,
            words: vec![0; stride * (area.height as usize + 2)],
            spare: vec![],
        })
    }

    /// Brings cells to life. Any that lie outside a bounded universe are left out.
    pub fn add(&mut self, Streak { x, y, length }: Streak) {
        match self {
            Self::Bounded(board) => {
                let Window { left, top, width, height } = board.area;
                if (top..top + height).contains(&y) {
                    let row = &mut board.words[(y - top + 1) as usize * board.stride + 1..];
                    for (index, bits) in words_of((x - left).max(0)..(x - left + length).min(width)) {
                        row[index as usize] |= bits;
                    }
                }
            }
            Self::Open(squares) => {
                for (col, bits) in words_of(x..x + length) {
                    squares.entry((y >> 6, col)).or_insert_with(|| Box::new([0; 64]))[(y & 63) as usize] |= bits;
                }
            }
        }
    }

    /// About how long a generation takes, in the time of one word of a bounded universe.
    pub fn steps_a_generation(&self) -> u64 {
        match self {
            Self::Bounded(board) => board.words.len() as u64,
            Self::Open(squares) => squares.len() as u64 * STEPS_A_SQUARE,
        }
    }

    /// A copy that is only for drawing: it has every live cell in `window`, and few others.
    pub fn seen_through(&self, window: Window) -> Self {
        match self {
            Self::Bounded(board) => Self::Bounded(board.seen_through(window)),
            Self::Open(squares) => {
                let cols = window.left >> 6..=(window.left + window.width - 1) >> 6;
                let rows = window.top >> 6..=(window.top + window.height - 1) >> 6;
                let seen = rows.flat_map(|row| squares.range((row, *cols.start())..=(row, *cols.end())));
                Self::Open(seen.map(|(&place, square)| (place, square.clone())).collect())
            }
        }
    }

    pub fn step(&mut self, rule: Rule) {
        crate::cpu::tuned(
            #[inline(always)]
            || match (self, rule == Rule::LIFE) {
                (Self::Bounded(board), true) => board.step::<true>(rule),
                (Self::Bounded(board), false) => board.step::<false>(rule),
                (Self::Open(squares), true) => *squares = step_open::<true>(squares, rule),
                (Self::Open(squares), false) => *squares = step_open::<false>(squares, rule),
            },
        );
    }

    /// Calls `visit` with each word that has a live cell, after the place of its lowest bit.
    pub fn for_each_word(&self, mut visit: impl FnMut(i64, i64, u64)) {
        let mut visit = |x, y, word| {
            if word != 0 {
                visit(x, y, word);
            }
        };
        match self {
            Self::Bounded(board) => {
                for (y, row) in (board.area.top..).zip(board.words.chunks_exact(board.stride).skip(1)) {
                    (0..).zip(&row[1..]).for_each(|(index, &word)| visit(board.area.left + 64 * index, y, word));
                }
            }
            Self::Open(squares) => {
                for (&(row, col), square) in squares {
                    (row * 64..).zip(square.iter()).for_each(|(y, &word)| visit(col * 64, y, word));
                }
            }
        }
    }

    pub fn population(&self) -> u64 {
        let count = |words: &[u64]| words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        crate::cpu::tuned(
            #[inline(always)]
            || match self {
                Self::Bounded(board) => count(&board.words),
                Self::Open(squares) => squares.values().map(|square| count(&square[..])).sum(),
            },
        )
    }

    /// The smallest window that holds every live cell.
    pub fn bounds(&self) -> Option<Window> {
        let mut bounds: Option<Window> = None;
        self.for_each_word(|x, top, word| {
            let (first, end) = (i64::from(word.trailing_zeros()), 64 - i64::from(word.leading_zeros()));
            let own = Window { left: x + first, top, width: end - first, height: 1 };
            bounds = Some(bounds.map_or(own, |bounds| bounds.union(own)));
        });
        bounds
    }

    /// The live cells in reading order.
    pub fn streaks(&self) -> Vec<Streak> {
        let mut words = vec![];
        let mut streaks = Vec::<Streak>::new();
        self.for_each_word(|x, y, word| words.push((y, x, word)));
        words.sort_unstable();
        for (x, y) in words.into_iter().flat_map(|(y, x, word)| set_bits(word).map(move |bit| (x + bit, y))) {
            match streaks.last_mut() {
                Some(last) if last.y == y && last.x + last.length == x => last.length += 1,
                _ => streaks.push(Streak { x, y, length: 1 }),
            }
        }
        streaks
    }
}

/// Each word that some cells of a row are in, by its number, with the bits of those cells.
fn words_of(cells: std::ops::Range<i64>) -> impl Iterator<Item = (i64, u64)> {
    let mut x = cells.start;
    std::iter::from_fn(move || {
        let count = (cells.end - x).min(64 - (x & 63));
        let word = (count > 0).then(|| (x >> 6, u64::MAX >> (64 - count) << (x & 63)))?;
        x += count;
        Some(word)
    })
}

pub fn set_bits(mut word: u64) -> impl Iterator<Item = i64> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| i64::from(word.trailing_zeros()));
        word &= word.wrapping_sub(1);
        bit
    })
}

impl Bounded {
    /// The whole words that `window` shows, as a board of their own.
    fn seen_through(&self, window: Window) -> Self {
        let Window { left, top, width, height } = self.area;
        let across = |x: i64| (x - left).clamp(0, width) as usize;
        let down = |y: i64| (y - top).clamp(0, height) as usize;
        let cols = across(window.left) / 64..across(window.left + window.width).div_ceil(64);
        let rows = down(window.top)..down(window.top + window.height);
        let stride = cols.len() + 2;
        let mut words = vec![0; stride * (rows.len() + 2)];
        for (row, copy) in rows.clone().zip(words.chunks_exact_mut(stride).skip(1)) {
            copy[1..stride - 1].copy_from_slice(&self.words[(row + 1) * self.stride + 1..][cols.clone()]);
        }
        let area = Window {
            left: left + 64 * cols.start as i64,
            top: top + rows.start as i64,
            width: 64 * cols.len() as i64,
            height: rows.len() as i64,
        };
        Self { area, wraps: [false; 2], stride, words, spare: vec![] }
    }

    #[inline(always)]
    fn step<const IS_LIFE: bool>(&mut self, rule: Rule) {
        let stride = self.stride;
        let width = self.area.width as usize;
        let total = self.words.len();
        if self.wraps[0] {
            for row in self.words.chunks_exact_mut(stride) {
                row[0] = row[1 + (width - 1) / 64] >> ((width - 1) % 64) << 63;
                row[1 + width / 64] |= (row[1] & 1) << (width % 64);
            }
        }
        if self.wraps[1] {
            self.words.copy_within(total - 2 * stride..total - stride, 0);
            self.words.copy_within(stride..2 * stride, total - stride);
        }
        self.spare.resize(total, 0);
        // One flat loop over every row, spare words and all, is what the compiler turns into vector instructions.
        let count = total - 2 * stride - 2;
        let rows: [[&[u64]; 3]; 3] =
            std::array::from_fn(|row| std::array::from_fn(|col| &self.words[row * stride + col..][..count]));
        let next = &mut self.spare[stride + 1..][..count];
        for at in 0..count {
            let row = |row: usize| with_neighbours(rows[row][0][at], rows[row][1][at], rows[row][2][at]);
            next[at] = rule.next::<IS_LIFE>([row(0), row(1), row(2)]);
        }
        std::mem::swap(&mut self.words, &mut self.spare);
        self.words[..stride].fill(0);
        self.words[total - stride..].fill(0);
        for row in self.words.chunks_exact_mut(stride) {
            (row[0], row[stride - 1]) = (0, 0);
            row[stride - 2] &= u64::MAX >> (63 - (width - 1) % 64);
        }
    }
}

type Squares = BTreeMap<(i64, i64), Box<[u64; 64]>>;

#[inline(always)]
fn step_open<const IS_LIFE: bool>(squares: &Squares, rule: Rule) -> Squares {
    let mut reached = BTreeSet::new();
    for (&(row, col), square) in squares {
        let any = square.iter().fold(0, |any, word| any | word);
        for (down, cells) in [(-1, square[0]), (0, any), (1, square[63])] {
            let touched = [(-1, cells & 1), (0, cells), (1, cells >> 63)].into_iter().filter(|(_, cells)| *cells != 0);
            reached.extend(touched.map(|(across, _)| (row + down, col + across)));
        }
    }
    let mut next = Vec::with_capacity(reached.len());
    for (row, col) in reached {
        let [west, own, east] = [-1, 0, 1].map(|across| {
            let square = |down: i64| squares.get(&(row + down, col + across)).map_or(&[0; 64], |square| &**square);
            let mut tall = [0; 66];
            tall[1..65].copy_from_slice(square(0));
            tall[0] = square(-1)[63];
            tall[65] = square(1)[0];
            tall
        });
        let line = |y: usize| with_neighbours(west[y], own[y], east[y]);
        let mut square = [0; 64];
        for (y, word) in square.iter_mut().enumerate() {
            *word = rule.next::<IS_LIFE>([line(y), line(y + 1), line(y + 2)]);
        }
        if square != [0; 64] {
            next.push(((row, col), Box::new(square)));
        }
    }
    next.into_iter().collect()
}
