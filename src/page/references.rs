//! Follows a new name, or a deletion, into the other cells that refer to it.

use super::call::Flags;
use super::editor::{Editor, find_table, typed};
use super::source::Source;
use crate::book::table::Row;
use crate::book::{Rect, Sheet, same_name};
use crate::load::rules::normalised;
use crate::load::story::{counted_name, is_separator, item_key};
use crate::problem::Result;
use crate::schema::{LEGEND, MONSTERS, RULES, SPRITES, THINGS, TableSchema};
use crate::settings;

/// The settings whose items may start with a sheet's name.
const LISTS: [&str; 2] = ["map-ranges", "symbol-meanings"];

/// Replaces a whole word, in any case.
pub fn with_word(text: &str, old: &str, new: &str) -> String {
    let is_in_word = |sign: Option<char>| sign.is_some_and(|sign| sign.is_alphanumeric() || sign == '_');
    let (mut result, mut copied) = (String::new(), 0);
    for (start, found) in text.to_ascii_lowercase().match_indices(&old.to_ascii_lowercase()) {
        let end = start + found.len();
        let runs_on = is_in_word(old.chars().next_back()) && is_in_word(text[end..].chars().next());
        if !old.is_empty() && !runs_on && !is_in_word(text[..start].chars().next_back()) {
            result += &text[copied..start];
            result += new;
            copied = end;
        }
    }
    result + &text[copied..]
}

/// Replaces a sheet's name in each address.
pub fn with_sheet(text: &str, old: &str, new: &str) -> String {
    with_word(&with_word(text, &format!("'{old}'!"), &format!("'{new}'!")), &format!("{old}!"), &format!("{new}!"))
}

/// Changes each text in some columns of a table, if the workbook has it.
pub fn rewrite(
    editor: &mut Editor,
    schema: &TableSchema,
    columns: &[&str],
    change: impl Fn(&str) -> String,
) -> Result<()> {
    let mut cells = vec![];
    for table in find_table(&editor.book, schema).iter().filter(|table| table.header_row.is_some()) {
        for (row, column) in table.rows().flat_map(|row| columns.iter().map(move |column| (row, column))) {
            let new = Some(change(row.text(column))).filter(|new| row.has(column) && new != row.text(column));
            cells.extend(new.map(|new| typed(row.at(column), &new)));
        }
    }
    editor.set_cells(schema.sheet, cells)
}

pub fn rename_in(editor: &mut Editor, schema: &TableSchema, column: &str, [old, new]: [&str; 2]) -> Result<()> {
    rewrite(editor, schema, &[column], |text| if same_name(text, old) { new } else { text }.to_owned())
}

pub fn rename_in_rules(editor: &mut Editor, [old, new]: [&str; 2]) -> Result<()> {
    let (old, word) = (normalised(old), normalised(new));
    rewrite(editor, &RULES, &["What"], |text| if normalised(text) == old { new } else { text }.to_owned())?;
    rewrite(editor, &RULES, &["If", "Then"], |text| with_word(text, &old, &word))
}

/// Replaces an item's name in a list such as `red key, 3 gems`.
fn with_item(list: &str, old: &str, new: &str) -> String {
    let renamed = |entry: &str| {
        let (_, name) = counted_name(entry.trim_matches(is_separator).trim());
        // The game takes a name and its plural for one item, so only the usual ending is carried over.
        let is_plural = name.ends_with('s') && !old.ends_with('s') && !new.ends_with('s');
        let new = if is_plural { format!("{new}s") } else { new.to_owned() };
        if item_key(name) == item_key(old) { entry.replacen(name, &new, 1) } else { entry.to_owned() }
    };
    list.split_inclusive(is_separator).map(renamed).collect()
}

/// Renames an item wherever it is given, needed or paid.
pub fn rename_item(editor: &mut Editor, [old, new]: [&str; 2]) -> Result<()> {
    let rename_on = |schema| rewrite(editor, schema, &["Needs", "Costs", "Gives"], |list| with_item(list, old, new));
    [&LEGEND, &THINGS, &SPRITES, &MONSTERS].into_iter().try_for_each(rename_on)
}

