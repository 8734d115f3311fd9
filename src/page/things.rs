//! Putting the kit's things on a map, and moving a tile world's sprites.

use serde::{Deserialize, Serialize};

use super::brushes::{self, Art};
use super::editor::{Editor, find_table, typed};
use super::source::Source;
use super::structure;
use crate::book::table::Row;
use crate::book::{At, Book, Sheet, same_name, whole_number};
use crate::load::MapForm;
use crate::pixel::{Picture, Rgb};
use crate::problem::{Problem, Result};
use crate::schema::{LEGEND, MONSTERS, RULES, SPRITES, THINGS};
use crate::sink::xlsx::{NewCell, NewFill};
use crate::templates::kit::{self, Sharing, Thing};

/// The four pictures from the player's own are its poses.
const PLAYER_POSES: usize = 4;

/// A thing that can be put on a map.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Addition {
    name: &'static str,
    about: &'static str,
    art: Art,
}

/// A row of `SPRITES`, with its top left corner in cells of its map's sheet.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SpriteMark {
    row: u32,
    x: f64,
    y: f64,
    label: String,
    art: Option<Art>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Point {
    sheet: String,
    /// A column and a row, or in a segment map's own units.
    x: f64,
    y: f64,
    /// The floor's, on a map that is painted by hand.
    fill: Option<String>,
}

/// The row that a thing has, and its symbol if more can be drawn with that.
pub struct Placed {
    pub table: &'static str,
    pub row: u32,
    pub symbol: Option<String>,
}

impl Point {
    fn at(&self) -> At {
        At::new(self.y as u32, self.x as u32)
    }

    fn set_symbol(&self, editor: &mut Editor, symbol: &str) -> Result<()> {
        let fill = self
            .fill
            .as_deref()
            .map_or(NewFill::Kept, |fill| Rgb::parse(fill).map_or(NewFill::Cleared, NewFill::Solid));
        editor.set_cells(&self.sheet, vec![NewCell { fill, ..typed(self.at(), symbol) }])
    }

    /// Fails unless it is on a map.
    fn form(&self, source: &Source) -> Result<MapForm> {
        let sheet = source.book.sheet(&self.sheet)?;
        let map =
            source.map_on(sheet).ok_or_else(|| sheet.place().wrong("this map cannot be read", "mend it first"))?;
        if map.form != MapForm::Segments && !map.range.contains(self.at()) {
            return Err(sheet.wrong(self.at(), "this is outside the map", "choose a cell of the map, or resize it"));
        }
        Ok(map.form)
    }
}

