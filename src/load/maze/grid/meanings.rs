//! Resolving each symbol's meaning under one set of flags: from a flag, `LEGEND`, a key, the standard symbols, or its
//! position. Nothing here has side effects, so several sets of flags can be tried.

use std::collections::HashSet;

use super::census::{Census, Symbol};
use super::guess::Guess;
use crate::engine::maze::Letter;
use crate::engine::maze::level::Kind;
use crate::load::artwork::Artwork;
use crate::load::maze::legend::{Legend, Meaning};
use crate::load::options::SymbolOptions;

/// Everything but the flags that determines the symbols' meanings.
pub struct Resolver<'a> {
    pub census: &'a Census,
    legend: &'a Legend,
    artwork: Option<&'a Artwork>,
    is_cub: bool,
    /// Symbol indices explained by a key beside the map, or by `--symbol-meanings`.
    keyed: &'a [(usize, Kind)],
    texts: HashSet<&'a str>,
}

pub struct Meanings<'a> {
    /// None for a symbol that has no meaning, and so is floor.
    pub of_symbol: Vec<Option<Meaning>>,
    pub guess: Guess<'a>,
}

impl Meanings<'_> {
    pub fn kind(&self, symbol: usize) -> Kind {
        self.of_symbol[symbol].map_or(Kind::Floor, |meaning| meaning.kind)
    }

    pub fn is_wall(&self, symbol: usize) -> bool {
        self.kind(symbol) == Kind::Wall
    }
}

impl<'a> Resolver<'a> {
    pub fn new(
        census: &'a Census,
        legend: &'a Legend,
        artwork: Option<&'a Artwork>,
        is_cub: bool,
        keyed: &'a [(usize, Kind)],
    ) -> Self {
        Self {
            census,
            legend,
            artwork,
            is_cub,
            keyed,
            texts: census.symbols.iter().map(|symbol| &*symbol.text).collect(),
        }
    }

    /// A symbol's meaning on `LEGEND`. Case is ignored, unless the two cases stand for different things.
    pub fn listed(&self, symbol: &Symbol) -> Option<Meaning> {
        let is_case_apart = || {
            let cases = [symbol.text.to_uppercase(), symbol.text.to_lowercase()];
            let is_usual_letter = Letter::all().any(|letter| letter.text == symbol.text);
            let is_used =
                |other: &str| self.texts.contains(other) || is_usual_letter && self.legend.is_used_on_a_level(other);
            let is_only_start = symbol.text == "P" && symbol.count == 1 && !self.legend.has_start();
            is_only_start || cases.iter().any(|other| is_used(other) && self.legend.exactly(other).is_some())
        };
        self.legend.exactly(&symbol.text).or_else(|| self.legend.get(&symbol.key()).filter(|_| !is_case_apart()))
    }

    fn explicit(&self, number: usize, named: &SymbolOptions) -> Option<Meaning> {
        let symbol = &self.census.symbols[number];
        let flagged = named.items().find(|(item, _)| self.census.names(item, symbol)).map(|(_, kind)| kind.into());
        let keyed = || self.keyed.iter().find(|(own, _)| *own == number).map(|&(_, kind)| kind.into());
        flagged.or_else(|| self.listed(symbol).or_else(keyed).filter(|meaning| !named.replaces(meaning.kind)))
    }

    pub fn meanings(&self, named: &SymbolOptions) -> Meanings<'a> {
        let symbols = &self.census.symbols;
        let explicit: Vec<Option<Meaning>> = (0..symbols.len()).map(|number| self.explicit(number, named)).collect();
        let guess = Guess::new(self.census, &explicit, self.artwork, self.is_cub, named);
        let guessed = |symbol| guess.meaning(symbol).filter(|meaning| !named.replaces(meaning.kind));
        let of_symbol =
            symbols.iter().zip(explicit).map(|(symbol, explicit)| explicit.or_else(|| guessed(symbol))).collect();
        Meanings { of_symbol, guess }
    }
}
