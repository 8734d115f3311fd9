//! Finding the drawings in a text that has one character for each cell.
//!
//! Rows are told from titles, headers and footers by structure, whatever their symbols are: a row is as long as
//! the other rows, or is made of their symbols.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::words::{is_drawing_character, is_wordy, repeats_like_map};
use crate::load::locate::MIN_SIDE;

/// A line's symbols are judged by this many of its characters, so that a huge map takes no longer.
const SAMPLE: usize = 200;

fn sample(line: &str) -> &str {
    let line = line.trim();
    &line[..line.char_indices().nth(SAMPLE).map_or(line.len(), |(end, _)| end)]
}

fn marks(line: &str) -> impl Iterator<Item = char> {
    sample(line).chars().filter(|c| !c.is_whitespace())
}

fn is_mostly(line: &str, is_wanted: impl Fn(char) -> bool) -> bool {
    2 * marks(line).filter(|&c| is_wanted(c)).count() > marks(line).count()
}

fn is_one_symbol(text: &str) -> bool {
    text.chars().all(|c| text.starts_with(c))
}

fn width(line: &str) -> usize {
    line.trim_end().chars().count()
}

/// A title, a comment or a line of a legend.
fn is_caption(line: &str) -> bool {
    let line = sample(line);
    line.contains(' ') && is_wordy(line) || line.contains(" = ") && !line.starts_with(['=', '#', '|'])
}

/// The numbers of a line that has only a few short ones, as a size or a position has.
fn header_numbers(line: &str) -> Option<Vec<usize>> {
    const MAX_NUMBERS: usize = 4;
    const MAX_DIGITS: usize = 4;
    let words = sample(line).split([' ', ',', 'x']).filter(|word| !word.is_empty());
    let numbers: Vec<usize> =
        words.map(|word| word.parse().ok().filter(|_| word.len() <= MAX_DIGITS)).collect::<Option<_>>()?;
    (1..=MAX_NUMBERS).contains(&numbers.len()).then_some(numbers)
}

/// What the rows among some lines have in common.
struct Structure<'a> {
    usual_width: usize,
    /// The samples of the lines that are likely to be rows.
    body: FxHashSet<&'a str>,
    /// How many of those each symbol is in. Like lines count once, so two rules do not vouch for each other.
    symbols: FxHashMap<char, usize>,
    /// Whether the lines of the usual width are a map, even if their letters spell words.
    is_lettered: bool,
}

