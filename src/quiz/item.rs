//! A question together with what counts as right for it.

use std::sync::Arc;

use super::amount::DecimalMark;
use super::spellings::{self, Accepted};
use crate::engine::game::question::{Question, choice_label};
use crate::util::random::{Rng, text_hash};

#[derive(Clone)]
pub struct Item {
    pub question: Question,
    pub accepted: Arc<Accepted>,
    /// Its numbers were drawn for a template.
    pub is_drawn: bool,
}

impl Item {
    /// The questions of one table, whose answers together decide whether case matters, and what a comma is.
    pub fn all(questions: &[Question]) -> Vec<Self> {
        Self::with_mark(questions, spellings::decimal_mark(questions))
    }

    pub fn with_mark(questions: &[Question], mark: DecimalMark) -> Vec<Self> {
        let item = |(question, accepted): (&Question, _)| Self {
            question: question.clone(),
            accepted: Arc::new(accepted),
            is_drawn: false,
        };
        questions.iter().zip(spellings::of_all(questions, mark)).map(item).collect()
    }

    /// The entries of a drop-down list: the choices, or else their letters. None if no one entry would be right.
    pub fn list(&self) -> Option<Vec<String>> {
        let (choices, bare) = (self.question.choices(), self.question.bare_choices());
        let letters: Vec<String> = (0..choices.len()).map(choice_label).collect();
        let is_short =
            |choice: &&str| choice.chars().count() <= MAX_LISTED_LENGTH && choice.chars().all(|c| c.len_utf16() == 1);
        let texts: Vec<&str> = if choices.is_empty() { bare } else { choices };
        let texts = texts.iter().all(is_short).then(|| texts.into_iter().map(String::from).collect());
        let has_right_one =
            |list: &Vec<String>| list.len() > 1 && list.iter().any(|entry| self.accepted.accepts(entry));
        texts.into_iter().chain([letters]).find(has_right_one)
    }
}

/// A list is as wide as its cell, which cuts off a longer choice.
const MAX_LISTED_LENGTH: usize = 20;

/// Random numbers that nobody can draw again without the answers, though the `seed` is known.
pub fn secret_rng(items: &[Item], seed: u64) -> Rng {
    let lines: Vec<String> = items.iter().map(|item| item.question.answers.join("|")).collect();
    Rng::new(seed ^ text_hash(&lines.join("\n")))
}
