//! The symbol table for a world's grids, so that a compiled workbook can show them and read them back.

use std::collections::HashMap;

use super::geometry::grid::Square;
use super::level::Kind;
use crate::engine::game::story::{InteractionId, NO_INTERACTION};

/// A longer text does not fit a cell of a map.
const MAX_SYMBOL: usize = 12;
/// Separates the symbols in the list that formulas search.
pub const SEPARATOR: char = '¦';

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Meaning {
    pub kind: Kind,
    /// For a wall or a door.
    pub surface: Option<u16>,
    /// For a thing: its texture's number on `TEXTURES`.
    pub texture: Option<usize>,
    pub interaction: InteractionId,
}

impl From<Kind> for Meaning {
    fn from(kind: Kind) -> Self {
        Self { kind, surface: None, texture: None, interaction: NO_INTERACTION }
    }
}

impl Meaning {
    pub fn square(self) -> Square {
        match self.surface {
            Some(surface) => Square::wall(surface, self.kind == Kind::Door),
            None if self.kind.is_solid(self.interaction) => Square::OBSTACLE,
            None => Square::FLOOR,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Symbol {
    pub text: String,
    pub meaning: Meaning,
    /// For a thing. Set when the art is built.
    pub sprite: usize,
}

impl Symbol {
    /// Whether a game's rules take it for plain, empty floor. Any other letter on the floor may mean something to them.
    pub fn is_plain_floor(&self) -> bool {
        self.meaning.kind == Kind::Start || self.meaning.kind == Kind::Floor && ["", ".", "0"].contains(&&*self.text)
    }
}

/// Symbol 0 is the blank cell.
#[derive(Clone)]
pub struct Alphabet {
    pub symbols: Vec<Symbol>,
    /// Symbol numbers, by requested text and meaning.
    numbers: HashMap<(String, Meaning), u32>,
}

impl Default for Alphabet {
    fn default() -> Self {
        let blank = Symbol { text: String::new(), meaning: Kind::Floor.into(), sprite: 0 };
        Self { symbols: vec![blank], numbers: HashMap::new() }
    }
}

impl Alphabet {
    /// Interns a symbol. If its text is taken or cannot be typed, [`Self::name_the_rest`] names it later.
    pub fn number(&mut self, text: &str, meaning: Meaning) -> u32 {
        let can_be_typed = (1..=MAX_SYMBOL).contains(&text.chars().count())
            && !text.contains(|c: char| c == SEPARATOR || c.is_whitespace());
        if let Some(&number) = self.numbers.get(&(text.to_owned(), meaning)) {
            return number;
        }
        let is_usable = can_be_typed && self.symbols.iter().all(|known| known.text != text);
        let synonym = self.with_meaning(meaning).filter(|_| !is_usable);
        let number = synonym.unwrap_or_else(|| self.push(if is_usable { text } else { "" }, meaning));
        self.numbers.insert((text.to_owned(), meaning), number);
        number
    }

    /// Adds a symbol, even if another has the same meaning.
    pub fn push(&mut self, text: &str, meaning: Meaning) -> u32 {
        self.symbols.push(Symbol { text: text.to_owned(), meaning, sprite: 0 });
        self.symbols.len() as u32 - 1
    }

    /// Adds an unused symbol, unless its text is taken. The comparison ignores case unless `minds_case` is set.
    pub fn offer(&mut self, text: &str, meaning: Meaning, minds_case: bool) {
        let is_reserved = if minds_case { self.symbols.iter().any(|known| known.text == text) } else { self.has(text) };
        if !is_reserved {
            self.number(text, meaning);
        }
    }

    fn has(&self, text: &str) -> bool {
        self.symbols.iter().any(|known| known.text.to_lowercase() == text.to_lowercase())
    }

    pub fn with_meaning(&self, meaning: Meaning) -> Option<u32> {
        self.symbols.iter().position(|known| known.meaning == meaning).map(|number| number as u32)
    }

    /// Generates a name, such as `w1` for a wall, for each unnamed symbol.
    pub fn name_the_rest(&mut self) {
        for number in 1..self.symbols.len() {
            let letter = match self.symbols[number].meaning.kind {
                _ if !self.symbols[number].text.is_empty() => continue,
                Kind::Wall => 'w',
                Kind::Door => 'd',
                Kind::Start => 'p',
                _ => 't',
            };
            let mut names = (1..).map(|count| format!("{letter}{count}"));
            self.symbols[number].text = names.find(|name| !self.has(name)).unwrap_or_default();
        }
    }
}
