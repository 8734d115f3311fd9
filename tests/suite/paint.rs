//! Paint that is not a plain fill.

use rust_xlsxwriter::{ConditionalFormatBlank, ConditionalFormatFormula, Format};

use crate::support::*;

const RED: Option<u32> = Some(0xFF0000);
const GREEN: Option<u32> = Some(0x00AA00);

fn green() -> Format {
    Format::new().set_background_color("00AA00")
}

#[test]
fn a_rule_paints_cells_that_hold_nothing() {
    let folder = Folder::new();
    folder.book_with("a.xlsx", |book| {
        let sheet = book.add_worksheet();
        fill_sheet(sheet, (0, 0), "@FF0000,1,,1,@FF0000");
        sheet.add_conditional_format(0, 1, 0, 3, &ConditionalFormatBlank::new().set_format(green())).unwrap();
    });
    assert_eq!(folder.render("a.xlsx --as picture"), [[RED, None, GREEN, None, RED]]);
}

#[test]
fn a_rule_that_is_left_out_gets_a_note() {
    let folder = Folder::new();
    folder.book_with("a.xlsx", |book| {
        let sheet = book.add_worksheet();
        fill_sheet(sheet, (0, 0), "@FF0000,1,2,1,@FF0000");
        let rule = ConditionalFormatFormula::new().set_rule("=SUM($B$1:$D$1)>B1").set_format(green());
        sheet.add_conditional_format(0, 1, 0, 3, &rule).unwrap();
    });
    assert_notes(&folder.check("a.xlsx --as picture"), "B1:D1 is left out");
    for format in ["ods", "xls"] {
        if folder.save_in_office("a.xlsx", format) {
            assert_notes(&folder.check(&format!("saved/a.{format} --as picture")), "conditional formats");
        }
    }
}

#[test]
fn a_gradient_is_the_colour_that_it_looks_from_afar() {
    let folder = Folder::new();
    folder.book("a.xlsx", &[("Art", "@FF0000,@123456")]);
    let gradient = r#"<gradientFill degree="90"><stop position="0"><color rgb="FF000000"/></stop>
        <stop position="1"><color rgb="FF0000C8"/></stop></gradientFill>"#;
    let solid = r#"<patternFill patternType="solid"><fgColor rgb="FF123456"/><bgColor indexed="64"/></patternFill>"#;
    folder.edit_parts("a.xlsx", |_, text| text.replace(solid, gradient));
    assert_eq!(folder.render("a.xlsx --as picture"), [[RED, Some(0x000064)]]);
}

#[test]
fn a_text_box_on_an_ods_cell_is_not_its_value() {
    let folder = Folder::new();
    let wall = "<table-cell><p>1</p></table-cell>";
    let start = "<table-cell><frame><text-box><p>You are here</p></text-box></frame><p>P</p></table-cell>";
    let edge = format!("<table-row>{}</table-row>", wall.repeat(4));
    let rows = format!("{edge}<table-row>{wall}{start}<table-cell/>{wall}</table-row>{edge}");
    crate::costly::write_ods(&folder, &format!(r#"<table name="MAP">{rows}</table>"#));
    assert_reads(&folder.check("book.ods"), "start=B2 size=4x3");
}