impl<'a> Structure<'a> {
    fn of(lines: &[&'a str]) -> Self {
        let lines: Vec<(&str, usize)> =
            lines.iter().filter(|line| !is_caption(line)).map(|line| (sample(line), width(line))).collect();
        let mut widths: FxHashMap<usize, usize> = FxHashMap::default();
        lines.iter().filter(|(_, width)| *width > 0).for_each(|&(_, width)| *widths.entry(width).or_default() += 1);
        let usual = widths.into_iter().max_by_key(|&(width, count)| (count > 1, width * count, width));
        let (usual_width, count) = usual.unwrap_or_default();
        let usual_lines = lines.iter().filter(|(_, width)| *width == usual_width).take(SAMPLE);
        let is_lettered = count >= MIN_SIDE && repeats_like_map(usual_lines.flat_map(|(line, _)| line.chars()));
        let is_likely = |&&(line, width): &&(&str, usize)| {
            is_lettered && width == usual_width || 2 * width >= usual_width && !is_wordy(line)
        };
        let body: FxHashSet<&str> = lines.iter().filter(is_likely).map(|&(line, _)| line).collect();
        let mut symbols = FxHashMap::default();
        for line in &body {
            let mut own: Vec<char> = line.chars().collect();
            own.sort_unstable();
            own.dedup();
            own.into_iter().for_each(|symbol| *symbols.entry(symbol).or_default() += 1);
        }
        Self { usual_width, body, symbols, is_lettered }
    }

    /// Tests whether a symbol of `line` is also in a row that is not like it.
    fn is_shared(&self, line: &str) -> impl Fn(char) -> bool {
        let own = usize::from(self.body.contains(sample(line)));
        move |symbol| self.symbols.get(&symbol).is_some_and(|&count| count > own)
    }

    fn is_row(&self, line: &str) -> bool {
        let is_shared = self.is_shared(line);
        let has_their_symbols = is_mostly(line, &is_shared);
        // A wall with no corners, such as the top of a box, is indented as far as it falls short.
        let indent = line.len() - line.trim_start().len();
        let has_their_width = [width(line), width(line) + indent].contains(&self.usual_width);
        let has_foreign_gap = || sample(line).chars().any(|c| !c.is_ascii_digit() && !is_shared(c));
        if line.trim().is_empty() || is_caption(line) || header_numbers(line).is_some() && has_foreign_gap() {
            false
        } else if is_wordy(sample(line)) {
            has_their_symbols && (self.is_lettered || !self.body.is_empty() && has_their_width)
        } else {
            // Where all rows are alike, none has another to share with.
            has_their_symbols || has_their_width || self.body.len() == 1 && self.body.contains(sample(line))
        }
    }

    /// Whether a line stands between two drawings, as `; 2` or `Level 2` does. A line that starts or ends with a
    /// wall's symbol is a labelled row, unless it lies between two solid walls, as `# level 2` may.
    fn is_heading(&self, lines: &[&str], at: usize) -> bool {
        let line = lines[at];
        let (text, is_shared) = (line.trim(), self.is_shared(line));
        let is_solid = |at: usize| lines.get(at).is_some_and(|line| is_one_symbol(sample(line)));
        let is_between_drawings = || at.checked_sub(1).is_some_and(is_solid) && is_solid(at + 1);
        let is_walled = match [text.starts_with(&is_shared), text.ends_with(&is_shared)] {
            [true, true] => true,
            [false, false] => false,
            _ => !is_between_drawings(),
        };
        let is_comment = text.starts_with(';') && !is_mostly(line, &is_shared);
        let is_numbering = || header_numbers(line).is_some() && !marks(line).any(&is_shared);
        !is_walled
            && (is_comment || is_caption(line) || !self.is_row(line) && (is_wordy(sample(line)) || is_numbering()))
    }
}

/// The parts of a range that lie between the lines that `is_gap` picks.
fn split(range: Range<usize>, is_gap: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut start = range.start;
    let ends = range.clone().filter(|&at| is_gap(at)).chain([range.end]);
    ends.map(|end| std::mem::replace(&mut start, end + 1)..end).filter(|part| !part.is_empty()).collect()
}

fn paragraphs(lines: &[&str]) -> Vec<Range<usize>> {
    split(0..lines.len(), |at| lines[at].is_empty())
}

/// From the first row in a range to the last, without a first line that gives the size.
fn trimmed(lines: &[&str], range: Range<usize>, is_row: impl Fn(&str) -> bool) -> Option<Range<usize>> {
    let first = range.clone().find(|&at| is_row(lines[at]))?;
    let last = range.rev().find(|&at| is_row(lines[at]))?;
    let height = last - first;
    let gives_size = height >= 2
        && header_numbers(lines[first]).is_some_and(|numbers| numbers.len() <= 2 && numbers.contains(&height));
    Some(first + usize::from(gives_size)..last + 1)
}

fn size(rows: &[&str]) -> usize {
    rows.iter().map(|row| row.len()).sum()
}

/// Of equal drawings, the first.
fn largest(lines: &[&str], drawings: impl DoubleEndedIterator<Item = Range<usize>>) -> Range<usize> {
    drawings.rev().max_by_key(|rows| size(&lines[rows.clone()])).unwrap_or_default()
}

/// The lines of each level of a file, in order. There is at least one, which is empty if nothing is drawn.
pub fn levels(lines: &[&str]) -> Vec<Range<usize>> {
    let mut drawings = vec![];
    for paragraph in paragraphs(lines) {
        let whole = Structure::of(&lines[paragraph.clone()]);
        for part in split(paragraph.clone(), |at| whole.is_heading(lines, at)) {
            let own = (part != paragraph).then(|| Structure::of(&lines[part.clone()]));
            drawings.extend(trimmed(lines, part, |line| own.as_ref().unwrap_or(&whole).is_row(line)));
        }
    }
    let largest = largest(lines, drawings.iter().cloned());
    let largest_size = size(&lines[largest.clone()]);
    let symbols: FxHashSet<char> = lines[largest.clone()].iter().take(SAMPLE).flat_map(|line| marks(line)).collect();
    // A small drawing in other symbols is a banner or a key. Real sets of levels range from tiny to huge.
    let is_level = |rows: &[&str]| {
        let is_alike = 2 * rows.iter().filter(|row| is_mostly(row, |c| symbols.contains(&c))).count() > rows.len();
        let is_large_enough = rows.len() >= MIN_SIDE && rows.iter().any(|row| width(row) >= MIN_SIDE);
        is_large_enough && (is_alike || 2 * size(rows) >= largest_size)
    };
    drawings.retain(|rows| is_level(&lines[rows.clone()]));
    if drawings.is_empty() { vec![largest] } else { drawings }
}

/// The rows among lines that were typed into cells. There, any line of the usual characters is a row.
pub fn in_cells(lines: &[&str]) -> Range<usize> {
    let drawings = paragraphs(lines).into_iter().filter_map(|paragraph| {
        let structure = Structure::of(&lines[paragraph.clone()]);
        let is_usual = |line: &str| is_mostly(line, is_drawing_character) && !is_caption(line);
        trimmed(lines, paragraph, |line| is_usual(line) || structure.is_row(line))
    });
    largest(lines, drawings)
}

/// The drawings in a program's long strings. Only a full rectangle is one, since code has many short, like lines.
pub fn in_source(lines: &[&str]) -> Vec<Range<usize>> {
    /// A box round a comment has three lines.
    const MIN_ROWS: usize = 4;
    let is_code = |line: &str| line.contains([';', ',', '(', ')', '{', '}', '"', '\'', '/']) || is_wordy(sample(line));
    let mut drawings = vec![];
    for part in split(0..lines.len(), |at| is_code(lines[at])) {
        let mut start = part.start;
        for rows in lines[part].chunk_by(|above, below| width(above) == width(below)) {
            let is_large_enough = rows.len() >= MIN_ROWS && rows[0].trim().chars().count() >= MIN_ROWS;
            if is_large_enough && repeats_like_map(rows.iter().flat_map(|row| sample(row).chars())) {
                drawings.push(start..start + rows.len());
            }
            start += rows.len();
        }
    }
    drawings
}
