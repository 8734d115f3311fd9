//! A tile world in formulas. The map and the textures can be edited; the sprites stay where they are.

mod art;
mod codes;
mod overlay;
mod view;
mod walk;

use rust_xlsxwriter::Workbook;

pub use overlay::sprites_by_tile;

use super::expr::{Many, Range, largest, text};
use super::stage::{LINE_PIXELS, Stage};
use crate::author::sheets::dress_textures;
use crate::author::tiles::{code_cells, code_format};
use crate::book::{At, Rect};
use crate::engine::Scene;
use crate::engine::tiles::Tiles;
use crate::pixel::{COLOURS, Frame, Size};
use crate::sink::xlsx::ordinary::Written;
use art::{Art, LAYER};
use codes::{Codes, PER_TEXTURE};
use overlay::Overlay;
use view::View;
use walk::Walk;

/// A code has four digits, so its cell is a little wider than high.
const CODE_PIXELS: u32 = LINE_PIXELS + 10;

pub fn write(workbook: &mut Workbook, tiles: &Tiles, size: Size) -> Written {
    let palette = tiles.palette();
    let help = [
        "Type w a s d in the yellow column to walk up, left, down and right.",
        "Edit the map, which is below on the right, or its textures, on Art.",
    ];
    let mut stage = Stage::new("Play", size, 1, &palette, help);
    let (keys, typed) = stage.keys(&walk::known_keys());
    let map = lay_out_map(&mut stage, tiles);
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

    let highest_code = Many::from(((art.room + 1) * PER_TEXTURE - 1) as f64);
    let strangers = (codes.code.many().below(0.0) + highest_code.below(codes.code.many())).total();
    let hint = text("A cell of the map holds no code. 0121 is texture 12, to walk on; 0120 stops you.");
    stage.status([keys.hints(), vec![(strangers.above(0.0), hint)]].concat(), keys.echo());
    stage.write(workbook, [])?;
    dress_textures(art.page.write(workbook)?, art.range, art.layout, &palette)?;
    workbook.define_name("Textures", &format!("={}", art.cells.text))?;
    for page in [typed, walk.page, walk.solids_page, codes.page, overlay.page].into_iter().chain(view.pages) {
        page.write(workbook)?;
    }
    Ok(())
}

/// The map's codes, to be edited, each on the main colour of its texture.
fn lay_out_map(stage: &mut Stage, tiles: &Tiles) -> Range<String> {
    let [width, height] = tiles.map().tiles().map(|count| count as usize);
    let map = Rect::sized(At::new(stage.below(), stage.map_column()), width, height);
    stage.page.format(map, code_format().set_font_size(11));
    for (at, code) in map.places().zip(&tiles.map().codes) {
        stage.page.set(at, f64::from(code.texture * PER_TEXTURE as u32 + u32::from(code.is_walkable)));
    }
    let palette = tiles.palette();
    let main_colour = |texture: &Option<Frame>| {
        let pixels = texture.as_ref()?.pixels();
        let uses = |colour: &u8| pixels.iter().filter(|&pixel| pixel == colour).count();
        palette.colour((1..=COLOURS as u8).max_by_key(uses)?)
    };
    let colours: Vec<_> = tiles.world.textures[1..].iter().map(main_colour).collect();
    stage.decorate(move |sheet| {
        sheet.set_column_range_width_pixels(map.first.col as u16, map.last.col as u16, CODE_PIXELS)?;
        code_cells(sheet, map, colours.into_iter())
    });
    stage.input("Map", map)
}
