//! Normalising a typed answer by formula, to undo AutoCorrect and keyboard quirks.

use crate::expr::{Text, num, text};

/// Zero-width characters, which come with pasted text or from a right-to-left keyboard.
const INVISIBLE: &str = "\u{AD}\u{61C}\u{200B}\u{200C}\u{200D}\u{200E}\u{200F}\u{202A}\u{202B}\u{202C}\u{202D}\u{202E}\
                         \u{2060}\u{2066}\u{2067}\u{2068}\u{2069}\u{FE0F}\u{FEFF}";
const OTHER_SPACES: &str = "\u{A0}\u{2002}\u{2003}\u{2007}\u{2009}\u{200A}\u{202F}\u{3000}";
/// Tab, line feed and carriage return, which cannot appear literally in a formula.
const CONTROL_SPACES: [usize; 3] = [9, 10, 13];
/// Each character that AutoCorrect or a phone's keyboard puts in, and what was typed for it. The space before a
/// fraction keeps `1½` from becoming `11/2`.
#[rustfmt::skip]
const CORRECTIONS: [(&str, &str); 26] = [
    ("‘", "'"), ("’", "'"), ("‚", "'"), ("´", "'"),
    ("“", "\""), ("”", "\""), ("„", "\""), ("«", "\""), ("»", "\""),
    ("½", " 1/2"), ("¼", " 1/4"), ("¾", " 3/4"), ("⅓", " 1/3"), ("⅔", " 2/3"),
    ("…", "..."), ("©", "(c)"), ("®", "(r)"), ("™", "(tm)"), ("€", "(e)"),
    ("→", "->"), ("←", "<-"), ("↔", "<->"), ("≤", "<="), ("≥", ">="),
    ("−", "-"), ("– ", "- "),
];
/// A space beside one of these means nothing: `x = 4` is `x=4`.
const SIGNS: &str = "=+-*/,()<>:;%^×÷·°≠±[]";
/// Programs and locales disagree on the lower case of a final sigma and of Turkish's two I's.
const BEFORE_LOWER: (&str, &str) = ("İ", "i");
const AFTER_LOWER: [(&str, &str); 2] = [("ς", "σ"), ("ı", "i")];

/// How one question's answer is tidied.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Normaliser {
    pub keeps_case: bool,
    /// AutoCorrect turns `--` into a dash. If a right answer contains `--`, a dash is read as both signs.
    pub has_double_minus: bool,
}

impl Normaliser {
    /// Removes needless spaces and undoes AutoCorrect. Each stage but the last goes through `keep`, which may put it in
    /// a cell, since Excel nests no more than 64 functions.
    pub fn apply(self, typed: Text, mut keep: impl FnMut(&str, Text) -> Text) -> Text {
        let visible = keep("with plain spaces", visible(typed));
        let dash = if self.has_double_minus { "--" } else { "-" };
        let corrections = CORRECTIONS.into_iter().chain([("–", dash), ("—", dash)]);
        let mut plain = corrections.fold(visible, |text, (corrected, typed)| text.replace(corrected, typed));
        if !self.keeps_case {
            let small = plain.replace(BEFORE_LOWER.0, BEFORE_LOWER.1).lower();
            plain = AFTER_LOWER.into_iter().fold(small, |text, (one, other)| text.replace(one, other));
        }
        SIGNS.chars().map(String::from).fold(keep("before AutoCorrect", plain.trim()), |text, sign| {
            text.replace(format!(" {sign}"), &*sign).replace(format!("{sign} "), &*sign)
        })
    }

    /// Evaluates the tidying formulas on a text.
    pub fn of(self, typed: &str) -> String {
        // Building the formulas is slow, and a number has dozens of spellings.
        if is_tidy(typed) {
            return if self.keeps_case { typed.into() } else { typed.to_ascii_lowercase() };
        }
        self.apply(text(typed), |_, stage| stage).value
    }
}

fn visible(typed: Text) -> Text {
    let spaced = CONTROL_SPACES.iter().fold(typed, |text, &code| text.replace(num(code).character(), " "));
    let spaced = OTHER_SPACES.chars().fold(spaced, |text, space| text.replace(String::from(space), " "));
    INVISIBLE.chars().fold(spaced, |text, mark| text.without(&String::from(mark)))
}

/// An answer with plain spaces and no zero-width characters.
pub fn plain(answer: &str) -> String {
    if is_tidy(answer) { answer.into() } else { visible(text(answer)).trim().value }
}

/// Whether tidying could change nothing but the case of a text.
fn is_tidy(text: &str) -> bool {
    let is_word = |word: &str| word.starts_with(char::is_alphanumeric) && word.ends_with(char::is_alphanumeric);
    let has_only_ascii = text.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
    has_only_ascii && (!text.contains(' ') || text.split(' ').all(is_word))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(64))]
        #[test]
        fn the_short_cut_tidies_as_the_formulas_do(typed in "[aZ1 ,.=(é–\t-]{0,6}", keeps_case: bool) {
            let normaliser = Normaliser { keeps_case, has_double_minus: false };
            prop_assert_eq!(normaliser.of(&typed), normaliser.apply(text(&*typed), |_, stage| stage).value);
        }
    }
}
