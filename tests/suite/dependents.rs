//! The user's names, formulas and links that refer to our sheets and names.

use rust_xlsxwriter::{Chart, ChartType, DataValidation, Formula, Url, Workbook, Worksheet};

use crate::support::*;

const THREE_FRAMES: &str = "export room.txt --spin --size 4x4 --frames 3 --into book.xlsx";
const TWO_FRAMES: &str = "export room.txt --spin --size 4x4 --frames 2 --into book.xlsx";
const FLIPBOOK: &str = "export room.txt --spin --size 4x4 --frames 2 --flipbook --into book.xlsx";

/// Writes `book.xlsx` with one sheet, `Mine`, and no request to recalculate.
fn with_own_sheet(fill: impl FnOnce(&mut Worksheet)) -> Folder {
    let folder = Folder::new();
    folder.book_with("book.xlsx", |book: &mut Workbook| fill(book.add_worksheet().set_name("Mine").unwrap()));
    folder.edit_parts("book.xlsx", |_, text| text.replace(" fullCalcOnLoad=\"1\"", ""));
    folder
}

fn with_formula(formula: &str) -> Folder {
    with_own_sheet(|sheet| _ = sheet.write_formula(0, 25, Formula::new(formula)).unwrap())
}

fn define(folder: &Folder, attributes: &str, formula: &str) {
    let name = format!("<definedName {attributes}>{formula}</definedName></definedNames>");
    folder.edit_parts("book.xlsx", |_, text| text.replace("</definedNames>", &name));
}

fn workbook_part(folder: &Folder) -> String {
    String::from_utf8(folder.parts("book.xlsx").remove("xl/workbook.xml").unwrap()).unwrap()
}

#[test]
fn a_sheet_that_anything_refers_to_is_not_removed() {
    type Fill = fn(&mut Worksheet);
    let cases: [(Fill, &[&str]); 7] = [
        (|sheet| _ = sheet.write_url(0, 25, Url::new("internal:'Frame 3'!B2")).unwrap(), &["Mine!Z1", "a link"]),
        (|sheet| _ = sheet.write_formula(1, 1, "=SUM('Frame 1:Frame 3'!B2)").unwrap(), &["Mine!B2", "a formula"]),
        (|sheet| _ = sheet.write_formula(1, 1, "=HYPERLINK(\"#'Frame 3'!B2\")").unwrap(), &["Mine!B2"]),
        (
            |sheet| {
                let list = DataValidation::new().allow_list_formula("='Frame 3'!$B$2:$B$4".into());
                sheet.add_data_validation(0, 0, 0, 0, &list).unwrap();
            },
            &["a rule on Mine"],
        ),
        (
            |sheet| {
                let least = rust_xlsxwriter::Formula::new("'Frame 3'!$B$2");
                let scale = rust_xlsxwriter::ConditionalFormat2ColorScale::new()
                    .set_minimum(rust_xlsxwriter::ConditionalFormatType::Formula, least);
                sheet.add_conditional_format(0, 0, 0, 0, &scale).unwrap();
            },
            &["a rule on Mine"],
        ),
        (
            |sheet| {
                let mut chart = Chart::new(ChartType::Line);
                chart.add_series().set_values(("Mine", 1, 1, 3, 1));
                sheet.insert_chart(0, 0, &chart).unwrap();
            },
            &["a chart"],
        ),
        (
            |sheet| {
                let link = Url::new("internal:'Frame 3'!B2");
                sheet.insert_shape(0, 0, &rust_xlsxwriter::Shape::textbox().set_url(link).unwrap()).unwrap();
            },
            &["a link"],
        ),
    ];
    for (fill, parts) in cases {
        let folder = with_own_sheet(fill);
        // rust_xlsxwriter charts only a sheet that is there.
        folder.edit_parts("book.xlsx", |_, text| text.replace("<c:f>Mine!", "<c:f>'Frame 3'!"));
        folder.ok(THREE_FRAMES);
        folder.ok(THREE_FRAMES);
        folder.fails(TWO_FRAMES, 1, &[parts, &["the sheet Frame 3", "--force"]].concat());
        folder.ok(&format!("{TWO_FRAMES} --force"));
    }
}

#[test]
fn a_name_of_ours_that_a_formula_uses_is_not_removed() {
    let folder = with_formula("=SUM(Screen)+Frame");
    folder.ok(FLIPBOOK);
    folder.ok(FLIPBOOK);
    folder.fails(TWO_FRAMES, 1, &["Mine!Z1", "the name Screen", "--force"]);

    let folder = with_formula("=IF(A1=\"Screen\",Mine!A2,Framed)");
    folder.ok(FLIPBOOK);
    define(&folder, "name=\"Shown\"", "Frame*2");
    folder.fails(TWO_FRAMES, 1, &["the name Frame", "the name Shown"]);
    folder.edit_parts("book.xlsx", |_, text| text.replace("Frame*2", "2"));
    assert!(!folder.ok(TWO_FRAMES).contains("note"));
    assert!(workbook_part(&folder).contains("Shown") && !workbook_part(&folder).contains("\"Screen\""));
}

