//! Shades each screen cell from the ray hits, by the same steps as the engine's renderer.

mod art;
mod ground;
mod sky;
mod things;
mod wall;

use std::collections::BTreeSet;

use self::art::Art;
use self::ground::{Ground, LevelPlanes};
use self::sky::Sky;
use self::things::{Layer, Things};
use self::wall::Wall;
use super::level::{Camera, Ray, View};
use crate::engine::maze::Maze;
use crate::engine::maze::render::Look;
use crate::expr::{Num, Truth, num};
use crate::formulas::worksheet::FormulaSheet;
use crate::pixel::Size;

/// What one column of the screen shows.
struct Column {
    ray: Ray,
    wall: Wall,
    sky: Option<Num>,
    /// Nearest first.
    layers: Vec<Layer>,
}

pub struct Picture {
    pub sheets: Vec<FormulaSheet>,
    art: Art,
    sky: Option<Sky>,
    is_outdoors: Option<Truth>,
    columns: Vec<Column>,
    grounds: Vec<Ground>,
}

impl Picture {
    /// Only the `sprites` that are named can be shown. `level` counts from 0; with none, it is always the first.
    pub fn new(
        maze: &Maze,
        size: Size,
        sprites: &BTreeSet<usize>,
        view: &mut dyn View,
        camera: &Camera,
        level: Option<&Num>,
    ) -> Self {
        let scenery = &*maze.scenery;
        let (art, art_sheets) = Art::new(maze, sprites);
        let mut placed = view.look(camera);
        if scenery.look == Look::Classic {
            placed.clear();
        }
        let things = Things::new(&placed, camera, scenery, size, &art);
        let about = "For each column of the screen: its ray, the wall that it meets and how that is drawn, and its nearest sprites.";
        let mut columns_sheet = FormulaSheet::new("Columns", about);
        let (planes, planes_sheet) = LevelPlanes::new(maze, level);
        let (sky, sky_sheet) = Sky::new(maze, size).filter(|_| planes.may_be_outdoors).unzip();
        let mut columns = vec![];
        for (x, slope) in scenery.lens.slopes(size.width()).into_iter().enumerate() {
            let mut record = columns_sheet.column(x);
            let slope = record.put("slope", num(slope));
            let [fx, fy] = &camera.forward;
            let dir = record.put_xy("ray", [fx - fy * &slope, fy + fx * &slope]);
            let ray = Ray { column: x, slope, dir };
            let hit = view.cast(&mut record, &ray, camera);
            let wall = Wall::new(&mut record, &hit, scenery, size);
            let layers = things.layers(&mut record, x, &hit.depth);
            let sky = sky.as_ref().map(|sky| sky.strip(&mut record, &ray));
            columns.push(Column { ray, wall, sky, layers });
        }
        let (grounds, rows_sheet) = Ground::of_rows(maze, size, camera, &planes);
        let sheets = [things.sheet, columns_sheet, rows_sheet]
            .into_iter()
            .chain(art_sheets)
            .chain(sky_sheet)
            .chain(planes_sheet)
            .collect();
        Self { sheets, art, sky, is_outdoors: planes.is_outdoors, columns, grounds }
    }

    pub fn colour(&self, x: usize, y: usize) -> Num {
        let Column { ray, wall, sky, layers } = &self.columns[x];
        let ground = &self.grounds[y];
        let below = &ground.below_horizon;
        let sky = self.sky.as_ref().zip(sky.as_ref()).and_then(|(sky, strip)| sky.colour(strip, y));
        let plane = match (sky, &self.is_outdoors) {
            (Some(sky), Some(is_outdoors)) => is_outdoors.then(sky, ground.colour(ray, &self.art)),
            (sky, _) => sky.unwrap_or_else(|| ground.colour(ray, &self.art)),
        };
        let behind = wall.covers(&ground.from_horizon).then(wall.colour(below, &self.art), plane);
        things::in_front_of(behind, layers, ground, &self.art)
    }
}
