//! A small workbook with which anyone can test a spreadsheet program on each form and function that we rely on.
//!
//! Every check waits for a typed number, so a program that shows only stored results passes none.

use super::playback::SPIN_PIXELS;
use super::stage::{LINE_PIXELS, ScreenSpec, Stage, field};
use super::worksheet::{Anchor, FormulaSheet, TOP};
use crate::book::model::style::{prose, remark, title};
use crate::book::model::{Align, ENABLE_EDITING, SpinButton, Workbook};
use crate::book::{At, Naming, Rect};
use crate::expr::{Expr, Num, Text, num, text};
use crate::pixel::{COLOURS, Frame, Palette, Rgb, Size};
use crate::sink::FrameSpec;

/// The starter's name for `new`.
pub const NAME: &str = "selftest";
pub const FRAME_SHEET: &str = "Frame";
const MAX_NUMBER: usize = 999;
const NUMBER_CELL: At = At::new(2, 1);
const SCREEN_CORNER: At = At::new(3, 3);
const COLUMN_PIXELS: [u32; 3] = [380, 80, 34];
const COLOURS_ACROSS: usize = 8;
/// Enough rows that their look-up table gets a defined name.
const ROWS: usize = 250;
const WAITING: &str = "waiting";
const PASS: &str = "pass";
const FAIL: &str = "FAIL";

/// Each is true for any typed number `{n}`. `{multiples}` is a column of n, 2n, and so on to 250n.
const FUNCTION_CHECKS: [(&str, &str); 39] = [
    ("ABS", "ABS(-{n})={n}"),
    ("AND, OR and NOT", "AND({n}>0,NOT({n}<0),OR({n}<0,{n}>0))"),
    ("ATAN", "ABS(ATAN({n})+ATAN(1/{n})-1.5707963268)<0.000001"),
    ("ATAN2", "ABS(ATAN2(1,{n})-ATAN({n}))<0.000001"),
    ("CHAR and CODE", "CODE(CHAR(63+MOD({n},57)))=63+MOD({n},57)"),
    ("COUNTIF", "COUNTIF({multiples},7*{n})=1"),
    ("FIND, which minds case", "FIND(\"b\",{n}&\"Bb\")=LEN({n}&\"Bb\")"),
    (
        "FREQUENCY inside SUMPRODUCT",
        "SUMPRODUCT(FREQUENCY({multiples},{multiples})*FREQUENCY({multiples},{multiples}))=250",
    ),
    ("IF, which skips the other branch", "IF({n}>0,{n},1/0)={n}"),
    ("IFERROR", "IFERROR({n}/0,{n})={n}"),
    ("INDEX", "INDEX({multiples},3)=3*{n}"),
    ("INDEX, which drops a column's fraction", "INDEX(Screen,1,2.9)=MOD({n}+1,56)+1"),
    ("INT", "INT(-{n}-0.5)=-{n}-1"),
    ("ISERROR", "ISERROR(FIND(\"x\",{n}&\"\"))"),
    ("ISNUMBER", "ISNUMBER(FIND(\"x\",{n}&\"x\"))"),
    ("LARGE of an array inside SUMPRODUCT", "SUMPRODUCT(LARGE(({multiples}<5*{n})*{multiples},2))=3*{n}"),
    ("LEN", "LEN(1000+{n}&\"é\")=5"),
    ("LOWER, also of accents and Cyrillic", "FIND(\"aéж\"&{n},LOWER(\"AÉЖ\"&{n}))=1"),
    ("MATCH, exact", "MATCH(9*{n},{multiples},0)=9"),
    ("MATCH, in order", "MATCH(9.5*{n},{multiples},1)=9"),
    ("MAX", "MAX({multiples})=250*{n}"),
    ("MEDIAN", "MEDIAN(-1,5000,{n})={n}"),
    ("MID", "MID(\"ab\"&{n},3,9)={n}&\"\""),
    ("MIN", "MIN({multiples})={n}"),
    ("MOD of a negative number", "MOD(-{n},1000)=1000-{n}"),
    ("MOD of 15 digits", "MOD(2147483646*400000+{n},2147483647)=2147083647+{n}"),
    ("NOW", "NOW()>40000+{n}"),
    ("REPLACE", "REPLACE(\"abcd\",2,2,{n}&\"\")=\"a\"&{n}&\"d\""),
    ("REPT", "REPT({n}&\"a\",2)={n}&\"a\"&{n}&\"a\""),
    ("SIGN", "SIGN(-{n})=-1"),
    ("SMALL", "SMALL({multiples},4)=4*{n}"),
    ("SQRT", "SQRT({n}*{n})={n}"),
    ("SUBSTITUTE, which minds case", "LEN(SUBSTITUTE(\"aAa\"&1000+{n},\"a\",\"\"))=5"),
    ("SUM", "SUM({multiples})=31375*{n}"),
    ("SUMPRODUCT with operators", "SUMPRODUCT(((({multiples}-2*{n})^2)^0.5<{n}/2)*{multiples})=2*{n}"),
    ("TRIM", "TRIM(\" a  \"&{n}&\" \")=\"a \"&{n}"),
    ("UNICODE", "_xlfn.UNICODE(\"ж\"&{n})=1078"),
    ("VALUE", "VALUE(\"00\"&{n})={n}"),
    ("= of texts, which ignores case", "\"a\"&{n}=\"A\"&{n}"),
];

