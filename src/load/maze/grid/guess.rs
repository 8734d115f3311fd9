//! Guessing from their positions which unexplained symbols are walls and which are floor.

use std::collections::HashMap;

use super::census::{Census, Symbol};
use crate::book::whole_number;
use crate::engine::maze::art::walls::WALLS;
use crate::engine::maze::level::Kind;
use crate::load::artwork::Artwork;
use crate::load::maze::legend::Meaning;
use crate::load::options::SymbolOptions;

/// Totals for all symbols with the same text, or with the same fill if they have no text.
#[derive(Default, Clone, Copy)]
pub struct Tally {
    pub count: usize,
    pub on_outline: usize,
}

/// Whether a symbol is often used for walls in maps that lack a surer one, such as `#`.
pub fn is_wallish(key: &str) -> bool {
    ["x", "w", "m", "*", "+", "-", "|", "@", "%", "⬛", "🧱"].contains(&key)
}

pub fn wall_number(text: &str, artwork: Option<&Artwork>) -> Option<usize> {
    whole_number(text).map(|number| number as usize).filter(|&number| {
        (1..=WALLS.len()).contains(&number) || artwork.is_some_and(|art| art.texture(number).is_some())
    })
}

/// The guessed meanings of the unexplained symbols.
pub struct Guess<'a> {
    artwork: Option<&'a Artwork>,
    pub is_cub: bool,
    pub tallies: HashMap<String, Tally>,
    pub walls: Vec<String>,
    pub floors: Vec<String>,
    /// Some symbol fills much of a map with no outline, and could be anything.
    pub is_doubtful: bool,
    /// The map has one `P`, so a small `p` is something else, such as Pac-Man's pink ghost.
    has_capital_start: bool,
}

/// An unexplained symbol, with the totals for its key.
struct Unknown<'a> {
    key: String,
    symbol: &'a Symbol,
    tally: Tally,
}

impl Unknown<'_> {
    /// Whether the symbol makes up a fair share of the drawn outline, unlike a gate or a marker.
    fn forms_outline(&self, drawn_outline: usize) -> bool {
        self.tally.on_outline >= MIN_WALL && self.tally.on_outline * 7 >= drawn_outline
    }

    /// Whether most of the symbol's cells touch another of its cells, as a wall's do.
    fn runs_in_lines(&self) -> bool {
        self.symbol.joined * 2 >= self.symbol.count
    }
}

/// Fewer cells than this are markers, not a wall.
const MIN_WALL: usize = 3;
/// A symbol on this many cells is too common to assume that it is floor.
const MANY: usize = 10;

