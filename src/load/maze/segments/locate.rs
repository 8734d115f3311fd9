//! Finding a table of segments on a sheet, and telling it from a grid of digits.

use crate::book::table::{Row, Table};
use crate::book::{At, Rect, Sheet, number};
use crate::load::rulers;
use crate::schema::SEGMENTS;

/// X1, Y1, X2 and Y2.
pub const ENDS: &[&str] = SEGMENTS.columns.split_at(4).0;
/// A table must start within this many of its sheet's cells.
const MAX_CELLS_BEFORE: usize = 10_000;
/// This many rows are sampled to classify a table.
const SAMPLE_ROWS: usize = 200;

/// The table under its header, or from the first row that has four numbers side by side.
pub fn table(sheet: &Sheet, area: Option<Rect>) -> Option<Table<'_>> {
    headed_table(sheet, area).or_else(|| bare_table(sheet, area))
}

pub fn has_header(sheet: &Sheet, area: Option<Rect>) -> bool {
    headed_table(sheet, area).is_some()
}

fn headed_table(sheet: &Sheet, area: Option<Rect>) -> Option<Table<'_>> {
    Table::with_header(sheet, area, SEGMENTS.columns, 3)
        .filter(|table| table.column("X1").or(table.column("X2")).is_some())
}

fn bare_table(sheet: &Sheet, area: Option<Rect>) -> Option<Table<'_>> {
    let is_number = |at: At| area.is_none_or(|area| area.contains(at)) && number(sheet.text_at(at)).is_some();
    let numbers_from = |at: At| (0..ENDS.len()).filter(|&across| is_number(at.plus(0, across))).count();
    let mut places = sheet.cells().take(MAX_CELLS_BEFORE).map(|cell| cell.at);
    let mut first = places.find(|&at| numbers_from(at) == ENDS.len())?;
    // A row with a typo is still a row, and must be reported.
    while let Some(above) = first.moved(-1, 0).filter(|&above| numbers_from(above) >= 2) {
        first = above;
    }
    if area.is_none() && is_number(first.plus(0, ENDS.len())) && rulers::numbers_rows(sheet, first, SAMPLE_ROWS) {
        first = first.plus(0, 1);
    }
    let last = area.map_or(At::new(u32::MAX, first.col + 3), |area| area.last);
    Some(Table::by_position(sheet, Rect { first, last }, ENDS))
}

pub fn is_segment_table(sheet: &Sheet, area: Option<Rect>) -> bool {
    let Some(table) = table(sheet, area) else { return false };
    if table.header_row.is_some() {
        return true;
    }
    let rows: Vec<Row<'_>> = table.rows().take(SAMPLE_ROWS).collect();
    let line_of = |row: &Row<'_>| ENDS.iter().map(|name| number(row.text(name))).collect::<Option<Vec<f64>>>();
    let lines: Vec<Vec<f64>> = rows.iter().filter_map(line_of).collect();
    // Nearly every segment has a length, and beside it there is at most a colour and a texture.
    let have_length = lines.iter().filter(|line| line[..2] != line[2..]).count() * 5 >= rows.len() * 4;
    let is_narrow = |row: &Row<'_>| (1..=3).any(|across| number(sheet.text_at(row.at("Y2").plus(0, across))).is_none());
    // Single digits are a grid four cells wide, unless most rows end where another starts.
    let is_digit = |value: &f64| value.fract() == 0.0 && (-1.0..=9.0).contains(value);
    let is_joined = |line: &&Vec<f64>| lines.iter().any(|other| other[..2] == line[2..] && other != *line);
    let is_chain = lines.iter().flatten().any(|&value| value > 1.0)
        && lines.iter().filter(is_joined).count() * 3 >= lines.len() * 2;
    have_length && rows.iter().all(is_narrow) && (!lines.iter().flatten().all(is_digit) || is_chain)
}

/// Whether a table is known for segments by its header, or by ends that meet. Any table may have four numbers in a row,
/// and small ones meet by chance. So under `other_headers`, each segment must start where the last one ended.
pub fn is_joined_up(sheet: &Sheet, area: Option<Rect>, other_headers: impl FnOnce() -> bool) -> bool {
    let Some(table) = table(sheet, area).filter(|table| table.header_row.is_none()) else { return true };
    let ends_of = |row: Row<'_>| [["X1", "Y1"], ["X2", "Y2"]].map(|end| end.map(|name| number(row.text(name))));
    let lines: Vec<_> = table.rows().take(SAMPLE_ROWS).map(ends_of).collect();
    let joined = if other_headers() {
        lines.windows(2).filter(|pair| pair[0][1] == pair[1][0]).count()
    } else {
        let meets =
            |line: &&[_; 2]| lines.iter().any(|other| other != *line && line.iter().any(|end| other.contains(end)));
        lines.iter().filter(meets).count()
    };
    joined * 2 >= lines.len()
}
