//! What a mystery picture is made from.

use crate::pixel::{Frame, Palette};
use crate::random::Dice;

#[derive(Clone)]
pub struct Question {
    pub text: String,
    /// Any of them is right. There is at least one.
    pub answers: Vec<String>,
}

#[derive(Clone)]
pub struct Mystery {
    pub questions: Vec<Question>,
    pub picture: Frame,
    pub palette: Palette,
    pub seed: u64,
}

impl Mystery {
    /// For each cell of the picture, the question that reveals it. They are dealt out like cards, a colour at a time, so
    /// each question gets an equal share of the whole and of every colour.
    pub fn shares(&self) -> Vec<usize> {
        let colours = self.picture.pixels();
        let mut dice = Dice::new(self.seed);
        let mut cells = dice.shuffled(colours.len());
        cells.sort_by_key(|&cell| colours[cell]);
        let mut shares = vec![0; colours.len()];
        for (cell, &question) in cells.into_iter().zip(dice.shuffled(self.questions.len()).iter().cycle()) {
            shares[cell] = question;
        }
        shares
    }
}
