//! A table of questions and their answers.

mod cells;
mod table;

pub use self::table::has_headers;
use self::table::{Columns, is_header};
use super::text::prose;
use crate::book::contents::Bytes;
use crate::book::{self, Allowance, At, Book, Format, Origin, Sheet, SheetBuilder, text};
use crate::formulas::mystery::Question;
use crate::limits;
use crate::problem::{Findings, Place, Problem, Result};

const HOW_TO_START: &str = "give a table with the columns Question and Answer, or start with: sheetcast new quiz";

/// Fails with every problem that the table has.
pub fn read(bytes: Bytes, place: &Place, findings: &mut Findings) -> Result<Vec<Question>> {
    let book = open(bytes, place)?;
    let (sheet, columns) = table::find(&book, findings)?
        .ok_or_else(|| place.wrong("there is no table of questions in it", HOW_TO_START))?;
    let rows = rows(sheet, &columns);
    match rows.get(limits::QUESTIONS) {
        None if rows.is_empty() => {
            return Err(sheet.place().wrong("the table has no questions yet", "type some under its headers"));
        }
        None => {}
        Some(&row) => {
            let place = sheet.place().cell(At::new(row, columns.question));
            return Err(place.too_large(
                format!("a table of {} questions", rows.len()),
                limits::QUESTIONS,
                "make two lessons of it",
            ));
        }
    }
    let mut questions = vec![];
    let mut problems = vec![];
    for row in rows {
        let whole = if book.format == Format::Text { columns.check_width(sheet, row) } else { Ok(()) };
        match whole.and_then(|()| cells::question(sheet, row, &columns, book.format, findings)) {
            Ok(question) => questions.push(question),
            Err(problem) => problems.push(problem),
        }
    }
    Problem::first_of(problems).map_or(Ok(questions), Err)
}

pub fn open(bytes: Bytes, place: &Place) -> Result<Book> {
    if book::is_workbook(&bytes) {
        return Book::open(bytes, place);
    }
    let text =
        text::decode(&bytes, place).map_err(|_| place.wrong("this is not a workbook or a CSV file", HOW_TO_START))?;
    let allowance = Allowance::for_file(bytes.len() as u64);
    let sheet = prose::sheet(&text, is_header, SheetBuilder::new(place.clone(), &allowance))?;
    Ok(Book::of_sheets(vec![sheet], Format::Text, &allowance, place))
}

/// The rows that have a question or an answer of their own, without repeats of the header.
fn rows(sheet: &Sheet, columns: &Columns) -> Vec<u32> {
    let is_entry = |&row: &u32| {
        let places = [columns.question, columns.answer].map(|col| At::new(row, col));
        let has_value = |&at: &At| {
            sheet.get(at).is_some_and(|cell| {
                cell.origin == Origin::NoResult || cell.origin != Origin::Merged && !sheet.text(cell).is_empty()
            })
        };
        places.iter().any(has_value) && !is_header(&places.map(|at| sheet.text_at(at)))
    };
    sheet.rows().map(|cells| cells[0].at.row).filter(|&row| row >= columns.first_row).filter(is_entry).collect()
}
