//! Settling which symbols are walls, and telling the user of the other readings.

use super::census::{Census, Symbol, listed};
use super::explanations::{Explanation, MAX_CELLS, Verdict, verdict};
use super::meanings::{Meanings, Resolver};
use crate::book::{Sheet, same_name};
use crate::engine::maze::level::Kind;
use crate::load::evidence::choice_of;
use crate::load::maze::level_names::is_level_name;
use crate::load::options::SymbolOptions;
use crate::load::reading::Reading;
use crate::problem::{Fault, Result, message};

/// The manual's meanings, unless they make no map and others do.
pub fn settle<'a>(
    resolver: &Resolver<'a>,
    named: &SymbolOptions,
    sheet: &Sheet,
    reading: &mut Reading<'_>,
) -> Result<Meanings<'a>> {
    let census = resolver.census;
    let manual = resolver.meanings(named);
    let has_listed_walls = || {
        census.symbols.iter().filter_map(|symbol| resolver.listed(symbol)).any(|explicit| explicit.kind == Kind::Wall)
    };
    let is_settled =
        named.is_fixed() || named.wall.is_some() || named.floor.is_some() || manual.guess.is_cub || has_listed_walls();
    if is_settled || census.rect.area() > MAX_CELLS {
        return Ok(manual);
    }
    match verdict(resolver, named, sheet.name().is_some_and(|name| is_level_name(name) && !same_name(name, "EDITOR"))) {
        Verdict::Manual { own, rival } => {
            if let Some(rival) = rival {
                reading.suggest(difference(census, &own, &rival), rival.flags());
            }
            Ok(manual)
        }
        Verdict::Other { mut taken, rivals } => {
            let walls = symbols_where(census, |symbol| taken.walls[symbol]);
            let note = message!("took only {walls} for walls, which makes the likeliest map; `wall` changes that");
            reading.diagnostics.note(note);
            for rival in &rivals {
                reading.suggest(difference(census, &taken, rival), rival.flags());
            }
            // The note above already lists these walls.
            taken.meanings.guess.walls.clear();
            Ok(taken.meanings)
        }
        Verdict::Unsure(candidates) => {
            let cause = "the map has no wall round it, so there is no telling which symbols are walls";
            let help = choice_of(candidates.iter().map(Explanation::flags)) + ", or name your own with commas between";
            Err(sheet.place().cell(census.rect).problem(Fault::Ambiguous, cause, help))
        }
    }
}

fn symbols_where(census: &Census, test: impl Fn(usize) -> bool) -> String {
    let chosen = census.symbols.iter().enumerate().filter(|&(number, symbol)| symbol.count > 0 && test(number));
    listed(chosen.map(|(_, symbol)| symbol), Symbol::name)
}

/// How the reading that was `taken` differs from the `other`.
fn difference(census: &Census, taken: &Explanation<'_>, other: &Explanation<'_>) -> String {
    let walls = symbols_where(census, |symbol| taken.walls[symbol] && !other.walls[symbol]);
    let floor = symbols_where(census, |symbol| !taken.walls[symbol] && other.walls[symbol]);
    match (walls.is_empty(), floor.is_empty()) {
        (false, true) => format!("took {walls} for walls, but they may be floor"),
        (true, false) => format!("took {floor} for floor, but they may be walls"),
        _ => format!("took {walls} for walls and {floor} for floor, but it may be the other way round"),
    }
}
