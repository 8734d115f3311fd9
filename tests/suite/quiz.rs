//! Tables of questions, as teachers make them.

use proptest::prelude::*;
use rust_xlsxwriter::{Format, Formula, Worksheet};

use crate::support::*;

/// The questions and answers on the key that a table gives, and all that was said.
pub fn read(folder: &Folder, table: &str) -> (Vec<[String; 2]>, String) {
    let said = folder.ok(&format!("mystery room.txt --questions {table} --key-only -o key.xlsx"));
    let values = &folder.values("key.xlsx")[0].1;
    let questions = values.iter().filter(|&(&(row, col), _)| row >= 3 && col == 1 && values.contains_key(&(row, 0)));
    (questions.map(|(&(row, _), question)| [question.clone(), values[&(row, 2)].clone()]).collect(), said)
}

pub fn write_book(folder: &Folder, fill: impl FnOnce(&mut Worksheet)) {
    folder.book_with("quiz.xlsx", |workbook| {
        fill(workbook.add_worksheet().write_row(0, 0, ["Question", "Answer"]).unwrap())
    });
}

#[test]
fn a_table_is_found_in_each_of_its_spellings() {
    let folder = Folder::new();
    for text in [
        "Question,Answer\n\"'Tis; what, then?\",007\n=2+2,4\n",
        "My quiz\n\nNo.;ANSWER ;question;Points\n1;007;\"'Tis; what, then?\";5\n\n2;4;=2+2;5\n",
        "\u{FEFF}Frage\tAntwort\r\n'Tis; what, then?\t=\"007\"\r\n'=2+2\t4\r\n",
        "Question #,Question,Answer\n1,\"'Tis; what, then?\",007\n2,=2+2,4\n",
        "1.,\"'Tis; what, then?\",007\n2.,=2+2,4\n",
        "My quiz\n\n\"'Tis; what, then?\",007\n=2+2,4",
    ] {
        folder.write("quiz.csv", text);
        assert_eq!(read(&folder, "quiz.csv").0, [["'Tis; what, then?", "007"], ["=2+2", "4"]], "{text}");
    }
    assert!(read(&folder, "quiz.csv").1.contains("first question is \"'Tis; what, then?\", in A3"));
    assert!(
        !String::from_utf8_lossy(&folder.parts("key.xlsx").into_values().flatten().collect::<Vec<_>>())
            .contains("<f>2+2")
    );
    folder.write("quiz.csv", "Q,A,Answer 2\n2+2,4,four\n");
    assert!(read(&folder, "quiz.csv").1.contains("left out \"Answer 2\" (C1)"));
    folder.ok("new quiz -o quiz.xlsx");
    assert_eq!(read(&folder, "quiz.xlsx").0[5], ["What is 1/4 + 1/6?\nHint: Write both in twelfths first.", "5/12"]);
    folder.fails("render quiz.xlsx", 1, &["table of questions", "mystery"]);
}

#[test]
fn every_fault_names_its_cell() {
    let folder = Folder::new();
    let fails = |text: &str, parts: &[&str]| {
        folder.write("quiz.csv", text);
        folder.fails("mystery room.txt --questions quiz.csv", 1, parts);
    };
    fails("Question,Answer\na,1\nb, \n,3\nd,|\n", &["quiz.csv, B3", "\"b\" has no answer", "A4", "no question", "B5"]);
    fails("a,\nb,2\n", &["B1", "no answer"]);
    fails("Question,Answer\nWhat is 5,000+15?,5015\n", &["C2", "comma"]);
    fails("Question,Answer\n1/4+1/6,12-May\n", &["B2", "date"]);
    fails("Question,Answer\nSmile,😀\n", &["B2", "😀"]);
    fails("Question,Answer\n", &["no questions"]);
    fails("x,y,z\nb,c,d\n", &["no table of questions"]);
}

#[test]
fn an_answer_that_became_a_date_is_caught_in_each_format() {
    let folder = Folder::new();
    for (code, cause) in [("h:mm", "a date"), ("d-mmm", "a date")] {
        write_book(&folder, |sheet| {
            sheet
                .write(1, 0, "1/4 + 1/6")
                .unwrap()
                .write_with_format(1, 1, 46154, &Format::new().set_num_format(code))
                .unwrap();
        });
        folder.fails("mystery room.txt --questions quiz.xlsx", 1, &["Sheet1!B2", cause, "as Text"]);
    }
    for format in ["ods", "xls"].into_iter().filter(|format| folder.save_in_office("quiz.xlsx", format)) {
        folder.fails(&format!("mystery room.txt --questions saved/quiz.{format}"), 1, &["Sheet1!B2", "a date"]);
    }
}

#[test]
fn a_cell_is_read_as_the_teacher_typed_it() {
    let folder = Folder::new();
    write_book(&folder, |sheet| {
        sheet.write(1, 0, Formula::new("=7*8").set_result("56")).unwrap().write(1, 1, 56).unwrap();
        sheet
            .write(2, 0, "Share?")
            .unwrap()
            .write_with_format(2, 1, 0.07, &Format::new().set_num_format_index(9))
            .unwrap();
        sheet
            .write(3, 0, "Sum?")
            .unwrap()
            .write(3, 1, Formula::new("=0.1+0.2").set_result("0.30000000000000004"))
            .unwrap();
        sheet
            .write(4, 0, "Cost?")
            .unwrap()
            .write_with_format(4, 1, 5, &Format::new().set_num_format("[$£-809]0.00"))
            .unwrap();
        sheet
            .write(6, 0, "e?")
            .unwrap()
            .write_with_format(6, 1, 2.7149, &Format::new().set_num_format("0.00"))
            .unwrap();
        sheet.write_row(5, 0, ["Size of x?", r"\|x\|"]).unwrap();
    });
    let saved = folder.save_in_office("quiz.xlsx", "ods").then_some("saved/quiz.ods");
    for table in ["quiz.xlsx"].into_iter().chain(saved) {
        let (rows, _) = read(&folder, table);
        assert_eq!(
            rows[1..],
            [
                ["Share?", "7%"],
                ["Sum?", "0.3"],
                ["Cost?", "£5.00"],
                ["Size of x?", "|x|"],
                ["e?\nAlso right: 2.7149", "2.71"]
            ]
        );
        assert_eq!(rows[0], ["=7*8", "56"], "{table}");
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn any_text_comes_through_any_separator(
        rows in prop::collection::vec(["[a-zé\"][ a-z,;\t\n\"'=<&é]{0,20}[a-z?]", "[a-zя][ a-z,;\"'<&я]{0,9}[a-z]"], 1..6),
        separator in prop::sample::select(&b",;\t"[..]),
    ) {
        let folder = Folder::new();
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_path(folder.path("quiz.csv")).unwrap();
        writer.write_record(["Question", "Answer"]).unwrap();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        drop(writer);
        prop_assert_eq!(read(&folder, "quiz.csv").0, rows);
    }
}
