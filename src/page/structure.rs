//! Adding, renaming and removing a game's sheets.

use super::brushes::{self, Brush};
use super::call::Flags;
use super::editor::{Editor, find_table, typed};
use super::references::{clear_rows, follow_in_settings, rename_in, rewrite, with_sheet};
use super::source::Source;
use crate::book::model::Value;
use crate::book::table::{Row, Table};
use crate::book::{At, Rect, Sheet, same_name, whole_number};
use crate::engine::maze::level::Kind;
use crate::load::maze::{is_level_name, level_number};
use crate::pixel::{Picture, Rgb};
use crate::problem::{Problem, Result, quoted};
use crate::schema::{HEIGHTS_SUFFIX, LEVELS, RULES, SPRITES, THINGS};
use crate::sink::spec::is_sheet_name;
use crate::templates::{grid, tiles};

/// In cells. Each fits on the picture when seen from above.
const LEVEL_SIZE: [usize; 2] = [16, 11];
const ROOM_SIZE: [usize; 2] = [9, 7];

pub struct Room {
    pub sheet: String,
    /// Its doorway, and the tiles that the player arrives on, going in and coming out.
    pub door: At,
    pub inside: At,
    pub outside: At,
}

fn level_name(number: u32) -> String {
    if number == 1 { "MAP".into() } else { format!("MAP{number}") }
}

/// Adds a walled floor with a start, after the last level. Returns its sheet's name.
pub fn add_level(editor: &mut Editor, source: &Source, settings: &mut [Flags]) -> Result<String> {
    let first =
        source.summary.maps.first().ok_or_else(|| Problem::call("the first level has a problem", "mend that first"))?;
    let all = brushes::for_map(source, source.book.sheet(&first.sheet)?, false)?;
    // A symbol whose meaning was guessed may be taken for something else on another level.
    let brush_for = |kind: Kind| {
        let of_kind = all.iter().filter(|brush| brush.kind == Some(kind.name()) && !brush.text.is_empty());
        let is_usual =
            |brush: &Brush| whole_number(&brush.text).is_some() || Kind::of_letter(&brush.text) == Some(kind);
        of_kind.min_by_key(|brush| (brush.row.is_none(), !is_usual(brush)))
    };
    let has_exit = first.symbols.iter().any(|symbol| symbol.kind == Kind::Exit) || !source.book.has(RULES.sheet);
    let kinds = &[Kind::Wall, Kind::Start, Kind::Exit][..if has_exit { 3 } else { 2 }];
    let in_key = |&kind: &Kind| {
        let colour = brush_for(kind).and_then(|brush| Rgb::parse(brush.colour.as_deref()?)).unwrap_or(Rgb::WHITE);
        (brush_for(kind).map_or(kind.name(), |brush| &brush.text).to_owned(), kind.name().to_owned(), colour)
    };
    let key: Vec<_> = kinds.iter().map(in_key).collect();

    if !is_level_name(&first.sheet) {
        rename(editor, settings, &first.sheet, &level_name(1))?;
    }
    let number = editor.book.names().filter(|name| is_level_name(name)).filter_map(level_number).max().unwrap_or(1) + 1;
    let [width, height] = LEVEL_SIZE;
    let mut sheet = grid::map_sheet_with_key(
        &level_name(number),
        &format!("Level {number}"),
        &vec![".".repeat(width); height],
        &key,
    );
    let range = Rect::sized(grid::MAP_CORNER, width, height);
    range.outline().for_each(|at| sheet.set(at, Value::typed(&key[0].0)));
    // A player starts facing south, so that is where the exit is.
    for ((symbol, ..), down) in key[1..].iter().zip([2, height - 3]) {
        sheet.set(range.first.plus(down, width / 2), Value::typed(symbol));
    }
    editor.add_sheet(sheet)?;
    Ok(level_name(number))
}

/// Adds a room to a tile world, of the tiles that the map `from` has most of. Its doorway is to be at `doorway` there.
pub fn add_room(editor: &mut Editor, source: &Source, from: &str, doorway: At) -> Result<Room> {
    let sheet = source.book.sheet(from)?;
    let code_at = |at: At| whole_number(sheet.text_at(at)).map(|code| code as usize).filter(|&code| code >= 10);
    let is_open = |&at: &At| code_at(at).is_some_and(|code| code % 10 == 1);
    let mut beside =
        [(1, 0), (0, 1), (0, -1), (-1, 0)].into_iter().filter_map(|(down, across)| doorway.moved(down, across));
    let outside = beside.find(is_open).ok_or_else(|| {
        sheet.wrong(doorway, "there is no ground beside this tile to come out on", "put the doorway next to some")
    })?;

    let mut solid: Vec<usize> =
        sheet.cells().filter_map(|cell| code_at(cell.at)).filter(|code| code % 10 == 0).collect();
    solid.sort_unstable();
    let floor = code_at(outside).unwrap_or_default();
    let wall = solid.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(floor - 1, |run| run[0]);
    let [width, height] = ROOM_SIZE;
    let range = Rect::sized(At::default(), width, height);
    let door = range.first.plus(height - 1, width / 2);
    let is_wall = |at: At| at != door && range.inset([1; 4]).is_none_or(|inner| !inner.contains(at));
    let codes: Vec<usize> = range.places().map(|at| if is_wall(at) { wall } else { floor }).collect();

    let name = (1..).map(|number| format!("ROOM{number}")).find(|name| !editor.book.has(name)).unwrap_or_default();
    let artwork = source.artwork()?;
    let colours = (1..=artwork.count()).map(|number| artwork.texture(number).and_then(Picture::main_colour));
    editor.add_sheet(tiles::map_sheet(&name, width, &codes, colours))?;
    Ok(Room { sheet: name, door, inside: range.first.plus(height - 2, width / 2), outside })
}

