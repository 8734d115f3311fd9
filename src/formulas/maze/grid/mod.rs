//! A grid map in formulas.

pub mod cells;
pub mod heights;
pub mod rays;
pub mod start;
pub mod typed;

use self::cells::{Cells, PaddedMap};
use self::heights::GridView;
use self::typed::TypedGrid;
use super::level::{
    Billboard, Camera, FAR, HEADINGS, Hit, Level, Move, NO_SPRITE, Player, REACHED_EXIT, Ray, Start, View, WALL,
};
use crate::book::At;
use crate::engine::game::relief::Relief;
use crate::engine::game::walk::{self, in_steps};
use crate::engine::maze::Maze;
use crate::engine::maze::alphabet::{self, Alphabet};
use crate::engine::maze::fixed::units::Headings;
use crate::engine::maze::geometry::grid::Grid;
use crate::engine::maze::level::Kind;
use crate::expr::integer::{IntExpr, Pool};
use crate::expr::{Num, Range, Text, Truth, per_axis, text};
use crate::formulas::console::Console;
use crate::formulas::emitter::CellEmitter;
use crate::formulas::map_sheet::MapSheet;
use crate::formulas::symbols::{Symbol, SymbolTable};
use crate::formulas::worksheet::{FormulaSheet, Record, TOP};
use crate::pixel::Size;

/// How many things can be added to a map by editing it.
pub const SPARE_THINGS: usize = 16;
/// In the field `blocks` of `Symbols`. On the map, each door has its cell's number instead.
const DOOR: f64 = 2.0;
/// On `Origin`, past the views from the start.
const THINGS_COLUMN: u32 = 9;
pub const ORIGIN_ABOUT: &str = "Where the start is, and how far it is from there to a wall in each direction.";

pub struct GridLevel<'a> {
    pool: &'a Pool,
    relief: Option<&'a Relief>,
    radius: i64,
    start: Start,
    thing_count: usize,
    typed: TypedGrid,
    blocks: PaddedMap,
    /// Each thing's cell number, and [`FAR`] elsewhere.
    things: PaddedMap,
    /// Each wall's 1-based surface, without opened doors. [`View::look`] sets it.
    surfaces: PaddedMap,
    symbols: Vec<Symbol>,
    table: SymbolTable,
    map: MapSheet,
    cells: Cells,
    origin_sheet: FormulaSheet,
    rays_sheet: FormulaSheet,
}

/// Adds columns to `table` for each symbol's 1-based surface and its sprite.
pub fn add_looks(table: &mut SymbolTable, alphabet: &Alphabet) -> [Range<f64>; 2] {
    let surface = |symbol: &alphabet::Symbol| symbol.meaning.surface.map_or(0.0, |surface| f64::from(surface) + 1.0);
    let sprite =
        |symbol: &alphabet::Symbol| if symbol.meaning.kind.is_thing() { symbol.sprite as f64 } else { NO_SPRITE };
    let symbols = || alphabet.symbols.iter();
    [table.add("surface", symbols().map(surface), 0.0), table.add("sprite", symbols().map(sprite), NO_SPRITE)]
}

/// The row of the player's symbol; 0 if there is none.
pub fn start_row(alphabet: &Alphabet) -> usize {
    alphabet.with_meaning(Kind::Start.into()).map_or(0, |number| number as usize + 1)
}

