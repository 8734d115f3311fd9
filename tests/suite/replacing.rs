//! Files that are in the way of an output, and hold work that is not in their cells.

use crate::mystery::{lesson, photo};
use crate::support::*;

const LESSON: &str = "mystery kitten.png --questions quiz.xlsx";

#[test]
fn the_key_never_takes_the_place_of_a_lesson() {
    let folder = lesson(&[("Where?", "Timbuktu")], "");
    folder.ok(LESSON);
    for (name, flags) in [("quiz-mystery", ""), ("lesson", "-o lesson.xlsx")] {
        let before = folder.read(&format!("{name}.xlsx"));
        std::fs::remove_file(folder.path(&format!("{name}-key.xlsx"))).unwrap();
        folder.ok(&format!("{LESSON} --key-only {flags}"));
        assert!(folder.read(&format!("{name}.xlsx")) == before);
        assert!(folder.values(&format!("{name}-key.xlsx"))[0].1.values().any(|text| text == "Timbuktu"));
    }
}

#[test]
fn only_a_picture_video_or_pattern_of_ours_is_replaced() {
    let folder = Folder::new();
    folder.write("board.csv", "0,0,0\n1,1,1\n0,0,0\n");
    let formats = ["png", "gif", "rle", "mp4"].into_iter().filter(|&format| format != "mp4" || has_program("ffmpeg"));
    for name in formats.map(|format| format!("own.{format}")) {
        let line = format!("life board.csv -n 1 --last -o {name}");
        folder.write(&name, "someone's work");
        folder.fails(&line, 1, &[&name, "--force"]);
        folder.ok(&format!("{line} --force"));
        folder.ok(&line);
        folder.write(&name, [folder.read(&name), b"edited".to_vec()].concat());
        folder.fails(&line, 1, &[&name, "--force"]);
    }
    for name in ["cat.jpg", "cat.png"] {
        photo(8, 8).save(folder.path(name)).unwrap();
    }
    folder.fails("render cat.jpg -o {name}.png", 1, &["cat.png"]);
}

#[test]
fn a_lock_a_page_header_and_document_properties_are_work() {
    let folder = lesson(&[("Where?", "Timbuktu")], "");
    let header = "<headerFooter><oddHeader>Class 4</oddHeader></headerFooter>";
    for (part, old, new, what) in [
        ("sheet1.xml", "<sheetProtection ", "<sheetProtection password=\"CC3D\" ".to_owned(), "protection"),
        ("sheet1.xml", "<ignoredErrors", format!("{header}<ignoredErrors"), "header"),
        ("workbook.xml", "<workbookProtection ", "<workbookProtection workbookPassword=\"CC3D\" ".into(), "structure"),
        ("core.xml", "</cp:coreProperties", "<dc:title>Week 3</dc:title></cp:coreProperties".into(), "properties"),
    ] {
        folder.write("own.xlsx", folder.read("lesson.xlsx"));
        folder.edit_parts("own.xlsx", |name, text| if name.ends_with(part) { text.replace(old, &new) } else { text });
        folder.fails(&format!("{LESSON} -o own.xlsx"), 1, &[what]);
    }
    folder.ok("render room.txt -o frame.xlsx");
    folder.edit_parts("frame.xlsx", |_, text| {
        text.replace("<bookViews", "<workbookProtection lockStructure=\"1\"/><bookViews")
    });
    folder.fails("render room.txt -o frame.xlsx", 1, &["structure"]);
}

#[test]
fn a_sheet_that_indirect_may_name_is_not_removed() {
    let folder = Folder::new();
    folder.book_with("book.xlsx", |book| {
        fill_sheet(book.add_worksheet().set_name("start").unwrap(), (0, 0), "0,0,0\n1,1,1\n0,0,0");
        let own = book.add_worksheet().set_name("Mine").unwrap();
        own.write(0, 0, 5).unwrap().write_formula(0, 1, "=INDIRECT(\"'Gen \"&A1&\"'!B2\")").unwrap();
    });
    folder.ok("life book.xlsx -n 5 --into book.xlsx");
    folder.ok("life book.xlsx -n 6 --into book.xlsx");
    folder.fails("life book.xlsx -n 2 --into book.xlsx", 1, &["Mine!B1"]);
}

#[test]
fn a_recording_replaces_neither_an_input_nor_an_edited_one() {
    let folder = Folder::new();
    let record = "export room.txt --moves w --record r.txt -o a.gif";
    folder.ok(record);
    folder.ok(record);
    folder.fails("export room.txt --moves @r.txt --record r.txt -o b.gif", 1, &["r.txt", "this is an input"]);
    folder.write("r.txt", [folder.read("r.txt"), b"turn left\n".to_vec()].concat());
    folder.fails(record, 1, &["r.txt", "edited"]);
}

#[test]
fn a_lesson_is_added_to_a_workbook_but_never_beside_its_answers() {
    let folder = lesson(&[("Where?", "Timbuktu")], "");
    folder.book("week.xlsx", &[("Reading", "Page 4")]);
    for _ in 0..2 {
        folder.ok(&format!("{LESSON} --into week.xlsx"));
    }
    assert_eq!(folder.sheet_names("week.xlsx")[..2], ["Reading", "Lesson"]);
    let has_answer =
        |name| folder.values(name).iter().any(|(_, values)| values.values().any(|text| text == "Timbuktu"));
    assert!(!has_answer("week.xlsx") && has_answer("week-key.xlsx"));
    folder
        .in_ironcalc("week.xlsx --type Answers=timbuktu --read Status")
        .inspect(|report| assert_eq!(report["values"]["Status"][0][0], "1 of 1"));
    folder.write("copy.xlsx", folder.read("quiz.xlsx"));
    for host in ["quiz.xlsx", "copy.xlsx", "week-key.xlsx"] {
        folder.fails(&format!("{LESSON} --into {host}"), 1, &["pupils would see"]);
    }
    folder.fails(&format!("{LESSON} --key-only --into week.xlsx"), 1, &["holds a lesson"]);
    folder.ok(&format!("{LESSON} --key-only --into quiz.xlsx"));
    folder.ok(&format!("{LESSON} -o again.xlsx"));
    assert_eq!(folder.values("again-key.xlsx"), folder.values("lesson-key.xlsx"));
}
