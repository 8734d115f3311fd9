//! A turn-based grid maze in formulas.

use std::collections::BTreeSet;

use super::Edition;
use super::compiled::CompiledGame;
use super::quest::{self, PieceArt};
use super::tables::{Cell, Columns, NOWHERE};
use crate::book::model::Workbook;
use crate::engine::Scene;
use crate::engine::calc::{Calc, IntMap, Number, first_of};
use crate::engine::maze::art::monsters::POSES;
use crate::engine::maze::fixed::cells::CellArt;
use crate::engine::maze::fixed::units::Headings;
use crate::engine::maze::geometry::{direction, way_of};
use crate::engine::maze::level::Level;
use crate::engine::maze::sprite_list::FIREBALL;
use crate::engine::maze::top_view::{BACKDROP_TEXTURE, TopView};
use crate::engine::maze::{FIREBALL_SHARE, TurnMaze};
use crate::engine::turns::board::{Field, OPEN, Tables, Trait};
use crate::engine::turns::keys::WAYS;
use crate::engine::turns::show;
use crate::expr::integer::{IntExpr, Pool};
use crate::expr::{Num, Range, Text, Truth, num, per_axis, text};
use crate::formulas::console::{Console, UNSEEN_ON_PLAN};
use crate::formulas::map_sheet::MapSheet;
use crate::formulas::maze::grid::cells::{Cells, PaddedMap};
use crate::formulas::maze::grid::heights::GridView;
use crate::formulas::maze::grid::typed::TypedGrid;
use crate::formulas::maze::grid::{self, ORIGIN_ABOUT, SPARE_THINGS, rays, start};
use crate::formulas::maze::level::{Billboard, Camera, Hit, NO_SPRITE, QUARTER_TURN, Ray, View};
use crate::formulas::maze::picture::Picture;
use crate::formulas::maze::symbols;
use crate::formulas::stage::ScreenSpec;
use crate::formulas::symbols::{Symbol, SymbolTable};
use crate::formulas::worksheet::{FormulaSheet, Record};
use crate::pixel::Size;

/// The level that the player is on, in its current state.
struct CurrentLevel {
    surfaces: PaddedMap,
    placed: Vec<Billboard>,
    rays_sheet: FormulaSheet,
}

impl View for CurrentLevel {
    fn look(&mut self, _: &Camera) -> Vec<Billboard> {
        std::mem::take(&mut self.placed)
    }

    fn cast(&mut self, column: &mut Record<'_>, ray: &Ray, camera: &Camera) -> Hit {
        rays::cast(&mut self.rays_sheet, column, &self.surfaces, ray, camera)
    }
}

/// The editable maps.
#[derive(Default)]
struct Maps {
    sheets: Vec<MapSheet>,
    grids: Vec<TypedGrid>,
    /// Each level's start place and facing. `origins` are the sheets that compute them.
    starts: Vec<[Num; 2]>,
    origins: Vec<FormulaSheet>,
}

impl Maps {
    fn new(game: &TurnMaze, table: &SymbolTable, symbols: &[Symbol], cells: &mut Cells) -> Self {
        let layout = &game.play.board.layout;
        let start_row = grid::start_row(&game.maze.state.world.alphabet);
        let mut maps = Self::default();
        for (number, (level, [width, _])) in game.maze.levels().iter().zip(layout.sizes()).enumerate() {
            let mut sheet = MapSheet::new(number, &format!("Level {}", number + 1));
            let on_map: Vec<usize> = level.symbols.iter().map(|&symbol| symbol as usize).collect();
            let named = sheet.symbols("Map", width as usize, &on_map, symbols);
            let typed = TypedGrid::new(cells, table, &sheet, &named, start_row);
            let mut origin = FormulaSheet::new(&format!("Origin{}", number + 1), ORIGIN_ABOUT);
            let start = start::find(&mut origin, level, level.start, &typed, &table.field("surface"));
            let [x, y] = start.pos.map(|cells| cells.int());
            let facing = (start.turns / QUARTER_TURN + way_of(start.first_heading) as f64).modulo(WAYS as f64);
            maps.starts.push([y * layout.width as f64 + x + layout.place(number, [0, 0]) as f64, facing]);
            maps.sheets.push(sheet);
            maps.grids.push(typed);
            maps.origins.push(origin);
        }
        maps
    }
}

