//! Telling walls from floor among the symbols that nobody explained, by where they lie.

use super::census::{Census, Symbol};
use std::collections::HashMap;

use crate::book::{Sheet, whole_number};
use crate::engine::maze::art::walls::WALLS;
use crate::engine::maze::level::Kind;
use crate::load::artwork::Artwork;
use crate::load::drawing::Drawing;
use crate::load::maze::legend::Meaning;
use crate::load::reading::{Reading, named_range};
use crate::problem::{Fault, Result, counted};

/// What the symbols with one text have in common; for paint alone, those with one paint.
#[derive(Default, Clone, Copy)]
pub struct Tally {
    pub count: usize,
    on_outline: usize,
}

pub fn wall_number(text: &str, artwork: &Artwork) -> Option<usize> {
    whole_number(text)
        .map(|number| number as usize)
        .filter(|&number| (1..=WALLS.len()).contains(&number) || artwork.texture(number).is_some())
}

/// What the symbols that nobody explained seem to be.
pub struct Guess<'a> {
    artwork: &'a Artwork,
    is_cub: bool,
    pub tallies: HashMap<String, Tally>,
    walls: Vec<String>,
    floors: Vec<String>,
    /// Symbols that fill much of a map with no outline, and could be anything.
    doubtful: Vec<String>,
}

impl<'a> Guess<'a> {
    pub fn new(
        census: &Census,
        told: &[Option<Meaning>],
        artwork: &'a Artwork,
        is_cub: bool,
        has_wall_flag: bool,
    ) -> Self {
        let mut guess =
            Self { artwork, is_cub, tallies: HashMap::new(), walls: vec![], floors: vec![], doubtful: vec![] };
        for symbol in &census.symbols {
            let tally = guess.tallies.entry(symbol.key()).or_default();
            *tally = Tally { count: tally.count + symbol.count, on_outline: tally.on_outline + symbol.on_outline };
        }
        let is_sure_wall = |symbol: &Symbol, told: &Option<Meaning>| {
            told.map_or(guess.is_usual_wall(symbol), |told| told.kind == Kind::Wall)
        };
        let has_sure_walls =
            census.symbols.iter().zip(told).any(|(symbol, told)| is_sure_wall(symbol, told) && symbol.count > 1);
        let open = census
            .symbols
            .iter()
            .zip(told)
            .filter(|(symbol, told)| told.is_none() && !symbol.is_blank() && !guess.is_usual_wall(symbol));
        let mut open: Vec<(String, &Symbol)> = open.map(|(symbol, _)| (symbol.key(), symbol)).collect();
        open.sort_by(|a, b| a.0.cmp(&b.0));
        open.dedup_by(|a, b| a.0 == b.0);

        let (area, tally) = (census.rect.area(), |key: &String| guess.tallies[key]);
        let is_wallish = |key: &str| ["x", "w", "m", "*", "+", "-", "|", "@", "%"].contains(&key);
        let is_floor = |(symbol, told): (&Symbol, &Option<Meaning>)| {
            told.map_or(symbol.is_blank(), |told| told.kind == Kind::Floor)
        };
        let blanks: usize =
            census.symbols.iter().zip(told).filter(|&pair| is_floor(pair)).map(|(symbol, _)| symbol.count).sum();
        let mut floors = vec![];
        if blanks * 10 < area {
            // With hardly a blank cell the floor has a symbol too: the one that keeps most away from the outline.
            let bulk = open.iter().filter(|(key, _)| tally(key).count * 8 >= area && !is_wallish(key));
            floors.extend(
                bulk.min_by_key(|(key, _)| tally(key).on_outline * 1000 / tally(key).count.max(1))
                    .map(|(key, _)| key.clone()),
            );
        }
        if guess.tallies.get("p").is_some_and(|p| p.count >= 6 || p.count >= 3 && p.count * 3 > blanks) {
            floors.push("p".into());
        }
        let drawn_outline: usize =
            census.symbols.iter().filter(|symbol| !symbol.is_blank()).map(|symbol| symbol.on_outline).sum();
        let forms_outline = |key: &String| tally(key).on_outline >= 3 && tally(key).on_outline * 7 >= drawn_outline;
        let is_wall = |key: &String| forms_outline(key) || is_wallish(key) && !has_sure_walls && tally(key).count >= 3;
        open.retain(|(key, _)| !floors.contains(key));
        let mut walls: Vec<String> = open.iter().filter(|(key, _)| is_wall(key)).map(|(key, _)| key.clone()).collect();
        let is_painted = open.iter().any(|(key, symbol)| symbol.text.is_empty() && walls.contains(key))
            || walls.is_empty() && !has_sure_walls;
        // Where paint makes the walls, a line of another colour is one too; a few odd cells of it are markers.
        let outline_walls: usize = walls.iter().map(|key| tally(key).count).sum();
        let is_line = |symbol: &Symbol| {
            symbol.joined >= 2 && symbol.joined * 2 >= symbol.count && symbol.count * 25 >= outline_walls
        };
        let is_painted_wall =
            |symbol: &Symbol| symbol.text.is_empty() && is_painted && (is_line(symbol) || symbol.on_outline >= 3);
        walls.extend(
            open.iter().filter(|(key, symbol)| is_painted_wall(symbol) && !is_wall(key)).map(|(key, _)| key.clone()),
        );

        let perimeter = 2 * (census.rect.width() + census.rect.height());
        let is_doubtful = |(key, symbol): &&(String, &Symbol)| {
            !walls.contains(key)
                && !symbol.text.is_empty()
                && tally(key).count >= 10
                && symbol.joined * 2 >= symbol.count
        };
        let doubtful = open
            .iter()
            .filter(|_| drawn_outline * 4 < perimeter * 3 && !has_wall_flag && !is_cub)
            .filter(is_doubtful)
            .map(|(_, symbol)| symbol.text.clone())
            .collect();
        walls.retain(|_| !has_wall_flag && !is_cub);
        (guess.walls, guess.floors, guess.doubtful) = (walls, floors, doubtful);
        guess
    }

