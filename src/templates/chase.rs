//! A game of dots and chasers, as tables.

use super::flat_game::{Drawing, FlatGame, Symbol, TILE};
use crate::book::model::Workbook;
use crate::pixel::Ramp::{Blue, Gold, Green, Grey, Red, Violet};

const LEVELS: [(&str, [&str; 9]); 3] = [
    (
        "The pantry",
        [
            "#############",
            "#o:::::::::c#",
            "#:###:#:###:#",
            "#:::::#:::::#",
            "###:#...#:###",
            "#:::#:P:#:::#",
            "#:###:#:###:#",
            "#c:::::::::o#",
            "#############",
        ],
    ),
    (
        "The kitchen",
        [
            "#############",
            "#c::::#::::c#",
            "#:##:::::##:#",
            "#:#o:###:o#:#",
            "#::::.P.::::#",
            "#:##:###:##:#",
            "#:##:::::##:#",
            "#::::#c#::::#",
            "#############",
        ],
    ),
    (
        "The cellar",
        [
            "#############",
            "#t:::#o#:::t#",
            "#:#:::::::#:#",
            "#:#:##.##:#:#",
            "#:::#.P.#:::#",
            "#:#:##.##:#:#",
            "#:#:::::::#:#",
            "#c:::#o#:::c#",
            "#############",
        ],
    ),
];

const FLOOR: Drawing = ["11111111"; TILE];
const LEGEND: [Symbol; 7] = [
    Symbol {
        symbol: "#",
        kind: "wall",
        name: "shelf",
        colour: (Blue, 3),
        drawing: ["bbbbbbbn", "bnnnnnnk", "bnnnnnnk", "bnnnnnnk", "bnnnnnnk", "bnnnnnnk", "bnnnnnnk", "nkkkkkkk"],
    },
    Symbol {
        symbol: "w",
        kind: "wall",
        name: "glow",
        colour: (Green, 4),
        drawing: ["gggggggf", "gffffffe", "gffffffe", "gffffffe", "gffffffe", "gffffffe", "gffffffe", "feeeeeee"],
    },
    Symbol {
        symbol: "P",
        kind: "start",
        name: "mouse",
        colour: (Grey, 9),
        drawing: ["........", "...vv...", "...v55..", "..555k5.", "v555555v", "v55555..", ".v5.5...", "........"],
    },
    Symbol {
        symbol: ":",
        kind: "item",
        name: "crumb",
        colour: (Gold, 5),
        drawing: ["........", "........", "........", "...yy...", "...yy...", "........", "........", "........"],
    },
    Symbol {
        symbol: "o",
        kind: "item",
        name: "pill",
        colour: (Green, 6),
        drawing: ["........", "..gggg..", ".gwgggg.", ".gggggg.", ".wwwwww.", ".wwwww5.", "..5555..", "........"],
    },
    Symbol {
        symbol: "c",
        kind: "cat",
        name: "cat",
        colour: (Red, 6),
        drawing: ["o......o", "oo....oo", "oooooooo", "ogkoogko", "oooooooo", "woorroow", ".oooooo.", "w.oooo.w"],
    },
    Symbol {
        symbol: "t",
        kind: "tomcat",
        name: "tomcat",
        colour: (Violet, 5),
        drawing: ["v......v", "vv....vv", "vvvvvvvv", "vykvvykv", "vvvvvvvv", "wvvrrvvw", ".vvvvvv.", "w.vvvv.w"],
    },
];

const RULES: [[&str; 5]; 7] = [
    ["start", "", "level = 1", "", "Eat every crumb. A pill scares the cats."],
    ["enter", "crumb", "", "score = score + 10", ""],
    ["enter", "pill", "", "fear = 16; damage = 1; every shelf becomes glow", ""],
    ["kill", "", "", "score = score + 200", ""],
    ["turn", "", "fear = 1", "damage = 0; every glow becomes shelf", ""],
    ["turn", "", "fear > 0", "fear = fear - 1", ""],
    ["turn", "", "count(crumb) = 0", "fear = 0; damage = 0; next level", ""],
];

pub fn workbook() -> Workbook {
    let settings = [("size", "104x88"), ("health", "1"), ("lives", "5"), ("pistol damage", "0"), ("turn limit", "420")];
    FlatGame {
        levels: LEVELS.map(|(heading, rows)| (heading.into(), rows.map(String::from).into())).into(),
        floor: FLOOR,
        first_floor: None,
        legend: &LEGEND,
        rules: RULES.map(Vec::from).into(),
        counters: &[["score", "0", "yes"]],
        monsters: &[["cat", "1", "0.6", "1", "melee"], ["tomcat", "1", "0.8", "1", "melee"]],
        settings: settings.map(|(name, value)| (name, value.into())).into(),
    }
    .workbook()
}
