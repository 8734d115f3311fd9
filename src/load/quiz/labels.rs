//! Rows of a table that only label it: the heading of a part, and the total under the last question.

use super::table::Columns;
use crate::book::{At, Sheet};

const HEADING_WORDS: [&str; 5] = ["part", "section", "round", "unit", "topic"];
/// A total's label is made of these alone, and has one of the first two.
const TOTAL_WORDS: [&str; 11] =
    ["total", "score", "marks", "mark", "points", "questions", "grand", "maximum", "possible", "out", "of"];

/// Those of `rows` that are labels.
pub fn among(rows: &[u32], sheet: &Sheet, columns: &Columns) -> Vec<u32> {
    let words = |row: u32| -> Vec<String> {
        let text = sheet.text_at(At::new(row, columns.question));
        text.split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect()
    };
    let answer = |row: u32| sheet.text_at(At::new(row, columns.answer));
    // A heading's word is followed by a digit or a letter, unlike in "Round 4.56 to one place".
    let is_heading = |row: u32| {
        let is_counted = |count: &str| count.len() == 1 || count.chars().all(|letter| "iv".contains(letter));
        let is_sum = sheet.text_at(At::new(row, columns.question)).contains(['?', '.']);
        matches!(&words(row)[..], [word, count, ..] if HEADING_WORDS.contains(&&**word) && is_counted(count))
            && answer(row).is_empty()
            && !is_sum
    };
    // In a vocabulary list, "total" has a word as its answer.
    let is_total = |row: u32| {
        let words = words(row);
        words.iter().all(|word| TOTAL_WORDS.contains(&&**word))
            && words.iter().any(|word| TOTAL_WORDS[..2].contains(&&**word))
            && !answer(row).contains(char::is_alphabetic)
    };
    let first_total = rows.iter().rposition(|&row| !is_total(row)).map_or(rows.len(), |last| last + 1);
    let (body, totals) = rows.split_at(first_total);
    body.iter().copied().filter(|&row| is_heading(row)).chain(totals.iter().copied()).collect()
}
