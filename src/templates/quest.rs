//! A small role-playing game, as tables.

use super::flat_game::{Drawing, FlatGame, Symbol};
use crate::book::model::Workbook;
use crate::pixel::Ink;
use crate::pixel::Ramp::{Blue, Brown, Gold, Green, Grey, Red};

const LEVELS: [(&str, [&str; 8]); 3] = [
    (
        "The village",
        [
            "tttttttttttttt",
            "t#I#.#S#..t.Ct",
            "t.........t..t",
            "t..P..O......t",
            "t.........tt.t",
            "tt....tt...j.t",
            "t.....tt.j..>t",
            "tttttttttttttt",
        ],
    ),
    (
        "The crypt",
        [
            "##############",
            "#<P..^..#C.s.#",
            "#....##.#..#.#",
            "###.j##....#k#",
            "#C#..^..##.###",
            "#.#.###.j..^.#",
            "#s..^.#....G>#",
            "##############",
        ],
    ),
    (
        "The lair",
        [
            "##############",
            "#<P.^.#..s..C#",
            "#...#.#.###.##",
            "##.##...^....#",
            "#s..^.####.###",
            "#.###.#......#",
            "#C#.j.#...R..#",
            "##############",
        ],
    ),
];

const FLOOR: Drawing = ["22222222", "22222122", "22222222", "21222222", "22222222", "22222222", "22221222", "22222222"];

const GRASS: Drawing = ["eeeeeeee", "eeeefeee", "eeeeeeee", "efeeeeee", "eeeeeeee", "eeeeeefe", "eefeeeee", "eeeeeeee"];

