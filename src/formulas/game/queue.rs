//! The key queue, which takes one key per turn from the typed lines.
//!
//! Row *n* appends line *n* to the queue and pops the first key. So no turn depends on a later line, and typing on line
//! *n* recalculates only turns *n* and later.

use crate::expr::{Num, Text, num, text};
use crate::formulas::console::KeySet;
use crate::formulas::worksheet::Record;

/// Digits in a repeat count. This covers every turn that can be played.
const MAX_DIGITS: usize = 4;
/// The 1-based position of the first queued key.
const FIRST: usize = KeySet::MARK.len() + 1;

pub struct Queue {
    /// From 1; 0 for none, or for a mistake.
    pub key: Num,
    /// How many repeats of the key remain.
    pub repeats: Num,
    /// The rest of the queue, after the mark.
    pub rest: Text,
}

impl Queue {
    /// The first row: one `key` and an empty queue.
    pub fn start(row: &mut Record<'_>, key: i64) -> Self {
        row.put("waiting", text(KeySet::MARK));
        row.put("digits", num(0.0));
        Self::put(row, num(key as f64), |_| num(0.0), text(KeySet::MARK))
    }

    fn put(row: &mut Record<'_>, key: Num, repeats: impl Fn(&Num) -> Num, rest: Text) -> Self {
        let key = row.put("key", key);
        Self { repeats: row.put("repeats", repeats(&key)), rest: row.put("rest", rest), key }
    }

    /// `line` is this row's input, with its mark.
    pub fn next(&self, row: &mut Record<'_>, line: &Text, letters: &str) -> Self {
        let has_line = line.length().above(KeySet::MARK.len());
        let joined = text(KeySet::MARK).and(KeySet::unmarked(&self.rest.and(KeySet::unmarked(line))));
        let waiting = row.put("waiting", has_line.choose(joined, self.rest.clone()));
        let is_digit = |index: usize| {
            waiting.length().above(FIRST + index).and(&KeySet::is_digit(&waiting.mid(FIRST + index + 1, 1.0)))
        };
        let digits = (0..MAX_DIGITS).rev().fold(num(MAX_DIGITS), |more, index| is_digit(index).then(more, index));
        let digits = row.put("digits", digits);
        let times = digits.is(0.0).then(1.0, waiting.mid(FIRST + 1, &digits).number());

        let is_repeat = self.repeats.above(0.0);
        let has_key = waiting.length().at_least(FIRST);
        let first =
            has_key.and(&times.above(0.0)).then(text(letters).find(&waiting.mid(FIRST, 1.0)).if_error(0.0), 0.0);
        let repeats = |key: &Num| is_repeat.then(&self.repeats - 1.0, key.above(0.0).then(&times - 1.0, 0.0));
        let after_first = text(KeySet::MARK).and(waiting.mid(&digits + (FIRST + 1), waiting.length()));
        let rest = has_key.and(&is_repeat.not()).choose(after_first, waiting.clone());
        Self::put(row, is_repeat.then(&self.key, first), repeats, rest)
    }
}
