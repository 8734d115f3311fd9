//! Multiple-choice questions, as teachers type them and as Kahoot, Blooket and Quizizz have them.

use super::cells::{CellReader, MAX_ANSWER_LENGTH, Part};
use super::table::Columns;
use crate::book::{At, number};
use crate::engine::game::question::{Question, choice_label, with_bare_choices, with_choices};
use crate::problem::{Result, quoted};

/// How the answer column identifies the right choice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AnswerForm {
    /// `B` or `2`.
    Label,
    /// `B`, or else a choice's text. Among numeric choices, a `2` that matches none of them is an error.
    LetterOrText,
    Text,
    /// No row decides the form, so a cell that is both a label and a text must name the same choice.
    Unknown,
}

pub struct ChoiceRow {
    row: u32,
    /// One for each column of choices, which may be empty.
    choices: Vec<String>,
    right: String,
    /// Quizizz's type of question, or Blooket's `typing`, in lower case.
    kind: String,
}

/// Choices without the `A)`, `B)`, … that all of them may start with.
fn without_labels(choices: Vec<String>) -> Vec<String> {
    let bare = |(index, choice): (usize, &String)| {
        let Some((label, rest)) = choice.split_once(' ') else { return choice.is_empty().then(String::new) };
        let letter = label.trim_start_matches('(').strip_suffix([')', '.', ':'])?;
        letter.eq_ignore_ascii_case(&choice_label(index)).then(|| rest.trim().to_owned())
    };
    choices.iter().enumerate().map(bare).collect::<Option<_>>().unwrap_or(choices)
}

impl ChoiceRow {
    pub fn read(cells: &mut CellReader<'_>, row: u32, columns: &Columns) -> Result<Self> {
        let mut text = |col: u32| cells.text(At::new(row, col), Part::Question);
        Ok(Self {
            row,
            choices: without_labels(columns.choices.iter().map(|&col| text(col)).collect::<Result<_>>()?),
            right: text(columns.answer)?,
            kind: columns.kind.map(text).transpose()?.unwrap_or_default().to_lowercase(),
        })
    }

    /// Whether the row is a poll or the like, which has no right answer.
    pub fn is_unmarked(&self) -> bool {
        ["poll", "open", "draw", "word cloud"].iter().any(|kind| self.kind.starts_with(kind))
    }

    /// The right choices, if they are named by letters or numbers.
    fn by_label(&self) -> Option<Vec<usize>> {
        let position = |label: &str| {
            let is_label =
                |&index: &usize| label.eq_ignore_ascii_case(&choice_label(index)) || label == (index + 1).to_string();
            (0..self.choices.len()).find(is_label).filter(|&index| !self.choices[index].is_empty())
        };
        // A spreadsheet with decimal commas takes 1,2 for a number, and stores it as 1.2.
        let labels = self.right.split([',', ';', '.', ')', '|', '&', ' ']).filter(|label| !label.is_empty());
        labels.map(position).collect::<Option<Vec<_>>>().filter(|positions| !positions.is_empty())
    }

    fn by_text(&self) -> Option<Vec<usize>> {
        let is_labelled = |(index, choice): (usize, &String)| {
            let rest = self.right.trim_start_matches('(').strip_prefix(&choice_label(index));
            rest.and_then(|rest| rest.strip_prefix([')', '.', ':']))
                .is_some_and(|rest| rest.trim() == choice && !choice.is_empty())
        };
        let exact = self.choices.iter().position(|choice| *choice == self.right);
        let exact = exact.or(self.choices.iter().enumerate().position(is_labelled));
        let position =
            exact.or(self.choices.iter().position(|choice| choice.to_lowercase() == self.right.to_lowercase()));
        position.filter(|_| !self.right.is_empty()).map(|position| vec![position])
    }

