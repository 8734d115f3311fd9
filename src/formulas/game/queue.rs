//! The key queue, which takes one key per turn from the typed lines.
//!
//! Row *n* appends line *n* to the queue and pops the first key. So no turn depends on a later line, and typing on line
//! *n* recalculates only turns *n* and later.
//!
//! In a game with questions each line starts with a header: a bar, and the line's hash. A line whose header comes up
//! while a question is being asked is its answer, and is taken whole.

use super::questions::Questions;
use crate::engine::turns::keys::{RIGHT_ANSWER, WRONG_ANSWER};
use crate::expr::{Num, Text, Truth, num, text};
use crate::formulas::console::KeySet;
use crate::formulas::worksheet::Record;

/// Digits in a repeat count. This covers every turn that can be played.
const MAX_DIGITS: usize = 4;
/// The 1-based position of the first queued key.
const FIRST: usize = KeySet::MARK.len() + 1;

const HEADER: &str = "|";
/// With one more line, the queue still fits in a cell. The headers of 2,000 turns take less.
const MAX_QUEUE: usize = 27_000;

/// What the queue needs to tell an answer from keys.
pub struct Asking<'a> {
    pub questions: &'a Questions,
    /// The hashes of this row's line.
    pub digits: &'a Text,
    /// The question that the last turn left waiting, if `is_asking`.
    pub is_asking: Truth,
    pub question: Num,
}

pub struct Queue {
    /// In a game with questions: 1 if the last line to come up was an answer.
    pub was_answer: Option<Num>,
    /// From 1; 0 for none, or for a mistake.
    pub key: Num,
    /// How many repeats of the key remain.
    pub repeats: Num,
    /// The rest of the queue, after the mark.
    pub rest: Text,
}

impl Queue {
    /// The first row: one `key` and an empty queue.
    pub fn start(row: &mut Record<'_>, key: i64, has_questions: bool) -> Self {
        let was_answer = has_questions.then(|| {
            row.put("queue", text(KeySet::MARK));
            row.put("answer", num(0.0));
            row.put("was an answer", num(0.0))
        });
        row.put("waiting", text(KeySet::MARK));
        row.put("digits", num(0.0));
        Self { was_answer, ..Self::put(row, num(key as f64), |_| num(0.0), text(KeySet::MARK)) }
    }

    fn put(row: &mut Record<'_>, key: Num, repeats: impl Fn(&Num) -> Num, rest: Text) -> Self {
        let key = row.put("key", key);
        Self { repeats: row.put("repeats", repeats(&key)), rest: row.put("rest", rest), key, was_answer: None }
    }

    /// Adds a line with its header, and takes off any header that comes up. Returns the queue without that or its
    /// answer, the key that the answer counts as or else 0, and the new `was_answer`.
    fn with_header(&self, row: &mut Record<'_>, line: &Text, asking: &Asking<'_>) -> (Text, Num, Option<Num>) {
        let joined = self.rest.and(HEADER).and(asking.digits).and(KeySet::unmarked(line)).mid(1.0, MAX_QUEUE);
        let queue = row.put("queue", line.length().above(KeySet::MARK.len()).choose(joined, self.rest.clone()));
        let digits = asking.questions.digits();
        let has_header = self.repeats.is(0.0).and(&queue.mid(FIRST, 1.0).is(HEADER));
        let is_right = asking.questions.is_right(&queue.mid(FIRST + 1, digits), &asking.question);
        let marked = is_right.then(RIGHT_ANSWER as f64, WRONG_ANSWER as f64);
        let answer = row.put("answer", has_header.and(&asking.is_asking).then(marked, 0.0));
        let was_answer =
            self.was_answer.as_ref().map(|was| row.put("was an answer", has_header.then(answer.sign(), was)));

        let after_header = queue.mid(FIRST + 1 + digits, MAX_QUEUE);
        let after_line = after_header.mid(after_header.and(HEADER).find(&text(HEADER)), MAX_QUEUE);
        let rest = text(KeySet::MARK).and(answer.above(0.0).choose(after_line, after_header));
        (has_header.choose(rest, queue), answer, was_answer)
    }

    /// `line` is this row's input, with its mark.
    pub fn next(&self, row: &mut Record<'_>, line: &Text, letters: &str, asking: Option<Asking<'_>>) -> Self {
        let (waiting, answer, was_answer) = match asking {
            Some(asking) => {
                let (waiting, answer, was_answer) = self.with_header(row, line, &asking);
                (waiting, Some(answer), was_answer)
            }
            None => {
                let joined = text(KeySet::MARK).and(KeySet::unmarked(&self.rest.and(KeySet::unmarked(line))));
                (line.length().above(KeySet::MARK.len()).choose(joined, self.rest.clone()), None, None)
            }
        };
        let waiting = row.put("waiting", waiting);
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
        let after_first = text(KeySet::MARK).and(waiting.mid(&digits + (FIRST + 1), waiting.length()));
        let (mut key, mut takes_key) = (is_repeat.then(&self.key, first), has_key.and(&is_repeat.not()));
        let mut more = times - 1.0;
        if let Some(answer) = answer {
            let is_keys = answer.is(0.0);
            (key, more, takes_key) = (is_keys.then(key, answer), is_keys.then(more, 0.0), is_keys.and(&takes_key));
        }
        let repeats = |key: &Num| is_repeat.then(&self.repeats - 1.0, key.above(0.0).then(&more, 0.0));
        Self { was_answer, ..Self::put(row, key, repeats, takes_key.choose(after_first, waiting.clone())) }
    }
}
