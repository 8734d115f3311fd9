//! A sheet of two columns that lists the live cells by their coordinates.

use std::collections::BTreeSet;

use super::board::SHEET;
use super::pattern::Pattern;
use crate::book::{Book, Cell, Rect, Sheet, number, same_name};
use crate::load::evidence::Flags;
use crate::load::options::Options;
use crate::load::reading::Reading;
use crate::problem::{Message, Result, message};
use crate::settings::InputKind;

/// Fewer cells than this die at once.
const MIN_ALIVE: usize = 3;
/// Cells this far apart can still act on each other, through a cell between them.
const REACH: i64 = 2;
const ACROSS: [&str; 5] = ["x", "col", "column", "c", "j"];
const DOWN: [&str; 4] = ["y", "row", "r", "i"];

#[derive(Clone, Copy, PartialEq)]
enum Header {
    Missing,
    AcrossFirst,
    DownFirst,
    /// It names other things, such as age and score.
    Other,
}

struct PairList {
    header: Header,
    /// In the order of the columns.
    pairs: BTreeSet<(i64, i64)>,
    first_pair: (i64, i64),
    has_repeats: bool,
    range: Rect,
}

/// The pattern, if the input is a list of live cells. `is_life_command` is whether the command takes only Life.
pub fn listed_pattern(is_life_command: bool, reading: &mut Reading<'_>) -> Result<Option<Pattern>> {
    let Reading { book, options, .. } = *reading;
    let input = &options.input;
    if input.kind.is_some_and(|kind| kind != InputKind::Life) || input.range.is_some() || input.implies_map {
        return Ok(None);
    }
    let Some(name) = only_sheet(book, options) else { return Ok(None) };
    let sheet = book.sheet(name)?;
    let Some(mut list) = PairList::of(sheet) else { return Ok(None) };
    let is_asked_for = is_life_command || input.kind.is_some() || input.implies_life;
    let is_plain_list = !list.has_repeats && list.header != Header::Other;
    let has_named_axes = matches!(list.header, Header::AcrossFirst | Header::DownFirst);
    // Zeros and ones are a narrow board, as is anything on the board's own sheet.
    let is_binary = list.pairs.iter().all(|&(first, second)| (0..=1).contains(&first) && (0..=1).contains(&second));
    if !has_named_axes && (is_binary || same_name(name, SHEET)) {
        return Ok(None);
    }
    if !(is_asked_for || is_plain_list && list.is_clustered()) {
        if is_plain_list {
            reading.suggest("its rows may be the coordinates of live cells", Flags::one("as", InputKind::Life));
        }
        return Ok(None);
    }

    if let Some(size) = list.size() {
        reading.diagnostics.note(format!("took the first row, {} and {}, for the board's size", size.0, size.1));
        list.pairs.remove(&size);
    }
    let is_down_first = list.header == Header::DownFirst;
    let order = if is_down_first { "row and column" } else { "x and y" };
    let undo = match is_asked_for {
        true => Message::setting("range", list.range.to_string()) + " reads the cells as a board",
        false => Message::from("`as grid` makes it a map"),
    };
    reading.diagnostics.note(message!("took each row for the {order} of a live cell; ") + undo);
    reading.summary.evidence = "it is a list of coordinates".into();
    reading.summary.is_cell_list = true;
    reading.summary.add_cells(sheet, list.range);
    let points =
        list.pairs.iter().map(|&(first, second)| if is_down_first { (second, first) } else { (first, second) });
    Pattern::of_points(points, &book.budget, sheet.place()).map(Some)
}

/// The sheet that the settings name, or the only one besides `CONFIG` and those left empty.
fn only_sheet<'a>(book: &'a Book, options: &'a Options) -> Option<&'a str> {
    let mut names = book.names().filter(|name| !same_name(name, "CONFIG") && !book.is_output(name));
    // Old workbooks come with these, and only they are opened to see, since a sheet may be huge.
    let is_spare = |name: &str| {
        name.ends_with(['2', '3'])
            && book.names().count() <= 3
            && book.sheet(name).is_ok_and(|own| own.cell_count() == 0)
    };
    options.input.sheet.as_deref().or_else(|| names.next().filter(|_| names.all(is_spare)))
}

impl PairList {
    /// None unless the sheet holds only two columns of whole numbers, under any titles and a header.
    fn of(sheet: &Sheet) -> Option<Self> {
        let integer = |cell: Cell| {
            number(sheet.text(cell)).filter(|n| n.fract() == 0.0 && n.abs() <= i32::MAX.into()).map(|n| n as i64)
        };
        let (mut header, mut pairs, mut has_repeats) = (Header::Missing, BTreeSet::new(), false);
        let (mut range, mut first_pair): (Option<Rect>, _) = (None, None);
        for row in sheet.rows() {
            let mut cells = row.iter().filter(|cell| cell.text != 0);
            let (first, second) = match [cells.next(), cells.next(), cells.next()] {
                [None, ..] => continue,
                [Some(title), None, _] if range.is_none() && integer(*title).is_none() => continue,
                [Some(first), Some(second), None] if first.at.plus(0, 1) == second.at => (first, second),
                _ => return None,
            };
            match (integer(*first), integer(*second)) {
                (Some(first), Some(second)) => {
                    has_repeats |= !pairs.insert((first, second));
                    first_pair.get_or_insert((first, second));
                }
                (None, None) if range.is_none() => header = Header::of(sheet.text(*first), sheet.text(*second)),
                _ => return None,
            }
            let own = Rect { first: first.at, last: second.at };
            range = Some(range.map_or(own, |range| range.union(own)));
        }
        let range = range.filter(|range| range.width() == 2 && pairs.len() >= MIN_ALIVE)?;
        Some(Self { header, pairs, first_pair: first_pair?, has_repeats, range })
    }

    /// The first pair, if it lies past all the others both ways, and too far off to act on any.
    fn size(&self) -> Option<(i64, i64)> {
        let (width, height) = self.first_pair;
        let is_well_inside = |&(x, y): &(i64, i64)| {
            (0..width).contains(&x) && (0..height).contains(&y) && (width - x).max(height - y) > REACH
        };
        let mut others = self.pairs.iter().filter(|&&pair| pair != self.first_pair);
        (self.header == Header::Missing && others.all(is_well_inside)).then_some(self.first_pair)
    }

    /// Whether the points are clustered, as live cells are. Measurements are spread out, or are a series, with one
    /// value for each in the first column.
    fn is_clustered(&self) -> bool {
        let has_neighbour = |&&(x, y): &&(i64, i64)| {
            let mut near = (x - REACH..=x + REACH).flat_map(|x| self.pairs.range((x, y - REACH)..=(x, y + REACH)));
            near.nth(1).is_some()
        };
        let steps = || self.pairs.iter().zip(self.pairs.iter().skip(1));
        let is_series = steps().all(|(one, next)| one.0 != next.0) && steps().any(|(one, next)| one.1 != next.1);
        // A soup, or a glider gun's edge, has a few stray cells.
        !is_series && 4 * self.pairs.iter().filter(has_neighbour).count() >= 3 * self.pairs.len()
    }
}

impl Header {
    fn of(first: &str, second: &str) -> Self {
        let is_any = |text: &str, names: &[&str]| names.iter().any(|name| same_name(name, text));
        if is_any(first, &ACROSS) && is_any(second, &DOWN) {
            Self::AcrossFirst
        } else if is_any(first, &DOWN) && is_any(second, &ACROSS) {
            Self::DownFirst
        } else {
            Self::Other
        }
    }
}
