//! The ways in which a right answer may be typed.
//!
//! What a program does to the pupil's typing is undone by a formula. What a pupil may choose to type, such as a comma
//! in a number, is listed ahead: to read numbers by formula would go by the language of the pupil's machine.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use crate::formulas::expr::{Text, text};

/// Each character that AutoCorrect or a phone's keyboard puts in, and what was typed for it. The space before a
/// fraction keeps `1½` from becoming `11/2`.
#[rustfmt::skip]
const CORRECTIONS: [(&str, &str); 31] = [
    ("‘", "'"), ("’", "'"), ("‚", "'"), ("´", "'"),
    ("“", "\""), ("”", "\""), ("„", "\""), ("«", "\""), ("»", "\""),
    ("½", " 1/2"), ("¼", " 1/4"), ("¾", " 3/4"), ("⅓", " 1/3"), ("⅔", " 2/3"),
    ("…", "..."), ("©", "(c)"), ("®", "(r)"), ("™", "(tm)"), ("€", "(e)"),
    ("→", "->"), ("←", "<-"), ("↔", "<->"), ("≤", "<="), ("≥", ">="),
    ("–", "-"), ("—", "-"), ("−", "-"), ("--", "-"),
    ("\u{A0}", " "), ("\u{202F}", " "), ("\u{3000}", " "),
];
/// Tab, line feed and carriage return.
const CONTROL_SPACES: [u8; 3] = [9, 10, 13];
/// A space beside one of these means nothing: `x = 4` is `x=4`. Each nests the formula two deeper, and Excel stops at 64.
const SIGNS: [&str; 8] = ["=", "+", "-", "*", "/", ",", "(", ")"];
/// Programs and languages disagree on the small letters for a final sigma and for Turkish's two I's.
const BEFORE_LOWER: (&str, &str) = ("İ", "i");
const AFTER_LOWER: [(&str, &str); 2] = [("ς", "σ"), ("ı", "i")];
/// A number may be typed with up to so many needless zeros after its point.
const MOST_ZEROS: usize = 6;

/// In small letters, without needless spaces, and as it was before AutoCorrect.
pub fn tidied(typed: Text) -> Text {
    let spaced = CONTROL_SPACES.iter().fold(typed, |text, &code| text.replace(Text::control(code), " "));
    let plain = CORRECTIONS.iter().fold(spaced, |text, (corrected, typed)| text.replace(*corrected, typed));
    let small = plain.replace(BEFORE_LOWER.0, BEFORE_LOWER.1).lower();
    let trimmed = AFTER_LOWER.iter().fold(small, |text, (one, other)| text.replace(*one, other)).trim();
    SIGNS
        .iter()
        .fold(trimmed, |text, sign| text.replace(&*format!(" {sign}"), sign).replace(&*format!("{sign} "), sign))
}

/// Every text that counts as this answer, once it is [`tidied`].
pub fn of(answer: &str) -> BTreeSet<String> {
    let tidy = tidied(text(&*answer.nfc().collect::<String>())).value;
    let is_list = answer.contains(", ");
    let mut all = Decimal::parse(&tidy).filter(|_| !is_list).map(|number| number.spellings()).unwrap_or_default();
    // An accent may be typed as a character of its own.
    all.insert(tidied(text(&*answer.nfd().collect::<String>())).value);
    all.insert(tidy);
    all
}

/// A number as its digits, so that any number of them is exact.
#[derive(Debug, PartialEq, Eq)]
struct Decimal<'a> {
    sign: &'a str,
    whole: String,
    /// With no zero at its end.
    fraction: &'a str,
}

impl<'a> Decimal<'a> {
    /// A comma parts thousands if it can, and is otherwise a decimal comma. `007` is a code, and no number.
    fn parse(text: &'a str) -> Option<Self> {
        let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
        let with_point = |point: char| {
            let (whole, fraction) = digits.split_once(point).unwrap_or((digits, "0"));
            let whole = if whole.is_empty() && point == '.' { "0".to_owned() } else { ungrouped(whole)? };
            is_digits(fraction).then(|| Self { sign, whole, fraction: fraction.trim_end_matches('0') })
        };
        with_point('.').or_else(|| with_point(',')).filter(|_| !digits.is_empty())
    }

