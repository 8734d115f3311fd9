//! The library's side of the web page. `web/tests` drives the page itself.

use std::collections::BTreeMap;

use proptest::prelude::*;
use serde_json::{Value, json};
use sheetcast::page::Workspace;

use crate::detection::MAZE;
use crate::support::*;

/// Made by the first release that had links. It must open in every later one, so it is never remade.
const FIRST_LINK: &str = include_str!("first-link.txt");

fn ask(workspace: &mut Workspace, request: Value, bytes: Vec<u8>) -> (Value, Vec<u8>) {
    let reply = workspace.answer(request.to_string().as_bytes(), bytes, &|_, _| {});
    (serde_json::from_str(&reply.json).unwrap(), reply.bytes)
}

fn read(workspace: &mut Workspace, name: &str) {
    let request = json!({"read": {"call": {"input": name, "flags": {}}, "view": {"isInPlay": false, "seed": 0}}});
    let (reply, _) = ask(workspace, request, vec![]);
    assert!(reply["problems"].is_null(), "{reply}");
}

fn workspace_with(folder: &Folder, name: &str) -> Workspace {
    let mut workspace = Workspace::default();
    ask(&mut workspace, json!({"file": {"name": name}}), folder.read(name));
    read(&mut workspace, name);
    workspace
}

fn unlink(link: &str) -> (Value, Vec<u8>) {
    ask(&mut Workspace::default(), json!({"unlink": {"link": link}}), vec![])
}

fn link_to(folder: &Folder, name: &str) -> String {
    let (reply, _) = ask(&mut workspace_with(folder, name), json!({"link": {"title": "<mine>"}}), vec![]);
    reply["done"]["link"].as_str().unwrap_or_else(|| panic!("{name}: {reply}")).to_owned()
}

fn unpack(file: Vec<u8>) -> (Value, Vec<u8>) {
    let mut workspace = Workspace::default();
    ask(&mut workspace, json!({"file": {"name": "a.sheetcast"}}), file);
    ask(&mut workspace, json!({"unpack": {"name": "a.sheetcast"}}), vec![])
}

fn cells_of(folder: &Folder, name: &str) -> BTreeMap<(usize, usize), String> {
    folder.values(name).remove(0).1.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}

/// Symbols, numbers that must not be respelt, and what XML or a formula would take for its own.
fn texts() -> impl Strategy<Value = String> {
    prop_oneof!["[1-9a-zP#]?", "0[0-9]", "[=<&\"'a é界]{0,5}x", Just("1e3".to_owned())]
}

fn edits() -> impl Strategy<Value = Vec<(usize, usize, String)>> {
    prop::collection::vec((0..12usize, 0..30usize, texts()), 1..20)
}

