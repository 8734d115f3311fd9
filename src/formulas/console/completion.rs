//! Keeping AutoComplete from adding keys.
//!
//! A spreadsheet completes what is typed to a longer text in the same column, so after `wwww` a `w` becomes `wwww`. It
//! leaves alone what is in the column already. So hidden rows hold every short line of keys, and the usual long ones.

use std::collections::BTreeSet;

/// Every line of up to this many characters is there. One more would take nine times the rows, or more.
pub const MAX_COVERED: usize = 3;
/// So is every run of one key up to this long, alone or with one more key.
const MAX_RUN: usize = 12;

pub fn decoys(letters: &str, has_counts: bool) -> BTreeSet<String> {
    let followers: Vec<char> = letters.chars().chain(('0'..='9').filter(|_| has_counts)).collect();
    let mut lines: BTreeSet<String> = letters.chars().map(String::from).collect();
    for _ in 1..MAX_COVERED {
        let longer: Vec<String> =
            lines.iter().flat_map(|line| followers.iter().map(move |next| format!("{line}{next}"))).collect();
        lines.extend(longer);
    }
    for (key, length) in letters.chars().flat_map(|key| (1..MAX_RUN).map(move |length| (key, length))) {
        lines.extend(letters.chars().map(|next| format!("{}{next}", key.to_string().repeat(length))));
    }
    lines
}
