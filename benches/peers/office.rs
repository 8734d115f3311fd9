//! Workbooks of formulas in LibreOffice, beside a workbook of 100 filled sheets.

use std::path::Path;
use std::process::Command;

use crate::{Call, ROOT, inputs, median, megabytes, spelt, table, workbook};

/// The medians of three openings: seconds to open, and for the last three of `entries`.
pub fn open(book: &str, show: &str, entries: &[String]) -> Option<(f64, f64)> {
    let judge = Path::new(ROOT).join("tools/onscreen.py");
    let (mut opening, mut typing) = (vec![], vec![]);
    for _ in 0..3 {
        let typed = entries.iter().flat_map(|entry| ["--type", entry]);
        let output = Command::new(&judge).args([book, "--show", show]).args(typed).output().ok()?;
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
        opening.push(report["open_s"].as_f64()?);
        typing.extend(report["entry_s"].as_array()?.iter().rev().take(3).filter_map(|seconds| seconds.as_f64()));
    }
    Some((median(opening), if typing.is_empty() { 0.0 } else { median(typing) }))
}

pub fn in_libreoffice() {
    table("In LibreOffice, at 96x64", &["workbook", "what", "time", "share of opening 100 sheets", "file"]);
    let export = |flags: &str| Call::new("export", &workbook("grid.xlsx"), flags, "book.xlsx").once();
    export("--tour --frames 100");
    let Some((sheets, _)) = open("book.xlsx", "Frame 1!B2:C3", &[]) else {
        return println!("| skipped: no LibreOffice | | | | |");
    };
    let row = |name: &str, what: &str, time: f64| {
        println!("| {name} | {what} | {} | {:.3} | {:.2} MB |", spelt(time), time / sheets, megabytes("book.xlsx"))
    };
    row("100 frames, a sheet each", "opening", sheets);
    for frames in [100, 1000] {
        export(&format!("--tour --frames {frames} --flipbook"));
        row(&format!("a flipbook of {frames} frames"), "opening", open("book.xlsx", "Screen", &[]).unwrap().0);
    }
    let keys = |first: &str| -> Vec<String> {
        [first, "w", "d", "w"].iter().enumerate().map(|(row, keys)| format!("Keys@{row},0={keys}")).collect()
    };
    Call::new("compile", &inputs::grid(32, 0.15, "hazbihazbi"), "", "book.xlsx").once();
    row("a 32x32 map with 10 things", "a key", open("book.xlsx", "Screen", &keys("d")).unwrap().1);
    Call::new("compile", &inputs::segments(200), "--wall-height 1", "book.xlsx").once();
    row("200 segments", "a key, after 500", open("book.xlsx", "Screen", &keys(&"wwwdw".repeat(100))).unwrap().1);
}

pub fn answering() {
    table(
        "An answer to a mystery picture, in LibreOffice",
        &["questions", "time", "share of a key in a compiled grid"],
    );
    Call::new("compile", &workbook("grid.xlsx"), "", "book.xlsx").once();
    let keys: Vec<String> = (0..4).map(|row| format!("Keys@{row},0=d")).collect();
    let Some((_, key)) = open("book.xlsx", "Screen", &keys) else { return println!("| skipped: no LibreOffice | | |") };
    for count in [12, 100] {
        let rows: String = (1..=count).map(|number| format!("{number} × 7,{}\n", 7 * number)).collect();
        std::fs::write("quiz.csv", rows).unwrap();
        Call::new("mystery", &workbook("grid.xlsx"), "--questions quiz.csv", "book.xlsx").once();
        // Each answer's cell is two rows.
        let answers: Vec<String> = (0..4).map(|index| format!("Answers@{},0={}", 2 * index, 7 * (index + 1))).collect();
        let (_, answer) = open("book.xlsx", "Screen", &answers).unwrap();
        println!("| {count} | {} | {:.2} |", spelt(answer), answer / key);
    }
}

