//! The sheet that a pupil sees, and the teacher's copy of it.

use super::layout::{
    ANSWER_COLUMN, COLUMN_PIXELS, FIRST_ROW, FONT_POINTS, Layout, MARK_COLUMN, NUMBER_COLUMN, QUESTION_COLUMN, lines_in,
};
use super::marking::{self, Mark};
use crate::book::model::style::{plain, remark, title, unseen};
use crate::book::model::wrapping::lines_of;
use crate::book::model::{
    Align, Border, Condition, ENABLE_EDITING, Rule, Side, Style, Validation, Workbook, Worksheet,
};
use crate::book::package::Visibility;
use crate::book::{At, Rect, column_letters};
use crate::engine::game::question::Question;
use crate::expr::text;
use crate::formulas::answer_decoys;
use crate::formulas::worksheet::{Anchor, FormulaSheet};
use crate::pixel::Rgb;
use crate::quiz::{Item, Mystery, secret_rng};
use crate::templates::sheets::colour_by_number;
use crate::util::random::Rng;

pub const LESSON_SHEET: &str = "Lesson";
const TITLE_POINTS: u8 = 13;
const TITLE_PIXELS: u32 = 30;
const NAME_PIXELS: u32 = 22;
const HELP_PIXELS: u32 = 40;
const RULE_COLOUR: Rgb = Rgb::hex(0xD5D5DA);
const FRAME_COLOUR: Rgb = Rgb::hex(0x55555F);
/// A tick for 1, a cross for −1 and nothing for 0, written as LibreOffice saves it, so that a save does not look like an edit.
const SIGN_FORMAT: &str = "\\✓;\\✗;;";
const RIGHT_FILL: Rgb = Rgb::hex(0xB7EBBE);
const RIGHT_INK: Rgb = Rgb::hex(0x14692E);
const WRONG_FILL: Rgb = Rgb::hex(0xFFD9D2);
const WRONG_INK: Rgb = Rgb::hex(0xB3261A);
const HINT_LEAD: &str = "Hint: ";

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
    hint_lines: usize,
}

impl Entry {
    fn of(Question { text, answers, hint }: &Question, version: Version) -> Self {
        let hint = if hint.is_empty() { None } else { Some(format!("{HINT_LEAD}{hint}")) };
        if version == Version::Lesson {
            let hint_lines = hint.map_or(0, |hint| lines_in(QUESTION_COLUMN, &hint));
            return Self { question: text.clone(), answer: None, hint_lines };
        }
        let others = (answers.len() > 1).then(|| format!("Also right: {}", answers[1..].join(" | ")));
        let lines: Vec<String> = [text.clone()].into_iter().chain(others).chain(hint).collect();
        Self { question: lines.join("\n"), answer: Some(answers[0].clone()), hint_lines: 0 }
    }

    fn lines(&self) -> [usize; 2] {
        let answer_lines = self.answer.as_ref().map_or(1, |answer| lines_in(ANSWER_COLUMN, answer));
        [lines_in(QUESTION_COLUMN, &self.question).max(answer_lines), self.hint_lines]
    }
}

fn body_style() -> Style {
    plain().font_size(FONT_POINTS).align(Align::VerticalCenter)
}

/// As text, or `5/12` would become a date and `=1+1` a formula.
fn text_style() -> Style {
    body_style().number_format("@").wrapped().align(Align::Left).indent(1)
}

fn ruled(style: Style) -> Style {
    style.border(Side::Bottom, Some((Border::Thin, RULE_COLOUR)))
}