#[test]
fn the_users_own_names_are_kept() {
    let folder = Folder::new();
    let new_book = "export room.txt --spin --size 4x4 --frames 3 -o book.xlsx";
    let start = |attributes, formula| {
        folder.ok(&format!("{new_book} --force"));
        define(&folder, attributes, formula);
    };
    // Board is a name that we use too, but not for a frame.
    start("name=\"Board\"", "'Frame 3'!$B$2");
    folder.fails(new_book, 1, &["the name Board", "--force"]);
    folder.fails(TWO_FRAMES, 1, &["Frame 3", "the name Board"]);
    folder.ok(THREE_FRAMES);
    assert!(workbook_part(&folder).contains("\"Board\""));
    folder.ok(&format!("{TWO_FRAMES} --force"));
    assert!(!workbook_part(&folder).contains("Frame 3"));

    start("name=\"Corner\" localSheetId=\"0\"", "'Frame 1'!$B$2");
    folder.fails(THREE_FRAMES, 1, &["Frame 1", "Corner"]);
    start("name=\"Rate\"", "0.2");
    folder.fails(new_book, 1, &["the name Rate"]);
    start("name=\"Status\"", "0.2");
    folder.fails(FLIPBOOK, 1, &["a name Status of its own"]);
}

#[test]
fn a_name_of_ours_that_was_pointed_elsewhere_is_the_users() {
    let folder = with_own_sheet(|_| {});
    folder.ok(FLIPBOOK);
    folder.edit_parts("book.xlsx", |_, text| text.replace("\"Status\">Flipbook!$D$3", "\"Status\">Flipbook!$D$2"));
    folder.fails(FLIPBOOK, 1, &["a name Status of its own"]);
}

#[test]
fn a_name_that_the_new_sheets_lack_goes_with_the_old_ones() {
    let folder = with_own_sheet(|_| {});
    folder.ok("compile room.txt --as life -n 1 --into book.xlsx");
    assert!(workbook_part(&folder).contains("\"Board\""));
    folder.ok("compile room.txt --size 4x4 --into book.xlsx");
    assert!(!workbook_part(&folder).contains("\"Board\""));
}

#[test]
fn formulas_over_our_sheets_get_a_recalculation_and_a_note() {
    for formula in ["=SUM('Frame 1'!B2:E5)", "=SUM(Corner)"] {
        let folder = with_formula(formula);
        folder.ok(TWO_FRAMES);
        define(&folder, "name=\"Corner\"", "'Frame 1'!$B$2");
        folder.edit_parts("book.xlsx", |_, text| text.replace("<calcPr calcId=\"124519\" fullCalcOnLoad=\"1\"/>", ""));
        let said = folder.ok(TWO_FRAMES);
        assert!(said.contains("Mine!Z1") && said.contains("LibreOffice"), "{said}");
        assert_eq!(workbook_part(&folder).matches("fullCalcOnLoad=\"1\"").count(), 1);
    }
    let folder = with_formula("=SUM(A1:A9)");
    assert!(!folder.ok(TWO_FRAMES).contains("note") && !workbook_part(&folder).contains("fullCalcOnLoad"));
}

#[test]
fn a_formula_typed_on_another_commands_sheet_counts_too() {
    let folder = with_own_sheet(|_| {});
    folder.ok(THREE_FRAMES);
    folder.ok("render room.txt --size 4x4 --into book.xlsx");
    let typed = "<row r=\"9\"><c r=\"A9\"><f>'Frame 3'!B2</f></c></row></sheetData>";
    folder.edit_parts("book.xlsx", |part, text| {
        if part.ends_with("sheet5.xml") { text.replace("</sheetData>", typed) } else { text }
    });
    folder.fails(TWO_FRAMES, 1, &["RENDER!A9", "Frame 3"]);
}

#[test]
fn a_locked_structure_is_told_of() {
    let folder = with_own_sheet(|_| {});
    assert!(!folder.ok(TWO_FRAMES).contains("locked"));
    folder.edit_parts("book.xlsx", |_, text| {
        text.replace("<bookViews>", "<workbookProtection lockStructure=\"1\"/><bookViews>")
    });
    assert!(folder.ok(TWO_FRAMES).contains("structure is locked"));
}
