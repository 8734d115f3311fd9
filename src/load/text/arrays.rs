//! A map that is written as a program's array: in brackets, with or without quotes, commas and comments.

use unicode_segmentation::UnicodeSegmentation;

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
}

#[derive(Default)]
struct ArrayParser<'a> {
    open: Vec<List<'a>>,
    /// An empty row separates each array from the next.
    rows: Vec<Vec<&'a str>>,
    lines_used: std::collections::BTreeSet<usize>,
}

/// The rows of cells, if the text is mostly arrays.
pub fn rows(text: &str) -> Option<Vec<Vec<&str>>> {
    text.bytes().take(SEARCHED_BYTES).find(|byte| b"[{(".contains(byte))?;
    let mut parser = ArrayParser::default();
    for (number, line) in text.lines().enumerate() {
        parser.line(line, number);
    }
    let has_content =
        |line: &&str| !line.trim_matches(|c: char| c.is_whitespace() || "[]{}(),;".contains(c)).is_empty();
    let is_mostly_arrays = 2 * parser.lines_used.len() >= text.lines().filter(has_content).count();
    let has_rows = parser.rows.iter().filter(|row| !row.is_empty()).count() > 1;
    (is_mostly_arrays && has_rows).then_some(parser.rows)
}

fn starts_comment(text: &str) -> bool {
    let after_hash = text.strip_prefix("# ").unwrap_or_default();
    text.starts_with("//") || text.starts_with("/*") || after_hash.starts_with(char::is_alphanumeric)
}

impl<'a> ArrayParser<'a> {
    fn line(&mut self, line: &'a str, number: usize) {
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next().filter(|_| !starts_comment(rest)) {
            let mut length = first.len_utf8();
            let quoted = rest[length..].split_once(first).filter(|_| matches!(first, '"' | '\''));
            let mut item = None;
            match first {
                '[' | '{' | '(' => self.open.push(List::default()),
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
            if let Some(list) = self.open.last_mut() {
                list.items.extend(item);
                list.has_commas |= first == ',';
            }
            rest = rest[length..].trim_start();
        }
    }

    fn close(&mut self) {
        let Some(List { items, has_lists, has_commas }) = self.open.pop() else { return };
        let is_inner = !self.open.is_empty();
        let is_whole_row = |item: &Item<'_>| {
            item.is_quoted && item.text.graphemes(true).count() >= MIN_ITEMS && !is_map_word(item.text)
        };
        let rows: Vec<Vec<&str>> = if has_lists || !(has_commas || is_inner) {
            vec![]
        } else if items.iter().all(is_whole_row) {
            items.iter().map(|item| item.text.graphemes(true).collect()).collect()
        } else {
            // One long list has a row on each line, but a row of a list of lists may be wrapped.
            let lines = items.chunk_by(|a, b| is_inner || a.line == b.line);
            lines
                .filter(|line| line.len() >= MIN_ITEMS)
                .map(|line| line.iter().map(|item| item.text).collect())
                .collect()
        };
        if !rows.is_empty() {
            self.lines_used.extend(items.iter().map(|item| item.line));
        }
        let ends_array = has_lists || rows.len() > 1;
        if let Some(outer) = self.open.last_mut() {
            outer.has_lists |= has_lists || !rows.is_empty();
        }
        self.rows.extend(rows);
        if ends_array && self.rows.last().is_some_and(|row| !row.is_empty()) {
            self.rows.push(vec![]);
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
