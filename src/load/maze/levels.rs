//! Which sheets hold the levels, and the game that they make together.

use super::heights::add_flat_terrain;
use super::legend::{Legend, Meaning, Vocabulary};
use super::level_names::{is_level_name, level_number};
use super::loader::Loader;
use super::sprites::SpriteResolver;
use super::{art, borders, grid, planes, rules, segments, texture};
use crate::book::{Book, Sheet, same_name};
use crate::engine::game::Mode;
use crate::engine::game::rulebook::Counter;
use crate::engine::game::story::{AMMO, HudParts, SHOTGUN, Story};
use crate::engine::maze::alphabet::Alphabet;
use crate::engine::maze::art::walls::WALLS;
use crate::engine::maze::geometry::Walls;
use crate::engine::maze::level::{Kind, Level};
use crate::engine::maze::render::camera::Lens;
use crate::engine::maze::render::{Overlays, Scenery};
use crate::engine::maze::rules::{Rules, World};
use crate::engine::maze::{Letter, Maze};
use crate::load;
use crate::load::artwork::Artwork;
use crate::load::candidates::MAP_SHEETS;
use crate::load::options::Options;
use crate::load::reading::Reading;
use crate::pixel::Palette;
use crate::problem::{Diagnostic, Result, message, quoted};
use crate::settings::{InputKind, MapView};

const FROM_ABOVE_NOTE: &str = "the view from above leaves out heights, painted floors and the view through windows";
const CHANGING_WALLS_NOTE: &str =
    "a rule may change what blocks the way, so heights, painted floors and the view through windows are left out";

/// The sheet that the `level` setting names, if there is one.
pub fn level_sheet<'a>(book: &'a Book, options: &Options) -> Option<&'a str> {
    let level = options.input.level.as_deref().filter(|_| options.input.sheet.is_none())?;
    let is_wanted =
        |name: &&str| same_name(name, level) || is_level_name(name) && level_number(name) == level_number(level);
    // A level number prefers MAP1 to the EDITOR sheet that MAP1 was made from.
    let name = book.names().filter(is_wanted).min_by_key(|name| same_name(name, "EDITOR"));
    name.or(book.has("EDITOR").then_some("EDITOR"))
}

/// Fails if the `level` setting names no sheet.
pub fn check_level(book: &Book, options: &Options) -> Result<()> {
    match &options.input.level {
        Some(level) if options.input.sheet.is_none() && level_sheet(book, options).is_none() => {
            let help = match book.names().filter(|name| is_level_name(name)).filter_map(level_number).max() {
                Some(last) => message!("the last is {last}, and each is on a sheet such as MAP2"),
                None => {
                    message!("levels are sheets called MAP, MAP2 and so on; choose other maps with `sheet` and `range`")
                }
            };
            Err(options.origins.wrong("level", format!("there is no level {}", quoted(level)), help))
        }
        _ => Ok(()),
    }
}

/// The sheet that a game would start on, going by names alone.
pub fn named_sheet<'a>(book: &'a Book, options: &Options) -> Option<&'a str> {
    let name = level_sheet(book, options).or(MAP_SHEETS.into_iter().find(|name| book.has(name)))?;
    let is_empty = || book.sheet(name).is_ok_and(|sheet| sheet.cell_count() == 0 && sheet.kinds_of_border == 0);
    Some(if book.has("MAP1") && is_empty() { "MAP1" } else { name })
}

