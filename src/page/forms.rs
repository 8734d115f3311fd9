//! A table's rows as forms, with the pictures and the words that their fields offer.

use std::collections::BTreeSet;

use serde::Serialize;

use super::brushes::Art;
use super::editor::{find_table, table_on};
use super::fields::{self, Input};
use super::source::Source;
use crate::book::table::Row;
use crate::book::{Sheet, same_name};
use crate::engine::game::rulebook::Event;
use crate::engine::maze::art::outdoors;
use crate::engine::maze::art::walls::{WALLS, wall};
use crate::engine::maze::level::Kind;
use crate::engine::maze::species::Attack;
use crate::load::maze::{Vocabulary, segment_table};
use crate::load::rules::normalised;
use crate::load::story::counted_name;
use crate::load::tiles::TYPES;
use crate::problem::Result;
use crate::schema::{COUNTERS, LEGEND, LEVELS, MONSTERS, ROOMS, RULES, SEGMENTS, SPRITES, THINGS, TableSchema};
use crate::settings::InputKind;

pub const TABLES: [&TableSchema; 8] = [&RULES, &COUNTERS, &LEGEND, &MONSTERS, &SPRITES, &THINGS, &ROOMS, &LEVELS];
/// A level of Doom has a thousand, which nobody would look through.
const MAX_PICTURES: usize = 120;
/// More rules than a game may have.
const MAX_ROWS: usize = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Form {
    sheet: String,
    /// The name that the table's sheet usually has.
    table: &'static str,
    fields: Vec<Field>,
    rows: Vec<FormRow>,
    pictures: Vec<OfferedPicture>,
    words: Words,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Field {
    name: &'static str,
    /// None if the table lacks the column so far.
    col: Option<u32>,
    input: Input,
    help: &'static str,
    choices: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FormRow {
    row: u32,
    /// One for each field.
    values: Vec<String>,
    /// Its row on `MONSTERS`.
    species: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct OfferedPicture {
    /// As a cell names it.
    value: String,
    art: Option<Art>,
    /// It is built in, and only for a wall, a floor or a ceiling.
    is_surface: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Words {
    things: BTreeSet<String>,
    items: BTreeSet<String>,
    counters: BTreeSet<String>,
    replies: BTreeSet<String>,
    maps: Vec<String>,
}

/// The kind of table that a sheet holds, if it is one of a game's.
pub fn schema_of(source: &Source, sheet: &Sheet) -> Option<&'static TableSchema> {
    let kind = source.summary.kind;
    if !matches!(kind, Some(InputKind::Grid | InputKind::Segments | InputKind::Tiles)) {
        return None;
    }
    let named = TABLES.into_iter().find(|schema| same_name(schema.sheet, sheet.name().unwrap_or_default()));
    let of_walls = || (kind == Some(InputKind::Segments) && segment_table(sheet, None).is_some()).then_some(&SEGMENTS);
    named.or_else(of_walls).filter(|schema| table_on(sheet, schema).is_ok_and(|table| table.header_row.is_some()))
}

/// The form of one row, or of all.
pub fn of(source: &Source, name: &str, wanted: Option<u32>) -> Result<Option<Form>> {
    let Some(sheet) = source.book.find(name)? else { return Ok(None) };
    let Some(schema) = schema_of(source, sheet) else { return Ok(None) };
    let table = table_on(sheet, schema)?;
    let optional = schema.optional.iter().copied().flatten();
    let columns = schema.columns.iter().chain(optional).copied().chain(table.column("Cell").map(|_| "Cell"));
    let field = |name: &'static str| {
        let (input, help) = fields::of(schema.sheet, name);
        Field { name, col: table.column(name), input, help, choices: choices(source, schema, name) }
    };
    let fields: Vec<Field> = columns.map(field).collect();

    let monsters = find_table(&source.book, &MONSTERS);
    let species_of = |row: Row<'_>| {
        let mut all = monsters.as_ref().filter(|_| row.has("Kind"))?.rows();
        Some(all.find(|species| same_name(species.text("Name"), row.text("Kind")))?.at("").row)
    };
    let form_row = |row: Row<'_>| FormRow {
        row: row.at("").row,
        values: fields.iter().map(|field| row.text(field.name).to_owned()).collect(),
        species: species_of(row),
    };
    let rows = table.rows().filter(|row| wanted.is_none_or(|wanted| row.at("").row == wanted));
    Ok(Some(Form {
        sheet: sheet.name().unwrap_or_default().to_owned(),
        table: schema.sheet,
        rows: rows.take(MAX_ROWS).map(form_row).collect(),
        pictures: if schema.sheet == RULES.sheet { vec![] } else { pictures(source)? },
        words: words(source),
        fields,
    }))
}