pub fn workbook(mystery: &Mystery<'_>, version: Version) -> Workbook {
    let items = mystery.items;
    let entries: Vec<Entry> = items.iter().map(|item| Entry::of(&item.question, version)).collect();
    let case_sensitive = (1..).zip(items).filter(|(_, item)| item.accepted.normaliser.keeps_case);
    let case_numbers: Vec<String> = case_sensitive.map(|(number, _): (usize, _)| number.to_string()).collect();
    let is_lesson = version == Version::Lesson;
    let decoys = if is_lesson { answer_decoys::decoys(!case_numbers.is_empty()) } else { vec![] };
    let has_tip = is_lesson && answer_decoys::needs_tip(items, &decoys);
    let layout =
        Layout::new(mystery.picture.size(), &entries.iter().map(Entry::lines).collect::<Vec<_>>(), decoys.len());
    let mut sheet = FormulaSheet::new(if is_lesson { LESSON_SHEET } else { "Key" }, "");
    put_heading(&mut sheet, mystery, version, has_tip, &case_numbers);
    put_questions(&mut sheet, entries, &layout);
    if is_lesson {
        put_lists(&mut sheet, items, &layout);
    }

    let answers = sheet.define_name("Answers", layout.all_answers());
    let typed = layout
        .answers
        .iter()
        .map(|cells| answers.typed_verbatim((cells.first.row - layout.screen.first.row) as usize + 1, 1));
    let mut rng = secret_rng(items, mystery.seed);
    let marking = marking::of(items, typed.collect(), &mut rng);
    put_marks(&mut sheet, &marking.marks, &layout);
    put_picture(&mut sheet, mystery, &marking.marks, &layout, &mut rng);
    let status = Rect::cell(At::new(0, ANSWER_COLUMN));
    let score = marking.score.to_text().and(format!(" of {}", items.len()));
    sheet.show(status, score, title().align(Align::Center).font_colour(RIGHT_INK));
    sheet.define_name("Screen", layout.screen);
    sheet.define_name("Status", status);

    let names = std::mem::take(&mut sheet.defined_names);
    let mut sheet = sheet.finish();
    size_cells(&mut sheet, &layout);
    for screen in layout.screens() {
        colour_by_number(&mut sheet, screen, mystery.palette, true);
    }
    colour_by_marks(&mut sheet, layout.all_answers());
    sheet.put_hidden_lines(At::new(FIRST_ROW, ANSWER_COLUMN), decoys);
    sheet.is_protected = is_lesson;
    let visibility = if is_lesson { Visibility::VeryHidden } else { Visibility::Hidden };
    let working =
        marking.sheets.into_iter().map(|sheet| Worksheet { visibility, is_protected: true, ..sheet.finish() });
    Workbook { sheets: [sheet].into_iter().chain(working).collect(), names, hides_headings: true }
}

/// `case_numbers` are the numbers of the case-sensitive questions.
fn put_heading(
    sheet: &mut FormulaSheet,
    mystery: &Mystery<'_>,
    version: Version,
    has_tip: bool,
    case_numbers: &[String],
) {
    const MAX_LISTED: usize = 6;
    let heading = mystery.title.unwrap_or("Mystery picture");
    let (heading, help) = match version {
        Version::Lesson => (
            heading.to_owned(),
            format!(
                "{ENABLE_EDITING} Type each answer in its yellow cell, and each right one shows more of the picture."
            ),
        ),
        Version::Key => {
            (format!("{heading}: the teacher's key"), "Keep this file to yourself, and hand out the lesson.".into())
        }
    };
    let case_tip = match case_numbers.len() {
        0 => String::new(),
        1..=MAX_LISTED => format!("Capitals count in {}. ", case_numbers.join(", ")),
        _ => "Capitals count in some answers. ".into(),
    };
    let tip = if has_tip { answer_decoys::TIP } else { "" };
    let title_cells = Rect::sized(At::default(), ANSWER_COLUMN as usize, 1);
    let title_pixels = COLUMN_PIXELS[..ANSWER_COLUMN as usize].iter().sum::<u32>() as usize;
    // A long title takes two lines of smaller letters.
    let is_long = lines_of(&heading, title_pixels, TITLE_POINTS + 2) > 1;
    sheet.write(title_cells, heading, title().indent(1).wrapped().font_size(if is_long { 9 } else { TITLE_POINTS }));
    if version == Version::Lesson {
        let name = Rect::cell(At::new(1, QUESTION_COLUMN));
        let line = text_style().unlocked().border(Side::Bottom, Some((Border::Thin, FRAME_COLOUR)));
        sheet.write(Rect::cell(At::new(1, NUMBER_COLUMN)), "Name", remark().align(Align::Right));
        sheet.write(name, mystery.pupil.unwrap_or_default(), line);
        sheet.define_name("Pupil", name);
    }
    let help_cells = Rect::sized(At::new(FIRST_ROW - 1, 0), MARK_COLUMN as usize + 1, 1);
    sheet.write(help_cells, format!("{help} {case_tip}{tip}").trim_end(), remark().indent(1).wrapped().font_size(9));
}

