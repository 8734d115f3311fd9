//! The sheet `LEVELS`, which gives a level a floor and a ceiling of its own.

use super::level_names::{is_level_name, level_number};
use super::loader::Loader;
use super::texture::texture_in;
use crate::book::table::Row;
use crate::book::{Cell, Sheet, same_name};
use crate::engine::maze::art::outdoors::SKY;
use crate::engine::maze::level::{Planes, Surface};
use crate::engine::maze::render::atlas::{CEILING, FLOOR};
use crate::load::options::Options;
use crate::problem::{Result, quoted};
use crate::schema::LEVELS;

/// People also keep a list of their levels on a sheet of this name, so a texture's column must be there too.
const MIN_HEADERS: usize = 2;

/// The planes that the settings give.
pub fn usual(options: &Options) -> Planes {
    Planes { floor: FLOOR, ceiling: CEILING, is_outdoors: options.map.ceiling_texture == Some(SKY) }
}

/// Whether a row of `LEVELS` is for a sheet. It may name a level by its number.
fn is_for(row: Row<'_>, sheet: &str) -> bool {
    let map = row.text("Map");
    same_name(map, sheet) || is_level_name(sheet) && level_number(map) == level_number(sheet)
}

pub fn read(level: &Sheet, is_first: bool, loader: &mut Loader<'_, '_>) -> Result<Planes> {
    let (book, options) = (loader.reading.book, loader.reading.options);
    let mut planes = usual(options);
    let Some(sheet) = book.find(LEVELS.sheet)? else { return Ok(planes) };
    let Some(table) = LEVELS.find(sheet, MIN_HEADERS) else {
        let is_short = |cell: &Cell| ["floor", "ceiling"].iter().any(|word| same_name(word, sheet.text(*cell)));
        let lint = |cell: Cell| {
            sheet
                .place()
                .cell(cell.at)
                .warning(format!("this is ignored; as a header it is \"{} texture\"", sheet.text(cell)))
        };
        loader.vocabulary.lints.extend(sheet.cells().find(is_short).filter(|_| is_first).map(lint));
        return Ok(planes);
    };
    if is_first {
        loader.reading.summary.add_table(&table);
        loader.vocabulary.lints.extend(table.unknown_columns());
        for row in table.rows().filter(|&row| !book.names().any(|name| is_for(row, name))) {
            let cause = format!("there is no level {}", quoted(row.text("Map")));
            loader.reading.diagnostics.report(row.wrong("Map", cause, "name a level's sheet, such as MAP2"));
        }
    }
    for row in table.rows().filter(|&row| level.name().is_some_and(|name| is_for(row, name))) {
        let [floor, ceiling] =
            ["Floor texture", "Ceiling texture"].map(|column| texture_in(row, column, true, &loader.artwork));
        // A flag beats a table, which beats `CONFIG`.
        let is_flag = |name: &str, value: Option<usize>| value.is_some() && options.origins.of(name).is_none();
        let floor = floor?.filter(|_| !is_flag("floor-texture", options.map.floor_texture));
        let ceiling = ceiling?.filter(|_| !is_flag("ceiling-texture", options.map.ceiling_texture));
        let mut skin = |number: usize| usize::from(loader.skin(Surface::of(number)));
        planes.floor = floor.map_or(planes.floor, &mut skin);
        planes.ceiling = ceiling.filter(|&number| number != SKY).map_or(planes.ceiling, &mut skin);
        planes.is_outdoors = ceiling.map_or(planes.is_outdoors, |number| number == SKY);
    }
    Ok(planes)
}
