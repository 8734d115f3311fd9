//! The sheet that a pupil sees, and the teacher's copy of it.

use super::completion;
use super::layout::{
    ANSWER_COLUMN, COLUMN_PIXELS, FIRST_ROW, FONT_POINTS, Layout, MARK_COLUMN, NUMBER_COLUMN, QUESTION_COLUMN, lines_of,
};
use super::marking;
use crate::book::model::style::{plain, remark, title, unseen};
use crate::book::model::{Align, Border, Condition, ENABLE_EDITING, Rule, Side, Style, Workbook, Worksheet};
use crate::book::package::Visibility;
use crate::book::{At, Rect, column_letters};
use crate::expr::Num;
use crate::formulas::worksheet::{Anchor, FormulaSheet};
use crate::pixel::Rgb;
use crate::quiz::{Mystery, Question, case_sensitivity};
use crate::templates::sheets::colour_by_number;

pub const LESSON_SHEET: &str = "Lesson";
const TITLE_PIXELS: u32 = 28;
const HELP_PIXELS: u32 = 40;
const RULE_COLOUR: Rgb = Rgb::hex(0xD5D5DA);
const FRAME_COLOUR: Rgb = Rgb::hex(0x55555F);
/// A tick for 1 and nothing for 0, written as LibreOffice saves it, so that a save does not look like an edit.
const TICK_FORMAT: &str = "\\✓;;;";
const RIGHT_FILL: Rgb = Rgb::hex(0xB7EBBE);
const RIGHT_INK: Rgb = Rgb::hex(0x14692E);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    Lesson,
    /// The lesson with its answers typed in.
    Key,
}

/// The text of one question, and of its answer cell.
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

fn body_style() -> Style {
    plain().font_size(FONT_POINTS).align(Align::VerticalCenter)
}

pub fn workbook(mystery: &Mystery, version: Version) -> Workbook {
    let entries: Vec<Entry> = mystery.questions.iter().map(|question| Entry::of(question, version)).collect();
    let minds_case = case_sensitivity(&mystery.questions);
    let case_sensitive = (0..minds_case.len()).filter(|&index| minds_case[index].contains(&true));
    let case_numbers: Vec<String> = case_sensitive.map(|index| (index + 1).to_string()).collect();
    let is_lesson = version == Version::Lesson;
    let decoys = if is_lesson { completion::decoys(!case_numbers.is_empty()) } else { vec![] };
    let has_tip = is_lesson && completion::needs_tip(&mystery.questions, &decoys);
    let layout =
        Layout::new(mystery.picture.size(), &entries.iter().map(Entry::lines).collect::<Vec<_>>(), decoys.len());
    let mut sheet = FormulaSheet::new(if is_lesson { LESSON_SHEET } else { "Key" }, "");
    put_heading(&mut sheet, version, has_tip, &case_numbers);
    put_questions(&mut sheet, entries, &layout);

    let answers = sheet.define_name("Answers", layout.all_answers());
    let typed = layout
        .answers
        .iter()
        .map(|cells| answers.typed_verbatim((cells.first.row - layout.screen.first.row) as usize + 1, 1));
    let marking = marking::of(&mystery.questions, typed.collect(), mystery.seed);
    put_marks(&mut sheet, &marking.marks, &layout);
    for screen in layout.screens() {
        put_picture(&mut sheet, mystery, &marking.marks, screen);
    }
    let status = Rect::cell(At::new(0, ANSWER_COLUMN));
    let score = marking.score.to_text().and(format!(" of {}", mystery.questions.len()));
    sheet.show(status, score, title().align(Align::Center).font_colour(RIGHT_INK));
    sheet.define_name("Screen", layout.screen);
    sheet.define_name("Status", status);

    let names = std::mem::take(&mut sheet.defined_names);
    let mut sheet = sheet.finish();
    size_cells(&mut sheet, &layout);
    for screen in layout.screens() {
        colour_by_number(&mut sheet, screen, &mystery.palette, true);
    }
    let range = layout.all_answers();
    let has_tick = Condition::formula(format!("=${}{}=1", column_letters(MARK_COLUMN), range.first.row + 1));
    sheet.rules.push(Rule { range, condition: has_tick, fill: Some(RIGHT_FILL), font_colour: None });
    sheet.put_hidden_lines(At::new(FIRST_ROW, ANSWER_COLUMN), decoys);
    sheet.is_protected = is_lesson;
    let working = marking.sheets.into_iter().map(|sheet| Worksheet {
        visibility: Visibility::Hidden,
        is_protected: true,
        ..sheet.finish()
    });
    Workbook { sheets: [sheet].into_iter().chain(working).collect(), names, hides_headings: true }
}

