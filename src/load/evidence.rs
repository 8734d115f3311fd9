//! Scoring the interpretations of an input, and the flags that select one.

use crate::problem::Message;

/// Weighted facts for an interpretation. A negative weight counts against it.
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

    /// The facts with the highest positive weights, as one line.
    pub fn reasons(&self) -> String {
        const MIN_REPORTED_WEIGHT: f64 = 1.0;
        let facts = sorted_descending(self.0.clone(), |&(_, weight)| weight);
        let reported = facts.iter().filter(|(_, weight)| *weight >= MIN_REPORTED_WEIGHT).map(|(fact, _)| *fact);
        reported.collect::<Vec<_>>().join("; ")
    }
}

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

/// An interpretation that was rejected, with the flags that select it.
#[derive(Debug)]
pub struct Alternative {
    /// Such as "it may be a Life board".
    pub what: String,
    pub flags: Flags,
}
