//! Assigning a meaning to every symbol and fill on a map, and noting the guesses.

use super::census::{Census, Symbol, listed};
use super::guess::{Guess, wall_number};
use super::meanings::{Meanings, Resolver};
use super::{fixed, key, markers, walls};
use crate::book::{Format, Rect, Sheet, number};
use crate::engine::maze::art::walls::key_colour;
use crate::engine::maze::level::Kind;
use crate::load::artwork::Artwork;
use crate::load::drawing::Drawing;
use crate::load::maze::loader::Loader;
use crate::load::options::SymbolOptions;
use crate::load::reading::{MapForm, Reading};
use crate::problem::{Message, Result, counted, message, quoted};

/// Counts and interprets the symbols in `rect`, and adds the map to the summary.
pub fn read(
    drawing: &Drawing<'_>,
    rect: Rect,
    form: MapForm,
    is_first: bool,
    loader: &mut Loader<'_, '_>,
) -> Result<Census> {
    let Loader { reading, artwork, legend, .. } = loader;
    let sheet = drawing.sheet;
    let has_thin_walls = form == MapForm::Borders;
    let is_exact = has_thin_walls || is_first && reading.options.input.range.is_some();
    let mut census = Census::take(drawing, rect, is_exact, reading.diagnostics);
    let is_cub = reading.book.format == Format::Cub;
    let mut named = reading.options.symbols.clone();
    if has_thin_walls {
        named.wall = Some(vec![]);
    }
    let unguessed = SymbolOptions { meanings: Some(vec![]), ..named.clone() };
    if has_thin_walls
        && let Some(letters) = puzzle_letters(&census).filter(|_| named.floor.is_none() && !named.is_fixed())
    {
        reading.diagnostics.note("letters fill the maze, so they are floor; `start` and `exit` name symbols");
        named.floor = Some(letters);
    }
    let mut keyed = if named.is_fixed() { fixed::named_in(&named, &census, sheet) } else { key::read(&census, sheet) };
    keyed.retain(|&(_, kind)| !named.replaces(kind));
    let resolver = Resolver::new(&census, legend, Some(artwork), is_cub, &keyed);
    note_absent(&resolver, &named, reading);
    let Meanings { of_symbol, guess } = walls::settle(&resolver, &named, sheet, reading)?;
    let Guess { tallies, walls, floors, .. } = guess;

    for (symbol, meaning) in census.symbols.iter_mut().zip(&of_symbol) {
        symbol.meaning = meaning.unwrap_or(symbol.meaning);
        if symbol.meaning.kind == Kind::Wall {
            texture_wall(symbol, artwork);
        }
    }
    keyed.retain(|&(number, kind)| !named.is_fixed() && census.symbols[number].meaning.kind == kind);
    for (number, kind) in keyed {
        let symbol = &census.symbols[number];
        let place = sheet.reference(symbol.first);
        reading.diagnostics.note(format!("the key beside the map makes {}, in {place}, the {kind}", symbol.name()));
    }
    let mut unknown: Vec<usize> = (0..of_symbol.len()).filter(|&number| of_symbol[number].is_none()).collect();
    if !named.replaces(Kind::Start) && !named.is_fixed() {
        markers::find_compass_start(&mut census, &mut unknown, &tallies, reading);
    }
    let resolver = Resolver::new(&census, legend, Some(artwork), is_cub, &[]);
    fixed::note_guessed(&census, &resolver.meanings(&unguessed), sheet, reading.summary);
    for symbol in census.symbols.iter_mut().filter(|symbol| symbol.meaning.kind == Kind::Start) {
        // `S` mostly stands for "start". The player then faces south all the same, unless a wall is there.
        let is_only_start = symbol.key() == "s" && !is_cub && !reading.options.input.is_old_recording;
        symbol.heading = markers::compass(&symbol.text).filter(|_| !is_only_start);
    }

    let describe = |symbol: &Symbol| described(symbol, tallies[&symbol.key()].count, sheet);
    let among = |keys: &[String], kind: Kind| {
        listed(
            census.symbols.iter().filter(|symbol| symbol.meaning.kind == kind && keys.contains(&symbol.key())),
            describe,
        )
    };
    let unexplained = unknown.iter().map(|&number| &census.symbols[number]);
    // Paint is only decoration unless it makes the walls, and between borders people write distances.
    let has_painted_walls =
        census.symbols.iter().any(|symbol| symbol.text.is_empty() && symbol.meaning.kind == Kind::Wall);
    let is_worth_noting = |symbol: &&Symbol| match &*symbol.text {
        "" => has_painted_walls,
        text => !has_thin_walls || number(text).is_none(),
    };
    let unexplained: Vec<&Symbol> = unexplained.filter(is_worth_noting).collect();
    // `wall` would replace the walls of every level.
    let remedy = match (unexplained.first(), sheet.name().filter(|_| named.is_fixed())) {
        (Some(symbol), Some(name)) => {
            message!("to give one, add the like of {name}!{}=wall to `symbol-meanings`", symbol.spelling())
        }
        _ => "`wall`, `start`, `exit` or LEGEND gives one".into(),
    };
    let unexplained = listed(unexplained.into_iter(), describe);
    let has_mistakes = !reading.diagnostics.problems.is_empty();
    let mut tell = |what: &str, list: String, remedy: Message| {
        if !list.is_empty() {
            reading.diagnostics.note(message!("{what}: {list}; ") + remedy);
        }
    };
    tell("took for walls", among(&walls, Kind::Wall), "`wall` changes that".into());
    if !has_thin_walls {
        tell("took for floor", among(&floors, Kind::Floor), "`floor` changes that".into());
    }
    // A row with a mistake, on LEGEND or MONSTERS, may be the one that gives the meaning.
    if !has_mistakes {
        tell("no meaning, so floor", unexplained, remedy);
    }
    if named.exit.is_none() && !named.is_fixed() && legend.is_empty() {
        markers::suggest_route(&census, reading);
    }
    if !is_cub && named.start.is_none() && named.exit.is_none() && legend.is_empty() {
        markers::suggest(&census, &tallies, reading);
    }
    reading.summary.add_map(sheet, rect, form, census.symbols_in_use());
    Ok(census)
}

