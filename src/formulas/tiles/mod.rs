//! A tile world in formulas. The map and the textures can be edited; the sprites stay where they are.

mod art;
mod codes;
mod picture;
mod walk;

use std::collections::BTreeMap;

pub use art::Art;
pub use codes::{NO_CODE_HINT, PER_TEXTURE, code_in};
pub use picture::{Player, View};

use super::console::Console;
use super::keys::Keys;
use super::map_sheet::MapSheet;
use super::stage::{LINE_PIXELS, ScreenSpec};
use crate::book::model::Workbook;
use crate::engine::tiles::World;
use crate::engine::turns::keys::WALK_LETTERS;
use crate::expr::{Num, Range, num};
use crate::pixel::{COLOURS, Frame};
use crate::templates::sheets::format_textures;
use art::PlacedTexture;
use codes::{Codes, RING};
use walk::Walk;

pub fn workbook(world: &World, screen: ScreenSpec) -> Workbook {
    let (size, palette, (own_map, _)) = (screen.size, &world.palette, world.start());
    let mut console = Console::new(screen, 1, palette);
    console.help(&[
        "w a s d walk up, left, down and right.",
        "The map is on the sheet Play map, and its textures are on Art. Both can be edited.",
    ]);
    let (keys, typed) = Keys::new(&mut console, WALK_LETTERS);
    let mut stage = console.stage;
    let mut sheet = MapSheet::new(0, "The map");
    let mut codes = Codes::new(&lay_out_codes(&mut sheet, world, own_map));
    let mut art = Art::new(world, true);
    let overlays: BTreeMap<[i64; 2], f64> =
        sprites_by_tile(world).into_iter().map(|(tile, sprites)| (tile, art.add_overlay(1, sprites))).collect();
    let overlays =
        codes.add_map("rows above its sprites on Figures", |x, y| num(overlays.get(&[x, y]).copied().unwrap_or(0.0)));
    let walk = Walk::new(world, &keys, &codes.code);
    let map_size = world.maps[own_map].tiles().map(|tiles| num(tiles as f64));
    let mut view = View::new(world, &art, size, Player { pos: walk.pos.clone(), facing: &walk.facing - 1.0, map_size });
    let on = |map: &Range<f64>, [x, y]: [Num; 2]| {
        map.at((y + (RING + 1)).clamp(1.0, map.height()), (x + (RING + 1)).clamp(1.0, map.width))
    };
    let in_view = view.per_tile("code", |_, tile| on(&codes.code, tile));
    let textures = view.per_tile("texture", |index, _| {
        let code = &in_view.cells[index];
        code.at_least(0.0).and(&code.below((art.room + 1) * PER_TEXTURE)).then((code / PER_TEXTURE).int(), 0.0)
    });
    let sprites = view.per_tile("sprites", |_, tile| on(&overlays, tile));
    let (colour, sheets) = view.picture(&art, &textures, vec![sprites]);
    stage.draw(colour);

    let half_a_tile = (world.size / 2) as f64;
    sheet.show_player(&walk.pos.each_ref().map(|pixel| ((pixel + half_a_tile) / art.layout.size).int()), None);
    let hint = codes.hint(&sheet, art.room);
    stage.status(keys.echo(), [keys.hints.clone(), vec![hint]].concat());
    let mut textures = art.sheet;
    textures.worksheet.default_row_height = Some(LINE_PIXELS);
    format_textures(&mut textures.worksheet, art.range, art.layout, palette);
    textures.define_name("Textures", art.range);
    let working = typed.into_iter().chain([walk.sheet, walk.solids_sheet, codes.sheet]).chain(sheets);
    stage.finish([sheet.ui, textures], working)
}

/// Adds a map's editable grid of tile codes.
pub fn lay_out_codes(sheet: &mut MapSheet, world: &World, map: usize) -> Range<String> {
    let map = &world.maps[map];
    let codes: Vec<usize> =
        map.codes.iter().map(|code| code.texture as usize * PER_TEXTURE + usize::from(code.is_walkable)).collect();
    let main_colour = |texture: &Option<Frame>| {
        let pixels = texture.as_ref()?.pixels();
        let uses = |colour: &u8| pixels.iter().filter(|&pixel| pixel == colour).count();
        world.palette.colour((1..=COLOURS as u8).max_by_key(uses)?)
    };
    sheet.codes(map.width, &codes, world.textures[1..].iter().map(main_colour).collect())
}

/// The sprites that overlap each tile of the player's map, in the order that they are drawn.
pub fn sprites_by_tile(world: &World) -> BTreeMap<[i64; 2], Vec<PlacedTexture>> {
    let (size, map) = (world.size, &world.maps[world.start().0]);
    let mut found = BTreeMap::<_, Vec<_>>::new();
    // One ring of tiles past the map is kept, for sprites that hang over its edge.
    let span = |from: i64, count: i64| from.div_euclid(size).max(-1)..=(from + size - 1).div_euclid(size).min(count);
    for sprite in map.sprites.iter().filter(|sprite| sprite.texture > 0) {
        let ([left, top], [width, height]) = (sprite.pos, map.tiles());
        for (x, y) in span(top, height).flat_map(|y| span(left, width).map(move |x| (x, y))) {
            found.entry([x, y]).or_default().push((sprite.texture, [left - x * size, top - y * size]));
        }
    }
    found
}