    /// `text` is the question without its choices.
    pub fn question(
        &self,
        text: String,
        form: AnswerForm,
        cells: &mut CellReader<'_>,
        columns: &Columns,
    ) -> Result<Question> {
        let at = At::new(self.row, columns.answer);
        let given: Vec<usize> = (0..self.choices.len()).filter(|&index| !self.choices[index].is_empty()).collect();
        let shown: Vec<String> = given.iter().map(|&index| self.choices[index].clone()).collect();
        if given.is_empty() {
            return Ok(Question { answers: cells.answers(at, &text)?, text, ..Question::default() });
        }
        // The choices are then the ways to type the answer.
        if self.kind.starts_with("fill") || self.kind.starts_with("typing") {
            return Ok(Question { text, answers: cells.checked(at, shown)?, ..Question::default() });
        }
        let is_number = self.right.starts_with(|c: char| c.is_ascii_digit());
        let by_label = self.by_label().filter(|_| !is_number || form != AnswerForm::LetterOrText);
        let right = match (by_label, self.by_text(), form) {
            (Some(one), Some(other), AnswerForm::Unknown | AnswerForm::LetterOrText) if one != other => {
                let cause = format!("{} is the label of one choice, and the text of another", quoted(&self.right));
                let help = "name the right choice by its letter and a bracket, as in B)";
                return Err(cells.sheet.wrong(at, cause, help));
            }
            (_, Some(right), AnswerForm::Text) | (Some(right), ..) | (None, Some(right), _) => right,
            (None, None, _) if self.right.is_empty() => return Ok(Question { text, ..Question::default() }),
            (None, None, _) => {
                let cause = format!("{} is none of this question's choices", quoted(&self.right));
                return Err(cells.sheet.wrong(at, cause, "type the right one's letter or its text"));
            }
        };
        let is_right = |position: &usize| right.contains(&given[*position]);
        let (labels, texts): (Vec<String>, Vec<String>) =
            (0..shown.len()).filter(is_right).map(|position| (choice_label(position), shown[position].clone())).unzip();
        // Letters would be no use among choices that are letters themselves.
        let is_letter =
            |choice: &String| (0..shown.len()).any(|index| choice.eq_ignore_ascii_case(&choice_label(index)));
        let has_labels = !shown.iter().any(is_letter);
        // On quiz sites, any one of several right choices will do. A teacher's own table needs `|` for that.
        let is_own_list = self.kind.is_empty() && !columns.has_time_limit && !self.right.contains('|');
        let needs_all = (is_own_list || self.kind.starts_with("checkbox")) && labels.len() > 1;
        let text = if needs_all { format!("{text} (Give all that are right, in order.)") } else { text };
        let text = if has_labels { with_choices(&text, &shown) } else { with_bare_choices(&text, &shown) };
        let labels = if has_labels { labels } else { vec![] };
        let mut answers = match needs_all {
            true => vec![texts.join(", "), labels.join(", "), labels.join(" "), labels.concat()],
            false => [texts, labels].concat(),
        };
        let can_be_typed =
            |answer: &String| answer.chars().count() <= MAX_ANSWER_LENGTH && answer.chars().all(|c| c.len_utf16() == 1);
        answers.retain(|answer| !answer.is_empty() && (can_be_typed(answer) || !has_labels));
        Ok(Question { text, answers: cells.checked(at, answers)?, ..Question::default() })
    }
}

impl AnswerForm {
    /// The form that fits every row. Quiz sites' tables, which have a time limit, always use labels.
    pub fn of<'a>(entries: impl Iterator<Item = &'a ChoiceRow> + Clone, columns: &Columns) -> Self {
        let named =
            entries.filter(|entry| !entry.right.is_empty() && entry.choices.iter().any(|choice| !choice.is_empty()));
        let has_numbers = named.clone().flat_map(|entry| &entry.choices).any(|choice| number(choice).is_some());
        let has_text = named.clone().any(|entry| entry.by_label().is_none() && entry.by_text().is_some());
        match [ChoiceRow::by_label, ChoiceRow::by_text].map(|way| named.clone().all(|entry| way(entry).is_some())) {
            [false, true] => Self::Text,
            _ if columns.has_time_limit => Self::Label,
            _ if has_numbers && (has_text || !columns.has_numbered_choices) => Self::LetterOrText,
            [true, false] => Self::Label,
            _ => Self::Unknown,
        }
    }
}
