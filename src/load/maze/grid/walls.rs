//! Choosing which symbols are walls. Each alternative is expressed as a flag, and scored by applying that flag.

use super::census::{Census, Symbol, listed};
use super::guess::MIN_WALL;
use super::layout::Layout;
use super::meanings::{Meanings, Resolver};
use crate::book::{Sheet, whole_number};
use crate::engine::maze::level::Kind;
use crate::load::evidence::{Flags, sorted_descending};
use crate::load::options::SymbolOptions;
use crate::load::reading::Reading;
use crate::pixel::Rgb;
use crate::problem::{Fault, Message, Problem, Result, message};

/// Scoring an alternative scans the whole map, so a larger map gets only the documented rules.
const MAX_CELLS: usize = 512 * 512;
/// This many of the commonest symbols are each tried as the only wall, and as the only floor.
const COMMONEST: usize = 5;
/// With more symbols in doubt, any mix of them may be the walls, and the shape of the map cannot tell which.
const MAX_DOUBTFUL: usize = 1;
/// A flag that lists more symbols than this is of no use to anyone.
const MAX_LIST: usize = 48;
/// Two readings whose weights are nearer than this are both likely.
const CLOSE: f64 = 1.0;
/// Even randomly scattered walls leave a wide, connected floor. A real map must score above that.
const MIN_MAP_WEIGHT: f64 = 5.5;

struct WallCandidate<'a> {
    flags: Flags,
    meanings: Meanings<'a>,
    weight: f64,
}

/// The documented meanings, unless they are plainly wrong and an alternative is clearly better.
pub fn weigh<'a>(
    resolver: &Resolver<'a>,
    named: &SymbolOptions,
    sheet: &Sheet,
    reading: &mut Reading<'_>,
) -> Result<Meanings<'a>> {
    let census = resolver.census;
    let usual = resolver.meanings(named);
    let has_listed_walls = || {
        census.symbols.iter().filter_map(|symbol| resolver.listed(symbol)).any(|explicit| explicit.kind == Kind::Wall)
    };
    let is_settled =
        named.is_fixed() || named.wall.is_some() || named.floor.is_some() || usual.guess.is_cub || has_listed_walls();
    let is_doubtful = !usual.guess.doubtful.is_empty();
    if is_settled || census.rect.area() > MAX_CELLS || usual.guess.doubtful.len() > MAX_DOUBTFUL {
        return if is_doubtful { Err(ambiguity(census, &usual, None, sheet)) } else { Ok(usual) };
    }
    let layout = Layout::of(census, &usual);
    let is_guessed = !usual.guess.walls.is_empty() || !usual.guess.floors.is_empty();
    if layout.is_sound && !is_doubtful && !layout.is_plainly_wrong {
        return Ok(usual);
    }
    let weight = layout.evidence.weight();
    let mut others = candidates(resolver, named, &usual).into_iter().peekable();
    let best = others.next().filter(|best| best.weight >= MIN_MAP_WEIGHT);
    let lead = best.as_ref().map_or(0.0, |best| best.weight - others.peek().map_or(0.0, |second| second.weight));
    let is_better = |margin: f64| best.as_ref().is_some_and(|best| best.weight >= weight + margin);

    // Paint with no floor is more likely a picture, which the loader will report.
    let must_change = layout.is_plainly_wrong && !census.is_all_paint() || is_doubtful;
    if must_change
        && is_better(CLOSE)
        && (lead >= CLOSE || !is_doubtful)
        && let Some(mut best) = best
    {
        let walls = symbols_where(census, |symbol| best.meanings.is_wall(symbol));
        let note = message!("took only {walls} for walls, which makes the likeliest map; `wall` changes that");
        reading.diagnostics.note(note);
        if let Some(second) =
            others.next().filter(|second| lead < CLOSE && is_unlike(census, &best.meanings, &second.meanings))
        {
            reading.suggest(difference(census, &best.meanings, &second.meanings), second.flags);
        }
        // The note above already lists these walls.
        best.meanings.guess.walls.clear();
        return Ok(best.meanings);
    }
    if is_doubtful && (weight < MIN_MAP_WEIGHT || is_better(CLOSE)) {
        return Err(ambiguity(census, &usual, best.map(|best| best.flags), sheet));
    }
    if let Some(best) = &best
        && (is_better(CLOSE) || is_guessed && is_better(-CLOSE) && is_unlike(census, &usual, &best.meanings))
    {
        reading.suggest(difference(census, &usual, &best.meanings), best.flags.clone());
    }
    Ok(usual)
}

/// The alternatives whose walls differ from the `usual` ones, likeliest first.
fn candidates<'a>(resolver: &Resolver<'a>, named: &SymbolOptions, usual: &Meanings<'_>) -> Vec<WallCandidate<'a>> {
    let census = resolver.census;
    let walls_of = |meanings: &Meanings<'_>| (0..census.symbols.len()).map(|symbol| meanings.is_wall(symbol)).collect();
    let mut tried: Vec<Vec<bool>> = vec![walls_of(usual)];
    let mut candidates = vec![];
    for (flag, items) in flags_to_try(census, usual) {
        if !(1..=MAX_LIST).contains(&items.len()) || items.iter().any(|item| item.contains(',')) {
            continue;
        }
        let mut named = named.clone();
        *(if flag == "wall" { &mut named.wall } else { &mut named.floor }) = Some(items.clone());
        let meanings = resolver.meanings(&named);
        let walls = walls_of(&meanings);
        let buries_start = painted_start(census, usual).is_some_and(|start| meanings.is_wall(start));
        if !tried.contains(&walls) && meanings.guess.doubtful.is_empty() && !buries_start {
            tried.push(walls);
            let layout = Layout::of(census, &meanings);
            if layout.has_wall_and_floor {
                let flags = Flags::one(flag, items.join(","));
                candidates.push(WallCandidate { flags, meanings, weight: layout.evidence.weight() });
            }
        }
    }
    sorted_descending(candidates, |candidate| candidate.weight)
}

