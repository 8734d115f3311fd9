//! Mystery pictures, as a pupil and a teacher meet them.

use image::{Rgb, RgbImage};

use crate::compiled::screen::Screen;
use crate::support::*;

pub fn photo(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        Rgb([(x * 250 / width) as u8, (y * 250 / height) as u8, ((x + y) % 200) as u8])
    })
}

/// Writes `kitten.png`, `quiz.xlsx` with these rows under its headers, and `lesson.xlsx`.
pub fn lesson(rows: &[(&str, &str)], flags: &str) -> Folder {
    let folder = Folder::new();
    photo(96, 72).save(folder.path("kitten.png")).unwrap();
    folder.book_with("quiz.xlsx", |workbook| {
        let rows = [("Question", "Answer")].into_iter().chain(rows.iter().copied());
        workbook.add_worksheet().write_row_matrix(0, 0, rows.map(|(question, answer)| [question, answer])).unwrap();
    });
    folder.ok(&format!("mystery kitten.png --questions quiz.xlsx -o lesson.xlsx {flags}"));
    folder
}

/// The words that type these into the answers' cells, each of which is two rows. An empty one is left alone.
fn typing(answers: &[&str]) -> Vec<String> {
    let entry = |(index, answer): (usize, &&str)| ["--type".to_owned(), format!("Answers@{},0={answer}", 2 * index)];
    answers.iter().enumerate().filter(|(_, answer)| !answer.is_empty()).flat_map(entry).collect()
}

fn report(folder: &Folder, program: &str, line: &str, answers: &[&str]) -> serde_json::Value {
    let output = folder.program(program, line).args(typing(answers)).output().unwrap();
    let report: serde_json::Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", printed(&output)));
    assert_eq!(report["errors"], 0);
    report
}

/// The picture and the status in IronCalc, which is here.
pub fn in_ironcalc(folder: &Folder, answers: &[&str]) -> (Image, String) {
    let line = format!("'{}' lesson.xlsx --read Screen --read Status", project("tools/recalc.py"));
    let values = &report(folder, "python3", &line, answers)["values"];
    let screen = Screen::of(folder, "lesson.xlsx");
    let numbers: Vec<Vec<f64>> = serde_json::from_value(values["Screen"].clone()).unwrap();
    let row = |row: &Vec<f64>| row.iter().map(|number| screen.colour(&number.to_string())).collect();
    (numbers.iter().map(row).collect(), values["Status"][0][0].as_str().unwrap().to_owned())
}

/// Whether IronCalc is here. If so, it has given both files their stored results.
pub fn has_ironcalc(folder: &Folder) -> bool {
    let agrees =
        |name| folder.in_ironcalc(name).inspect(|report| assert_eq!(report["differing"], 0, "{report}")).is_some();
    ["lesson.xlsx", "lesson-key.xlsx"].into_iter().all(agrees)
}

fn stored(folder: &Folder, name: &str) -> (Image, String) {
    Screen::of(folder, name).shown(&folder.values(name)[0].1)
}

fn revealed(image: &Image) -> Vec<usize> {
    image.concat().iter().enumerate().filter(|(_, colour)| colour.is_some()).map(|(cell, _)| cell).collect()
}

const FIVE: [(&str, &str); 5] = [("a", "one"), ("b", "two"), ("c", "three"), ("d", "four"), ("e", "five")];

#[test]
fn the_lesson_is_blank_and_the_key_is_the_picture() {
    let folder = lesson(&FIVE, "");
    assert_eq!(stored(&folder, "lesson.xlsx"), (vec![vec![None; 32]; 24], "0 of 5".into()));
    assert_eq!(stored(&folder, "lesson-key.xlsx"), (folder.render("kitten.png --size 32"), "5 of 5".into()));
    assert!(folder.values("lesson-key.xlsx")[0].1.values().any(|text| text == "three"));
}

