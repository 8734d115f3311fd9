//! How a sheet shows a number, where that is not how we read it.

/// A cell's text is always the bare number: a date's count of days, or 0.5 for 50%.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NumberStyle {
    #[default]
    Plain,
    /// Or a time.
    Date,
    Fraction,
    /// Each with its number of decimals.
    Rounded(u8),
    Percent(u8),
    /// With a currency, a unit, an exponent or zeros in front.
    Decorated,
}

/// The digits after the point or the decimal comma, in a number or in the format of one.
fn decimals(text: &str, points: &[char]) -> u8 {
    let after_point = text.rsplit_once(points).map_or("", |(_, after)| after);
    after_point.chars().take_while(|c| c.is_ascii_digit() || matches!(c, '#' | '?')).count() as u8
}

impl NumberStyle {
    /// `code` is that of a custom format. Most dates are not known by this, since calamine tells them by itself.
    pub fn of_format(id: u32, code: Option<&str>) -> Self {
        match (code, id) {
            (Some(code), _) => Self::of_code(code),
            (None, 1 | 3 | 37 | 38 | 41) => Self::Rounded(0),
            (None, 2 | 4 | 39 | 40 | 43) => Self::Rounded(2),
            (None, 5..=8 | 11 | 42 | 44 | 48) => Self::Decorated,
            (None, 9) => Self::Percent(0),
            (None, 10) => Self::Percent(2),
            (None, 12 | 13) => Self::Fraction,
            // East Asian dates.
            (None, 27..=36 | 50..=58) => Self::Date,
            (None, _) => Self::Plain,
        }
    }

    fn of_code(code: &str) -> Self {
        let for_positives = code.split(';').next().unwrap_or_default();
        let unquoted: String = for_positives.split('"').step_by(2).collect();
        let is_bare = |c: char| "0#?,._)*- ".contains(c);
        if for_positives.eq_ignore_ascii_case("General") || matches!(for_positives, "@" | "") {
            Self::Plain
        } else if unquoted.contains('%') {
            Self::Percent(decimals(&unquoted, &['.']))
        } else if unquoted.contains("?/") {
            Self::Fraction
        } else if for_positives.chars().all(is_bare) && !for_positives.starts_with("00") {
            Self::Rounded(decimals(for_positives, &['.']))
        } else {
            Self::Decorated
        }
    }

    /// An ods cell has its type, and beside its `value` the text that is `shown`.
    pub fn of_ods(value_type: &str, value: &str, shown: &str) -> Self {
        let decimals = || decimals(shown, &['.', ',']);
        let is_bare = |c: char| c.is_ascii_digit() || ".,-".contains(c) || c.is_whitespace();
        match value_type {
            "date" | "time" => Self::Date,
            "percentage" => Self::Percent(decimals()),
            "currency" => Self::Decorated,
            _ if value_type != "float" || shown == value || shown.is_empty() => Self::Plain,
            _ if shown.contains('/') => Self::Fraction,
            _ if shown.chars().all(is_bare) && !shown.starts_with("00") => Self::Rounded(decimals()),
            _ => Self::Decorated,
        }
    }
}
