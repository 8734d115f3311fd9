//! The raycaster in formulas. A grid and a segment table each supply the walk and the rays; the picture is shared.

pub mod grid;
pub mod heights;
pub mod level;
pub mod picture;
mod segments;
pub mod symbols;
mod walk;

use self::level::Level;
use super::console::Console;
use super::keys::Keys;
use crate::book::model::Workbook;
use crate::engine::Scene;
use crate::engine::maze::Maze;
use crate::engine::maze::geometry::Walls;
use crate::engine::turns::keys::WALK_LETTERS;
use crate::expr::integer::Pool;
use crate::formulas::stage::ScreenSpec;

pub fn workbook(maze: &Maze, screen: ScreenSpec) -> Workbook {
    let (size, pool) = (screen.size, &Pool::default());
    let mut console = Console::new(screen, 1, &maze.palette());
    let (keys, typed_sheets) = Keys::new(&mut console, WALK_LETTERS);
    let mut level: Box<dyn Level + '_> = match &maze.level().walls {
        Walls::Grid(walls) => Box::new(grid::GridLevel::new(pool, maze, walls)),
        Walls::Segments(walls) => Box::new(segments::SegmentLevel::new(maze, walls)),
    };
    let (camera, [turns, eighths], walk_sheets) = walk::follow(&*level, &keys);
    let picture_sheets = match level.draw_with_heights(maze, size, &camera, turns) {
        Some((colours, sheets)) => {
            console.stage.draw(|x, y| colours[y * size.width() + x].clone());
            sheets.into()
        }
        None => {
            let things = maze.level().things.iter().map(|thing| thing.sprite);
            let typeable = maze.state.world.alphabet.symbols.iter().filter(|symbol| symbol.meaning.kind.is_thing());
            let sprites = things.chain(typeable.map(|symbol| symbol.sprite)).collect();
            let picture = picture::Picture::new(maze, size, &sprites, &mut *level, &camera, None);
            console.stage.draw(|x, y| picture.colour(x, y));
            picture.sheets
        }
    };
    level.show_player(&mut console, &camera, eighths);
    console.help(&[
        "w s walk,   a d turn,   z c step aside,   e opens a door.",
        "The map is on the sheet Play map, and can be edited.",
    ]);
    let hints = [keys.hints.clone(), level.hints()].concat();
    console.stage.status(keys.echo().and(level.status_suffix(&camera)), hints);
    let (map, level_sheets) = level.sheets();
    let working = typed_sheets
        .into_iter()
        .chain(walk_sheets)
        .chain(level_sheets)
        .chain(picture_sheets)
        .chain(heights::tables_sheet(pool));
    console.stage.finish([map], working)
}
