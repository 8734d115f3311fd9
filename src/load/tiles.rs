//! A tile world from its sheets.

use crate::author::tiles::SPRITE_COLUMNS;
use crate::book::table::{Row, Table};
use crate::book::{At, Cell, Naming, Origin, Rect, Sheet, same_name, whole_number};
use crate::engine::tiles::{Code, Inks, Map, Role, Sprite, World};
use crate::load::artwork::Artwork;
use crate::load::drawing::{Drawing, LOOSE_GAP};
use crate::load::evidence::Evidence;
use crate::load::reading::{MapForm, Reading};
use crate::load::rulers::Marks;
use crate::load::survey::{Offer, SURE, Survey};
use crate::pixel::{Matcher, Palette};
use crate::problem::{Result, quoted};
use crate::settings::{InputKind, on};

pub const SHEET: &str = "TILES";

struct MapOnSheet {
    sheet: String,
    rect: Rect,
    map: Map,
}

fn is_code(text: &str) -> bool {
    whole_number(text).is_some_and(|code| code % 10 <= 1)
}

/// A sheet is of a tile world if the workbook has `TILES`, and the sheet has codes or there is art for some.
pub fn offer(survey: &Survey<'_>) -> Option<Offer> {
    let Survey { book, sheet, settings, .. } = *survey;
    let is_chosen = settings.sheet.is_some() && book.has(SHEET) && Naming::of_sheet(survey.name()).is_none();
    if !survey.is_named(SHEET) && !is_chosen && survey.told.is_none() || sheet.name().is_none() {
        return None;
    }
    let numbers = || sheet.texts().filter_map(whole_number);
    let has_art = book.has("TEXTURES") && (numbers().next().is_some() || sheet.cells().is_empty());
    let has_codes = 2 * numbers().filter(|code| *code >= 10 && code % 10 <= 1).count() > numbers().count();
    let evidence = Evidence::default().and("it has tile codes", 2.0 * SURE);
    (has_art || has_codes).then_some(Offer { kind: InputKind::Tiles, range: None, evidence })
}

pub fn read(reading: &mut Reading<'_>) -> Result<World> {
    let book = reading.book;
    let settings = reading.settings;
    let artwork = Artwork::read(reading, Palette::nes)?;
    let first =
        reading.sheet.ok_or_else(|| book.place.wrong("there is no sheet TILES", "start with: sheetcast new tiles"))?;
    let first_map = read_map(first, settings.range, &artwork, reading)?;
    let rect = first_map.rect;
    reading.found_by_values(first, rect);
    let mut maps = vec![first_map];
    let mut player = None;
    if let Some(sheet) = book.find("SPRITES")? {
        let table = Table::on(sheet, &SPRITE_COLUMNS, 3)?;
        for row in table.rows() {
            let read = read_sprite(row, &mut maps, &artwork, reading);
            match (reading.findings.keep(read), &player) {
                (Some((_, Sprite { role: Role::Player, .. })), Some(_)) => {
                    reading.findings.report(row.wrong("Type", "a second player", "clear one of the two rows"));
                }
                (Some((map, sprite @ Sprite { role: Role::Player, .. })), None) => player = Some((map, sprite)),
                (Some((map, sprite)), _) => maps[map].map.sprites.push(sprite),
                (None, _) => {}
            }
        }
    }
    let pictures = || (1..=artwork.count()).map(|number| artwork.texture(number));
    let palette = artwork.output_palette(reading, &[], |histogram| {
        for picture in pictures().flatten() {
            histogram.add_picture(picture);
        }
    });
    let mut matcher = Matcher::new(&palette);
    let textures = [None].into_iter().chain(pictures().map(|picture| Some(picture?.mapped(&mut matcher)))).collect();
    let mut maps: Vec<Map> = maps.into_iter().map(|found| found.map).collect();
    for map in &mut maps {
        map.index_sprites(artwork.size as i64);
    }
    reading.summary.tell("size", format!("{}x{}", rect.width(), rect.height()));
    reading.summary.count("textures", pictures().flatten().count());
    reading
        .summary
        .count("sprites", maps.iter().map(|map| map.sprites.len()).sum::<usize>() + usize::from(player.is_some()));
    Ok(World {
        maps,
        textures,
        size: artwork.size as i64,
        textures_per_row: artwork.per_row,
        player,
        inks: Inks::of(&palette),
        palette,
        camera: settings.camera.map(|(x, y)| [x.floor() as i64, y.floor() as i64]),
        is_still: on(settings.still),
        is_whole: on(settings.whole),
        has_hud: on(settings.hud),
    })
}

/// The range of the tile codes on a sheet.
fn locate(sheet: &Sheet) -> Option<Rect> {
    /// A full block of 3×3 is a whole map, and any other numbers are notes.
    const LEAST_WHOLE_MAP: usize = 9;
    /// A lone number is a tile only if at most one empty cell parts it from the map.
    const LONE_GAP: u32 = 2;
    let mut drawing = Drawing::new(sheet, |_| false);
    drawing.is_content = is_code;
    let has_number = |cell: &Cell| {
        whole_number(sheet.text(cell)).is_some() && drawing.has_value(cell) || cell.origin == Origin::NoResult
    };
    let blocks = drawing.blocks(has_number);
    let main = blocks.first()?;
    let mut rect = main.rect;
    if main.marks != rect.area() || main.marks < LEAST_WHOLE_MAP {
        for block in &blocks {
            if rect.distance(block.rect) <= if block.marks > 1 { LOOSE_GAP } else { LONE_GAP } {
                rect = rect.union(block.rect);
            }
        }
    }
    Some(rect)
}

