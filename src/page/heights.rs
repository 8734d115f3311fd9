//! A map's sheet of heights: its brushes, and adding one.

use super::brushes::Brush;
use super::editor::Editor;
use super::source::Source;
use crate::book::{At, Sheet};
use crate::engine::maze::level::Kind;
use crate::load::maze::{Rooms, map_of_heights};
use crate::load::{MapCells, MapForm};
use crate::pixel::Rgb;
use crate::problem::{Problem, Result};
use crate::schema::HEIGHTS_SUFFIX;
use crate::sink::spec::MAX_SHEET_NAME;
use crate::templates::heights::{self, colour_of};

/// Floor heights for the brushes, one climbable step apart. The first is the one that is chosen at the start.
const FLOORS: [f64; 7] = [0.2, 0.4, 0.6, 0.8, 1.0, -0.2, -0.4];
/// Assigned to the rooms in rotation.
const ROOM_COLOURS: [u32; 6] = [0x9EDB62, 0xC583DE, 0x7FF0EA, 0xFFD84A, 0xF29E9E, 0xB8B8F8];
const MAX_ROOM_BRUSHES: usize = 60;
const MAX_MAP_NAME: usize = MAX_SHEET_NAME - HEIGHTS_SUFFIX.len();

fn is_of_cells(map: &&MapCells) -> bool {
    matches!(map.form, MapForm::Grid | MapForm::Borders)
}

/// The map whose heights a sheet holds.
pub fn map_of<'a>(source: &'a Source, sheet: &Sheet) -> Option<&'a MapCells> {
    let map = source.book.sheet(map_of_heights(&source.book, sheet.name()?)?).ok()?;
    source.map_on(map).filter(is_of_cells)
}

/// What a map's sheet of heights is called, or would be.
pub fn sheet_for(source: &Source, map: &Sheet) -> Option<String> {
    let name = map.name().filter(|name| name.chars().count() <= MAX_MAP_NAME)?;
    source.map_on(map).filter(is_of_cells).map(|_| format!("{name}{HEIGHTS_SUFFIX}"))
}

pub fn brushes(source: &Source) -> Result<Vec<Brush>> {
    let artwork = source.artwork()?;
    let rooms = source.with_reading(|reading| Rooms::read(reading, &artwork).map(|rooms| rooms.rows))?;
    let brush = |label: String, text: String, colour: Rgb| Brush {
        label,
        text,
        colour: Some(colour.to_string()),
        kind: Some("height"),
        ..Brush::default()
    };
    let floors = FLOORS.map(|floor| brush(format!("a floor at {floor}"), floor.to_string(), colour_of(floor)));
    let named = rooms
        .into_iter()
        .filter(|room| !room.name.is_empty())
        .take(MAX_ROOM_BRUSHES)
        .zip(ROOM_COLOURS.into_iter().cycle());
    let named = named.map(|(room, colour)| brush(format!("the room {}", room.name), room.name, Rgb::hex(colour)));
    Ok([Brush { label: "the ground".into(), ..Brush::default() }].into_iter().chain(floors).chain(named).collect())
}

/// The kind of each cell of a map that is a wall or a door.
fn barrier_at(sheet: &Sheet, map: &MapCells, at: At) -> Option<Kind> {
    let (text, paint) = sheet.get(at).map_or(("", None), |cell| (sheet.text(cell), cell.paint()));
    let symbol = map.symbols.iter().find(|symbol| symbol.text == text && (symbol.paint == paint || !text.is_empty()));
    symbol.map(|symbol| symbol.kind).filter(|kind| matches!(kind, Kind::Wall | Kind::Door))
}

/// For a sheet of heights: the row and the column of each of its map's walls, and of each of its doors.
pub fn barriers(source: &Source, heights: &Sheet) -> Option<[Vec<[u32; 2]>; 2]> {
    let map = map_of(source, heights)?;
    let sheet = source.book.sheet(&map.sheet).ok()?;
    let of_kind = |kind| map.range.places().filter(move |&at| barrier_at(sheet, map, at) == Some(kind));
    Some([Kind::Wall, Kind::Door].map(|kind| of_kind(kind).map(|at| [at.row, at.col]).collect()))
}

/// Adds an empty sheet of heights for a map, and some rooms to start from if there are none.
pub fn add(editor: &mut Editor, source: &Source, name: &str) -> Result<()> {
    let sheet = source.book.sheet(name)?;
    let (Some(map), Some(_)) = (source.map_on(sheet), sheet_for(source, sheet)) else {
        let help = "mend the map, or rename its sheet";
        return Err(Problem::call("only a map of cells with a short name has heights", help));
    };
    editor.add_sheet(heights::sheet(&map.sheet, map.range, |at| {
        (barrier_at(sheet, map, at) != Some(Kind::Wall)).then_some("")
    }))?;
    let rooms = ["garden, 0, , grass, sky", "pond, -0.2, , water, sky", "lift, 0, , 9, , , , 0.8"];
    if source.book.has("ROOMS") { Ok(()) } else { editor.add_sheet(heights::rooms(&rooms.map(heights::room))) }
}
