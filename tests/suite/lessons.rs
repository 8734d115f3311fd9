//! A pupil's right answer is marked right, and the teacher's table is read as it shows.

use rust_xlsxwriter::{Format, FormatScript, Formula};

use crate::mystery::{has_ironcalc, in_ironcalc, photo};
use crate::quiz::{read, write_book};
use crate::support::*;

/// Asserts how many of each set of typed answers a table's lesson marks right.
#[track_caller]
fn assert_marks(folder: &Folder, table: &str, attempts: &[(&[&str], usize)]) {
    photo(32, 24).save(folder.path("photo.png")).unwrap();
    folder.ok(&format!("mystery photo.png --questions {table} -o lesson.xlsx"));
    if has_ironcalc(folder) {
        for (typed, right) in attempts {
            // IronCalc would take $12 for a number, though its cell is formatted as text.
            let as_text: Vec<String> = typed.iter().map(|answer| format!("'{answer}")).collect();
            let as_text: Vec<&str> = as_text.iter().map(String::as_str).collect();
            assert_eq!(in_ironcalc(folder, &as_text).1, format!("{right} of {}", typed.len()), "{typed:?}");
        }
    }
}

#[track_caller]
fn assert_text_marks(text: &str, attempts: &[(&[&str], usize)]) {
    let folder = Folder::new();
    folder.write("quiz.csv", text);
    assert_marks(&folder, "quiz.csv", attempts);
}

/// Writes `quiz.xlsx` with numbers in these formats for answers. Gives it and its copies in other formats.
fn formatted(folder: &Folder, answers: &[(f64, &str)]) -> Vec<String> {
    write_book(folder, |sheet| {
        for (row, (number, code)) in (1..).zip(answers) {
            let format = Format::new().set_num_format(*code);
            sheet.write(row, 0, "?").unwrap().write_with_format(row, 1, *number, &format).unwrap();
        }
    });
    let saved = ["ods", "xls"].into_iter().filter(|format| folder.save_in_office("quiz.xlsx", format));
    saved.map(|format| format!("saved/quiz.{format}")).chain(["quiz.xlsx".into()]).collect()
}

#[test]
fn a_number_is_right_as_its_cell_shows_it() {
    let folder = Folder::new();
    let answers = [(0.125, "0.00%"), (0.5, "0.0%"), (21.5892, "0.00"), (0.75, "# ?/?"), (3.5, "\"$\"0.00")];
    for table in formatted(&folder, &answers) {
        let attempts: [(&[&str], usize); 3] = [
            (&["12.50%", "50.0%", "21.59", "3/4", "$3.50"], 5),
            (&["12.5%", "50 %", "21.5892", "¾", "3.5"], 5),
            (&["13%", "5%", "21.6", "1/4", "£3.50"], 0),
        ];
        assert_marks(&folder, &table, &attempts);
    }
}

#[test]
fn a_unit_that_only_the_format_has_may_be_left_out() {
    let folder = Folder::new();
    for table in formatted(&folder, &[(2500.0, "0\" m\"")]) {
        assert_marks(&folder, &table, &[(&["2500"], 1), (&["2500 m"], 1), (&["2500 km"], 0)]);
    }
}

#[test]
fn spaces_beside_units_and_signs_do_not_count() {
    let attempts: [(&[&str], usize); 2] = [(&["5cm", "x<4", "3 : 4", "50 %"], 4), (&["5mm", "x>4", "34", "50"], 0)];
    assert_text_marks("Q,A\n?,5 cm\n?,x < 4\n?,3:4\n?,50%\n", &attempts);
}

#[test]
fn an_amount_is_right_with_its_own_sign_or_none() {
    let attempts: [(&[&str], usize); 3] = [(&["£12", "$3.5"], 2), (&["12", "3.50"], 2), (&["$12", "€3.50"], 0)];
    assert_text_marks("Q,A\n?,£12.00\n?,$3.50\n", &attempts);
}

#[test]
fn a_table_with_decimal_commas_has_no_thousands() {
    assert_text_marks("Frage;Antwort\n9:8?;1,125\n5:4?;1,250\n", &[(&["1.125", "1,25"], 2), (&["1125", "1250"], 0)]);
}

#[test]
fn marks_of_no_width_do_not_count() {
    assert_text_marks(
        "Q,A\n?,Rome\u{200B}\n?,\u{200F}תודה\n",
        &[(&["Rome", "תודה"], 2), (&["\u{FEFF}Rome", "תודה\u{200E}"], 2)],
    );
}

#[test]
fn case_counts_where_it_tells_two_answers_apart() {
    let attempts: [(&[&str], usize); 2] = [(&["tt", "tt", "tt", "PEA"], 2), (&["TT", "Tt", "tt", "pea"], 4)];
    assert_text_marks("Q,A\n?,TT\n?,Tt\n?,tt\n?,Pea\n", &attempts);
}

