//! Freedoom's levels as games in turns, and what heights cost in formulas.

#[path = "../../tests/suite/support/likeness.rs"]
mod likeness;

use std::path::Path;
use std::process::Command;

use crate::office::last_keys;
use crate::{Call, SHEETCAST, compare, in_turn, median, megabytes, spelt, table, workbook};

const FREEDOOM: &str = "/usr/share/games/doom/freedoom1.wad";

/// What the command says, if it succeeds.
fn run(command: &str, flags: &str) -> Option<String> {
    let output = Command::new(SHEETCAST).args([command, FREEDOOM]).args(flags.split(' ')).output().unwrap();
    output.status.success().then(|| String::from_utf8_lossy(&output.stderr).into_owned())
}

fn is_toured(flags: &str) -> bool {
    run("render", &format!("{flags} --tour -o last.png")).is_some_and(|said| said.contains("reached the exit"))
}

fn likeness_at_start(level: &String) -> f64 {
    run("render", &format!("--level {level} -o real.png")).unwrap();
    run("render", &format!("--level {level} --game --hud=no -o turns.png")).unwrap();
    likeness::likeness(Path::new("real.png"), Path::new("turns.png"))
}

pub fn in_formulas() {
    table("Doom as a game in formulas", &["of the 36 levels of freedoom1.wad", "result"]);
    if !Path::new(FREEDOOM).exists() {
        return println!("| skipped: no Freedoom | |");
    }
    let levels: Vec<String> = (0..36).map(|index| format!("E{}M{}", index / 9 + 1, index % 9 + 1)).collect();
    let size = |level: &String| {
        run("compile", &format!("--level {level} --game -o doom.xlsx")).map(|_| megabytes("doom.xlsx"))
    };
    let sizes: Vec<f64> = levels.iter().filter_map(size).collect();
    println!("| those that compile | {}, of up to {:.1} MB |", sizes.len(), sizes.iter().copied().fold(0.0, f64::max));
    let scores: Vec<f64> = levels.iter().map(likeness_at_start).collect();
    let lowest = scores.iter().copied().fold(1.0, f64::min);
    println!("| likeness to real time at the start | median {:.2}, lowest {lowest:.2} |", median(scores));
    for (how, flags) in [
        ("in real time, with `--god`", " --god"),
        ("in turns, with `--god`", " --game --god"),
        ("in turns, without", " --game"),
    ] {
        let count = levels.iter().filter(|level| is_toured(&format!("--level {level}{flags}"))).count();
        println!("| those that a tour finishes {how} | {count} |");
    }
    println!("| is E1M1 among the last | {} |", if is_toured("--level E1M1 --game") { "yes" } else { "no" });
    let time = Call::new("compile", FREEDOOM, "--level E1M1 --game", "doom.xlsx").time(5).unwrap();
    println!("| E1M1 | {:.2} MB, compiled in {} |", megabytes("doom.xlsx"), spelt(time));
    keys();
}

fn keys() {
    table("A key with heights, in LibreOffice", &["this", "takes", "and this", "takes", "ratio"]);
    let mut flat = Call::new("compile", &workbook("dungeon.xlsx"), "--heights=no", "flat.xlsx");
    let earlier = std::env::var("SHEETCAST_EARLIER");
    let peer = if earlier.is_ok() { "the earlier build's flat walk" } else { "the dungeon's flat walk" };
    flat.words[0] = earlier.unwrap_or(SHEETCAST.into());
    flat.once();
    Call::new("compile", &workbook("dungeon.xlsx"), "--game", "game.xlsx").once();
    Call::new("compile", &workbook("dungeon.xlsx"), "", "walk.xlsx").once();
    let keys: Vec<String> = "wdwa".chars().enumerate().map(|(line, key)| format!("Keys@{line},0={key}")).collect();
    if last_keys("flat.xlsx", &keys).is_none() {
        return println!("| skipped: no LibreOffice | | | | |");
    }
    for (name, book) in
        [("E1M1", "doom.xlsx"), ("the dungeon as a game", "game.xlsx"), ("the dungeon as a walk", "walk.xlsx")]
    {
        let time = |book: &str| last_keys(book, &keys).unwrap();
        compare(name, peer, in_turn(3, || time(book), || time("flat.xlsx")));
    }
}