/// A level's name says when it is played, so it gets a heading instead.
pub fn rename_sheet(
    editor: &mut Editor,
    source: &Source,
    settings: &mut [Flags],
    old: &str,
    new: &str,
) -> Result<String> {
    let sheet = source.book.sheet(old)?;
    if is_level_name(old) {
        if source.map_on(sheet).is_none_or(|map| map.range.first.row < 2) {
            return Err(sheet.place().wrong("this level has no row above it for a title", "leave it as it is"));
        }
        return editor.set_cells(old, vec![typed(At::default(), new)]).map(|()| old.to_owned());
    }
    if !is_sheet_name(new) || new.contains(['!', ';', ',']) {
        let help = "give 1 to 31 characters, with none of []:*?/\\!;,";
        return Err(Problem::call(format!("a sheet cannot be called {}", quoted(new)), help));
    }
    if source.book.has(new) && !same_name(old, new) {
        return Err(Problem::call(format!("there is a sheet {} already", quoted(new)), "give another name"));
    }
    rename(editor, settings, old, new).map(|()| new.to_owned())
}

fn rename(editor: &mut Editor, settings: &mut [Flags], old: &str, new: &str) -> Result<()> {
    editor.write(|writer| writer.rename_sheet(old, new))?;
    if let Some(heights) = heights_of(editor, old)? {
        editor.write(|writer| writer.rename_sheet(&heights, &format!("{new}{HEIGHTS_SUFFIX}")))?;
    }
    rewrite(editor, &RULES, &["Then"], |text| with_sheet(text, old, new))?;
    rewrite(editor, &SPRITES, &["Cell", "Tag"], |text| with_sheet(text, old, new))?;
    [&SPRITES, &THINGS, &LEVELS].into_iter().try_for_each(|schema| rename_in(editor, schema, "Map", [old, new]))?;
    follow_in_settings(editor, settings, old, Some(new))
}

fn heights_of(editor: &Editor, map: &str) -> Result<Option<String>> {
    Ok(editor.book.find(&format!("{map}{HEIGHTS_SUFFIX}"))?.and_then(Sheet::name).map(str::to_owned))
}

/// A map takes its things and the doors to it along, and the later levels move up.
pub fn remove_sheet(editor: &mut Editor, source: &Source, settings: &mut [Flags], name: &str) -> Result<()> {
    let number_of = |name: &str| level_number(name).filter(|_| is_level_name(name));
    let mut later: Vec<(u32, &str)> = source.book.names().filter_map(|own| Some((number_of(own)?, own))).collect();
    later.retain(|&(own, _)| number_of(name).is_some_and(|number| own > number));
    later.sort_unstable();
    let is_first = source.summary.sheet.as_deref() == Some(name);
    if is_first && later.is_empty() {
        let cause = "everything else here depends on this sheet";
        return Err(source.book.place.sheet(name).wrong(cause, "rub out what is on it, or start something new"));
    }
    // The next level takes this one's name, and the rule would go there instead.
    let rules = find_table(&source.book, &RULES);
    let goes_there = |row: &Row<'_>| with_sheet(row.text("Then"), name, "") != row.text("Then");
    if let Some(rule) = rules.iter().flat_map(Table::rows).find(goes_there) {
        return Err(rule.wrong("Then", format!("this rule goes to {name}"), "change it or delete it first"));
    }
    for sheet in heights_of(editor, name)?.iter().map(String::as_str).chain([name]) {
        editor.write(|writer| writer.remove_sheet(sheet))?;
    }
    let is_on_it = |row: Row<'_>| {
        same_name(row.text("Map"), name)
            || ["Cell", "Tag"].iter().any(|column| with_sheet(row.text(column), name, "") != row.text(column))
    };
    [&SPRITES, &THINGS, &LEVELS]
        .into_iter()
        .try_for_each(|schema| clear_rows(editor, schema.sheet, schema, is_on_it))?;
    follow_in_settings(editor, settings, name, None)?;
    if is_first {
        // That was the range of the level that has gone.
        settings.iter_mut().for_each(|flags| drop(flags.remove("range")));
    }
    later.into_iter().try_for_each(|(number, old)| rename(editor, settings, old, &level_name(number - 1)))
}