/// Every sprite that a map symbol can produce.
fn sprites_of(game: &TurnMaze) -> BTreeSet<usize> {
    let things = game.maze.state.world.alphabet.symbols.iter().filter(|symbol| symbol.meaning.kind.is_thing());
    let poses = things
        .flat_map(|symbol| symbol.sprite..symbol.sprite + if symbol.meaning.kind.is_monster() { POSES } else { 1 });
    poses.chain([FIREBALL]).collect()
}

fn camera(game: &mut CompiledGame<'_>) -> Camera {
    /// On `Fixed`, past the rules' own tables.
    const WAYS_COLUMN: u32 = 4;
    let ways: Vec<[f64; 2]> = (0..WAYS).map(|way| direction(90.0 * way as f64).to_array()).collect();
    let ways = game.columns.fixed.list_xy("forward", WAYS_COLUMN, &ways);
    let (sheet, facing) = (&mut game.turns.now_sheet, game.turns.now.facing.expr());
    Camera {
        pos: sheet.named_xy("camera", per_axis(|axis| &game.player.cell[axis] + 0.5)),
        forward: sheet.named_xy("forward", ways.map(|ways| ways.nth(&facing + 1.0))),
        open: text(""),
    }
}

/// The fireball, the monsters, and then the other things. `props` are their places, or 0.
fn placed<'a>(
    pool: &'a Pool,
    game: &mut CompiledGame<'a>,
    camera: &Camera,
    sprites: &Range<f64>,
    props: Vec<Num>,
) -> Vec<Billboard> {
    let (now, width, top) = (&game.turns.now, game.board.layout.width as f64, &game.player.top);
    let mut workspace = game.columns.on(pool, &mut game.turns.now_sheet);
    let thrower = show::thrower_distance(&mut workspace, now).expr();
    let pos = per_axis(|axis| &camera.pos[axis] + &camera.forward[axis] * &thrower * FIREBALL_SHARE);
    let mut placed = vec![Billboard { pos, sprite: num(FIREBALL) }];
    let billboard_at = |place: IntExpr<'a>, shows: Truth, sprite: Num| {
        let place = place.expr();
        Billboard {
            pos: [place.modulo(width) - 0.5, (&place / width).int() - top + 0.5],
            sprite: shows.then(sprite, NO_SPRITE),
        }
    };
    for (index, monster) in now.monsters.iter().enumerate() {
        let piece = workspace.look_up(Field::Species, now.row_of(now.level, (index as i64 + 1).into()));
        let sprite = sprites.nth((piece + 1).expr()) + show::stance(now, index).expr();
        placed.push(billboard_at(monster.place, monster.place.above(0).expr(), sprite));
    }
    for place in props {
        let place = workspace.keep("a thing's place", pool.integer(place));
        let shows = place.above(0) & !now.is_gone(&workspace, place);
        let sprite = sprites.nth((now.piece_at(&workspace, place) + 1).expr());
        placed.push(billboard_at(place, shows.expr(), sprite));
    }
    placed
}

/// Adds a number for each cell of the current level, from its place and its piece's row of `Symbols`.
fn of_level<'a>(
    (pool, game): (&'a Pool, &CompiledGame<'a>),
    cells: &mut Cells,
    (label, otherwise): (&str, f64),
    number: impl Fn(IntExpr<'a>, Num) -> Num,
) -> PaddedMap {
    let (layout, now, tables) = (&game.board.layout, &game.turns.now, game.columns.for_reading(pool));
    let size = per_axis(|axis| layout.sizes().map(|size| size[axis] as usize).fold(1, Ord::max));
    cells.add(label, size, otherwise, |x, y| {
        let place = pool.integer(&game.player.top * layout.width as f64 + ((y - 1) * layout.width as usize + x));
        let is_empty = pool.boolean(game.player.size[1].below(y)) | now.is_open_door(&tables, place);
        is_empty.expr().then(otherwise, number(place, (now.piece_at(&tables, place) + 1).expr()))
    })
}