fn read_code(sheet: &Sheet, cell: &Cell, artwork: &Artwork) -> Result<Code> {
    let text = sheet.value(cell)?;
    if text.is_empty() {
        return Ok(Code::default());
    }
    let help = "a code is a texture's number, then 1 if it can be walked on or 0 if not: 0121";
    match whole_number(text).map(|code| (code as usize / 10, code % 10)) {
        Some((texture, _)) if texture > 0 && artwork.texture(texture).is_none() => {
            let cause = format!("the code {text} asks for texture {texture}, and nothing is drawn there on TEXTURES");
            Err(sheet.wrong(cell.at, cause, help))
        }
        Some((texture, walk @ 0..=1)) => Ok(Code { texture: texture as u32, is_walkable: walk == 1 }),
        _ => Err(sheet.wrong(cell.at, format!("{} is not a tile code", quoted(text)), help)),
    }
}

fn read_map(sheet: &Sheet, range: Option<Rect>, artwork: &Artwork, reading: &mut Reading<'_>) -> Result<MapOnSheet> {
    let rect = range.or_else(|| locate(sheet)).ok_or_else(|| {
        sheet.place().wrong("there are no tile codes here", "type codes like 0011: texture 1, which can be walked on")
    })?;
    sheet.pay_for_map(rect)?;
    reading.summary.add_map(sheet, rect, MapForm::Tiles, vec![]);
    let mut codes = vec![Code::default(); rect.area()];
    for cell in sheet.within(rect) {
        let (x, y) = rect.offset(cell.at);
        codes[y * rect.width() + x] = reading.findings.keep(read_code(sheet, cell, artwork)).unwrap_or_default();
    }
    Ok(MapOnSheet { sheet: sheet.name().unwrap_or_default().to_owned(), rect, map: Map::new(rect.width(), codes) })
}

/// Which of `maps` is on the sheet with this name; it is read if it is new. None if there is no such sheet.
fn map_named(
    name: &str,
    maps: &mut Vec<MapOnSheet>,
    artwork: &Artwork,
    reading: &mut Reading<'_>,
) -> Result<Option<usize>> {
    if let Some(known) = maps.iter().position(|map| same_name(&map.sheet, name)) {
        return Ok(Some(known));
    }
    let Some(sheet) = reading.book.find(name)? else { return Ok(None) };
    maps.push(read_map(sheet, None, artwork, reading)?);
    Ok(Some(maps.len() - 1))
}

fn read_sprite(
    row: Row<'_>,
    maps: &mut Vec<MapOnSheet>,
    artwork: &Artwork,
    reading: &mut Reading<'_>,
) -> Result<(usize, Sprite)> {
    let pos = [row.number("X")?, row.number("Y")?].map(|pixels| pixels.clamp(-1e12, 1e12).floor() as i64);
    let kind = row.value("Type")?.to_lowercase();
    let tag = row.value("Tag")?;
    // A door or a sign may be part of the map's own art, and need no picture.
    let texture = match whole_number(row.value("Number")?).map(|number| number as usize) {
        Some(number) if number == 0 || artwork.texture(number).is_some() => number,
        None if !row.has("Number") && ["door", "sign", "solid"].contains(&&*kind) => 0,
        _ => {
            return Err(row.wrong(
                "Number",
                format!("there is no texture {}", quoted(row.text("Number"))),
                "type the number of a picture on TEXTURES",
            ));
        }
    };
    let mut map_of = |column: &str, name: &str| {
        let found = map_named(name.trim().trim_matches('\''), maps, artwork, reading)?;
        found.ok_or_else(|| {
            row.wrong(column, format!("there is no sheet {}", quoted(name)), "name a sheet of tile codes")
        })
    };
    let home = match row.value("Map")? {
        "" => map_of("Map", "TILES").unwrap_or(0),
        name => map_of("Map", name)?,
    };
    let role = match &*kind {
        "player" => Role::Player,
        "solid" => Role::Solid,
        "item" => Role::Item,
        "sign" => Role::Sign(tag.to_owned()),
        "door" => {
            let (sheet, cell) = tag
                .rsplit_once(['!', ' ', ',', ':'])
                .map_or((None, tag), |(sheet, cell)| (Some(sheet.trim_end_matches([',', ':'])), cell));
            let wrong = |cause: String| {
                row.wrong("Tag", cause, "a door's tag is the sheet and cell that it leads to, like HOUSE!C4")
            };
            let at = At::parse(cell).ok_or_else(|| wrong(format!("{} names no cell", quoted(tag))))?;
            let map = sheet.map_or(Ok(home), |sheet| map_of("Tag", sheet))?;
            let (x, y) = Some(maps[map].rect)
                .filter(|rect| rect.contains(at))
                .ok_or_else(|| wrong(format!("{at} is off that map")))?
                .offset(at);
            Role::Door(map, [x as i64, y as i64])
        }
        _ => Role::Scenery,
    };
    Ok((home, Sprite { pos, texture, role }))
}