/// Clears the rows of a table, on the sheet `name`, that `is_meant`.
pub fn clear_rows(
    editor: &mut Editor,
    name: &str,
    schema: &TableSchema,
    is_meant: impl Fn(Row<'_>) -> bool,
) -> Result<()> {
    let Some(sheet) = editor.book.find(name)? else { return Ok(()) };
    let Ok(table) = super::editor::table_on(sheet, schema) else { return Ok(()) };
    let rows: Vec<u32> = table.rows().filter(|&row| is_meant(row)).map(|row| row.at("").row).collect();
    let in_table = table.ranges().flat_map(|range| sheet.within(range));
    let cells = in_table.filter(|cell| rows.contains(&cell.at.row)).map(|cell| typed(cell.at, "")).collect();
    editor.set_cells(name, cells)
}

/// Retypes the cells of a drawing that hold `old`. With no `range`, that is the whole sheet.
pub fn retype(editor: &mut Editor, name: &str, range: Option<Rect>, [old, new]: [&str; 2]) -> Result<()> {
    let Some(sheet) = editor.book.find(name)? else { return Ok(()) };
    let drawn = sheet.cells().filter(|cell| range.is_none_or(|range| range.contains(cell.at)));
    let cells = drawn.filter(|&cell| sheet.text(cell) == old).map(|cell| typed(cell.at, new)).collect();
    editor.set_cells(name, cells)
}

pub fn retype_on_maps(editor: &mut Editor, source: &Source, symbols: [&str; 2]) -> Result<()> {
    let retype_on = |sheet: &Sheet| {
        retype(editor, sheet.name().unwrap_or_default(), source.map_on(sheet).map(|map| map.range), symbols)
    };
    source.map_sheets().try_for_each(retype_on)
}

/// A setting's value, once the sheet `old` is called `new`, or is gone.
fn setting_after(name: &str, value: &str, old: &str, new: Option<&str>) -> String {
    if ["sheet", "level"].contains(&name) && same_name(value, old) {
        return new.unwrap_or_default().to_owned();
    }
    if !LISTS.contains(&name) {
        return value.to_owned();
    }
    let kept = value.split(", ").filter(|item| new.is_some() || with_sheet(item, old, "") == *item);
    let items: Vec<String> = kept.map(|item| with_sheet(item, old, new.unwrap_or_default())).collect();
    if items.is_empty() && name == "symbol-meanings" { "none".into() } else { items.join(", ") }
}

/// Follows a sheet into `CONFIG`, and into other sets of settings.
pub fn follow_in_settings(editor: &mut Editor, others: &mut [Flags], old: &str, new: Option<&str>) -> Result<()> {
    for flags in others {
        flags.iter_mut().for_each(|(name, value)| *value = setting_after(name, value, old, new));
        flags.retain(|_, value| !value.is_empty());
    }
    let Some(config) = editor.book.find("CONFIG")? else { return Ok(()) };
    let changed = |name: &&str| {
        let at = settings::cell_of(config, settings::find(name)?)?;
        let value = setting_after(name, config.text_at(at), old, new);
        (value != config.text_at(at)).then(|| typed(at, &value))
    };
    let cells = LISTS.iter().chain(&["sheet", "level"]).filter_map(changed).collect();
    editor.set_cells("CONFIG", cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_names_are_replaced() {
        assert_eq!(with_item("Gem, red gem, 3 gems,2 gem", "gem", "pear"), "pear, red gem, 3 pears,2 pear");
        assert_eq!(with_word("Gem = gems + red_gem; gem>é_gem", "gem", "coin"), "coin = gems + red_gem; coin>é_gem");
        assert_eq!(
            with_sheet("go to map2!C4; OLDMAP2!A1; 'MAP2'!B2", "MAP2", "MAP"),
            "go to MAP!C4; OLDMAP2!A1; 'MAP'!B2"
        );
        assert_eq!(setting_after("map-ranges", "MAP!A1:B2, MAP2!C3:D4", "MAP", None), "MAP2!C3:D4");
    }
}