/// The index of the start symbol, if it is on exactly one cell and that cell has a fill.
fn painted_start(census: &Census, usual: &Meanings<'_>) -> Option<usize> {
    let mut symbols = census.symbols.iter().enumerate();
    symbols
        .position(|(number, symbol)| usual.kind(number) == Kind::Start && symbol.count == 1 && symbol.paint.is_some())
}

fn flags_to_try(census: &Census, usual: &Meanings<'_>) -> Vec<(&'static str, Vec<String>)> {
    let tally = |symbol: &Symbol| usual.guess.tallies[&symbol.key()];
    let mut drawn: Vec<(usize, &Symbol)> =
        census.symbols.iter().enumerate().filter(|(_, symbol)| !symbol.key().is_empty()).collect();
    drawn.sort_by_cached_key(|(_, symbol)| (std::cmp::Reverse(tally(symbol).count), symbol.spelling()));
    drawn.dedup_by_key(|(_, symbol)| symbol.spelling());
    let spelt = |test: &dyn Fn(usize, &Symbol) -> bool| -> Vec<String> {
        drawn.iter().filter(|(number, symbol)| test(*number, symbol)).map(|(_, symbol)| symbol.spelling()).collect()
    };
    let is_marker = |number: usize, symbol: &Symbol| {
        matches!(usual.kind(number), Kind::Start | Kind::Exit) && tally(symbol).count == 1
    };
    let common =
        || drawn.iter().map(|&(_, symbol)| symbol).filter(|symbol| tally(symbol).count >= MIN_WALL).take(COMMONEST);

    let mut flags =
        vec![("floor", spelt(&|number, symbol| usual.is_wall(number) && whole_number(&symbol.text).is_some()))];
    for wall in common() {
        flags.push(("wall", spelt(&|_, symbol| symbol.key() == wall.key())));
    }
    flags.push(("wall", spelt(&|number, symbol| usual.is_wall(number) && tally(symbol).on_outline >= MIN_WALL)));
    // Some people paint the path, and leave the walls bare.
    if painted_start(census, usual).is_some() {
        flags.push(("wall", vec![Rgb::WHITE.to_string()]));
    }
    // With hardly a bare cell, one symbol may be the floor and all the others walls.
    if census.symbols[0].count * 10 < census.rect.area() {
        for floor in common() {
            flags.push(("wall", spelt(&|number, symbol| symbol.key() != floor.key() && !is_marker(number, symbol))));
        }
    }
    flags
}

fn symbols_where(census: &Census, test: impl Fn(usize) -> bool) -> String {
    listed(
        census.symbols.iter().enumerate().filter(|&(number, _)| test(number)).map(|(_, symbol)| symbol),
        Symbol::name,
    )
}

/// Whether two readings differ in more than a few markers.
fn is_unlike(census: &Census, one: &Meanings<'_>, other: &Meanings<'_>) -> bool {
    let changed = census.cells.iter().filter(|&&symbol| one.is_wall(symbol as usize) != other.is_wall(symbol as usize));
    changed.count() * 10 >= census.cells.len()
}

/// How the reading that was `taken` differs from the `other`.
fn difference(census: &Census, taken: &Meanings<'_>, other: &Meanings<'_>) -> String {
    let walls = symbols_where(census, |symbol| taken.is_wall(symbol) && !other.is_wall(symbol));
    let floor = symbols_where(census, |symbol| !taken.is_wall(symbol) && other.is_wall(symbol));
    match (walls.is_empty(), floor.is_empty()) {
        (false, true) => format!("took {walls} for walls, but they may be floor"),
        (true, false) => format!("took {floor} for floor, but they may be walls"),
        _ => format!("took {walls} for walls and {floor} for floor, but it may be the other way round"),
    }
}

/// `likeliest` are the flags for the reading that makes the best map, if any makes one.
fn ambiguity(census: &Census, usual: &Meanings<'_>, likeliest: Option<Flags>, sheet: &Sheet) -> Problem {
    let doubtful = || census.symbols.iter().filter(|symbol| usual.guess.doubtful.contains(&symbol.text));
    let symbols = listed(doubtful(), Symbol::name);
    let cause = format!("the map has no wall round it, so there is no telling whether {symbols} are walls");
    let help = match likeliest {
        Some(flags) => Message::from("name the walls; the likeliest are ") + flags.message(),
        None => "name those that are with `wall`, with commas between; to show paint as it is, use `as picture`".into(),
    };
    let first = doubtful().next().map_or(census.rect.first, |symbol| symbol.first);
    sheet.place().cell(first).problem(Fault::Ambiguous, cause, help)
}
