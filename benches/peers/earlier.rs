//! This build beside another, whose path is in `SHEETCAST_EARLIER`: to see what a change has gained or lost.

use std::path::Path;

use crate::export::tour;
use crate::waiting::IN_MEMORY;
use crate::{Call, compare, in_turn, median, office, table, workbook};

const FREEDOOM: &str = "/usr/share/games/doom/freedoom2.wad";

pub fn beside_an_earlier_build() {
    table("Beside an earlier build", &["this", "takes", "and this", "takes", "ratio"]);
    let (Ok(earlier), Ok(folder)) = (std::env::var("SHEETCAST_EARLIER"), tempfile::tempdir_in(IN_MEMORY)) else {
        return println!("| skipped: no SHEETCAST_EARLIER, or no {IN_MEMORY} | | | | |");
    };
    let by_earlier = |call: &Call| {
        let mut call = call.clone();
        call.words[0].clone_from(&earlier);
        call
    };
    let output = &folder.path().join("book.xlsx").display().to_string();
    let game = |output: &str| Call::new("compile", &workbook("dungeon.xlsx"), "--game --heights=no", output);
    let mut with_no_command = Call::new("render", &workbook("grid.xlsx"), "", output);
    with_no_command.words.remove(1);
    let mut calls = vec![
        ("the dungeon as a game", 7, game(output)),
        ("the dungeon as a walk", 7, Call::new("compile", &workbook("dungeon.xlsx"), "--heights=no", output)),
        ("400 frames of 96x64", 41, tour(400, "96x64", output)),
        ("60 frames of 320x200", 41, tour(60, "320x200", output)),
        ("one frame", 101, Call::new("render", &workbook("grid.xlsx"), "", output)),
        ("the same, with no command", 101, with_no_command),
        ("4 frames of 4096x4096", 5, tour(4, "4096x4096", output)),
        ("400 generations", 21, Call::new("life", &workbook("life.xlsx"), "-n 400 --size 96x64", output)),
        ("a new maze of 501x501", 21, Call::new("new", "maze", "--cells 501x501 --seed 1", output)),
    ];
    if Path::new(FREEDOOM).exists() {
        calls.push(("a frame of MAP12", 21, Call::new("render", FREEDOOM, "--level MAP12", output)));
    }
    for (name, runs, call) in calls {
        let before = by_earlier(&call);
        compare(name, "earlier", in_turn(runs, || call.once().unwrap(), || before.once().unwrap()));
    }
    let large = tour(4, "4096x4096", output);
    println!("| memory for 4 frames of 4096x4096 | {} | earlier | {} | |", large.memory(), by_earlier(&large).memory());

    game("now.xlsx").once();
    by_earlier(&game("earlier.xlsx")).once();
    let opening = |book: &str| office::open(book, "Screen", &[]).map(|(seconds, _)| seconds);
    match opening("now.xlsx").zip(opening("earlier.xlsx")) {
        Some(times) => compare("opening the game in LibreOffice", "earlier", times),
        None => println!("| skipped: no LibreOffice | | | | |"),
    }
    match office::keys_in_onlyoffice("now.xlsx").zip(office::keys_in_onlyoffice("earlier.xlsx")) {
        Some((now, before)) => {
            compare("its first key in ONLYOFFICE", "earlier", (now[0], before[0]));
            compare("its next three", "earlier", (median(now[1..].to_vec()), median(before[1..].to_vec())));
        }
        None => println!("| skipped: no ONLYOFFICE | | | | |"),
    }
}
