//! A map that is written as a program's array: in brackets, with or without quotes, commas and comments.

use unicode_segmentation::UnicodeSegmentation;

use super::words::{is_wordy, repeats_like_map};
use crate::book::number;
use crate::load::drawing::is_map_word;

/// A shorter list is a size or a place, as in `int map[8][8]`.
const MIN_ITEMS: usize = 3;
/// An array must start within this many bytes.
const SEARCHED_BYTES: usize = 1 << 14;

struct Item<'a> {
    text: &'a str,
    is_quoted: bool,
    line: usize,
}

#[derive(Default)]
struct List<'a> {
    items: Vec<Item<'a>>,
    has_lists: bool,
    has_commas: bool,
    /// Whether it follows `=` or `:`, and so is no row of a list of lists.
    is_value: bool,
    /// Whether it is in round brackets after a name, as a call's arguments are.
    is_call: bool,
    is_in_braces: bool,
}

#[derive(Default)]
struct ArrayParser<'a> {
    open: Vec<List<'a>>,
    /// An empty row separates each array from the next.
    rows: Vec<Vec<&'a str>>,
    /// The line on which each row starts; none if it reads as a statement.
    row_lines: Vec<Option<usize>>,
    follows_name: bool,
    lines_used: std::collections::BTreeSet<usize>,
}

/// An array that is a map.
pub struct MapArray<'a> {
    pub rows: Vec<Vec<&'a str>>,
    /// The line of its first row, from 0.
    pub line: usize,
}

pub struct Arrays<'a> {
    /// The arrays that are maps, however much else the text holds.
    pub maps: Vec<MapArray<'a>>,
    /// The rows of every array, if the text is mostly arrays.
    pub all_rows: Option<Vec<Vec<&'a str>>>,
}

/// None unless the text is mostly arrays, or `is_code`.
pub fn find(text: &str, is_code: bool) -> Option<Arrays<'_>> {
    if !is_code && !text.bytes().take(SEARCHED_BYTES).any(|byte| b"[{(".contains(&byte)) {
        return None;
    }
    let parser = ArrayParser::of(text);
    let mut start = 0;
    let mut maps = vec![];
    for rows in parser.rows.split(Vec::is_empty) {
        if let Some(&Some(line)) = parser.row_lines.get(start).filter(|_| is_map(rows)) {
            maps.push(MapArray { rows: rows.to_vec(), line });
        }
        start += rows.len() + 1;
    }
    let has_content =
        |line: &&str| !line.trim_matches(|c: char| c.is_whitespace() || "[]{}(),;".contains(c)).is_empty();
    let is_mostly_arrays = 2 * parser.lines_used.len() >= text.lines().filter(has_content).count()
        && parser.rows.iter().filter(|row| !row.is_empty()).count() > 1;
    (is_mostly_arrays || is_code).then(|| Arrays { maps, all_rows: is_mostly_arrays.then_some(parser.rows) })
}

/// Whether an array is a grid of a few symbols, and not records, measurements, arguments or a list of words.
fn is_map(rows: &[Vec<&str>]) -> bool {
    let cells = || rows.iter().flatten().copied();
    let is_symbol = |cell: &str| match number(cell) {
        Some(value) => value.fract() == 0.0,
        None => cell.graphemes(true).nth(1).is_none() || cell.chars().all(|c| c.is_alphanumeric() || "_.".contains(c)),
    };
    let is_rectangle = rows.iter().all(|row| row.len() == rows[0].len());
    // Rows that are strings may be ragged, as lines of text may.
    let is_drawn =
        || cells().all(|cell| cell.graphemes(true).count() == 1) && !rows.iter().any(|row| is_wordy(&row.concat()));
    rows.len() >= MIN_ITEMS && (is_rectangle || is_drawn()) && cells().all(is_symbol) && repeats_like_map(cells())
}

/// The rows of cells, if the text is mostly arrays.
pub fn rows(text: &str) -> Option<Vec<Vec<&str>>> {
    find(text, false)?.all_rows
}

fn starts_comment(text: &str) -> bool {
    let after_hash = text.strip_prefix("# ").unwrap_or_default();
    text.starts_with("//") || text.starts_with("/*") || after_hash.starts_with(char::is_alphanumeric)
}

impl<'a> ArrayParser<'a> {
    fn of(text: &'a str) -> Self {
        let mut parser = Self::default();
        for (number, line) in text.lines().enumerate() {
            parser.line(line, number);
        }
        parser
    }

    fn end_array(&mut self) {
        if self.rows.last().is_some_and(|row| !row.is_empty()) {
            self.rows.push(vec![]);
            self.row_lines.push(None);
        }
    }

