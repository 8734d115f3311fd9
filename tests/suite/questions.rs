//! Games that ask questions: in real time, in turns, and compiled.

use crate::compiled::screen::Screen;
use crate::lattice::hall;
use crate::support::*;
use crate::tables::after;

const LEGEND: &str = "Symbol,Kind,Asks,Answer,Hint,Gives
Q,door,Столица Перу?,Lima|Лима,On the coast
C,sprite,What is 1/2 as a decimal?,0.5,,7 ammo";

fn corridor() -> Folder {
    let folder = Folder::new();
    let map = csv("1111111\n1PQ..X1\n1C11111\n1111111");
    folder.book("game.xlsx", &[("MAP", &map), ("LEGEND", LEGEND), ("CONFIG", "heading,0")]);
    folder
}

fn village() -> Folder {
    let folder = Folder::new();
    let sprites = "Cell,Number,Type,Asks,Answer\nA1,2,player\nB1,3,item,Capital of Peru?,Lima";
    let textures = "5,5,9,9,21,0\n5,5,9,9,0,21";
    let sheets = [("TILES", "11,11,11,11"), ("SPRITES", sprites), ("TEXTURES", textures), ("CONFIG", "texture size,2")];
    folder.book("game.xlsx", &sheets);
    folder
}

fn segments() -> Folder {
    let folder = hall("", "");
    let walls =
        "X1,Y1,X2,Y2,Kind,Asks,Answer\n-1,-2,9,-2\n9,-2,9,2\n9,2,-1,2\n-1,2,-1,-2\n0.8,-2,0.8,2,door,Capital?,Lima";
    folder.book("game.xlsx", &[("MAP", walls), ("THINGS", "X,Y,Kind,Heading\n0,0,start,0\n7,0,exit")]);
    folder
}

#[test]
fn only_a_right_answer_opens_a_door() {
    let folder = corridor();
    for (flags, turn) in [("", "right 90"), ("game=yes", "d")] {
        let x = |moves: &str| after(&folder, flags, &format!("{moves} wait 1 forward 2")).number("x").unwrap();
        assert_eq!(after(&folder, flags, "e").question(), Some("Столица Перу?".into()), "{flags}");
        assert!(x("e") < 2.0 && x("e [Quito]") < 2.0 && x("e [Quito] [Lima]") < 2.0, "{flags}");
        assert!(x("e [ lima ]") > 3.0 && x("e [Quito] e [ЛИМА]") > 3.0, "{flags}");
        let ammo = |moves: &str| after(&folder, flags, &format!("{turn} {moves}")).number("ammo").unwrap();
        assert_eq!(ammo("e [0,50]") - ammo("e [5]"), 7.0, "{flags}");
    }
    assert!(folder.ok("render game.xlsx --moves 'e [Quito]' -o last.png").contains("Quito"));
    folder.fails("render game.xlsx --moves 'e [Lima'", 2, &["no ]"]);
}

/// Types each line in each program. Every step must show what the same moves draw; `[…]` marks an answer.
fn assert_asks(folder: &Folder, lines: &[(&str, &str)]) {
    folder.ok("compile game.xlsx --size 48x32 --turn-limit 40 -o book.xlsx");
    let everything = String::from_utf8(folder.parts("book.xlsx").into_values().flatten().collect()).unwrap();
    assert!(!everything.to_lowercase().contains("lima") && !everything.contains("Лима"));
    assert!(!folder.sheet_names("book.xlsx").iter().any(|name| name.eq_ignore_ascii_case("map")));
    let typed =
        |(row, (line, _)): (usize, &(&str, &str))| format!(" --type 'Keys@{row},0={}'", line.trim_matches(['[', ']']));
    let typing: String = lines.iter().enumerate().map(typed).collect();
    let line = format!("book.xlsx --stepwise --read Screen --read Question{typing}");
    let screen = Screen::of(folder, "book.xlsx");
    for report in [folder.on_screen(&line).map(|(_, report)| report), folder.in_ironcalc(&line)].into_iter().flatten() {
        assert_eq!(report["errors"], 0);
        for (index, step) in report["steps"].as_array().unwrap().iter().enumerate() {
            let moves = lines[..=index].iter().map(|line| line.0).collect::<Vec<_>>().join(" ");
            let wanted = folder.render(&format!("game.xlsx --game --size 48x32 --moves '{moves}'"));
            assert_eq!(differences(&screen.image(&step["Screen"]), &wanted), [], "after {moves}");
            let shown = step["Question"][0][0].as_str().unwrap();
            assert!(shown.contains(lines[index].1), "after {moves}: {shown}");
        }
    }
}

#[test]
fn a_compiled_game_asks_and_marks_and_holds_no_answer() {
    // The wrong answer is all keys, and must not be played.
    let lines = [
        ("w", "type e"),
        ("e", "Столица Перу?"),
        ("[saw]", "On the coast\nIf the cell shows more"),
        ("de", "1/2"),
        ("[.5]", "Right"),
        ("ae", "Перу"),
        ("[лима]", "Right"),
        ("w2", "Face a"),
    ];
    assert_asks(&corridor(), &lines);
    for folder in [village(), segments()] {
        let first = if folder.sheet_names("game.xlsx")[0] == "TILES" { "de" } else { "e" };
        assert_asks(
            &folder,
            &[(first, "Capital"), ("[7]", "not right"), ("e", "Capital"), ("[LIMA]", "Right"), ("w3d", "")],
        );
    }
}

#[test]
fn an_escape_room_has_a_door_for_each_question_and_needs_every_answer() {
    let folder = Folder::new();
    for (count, seed) in [(1, 1), (12, 2), (15, 3), (31, 4)] {
        let rows: String = (1..=count).map(|number| format!("{number} + 100,{}\n", number + 100)).collect();
        folder.write("quiz.csv", rows);
        folder.ok(&format!("new escape --questions quiz.csv --seed {seed} -o game.xlsx --force"));
        assert_eq!(folder.check("game.xlsx --game")["warnings"], serde_json::json!([]));
        let said = folder.ok("render game.xlsx --game --tour -o last.png");
        let keys = said.split("its keys are ").nth(1).unwrap().lines().next().unwrap();
        let answers: Vec<&str> = keys.split(['[', ']']).skip(1).step_by(2).collect();
        assert_eq!(answers, (101..=100 + count).map(|number| number.to_string()).collect::<Vec<_>>());
        assert_eq!(after(&folder, "game=yes", "f").number("ammo"), after(&folder, "game=yes", "").number("ammo"));
    }
    let first = folder.read("game.xlsx");
    folder.ok("new escape --questions quiz.csv --seed 5 -o game.xlsx --force");
    assert!(folder.read("game.xlsx") != first);
}

#[test]
fn real_keys_answer_in_libreoffices_window() {
    let folder = corridor();
    folder.ok("compile game.xlsx --size 48x32 --turn-limit 40 -o book.xlsx");
    let keys: String =
        ["de", "7", "e", "0.5", "ae", "Quito", "e", "Lima", "w4"].map(|line| format!(" --keys {line}")).concat();
    if let Some(report) = folder.in_window(&format!("book.xlsx{keys} --read Status")) {
        assert!(report["text"]["Status"].as_str().unwrap().contains("You won!"), "{report}");
    }
}

#[test]
fn a_question_with_no_answer_names_its_cell() {
    let folder = corridor();
    folder.book("game.xlsx", &[("MAP", &csv("1111\n1PQ1\n1111")), ("LEGEND", "Symbol,Kind,Asks,Answer\nQ,door,Why?")]);
    folder.fails("render game.xlsx", 1, &["LEGEND!D2", "no answer"]);
}
