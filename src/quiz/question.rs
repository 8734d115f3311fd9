//! What a mystery picture is made from.

use crate::pixel::{Frame, Palette};
use crate::util::random::Rng;

#[derive(Clone)]
pub struct Question {
    pub text: String,
    /// Any one of these is right. There is at least one.
    pub answers: Vec<String>,
}

/// Between the choices in a question's text.
const CHOICE_GAP: &str = "    ";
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

impl Question {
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
}

#[derive(Clone)]
pub struct Mystery {
    pub questions: Vec<Question>,
    pub picture: Frame,
    pub palette: Palette,
    pub seed: u64,
}

impl Mystery {
    /// For each cell of the picture, the question that reveals it. Cells are dealt round-robin, a colour at a time, so
    /// each question gets an equal share of the whole and of every colour.
    pub fn shares(&self) -> Vec<usize> {
        let colours = self.picture.pixels();
        let mut rng = Rng::new(self.seed);
        let mut cells = rng.shuffled(colours.len());
        cells.sort_by_key(|&cell| colours[cell]);
        let mut shares = vec![0; colours.len()];
        for (cell, &question) in cells.into_iter().zip(rng.shuffled(self.questions.len()).iter().cycle()) {
            shares[cell] = question;
        }
        shares
    }
}
