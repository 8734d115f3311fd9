//! Compiled games show what `render --game` draws, cell for cell, in LibreOffice and in IronCalc.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::screen::Screen;
use crate::support::*;
use crate::tables::{LEGEND, MONSTERS, after, numbers};

/// The values of `Screen`, `Status` and `Health` after each entry, in each program that is here.
fn steps(folder: &Folder, entries: &[String]) -> Vec<(&'static str, Vec<serde_json::Value>)> {
    let typing: String = entries.iter().map(|entry| format!(" --type '{entry}'")).collect();
    let line = format!("book.xlsx --stepwise --read Screen --read Status --read Health{typing}");
    let reports =
        [("LibreOffice", folder.on_screen(&line).map(|(_, report)| report)), ("IronCalc", folder.in_ironcalc(&line))];
    let steps = |(program, report): (&'static str, Option<serde_json::Value>)| {
        let report = report?;
        assert_eq!(report["errors"], 0, "{program} shows errors");
        Some((program, report["steps"].as_array().unwrap().clone()))
    };
    reports.into_iter().filter_map(steps).collect()
}

/// Compiles `game.xlsx`, makes the `edits`, and types the `lines`. After each it must show what `edited.xlsx` does.
/// Gives each program's last status.
fn assert_plays(folder: &Folder, flags: &str, edits: &[&str], lines: &[String]) -> Vec<String> {
    folder.ok(&format!("compile game.xlsx --game {flags} -o book.xlsx"));
    let screen = Screen::of(folder, "book.xlsx");
    let (stored, _) = screen.shown(&folder.values("book.xlsx")[0].1);
    assert_eq!(differences(&stored, &folder.render(&format!("game.xlsx --game {flags}"))), []);
    if !edits.is_empty() {
        folder.write("game.xlsx", folder.read("edited.xlsx"));
    }

    // There are gaps between them. However many rows make a line, one starts on each of these.
    let typed = lines.iter().enumerate().map(|(index, keys)| format!("Keys@{},0={keys}", 30 * index));
    let entries: Vec<String> = edits.iter().map(|edit| edit.to_string()).chain(typed).collect();
    let mut statuses = vec![];
    for (program, steps) in steps(folder, &entries) {
        for (count, shown) in (1..).zip(&steps[edits.len()..]) {
            let keys = lines[..count].join(" ");
            let wanted = folder.render(&format!("game.xlsx --game {flags} --moves '{keys}'"));
            assert_eq!(differences(&screen.image(&shown["Screen"]), &wanted), [], "{program} after {keys}");
            assert_eq!(
                [shown["Health"][0][0].as_f64().unwrap()],
                numbers(&after(folder, "game=yes", &keys), ["health"])
            );
        }
        statuses.push(steps[steps.len() - 1]["Status"][0][0].as_str().unwrap().to_owned());
    }
    statuses
}

fn assert_is_won_by_its_tour(kind: &str) {
    let folder = Folder::new();
    folder.copy_in(&project(&format!("workbooks/{kind}.xlsx")), "game.xlsx");
    let said = folder.ok("render game.xlsx --game --tour -o last.png");
    let keys = said.split("its keys are ").nth(1).unwrap().lines().next().unwrap();
    let starts: Vec<usize> = keys.match_indices(char::is_alphabetic).map(|(at, _)| at).chain([keys.len()]).collect();
    let each_key: Vec<&str> = starts.windows(2).map(|ends| &keys[ends[0]..ends[1]]).collect();
    let lines: Vec<String> = each_key.chunks(each_key.len().div_ceil(6)).map(<[&str]>::concat).collect();
    for status in assert_plays(&folder, "", &[], &lines) {
        assert!(status.contains("You won!"), "{status}");
    }
}

#[test]
fn the_dungeon_is_played_to_its_end() {
    assert_is_won_by_its_tour("dungeon");
}

#[test]
fn the_village_is_played_to_its_end() {
    assert_is_won_by_its_tour("tiles");
}

fn pick(dice: &mut TestRng, symbols: &str) -> char {
    char::from(symbols.as_bytes()[dice.next_u32() as usize % symbols.len()])
}

fn random_lines(dice: &mut TestRng, keys: &str, lengths: [usize; 5]) -> Vec<String> {
    let mut key = || format!("{}{}", pick(dice, keys), pick(dice, "      23").to_string().trim());
    lengths.map(|length| (0..length).map(|_| key()).collect()).into()
}

