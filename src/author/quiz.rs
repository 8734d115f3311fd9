//! A table of questions to fill in, for a mystery picture.

use rust_xlsxwriter::{FormatAlign, FormatBorder, IgnoreError, Workbook};

use crate::book::{At, Rect};
use crate::limits;
use crate::sink::xlsx::ordinary::{ENABLE_EDITING, Typing, Written, plain, remark};

/// Between them they show a number, a fraction, a word and alternatives.
const EXAMPLES: [(&str, &str); 12] = [
    ("What is 7 × 8?", "56"),
    ("What is 5,000 + 15?", "5015"),
    ("Write 6/8 in its lowest terms.", "3/4"),
    ("What is a tenth of 25?", "2.5"),
    ("How many sides has a hexagon?", "6|six"),
    ("What is 1/4 + 1/6?", "5/12"),
    ("Which planet is nearest to the Sun?", "Mercury"),
    ("What do you get if you mix black paint with white?", "grey|gray"),
    ("At how many degrees Celsius does water freeze?", "0|zero"),
    ("Shorten \"it is\" to one word.", "it's"),
    ("What is the French word for summer?", "été"),
    ("Which is the largest ocean?", "Pacific|the Pacific|Pacific Ocean|the Pacific Ocean"),
];
const HELP: [&str; 7] = [
    ENABLE_EDITING,
    "Type your own questions over these: from 1 to 100.",
    "Put | between answers that are all right.",
    "Spaces at the ends do not matter, and seldom do capitals.",
    "These cells are text, so 5/12 does not become a date.",
    "Then open it in sheetcast.html with a picture, or run:",
    "sheetcast mystery picture.png --questions quiz.xlsx",
];
const COLUMN_PIXELS: [u32; 4] = [430, 340, 20, 380];

pub fn starter(workbook: &mut Workbook) -> Written {
    let sheet = workbook.add_worksheet().set_name("Quiz")?;
    for (col, pixels) in (0..).zip(COLUMN_PIXELS) {
        sheet.set_column_width_pixels(col, pixels)?;
    }
    sheet.headings(At::default(), &["Question", "Answer"])?;
    let field = (plain().set_num_format("@").set_text_wrap().set_align(FormatAlign::VerticalCenter))
        .set_background_color("#FFF9E0")
        .set_border(FormatBorder::Thin)
        .set_border_color("#DDD6B8");
    for index in 0..limits::QUESTIONS {
        let (question, answer) = EXAMPLES.get(index).copied().unwrap_or_default();
        let at = At::new(1, 0).plus(index, 0);
        sheet.text(at, question, &field)?;
        sheet.text(at.plus(0, 1), answer, &field)?;
    }
    sheet.ignore(Rect::sized(At::new(1, 0), 2, limits::QUESTIONS), IgnoreError::NumberStoredAsText)?;
    for (row, line) in (1..).zip(HELP) {
        sheet.text(At::new(row, 3), line, &remark())?;
    }
    sheet.set_screen_gridlines(false).set_landscape().set_print_fit_to_pages(1, 0).set_freeze_panes(1, 0).map(drop)
}