/// Reads the level on `first`, and those on the sheets that follow it: `MAP2`, `MAP3`, …. With `is_editable`, the art
/// for every usual symbol is made, whether the levels use it or not.
pub fn read(first: &Sheet, kind: InputKind, is_editable: bool, reading: &mut Reading<'_>) -> Result<Maze> {
    let (Options { map, game, .. }, mode) = (reading.options, reading.summary.mode);
    load::misnamed::warn(reading.book, reading.diagnostics);
    note_late_start(first, reading);
    let artwork = Artwork::read(reading, Palette::dungeon)?;
    texture::check_named(reading.options, &artwork)?;
    let mut vocabulary = Vocabulary::read(reading, &artwork)?;
    let legend = Legend::read(reading, &mut vocabulary, &artwork)?;
    let rules_table = load::rules::table(reading.book)?;
    let (has_rules, is_from_above) = (rules_table.is_some(), map.view == MapView::Top);
    let is_on_board = mode == Mode::Turns || is_from_above;
    // The search for a way to win a game with costs is made on a board too.
    let has_alphabet =
        is_editable || mode == Mode::Walk || is_on_board || has_rules || vocabulary.story_builder.story.has_costs();
    let (alphabet, planes) = (has_alphabet.then(Alphabet::default), planes::usual(reading.options));
    let (surfaces, grid_ranges, thing_names) = Default::default();
    let mut loader =
        Loader { reading, artwork, legend, vocabulary, surfaces, alphabet, grid_ranges, planes, thing_names };
    let mut levels = read_levels(first, kind, has_rules, &mut loader)?;
    loader.vocabulary.lints.extend(unreached(first, &levels, loader.reading.book));
    loader.vocabulary.lints.extend(misnamed(&levels, loader.reading.book));
    let on_maps = loader.surfaces.list.len();
    if is_editable || has_rules {
        add_spare_symbols(&mut loader);
    }
    // Rules may put any symbol on a map.
    let used = if has_rules { loader.surfaces.list.len() } else { on_maps };
    if let Some(table) = rules_table {
        rules::read(&table, &mut levels, &mut loader)?;
    }
    loader.alphabet.iter_mut().for_each(Alphabet::name_the_rest);
    let is_on_segments = |level: &Level| matches!(level.walls, Walls::Segments(_));
    if mode == Mode::Walk && levels.iter().any(|level| is_on_segments(level) != is_on_segments(&levels[0])) {
        // A walk never leaves its first level, and its heights are made for one kind of map.
        levels.truncate(1);
    }
    if is_from_above {
        flatten(&mut levels, FROM_ABOVE_NOTE, &mut loader);
    } else if rules::may_change_walls(&loader) {
        flatten(&mut levels, CHANGING_WALLS_NOTE, &mut loader);
    }
    report_heights(&levels, &mut loader);
    if mode == Mode::Turns {
        levels.iter_mut().try_for_each(|level| add_flat_terrain(level, &mut loader))?;
    }

    let Loader { reading, artwork, surfaces, vocabulary, alphabet, legend, .. } = loader;
    let mut alphabet = alphabet.unwrap_or_default();
    let Vocabulary { species_table, story_builder, lints } = vocabulary;
    reading.summary.lints.extend(lints.into_iter().chain(species_table.lints()));
    let mut story = story_builder.finish(&[SHOTGUN], reading);
    story.hud = hud_parts(&levels, &story, reading.options);
    let has_hud = game.has_hud(is_on_board || has_rules);
    reading.summary.tell("heading", levels[0].start.heading);
    reading.summary.count("things", levels[0].things.len());
    reading.summary.count("levels", levels.len());
    reading.summary.has_monsters = levels.iter().flat_map(|level| &level.things).any(|thing| thing.kind.is_monster());

    let casting = SpriteResolver { artwork: &artwork, species: &species_table.species, story: &story };
    let mut pictures = casting.pictures(&mut levels, &mut alphabet, is_editable || is_on_board || has_rules || has_hud);
    if let Some(number) = map.weapon.filter(|&number| number > 0) {
        if artwork.texture(number).is_none() {
            let cause = format!("nothing is drawn for texture {number}");
            return Err(reading.options.origins.wrong(
                "player-weapon",
                cause,
                "give the number of a picture on TEXTURES, or none",
            ));
        }
        pictures.replace_weapons(number, &artwork);
    }
    if is_from_above {
        pictures.add_player(legend.start_texture(), &artwork);
    }
    let art = art::read(&surfaces.list, used, &levels, &pictures, &artwork, reading);
    // A segment map has been scaled so that its walls are one cell high.
    let lens = Lens { wall_height: map.wall_height.filter(|_| kind == InputKind::Grid).unwrap_or(1.0), ..map.lens };
    let (overlays, tally) = (Overlays { hud: has_hud, ..map.overlays }, map.counts_sprites.then(Default::default));
    let scenery =
        Scenery { art, surfaces: surfaces.list, lens, view_size: game.view_size, look: map.look, overlays, tally };
    let rules = Rules { mode, species: species_table.species, ..game.rules.clone() };
    Ok(Maze::new(World { levels, rules, story: story.into(), alphabet, relief: None }, scenery))
}

