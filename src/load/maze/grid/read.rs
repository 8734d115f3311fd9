//! A grid map from a sheet.

use super::census::{Census, Symbol};
use super::placed::{Placed, cell_at};
use super::symbols::{WallsAre, interpret};
use crate::book::{At, Rect, Sheet};
use crate::engine::maze::geometry::grid::{Grid, Square};
use crate::engine::maze::geometry::{Walls, direction};
use crate::engine::maze::level::{Kind, Level, Surface};
use crate::load::drawing::Drawing;
use crate::load::evidence::Flags;
use crate::load::locate::locate;
use crate::load::maze::loader::{Loader, SOUTH, is_level_name};
use crate::load::picture::MOST_MAP_PAINTS;
use crate::load::reading::{MapForm, named_range};
use crate::load::rulers::Marks;
use crate::load::split_rows::cell_by_cell;
use crate::problem::{Problem, Result};

/// East, south, west and north, which is how the corridors run.
const HEADINGS_TRIED: u32 = 4;

pub fn read(original: &Sheet, is_first: bool, loader: &mut Loader<'_, '_>) -> Result<Level> {
    let spread = cell_by_cell(original)?;
    let sheet = spread.as_ref().unwrap_or(original);
    let drawing = loader.drawing(sheet);
    let rect = match loader.reading.settings.range.filter(|_| is_first) {
        Some(range) => range,
        None => find(&drawing, is_first, loader)?,
    };
    sheet.pay_for_map(rect)?;
    if is_first {
        loader.reading.found(sheet, rect);
        loader.reading.summary.has_symbols = true;
    }
    let is_exact = loader.reading.settings.range.is_some();
    let mut census = Census::take(&drawing, rect, is_exact, loader.reading);
    interpret(&mut census, &drawing, WallsAre::Cells, loader)?;
    let form = if spread.is_some() { MapForm::RowsOfText } else { MapForm::Grid };
    loader.reading.summary.add_map(sheet, rect, form, census.symbols_in_use());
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

    let squares: Vec<Square> = census.symbols.iter().map(|symbol| square_of(symbol, loader)).collect();
    let grid = Grid::new(rect.width(), census.cells.iter().map(|&symbol| squares[symbol as usize]).collect());
    let placed = Placed::of(&census, sheet, loader);
    let pos = placed.start_position(sheet, rect, |pos| grid.square_at(pos) == Some(Square::FLOOR), is_first, loader)?;
    let is_wall = |pos| grid.square_at(pos).is_none_or(|square| square.surface().is_some());
    if is_wall(pos) {
        let cause = format!("the start {},{} is inside a wall", pos.x, pos.y);
        return Err(sheet.wrong(
            cell_at(rect, pos),
            cause,
            "give a --pos on the floor; the top left cell covers 0 to 1",
        ));
    }
    let search = is_wall(pos + direction(SOUTH)).then_some(HEADINGS_TRIED);
    let walls = Walls::Grid(grid);
    let heading = placed.start.and_then(|start| start.heading);
    let (start, is_heading_guessed) = loader.facing(&walls, pos, heading, search, is_first);
    if is_first {
        let summary = &mut *loader.reading.summary;
        summary.count("walls", wall_cells);
        summary.count("doors", door_cells);
        placed.tell(rect, pos, summary);
    }
    let name = sheet.name().unwrap_or_default().to_owned();
    Ok(Level { name, walls, things: placed.things, start, is_heading_guessed, unit: 1.0, radius: loader.cell_radius() })
}

fn empty(sheet: &Sheet) -> Problem {
    sheet.place().wrong(
        "the map is empty, or nothing here looks like one",
        "type 1 for each wall and P for the player, or start with: sheetcast new grid",
    )
}

/// The map's range. A note gives it, unless nobody could doubt it.
fn find(drawing: &Drawing<'_>, is_first: bool, loader: &mut Loader<'_, '_>) -> Result<Rect> {
    let sheet = drawing.sheet;
    let located = locate(drawing).ok_or_else(|| empty(sheet))?;
    if !located.is_clear {
        return Err(located.ambiguity(sheet));
    }
    let rect = located.rect;
    let is_all_there_is = rect.first == At::default()
        && sheet.cells().iter().all(|cell| rect.contains(cell.at))
        && loader.reading.book.names().count() == 1;
    let mut touching = rect.grown(1).sides().into_iter().flat_map(|side| sheet.within(side));
    let has_rulers = touching.any(|cell| !rect.contains(cell.at) && drawing.has_value(cell));
    if !is_all_there_is && (has_rulers || !sheet.name().is_some_and(is_level_name)) {
        loader.note(format!("took {} for the map; --sheet and --range change that", named_range(sheet, rect)));
    }
    if let Some(&other) = located.rivals.first().filter(|_| is_first) {
        loader.reading.suggest(format!("another map is in {other}"), Flags::default().with("range", other));
    }
    Ok(rect)
}

fn check_is_map(census: &Census, walls: usize, doors: usize, sheet: &Sheet, loader: &mut Loader<'_, '_>) -> Result<()> {
    let place = sheet.place().cell(census.rect);
    let is_all_paint = census.is_all_paint();
    let is_picture = is_all_paint && (walls == 0 || census.symbols.len() > MOST_MAP_PAINTS);
    if sheet.kinds_of_border > 1 && walls == 0 && loader.reading.book.borders(sheet).is_none() {
        let help = "if borders are its walls, open it in a spreadsheet program and save it as an ordinary xlsx";
        return Err(place.wrong("the map has no walls, and its borders cannot be read", help));
    }
    if walls + doors == census.rect.area() || is_picture && census.symbols.len() > 1 {
        let help =
            "leave some cells clear for the floor, or name it with --floor; to show paint as it is, add --as picture";
        return Err(place.wrong("a solid block is not a map", help));
    }
    if walls == 0 && loader.reading.findings.problems.is_empty() {
        let has_one_symbol = census.symbols.iter().filter(|symbol| symbol.count > 0).count() == 1;
        let help = "type 1 for each wall, or name your own symbol with --wall";
        return Err(if has_one_symbol { empty(sheet) } else { place.wrong("the map has no walls", help) });
    }
    if is_all_paint && loader.reading.settings.kind.is_none() && !sheet.name().is_some_and(is_level_name) {
        loader
            .reading
            .suggest("took the paint for a map, but it may be a picture", Flags::default().with("as", "picture"));
    }
    Ok(())
}

fn square_of(symbol: &Symbol, loader: &mut Loader<'_, '_>) -> Square {
    let texture = symbol.meaning.texture;
    match symbol.meaning.kind {
        Kind::Wall => {
            Square::wall(loader.surfaces.number(Surface { texture: texture.or(Some(1)), tint: symbol.tint }), false)
        }
        Kind::Door => Square::wall(loader.surfaces.number(Surface { texture, tint: None }), true),
        Kind::Barrel => Square::OBSTACLE,
        _ => Square::FLOOR,
    }
}
