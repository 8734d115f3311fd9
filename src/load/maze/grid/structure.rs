//! The structure that a drawing has if some of its symbols are walls: what is enclosed, and what is connected.

use super::census::Census;
use super::regions::{Region, Regions};
use crate::book::Rect;
use crate::load::locate::WALLED;

/// With less floor than this, a drawing is all but solid.
const MIN_FLOOR: f64 = 0.08;
/// The shares of the floor that are in one piece. Many maps have a few sealed rooms, and some have hollow walls.
const WHOLE: f64 = 0.9;
const MOSTLY_WHOLE: f64 = 0.6;
/// An irregular outline encloses at least this share of its range, even in a maze of thick walls.
const MIN_ENCLOSED: f64 = 1.0 / 6.0;
/// The corridors of a maze may open into a few rooms, which hold at most this share of the floor.
const MAX_IN_ROOMS: f64 = 0.35;
/// Less floor than this is enclosed by chance in any small table.
const MIN_ROOM_CELLS: usize = 6;
/// With no outline, and less floor or a smaller share of walls than these, narrow floor is chance and not corridors.
const MIN_CORRIDOR_CELLS: usize = 20;
const MIN_WALLS_OF_CORRIDORS: f64 = 0.3;

/// From the least like a map to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// It has no wall or no floor, or the floor is in pieces.
    Broken,
    /// Obstacles on open ground.
    Field,
    /// Enclosed floor, or corridors with no wall round them.
    Rooms,
    /// Enclosed corridors.
    Maze,
}

#[derive(Clone, Copy)]
pub struct Structure {
    pub shape: Shape,
    pub is_enclosed: bool,
    /// Nearly all the floor is in one piece.
    pub is_whole: bool,
    /// There is no wall, or the inner walls leave no room to take a step.
    pub is_unplayable: bool,
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

impl Structure {
    /// `walls` is by symbol. `ends` are the cells of a start and an exit, which the floor must join.
    pub fn of(census: &Census, walls: &[bool], ends: Option<[usize; 2]>) -> Self {
        let (all, width) = (census.rect, census.rect.width());
        let is_wall = |cell: usize| walls[census.cells[cell] as usize];
        let walls_in = |rect: Rect| rect.places().filter(|&at| is_wall(all.index(at))).count();
        let is_walled = |rect: Rect| {
            share(rect.outline().filter(|&at| is_wall(all.index(at))).count(), rect.outline().count()) >= WALLED
        };
        // The blank round a walled map is no part of its floor.
        let wall_cells = walls_in(all);
        let bounds = Rect::around(all.places().filter(|&at| is_wall(all.index(at))));
        let is_room = |rect: &Rect| is_walled(*rect) && share(wall_cells, rect.area()) <= 1.0 - MIN_FLOOR;
        let has_plain_margin = |rect: &Rect| {
            let mut margin = all.places().filter(|&at| !rect.contains(at)).map(|at| census.cells[all.index(at)]);
            // A margin of one cell all round is more likely a wall of zeros.
            all.inset([1; 4]) != Some(*rect) && margin.next().is_none_or(|first| margin.all(|symbol| symbol == first))
        };
        let rect = bounds.filter(is_room).filter(has_plain_margin).unwrap_or(all);

        let is_floor = |cell: usize| !is_wall(cell) && rect.contains(all.at(cell));
        let regions = Regions::new(width, all.height(), is_floor, |_, _| true);
        let inner = || regions.all().filter(|region| !region.touches_edge);
        let is_ringed = inner().any(|region| share(region.cells, rect.area()) >= MIN_ENCLOSED);
        let floor: Vec<&Region> =
            if is_ringed && !is_walled(rect) { inner().collect() } else { regions.all().collect() };
        let floor_cells: usize = floor.iter().map(|region| region.cells).sum();
        let largest = floor.into_iter().max_by_key(|region| region.cells).copied().unwrap_or_default();

        let is_main =
            |cell: usize| cell < census.cells.len() && is_floor(cell) && regions.are_joined(cell, largest.first);
        let is_open = |corner: usize| {
            corner % width + 1 < width && [0, 1, width, width + 1].iter().all(|step| is_main(corner + step))
        };
        let is_in_room =
            |&cell: &usize| [0, 1, width, width + 1].iter().any(|&step| cell.checked_sub(step).is_some_and(is_open));
        let in_rooms = (0..census.cells.len()).filter(|&cell| is_main(cell)).filter(is_in_room).count();
        let has_corridors = share(in_rooms, largest.cells) <= MAX_IN_ROOMS;

        let is_enclosed = is_ringed || is_walled(rect);
        let is_smallest_room = largest.cells == 1 && is_walled(rect) && (rect.width(), rect.height()) == (3, 3);
        let is_unplayable = wall_cells == 0 || largest.cells <= 1 && !is_smallest_room;
        // Headings along a side or two enclose nothing, and are no obstacles.
        let is_bare = !is_enclosed && rect.inset([1; 4]).is_some_and(|inside| walls_in(inside) == 0);
        let is_broken = is_unplayable
            || is_bare
            || share(floor_cells, rect.area()) < MIN_FLOOR
            || share(largest.cells, floor_cells) < MOSTLY_WHOLE
            || ends.is_some_and(|[start, exit]| !regions.are_joined(start, exit));
        let shape = match (is_enclosed, has_corridors) {
            _ if is_broken => Shape::Broken,
            _ if largest.cells < MIN_ROOM_CELLS => Shape::Field,
            (true, true) => Shape::Maze,
            (true, false) => Shape::Rooms,
            (false, true)
                if largest.cells >= MIN_CORRIDOR_CELLS && share(wall_cells, rect.area()) >= MIN_WALLS_OF_CORRIDORS =>
            {
                Shape::Rooms
            }
            (false, _) => Shape::Field,
        };
        Self { shape, is_enclosed, is_whole: share(largest.cells, floor_cells) >= WHOLE, is_unplayable }
    }

    pub fn is_whole_maze(self) -> bool {
        self.shape == Shape::Maze && self.is_whole
    }
}
