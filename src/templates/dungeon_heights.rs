//! The steps, courts and lifts of the game that `new dungeon` writes. It can be won without them.

use super::grid::MAP_CORNER;
use super::heights;
use crate::book::Rect;
use crate::book::model::Worksheet;

/// What each character below stands for. `#` is a wall.
const KEY: [(char, &str); 17] = [
    ('.', ""),
    ('1', "0.2"),
    ('2', "0.4"),
    ('3', "0.6"),
    ('-', "-0.2"),
    ('y', "yard"),
    ('c', "cellar"),
    ('w', "sewer"),
    ('g', "lawn"),
    ('p', "pond"),
    ('l', "lift"),
    ('t', "pad"),
    ('h', "home"),
    ('f', "forge"),
    ('k', "throne"),
    ('s', "step"),
    ('e', "ledge"),
];

const ROOMS: [&str; 12] = [
    "yard,   0,     ,    flagstones, sky",
    "cellar, -0.4,  0.9, ,           ,    0.7",
    "sewer,  -0.15, 1,   water,      4,   ,    4",
    "lawn,   0,     ,    grass,      sky, ,    6",
    "pond,   -0.15, ,    water,      sky, ,    6",
    "lift,   0,     ,    9,          sky, ,    ,  0.6",
    "pad,    0.1,   ,    5,          ,    1,   5, ,    home",
    "home,   0.1,   ,    5,          ,    1,   5",
    "forge,  -0.2,  ,    2,          ,    0.8, 9",
    "ledge,  0.6,   ,    flagstones, sky, ,    6",
    "step,   0.2,   ,    flagstones, sky",
    "throne, 0.4,   ,    flagstones, sky",
];

const LEVELS: [&[&str]; 3] = [
    &[
        "###################",
        "#yyyyy##......1233#",
        "#yyyyy##..#...#222#",
        "#yyyyy.........111#",
        "#yyyyy##..#...#...#",
        "###.####..........#",
        "###-#######.#####.#",
        "#ccccc#####.#####w#",
        "#cccccc-....##wwww#",
        "#ccccc########w####",
        "#ccccc########wwww#",
        "###c####11..#####w#",
        "#cccc###21...wwwww#",
        "###################",
    ],
    &[
        "#####################",
        "#.....#gggggggggglee#",
        "#.....#ggg#pppgg#ggg#",
        "#....h.ggggpppgggggg#",
        "#......ggg#pppgg#ggg#",
        "#.....#ggggggggggggg#",
        "###############.#####",
        "###############.#####",
        "#222111...##.......t#",
        "#22#111#..##.#####.##",
        "#322111.............#",
        "#22#111#..##.#####.##",
        "#222111...#####.....#",
        "#####################",
    ],
    &[
        "#######################",
        "#......###...fffff...##",
        "#......###..#fffff#...#",
        "#......###...fffff....#",
        "###.######..#fffff#...#",
        "#.....................#",
        "#......########.#######",
        "#......########.#######",
        "#########yyyyyyyyyyyyy#",
        "#########yy#ysssssy#yy#",
        "#221..###yyyyskkksyyyy#",
        "#221.....yyyyskkksyyyy#",
        "#221..###yy#ysssssy#yy#",
        "#########yyyyyyyyyyyyy#",
        "#######################",
    ],
];

pub fn sheet(level: usize, map: &str) -> Worksheet {
    let rows = LEVELS[level];
    let range = Rect::sized(MAP_CORNER, rows[0].len(), rows.len());
    heights::sheet(map, range, |at| {
        let (x, y) = range.offset(at);
        KEY.iter().find(|(symbol, _)| rows[y][x..].starts_with(*symbol)).map(|(_, text)| *text)
    })
}

pub fn rooms() -> Worksheet {
    heights::rooms(&ROOMS.map(heights::room))
}