/// A screen with one cell for each colour.
fn size() -> Size {
    Size::new(COLOURS_ACROSS, COLOURS / COLOURS_ACROSS).expect("neither side is 0")
}

/// A frame as `life` writes one. Each cell but the last holds its colour's number.
pub fn frame(palette: &Palette) -> (FrameSpec, Frame) {
    let hidden = std::array::from_fn(|colour| Some(colour as u8).filter(|_| colour < COLOURS));
    let spec = FrameSpec { hidden: Some(hidden), ..FrameSpec::new(size(), palette.clone(), Naming::Single) };
    (spec, Frame::from_numbers(size(), Vec::from_iter(1..=COLOURS as u8)).expect("there is a cell for each"))
}

pub fn workbook(palette: &Palette) -> Workbook {
    let screen = ScreenSpec { size: size(), cell_pixels: Some(LINE_PIXELS as usize) };
    let mut stage = Stage::new("Self-test", screen, SCREEN_CORNER, (0, 0), palette);
    let typed = lay_out(&mut stage);
    let mut tables = FormulaSheet::new("Test tables", "The typed number, and columns of formulas that follow from it.");
    let is_usable = typed.at_least(1.0).and(&typed.at_most(MAX_NUMBER));
    let number = tables.put(At::new(1, 0), is_usable.then(typed.int(), 0.0), Anchor::Both);
    let mut data = FormulaSheet::new("Data", "Values for the checks to look up.");
    let mut checks = check_forms(&number, &mut tables, &mut data);
    let multiples = tables.field("multiple", ROWS).text;
    checks.extend(FUNCTION_CHECKS.map(|(name, test)| (name, test.replace("{multiples}", &multiples))));

    let mut failures = FormulaSheet::new("Failures", "The names of the checks that fail, joined line by line.");
    let mut failed = text("");
    for (index, (name, test)) in checks.iter().enumerate() {
        // Until a number is typed, no test is evaluated.
        let test = Expr::atom(test.replace("{n}", &number.text), false).flag().if_error(0.0);
        let result = number.is(0.0).choose(text(WAITING), test.is(1.0).choose(text(PASS), text(FAIL)));
        let result = show_check(&mut stage, index, name, result);
        failed =
            failures.row(index).put("so far", failed.and(result.is(FAIL).choose(text(format!("; {name}")), text(""))));
    }
    let has_failures = failed.length().above(0.0);
    let verdict = has_failures.choose(text("Some checks fail"), text(format!("All {} checks pass", checks.len())));
    let summary = number.is(0.0).choose(text("Waiting for a number"), verdict);
    stage.status(summary, vec![(has_failures, failed.mid(3.0, failed.length()))]);

    let shifts: Vec<Num> = (0..size().height()).map(|y| tables.cell("shift", y)).collect();
    stage.draw(|x, y| (&shifts[y] + x).modulo(COLOURS) + 1.0);
    stage.finish([], [tables, data, failures])
}

