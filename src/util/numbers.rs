//! Parsing and rounding numbers, and iterating over set bits.

/// Reads a finite number as people type it: `1.5`, `1,5`, `1 234,5`, `1,234.5`, `−2`.
pub fn number(text: &str) -> Option<f64> {
    let parsed = text.trim().parse::<f64>().ok().or_else(|| {
        // Full-width digits and signs, as East Asian keyboards type them.
        let narrow = |c: char| if ('！'..='～').contains(&c) { char::from((c as u32 - 0xFEE0) as u8) } else { c };
        let text = text
            .trim()
            .chars()
            .map(narrow)
            .collect::<String>()
            .replace('\u{2212}', "-")
            .replace(['\u{a0}', '\u{202f}', '\u{2009}'], " ");
        let decimal = text.rfind(['.', ',']).unwrap_or(text.len());
        let whole = &text[..decimal];
        let fraction = text.get(decimal + 1..).unwrap_or("0");
        let mut groups = whole.split([' ', ',', '.', '\'']);
        let head = groups.next()?;
        let thousands: Option<String> = groups.map(|group| (group.len() == 3).then_some(group)).collect();
        (text.contains(|c: char| c.is_ascii_digit())).then_some(())?;
        format!("{head}{}.{fraction}", thousands?).parse().ok()
    });
    parsed.filter(|number| number.is_finite())
}

/// Reads a number that must be whole and not negative.
pub fn whole_number(text: &str) -> Option<u64> {
    text.trim().parse().ok().or_else(|| number(text).filter(|n| n.fract() == 0.0 && *n >= 0.0).map(|n| n as u64))
}

pub fn to_significant_digits(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}

/// The index of each set bit, lowest first.
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
