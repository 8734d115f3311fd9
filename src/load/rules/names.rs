//! What the names in a game's rules stand for: counters, kinds of cell, and places.

use super::parser::{Complaint, Names};
use crate::book::{At, Rect, same_name};
use crate::engine::game::rulebook::{Action, Class, Counter, FLOOR};
use crate::engine::game::story::SHOTGUN;
use crate::load::story::StoryBuilder;
use crate::problem::quoted;
use crate::util::extend_distinct;

/// Each is three cells or more in every turn.
pub const MAX_COUNTERS: usize = 40;
const BUILT_IN: [(&str, Counter); 6] = [
    ("health", Counter::Health),
    ("lives", Counter::Lives),
    ("ammo", Counter::Ammo),
    ("damage", Counter::Damage),
    ("turn", Counter::Turn),
    ("level", Counter::Level),
];

/// One of a board's pieces, as rules know it.
pub struct PieceNames {
    pub symbol: String,
    /// Its own name, if it has one, and its kind.
    pub names: Vec<String>,
    /// To rules, it is this piece.
    pub counts_as: u32,
    pub is_monster: bool,
    pub is_thing: bool,
    /// The player cannot walk into it.
    pub blocks: bool,
    /// It is a tile world's ground, which stays as it is.
    pub is_fixed: bool,
}

/// A map, as a place to go to.
pub struct MapCells {
    pub sheet: String,
    pub range: Rect,
    /// For each cell, in reading order.
    pub is_wall: Vec<bool>,
}

/// What a game has for its rules to name.
pub struct GameNames {
    pub pieces: Vec<PieceNames>,
    /// None if a level is of segments, and so has no cells.
    pub maps: Option<Vec<MapCells>>,
    /// The sheets of the levels before the one that the game starts on, and that one's number.
    pub skipped_levels: Vec<String>,
    pub first_level: i64,
}

pub struct Scope<'a> {
    pub game: &'a GameNames,
    pub story_builder: &'a mut StoryBuilder,
    /// The names of the game's own counters.
    pub own_counters: Vec<String>,
    /// Every reply that some rule offers, in lower case.
    pub replies: Vec<String>,
}

/// A name has `_` for a space, and any case.
pub fn normalised(name: &str) -> String {
    name.trim().to_lowercase().replace(' ', "_")
}

/// "Did you mean …?", if one of `known` is near enough to be a slip for `word`.
pub fn suggestion<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    /// Two letters in a word of five, or one in a word of three.
    const MIN_SIMILARITY: f64 = 0.6;
    let word = normalised(word);
    let scored = known.map(normalised).map(|name| (strsim::normalized_damerau_levenshtein(&word, &name), name));
    let near = scored.filter(|(score, name)| *score >= MIN_SIMILARITY && *name != word);
    near.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| format!("did you mean {name}?"))
}

impl Scope<'_> {
    /// Each counter's name, as rules write it.
    pub fn counter_names(&self) -> impl Iterator<Item = &str> {
        let others = self.story_builder.story.items.iter().chain(&self.own_counters).map(String::as_str);
        BUILT_IN.iter().map(|(name, _)| *name).chain(others)
    }

    fn pieces_called(&self, word: &str) -> Vec<&PieceNames> {
        let name = normalised(word);
        let tests: [&dyn Fn(&PieceNames) -> bool; 3] =
            [&|piece| piece.symbol == word, &|piece| piece.names.iter().any(|own| normalised(own) == name), &|piece| {
                same_name(&piece.symbol, word)
            }];
        let mut found =
            tests.into_iter().map(|test| self.game.pieces.iter().filter(|piece| test(piece)).collect::<Vec<_>>());
        found.find(|pieces| !pieces.is_empty()).unwrap_or_default()
    }
}