/// Lays out the sheet. Returns the typed number, or 0 if it is not a number.
fn lay_out(stage: &mut Stage) -> Num {
    let help =
        format!("{ENABLE_EDITING} Then type a number from 1 to {MAX_NUMBER} in the yellow cell, and press Enter.");
    let under_screen = At::new(stage.screen.last.row + 2, stage.screen.first.col);
    let ui = &mut stage.ui;
    ui.write(Rect::cell(At::default()), "Can this program run sheetcast's workbooks?", title());
    ui.write(Rect::cell(At::new(1, 0)), help, prose());
    let to_look_at = [
        "Two things are for your eyes:",
        "Above are 56 square cells, whose colours move with the number.",
        "The sheet Frame has the same colours, standing still.",
    ];
    for (down, line) in to_look_at.into_iter().enumerate() {
        ui.write(Rect::cell(under_screen.plus(down, 0)), line, remark());
    }
    ui.caption(At::new(NUMBER_CELL.row, 0), "Number", Align::Right);
    ui.format(Rect::cell(NUMBER_CELL), field().align(Align::Center));
    let sheet = &mut ui.worksheet;
    sheet.set_widths(0, COLUMN_PIXELS);
    sheet.frozen_rows = SCREEN_CORNER.row;
    let pixels = (SPIN_PIXELS.0, LINE_PIXELS);
    sheet.spin_button = Some(SpinButton { cell: NUMBER_CELL, first: 0, last: MAX_NUMBER as u64, step: 1, pixels });
    sheet.selection = Some(Rect::cell(NUMBER_CELL));
    ui.define_name("Number", Rect::cell(NUMBER_CELL)).typed_number(1, 1, 0.0)
}

/// Gives the cell that shows the `result`.
fn show_check(stage: &mut Stage, index: usize, name: &str, result: Text) -> Text {
    let at = At::new(SCREEN_CORNER.row, NUMBER_CELL.col).plus(index, 0);
    let ui = &mut stage.ui;
    ui.write(Rect::cell(At::new(at.row, 0)), name, prose().indent(1));
    for (word, fill) in [(PASS, 0xB7EBBE), (FAIL, 0xFFB4A8)] {
        ui.worksheet.colour_by_value(Rect::cell(at), word, Rgb::hex(fill));
    }
    ui.show(Rect::cell(at), result, prose().align(Align::Center))
}

/// Fills the working sheets, and gives the checks of how formulas and values are stored.
fn check_forms(number: &Num, tables: &mut FormulaSheet, data: &mut FormulaSheet) -> Vec<(&'static str, String)> {
    /// The length of a flipbook's longest text.
    const TEXT_LENGTH: usize = 32_000;
    /// With the three functions round each check, as deep and as long as any formula of a game.
    const DEPTH: usize = 58;
    const TERMS: usize = 300;
    let squares = data.list("squares", 0, [0.0, 1.0, 4.0, 9.0, 16.0]);
    let long_text = data.constant("long text", 1, "x".repeat(TEXT_LENGTH - 1) + "y").text;
    let digits = data.constant("digits as text", 2, " 007".into()).text;
    let blank = data.number(At::new(TOP + 1, 3), Anchor::Both).text;
    let (mut total, mut square) = (num(0.0), num(0.0));
    for index in 0..ROWS {
        let mut row = tables.row(index);
        let count = row.put("count", num(index + 1));
        let multiple = row.put("multiple", &count * number);
        total = row.put("total", total + multiple);
        square = row.put("square", squares.nth((&count + number).modulo(squares.height()) + 1.0));
        row.put("shift", (count - 1.0) * COLOURS_ACROSS + number);
    }
    vec![
        ("A shared formula, which moves down its column", format!("{}=31375*{{n}}", total.text)),
        ("A shared formula with a defined name", format!("{}=MOD({{n}},5)^2", square.text)),
        ("Formulas that name a sheet, cell by cell", "INDEX(Screen,7,8)=MOD({n}+55,56)+1".into()),
        ("A text of 32,000 characters", format!("MID({long_text},{TEXT_LENGTH},9)&{{n}}=\"y\"&{{n}}")),
        ("Spaces and digits that stay text", format!("{digits}&{{n}}=\" 007\"&{{n}}")),
        ("A blank, as 0 and as no text", format!("{blank}+{{n}}&{blank}={{n}}&\"\"")),
        ("Numbers in a frame's cells", format!("SUM({FRAME_SHEET}!$B$2:$I$8)*{{n}}=1540*{{n}}")),
        ("A deep formula", format!("{}{{n}}{}={{n}}", "ABS(".repeat(DEPTH), ")".repeat(DEPTH))),
        ("A long formula", format!("{}={TERMS}*{{n}}", ["{n}"; TERMS].join("+"))),
    ]
}
