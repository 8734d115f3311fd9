//! Tables that are ignored because of a sheet's name or a header.

use crate::book::Book;
use crate::problem::Diagnostics;
use crate::schema::{COUNTERS, LEGEND, LEVELS, MONSTERS, RULES, TableSchema};

/// One header could be anybody's.
const MIN_HEADERS: usize = 2;

/// Each table, with words that people put in its sheet's name. Only such sheets are read, since others may be huge.
const TABLES: [(&TableSchema, &[&str]); 5] = [
    (&RULES, &["rule"]),
    (&COUNTERS, &["counter"]),
    (&LEVELS, &["level"]),
    (&LEGEND, &["legend", "key", "symbol"]),
    (&MONSTERS, &["monster", "enem"]),
];

pub fn warn(book: &Book, diagnostics: &mut Diagnostics) {
    for (schema, words) in TABLES.into_iter().filter(|(schema, _)| !book.has(schema.sheet)) {
        for sheet in book.sheets_named_with(words).filter(|sheet| schema.find(sheet, MIN_HEADERS).is_some()) {
            diagnostics.add(sheet.place().warning(format!("this sheet is ignored; call it {}", schema.sheet)));
        }
    }
    let rules = book.find(RULES.sheet).ok().flatten().and_then(|sheet| RULES.find(sheet, MIN_HEADERS));
    if let Some(table) = rules.filter(|table| table.column("When").is_none()) {
        diagnostics.add(table.sheet.place().warning("this sheet is ignored, since no column is headed When"));
    }
}
