//! Templates, files for a whole class, and what a pupil can and cannot get out of a lesson.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use crate::compiled::screen::Screen;
use crate::mystery::{has_ironcalc, in_ironcalc, lesson, photo};
use crate::quiz::read;
use crate::support::*;

const TIMES: &str = "Question,Answer\n{a=2..9} × {b=2..9},{a*b}\n";

fn factors(question: &str) -> Vec<i64> {
    question.split(['×', '-']).filter_map(|factor| factor.trim().parse().ok()).collect()
}

/// Each pupil's questions and answers, from the teacher's key.
fn key_of(folder: &Folder, name: &str) -> BTreeMap<String, Vec<[String; 2]>> {
    let (values, mut key) = (folder.values(name).remove(0).1, BTreeMap::<_, Vec<_>>::new());
    for row in (3..).take_while(|&row| values.contains_key(&(row, 0))) {
        key.entry(values[&(row, 0)].clone()).or_default().push([2, 3].map(|col| values[&(row, col)].clone()));
    }
    key
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn a_template_draws_within_its_ranges_and_works_out_its_answer(low in 0..50i64, span in 3..40i64, seed in 0..99u64) {
        let folder = Folder::new();
        folder.write("quiz.csv", format!("Question,Answer\n{{a={low}..{}}} - {{b=0..a}},{{(a-b)*2 + 1}}\n", low + span));
        let (rows, _) = read(&folder, &format!("quiz.csv --pick 6 --seed {seed}"));
        prop_assert_eq!(rows.iter().collect::<BTreeSet<_>>().len(), 6);
        for [question, answer] in rows {
            let [a, b] = factors(&question)[..] else { panic!("{question}") };
            prop_assert!((low..=low + span).contains(&a) && (0..=a).contains(&b));
            prop_assert_eq!(answer, ((a - b) * 2 + 1).to_string());
        }
    }

    #[test]
    fn no_braces_make_it_panic(question in "[{}ab=.19*/( ]{1,14}", answer in "[{}ab=.0*/)]{1,8}") {
        let folder = Folder::new();
        folder.write("quiz.csv", format!("Question,Answer\n{{a=1..3}}{question},{answer}\n"));
        let output = folder.command("mystery room.txt --questions quiz.csv").output().unwrap();
        prop_assert!(output.status.success() || printed(&output).contains("quiz.csv, "), "{}", printed(&output));
    }
}

#[test]
fn other_braces_stay_text_and_a_wrong_template_names_its_cell() {
    let folder = Folder::new();
    folder.write("quiz.csv", "Question,Answer\nThe size of {a; b},{2}\nSum over {i=1..n} of 1,n\n");
    assert_eq!(read(&folder, "quiz.csv").0, [["The size of {a; b}", "{2}"], ["Sum over {i=1..n} of 1", "n"]]);
    folder.write("quiz.csv", "Question,Answer\n{a=2..9} + 1,{a+b}\n{a=9..2},{a}\n{a=1..3},{a/0}\n");
    folder.fails("mystery room.txt --questions quiz.csv", 1, &["B2", "no range", "A3", "empty", "B4", "divides by 0"]);
}

#[test]
fn pick_takes_so_many_from_a_longer_list() {
    let folder = Folder::new();
    folder.write("quiz.csv", (1..=300).map(|number| format!("Say {number},{number}\n")).collect::<String>());
    let [first, second] = [1, 2].map(|seed| read(&folder, &format!("quiz.csv --pick 10 --seed {seed}")).0);
    assert!(first.len() == 10 && first != second);
    assert!(first.iter().all(|[question, answer]| *question == format!("Say {answer}")));
    folder.fails("mystery room.txt --questions quiz.csv --pick 301", 2, &["pick"]);
}

