//! A tile world's game in formulas. Each map is two grids to edit: its tiles' codes, and a symbol for each sprite.

use super::Edition;
use super::compiled::CompiledGame;
use super::tables::{Cell, Columns};
use crate::book::model::Workbook;
use crate::engine::calc::{IntMap, Number, Truth as _};
use crate::engine::tiles::{Figure, Quest, World};
use crate::engine::turns::board::{self, Field, NEVER, OPEN, Piece, Tables, WALL};
use crate::engine::turns::keys::SOUTH;
use crate::expr::integer::Pool;
use crate::expr::num;
use crate::formulas::console::Console;
use crate::formulas::map_sheet::MapSheet;
use crate::formulas::maze::grid::cells::{Cells, PaddedMap};
use crate::formulas::maze::grid::typed::TypedGrid;
use crate::formulas::stage::ScreenSpec;
use crate::formulas::symbols::{Symbol, SymbolTable};
use crate::formulas::tiles::{Art, NO_CODE_HINT, PER_TEXTURE, Player, View, code_in, lay_out_codes};
use crate::formulas::worksheet::FormulaSheet;
use crate::pixel::{Rgb, Size};

/// Marks a cell whose tile code is invalid.
const NO_CODE: f64 = -1.0;

/// A piece's first letter and its colour.
fn family(piece: &Piece) -> (char, Rgb) {
    let (letter, colour) = match piece {
        Piece { foe: Some(_), .. } => ('e', 0xE04030),
        Piece { leads: 1.., .. } | Piece { barrier: Some(board::DOOR), .. } => ('d', 0xA17E1C),
        Piece { vanishes: true, .. } => ('i', 0xFFD84A),
        Piece { trigger: NEVER, .. } => ('s', 0x9F9EA3),
        _ => ('t', 0xC583DE),
    };
    (letter, Rgb::hex(colour))
}

/// A symbol for each piece, and a last one for the player.
fn symbols(quest: &Quest) -> Vec<Symbol> {
    let board = &quest.play.board;
    let symbol = |number: usize, text: String, label: String, colour| Symbol {
        text,
        label,
        colour,
        counts_as: number,
        shows_as: number,
    };
    let mut symbols = vec![symbol(0, String::new(), String::new(), None)];
    for (number, (piece, figure)) in board.pieces.iter().zip(&*quest.figures).enumerate().skip(1) {
        let (letter, colour) = family(piece);
        let earlier = symbols.iter().filter(|symbol| symbol.text.starts_with(letter)).count();
        let label = format!("{}{}", figure.label, board.story.terms(&piece.interaction));
        symbols.push(symbol(number, format!("{letter}{}", earlier + 1), label, Some(colour)));
    }
    symbols.push(symbol(symbols.len(), "P".into(), "where the player starts".into(), Some(Rgb::hex(0xFFF4B0))));
    symbols
}

/// An editable map.
struct Map {
    sheet: MapSheet,
    codes: PaddedMap,
    sprites: TypedGrid,
}

impl Map {
    fn new(quest: &Quest, number: usize, symbols: &[Symbol], table: &SymbolTable, cells: &mut Cells) -> Self {
        let board = &quest.play.board;
        let mut sheet = MapSheet::new(number, &format!("Map {}: its tiles, and under them its sprites", number + 1));
        let typed = lay_out_codes(&mut sheet, &quest.world, number);
        let codes = cells.add("code", [typed.width, typed.height()], 0.0, |x, y| {
            let code = code_in(&typed, y, x);
            code.at_least(0.0).and(&code.below(quest.world.textures.len() * PER_TEXTURE)).then(&code, NO_CODE)
        });
        let wrong = cells.find("a cell with no code, by row", &codes, NO_CODE);
        let hint = (wrong.exists, sheet.locate(&wrong.cell).and(NO_CODE_HINT));
        let symbol_at = |place: i64| match board.piece_at[place as usize] {
            0 if place == board.levels[0].start => symbols.len() - 1,
            piece => piece as usize,
        };
        let on_map: Vec<usize> = board.layout.places_of(number).map(symbol_at).collect();
        let typed = sheet.symbols("Sprites", typed.width, &on_map, symbols);
        let mut sprites = TypedGrid::new(cells, table, &sheet, &typed, symbols.len());
        // The start may be moved to another map.
        sprites.hints.pop();
        sprites.hints.insert(0, hint);
        Self { sheet, codes, sprites }
    }

    fn cell(&self, [x, y]: [usize; 2]) -> Cell {
        let is_walkable = self.codes.cell(x + 1, y + 1).modulo(PER_TEXTURE).is(1.0);
        Cell { row: self.sprites.rows.cell(x + 1, y + 1), ground: is_walkable.then(OPEN as f64, WALL as f64) }
    }
}