fn has_row(book: &Book, schema: &crate::schema::TableSchema, is_meant: impl Fn(Row<'_>) -> bool) -> bool {
    find_table(book, schema).is_some_and(|table| table.rows().any(is_meant))
}

/// Whether the legend has a thing already, so that it has a brush.
fn is_listed(book: &Book, thing: &Thing) -> bool {
    has_row(book, &LEGEND, |row| same_name(row.text("Name"), thing.name))
}

pub fn additions(source: &Source, sheet: &Sheet) -> Vec<Addition> {
    let Some(map) = source.map_on(sheet) else { return vec![] };
    let has_player = has_row(&source.book, &SPRITES, |row| same_name(row.text("Type"), "player"));
    let fits = |thing: &&Thing| match map.form {
        MapForm::Grid => !(thing.kind.is_empty() || thing.sharing == Sharing::Alike && is_listed(&source.book, thing)),
        // Rules need a player.
        MapForm::Tiles => !thing.sprite_type.is_empty() && (thing.name == kit::PLAYER.name) != has_player,
        MapForm::Segments => !["", "door"].contains(&thing.kind) && thing.rules.is_empty(),
        MapForm::Borders | MapForm::RowsOfText => false,
    };
    let addition = |thing: &Thing| Addition {
        name: thing.name,
        about: thing.about,
        art: Art(thing.art.picture(source.is_from_above())),
    };
    kit::THINGS.into_iter().filter(fits).map(addition).collect()
}

pub fn sprites(source: &Source, sheet: &Sheet) -> Result<Vec<SpriteMark>> {
    let (Some(table), Some(map)) = (find_table(&source.book, &SPRITES), source.map_on(sheet)) else {
        return Ok(vec![]);
    };
    let artwork = source.artwork()?;
    let mut places = source.summary.sprites.iter().peekable();
    let mut marks = vec![];
    for row in table.rows() {
        let place = places.next_if(|place| place.row == row.at("").row);
        let Some(place) = place.filter(|place| source.summary.maps[place.map].sheet == map.sheet) else { continue };
        let picture = whole_number(row.text("Number")).and_then(|number| artwork.texture(number as usize));
        marks.push(SpriteMark {
            row: place.row,
            x: f64::from(map.range.first.col) + place.pos[0],
            y: f64::from(map.range.first.row) + place.pos[1],
            label: row.text("Type").to_owned(),
            art: picture.cloned().map(Art),
        });
    }
    Ok(marks)
}

/// A picture's number on `TEXTURES`, in the workbook's own colours. It is added unless it is there.
fn number_of(editor: &mut Editor, source: &Source, picture: &Picture, copies: usize) -> Result<String> {
    let artwork = source.artwork()?;
    let in_palette = |picture: &Picture| {
        picture.recoloured(|colour| artwork.palette.colour(artwork.palette.nearest(colour)).unwrap_or(colour))
    };
    let side = if source.book.has("TEXTURES") { artwork.size } else { picture.width() };
    let fitted = in_palette(&picture.fitted(side, side));
    let known = (1..=artwork.count()).find(|&number| copies == 1 && artwork.texture(number) == Some(&fitted));
    Ok(known.map_or_else(|| editor.add_pictures(None, &vec![fitted; copies]), Ok)?.to_string())
}

/// A letter and a number that no map and no row of the legend has.
fn free_symbol(editor: &Editor, source: &Source, name: &str) -> String {
    let letter = name.rsplit(' ').next().and_then(|word| word.chars().next()).filter(char::is_ascii_alphabetic);
    let is_taken = |symbol: &str| {
        has_row(&editor.book, &LEGEND, |row| same_name(row.text("Symbol"), symbol))
            || source.map_sheets().flat_map(Sheet::texts).any(|text| text.eq_ignore_ascii_case(symbol))
    };
    let mut symbols = (1..).map(|number| format!("{}{number}", letter.unwrap_or('t').to_ascii_lowercase()));
    symbols.find(|symbol| !is_taken(symbol)).unwrap_or_default()
}

/// The thing's name, or for a new kind one that no table has yet.
fn name_for(book: &Book, thing: &Thing) -> String {
    let Sharing::NewKind(first) = thing.sharing else { return thing.name.to_owned() };
    let columns = [(&MONSTERS, "Name"), (&LEGEND, "Name"), (&THINGS, "Name"), (&SPRITES, "Gives")];
    let is_taken = |name: &str| {
        columns.iter().any(|(schema, column)| has_row(book, schema, |row| same_name(row.text(column), name)))
    };
    let mut names = (1..).map(|number| if number == 1 { first.to_owned() } else { format!("{first} {number}") });
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// Adds a thing's rules, but none whose event, subject and test the game has already.
fn add_rules(editor: &mut Editor, thing: &Thing) -> Result<()> {
    for rule in thing.rules {
        let values: Vec<(&str, &str)> = RULES.columns.iter().copied().zip(*rule).collect();
        if !has_row(&editor.book, &RULES, |row| {
            values[..3].iter().all(|(column, text)| same_name(row.text(column), text))
        }) {
            editor.add_row(&RULES, &values)?;
        }
    }
    Ok(())
}

/// The cells that say what a thing is, on `LEGEND` or `THINGS`.
fn meaning(editor: &mut Editor, source: &Source, thing: &Thing) -> Result<Vec<(&'static str, String)>> {
    let picture = number_of(editor, source, &thing.art.picture(source.is_from_above()), 1)?;
    let name = name_for(&editor.book, thing);
    if thing.name == kit::MONSTER.name {
        let species = [("Name", &*name), ("Attack", "melee"), ("Texture", &picture)];
        editor.add_row(&MONSTERS, &[&species, thing.cells].concat())?;
        return Ok(vec![("Kind", name)]);
    }
    let own = [("Kind", thing.kind), ("Texture", &picture), ("Name", &name)];
    let gift = (thing.name == kit::NEW_ITEM.name).then_some(("Gives", &*name));
    Ok(own.iter().chain(thing.cells).chain(&gift).map(|&(column, text)| (column, text.to_owned())).collect())
}

fn borrowed<'a>(values: &'a [(&'a str, String)]) -> Vec<(&'a str, &'a str)> {
    values.iter().map(|(column, text)| (*column, &**text)).collect()
}

/// Returns its row and its symbol.
fn add_to_legend(editor: &mut Editor, source: &Source, thing: &Thing) -> Result<(u32, String)> {
    for other in thing.relies_on {
        if !is_listed(&editor.book, other) {
            add_to_legend(editor, source, other)?;
        }
    }
    let symbol = free_symbol(editor, source, thing.name);
    let values = [vec![("Symbol", symbol.clone())], meaning(editor, source, thing)?].concat();
    let row = editor.add_row(&LEGEND, &borrowed(&values))?;
    add_rules(editor, thing)?;
    Ok((row, symbol))
}

pub fn place(editor: &mut Editor, source: &Source, name: &str, point: &Point) -> Result<Placed> {
    let thing = kit::THINGS.into_iter().find(|thing| thing.name == name);
    let thing = thing.ok_or_else(|| Problem::call("there is no such thing", "load the page again"))?;
    match point.form(source)? {
        MapForm::Tiles => {
            Ok(Placed { table: SPRITES.sheet, row: place_sprite(editor, source, thing, point)?, symbol: None })
        }
        MapForm::Segments => {
            let map = if source.summary.maps.len() > 1 { point.sheet.clone() } else { String::new() };
            let position = vec![("X", point.x.to_string()), ("Y", point.y.to_string()), ("Map", map)];
            let values = [position, meaning(editor, source, thing)?].concat();
            Ok(Placed { table: THINGS.sheet, row: editor.add_row(&THINGS, &borrowed(&values))?, symbol: None })
        }
        _ => {
            let (row, symbol) = add_to_legend(editor, source, thing)?;
            point.set_symbol(editor, &symbol)?;
            Ok(Placed { table: LEGEND.sheet, row, symbol: (thing.sharing != Sharing::Own).then_some(symbol) })
        }
    }
}

fn place_sprite(editor: &mut Editor, source: &Source, thing: &Thing, point: &Point) -> Result<u32> {
    let copies = if thing.name == kit::PLAYER.name { PLAYER_POSES } else { 1 };
    let picture = number_of(editor, source, &thing.art.picture(true), copies)?;
    let mut values = vec![("Number", picture), ("Type", thing.sprite_type.to_owned())];
    values.extend(thing.cells.iter().map(|&(column, text)| (column, text.to_owned())));
    if thing.name == kit::NEW_ITEM.name {
        values.push(("Gives", name_for(&editor.book, thing)));
    }
    if thing.name == kit::ROOM.name {
        let room = structure::add_room(editor, source, &point.sheet, point.at())?;
        let way_back = [values.clone(), vec![("Tag", format!("{}!{}", point.sheet, room.outside))]].concat();
        set_sprite(editor, source, None, (&room.sheet, room.door, At::default()), way_back)?;
        values.push(("Tag", format!("{}!{}", room.sheet, room.inside)));
    }
    add_rules(editor, thing)?;
    set_sprite(editor, source, None, tile_at(source, point)?, values)
}

/// A sheet, a cell, and the corner of the map there.
type Tile<'a> = (&'a str, At, At);

fn tile_at<'a>(source: &Source, point: &'a Point) -> Result<Tile<'a>> {
    point.form(source)?;
    let corner = source.map_on(source.book.sheet(&point.sheet)?).map_or(At::default(), |map| map.range.first);
    Ok((&point.sheet, point.at(), corner))
}

