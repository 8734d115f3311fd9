//! How a text lays out its cells: with any separator, or as a drawing in characters.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

use super::words::is_prose;
use super::{arrays, drawings};
use crate::book::{At, Origin, Sheet, SheetBuilder};
use crate::problem::Result;

/// What a text without arrays turns out to be.
pub(super) enum Layout<'a> {
    /// A separator parts its cells.
    Cells(Box<Sheet>),
    /// Its lines, among which a drawing is still to be found, and the unused builder.
    Characters(Vec<&'a str>, Box<SheetBuilder>),
}

/// Whether the text starts as a cub3D level does, with the textures of its four walls.
pub(super) fn is_cub(text: &str) -> bool {
    let keys: Vec<&str> = text.lines().take(40).filter_map(|line| line.split_whitespace().next()).collect();
    ["NO", "SO", "WE", "EA"].iter().all(|key| keys.contains(key))
}

/// The map of a cub3D level: what follows the last line of its header.
pub(super) fn cub_sheet(text: &str, builder: SheetBuilder) -> Result<Sheet> {
    let is_header = |line: &&str| {
        line.contains(['/', ',']) || line.trim_start().starts_with(char::is_alphabetic) && line.trim().contains(' ')
    };
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let map = &lines[lines.iter().rposition(is_header).map_or(0, |last| last + 1)..];
    of_characters(&map[map.iter().take_while(|line| line.trim().is_empty()).count()..], builder)
}

/// An emoji is the same symbol with or without the selector that asks for it in colour.
pub fn plain_emoji(text: &str) -> Cow<'_, str> {
    const SELECTORS: [char; 2] = ['\u{FE0E}', '\u{FE0F}'];
    if text.is_ascii() || !text.contains(SELECTORS) { text.into() } else { text.replace(SELECTORS, "").into() }
}

/// Parses rows that were typed into a workbook's cells.
pub fn sheet(text: &str, builder: SheetBuilder) -> Result<Sheet> {
    let text = &*plain_emoji(text);
    if let Some(rows) = arrays::rows(text) {
        return of_array(rows, builder);
    }
    match of_separated(text, builder)? {
        Layout::Cells(sheet) => Ok(*sheet),
        Layout::Characters(lines, builder) => of_characters(&lines[drawings::in_cells(&lines)], *builder),
    }
}

pub(super) fn of_array(rows: Vec<Vec<&str>>, builder: SheetBuilder) -> Result<Sheet> {
    of_rows(rows.into_iter().map(|row| row.into_iter().map(str::trim)), builder)
}

pub(super) fn of_separated(text: &str, builder: SheetBuilder) -> Result<Layout<'_>> {
    let cells = |sheet: Sheet| Layout::Cells(sheet.into());
    let declared = text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    if let Some(separator) = declared {
        return of_fields(text.split_once('\n').map_or("", |(_, rest)| rest), separator, builder).map(cells);
    }
    let sample: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).take(200).collect();
    if let Some(separator) = separator(&sample) {
        return of_fields(text, separator, builder).map(cells);
    }
    let mut lines: Vec<&str> = text.lines().collect();
    if is_spaced(&sample) && has_blank_cells(&sample) {
        return of_rows(lines.iter().map(|line| line.graphemes(true).step_by(2).map(str::trim)), builder).map(cells);
    }
    if is_spaced(&sample) {
        return of_rows(
            lines.iter().map(|line| if is_prose(line) { vec![*line] } else { line.split_whitespace().collect() }),
            builder,
        )
        .map(cells);
    }
    // A spreadsheet that saved one column of rows may have put each in quotes.
    for line in &mut lines {
        *line = line.strip_prefix('"').and_then(|l| l.strip_suffix('"')).unwrap_or(line);
    }
    Ok(Layout::Characters(lines, builder.into()))
}

/// The text without its blank lines, if it has one after every row.
pub(super) fn single_spaced(text: &str) -> Option<String> {
    /// Two or three rows with gaps may be a title and a drawing, or a Life pattern.
    const MIN_ROWS: usize = 4;
    let lines = || text.trim_end().lines();
    let is_double_spaced = lines().enumerate().all(|(index, line)| line.is_empty() == (index % 2 == 1));
    (is_double_spaced && lines().count() >= 2 * MIN_ROWS - 1).then(|| text.replace("\n\n", "\n"))
}

fn separator(lines: &[&str]) -> Option<u8> {
    let is_rectangle = lines.windows(2).all(|pair| pair[0].chars().count() == pair[1].chars().count());
    // A comma comes last, because beside another separator it is a decimal comma.
    [b'\t', b';', b',', b'|'].into_iter().find(|&separator| {
        let count = |line: &str| line.bytes().filter(|&byte| byte == separator).count();
        let rows = lines.iter().filter(|line| count(line) > 0 || !is_prose(line)).count();
        let is_wall_art = separator == b'|' && lines.iter().any(|line| line.contains("--") || line.contains("__"));
        // A table has its separator in every row. In a drawing, commas may mark a route.
        let is_mark = is_rectangle && lines.iter().any(|line| count(line) == 0 && !is_prose(line));
        !is_wall_art && !is_mark && lines.iter().filter(|line| count(line) > 0).count() * 2 > rows
    })
}

/// Whether spaces separate the cells, rather than being the floor of a drawing.
fn is_spaced(lines: &[&str]) -> bool {
    let mut counts: Vec<usize> = lines.iter().filter(|l| !is_prose(l)).map(|l| l.split_whitespace().count()).collect();
    counts.sort_unstable();
    let has_solid_wall =
        lines.iter().any(|line| !is_prose(line) && line.trim().chars().count() >= 4 && !line.trim().contains(' '));
    // Runs such as `xx` and `xxxx` are marks side by side, and not cells of their own.
    let words = || lines.iter().flat_map(|line| line.split_whitespace());
    let mark = words().next().and_then(|word| word.chars().next()).filter(|mark| !mark.is_ascii_digit());
    let has_runs =
        words().all(|word| word.chars().all(|c| Some(c) == mark)) && words().any(|word| word.chars().count() > 2);
    counts.get(counts.len() / 2).is_some_and(|&usual| usual >= 3) && !has_solid_wall && !has_runs
}

/// Whether every other character is a space, and so are some of those between.
fn has_blank_cells(lines: &[&str]) -> bool {
    let is_in_step = |line: &&str| line.graphemes(true).skip(1).step_by(2).all(|character| character == " ");
    lines.iter().all(is_in_step) && lines.iter().any(|line| line.trim().contains("   "))
}

pub(super) fn of_characters(lines: &[&str], mut builder: SheetBuilder) -> Result<Sheet> {
    /// No table has so many cells of one character each, and a smaller drawing takes little memory in any form.
    const MIN_DENSE_CELLS: usize = 1 << 14;
    let is_large = lines.iter().map(|line| line.len()).sum::<usize>() >= MIN_DENSE_CELLS;
    if is_large && lines.iter().all(|line| line.is_ascii()) {
        lines.iter().try_for_each(|line| builder.push_dense_row(line))?;
        return Ok(builder.finish());
    }
    let rows = lines.iter().map(|line| line.graphemes(true).map(|cell| if cell == " " { "" } else { cell }));
    of_rows(rows, builder)
}

pub(super) fn of_rows<'a>(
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
