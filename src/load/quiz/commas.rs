//! Commas that can mean two things: in a CSV file's fields, and in numbers.

use super::cells::{CellReader, alternatives};
use super::table::Columns;
use crate::book::{At, Format, Sheet, number};
use crate::engine::game::question::Question;
use crate::problem::{Result, quoted};
use crate::quiz::amount::{self, DecimalMark};

const USE_QUOTES: &str = "put quotes round a question or an answer that has a comma in it";

/// Fails if a comma with no quotes round it seems to have cut a question or an answer in two. `csv` is the file's text.
pub fn check_uncut(sheet: &Sheet, csv: &str, row: u32, columns: &Columns) -> Result<()> {
    let raw = |row: u32, col: u32| sheet.get(At::new(row, col)).map_or("", |cell| sheet.raw_text(cell));
    let cells = sheet.rows().find(|cells| cells[0].at.row == row).unwrap_or_default();
    let filled = || cells.iter().copied().filter(|&cell| !sheet.text(cell).is_empty());
    if let Some(stray) = filled().find(|cell| cell.at.col > columns.last) {
        let cause = format!("{} is past the table's last column", quoted(sheet.text(stray)));
        return Err(sheet.wrong(stray.at, cause, USE_QUOTES));
    }
    // The half that was cut off would have pushed the rest into a column that is not read.
    let last_read = columns.choices.iter().copied().fold(columns.question.max(columns.answer), u32::max);
    if !filled().any(|cell| cell.at.col > last_read) {
        return Ok(());
    }
    let other_rows =
        || sheet.rows().map(|cells| cells[0].at.row).filter(|&other| other != row && other >= columns.first_row);
    let is_cut_after = |&col: &u32| {
        let (left, right) = (raw(row, col), raw(row, col + 1));
        let is_spaced = right.starts_with(' ') && !raw(columns.first_row.saturating_sub(1), col + 1).starts_with(' ');
        let is_thousands =
            left.ends_with(|c: char| c.is_ascii_digit()) && right.bytes().take_while(u8::is_ascii_digit).count() == 3;
        // Three digits by themselves are a likely answer, and a likely value in any column of numbers.
        let is_usual_number = !right.starts_with('0')
            && number(right).is_some()
            && (col < last_read || other_rows().all(|other| number(raw(other, col + 1).trim()).is_some()));
        (is_spaced || is_thousands && !is_usual_number) && csv.contains(&format!("{left},{right}"))
    };
    let texts = [columns.question].into_iter().chain(columns.choices.is_empty().then_some(columns.answer));
    let Some(col) = texts.into_iter().find(is_cut_after) else { return Ok(()) };
    let whole = quoted(&format!("{},{}", raw(row, col), raw(row, col + 1)));
    let help = format!("{USE_QUOTES}; if these are two fields, put quotes round the first");
    Err(sheet.wrong(At::new(row, col), format!("a comma seems to have cut {whole} in two"), help))
}

/// The decimal mark that the teacher uses. `csv` is the file's text, or empty for a workbook.
pub fn decimal_mark(sheet: &Sheet, rows: &[u32], columns: &Columns, format: Format, csv: &str) -> DecimalMark {
    let answer_columns = if columns.choices.is_empty() { &[columns.answer][..] } else { &columns.choices };
    let places = rows.iter().flat_map(|&row| answer_columns.iter().map(move |&col| At::new(row, col)));
    // A workbook stores its numbers with a point, whatever it shows.
    let typed = places.filter_map(|at| sheet.get(at)).map(|cell| {
        match number(sheet.text(cell)).filter(|_| format != Format::Text) {
            Some(number) if format == Format::Ods => sheet.number_format(cell).shown(number).unwrap_or_default(),
            Some(number) if number.to_string() == sheet.text(cell) => String::new(),
            _ => sheet.text(cell).to_owned(),
        }
    });
    let answers: Vec<String> = typed.flat_map(|text| alternatives(&text)).collect();
    // Spreadsheets write CSV with semicolons in exactly the locales that use a decimal comma.
    let first_text = |col: u32| sheet.text_at(At::new(rows[0], col));
    let has_semicolons = csv.contains(&format!("{};", first_text(columns.question)))
        || csv.contains(&format!(";{}", first_text(columns.answer)));
    let likely =
        if has_semicolons || columns.suggests_decimal_commas { DecimalMark::Comma } else { DecimalMark::Point };
    DecimalMark::of(answers.iter().map(String::as_str)).unwrap_or(likely)
}

/// Makes the decimal mark evident from the answers, since only they are stored, and notes an ambiguous one.
pub fn settle(questions: &mut [Question], rows: &[u32], columns: &Columns, cells: &mut CellReader<'_>) {
    let mark_of = |questions: &[Question]| {
        DecimalMark::of(questions.iter().flat_map(|question| &question.answers).map(String::as_str))
    };
    let first_with = |questions: &[Question], is_wanted: fn(&str) -> bool| {
        let of_question = |(index, question): (usize, &Question)| {
            Some((index, question.answers.iter().find(|answer| is_wanted(answer))?.clone()))
        };
        questions.iter().enumerate().find_map(of_question)
    };
    let doubtful = first_with(questions, amount::is_ambiguous);
    let has_thousands = |answer: &str| amount::magnitude(answer, DecimalMark::Comma) >= Some(1000.0);
    if cells.decimal_mark == DecimalMark::Comma
        && mark_of(questions).is_none()
        && let Some((index, answer)) = doubtful.clone().or(first_with(questions, has_thousands))
    {
        questions[index].answers.extend(amount::with_plain_comma(&answer));
    }
    let mark = mark_of(questions).unwrap_or_default();
    if let Some((index, answer)) = doubtful.filter(|(_, answer)| answer.contains(',') || mark == DecimalMark::Comma) {
        let reading = if mark == DecimalMark::Comma { "a decimal mark" } else { "a thousands separator" };
        let value = amount::magnitude(&answer, mark).unwrap_or_default();
        let note = format!("a comma is read as {reading} in this table, so {} is {value}", quoted(&answer));
        cells.note(At::new(rows[index], columns.answer), note);
    }
}