/// The keys of the symbols guessed to be floor. `blanks` is the number of known floor cells.
fn guess_floors(unknown: &[Unknown<'_>], tallies: &HashMap<String, Tally>, blanks: usize, area: usize) -> Vec<String> {
    let mut floors = vec![];
    // With few blank cells the floor has a symbol too: the common one that is least often on the outline.
    if blanks * 10 < area {
        let common = unknown
            .iter()
            .filter(|one| one.tally.count >= MIN_WALL && one.tally.count * 8 >= area && !is_wallish(&one.key));
        let inmost = common.min_by_key(|one| one.tally.on_outline * 1000 / one.tally.count.max(1));
        floors.extend(inmost.map(|one| one.key.clone()));
    }
    // Two P are a mistake to report, but many, or a good part of a small map's floor, mean a path.
    let is_path = |p: &Tally| p.count >= 6 || p.count >= 3 && p.count * 3 > blanks;
    if tallies.get("p").is_some_and(is_path) {
        floors.push("p".into());
    }
    floors
}

fn guess_walls(unknown: &[Unknown<'_>], drawn_outline: usize, has_sure_walls: bool) -> Vec<String> {
    let is_wall = |one: &&Unknown<'_>| {
        one.forms_outline(drawn_outline) || is_wallish(&one.key) && !has_sure_walls && one.tally.count >= MIN_WALL
    };
    let (mut walls, others): (Vec<&Unknown<'_>>, Vec<&Unknown<'_>>) = unknown.iter().partition(is_wall);
    let is_painted = walls.iter().any(|one| one.symbol.text.is_empty()) || walls.is_empty() && !has_sure_walls;
    if is_painted {
        // With painted walls, a line of another colour is also a wall; a few isolated cells are markers.
        let wall_cells: usize = walls.iter().map(|one| one.tally.count).sum();
        let is_line =
            |one: &Unknown<'_>| one.symbol.joined >= 2 && one.runs_in_lines() && one.symbol.count * 25 >= wall_cells;
        let is_painted_wall =
            |one: &&Unknown<'_>| one.symbol.text.is_empty() && (is_line(one) || one.symbol.on_outline >= MIN_WALL);
        walls.extend(others.into_iter().filter(is_painted_wall));
    }
    walls.into_iter().map(|one| one.key.clone()).collect()
}

impl<'a> Guess<'a> {
    /// `explicit` has the meaning that a flag or the legend gives each symbol.
    pub fn new(
        census: &Census,
        explicit: &[Option<Meaning>],
        artwork: Option<&'a Artwork>,
        is_cub: bool,
        named: &SymbolOptions,
    ) -> Self {
        let mut tallies: HashMap<String, Tally> = HashMap::new();
        for symbol in &census.symbols {
            let tally = tallies.entry(symbol.key()).or_default();
            tally.count += symbol.count;
            tally.on_outline += symbol.on_outline;
        }
        let has_capital_start = census.symbols.iter().any(|symbol| symbol.text == "P" && symbol.count == 1);
        let mut guess =
            Self { artwork, is_cub, tallies, walls: vec![], floors: vec![], is_doubtful: false, has_capital_start };
        if named.is_fixed() {
            return guess;
        }

        let mut unknown = vec![];
        let mut has_sure_walls = false;
        let mut blanks = 0;
        for (symbol, explicit) in census.symbols.iter().zip(explicit) {
            let usual = || guess.usual_kind(symbol);
            match explicit.map(|explicit| explicit.kind).or_else(usual) {
                Some(Kind::Wall) => has_sure_walls |= symbol.count > 1,
                Some(Kind::Floor) => blanks += symbol.count,
                Some(_) => {}
                None => unknown.push(Unknown { key: symbol.key(), symbol, tally: guess.tallies[&symbol.key()] }),
            }
        }
        unknown.sort_by(|a, b| a.key.cmp(&b.key));
        unknown.dedup_by(|a, b| a.key == b.key);

        guess.floors = guess_floors(&unknown, &guess.tallies, blanks, census.rect.area());
        if is_cub {
            return guess;
        }
        unknown.retain(|one| !guess.floors.contains(&one.key));
        let drawn = census.symbols.iter().filter(|symbol| !symbol.is_blank());
        let drawn_outline: usize = drawn.map(|symbol| symbol.on_outline).sum();
        if !named.replaces(Kind::Wall) {
            guess.walls = guess_walls(&unknown, drawn_outline, has_sure_walls);
        }
        // From an `S`, crosses mark the way if they are many or lead to an `E`.
        let count = |key: &str| guess.tallies.get(key).map_or(0, |tally| tally.count);
        let is_route = count("x") >= if count("e") == 1 { MIN_WALL } else { MANY };
        if count("s") == 1 && count("p") == 0 && is_route && !guess.walls.contains(&"x".into()) {
            guess.floors.push("x".into());
        }

        // With a quarter of the outline missing, the outline no longer shows which symbols are walls.
        let perimeter = 2 * (census.rect.width() + census.rect.height());
        let could_be_wall = |one: &Unknown<'_>| {
            !one.symbol.text.is_empty()
                && one.tally.count >= MANY
                && one.runs_in_lines()
                && !guess.walls.contains(&one.key)
        };
        guess.is_doubtful =
            !named.replaces(Kind::Wall) && drawn_outline * 4 < perimeter * 3 && unknown.iter().any(could_be_wall);
        guess
    }

    /// The kind of a symbol that is floor or wall in every map.
    fn usual_kind(&self, symbol: &Symbol) -> Option<Kind> {
        if symbol.is_blank() { Some(Kind::Floor) } else { self.is_usual_wall(symbol).then_some(Kind::Wall) }
    }

    fn is_usual_wall(&self, symbol: &Symbol) -> bool {
        let is_block =
            |text: &str| !text.is_empty() && text.chars().all(|c| ('\u{2500}'..='\u{259F}').contains(&c) && c != '░');
        if self.is_cub {
            return symbol.text == "1";
        }
        wall_number(&symbol.text, self.artwork).is_some()
            || is_block(&symbol.text)
            || ["#", "wall", "true"].contains(&&*symbol.text.to_lowercase())
    }

    /// None for a symbol that has no meaning.
    pub fn meaning(&self, symbol: &Symbol) -> Option<Meaning> {
        let key = symbol.key();
        let kind = if symbol.is_blank() || self.floors.contains(&key) {
            Kind::Floor
        } else if self.is_usual_wall(symbol) || self.walls.contains(&key) {
            Kind::Wall
        } else if symbol.text == "p" && self.has_capital_start {
            return None;
        } else {
            Kind::of_letter(&key).or(Kind::of_word(&key))?
        };
        Some(kind.into())
    }
}
