//! Composites a sprite's layers into one frame.

use std::io::Read;
use std::ops::Range;

use super::blend::{MODES, blended};
use super::chunks::{Cel, Content, Depth, Layer, Rgba, Span, Sprite, TileMasks, TileSet};
use crate::book::{Budget, Cost};
use crate::problem::{Place, Result};
use crate::util::limits;

/// Each group that is blended by itself needs a canvas of its own.
const MAX_GROUP_DEPTH: usize = 32;
const TRANSPARENT: Rgba = [0; 4];

struct Image {
    width: usize,
    pixels: Vec<Rgba>,
}

/// A cel, or a group that is blended as a whole, in the order of drawing.
enum DrawItem<'a> {
    Cel(&'a Cel),
    Group { members: Range<usize> },
}

struct Compositor<'a> {
    sprite: &'a Sprite,
    bytes: &'a [u8],
    /// This frame's cels, indexed by layer.
    cels: Vec<Option<&'a Cel>>,
    palette: [Rgba; 256],
    budget: Budget,
    place: &'a Place,
}

/// The pixels of a `frame`, counted from 0, of the sprite that was parsed from `bytes`.
pub fn draw(sprite: &Sprite, bytes: &[u8], frame: usize, place: &Place) -> Result<Vec<Rgba>> {
    let mut palette = [TRANSPARENT; 256];
    for &(index, colour) in sprite.frames[..=frame].iter().flat_map(|frame| &frame.colours) {
        palette[usize::from(index)] = colour;
    }
    let mut cels = vec![None; sprite.layers.len()];
    for cel in &sprite.frames[frame].cels {
        *cels.get_mut(cel.layer).ok_or_else(|| place.damaged("a cel is on no layer"))? = Some(cel);
    }
    let compositor = Compositor { sprite, bytes, cels, palette, budget: Budget::for_file(bytes.len() as u64), place };
    Ok(compositor.layers(0..sprite.layers.len(), 0)?.pixels)
}

impl<'a> Compositor<'a> {
    /// The visible cels and groups in `layers`, back to front, each with its layer index.
    fn draw_list(&self, layers: Range<usize>) -> Vec<(usize, DrawItem<'a>)> {
        let all = &self.sprite.layers;
        let mut draw_list = vec![];
        let mut next = layers.start;
        while next < layers.end {
            let (number, layer) = (next, &all[next]);
            next += 1;
            // Otherwise a group's members are drawn as if there were no group.
            if layer.is_group && (!layer.is_visible || self.sprite.has_group_opacity) {
                next += all[next..layers.end].iter().take_while(|member| member.level > layer.level).count();
                draw_list.extend(layer.is_visible.then_some((number, DrawItem::Group { members: number + 1..next })));
            } else if let Some(cel) = self.cels[number].filter(|_| layer.is_visible) {
                draw_list.push((number, DrawItem::Cel(cel)));
            }
        }
        draw_list.sort_by_key(|(number, item)| {
            let z_index = if let DrawItem::Cel(cel) = item { cel.z_index } else { 0 };
            (*number as i32 + z_index, z_index)
        });
        draw_list
    }

    fn layers(&self, layers: Range<usize>, depth: usize) -> Result<Image> {
        if depth > MAX_GROUP_DEPTH {
            return Err(self.place.too_large("the nesting of its groups", MAX_GROUP_DEPTH, "flatten it in Aseprite"));
        }
        let Sprite { width, height, .. } = *self.sprite;
        let mut canvas = Image { width, pixels: vec![TRANSPARENT; self.charge_pixels(width, height)?] };
        for (number, item) in self.draw_list(layers) {
            let layer = &self.sprite.layers[number];
            let (image, corner, opacity) = match item {
                DrawItem::Cel(cel) => (self.cel_image(cel, layer)?, cel.corner, cel.opacity),
                DrawItem::Group { members } => (self.layers(members, depth + 1)?, [0, 0], u8::MAX),
            };
            self.blit(&mut canvas, &image, corner, opacity, layer)?;
        }
        Ok(canvas)
    }

    fn blit(&self, canvas: &mut Image, image: &Image, [left, top]: [i32; 2], opacity: u8, layer: &Layer) -> Result<()> {
        let unknown = || self.place.wrong("a layer has a blend mode that we do not know", "flatten it in Aseprite");
        let mode = *MODES.get(layer.blend_mode).ok_or_else(unknown)?;
        let has_opacity = self.sprite.has_layer_opacity && !layer.is_background;
        let layer_opacity = if has_opacity { layer.opacity } else { u8::MAX };
        let opacity = f32::from(opacity) / 255.0 * f32::from(layer_opacity) / 255.0;
        let is_plain = layer.blend_mode == 0 && opacity == 1.0;
        for (index, &above) in image.pixels.iter().enumerate() {
            let x = (index % image.width).wrapping_add_signed(left as isize);
            let y = (index / image.width).wrapping_add_signed(top as isize);
            if x < self.sprite.width && y < self.sprite.height {
                let below = &mut canvas.pixels[y * canvas.width + x];
                *below = if is_plain && above[3] == u8::MAX { above } else { blended(*below, above, opacity, mode) };
            }
        }
        Ok(())
    }