#[test]
fn each_answer_reveals_its_own_equal_and_scattered_share() {
    let folder = lesson(&FIVE, "");
    if !has_ironcalc(&folder) {
        return;
    }
    let alone = |index: usize| {
        let answers: Vec<&str> = (0..5).map(|own| if own == index { FIVE[own].1 } else { "wrong" }).collect();
        revealed(&in_ironcalc(&folder, &answers).0)
    };
    let shares: Vec<Vec<usize>> = (0..5).map(alone).collect();
    for share in &shares {
        assert!((153..=154).contains(&share.len()), "{}", share.len());
        assert!((0..4).all(|quarter| share.iter().filter(|&&cell| cell / 192 == quarter).count() > 20));
    }
    let mut all = shares.concat();
    all.sort_unstable();
    assert_eq!(all, Vec::from_iter(0..768));
    assert_eq!(in_ironcalc(&folder, &FIVE.map(|row| row.1)), (folder.render("kitten.png --size 32"), "5 of 5".into()));
    assert_ne!(revealed(&in_ironcalc(&lesson(&FIVE, "--seed 1"), &["one"]).0), shares[0]);
}

/// The teacher's answer, a right one and a wrong one.
const SPELLINGS: [[&str; 3]; 12] = [
    ["Paris", "  pARIS ", "Pariss"],
    ["colour|color", "Color", "colour|color"],
    ["5015", "5,015", "5016"],
    ["5,015", "5015.0", "501.5"],
    ["0", "0", " "],
    ["3/4", "¾", "¼"],
    ["it's", "It’s", "its"],
    ["été", "ÉTÉ", "ete"],
    ["Москва", "МОСКВА", "Moskva"],
    ["a*", "A*", "ab"],
    ["the quick brown fox jumps over it", "The quick  brown fox jumps over it", "the quick brown fox jumps over iz"],
    ["x", "X", "#N/A"],
];

#[test]
fn spellings_are_marked_alike_in_each_program() {
    let folder = lesson(&SPELLINGS.map(|row| ("?", row[0])), "");
    for (column, status) in [(1, "12 of 12"), (2, "0 of 12")] {
        let answers = SPELLINGS.map(|row| row[column]);
        if has_program("soffice") {
            let shown = report(&folder, &project("tools/onscreen.py"), "lesson.xlsx --read Status", &answers);
            assert_eq!(shown["text"]["Status"], status);
        }
        // IronCalc would count the error that was typed.
        if has_ironcalc(&folder) {
            assert_eq!(in_ironcalc(&folder, &answers.map(|answer| answer.trim_start_matches('#'))).1, status);
        }
    }
}

#[test]
fn real_keys_get_past_autocomplete_and_autocorrect() {
    let answers = ["56", "5", "5/12", "3/4", "=1+1", "wait...", "gone"];
    let folder = lesson(&answers.map(|answer| ("?", answer)), "");
    let keys: String = answers.iter().map(|answer| format!(" --keys {answer}")).collect();
    // The last answer is then cleared again.
    let line = format!(
        "lesson.xlsx{keys} --press shift+Return --press Delete --read Status --read Answers@6,0 --png window.png"
    );
    let Some(report) = folder.in_window(&line) else { return };
    assert_eq!((&report["text"]["Status"], &report["text"]["Answers@6,0"]), (&"6 of 7".into(), &"¾".into()));
    let window = folder.image("window.png").concat();
    let area = |colour: u32| window.iter().filter(|&&own| own == Some(colour)).count() as f64;
    assert_eq!((area(0xB7EBBE) / area(0xFFF4B0)).round(), 6.0, "six cells are green, and one is yellow");
    // The picture has 24 rows, and ends in column AJ.
    let (top, _) = Screen::of(&folder, "lesson.xlsx").first_cell("Screen");
    let (col, row) = report["seen"].as_str().unwrap().trim_start_matches("A1:").split_at(2);
    assert!(col >= "AJ" && row.parse::<usize>().unwrap() >= top + 24, "{}", report["seen"]);
}

