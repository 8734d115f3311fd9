//! Workbooks that run by themselves, on formulas alone. `docs/formulas.md` explains how each works.

mod answer_decoys;
pub mod clock;
mod console;
mod emitter;
pub mod flipbook;
mod game;
mod hashing;
mod keys;
mod life;
mod map_sheet;
mod matching;
mod maze;
pub mod mystery;
mod omissions;
mod playback;
pub mod selftest;
mod stage;
mod symbols;
mod tiles;
mod worksheet;

pub use self::game::Edition;
pub use self::stage::ScreenSpec;
use crate::book::model::Workbook;
use crate::engine::game::story::FIRST_NAMED;
use crate::engine::life::{Edge, Life, Painter};
use crate::engine::matching::Match;
use crate::engine::maze::fixed::strips::Strips;
use crate::engine::maze::geometry::Walls;
use crate::engine::maze::level::Level;
use crate::engine::maze::{LatticeGame, Maze, TurnMaze};
use crate::engine::tiles::{Quest, World};
use crate::engine::turns::board::{Board, MAX_REMEMBERED};
use crate::expr::integer::layer::MAX_PIECES;
use crate::pixel::Size;
use crate::problem::{Diagnostic, Diagnostics, Message, Place, Result, message};

/// Past any of these limits, a key takes too long to recalculate.
const MAX_SCREEN_CELLS: usize = 320 * 320;
const MAX_MAZE_SCREEN_CELLS: usize = 160 * 120;
const MAX_MAP_SIDE: usize = 128;
const MAX_SEGMENTS: usize = 1000;
const MAX_THINGS: usize = 256;
/// For all the levels of a game on segments, or a walk with heights. These only make the file larger and slower to open.
const MAX_BORDERS: usize = 10_000;
const MAX_FIGURES: usize = 2000;
const MAX_STRIP_TEXELS: usize = 8_000_000;
const MAX_LIFE_CELLS: usize = 500_000;
const MAX_TILE_CELLS: usize = 256 * 256;
const MAX_ART_CELLS: usize = 400_000;
const MAX_PLACES: usize = 70_000;
/// With rules, or a record of what has been seen, the cells are one text, and a cell holds 32,767 characters.
const MAX_PLACES_IN_TEXT: usize = 32_000;
const MAX_PAGES: usize = 1000;
/// Each of these adds a term to one formula, or nests it deeper.
const MAX_MONSTERS: usize = 60;
const MAX_ITEMS: usize = 40;
const MAX_MAPS: usize = 32;
/// The list of symbols must fit in a cell.
const MAX_SYMBOLS: usize = 1600;
/// Cells in all the frames of a flipbook.
const MAX_FLIPBOOK_CELLS: usize = 100_000_000;
/// The screen, the map and what stands beside them must fit in a sheet's columns, with room to spare.
const MAX_COLUMNS: usize = 2000;
/// A sheet has 1,048,576 rows.
const MAX_ROWS: usize = 1_000_000;
/// Each adds a term to every formula of its tile, and a formula has at most 8,192 characters.
const MAX_SPRITES_PER_TILE: usize = 24;

/// Enough for each of 56 states to count three others, or each of 10 four.
const MAX_RULE_ROWS: usize = 100_000;

const PART_HELP: &str = "compile a part of it with `range`, or record a walk with `@export flipbook`";
const LIFE_HELP: &str = "give fewer `generations` or a smaller `range`, or use `@life flipbook`";

fn within(count: usize, max: usize, what: &str, help: impl Into<Message>, place: &Place) -> Result<()> {
    if count <= max { Ok(()) } else { Err(place.too_large(format!("for formulas, {count} {what}"), max, help)) }
}

fn check_screen(size: Size, max: usize, place: &Place) -> Result<()> {
    within(size.cells(), max, "cells on the screen", "give a smaller `size`, or write a .gif", place)?;
    within(size.width(), MAX_COLUMNS, "cells across the screen", "give a smaller `size`", place)
}

pub fn check_flipbook(size: Size, frames: u64, place: &Place) -> Result<()> {
    check_screen(size, MAX_SCREEN_CELLS, place)?;
    within(frames as usize, MAX_ROWS, "frames", "keep fewer with `every`", place)?;
    let cells = size.cells().saturating_mul(frames as usize);
    within(cells, MAX_FLIPBOOK_CELLS, "cells in all the frames", "keep fewer with `every`, or write a .gif", place)
}

fn check_level(level: &Level, place: &Place) -> Result<()> {
    match &level.walls {
        Walls::Grid(grid) => {
            within(grid.width.max(grid.height), MAX_MAP_SIDE, "cells along the map", PART_HELP, place)?
        }
        Walls::Segments(segments) => {
            within(segments.list.len(), MAX_SEGMENTS, "segments, with 4 for each barrel,", PART_HELP, place)?;
        }
    }
    within(level.things.len(), MAX_THINGS, "things", PART_HELP, place)
}

