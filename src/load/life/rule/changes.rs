//! The `CHANGES` sheet: a user-defined rule, as a table of transitions.

use std::sync::Arc;

use crate::book::table::{Row, Table};
use crate::book::{Book, Cell, NumberFormat, Sheet, same_name, whole_number};
use crate::engine::life::automata::changes::{ANY_COUNT, Change, SHEET};
use crate::engine::life::automata::{Changes, Rule};
use crate::engine::life::colours;
use crate::load::artwork::Artwork;
use crate::load::reading::Reading;
use crate::pixel::{COLOURS, Palette, Rgb};
use crate::problem::{Result, quoted};
use crate::schema::CHANGES;
use crate::util::numbers::set_bits;

/// Each state has a colour of its own.
const HIGHEST_STATE: u64 = COLOURS as u64 - 1;
const MAX_NEIGHBOURS: u64 = 8;
/// A sheet with fewer matching headers is unrelated, whatever its name.
const MIN_HEADERS: usize = 3;

fn table_in(book: &Book) -> Result<Option<Table<'_>>> {
    Ok(book.find(SHEET)?.and_then(|sheet| CHANGES.find(sheet, MIN_HEADERS)))
}

pub fn has_changes(book: &Book) -> bool {
    table_in(book).is_ok_and(|table| table.is_some())
}

struct ChangeRow {
    states: u64,
    /// None if the row only gives a colour.
    change: Option<Change>,
    colour: Option<Rgb>,
}

/// None if the workbook has no such sheet.
pub fn read(reading: &mut Reading<'_>) -> Result<Option<Rule>> {
    let Some(table) = table_in(reading.book)? else {
        note_near_miss(reading);
        return Ok(None);
    };
    table.require(&CHANGES.columns[..CHANGES.required])?;
    reading.summary.add_table(&table);
    reading.diagnostics.warnings.extend(table.unknown_columns());
    let artwork = Artwork::read(reading, Palette::dungeon)?;
    let mut by_state: Vec<Vec<Change>> = vec![vec![]; COLOURS];
    let mut given_colours = [None; COLOURS];
    // A rule has the states 0 and 1 at least.
    let mut named: u64 = 0b11;
    for row in table.rows().filter(is_change) {
        let Some(ChangeRow { states, change, colour }) = reading.diagnostics.keep(read_row(row, &artwork)) else {
            continue;
        };
        named |= states | change.map_or(0, |change| change.of | 1 << change.becomes);
        if change.is_some_and(|change| set_bits(states).all(|state| is_shadowed(change, &by_state[state]))) {
            let warning = row.place("State").warning("this row never applies, since those above it come first");
            reading.diagnostics.add(warning);
        }
        for state in set_bits(states) {
            by_state[state].extend(change);
            given_colours[state] = given_colours[state].or(colour);
        }
    }
    if by_state.iter().all(Vec::is_empty) && reading.diagnostics.problems.is_empty() {
        let help = "type one under the headers, such as 0, 3, 1, 1: a dead cell with 3 live neighbours is born";
        return Err(table.sheet.place().wrong("there is no change here", help));
    }
    by_state.truncate(named.ilog2() as usize + 1);
    let colours = colours::of_kinds(by_state.len()).into_iter().zip(given_colours);
    Ok(Some(Arc::new(Changes::typed(by_state, colours.map(|(usual, given)| given.unwrap_or(usual)).collect()))))
}

