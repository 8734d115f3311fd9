//! One question and its answer, as the teacher meant them and not as a spreadsheet may have changed them.

use std::collections::BTreeMap;

use crate::book::{At, Cell, Format, NumberFormat, Origin, Sheet, number};
use crate::problem::{Diagnostics, Result};
use crate::quiz::amount::{self, DecimalMark};
use crate::util::numbers::to_significant_digits;

/// A longer question would fill the pupil's window.
const MAX_QUESTION_LENGTH: usize = 1000;
const MAX_HINT_LENGTH: usize = 300;
/// Each character takes a column of formulas.
pub const MAX_ANSWER_LENGTH: usize = 100;
const MAX_ALTERNATIVES: usize = 20;
/// A spreadsheet shows no more digits than this; the rest are floating-point noise.
const SHOWN_DIGITS: usize = 15;
/// Nobody means a pupil to type this many decimals.
const TOO_MANY_DECIMALS: usize = 10;
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const RETYPE: &str = "format the cell as Text and type it again, or type an apostrophe first, as in '5/12";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Question,
    Answer,
}

pub struct CellReader<'a> {
    pub sheet: &'a Sheet,
    pub format: Format,
    /// Cells with superscripts or subscripts, as Unicode text.
    pub scripted: BTreeMap<At, String>,
    /// The decimal mark that the teacher's spreadsheet displays.
    pub decimal_mark: DecimalMark,
    pub diagnostics: &'a mut Diagnostics,
}

/// A question such as `=7*8` became a formula when it was typed, and its result would give the answer away.
fn sum_as_typed(sheet: &Sheet, cell: Cell) -> Option<String> {
    let is_bare_sum = |formula: &&str| !formula.contains(|c: char| c.is_alphabetic() || c == '"');
    sheet.formula(cell.at).filter(is_bare_sum).map(|formula| format!("={formula}"))
}

