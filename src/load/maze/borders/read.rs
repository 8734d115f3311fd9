//! A level from a maze of borders, and from the symbols in its cells.

use glam::DVec2;

use super::find::BorderMaze;
use crate::book::{At, Rect, Sheet};
use crate::engine::maze::geometry::segments::{Role, Segment, Segments};
use crate::engine::maze::geometry::{Doors, Walls, direction};
use crate::engine::maze::level::{BARREL_HALF_WIDTH, Kind, Level, Surface, Thing, outlines};
use crate::load::evidence::Flags;
use crate::load::maze::grid::key::kind_in;
use crate::load::maze::grid::placed::{Placed, middle_of};
use crate::load::maze::grid::symbols;
use crate::load::maze::heights::{self, Cell};
use crate::load::maze::loader::{COMPASS_HEADINGS, Loader, SOUTH};
use crate::load::reading::MapForm;
use crate::problem::{Result, message};

const STONE: Surface = Surface::of(1);

/// `others` are the sheet's other mazes.
pub fn read(
    sheet: &Sheet,
    maze: &BorderMaze,
    others: &[BorderMaze],
    is_first: bool,
    loader: &mut Loader<'_, '_>,
) -> Result<Level> {
    let rect = maze.rect;
    sheet.charge_map(rect)?;
    let place = sheet.reference(rect);
    loader.note(message!("took the borders in {place} for thin walls; `as grid` reads its cells instead"));
    if is_first {
        loader.reading.found(sheet, rect);
        loader.reading.summary.has_symbols = true;
        if let Some(other) = others.first() {
            loader.reading.suggest(format!("another maze is in {}", other.rect), Flags::one("range", other.rect));
        }
    }
    let census = symbols::read(&loader.drawing(sheet), rect, MapForm::Borders, is_first, loader)?;
    let mut placed = Placed::of(&census, sheet, loader);
    if placed.start.is_none() && (!is_first || loader.reading.options.map.pos.is_none()) {
        use_gates(&mut placed, maze, sheet, loader);
    }

    let mut list = walls(maze, loader.surfaces.number(STONE));
    let wall_count = list.len();
    let cells: Vec<Cell> = census
        .symbols
        .iter()
        .map(|symbol| Cell {
            floor_texture: symbol.meaning.floor_texture,
            is_reserved: symbol.meaning.kind.is_solid(symbol.meaning.interaction),
            ..Cell::default()
        })
        .collect();
    let terrain = heights::of_cells((sheet, rect), (&cells, &census.cells), &list, &mut placed.things, loader)?;
    // As on a grid, nobody can leave the map.
    list.extend(maze.gaps().into_iter().map(|(at, side)| side_of(rect, at, side)));
    list.extend(outlines(&placed.things, BARREL_HALF_WIDTH));
    let segments = Segments::new(list);
    let pos = placed.start_position(sheet, rect, |_| true, is_first, loader)?;
    let faces_wall = segments.cast(pos, direction(SOUTH), &Doors::default()).is_none_or(|hit| hit.depth <= 1.0);
    let search = faces_wall.then_some(COMPASS_HEADINGS);
    let level = loader.bare_level(sheet, Walls::Segments(segments), pos, placed.heading, search, is_first);
    if is_first {
        loader.reading.summary.count("segments", wall_count);
        placed.tell(rect, pos, loader.reading.summary);
    }
    Ok(Level { terrain, things: placed.things, ..level })
}

/// Takes two gaps in the outline for the start and the exit, as in a printed puzzle.
fn use_gates(placed: &mut Placed, maze: &BorderMaze, sheet: &Sheet, loader: &mut Loader<'_, '_>) {
    let mut gates = maze.gaps();
    // The first is the entrance, unless a word outside a gap says otherwise.
    gates.sort_by_key(|&(at, side)| {
        let (down, across) = [(-1, 0), (1, 0), (0, -1), (0, 1)][side];
        let label = at.moved(down, across).and_then(|outside| kind_in(sheet.text_at(outside)));
        (label == Some(Kind::Exit), label != Some(Kind::Start), at)
    });
    let [(entrance, _), (exit, _)] = gates[..] else { return };
    if placed.things.iter().all(|thing| thing.kind != Kind::Exit) {
        placed.start = Some(entrance);
        placed.things.push(Thing::new(middle_of(maze.rect, exit), Kind::Exit, None));
        let entrance = sheet.reference(entrance);
        loader
            .note(format!("took the gaps at {entrance} and {exit} for the start and the exit; type P and X to choose"));
    }
}

/// The top left corner of a cell.
fn corner(rect: Rect, at: At) -> DVec2 {
    middle_of(rect, at) - 0.5
}

/// Merges collinear borders into single walls.
fn walls(maze: &BorderMaze, surface: u16) -> Vec<Segment> {
    let across: Vec<At> = maze.above.iter().copied().collect();
    let mut down: Vec<At> = maze.before.iter().copied().collect();
    down.sort_by_key(|at| (at.col, at.row));
    let wall = |run: &[At], way: DVec2| {
        let from = corner(maze.rect, run[0]);
        Segment::new(from, from + way * run.len() as f64, surface, Role::Wall)
    };
    let across = across.chunk_by(|left, right| left.plus(0, 1) == *right).map(|run| wall(run, DVec2::X));
    across.chain(down.chunk_by(|upper, lower| upper.plus(1, 0) == *lower).map(|run| wall(run, DVec2::Y))).collect()
}

/// An invisible barrier along one `side` of a cell, indexed as in [`Rect::sides`].
fn side_of(rect: Rect, at: At, side: usize) -> Segment {
    let (offset, way) =
        [(DVec2::ZERO, DVec2::X), (DVec2::Y, DVec2::X), (DVec2::ZERO, DVec2::Y), (DVec2::X, DVec2::Y)][side];
    let from = corner(rect, at) + offset;
    Segment::new(from, from + way, 0, Role::Obstacle)
}
