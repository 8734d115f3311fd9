//! Telling words from the symbols of a map.

use rustc_hash::FxHashMap;

use crate::load::drawing::is_map_word;

/// Whether a line has a word in it that no row of a map would spell.
pub fn is_prose(line: &str) -> bool {
    is_mostly_words(line, |word| !is_map_word(word))
}

/// Like [`is_prose`], for a row with one character in each cell, where even `wall` is only a word.
pub fn is_wordy(line: &str) -> bool {
    is_mostly_words(line, |_| true)
}

fn is_mostly_words(line: &str, counts: impl Fn(&str) -> bool) -> bool {
    /// With fewer different letters it is a run of walls, such as `XXOX`.
    const MIN_LETTERS: usize = 3;
    let is_word = |word: &str| {
        let mut letters: Vec<char> = word.to_lowercase().chars().collect();
        letters.sort_unstable();
        letters.dedup();
        letters.len() >= MIN_LETTERS && counts(word)
    };
    let words = line.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() >= MIN_LETTERS && is_word(word));
    words.map(|word| word.chars().count()).sum::<usize>() * 3 > line.chars().filter(|c| !c.is_whitespace()).count()
}

/// Whether maps are commonly drawn with this character.
pub fn is_drawing_character(c: char) -> bool {
    let is_shape = matches!(c, '\u{2500}'..='\u{25FF}' | '⬛' | '⬜' | '🟠'..='🟫' | '🧱');
    c.is_ascii_digit() || "#.XWMOxwo*+-|_@=".contains(c) || is_shape
}

/// Whether symbols repeat as a map's do. Its wall and floor fill half of it, and two letters fill a quarter of prose.
pub fn repeats_like_map<T: Eq + std::hash::Hash>(symbols: impl Iterator<Item = T>) -> bool {
    let mut counts: FxHashMap<T, usize> = FxHashMap::default();
    symbols.for_each(|symbol| *counts.entry(symbol).or_default() += 1);
    let mut counts: Vec<usize> = counts.into_values().collect();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    counts.len() > 1 && 2 * (counts[0] + counts[1]) >= counts.iter().sum()
}
