//! What release 2 added, frozen in `second/` as release 1 is beside it: heights, games from tables, recordings of
//! version 2, automata with many states, quizzes, and workbooks with marks of version 2.

use crate::support::*;

fn folder() -> Folder {
    let folder = Folder::with_stored_files();
    for entry in std::fs::read_dir(frozen("second/stored")).unwrap().map(Result::unwrap) {
        folder.copy_in(&entry.path(), entry.file_name().to_str().unwrap());
    }
    folder
}

fn picture(path: std::path::PathBuf) -> image::RgbaImage {
    image::open(path).unwrap().into_rgba8()
}

#[test]
fn each_stored_file_draws_its_golden_frame() {
    let folder = folder();
    let differs = |row: &Vec<String>| {
        folder.ok(&format!("{} --scale 1 -o drawn.png", row[1]));
        picture(folder.path("drawn.png")) != picture(frozen(&format!("second/golden/{}.png", row[0])))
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
        folder.copy_edited(&book, |_, text| text.replace("</sheetData>", typed));
        assert!(folder.fails(&format!("{line} -o book.xlsx"), 1).contains("--force"), "{book}");
        folder.copy_edited(&book, saved_again);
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