#[test]
fn each_pupil_gets_a_lesson_that_the_key_answers() {
    let folder = Folder::new();
    photo(96, 72).save(folder.path("kitten.png")).unwrap();
    folder.write("quiz.csv", TIMES);
    folder.write("pupils.csv", "Name,Year\nAda,4\n../../up,4\n=1+1,4\nCON,4\nZoë,4\n");
    let line = "mystery kitten.png --questions quiz.csv --pick 5 --pupils pupils.csv -o class/{name}.xlsx";
    folder.ok(line);
    let key = key_of(&folder, "class-key.xlsx");
    assert_eq!(key.keys().collect::<Vec<_>>(), ["../../up", "=1+1", "Ada", "CON", "Zoë"]);
    assert_eq!(key.values().collect::<BTreeSet<_>>().len(), 5);
    assert!(key.values().flatten().all(|[sum, answer]| factors(sum).iter().product::<i64>().to_string() == *answer));
    assert_eq!(std::fs::read_dir(folder.path("class")).unwrap().count(), 5);
    assert!(!folder.path("../up.xlsx").exists());
    assert!(folder.values("class/=1+1.xlsx")[0].1.values().any(|text| text == "=1+1"));

    folder.write("lesson.xlsx", folder.read("class/Zoë.xlsx"));
    folder.write("lesson-key.xlsx", folder.read("class/Ada.xlsx"));
    if has_ironcalc(&folder) {
        let answers: Vec<&str> = key["Zoë"].iter().map(|[_, answer]| &**answer).collect();
        assert_eq!(in_ironcalc(&folder, &answers), (folder.render("kitten.png --size 32"), "5 of 5".into()));
    }
    folder.fails(&format!("{line} --seed 5 --key-only"), 1, &["other questions"]);
    folder.ok(&format!("{line} --key-only"));
    folder.write("pupils.csv", "Bob\nZoë\nAda\n");
    folder.fails(line, 1, &["../../up", "not in the list"]);
    folder.ok(&format!("{line} --force"));
    assert_eq!(key_of(&folder, "class-key.xlsx")["Ada"], key["Ada"], "a new pupil changes nobody else's");
    folder.write("pupils.csv", "Name\nAda\nBob\n ada\n");
    folder.fails(line, 1, &["A4", "A2"]);
    folder.fails("mystery kitten.png --questions quiz.csv --pupils pupils.csv -o one.xlsx", 2, &["{name}"]);
}

#[test]
fn charts_and_escape_rooms_are_made_for_a_class_too() {
    let folder = Folder::new();
    photo(96, 72).save(folder.path("kitten.png")).unwrap();
    folder.write("quiz.csv", TIMES);
    folder.write("pupils.csv", "Ada\nBob\n");
    folder.ok("render kitten.png --numbers --questions quiz.csv --pupils pupils.csv -o sums/{name}.xlsx");
    assert_eq!(folder.sheet_names("sums/Ada.xlsx"), ["Numbers"]);
    folder.ok("new escape --questions quiz.csv --pick 2 --pupils pupils.csv -o rooms/{name}.xlsx");
    assert!(!folder.sheet_names("rooms/Bob.xlsx").contains(&"LEGEND".into()));
    for (name, file) in [("sums-key.xlsx", "sums/Bob.xlsx"), ("rooms-key.xlsx", "rooms/Bob.xlsx")] {
        let (key, sheets) = (key_of(&folder, name), folder.values(file));
        let is_asked =
            |sum: &String| sheets.iter().flat_map(|sheet| sheet.1.values()).any(|text| text.starts_with(sum));
        assert!(key["Ada"] != key["Bob"] && key["Bob"].iter().all(|[sum, _]| is_asked(sum)), "{name}");
    }
}

