//! One question and its answer, as the teacher meant them and not as a spreadsheet may have changed them.

use super::table::Columns;
use crate::book::{At, Cell, Format, NumberStyle, Origin, Sheet};
use crate::formulas::mystery::Question;
use crate::load::reading::named_range;
use crate::problem::{Findings, Result, quoted};

/// A longer question would fill the pupil's window.
const LONGEST_QUESTION: usize = 1000;
/// Each character takes a column of formulas.
const LONGEST_ANSWER: usize = 100;
const MOST_ALTERNATIVES: usize = 20;
/// A spreadsheet shows no more digits than this; past them is only the noise of its sums.
const SHOWN_DIGITS: usize = 15;
/// Nobody means a pupil to type this many decimals.
const TOO_MANY_DECIMALS: usize = 10;
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const RETYPE: &str = "format the cell as Text and type it again, or type an apostrophe first, as in '5/12";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Question,
    Answer,
}

pub fn question(
    sheet: &Sheet,
    row: u32,
    columns: &Columns,
    format: Format,
    findings: &mut Findings,
) -> Result<Question> {
    let [question_at, answer_at] = [columns.question, columns.answer].map(|col| At::new(row, col));
    let mut cells = Cells { sheet, format, findings };
    let text = match sheet.get(question_at).and_then(|cell| sum_as_typed(sheet, cell)) {
        Some(sum) => sum,
        None => cells.text(question_at, Part::Question)?,
    };
    if text.is_empty() {
        return Err(sheet.wrong(
            question_at,
            "this answer has no question",
            "type the question, or clear the whole row",
        ));
    }
    if text.chars().count() > LONGEST_QUESTION {
        let limit = format!("{LONGEST_QUESTION} characters");
        return Err(sheet.place().cell(question_at).too_large("this question", limit, "shorten it"));
    }
    let answers = cells.answers(answer_at)?;
    if answers.is_empty() {
        let cause = format!("the question {} has no answer", quoted(&text));
        return Err(sheet.wrong(answer_at, cause, "type its answer, or clear the whole row"));
    }
    Ok(Question { text, answers })
}

/// A question such as `=7*8` became a formula when it was typed, and its result would give the answer away.
fn sum_as_typed(sheet: &Sheet, cell: &Cell) -> Option<String> {
    let is_bare_sum = |formula: &&str| !formula.contains(|c: char| c.is_alphabetic() || c == '"');
    sheet.formula(cell.at).filter(is_bare_sum).map(|formula| format!("={formula}"))
}

struct Cells<'a> {
    sheet: &'a Sheet,
    format: Format,
    findings: &'a mut Findings,
}

