//! Painting a map's layers, one over another.

use std::collections::HashMap;
use std::path::PathBuf;

use glam::{Vec2, Vec4};
use image::{Pixel, Rgba, RgbaImage, imageops};
use tiled::{DrawOrder, Layer, LayerType, ObjectAlignment, RenderOrder, TileRenderSize};

use super::companions::Companions;
use crate::book::{Budget, Cost};
use crate::import::picture;
use crate::problem::{Diagnostics, Place, Problem, Result, quoted};

/// An object is scaled in memory, so its size has a bound.
const MAX_OBJECT: f32 = 4096.0;

pub fn unsupported(place: &Place, what: impl std::fmt::Display, remedy: &'static str) -> Problem {
    place.wrong(format!("{what}, which we cannot show"), remedy)
}

/// Composites all visible layers into one image.
pub fn paint(
    map: &tiled::Map,
    companions: &Companions<'_>,
    budget: Budget,
    place: &Place,
    diagnostics: &mut Diagnostics,
) -> Result<RgbaImage> {
    let background = map.background_color.map_or([0; 4], channels);
    let canvas = RgbaImage::from_pixel(map.width * map.tile_width, map.height * map.tile_width, Rgba(background));
    let mut painter = Painter { map, place, companions, canvas, images: HashMap::new(), budget, diagnostics };
    for layer in map.layers() {
        painter.layer(layer, LayerStyle { offset: Vec2::ZERO, tint: Vec4::ONE })?;
    }
    Ok(painter.canvas)
}

/// The offset and tint accumulated from a layer and its parent groups.
#[derive(Clone, Copy)]
struct LayerStyle {
    offset: Vec2,
    /// Multiplies red, green, blue and alpha.
    tint: Vec4,
}

struct Painter<'a> {
    map: &'a tiled::Map,
    place: &'a Place,
    companions: &'a Companions<'a>,
    canvas: RgbaImage,
    images: HashMap<PathBuf, RgbaImage>,
    budget: Budget,
    diagnostics: &'a mut Diagnostics,
}

