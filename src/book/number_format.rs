//! Number formats, for a number that displays differently from its stored value.

use std::collections::HashMap;

use crate::util::guard::guarded;

/// A cell's text is always the bare number: a date's count of days, or 0.5 for 50%.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum NumberFormat {
    #[default]
    General,
    /// A date or a time.
    Date,
    /// Such as `0.00%`.
    Code(Box<str>),
    /// An ods cell comes with the text that it shows.
    Shown(Box<str>),
}

impl NumberFormat {
    /// `codes` are the workbook's custom formats, by id. Most dates are detected by calamine instead.
    pub fn of_id(id: u32, codes: &HashMap<u32, String>) -> Self {
        let code = match (codes.get(&id), id) {
            (Some(code), _) => code,
            // These take their currency from the reader's machine.
            (None, 5 | 6 | 41 | 42) => "#,##0",
            (None, 7 | 8 | 43 | 44) => "#,##0.00",
            // East Asian dates.
            (None, 27..=36 | 50..=58) => return Self::Date,
            (None, _) => ssfmt::format_code_from_id(id).unwrap_or_default(),
        };
        if code.eq_ignore_ascii_case("General") || matches!(code, "@" | "") {
            Self::General
        } else {
            Self::Code(code.into())
        }
    }

    /// From an ods cell's type, stored `value` and `shown` text.
    pub fn of_ods(value_type: &str, value: &str, shown: &str) -> Self {
        match value_type {
            "date" | "time" => Self::Date,
            "float" | "percentage" | "currency" if shown != value => Self::Shown(shown.into()),
            _ => Self::General,
        }
    }

    /// The formatted number, without padding. None for a general or date format, or if no digit shows.
    pub fn shown(&self, number: f64) -> Option<String> {
        let padded = match self {
            Self::General | Self::Date => return None,
            Self::Shown(text) => text.to_string(),
            Self::Code(code) => guarded(|| ssfmt::format_default(number, code)).ok()?,
        };
        let shown = padded.split_whitespace().collect::<Vec<_>>().join(" ").replace("/ ", "/");
        shown.contains(|c: char| c.is_ascii_digit()).then_some(shown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_shows_as_its_format_says() {
        let accounting = r#"_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)"#;
        for (number, code, wanted) in [
            (0.125, "0.00%", Some("12.50%")),
            (1221.5892, r##""$"#,##0.00"##, Some("$1,221.59")),
            (5.0, "[$£-809]0.00", Some("£5.00")),
            (3.5, r"#,##0.00\ [$€-407]", Some("3.50 €")),
            (2.5, "0", Some("3")),
            (0.75, "# ??/??", Some("3/4")),
            (1.5, "# ?/?", Some("1 1/2")),
            (7.0, "000", Some("007")),
            (5.0, r#"0" cm""#, Some("5 cm")),
            (0.0, accounting, None),
            (7.0, ";;;", Some("7")),
        ] {
            assert_eq!(NumberFormat::Code(code.into()).shown(number).as_deref(), wanted, "{code}");
        }
    }
}
