//! A list of pupils, and the name of each one's file.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::book::contents::Bytes;
use crate::book::table::header_key;
use crate::book::{self, At, Book, Budget, Format, Sheet, SheetBuilder, text};
use crate::load::text::prose;
use crate::problem::{Diagnostics, Place, Result, counted, quoted};
use crate::util::limits;

/// A header is made of these words alone, as in `Name`, `First name` or `Student ID`.
const NAME_WORDS: &str = "name names pupil pupils student students learner child full fullname élève schüler alumno \
    aluno naam ученик";
/// Such a column has half of each name.
const PART_WORDS: &str = "first last given family forename surname firstname lastname nom prénom vorname nachname \
    nombre apellido nome имя фамилия";
const NUMBER_WORDS: &str = "id number no email";
/// With its folder and ending, a longer name may pass the 260 characters of a path on Windows.
const MAX_NAME_LENGTH: usize = 80;
/// Windows takes these for devices, with any ending.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];
const HELP: &str = "give a workbook or CSV file with a name on each row of its first column";

pub struct Pupil {
    pub name: String,
    /// The name, as every system allows it in a file's name.
    pub file_stem: String,
}

fn words_of(text: &str) -> impl Iterator<Item = String> {
    let words = text.split([' ', '_', '-', ',', '/']).map(|word| header_key(word.trim_end_matches("'s")));
    words.filter(|word| !word.is_empty())
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

fn is_header(text: &str) -> bool {
    let is_known = |word: String| [NAME_WORDS, PART_WORDS, NUMBER_WORDS].iter().any(|list| is_among(&word, list));
    text == "#" || text.contains(char::is_alphabetic) && words_of(text).all(is_known)
}

/// Whether a header of names stands further along the row of `first`, as in `Class, Name`.
fn has_later_name_header(sheet: &Sheet, first: At) -> bool {
    let is_header_at = |at: At| is_header(sheet.text_at(at));
    // A column that repeats a word such as `student` holds roles.
    let heads_names = |at: At| at.col != first.col && is_header_at(at) && !is_header_at(at.plus(1, 0));
    heads_names(At::new(first.row, name_columns(sheet, first)[0]))
}

/// The columns of the names, by the headers that start at `first`: that one, unless it has numbers or half of each name.
fn name_columns(sheet: &Sheet, first: At) -> Vec<u32> {
    let has = |col: u32, list: &str| words_of(sheet.text_at(At::new(first.row, col))).any(|word| is_among(&word, list));
    let headers = sheet.cells().filter(|cell| cell.at.row == first.row && is_header(sheet.text(*cell)));
    let of_names = headers.map(|cell| cell.at.col).filter(|&col| has(col, NAME_WORDS) || has(col, PART_WORDS));
    let of_names: Vec<u32> = of_names.filter(|&col| !has(col, NUMBER_WORDS)).collect();
    match of_names[..] {
        [one, other, ..] if has(one, PART_WORDS) && has(other, PART_WORDS) => vec![one, other],
        [one, ..] => vec![one],
        [] => vec![first.col],
    }
}

/// It has no separator and no outer dot, so it cannot lead out of its folder.
pub fn file_stem(name: &str) -> String {
    let is_allowed = |c: char| !c.is_control() && !r#"/\:*?"<>|{}"#.contains(c);
    let allowed: String = name.nfc().map(|c| if is_allowed(c) { c } else { '_' }).collect();
    let stem = allowed.trim_matches(['.', ' ']);
    let first_word = stem.split('.').next().unwrap_or_default().trim().to_lowercase();
    let is_port =
        first_word.len() == 4 && ["com", "lpt"].contains(&first_word.trim_end_matches(|c: char| c.is_ascii_digit()));
    // A leading hyphen would be taken for a flag, and ~$ for Excel's lock file.
    let needs_guard = stem.is_empty() || stem.starts_with(['-', '~']) || is_port || DEVICES.contains(&&*first_word);
    format!("{}{stem}", if needs_guard { "_" } else { "" })
}

fn open(bytes: Bytes, place: &Place) -> Result<Book> {
    if book::is_workbook(&bytes) {
        return Book::open(bytes, place);
    }
    let text = text::decode(&bytes, place).map_err(|_| place.wrong("this is not a workbook or a CSV file", HELP))?;
    let budget = Budget::for_file(bytes.len() as u64);
    let sheet = prose::sheet(&text, |_| false, SheetBuilder::new(place.clone(), &budget))?;
    Ok(Book::of_sheets(vec![sheet], Format::Text, &budget, place))
}

/// The first cell of each name, and the columns that the names are in.
fn name_cells(sheet: &Sheet, diagnostics: &mut Diagnostics) -> (Vec<At>, Vec<u32>) {
    let filled = || sheet.cells().filter(|&cell| !sheet.text(cell).is_empty()).map(|cell| cell.at);
    let first_column = filled().map(|at| at.col).min().unwrap_or(0);
    let in_column = |col: u32| filled().filter(move |at| at.col == col);
    // A title may stand over the header.
    let header = in_column(first_column).take(2).find(|&at| is_header(sheet.text_at(at)));
    let header = header.or_else(|| in_column(first_column).next().filter(|&at| has_later_name_header(sheet, at)));
    let columns = header.map_or(vec![first_column], |header| name_columns(sheet, header));
    let cells: Vec<At> = in_column(columns[0]).filter(|at| header.is_none_or(|header| at.row > header.row)).collect();
    if let Some(&first) = cells.first().filter(|_| header.is_none()) {
        let name = quoted(sheet.text_at(first));
        diagnostics
            .add(sheet.place().cell(first).note(format!("there is no header Name, so {name} is the first pupil")));
    }
    let (hidden, shown): (Vec<At>, Vec<At>) = cells.into_iter().partition(|at| sheet.is_row_hidden(at.row));
    if let Some(&first) = hidden.first() {
        let count = counted(hidden.len(), "pupil");
        diagnostics.add(sheet.place().cell(first).note(format!("left out {count} in hidden rows")));
    }
    (shown, columns)
}

pub fn read(bytes: Bytes, place: &Place, diagnostics: &mut Diagnostics) -> Result<Vec<Pupil>> {
    let book = open(bytes, place)?;
    let sheet = book.sheet(book.names().next().unwrap_or_default())?;
    let (cells, columns) = name_cells(sheet, diagnostics);
    if let Some(&at) = cells.get(limits::PUPILS) {
        let what = format!("a list of {} pupils", cells.len());
        return Err(sheet.place().cell(at).too_large(what, limits::PUPILS, "make a list for each class"));
    }
    let (mut pupils, mut taken) = (vec![], HashMap::new());
    for at in cells {
        let words = columns.iter().flat_map(|&col| sheet.text_at(At::new(at.row, col)).split_whitespace());
        let name = words.collect::<Vec<_>>().join(" ");
        if name.chars().count() > MAX_NAME_LENGTH {
            return Err(sheet.place().cell(at).too_large(
                "this name",
                format!("{MAX_NAME_LENGTH} characters"),
                "shorten it",
            ));
        }
        let file_stem = file_stem(&name);
        // On Windows and macOS, names that differ only in case are one file.
        if let Some(earlier) = taken.insert(file_stem.to_lowercase(), at) {
            let cause = format!("{} would have the same file as the pupil in {earlier}", quoted(&name));
            return Err(sheet.wrong(at, cause, "tell the two apart, as with an initial"));
        }
        pupils.push(Pupil { name, file_stem });
    }
    if pupils.is_empty() { Err(place.wrong("there is no name in it", HELP)) } else { Ok(pupils) }
}

#[cfg(test)]
mod tests {
    use std::path::{Component, Path};

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(64))]
        #[test]
        fn any_name_gives_one_plain_file(name in r"[./\\:a ~\x00-]{0,6}") {
            let stem = file_stem(&name);
            prop_assert!(matches!(Path::new(&stem).components().collect::<Vec<_>>()[..], [Component::Normal(_)]));
            prop_assert!(!stem.contains(['/', '\\', ':', '\0']) && !stem.ends_with(['.', ' ']));
        }
    }
}
