//! Sokoban as tables: the starter, and what `import` makes of a set of levels.

use super::flat_game::{Drawing, FlatGame, Symbol, TILE};
use crate::book::model::Workbook;
use crate::import::sokoban::{self, Level, Square};
use crate::pixel::Ramp::{Brown, Gold, Green, Grey, Red};
use crate::pixel::Size;
use crate::problem::Place;

const STARTER: &str = include_str!("sokoban.xsb");
/// A larger level scrolls.
const MAX_VIEW_TILES: [usize; 2] = [40, 25];
/// A rule has room for this many tests of the level.
const LEVELS_PER_RULE: usize = 12;

const FLOOR: Drawing = ["22222221", "22222221", "22222221", "22222221", "22222221", "22222221", "22222221", "11111111"];
const LEGEND: [Symbol; 6] = [
    Symbol {
        symbol: "#",
        kind: "wall",
        name: "wall",
        colour: (Grey, 7),
        drawing: ["55535555", "44434444", "44434444", "33333333", "55555553", "44444443", "44444443", "33333333"],
    },
    Symbol {
        symbol: "P",
        kind: "start",
        name: "keeper",
        colour: (Gold, 4),
        drawing: ["..yyyy..", ".yyyyyyy", "..sksk..", "..ssss..", ".bbbbbb.", "sbbybbbs", "..n..n..", ".kk..kk."],
    },
    Symbol {
        symbol: "c",
        kind: "barrel",
        name: "crate",
        colour: (Brown, 6),
        drawing: ["tttttttd", "tmdddmtd", "tdmdmdtd", "tddmddtd", "tdmdmdtd", "tmdddmtd", "tttttttd", "dddddddd"],
    },
    Symbol {
        symbol: "o",
        kind: "sprite",
        name: "goal",
        colour: (Red, 6),
        drawing: ["........", "..rrr...", ".r...r..", ".r.r.r..", ".r...r..", "..rrr...", "........", "........"],
    },
    Symbol {
        symbol: "f",
        kind: "barrel",
        name: "filled",
        colour: (Green, 5),
        drawing: ["ggggggge", "gfeeefge", "gefefege", "geefeege", "gefefege", "gfeeefge", "ggggggge", "eeeeeeee"],
    },
    Symbol { symbol: "u", kind: "barrel", name: "outside", colour: (Grey, 2), drawing: ["kkkkkkkk"; TILE] },
];

const RULES: [[&str; 5]; 5] = [
    ["bump", "crate", "beyond = floor", "beyond becomes crate; this becomes floor; step", ""],
    ["bump", "crate", "beyond = goal", "beyond becomes filled; this becomes floor; step", ""],
    ["bump", "filled", "beyond = floor", "beyond becomes crate; this becomes goal; step", ""],
    ["bump", "filled", "beyond = goal", "beyond becomes filled; this becomes goal; step", ""],
    ["turn", "", "count(crate) = 0", "next level", ""],
];

fn symbol(square: Square) -> char {
    match square {
        Square::Outside => 'u',
        Square::Wall => '#',
        Square::Floor => '.',
        Square::Goal => 'o',
        Square::Crate => 'c',
        Square::CrateOnGoal => 'f',
        Square::Player | Square::PlayerOnGoal => 'P',
    }
}

fn game(levels: &[Level], greeting: Option<&str>) -> Workbook {
    let starts_on_goal = |level: &&Level| level.iter().flatten().any(|&square| square == Square::PlayerOnGoal);
    let numbered = || (1..).zip(levels);
    let tests: Vec<String> =
        numbered().filter(|(_, level)| starts_on_goal(level)).map(|(number, _)| format!("level = {number}")).collect();
    let tests: Vec<String> = tests.chunks(LEVELS_PER_RULE).map(|tests| tests.join(" or ")).collect();
    let mut rules = RULES.to_vec();
    rules.extend(tests.iter().map(|test| ["start", "", test, "this becomes goal", ""]));
    rules.extend(greeting.map(|words| ["start", "", "level = 1", "", words]));

    let least = Size::default();
    let most = |side: fn(&Level) -> usize, max: usize| levels.iter().map(side).max().unwrap_or(0).min(max) * TILE;
    // The top row of the screen is for the level's number.
    let (width, height) =
        (most(|rows| rows[0].len(), MAX_VIEW_TILES[0]), most(|rows| rows.len() + 1, MAX_VIEW_TILES[1]));
    let size = format!("{}x{}", width.max(least.width()), height.max(least.height()));
    let rows = |level: &Level| level.iter().map(|row| row.iter().copied().map(symbol).collect()).collect();
    let levels = numbered().map(|(number, level)| (format!("Level {number}"), rows(level))).collect();
    let settings = vec![("size", size)];
    FlatGame {
        levels,
        floor: FLOOR,
        first_floor: None,
        legend: &LEGEND,
        rules: rules.into_iter().map(Vec::from).collect(),
        counters: &[["level", "", "yes"]],
        monsters: &[],
        settings,
    }
    .workbook()
}

pub fn imported(levels: &[Level]) -> Workbook {
    game(levels, None)
}

pub fn starter() -> Workbook {
    let levels = sokoban::read(STARTER, &Place::default()).ok().flatten().expect("a test reads the starter");
    game(&levels, Some("Push each crate onto a ring. R restarts."))
}
