//! Tidying and hashing a typed answer, so that a workbook can mark it and yet hold no answer.

use super::worksheet::Record;
use crate::expr::{Num, Text, num, text};
use crate::quiz::{Item, Normaliser};
use crate::util::random::Rng;

/// A prime, so that a wrong answer has one chance in two thousand million of matching each hash.
pub const MODULUS: usize = (1 << 31) - 1;
/// A hash times the largest of these is under 10¹⁵, and so is exact in every program.
const MULTIPLIERS: std::ops::Range<usize> = 70_000..400_000;
/// Prefixes the input, so that it is never empty and never parsed as a number.
const MARK: &str = ">";
/// The characters that are hashed, and the hashes that are listed, are padded to a multiple of this, so that their
/// number reveals little.
const BLOCK: usize = 32;
/// Each nests the formula one level deeper.
const CHARACTERS_PER_CELL: usize = 8;

pub fn multiplier(rng: &mut Rng) -> usize {
    MULTIPLIERS.start + rng.below(MULTIPLIERS.len())
}

/// How many characters of an answer are hashed.
pub fn characters(items: &[Item]) -> usize {
    let lengths = items.iter().flat_map(|item| &item.accepted.spellings).map(|spelling| spelling.chars().count());
    lengths.max().unwrap_or(1).next_multiple_of(BLOCK)
}

/// How many hashes are listed for each question.
pub fn hashes_each(items: &[Item]) -> usize {
    items.iter().map(|item| item.accepted.spellings.len()).max().unwrap_or(1).next_multiple_of(BLOCK)
}

/// What was typed, tidied in some cells of a row.
pub struct Tidied(Text);

impl Tidied {
    pub fn put(row: &mut Record<'_>, typed: &Text, normaliser: Normaliser) -> Self {
        let is_typed = typed.length().above(0.0);
        let mut put = |stage: &str, so_far: Text| row.put(stage, is_typed.choose(text(MARK).and(so_far), text(MARK)));
        let tidied = normaliser.apply(typed.clone(), |stage, so_far| {
            let marked = put(stage, so_far);
            marked.mid(MARK.len() + 1, marked.length())
        });
        Self(put("tidied", tidied))
    }

    pub fn length(&self) -> Num {
        self.0.length() - MARK.len()
    }
}

/// The parameters of one polynomial hash.
pub struct Salt {
    pub start: Num,
    pub multiplier: Num,
    pub characters: usize,
}

impl Salt {
    /// The hash of a tidied answer, as [`Self::put`] works it out.
    pub fn hash(&self, spelling: &str) -> usize {
        let start = self.start.value as u64 + spelling.chars().count() as u64;
        let codes = spelling.chars().map(u64::from).chain(std::iter::repeat(0)).take(self.characters);
        codes.fold(start, |hash, code| (hash * self.multiplier.value as u64 + code) % MODULUS as u64) as usize
    }

    /// Includes the length, so that a longer text with the right start does not match. An empty text gives 0.
    pub fn put(&self, row: &mut Record<'_>, name: &str, typed: &Tidied) -> Num {
        let mut hash = &self.start + typed.length();
        for first in (0..self.characters).step_by(CHARACTERS_PER_CELL) {
            let last = first + CHARACTERS_PER_CELL;
            for index in first..last {
                let code = typed.0.mid(MARK.len() + index + 1, 1.0).unicode().if_error(0.0);
                hash = (hash * &self.multiplier + code).modulo(MODULUS);
            }
            hash = row.put(&format!("{name}, to character {last}"), typed.length().above(0.0).then(hash, num(0.0)));
        }
        hash
    }
}
