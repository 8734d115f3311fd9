//! Finding the question table: by its headers, or as a sheet's only two columns besides a numbering.

use std::collections::BTreeSet;

use crate::book::table::header_key;
use crate::book::{At, Book, Cell, Origin, Rect, Sheet, whole_number};
use crate::engine::game::question::choice_label;
use crate::problem::{Diagnostic, Diagnostics, Result, Topic, quoted};

const QUESTION_HEADERS: [&str; 11] = [
    "question",
    "questions",
    "questiontext",
    "problem",
    "clue",
    "prompt",
    "frage",
    "pregunta",
    "pergunta",
    "вопрос",
    "q",
];
const ANSWER_HEADERS: [&str; 14] = [
    "answer",
    "answers",
    "correctanswer",
    "correctanswers",
    "rightanswer",
    "solution",
    "antwort",
    "réponse",
    "respuesta",
    "resposta",
    "ответ",
    "correct",
    "key",
    "a",
];
/// In a vocabulary list, the first two columns with these headers are the question and the answer.
const VOCABULARY_HEADERS: &str = "term word phrase vocabulary definition meaning translation front back english french \
    spanish german italian portuguese latin russian japanese chinese arabic welsh français español deutsch italiano";
/// Teachers who use these words write 2,5 for two and a half.
const HEADERS_WITH_DECIMAL_COMMAS: [&str; 4] = ["antwort", "réponse", "resposta", "ответ"];
/// A header of choices is one of these, and then a letter or a number.
const CHOICE_HEADERS: [&str; 6] = ["answer", "option", "choice", "antwort", "réponse", ""];
/// In a multiple-choice table, these take precedence over `ANSWER_HEADERS`.
const RIGHT_CHOICE_HEADERS: [&str; 4] = ["correctanswer", "correctanswers", "correctoption", "correct"];
const MAX_CHOICES: usize = 10;
/// A header is looked for in this many of a sheet's rows, and on this many sheets.
const MAX_ROWS_SEARCHED: usize = 100;
const MAX_SHEETS_SEARCHED: usize = 64;

#[derive(Default)]
pub struct Columns {
    pub question: u32,
    /// With choices, the column that names the right one. Equal to `question` if there is none.
    pub answer: u32,
    pub choices: Vec<u32>,
    /// The column that gives each question's type.
    pub kind: Option<u32>,
    pub hint: Option<u32>,
    pub has_time_limit: bool,
    /// Whether the choices' headers count 1, 2, 3, and not A, B, C.
    pub has_numbered_choices: bool,
    pub suggests_decimal_commas: bool,
    pub first_row: u32,
    /// The table's last column, of any kind.
    pub last: u32,
}

/// As `header_key`, but Kahoot's `Question - max 120 characters` is `question`.
fn key_of(header: &str) -> String {
    header_key(header.split(" - ").next().unwrap_or_default())
}

/// Finds the columns in a header row. `col` gives the column of an index into `texts`.
fn by_keys(texts: &[&str], col: impl Fn(usize) -> u32) -> Option<Columns> {
    let keys: Vec<String> = texts.iter().map(|text| key_of(text)).collect();
    // `Question #` has the same key as `Question`, but holds only row numbers.
    let position_of = |key: &str| (0..keys.len()).find(|&index| keys[index] == key && !texts[index].ends_with('#'));
    let position = |headers: &[&str]| headers.iter().find_map(|key| position_of(key));
    let question = position(&QUESTION_HEADERS)?;
    let series = |word: &str, label: fn(usize) -> String| -> Vec<usize> {
        (0..MAX_CHOICES).map_while(|index| position_of(&format!("{word}{}", label(index)))).collect()
    };
    let labels: [fn(usize) -> String; 2] =
        [|index| choice_label(index).to_lowercase(), |index| (index + 1).to_string()];
    let mut all_series = CHOICE_HEADERS.iter().flat_map(|word| labels.map(|label| series(word, label)));
    let choices = all_series.find(|series| series.len() > 1).unwrap_or_default();
    let answer = match choices.is_empty() {
        true => position(&ANSWER_HEADERS)?,
        false => position(&RIGHT_CHOICE_HEADERS)
            .or(position(&ANSWER_HEADERS))
            .filter(|at| !choices.contains(at))
            .unwrap_or(question),
    };
    Some(Columns {
        question: col(question),
        answer: col(answer),
        choices: choices.iter().map(|&choice| col(choice)).collect(),
        kind: position(&["questiontype", "typinganswer"]).map(&col),
        hint: position(&["hint", "hints"]).map(col),
        has_numbered_choices: choices.first().is_some_and(|&first| keys[first].ends_with('1')),
        has_time_limit: keys.iter().any(|key| key.starts_with("time")),
        suggests_decimal_commas: HEADERS_WITH_DECIMAL_COMMAS.contains(&&*keys[answer]),
        ..Columns::default()
    })
}

