//! The engine's [`Layer`] as a formula: one text, with a character for each place.

use super::{BoolExpr, IntExpr, Pool};
use crate::engine::calc::Layer;
use crate::expr::{Num, Text, text};

/// Piece 0. From here to `~`, the characters are ASCII, which `CODE` reads alike everywhere, and none is a quote.
const FIRST_CHARACTER: u8 = b'#';
pub const MAX_PIECES: usize = (b'~' - FIRST_CHARACTER) as usize + 1;

#[derive(Clone)]
pub struct TextLayer<'a> {
    pub pool: &'a Pool,
    pub text: Text,
}

pub fn character(piece: u32) -> Text {
    text(char::from(FIRST_CHARACTER + piece as u8).to_string())
}

pub fn character_of(piece: &Num) -> Text {
    (piece + f64::from(FIRST_CHARACTER)).character()
}

impl<'a> TextLayer<'a> {
    fn part(&self, [first, count]: [IntExpr<'a>; 2]) -> Text {
        self.text.mid((first + 1).expr(), count.expr())
    }

    fn overwritten_if(self, test: BoolExpr<'a>, [first, count]: [IntExpr<'a>; 2], new: &Text) -> Self {
        let changed = self.text.replace_part(&(first + 1).expr(), &count.expr(), new);
        match test {
            BoolExpr::Known(false) => self,
            _ => Self { text: test.expr().choose(changed, self.text), ..self },
        }
    }
}

impl<'a> Layer<IntExpr<'a>> for TextLayer<'a> {
    fn get(&self, place: IntExpr<'a>) -> IntExpr<'a> {
        self.pool.integer(self.part([place, 1.into()]).code() - f64::from(FIRST_CHARACTER))
    }

    fn count(&self, span: [IntExpr<'a>; 2], piece: u32) -> IntExpr<'a> {
        span[1] - self.pool.integer(self.part(span).replace(character(piece), "").length())
    }

    fn with_if(self, test: BoolExpr<'a>, place: IntExpr<'a>, piece: u32) -> Self {
        self.overwritten_if(test, [place, 1.into()], &character(piece))
    }

    fn replaced_if(self, test: BoolExpr<'a>, span: [IntExpr<'a>; 2], old: u32, new: u32) -> Self {
        let part = self.part(span).replace(character(old), character(new));
        self.overwritten_if(test, span, &part)
    }

    fn copied_if(self, test: BoolExpr<'a>, span: [IntExpr<'a>; 2], from: &Self) -> Self {
        self.overwritten_if(test, span, &from.part(span))
    }

    fn filled_if(self, test: BoolExpr<'a>, span: [IntExpr<'a>; 2], piece: u32) -> Self {
        self.overwritten_if(test, span, &character(piece).repeated(span[1].expr()))
    }
}
