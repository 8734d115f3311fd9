//! The game that `new dungeon` writes.

use super::{dungeon_art, dungeon_heights, grid, sheets};
use crate::book::model::Workbook;
use crate::engine::maze::art::SIDE;
use crate::pixel::Ramp::{Blue, Brown, Gold, Grey, Red, Violet};
use crate::pixel::{Ink, Palette, ramp};
use crate::schema::TextureGrid;

const LEVELS: [(&str, &str, &[&str]); 3] = [
    (
        "MAP",
        "Level 1: the guardhouse",
        &[
            "1117111222222222222",
            "1a....12b.......rb2",
            "1..P..12..2...2...2",
            "8.....WW.....z..a.2",
            "1b..O.12..2...2...2",
            "117D7112h.....t...2",
            "333.3332222D22222L2",
            "3.....33333.34444.4",
            "3.......z...34..a.4",
            "3b.z..33333334.4444",
            "3b...a31118114.z..4",
            "333S3331.h..14444.4",
            "3C..h337X...D.....4",
            "3333333111811444444",
        ],
    ),
    (
        "MAP2",
        "Level 2: the temple",
        &[
            "666766666666666667666",
            "6.....6a....z.....j.6",
            "6..P..6...6.....6...6",
            "6.....W......i......6",
            "6..g..D...6.....6..h6",
            "6a...b6.a...........6",
            "666666666666686D68666",
            "555555555554444.44444",
            "5b.......b54j.z...a.4",
            "5..5...5..54.44444.44",
            "7X...i..a.M...h.....4",
            "5..5...5..54Q44444.44",
            "5h.......z54444t...j4",
            "555555555554444444444",
        ],
    ),
    (
        "MAP3",
        "Level 3: the foundry",
        &[
            "99999999922222722222222",
            "9..P...992b.........b22",
            "9.....a992..2..z..2...2",
            "9..h...992.......a....2",
            "999D999992..2.....2.t.2",
            "9b...a...D.h.........b2",
            "9..z...99222222D2222222",
            "9b....b91111117.7111111",
            "999999991a.....a.....h1",
            "555555551..8...h...8..1",
            "5.....551.............1",
            "7.E....N....a..K...i..1",
            "5.....551..8.......8..1",
            "555555551bb...h.....bb1",
            "11111111111111711111111",
        ],
    ),
];

/// A row of `LEGEND`, with its line in the maps' key. Textures from 10 on are those of [`dungeon_art`].
struct Symbol {
    cells: [&'static str; 3],
    label: &'static str,
    colour: Ink,
    needs: &'static str,
    gives: &'static str,
    says: &'static str,
    ends: &'static str,
}

const fn symbol(cells: [&'static str; 3], label: &'static str, colour: Ink) -> Symbol {
    Symbol { cells, label, colour, needs: "", gives: "", says: "", ends: "" }
}

const LEGEND: [Symbol; 13] = [
    symbol(["W", "window", ""], "a window", (Grey, 10)),
    Symbol {
        says: "The ogre king has stolen the crown. Bring it out, and the land is free. One wall of the storeroom sounds hollow.",
        ..symbol(["O", "sprite", "11"], "the old guard", (Grey, 9))
    },
    Symbol { gives: "red key", ..symbol(["r", "item", ""], "the red key", (Red, 6)) },
    Symbol { needs: "red key", ..symbol(["L", "door", ""], "the red door", (Red, 3)) },
    Symbol { says: "A secret room!", ..symbol(["S", "door", "3"], "a secret door", (Brown, 3)) },
    Symbol {
        gives: "20 ammo, 5 damage",
        says: "Better bullets.",
        ..symbol(["C", "sprite", "10"], "a chest", (Brown, 8))
    },
    Symbol { gives: "jewel", ..symbol(["j", "item", ""], "a jewel", (Violet, 4)) },
    Symbol {
        needs: "3 jewels",
        gives: "blue key",
        says: "Find the three jewels of this temple, and my key is yours. | They shine again! | The blue door is just there.",
        ..symbol(["Q", "sprite", "12"], "the priest", (Blue, 5))
    },
    Symbol {
        needs: "blue key",
        says: "Locked. The priest has the blue key.",
        ..symbol(["M", "door", ""], "the blue door", (Blue, 3))
    },
    symbol(["t", "rat", ""], "a rat", (Brown, 6)),
    Symbol {
        gives: "gold crown",
        says: "The ogre king falls.",
        ..symbol(["K", "ogre king", ""], "the ogre king", (Violet, 2))
    },
    Symbol {
        needs: "gold crown",
        says: "This door opens only for the crown.",
        ..symbol(["N", "door", ""], "the gold door", (Gold, 1))
    },
    Symbol { ends: "The crown is home, and the land is free.", ..symbol(["E", "exit", ""], "the way home", (Blue, 7)) },
];

const MONSTERS: [[&str; 7]; 4] = [
    ["imp", "60", "1", "15", "fireball", "", ""],
    ["zombie", "20", "0.73", "6", "shot", "", ""],
    ["rat", "25", "1", "5", "melee", "13", ""],
    ["ogre king", "300", "0.6", "18", "fireball", "14", "15"],
];

pub fn workbook() -> Workbook {
    let mut all = vec![];
    for (level, (name, heading, rows)) in LEVELS.into_iter().enumerate() {
        let in_key = |symbol: &Symbol| {
            (symbol.cells[0].to_owned(), symbol.label.to_owned(), ramp(symbol.colour.0, symbol.colour.1))
        };
        all.push(grid::map_sheet(name, heading, rows, &LEGEND.each_ref().map(in_key)));
        all.push(dungeon_heights::sheet(level, name));
    }
    all.push(dungeon_heights::rooms());
    let columns =
        [("Symbol", 64), ("Kind", 90), ("Texture", 64), ("Needs", 100), ("Gives", 140), ("Says", 460), ("Ends", 170)];
    let row = |symbol: &Symbol| [&symbol.cells[..], &[symbol.needs, symbol.gives, symbol.says, symbol.ends]].concat();
    let about = "In Says, a | parts what is said before its needs are met from what is said after.";
    all.push(sheets::table("LEGEND", &columns, &LEGEND.iter().map(row).collect::<Vec<_>>(), about));
    let columns = [
        ("Name", 110),
        ("Health", 70),
        ("Speed", 70),
        ("Damage", 70),
        ("Attack", 80),
        ("Texture", 70),
        ("Attack texture", 110),
    ];
    let about = "A Name here is a Kind on LEGEND. Attack is melee, shot or fireball.";
    all.push(sheets::table("MONSTERS", &columns, &MONSTERS.map(Vec::from), about));

    let layout = TextureGrid::for_size(SIDE);
    all.push(sheets::textures(&dungeon_art::textures(), layout, &Palette::dungeon()));
    let game = [
        ("game title", "The Ogre King"),
        ("level tally", "yes"),
        ("lives", "3"),
        ("health", "100"),
        ("rounds", "30"),
        ("door wait", "3"),
    ];
    let settings =
        [&game.map(|(name, value)| (name, value.into()))[..], &grid::view_settings()[1..], &layout.settings()];
    all.push(sheets::config(&settings.concat()));
    Workbook::of(all)
}