impl CellReader<'_> {
    pub fn note(&mut self, at: At, note: String) {
        self.diagnostics.add(self.sheet.place().cell(at).note(note));
    }

    pub fn question(&mut self, at: At) -> Result<String> {
        let sheet = self.sheet;
        let text = match sheet.get(at).and_then(|cell| sum_as_typed(sheet, cell)) {
            Some(sum) => sum,
            None => self.text(at, Part::Question)?,
        };
        if text.is_empty() {
            return Err(sheet.wrong(at, "this answer has no question", "type the question, or clear the whole row"));
        }
        if text.chars().count() > MAX_QUESTION_LENGTH {
            let limit = format!("{MAX_QUESTION_LENGTH} characters");
            return Err(sheet.place().cell(at).too_large("this question", limit, "shorten it"));
        }
        Ok(text)
    }

    pub fn hint(&mut self, at: At) -> Result<String> {
        let hint = self.text(at, Part::Question)?;
        if hint.chars().count() > MAX_HINT_LENGTH {
            let limit = format!("{MAX_HINT_LENGTH} characters");
            return Err(self.sheet.place().cell(at).too_large("this hint", limit, "shorten it"));
        }
        Ok(hint)
    }

    pub fn text(&mut self, at: At, part: Part) -> Result<String> {
        let sheet = self.sheet;
        let Some(cell) = sheet.get(at) else { return Ok(String::new()) };
        let is_merged_with_left = sheet.beside(at, 0, -1).is_some_and(|left| left.text == cell.text);
        if cell.origin == Origin::Merged && is_merged_with_left {
            return Ok(String::new());
        }
        if let Some(text) = self.scripted.get(&at) {
            return Ok(text.trim().to_owned());
        }
        let text = sheet.value(cell)?;
        let was_turned_into =
            |thing: &str| sheet.wrong(at, format!("your spreadsheet turned this into {thing}"), RETYPE);
        // A stored number has its canonical spelling, so 007 and 1.50 are text.
        let stored_number = number(text).filter(|number| self.format != Format::Text && number.to_string() == text);
        match (sheet.number_format(cell), stored_number) {
            (NumberFormat::Date, _) => Err(was_turned_into("a date or a time")),
            (format, Some(number)) => Ok(self.number_as_shown(number, format, cell.origin, part)),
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

    /// If the format hides some digits of an answer, or is hard to type, the exact number is right too.
    fn number_as_shown(&self, number: f64, format: &NumberFormat, origin: Origin, part: Part) -> String {
        let localised = |text: String| match self.decimal_mark {
            DecimalMark::Point => text,
            DecimalMark::Comma => text.split('.').map(|piece| piece.replace(',', ".")).collect::<Vec<_>>().join(","),
        };
        let Some(shown) = format.shown(number) else {
            return localised(if origin == Origin::Formula { without_noise(number) } else { number }.to_string());
        };
        // An ods file's text is in the teacher's language already.
        let shown = if matches!(format, NumberFormat::Shown(_)) { shown } else { localised(shown) };
        let exact = without_noise(if shown.contains('%') { number * 100.0 } else { number });
        let digits = shown.trim_matches(|c: char| !c.is_ascii_digit());
        let other = match amount::magnitude(&shown, self.decimal_mark) {
            Some(magnitude) if magnitude != exact.abs() => {
                Some(shown.replacen(digits, &localised(exact.abs().to_string()), 1))
            }
            // The format adds a unit, which the cell's value does not have.
            Some(_) if shown.contains(char::is_alphabetic) => Some(localised(exact.to_string())),
            None if shown.contains(['(', 'E']) => Some(localised(exact.to_string())),
            _ => None,
        };
        other.filter(|_| part == Part::Answer).map_or(shown.clone(), |other| format!("{shown}|{other}"))
    }

    pub fn answers(&mut self, at: At, question: &str) -> Result<Vec<String>> {
        let text = self.text(at, Part::Answer)?;
        let mut answers = alternatives(&text);
        if answers.iter().any(String::is_empty) && !text.is_empty() {
            self.note(at, "| parts the right answers, and one is empty; for the sign itself, type \\|".into());
        }
        answers.retain(|answer| !answer.is_empty());
        // A question that contains the stored number asks for it to be rounded, so the exact value is wrong.
        let stored = self.sheet.text_at(at);
        if answers.len() > 1 && number(stored).is_some() && question.contains(stored) {
            answers.truncate(1);
        }
        if text.parse::<f64>().is_ok()
            && text.split_once('.').is_some_and(|(_, decimals)| decimals.len() >= TOO_MANY_DECIMALS)
        {
            self.note(at, format!("the pupil must type every digit of {text}; ROUND gives fewer"));
        }
        self.checked(at, answers)
    }

    /// Fails if the formulas could not mark these `answers`.
    pub fn checked(&self, at: At, answers: Vec<String>) -> Result<Vec<String>> {
        let place = self.sheet.place().cell(at);
        if answers.len() > MAX_ALTERNATIVES {
            return Err(place.too_large("the number of right answers", MAX_ALTERNATIVES, "keep the likeliest"));
        }
        if answers.iter().any(|answer| answer.chars().count() > MAX_ANSWER_LENGTH) {
            let limit = format!("{MAX_ANSWER_LENGTH} characters");
            return Err(place.too_large("this answer", limit, "ask for a shorter one"));
        }
        // Excel counts such a character as two, and LibreOffice as one.
        if let Some(rare) = answers.iter().flat_map(|answer| answer.chars()).find(|c| c.len_utf16() > 1) {
            return Err(
                place.wrong(format!("spreadsheet programs do not agree on the character {rare}"), "ask for its name")
            );
        }
        Ok(answers)
    }
}

fn without_noise(number: f64) -> f64 {
    to_significant_digits(number, SHOWN_DIGITS)
}

/// Splits a text at `|`. An escaped `\|` is literal, as are bars round the whole text, as in `|x|`.
pub fn alternatives(text: &str) -> Vec<String> {
    const BAR: &str = "\u{0}";
    if text.starts_with('|') && text.ends_with('|') && text.contains(char::is_alphanumeric) {
        return vec![text.replace("\\|", "|")];
    }
    text.replace("\\|", BAR).split('|').map(|part| part.replace(BAR, "|").trim().to_owned()).collect()
}

/// `12-May` or `May-12`, as Excel saves a fraction that it took for a date.
fn is_day_and_month(text: &str) -> bool {
    let is_day = |part: &str| (1..=2).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_month = |part: &str| MONTHS.iter().any(|month| part.eq_ignore_ascii_case(month));
    text.split_once('-').is_some_and(|(one, other)| is_day(one) && is_month(other) || is_month(one) && is_day(other))
}

/// `05/12/26` or `2026-05-12`, which may be an intended date.
fn is_whole_date(text: &str) -> bool {
    let is_number = |part: &&str| matches!(part.len(), 1 | 2 | 4) && part.bytes().all(|byte| byte.is_ascii_digit());
    ['/', '-', '.'].into_iter().any(|mark| {
        let parts: Vec<&str> = text.split(mark).collect();
        parts.len() == 3 && parts.iter().all(is_number)
    })
}