    fn line(&mut self, line: &'a str, number: usize) {
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next().filter(|_| !starts_comment(rest)) {
            let mut length = first.len_utf8();
            let quoted = rest[length..].split_once(first).filter(|_| matches!(first, '"' | '\''));
            let mut item = None;
            match first {
                '[' | '{' | '(' => {
                    let before = &line[..line.len() - rest.len()];
                    let is_call = first == '(' && before.ends_with(char::is_alphanumeric);
                    let (is_value, is_in_braces) = (self.follows_name, first == '{');
                    self.open.push(List { is_value, is_call, is_in_braces, ..List::default() });
                }
                ']' | '}' | ')' => self.close(),
                ',' | ';' => {}
                _ if quoted.is_some() => {
                    let (text, _) = quoted.unwrap_or_default();
                    length += text.len() + 1;
                    item = Some(Item { text, is_quoted: true, line: number });
                }
                _ => {
                    length = rest.find(|c: char| c.is_whitespace() || "[]{}(),;".contains(c)).unwrap_or(rest.len());
                    item = Some(Item { text: &rest[..length], is_quoted: false, line: number });
                }
            }
            self.follows_name = item.as_ref().is_some_and(|item| !item.is_quoted && item.text.ends_with(['=', ':']));
            if let Some(list) = self.open.last_mut() {
                list.items.extend(item);
                list.has_commas |= first == ',';
            }
            rest = rest[length..].trim_start();
        }
    }

    fn close(&mut self) {
        let Some(List { items, has_lists, has_commas, is_value, is_call, .. }) = self.open.pop() else { return };
        let is_inner = !self.open.is_empty();
        let is_row = is_inner && !is_value;
        let is_record = items.iter().any(|item| !item.is_quoted && item.text.starts_with(':'));
        let is_whole_row = |item: &Item<'_>| {
            item.is_quoted && item.text.graphemes(true).count() >= MIN_ITEMS && !is_map_word(item.text)
        };
        let rows: Vec<Vec<&str>> = if has_lists || is_record || !(has_commas || is_inner) {
            vec![]
        } else if items.iter().all(is_whole_row) {
            items.iter().map(|item| item.text.graphemes(true).collect()).collect()
        } else {
            // One long list has a row on each line, but a row of a list of lists may be wrapped.
            let lines = items.chunk_by(|a, b| is_row || a.line == b.line);
            lines
                .filter(|line| line.len() >= MIN_ITEMS)
                .map(|line| line.iter().map(|item| item.text).collect())
                .collect()
        };
        if !rows.is_empty() {
            self.lines_used.extend(items.iter().map(|item| item.line));
        }
        let ends_array = has_lists || rows.len() > 1;
        let is_first_row = self.open.last().is_some_and(|outer| !outer.has_lists) && !rows.is_empty();
        if is_first_row || rows.len() > 1 {
            self.end_array();
        }
        if let Some(outer) = self.open.last_mut() {
            outer.has_lists |= has_lists || !rows.is_empty();
        }
        // A call is a row only inside a list, as in `listOf(listOf(1, 1, 1), …)`. Only numbers go without commas.
        let is_lone_call = is_call && rows.len() == 1 && self.open.last().is_none_or(|outer| outer.is_in_braces);
        let is_expression = !has_commas && items.iter().any(|item| !item.is_quoted && number(item.text).is_none());
        self.row_lines.extend(rows.iter().map(|_| (!is_lone_call && !is_expression).then_some(items[0].line)));
        self.rows.extend(rows);
        if ends_array {
            self.end_array();
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(300))]

        #[test]
        fn an_array_in_any_language_gives_its_rows(
            cells in prop::collection::vec(prop::collection::vec("[0-9A-Z#.]", 4), 2..6),
            (open, close) in prop::sample::select(vec![("[", "]"), ("{", "}"), ("(", ")")]),
            quote in prop::sample::select(vec!["", "'", "\""]),
            between in prop::sample::select(vec![",", ",\n  ", ", // it's a row\n"]),
        ) {
            let row = |row: &Vec<String>| format!("{open}{quote}{}{quote}{close}", row.join(&format!("{quote},{quote}")));
            let text = format!("int map[9][4] = {open}{}{close};", cells.iter().map(row).collect::<Vec<_>>().join(between));
            prop_assert_eq!(&super::rows(&text).unwrap()[..cells.len()], &cells[..]);
        }

        #[test]
        fn any_text_is_read_or_passed_over(text in "[\\[\\](){}'\", \n#/é1a]{0,40}") {
            prop_assert!(super::rows(&text).is_none_or(|rows| rows.concat().len() <= text.len()));
        }
    }
}