/// A game with rules, a view from above or a choice of weapon shows only what it uses. Others were stored with it all.
fn hud_parts(levels: &[Level], story: &Story, Options { map, game, .. }: &Options) -> HudParts {
    let (rulebook, is_first_person) = (&story.rulebook, map.view == MapView::Front);
    if rulebook.is_empty() && is_first_person && map.weapon.is_none() {
        return story.hud;
    }
    let has =
        |is_wanted: fn(Kind) -> bool| levels.iter().flat_map(|level| &level.things).any(|thing| is_wanted(thing.kind));
    let has_monsters = has(Kind::is_monster);
    let gives_ammo = story.interactions.iter().any(|interaction| interaction.given(AMMO) > 0);
    let has_ammo = game.rules.rounds > 0 || gives_ammo || has(|kind| matches!(kind, Kind::Ammo | Kind::Shotgun));
    let ammo = is_first_person && (has_monsters && has_ammo || rulebook.sets(Counter::Ammo));
    HudParts {
        weapon: is_first_person && map.weapon.map_or(has_monsters, |texture| texture > 0),
        bar: has_monsters || ammo || rulebook.sets(Counter::Health) || rulebook.sets(Counter::Lives),
        ammo,
        spares_middle: true,
    }
}

fn report_heights(levels: &[Level], loader: &mut Loader<'_, '_>) {
    if let Some(terrain) = &levels[0].terrain {
        // Not counting the `OUTSIDE` room.
        loader.reading.summary.count("rooms", terrain.rooms.len() - 1);
    }
    for (level, terrain) in levels.iter().filter_map(|level| Some((level, level.terrain.as_ref()?))) {
        if !terrain.rooms[terrain.room_at(level.start.pos) as usize].span.holds(terrain.body) {
            loader.note(format!("there is no room to stand at the start of {}; raise its Ceiling", level.name));
        }
    }
}

fn flatten(levels: &mut [Level], note: &'static str, loader: &mut Loader<'_, '_>) {
    for level in levels {
        if level.terrain.take().is_some() {
            loader.note(note);
        }
        for thing in &mut level.things {
            thing.above = 0.0;
        }
    }
}

/// Adds the legend's symbols and the usual ones, for typing into a compiled map.
fn add_spare_symbols(loader: &mut Loader<'_, '_>) {
    let wall = |number: usize| Meaning { texture: Some(number), ..Kind::Wall.into() };
    let listed = loader.legend.entries().iter().map(|(text, meaning)| {
        let digit = text.parse().ok().filter(|&number| meaning.kind == Kind::Wall && texture::is_built_in(number));
        (text.clone(), Meaning { texture: meaning.texture.or(digit), ..*meaning }, true)
    });
    let walls = (1..=WALLS.len()).map(|number| (number.to_string(), wall(number)));
    let letters = Letter::all().map(|letter| (letter.text.to_owned(), letter.kind.into()));
    let others = [("#", wall(1)), ("0", Kind::Floor.into()), (".", Kind::Floor.into())];
    let usual = walls.chain(letters).chain(others.map(|(text, meaning)| (text.to_owned(), meaning)));
    let all: Vec<(String, Meaning, bool)> = listed.chain(usual.map(|(text, meaning)| (text, meaning, false))).collect();
    for (text, meaning, is_listed) in all {
        let meaning = loader.resolved(meaning, None);
        if let Some(alphabet) = &mut loader.alphabet {
            alphabet.offer(&text, meaning, is_listed);
        }
    }
}