fn random_map(dice: &mut TestRng, width: usize, height: usize, symbols: &str) -> Vec<Vec<char>> {
    let mut map = vec![vec!['1'; width]; height];
    for cell in map[1..height - 1].iter_mut().flat_map(|row| &mut row[1..width - 1]) {
        *cell = pick(dice, symbols);
    }
    map[2][2] = 'P';
    map[height - 2][width - 2] = 'X';
    map
}

fn write_grids(folder: &Folder, name: &str, maps: &[Vec<Vec<char>>], config: &str) {
    let spelt: Vec<String> =
        maps.iter().map(|map| csv(&map.iter().map(String::from_iter).collect::<Vec<_>>().join("\n"))).collect();
    let mut sheets: Vec<(&str, &str)> =
        ["MAP", "MAP2", "MAP3"].into_iter().zip(spelt.iter().map(String::as_str)).collect();
    sheets.extend([("LEGEND", LEGEND), ("MONSTERS", MONSTERS), ("CONFIG", config)]);
    folder.book(name, &sheets);
}

#[test]
fn random_games_with_edited_maps_agree_at_several_turns() {
    for (seed, flags, config) in [
        (1, "", "health,999\nlives,9"),
        (2, "--size 70x45 --fov 100", "health,60\nlives,40\nrounds,9\nlevel tally,yes"),
    ] {
        let (folder, dice) = (Folder::new(), &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]));
        let symbols = "....................23DLXkjVChagbizorw";
        let mut maps = [(9, 8), (13, 12), (7, 9)].map(|(width, height)| random_map(dice, width, height, symbols));
        write_grids(&folder, "game.xlsx", &maps, config);
        (maps[0][2][2], maps[0][1][3], maps[0][3][3], maps[0][2][3], maps[1][3][2]) = ('k', 'P', 'o', '.', 'w');
        write_grids(&folder, "edited.xlsx", &maps, config);
        let edits = ["Map@2,2=k", "Map@1,3=p", "Map@3,3=O", "Map@2,3=", "Map_2@3,2=w"];
        assert_plays(&folder, flags, &edits, &random_lines(dice, "wwwwwadzcseeff", [3, 12, 40, 100, 400]));
    }
}

#[test]
fn thirty_two_monsters_chase_for_a_thousand_turns() {
    let (folder, dice) = (Folder::new(), &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[3; 32]));
    let mut map = random_map(dice, 12, 9, ".");
    map[7][10] = '.';
    for row in &mut map[4..8] {
        row[2..10].fill('o');
    }
    write_grids(&folder, "game.xlsx", &[map], "health,999\nlives,99");
    let lines = ["awdcf".repeat(40), "f9".to_owned(), "zzcc".repeat(180), "d71".to_owned()];
    assert_plays(&folder, "--size 48x40", &[], &lines);
}

#[test]
fn a_random_walk_in_the_village_agrees() {
    let (folder, dice) = (Folder::new(), &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[4; 32]));
    folder.copy_in(&project("workbooks/tiles.xlsx"), "game.xlsx");
    assert_plays(&folder, "--size 90x70", &[], &random_lines(dice, "wwasdde", [2, 9, 30, 90, 200]));
}

#[test]
fn a_mistake_names_its_cell_beside_the_status() {
    let folder = crate::tables::corridors(&["P..k.."]);
    folder.ok("compile game.xlsx --game --size 96x64 -o book.xlsx");
    let entries =
        ["Keys@0,0=W, w2", "Keys@3,0=w!3s", "Keys@3,0=2w", "Keys@3,0=", "Map@1,5=%", "Map@1,5=", "Keys@6,0=d1000"];
    let wanted = [
        "turn 3",
        "): ! is not a key",
        "): 2 is not a key",
        "red key",
        "Play map, I5",
        "turn 3",
        "room for 1000 turns",
    ];
    for (program, steps) in steps(&folder, &entries.map(String::from)) {
        for (step, wanted) in steps.iter().zip(wanted) {
            let status = step["Status"][0][0].as_str().unwrap().to_lowercase();
            assert!(
                status.starts_with("turn ") && status.contains(&wanted.to_lowercase()),
                "{program}: {wanted} in {status}"
            );
        }
    }
}

#[test]
fn a_save_by_libreoffice_is_not_work() {
    let folder = crate::tables::corridors(&["P.z"]);
    folder.ok("compile game.xlsx --game --size 12x8 -o book.xlsx");
    assert_eq!(folder.validator_errors("book.xlsx").unwrap_or_default(), [""; 0]);
    if folder.save_in_office("book.xlsx", "xlsx") {
        folder.ok("compile game.xlsx --size 12x8 -o saved/book.xlsx");
    }
}