#[test]
fn two_minus_signs_stay_two() {
    assert_text_marks("Q,A\n?,5--3\n?,5 - -3\n", &[(&["5-3", "5-3"], 0), (&["5--3", "5--3"], 2)]);
}

#[test]
fn autocomplete_changes_no_answer_after_an_earlier_one() {
    let answers = ["4", "6", "10", "TT", "Tt", "tt", "5--3"];
    let folder = crate::mystery::lesson(&answers.map(|answer| ("?", answer)), "");
    let keys: String = ["60"].iter().chain(&answers[1..]).map(|answer| format!(" --keys={answer}")).collect();
    if let Some(report) = folder.in_window(&format!("lesson.xlsx{keys} --read Status --read Answers@2,0")) {
        assert_eq!([&report["text"]["Status"], &report["text"]["Answers@2,0"]], ["6 of 7", "6"]);
    }
}

#[test]
fn a_raised_digit_stays_raised() {
    let folder = Folder::new();
    let (plain, raised) = (Format::new(), Format::new().set_font_script(FormatScript::Superscript));
    write_book(&folder, |sheet| {
        sheet.write_rich_string(1, 0, &[(&plain, "What is 7"), (&raised, "2"), (&plain, "?")]).unwrap();
        sheet.write(1, 1, 49).unwrap();
    });
    let saved = folder.save_in_office("quiz.xlsx", "ods").then_some("saved/quiz.ods");
    for table in saved.into_iter().chain(["quiz.xlsx"]) {
        assert_eq!(read(&folder, table).0, [["What is 7²?", "49"]], "{table}");
    }
    if folder.save_in_office("quiz.xlsx", "xls") {
        folder.fails("mystery room.txt --questions saved/quiz.xls", 1, &["xlsx"]);
    }
}

#[test]
fn formulas_that_were_never_calculated_are_refused() {
    let folder = Folder::new();
    write_book(&folder, |sheet| {
        for (row, formula) in [(1, "=6*7"), (2, "=2+2")] {
            sheet.write(row, 0, "?").unwrap().write(row, 1, Formula::new(formula)).unwrap();
        }
    });
    folder.fails("mystery room.txt --questions quiz.xlsx", 1, &["Sheet1!B2", "formula"]);
}

#[test]
fn a_hidden_question_is_left_out_with_a_note() {
    let folder = Folder::new();
    write_book(&folder, |sheet| {
        sheet
            .write_row_matrix(1, 0, [["one?", "a"], ["two?", "b"], ["three?", "c"]])
            .unwrap()
            .set_row_hidden(2)
            .unwrap();
    });
    let saved = ["ods", "xls"].into_iter().filter(|format| folder.save_in_office("quiz.xlsx", format));
    for table in saved.map(|format| format!("saved/quiz.{format}")).chain(["quiz.xlsx".into()]) {
        let (rows, said) = read(&folder, &table);
        assert_eq!(rows, [["one?", "a"], ["three?", "c"]], "{table}");
        assert!(said.contains("hidden"), "{said}");
    }
}

#[test]
fn a_comma_that_split_a_number_is_refused() {
    let folder = Folder::new();
    folder.write("quiz.csv", "Question,Answer,Notes\nWhat is 2,000 + 1?,2001\nWhat is 2 x 3?,6,easy\n");
    folder.fails("mystery room.txt --questions quiz.csv", 1, &["2:", "comma"]);
}

#[test]
fn the_right_choice_is_found_in_each_kind_of_table() {
    let folder = Folder::new();
    let rows = |first: &str, second: &str| format!("Sides?,two,three,six,ten,{first}\nSky?,blue,red,,,{second}\n");
    let numbered = format!("1,{}", rows("20,2", "20,1").replacen('\n', "\n2,", 1));
    let limited = |words: &str| (1..=4).map(|number| format!("Answer {number}{words},")).collect::<String>();
    folder.write("letters.csv", format!("Question,A,B,C,D,Correct\n{}", rows("B", "A")));
    folder.write("answer.csv", format!("Question,A,B,C,D,Answer\n{}", rows("B", "A")));
    let blooket = format!("Question #,Question Text,{}Time Limit (sec),Correct Answer(s)\n{numbered}", limited(""));
    folder.write("blooket.csv", blooket);
    let headers =
        format!("Question - max 120 characters,{}Time limit (sec),Correct answer(s)", limited(" - max 75 characters"));
    folder.book("kahoot.xlsx", &[("Sheet1", &format!(",My quiz\n\n\n,{headers}\n{numbered}3\n4"))]);
    for table in ["letters.csv", "answer.csv", "blooket.csv", "kahoot.xlsx"] {
        let rows = read(&folder, table).0;
        assert_eq!([&rows[0][1], &rows[1][1]], ["three", "blue"], "{table}");
        assert!(["Sides?", "two", "three", "six", "ten"].iter().all(|part| rows[0][0].contains(part)), "{rows:?}");
    }
    folder.write("one.csv", "Question,A,B,C,Correct\n2+2?,3,5,4,C\n");
    assert_marks(&folder, "one.csv", &[(&["4"], 1), (&["c"], 1), (&["3"], 0), (&["A"], 0)]);
    folder.write("unsaid.csv", "no,question,Answer 1,Answer 2,Answer 3\n1,4 + 4,8,9,7\n2,3 x 3,9,6,33\n");
    folder.fails("mystery room.txt --questions unsaid.csv", 1, &["right"]);
}