pub fn is_header(texts: &[&str]) -> bool {
    by_keys(texts, |index| index as u32).is_some()
}

/// Whether a sheet has a question table's headers. It is fast for a map, whose texts are few and short.
pub fn has_headers(sheet: &Sheet) -> bool {
    const WORD: &str = "question";
    let is_header_word = |text: &str| text.get(..WORD.len()).is_some_and(|start| start.eq_ignore_ascii_case(WORD));
    sheet.texts().any(is_header_word) && by_headers(sheet).is_some()
}

fn by_headers(sheet: &Sheet) -> Option<Columns> {
    sheet.rows().take(MAX_ROWS_SEARCHED).find_map(|cells| {
        let texts: Vec<&str> = cells.iter().map(|&cell| sheet.text(cell)).collect();
        let found = by_keys(&texts, |index| cells[index].at.col)?;
        Some(Columns { first_row: cells[0].at.row + 1, last: cells[cells.len() - 1].at.col, ..found })
    })
}

/// A list of words under headers such as `Term` and `Definition`, or two columns of which the second is `Answer`. Only
/// a first row counts, since `word` and `meaning` may well be among the words.
fn by_vocabulary_headers(sheet: &Sheet) -> Option<Columns> {
    let has_text = |&cell: &Cell| cell.origin != Origin::Merged && !sheet.text(cell).is_empty();
    let cells = sheet.rows().find(|cells| cells.iter().copied().filter(has_text).count() > 1)?;
    let is_header = |&cell: &Cell| {
        let key = key_of(sheet.text(cell));
        VOCABULARY_HEADERS.split_whitespace().any(|header| header == key)
    };
    let texts: Vec<Cell> = cells.iter().copied().filter(has_text).collect();
    let ends_in_answer =
        matches!(texts[..], [_, second] if key_of(sheet.text(second)).trim_end_matches('s') == "answer");
    let mut headers = texts.into_iter().filter(|cell| ends_in_answer || is_header(cell));
    let (question, answer) = (headers.next()?.at, headers.next()?.at);
    let last = cells[cells.len() - 1].at.col;
    Some(Columns {
        hint: cells.iter().find(|&&cell| key_of(sheet.text(cell)) == "hint").map(|cell| cell.at.col),
        question: question.col,
        answer: answer.col,
        first_row: question.row + 1,
        last,
        ..Columns::default()
    })
}

/// Whether a cell has a value of its own, or a formula with no stored result.
pub fn has_value(sheet: &Sheet, cell: Cell) -> bool {
    cell.origin == Origin::NoResult || cell.origin != Origin::Merged && !sheet.text(cell).is_empty()
}

