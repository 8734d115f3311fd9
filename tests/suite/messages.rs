//! Diagnostics are data, and only the command speaks of flags.

use std::error::Error;

use sheetcast::{Job, Mention, Severity};

use crate::layers::sources;
use crate::support::*;

fn job(map: &str) -> Job {
    Job::render("map.txt").with_file("map.txt", map.as_bytes().to_vec())
}

#[test]
fn only_the_command_spells_a_flag() {
    let has_flag = |code: &str| {
        let mut rests = [" --", "\"--"].into_iter().flat_map(|start| code.split(start).skip(1));
        rests.any(|rest| rest.starts_with(|letter: char| letter.is_ascii_lowercase() || letter == '{'))
    };
    let speakers: Vec<String> =
        sources().into_iter().filter(|(_, code)| has_flag(code)).map(|(module, _)| module).collect();
    let (command, others): (Vec<_>, Vec<_>) = speakers.iter().partition(|module| module.starts_with("cli"));
    assert!(!command.is_empty());
    // These write commands into starters and recordings, for people to type.
    let others = others.iter().filter(|module| !module.starts_with("templates") && **module != "commands::recording");
    assert_eq!(others.collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn a_remedy_is_a_setting_that_mends_the_problem() {
    let two_maps = "1,1,1,1,,,,1,1,1,1\n1,,,1,,,,1,,,1\n1,,,1,,,,1,,,1\n1,1,1,1,,,,1,1,1,1";
    let problem = job(two_maps).check().unwrap_err();
    let ranges = ["A1:D4", "H1:K4"].map(|range| Mention::Setting { name: "range", value: Some(range.into()) });
    assert!(problem.remedy().mentions().eq(&ranges) && !problem.to_string().contains("--"), "{problem}");
    assert!(job(two_maps).set("range", "H1:K4").unwrap().check().is_ok());
    let folder = Folder::new();
    folder.write("map.txt", two_maps);
    folder.fails("render map.txt", 1, &["--range A1:D4, --range H1:K4"]);
}

#[test]
fn a_note_on_an_absent_symbol_mentions_its_setting() {
    let notes = job(ROOM).set("exit", "Q").unwrap().check().unwrap();
    let note = notes.iter().find(|note| note.to_string().contains("not on the map")).unwrap();
    assert!(note.message().mentions().eq(&[Mention::Setting { name: "exit", value: None }]), "{note}");
    let said = Folder::new().ok("check room.txt --exit Q");
    assert!(said.contains("--exit names \"Q\", which is not on the map; give a cell's text"), "{said}");
}

#[test]
fn a_caller_gets_warnings_every_problem_and_its_source() {
    let found = job("#######\n#P.#.X#\n#######").check().unwrap();
    assert_eq!(found.iter().filter(|own| own.severity() == Severity::Warning).count(), 1, "{found:?}");
    let folder = Folder::new();
    folder.book("book.xlsx", &[("MAP", &csv(ROOM)), ("CONFIG", "fov,wide\nfog,thick")]);
    let problem = Job::render(folder.path("book.xlsx")).check().unwrap_err();
    assert_eq!(problem.all().map(|own| own.cell()).collect::<Vec<_>>(), [Some("B1"), Some("B2")]);
    let missing = Job::render(folder.path("missing.xlsx")).check().unwrap_err();
    assert_eq!(
        missing.source().unwrap().downcast_ref::<std::io::Error>().unwrap().kind(),
        std::io::ErrorKind::NotFound
    );
}

#[test]
fn a_game_in_turns_is_checked_by_the_rules_of_turns() {
    let folder = Folder::new();
    let warnings = |call: &str| folder.check(call)["warnings"].to_string();
    folder.book("barrel.xlsx", &[("MAP", &csv("#######\n#P.b.X#\n#######\n"))]);
    assert!(warnings("barrel.xlsx --game").contains("cannot be won: there is no way to the exit"));

    assert!(warnings("room.txt --game").contains("it has no exit"));

    let ledge = [("MAP", &*csv("#######\n#P...X#\n#######\n")), ("MAP HEIGHTS", ",\n,0,0,0.6,0.6,0.6")];
    folder.book("ledge.xlsx", &ledge);
    assert!(warnings("ledge.xlsx").contains("cannot be won"));
    assert!(warnings("ledge.xlsx --game").contains("cannot be won"));
    assert!(!warnings("ledge.xlsx --game --heights=no").contains("cannot be won"));
}

#[test]
fn of_two_rows_for_a_setting_the_later_counts_and_a_note_says_so() {
    let folder = Folder::new();
    folder.book("book.xlsx", &[("MAP", &csv(ROOM)), ("CONFIG", "heading,90\nfog,5\nHeading,180\nfog,5")]);
    let report = folder.check("book.xlsx");
    assert_eq!(report["heading"], "180");
    assert_notes(&report, "CONFIG!A1");
    assert_notes(&report, "is set again in A3");
    assert!(!report["notes"].to_string().contains("fog"));
}

#[test]
fn a_mistake_in_a_table_does_not_make_its_symbol_seem_meaningless() {
    let (folder, map) = (Folder::new(), csv("11111\n1P.r1\n11111"));
    let monsters = "Name,Health,Speed,Damage\nrat,lots,1,3";
    folder.book("book.xlsx", &[("MAP", &map), ("LEGEND", "Symbol,Kind\nr,rat"), ("MONSTERS", monsters)]);
    let said = printed(&folder.command("check book.xlsx").output().unwrap());
    assert!(said.contains("MONSTERS!B2") && !said.contains("no meaning"), "{said}");
}

#[test]
fn a_table_that_is_ignored_for_a_name_or_a_header_is_named() {
    for (name, rows, wanted) in [
        ("RULES", "Wehn,What,Then\nturn,,win", "RULES: this sheet is ignored, since no column is headed When"),
        ("My rules", "When,Then\nturn,win", "call it RULES"),
        ("Key", "Symbol,Kind\nr,zombie", "call it LEGEND"),
        ("Enemies", "Name,Health\nrat,3", "call it MONSTERS"),
        ("Settings", "map view,top", "call it CONFIG"),
        ("RULES", "When,What,,Then\nturn,,turn > 9,win", "RULES!C1: this column has no header"),
    ] {
        let folder = Folder::new();
        folder.book("book.xlsx", &[("MAP", &csv(ROOM)), (name, rows)]);
        let said = folder.ok("compile book.xlsx --size 24x16 -o game.xlsx");
        assert!(said.contains(wanted), "{said}");
    }
    let folder = Folder::new();
    folder.book("book.xlsx", &[("Cave", &csv(ROOM)), ("MAP2", &csv(ROOM)), ("Key dates", "Monday,draw a map")]);
    let report = folder.check("book.xlsx");
    assert_notes(&report, "starts on MAP2");
    assert_eq!(report["warnings"].to_string(), "[]");
}