/// The dungeon as a game, each time in turn with a key at turn 10.
pub fn playing() {
    const ROUNDS: usize = 3;
    table("A key in the compiled dungeon, in LibreOffice", &["turn", "typed", "time", "over the first row"]);
    Call::new("compile", &workbook("dungeon.xlsx"), "--game --heights=no --turn-limit 1000", "book.xlsx").once();
    let entries = |lines: &[&str]| -> Vec<String> {
        lines
            .iter()
            .chain(&["w", "s", "d", "a"])
            .enumerate()
            .map(|(line, keys)| format!("Keys@{line},0={keys}"))
            .collect()
    };
    // Into the storeroom and its fight, and then to and fro.
    let keys: Vec<&str> =
        "w w e f f w w w w a f f".split(' ').chain(["w", "s", "d", "a"].into_iter().cycle()).take(897).collect();
    let in_threes: Vec<String> = keys.chunks(3).map(<[&str]>::concat).collect();
    let games = [
        (10, "a key a line", entries(&keys[..7])),
        (900, "a key a line", entries(&keys)),
        (900, "three keys a line", entries(&in_threes.iter().map(String::as_str).collect::<Vec<_>>())),
        (900, "all in one line", entries(&[&keys.concat()])),
    ];
    for (turn, typed, entries_of_game) in games {
        let pair = |_| Some((last_keys("book.xlsx", &entries_of_game)?, last_keys("book.xlsx", &entries(&keys[..7]))?));
        let Some(pairs) = (0..ROUNDS).map(pair).collect::<Option<Vec<_>>>() else {
            return println!("| skipped: no LibreOffice | | | |");
        };
        let (time, ratio) = (
            median(pairs.iter().map(|pair| pair.0).collect()),
            median(pairs.iter().map(|pair| pair.0 / pair.1).collect()),
        );
        println!("| {turn} | {typed} | {} | {ratio:.2} |", spelt(time));
    }
}

/// A key in each starter that is made of rules, beside one in the dungeon.
pub fn starters() {
    let headers = [
        "game",
        "formulas",
        "file",
        "a key in LibreOffice",
        "over the dungeon's",
        "in ONLYOFFICE",
        "over the dungeon's",
    ];
    table("Games with rules of their own", &headers);
    let keys: Vec<String> = "adadadad".chars().enumerate().map(|(line, key)| format!("Keys@{line},0={key}")).collect();
    let mut in_dungeon = None;
    for name in ["dungeon", "sokoban", "chase", "quest"] {
        let flags = if name == "dungeon" { "--game --heights=no" } else { "--game" };
        Call::new("compile", &workbook(&format!("{name}.xlsx")), flags, "book.xlsx").once();
        let in_office = (0..3).map(|_| last_keys("book.xlsx", &keys)).collect::<Option<Vec<_>>>().map(median);
        let Some(times) = in_office.zip(keys_in_onlyoffice("book.xlsx").map(|keys| median(keys[1..].to_vec()))) else {
            return println!("| skipped: no LibreOffice or ONLYOFFICE | | | | | | |");
        };
        let base = *in_dungeon.get_or_insert(times);
        let [first, second] =
            [(times.0, base.0), (times.1, base.1)].map(|(own, base)| format!("{} | {:.2}", spelt(own), own / base));
        let count = formula_count("book.xlsx").unwrap_or_default();
        println!("| {name} | {count} | {:.2} MB | {first} | {second} |", megabytes("book.xlsx"));
    }
}

fn formula_count(book: &str) -> Option<u64> {
    let output = Command::new(Path::new(ROOT).join("tools/excel_forms.py")).arg(book).output().ok()?;
    serde_json::from_slice::<serde_json::Value>(&output.stdout).ok()?["formulas"].as_u64()
}

/// The seconds that each of four keys takes.
pub fn keys_in_onlyoffice(book: &str) -> Option<Vec<f64>> {
    // Some builds merge three rows into a line.
    let entries = (0..4).flat_map(|key| ["--type".to_owned(), format!("Keys@{},0=d", 3 * key)]);
    let output = Command::new(Path::new(ROOT).join("tools/eager.py")).arg(book).args(entries).output().ok()?;
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
    report["entry_s"].as_array()?.iter().map(serde_json::Value::as_f64).collect()
}

/// The median time of the last three `entries`. Those before the last four are made at once.
pub fn last_keys(book: &str, entries: &[String]) -> Option<f64> {
    let (before, timed) = entries.split_at(entries.len() - 4);
    let mut judge = Command::new(Path::new(ROOT).join("tools/onscreen.py"));
    judge
        .arg(book)
        .args(before.iter().flat_map(|entry| ["--preset", entry]))
        .args(timed.iter().flat_map(|entry| ["--type", entry]));
    let report: serde_json::Value = serde_json::from_slice(&judge.output().ok()?.stdout).ok()?;
    Some(median(report["entry_s"].as_array()?[1..].iter().filter_map(|seconds| seconds.as_f64()).collect()))
}