impl Cells<'_> {
    fn note(&mut self, at: At, note: String) {
        self.findings.note(format!("{}: {note}", named_range(self.sheet, at)));
    }

    fn text(&mut self, at: At, part: Part) -> Result<String> {
        let sheet = self.sheet;
        let Some(cell) = sheet.get(at) else { return Ok(String::new()) };
        let is_merged_with_left =
            at.moved(0, -1).and_then(|left| sheet.get(left)).is_some_and(|left| left.text == cell.text);
        if cell.origin == Origin::Merged && is_merged_with_left {
            return Ok(String::new());
        }
        let text = sheet.value(cell)?;
        let was_turned_into =
            |thing: &str| sheet.wrong(at, format!("your spreadsheet turned this into {thing}"), RETYPE);
        match (cell.number_style, text.parse::<f64>()) {
            (NumberStyle::Date, _) => Err(was_turned_into("a date or a time")),
            (NumberStyle::Fraction, Ok(_)) => Err(was_turned_into(&format!("the number {text}"))),
            (NumberStyle::Percent(decimals), Ok(number)) => Ok(shown_and_exact(number * 100.0, decimals, "%", part)),
            (NumberStyle::Rounded(decimals), Ok(number)) => Ok(shown_and_exact(number, decimals, "", part)),
            (NumberStyle::Decorated, Ok(_)) => {
                self.note(
                    at,
                    format!(
                        "this is read as the bare number {text}, without its format; as text, it is read as it shows"
                    ),
                );
                Ok(text.to_owned())
            }
            (_, Ok(number)) if cell.origin == Origin::Formula => Ok(as_shown(number).to_string()),
            _ if self.format == Format::Text && is_day_and_month(text) => {
                Err(was_turned_into(&format!("the date {text}")))
            }
            _ => {
                if self.format == Format::Text && is_whole_date(text) {
                    self.note(at, format!("{text} is a date; if you typed a fraction, your spreadsheet changed it"));
                }
                Ok(text.to_owned())
            }
        }
    }

    fn answers(&mut self, at: At) -> Result<Vec<String>> {
        let text = self.text(at, Part::Answer)?;
        let mut answers = alternatives(&text);
        if answers.iter().any(String::is_empty) && !text.is_empty() {
            self.note(at, "| parts the right answers, and one is empty; for the sign itself, type \\|".into());
        }
        answers.retain(|answer| !answer.is_empty());
        let place = self.sheet.place().cell(at);
        if answers.len() > MOST_ALTERNATIVES {
            return Err(place.too_large("the number of right answers", MOST_ALTERNATIVES, "keep the likeliest"));
        }
        if answers.iter().any(|answer| answer.chars().count() > LONGEST_ANSWER) {
            return Err(place.too_large(
                "this answer",
                format!("{LONGEST_ANSWER} characters"),
                "ask for a shorter one",
            ));
        }
        // Excel counts such a character as two, and LibreOffice as one.
        if let Some(rare) = text.chars().find(|c| c.len_utf16() > 1) {
            return Err(
                place.wrong(format!("spreadsheet programs do not agree on the character {rare}"), "ask for its name")
            );
        }
        if text.parse::<f64>().is_ok()
            && text.split_once('.').is_some_and(|(_, decimals)| decimals.len() >= TOO_MANY_DECIMALS)
        {
            self.note(at, format!("the pupil must type every digit of {text}; ROUND gives fewer"));
        }
        Ok(answers)
    }
}

fn as_shown(number: f64) -> f64 {
    format!("{number:.*e}", SHOWN_DIGITS - 1).parse().unwrap_or(number)
}

/// A number as its cell shows it. If that hides some digits of an answer, the exact one is right too.
fn shown_and_exact(number: f64, decimals: u8, unit: &str, part: Part) -> String {
    let exact = as_shown(number);
    // Spreadsheets round a half away from zero, as `round` does.
    let scale = libm::pow(10.0, decimals.into());
    let shown = as_shown(as_shown(exact * scale).round() / scale);
    if shown == exact || part == Part::Question {
        format!("{shown}{unit}")
    } else {
        format!("{shown}{unit}|{exact}{unit}")
    }
}

/// The parts between the bars, where `\|` is a bar that parts nothing.
fn alternatives(text: &str) -> Vec<String> {
    const BAR: &str = "\u{0}";
    text.replace("\\|", BAR).split('|').map(|part| part.replace(BAR, "|").trim().to_owned()).collect()
}

/// `12-May` or `May-12`, as Excel saves a fraction that it took for a date.
fn is_day_and_month(text: &str) -> bool {
    let is_day = |part: &str| (1..=2).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_month = |part: &str| MONTHS.iter().any(|month| part.eq_ignore_ascii_case(month));
    text.split_once('-').is_some_and(|(one, other)| is_day(one) && is_month(other) || is_month(one) && is_day(other))
}

/// `05/12/26` or `2026-05-12`, which may be meant.
fn is_whole_date(text: &str) -> bool {
    let is_number = |part: &&str| matches!(part.len(), 1 | 2 | 4) && part.bytes().all(|byte| byte.is_ascii_digit());
    ['/', '-', '.'].into_iter().any(|mark| {
        let parts: Vec<&str> = text.split(mark).collect();
        parts.len() == 3 && parts.iter().all(is_number)
    })
}
