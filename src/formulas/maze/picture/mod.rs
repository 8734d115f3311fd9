//! From what the rays meet to the colour of each cell, by the same steps as the engine's renderer.

mod art;
mod ground;
mod things;
mod wall;

use self::art::Art;
use self::ground::Ground;
use self::things::{Layer, Things};
use self::wall::Wall;
use super::level::{Camera, Level, Ray};
use crate::engine::maze::Maze;
use crate::engine::maze::render::Look;
use crate::formulas::expr::num;
use crate::formulas::page::Page;
use crate::formulas::stage::Stage;
use crate::pixel::Size;

/// What one column of the screen shows.
struct Column {
    ray: Ray,
    wall: Wall,
    /// Nearest first.
    layers: Vec<Layer>,
}

pub fn draw(stage: &mut Stage, maze: &Maze, size: Size, level: &mut dyn Level, camera: &Camera) -> Vec<Page> {
    let scenery = &*maze.scenery;
    let (art, art_pages) = Art::new(maze);
    let mut placed = level.look(camera);
    if scenery.look == Look::Classic {
        placed.clear();
    }
    let mut things = Things::new(&placed, camera, scenery, size, &art);
    let mut columns_page = Page::new(
        "Columns",
        "For each column of the screen: its ray, the wall that it meets and how that is drawn, and its nearest sprites.",
    );
    let mut columns = vec![];
    for (x, slope) in scenery.lens.slopes(size.width()).into_iter().enumerate() {
        let mut record = columns_page.column(x);
        let slope = record.put("slope", num(slope));
        let [fx, fy] = &camera.forward;
        let way = record.put_xy("ray", [fx - fy * &slope, fy + fx * &slope]);
        let ray = Ray { column: x, slope, way };
        let hit = level.cast(&mut record, &ray, camera);
        let wall = Wall::new(&mut record, &hit, scenery, size);
        let layers = things.layers(&mut record, x, &hit.depth);
        columns.push(Column { ray, wall, layers });
    }
    let (grounds, rows_page) = Ground::of_rows(maze, size, camera);

    stage.draw(|x, y| {
        let Column { ray, wall, layers } = &columns[x];
        let ground = &grounds[y];
        let below = &ground.below_horizon;
        let behind = wall.covers(below).then(wall.colour(below, &art), ground.colour(ray, &art));
        things::in_front_of(behind, layers, below, &art)
    });
    [things.page, things.cover_page, columns_page, rows_page].into_iter().chain(art_pages).collect()
}
