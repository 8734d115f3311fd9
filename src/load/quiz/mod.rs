//! A table of questions and their answers.

mod anki;
mod arithmetic;
mod bank;
mod cells;
mod choices;
mod commas;
mod in_game;
mod labels;
pub mod pupils;
mod table;
mod template;

pub use self::bank::{Bank, Selection};
use self::cells::CellReader;
use self::choices::{AnswerForm, ChoiceRow};
pub use self::in_game::{GameQuestions, asks, has_questions};
pub use self::table::has_headers;
use self::table::{Columns, is_header};
use self::template::Template;
use super::text::prose;
use crate::book::contents::Bytes;
use crate::book::{self, At, Book, Budget, Format, Sheet, SheetBuilder, text};
use crate::engine::game::question::Question;
use crate::problem::{Diagnostics, Place, Problem, Result, counted, quoted};
use crate::quiz::case_sensitivity;
use crate::util::limits;

const HOW_TO_START: &str = "give a table with the columns Question and Answer, or start with `@new quiz`";
/// Quizizz's table explains itself in its first row.
const INSTRUCTION: &str = "Text of the question";

/// Fails with every problem that the table has.
pub fn read(bytes: Bytes, place: &Place, diagnostics: &mut Diagnostics) -> Result<Bank> {
    let book = open(bytes.clone(), place)?;
    let csv = if book.format == Format::Text { text::decode(&bytes, place)? } else { "".into() };
    of_book(&book, &csv, diagnostics)
}

/// `csv` is the file's text, or empty for a workbook.
pub fn of_book(book: &Book, csv: &str, diagnostics: &mut Diagnostics) -> Result<Bank> {
    let place = &book.place;
    if book.has_unread_scripts {
        let cause = "some of its text may be raised or lowered, as in x², which is not read from this kind of file";
        return Err(place.wrong(cause, "save it as xlsx"));
    }
    let (sheet, columns) = table::find(book, diagnostics)?
        .ok_or_else(|| place.wrong("there is no table of questions in it", HOW_TO_START))?;
    let rows = visible_rows(sheet, &columns, diagnostics)?;
    let decimal_mark = commas::decimal_mark(sheet, &rows, &columns, book.format, csv);
    let mut cells =
        CellReader { sheet, format: book.format, scripted: book.scripted_texts(sheet)?, decimal_mark, diagnostics };
    let entry_of =
        |&row: &u32| (!columns.choices.is_empty()).then(|| ChoiceRow::read(&mut cells, row, &columns)).transpose();
    let entries: Vec<Result<Option<ChoiceRow>>> = rows.iter().map(entry_of).collect();
    let form = AnswerForm::of(entries.iter().flatten().flatten(), &columns);

    let (mut questions, mut asked_rows, mut templates, mut problems) = (vec![], vec![], vec![], vec![]);
    for (&row, entry) in rows.iter().zip(entries) {
        if matches!(&entry, Ok(Some(entry)) if entry.is_unmarked()) {
            let note = "this kind of question has no right answer, so it is left out";
            cells.note(At::new(row, columns.question), note.into());
            continue;
        }
        let whole = if book.format == Format::Text { commas::check_uncut(sheet, csv, row, &columns) } else { Ok(()) };
        match whole.and(entry).and_then(|entry| question(&mut cells, row, &columns, entry, form)) {
            Ok((question, template)) => {
                questions.push(question);
                templates.push(template);
                asked_rows.push(row);
            }
            Err(problem) => problems.push(problem),
        }
    }
    Problem::first_of(problems).map_or(Ok(()), Err)?;
    if questions.is_empty() {
        return Err(sheet.place().wrong("no question in the table has a right answer", "add some that have"));
    }
    commas::settle(&mut questions, &asked_rows, &columns, &mut cells);
    for (question, &row) in questions.iter().zip(&asked_rows) {
        if let Some(result) = arithmetic::missed_result(question) {
            cells.note(At::new(row, columns.answer), format!("this sum comes to {result}, which is not its answer"));
        }
    }
    if let Some(index) = case_sensitivity(&questions).iter().position(|answers| answers.contains(&true)) {
        let note = "this answer differs from another only in its capitals, so the pupil must get those right";
        cells.note(At::new(asked_rows[index], columns.answer), note.into());
    }
    let places = asked_rows.iter().map(|&row| sheet.place().cell(At::new(row, columns.question))).collect();
    Ok(Bank::new(&questions, templates, places))
}

