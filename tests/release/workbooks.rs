//! What the release wrote is still known as ours, and what a user did to it is still known as theirs.

use std::io::{Cursor, Read, Write};

use calamine::Reader;

use crate::support::*;

/// Copies a workbook that the release wrote to `book.xlsx`, with the text of each part edited.
fn copy_edited(folder: &Folder, name: &str, edit: impl Fn(&str, String) -> String) {
    let file = std::fs::File::open(frozen(&format!("written/{name}"))).unwrap();
    let mut old = zip::ZipArchive::new(file).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(vec![]));
    for index in 0..old.len() {
        let mut part = old.by_index(index).unwrap();
        let name = part.name().unwrap().into_owned();
        let mut text = String::new();
        part.read_to_string(&mut text).unwrap();
        new.start_file(&name, zip::write::SimpleFileOptions::default()).unwrap();
        new.write_all(edit(&name, text).as_bytes()).unwrap();
    }
    std::fs::write(folder.path("book.xlsx"), new.finish().unwrap().into_inner()).unwrap();
}

/// Changes every part's bytes and nothing else, as a save would.
fn saved_again(_: &str, text: String) -> String {
    text + "\n"
}

fn sheet_names(folder: &Folder) -> Vec<String> {
    calamine::open_workbook::<calamine::Xlsx<_>, _>(folder.path("book.xlsx")).unwrap().sheet_names()
}

fn every_name() -> Vec<String> {
    let listed = table("written.tsv").into_iter().map(|row| row[0].clone());
    listed.chain(["generations.xlsx".into(), "numbered-0001.xlsx".into()]).collect()
}

#[test]
fn each_kind_of_workbook_may_be_replaced_until_it_is_saved_again() {
    let folder = Folder::with_stored_files();
    for name in every_name() {
        folder.copy_in(&frozen(&format!("written/{name}")), "book.xlsx");
        folder.ok("render room.txt --size 4x4 -o book.xlsx");
        assert_eq!(sheet_names(&folder), ["RENDER"], "{name}");
        copy_edited(&folder, &name, saved_again);
        assert!(folder.fails("render room.txt --size 4x4 -o book.xlsx", 1).contains("--force"), "{name}");
        folder.ok("render room.txt --size 4x4 --force -o book.xlsx");
        folder.ok("render room.txt --size 4x4 -o book.xlsx");
        assert_eq!(sheet_names(&folder), ["RENDER"], "{name}");
    }
}

#[test]
fn the_same_command_replaces_its_own_sheets() {
    let folder = Folder::with_stored_files();
    for row in table("written.tsv").into_iter().filter(|row| !row[1].starts_with("check")) {
        let (name, line) = (&row[0], &row[1]);
        folder.ok(&format!("{line} --force -o book.xlsx"));
        let fresh = sheet_names(&folder);
        folder.copy_in(&frozen(&format!("written/{name}")), "book.xlsx");
        folder.ok(&format!("{line} --into book.xlsx"));
        assert_eq!(sheet_names(&folder), fresh, "{name}");
    }
}

#[test]
fn our_sheets_are_told_from_the_users_in_one_workbook() {
    let folder = Folder::with_stored_files();
    copy_edited(&folder, "into.xlsx", saved_again);
    assert!(folder.fails("render room.txt -o book.xlsx", 1).contains("MAP"));
    for line in ["render book.xlsx", "export book.xlsx --spin --frames 1", "life board.csv -n 0"] {
        folder.ok(&format!("{line} --into book.xlsx --force"));
        folder.ok(&format!("{line} --into book.xlsx"));
    }
    assert_eq!(sheet_names(&folder), ["MAP", "RENDER", "Frame 1", "Gen 0", "Population"]);
}

#[test]
fn a_value_typed_on_one_of_them_is_never_lost() {
    let folder = Folder::with_stored_files();
    let typed = "<row r=\"9999\"><c r=\"A9999\"><v>7</v></c></row></sheetData>";
    for name in every_name() {
        copy_edited(&folder, &name, |_, text| text.replace("</sheetData>", typed));
        assert!(folder.fails("render room.txt -o book.xlsx", 1).contains("--force"), "{name}");
    }
}

#[test]
fn frames_can_be_read_back_as_input() {
    let folder = Folder::with_stored_files();
    let drawn = |line: &str| {
        folder.ok(&format!("render {line} --scale 1 -o drawn.png"));
        image::open(folder.path("drawn.png")).unwrap().into_rgba8()
    };
    folder.copy_in(&frozen("written/render.xlsx"), "book.xlsx");
    assert_eq!(drawn("book.xlsx"), drawn("room.txt --size 8x6"));
    folder.copy_in(&frozen("written/life.xlsx"), "book.xlsx");
    assert_eq!(drawn("book.xlsx -n 1"), drawn("board.csv --as life -n 3"));
}
