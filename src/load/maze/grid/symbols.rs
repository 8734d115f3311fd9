//! Working out what each symbol and paint on a map means.

use std::collections::HashMap;

use super::census::{Census, Symbol};
use super::guess::{Guess, Tally, wall_number};
use crate::book::Format;
use crate::engine::maze::art::walls::key_colour;
use crate::engine::maze::level::Kind;
use crate::load::artwork::Artwork;
use crate::load::drawing::Drawing;
use crate::load::maze::legend::{Legend, Meaning};
use crate::load::reading::Reading;
use crate::pixel::Rgb;
use crate::problem::{Result, quoted};

const COMPASS: [&str; 4] = ["e>→", "sv↓", "w<←", "n^↑"];

impl Census {
    /// Gives every symbol its meaning: from a flag, or `LEGEND`, or the usual symbols, or its place on the map.
    pub fn interpret(
        &mut self,
        drawing: &Drawing<'_>,
        legend: &Legend,
        artwork: &Artwork,
        reading: &mut Reading<'_>,
    ) -> Result<()> {
        let settings = reading.settings;
        let flags = [
            (&settings.start, Kind::Start),
            (&settings.exit, Kind::Exit),
            (&settings.wall, Kind::Wall),
            (&settings.floor, Kind::Floor),
        ];
        let texts: std::collections::HashSet<&str> = self.symbols.iter().map(|symbol| &*symbol.text).collect();
        let names = |item: &str, symbol: &Symbol| match Rgb::parse(item).filter(|_| item.starts_with('#')) {
            Some(colour) => symbol.paint.unwrap_or(Rgb::WHITE) == colour,
            // If the map has a symbol in both cases, the case tells them apart.
            None => item == symbol.text || !texts.contains(item) && item.to_lowercase() == symbol.text.to_lowercase(),
        };
        let flagged = |symbol: &Symbol| {
            flags.iter().find(|(items, _)| items.iter().flatten().any(|item| names(item, symbol))).map(|flag| flag.1)
        };
        for (items, kind) in flags {
            if let Some(item) =
                items.iter().flatten().find(|item| !self.symbols.iter().any(|symbol| names(item, symbol)))
            {
                reading.findings.note(format!(
                    "--{kind} names {}, which is not on the map; give a cell's text, or its paint as #RRGGBB",
                    quoted(item)
                ));
            }
        }
        let is_replaced =
            |kind| kind != Kind::Floor && flags.iter().any(|(items, flag)| *flag == kind && items.is_some());
        let listed = |symbol: &Symbol| {
            legend
                .exactly(&symbol.text)
                .or_else(|| legend.get(&symbol.key()).filter(|_| !is_case_apart(symbol, legend, &texts)))
        };
        let told = |symbol: &Symbol| {
            flagged(symbol).map(Meaning::from).or_else(|| listed(symbol).filter(|meaning| !is_replaced(meaning.kind)))
        };
        let told: Vec<Option<Meaning>> = self.symbols.iter().map(told).collect();

        let guess = Guess::new(self, &told, artwork, reading.book.format == Format::Cub, is_replaced(Kind::Wall));
        guess.check_not_ambiguous(self, drawing)?;
        let meanings: Vec<_> = self
            .symbols
            .iter()
            .zip(&told)
            .map(|(symbol, told)| told.or_else(|| guess.meaning(symbol).filter(|m| !is_replaced(m.kind))))
            .collect();
        for (symbol, meaning) in self.symbols.iter_mut().zip(&meanings) {
            symbol.meaning = meaning.unwrap_or(symbol.meaning);
            if symbol.meaning.kind == Kind::Wall {
                symbol.meaning.texture = symbol.meaning.texture.or_else(|| wall_number(&symbol.text, artwork));
                let own = symbol.meaning.texture.and_then(|number| artwork.texture(number));
                // Our own starter maps colour each digit to match its wall.
                symbol.tint = symbol
                    .paint
                    .filter(|&paint| own.is_none() && paint != key_colour(symbol.meaning.texture.unwrap_or(1)));
            }
        }
        let mut unknown: Vec<usize> = (0..self.symbols.len()).filter(|&index| meanings[index].is_none()).collect();
        if !is_replaced(Kind::Start) {
            self.find_compass_start(&mut unknown, &guess.tallies, reading);
        }
        for symbol in self.symbols.iter_mut().filter(|symbol| symbol.meaning.kind == Kind::Start) {
            symbol.heading = symbol.heading.or(compass(&symbol.text));
        }
        guess.tell(self, &unknown, drawing.sheet, reading);
        Ok(())
    }

    /// With no other start, a lone compass letter is one. `S` with `E` is how people write a start and an end.
    fn find_compass_start(
        &mut self,
        unknown: &mut Vec<usize>,
        tallies: &HashMap<String, Tally>,
        reading: &mut Reading<'_>,
    ) {
        let is_lone = |symbol: &Symbol| compass(&symbol.text).is_some() && tallies[&symbol.key()].count == 1;
        if self.symbols.iter().any(|symbol| symbol.meaning.kind == Kind::Start) {
            return;
        }
        let lone: Vec<usize> = unknown.extract_if(.., |index| is_lone(&self.symbols[*index])).collect();
        let mut keys: Vec<String> = lone.iter().map(|&index| self.symbols[index].key()).collect();
        keys.sort();
        for index in lone {
            let symbol = &mut self.symbols[index];
            symbol.meaning = if keys == ["e", "s"] && symbol.key() == "e" { Kind::Exit } else { Kind::Start }.into();
        }
        if keys == ["e", "s"] {
            reading.findings.note("took S for the start and E for the exit");
        }
    }
}

fn is_case_apart(symbol: &Symbol, legend: &Legend, texts: &std::collections::HashSet<&str>) -> bool {
    [symbol.text.to_uppercase(), symbol.text.to_lowercase()]
        .iter()
        .any(|other| texts.contains(&**other) && legend.exactly(other).is_some())
}

fn compass(text: &str) -> Option<f64> {
    let letter = text.to_lowercase();
    COMPASS
        .iter()
        .position(|letters| letter.chars().count() == 1 && letters.contains(&letter))
        .map(|quarter| quarter as f64 * 90.0)
}
