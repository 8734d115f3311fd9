//! A table of questions to fill in, for a lesson.

use super::sheets;
use crate::book::model::style::remark;
use crate::book::model::{Align, ENABLE_EDITING, Workbook, Worksheet};
use crate::book::{At, Rect};
use crate::util::limits;

/// The examples cover a number, a fraction, a word and alternatives.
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
/// By the index of its question.
const HINTS: [(usize, &str); 2] = [(2, "Divide the top and the bottom by 2."), (5, "Write both in twelfths first.")];
const HELP: [&str; 9] = [
    ENABLE_EDITING,
    "Type your own questions over these: from 1 to 100.",
    "Put | between answers that are all right.",
    "Spaces at the ends do not matter, and seldom do capitals.",
    "These cells are text, so 5/12 does not become a date.",
    "A hint shows after a wrong answer.",
    "{a=2..9} × {b=2..9} with the answer {a*b} draws its own numbers.",
    "Then open it in sheetcast.html with a picture, or run:",
    "sheetcast mystery picture.png --questions quiz.xlsx",
];
const COLUMN_PIXELS: [u32; 5] = [360, 230, 220, 20, 420];

pub fn starter() -> Workbook {
    let mut sheet =
        Worksheet { hides_grid_lines: true, ..Worksheet::with_headers("Quiz", &["Question", "Answer", "Hint"]) };
    sheet.set_widths(0, COLUMN_PIXELS);
    let field = sheets::field().number_format("@").wrapped().align(Align::VerticalCenter);
    let rows = Rect::sized(At::new(1, 0), 3, limits::QUESTIONS);
    let hint = |index: usize| HINTS.iter().find(|hint| hint.0 == index).map_or("", |hint| hint.1);
    let texts = (0..).zip(EXAMPLES).flat_map(|(index, (question, answer))| [question, answer, hint(index)]);
    let texts = texts.chain(std::iter::repeat(""));
    for (at, text) in rows.places().zip(texts) {
        sheet.put(at, text, field);
    }
    sheet.ignores_numbers_as_text = Some(rows);
    sheet.put_lines(At::new(1, 4), HELP, remark());
    sheet.print_landscape(0);
    Workbook::of([sheet])
}