fn check_strips(strips: &Strips, place: &Place) -> Result<()> {
    within(strips.texel_count(), MAX_STRIP_TEXELS, "cells of textures", "use fewer textures, or `look flat`", place)
}

fn check_art(maze: &Maze, size: Size, place: &Place) -> Result<()> {
    check_screen(size, MAX_MAZE_SCREEN_CELLS, place)?;
    within(maze.state.world.alphabet.symbols.len(), MAX_SYMBOLS, "symbols and paints", PART_HELP, place)?;
    if let Some(art) = &maze.cell_art {
        return check_strips(&art.strips, place);
    }
    let art_cells =
        maze.scenery.art.atlas.texels.len() + maze.scenery.art.sky.as_ref().map_or(0, |sky| sky.texels.len());
    within(art_cells, MAX_ART_CELLS, "cells of textures", "use fewer textures, or `look flat`", place)
}

const GAME_HELP: &str = "make the game smaller, or play it with `@play game`";

fn check_story(board: &Board, edition: Edition, place: &Place, diagnostics: &mut Diagnostics) -> Result<()> {
    let turns = edition.turns;
    if board.max_remembered > MAX_REMEMBERED {
        diagnostics.add(Diagnostic::warning(message!(
            "a level has over {MAX_REMEMBERED} doors and things to use, which is too many for a save code, so the game \
             ends after {turns} turns; `turn-limit` gives more"
        )));
    }
    within(board.story.items.len() - FIRST_NAMED as usize, MAX_ITEMS, "things to carry", GAME_HELP, place)?;
    within(board.story.pages.len() + board.story.endings.len(), MAX_PAGES, "pages of speech", GAME_HELP, place)
}

fn check_board(board: &Board, edition: Edition, place: &Place, diagnostics: &mut Diagnostics) -> Result<()> {
    check_story(board, edition, place, diagnostics)?;
    let help = GAME_HELP;
    within(board.layout.sizes().count(), MAX_MAPS, "maps", help, place)?;
    let has_text_of_cells = board.has_rules() || edition.is_sealed && board.rules.is_first_person;
    let max_places = if has_text_of_cells { MAX_PLACES_IN_TEXT } else { MAX_PLACES };
    let max_symbols = if board.has_rules() { MAX_PIECES - 1 } else { MAX_SYMBOLS };
    within(board.layout.places(), max_places, "cells in all the maps, each as wide as the widest,", help, place)?;
    within(board.max_monsters, MAX_MONSTERS, "monsters on a level", help, place)?;
    within(board.pieces.len(), max_symbols, "symbols", help, place)
}

pub fn of_turn_maze(
    game: TurnMaze,
    screen: ScreenSpec,
    edition: Edition,
    place: &Place,
    diagnostics: &mut Diagnostics,
) -> Result<Workbook> {
    if let Some(top) = &game.top {
        let art_cells = top.world.textures.len() * (top.world.size * top.world.size) as usize;
        within(
            art_cells,
            MAX_ART_CELLS,
            "cells of pictures, for each floor,",
            "use smaller pictures, or fewer floors",
            place,
        )?;
        check_screen(screen.size, MAX_SCREEN_CELLS, place)?;
        let longest = game.play.board.layout.sizes().flatten().max().unwrap_or(0);
        within(longest as usize, MAX_MAP_SIDE, "cells along the map", PART_HELP, place)?;
    } else {
        check_art(&game.maze, screen.size, place)?;
        game.maze.levels().iter().try_for_each(|level| check_level(level, place))?;
    }
    check_board(&game.play.board, edition, place, diagnostics)?;
    omissions::of_game(game.maze.scenery.overlays, diagnostics);
    Ok(game::maze::workbook(&game, screen, edition))
}

pub fn of_lattice_game(
    game: &LatticeGame,
    screen: ScreenSpec,
    edition: Edition,
    place: &Place,
    diagnostics: &mut Diagnostics,
) -> Result<Workbook> {
    check_screen(screen.size, MAX_MAZE_SCREEN_CELLS, place)?;
    check_strips(&game.art.strips, place)?;
    check_story(&game.play.board, edition, place, diagnostics)?;
    if game.lattice().is_walk {
        omissions::of_walk(&game.maze, diagnostics);
    }
    omissions::of_game(game.maze.scenery.overlays, diagnostics);
    Ok(game::lattice::workbook(game, screen, edition))
}