#[test]
fn an_anki_export_is_read_without_its_headers_and_markup() {
    let folder = Folder::new();
    folder.write("notes.txt", "#separator:tab\n#html:true\nsun\t<i>sol</i>\nmoon\tluna&nbsp;\n");
    assert_eq!(read(&folder, "notes.txt").0, [["sun", "sol"], ["moon", "luna"]]);
}

#[test]
fn among_choices_that_are_numbers_a_number_is_no_label() {
    let folder = Folder::new();
    folder.write("quiz.csv", "Question,A,B,C,D,Correct\n6/2,2,3,6,12,3\n");
    assert_eq!(read(&folder, "quiz.csv").0[0][1], "3");
    for headers in ["A,B,C,D", "Answer 1,Answer 2,Answer 3,Answer 4"] {
        folder.write("quiz.csv", format!("Question,{headers},Correct\n5+5,9,10,11,12,10\n2+2,5,6,7,8,4\n"));
        folder.fails("mystery room.txt --questions quiz.csv", 1, &["F3", "none of this question's choices"]);
    }
}

#[test]
fn a_choice_is_right_by_its_letter_in_any_brackets_or_by_its_text() {
    for (row, right, wrong) in [
        ("A) Oslo,B) Rome,B", ["Rome", "b. rome"], "A)"),
        ("Oslo,Rome,B) Rome", ["(b)", "B) Rome"], "B) Oslo"),
        ("2,5,\"A, B\"", ["a,b", "2, 5"], "a"),
        ("2,5,A|B", ["a", "5"], "c"),
    ] {
        let attempts: [(&[&str], usize); 3] = [(&right[..1], 1), (&right[1..], 1), (&[wrong], 0)];
        assert_text_marks(&format!("Question,A,B,Correct\n?,{row}\n"), &attempts);
    }
}

#[test]
fn what_a_keyboard_lacks_and_a_stop_after_one_word_do_not_count() {
    let typed = ["osmosis", "ça va?", "soeur", "10μm", "100ºC", "Go home"];
    assert_text_marks("Q,A\n?,Osmosis.\n?,ça va ?\n?,sœur\n?,10 µm\n?,100 °C\n?,Go home.\n", &[(&typed, 5)]);
}

#[test]
fn a_number_that_is_to_be_rounded_is_not_its_own_answer() {
    let folder = Folder::new();
    write_book(&folder, |sheet| {
        sheet
            .write(1, 0, "Round 2.46")
            .unwrap()
            .write_with_format(1, 1, 2.46, &Format::new().set_num_format("0.0"))
            .unwrap();
    });
    assert_marks(&folder, "quiz.xlsx", &[(&["2.5"], 1), (&["2.46"], 0)]);
}

#[test]
fn the_headers_of_a_word_list_are_no_question() {
    let folder = Folder::new();
    for text in ["Term,Definition\nsol,sun\n", "Spanish,English,Notes\nsol,sun,easy\n"] {
        folder.write("quiz.csv", text);
        assert_eq!(read(&folder, "quiz.csv").0, [["sol", "sun"]]);
    }
}

#[test]
fn a_heading_or_a_total_is_no_question() {
    let folder = Folder::new();
    folder.write(
        "quiz.csv",
        "Question,Answer\nPart A: adding,\n1+1,2\nRound 2,\nTotal of 2 and 3,5\n\nTotal marks,2\nScore:,\n",
    );
    let (rows, said) = read(&folder, "quiz.csv");
    assert_eq!(rows, [["1+1", "2"], ["Total of 2 and 3", "5"]]);
    assert!(said.contains("4 rows with a heading or a total"), "{said}");
    folder.write("quiz.csv", "Term,Definition\nsun,sol\ntotal,suma\n");
    assert_eq!(read(&folder, "quiz.csv").0, [["sun", "sol"], ["total", "suma"]]);
    folder.write("quiz.csv", "Question,Answer\n1+1,2\nRound 4.56 to one place,\n");
    folder.fails("mystery photo.png --questions quiz.csv -o other.xlsx", 1, &["has no answer"]);
}

#[test]
fn any_header_beside_answer_is_no_question_and_bars_round_an_answer_stay() {
    let folder = Folder::new();
    folder.write("quiz.csv", "Sum,Answer\nThe size of x,|x|\n");
    assert_eq!(read(&folder, "quiz.csv").0, [["The size of x", "|x|"]]);
}
