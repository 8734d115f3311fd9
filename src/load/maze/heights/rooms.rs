//! The `ROOMS` sheet.

use std::collections::HashMap;

use super::super::texture::texture_in;
use crate::book::table::{Row, Table};
use crate::book::{At, Book, Sheet};
use crate::engine::maze::art::outdoors;
use crate::load::artwork::Artwork;
use crate::load::reading::Reading;
use crate::problem::{Result, quoted};
use crate::schema::ROOMS;
use crate::util::extend_distinct;

/// In wall heights, up or down. Doom's own limit is a third of this.
pub const MAX_HEIGHT: f64 = 1000.0;

/// A row of `ROOMS`. A number on a heights sheet sets only `floor`.
#[derive(Clone, Default)]
pub struct RoomRow {
    pub name: String,
    pub floor: f64,
    pub ceiling: Option<f64>,
    pub floor_texture: Option<usize>,
    pub ceiling_texture: Option<usize>,
    /// The texture of the room's steps and lintels.
    pub wall_texture: Option<usize>,
    pub light: Option<f64>,
    pub lift: Option<f64>,
    /// The destination room's name, and the cell that holds it.
    pub teleport: Option<(String, At)>,
    pub tag: String,
}

#[derive(Default)]
pub struct Rooms<'a> {
    /// None if there is no such table.
    pub sheet: Option<&'a Sheet>,
    pub rows: Vec<RoomRow>,
    by_name: HashMap<String, usize>,
}

impl<'a> Rooms<'a> {
    /// The `ROOMS` table. A map may be on a sheet of this name, so the header is required.
    pub fn table(book: &Book) -> Result<Option<Table<'_>>> {
        let table = book.find(ROOMS.sheet)?.and_then(|sheet| ROOMS.find(sheet, 2));
        Ok(table.filter(|table| table.column("Room").is_some()))
    }

    pub fn read(reading: &mut Reading<'a>, artwork: &Artwork) -> Result<Self> {
        let Some(table) = Self::table(reading.book)? else { return Ok(Self::default()) };
        let mut rooms = Self { sheet: Some(table.sheet), ..Self::default() };
        reading.summary.add_table(&table);
        extend_distinct(&mut reading.summary.lints, table.unknown_columns());
        for row in table.rows() {
            let name = row.text("Room");
            let read = match rooms.by_name.insert(name.to_lowercase(), rooms.rows.len()) {
                _ if name.is_empty() => Err(row.wrong("Room", "this row has no name", "type one, or clear the row")),
                Some(_) => Err(row.wrong("Room", format!("{} has two rows", quoted(name)), "clear one of them")),
                None => room_in(row, artwork),
            };
            // An invalid row keeps its name, so that references to it are not reported too.
            rooms.rows.push(reading.diagnostics.keep(read).unwrap_or_default());
        }
        Ok(rooms)
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(&name.to_lowercase())
    }

    /// The index of the row that a cell names. `others` lists other valid values, for the error's help.
    pub fn named(&self, name: &str, (sheet, at): (&Sheet, At), others: &str) -> Result<usize> {
        /// A Doom level has hundreds of rooms.
        const MAX_NAMED: usize = 8;
        if let Some(&row) = self.by_name.get(&name.to_lowercase()) {
            return Ok(row);
        }
        let names: Vec<&str> =
            self.rows.iter().map(|row| &*row.name).filter(|name| !name.is_empty()).take(MAX_NAMED).collect();
        let help = match self.sheet {
            Some(_) => format!("type {others}a Room of ROOMS, such as: {}", names.join(", ")),
            None => format!(
                "type {others}a Room of a sheet ROOMS; its first header must be Room, as in: {}",
                ROOMS.columns[..6].join(", ")
            ),
        };
        Err(sheet.wrong(at, format!("there is no room {}", quoted(name)), help))
    }
}

fn room_in(row: Row<'_>, artwork: &Artwork) -> Result<RoomRow> {
    let height = |column: &str| row.number_within(column, -MAX_HEIGHT, MAX_HEIGHT);
    let texture = |column: &str| texture_in(row, column, true, artwork);
    if let Some(column) =
        ["Floor", "Ceiling"].into_iter().find(|column| outdoors::number_of(row.text(column)).is_some())
    {
        let help = format!("type a height here, and that in the column {column} texture");
        return Err(row.wrong(column, format!("{column} is {}", quoted(row.text(column))), help));
    }
    let (floor, ceiling, lift) = (height("Floor")?.unwrap_or(0.0), height("Ceiling")?, height("Lift")?);
    if let Some(ceiling) = ceiling.filter(|&ceiling| ceiling < floor) {
        let help = "both count from the same ground, so type a higher one, or clear the cell";
        return Err(row.wrong("Ceiling", format!("this ceiling, at {ceiling}, is under its floor, at {floor}"), help));
    }
    if lift.zip(ceiling).is_some_and(|(lift, ceiling)| lift > ceiling) {
        let help = "type a higher Ceiling, or clear that";
        return Err(row.wrong("Lift", "this lift would go through its ceiling", help));
    }
    Ok(RoomRow {
        name: row.value("Room")?.to_owned(),
        floor,
        ceiling,
        floor_texture: texture("Floor texture")?,
        ceiling_texture: texture("Ceiling texture")?,
        wall_texture: texture("Wall texture")?,
        light: row.number_within("Light", 0.0, 1.0)?,
        lift,
        teleport: Some((row.value("Teleport")?.to_owned(), row.at("Teleport"))).filter(|(name, _)| !name.is_empty()),
        tag: row.value("Tag")?.to_lowercase(),
    })
}