/// The first level's sheet may have been renamed, which would drop it from the game.
fn note_late_start(first: &Sheet, reading: &mut Reading<'_>) {
    let input = &reading.options.input;
    let is_chosen = input.level.is_some() || input.sheet.is_some();
    let is_late = |name: &&str| is_level_name(name) && level_number(name) > Some(1);
    if let Some(name) = first.name().filter(is_late).filter(|_| !is_chosen) {
        reading.diagnostics.note(format!("the game starts on {name}; a level before it must be on the sheet MAP"));
    }
}

/// A warning for the first level sheet after those that were loaded.
fn unreached(first: &Sheet, levels: &[Level], book: &Book) -> Option<Diagnostic> {
    let last = levels.last()?;
    let number = level_number(&last.name).filter(|_| first.name().is_some_and(is_level_name))?;
    let later = book.names().filter(|name| is_level_name(name) && level_number(name) > Some(number));
    let name = later.min_by_key(|name| level_number(name))?;
    let reason = match last.has_exit() {
        false => format!("{} has no exit", last.name),
        true => format!("there is no MAP{}", number + 1),
    };
    Some(Diagnostic::warning(format!("{name} is never played, since {reason}")))
}

/// A warning for a sheet that looks like the next level: a copy such as `MAP (2)`, or `Level 2` after `Level 1` or `MAP`.
fn misnamed(levels: &[Level], book: &Book) -> Option<Diagnostic> {
    let last = levels.last().filter(|last| last.has_exit())?;
    let copy = format!("{} (2)", last.name);
    let successor = last.name.strip_suffix('1').filter(|_| !is_level_name(&last.name)).map(|start| format!("{start}2"));
    let in_words = level_number(&last.name).map(|number| format!("Level {}", u64::from(number) + 1));
    let name = [Some(copy), successor, in_words].into_iter().flatten().find(|name| book.has(name))?;
    Some(Diagnostic::warning(format!("{name} is never played; levels are called MAP, MAP2, MAP3 and so on")))
}

fn read_levels(first: &Sheet, kind: InputKind, has_rules: bool, loader: &mut Loader<'_, '_>) -> Result<Vec<Level>> {
    let book = loader.reading.book;
    let mut levels = vec![read_level(first, kind, true, loader)?];
    let Some(first_number) = first.name().filter(|name| is_level_name(name)).and_then(level_number) else {
        return Ok(levels);
    };
    for number in (first_number..=u32::MAX).skip(1) {
        // A level with no exit leads nowhere, so the sheets after it need not be levels at all.
        let leads_on = has_rules || levels.iter().all(Level::has_exit);
        let next = book.names().find(|name| is_level_name(name) && level_number(name) == Some(number));
        let Some(name) = next.filter(|_| leads_on) else { break };
        let sheet = book.sheet(name)?;
        let range = loader.reading.options.input.range_on(sheet, false);
        let has_thin_walls = kind == InputKind::Segments && !borders::mazes(book, sheet, range).is_empty();
        let is_segments = has_thin_walls || segments::locate::is_segment_table(sheet, range);
        let level = read_level(sheet, if is_segments { InputKind::Segments } else { InputKind::Grid }, false, loader);
        levels.extend(loader.reading.diagnostics.keep(level));
    }
    Ok(levels)
}

/// `is_first` marks the level that the range, position and heading settings apply to.
fn read_level(sheet: &Sheet, kind: InputKind, is_first: bool, loader: &mut Loader<'_, '_>) -> Result<Level> {
    loader.planes = planes::read(sheet, is_first, loader)?;
    if kind == InputKind::Grid {
        return grid::read::read(sheet, is_first, loader);
    }
    let range = loader.reading.options.input.range_on(sheet, is_first);
    let has_table = segments::locate::has_header(sheet, range);
    let mazes = if has_table { vec![] } else { borders::mazes(loader.reading.book, sheet, range) };
    match mazes.split_first() {
        Some((maze, others)) => borders::read(sheet, maze, others, is_first, loader),
        None => segments::read::read(sheet, is_first, loader),
    }
}
