//! Workbooks that hold tile worlds.

use super::sheets;
use crate::book::model::style::{centred, ink_on, remark, swatch};
use crate::book::model::{Condition, Image, Style, Workbook, Worksheet};
use crate::book::{At, Naming, Rect};
use crate::import::tmx::TileMap;
use crate::pixel::{COLOURS, Histogram, Matcher, Palette, Picture, Rgb};
use crate::problem::{Diagnostics, Place};
use crate::schema::{SPRITES, TextureGrid};
use crate::sink::{FrameSpec, Label, png};

/// A spreadsheet slows down with more conditional formats or pictures than this.
const MAX_KEYED: usize = 300;

pub struct TileWorld {
    /// Each sheet's name and width, and its codes.
    pub maps: Vec<(&'static str, usize, Vec<usize>)>,
    pub textures: Vec<Picture>,
    pub names: Vec<&'static str>,
    /// Each with its width in pixels.
    pub sprite_columns: Vec<(&'static str, u32)>,
    pub sprites: Vec<Vec<&'static str>>,
    pub title: Option<&'static str>,
    pub palette: Palette,
    pub view: (usize, usize),
}

/// The best of the `asked` colours, or else the pictures' own colours, reduced if necessary.
pub fn palette_for(pictures: &[Picture], asked: Option<Vec<Rgb>>, diagnostics: &mut Diagnostics) -> Palette {
    let histogram = Histogram::of(pictures);
    match asked {
        Some(colours) => histogram.best_among(&colours, COLOURS),
        None => histogram.own_palette(diagnostics),
    }
}

pub fn imported(map: TileMap, palette: Option<Vec<Rgb>>, diagnostics: &mut Diagnostics) -> Workbook {
    let size = map.textures[0].width();
    let palette = palette_for(&map.textures, palette, diagnostics);
    let view = ((map.width * size).min(320), (map.cells.len() / map.width * size).min(240));
    let codes = map.cells.iter().map(|&(texture, is_walkable)| texture * 10 + usize::from(is_walkable)).collect();
    let with_width = |&header| (header, if header == "Tag" { 380 } else { 64 });
    let world = TileWorld {
        maps: vec![("TILES", map.width, codes)],
        textures: map.textures,
        names: vec![],
        sprite_columns: SPRITES.columns.iter().map(with_width).collect(),
        sprites: vec![],
        title: None,
        palette,
        view,
    };
    workbook(&world)
}

/// Colours each tile code in `range` with its texture's main colour.
pub fn colour_by_code(sheet: &mut Worksheet, range: Rect, main_colours: impl Iterator<Item = Option<Rgb>>) {
    for (number, fill) in (1..).zip(main_colours).take(MAX_KEYED).filter_map(|(number, fill)| Some((number, fill?))) {
        let solid = f64::from(number * 10);
        sheet.add_rule(range, Condition::Between(solid, solid + 1.0), fill, ink_on(fill));
    }
}

pub fn code_style() -> Style {
    centred().number_format("0000").font_size(8)
}

pub fn map_sheet(
    name: &str,
    width: usize,
    codes: &[usize],
    main_colours: impl Iterator<Item = Option<Rgb>>,
) -> Worksheet {
    let mut sheet = Worksheet { zoom_percent: Some(80), ..Worksheet::new(name) };
    let room = Rect::sized(At::default(), width + 20, codes.len() / width + 20);
    sheet.square_cells(room, 34);
    sheet.column_style = Some((room, code_style()));
    for (row, codes) in (0..).zip(codes.chunks(width)) {
        sheet.set_row(At::new(row, 0), codes.iter().map(|&code| code as f64));
    }
    colour_by_code(&mut sheet, room, main_colours);
    sheet
}

pub fn workbook(world: &TileWorld) -> Workbook {
    let map_sheet = |(name, width, codes): &(&str, usize, Vec<usize>)| {
        map_sheet(name, *width, codes, world.textures.iter().map(Picture::main_colour))
    };
    let layout = TextureGrid::for_size(world.textures[0].width());
    let about = "Types: player, solid, item, sign (its tag is its text), door (its tag is a cell). X and Y are pixels, or Cell is an address.";
    let mut settings = vec![("size", format!("{}x{}", world.view.0, world.view.1))];
    settings.extend(layout.settings().into_iter().chain(world.title.map(|title| ("game title", title.into()))));
    Workbook::of(world.maps.iter().map(map_sheet).chain([
        key(world),
        sheets::table("SPRITES", &world.sprite_columns, &world.sprites, about),
        sheets::textures(&world.textures, layout, &world.palette),
        sheets::palette(&world.palette),
        sheets::config(&settings),
    ]))
}

/// Each texture's picture, beside the two codes that it has.
fn key(world: &TileWorld) -> Worksheet {
    const SIDE_PIXELS: usize = 48;
    let mut sheet =
        Worksheet::with_headers("KEY", &["Texture", "Picture", "Walk on it", "Stopped by it", "What it is"]);
    sheet.set_widths(0, [90; 5]);
    let mut matcher = Matcher::new(&world.palette);
    for (row, texture) in (1..).zip(&world.textures).take(MAX_KEYED) {
        let codes = swatch(texture.main_colour().unwrap_or(Rgb::WHITE)).number_format("0000");
        sheet.row_heights.insert(row, 52);
        sheet.put(At::new(row, 0), f64::from(row), centred());
        sheet.put(At::new(row, 2), f64::from(row * 10 + 1), codes);
        sheet.put(At::new(row, 3), f64::from(row * 10), codes);
        sheet.put(At::new(row, 4), *world.names.get(row as usize - 1).unwrap_or(&""), remark().indent(1));
        let frame = texture.mapped(&mut matcher);
        let mut spec = FrameSpec::new(frame.size(), world.palette.clone(), Naming::Single);
        spec.scale = Some(SIDE_PIXELS.div_ceil(frame.width()));
        let png = (png::FORMAT.still)(&spec, &Place::default()).and_then(|encode| encode(&frame, Label::default()));
        let image = |png| Image { at: At::new(row, 1), png, side_pixels: SIDE_PIXELS as u32, offset_pixels: (20, 2) };
        sheet.images.extend(png.map(image));
    }
    sheet
}
