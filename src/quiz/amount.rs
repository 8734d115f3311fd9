//! An answer that is a number, perhaps with a currency or a unit, and the ways to write it.
//!
//! Spellings are listed in advance, because parsing a number by formula would depend on the pupil's locale.

use std::collections::BTreeSet;

use super::normaliser;
use crate::book::rich_text::Script;

/// A number may be typed with up to this many trailing zeros after its point.
const MAX_ZEROS: usize = 6;
const CURRENCY_SIGNS: &str = "$£€¥₹₽₩₺₪₫₴฿₦₱";
const CURRENCY_WORDS: [&str; 8] = ["kr", "kr.", "zł", "Kč", "CHF", "USD", "EUR", "GBP"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DecimalMark {
    #[default]
    Point,
    Comma,
}

impl DecimalMark {
    /// The decimal mark that some answers prove was used, if any. The point wins a tie.
    pub fn of<'a>(answers: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let only_mark = |answer: &str| match Amount::of(answer)?.readings() {
            [Some(_), None] => Some(Self::Point),
            [None, Some(_)] => Some(Self::Comma),
            _ => None,
        };
        answers.into_iter().filter_map(only_mark).min_by_key(|&mark| mark as u8)
    }

    /// The decimal separator and the thousands separator.
    fn signs(self) -> (&'static str, &'static str) {
        if self == Self::Point { (".", ",") } else { (",", ".") }
    }

    fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

/// An answer split into sign, digits, currency and unit.
struct Amount {
    sign: &'static str,
    digits: String,
    currency: String,
    unit: String,
}

impl Amount {
    fn of(answer: &str) -> Option<Self> {
        let answer = normaliser::plain(answer).replace(['−', '–'], "-");
        let first_digit = answer.find(|c: char| c.is_ascii_digit())?;
        let has_leading_point = answer[..first_digit].ends_with('.') && !answer.starts_with("kr.");
        let (before, rest) = answer.split_at(first_digit - usize::from(has_leading_point));
        let run = rest.split(|c: char| !c.is_ascii_digit() && !"., ".contains(c)).next()?;
        let (digits, after) = rest.split_at(run.trim_end_matches(['.', ',', ' ']).len());
        let sign = if before.contains('-') { "-" } else { "" };
        let (before, after) = (before.replacen('-', "", 1), after.trim());
        let is_unit = after.starts_with(|c: char| c.is_alphabetic() || "%°".contains(c))
            && !after.contains(|c: char| c.is_ascii_digit());
        let (currency, unit) = match (before.trim(), after) {
            (currency, "") | ("", currency) if currency.is_empty() || is_currency(currency) => (currency, ""),
            ("", unit) if is_unit => ("", unit),
            _ => return None,
        };
        Some(Self { sign, digits: digits.into(), currency: currency.into(), unit: unit.into() })
    }

    /// The digits parsed with a decimal point, and with a decimal comma.
    fn readings(&self) -> [Option<Decimal>; 2] {
        [DecimalMark::Point, DecimalMark::Comma].map(|mark| Decimal::with_mark(&self.digits, mark))
    }

    /// Each way to write the sign, currency and unit round a `number`. The currency is optional.
    fn around(&self, number: &str) -> Vec<String> {
        let Self { sign, currency, unit, .. } = self;
        let mut all = vec![format!("{sign}{number}{unit}")];
        if !unit.is_empty() {
            all.push(format!("{sign}{number} {unit}"));
        }
        for gap in ["", " "].into_iter().filter(|_| !currency.is_empty()) {
            all.push(format!("{sign}{currency}{gap}{number}"));
            all.push(format!("{currency}{gap}{sign}{number}"));
            all.push(format!("{sign}{number}{gap}{currency}"));
        }
        all
    }
}

/// Such as `£`, `R$` or `CHF`.
fn is_currency(text: &str) -> bool {
    let country = text.strip_suffix(|c| CURRENCY_SIGNS.contains(c));
    country.is_some_and(|letters| letters.len() <= 2 && letters.bytes().all(|byte| byte.is_ascii_uppercase()))
        || CURRENCY_WORDS.contains(&text)
}

/// Every way to write an answer, if it is an amount. `mark` decides what `1,250` is.
pub fn spellings(answer: &str, mark: DecimalMark) -> Vec<String> {
    let amount = Amount::of(answer).and_then(|parts| Some((Decimal::parse(&parts.digits, mark)?, parts)));
    amount.map_or(vec![], |(number, parts)| {
        number.spellings(mark).iter().flat_map(|number| parts.around(number)).collect()
    })
}

