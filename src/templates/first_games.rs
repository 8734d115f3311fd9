//! The smallest whole games, to build on: a sign, a key, a locked door and an exit, and no weapon.

use super::flat_game::{self, Drawing, TILE};
use super::kit::{self, Thing};
use super::{grid, sheets};
use crate::book::model::{Workbook, Worksheet};
use crate::engine::maze::art::SIDE;
use crate::engine::maze::art::walls::{WALLS, wall};
use crate::pixel::{Palette, Picture, Rgb};
use crate::schema::TextureGrid;

const ROOM: [&str; 11] = [
    "2222272222226666",
    "2..........26..6",
    "2.......s..26.X6",
    "2.P.........L..6",
    // With a pillar to the south, the player faces the longest view. A `heading` would turn later levels' previews too.
    "2.7........26..6",
    "2..........26..6",
    "22222..222226666",
    "5..............5",
    "5............k.5",
    "5..............5",
    "5555755575557555",
];
const FLAT: [&str; 11] = [
    "################",
    "#..........#...#",
    "#...s......#...#",
    "#.P........L.X.#",
    "#..........#...#",
    "#..........#...#",
    "#####..#########",
    "#..............#",
    "#...........k..#",
    "#..............#",
    "################",
];
const THINGS: [(&str, &Thing); 3] = [("s", &kit::SIGN), ("k", &kit::RED_KEY), ("L", &kit::RED_DOOR)];

const GRASS: Drawing = ["ffffffff", "ffffffff", "fffffeff", "ffffffff", "ffffffff", "feffffff", "ffffffff", "ffffffff"];
const BRICKS: Drawing =
    ["55535555", "44434444", "44434444", "33333333", "55555553", "44444443", "44444443", "33333333"];
const FLAG: Drawing = [".kwwkkw.", ".kwwkkw.", ".wkkwwk.", ".wkkwwk.", ".d......", ".d......", ".d......", "ddd....."];

const COLUMNS: [(&str, u32); 9] = [
    ("Symbol", 64),
    ("Kind", 80),
    ("Texture", 64),
    ("Name", 110),
    ("Needs", 110),
    ("Gives", 110),
    ("Says", 260),
    ("Asks", 160),
    ("Answer", 90),
];

/// A row of `LEGEND`.
struct Entry {
    symbol: &'static str,
    kind: &'static str,
    name: &'static str,
    cells: kit::Cells,
    picture: Picture,
}

impl Entry {
    fn things(is_from_above: bool) -> [Self; 3] {
        THINGS.map(|(symbol, &Thing { kind, name, cells, ref art, .. })| Self {
            symbol,
            kind,
            name,
            cells,
            picture: art.picture(is_from_above),
        })
    }

    fn in_key(&self) -> (String, String, Rgb) {
        (self.symbol.to_owned(), self.name.to_owned(), self.picture.main_colour().unwrap_or(Rgb::WHITE))
    }

    fn cell<'a>(&'a self, column: &str, texture: &'a str) -> &'a str {
        let own = [("Symbol", self.symbol), ("Kind", self.kind), ("Texture", texture), ("Name", self.name)];
        own.iter().chain(self.cells).find(|(name, _)| *name == column).map_or("", |(_, text)| text)
    }
}

/// `LEGEND`, and `TEXTURES` with the entries' pictures after the `others`.
fn tables(entries: &[Entry], others: Vec<Picture>, layout: TextureGrid) -> [Worksheet; 2] {
    let numbers: Vec<String> = (others.len() + 1..).take(entries.len()).map(|number| number.to_string()).collect();
    let rows: Vec<Vec<&str>> = (entries.iter().zip(&numbers))
        .map(|(entry, number)| COLUMNS.iter().map(|(column, _)| entry.cell(column, number)).collect())
        .collect();
    let pictures: Vec<Picture> = others.into_iter().chain(entries.iter().map(|entry| entry.picture.clone())).collect();
    [
        sheets::table("LEGEND", &COLUMNS, &rows, "Each row says what a symbol on the map is, and what it does."),
        sheets::textures(&pictures, layout, &Palette::dungeon()),
    ]
}

pub fn room() -> Workbook {
    let (entries, layout) = (Entry::things(false), TextureGrid::for_size(SIDE));
    let is_peaceful = |(symbol, ..): &(String, String, Rgb)| "123456789PDX".contains(&**symbol);
    let key: Vec<_> = grid::symbols().filter(is_peaceful).chain(entries.iter().map(Entry::in_key)).collect();
    let settings = [("size", "120x80"), ("player weapon", "none")];
    let settings = [&settings.map(|(name, value)| (name, value.to_owned()))[..], &layout.settings()].concat();
    let [legend, textures] = tables(&entries, (1..=WALLS.len()).map(wall).collect(), layout);
    Workbook::of([grid::map_sheet_with_key("MAP", "Level 1", &ROOM, &key), legend, textures, sheets::config(&settings)])
}

pub fn flat() -> Workbook {
    let plain = |symbol, kind, name, picture| Entry { symbol, kind, name, cells: &[], picture };
    let mut entries = vec![
        plain("#", "wall", "wall", flat_game::picture(&BRICKS)),
        plain("P", "start", "player", kit::PLAYER.art.picture(true)),
        plain("X", "exit", "exit", flat_game::picture(&FLAG)),
    ];
    entries.extend(Entry::things(true));
    let key: Vec<_> = entries.iter().map(Entry::in_key).collect();
    let layout = TextureGrid { size: TILE, per_row: 4 };
    let settings = [("size", "128x96"), ("map view", "top"), ("floor texture", "1")];
    let settings = [&settings.map(|(name, value)| (name, value.to_owned()))[..], &layout.settings()].concat();
    let [legend, textures] = tables(&entries, vec![flat_game::picture(&GRASS)], layout);
    Workbook::of([grid::map_sheet_with_key("MAP", "Level 1", &FLAT, &key), legend, textures, sheets::config(&settings)])
}
