//! Workbooks that hold tile worlds.

use rust_xlsxwriter::{ConditionalFormatCell, ConditionalFormatCellRule, Format, Image, Workbook, Worksheet};

use super::sheets::{self, TextureGrid};
use crate::book::Naming;
use crate::book::{At, Rect};
use crate::import::tmx::TileMap;
use crate::pixel::{COLOURS, Histogram, Matcher, Palette, Picture, Rgb};
use crate::problem::{Findings, Place};
use crate::sink::xlsx::ordinary::{Pages, Typing, Written, centred, colour, ink_on, remark, swatch};
use crate::sink::{FrameSpec, Label, png};

pub const SPRITE_COLUMNS: [&str; 6] = ["X", "Y", "Number", "Type", "Tag", "Map"];

/// A spreadsheet slows down with more rules or pictures than this.
const MOST_KEYED: usize = 300;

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

/// The best of the colours that were asked for, or else the pictures' own colours, reduced if need be.
pub fn palette_for(pictures: &[Picture], asked: Option<Vec<Rgb>>, findings: &mut Findings) -> Palette {
    let mut histogram = Histogram::default();
    for picture in pictures {
        histogram.add_picture(picture);
    }
    match asked {
        Some(colours) => histogram.best_among(&colours, COLOURS),
        None => histogram.own_palette(findings),
    }
}

pub fn imported(map: TileMap, palette: Option<Vec<Rgb>>, findings: &mut Findings) -> Pages {
    let size = map.textures[0].width();
    let palette = palette_for(&map.textures, palette, findings);
    let view = ((map.width * size).min(320), (map.cells.len() / map.width * size).min(240));
    let codes = map.cells.iter().map(|&(texture, is_walkable)| texture * 10 + usize::from(is_walkable)).collect();
    let world = TileWorld {
        maps: vec![("TILES", map.width, codes)],
        textures: map.textures,
        names: vec![],
        sprite_columns: SPRITE_COLUMNS.map(|header| (header, if header == "Tag" { 380 } else { 64 })).into(),
        sprites: vec![],
        title: None,
        palette,
        view,
    };
    Box::new(move |workbook| write(workbook, &world))
}

/// Cells for codes, which take the main colour of their texture as they are typed.
pub fn code_cells(sheet: &mut Worksheet, range: Rect, main_colours: impl Iterator<Item = Option<Rgb>>) -> Written {
    for (number, fill) in (1u32..).zip(main_colours).take(MOST_KEYED).filter_map(|(number, fill)| Some((number, fill?)))
    {
        let format = Format::new().set_background_color(colour(fill)).set_font_color(ink_on(fill));
        let rule = ConditionalFormatCell::new()
            .set_rule(ConditionalFormatCellRule::Between(number * 10, number * 10 + 1))
            .set_format(format);
        sheet.rule(range, &rule)?;
    }
    Ok(())
}

pub fn code_format() -> Format {
    centred().set_num_format("0000").set_font_size(8)
}

pub fn write(workbook: &mut Workbook, world: &TileWorld) -> Written {
    let layout = TextureGrid::for_size(world.textures[0].width());
    let format = code_format();
    for (name, width, codes) in &world.maps {
        let sheet = workbook.add_worksheet().set_name(*name)?;
        let room = Rect::sized(At::default(), width + 20, codes.len() / width + 20);
        sheet.square_cells(room, 34)?;
        sheet.set_column_range_format(0, room.last.col as u16, &format)?.set_zoom(80);
        for (index, &code) in codes.iter().enumerate() {
            sheet.write_number_with_format((index / width) as u32, (index % width) as u16, code as f64, &format)?;
        }
        code_cells(sheet, room, world.textures.iter().map(Picture::main_colour))?;
    }
    key(workbook, world)?;
    let about = "Types: player, solid, item, sign (its tag is its text), door (its tag is a cell). X and Y are pixels, or Cell is an address.";
    sheets::table(workbook, "SPRITES", &world.sprite_columns, &world.sprites, about)?;
    sheets::textures(workbook, &world.textures, layout, &world.palette)?;
    sheets::palette(workbook, &world.palette)?;
    let mut settings = vec![("size", format!("{}x{}", world.view.0, world.view.1))];
    settings.extend(layout.settings().into_iter().chain(world.title.map(|title| ("game title", title.into()))));
    sheets::config(workbook, &settings)
}

/// Each texture's picture, beside the two codes that it has.
fn key(workbook: &mut Workbook, world: &TileWorld) -> Written {
    let sheet =
        workbook.add_worksheet().set_name("KEY")?.set_freeze_panes(1, 0)?.set_column_range_width_pixels(0, 4, 90)?;
    sheet.headings(At::default(), &["Texture", "Picture", "Walk on it", "Stopped by it", "What it is"])?;
    let mut matcher = Matcher::new(&world.palette);
    for (row, texture) in (1..).zip(&world.textures).take(MOST_KEYED) {
        let frame = texture.mapped(&mut matcher);
        let codes = swatch(texture.main_colour().unwrap_or(Rgb::WHITE)).set_num_format("0000");
        sheet.set_row_height_pixels(row, 52)?.write_number_with_format(row, 0, row, &centred())?;
        sheet.write_row_with_format(row, 2, [row * 10 + 1, row * 10], &codes)?;
        sheet.text(At::new(row, 4), world.names.get(row as usize - 1).unwrap_or(&""), &remark().set_indent(1))?;
        let mut spec = FrameSpec::new(frame.size(), world.palette.clone(), Naming::Single);
        spec.scale = Some(48usize.div_ceil(frame.width()));
        let encoder = (png::FORMAT.still)(&spec, &Place::default());
        if let Ok(png) = encoder.and_then(|encode| encode(&frame, Label::default())) {
            sheet.insert_image_with_offset(
                row,
                1,
                &Image::new_from_buffer(&png)?.set_scale_to_size(48, 48, true),
                20,
                2,
            )?;
        }
    }
    Ok(())
}
