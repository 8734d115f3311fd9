//! How a sheet shows a number, where that is not how we read it.

/// A cell's text is always the bare number: a date's count of days, or 0.5 for 50%.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NumberStyle {
    #[default]
    Plain,
    /// Or a time.
    Date,
    Percent,
    Fraction,
    Money,
}

impl NumberStyle {
    /// `code` is that of a custom format. Most dates are not known by this, since calamine tells them by itself.
    pub fn of_format(id: u32, code: Option<&str>) -> Self {
        let is_currency = |c: char| matches!(c, '$' | '£' | '¥' | '\u{20A0}'..='\u{20C0}');
        match (code, id) {
            (Some(code), _) if code.split('"').step_by(2).any(|unquoted| unquoted.contains('%')) => Self::Percent,
            (Some(code), _) if code.contains("?/") => Self::Fraction,
            // `[$-409]` names only a language.
            (Some(code), _) if code.replace("[$-", "").contains(is_currency) => Self::Money,
            (Some(_), _) => Self::Plain,
            (None, 5..=8 | 42 | 44) => Self::Money,
            (None, 9 | 10) => Self::Percent,
            (None, 12 | 13) => Self::Fraction,
            // East Asian dates.
            (None, 27..=36 | 50..=58) => Self::Date,
            (None, _) => Self::Plain,
        }
    }

    pub fn of_ods_type(value_type: &str) -> Self {
        match value_type {
            "date" | "time" => Self::Date,
            "percentage" => Self::Percent,
            "currency" => Self::Money,
            _ => Self::Plain,
        }
    }
}
