//! How a text lays out its cells: with any separator, or as a drawing in characters.

use std::borrow::Cow;
use std::collections::HashMap;

use unicode_segmentation::UnicodeSegmentation;

use super::arrays;
use crate::book::{At, Book, Budget, Format, Origin, Sheet, SheetBuilder};
use crate::load::drawing::is_map_word;
use crate::problem::{Place, Result};

/// Parses a text as a one-sheet book. `is_named_cub` is whether the file's name ends in `.cub`.
pub fn book(text: &str, is_named_cub: bool, budget: &Budget, place: &Place) -> Result<Book> {
    let builder = SheetBuilder::new(place.clone(), budget);
    let (sheet, format) = if is_named_cub || is_cub(text) {
        (cub_sheet(text, builder)?, Format::Cub)
    } else {
        (sheet(text, builder)?, Format::Text)
    };
    Ok(Book::of_sheets(vec![sheet], format, budget, place))
}

/// Whether the text starts as a cub3D level does, with the textures of its four walls.
fn is_cub(text: &str) -> bool {
    let keys: Vec<&str> = text.lines().take(40).filter_map(|line| line.split_whitespace().next()).collect();
    ["NO", "SO", "WE", "EA"].iter().all(|key| keys.contains(key))
}

/// The map of a cub3D level: what follows the last line of its header.
fn cub_sheet(text: &str, builder: SheetBuilder) -> Result<Sheet> {
    let is_header = |line: &&str| {
        line.contains(['/', ',']) || line.trim_start().starts_with(char::is_alphabetic) && line.trim().contains(' ')
    };
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let map = &lines[lines.iter().rposition(is_header).map_or(0, |last| last + 1)..];
    of_characters(map.iter().copied().skip_while(|line| line.trim().is_empty()), builder)
}

/// An emoji is the same symbol with or without the selector that asks for it in colour.
pub fn plain_emoji(text: &str) -> Cow<'_, str> {
    const SELECTORS: [char; 2] = ['\u{FE0E}', '\u{FE0F}'];
    if text.is_ascii() || !text.contains(SELECTORS) { text.into() } else { text.replace(SELECTORS, "").into() }
}

pub fn sheet(text: &str, mut builder: SheetBuilder) -> Result<Sheet> {
    let text = &*plain_emoji(text);
    if let Some(rows) = arrays::rows(text) {
        return of_rows(rows.into_iter().map(|row| row.into_iter().map(str::trim)), builder);
    }
    let declared = text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    if let Some(separator) = declared {
        return of_fields(text.split_once('\n').map_or("", |(_, rest)| rest), separator, builder);
    }
    let sample: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).take(200).collect();
    if let Some(separator) = separator(&sample) {
        return of_fields(text, separator, builder);
    }
    let mut lines: Vec<&str> = text.lines().collect();
    if is_spaced(&sample) && has_blank_cells(&sample) {
        return of_rows(lines.iter().map(|line| line.graphemes(true).step_by(2).map(str::trim)), builder);
    }
    if is_spaced(&sample) {
        return of_rows(
            lines.iter().map(|line| if is_prose(line) { vec![*line] } else { line.split_whitespace().collect() }),
            builder,
        );
    }
    // A spreadsheet that saved one column of rows may have put each in quotes.
    for line in &mut lines {
        *line = line.strip_prefix('"').and_then(|l| l.strip_suffix('"')).unwrap_or(line);
    }
    let drawings = drawings(&lines);
    let size = |rows: &[&str]| rows.iter().map(|row| row.len()).sum::<usize>();
    let largest = drawings.iter().copied().rev().max_by_key(|rows| size(rows)).unwrap_or_default();
    // A much smaller drawing is a key, or a rule under a title.
    let count = drawings.iter().filter(|rows| rows.len() > 2 && 4 * size(rows) >= size(largest)).count();
    if count > 1 {
        let note = format!("read the largest of {count} drawings with blank lines between; give each its own file");
        builder.omit(&note);
    }
    of_characters(largest.iter().copied(), builder)
}

fn separator(lines: &[&str]) -> Option<u8> {
    // A comma comes last, because beside another separator it is a decimal comma.
    [b'\t', b';', b',', b'|'].into_iter().find(|&separator| {
        let count = |line: &str| line.bytes().filter(|&byte| byte == separator).count();
        let rows = lines.iter().filter(|line| count(line) > 0 || !is_prose(line)).count();
        let is_wall_art = separator == b'|' && lines.iter().any(|line| line.contains("--") || line.contains("__"));
        !is_wall_art && lines.iter().filter(|line| count(line) > 0).count() * 2 > rows
    })
}

/// Whether spaces separate the cells, rather than being the floor of a drawing.
fn is_spaced(lines: &[&str]) -> bool {
    let mut counts: Vec<usize> = lines.iter().filter(|l| !is_prose(l)).map(|l| l.split_whitespace().count()).collect();
    counts.sort_unstable();
    let has_solid_wall =
        lines.iter().any(|line| !is_prose(line) && line.trim().chars().count() >= 4 && !line.trim().contains(' '));
    counts.get(counts.len() / 2).is_some_and(|&usual| usual >= 3) && !has_solid_wall
}

/// Whether every other character is a space, and so are some of those between.
fn has_blank_cells(lines: &[&str]) -> bool {
    let is_in_step = |line: &&str| line.graphemes(true).skip(1).step_by(2).all(|character| character == " ");
    lines.iter().all(is_in_step) && lines.iter().any(|line| line.trim().contains("   "))
}