/// The side map's text for the cell at this offset from the player.
fn on_plan<'a>(
    (pool, game): (&'a Pool, &CompiledGame<'a>),
    table: &SymbolTable,
    sheet: &mut FormulaSheet,
    [east, south]: [i64; 2],
) -> Text {
    let now = &game.turns.now;
    let cell = per_axis(|axis| &game.player.cell[axis] + [east, south][axis] as f64);
    let place = pool.integer(sheet.named("place", game.player.place_of(game.board, &cell)));
    let workspace = game.columns.on(pool, sheet);
    let piece = now.piece_at(&workspace, place);
    let is_empty = now.is_open_door(&workspace, place)
        | now.is_gone(&workspace, place)
        | workspace.of(piece, Trait::Health).above(0);
    let monster = workspace.look_up(Field::Species, now.row_of(now.level, now.occupancy.get(place)));
    let cases = [(place.is(0), 0.into()), (now.occupancy.has(place), monster), (is_empty, 0.into())];
    let symbol = table.on_plan.at((first_of(cases, piece) + 1).expr(), 1.0);
    match &game.turns.seen {
        Some(seen) => seen.has(&game.board.layout, &place.expr()).choose(symbol, text(UNSEEN_ON_PLAN)),
        None => symbol,
    }
}

pub fn workbook(game: &TurnMaze, screen: ScreenSpec, edition: Edition) -> Workbook {
    let size = screen.size;
    let (maze, board, pool) = (&game.maze, &*game.play.board, &Pool::default());
    let symbols = symbols::of(maze, &maze.state.world.alphabet);
    let mut table = SymbolTable::new(&symbols);
    grid::add_looks(&mut table, &maze.state.world.alphabet);
    let mut cells = Cells::new();
    let maps = if edition.is_sealed { Maps::default() } else { Maps::new(game, &table, &symbols, &mut cells) };

    let cell_at = |map: usize, [x, y]: [usize; 2]| Cell {
        row: maps.grids[map].rows.cell(x + 1, y + 1),
        ground: num(OPEN as f64),
    };
    let columns = match edition.is_sealed {
        true => Columns::sealed(board, &mut table),
        false => Columns::new(board, &mut table, cell_at, &maps.starts),
    };
    let console = Console::new(screen, 1, &game.palette());
    let mut compiled =
        CompiledGame::new(pool, board, columns, console, edition, &game.hud(size), maze.scenery.overlays.hud);
    let mut hints: Vec<_> = maps.grids.into_iter().flat_map(|grid| grid.hints).collect();
    let picture_sheets = match &game.top {
        Some(top) => draw_from_above(pool, top, size, &mut compiled, &mut table),
        None => {
            let (sheets, hint) = draw_first_person(pool, game, size, &mut compiled, (&table, &symbols), &mut cells);
            hints.push(hint);
            sheets
        }
    };
    let working = [table.sheet, cells.sheet].into_iter().chain(maps.origins).chain(picture_sheets);
    compiled.finish(maps.sheets, hints, working.collect())
}

fn draw_from_above<'a>(
    pool: &'a Pool,
    top: &TopView,
    size: Size,
    compiled: &mut CompiledGame<'a>,
    table: &mut SymbolTable,
) -> Vec<FormulaSheet> {
    let layout = &compiled.board.layout;
    for place in 0..layout.places() {
        let floor_of = |(map, _): (usize, [i64; 2])| top.world.maps[map].codes[0].texture as usize;
        let texture = layout.cell_if_on_map(place as i64).map_or(BACKDROP_TEXTURE, floor_of);
        compiled.columns.places.row(place).put("texture", num(texture));
    }
    compiled.help_from_above([
        "w a s d go up, left, down and right.",
        "e talks, uses and reads on.   A number repeats a key: d3.",
    ]);
    quest::draw(pool, (&top.world, &top.figures, PieceArt::OnGround), size, compiled, table)
}

/// The places of the first `count` things on this level that are no monsters, padded with 0; and whether there are more.
fn props<'a>(
    pool: &'a Pool,
    game: &mut CompiledGame<'a>,
    table: &SymbolTable,
    cells: &mut Cells,
    count: usize,
) -> (Vec<Num>, Truth) {
    const HEADER: &str = "if another thing";
    let (sprites, health) = (table.field("sprite"), table.field("Health"));
    let is_prop = |row: Num| sprites.nth(&row).at_least(0.0).and(&health.nth(&row).is(0.0));
    // Rules move things about, so then the list must be made again after each key.
    if game.board.has_rules() {
        let listed =
            of_level((pool, game), cells, (HEADER, NOWHERE), |place, row| is_prop(row).then(place.expr(), NOWHERE));
        let nth = |rank: usize| listed.range.small(rank).if_error(NOWHERE).modulo(NOWHERE);
        return ((1..=count).map(nth).collect(), nth(count + 1).above(0.0));
    }
    let listed = game.columns.list_places(game.board, HEADER, count, is_prop);
    let nth = |rank: usize| listed.nth((game.turns.now.level * count as i64 + rank as i64).expr());
    ((1..=count).map(nth).collect(), game.columns.overflows[HEADER].clone())
}

