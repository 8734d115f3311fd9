//! Parsing a table of sentences. The parser for maps would mangle their commas, quotes and apostrophes.

use super::layout::push_row;
use crate::book::{Sheet, SheetBuilder};
use crate::problem::Result;

/// In a tie the earlier separator wins, being less likely to be punctuation.
const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

/// `is_header` says whether a line's fields are the table's header, which settles the separator.
pub fn sheet(text: &str, is_header: impl Fn(&[&str]) -> bool, mut builder: SheetBuilder) -> Result<Sheet> {
    let declared = text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let body = if declared.is_some() { text.split_once('\n').map_or("", |(_, rest)| rest) } else { text };
    let fit = |&separator: &u8| {
        let rows = rows(body, separator);
        let has_header = rows.iter().any(|(_, fields)| is_header(&fields.iter().collect::<Vec<_>>()));
        (has_header, rows.iter().filter(|(_, fields)| fields.len() > 1).count())
    };
    let separator = declared.or(SEPARATORS.into_iter().rev().max_by_key(fit)).unwrap_or(b',');
    for (row, fields) in rows(body, separator) {
        push_row(&mut builder, row, fields.iter().map(unguarded))?;
    }
    Ok(builder.finish())
}

/// Each record, with the row that a spreadsheet would put it on.
pub fn rows(text: &str, separator: u8) -> Vec<(u32, csv::StringRecord)> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut rows = vec![];
    let mut row = 0;
    loop {
        // The csv crate skips empty lines.
        let rest = &text.as_bytes()[reader.position().byte() as usize..];
        row += rest.iter().take_while(|&&byte| byte == b'\n').count() as u32;
        let mut fields = csv::StringRecord::new();
        // Text in memory, with rows of any length, cannot fail to be read.
        if !reader.read_record(&mut fields).unwrap_or(false) {
            return rows;
        }
        rows.push((row, fields));
        row += 1;
    }
}

/// Strips what exports add to keep a field as text: `="0121"`, or the apostrophe of `'=1+1`.
fn unguarded(field: &str) -> &str {
    let as_formula =
        field.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).filter(|inner| !inner.contains('"'));
    let needs_guard = |rest: &&str| rest.starts_with(|c: char| c.is_ascii_digit() || "=+-@".contains(c));
    as_formula.or(field.strip_prefix('\'').filter(needs_guard)).unwrap_or(field)
}
