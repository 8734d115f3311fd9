//! The game that `new tiles` writes.

use super::tiles::TileWorld;
use super::village_art::{figures, grounds, of_quest};
use crate::pixel::Palette;

const VILLAGE: [&str; 15] = [
    "TTTTTTTTTTTTTTT~~TTTTT",
    "T.*....T......T~~..*.T",
    "T..^^^^^...*...~~.T..T",
    "T..^^^^^.T.....~~....T",
    "T..#o+o#...^^^.~~~.*.T",
    "T.*..:..*..^^^..~~...T",
    "T....:.....o#o..~~.T.T",
    "T.T..::::::::::===::.T",
    "T......:....*..~~..:.T",
    "T.|||..:.......~~..:.T",
    "T.***..:..T...~~~..:.T",
    "T.***..:.....~~~.*.:.T",
    "T.|||..::..T.~~......T",
    "TT.*......TT.~~.T..TTT",
    "TTTTTTTTTTTTT~~TTTTTTT",
];
const HOUSE: [&str; 8] = [
    "##o####o#####",
    "#________#__#",
    "#________#__#",
    "#________h__#",
    "#________####",
    "#________####",
    "#________####",
    "####_########",
];
const CAVE: [&str; 11] = [
    "%%%%%%%%%%%%%",
    "%,,,%%%%%,,,%",
    "%,,,,,,,,,,,%",
    "%,,,%%%%%,,,%",
    "%%%%%%%%%%,%%",
    "%,,%%,,,,,,,%",
    "%,,,,,,%%,,,%",
    "%%%%,,,%%~~,%",
    "%%%%,,,,,~~,%",
    "%%%%%,%%%%%%%",
    "%%%%%,%%%%%%%",
];

/// The code that each symbol on the maps above stands for. The `h` is a wall that can be walked through.
const CODES: [(u8, usize); 15] = [
    (b'.', 11),
    (b'*', 21),
    (b':', 31),
    (b'~', 40),
    (b'T', 50),
    (b'#', 60),
    (b'h', 61),
    (b'^', 70),
    (b'+', 81),
    (b'o', 90),
    (b'=', 101),
    (b'_', 111),
    (b'|', 120),
    (b'%', 210),
    (b',', 221),
];
const GROUND_NAMES: [&str; 12] =
    ["grass", "flowers", "path", "water", "tree", "wall", "roof", "door", "window", "bridge", "boards", "fence"];

const COLUMNS: [(&str, u32); 11] = [
    ("Cell", 90),
    ("Number", 60),
    ("Type", 70),
    ("Tag", 130),
    ("Needs", 80),
    ("Gives", 90),
    ("Says", 380),
    ("Health", 54),
    ("Damage", 62),
    ("Speed", 52),
    ("Ends", 180),
];

/// The first four cells of a row of `SPRITES`, and any others with their headers.
type Sprite = ([&'static str; 4], &'static [(&'static str, &'static str)]);

const SPRITES: &[Sprite] = &[
    (["F7", "17", "player", ""], &[("Health", "40"), ("Damage", "5")]),
    (
        ["G7", "13", "solid", "sign"],
        &[("Says", "Welcome! A dragon has taken our bell. Ask the elder, up the path. Добро пожаловать!")],
    ),
    (
        ["J6", "16", "elder", ""],
        &[
            ("Needs", "3 gems"),
            ("Gives", "iron key"),
            (
                "Says",
                "Find my three gems, and I will open the bridge. One is by the flower beds, one is in my house, and a slime ate the third. \
                 | All three! Now bring back our bell. | I keep a sword behind the east wall of my house.",
            ),
        ],
    ),
    (["I5", "15", "solid", "pot"], &[]),
    (["B12", "14", "item", ""], &[("Gives", "gem")]),
    (["L12", "23", "slime", ""], &[("Health", "15"), ("Damage", "3"), ("Gives", "gem"), ("Says", "The slime bursts.")]),
    (
        ["O8", "26", "door", ""],
        &[("Needs", "iron key"), ("Says", "The gate is locked. Ask the elder. | The gate swings open.")],
    ),
    (["R13", "29", "item", "potion"], &[("Gives", "25 health")]),
    (["T3", "27", "door", "CAVE!F10"], &[]),
    (["F5", "", "door", "HOUSE!E7"], &[]),
    (["HOUSE!E8", "", "door", "TILES!F6"], &[]),
    (["HOUSE!B2", "15", "solid", "pot"], &[]),
    (["HOUSE!C2", "15", "solid", "pot"], &[]),
    (["HOUSE!I2", "14", "item", ""], &[("Gives", "gem")]),
    (
        ["HOUSE!L2", "25", "chest", ""],
        &[("Gives", "sword, 7 damage"), ("Says", "A secret room! | The chest is empty.")],
    ),
    (["CAVE!F11", "", "door", "TILES!T4"], &[]),
    (["CAVE!I6", "23", "slime", ""], &[("Health", "15"), ("Damage", "3"), ("Speed", "0.5")]),
    (["CAVE!K3", "23", "slime", ""], &[("Health", "15"), ("Damage", "3"), ("Speed", "0.5")]),
    (["CAVE!B6", "29", "item", "potion"], &[("Gives", "25 health")]),
    (
        ["CAVE!F3", "24", "dragon", ""],
        &[("Health", "48"), ("Damage", "4"), ("Says", "The dragon flees, and leaves the bell.")],
    ),
    (["CAVE!C3", "28", "item", "bell"], &[("Ends", "The bell rings over the village again. Well done!")]),
];

pub fn world() -> TileWorld {
    let code = |symbol: u8| CODES.iter().find(|(own, _)| *own == symbol).map_or(0, |&(_, code)| code);
    let map = |name, rows: &[&str]| (name, rows[0].len(), rows.concat().bytes().map(code).collect());
    let (names, pictures): (Vec<_>, Vec<_>) = figures().into_iter().chain(of_quest()).unzip();
    let row = |(first, others): &Sprite| {
        let cell =
            |&(header, _): &(&str, u32)| others.iter().find(|(own, _)| *own == header).map_or("", |(_, cell)| cell);
        first.iter().copied().chain(COLUMNS[first.len()..].iter().map(cell)).collect()
    };
    TileWorld {
        maps: vec![map("TILES", &VILLAGE), map("HOUSE", &HOUSE), map("CAVE", &CAVE)],
        textures: [grounds(), pictures].concat(),
        names: [GROUND_NAMES.to_vec(), names].concat(),
        sprite_columns: COLUMNS.into(),
        sprites: SPRITES.iter().map(row).collect(),
        palette: Palette::nes(),
        view: (144, 112),
        title: Some("The Lost Bell"),
    }
}
