//! The hidden sheets that check answers by hash, so that the workbook does not contain them.

use std::collections::BTreeSet;

use crate::book::{At, Rect};
use crate::expr::{Num, Text, num, text};
use crate::formulas::worksheet::{Anchor, FormulaSheet, TOP};
use crate::quiz::Question;
use crate::quiz::spellings;
use crate::util::random::{Rng, text_hash};

/// A prime, so that a wrong answer has one chance in two thousand million of matching each hash.
const MODULUS: usize = (1 << 31) - 1;
/// A hash times the largest of these is under 10¹⁵, and so is exact in every program.
const MULTIPLIERS: std::ops::Range<usize> = 70_000..400_000;
/// Prefixes the input, so that it is never empty and never parsed as a number.
const MARK: &str = ">";
/// The character and hash columns are padded to a multiple of this, so that their number reveals little.
const BLOCK: usize = 32;

pub struct Marking {
    pub sheets: [FormulaSheet; 2],
    /// For each question, 1 if its answer is right and 0 if not.
    pub marks: Vec<Num>,
    pub score: Num,
}

/// One question's hash parameters.
struct Salt {
    start: Num,
    multiplier: Num,
}

impl Salt {
    /// Includes the length, so that a longer text with the right prefix does not match.
    fn begin(&self, marked: &Text) -> Num {
        &self.start + marked.length()
    }

    /// Mixes character `index` into the hash. Past the end, a character counts as 0.
    fn step(&self, hash: &Num, marked: &Text, index: usize) -> Num {
        let character = marked.mid(MARK.len() + index + 1, 1.0).unicode().if_error(0.0);
        (hash * &self.multiplier + character).modulo(MODULUS)
    }

    fn hash(&self, spelling: &str, characters: usize) -> usize {
        let marked = text(MARK).and(spelling);
        (0..characters).fold(self.begin(&marked).value, |hash, index| self.step(&num(hash), &marked, index).value)
            as usize
    }
}

/// `typed` has what is in each question's cell.
pub fn of(questions: &[Question], typed: Vec<Text>, seed: u64) -> Marking {
    let accepted = spellings::of_all(questions);
    let spellings = || accepted.iter().map(|accepted| &accepted.spellings);
    let in_blocks = |count: Option<usize>| count.unwrap_or(1).next_multiple_of(BLOCK);
    let characters = in_blocks(spellings().flatten().map(|spelling| spelling.chars().count()).max());
    let hashes_each = in_blocks(spellings().map(BTreeSet::len).max());

    let mut hashes =
        FormulaSheet::new("Hashes", "For each question, the hashes of its right answers, among random numbers.");
    let about = "What was typed for each question, tidied, hashed a character at a time, and looked for on Hashes.";
    let mut working = FormulaSheet::new("Marking", about);
    let mut marks = vec![];
    for (index, (question, typed)) in questions.iter().zip(typed).enumerate() {
        // The seed depends on the answers, or anyone could rerun the generator and tell the hashes from the padding.
        let mut rng = Rng::new(seed ^ text_hash(&format!("{index} {} {}", question.text, question.answers.join("|"))));
        let mut row = working.row(index);
        let salt = Salt {
            start: row.put("salt", num(rng.below(MODULUS))),
            multiplier: row.put("multiplier", num(MULTIPLIERS.start + rng.below(MULTIPLIERS.len()))),
        };
        let mut listed: BTreeSet<usize> =
            accepted[index].spellings.iter().map(|spelling| salt.hash(spelling, characters)).collect();
        while listed.len() < hashes_each {
            listed.insert(rng.below(MODULUS));
        }
        let list = Rect::sized(At::new(TOP + 1, 0).plus(index, 0), hashes_each, 1);
        for (at, hash) in list.places().zip(listed) {
            hashes.set(at, hash as f64);
        }

        let keep = |stage: &str, so_far: Text| {
            let marked = row.put(stage, text(MARK).and(so_far));
            marked.mid(MARK.len() + 1, marked.length())
        };
        let tidied = accepted[index].normaliser.apply(typed, keep);
        let marked = row.put("typed", text(MARK).and(tidied));
        let mut hash = row.put("with its length", salt.begin(&marked));
        for character in 0..characters {
            hash = row.put(&format!("character {}", character + 1), salt.step(&hash, &marked, character));
        }
        let is_listed = hashes.numbers(list, Anchor::Column).position(&hash).if_error(0.0).sign();
        marks.push(row.put("is right", marked.length().above(MARK.len()).then(is_listed, 0.0)));
    }
    let score = working.field("is right", questions.len()).sum();
    Marking { sheets: [working, hashes], marks, score }
}
