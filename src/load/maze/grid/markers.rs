//! The lone symbols that people mark a start and an exit with, when they do not use `P` and `X`.

use std::collections::HashMap;

use super::census::{Census, Symbol};
use super::guess::Tally;
use crate::engine::maze::level::Kind;
use crate::load::evidence::Flags;
use crate::load::reading::Reading;
use crate::pixel::Rgb;

const COMPASS: [&str; 4] = ["e>→", "sv↓", "w<←", "n^↑"];
/// These are a start and an exit only as a pair, since each alone has another meaning.
const PAIRS: [[&str; 2]; 2] = [["a", "b"], ["2", "3"]];
const START_SIGNS: [&str; 4] = ["@", "a", "m", "r"];
const EXIT_SIGNS: [&str; 8] = ["g", "e", "f", "t", "$", "*", "🏁", "🚩"];
/// Among more lone symbols than this, such as the numbers of steps, none stands out.
const MAX_MARKERS: usize = 12;
/// A colour is red, or green, if that channel is this much above the other two.
const VIVID: u8 = 48;

pub fn compass(text: &str) -> Option<f64> {
    let letter = text.to_lowercase();
    let quarter = COMPASS.iter().position(|letters| letter.chars().count() == 1 && letters.contains(&letter))?;
    Some(quarter as f64 * 90.0)
}

fn has(census: &Census, kind: Kind) -> bool {
    census.symbols.iter().any(|symbol| symbol.meaning.kind == kind)
}

/// With no other start, a lone compass letter is the start, except that `S` and `E` together mean start and end.
/// Symbols that get a meaning are removed from `unknown`.
pub fn find_compass_start(
    census: &mut Census,
    unknown: &mut Vec<usize>,
    tallies: &HashMap<String, Tally>,
    reading: &mut Reading<'_>,
) {
    if has(census, Kind::Start) {
        return;
    }
    let lone_symbols = unknown.iter().map(|&number| &census.symbols[number]).filter(|symbol| symbol.count == 1);
    let (headings, others): (Vec<&Symbol>, _) = lone_symbols.partition(|symbol| compass(&symbol.text).is_some());
    // Among waypoints such as A to O, the letters E and N are no different.
    if headings.len() > 1 && others.len() > headings.len() && !headings.iter().any(|symbol| symbol.key() == "s") {
        return;
    }
    let is_lone = |symbol: &Symbol| compass(&symbol.text).is_some() && tallies[&symbol.key()].count == 1;
    let lone: Vec<usize> = unknown.extract_if(.., |number| is_lone(&census.symbols[*number])).collect();
    let mut keys: Vec<String> = lone.iter().map(|&number| census.symbols[number].key()).collect();
    keys.sort();
    let is_start_and_end = keys == ["e", "s"];
    for number in lone {
        let symbol = &mut census.symbols[number];
        symbol.meaning = if is_start_and_end && symbol.key() == "e" { Kind::Exit } else { Kind::Start }.into();
    }
    if is_start_and_end {
        reading.diagnostics.note("took S for the start and E for the exit");
    }
}

fn stands_out(channel: u8, others: [u8; 2]) -> bool {
    channel.saturating_sub(others[0].max(others[1])) >= VIVID
}

/// Suggests the flags that would make a start and an exit of lone symbols, if the map lacks them.
pub fn suggest(census: &Census, tallies: &HashMap<String, Tally>, reading: &mut Reading<'_>) {
    // Where there are monsters, `g` and `a` are a gun and its ammunition.
    if census.symbols.iter().any(|symbol| symbol.meaning.kind.is_monster()) {
        return;
    }
    let lone = || census.symbols[1..].iter().filter(|symbol| tallies[&symbol.key()].count == 1);
    if lone().count() > MAX_MARKERS {
        return;
    }
    let with_key = |key: &str| lone().find(|symbol| symbol.key() == key);
    let painted =
        |test: fn(Rgb) -> bool| lone().find(|symbol| symbol.text.is_empty() && symbol.paint.is_some_and(test));
    let pair = PAIRS.iter().find_map(|[start, exit]| with_key(start).zip(with_key(exit)));
    let lacks_start = !has(census, Kind::Start);
    let pair = pair.filter(|_| lacks_start);

    let green = || painted(|Rgb(red, green, blue)| stands_out(green, [red, blue]));
    let red = || painted(|Rgb(red, green, blue)| stands_out(red, [green, blue]));
    let start = pair.map(|(start, _)| start).or_else(|| START_SIGNS.into_iter().find_map(with_key)).or_else(green);
    let start = start.or_else(|| with_key("2").filter(|symbol| symbol.on_outline == 0));
    let exit = pair.map(|(_, exit)| exit).or_else(|| EXIT_SIGNS.into_iter().find_map(with_key)).or_else(red);
    // Programmers' mazes start in a corner, and mark only the goal.
    let exit = exit.or_else(|| with_key("9").filter(|_| lacks_start));
    let start = start.filter(|_| lacks_start);
    let exit = exit.filter(|_| !has(census, Kind::Exit));

    let mut flags = Flags::default();
    let mut clauses = vec![];
    for (role, symbol) in [("start", start), ("exit", exit)] {
        let Some(symbol) = symbol else { continue };
        flags = flags.with(role, symbol.spelling());
        let taken_for = words(symbol.meaning.kind);
        clauses.push(format!("{} in {} is {taken_for}, but may be the {role}", symbol.name(), symbol.first));
    }
    if !clauses.is_empty() {
        reading.suggest(clauses.join(", and "), flags);
    }
}

/// Nobody draws so many exits. They are more likely a route, or obstacles.
pub fn suggest_route(census: &Census, reading: &mut Reading<'_>) {
    let is_many_exits = |symbol: &&Symbol| symbol.meaning.kind == Kind::Exit && symbol.count > MAX_MARKERS;
    if let Some(symbol) = census.symbols.iter().find(is_many_exits) {
        let what = format!("took {} for {} exits, but they may be a route", symbol.name(), symbol.count);
        reading.suggest(what, Flags::one("floor", symbol.spelling()));
    }
}

fn words(kind: Kind) -> String {
    match kind {
        Kind::Floor | Kind::Ammo => kind.to_string(),
        Kind::Start => "the start".into(),
        _ => format!("a {kind}"),
    }
}