impl Names for Scope<'_> {
    fn counter(&mut self, name: &str, is_set: bool) -> Result<Counter, Complaint> {
        let name = normalised(name);
        let built_in = BUILT_IN.iter().find(|(own, _)| *own == name).map(|&(_, counter)| counter);
        match built_in.or_else(|| self.story_builder.known_item(&name.replace('_', " ")).map(Counter::Item)) {
            Some(Counter::Turn | Counter::Level | Counter::Item(SHOTGUN)) if is_set => {
                return Err((format!("{name} can be read, but not set"), "keep a counter of your own".into()));
            }
            Some(counter) => return Ok(counter),
            None => {}
        }
        let index = self.own_counters.iter().position(|own| *own == name).unwrap_or(self.own_counters.len());
        if index == MAX_COUNTERS {
            return Err((format!("{name} is past the limit of {MAX_COUNTERS} counters"), "let one serve twice".into()));
        }
        extend_distinct(&mut self.own_counters, [name]);
        Ok(Counter::Own(index))
    }

    fn class(&self, word: &str) -> Result<Class, Complaint> {
        if same_name(word, "floor") {
            return Ok(vec![FLOOR]);
        }
        if self.pieces_called(word).iter().any(|piece| !piece.is_thing) {
            self.needs_cells(word)?;
        }
        let mut class = vec![];
        extend_distinct(&mut class, self.pieces_called(word).into_iter().map(|piece| piece.counts_as));
        if class.is_empty() {
            let known = self.game.pieces.iter().flat_map(|piece| &piece.names).map(String::as_str);
            let first_word = normalised(word) + "_";
            let longer = known.clone().map(normalised).find(|name| name.starts_with(&first_word));
            let help = longer.map(|name| format!("join the words of a name with _, as in {name}"));
            let help = help
                .or_else(|| suggestion(word, known))
                .unwrap_or("give it a row on LEGEND, with that Symbol or Name".into());
            return Err((format!("{} is no symbol or name", quoted(word)), help));
        }
        Ok(class)
    }

    fn cell_class(&self, word: &str) -> Result<Class, Complaint> {
        if self.pieces_called(word).iter().any(|piece| piece.is_monster) {
            let help = "rules change cells, and cannot make or remove a monster";
            return Err((format!("{} is a monster", quoted(word)), help.into()));
        }
        let class = self.class(word)?;
        if class.iter().any(|&piece| self.game.pieces[piece as usize].is_fixed) {
            let help = "type such tiles as a letter, and give that a Name on LEGEND";
            return Err((format!("{} is ground that rules cannot change", quoted(word)), help.into()));
        }
        Ok(class)
    }

    fn needs_cells(&self, word: &str) -> Result<(), Complaint> {
        let help = "there, rules are about things and counters; or draw every level in cells";
        self.game
            .maps
            .as_ref()
            .map(drop)
            .ok_or((format!("{word} is about cells, and a map of segments has none"), help.into()))
    }

    fn destination(&self, address: &str) -> Result<Option<Action>, Complaint> {
        self.needs_cells("go to")?;
        let maps = self.game.maps.as_deref().unwrap_or_default();
        let wrong =
            |cause: String| (cause, "name a level's sheet and a cell of its floor, as in go to MAP2!C4".to_owned());
        let (map, cell) = match address.rsplit_once('!').map(|(sheet, cell)| (sheet.trim_matches('\''), cell)) {
            Some((sheet, _)) if self.game.skipped_levels.iter().any(|own| same_name(own, sheet)) => return Ok(None),
            Some((sheet, cell)) => {
                let map = maps.iter().position(|map| same_name(&map.sheet, sheet));
                (map.ok_or_else(|| wrong(format!("{} is no level of this game", quoted(sheet))))?, cell)
            }
            None if maps.len() == 1 => (0, address),
            None => return Err(wrong("there are several levels, and this names none".into())),
        };
        let MapCells { range, is_wall, .. } = &maps[map];
        let at = At::parse(cell).filter(|&at| range.contains(at));
        let at = at.ok_or_else(|| wrong(format!("{} is no cell of the map in {range}", quoted(cell))))?;
        if is_wall[range.index(at)] {
            return Err(wrong(format!("{at} is a wall")));
        }
        let (x, y) = range.offset(at);
        Ok(Some(Action::GoTo { map, cell: [x as i64, y as i64] }))
    }
}