#[test]
fn forged_marks_show_noise_and_the_working_sheets_stay_hidden() {
    let folder = lesson(&[("a", "one"), ("b", "two"), ("c", "three")], "");
    let workbook = String::from_utf8(folder.parts("lesson.xlsx").remove("xl/workbook.xml").unwrap()).unwrap();
    assert!(workbook.matches("state=\"veryHidden\"").count() == 2 && workbook.contains("lockStructure=\"1\""));
    let marking = &folder.values("lesson.xlsx")[1].1;
    let (&(row, col), _) = marking.iter().find(|(_, text)| *text == "is right").unwrap();
    let cell = |down: usize| rust_xlsxwriter::utility::row_col_to_cell((row + down) as u32, col as u16);
    let forged: String = (1..=3).map(|down| format!(" --type Marking!{}=1", cell(down))).collect();
    let Some(report) = folder.in_ironcalc(&format!("lesson.xlsx --read Screen --read Status{forged}")) else { return };
    assert_eq!(report["values"]["Status"][0][0], "3 of 3");
    let shown = Screen::of(&folder, "lesson.xlsx").image(&report["values"]["Screen"]);
    // By chance alone, one cell in as many as there are colours is right.
    assert!(differences(&shown, &folder.render("kitten.png --size 32")).len() > 768 * 9 / 10);
}

#[test]
fn a_lesson_has_a_title_a_sign_a_hint_and_a_list_of_choices() {
    let folder = Folder::new();
    folder.write(
        "quiz.csv",
        "Question,A,B,Correct,Hint\nPeru?,Quito,Lima,B,On the coast\nChad?,Yes,No,A\nMali?,Up,Down,A\n",
    );
    folder.ok("mystery room.txt --questions quiz.csv --title '=Week 3' -o lesson.xlsx");
    let texts: Vec<String> = folder.values("lesson.xlsx").remove(0).1.into_values().collect();
    assert!(texts.contains(&"=Week 3".into()) && !texts.iter().any(|text| text.contains("coast")));
    let mut book = umya_spreadsheet::reader::xlsx::read(folder.path("lesson.xlsx")).unwrap();
    let lists = book.sheet_by_name_mut("Lesson").unwrap().data_validations().unwrap().data_validation_list().len();
    assert_eq!(lists, 3);
    let screen = Screen::of(&folder, "lesson.xlsx");
    let top = screen.first_cell("Answers").0;
    let rows = folder.values("lesson.xlsx").remove(0).1.into_iter().filter(|&((row, col), _)| col == 0 && row >= top);
    let rows: Vec<usize> = rows.map(|((row, _), _)| row + 1).collect();
    let typing = format!("--type Lesson!C{}=Quito --type Lesson!C{}=Yes", rows[0], rows[1]);
    if let Some(report) = folder.in_ironcalc(&format!("lesson.xlsx {typing} --read Lesson!B{}:D{}", rows[0], rows[2])) {
        let shown = report["values"].as_object().unwrap().values().next().unwrap().as_array().unwrap();
        assert_eq!(shown.iter().filter_map(|row| row[2].as_f64()).collect::<Vec<_>>(), [-1.0, 1.0, 0.0]);
        assert!(shown.iter().any(|row| row[0] == "Hint: On the coast"));
    }
    let sign = book.sheet_by_name("Lesson").unwrap().style((4, rows[0] as u32)).number_format().unwrap();
    assert_eq!(sign.format_code(), "\\✓;\\✗;;");
}

#[test]
fn names_are_found_in_the_usual_class_lists() {
    let folder = Folder::new();
    folder.write("quiz.csv", TIMES);
    for (list, wanted) in [
        ("No.,Name\n1,Ann\n2,Bob\n", ["Ann", "Bob"]),
        ("Class 4\nFirst name;Surname;Email\nJack;Jones;j\nJack;Smith;s\n", ["Jack Jones", "Jack Smith"]),
        ("Student ID,Mark\n17,A\n23,B\n", ["17", "23"]),
        ("Class,Name\n4A,Ann\n4A,Bob\n", ["Ann", "Bob"]),
        ("Ann,student\nBob,student\n", ["Ann", "Bob"]),
        ("Pupil,Family name\nAnn,Lee\nBob,Ray\n", ["Ann", "Bob"]),
    ] {
        folder.write("pupils.csv", list);
        folder.ok("mystery room.txt --questions quiz.csv --pupils pupils.csv --key-only --force -o key.xlsx");
        assert_eq!(key_of(&folder, "key.xlsx").into_keys().collect::<Vec<_>>(), wanted);
    }
    folder.fails("render room.txt --numbers --key-only", 2, &["--pupils"]);
}
