//! A tile world's game in formulas. Each map is two grids to edit: its tiles' codes, and a symbol for each sprite.

mod picture;

use self::picture::Picture;
use super::running::Running;
use super::tables::{Cell, Columns};
use crate::book::model::Workbook;
use crate::engine::Scene;
use crate::engine::tiles::Quest;
use crate::engine::turns::board::{self, NEVER, OPEN, Piece, WALL};
use crate::engine::turns::keys::SOUTH;
use crate::formulas::expr::whole::Pool;
use crate::formulas::expr::{Num, Text, Truth, num};
use crate::formulas::map_sheet::MapSheet;
use crate::formulas::maze::grid::cells::{Cells, RingedMap};
use crate::formulas::maze::grid::typed::TypedGrid;
use crate::formulas::stage::ScreenSpec;
use crate::formulas::symbols::{Symbol, SymbolTable};
use crate::formulas::tiles::{NO_CODE_HINT, PER_TEXTURE, code_in, lay_out_codes};
use crate::pixel::Rgb;

/// The code of a cell that has none.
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

/// One of the maps that people edit.
struct Map {
    sheet: MapSheet,
    codes: RingedMap,
    sprites: TypedGrid,
    hint: (Truth, Text),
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
        let hint = (wrong.exists, sheet.place(sheet.address(&wrong.cell)).and(NO_CODE_HINT));
        let symbol_at = |place: i64| match board.piece_at[place as usize] {
            0 if place == board.levels[0].start => symbols.len() - 1,
            piece => piece as usize,
        };
        let on_map: Vec<usize> = board.layout.places_of(number).map(symbol_at).collect();
        let typed = sheet.symbols("Sprites", typed.width, &on_map, symbols);
        let mut sprites = TypedGrid::new(cells, table, &sheet, &typed, symbols.len());
        // The start may be moved to another map.
        sprites.hints.pop();
        Self { sheet, codes, sprites, hint }
    }

    fn cell(&self, [x, y]: [usize; 2]) -> Cell {
        let is_walkable = self.codes.cell(x + 1, y + 1).modulo(PER_TEXTURE).is(1.0);
        Cell { row: self.sprites.rows.cell(x + 1, y + 1), ground: is_walkable.then(OPEN as f64, WALL as f64) }
    }
}

pub fn workbook(quest: &Quest, screen: ScreenSpec) -> Workbook {
    let size = screen.size;
    let (board, pool) = (&*quest.play.board, &Pool::default());
    let symbols = symbols(quest);
    let mut table = SymbolTable::new(&symbols);
    let mut cells = Cells::new();
    let maps: Vec<Map> =
        (0..quest.world.maps.len()).map(|number| Map::new(quest, number, &symbols, &table, &mut cells)).collect();
    let start = maps.iter().enumerate().rev().fold(num(board.levels[0].start as f64), |elsewhere, (number, map)| {
        let found = &map.sprites.start;
        let place =
            &found.cell[1] * board.layout.width as f64 + &found.cell[0] + board.layout.place(number, [0, 0]) as f64;
        found.exists.then(place, elsewhere)
    });
    let mut columns = Columns::new(board, &mut table, |map, cell| maps[map].cell(cell), &[[start, num(SOUTH as f64)]]);
    for place in 0..board.layout.places() {
        let texture = |(map, [x, y]): (usize, [i64; 2])| -> Num {
            (maps[map].codes.cell(x as usize + 1, y as usize + 1).max(0.0) / PER_TEXTURE).int()
        };
        columns
            .places
            .rest_of_row(place)
            .put("texture", board.layout.cell_if_on_map(place as i64).map_or(num(0.0), texture));
    }

    let mut running =
        Running::new(pool, board, columns, &quest.hud(size), screen, &quest.palette(), quest.world.has_hud);
    let picture = Picture::new(pool, quest, size, &mut running, &mut table);
    running.draw(|x, y| picture.colour(x, y));
    running.console.help(&[
        "w a s d walk up, left, down and right, or strike an enemy there.",
        "e talks, opens and reads on.   A number repeats a key: d3.",
        "Each key is a turn. The maps are on the other sheets, and can be edited.",
    ]);
    let (mut sheets, mut hints) = (vec![], vec![]);
    for map in maps {
        sheets.push(map.sheet);
        hints.extend([map.hint].into_iter().chain(map.sprites.hints));
    }
    running.finish(sheets, hints, [table.page, cells.page].into_iter().chain(picture.pages).collect())
}
