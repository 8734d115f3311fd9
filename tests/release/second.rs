//! What release 2 added, frozen in `second/` as release 1 is beside it: heights, games from tables, recordings of
//! version 2, automata with many states, quizzes, and workbooks with marks of version 2.

use std::io::{Cursor, Read, Write};

use crate::support::*;

fn folder() -> Folder {
    let folder = Folder::with_stored_files();
    for entry in std::fs::read_dir(frozen("second/stored")).unwrap().map(Result::unwrap) {
        folder.copy_in(&entry.path(), entry.file_name().to_str().unwrap());
    }
    folder
}

/// Copies a frozen workbook to `book.xlsx`, with the text of each part edited.
fn copy_edited(folder: &Folder, name: &str, edit: impl Fn(&str, String) -> String) {
    let mut old = zip::ZipArchive::new(std::fs::File::open(frozen(name)).unwrap()).unwrap();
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

fn picture(path: std::path::PathBuf) -> image::RgbaImage {
    image::open(path).unwrap().into_rgba8()
}

#[test]
fn each_stored_file_draws_its_golden_frame() {
    let folder = folder();
    let differs = |row: &Vec<String>| {
        // The changelog's step for a game in turns that is to stay flat.
        let upgrade = if row[0] == "turns" { "--heights=no" } else { "" };
        folder.ok(&format!("{} {upgrade} --scale 1 -o drawn.png", row[1]));
        let [corrected, golden] = ["corrected", "golden"].map(|kind| frozen(&format!("second/{kind}/{}.png", row[0])));
        picture(folder.path("drawn.png")) != picture(if corrected.exists() { corrected } else { golden })
    };
    let different: Vec<Vec<String>> = table("second/golden.tsv").into_iter().filter(differs).collect();
    assert!(different.is_empty(), "{different:#?}");
}

#[test]
fn each_written_workbook_is_ours_until_someone_types_on_it() {
    let folder = folder();
    let typed = "<row r=\"9999\"><c r=\"A9999\"><v>7</v></c></row></sheetData>";
    for row in table("second/written.tsv") {
        let (book, line) = (format!("second/written/{}", row[0]), &row[1]);
        copy_edited(&folder, &book, |_, text| text.replace("</sheetData>", typed));
        assert!(folder.fails(&format!("{line} -o book.xlsx"), 1).contains("--force"), "{book}");
        // With other bytes, each sheet must be known by what is on it.
        copy_edited(&folder, &book, |_, text| text + "\n");
        folder.ok(&format!("{line} -o book.xlsx"));
    }
}

#[test]
fn a_stored_generation_runs_on() {
    let folder = folder();
    folder.copy_in(&frozen("second/written/generations.xlsx"), "book.xlsx");
    folder.ok("render book.xlsx --rule WireWorld -n 5 --scale 1 -o on.png");
    folder.ok("render wireworld.xlsx -n 7 --scale 1 -o whole.png");
    assert!(picture(folder.path("on.png")) == picture(folder.path("whole.png")));
}