/// `case_numbers` are the numbers of the case-sensitive questions.
fn put_heading(sheet: &mut FormulaSheet, version: Version, has_tip: bool, case_numbers: &[String]) {
    const MAX_LISTED: usize = 6;
    let (heading, help) = match version {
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
    let tip = if has_tip { "If the cell shows more than you typed, press Delete before Enter." } else { "" };
    sheet.write(Rect::cell(At::default()), heading, title().indent(1));
    let help_cells = Rect::sized(At::new(1, 0), MARK_COLUMN as usize + 1, 1);
    sheet.write(help_cells, format!("{help} {case_tip}{tip}").trim_end(), remark().indent(1).wrapped().font_size(9));
}

fn put_questions(sheet: &mut FormulaSheet, entries: Vec<Entry>, layout: &Layout) {
    let ruled = body_style().border(Side::Bottom, Some((Border::Thin, RULE_COLOUR)));
    // As text, or `5/12` would become a date and `=1+1` a formula.
    let as_text = |format: Style| format.number_format("@").wrapped().align(Align::Left).indent(1);
    let field = body_style().fill(Rgb::hex(0xFFF4B0)).boxed(Rgb::hex(0xD1A62A));
    for (index, Entry { question, answer }) in entries.into_iter().enumerate() {
        let [number_cells, question_cells] = [NUMBER_COLUMN, QUESTION_COLUMN].map(|col| layout.beside(index, col));
        sheet.write(number_cells, (index + 1) as f64, ruled.align(Align::Right).font_colour(Rgb::hex(0x77777F)));
        sheet.write(question_cells, question, as_text(ruled));
        sheet.merge(layout.answers[index], as_text(field).unlocked());
        if let Some(answer) = answer {
            sheet.set(layout.answers[index].first, answer);
        }
    }
}

/// A tick beside each right answer. It helps those who cannot tell green from yellow, and gives the green conditional
/// format a cell to test on its own sheet.
fn put_marks(sheet: &mut FormulaSheet, marks: &[Num], layout: &Layout) {
    let tick = body_style().number_format(TICK_FORMAT).bold().font_colour(RIGHT_INK).align(Align::Center);
    for (index, mark) in marks.iter().enumerate() {
        sheet.show(layout.beside(index, MARK_COLUMN), mark.clone(), tick);
    }
}

fn put_picture(sheet: &mut FormulaSheet, mystery: &Mystery, marks: &[Num], screen: Rect) {
    let line = |is_drawn: bool| is_drawn.then_some((Border::Thin, FRAME_COLOUR));
    sheet.format(screen, unseen());
    for at in screen.outline() {
        let framed = unseen()
            .border(Side::Top, line(at.row == screen.first.row))
            .border(Side::Bottom, line(at.row == screen.last.row))
            .border(Side::Left, line(at.col == screen.first.col))
            .border(Side::Right, line(at.col == screen.last.col));
        sheet.format(Rect::cell(at), framed);
    }
    for ((at, &colour), question) in screen.places().zip(mystery.picture.pixels()).zip(mystery.shares()) {
        sheet.put(at, &marks[question] * f64::from(colour), Anchor::Neither);
    }
}

fn size_cells(sheet: &mut Worksheet, layout: &Layout) {
    let last = layout.last_cell();
    sheet.square_cells(Rect { first: layout.screen.first, last }, layout.cell_pixels);
    sheet.set_widths(0, COLUMN_PIXELS);
    sheet.row_heights.extend([(0, TITLE_PIXELS), (1, HELP_PIXELS)]);
    (sheet.hides_grid_lines, sheet.selection) = (true, Some(layout.answers[0]));
    sheet.frozen_rows = if layout.needs_scrolling() { FIRST_ROW } else { 0 };
    sheet.print_landscape(0);
    sheet.print.area = Some(Rect { first: At::default(), last });
}