/// `entry` has the row's choices, if the table has any.
fn question(
    cells: &mut CellReader<'_>,
    row: u32,
    columns: &Columns,
    entry: Option<ChoiceRow>,
    form: AnswerForm,
) -> Result<(Question, Option<Template>)> {
    let text = cells.question(At::new(row, columns.question))?;
    let answer_at = At::new(row, columns.answer);
    let question = match entry {
        Some(entry) => entry.question(text, form, cells, columns)?,
        None => Question { answers: cells.answers(answer_at, &text)?, text, ..Question::default() },
    };
    let hint_at = columns.hint.map(|col| At::new(row, col));
    template::completed(question, cells, At::new(row, columns.question), answer_at, hint_at)
}

pub fn open(bytes: Bytes, place: &Place) -> Result<Book> {
    if book::is_workbook(&bytes) {
        return Book::open(bytes, place);
    }
    let text =
        text::decode(&bytes, place).map_err(|_| place.wrong("this is not a workbook or a CSV file", HOW_TO_START))?;
    let budget = Budget::for_file(bytes.len() as u64);
    let builder = SheetBuilder::new(place.clone(), &budget);
    let sheet =
        if anki::is_export(&text) { anki::sheet(&text, builder)? } else { prose::sheet(&text, is_header, builder)? };
    Ok(Book::of_sheets(vec![sheet], Format::Text, &budget, place))
}

/// The rows to ask. Fails if there are none, or too many.
fn visible_rows(sheet: &Sheet, columns: &Columns, diagnostics: &mut Diagnostics) -> Result<Vec<u32>> {
    let mut rows = rows(sheet, columns);
    let labels = labels::among(&rows, sheet, columns);
    if let Some(&first) = labels.first() {
        let at = At::new(first, columns.question);
        let (count, text) = (counted(labels.len(), "row"), quoted(sheet.text_at(at)));
        diagnostics.note(format!("left out {count} with a heading or a total, from {text} in {}", sheet.reference(at)));
    }
    rows.retain(|row| labels.binary_search(row).is_err());
    let (hidden, rows): (Vec<u32>, Vec<u32>) = rows.into_iter().partition(|&row| sheet.is_row_hidden(row));
    if let Some(&first) = hidden.first() {
        let first = sheet.reference(At::new(first, columns.question));
        let count = counted(hidden.len(), "question");
        diagnostics.note(format!("left out {count} in hidden rows, from {first}; unhide a row to ask it"));
    }
    match rows.get(limits::LISTED_QUESTIONS) {
        None if rows.is_empty() => {
            Err(sheet.place().wrong("the table has no questions yet", "type some under its headers"))
        }
        None => Ok(rows),
        Some(&row) => {
            let place = sheet.place().cell(At::new(row, columns.question));
            let what = format!("a table of {} questions", rows.len());
            Err(place.too_large(what, limits::LISTED_QUESTIONS, "make two tables of it"))
        }
    }
}

/// The rows that have a question or an answer of their own, without repeats of the header.
fn rows(sheet: &Sheet, columns: &Columns) -> Vec<u32> {
    let texts = |row: u32| [columns.question, columns.answer].map(|col| sheet.text_at(At::new(row, col)));
    let is_entry = |&row: &u32| {
        let has_value = |col: u32| sheet.get(At::new(row, col)).is_some_and(|cell| table::has_value(sheet, cell));
        let is_instruction = columns.kind.is_some() && texts(row)[0].starts_with(INSTRUCTION);
        (has_value(columns.question) || has_value(columns.answer)) && !is_header(&texts(row)) && !is_instruction
    };
    sheet.rows().map(|cells| cells[0].at.row).filter(|&row| row >= columns.first_row).filter(is_entry).collect()
}