pub fn workbook(quest: &Quest, screen: ScreenSpec, edition: Edition) -> Workbook {
    let size = screen.size;
    let (board, pool) = (&*quest.play.board, &Pool::default());
    let symbols = symbols(quest);
    let mut table = SymbolTable::new(&symbols);
    let mut cells = Cells::new();
    let edited = (0..quest.world.maps.len()).filter(|_| !edition.is_sealed);
    let maps: Vec<Map> = edited.map(|number| Map::new(quest, number, &symbols, &table, &mut cells)).collect();
    let start = maps.iter().enumerate().rev().fold(num(board.levels[0].start as f64), |elsewhere, (number, map)| {
        let found = &map.sprites.start;
        let place =
            &found.cell[1] * board.layout.width as f64 + &found.cell[0] + board.layout.place(number, [0, 0]) as f64;
        found.exists.then(place, elsewhere)
    });
    let mut columns = match edition.is_sealed {
        true => Columns::sealed(board, &mut table),
        false => Columns::new(board, &mut table, |map, cell| maps[map].cell(cell), &[[start, num(SOUTH as f64)]]),
    };
    for place in 0..board.layout.places() {
        let texture = |(map, [x, y]): (usize, [i64; 2])| match maps.get(map) {
            Some(edited) => (edited.codes.cell(x as usize + 1, y as usize + 1).max(0.0) / PER_TEXTURE).int(),
            None => num(f64::from(quest.world.maps[map].code([x, y]).unwrap_or_default().texture)),
        };
        columns.places.row(place).put("texture", board.layout.cell_if_on_map(place as i64).map_or(num(0.0), texture));
    }

    let console = Console::new(screen, 1, &quest.world.palette);
    let mut compiled = CompiledGame::new(pool, board, columns, console, edition, &quest.hud(size), quest.world.has_hud);
    let sheets = draw(pool, (&quest.world, &quest.figures, PieceArt::Separate), size, &mut compiled, &mut table);
    compiled.help_from_above([
        "w a s d walk up, left, down and right, or strike an enemy there.",
        "e talks, opens and reads on.   A number repeats a key: d3.",
    ]);
    let (mut map_sheets, mut hints) = (vec![], vec![]);
    for map in maps {
        map_sheets.push(map.sheet);
        hints.extend(map.sprites.hints);
    }
    compiled.finish(map_sheets, hints, [table.sheet, cells.sheet].into_iter().chain(sheets).collect())
}

/// Where the pictures of the pieces are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PieceArt {
    /// Each is laid over its ground.
    Separate,
    /// A ground's texture is followed by one with each piece on it.
    OnGround,
}

/// Draws the ground, objects, enemies and player. `Places` has the ground's textures. Returns the working sheets.
pub fn draw<'a>(
    pool: &'a Pool,
    (world, figures, piece_art): (&World, &[Figure], PieceArt),
    size: Size,
    game: &mut CompiledGame<'a>,
    table: &mut SymbolTable,
) -> Vec<FormulaSheet> {
    let mut art = Art::new(world, false);
    // The player's own symbol has no figure.
    let mut by_piece = |header: &str, layer: u8, textures: fn(&Figure) -> &[usize]| {
        let rows = figures
            .iter()
            .map(|figure| art.add_overlay(layer, textures(figure).iter().map(|&texture| (texture, [0; 2]))));
        table.add(header, rows.chain([0.0]).take(table.rows - 1), 0.0)
    };
    let separate = (piece_art == PieceArt::Separate).then(|| {
        let at_first = by_piece("rows above it", 1, |figure| &figure.textures);
        [by_piece("above what is left", 1, |figure| &figure.remains), at_first]
    });
    let enemies = by_piece("above the enemy", 2, |figure| std::slice::from_ref(&figure.foe));

    let pos = game.player.cell.each_ref().map(|tiles| tiles * world.size as f64);
    let player = Player { pos, facing: game.turns.now.facing.expr(), map_size: game.player.size.clone() };
    let mut view = View::new(world, &art, size, player);
    let places = view.per_tile("place", |_, tile| game.player.place_of(game.board, &tile)).cells;
    let by_place = game.columns.places.field("texture", game.board.layout.places());
    let (tables, now) = (game.columns.on(pool, &mut game.turns.now_sheet), &game.turns.now);
    let textures = view.per_tile("texture", |index, _| {
        let place = pool.integer(places[index].clone());
        let is_bare = place.is(0) | now.is_gone(&tables, place);
        let piece = if separate.is_some() { 0.into() } else { is_bare.then(0, now.piece_at(&tables, place)) };
        (pool.integer(by_place.nth(&places[index] + 1.0)) + piece).expr()
    });
    let things = separate.map(|columns| {
        view.per_tile("thing", |index, _| {
            let place = pool.integer(places[index].clone());
            let row = (now.piece_at(&tables, place) + 1).expr();
            let [gone, there] = columns.each_ref().map(|column| pool.integer(column.nth(&row)));
            now.is_gone(&tables, place).then(gone, there).expr()
        })
    });
    let enemies = view.per_tile("enemy", |index, _| {
        let place = pool.integer(places[index].clone());
        let piece = tables.look_up(Field::Species, now.row_of(now.level, now.occupancy.get(place)));
        (place.above(0) & now.occupancy.has(place)).then(pool.integer(enemies.nth((piece + 1).expr())), 0).expr()
    });
    let (colour, sheets) = view.picture(&art, &textures, things.into_iter().chain([enemies]).collect());
    game.draw(colour);
    sheets.into_iter().chain([art.sheet]).collect()
}
