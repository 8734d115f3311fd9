//! The hidden sheets that check answers by hash, so that the workbook does not contain them.
//!
//! Each answer is hashed twice. The first hash finds it in a list. The second, plus the number that is listed with the
//! first, gives the key that unmasks the question's cells. So no number in the workbook is a key, and a forged mark
//! shows noise.

use std::collections::BTreeMap;

use crate::book::{At, Rect};
use crate::expr::{Num, Text, num};
use crate::formulas::hashing::{self, MODULUS, Salt, Tidied};
use crate::formulas::worksheet::{Anchor, FormulaSheet, TOP};
use crate::quiz::Item;
use crate::util::random::Rng;

pub struct Marking {
    pub sheets: [FormulaSheet; 2],
    pub marks: Vec<Mark>,
    pub score: Num,
}

/// The marking of one question.
pub struct Mark {
    /// 1 or 0.
    is_right: Num,
    /// 1 for a right answer, −1 for a wrong one and 0 for none.
    pub sign: Num,
    pub hint: Text,
    /// The key that the typed answer gives, and the one that a right answer does.
    key: Num,
    right_key: u64,
}

impl Mark {
    /// The formula of a cell that shows `colour` once the answer is right. There are so many `colours`, counting 0.
    pub fn reveal(&self, colour: u8, colours: u64, rng: &mut Rng) -> Num {
        let multiplier = hashing::multiplier(rng);
        let mask = self.right_key * multiplier as u64 % MODULUS as u64 % colours;
        let masked = (u64::from(colour) + colours - mask) % colours;
        &self.is_right * ((&self.key * multiplier).modulo(MODULUS) + masked as f64).modulo(colours as f64)
    }
}

/// `typed` has what is in each question's cell. `rng` must be secret, or anyone could tell the hashes from the padding.
pub fn of(items: &[Item], typed: Vec<Text>, rng: &mut Rng) -> Marking {
    let (characters, hashes_each) = (hashing::characters(items), hashing::hashes_each(items));
    let about = "For each question, the hashes of its right answers among random numbers, and then a number for each.";
    let mut hashes = FormulaSheet::new("Hashes", about);
    let about = "What was typed for each question, tidied, hashed twice, and looked for on Hashes.";
    let mut working = FormulaSheet::new("Marking", about);
    let mut marks = vec![];
    for (index, (Item { question, accepted, .. }, typed)) in items.iter().zip(typed).enumerate() {
        let mut row = working.row(index);
        let [first, second] = ["first", "second"].map(|name| Salt {
            start: row.put(&format!("{name} salt"), num(rng.below(MODULUS))),
            multiplier: row.put(&format!("{name} multiplier"), num(hashing::multiplier(rng))),
            characters,
        });
        let right_key = 1 + rng.below(MODULUS - 1);
        let entry =
            |spelling: &String| (first.hash(spelling), (right_key + (MODULUS - second.hash(spelling))) % MODULUS);
        let mut listed: BTreeMap<usize, usize> = accepted.spellings.iter().map(entry).collect();
        while listed.len() < hashes_each {
            listed.entry(rng.below(MODULUS)).or_insert_with(|| rng.below(MODULUS));
        }
        let [list, addends] =
            [0, hashes_each].map(|col| Rect::sized(At::new(TOP + 1, 0).plus(index, col), hashes_each, 1));
        for ((at, beside), (hash, addend)) in list.places().zip(addends.places()).zip(listed) {
            hashes.set(at, hash as f64);
            hashes.set(beside, addend as f64);
        }

        let typed = row.put("typed", typed);
        let tidied = Tidied::put(&mut row, &typed, accepted.normaliser);
        let [first, second] =
            [(first, "first hash"), (second, "second hash")].map(|(salt, name)| salt.put(&mut row, name, &tidied));
        let found = hashes.numbers(list, Anchor::Column).position(&first).if_error(0.0);
        let found = row.put("found at", tidied.length().above(0.0).then(found, 0.0));
        let addend = hashes.numbers(addends, Anchor::Column).at(1.0, found.max(1.0));
        let key = row.put("key", (second + addend).modulo(MODULUS));
        let is_right = row.put("is right", found.sign());
        let sign = &is_right * 2.0 - tidied.length().sign().max(&is_right);
        let hint = row.put_text("hint", &question.hint);
        marks.push(Mark { is_right, sign, hint, key, right_key: right_key as u64 });
    }
    let score = working.field("is right", items.len()).sum();
    Marking { sheets: [working, hashes], marks, score }
}
