//! What was guessed, and what is allowed but likely a mistake.

use std::fmt;

use super::error::{Place, Problem, Result};
use super::message::{Mention, Message};

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Something was guessed, or left out.
    Note,
    /// Something is allowed, but is likely a mistake.
    Warning,
}

/// For the notes that a host shows in another way, or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    General,
    UnusedSetting,
    Alternative,
    NoHeaders,
}

/// A note or a warning. It displays as its place and its message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) topic: Topic,
    pub(crate) place: Place,
    pub(crate) message: Message,
}

impl Diagnostic {
    /// Whether it is a note or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What it says, without the place.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// The sheet that it is about, if it is about one.
    pub fn sheet(&self) -> Option<&str> {
        self.place.sheet.as_deref()
    }

    /// The cell or range that it is about, if it is about one.
    pub fn cell(&self) -> Option<&str> {
        self.place.cell.as_deref()
    }

    pub(crate) fn note(message: impl Into<Message>) -> Self {
        Place::default().note(message)
    }

    pub(crate) fn warning(message: impl Into<Message>) -> Self {
        Place::default().warning(message)
    }

    pub(crate) fn about(self, topic: Topic) -> Self {
        Self { topic, ..self }
    }

    /// What it displays as, with each mention as `name` gives it.
    pub fn worded(&self, name: fn(&Mention) -> String) -> String {
        self.place.line(&self.message.worded(name))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Mention::to_string))
    }
}

/// Notes and warnings omit the file, since all those of a run are about its input.
impl Place {
    pub fn note(&self, message: impl Into<Message>) -> Diagnostic {
        let place = Self { file: None, ..self.clone() };
        Diagnostic { severity: Severity::Note, topic: Topic::General, place, message: message.into() }
    }

    pub fn warning(&self, message: impl Into<Message>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..self.note(message) }
    }
}

/// Collects notes, warnings and problems, so that all can be reported together.
#[derive(Debug, Default)]
pub(crate) struct Diagnostics {
    pub notes: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub problems: Vec<Problem>,
}

impl Diagnostics {
    /// Beyond this many, problems are only counted.
    const MAX_PROBLEMS: usize = 100;

    pub fn note(&mut self, message: impl Into<Message>) {
        self.add(Diagnostic::note(message));
    }

    pub fn add(&mut self, diagnostic: Diagnostic) {
        let list = if diagnostic.severity == Severity::Note { &mut self.notes } else { &mut self.warnings };
        if !list.contains(&diagnostic) {
            list.push(diagnostic);
        }
    }

    /// The notes, and then the warnings.
    pub fn into_listed(self) -> Vec<Diagnostic> {
        [self.notes, self.warnings].concat()
    }

    pub fn report(&mut self, problem: Problem) {
        if self.problems.len() < Self::MAX_PROBLEMS {
            self.problems.push(problem);
        } else if let Some(alike) = self.problems.iter_mut().rfind(|kept| kept.remedy() == problem.remedy()) {
            alike.count_one_more();
        }
    }

    /// Returns the value, or records the problem and returns `None`.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }
}
