//! A text that is a list of pairs of whole numbers: `1 2`, `1,2` or `(1, 2)`.

use rustc_hash::FxHashSet;

use super::words::is_wordy;

/// Two rows of cells are too few to tell from a drawing.
const MIN_PAIRS: usize = 3;
/// No line of a list is longer, unless it has brackets. This keeps a huge drawing from being split.
const MAX_LINE_BYTES: usize = 80;

/// The rows of a two-column table, with its header if it has one. Comments, a title and counts are left out.
pub fn rows(text: &str) -> Option<Vec<[&str; 2]>> {
    let lines = text.lines().filter(|line| !is_comment(line)).skip_while(|line| is_title_or_count(line.trim()));
    // A program gives the list a name.
    let lines = lines.map(|line| line.split_once('=').map_or(line, |(_, list)| list));
    let items = lines.flat_map(|line| line.split([')', ']', '}']));
    let mut rows = vec![];
    for item in items {
        if item.len() > MAX_LINE_BYTES {
            return None;
        }
        let mut fields = item.split([' ', '\t', ',', ';', '(', '[', '{', '"']).filter(|field| !field.is_empty());
        let pair = match [fields.next(), fields.next(), fields.next()] {
            [None, ..] => continue,
            [Some(first), Some(second), None] => [first, second],
            _ => return None,
        };
        let is_header = rows.is_empty() && pair.iter().all(|field| field.chars().all(char::is_alphabetic));
        if !is_header && !pair.into_iter().all(is_integer) {
            return None;
        }
        rows.push(pair);
    }
    // A drawing in digits with a gap down its middle has rows that repeat, as its top and bottom do.
    let is_distinct = rows.iter().collect::<FxHashSet<_>>().len() == rows.len();
    (rows.len() >= MIN_PAIRS && is_distinct).then_some(rows)
}

/// The comments of pattern files have a letter after the `#`, as in `#N Glider`.
fn is_comment(line: &str) -> bool {
    let after_hash = line.strip_prefix('#').map(|rest| rest.strip_prefix(char::is_uppercase).unwrap_or(rest));
    after_hash.is_some_and(|rest| rest.starts_with(' ')) && line.contains(char::is_alphabetic) || line.starts_with("//")
}

/// A lone word or small number above the list, such as its name or its length. A longer number is a row of a map.
fn is_title_or_count(line: &str) -> bool {
    const MAX_DIGITS: usize = 4;
    line.len() <= MAX_DIGITS && is_integer(line) || line.chars().all(char::is_alphabetic) && is_wordy(line)
}

/// A row of a map, such as `0010`, is not one.
fn is_integer(field: &str) -> bool {
    field.parse::<i32>().is_ok() && (field == "0" || !field.starts_with('0'))
}
