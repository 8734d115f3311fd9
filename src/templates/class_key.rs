//! The teacher's key to the files of a whole class.

use crate::book::model::style::{heading, plain, remark, title};
use crate::book::model::wrapping::{line_pixels, lines_of};
use crate::book::model::{Align, Border, Side, Value, Workbook, Worksheet};
use crate::book::{At, Rect, Sheet};
use crate::engine::game::question::Question;
use crate::pixel::Rgb;

pub const SHEET: &str = "Key";
const COLUMNS: [(&str, u32); 5] = [("Pupil", 170), ("No.", 44), ("Question", 420), ("Answer", 220), ("Colour", 110)];
const HEADER_ROW: u32 = 2;
const POINTS: u8 = 10;
const PADDING_PIXELS: usize = 4;

pub struct KeyRow {
    question: String,
    answers: String,
    /// For a colour-by-sums.
    colour: String,
}

impl KeyRow {
    pub fn of(question: &Question, colour: &str) -> Self {
        Self { question: question.text.clone(), answers: question.answers.join(" | "), colour: colour.into() }
    }

    pub fn question(&self) -> &str {
        self.question.trim()
    }
}

/// Each pupil's name and questions, on a key that was written earlier.
pub fn questions_on(sheet: &Sheet) -> Vec<(&str, Vec<&str>)> {
    let text = |row: u32, col: u32| sheet.text_at(At::new(row, col));
    let is_key = text(HEADER_ROW, 0) == COLUMNS[0].0;
    let rows: Vec<u32> = (HEADER_ROW + 1..).take_while(|&row| is_key && !text(row, 0).is_empty()).collect();
    let of_pupil = |rows: &[u32]| (text(rows[0], 0), rows.iter().map(|&row| text(row, 2)).collect());
    rows.chunk_by(|&a, &b| text(a, 0) == text(b, 0)).map(of_pupil).collect()
}

/// `pupils` has each one's name and questions.
pub fn workbook(lesson: Option<&str>, pupils: &[(&str, Vec<KeyRow>)]) -> Workbook {
    let mut sheet = Worksheet { frozen_rows: HEADER_ROW + 1, hides_grid_lines: true, ..Worksheet::new(SHEET) };
    let has_colours = pupils.iter().flat_map(|(_, rows)| rows).any(|row| !row.colour.is_empty());
    let columns = &COLUMNS[..COLUMNS.len() - usize::from(!has_colours)];
    sheet.put(
        At::default(),
        lesson.map_or("The teacher's key".into(), |own| format!("{own}: the teacher's key")),
        title(),
    );
    sheet.put(At::new(1, 0), "Keep this file to yourself, and hand out the pupils' own.", remark());
    sheet.row_heights.extend([(0, 28), (1, 24)]);
    sheet.set_widths(0, columns.iter().map(|column| column.1));
    (0..).zip(columns).for_each(|(col, column)| sheet.put(At::new(HEADER_ROW, col), column.0, heading()));
    let mut next = At::new(HEADER_ROW + 1, 0);
    for (name, rows) in pupils {
        for (number, row) in (1..).zip(rows) {
            let rule = if number == 1 { Rgb::hex(0x55555F) } else { Rgb::hex(0xD5D5DA) };
            let style =
                plain().align(Align::Left).align(Align::Top).wrapped().border(Side::Top, Some((Border::Thin, rule)));
            let cells: [Value; 5] = [
                (*name).into(),
                f64::from(number).into(),
                (&*row.question).into(),
                (&*row.answers).into(),
                (&*row.colour).into(),
            ];
            for (col, cell) in cells.into_iter().take(columns.len()).enumerate() {
                sheet.put(next.plus(0, col), cell, if col == 0 && number == 1 { style.bold() } else { style });
            }
            let texts = [*name, "", &row.question, &row.answers, &row.colour];
            let lines =
                texts.iter().zip(COLUMNS).map(|(text, (_, width))| lines_of(text, width as usize, POINTS)).max();
            sheet.row_heights.insert(next.row, (lines.unwrap_or(1) * line_pixels(POINTS) + PADDING_PIXELS) as u32);
            next = next.plus(1, 0);
        }
    }
    sheet.ignores_numbers_as_text = Some(Rect { first: At::default(), last: next.plus(0, columns.len()) });
    sheet.print_landscape(0);
    sheet.print.titles_to = Some(At::new(HEADER_ROW, 0));
    Workbook::of([sheet])
}