/// The letters, if most cells have one, as in a maze that spells words.
fn puzzle_letters(census: &Census) -> Option<Vec<String>> {
    let is_letter = |symbol: &&Symbol| symbol.text.chars().count() == 1 && symbol.text.starts_with(char::is_alphabetic);
    let letters = || census.symbols.iter().filter(is_letter);
    let cells: usize = letters().map(|symbol| symbol.count).sum();
    (cells * 4 > census.rect.area() * 3).then(|| letters().map(|symbol| symbol.text.clone()).collect())
}

fn note_absent(resolver: &Resolver<'_>, named: &SymbolOptions, reading: &mut Reading<'_>) {
    let is_absent = |item: &str| !resolver.census.symbols.iter().any(|symbol| resolver.census.names(item, symbol));
    let mut absent: Vec<(&str, Kind)> = named.items().filter(|(item, _)| is_absent(item)).collect();
    absent.dedup_by_key(|(_, kind)| *kind);
    for (item, kind) in absent {
        let cause = format!(" names {}, which is not on the map; ", quoted(item));
        let help = "give a cell's text, or its paint as #RRGGBB";
        reading.diagnostics.note(Message::setting_name(kind.name()) + cause + help);
    }
}

/// Sets a wall's texture, and tints it with its fill unless the workbook supplies the texture.
fn texture_wall(symbol: &mut Symbol, artwork: &Artwork) {
    let texture = symbol.meaning.texture.or_else(|| wall_number(&symbol.text, Some(artwork)));
    let has_own_picture = texture.is_some_and(|number| artwork.texture(number).is_some());
    symbol.meaning.texture = texture;
    // Our own starter maps colour each digit to match its wall.
    symbol.tint = symbol.paint.filter(|&paint| !has_own_picture && paint != key_colour(texture.unwrap_or(1)));
}

fn described(symbol: &Symbol, cells: usize, sheet: &Sheet) -> String {
    format!("{} ({}, from {})", symbol.name(), counted(cells, "cell"), sheet.reference(symbol.first))
}
