//! Stops AutoComplete from changing a right answer.
//!
//! LibreOffice completes input to any longer text in the column, so after `60`, right or wrong, a pupil's `6` becomes
//! `60`. It leaves exact matches alone. So hidden decoy rows hold every short number and every letter, which reveals no
//! answer.

use crate::quiz::Item;

/// Each further digit would take ten times the rows.
const NUMBERS: std::ops::Range<usize> = 0..1000;

pub const TIP: &str = "If the cell shows more than you typed, press Delete before Enter.";

/// To be hidden in the answers' column. AutoComplete also copies a decoy's case, so letters are left out if the quiz
/// `is_case_sensitive`.
pub fn decoys(is_case_sensitive: bool) -> Vec<String> {
    let letters = ('A'..='Z').filter(|_| !is_case_sensitive).map(String::from);
    NUMBERS.map(|number| number.to_string()).chain(letters).collect()
}

/// Whether some answer is not among the `decoys`, so that the pupil needs the [`TIP`].
pub fn needs_tip(items: &[Item], decoys: &[String]) -> bool {
    let is_safe = |answer: &String| decoys.iter().any(|decoy| decoy.eq_ignore_ascii_case(answer));
    !items.iter().flat_map(|item| &item.question.answers).all(is_safe)
}