#[test]
fn the_lesson_holds_no_answer_and_no_name_and_only_its_answers_are_unlocked() {
    let folder = lesson(&[("Where?", "Timbuktu|Tombouctou"), ("When?", "987654"), ("Again?", "Timbuktu")], "");
    let parts = folder.parts("lesson.xlsx");
    let text = String::from_utf8(parts.values().flatten().copied().collect()).unwrap().to_lowercase();
    assert!(!["timbuktu", "tombouctou", "987654", "kitten"].iter().any(|secret| text.contains(secret)));
    assert_eq!(text.matches("<sheetprotection sheet=\"1\"").count(), 3);
    let sheets = folder.values("lesson.xlsx");
    let hashes: std::collections::HashSet<&String> = sheets[2].1.values().collect();
    assert_eq!(hashes.len(), sheets[2].1.len(), "one answer has one hash under two questions");

    let mut book = umya_spreadsheet::reader::xlsx::read(folder.path("lesson.xlsx")).unwrap();
    let mut unlocked = vec![];
    for cell in book.sheet_by_name_mut("Lesson").unwrap().cells_mut() {
        if cell.style().protection().is_some_and(|protection| !protection.locked()) {
            assert_eq!(cell.style().number_format().unwrap().format_code(), "@");
            unlocked.push(cell.coordinate().to_string());
        }
    }
    unlocked.sort();
    let (top, _) = Screen::of(&folder, "lesson.xlsx").first_cell("Answers");
    assert_eq!(unlocked[0], "B2", "the pupil's name");
    assert_eq!(unlocked[1..], Vec::from_iter((1..=6).map(|down| format!("C{}", top + down))));
}

#[test]
fn one_question_and_a_hundred() {
    let numbers: Vec<String> = (1..=101).map(|number| number.to_string()).collect();
    let rows: Vec<(&str, &str)> = numbers.iter().map(|number| ("?", &**number)).collect();
    for count in [1, 100] {
        let folder = lesson(&rows[..count], "");
        let answers: Vec<&str> = rows[..count].iter().map(|row| row.1).collect();
        if has_ironcalc(&folder) {
            assert_eq!(
                in_ironcalc(&folder, &answers),
                (folder.render("kitten.png --size 32"), format!("{count} of {count}"))
            );
        }
    }
    let folder = lesson(&rows[..100], "");
    let key = &folder.values("lesson-key.xlsx")[0].1;
    let picture_from = |top: usize| {
        key.range((top, 4)..(top + 24, 0))
            .filter(|((_, col), _)| *col >= 4)
            .map(|(_, colour)| colour)
            .collect::<Vec<_>>()
    };
    assert!(
        picture_from(3).len() == 768 && (150..180).any(|top| picture_from(top) == picture_from(3)),
        "the last questions have a copy beside them"
    );
    folder.fails("mystery kitten.png --questions quiz.xlsx --size 8", 1, &["48 coloured cells", "100 questions"]);
    folder.write("long.csv", "?,1\n".repeat(101));
    folder.fails("mystery kitten.png --questions long.csv", 1, &["A101", "101 questions"]);
}

#[test]
fn painted_cells_and_enlarged_art_are_kept_sharp() {
    let folder = lesson(&FIVE, "");
    let art = photo(7, 8);
    let paint = |y: usize| {
        (0..7)
            .map(|x| format!("@{:06X}", of_rgba(&image::DynamicImage::from(art.clone()).into())[y][x].unwrap()))
            .collect::<Vec<_>>()
    };
    folder.book("art.xlsx", &[("Sheet1", &(0..8).map(|y| paint(y).join(",") + "\n").collect::<String>())]);
    let enlarged =
        |times: u32| image::imageops::resize(&art, 7 * times, 8 * times, image::imageops::FilterType::Nearest);
    enlarged(25).save(folder.path("art.png")).unwrap();
    for input in ["art.xlsx", "art.png"] {
        folder.ok(&format!("mystery {input} --questions quiz.xlsx"));
        assert_eq!(stored(&folder, "quiz-mystery-key.xlsx").0, of_rgba(&image::DynamicImage::from(enlarged(4)).into()));
    }
}

#[test]
fn neither_file_is_written_if_either_would_lose_work() {
    let folder = lesson(&FIVE, "");
    folder.ok("mystery kitten.png --questions quiz.xlsx -o lesson.xlsx --seed 2");
    folder.fails("mystery kitten.png --questions quiz.xlsx -o quiz.xlsx --force", 1, &["this is an input"]);
    folder.copy_in(&folder.path("quiz.xlsx").display().to_string(), "new-key.xlsx");
    folder.fails("mystery kitten.png --questions quiz.xlsx -o new.xlsx", 1, &["new-key.xlsx"]);
    folder.fails("mystery kitten.png --questions new-key.xlsx -o new.xlsx --force", 1, &["this is an input"]);
    folder.fails("mystery kitten.png", 2, &["--questions"]);
    if folder.save_in_office("lesson.xlsx", "xlsx") {
        folder.ok("mystery kitten.png --questions quiz.xlsx -o saved/lesson.xlsx");
    }
}
