//! A grid map from a sheet.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use glam::DVec2;

use super::census::{Census, Symbol};
use super::placed::{Placed, cell_at, middle_of};
use super::symbols;
use crate::book::{At, Rect, Sheet};
use crate::engine::game::story::NO_INTERACTION;
use crate::engine::maze::alphabet::{Alphabet, Meaning};
use crate::engine::maze::geometry::grid::{Grid, Square};
use crate::engine::maze::geometry::{Walls, direction};
use crate::engine::maze::level::{Kind, Level, WallInteraction};
use crate::load::drawing::Drawing;
use crate::load::evidence::Flags;
use crate::load::locate::locate;
use crate::load::maze::heights::{self, Cell};
use crate::load::maze::level_names::is_level_name;
use crate::load::maze::loader::{COMPASS_HEADINGS, Loader, SOUTH};
use crate::load::picture::MAX_MAP_PAINTS;
use crate::load::reading::MapForm;
use crate::load::split_rows::expand_cells;
use crate::problem::{Problem, Result, message};

pub fn read(original: &Sheet, is_first: bool, loader: &mut Loader<'_, '_>) -> Result<Level> {
    let expanded = expand_cells(original)?;
    let sheet = expanded.as_ref().unwrap_or(original);
    let drawing = loader.drawing(sheet);
    let rect = match loader.reading.options.input.range_on(sheet, is_first) {
        Some(range) => range,
        None => find(&drawing, is_first, loader)?,
    };
    sheet.charge_map(rect)?;
    if is_first {
        loader.reading.found(sheet, rect);
        loader.reading.summary.has_symbols = true;
    }
    let form = if expanded.is_some() { MapForm::RowsOfText } else { MapForm::Grid };
    let census = symbols::read(&drawing, rect, form, is_first, loader)?;
    let mut cells_of_symbol = vec![0; census.symbols.len()];
    for &symbol in &census.cells {
        cells_of_symbol[symbol as usize] += 1;
    }
    let count = |kind: Kind| -> usize {
        census
            .symbols
            .iter()
            .zip(&cells_of_symbol)
            .filter(|(symbol, _)| symbol.meaning.kind == kind)
            .map(|(_, cells)| cells)
            .sum()
    };
    let [wall_cells, door_cells] = [Kind::Wall, Kind::Door].map(count);
    check_is_map(&census, wall_cells, door_cells, original, loader)?;

    let meanings: Vec<Meaning> =
        census.symbols.iter().map(|symbol| loader.resolved(symbol.meaning, symbol.tint)).collect();
    let squares: Vec<Square> = meanings.iter().map(|meaning| meaning.square()).collect();
    let grid = Grid::new(rect.width(), census.cells.iter().map(|&symbol| squares[symbol as usize]).collect());
    let mut placed = Placed::of(&census, sheet, loader);
    // A map may fill only a corner of its range, and the blank round it is no place to start.
    let has_wall = |at: &At| squares[census.cells[rect.index(*at)] as usize].surface().is_some();
    let is_room = |walls: &Rect| walls.outline().all(|at| has_wall(&at)) && wall_cells + door_cells < walls.area();
    let room = LazyCell::new(|| Rect::around(rect.places().filter(has_wall)).filter(is_room));
    let is_inside = |pos| room.is_none_or(|room| room.contains(cell_at(rect, pos)));
    let is_free = |pos| grid.square_at(pos) == Some(Square::FLOOR) && is_inside(pos);
    let pos = placed.start_position(sheet, rect, is_free, is_first, loader)?;
    let is_wall = |pos| grid.square_at(pos).is_none_or(|square| square.surface().is_some());
    if is_wall(pos) {
        let cause = format!("the start {},{} is inside a wall", pos.x, pos.y);
        let help = "give a `pos` on the floor; the top left cell covers 0 to 1";
        return Err(sheet.wrong(cell_at(rect, pos), cause, help));
    }
    let search = is_wall(pos + direction(SOUTH)).then_some(COMPASS_HEADINGS);
    let level = loader.bare_level(sheet, Walls::Grid(grid), pos, placed.heading, search, is_first);
    if is_first {
        let summary = &mut *loader.reading.summary;
        summary.count("walls", wall_cells);
        summary.count("doors", door_cells);
        placed.tell(rect, pos, summary);
    }
    let cells: Vec<Cell> =
        census.symbols.iter().zip(&meanings).map(|(symbol, meaning)| cell_of(symbol, meaning.surface)).collect();
    let terrain = heights::of_cells((sheet, rect), (&cells, &census.cells), &[], &mut placed.things, loader)?;
    let symbols = loader.alphabet.as_mut().map(|alphabet| symbol_numbers(&census, &meanings, &placed, pos, alphabet));
    loader.grid_ranges.push(rect);
    let wall_interactions = wall_interactions(&census, &meanings);
    Ok(Level { terrain, wall_interactions, symbols: symbols.unwrap_or_default(), things: placed.things, ..level })
}

fn empty(sheet: &Sheet) -> Problem {
    let help = "type 1 for each wall and P for the player, or start with `@new grid`";
    sheet.place().wrong("the map is empty, or nothing here looks like one", help)
}

