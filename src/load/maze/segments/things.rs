//! The `THINGS` sheet of a segment map.

use glam::DVec2;

use crate::book::table::Row;
use crate::book::{At, Sheet, same_name};
use crate::engine::maze::level::{Kind, Thing};
use crate::load::maze::heights::Arrival;
use crate::load::maze::legend::Meaning;
use crate::load::maze::level_names::{is_level_name, level_number};
use crate::load::maze::loader::{Loader, second_start};
use crate::problem::{Result, quoted};
use crate::schema::THINGS;
use crate::settings::values;
use crate::util::limits;

const ARRIVAL_KIND: &str = "arrival";

fn coordinate(row: Row<'_>, name: &str) -> Result<f64> {
    let value = row.number(name)?;
    if value.abs() > limits::COORDINATE {
        let cause = format!("{name} is past the limit of {:e}", limits::COORDINATE);
        return Err(row.wrong(name, cause, "move the level nearer to 0,0"));
    }
    Ok(value)
}

pub fn point(row: Row<'_>, [x, y]: [&str; 2], loader: &mut Loader<'_, '_>) -> Option<DVec2> {
    let [x, y] = [x, y].map(|name| loader.reading.diagnostics.keep(coordinate(row, name)));
    Some(DVec2::new(x?, y?))
}

#[derive(Clone, Copy)]
pub struct Start {
    /// The `Kind` cell of the start's row.
    at: At,
    pub pos: DVec2,
    pub heading: Option<f64>,
}

#[derive(Default)]
pub struct Things {
    pub list: Vec<Thing>,
    pub start: Option<Start>,
    pub arrivals: Vec<Arrival>,
    /// Indices in `list` of the things that hang from the ceiling.
    pub hanging: Vec<usize>,
}

pub fn read(level: &Sheet, unit: f64, is_first: bool, loader: &mut Loader<'_, '_>) -> Result<Things> {
    let mut things = Things::default();
    let Some(sheet) = loader.reading.book.find(THINGS.sheet)? else { return Ok(things) };
    let name = level.name().unwrap_or_default();
    let table = THINGS.on(sheet)?;
    loader.reading.summary.add_table(&table);
    loader.vocabulary.lints.extend(table.unknown_columns().filter(|_| is_first));
    let number = level_number(name);
    let is_only_level = loader.reading.book.names().filter(|name| is_level_name(name)).count() <= 1;
    let is_here = |row: &Row<'_>| match row.text("Map") {
        "" => number.map_or(is_first, |number| number == 1 || is_only_level),
        map => same_name(map, name) || number.is_some() && level_number(map) == number,
    };
    for row in table.rows().filter(is_here) {
        let pos = point(row, ["X", "Y"], loader).map(|pos| pos / unit);
        let added = things.add(row, pos, loader);
        loader.reading.diagnostics.keep(added);
    }
    Ok(things)
}

fn heading_in(row: Row<'_>) -> Result<Option<f64>> {
    let heading = row.has("Heading").then(|| values::heading(row.text("Heading")));
    heading.transpose().map_err(|cause| row.wrong("Heading", cause, "0 is east and 90 is south"))
}

impl Things {
    /// If `pos` is none, its error has been reported and the row is only validated.
    fn add(&mut self, row: Row<'_>, pos: Option<DVec2>, loader: &mut Loader<'_, '_>) -> Result<()> {
        if row.text("Kind").eq_ignore_ascii_case(ARRIVAL_KIND) {
            let heading = heading_in(row)?;
            self.arrivals.extend(pos.map(|pos| Arrival { pos, heading }));
            return Ok(());
        }
        let meaning = loader.vocabulary.meaning(row, &loader.artwork)?;
        let Some(pos) = pos else { return Ok(()) };
        match (meaning.kind, self.start) {
            (Kind::Start, Some(first)) => {
                return Err(row.wrong("Kind", second_start(row.sheet(), first.at), "clear one of the two rows"));
            }
            (Kind::Start, None) => {
                self.start = Some(Start {
                    at: row.at("Kind"),
                    pos,
                    heading: loader.reading.diagnostics.keep(heading_in(row)).flatten(),
                });
            }
            (kind, _) if kind.is_thing() => {
                if is_on(row, "Flat only")? && loader.reading.options.map.has_heights {
                    return Ok(());
                }
                if is_on(row, "Hangs")? {
                    self.hanging.push(self.list.len());
                }
                let (interaction, piece) = (meaning.interaction, named_piece(row.text("Name"), meaning, loader));
                // Only a monster with sides needs a heading, so any other's cell may hold what it likes.
                let heading = heading_in(row).ok().flatten();
                self.list.push(Thing { interaction, piece, heading, ..Thing::new(pos, kind, meaning.texture) });
            }
            (kind, _) => {
                let help = "walls and doors are rows of the map's own table";
                return Err(row.wrong("Kind", format!("a {kind} is not a thing"), help));
            }
        }
        Ok(())
    }
}

/// The symbol by which rules know a thing with a name of its own; or 0.
fn named_piece(name: &str, meaning: Meaning, loader: &mut Loader<'_, '_>) -> u32 {
    let meaning = loader.resolved(meaning, None);
    let Some(alphabet) = loader.alphabet.as_mut().filter(|_| !name.is_empty()) else { return 0 };
    let is_same = |(piece, own): &&(u32, String)| own == name && alphabet.symbols[*piece as usize].meaning == meaning;
    let known = loader.thing_names.iter().find(is_same).map(|&(piece, _)| piece);
    known.unwrap_or_else(|| {
        let piece = alphabet.push("", meaning);
        loader.thing_names.push((piece, name.to_owned()));
        piece
    })
}

fn is_on(row: Row<'_>, column: &str) -> Result<bool> {
    match row.value(column)? {
        "" => Ok(false),
        text => values::switch(text).map_err(|_| {
            row.wrong(column, format!("{column} is {}", quoted(text)), "type yes or no, or clear the cell")
        }),
    }
}
