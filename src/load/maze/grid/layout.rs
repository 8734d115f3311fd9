//! Scoring how plausible a map is, given which symbols are walls.

use super::census::{Census, Symbol};
use super::guess::{MIN_WALL, is_wallish};
use super::meanings::Meanings;
use super::regions::Regions;
use crate::book::{Rect, number};
use crate::engine::maze::level::Kind;
use crate::load::evidence::Evidence;
use crate::load::locate;

/// The usual share of wall cells, from an open hall to a maze with a thick border.
const USUAL_WALLS: std::ops::Range<f64> = 0.12..0.78;
/// With less floor than this, a map is all but solid.
const MIN_FLOOR: f64 = 0.08;
/// This share of the floor may be disconnected, since many maps have a few sealed rooms.
const SEALED: f64 = 0.1;
/// With less floor than this, a map is corridors and not halls.
const CORRIDORS: f64 = 0.6;
/// In a smaller map, a single floor cell may be intended.
const CRAMPED_CELLS: usize = 25;

pub struct Layout {
    pub evidence: Evidence,
    /// The map has a start, and nothing looks wrong.
    pub is_sound: bool,
    /// The layout cannot be what the author meant.
    pub is_plainly_wrong: bool,
    pub has_wall_and_floor: bool,
}

fn is_black(symbol: &Symbol) -> bool {
    symbol.text.is_empty() && symbol.paint.is_some_and(locate::is_black)
}

fn suggests_wall(symbol: &Symbol) -> bool {
    is_black(symbol) || is_wallish(&symbol.key()) || ["#", "█"].contains(&&*symbol.text)
}

fn is_number(symbol: &Symbol) -> bool {
    number(&symbol.text).is_some_and(|number| number > 0.0)
}

/// Trims blank rows and columns round a map, which a game may reserve for its score.
fn without_margins(census: &Census, meanings: &Meanings<'_>) -> Rect {
    let symbols = census.symbols.iter().enumerate();
    let is_drawn: Vec<bool> = symbols.map(|(number, symbol)| meanings.is_wall(number) || !symbol.is_blank()).collect();
    let drawn = (0..census.cells.len()).filter(|&cell| is_drawn[census.cells[cell] as usize]);
    // A one-cell blank ring is more likely a wall of zeros.
    let is_ring = |inner: &Rect| census.rect.inset([1; 4]) == Some(*inner);
    Rect::around(drawn.map(|cell| census.rect.at(cell))).filter(|inner| !is_ring(inner)).unwrap_or(census.rect)
}

impl Layout {
    pub fn of(census: &Census, meanings: &Meanings<'_>) -> Self {
        let rect = without_margins(census, meanings);
        let area = rect.area() as f64;
        let is_floor = |cell: usize| !meanings.is_wall(census.cells[cell] as usize);
        let is_inner_floor = |cell: usize| is_floor(cell) && rect.contains(census.rect.at(cell));
        let regions = Regions::new(census.rect.width(), census.rect.height(), is_inner_floor, |_, _| true);
        let floor = regions.floor_cells() as f64;
        let largest = regions.largest();
        let connected = largest.cells as f64 / floor.max(1.0);
        let inside = rect.inset([1; 4]).unwrap_or(rect).area() as f64;
        let enclosed = rect.outline().filter(|&at| !is_floor(census.rect.index(at))).count() as f64
            / rect.outline().count() as f64;

        let first_of = |kind: Kind| {
            let number = (0..census.symbols.len()).find(|&number| meanings.kind(number) == kind)?;
            Some(census.rect.index(census.symbols[number].first))
        };
        let start = first_of(Kind::Start);
        let reaches_exit = start.zip(first_of(Kind::Exit)).map(|(start, exit)| regions.are_joined(start, exit));

        // Whether some common symbol that passes a test is a wall, or is floor.
        let any_is = |is_wall: bool, test: &dyn Fn(&Symbol) -> bool| {
            let mut symbols = census.symbols.iter().enumerate();
            symbols
                .any(|(number, symbol)| symbol.count >= MIN_WALL && meanings.is_wall(number) == is_wall && test(symbol))
        };
        let is_empty_tile = |symbol: &Symbol| symbol.text == "-1";
        let has_tiles = any_is(true, &is_number) || any_is(false, &is_number);
        let is_tile_layer = any_is(false, &is_empty_tile) && !any_is(false, &|symbol| !is_empty_tile(symbol));
        let has_bare_digit_walls = any_is(true, &|symbol| is_number(symbol) && symbol.paint.is_none());
        let paint_disagrees = has_bare_digit_walls && any_is(true, &|symbol| symbol.text.is_empty());
        let is_inside_out = any_is(false, &is_black) && any_is(true, &is_number) && !any_is(false, &Symbol::is_blank)
            || any_is(true, &is_empty_tile) && any_is(false, &is_number);

        // With just two symbols either may be the wall, but among more, 0 and `.` are floor.
        let common = census.symbols.iter().filter(|symbol| symbol.count >= MIN_WALL).count();
        let has_blank_walls = common > 2 && any_is(true, &Symbol::is_blank) && !any_is(false, &is_empty_tile);

        // Isolated digits are pillars in a hall, but pickups in a maze of corridors.
        let is_speck = |symbol: &Symbol| is_number(symbol) && symbol.joined == 0 && symbol.on_outline == 0;
        let has_specks = floor < CORRIDORS * area && any_is(true, &is_speck);
        let is_bare_hall =
            rect.inset([1; 4]).is_some_and(|inner| inner.places().all(|at| is_floor(census.rect.index(at))));

        let evidence = Evidence::default()
            .and("it is enclosed", 2.0 * enclosed)
            .and("its floor is connected", 2.0 * connected)
            .and("its floor reaches all over it", 2.0 * (largest.span as f64 / inside).min(1.0))
            .and_if(USUAL_WALLS.contains(&(1.0 - floor / area)), "it has as much wall as most maps", 1.0)
            .and_if(floor < MIN_FLOOR * area, "it has hardly any floor", -2.0)
            .and_if(has_specks, "specks of another digit stand in its corridors", -1.5)
            .and_if(is_bare_hall, "no wall stands in it", -1.0)
            .and_if(reaches_exit == Some(true), "its exit can be reached", 1.0)
            .and_if(reaches_exit == Some(false), "its exit cannot be reached", -1.0)
            .and_if(
                any_is(true, &|symbol| suggests_wall(symbol) || symbol.text == "1"),
                "its walls look like walls",
                1.0,
            )
            .and_if(any_is(false, &suggests_wall), "its floor looks like a wall", -1.5)
            .and_if(has_blank_walls, "its walls look like floor", -2.5)
            .and_if(any_is(true, &is_empty_tile), "-1 is nothing to Tiled", -1.5)
            .and_if(paint_disagrees, "paint and values disagree", -1.5)
            .and_if(has_tiles && is_tile_layer, "only -1 is empty, as in a layer from Tiled", 3.0);
        let is_roomy = connected >= 1.0 - SEALED && floor >= 2.0 * MIN_FLOOR * area;
        let has_wall_and_floor = floor > 0.0 && floor < area;
        let is_cramped = largest.cells == 1 && rect.area() > CRAMPED_CELLS;
        Self {
            evidence,
            is_sound: start.is_some() && reaches_exit.unwrap_or(is_roomy) && !paint_disagrees,
            is_plainly_wrong: !has_wall_and_floor || is_cramped || is_inside_out,
            has_wall_and_floor,
        }
    }
}