/// A sheet with the name and not the headers, or with the headers and not the name, was likely meant as the rule.
fn note_near_miss(reading: &mut Reading<'_>) {
    /// Each sheet searched must be parsed, and a rule table is likely among the first few.
    const MAX_SEARCHED: usize = 8;
    let (book, board) = (reading.book, reading.sheet.and_then(Sheet::name));
    let has_headers = |name: &&str| book.sheet(name).is_ok_and(|sheet| CHANGES.find(sheet, MIN_HEADERS).is_some());
    let mut others = book.names().filter(|&name| Some(name) != board && !book.is_output(name)).take(MAX_SEARCHED);
    if book.has(SHEET) && !board.is_some_and(|name| same_name(name, SHEET)) {
        let headers = CHANGES.columns[..CHANGES.required].join(", ");
        reading.diagnostics.note(format!("the sheet {SHEET} is left out, since it lacks the headers {headers}"));
    } else if let Some(name) = others.find(has_headers) {
        let note = format!("the table on {} is left out; call that sheet {SHEET} to make it the rule", quoted(name));
        reading.diagnostics.note(note);
    }
}

/// A sentence under the table with no other cell in its row is a note, not a transition.
fn is_change(row: &Row<'_>) -> bool {
    let is_sentence = row.text("State").contains(' ') && !row.text("State").contains(char::is_numeric);
    CHANGES.columns[usize::from(is_sentence)..].iter().any(|column| row.has(column))
}

fn is_shadowed(change: Change, earlier: &[Change]) -> bool {
    let alike = earlier.iter().filter(|other| other.of == change.of || other.counts == ANY_COUNT);
    change.counts & !alike.fold(0, |all, other| all | other.counts) == 0
}

fn read_row(row: Row<'_>, artwork: &Artwork) -> Result<ChangeRow> {
    let missing = |column: &str, help: &'static str| row.wrong(column, format!("{column} is empty"), help);
    let states = numbers_in(row, "State", HIGHEST_STATE)?;
    let states = states.ok_or_else(|| missing("State", "type the state that this row changes; 0 is dead"))?;
    let counts = numbers_in(row, "Neighbours", MAX_NEIGHBOURS)?;
    let of = numbers_in(row, "Of", HIGHEST_STATE)?;
    // Paint that runs along the whole row is only a table's banding.
    let is_meant = |cell: &Cell| row.has("Colour") || row.cell("State").is_some_and(|state| state.fill != cell.fill);
    let colour = row.cell("Colour").filter(is_meant).map(|cell| artwork.colour(row.sheet(), cell));
    let colour = colour.transpose()?.flatten();
    if colour.is_some() && counts.is_none() && !row.has("Becomes") {
        return Ok(ChangeRow { states, change: None, colour });
    }
    if of.is_some() && !row.has("Neighbours") {
        return Err(missing(
            "Neighbours",
            "type how many, such as 1 or more; or clear Of, for a change that always comes",
        ));
    }
    let counts = counts.map_or(ANY_COUNT, |counts| counts as u16);
    let of = match of {
        _ if counts == ANY_COUNT => 0,
        Some(of) => of,
        None => return Err(missing("Of", "type the state of the neighbours that are counted")),
    };
    let becomes = whole_number(row.value("Becomes")?).filter(|&state| state <= HIGHEST_STATE).ok_or_else(|| {
        let cause =
            format!("Becomes is {}", if row.has("Becomes") { quoted(row.text("Becomes")) } else { "empty".into() });
        row.wrong("Becomes", cause, format!("type one state, from 0 to {HIGHEST_STATE}"))
    })?;
    Ok(ChangeRow { states, change: Some(Change { counts, of, becomes: becomes as u8 }), colour })
}

/// A bit set of the numbers that a cell lists. None if the cell is empty, or `Neighbours` says "any".
fn numbers_in(row: Row<'_>, column: &str, max: u64) -> Result<Option<u64>> {
    let text = row.value(column)?;
    if text.is_empty() || column == "Neighbours" && ["any", "*"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
        return Ok(None);
    }
    let help = format!("type a number from 0 to {max}, or several like this: 1 or 2, 4 to 6");
    if row.cell(column).is_some_and(|cell| *row.sheet().number_format(cell) == NumberFormat::Date) {
        return Err(row.wrong(column, format!("the spreadsheet has made a date of {column}"), help));
    }
    numbers(text, max).map(Some).ok_or_else(|| row.wrong(column, format!("{column} is {}", quoted(text)), help))
}

