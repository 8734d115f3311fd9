//! The workbook with which users test their own spreadsheet program.

use crate::compiled::portable::FUNCTIONS;
use crate::compiled::screen::Screen;
use crate::support::*;

fn with_selftest() -> Folder {
    let folder = Folder::new();
    folder.ok("new selftest -o book.xlsx");
    folder
}

fn count_of(folder: &Folder, name: &str, word: &str) -> usize {
    folder.values(name)[0].1.values().filter(|text| *text == word).count()
}

#[test]
fn no_check_passes_until_a_number_is_typed_and_then_all_do() {
    let folder = with_selftest();
    let screen = Screen::of(&folder, "book.xlsx");
    assert_eq!(screen.shown(&folder.values("book.xlsx")[0].1).1, "Waiting for a number");
    assert_eq!(count_of(&folder, "book.xlsx", "pass"), 0);
    let wanted = format!("All {} checks pass", count_of(&folder, "book.xlsx", "waiting"));
    for number in [1, 57, 999] {
        let line = format!("book.xlsx --type Number={number} --read Status");
        folder.on_screen(&line).inspect(|(_, report)| assert_eq!(report["text"]["Status"], wanted));
        folder.in_ironcalc(&line).inspect(|report| assert_eq!(report["values"]["Status"][0][0], wanted));
    }
    folder
        .in_onlyoffice("book.xlsx --type Number=7 --read Status")
        .inspect(|report| assert_eq!(report["values"]["Status"], wanted));
    if folder.recalculate_in_gnumeric("book.xlsx", &[screen.by_address("Number=7").1], "saved.xlsx") {
        assert_eq!(count_of(&folder, "saved.xlsx", &wanted), 1);
    }
    assert_eq!(folder.validator_errors("book.xlsx").unwrap_or_default(), [""; 0]);
}

#[test]
fn a_check_that_fails_is_named() {
    let folder = with_selftest();
    // As a program would that had two functions wrong.
    folder.edit_parts("book.xlsx", |_, text| text.replace("SQRT(", "SIGN(").replace("MEDIAN(", "NOSUCH("));
    if let Some((_, report)) = folder.on_screen("book.xlsx --type Number=7 --read Status") {
        let status = report["text"]["Status"].as_str().unwrap();
        assert!(status.contains("MEDIAN; SQRT") && !status.contains("All"), "{status}");
    }
}

#[test]
fn every_function_that_we_use_is_checked_and_the_shipped_copy_is_current() {
    let folder = with_selftest();
    let parts = folder.parts("book.xlsx");
    let text = String::from_utf8_lossy(&parts.values().flatten().copied().collect::<Vec<u8>>()).into_owned();
    for function in FUNCTIONS.split_whitespace() {
        assert!(text.contains(&format!("{function}(")), "{function}");
    }
    assert_eq!(folder.values(&project("workbooks/selftest.xlsx")), folder.values("book.xlsx"));
}
