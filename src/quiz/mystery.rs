//! What a mystery picture is made from.

use super::item::Item;
use crate::pixel::{Frame, Palette};
use crate::util::random::Rng;

pub struct Mystery<'a> {
    pub items: &'a [Item],
    pub picture: &'a Frame,
    pub palette: &'a Palette,
    pub seed: u64,
    pub title: Option<&'a str>,
    pub pupil: Option<&'a str>,
}

impl Mystery<'_> {
    /// For each cell of the picture, the question that reveals it. Cells are dealt round-robin, a colour at a time, so
    /// each question gets an equal share of the whole and of every colour.
    pub fn shares(&self, rng: &mut Rng) -> Vec<usize> {
        let colours = self.picture.pixels();
        let mut cells = rng.shuffled(colours.len());
        cells.sort_by_key(|&cell| colours[cell]);
        let mut shares = vec![0; colours.len()];
        for (cell, &question) in cells.into_iter().zip(rng.shuffled(self.items.len()).iter().cycle()) {
            shares[cell] = question;
        }
        shares
    }
}