/// Gives the changed workbook.
fn change(workspace: &mut Workspace, edits: &[(usize, usize, String)]) -> Vec<u8> {
    let inks: Vec<Value> = edits.iter().map(|(_, _, text)| json!({"text": text, "fill": null})).collect();
    let cells: Vec<_> = edits.iter().enumerate().map(|(ink, (row, col, _))| [*row, *col, ink]).collect();
    let request = json!({"change": {"change": {"cells": {"sheet": "MAP", "inks": inks, "cells": cells}}}});
    let (reply, workbook) = ask(workspace, request, vec![]);
    assert!(reply["problems"].is_null(), "{reply}");
    workbook
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn edits_change_their_cells_and_nothing_else(edits in edits()) {
        let folder = Folder::new();
        folder.copy_in(&project("workbooks/grid.xlsx"), "old.xlsx");
        folder.write("new.xlsx", change(&mut workspace_with(&folder, "old.xlsx"), &edits));

        let mut wanted = cells_of(&folder, "old.xlsx");
        wanted.extend(edits.into_iter().map(|(row, col, text)| ((row, col), text)));
        wanted.retain(|_, text| !text.is_empty());
        prop_assert_eq!(cells_of(&folder, "new.xlsx"), wanted);
        let others = |name| {
            let mut parts = folder.parts(name);
            parts.remove("xl/worksheets/sheet1.xml");
            parts
        };
        prop_assert!(others("new.xlsx") == others("old.xlsx"));
    }

    #[test]
    fn a_link_gives_back_every_cell_of_the_map_and_no_other(mut edits in edits()) {
        let folder = Folder::new();
        folder.book("a.xlsx", &[("MAP", "1,1,1\n1,P,1"), ("CONFIG", "range,A1:T8\nsymbol meanings,none")]);
        // The map keeps its one start.
        edits.retain(|(row, col, text)| *row.max(col) > 2 && !text.eq_ignore_ascii_case("p"));
        folder.write("sent.xlsx", change(&mut workspace_with(&folder, "a.xlsx"), &edits));
        let (opened, workbook) = unlink(&link_to(&folder, "sent.xlsx"));
        folder.write("got.xlsx", workbook);
        prop_assert_eq!(&opened["done"]["title"], "<mine>");
        let mut wanted = cells_of(&folder, "sent.xlsx");
        wanted.retain(|&(row, col), _| row < 8 && col < 20);
        prop_assert_eq!(cells_of(&folder, "got.xlsx"), wanted);
    }

    #[test]
    fn a_work_file_gives_back_every_file_or_is_refused(
        files in prop::collection::btree_map("[a-c é界]{1,4}(/[a-c]{1,3})?\\.[a-z]{3}", prop::collection::vec(any::<u8>(), 0..300), 1..4),
        name in "\\PC{1,20}",
        (place, bit) in (any::<prop::sample::Index>(), 0..8u8),
    ) {
        let mut workspace = Workspace::default();
        for (name, bytes) in &files {
            ask(&mut workspace, json!({"file": {"name": name}}), bytes.clone());
        }
        let call = json!({"input": files.keys().next(), "flags": {"fov": "60"}, "reading": {"as": "grid"}, "original": null});
        let names: Vec<&String> = files.keys().collect();
        let description =
            json!({"name": name, "call": call, "files": names, "rivals": [], "questions": [[name, "|"]], "lessonSize": "9"});
        let (_, mut packed) = ask(&mut workspace, json!({"pack": {"description": description}}), vec![]);
        let lengths: Vec<usize> = files.values().map(Vec::len).collect();
        // The description above is as the last release wrote it.
        let mut description = description;
        description["lesson"] = json!({"title": "", "pick": "", "seed": "", "pupils": ""});
        description["call"]["strokes"] = json!([]);
        let wanted = (json!({"done": {"description": description, "lengths": lengths}}), files.into_values().flatten().collect());
        prop_assert_eq!(&unpack(packed.clone()), &wanted);
        *place.get_mut(&mut packed) ^= 1u8 << bit;
        let damaged = unpack(packed);
        prop_assert!(damaged == wanted || damaged.0["problems"].is_array(), "{}", damaged.0);
    }

    #[test]
    fn a_damaged_link_is_refused_or_opens_whole(place in 2..FIRST_LINK.trim().len(), with in "[A-Za-z0-9%]?", is_cut: bool) {
        let whole = FIRST_LINK.trim();
        let rest = if is_cut { "" } else { &whole[place + 1..] };
        let (reply, workbook) = unlink(&format!("{}{with}{rest}", &whole[..place]));
        let is_refused = reply["problems"][0]["cause"][0].as_str().is_some_and(|cause| cause.contains("damaged"));
        prop_assert!(is_refused || workbook == unlink(whole).1, "{}", reply);
    }
}

#[test]
fn a_link_of_the_first_release_opens() {
    let folder = Folder::new();
    let (opened, workbook) = unlink(FIRST_LINK.trim());
    assert_eq!(opened["done"], json!({"title": "first", "flags": {"heading": "E"}, "reading": null}));
    folder.write("got.xlsx", workbook);
    folder.write("sent.txt", MAZE);
    assert_eq!(cells_of(&folder, "got.xlsx").len(), 9 * 7);
    assert!(folder.frame("got.xlsx", "") == folder.frame("sent.txt", ""));
}

#[test]
fn a_copy_of_a_cub_map_has_the_same_walls() {
    let folder = Folder::new();
    folder.write("a.cub", "F 1,2,3\nC 4,5,6\n\n11111\n1E021\n10301\n11111\n");
    let (_, copy) = ask(&mut workspace_with(&folder, "a.cub"), json!({"convert": {}}), vec![]);
    folder.write("a.xlsx", copy);
    assert!(folder.frame("a.xlsx", "") == folder.frame("a.cub", ""));
}

#[test]
fn a_link_to_a_starter_plays_as_the_starter_does() {
    let folder = Folder::new();
    for (kind, command) in [
        ("dungeon", "export --game"),
        ("tiles", "export --game"),
        ("segments", "export"),
        ("life", "life"),
        ("match", "export"),
    ] {
        folder.copy_in(&project(&format!("workbooks/{kind}.xlsx")), "sent.xlsx");
        let (opened, workbook) = unlink(&link_to(&folder, "sent.xlsx"));
        folder.write("got.xlsx", workbook);
        let reading = opened["done"]["reading"].as_object().unwrap();
        let flags: String =
            reading.iter().map(|(name, value)| format!(" --{name} '{}'", value.as_str().unwrap())).collect();
        folder.ok(&format!("{command} sent.xlsx --every 5 --scale 1 -o sent.gif"));
        folder.ok(&format!("{command} got.xlsx {flags} --every 5 --scale 1 -o got.gif"));
        assert!(folder.read("sent.gif") == folder.read("got.gif"), "{kind}");
    }
}

fn fixed_reading(workspace: &mut Workspace) -> Value {
    ask(workspace, json!({"fixReading": {}}), vec![]).0["done"].clone()
}

