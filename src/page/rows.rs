//! Edits to the rows of a game's tables, from their forms.

use serde::Deserialize;

use super::call::Flags;
use super::editor::{Editor, find_table, table_on};
use super::forms::{TABLES, schema_of};
use super::references::{clear_rows, rename_in, rename_in_rules, rename_item, retype, retype_on_maps};
use super::source::Source;
use crate::book::table::Row;
use crate::book::{Sheet, same_name};
use crate::engine::maze::level::Kind;
use crate::load::rules::normalised;
use crate::problem::{Result, quoted};
use crate::schema::{HEIGHTS_SUFFIX, LEGEND, ROOMS, RULES, THINGS, TableSchema};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RowEdit {
    /// None for a new last row.
    pub row: Option<u32>,
    /// By column.
    pub values: Flags,
}

fn schema_named(source: &Source, name: &str) -> Result<&'static TableSchema> {
    let found = source.book.find(name)?.and_then(|sheet| schema_of(source, sheet));
    let schema = found.or(TABLES.into_iter().find(|schema| same_name(schema.sheet, name)));
    schema.ok_or_else(|| source.book.place.sheet(name).wrong("this is no table of a game's", "type in its cells"))
}

/// Returns the last one's index.
pub fn set(editor: &mut Editor, source: &Source, name: &str, edits: &[RowEdit]) -> Result<Option<u32>> {
    let schema = schema_named(source, name)?;
    if same_name(name, schema.sheet) {
        editor.add_table(schema)?;
    }
    let mut last = None;
    for RowEdit { row, values } in edits {
        let values: Vec<(&str, &str)> = values.iter().map(|(column, text)| (&**column, text.trim())).collect();
        if let Some(row) = *row {
            values
                .iter()
                .try_for_each(|&(column, new)| follow_name(editor, source, (name, schema), row, column, new))?;
        }
        last = Some(editor.set_row(name, schema, *row, &values)?);
    }
    Ok(last)
}

/// If a cell is a name that only its row has, renames it wherever it is used.
fn follow_name(
    editor: &mut Editor,
    source: &Source,
    (name, schema): (&str, &TableSchema),
    index: u32,
    column: &str,
    new: &str,
) -> Result<()> {
    let table = table_on(source.book.sheet(name)?, schema)?;
    let Some(row) = table.rows().find(|row| row.at("").row == index) else { return Ok(()) };
    let is_elsewhere =
        |text: &str| table.rows().any(|other| other.at("").row != index && same_name(other.text(column), text));
    let names = [row.text(column), new];
    let is_key =
        matches!((schema.sheet, column), ("LEGEND", "Symbol") | ("MONSTERS" | "COUNTERS", "Name") | ("ROOMS", "Room"));
    if is_key && (new.is_empty() || is_elsewhere(new)) {
        let cause = if new.is_empty() { format!("it needs a {column}") } else { format!("{} is taken", quoted(new)) };
        return Err(row.wrong(column, cause, "type another"));
    }
    if names.contains(&"") || names[0] == new || is_elsewhere(names[0]) {
        return Ok(());
    }
    match (schema.sheet, column) {
        ("LEGEND", "Symbol") => retype_on_maps(editor, source, names),
        ("MONSTERS", "Name") => {
            rename_in(editor, &LEGEND, "Kind", names)?;
            rename_in(editor, &THINGS, "Kind", names)?;
            rename_in_rules(editor, names)
        }
        ("ROOMS", "Room") => {
            rename_in(editor, &ROOMS, "Teleport", names)?;
            retype_on_heights(editor, source, names)
        }
        // A rule about a wall or an exit is about that kind, whatever one of them is called.
        (_, "Name") | ("SPRITES", "Type") if Kind::of_word(names[0]).is_none() => {
            // A thing that gives itself is one thing to its maker.
            if same_name(row.text("Gives"), names[0]) || schema.sheet == "COUNTERS" {
                rename_item(editor, names)?;
            }
            rename_in_rules(editor, names)
        }
        _ => Ok(()),
    }
}

fn retype_on_heights(editor: &mut Editor, source: &Source, names: [&str; 2]) -> Result<()> {
    let mut maps = source.map_sheets().filter_map(Sheet::name);
    maps.try_for_each(|map| retype(editor, &format!("{map}{HEIGHTS_SUFFIX}"), None, names))
}

/// Clears a row, and the cells and rules that would mean nothing without it.
pub fn remove(editor: &mut Editor, source: &Source, name: &str, index: u32) -> Result<()> {
    let schema = schema_named(source, name)?;
    let table = table_on(source.book.sheet(name)?, schema)?;
    let Some(row) = table.rows().find(|row| row.at("").row == index) else { return Ok(()) };
    clear_rows(editor, name, schema, |row| row.at("").row == index)?;

    let naming = if row.has_column("Type") { "Type" } else { "Name" };
    let own = normalised(row.text(naming));
    let is_last = table.rows().filter(|other| normalised(other.text(naming)) == own).count() == 1;
    if is_last && !own.is_empty() && schema.sheet != "COUNTERS" && Kind::of_word(&own).is_none() {
        clear_rows(editor, RULES.sheet, &RULES, |rule| normalised(rule.text("What")) == own)?;
    }
    match schema.sheet {
        "LEGEND" => rub_out(editor, source, row.text("Symbol")),
        "ROOMS" => retype_on_heights(editor, source, [row.text("Room"), ""]),
        "MONSTERS" if Kind::of_word(&own).is_none() => {
            let is_of_it = |other: Row<'_>| same_name(other.text("Kind"), row.text("Name"));
            for legend in find_table(&source.book, &LEGEND).iter() {
                let mut symbols = legend.rows().filter(|&other| is_of_it(other)).map(|other| other.text("Symbol"));
                symbols.try_for_each(|symbol| rub_out(editor, source, symbol))?;
            }
            [&LEGEND, &THINGS].into_iter().try_for_each(|schema| clear_rows(editor, schema.sheet, schema, is_of_it))
        }
        _ => Ok(()),
    }
}

/// A usual symbol stays, and has its usual meaning again.
fn rub_out(editor: &mut Editor, source: &Source, symbol: &str) -> Result<()> {
    let is_usual =
        ["", "#", ".", "P", "D", "X"].contains(&symbol) || symbol.parse::<u8>().is_ok_and(|digit| digit < 10);
    if is_usual { Ok(()) } else { retype_on_maps(editor, source, [symbol, ""]) }
}
