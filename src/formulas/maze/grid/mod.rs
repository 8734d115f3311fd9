//! A grid map in formulas.

mod cells;
mod map;
mod rays;
mod start;

use self::cells::{Cells, RingedMap};
use self::rays::GridRay;
use super::level::{Camera, FAR, Hit, Level, Move, NO_SPRITE, Placed, Player, Ray, Start, WALL};
use super::symbols::{Meaning, SymbolTable, Symbols};
use crate::book::At;
use crate::engine::maze::Maze;
use crate::engine::maze::geometry::grid::Grid;
use crate::engine::maze::level::Kind;
use crate::engine::maze::rules::STILL_STEPS;
use crate::formulas::expr::{Num, Text, Truth, all, any, num, per_axis, text};
use crate::formulas::page::{AXES, Page, Record, TOP};
use crate::formulas::stage::Stage;

/// Things that can be added to the map, beyond those that are on it.
const SPARE_THINGS: usize = 16;
/// In the field `blocks` of `Symbols`. On the map, each door has its cell's number instead.
const DOOR: f64 = 2.0;
/// On `Origin`, past the views from the start.
const THINGS_COLUMN: u32 = 9;

pub struct GridLevel {
    radius: f64,
    start: Start,
    thing_count: usize,
    /// Each cell's row of `Symbols`.
    rows: RingedMap,
    blocks: RingedMap,
    /// Each thing's cell number, and [`FAR`] elsewhere.
    things: RingedMap,
    /// Each wall's surface, from 1, with opened doors left out. [`Level::look`] works it out.
    surfaces: RingedMap,
    start_row: f64,
    exit_row: f64,
    symbols: SymbolTable,
    cells: Cells,
    origin_page: Page,
    rays_page: Page,
}

fn symbol_table(symbols: &Symbols) -> SymbolTable {
    let blocks = |meaning| match meaning {
        Meaning::Wall { .. } | Meaning::Thing { kind: Kind::Barrel, .. } => WALL,
        Meaning::Door { .. } => DOOR,
        _ => 0.0,
    };
    let surface = |meaning: Meaning| meaning.surface().map_or(0.0, |surface| f64::from(surface) + 1.0);
    let sprite = |meaning| if let Meaning::Thing { sprite, .. } = meaning { sprite as f64 } else { NO_SPRITE };
    symbols.table(&[("blocks", &blocks), ("surface", &surface), ("sprite", &sprite)])
}

impl GridLevel {
    pub fn new(stage: &mut Stage, maze: &Maze, grid: &Grid) -> Self {
        let level = maze.level();
        let meanings = map::meanings(level, grid);
        let symbols = Symbols::new(maze, meanings.iter().copied());
        let typed = map::lay_out(stage, &symbols, &meanings, grid.width);
        let table = symbol_table(&symbols);

        let mut cells = Cells::new([grid.width, grid.height]);
        let floor_row = symbols.row_of(|meaning| meaning == Meaning::Floor);
        let rows = cells.add("row of Symbols", floor_row, |x, y| table.row(&typed.typed(y, x)));
        let blocking = table.field("blocks");
        let blocks = cells.add("blocks", WALL, |x, y| {
            let kind = blocking.nth(rows.cell(x, y));
            kind.is(DOOR).then(rows.number(x, y), &kind)
        });
        let sprites = table.field("sprite");
        let things =
            cells.add("things", FAR, |x, y| sprites.nth(rows.cell(x, y)).below(0.0).then(FAR, rows.number(x, y)));

        let start_row = symbols.row_of(|meaning| meaning == Meaning::Start);
        let mut origin_page =
            Page::new("Origin", "Where P is, and how far it is from there to a wall in each direction.");
        let rays_page = Page::new(
            "Rays",
            "A column for each ray, and a row for each grid line that it can cross: the depth of the first wall so far.",
        );
        Self {
            radius: (level.radius * STILL_STEPS).round() / STILL_STEPS,
            start: start::find_start(&mut origin_page, maze, &rows, &table.field("surface"), start_row),
            thing_count: level.things.len() + SPARE_THINGS,
            surfaces: rows.clone(),
            rows,
            blocks,
            things,
            start_row,
            exit_row: symbols.row_of(|meaning| matches!(meaning, Meaning::Thing { kind: Kind::Exit, .. })),
            symbols: table,
            cells,
            origin_page,
            rays_page,
        }
    }