impl Painter<'_> {
    fn layer(&mut self, layer: Layer<'_>, outer: LayerStyle) -> Result<()> {
        if !layer.visible {
            return Ok(());
        }
        if !["", "normal"].contains(&&*layer.blend_mode) {
            let what = format!("the layer {} has the blend mode {}", quoted(&layer.name), layer.blend_mode);
            return Err(unsupported(self.place, what, "set it to Normal"));
        }
        let own = layer.tint_color.map_or(Vec4::ONE, |tint| Vec4::from(channels(tint).map(f32::from)) / 255.0);
        let tint = outer.tint * own * Vec4::ONE.with_w(layer.opacity);
        let style = LayerStyle { offset: outer.offset + Vec2::new(layer.offset_x, layer.offset_y), tint };
        match layer.layer_type() {
            LayerType::Group(group) => group.layers().try_for_each(|layer| self.layer(layer, style)),
            LayerType::Tiles(tiles) => self.tiles(&tiles, style),
            LayerType::Objects(objects) => self.objects(&objects, style),
            LayerType::Image(image) if image.repeat_x || image.repeat_y => {
                Err(unsupported(self.place, "an image layer repeats", "turn off Repeat"))
            }
            LayerType::Image(layer) => {
                let Some(image) = &layer.image else { return Ok(()) };
                let image = self.image(image)?.clone();
                self.paint(&image, Vec2::ZERO, style)
            }
        }
    }

    fn tiles(&mut self, layer: &tiled::TileLayer<'_>, style: LayerStyle) -> Result<()> {
        let width = self.map.width;
        let height = self.map.height;
        let size = self.map.tile_width as f32;
        // Where tiles overlap, the map says which are drawn first.
        let goes_left = matches!(self.map.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp);
        let goes_up = matches!(self.map.render_order, RenderOrder::LeftUp | RenderOrder::RightUp);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let x = if goes_left { width - 1 - x } else { x };
            let y = if goes_up { height - 1 - y } else { y };
            let Some(tile) = layer.get_tile(x as i32, y as i32) else { continue };
            let set = tile.get_tileset();
            let mut image = self.tile_image(set, tile.id(), [tile.flip_d, tile.flip_h, tile.flip_v])?;
            if set.tile_render_size == TileRenderSize::Grid {
                image = imageops::resize(&image, size as u32, size as u32, imageops::FilterType::Nearest);
            }
            let corner = Vec2::new(x as f32 * size, (y + 1) as f32 * size - image.height() as f32);
            self.paint(&image, corner + Vec2::new(set.offset_x as f32, set.offset_y as f32), style)?;
        }
        Ok(())
    }

    fn objects(&mut self, layer: &tiled::ObjectLayer<'_>, style: LayerStyle) -> Result<()> {
        let mut objects: Vec<tiled::Object<'_>> = layer.objects().filter(|object| object.visible).collect();
        if layer.draw_order == DrawOrder::TopDown {
            objects.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        objects.iter().try_for_each(|object| self.object(object, style))
    }

    fn object(&mut self, object: &tiled::Object<'_>, style: LayerStyle) -> Result<()> {
        let (Some(tile), &tiled::ObjectShape::Rect { width, height }) = (object.get_tile(), &object.shape) else {
            self.diagnostics.note("objects that are only shapes or text are left out");
            return Ok(());
        };
        if object.rotation != 0.0 || width.max(height) > MAX_OBJECT {
            let what = format!("the object {} is rotated or huge", object.id());
            return Err(unsupported(self.place, what, "set its rotation to 0"));
        }
        let set = tile.get_tileset();
        let mut image = self.tile_image(set, tile.id(), [tile.flip_d, tile.flip_h, tile.flip_v])?;
        let mut offset = Vec2::new(set.offset_x as f32, set.offset_y as f32);
        if width.min(height) >= 1.0 {
            offset *= Vec2::new(width, height) / size_of_image(&image).max(Vec2::ONE);
            image = imageops::resize(&image, width as u32, height as u32, imageops::FilterType::Nearest);
        }
        let corner = Vec2::new(object.x, object.y) + offset - anchor(set.object_alignment) * size_of_image(&image);
        self.paint(&image, corner, style)
    }

    fn image(&mut self, image: &tiled::Image) -> Result<&RgbaImage> {
        if !self.images.contains_key(&image.source) {
            let mut pixels = picture::decode(&self.companions.read(&image.source)?, None, &Place::file(&image.source))?;
            let is_key = |pixel: &&mut Rgba<u8>| {
                image.transparent_colour.is_some_and(|key| pixel.0[..3] == [key.red, key.green, key.blue])
            };
            for pixel in pixels.pixels_mut().filter(is_key) {
                pixel.0[3] = 0;
            }
            self.images.insert(image.source.clone(), pixels);
        }
        Ok(&self.images[&image.source])
    }

    /// `flips` are the diagonal, horizontal and vertical ones, which Tiled applies in that order.
    fn tile_image(&mut self, set: &tiled::Tileset, id: u32, flips: [bool; 3]) -> Result<RgbaImage> {
        let own = set.get_tile(id).and_then(|tile| Some((tile.image.clone()?, tile.image_rect)));
        let tile = match (own, &set.image) {
            (Some((image, None)), _) => self.image(&image)?.clone(),
            (Some((image, Some(part))), _) => {
                let [x, y, width, height] = [part.x, part.y, part.width, part.height].map(|pixels| pixels as u32);
                imageops::crop_imm(self.image(&image)?, x, y, width, height).to_image()
            }
            (None, Some(sheet)) => cut_from(self.image(sheet)?, set, id),
            (None, None) => RgbaImage::new(0, 0),
        };
        let (width, height) = if flips[0] { (tile.height(), tile.width()) } else { tile.dimensions() };
        Ok(RgbaImage::from_fn(width, height, |x, y| {
            let (x, y) = (if flips[1] { width - 1 - x } else { x }, if flips[2] { height - 1 - y } else { y });
            if flips[0] { tile[(y, x)] } else { tile[(x, y)] }
        }))
    }

    fn paint(&mut self, image: &RgbaImage, corner: Vec2, style: LayerStyle) -> Result<()> {
        // A few bytes can place a huge picture any number of times.
        self.budget
            .spend(Cost::Steps, u64::from(image.width()) * u64::from(image.height()))
            .map_err(|excess| excess.at(self.place, "the work of painting its layers", "split the map in Tiled"))?;
        let [left, top] = (corner + style.offset).round().as_ivec2().to_array();
        for (x, y, pixel) in image.enumerate_pixels() {
            let place = x.checked_add_signed(left).zip(y.checked_add_signed(top));
            if let Some(under) = place.and_then(|(x, y)| self.canvas.get_pixel_mut_checked(x, y)) {
                under.blend(&Rgba(std::array::from_fn(|channel| {
                    (f32::from(pixel.0[channel]) * style.tint[channel]).round() as u8
                })));
            }
        }
        Ok(())
    }
}

fn channels(colour: tiled::Color) -> [u8; 4] {
    [colour.red, colour.green, colour.blue, colour.alpha]
}

fn size_of_image(image: &RgbaImage) -> Vec2 {
    Vec2::new(image.width() as f32, image.height() as f32)
}

/// The anchor point of a tile object, as fractions of its width and height.
fn anchor(alignment: ObjectAlignment) -> Vec2 {
    match alignment {
        ObjectAlignment::TopLeft => Vec2::new(0.0, 0.0),
        ObjectAlignment::Top => Vec2::new(0.5, 0.0),
        ObjectAlignment::TopRight => Vec2::new(1.0, 0.0),
        ObjectAlignment::Left => Vec2::new(0.0, 0.5),
        ObjectAlignment::Center => Vec2::new(0.5, 0.5),
        ObjectAlignment::Right => Vec2::new(1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => Vec2::new(0.0, 1.0),
        ObjectAlignment::Bottom => Vec2::new(0.5, 1.0),
        ObjectAlignment::BottomRight => Vec2::new(1.0, 1.0),
    }
}

/// One tile of a set that is a single image. As in Tiled, the image's own width says how many are in a row.
fn cut_from(sheet: &RgbaImage, set: &tiled::Tileset, id: u32) -> RgbaImage {
    let pitch = |side: u32| side.saturating_add(set.spacing).max(1);
    let room = sheet.width().saturating_sub(set.margin).saturating_add(set.spacing);
    let columns = (room / pitch(set.tile_width)).max(1);
    let at = |index: u32, side: u32| index.saturating_mul(pitch(side)).saturating_add(set.margin);
    let [x, y] = [at(id % columns, set.tile_width), at(id / columns, set.tile_height)];
    imageops::crop_imm(sheet, x, y, set.tile_width, set.tile_height).to_image()
}