/// Whether a line has a word in it that no row of a map would spell.
fn is_prose(line: &str) -> bool {
    let is_word = |word: &str| {
        let mut letters: Vec<char> = word.to_lowercase().chars().collect();
        letters.sort_unstable();
        letters.dedup();
        letters.len() >= 3 && !is_map_word(word)
    };
    let words = line.split(|c: char| !c.is_alphabetic()).filter(|word| is_word(word));
    words.map(|word| word.chars().count()).sum::<usize>() * 3 > line.chars().filter(|c| !c.is_whitespace()).count()
}

/// Whether maps are commonly drawn with this character.
pub fn is_drawing_character(c: char) -> bool {
    let is_shape = matches!(c, '\u{2500}'..='\u{25FF}' | '⬛' | '⬜' | '🟠'..='🟫' | '🧱');
    c.is_ascii_digit() || "#.XWMOxwo*+-|_@=".contains(c) || is_shape
}

/// The lines of each drawing, without the titles, comments and legends around it.
fn drawings<'a>(lines: &'a [&'a str]) -> Vec<&'a [&'a str]> {
    let mut counts: HashMap<char, usize> = HashMap::new();
    let sample = lines.iter().take(100).flat_map(|line| line.chars().take(200)).filter(|c| !c.is_whitespace());
    for c in sample {
        *counts.entry(c).or_default() += 1;
    }
    let total: usize = counts.values().sum();
    let is_bulk = |c: &char| is_drawing_character(*c) || counts.get(c).is_some_and(|count| count * 5 > total);
    let is_row = |line: &&str| {
        let marks = || line.chars().take(200).filter(|c| !c.is_whitespace());
        let is_caption = line.contains(' ') && is_prose(line) || line.contains(" = ");
        marks().filter(is_bulk).count() * 2 > marks().count() && !is_caption
    };
    let rows_of = |paragraph: &'a [&'a str]| {
        let rows = &paragraph[paragraph.iter().position(is_row)?..=paragraph.iter().rposition(is_row)?];
        let numbers: Vec<Option<usize>> = rows[0].split_whitespace().take(3).map(|word| word.parse().ok()).collect();
        let gives_size =
            (1..=2).contains(&numbers.len()) && !numbers.contains(&None) && numbers.contains(&Some(rows.len() - 1));
        Some(&rows[usize::from(gives_size && rows.len() > 2)..])
    };
    lines.split(|line| line.is_empty()).filter_map(rows_of).collect()
}

fn of_characters<'a>(lines: impl Iterator<Item = &'a str>, mut builder: SheetBuilder) -> Result<Sheet> {
    let cell = |character: &'a str| if character == " " { "" } else { character };
    for (row, line) in (0..).zip(lines) {
        if line.is_ascii() {
            // Equivalent to splitting by grapheme, and far faster.
            push_row(&mut builder, row, (0..line.len()).map(|at| cell(&line[at..=at])))?;
        } else {
            push_row(&mut builder, row, line.graphemes(true).map(cell))?;
        }
    }
    Ok(builder.finish())
}

fn of_rows<'a>(
    rows: impl Iterator<Item = impl IntoIterator<Item = &'a str>>,
    mut builder: SheetBuilder,
) -> Result<Sheet> {
    for (row, cells) in (0..).zip(rows) {
        push_row(&mut builder, row, cells)?;
    }
    Ok(builder.finish())
}

pub fn push_row<'a>(builder: &mut SheetBuilder, row: u32, cells: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let mut filled = (0..).zip(cells).filter(|(_, text)| !text.is_empty());
    let is_error = |text: &str| {
        text.len() > 3 && ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"].contains(&text)
    };
    filled.try_for_each(|(col, text)| {
        builder.push(At::new(row, col), text, None, if is_error(text) { Origin::Error } else { Origin::Typed })
    })
}

fn of_fields(text: &str, separator: u8, mut builder: SheetBuilder) -> Result<Sheet> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut row = 0;
    loop {
        // The csv crate skips empty lines, but in a spreadsheet each is a row.
        row += text.as_bytes()[reader.position().byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count()
            as u32;
        if !reader.read_record(&mut record).map_err(|error| builder.place().damaged(error))? {
            return Ok(builder.finish());
        }
        let is_only_spaces = record.len() == 1 && !record[0].is_empty() && record[0].trim().is_empty();
        if is_only_spaces && row > 0 && is_inside_map(text, &record, reader.position().byte() as usize, separator) {
            builder.omit("a line of only spaces was left out");
            continue;
        }
        push_row(&mut builder, row, record.iter().map(unwrapped))?;
        row += 1;
    }
}

/// Whether the line that was read up to `end` has rows on both sides, and is not between the walls of two maps.
fn is_inside_map(text: &str, line: &csv::StringRecord, end: usize, separator: u8) -> bool {
    let (before, after) = text.split_at_checked(end).unwrap_or_default();
    let above = before.trim_end_matches(['\r', '\n']).strip_suffix(&line[0]).and_then(|rest| rest.lines().next_back());
    let below = after.strip_prefix('\n').unwrap_or(after).lines().next();
    let rows = [above, below].map(Option::unwrap_or_default);
    let is_wall = |row: &&str| {
        let mut fields = row.split(char::from(separator)).map(str::trim).filter(|field| !field.is_empty());
        let first = fields.next();
        fields.all(|field| Some(field) == first)
    };
    rows.iter().all(|row| row.contains(char::from(separator))) && !rows.iter().all(is_wall)
}

/// Strips the wrapping that exports add to keep a field as text: `="0121"`, `'0121`, or quotes after a space.
fn unwrapped(field: &str) -> &str {
    let inner = field.trim().trim_start_matches('=').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.or_else(|| field.strip_prefix('\'').filter(|rest| !rest.is_empty())).unwrap_or(field)
}