    /// Where a `step` along one axis ends: at the wall, if one is in the way.
    fn slide(&self, pos: &[Num; 2], axis: usize, step: &Num, open: &Text) -> Num {
        let from = &pos[axis];
        let sign = step.sign();
        let is_blocked = |offset: f64| {
            let next = from + &sign;
            let beside = &pos[1 - axis] + offset;
            open.lacks(&self.blocks.holding(if axis == 0 { [&next, &beside] } else { [&beside, &next] }))
        };
        // A side that is exactly on a line is not yet in the cell past it.
        let far_side = self.radius - 0.5 / STILL_STEPS;
        let is_stopped = any([is_blocked(-self.radius), is_blocked(far_side)]);
        let room_to_line = ((from.int() + 0.5 - from) * &sign + (0.5 - self.radius)).max(0.0);
        let taken = is_stopped.then(room_to_line.min(step.abs()) * &sign, step);
        from + step.is(0.0).then(0.0, taken)
    }

    /// The number of the door at a place, as an item for the list of open ones; nothing if there is none.
    fn door_at(&self, [x, y]: &[Num; 2]) -> Text {
        let door = self.blocks.holding([x, y]).or_on_error(0.0);
        door.above(WALL).choose(door.spelt().and("|"), text(""))
    }

    /// The thing that is `rank`th in reading order.
    fn thing(&self, rank: usize) -> Placed {
        let number = self.origin_page.cell("things' cells", rank);
        let exists = number.below(FAR);
        let [x, y] = self.rows.cell_of_number(&number);
        let sprite = self.symbols.field("sprite").nth(self.rows.range.at(&y + 1.0, &x + 1.0));
        // Less the ring, and to the middle of the cell.
        Placed { pos: [x, y].map(|cell| exists.then(cell - 0.5, 0.0)), sprite: exists.then(sprite, NO_SPRITE) }
    }
}

impl Level for GridLevel {
    fn start(&self) -> Start {
        self.start.clone()
    }

    fn make_move(&self, row: &mut Record<'_>, player: &Player, wanted: Move) -> Player {
        let mut pos = player.pos.clone();
        for (axis, name) in AXES.into_iter().enumerate() {
            pos[axis] = row.put(name, self.slide(&pos, axis, &wanted.step[axis], &player.open));
        }
        let door_ahead = |steps: f64| self.door_at(&per_axis(|axis| &pos[axis] + &wanted.ahead[axis] * steps));
        let opened = player.open.and(door_ahead(1.0)).and(door_ahead(2.0));
        let open = row.put("open", wanted.uses.choose(opened, player.open.clone()));
        Player { pos, open }
    }

    fn look(&mut self, camera: &Camera) -> Vec<Placed> {
        let surfaces = self.symbols.field("surface");
        self.surfaces = self.cells.add("surface", 0.0, |x, y| {
            let blocks = self.blocks.cell(x, y);
            let unless_opened = camera.open.lacks(&blocks).then(surfaces.nth(self.rows.cell(x, y)), 0.0);
            blocks.is(0.0).then(0.0, unless_opened)
        });
        self.origin_page.block("things' cells", At::new(TOP, THINGS_COLUMN), (1, self.thing_count), |_, rank| {
            self.things.range.small(rank + 1).or_on_error(FAR)
        });
        (0..self.thing_count).map(|rank| self.thing(rank)).collect()
    }

    fn cast(&mut self, column: &mut Record<'_>, ray: &Ray, camera: &Camera) -> Hit {
        let mut lines = self.rays_page.column(ray.column);
        let ray = GridRay::new(&mut lines, &self.surfaces, &camera.pos, &ray.way);
        let depths = per_axis(|axis| ray.first_wall(&mut lines, axis));
        ray.hit(column, &depths)
    }

    fn hints(&self, camera: &Camera) -> Vec<(Truth, Text)> {
        let strangers = self.rows.range.count_of(self.symbols.rows as f64);
        let starts = self.rows.range.count_of(self.start_row);
        let had_start = num(usize::from(starts.value > 0.0)).is(1.0);
        let has_too_many = self.things.range.small(self.thing_count + 1).or_on_error(FAR).below(FAR);
        let is_at_exit = self.rows.holding(camera.pos.each_ref()).is(self.exit_row);
        vec![
            (strangers.above(0.0), text("The map has a symbol with no meaning, which counts as floor.")),
            (starts.above(1.0), text("The map has more than one P. The first counts.")),
            (all([starts.is(0.0), had_start]), text("The map has no P. Type one where you want to start.")),
            (has_too_many, text(&*format!("Only the first {} things on the map are drawn.", self.thing_count))),
            (is_at_exit, text("You reached the exit!")),
        ]
    }

    fn pages(self: Box<Self>) -> Vec<Page> {
        vec![self.symbols.page, self.cells.page, self.origin_page, self.rays_page]
    }
}
