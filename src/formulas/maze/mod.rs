//! The raycaster in formulas. A grid and a segment table each supply the walk and the rays; the picture is shared.

mod grid;
mod level;
mod picture;
mod segments;
mod symbols;
mod walk;

use rust_xlsxwriter::Workbook;

use self::level::Level;
use super::stage::Stage;
use crate::engine::Scene;
use crate::engine::maze::Maze;
use crate::engine::maze::geometry::Walls;
use crate::pixel::Size;
use crate::sink::xlsx::ordinary::Written;

pub fn write(workbook: &mut Workbook, maze: &Maze, size: Size) -> Written {
    let help = [
        "Type keys in the yellow column: w s walk, a d turn, z c sidestep, e opens a door.",
        "Clear them to go back. Edit the map, and the view follows.",
    ];
    let mut stage = Stage::new("Play", size, 1, &maze.palette(), help);
    let (keys, typed_page) = stage.keys(&walk::key_letters());
    let mut level: Box<dyn Level> = match &maze.level().walls {
        Walls::Grid(walls) => Box::new(grid::GridLevel::new(&mut stage, maze, walls)),
        Walls::Segments(walls) => Box::new(segments::SegmentLevel::new(&mut stage, maze, walls)),
    };
    let (camera, walk_pages) = walk::follow(&*level, &keys);
    let picture_pages = picture::draw(&mut stage, maze, size, &mut *level, &camera);
    stage.status([keys.hints(), level.hints(&camera)].concat(), keys.echo());
    stage.write(workbook, [typed_page].into_iter().chain(walk_pages).chain(level.pages()).chain(picture_pages))
}