/// The ways to write an answer in standard form, such as `6.02E+23`. Its digits in full are another answer.
pub fn exponent_spellings(answer: &str) -> Vec<String> {
    let Some((mantissa, exponent)) = answer.split_once(['e', 'E']) else { return vec![] };
    let (sign, digits) = mantissa.strip_prefix('-').map_or(("", mantissa), |digits| ("-", digits));
    let (Some(Decimal { whole, fraction }), Ok(power)) =
        (Decimal::with_mark(digits, DecimalMark::Point), exponent.parse::<i16>())
    else {
        return vec![];
    };
    let powers_of_ten = [format!("10^{power}"), format!("10{}", Script::Raised.spell(&power.to_string()))];
    let mut endings = vec![format!("e{power}"), format!("e{power:+}"), format!("e{power:+03}")];
    endings.extend(powers_of_ten.iter().map(|ten| format!("×{ten}")));
    let shortest = format!("{whole}.{fraction}").trim_end_matches('.').to_owned();
    let mut all = if shortest == "1" { powers_of_ten.to_vec() } else { vec![] };
    // Each spelling adds to the formulas, so only one more zero is allowed for.
    for number in [digits.to_owned(), format!("{whole}.{fraction}0"), shortest] {
        all.extend(endings.iter().map(|ending| format!("{number}{ending}")));
    }
    all.iter().map(|way| format!("{sign}{way}")).collect()
}

/// The absolute value of an amount.
pub fn magnitude(answer: &str, mark: DecimalMark) -> Option<f64> {
    let Decimal { whole, fraction } = Decimal::parse(&Amount::of(answer)?.digits, mark)?;
    format!("{whole}.{fraction}0").parse().ok()
}

/// Whether an answer is one number with a decimal point, and another with a decimal comma.
pub fn is_ambiguous(answer: &str) -> bool {
    matches!(Amount::of(answer).map(|parts| parts.readings()), Some([Some(one), Some(other)]) if one != other)
}

/// Respells an amount so that its comma can only be a decimal mark.
pub fn with_plain_comma(answer: &str) -> Option<String> {
    let parts = Amount::of(answer)?;
    let Decimal { whole, fraction } = Decimal::parse(&parts.digits, DecimalMark::Comma)?;
    let padding = if matches!(fraction.len(), 0 | 3) { "0" } else { "" };
    Some(normaliser::plain(answer).replacen(&parts.digits, &format!("{whole},{fraction}{padding}"), 1))
}

/// A number stored as digit strings, so that it is exact at any length.
#[derive(Debug, PartialEq, Eq)]
struct Decimal {
    whole: String,
    /// With no trailing zeros.
    fraction: String,
}

impl Decimal {
    /// `007` is a code, not a number.
    fn with_mark(digits: &str, mark: DecimalMark) -> Option<Self> {
        let (point, separator) = mark.signs();
        let (whole, fraction) = digits.split_once(point).unwrap_or((digits, "0"));
        let whole =
            if whole.is_empty() && digits.starts_with('.') { "0".to_owned() } else { ungrouped(whole, separator)? };
        is_digits(fraction).then(|| Self { whole, fraction: fraction.trim_end_matches('0').into() })
    }

    /// Tries the `usual` mark first, then the other.
    fn parse(digits: &str, usual: DecimalMark) -> Option<Self> {
        Self::with_mark(digits, usual).or_else(|| Self::with_mark(digits, usual.other()))
    }

    fn spellings(&self, usual: DecimalMark) -> BTreeSet<String> {
        let Self { whole, fraction } = self;
        let mut all = BTreeSet::new();
        for (point, separator) in [usual, usual.other()].map(DecimalMark::signs) {
            for whole in [whole.clone(), grouped(whole, separator), grouped(whole, " "), String::new()] {
                all.extend((0..=MAX_ZEROS).map(|zeros| format!("{whole}{point}{fraction}{}", "0".repeat(zeros))));
                all.insert(whole);
            }
        }
        // Drop spellings of other numbers: 5,000 is not 5. But a pupil in any locale may copy a calculator's point.
        let is_this = |spelling: &str, mark| Self::parse(spelling, mark).as_ref() == Some(self);
        all.retain(|spelling| {
            is_this(spelling, usual) || !spelling.contains(',') && is_this(spelling, DecimalMark::Point)
        });
        all
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of a whole number that may have a `separator` or spaces between its thousands.
fn ungrouped(text: &str, separator: &str) -> Option<String> {
    let digits = text.replace(separator, "").replace(' ', "");
    let is_number = is_digits(&digits) && (digits == "0" || !digits.starts_with('0'));
    (is_number && ["", separator, " "].iter().any(|mark| grouped(&digits, mark) == text)).then_some(digits)
}

fn grouped(digits: &str, mark: &str) -> String {
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(mark)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(200))]

        #[test]
        fn every_spelling_of_a_number_has_its_value(thousandths in -999_999_999..999_999_999i64) {
            let number = thousandths as f64 / 1000.0;
            for (mark, answer) in [(DecimalMark::Point, number.to_string()), (DecimalMark::Comma, number.to_string().replace('.', ","))] {
                let all = spellings(&answer, mark);
                for spelling in &all {
                    let with_point = spelling.replace([',', ' '], "").parse::<f64>();
                    let with_comma = spelling.replace(['.', ' '], "").replace(',', ".").parse::<f64>();
                    prop_assert!([with_point, with_comma].contains(&Ok(number)), "{}", spelling);
                }
                prop_assert!(all.contains(&format!("{number:.4}")) && all.contains(&answer), "{}", answer);
            }
        }

        #[test]
        fn any_text_is_an_amount_or_not(answer in "[0-9.,$€ −k%é-]{0,8}") {
            let is_amount = magnitude(&answer, DecimalMark::Point).is_some();
            prop_assert_eq!(spellings(&answer, DecimalMark::Point).is_empty(), !is_amount);
        }
    }
}
