//! Keeping AutoComplete from spoiling a right answer.
//!
//! LibreOffice completes what is typed to any longer text in the column, so after `56` a pupil's `5` becomes `56`.
//! It leaves alone what is in the column already. So hidden rows can hold every short number, which gives none away.

use super::quiz::Question;

/// Each digit takes ten times the rows.
const MOST_DIGITS: usize = 3;

/// What a lesson needs, going by which of its right answers start another's.
#[derive(Debug, PartialEq, Eq)]
pub struct Completion {
    /// The numbers below this are to be hidden in the answers' column.
    pub numbers: usize,
    /// Some other answer is at risk too, so the pupil must be told what to do.
    pub needs_tip: bool,
}

impl Completion {
    pub fn of(questions: &[Question]) -> Self {
        let each = questions
            .iter()
            .enumerate()
            .flat_map(|(index, question)| question.answers.iter().map(move |answer| (index, answer.to_lowercase())));
        let answers: Vec<(usize, String)> = each.collect();
        let starts_another = |(own, answer): &&(usize, String)| {
            answers
                .iter()
                .any(|(other, longer)| other != own && longer.len() > answer.len() && longer.starts_with(answer))
        };
        let is_short_number = |answer: &&String| {
            answer.len() <= MOST_DIGITS && answer.parse::<usize>().is_ok_and(|number| number.to_string() == **answer)
        };
        let (numbers, others): (Vec<&String>, Vec<&String>) =
            answers.iter().filter(starts_another).map(|(_, answer)| answer).partition(is_short_number);
        let digits = numbers.iter().map(|number| number.len() as u32).max();
        Self { numbers: digits.map_or(0, |digits| 10usize.pow(digits)), needs_tip: !others.is_empty() }
    }
}