/// Locates the map, and notes its range unless that is obvious.
fn find(drawing: &Drawing<'_>, is_first: bool, loader: &mut Loader<'_, '_>) -> Result<Rect> {
    let sheet = drawing.sheet;
    let located = locate(drawing).ok_or_else(|| empty(sheet))?;
    if !located.is_clear {
        return Err(located.ambiguity(sheet));
    }
    let rect = located.rect;
    let is_all_there_is = rect.first == At::default()
        && sheet.cells().all(|cell| rect.contains(cell.at))
        && loader.reading.book.names().count() == 1;
    let mut touching = rect.grown(1).sides().into_iter().flat_map(|side| sheet.within(side));
    let has_rulers = touching.any(|cell| !rect.contains(cell.at) && drawing.has_value(cell));
    if !is_all_there_is && (has_rulers || !sheet.name().is_some_and(is_level_name)) {
        loader.note(message!("took {} for the map; `sheet` and `range` change that", sheet.reference(rect)));
    }
    if let Some(wider) = located.wider.filter(|_| is_first) {
        loader.reading.suggest(format!("the map may go on over all of {wider}"), Flags::one("range", wider));
    }
    if let Some(&other) = located.rivals.first().filter(|_| is_first) {
        loader.reading.suggest(format!("another map is in {other}"), Flags::one("range", other));
    }
    Ok(rect)
}

fn check_is_map(census: &Census, walls: usize, doors: usize, sheet: &Sheet, loader: &mut Loader<'_, '_>) -> Result<()> {
    let place = sheet.place().cell(census.rect);
    let is_all_paint = census.is_all_paint();
    let is_picture = is_all_paint && (walls == 0 || census.symbols.len() > MAX_MAP_PAINTS);
    if sheet.kinds_of_border > 1 && walls == 0 && loader.reading.book.borders(sheet).is_none() {
        let help = "if borders are its walls, open it in a spreadsheet program and save it as an ordinary xlsx";
        return Err(place.wrong("the map has no walls, and its borders cannot be read", help));
    }
    if walls + doors == census.rect.area() || is_picture && census.symbols.len() > 1 {
        let help =
            "leave some cells clear for the floor, or name it with `floor`; to show paint as it is, use `as picture`";
        return Err(place.wrong("a solid block is not a map", help));
    }
    if walls == 0 && loader.reading.diagnostics.problems.is_empty() {
        let has_one_symbol = census.symbols.iter().filter(|symbol| symbol.count > 0).count() == 1;
        let help = "type 1 for each wall, or name your own symbol with `wall`";
        return Err(if has_one_symbol { empty(sheet) } else { place.wrong("the map has no walls", help) });
    }
    if is_all_paint && loader.reading.options.input.kind.is_none() && !sheet.name().is_some_and(is_level_name) {
        loader.reading.suggest("took the paint for a map, but it may be a picture", Flags::one("as", "picture"));
    }
    Ok(())
}

fn cell_of(symbol: &Symbol, surface: Option<u16>) -> Cell {
    let meaning = symbol.meaning;
    Cell {
        surface,
        is_door: meaning.kind == Kind::Door,
        is_window: meaning.is_window,
        is_reserved: meaning.kind.is_solid(meaning.interaction),
        floor_texture: meaning.floor_texture,
    }
}

fn wall_interactions(census: &Census, meanings: &[Meaning]) -> BTreeMap<u32, WallInteraction> {
    let has_interaction = |meaning: &Meaning| meaning.surface.is_some() && meaning.interaction != NO_INTERACTION;
    if !meanings.iter().any(has_interaction) {
        return BTreeMap::new();
    }
    let cells = (0..).zip(&census.cells).map(|(index, &symbol)| (index, &meanings[symbol as usize]));
    let wall = |index: u32, interaction| WallInteraction {
        pos: middle_of(census.rect, census.rect.at(index as usize)),
        interaction,
    };
    cells
        .filter(|(_, meaning)| has_interaction(meaning))
        .map(|(index, meaning)| (index, wall(index, meaning.interaction)))
        .collect()
}

/// Each cell's number in the alphabet. Only the cells that hold a thing or the start have its symbol, though a merged
/// cell or a patch of paint may cover more.
fn symbol_numbers(
    census: &Census,
    meanings: &[Meaning],
    placed: &Placed,
    start: DVec2,
    alphabet: &mut Alphabet,
) -> Vec<u32> {
    let number = |(symbol, &meaning): (&Symbol, &Meaning)| match symbol.count {
        0 => 0,
        _ => alphabet.number(&symbol.text, meaning),
    };
    let numbers: Vec<u32> = census.symbols.iter().zip(meanings).map(number).collect();
    let is_placed =
        |symbol: u32| meanings[symbol as usize].kind.is_thing() || meanings[symbol as usize].kind == Kind::Start;
    let mut cells: Vec<u32> =
        census.cells.iter().map(|&symbol| if is_placed(symbol) { 0 } else { numbers[symbol as usize] }).collect();
    let index = |pos: DVec2| census.rect.index(cell_at(census.rect, pos));
    for thing in &placed.things {
        cells[index(thing.pos)] = numbers[census.cells[index(thing.pos)] as usize];
    }
    // A start that was given by position may be on a thing, which must not be lost.
    if alphabet.symbols[cells[index(start)] as usize].meaning.kind == Kind::Floor {
        let own = census.symbols.iter().find(|symbol| symbol.meaning.kind == Kind::Start);
        cells[index(start)] = alphabet.number(own.map_or("P", |symbol| &symbol.text), Kind::Start.into());
    }
    cells
}