impl<'a> GridLevel<'a> {
    pub fn new(pool: &'a Pool, maze: &'a Maze, grid: &Grid) -> Self {
        let (level, alphabet) = (maze.level(), &maze.state.world.alphabet);
        let symbols = super::symbols::of(maze, alphabet);
        let mut table = SymbolTable::new(&symbols);
        let [surfaces, sprites] = add_looks(&mut table, alphabet);
        let meanings = || alphabet.symbols.iter().map(|symbol| symbol.meaning);
        let blocks = |meaning: alphabet::Meaning| match meaning.kind {
            Kind::Door => DOOR,
            kind if kind == Kind::Wall || kind.is_solid(meaning.interaction) => WALL,
            _ => 0.0,
        };
        let blocking = table.add("blocks", meanings().map(blocks), 0.0);
        table.add("is an exit", meanings().map(|meaning| f64::from(meaning.kind == Kind::Exit)), 0.0);

        let mut map = MapSheet::new(0, "The map");
        let on_map: Vec<usize> = level.symbols.iter().map(|&symbol| symbol as usize).collect();
        let named = map.symbols("Map", grid.width, &on_map, &symbols);
        let mut cells = Cells::new();
        let typed = TypedGrid::new(&mut cells, &table, &map, &named, start_row(alphabet));
        let rows = &typed.rows;
        let blocks = cells.add("blocks", rows.size, WALL, |x, y| {
            let kind = blocking.nth(rows.cell(x, y));
            kind.is(DOOR).then(rows.number(x, y), &kind)
        });
        let things = cells
            .add("things", rows.size, FAR, |x, y| sprites.nth(rows.cell(x, y)).below(0.0).then(FAR, rows.number(x, y)));

        let mut origin_sheet = FormulaSheet::new("Origin", ORIGIN_ABOUT);
        Self {
            pool,
            relief: maze.state.world.relief.as_ref(),
            radius: in_steps(level.radius),
            start: start::find(&mut origin_sheet, level, maze.state.player.pose, &typed, &surfaces),
            thing_count: level.things.len() + SPARE_THINGS,
            surfaces: rows.clone(),
            typed,
            blocks,
            things,
            symbols,
            table,
            map,
            cells,
            origin_sheet,
            rays_sheet: rays::rays_sheet(),
        }
    }

    /// The number of the door in `cell`, as an entry for the list of open doors; empty if there is no door.
    fn door_in(&self, cell: [IntExpr<'_>; 2]) -> Text {
        let door = self.blocks.at_cell(cell.map(IntExpr::expr)).if_error(0.0);
        door.above(WALL).choose(door.to_text().and("|"), text(""))
    }

    fn billboards(&mut self) -> Vec<Billboard> {
        self.origin_sheet.block("things' cells", At::new(TOP, THINGS_COLUMN), (1, self.thing_count), |_, rank| {
            self.things.range.small(rank + 1).if_error(FAR)
        });
        (0..self.thing_count).map(|rank| self.thing(rank)).collect()
    }

    /// The thing that is `rank`th in reading order.
    fn thing(&self, rank: usize) -> Billboard {
        let rows = &self.typed.rows;
        let number = self.origin_sheet.cell("things' cells", rank);
        let exists = number.below(FAR);
        let [x, y] = rows.cell_of_number(&number);
        let sprite = self.table.field("sprite").nth(rows.range.at(&y + 1.0, &x + 1.0));
        // Remove the padding, and move to the cell's centre.
        Billboard { pos: [x, y].map(|cell| exists.then(cell - 0.5, 0.0)), sprite: exists.then(sprite, NO_SPRITE) }
    }
}

impl View for GridLevel<'_> {
    fn look(&mut self, camera: &Camera) -> Vec<Billboard> {
        let (surfaces, rows) = (self.table.field("surface"), &self.typed.rows);
        self.surfaces = self.cells.add("surface", rows.size, 0.0, |x, y| {
            let blocks = self.blocks.cell(x, y);
            let unless_opened = camera.open.lacks(&blocks).then(surfaces.nth(rows.cell(x, y)), 0.0);
            blocks.is(0.0).then(0.0, unless_opened)
        });
        self.billboards()
    }

    fn cast(&mut self, column: &mut Record<'_>, ray: &Ray, camera: &Camera) -> Hit {
        rays::cast(&mut self.rays_sheet, column, &self.surfaces, ray, camera)
    }
}