fn by_position(sheet: &Sheet) -> Option<Columns> {
    let places: Vec<At> = sheet.cells().filter(|&cell| has_value(sheet, cell)).map(|cell| cell.at).collect();
    let rows: Vec<&[At]> = places.chunk_by(|a, b| a.row == b.row).collect();
    // A lone cell is a title if it is merged or has an empty row below. Otherwise it is a question with no answer.
    let is_merged = |at: At| sheet.get(at.plus(0, 1)).is_some_and(|cell| cell.origin == Origin::Merged);
    let first_pair = rows.iter().position(|row| row.len() > 1)?;
    let ends_title = |&index: &usize| rows[index + 1][0].row > rows[index][0].row + 1 || is_merged(rows[index][0]);
    let body = &rows[(0..first_pair).rfind(ends_title).map_or(0, |last| last + 1)..];
    let columns: BTreeSet<u32> = body.iter().flat_map(|row| row.iter().map(|at| at.col)).collect();
    let is_numbering = |col: u32| {
        (1..).zip(body).all(|(number, row)| {
            whole_number(sheet.text_at(At::new(row[0].row, col)).trim_end_matches(['.', ')'])) == Some(number)
        })
    };
    let (question, answer) = match Vec::from_iter(columns)[..] {
        [question, answer] => (question, answer),
        [first, question, answer] if is_numbering(first) => (question, answer),
        _ => return None,
    };
    Some(Columns { question, answer, first_row: body[0][0].row, last: answer, ..Columns::default() })
}

fn note_other_columns(sheet: &Sheet, columns: &Columns, diagnostics: &mut Diagnostics) {
    const MAX_NAMED: usize = 5;
    let header = |col: u32| At::new(columns.first_row - 1, col);
    let headers = sheet
        .within(Rect { first: header(0), last: header(columns.last) })
        .filter(|cell| cell.origin != Origin::Merged);
    let used =
        [&[columns.question, columns.answer], &columns.choices[..], columns.kind.as_slice(), columns.hint.as_slice()]
            .concat();
    let others = headers.filter(|&cell| !used.contains(&cell.at.col) && !sheet.text(cell).is_empty());
    let named = |at: At| format!("{} ({at})", quoted(sheet.text_at(at)));
    let others: Vec<String> = others.take(MAX_NAMED).map(|cell| named(cell.at)).collect();
    if !others.is_empty() {
        let [question, answer] = [columns.question, columns.answer].map(|col| named(header(col)));
        let choices = if columns.choices.is_empty() { "" } else { " with the choices" };
        diagnostics
            .note(format!("read the columns {question} and {answer}{choices}, and left out {}", others.join(", ")));
    }
}

pub fn find<'a>(book: &'a Book, diagnostics: &mut Diagnostics) -> Result<Option<(&'a Sheet, Columns)>> {
    let sheets: Vec<&Sheet> =
        book.names().take(MAX_SHEETS_SEARCHED).map(|name| book.sheet(name)).collect::<Result<_>>()?;
    let found_by = |way: fn(&Sheet) -> Option<Columns>| -> Vec<(&Sheet, Columns)> {
        sheets.iter().filter_map(|&sheet| Some((sheet, way(sheet)?))).collect()
    };
    let mut tables = found_by(by_headers);
    tables.extend(found_by(|sheet| by_vocabulary_headers(sheet).filter(|_| by_headers(sheet).is_none())));
    if let Some((sheet, columns)) = tables.first() {
        if columns.answer == columns.question {
            let at = At::new(columns.first_row - 1, columns.choices[0]);
            let help = "add a column Correct, with each right one's letter or number; or if all are right, put them in one column Answer, with | between";
            let cause = "there are several answers to choose from, and no column says which is right";
            return Err(sheet.wrong(at, cause, help));
        }
        note_other_columns(sheet, columns, diagnostics);
    } else {
        tables = found_by(by_position);
        if let Some((sheet, columns)) = tables.first() {
            let first = At::new(columns.first_row, columns.question);
            let (text, cell) = (quoted(sheet.text_at(first)), sheet.reference(first));
            let note = format!("there are no headers Question and Answer, so the first question is {text}, in {cell}");
            diagnostics.add(Diagnostic::note(note).about(Topic::NoHeaders));
        }
    }
    if let [(chosen, _), (other, _), ..] = &tables[..] {
        let is_outranked = by_headers(chosen).is_some() && by_headers(other).is_none();
        let remedy =
            if is_outranked { "head it Question and Answer, and move it to the front" } else { "move it to the front" };
        let [chosen, other] = [chosen, other].map(|sheet| quoted(sheet.name().unwrap_or_default()));
        diagnostics.note(format!("the questions are those of the sheet {chosen}; to use {other}, {remedy}"));
    }
    Ok(tables.into_iter().next())
}