    fn is_usual_wall(&self, symbol: &Symbol) -> bool {
        let is_block =
            |text: &str| !text.is_empty() && text.chars().all(|c| ('\u{2500}'..='\u{259F}').contains(&c) && c != '░');
        match self.is_cub {
            true => symbol.text == "1",
            false => {
                wall_number(&symbol.text, self.artwork).is_some()
                    || is_block(&symbol.text)
                    || ["#", "wall", "true"].contains(&&*symbol.text.to_lowercase())
            }
        }
    }

    pub fn check_not_ambiguous(&self, census: &Census, drawing: &Drawing<'_>) -> Result<()> {
        let Some(first) = census.symbols.iter().find(|symbol| self.doubtful.first() == Some(&symbol.text)) else {
            return Ok(());
        };
        let cause = format!(
            "the map has no wall round it, so there is no telling whether {} are walls",
            self.doubtful[..self.doubtful.len().min(8)].join(", ")
        );
        let common =
            census.symbols.iter().filter(|symbol| !symbol.is_blank() && !symbol.text.is_empty() && symbol.count >= 10);
        let all = common.map(|symbol| &*symbol.text).take(8).collect::<Vec<_>>().join(",");
        Err(drawing.sheet.place().cell(first.first).problem(
            Fault::Ambiguous,
            cause,
            format!("name those that are, like this: --wall \"{all}\""),
        ))
    }

    /// None for a symbol that has no meaning.
    pub fn meaning(&self, symbol: &Symbol) -> Option<Meaning> {
        let key = symbol.key();
        let kind = match () {
            () if symbol.is_blank() || self.floors.contains(&key) => Kind::Floor,
            () if self.is_usual_wall(symbol) || self.walls.contains(&key) => Kind::Wall,
            () => Kind::of_letter(&key).or(Kind::of_word(&key))?,
        };
        Some(kind.into())
    }

    /// Says in one line each what was taken for walls, and what for floor.
    pub fn tell(&self, census: &Census, unknown: &[usize], sheet: &Sheet, reading: &mut Reading<'_>) {
        let list = |symbols: &mut dyn Iterator<Item = &Symbol>| {
            let mut seen = std::collections::HashSet::new();
            let symbols: Vec<&Symbol> = symbols.filter(|symbol| seen.insert(symbol.key())).collect();
            let names = symbols.iter().take(8).map(|symbol| {
                format!(
                    "{} ({}, from {})",
                    symbol.name(),
                    counted(self.tallies[&symbol.key()].count, "cell"),
                    named_range(sheet, symbol.first)
                )
            });
            let more = (symbols.len() > 8).then(|| format!("and {} more", symbols.len() - 8));
            Some(names.chain(more).collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
        };
        let among = |keys: &[String], kind| {
            list(
                &mut census.symbols.iter().filter(|symbol| symbol.meaning.kind == kind && keys.contains(&symbol.key())),
            )
        };
        let has_painted_walls =
            census.symbols.iter().any(|symbol| symbol.text.is_empty() && symbol.meaning.kind == Kind::Wall);
        let mut strangers = unknown
            .iter()
            .map(|&index| &census.symbols[index])
            .filter(|symbol| has_painted_walls || !symbol.text.is_empty());
        let lines = [
            among(&self.walls, Kind::Wall).map(|list| format!("took for walls: {list}; --wall changes that")),
            among(&self.floors, Kind::Floor).map(|list| format!("took for floor: {list}; --floor changes that")),
            list(&mut strangers)
                .map(|list| format!("no meaning, so floor: {list}; --wall, --start, --exit or LEGEND gives one")),
        ];
        lines.into_iter().flatten().for_each(|line| reading.findings.note(line));
    }
}
