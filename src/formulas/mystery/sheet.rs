//! The sheet that a pupil sees, and the teacher's copy of it.

use rust_xlsxwriter::{ConditionalFormatFormula, Format, FormatAlign, FormatBorder, Worksheet};

use super::completion::Completion;
use super::layout::{
    ANSWER_COLUMN, COLUMN_PIXELS, FIRST_ROW, FONT_POINTS, Layout, MARK_COLUMN, NUMBER_COLUMN, QUESTION_COLUMN, lines_of,
};
use super::marking;
use super::quiz::{Mystery, Question};
use super::spellings::minding_case;
use crate::author::sheets::colour_by_number;
use crate::book::{At, Rect, column_letters};
use crate::formulas::expr::{Num, Range, text};
use crate::formulas::page::{Anchor, Page};
use crate::sink::xlsx::ordinary::{self, ENABLE_EDITING, Typing, Written};
use crate::sink::xlsx::program::FormulaBook;

pub const LESSON_SHEET: &str = "Lesson";
const TITLE_PIXELS: u32 = 28;
const HELP_PIXELS: u32 = 40;
const RULE_COLOUR: &str = "#D5D5DA";
const FRAME_COLOUR: &str = "#55555F";
/// A tick for 1 and nothing for 0, spelt as LibreOffice saves it, so that saving is not taken for work.
const TICK_FORMAT: &str = "\\✓;;;";
const RIGHT_FILL: &str = "#B7EBBE";
const RIGHT_INK: &str = "#14692E";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    Lesson,
    /// The lesson with its answers typed in.
    Key,
}

/// What is written beside one answer's cell, and in it.
struct Entry {
    question: String,
    answer: Option<String>,
}

impl Entry {
    fn of(Question { text, answers }: &Question, version: Version) -> Self {
        let question = match &answers[1..] {
            others @ [_, ..] if version == Version::Key => format!("{text}\nAlso right: {}", others.join(" | ")),
            _ => text.clone(),
        };
        Self { question, answer: (version == Version::Key).then(|| answers[0].clone()) }
    }

    fn lines(&self) -> usize {
        lines_of(&self.question, QUESTION_COLUMN)
            .max(self.answer.as_ref().map_or(1, |answer| lines_of(answer, ANSWER_COLUMN)))
    }
}

fn lettering() -> Format {
    ordinary::plain().set_font_size(FONT_POINTS).set_align(FormatAlign::VerticalCenter)
}

pub fn write(book: &mut FormulaBook, mystery: &Mystery, version: Version) -> Written {
    let entries: Vec<Entry> = mystery.questions.iter().map(|question| Entry::of(question, version)).collect();
    let minds_case = minding_case(&mystery.questions).into_iter().map(|answers| answers.contains(&true));
    let case_numbers: Vec<String> =
        (1..).zip(minds_case).filter(|(_, minds)| *minds).map(|(number, _): (u32, _)| number.to_string()).collect();
    let Completion { mut decoys, needs_tip } = Completion::of(&mystery.questions, !case_numbers.is_empty());
    if version == Version::Key {
        decoys.clear();
    }
    let layout =
        Layout::new(mystery.picture.size(), &entries.iter().map(Entry::lines).collect::<Vec<_>>(), decoys.len());
    let mut page = Page::new(if version == Version::Key { "Key" } else { LESSON_SHEET }, "");
    put_heading(&mut page, version, needs_tip, &case_numbers);
    put_questions(&mut page, entries, &layout);

    let answers = Range { text: "Answers".into(), ..page.texts(layout.all_answers()) };
    let typed = layout
        .answers
        .iter()
        .map(|cells| answers.typed_verbatim((cells.first.row - layout.screen.first.row) as usize + 1, 1));
    let marking = marking::of(&mystery.questions, typed.collect(), mystery.seed);
    put_marks(&mut page, &marking.marks, &layout);
    for screen in layout.screens() {
        put_picture(&mut page, mystery, &marking.marks, screen);
    }
    let status = At::new(0, ANSWER_COLUMN);
    page.format(Rect::cell(status), ordinary::title().set_align(FormatAlign::Center).set_font_color(RIGHT_INK));
    page.put(status, marking.score.spelt().and(text(&*format!(" of {}", mystery.questions.len()))), Anchor::Both);

    for (name, cells) in [("Answers", layout.all_answers()), ("Screen", layout.screen), ("Status", Rect::cell(status))]
    {
        book.workbook.define_name(name, &format!("={}", page.reference(cells, Anchor::Both)))?;
    }
    let sheet = page.write(book)?;
    size_cells(sheet, &layout)?;
    for screen in layout.screens() {
        colour_by_number(sheet, screen, &mystery.palette, true)?;
    }
    turn_right_answers_green(sheet, layout.all_answers())?;
    if version == Version::Lesson {
        sheet.hidden_texts(At::new(FIRST_ROW, ANSWER_COLUMN), decoys)?;
        sheet.protect();
    }
    for page in marking.pages {
        page.write(book)?.protect().set_hidden(true);
    }
    Ok(())
}