/// The words that a column takes, if it takes only some.
pub fn choices(source: &Source, schema: &TableSchema, column: &str) -> Vec<String> {
    let words = |words: &[&str]| words.iter().copied().map(String::from).collect();
    let kinds = |is_wanted: fn(Kind) -> bool| {
        let artwork = source.artwork().ok()?;
        let all = source.with_reading(|reading| Vocabulary::read(reading, &artwork)).ok()?.kinds();
        Some(all.into_iter().filter(|&(kind, _)| is_wanted(kind)).map(|(_, word)| word).collect())
    };
    match (schema.sheet, column) {
        ("MAP", "Kind") => words(&["wall", "door", "window", "open"]),
        ("THINGS", "Kind") => kinds(|kind| kind.is_thing() || kind == Kind::Start).unwrap_or_default(),
        ("LEGEND", "Kind") => kinds(|_| true).unwrap_or_default(),
        ("MONSTERS", "Attack") => words(Attack::WORDS),
        ("SPRITES", "Type") => words(&TYPES),
        ("RULES", "When") => words(Event::WORDS),
        ("COUNTERS", "Shown") => words(&["yes", "no"]),
        ("LEVELS", "Map") => map_names(source),
        _ => vec![],
    }
}

fn map_names(source: &Source) -> Vec<String> {
    source.map_sheets().filter_map(Sheet::name).map(str::to_owned).collect()
}

fn pictures(source: &Source) -> Result<Vec<OfferedPicture>> {
    let artwork = source.artwork()?;
    let is_maze = source.summary.kind != Some(InputKind::Tiles);
    let numbered = |number: usize| {
        let own = artwork.texture(number).cloned();
        let is_surface = own.is_none();
        let art = own.or_else(|| (is_maze && number <= WALLS.len()).then(|| wall(number)))?;
        Some(OfferedPicture { value: number.to_string(), art: Some(Art(art)), is_surface })
    };
    let named = |name: &str| {
        let art = outdoors::number_of(name).and_then(outdoors::picture).map(Art);
        OfferedPicture { value: name.to_owned(), art, is_surface: true }
    };
    let named = ["grass", "water", "flagstones", "sky"].into_iter().filter(|_| is_maze).map(named);
    Ok((1..=artwork.count().max(WALLS.len())).filter_map(numbered).take(MAX_PICTURES).chain(named).collect())
}

/// They come from the cells as they are typed, so that they are there while a row has a mistake.
fn words(source: &Source) -> Words {
    let texts = |schemas: &[&TableSchema], columns: &[&str]| {
        let mut texts = vec![];
        for table in schemas.iter().filter_map(|schema| find_table(&source.book, schema)) {
            texts.extend(table.rows().flat_map(|row| columns.iter().map(move |name| row.text(name).to_owned())));
        }
        texts.retain(|text| !text.is_empty());
        texts
    };
    let parts = |texts: Vec<String>, separators: &[char]| -> Vec<String> {
        let parts = texts.iter().flat_map(|text| text.split(separators)).map(str::trim);
        parts.filter(|part| !part.is_empty()).map(str::to_owned).collect()
    };

    let gifts = parts(texts(&[&LEGEND, &THINGS, &SPRITES], &["Gives"]), &[',', ';', '\n']);
    let items: BTreeSet<String> = gifts.iter().map(|gift| counted_name(gift).1.to_lowercase()).collect();
    let actions = parts(texts(&[&RULES], &["Then"]), &[';']);
    let assigned = actions.iter().filter_map(|action| Some(action.split_once('=')?.0));
    let listed = texts(&[&COUNTERS], &["Name"]);
    let counters =
        assigned.chain(listed.iter().chain(&items).map(String::as_str)).chain(["health", "lives", "turn", "level"]);
    let on_maps = source.summary.maps.iter().flat_map(|map| &map.symbols).map(|symbol| symbol.kind);
    let kinds = on_maps.filter(|kind| !kind.is_monster() && *kind != Kind::Start).map(Kind::name);
    let named = [texts(&[&LEGEND, &THINGS, &MONSTERS], &["Name"]), texts(&[&SPRITES], &["Type"])].concat();
    let things = kinds.chain(["floor", "wall"]).map(str::to_owned).chain(named);
    Words {
        things: things.filter(|name| name != "player").map(|name| normalised(&name)).collect(),
        counters: counters.map(normalised).collect(),
        replies: parts(texts(&[&RULES], &["Replies"]), &['|', ';', '\n']).into_iter().collect(),
        maps: map_names(source),
        items,
    }
}
