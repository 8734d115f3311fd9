//! A table of segments as a drawing, each line with the row that it comes from.

use serde::Serialize;

use super::source::Source;
use crate::book::table::Row;
use crate::book::{Sheet, number, same_name};
use crate::engine::maze::level::Kind;
use crate::load::maze::{level_number, segment_table};
use crate::schema::THINGS;

const ENDS: [&str; 4] = ["X1", "Y1", "X2", "Y2"];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    /// The sheet of the walls.
    sheet: String,
    /// Where X1, Y1, X2 and Y2 are, and the row for another wall.
    columns: [u32; 4],
    free_row: u32,
    walls: Vec<Wall>,
    things: Vec<Thing>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Wall {
    row: u32,
    ends: [f64; 4],
    is_door: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Thing {
    row: u32,
    x: f64,
    y: f64,
    kind: String,
}

impl Plan {
    /// The plan to draw beside `shown`, which is a sheet of segments or `THINGS`.
    pub fn of(source: &Source, shown: &Sheet) -> Option<Self> {
        let is_things = shown.name().is_some_and(|name| same_name(name, "THINGS"));
        let sheet = if is_things { source.book.sheet(source.summary.sheet.as_deref()?).ok()? } else { shown };
        let name = sheet.name().unwrap_or_default();
        let is_input = source.summary.sheet.as_deref() == sheet.name();
        let table = segment_table(sheet, source.settings.range.filter(|_| is_input))?;
        let [x1, y1, x2, y2] = ENDS.map(|name| table.column(name));
        let last_row = table.rows().last().map(|row| row.at("X1").row).or(table.header_row)?;
        Some(Self {
            sheet: name.to_owned(),
            columns: [x1?, y1?, x2?, y2?],
            free_row: last_row + 1,
            walls: table.rows().filter_map(wall).collect(),
            things: things(source, name).unwrap_or_default(),
        })
    }
}

fn wall(row: Row<'_>) -> Option<Wall> {
    let [x1, y1, x2, y2] = ENDS.map(|name| number(row.text(name)));
    let is_door = Kind::of_word(row.text("Kind")) == Some(Kind::Door);
    Some(Wall { row: row.at("X1").row, ends: [x1?, y1?, x2?, y2?], is_door })
}

fn things(source: &Source, map: &str) -> Option<Vec<Thing>> {
    let table = THINGS.on(source.book.find(THINGS.sheet).ok()??).ok()?;
    let level = level_number(map);
    let is_here = |row: &Row<'_>| match row.text("Map") {
        "" => level.is_none_or(|level| level == 1) || source.summary.maps.len() == 1,
        named => same_name(named, map) || level.is_some() && level_number(named) == level,
    };
    let thing = |row: Row<'_>| {
        let (x, y) = (number(row.text("X"))?, number(row.text("Y"))?);
        Some(Thing { row: row.at("X").row, x, y, kind: row.text("Kind").to_owned() })
    };
    Some(table.rows().filter(is_here).filter_map(thing).collect())
}
