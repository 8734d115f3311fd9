//! The library's side of the web page. `web/tests` drives the page itself.

use std::collections::BTreeMap;

use proptest::prelude::*;
use serde_json::{Value, json};
use sheetcast::page::Desk;

use crate::support::*;
use crate::weighing::MAZE;

/// Made by the first release that had links. It must open in every later one, so it is never remade.
const FIRST_LINK: &str = include_str!("first-link.txt");

fn ask(desk: &mut Desk, request: Value, bytes: Vec<u8>) -> (Value, Vec<u8>) {
    let reply = desk.answer(request.to_string().as_bytes(), bytes, &|_, _| {});
    (serde_json::from_str(&reply.json).unwrap(), reply.bytes)
}

fn read(desk: &mut Desk, name: &str) {
    let request = json!({"read": {"call": {"input": name, "flags": {}}, "hasHud": false, "keepsPlace": false}});
    let (reply, _) = ask(desk, request, vec![]);
    assert!(reply["problems"].is_null(), "{reply}");
}

fn desk_with(folder: &Folder, name: &str) -> Desk {
    let mut desk = Desk::default();
    ask(&mut desk, json!({"file": {"name": name, "isFirst": true}}), folder.read(name));
    read(&mut desk, name);
    desk
}

fn unlink(link: &str) -> (Value, Vec<u8>) {
    ask(&mut Desk::default(), json!({"unlink": {"link": link}}), vec![])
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
fn change(desk: &mut Desk, edits: &[(usize, usize, String)]) -> Vec<u8> {
    let inks: Vec<Value> = edits.iter().map(|(_, _, text)| json!({"text": text, "fill": null})).collect();
    let cells: Vec<_> = edits.iter().enumerate().map(|(ink, (row, col, _))| [*row, *col, ink]).collect();
    let request = json!({"change": {"change": {"cells": {"sheet": "MAP", "inks": inks, "cells": cells}}}});
    let (reply, workbook) = ask(desk, request, vec![]);
    assert!(reply["problems"].is_null(), "{reply}");
    workbook
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn edits_change_their_cells_and_nothing_else(edits in edits()) {
        let folder = Folder::new();
        folder.copy_in(&project("workbooks/grid.xlsx"), "old.xlsx");
        folder.write("new.xlsx", change(&mut desk_with(&folder, "old.xlsx"), &edits));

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
    fn a_link_gives_back_every_cell(edits in edits()) {
        let folder = Folder::new();
        folder.copy_in(&project("workbooks/grid.xlsx"), "a.xlsx");
        let mut desk = desk_with(&folder, "a.xlsx");
        folder.write("sent.xlsx", change(&mut desk, &edits));
        read(&mut desk, "a.xlsx");
        let (link, _) = ask(&mut desk, json!({"link": {"title": "<mine>"}}), vec![]);
        let (opened, workbook) = unlink(link["done"].as_str().unwrap());
        folder.write("got.xlsx", workbook);
        prop_assert_eq!(&opened["done"]["title"], "<mine>");
        prop_assert_eq!(cells_of(&folder, "got.xlsx"), cells_of(&folder, "sent.xlsx"));
    }

    #[test]
    fn a_damaged_link_is_refused_or_opens_whole(place in 2..FIRST_LINK.trim().len(), with in "[A-Za-z0-9%]?", is_cut: bool) {
        let whole = FIRST_LINK.trim();
        let rest = if is_cut { "" } else { &whole[place + 1..] };
        let (reply, workbook) = unlink(&format!("{}{with}{rest}", &whole[..place]));
        let is_refused = reply["problems"][0]["cause"].as_str().is_some_and(|cause| cause.contains("damaged"));
        prop_assert!(is_refused || workbook == unlink(whole).1, "{}", reply);
    }
}

#[test]
fn a_link_of_the_first_release_opens() {
    let folder = Folder::new();
    let (opened, workbook) = unlink(FIRST_LINK.trim());
    assert_eq!(opened["done"], json!({"title": "first", "flags": {"heading": "E"}}));
    folder.write("got.xlsx", workbook);
    folder.write("sent.txt", MAZE);
    assert_eq!(cells_of(&folder, "got.xlsx").len(), 9 * 7);
    assert!(folder.frame("got.xlsx", "") == folder.frame("sent.txt", ""));
}

#[test]
fn a_copy_of_a_cub_map_has_the_same_walls() {
    let folder = Folder::new();
    folder.write("a.cub", "F 1,2,3\nC 4,5,6\n\n11111\n1E021\n10301\n11111\n");
    let (_, copy) = ask(&mut desk_with(&folder, "a.cub"), json!({"workbook": {}}), vec![]);
    folder.write("a.xlsx", copy);
    assert!(folder.frame("a.xlsx", "") == folder.frame("a.cub", ""));
}