fn draw_flat<'a>(
    pool: &'a Pool,
    game: &TurnMaze,
    size: Size,
    compiled: &mut CompiledGame<'a>,
    (camera, placed, table): (&Camera, Vec<Billboard>, &SymbolTable),
    cells: &mut Cells,
) -> Vec<FormulaSheet> {
    let surfaces = table.field("surface");
    let surfaces = of_level((pool, compiled), cells, ("surface, on this level", 0.0), |_, row| surfaces.nth(row));
    let mut current = CurrentLevel { surfaces, placed, rays_sheet: rays::rays_sheet() };
    let level = compiled.turns.now.level.expr();
    let picture = Picture::new(&game.maze, size, &sprites_of(game), &mut current, camera, Some(&level));
    compiled.draw(|x, y| picture.colour(x, y));
    [current.rays_sheet].into_iter().chain(picture.sheets).collect()
}

fn draw_with_heights<'a>(
    pool: &'a Pool,
    (game, art): (&TurnMaze, &CellArt),
    size: Size,
    compiled: &mut CompiledGame<'a>,
    (camera, placed): (&Camera, &[Billboard]),
    cells: &mut Cells,
) -> Vec<FormulaSheet> {
    let layout = &compiled.board.layout;
    let first =
        compiled.turns.now_sheet.named("the ring's first place", (&compiled.player.top - 1.0) * layout.width as f64);
    let (first, now, tables) = (pool.integer(first), &compiled.turns.now, compiled.columns.for_reading(pool));
    let rows = layout.sizes().map(|[_, height]| height).fold(0, Ord::max) + 2;
    let looks = cells.list("look, on this level", (rows * layout.width) as usize, |cell| {
        // A level that is not the tallest may be the last.
        let place = (first + cell as i64).min(layout.places() as i64 - 1);
        pool.briefly(|| art.look(place, now.piece_at(&tables, place), now.is_open_door(&tables, place)))
    });
    let headings = Headings::new((0..WAYS).map(|way| 90.0 * way as f64));
    let grid = GridView { art, scenery: &game.maze.scenery, first, looks, facing: headings.get(now.facing) };
    let (colours, sheets) = grid.draw(pool, size, camera, placed);
    compiled.draw(|x, y| colours[y * size.width() + x].clone());
    sheets.into()
}

/// Returns the working sheets, and the hint for a level with too many things.
fn draw_first_person<'a>(
    pool: &'a Pool,
    game: &TurnMaze,
    size: Size,
    compiled: &mut CompiledGame<'a>,
    (table, symbols): (&SymbolTable, &[Symbol]),
    cells: &mut Cells,
) -> (Vec<FormulaSheet>, (Truth, Text)) {
    let props_of = |level: &Level| level.things.iter().filter(|thing| !thing.kind.is_monster()).count();
    let max_props = game.maze.levels().iter().map(props_of).fold(0, Ord::max) + SPARE_THINGS;
    let (props, has_too_many) = props(pool, compiled, table, cells, max_props);
    let camera = camera(compiled);
    let placed = placed(pool, compiled, &camera, &table.field("sprite"), props);
    let picture_sheets = match &game.maze.cell_art {
        Some(art) => draw_with_heights(pool, (game, art), size, compiled, (&camera, &placed), cells),
        None => draw_flat(pool, game, size, compiled, (&camera, placed, table), cells),
    };
    let mut nearby_sheet = FormulaSheet::new("Nearby", "The place that each cell of the plan shows.");
    let plan = compiled
        .console
        .plan_offsets()
        .map(|offset| on_plan((pool, compiled), table, &mut nearby_sheet, offset))
        .collect();
    compiled.console.plan(symbols, compiled.turns.now.facing.expr() * 2.0, plan);
    let fires = if game.play.board.story.hud.bar { "   f fires," } else { "" };
    compiled.console.help(&[
        &format!("w s walk,   a d turn,   z c step aside,{fires}"),
        "e opens, talks and reads on.   A number repeats a key: w3.",
        "Each key is a turn.   r starts the level again.",
    ]);
    let hint = (has_too_many, text(format!("Only the first {max_props} things of a level are drawn.")));
    ([nearby_sheet].into_iter().chain(picture_sheets).collect(), hint)
}