    fn spellings(&self) -> BTreeSet<String> {
        let Self { sign, whole, fraction } = self;
        let wholes = [whole.clone(), grouped(whole, ","), grouped(whole, " "), String::new()];
        let mut endings = vec![String::new()];
        for zeros in 0..=MOST_ZEROS {
            endings.extend(['.', ','].map(|point| format!("{point}{fraction}{}", "0".repeat(zeros))));
        }
        let all = wholes.iter().flat_map(|whole| endings.iter().map(move |ending| format!("{sign}{whole}{ending}")));
        // Some of those are other numbers: 5,000 is not 5.
        all.filter(|spelling| Decimal::parse(spelling).as_ref() == Some(self)).collect()
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of a whole number that may have commas or spaces between its thousands.
fn ungrouped(text: &str) -> Option<String> {
    let digits = text.replace([',', ' '], "");
    let is_number = is_digits(&digits) && (digits == "0" || !digits.starts_with('0'));
    (is_number && ["", ",", " "].iter().any(|mark| grouped(&digits, mark) == text)).then_some(digits)
}

fn grouped(digits: &str, mark: &str) -> String {
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(mark)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn is_right(answer: &str, typed: &str) -> bool {
        of(answer).contains(&tidied(text(typed)).value)
    }

    #[test]
    fn an_answer_is_right_in_each_of_its_spellings() {
        let numbers = [
            ("5015", "5,015"),
            ("5015", "5015.0"),
            ("5,015", "5 015,00"),
            ("0.5", ".50"),
            ("3,5", "3.5"),
            ("-2", "−2"),
        ];
        let words = [
            ("3/4", "¾"),
            ("x = 4", "X=4"),
            ("(3/4,2)", "(¾, 2)"),
            ("1 1/2", "1½"),
            ("-1/2", "-½"),
            ("it's", " IT’S "),
            ("e\u{301}te\u{301}", "ÉTÉ"),
            ("οδος", "ΟΔΟΣ"),
        ];
        for (answer, typed) in numbers.into_iter().chain(words) {
            assert!(is_right(answer, typed), "{typed} for {answer}");
        }
    }

    #[test]
    fn what_only_looks_like_it_is_wrong() {
        let numbers = [
            ("5015", "50,15"),
            ("5", "5,000"),
            ("5.015", "5,015"),
            ("12", "1,2"),
            ("50", "5"),
            ("0", ""),
            ("007", "7"),
        ];
        for (answer, typed) in numbers.into_iter().chain([
            ("11/2", "1½"),
            ("1, 5", "1.5"),
            ("a part", "apart"),
            ("été", "ete"),
            ("2", "-2"),
            ("0", "."),
        ]) {
            assert!(!is_right(answer, typed), "{typed} for {answer}");
        }
    }

    proptest! {
        #![proptest_config(crate::random::seeded_cases(200))]

        #[test]
        fn every_spelling_of_a_number_has_its_value(hundredths in -999_999_999..999_999_999i64) {
            let number = hundredths as f64 / 100.0;
            for spelling in of(&number.to_string()) {
                let with_thousands = spelling.replace([',', ' '], "").parse::<f64>();
                let with_decimal_comma = spelling.replace(' ', "").replace(',', ".").parse::<f64>();
                let last_comma = spelling.rsplit_once(',').map(|(before, after)| format!("{}.{after}", before.replace(',', "")).parse::<f64>());
                prop_assert!([Some(with_thousands), Some(with_decimal_comma), last_comma].contains(&Some(Ok(number))), "{}", spelling);
            }
            prop_assert!(is_right(&number.to_string(), &format!("{number:.4}")), "{}", number);
        }
    }
}
