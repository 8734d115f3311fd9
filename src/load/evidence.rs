//! The flags that select one reading of an input.

use crate::problem::Message;

/// A stable sort: items of equal weight keep their order.
pub fn sorted_descending<T>(mut readings: Vec<T>, weight: impl Fn(&T) -> f64) -> Vec<T> {
    readings.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    readings
}

/// Settings, each with its value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flags(pub Vec<(&'static str, String)>);

impl Flags {
    pub fn one(name: &'static str, value: impl ToString) -> Self {
        Self::default().with(name, value)
    }

    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.0.push((name, value.to_string()));
        self
    }

    pub fn message(&self) -> Message {
        let mentions = self.0.iter().map(|(name, value)| Message::setting(name, value));
        mentions.reduce(|all, next| all + " " + next).unwrap_or_default()
    }
}

/// The remedy for an input that has several readings.
pub fn choice_of(readings: impl Iterator<Item = Flags>) -> Message {
    const MAX_LISTED: usize = 6;
    let choices: Vec<Message> = readings.take(MAX_LISTED).map(|flags| flags.message()).collect();
    Message::from(if choices.len() == 1 { "add " } else { "choose one: " })
        + choices.into_iter().reduce(|list, next| list + ", " + next).unwrap_or_default()
}

/// An interpretation that was rejected, with the flags that select it.
#[derive(Debug)]
pub struct Alternative {
    /// Such as "it may be a Life board".
    pub what: String,
    pub flags: Flags,
}
