//! Finding the questions in a workbook: by their headers, or as the only two columns of a sheet, but for a numbering.

use std::collections::BTreeSet;

use crate::book::table::header_key;
use crate::book::{At, Book, Cell, Origin, Rect, Sheet, whole_number};
use crate::load::reading::named_range;
use crate::problem::{Findings, Result, quoted};

const QUESTION_HEADERS: [&str; 10] =
    ["question", "questions", "problem", "clue", "prompt", "frage", "pregunta", "pergunta", "вопрос", "q"];
const ANSWER_HEADERS: [&str; 10] =
    ["answer", "answers", "correctanswer", "solution", "antwort", "réponse", "respuesta", "resposta", "ответ", "a"];
/// A header is looked for in this many of a sheet's rows, and on this many sheets.
const MOST_ROWS_SEARCHED: usize = 100;
const MOST_SHEETS_SEARCHED: usize = 64;

pub struct Columns {
    pub question: u32,
    pub answer: u32,
    pub first_row: u32,
    /// The table's last column, of any kind.
    last: u32,
}

impl Columns {
    /// In a CSV file, a field past the last column means that a comma has cut a question or an answer in two.
    pub fn check_width(&self, sheet: &Sheet, row: u32) -> Result<()> {
        let mut cells = sheet.rows().find(|cells| cells[0].at.row == row).into_iter().flatten();
        let Some(stray) = cells.find(|cell| cell.at.col > self.last && !sheet.text(cell).is_empty()) else {
            return Ok(());
        };
        let cause = format!("{} is past the table's last column", quoted(sheet.text(stray)));
        Err(sheet.wrong(stray.at, cause, "put quotes round a question or an answer that has a comma in it"))
    }
}

/// Where among a row's texts the two headers are. Of several for one column, the earlier in its list counts.
fn header_positions(texts: &[&str]) -> Option<[usize; 2]> {
    let keys: Vec<String> = texts.iter().map(|text| header_key(text)).collect();
    // `Question #` has the key of `Question`, so of two with one key the shorter counts.
    let position_of =
        |header: &&str| (0..keys.len()).filter(|&index| keys[index] == *header).min_by_key(|&index| texts[index].len());
    let position = |headers: &[&str]| headers.iter().find_map(position_of);
    Some([position(&QUESTION_HEADERS)?, position(&ANSWER_HEADERS)?])
}

pub fn is_header(texts: &[&str]) -> bool {
    header_positions(texts).is_some()
}

/// It is quick for a map, whose few texts are all short.
pub fn has_headers(sheet: &Sheet) -> bool {
    let is_header_word = |text: &str| ["question", "questions"].iter().any(|word| text.eq_ignore_ascii_case(word));
    sheet.texts().any(is_header_word) && by_headers(sheet).is_some()
}

fn by_headers(sheet: &Sheet) -> Option<Columns> {
    sheet.rows().take(MOST_ROWS_SEARCHED).find_map(|cells| {
        let texts: Vec<&str> = cells.iter().map(|cell| sheet.text(cell)).collect();
        let [question, answer] = header_positions(&texts)?.map(|position| cells[position].at.col);
        Some(Columns { question, answer, first_row: cells[0].at.row + 1, last: cells[cells.len() - 1].at.col })
    })
}

fn by_position(sheet: &Sheet) -> Option<Columns> {
    let has_value =
        |cell: &&Cell| cell.origin == Origin::NoResult || cell.origin != Origin::Merged && !sheet.text(cell).is_empty();
    let places: Vec<At> = sheet.cells().iter().filter(has_value).map(|cell| cell.at).collect();
    let rows: Vec<&[At]> = places.chunk_by(|a, b| a.row == b.row).collect();
    // A title stands alone, with an empty row under it or across both columns. Without that, it lacks an answer.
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
    Some(Columns { question, answer, first_row: body[0][0].row, last: answer })
}

fn note_other_columns(sheet: &Sheet, columns: &Columns, findings: &mut Findings) {
    const MOST_NAMED: usize = 5;
    let header = |col: u32| At::new(columns.first_row - 1, col);
    let headers = sheet
        .within(Rect { first: header(0), last: header(columns.last) })
        .filter(|cell| cell.origin != Origin::Merged);
    let others = headers
        .filter(|cell| ![columns.question, columns.answer].contains(&cell.at.col) && !sheet.text(cell).is_empty());
    let named = |at: At| format!("{} ({at})", quoted(sheet.text_at(at)));
    let others: Vec<String> = others.take(MOST_NAMED).map(|cell| named(cell.at)).collect();
    if !others.is_empty() {
        let [question, answer] = [columns.question, columns.answer].map(|col| named(header(col)));
        findings.note(format!("read the columns {question} and {answer}, and left out {}", others.join(", ")));
    }
}

pub fn find<'a>(book: &'a Book, findings: &mut Findings) -> Result<Option<(&'a Sheet, Columns)>> {
    let sheets: Vec<&Sheet> =
        book.names().take(MOST_SHEETS_SEARCHED).map(|name| book.sheet(name)).collect::<Result<_>>()?;
    let found_by = |way: fn(&Sheet) -> Option<Columns>| -> Vec<(&Sheet, Columns)> {
        sheets.iter().filter_map(|&sheet| Some((sheet, way(sheet)?))).collect()
    };
    let mut tables = found_by(by_headers);
    if let Some((sheet, columns)) = tables.first() {
        note_other_columns(sheet, columns, findings);
    } else {
        tables = found_by(by_position);
        if let Some((sheet, columns)) = tables.first() {
            let first = At::new(columns.first_row, columns.question);
            findings.note(format!(
                "there are no headers Question and Answer, so the first question is {}, in {}",
                quoted(sheet.text_at(first)),
                named_range(sheet, first)
            ));
        }
    }
    if let [(chosen, _), (other, _), ..] = &tables[..] {
        let [chosen, other] = [chosen, other].map(|sheet| quoted(sheet.name().unwrap_or_default()));
        findings.note(format!("the questions are those of the sheet {chosen}; to use {other}, move it to the front"));
    }
    Ok(tables.into_iter().next())
}