/// Sets a row of `SPRITES`, or adds one, with its place in the columns that the table uses.
fn set_sprite(
    editor: &mut Editor,
    source: &Source,
    row: Option<u32>,
    (sheet, at, corner): Tile<'_>,
    mut values: Vec<(&'static str, String)>,
) -> Result<u32> {
    editor.add_table(&SPRITES)?;
    let is_on_first = same_name(sheet, crate::load::tiles::SHEET);
    if find_table(&editor.book, &SPRITES).is_some_and(|table| table.column("Cell").is_some()) {
        values.push(("Cell", if is_on_first { at.to_string() } else { format!("{sheet}!{at}") }));
        values.extend(["X", "Y", "Map"].map(|column| (column, String::new())));
    } else {
        let size = source.artwork()?.size as u32;
        values.extend(
            [("X", at.col - corner.col), ("Y", at.row - corner.row)]
                .map(|(column, tiles)| (column, (tiles * size).to_string())),
        );
        values.push(("Map", if is_on_first { "" } else { sheet }.to_owned()));
    }
    editor.set_row(SPRITES.sheet, &SPRITES, row, &borrowed(&values))
}

pub fn move_sprite(editor: &mut Editor, source: &Source, row: u32, point: &Point) -> Result<Placed> {
    set_sprite(editor, source, Some(row), tile_at(source, point)?, vec![])?;
    Ok(Placed { table: SPRITES.sheet, row, symbol: None })
}

/// Gives one cell of a map a symbol and a row of its own, which start as copies of what it had.
pub fn single_out(editor: &mut Editor, source: &Source, point: &Point) -> Result<Placed> {
    let sheet = source.book.sheet(&point.sheet)?;
    let text = sheet.text_at(point.at());
    let legend = find_table(&source.book, &LEGEND);
    let mut values: Vec<(&str, String)> = match legend.as_ref().and_then(|legend| brushes::row_of(legend, text)) {
        Some(row) => {
            let columns = LEGEND.columns[1..].iter().chain(LEGEND.optional.iter().copied().flatten());
            columns.map(|&column| (column, row.text(column).to_owned())).collect()
        }
        None => {
            let brush = brushes::for_map(source, sheet, false)?.into_iter().find(|brush| same_name(&brush.text, text));
            let brush = brush
                .ok_or_else(|| sheet.wrong(point.at(), "this cell is no wall, door or thing", "choose another"))?;
            vec![
                ("Kind", brush.legend_kind),
                ("Texture", brush.picture.map(|number| number.to_string()).unwrap_or_default()),
            ]
        }
    };
    let symbol = free_symbol(editor, source, &values[0].1);
    values.push(("Symbol", symbol.clone()));
    let row = editor.add_row(&LEGEND, &borrowed(&values))?;
    editor.set_cells(&point.sheet, vec![typed(point.at(), &symbol)])?;
    Ok(Placed { table: LEGEND.sheet, row, symbol: None })
}
