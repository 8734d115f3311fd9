//! A question, as a lesson or a game asks it.

use std::sync::Arc;

use crate::engine::moves::Marks;

#[derive(Clone, Debug, Default)]
pub struct Question {
    pub text: String,
    /// Any one of these is right. There is at least one.
    pub answers: Vec<String>,
    /// Shown after a wrong answer. It may be empty.
    pub hint: String,
}

/// Between the choices in a question's text.
const CHOICE_GAP: &str = "    ";
/// Between choices that have no letters, because they are letters themselves.
const BARE_CHOICE_GAP: &str = "  /  ";
/// Choices that are longer than this in all get a line each.
const MAX_CHOICES_ON_A_LINE: usize = 48;

/// `A` for the first choice, and so on.
pub fn choice_label(index: usize) -> String {
    ('A'..='Z').nth(index).unwrap_or('?').into()
}

/// A question's text with its choices under it, each after its letter.
pub fn with_choices(text: &str, choices: &[String]) -> String {
    let labelled: Vec<String> =
        (0..).zip(choices).map(|(index, choice)| format!("{}) {choice}", choice_label(index))).collect();
    let line_break = if labelled.join(CHOICE_GAP).chars().count() > MAX_CHOICES_ON_A_LINE { "\n" } else { "" };
    // The spaces remain when a text field on the page drops the line breaks.
    format!("{text} \n{}", labelled.join(&format!("{CHOICE_GAP}{line_break}")))
}

/// A question's text with choices that need no letters.
pub fn with_bare_choices(text: &str, choices: &[String]) -> String {
    format!("{text} \n{}", choices.join(BARE_CHOICE_GAP))
}

impl Question {
    /// The choices that [`with_bare_choices`] put in the question's text.
    pub fn bare_choices(&self) -> Vec<&str> {
        let last_line = self.text.rsplit_once('\n').map_or("", |(_, line)| line);
        if last_line.contains(BARE_CHOICE_GAP) { last_line.split(BARE_CHOICE_GAP).collect() } else { vec![] }
    }

    /// The choices that [`with_choices`] put in the question's text.
    pub fn choices(&self) -> Vec<&str> {
        let Some(start) = self.text.rfind("A) ") else { return vec![] };
        let labelled = self.text[start..].split(CHOICE_GAP).enumerate();
        labelled
            .map_while(|(index, choice)| choice.trim_start().strip_prefix(&format!("{}) ", choice_label(index))))
            .collect()
    }

    /// Whether an answer is the letter of one of the question's choices.
    pub fn is_label(&self, answer: &str) -> bool {
        (0..self.choices().len()).any(|index| choice_label(index) == answer)
    }

    /// The answers as they are typed in one cell, with bars between.
    pub fn answer_cell(&self) -> String {
        self.answers.iter().map(|answer| answer.replace('|', "\\|")).collect::<Vec<_>>().join("|")
    }

    /// What a game shows beside its picture at a stage of this question.
    pub fn shown_at(&self, stage: i64) -> String {
        match stage {
            LOCKED => "This has a question for you. Press e to be asked.".into(),
            ASKING => self.text.clone(),
            WRONG if self.hint.is_empty() => "✗ That is not right. Press e to be asked again.".into(),
            WRONG => format!("{}\nHint: {}", Self::default().shown_at(WRONG), self.hint),
            RIGHT => "✓ Right!".into(),
            _ => String::new(),
        }
    }
}

/// Stages of a question in a game.
pub const QUIET: i64 = 0;
/// The player has walked into something that has a question.
pub const LOCKED: i64 = 1;
pub const ASKING: i64 = 2;
pub const WRONG: i64 = 3;
pub const RIGHT: i64 = 4;

/// The question that the player is at.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prompt<N> {
    pub stage: N,
    /// Its number in the story, from 1.
    pub question: N,
}

/// Marks an answer against each of a game's questions. The rules of marking are in `quiz`, above the engine.
#[derive(Clone)]
pub struct Marker(pub Arc<dyn Fn(&str) -> Marks + Send + Sync>);

impl std::fmt::Debug for Marker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Marker")
    }
}
