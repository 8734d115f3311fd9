//! Which sheets hold the levels, and the game that they make together.

use super::legend::Legend;
use super::loader::{Loader, is_level_name, level_number};
use super::{art, grid, options, segments};
use crate::book::{Book, Sheet};
use crate::engine::maze::Maze;
use crate::engine::maze::art::walls::WALLS;
use crate::engine::maze::level::{Level, Surface, Surfaces};
use crate::engine::maze::rules::World;
use crate::load::artwork::Artwork;
use crate::load::reading::{Reading, candidates};
use crate::pixel::Palette;
use crate::problem::{Result, quoted};
use crate::settings::{InputKind, Settings, on};

/// The sheets that a first level is looked for on.
pub const USUAL_SHEETS: [&str; 3] = ["MAP", "EDITOR", "MAP1"];

/// The sheet that the game starts on, and whether it holds a grid or segments.
pub fn first_level<'a>(book: &'a Book, settings: &Settings) -> Result<(&'a Sheet, InputKind)> {
    let is_wanted = |name: &&str, level: &str| {
        crate::book::same_name(name, level) || is_level_name(name) && level_number(name) == level_number(level)
    };
    let named = settings.level.as_deref().filter(|_| settings.sheet.is_none()).map(|level| {
        // A map number means MAP1 before it means the sheet that MAP1 was made from.
        let name = book
            .names()
            .filter(|name| is_wanted(name, level))
            .min_by_key(|name| crate::book::same_name(name, "EDITOR"));
        name.or(book.has("EDITOR").then_some("EDITOR")).ok_or_else(|| {
            settings.wrong("level", format!("there is no level {}", quoted(level)), "give 2 for the sheet MAP2")
        })
    });
    let mut sheets = match named.transpose()? {
        Some(name) => vec![book.sheet(name)?],
        None => candidates(book, settings, &USUAL_SHEETS)?,
    };
    if let ([only], None) = (&sheets[..], &settings.sheet)
        && only.cells().is_empty()
        && book.has("MAP1")
    {
        sheets = vec![book.sheet("MAP1")?];
    }
    let table = || sheets.iter().copied().find(|sheet| segments::locate::is_segment_table(sheet, settings.range));
    let is_editor = |sheet: &&Sheet| {
        settings.kind.is_none()
            && sheet.name().is_some_and(|name| crate::book::same_name(name, "EDITOR"))
            && sheet.cells().len() < 8
    };
    let found = match settings.kind {
        Some(InputKind::Segments) => table().or(sheets.first().copied()).map(|sheet| (sheet, InputKind::Segments)),
        Some(_) => None,
        None => table().or(sheets.first().copied().filter(is_editor)).map(|sheet| (sheet, InputKind::Segments)),
    };
    let found = found.or_else(|| Some((grid::read::likeliest(&sheets)?, InputKind::Grid)));
    found.ok_or_else(|| {
        book.place
            .wrong("there is no sheet with a map", "draw one on a sheet called MAP, or start with: sheetcast new grid")
    })
}

/// Reads the level on `first`, and those on the sheets that follow it: `MAP2`, `MAP3`, …. With `is_editable`, the art
/// for every usual symbol is made, whether the levels use it or not.
pub fn read(first: &Sheet, kind: InputKind, is_editable: bool, reading: &mut Reading<'_>) -> Result<Maze> {
    let settings = reading.settings;
    let artwork = Artwork::read(reading, Palette::dungeon)?;
    let legend = Legend::read(reading, &artwork)?;
    let level_count = reading.book.names().filter(|name| is_level_name(name)).count().max(1);
    let mut loader = Loader { reading, artwork, legend, surfaces: Surfaces::default(), level_count };
    let mut levels = read_levels(first, kind, &mut loader)?;

    let Loader { reading, artwork, mut surfaces, .. } = loader;
    let used = surfaces.list.len();
    if is_editable {
        for texture in (1..=WALLS.len()).map(Some).chain([None]) {
            surfaces.number(Surface { texture, tint: None });
        }
    }
    reading.summary.tell("heading", levels[0].start.heading);
    reading.summary.count("things", levels[0].things.len());
    reading.summary.count("levels", levels.len());
    reading.summary.has_monsters = levels.iter().flat_map(|level| &level.things).any(|thing| thing.kind.is_monster());

    let art = art::read(&surfaces.list, used, &mut levels, &artwork, is_editable || on(settings.hud), reading);
    let scenery = options::scenery(settings, kind, art, surfaces.list);
    Ok(Maze::new(World { levels, rules: options::rules(settings) }, scenery))
}

fn read_levels(first: &Sheet, kind: InputKind, loader: &mut Loader<'_, '_>) -> Result<Vec<Level>> {
    let book = loader.reading.book;
    let reader = |is_segments| if is_segments { segments::read::read } else { grid::read::read };
    let mut levels = vec![reader(kind == InputKind::Segments)(first, true, loader)?];
    let Some(first_number) = first.name().filter(|name| is_level_name(name)).and_then(level_number) else {
        return Ok(levels);
    };
    for number in (first_number..=u32::MAX).skip(1) {
        // A level with no exit leads nowhere, so the sheets after it need not be levels at all.
        let leads_on = levels.iter().all(|level| level.exits().next().is_some());
        let next = book.names().find(|name| is_level_name(name) && level_number(name) == Some(number));
        let Some(name) = next.filter(|_| leads_on) else { break };
        let sheet = book.sheet(name)?;
        let level = reader(segments::locate::is_segment_table(sheet, None))(sheet, false, loader);
        levels.extend(loader.reading.findings.keep(level));
    }
    Ok(levels)
}