impl Level for GridLevel<'_> {
    fn start(&self) -> Start {
        self.start.clone()
    }

    fn make_move(&self, row: &mut Record<'_>, player: &Player, wanted: Move) -> Player {
        let pool = self.pool;
        let [from, step, ahead] =
            [player.pos.clone(), wanted.step, wanted.ahead].map(|pair| pair.map(|part| pool.integer(part)));
        let is_solid =
            |cell: [IntExpr<'_>; 2]| pool.boolean(player.open.lacks(&self.blocks.at_cell(cell.map(IntExpr::expr))));
        let pos =
            walk::step_on_grid(&mut CellEmitter { pool, sink: row }, [from, step], self.radius, self.relief, is_solid);
        let opened = walk::cells_in_reach(pos, ahead)
            .into_iter()
            .fold(player.open.clone(), |open, cell| open.and(self.door_in(cell)));
        Player { pos: pos.map(IntExpr::expr), open: row.put("open", wanted.uses.choose(opened, player.open.clone())) }
    }

    fn draw_with_heights(
        &mut self,
        maze: &Maze,
        size: Size,
        camera: &Camera,
        turns: Num,
    ) -> Option<(Vec<Num>, [FormulaSheet; 2])> {
        let (art, pool, rows, blocks) = (maze.cell_art.as_deref()?, self.pool, &self.typed.rows, &self.blocks);
        let width = art.relief.width as usize;
        let looks = self.cells.list("look", (rows.size[1] + 2) * width, |place| {
            // The ring is as wide as the widest level, and has room 0 whatever its piece is.
            let (x, y) = ((place % width).min(rows.size[0] + 1), place / width);
            let is_open = pool.boolean(blocks.cell(x, y).above(WALL).and(&camera.open.lacks(&blocks.cell(x, y)).not()));
            art.look((place as i64).into(), pool.integer(rows.cell(x, y)) - 1, is_open).expr()
        });
        let headings = (0..HEADINGS).map(|turns| self.start.first_heading + 360.0 / HEADINGS as f64 * turns as f64);
        let facing = Headings::new(headings).get(pool.integer(turns));
        Some(GridView { art, scenery: &maze.scenery, first: 0.into(), looks, facing }.draw(
            pool,
            size,
            camera,
            &self.billboards(),
        ))
    }

    fn show_player(&mut self, console: &mut Console, camera: &Camera, eighths: Num) {
        let cell = self.origin_sheet.named_xy("the player's cell", per_axis(|axis| camera.pos[axis].int()));
        self.map.show_player(&cell, None);
        let rows = &self.typed.rows;
        let symbol_at = |offset: [i64; 2]| {
            let [col, row] = per_axis(|axis| rows.clamped(axis, &cell[axis] + (offset[axis] as f64 + cells::TO_INDEX)));
            self.table.on_plan.at(rows.range.at(row, col), 1.0)
        };
        console.plan(&self.symbols, eighths, console.plan_offsets().map(symbol_at).collect());
    }

    fn status_suffix(&self, camera: &Camera) -> Text {
        let row = self.typed.rows.at_cell(camera.pos.each_ref().map(Num::int));
        let is_at_exit = self.table.field("is an exit").nth(row).is(1.0);
        is_at_exit.choose(text(REACHED_EXIT), text(""))
    }

    fn hints(&self) -> Vec<(Truth, Text)> {
        let has_too_many = self.things.range.small(self.thing_count + 1).if_error(FAR).below(FAR);
        let too_many = text(format!("Only the first {} things on the map are drawn.", self.thing_count));
        [self.typed.hints.clone(), vec![(has_too_many, too_many)]].concat()
    }

    fn sheets(self: Box<Self>) -> (FormulaSheet, Vec<FormulaSheet>) {
        let rays = self.relief.is_none().then_some(self.rays_sheet);
        (self.map.ui, [self.table.sheet, self.cells.sheet, self.origin_sheet].into_iter().chain(rays).collect())
    }
}
