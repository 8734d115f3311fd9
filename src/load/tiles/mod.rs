//! A tile world from its sheets.

mod letters;
mod maps;
mod rules;
mod sprites;

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use self::letters::Letters;
use self::maps::read_map;
use self::sprites::SpriteSet;
#[cfg(feature = "page")]
pub use self::sprites::{TYPES, table_on as sprite_table};
use crate::book::{Naming, whole_number};
use crate::engine::game::Mode;
use crate::engine::game::rulebook::Counter;
use crate::engine::game::story::HudParts;
use crate::engine::hud::Inks;
use crate::engine::tiles::{Map, Pieces, Tiles, World};
use crate::load;
use crate::load::artwork::Artwork;
use crate::load::candidates::{Candidate, Detector};
use crate::load::reading::Reading;
use crate::pixel::{Matcher, Palette};
use crate::problem::Result;
use crate::settings::InputKind;

pub const SHEET: &str = "TILES";

/// A sheet is a tile map if the workbook has `TILES`, and the sheet has tile codes or there are textures.
pub fn candidate(detector: &Detector<'_>) -> Option<Candidate> {
    let Detector { book, sheet, options, .. } = *detector;
    let is_chosen = options.input.sheet.is_some() && book.has(SHEET) && Naming::of_sheet(detector.name()).is_none();
    if !detector.is_named(SHEET) && !is_chosen && detector.forced_kind.is_none() || sheet.name().is_none() {
        return None;
    }
    let numbers = || sheet.texts().filter_map(whole_number);
    let has_letters = || book.has("LEGEND") && book.has("SPRITES");
    let has_art = book.has("TEXTURES") && (numbers().next().is_some() || sheet.cell_count() == 0 || has_letters());
    let has_codes = 2 * numbers().filter(|code| *code >= 10 && code % 10 <= 1).count() > numbers().count();
    (has_art || has_codes).then(|| Candidate::named(InputKind::Tiles, "it has tile codes"))
}

pub fn read(reading: &mut Reading<'_>) -> Result<Tiles> {
    let book = reading.book;
    let options = reading.options;
    load::misnamed::warn(book, reading.diagnostics);
    let artwork = Artwork::read(reading, Palette::nes)?;
    let first = reading.sheet.ok_or_else(|| book.place.wrong("there is no sheet TILES", "start with `@new tiles`"))?;
    let (legend, rules_table) = (letters::table(reading)?, load::rules::table(book)?);
    let letters = Letters::of(legend.as_ref());
    let first_map = read_map(first, true, (&artwork, &letters), reading)?;
    let rect = first_map.rect;
    reading.found_by_values(first, rect);
    let SpriteSet { mut maps, player, quest } =
        sprites::read(first_map, (&artwork, &letters), rules_table.as_ref(), reading)?;
    let spare_sprites = if rules_table.is_some() {
        rules::lift_named_tiles(&mut maps, &letters, &artwork, &mut reading.summary.lints)?
    } else {
        vec![]
    };
    if !book.has("MAP") {
        reading.summary.lints.extend(letters.lints());
    }
    let sheets = maps.iter().map(|found| (found.sheet.clone(), found.rect)).collect();
    let pictures = || (1..=artwork.count()).map(|number| artwork.texture(number));
    let shown: LazyCell<FxHashSet<usize>, _> = LazyCell::new(|| {
        let tiles = maps.iter().flat_map(|found| &found.map.codes).map(|code| code.texture as usize);
        let sprites = maps.iter().flat_map(|found| &found.map.sprites).chain(player.iter().map(|(_, sprite)| sprite));
        tiles.chain(sprites.chain(&spare_sprites).map(|sprite| sprite.texture)).collect()
    });
    let palette = artwork.palette_for_art(
        reading,
        &[],
        |number| shown.contains(&number),
        &[],
        |histogram| {
            for picture in pictures().flatten() {
                histogram.add_picture(picture);
            }
        },
    );
    let mut matcher = Matcher::new(&palette);
    let textures = [None].into_iter().chain(pictures().map(|picture| Some(picture?.mapped(&mut matcher)))).collect();
    let mut maps: Vec<Map> = maps.into_iter().map(|found| found.map).collect();
    for map in &mut maps {
        map.index_sprites(artwork.size as i64);
    }
    reading.summary.tell("size", format!("{}x{}", rect.width(), rect.height()));
    reading.summary.count("textures", pictures().flatten().count());
    let sprites_on_maps: usize = maps.iter().map(|map| map.sprites.len()).sum();
    reading.summary.count("sprites", sprites_on_maps + usize::from(player.is_some()));
    let world = World {
        maps,
        textures,
        size: artwork.size as i64,
        textures_per_row: artwork.per_row,
        player,
        spare_sprites,
        inks: Inks::of(&palette),
        palette,
        camera: options.map.camera,
        backdrop: None,
        mode: reading.summary.mode,
        is_whole: options.map.is_whole,
        has_hud: options.game.has_hud(reading.summary.mode == Mode::Turns || rules_table.is_some()),
    };
    let Some((mut story_builder, stats)) = quest else { return Ok(Tiles::new(world, None)) };
    if let Some(table) = &rules_table {
        let names = rules::names(&world, &Pieces::of(&world, &story_builder.story, true), sheets);
        load::rules::read(table, &names, &mut story_builder, reading)?;
    }
    let mut story = story_builder.finish(&[], reading);
    let (rulebook, spares_middle) = (&story.rulebook, rules_table.is_some());
    let has_danger = reading.summary.has_enemies || rulebook.sets(Counter::Health) || rulebook.sets(Counter::Lives);
    // A world with no rules was stored with its status bar.
    story.hud = HudParts { weapon: false, bar: has_danger || !spares_middle, ammo: false, spares_middle };
    Ok(Tiles::new(world, Some((story, stats))))
}
