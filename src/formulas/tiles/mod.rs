//! A tile world in formulas. The map and the textures can be edited; the sprites stay where they are.

mod art;
mod codes;
mod overlay;
mod view;
mod walk;

pub use codes::{NO_CODE_HINT, PER_TEXTURE, code_in};
pub use overlay::sprites_by_tile;

use super::console::Console;
use super::expr::{Range, largest};
use super::keys::Keys;
use super::map_sheet::MapSheet;
use super::stage::{ScreenSpec, Surface};
use crate::book::model::Workbook;
use crate::engine::Scene;
use crate::engine::tiles::{Tiles, World};
use crate::engine::turns::keys::LETTERS;
use crate::pixel::{COLOURS, Frame};
use crate::templates::sheets::dress_textures;
use art::{Art, LAYER};
use codes::Codes;
use overlay::Overlay;
use view::View;
use walk::Walk;

pub fn workbook(tiles: &Tiles, screen: ScreenSpec) -> Workbook {
    let size = screen.size;
    let palette = tiles.palette();
    let mut console = Console::new(screen, 1, &palette);
    console.help(&[
        "w a s d walk up, left, down and right.",
        "The map is on the sheet Play map, and its textures are on Art. Both can be edited.",
    ]);
    let (keys, typed) = Keys::new(&mut console, LETTERS);
    let mut stage = console.stage;
    let mut sheet = MapSheet::new(0, "The map");
    let map = lay_out_codes(&mut sheet, &tiles.world, tiles.map);
    let art = Art::new(tiles);
    let mut codes = Codes::new(&map, &art);
    let overlay = Overlay::new(tiles, &art, &mut codes);
    let walk = Walk::new(tiles, &keys, &codes.code);
    let view = View::new(tiles, size, &art, &walk);
    stage.draw(|x, y| {
        let (across, down) = (&view.across[x], &view.down[y]);
        let of_tile = |map: &Range<f64>| map.at(&down.tile, &across.tile);
        let ground = art.cells.at(of_tile(&codes.art_rows) + &down.in_tile, of_tile(&codes.art_cols) + &across.in_tile);
        let sprites = overlay.pictures.at(of_tile(&overlay.rows_above) + &down.in_tile, &across.in_tile);
        let player = view.player.at(&down.in_player, &across.in_player);
        largest(&[ground, sprites, player]).modulo(LAYER).or_on_error(0.0)
    });

    let half_a_tile = (tiles.world.size / 2) as f64;
    sheet.show_player(&walk.pos.each_ref().map(|pixel| ((pixel + half_a_tile) / art.layout.size).int()), None);
    let hint = codes.hint(&sheet, art.room);
    stage.status(keys.echo(), [keys.hints.clone(), vec![hint]].concat());
    let mut textures = Surface::of(art.page);
    textures.sheet().hides_grid_lines = false;
    dress_textures(textures.sheet(), art.range, art.layout, &palette);
    textures.name("Textures", art.range);
    let working = typed.into_iter().chain([walk.page, walk.solids_page, codes.page, overlay.page]).chain(view.pages);
    stage.finish([sheet.surface, textures], working)
}

/// A map's codes, to be edited.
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
