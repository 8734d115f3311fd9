//! Weighing the ways to read something, and naming the flags that give one of them.

use crate::problem::Message;

/// What speaks for a reading, or with a weight below 0 against it.
#[derive(Clone, Debug, Default)]
pub struct Evidence(Vec<(&'static str, f64)>);

impl Evidence {
    #[must_use]
    pub fn and(mut self, fact: &'static str, weight: f64) -> Self {
        self.0.push((fact, weight));
        self
    }

    #[must_use]
    pub fn and_if(self, condition: bool, fact: &'static str, weight: f64) -> Self {
        if condition { self.and(fact, weight) } else { self }
    }

    pub fn weight(&self) -> f64 {
        self.0.iter().map(|(_, weight)| weight).sum()
    }

    /// The facts that count most in its favour.
    pub fn reasons(&self) -> String {
        const MIN_REPORTED_WEIGHT: f64 = 1.0;
        let facts = sorted_descending(self.0.clone(), |&(_, weight)| weight);
        let reported = facts.iter().filter(|(_, weight)| *weight >= MIN_REPORTED_WEIGHT).map(|(fact, _)| *fact);
        reported.collect::<Vec<_>>().join("; ")
    }
}

/// Those of equal weight keep their order.
pub fn sorted_descending<T>(mut readings: Vec<T>, weight: impl Fn(&T) -> f64) -> Vec<T> {
    readings.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    readings
}

/// Settings, each with its value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flags(pub Vec<(&'static str, String)>);

impl Flags {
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

/// A reading that was not taken.
#[derive(Debug)]
pub struct OtherReading {
    /// Such as "it may be a Life board".
    pub what: String,
    pub flags: Flags,
}