/// Reads `2`, `2,3`, `1 or 2`, `4-6`, `4 to 6`, `3+`, `3 or more`, `>3`, `<=1` and lists of those.
fn numbers(text: &str, max: u64) -> Option<u64> {
    const SPELLINGS: [(&str, &str); 16] = [
        ("more than", ">"),
        ("fewer than", "<"),
        ("less than", "<"),
        ("exactly", ""),
        ("or more", "+"),
        ("or fewer", "-0"),
        ("or less", "-0"),
        ("at least", ">="),
        ("at most", "<="),
        ("≥", ">="),
        ("≤", "<="),
        ("to", "-"),
        ("..", "-"),
        ("–", "-"),
        ("or", ","),
        (";", ","),
    ];
    let lower = text.to_lowercase();
    let plain =
        lower.strip_prefix("between").map_or_else(|| lower.replace("and", ","), |ends| ends.replace("and", "-"));
    let mut text = SPELLINGS.iter().fold(plain, |text, (word, sign)| text.replace(word, sign));
    // The spaces that remain after this step separate numbers.
    text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for (spaced, sign) in [(" -", "-"), ("- ", "-"), (" +", "+"), ("= ", "="), ("> ", ">"), ("< ", "<")] {
        text = text.replace(spaced, sign);
    }
    let number = |text: &str| whole_number(text).filter(|&number| number <= max);
    let range = |item: &str| {
        let digits = item.trim_start_matches(['<', '>', '=']);
        match (&item[..item.len() - digits.len()], digits.split_once('-'), digits.strip_suffix('+')) {
            (">=", ..) => Some(number(digits)?..=max),
            (">", ..) => Some(number(digits)? + 1..=max),
            ("<=", ..) => Some(0..=number(digits)?),
            ("<", ..) => Some(0..=number(digits)?.checked_sub(1)?),
            ("", Some((one, other)), _) => Some(number(one)?.min(number(other)?)..=number(one)?.max(number(other)?)),
            ("", _, Some(min)) => Some(number(min)?..=max),
            ("" | "=", ..) => Some(number(digits)?..=number(digits)?),
            _ => None,
        }
    };
    let items: Vec<&str> = text.split([',', ' ']).filter(|item| !item.is_empty()).collect();
    let set_of = |item: &&str| Some(range(item)?.fold(0, |set, number| set | 1 << number));
    let set = match items.iter().map(set_of).collect::<Option<Vec<u64>>>()?[..] {
        // Two overlapping bounds, as in `>1 <4`, mean their intersection.
        [one, other] if one & other != 0 && items.iter().all(|item| item.starts_with(['<', '>'])) => one & other,
        ref sets => sets.iter().fold(0, |all, set| all | set),
    };
    (set != 0).then_some(set)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_write_them() {
        for text in [
            "2,3",
            "2 3",
            "2; 3",
            "2 or 3",
            "2-3",
            "2 – 3",
            "2 to 3",
            "2..3",
            "3-2",
            ">1 <4",
            ">1 and <4",
            "between 2 and 3",
            "２, 3.0",
        ] {
            assert_eq!(numbers(text, 8), Some(0b1100), "{text}");
        }
        for text in ["7+", "7 or more", "At least 7", ">= 7", "≥7", "more than 6", ">6"] {
            assert_eq!(numbers(text, 8), Some(0b1_1000_0000), "{text}");
        }
        for text in ["<2", "<=1", "1 or fewer", "at most 1"] {
            assert_eq!(numbers(text, 8), Some(0b11), "{text}");
        }
        for text in ["23", "2.3", "9", "-1", "<0", ">8", "two", ",", "1-2-3", "<>2"] {
            assert_eq!(numbers(text, 8), None, "{text}");
        }
    }
}