    fn cel_image(&self, cel: &Cel, layer: &Layer) -> Result<Image> {
        let mut content = &cel.content;
        if let Content::Linked { frame } = *content {
            let cels = self.sprite.frames.get(frame).map_or(&[][..], |frame| &frame.cels);
            content = cels.iter().find(|other| other.layer == cel.layer).map_or(content, |other| &other.content);
        }
        match *content {
            Content::Pixels { width, height, ref data, is_zlib } => self.image(width, height, data, is_zlib, layer),
            Content::Tiles { width, height, masks, ref data } => self.tile_map(width, height, masks, data, layer),
            Content::Linked { .. } => Err(self.place.damaged("a cel is linked to none")),
        }
    }

    /// Charges an image's pixels to the budget, and returns their count. A few bytes can declare a huge image.
    fn charge_pixels(&self, width: usize, height: usize) -> Result<usize> {
        let help = "flatten or shrink it in Aseprite";
        let pixels = width.saturating_mul(height);
        if pixels > limits::CELLS {
            return Err(self.place.too_large(format!("a cel of {width}x{height}"), limits::CELLS, help));
        }
        let charged = self.budget.spend(Cost::Steps, pixels as u64);
        charged.map(|()| pixels).map_err(|excess| excess.at(self.place, "the work of one frame", help))
    }

    fn read(&self, data: &Span, is_zlib: bool, length: usize) -> Result<Vec<u8>> {
        let stored = &self.bytes[data.clone()];
        let source: Box<dyn Read> =
            if is_zlib { Box::new(flate2::read::ZlibDecoder::new(stored)) } else { Box::new(stored) };
        let mut bytes = vec![];
        source.take(length as u64).read_to_end(&mut bytes).map_err(|error| self.place.damaged(error))?;
        if bytes.len() < length { Err(self.place.damaged("a cel is cut short")) } else { Ok(bytes) }
    }

    fn image(&self, width: usize, height: usize, data: &Span, is_zlib: bool, layer: &Layer) -> Result<Image> {
        let depth = self.sprite.depth;
        let bytes = self.read(data, is_zlib, self.charge_pixels(width, height)? * depth as usize)?;
        let colour = |pixel: &[u8]| match depth {
            Depth::Indexed if pixel[0] == self.sprite.transparent_index && !layer.is_background => TRANSPARENT,
            Depth::Indexed => self.palette[usize::from(pixel[0])],
            Depth::Grey => [pixel[0], pixel[0], pixel[0], pixel[1]],
            Depth::Rgba => [pixel[0], pixel[1], pixel[2], pixel[3]],
        };
        Ok(Image { width, pixels: bytes.chunks_exact(depth as usize).map(colour).collect() })
    }

    fn tile_map(&self, across: usize, down: usize, masks: TileMasks, data: &Span, layer: &Layer) -> Result<Image> {
        let set = self.sprite.tile_sets.iter().find(|set| Some(set.id) == layer.tile_set);
        let set = set.ok_or_else(|| self.place.damaged("a tile-map layer has no tile set"))?;
        let elsewhere = || self.place.wrong("a tile set is in another file", "flatten it in Aseprite");
        let atlas_height = set.height.saturating_mul(set.count);
        let tiles = self.image(set.width, atlas_height, set.data.as_ref().ok_or_else(elsewhere)?, true, layer)?;
        let codes = self.read(data, true, self.charge_pixels(across, down)? * size_of::<u32>())?;
        let codes = codes.as_chunks().0;
        let width = across * set.width;
        let pixel = |index: usize| {
            let (x, y) = (index % width, index / width);
            let code = u32::from_le_bytes(codes[y / set.height * across + x / set.width]) as usize;
            tile_pixel(set, &tiles, code, masks, [x % set.width, y % set.height])
        };
        Ok(Image { width, pixels: (0..self.charge_pixels(width, down * set.height)?).map(pixel).collect() })
    }
}

fn tile_pixel(set: &TileSet, tiles: &Image, code: usize, masks: TileMasks, [x, y]: [usize; 2]) -> Rgba {
    let x = if code & masks.flips_x == 0 { x } else { set.width - 1 - x };
    let y = if code & masks.flips_y == 0 { y } else { set.height - 1 - y };
    let [x, y] = if code & masks.flips_diagonally == 0 { [x, y] } else { [y, x] };
    let number = code & masks.number;
    let is_in_set = number < set.count && x < set.width && y < set.height;
    if is_in_set { tiles.pixels[(number * set.height + y) * set.width + x] } else { TRANSPARENT }
}