fn put_questions(sheet: &mut FormulaSheet, entries: Vec<Entry>, layout: &Layout) {
    let field = text_style().fill(Rgb::hex(0xFFF4B0)).boxed(Rgb::hex(0xD1A62A)).unlocked();
    let number_style = ruled(body_style()).align(Align::Right).font_colour(Rgb::hex(0x77777F));
    for (index, Entry { question, answer, .. }) in entries.into_iter().enumerate() {
        let (cells, hint_cells) = layout.question_and_hint(index);
        sheet.write(layout.beside(index, NUMBER_COLUMN), (index + 1) as f64, number_style);
        sheet.write(cells, question, if hint_cells.is_some() { text_style() } else { ruled(text_style()) });
        sheet.merge(layout.answers[index], field);
        if let Some(answer) = answer {
            sheet.set(layout.answers[index].first, answer);
        }
    }
}

/// Gives each multiple-choice question a drop-down list. Its entries are beside the decoys, in their hidden rows.
fn put_lists(sheet: &mut FormulaSheet, items: &[Item], layout: &Layout) {
    let mut next = At::new(FIRST_ROW, QUESTION_COLUMN);
    for (list, &answer) in items.iter().zip(&layout.answers).filter_map(|(item, cells)| Some((item.list()?, cells))) {
        let cells = Rect::sized(next, 1, list.len());
        if cells.last.row >= layout.screen.first.row {
            return;
        }
        cells.places().zip(list).for_each(|(at, entry)| sheet.set(at, entry));
        sheet.worksheet.validations.push((answer, Validation::Offered(cells)));
        next = cells.last.plus(1, 0);
    }
}

/// A tick or a cross beside each answer, and a hint under a question that was answered wrongly. The signs help those
/// who cannot tell green from red, and give the conditional formats a cell to test on their own sheet.
fn put_marks(sheet: &mut FormulaSheet, marks: &[Mark], layout: &Layout) {
    let sign_style = body_style().number_format(SIGN_FORMAT).bold().font_colour(RIGHT_INK).align(Align::Center);
    let hint_style = ruled(remark().wrapped().align(Align::Left).align(Align::Top).indent(1).font_colour(WRONG_INK));
    for (index, mark) in marks.iter().enumerate() {
        let sign = sheet.show(layout.beside(index, MARK_COLUMN), mark.sign.clone(), sign_style);
        if let (_, Some(cells)) = layout.question_and_hint(index) {
            sheet.show(cells, sign.below(0.0).choose(text(HINT_LEAD).and(&mark.hint), text("")), hint_style);
        }
    }
}

fn colour_by_marks(sheet: &mut Worksheet, answers: Rect) {
    let signs = Rect::sized(At::new(answers.first.row, MARK_COLUMN), 1, answers.height());
    let is = |sign: i32| Condition::formula(format!("=${}{}={sign}", column_letters(MARK_COLUMN), signs.first.row + 1));
    for (sign, fill) in [(1, RIGHT_FILL), (-1, WRONG_FILL)] {
        sheet.rules.push(Rule { range: answers, condition: is(sign), fill: Some(fill), font_colour: None });
    }
    sheet.rules.push(Rule { range: signs, condition: is(-1), fill: None, font_colour: Some(WRONG_INK) });
}

fn put_picture(sheet: &mut FormulaSheet, mystery: &Mystery<'_>, marks: &[Mark], layout: &Layout, rng: &mut Rng) {
    let colours = mystery.palette.colours().len() as u64 + 1;
    let shares = mystery.shares(rng);
    let mut pixels = vec![];
    for ((at, &colour), question) in layout.screen.places().zip(mystery.picture.pixels()).zip(shares) {
        pixels.push(sheet.put(at, marks[question].reveal(colour, colours, rng), Anchor::Neither));
    }
    for screen in layout.screens() {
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
        for (at, pixel) in screen.places().zip(&pixels).filter(|_| screen != layout.screen) {
            sheet.put(at, pixel.clone(), Anchor::Neither);
        }
    }
}

fn size_cells(sheet: &mut Worksheet, layout: &Layout) {
    let last = layout.last_cell();
    sheet.square_cells(Rect { first: layout.screen.first, last }, layout.cell_pixels);
    sheet.set_widths(0, COLUMN_PIXELS);
    sheet.row_heights.extend([(0, TITLE_PIXELS), (1, NAME_PIXELS), (2, HELP_PIXELS)]);
    (sheet.hides_grid_lines, sheet.selection) = (true, Some(layout.answers[0]));
    sheet.frozen_rows = if layout.needs_scrolling() { FIRST_ROW } else { 0 };
    sheet.print_landscape(0);
    sheet.print.area = Some(Rect { first: At::default(), last });
}