#[test]
fn each_level_keeps_its_own_reading_through_an_edit_and_in_the_source_workbook() {
    let folder = Folder::new();
    // On MAP the x is the exit and the o is floor. On MAP2 the x is the wall, and on MAP3, which is not reached, the o.
    let rooms = [
        ("MAP", "11111\n1P.o1\n1..x1\n11111"),
        ("MAP2", "xxxxxx\nxP...x\nx....x\nxxxxxx"),
        ("MAP3", "ooooo\noP..o\no...o\no...o\nooooo"),
    ];
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, rows) in rooms {
        let sheet = workbook.add_worksheet().set_name(name).unwrap();
        for (row, line) in (0..).zip(rows.lines()) {
            for (col, symbol) in (0..).zip(line.chars()).filter(|(_, symbol)| *symbol != '.') {
                sheet.write(row, col, symbol.to_string()).unwrap();
            }
        }
    }
    folder.write("a.xlsx", workbook.save_to_buffer().unwrap());
    let mut workspace = workspace_with(&folder, "a.xlsx");
    let reading = fixed_reading(&mut workspace);
    assert_eq!(reading["symbol-meanings"], "MAP2!x=wall, MAP3!o=wall");
    assert_eq!(reading["map-ranges"], "MAP!A1:E4, MAP2!A1:F4, MAP3!A1:E5");

    // With only two of its walls left, MAP2 would be guessed as smaller, and its x as an exit.
    let outline = (0..4).flat_map(|row| (0..6).map(move |col| [row, col, 0]));
    let cells: Vec<_> = outline.filter(|&[row, col, _]| (row % 3 == 0 || col % 5 == 0) && row + col > 1).collect();
    let rubbed_out = json!({"sheet": "MAP2", "inks": [{"text": "", "fill": null}], "cells": cells});
    let (_, edited) = ask(&mut workspace, json!({"change": {"change": {"cells": rubbed_out}}}), vec![]);
    ask(&mut workspace, json!({"file": {"name": "a.xlsx"}}), edited);
    let call = json!({"input": "a.xlsx", "flags": {}, "reading": reading});
    ask(&mut workspace, json!({"read": {"call": call, "view": {"isInPlay": false, "seed": 0}}}), vec![]);
    assert_eq!(fixed_reading(&mut workspace), reading);
    folder.write("b.xlsx", ask(&mut workspace, json!({"sourceWorkbook": {"isWhole": false}}), vec![]).1);
    let (first, second) = (folder.check("b.xlsx"), folder.check("b.xlsx --level 2"));
    assert_eq!((&first["walls"], &first["exit"]), (&json!(14), &json!("D3")));
    assert_eq!((&second["walls"], &second["range"]), (&json!(3), &json!("A1:F4")));
}

#[test]
fn every_sample_that_is_read_can_have_its_reading_fixed() {
    let Some(samples) = shared("samples") else { return };
    let mut count = 0;
    for folder in ["maps", "life", "../failing/reading"] {
        for path in std::fs::read_dir(format!("{samples}/{folder}")).unwrap().map(|entry| entry.unwrap().path()) {
            let (name, Ok(bytes)) = (path.file_name().unwrap().to_str().unwrap(), std::fs::read(&path)) else {
                continue;
            };
            let mut workspace = Workspace::default();
            ask(&mut workspace, json!({"file": {"name": name}}), bytes);
            let call = json!({"input": name, "flags": {}});
            let (reply, _) =
                ask(&mut workspace, json!({"read": {"call": call, "view": {"isInPlay": false, "seed": 0}}}), vec![]);
            if reply["done"]["problems"] == json!([]) {
                assert!(fixed_reading(&mut workspace).is_object(), "{name}");
                count += 1;
            }
        }
    }
    assert!(count > 20, "only {count} were read");
}

#[test]
fn symbol_meanings_take_the_place_of_every_guess() {
    let folder = Folder::new();
    let facts = |text: &str, meanings: &str| {
        folder.write("a.csv", text);
        let report = folder.check(&format!("a.csv --range A1:E3 --symbol-meanings '{meanings}'"));
        ["walls", "start", "exit", "alive"].map(|fact| report[fact].to_string()).join(" ")
    };
    assert_eq!(facts("1,1,1,1,1\n1,P,1,1,1\n1,1,1,1,1\n", "none"), r#"14 "B2" null null"#);
    assert_eq!(facts("q,q,q,q,q\nq,S,o,E,q\nq,q,q,q,1\n", "o=wall, E=start, S=exit"), r#"2 "D2" "B2" null"#);
    assert_eq!(facts("a,a,a,a,a\na,a,b,a,a\na,a,a,a,a\n", "b=dead' --as 'life"), "null null null 14");
    folder.fails("check a.csv --symbol-meanings q=door", 2, &["q=door", "wall, floor"]);
}