const fn symbol([symbol, kind, name]: [&'static str; 3], colour: Ink, drawing: Drawing) -> Symbol {
    Symbol { symbol, kind, name, colour, drawing }
}

const LEGEND: [Symbol; 17] = [
    symbol(
        ["#", "wall", "stone"],
        (Grey, 7),
        ["55535555", "44434444", "44434444", "33333333", "55555553", "44444443", "44444443", "33333333"],
    ),
    symbol(
        ["t", "barrel", "tree"],
        (Green, 3),
        ["..ffff..", ".fgffff.", "fgffffef", "ffffffee", "fffffeee", ".feeeee.", "...dd...", "..dddd.."],
    ),
    symbol(
        ["P", "start", "hero"],
        (Gold, 4),
        ["..555..w", ".55555.w", ".5sksk.w", "..sss..w", "rbbbbbyy", "rrbbbbs.", "r.n.n...", "..k.kk.."],
    ),
    symbol(
        ["I", "barrel", "inn"],
        (Brown, 7),
        ["...qq...", ".qqqqqq.", "qqqqqqqq", "ssssssss", "syysddss", "syysddss", "ssssddss", "mmmmddmm"],
    ),
    symbol(
        ["S", "barrel", "shop"],
        (Grey, 9),
        ["rwrwrwrw", "rwrwrwrw", "d....w.d", "d...w..d", "d.yw...d", "d.my...d", "mmmmmmmm", "dddddddd"],
    ),
    symbol(
        ["O", "barrel", "elder"],
        (Blue, 5),
        ["..www..y", ".wsssw.m", "..ksk..m", "..www..m", ".nwwwnsm", ".nnwnn.m", ".nnnnn.m", ".nnnnn.m"],
    ),
    symbol(
        ["C", "barrel", "chest"],
        (Brown, 5),
        ["........", ".mmmmmm.", "mttttttm", "yyyyyyyy", "mmmykmmm", "mmmyymmm", "dddddddd", "........"],
    ),
    symbol(
        [">", "sprite", "down"],
        (Blue, 3),
        ["kkkkkkkk", "55kkkkkk", "55kkkkkk", "5544kkkk", "5544kkkk", "554433kk", "554433kk", "kkkkkkkk"],
    ),
    symbol(
        ["<", "sprite", "up"],
        (Blue, 6),
        ["......ww", "......ww", "....5555", "....5555", "..444444", "..444444", "33333333", "33333333"],
    ),
    symbol(
        ["^", "sprite", "trap"],
        (Red, 3),
        ["........", ".k...k..", "........", "........", "...k....", "........", ".k...k..", "........"],
    ),
    symbol(
        ["!", "sprite", "spikes"],
        (Red, 6),
        [".r...r..", ".5...5..", ".4.r.4..", "...5....", ".r.4.r..", ".5...5..", ".4...4..", "........"],
    ),
    symbol(
        ["k", "item", "key"],
        (Gold, 3),
        ["........", "........", "yyy.....", "y.yyyyyy", "yyy..y.y", ".....y.y", "........", "........"],
    ),
    symbol(
        ["G", "barrel", "gate"],
        (Gold, 2),
        ["44444444", "4k4k4k44", "4k4k4k44", "444yy444", "4k4yyk44", "4k4k4k44", "4k4k4k44", "44444444"],
    ),
    symbol(
        ["W", "item", "crown"],
        (Gold, 5),
        ["........", "y..yy..y", "yy.yy.yy", "yyyyyyyy", "yryccyry", "yyyyyyyy", "........", "........"],
    ),
    symbol(
        ["j", "slime", "slime"],
        (Green, 6),
        ["........", "........", "...gg...", "..gwgg..", ".gggggg.", "ggkggkgg", "gggggggg", ".ffffff."],
    ),
    symbol(
        ["s", "skeleton", "skeleton"],
        (Grey, 10),
        ["..wwww..", "..kwkw..", "..wwww..", "...55...", ".wwwwww.", "w.5555.w", "..w..w..", ".ww..ww."],
    ),
    symbol(
        ["R", "dragon", "dragon"],
        (Red, 7),
        ["y.y...q.", "rrr..qqq", "ykrr.qqq", "rrrrrqq.", "o.rrrrr.", "oo.yyrrr", "..ryyr.r", ".rr.rr.."],
    ),
];

const RULES: [[&str; 6]; 23] = [
    ["bump", "elder", "", "", "A dragon took our crown. Arm yourself, and mind the holes in the floor.", ""],
    ["bump", "inn", "", "", "A bed is 5 gold.", "Sleep; Leave"],
    ["bump", "shop", "", "", "What will it be?", "Sword 20; Shield 15; Leave"],
    ["reply", "Sleep", "gold >= 5", "gold = gold - 5; health = strength", "You sleep well.", ""],
    ["reply", "Sword 20", "gold >= 20", "gold = gold - 20; damage = damage + 3", "A sharper sword!", ""],
    [
        "reply",
        "Shield 15",
        "gold >= 15",
        "gold = gold - 15; strength = strength + 8; health = health + 8",
        "You can take more blows.",
        "",
    ],
    ["reply", "Leave", "", "", "", ""],
    ["reply", "", "", "", "You have too little gold.", ""],
    ["bump", "chest", "", "gold = gold + 8 + random(8); this becomes floor", "Gold!", ""],
    ["bump", "gate", "keys > 0", "this becomes floor", "", ""],
    ["bump", "gate", "", "", "It is locked.", ""],
    ["enter", "key", "", "keys = 1", "A key.", ""],
    ["enter", "trap", "", "health = health - 4; this becomes spikes", "", ""],
    ["enter", "spikes", "", "health = health - 1", "", ""],
    ["enter", "down", "level = 1", "go to MAP2!F5", "", ""],
    ["enter", "down", "", "go to MAP3!F5", "", ""],
    ["enter", "up", "level = 2", "go to MAP!O10", "", ""],
    ["enter", "up", "", "go to MAP2!P9", "", ""],
    ["enter", "crown", "", "win", "The crown is found!", ""],
    ["kill", "slime", "", "fame = fame + 2; gold = gold + 2", "", ""],
    ["kill", "skeleton", "", "fame = fame + 5; gold = gold + 5", "", ""],
    ["kill", "dragon", "", "this becomes crown", "", ""],
    [
        "turn",
        "",
        "fame >= 4 * rank * rank",
        "rank = rank + 1; strength = strength + 6; health = strength; damage = damage + 1",
        "You gain a rank!",
        "",
    ],
];

pub fn workbook() -> Workbook {
    let settings = [("size", "112x80"), ("health", "20"), ("pistol damage", "3"), ("turn limit", "280")];
    FlatGame {
        levels: LEVELS.map(|(heading, rows)| (heading.into(), rows.map(String::from).into())).into(),
        floor: FLOOR,
        first_floor: Some(GRASS),
        legend: &LEGEND,
        rules: RULES.map(Vec::from).into(),
        counters: &[["gold", "10", "yes"], ["rank", "1", "yes"], ["strength", "20", "no"]],
        monsters: &[
            ["slime", "6", "0.5", "1", "melee"],
            ["skeleton", "14", "1", "2", "melee"],
            ["dragon", "60", "0.5", "4", "melee"],
        ],
        settings: settings.map(|(name, value)| (name, value.into())).into(),
    }
    .workbook()
}
