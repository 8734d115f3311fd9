//! Stops AutoComplete from adding keys.
//!
//! A spreadsheet completes input to a longer text in the same column, so after `wwww` a `w` becomes `wwww`. It leaves
//! exact matches alone. So hidden decoy rows hold every short line of keys, and the usual long ones.

use std::collections::BTreeSet;

/// Every line of up to this many characters has a decoy. One more would take at least nine times the rows.
pub const MAX_COVERED: usize = 3;
/// So does every run of one key up to this long, alone or followed by one more key.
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