/// `case_numbers` are those of the questions in which case counts.
fn put_heading(page: &mut Page, version: Version, needs_tip: bool, case_numbers: &[String]) {
    const MAX_LISTED: usize = 6;
    let (title, help) = match version {
        Version::Lesson => (
            "Mystery picture",
            format!(
                "{ENABLE_EDITING} Type each answer in its yellow cell, and each right one shows more of the picture."
            ),
        ),
        Version::Key => {
            ("Mystery picture: the teacher's key", "Keep this file to yourself, and hand out the lesson.".into())
        }
    };
    let case_tip = match case_numbers.len() {
        0 => String::new(),
        1..=MAX_LISTED => format!("Capitals count in {}. ", case_numbers.join(", ")),
        _ => "Capitals count in some answers. ".into(),
    };
    let has_tip = needs_tip && version == Version::Lesson;
    let tip = if has_tip { "If the cell shows more than you typed, press Delete before Enter." } else { "" };
    page.format(Rect::cell(At::default()), ordinary::title().set_indent(1));
    page.set(At::default(), title.to_owned());
    let help_cells = Rect::sized(At::new(1, 0), MARK_COLUMN as usize + 1, 1);
    page.merge(help_cells, ordinary::remark().set_indent(1).set_text_wrap().set_font_size(9));
    page.set(help_cells.first, format!("{help} {case_tip}{tip}").trim_end().to_owned());
}

fn put_questions(page: &mut Page, entries: Vec<Entry>, layout: &Layout) {
    let ruled = lettering().set_border_bottom(FormatBorder::Thin).set_border_bottom_color(RULE_COLOUR);
    // As text, or `5/12` would become a date and `=1+1` a formula.
    let as_text =
        |format: Format| format.set_num_format("@").set_text_wrap().set_align(FormatAlign::Left).set_indent(1);
    let field = lettering().set_background_color("#FFF4B0").set_border(FormatBorder::Thin).set_border_color("#D1A62A");
    for (index, Entry { question, answer }) in entries.into_iter().enumerate() {
        let [number_cells, question_cells] = [NUMBER_COLUMN, QUESTION_COLUMN].map(|col| layout.beside(index, col));
        page.merge(number_cells, ruled.clone().set_align(FormatAlign::Right).set_font_color("#77777F"));
        page.set(number_cells.first, (index + 1) as f64);
        page.merge(question_cells, as_text(ruled.clone()));
        page.set(question_cells.first, question);
        page.merge(layout.answers[index], as_text(field.clone()).set_unlocked());
        if let Some(answer) = answer {
            page.set(layout.answers[index].first, answer);
        }
    }
}

/// A tick beside each right answer. It serves those who cannot tell green from yellow, and gives the rule for the green
/// a cell on its own sheet.
fn put_marks(page: &mut Page, marks: &[Num], layout: &Layout) {
    let tick =
        lettering().set_num_format(TICK_FORMAT).set_bold().set_font_color(RIGHT_INK).set_align(FormatAlign::Center);
    for (index, mark) in marks.iter().enumerate() {
        let cells = layout.beside(index, MARK_COLUMN);
        page.merge(cells, tick.clone());
        page.put(cells.first, mark.clone(), Anchor::Both);
    }
}

fn put_picture(page: &mut Page, mystery: &Mystery, marks: &[Num], screen: Rect) {
    let line = |is_drawn: bool| if is_drawn { FormatBorder::Thin } else { FormatBorder::None };
    let hidden = ordinary::plain().set_num_format(";;;").set_font_size(1);
    page.format(screen, hidden.clone());
    for at in screen.outline() {
        let framed = (hidden.clone().set_border_color(FRAME_COLOUR))
            .set_border_top(line(at.row == screen.first.row))
            .set_border_bottom(line(at.row == screen.last.row))
            .set_border_left(line(at.col == screen.first.col))
            .set_border_right(line(at.col == screen.last.col));
        page.format(Rect::cell(at), framed);
    }
    for ((at, &colour), question) in screen.places().zip(mystery.picture.pixels()).zip(mystery.shares()) {
        page.put(at, &marks[question] * f64::from(colour), Anchor::Neither);
    }
}

fn turn_right_answers_green(sheet: &mut Worksheet, answers: Rect) -> Written {
    let has_tick = format!("=${}{}=1", column_letters(MARK_COLUMN), answers.first.row + 1);
    let green = Format::new().set_background_color(RIGHT_FILL);
    sheet.rule(answers, &ConditionalFormatFormula::new().set_rule(&*has_tick).set_format(green))
}

fn size_cells(sheet: &mut Worksheet, layout: &Layout) -> Written {
    let last = layout.last_cell();
    sheet.square_cells(Rect { first: layout.screen.first, last }, layout.cell_pixels)?;
    for (col, pixels) in (0..).zip(COLUMN_PIXELS) {
        sheet.set_column_width_pixels(col, pixels)?;
    }
    sheet.set_row_height_pixels(0, TITLE_PIXELS)?.set_row_height_pixels(1, HELP_PIXELS)?;
    let Rect { first, last: end } = layout.answers[0];
    sheet.set_screen_gridlines(false).set_selection(first.row, first.col as u16, end.row, end.col as u16)?;
    if layout.needs_scrolling() {
        sheet.set_freeze_panes(FIRST_ROW, 0)?;
    }
    sheet.set_landscape().set_print_fit_to_pages(1, 0).set_print_area(0, 0, last.row, last.col as u16).map(drop)
}