/// Fails at once if a game on segments, or a walk with heights, is too large.
pub fn check_lattice(levels: &[Level], place: &Place) -> Result<()> {
    let help = "play it with `@play`, or record a walk with `@export flipbook`";
    let borders = levels.iter().flat_map(|level| &level.terrain).map(|terrain| terrain.borders.len());
    within(borders.sum(), MAX_BORDERS, "segments, with 4 for each barrel,", help, place)?;
    within(levels.iter().map(|level| level.things.len()).sum(), MAX_FIGURES, "things", help, place)?;
    within(levels.len(), MAX_MAPS, "maps", help, place)
}

pub fn of_quest(
    quest: &Quest,
    screen: ScreenSpec,
    edition: Edition,
    place: &Place,
    diagnostics: &mut Diagnostics,
) -> Result<Workbook> {
    check_screen(screen.size, MAX_SCREEN_CELLS, place)?;
    check_board(&quest.play.board, edition, place, diagnostics)?;
    within(quest.play.board.layout.width as usize - 2, MAX_COLUMNS, "tiles across", PART_HELP, place)?;
    let art_cells =
        (2 * quest.figures.len() + quest.world.textures.len()) * (quest.world.size * quest.world.size) as usize;
    within(art_cells, MAX_ART_CELLS, "cells of textures and sprites", PART_HELP, place)?;
    Ok(game::quest::workbook(quest, screen, edition))
}

pub fn of_maze(maze: Maze, screen: ScreenSpec, place: &Place, diagnostics: &mut Diagnostics) -> Result<Workbook> {
    check_art(&maze, screen.size, place)?;
    check_level(maze.level(), place)?;
    omissions::of_walk(&maze, diagnostics);
    Ok(maze::workbook(&maze, screen))
}

/// Fails if the starting board alone has too many cells. This needs no trial run to find the final size.
pub fn check_life(life: &Life, last: u64, place: &Place, diagnostics: &mut Diagnostics) -> Result<()> {
    rule_table_of(life, place)?;
    let cells = (last as usize).saturating_mul(life.home.width.saturating_mul(life.home.height) as usize);
    within(cells, MAX_LIFE_CELLS, "cells in all the generations", LIFE_HELP, place)?;
    if life.edge() == Edge::Open {
        diagnostics.note("formulas have no room for an open edge, so it is a dead one here");
    }
    Ok(())
}

fn rule_table_of(life: &Life, place: &Place) -> Result<life::RuleTable> {
    const HELP: &str = "record its generations with `@life flipbook`";
    let rule_table = life::RuleTable::of(&life.rule).ok_or_else(|| {
        let cause =
            format!("formulas cannot run the rule {} of this board, only B/S and Generations rules of plain counts, WireWorld and a CHANGES sheet", life.rule);
        place.wrong(cause, HELP)
    })?;
    let help = Message::from("let a state count fewer states under Of, or ") + HELP;
    within(rule_table.rows(), MAX_RULE_ROWS, "cases of the rule", help, place)?;
    Ok(rule_table)
}

pub fn of_life(
    life: Life,
    painter: Painter,
    screen: ScreenSpec,
    last: u64,
    fps: f64,
    place: &Place,
) -> Result<Workbook> {
    let rule_table = rule_table_of(&life, place)?;
    let (size, last) = (screen.size, last as usize);
    check_screen(size, MAX_SCREEN_CELLS, place)?;
    within(size.cells().saturating_mul(last), MAX_LIFE_CELLS, "cells in all the generations", LIFE_HELP, place)?;
    within((size.height() + 2) * (last + 1), MAX_ROWS, "rows in all the generations", LIFE_HELP, place)?;
    Ok(life::workbook(&life, &painter, &rule_table, screen, last, fps))
}

pub fn of_tiles(world: &World, screen: ScreenSpec, place: &Place, diagnostics: &mut Diagnostics) -> Result<Workbook> {
    check_screen(screen.size, MAX_SCREEN_CELLS, place)?;
    let map = &world.maps[world.start().0];
    within(map.codes.len(), MAX_TILE_CELLS, "tiles", PART_HELP, place)?;
    within(map.width, MAX_COLUMNS, "tiles across", PART_HELP, place)?;
    let by_tile = tiles::sprites_by_tile(world);
    let tile_cells = (world.size * world.size) as usize;
    let max_on_a_tile = by_tile.values().map(Vec::len).max().unwrap_or(0);
    within(max_on_a_tile, MAX_SPRITES_PER_TILE, "sprites on one tile", "spread them out", place)?;
    let art_cells = (by_tile.len() + world.textures.len()) * tile_cells;
    within(art_cells, MAX_ART_CELLS, "cells of textures and sprites", PART_HELP, place)?;
    omissions::of_tile_walk(world, diagnostics);
    Ok(tiles::workbook(world, screen))
}

pub fn of_match(game: Match, screen: ScreenSpec, seed: u64, place: &Place) -> Result<Workbook> {
    check_screen(screen.size, MAX_SCREEN_CELLS, place)?;
    Ok(matching::workbook(&game, screen, seed))
}
