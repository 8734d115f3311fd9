//! A cell's literal value.

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Empty,
    Number(f64),
    Text(Box<str>),
    Boolean(bool),
}

impl Value {
    /// A number if it round-trips, or else text, so that the code `0011` keeps its zeros. Never a formula.
    pub fn typed(text: &str) -> Self {
        /// The precision of a spreadsheet's numbers.
        const MAX_DIGITS: usize = 15;
        match text.parse::<f64>() {
            Ok(number) if number.is_finite() && text.len() <= MAX_DIGITS && (number + 0.0).to_string() == text => {
                Self::Number(number)
            }
            _ => text.into(),
        }
    }

    /// As [`Self::typed`], but a number may have any count of digits, and may be `-0`.
    pub fn exact(text: &str) -> Self {
        // An imported level has many thousands of whole numbers, which are much quicker to spell.
        if let Some(whole) = text.parse::<i32>().ok().filter(|&whole| itoa::Buffer::new().format(whole) == text) {
            return Self::Number(whole.into());
        }
        match text.parse::<f64>() {
            Ok(number) if number.is_finite() && number.to_string() == text => Self::Number(number),
            _ => text.into(),
        }
    }

    /// For a colour or a state, where 0 is left blank.
    pub fn unless_zero(number: u8) -> Self {
        if number == 0 { Self::Empty } else { Self::Number(number.into()) }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text.into()) }
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Empty => Ok(()),
            // Most are whole, and those are much quicker to spell.
            Self::Number(number) if f64::from(*number as i32) == *number => (*number as i32).fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Boolean(truth) => f.write_str(if *truth { "TRUE" } else { "FALSE" }),
        }
    }
}
