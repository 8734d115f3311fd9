//! A Tiled map. It is painted whole, as Tiled paints it, and then cut into tiles, which bakes in layers and flips.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Component, Path, PathBuf};

use image::{Pixel, Rgba, RgbaImage, imageops};
use tiled::{Layer, LayerType, Orientation, PropertyValue};

use super::picture;
use crate::book::archive::Bytes;
use crate::book::{Allowance, Cost, xml};
use crate::files::{Files, SharedFiles, folder_of};
use crate::guard::guarded;
use crate::limits;
use crate::pixel::Picture;
use crate::problem::{Findings, Place, Problem, Result, quoted};

/// A map of numbered textures.
pub struct TileMap {
    pub width: usize,
    /// For each cell, its texture from 1 (0 where nothing is drawn), and whether it can be walked on.
    pub cells: Vec<(usize, bool)>,
    pub textures: Vec<Picture>,
}

pub fn is_tmx(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.lines().take(5).any(|line| line.contains("<map "))
}

fn unsupported(place: &Place, what: impl std::fmt::Display, remedy: &str) -> Problem {
    place.wrong(format!("{what}, which we cannot show"), remedy)
}

/// Judges the map by its own words, before a reader spends memory on what they claim.
fn check_header(text: &str, place: &Place) -> Result<()> {
    let document = xml::parse(text, place)?;
    let sized = document.descendants().filter(|node| ["map", "layer"].contains(&node.tag_name().name()));
    let side = |node, name| xml::parsed::<usize>(node, name).unwrap_or(1);
    let tile = side(document.root_element(), "tilewidth");
    if tile > 256
        || sized.into_iter().any(|node| {
            side(node, "width").saturating_mul(side(node, "height")).saturating_mul(tile * tile) > limits::CELLS
                || side(node, "width") > 16_000
        })
    {
        return Err(place.too_large(
            "the size of the map",
            format!("{} pixels, in tiles of up to 256", limits::CELLS),
            "split the map in Tiled",
        ));
    }
    let tiles = |node| side(node, "width").saturating_mul(side(node, "height")) as u64;
    let layers = document.descendants().filter(|node| node.has_tag_name("layer"));
    let in_layers = layers.map(tiles).fold(0, u64::saturating_add);
    let allowance = Allowance::for_file(text.len());
    allowance
        .check(tiles(document.root_element()), limits::MAP_TILES_PER_BYTE, "tiles")
        .and_then(|()| allowance.check(in_layers, limits::IMPLIED_CELLS_PER_BYTE, "tiles"))
        .map_err(|excess| excess.at(place, "the size of the map and its layers", "split the map in Tiled"))?;
    match document.descendants().any(|node| xml::attribute(node, "compression") == Some("zstd")) {
        true => Err(place.wrong(
            "the layers are packed with zstd, which we do not read",
            "set the tile layer format to CSV in the map's properties",
        )),
        false => Ok(()),
    }
}

pub fn read(text: &str, path: &Path, files: &SharedFiles, findings: &mut Findings) -> Result<TileMap> {
    let place = Place::file(path);
    check_header(text, &place)?;
    let companions = Companions { files: &**files, folder: folder_of(path), outsiders: RefCell::default() };
    let reader = |wanted: &Path| {
        let text = if wanted == path {
            text.to_owned()
        } else {
            String::from_utf8_lossy(&companions.read(wanted)?).into_owned()
        };
        // The reader insists on a tile count, which old files lack, and sets memory aside for it. We need none.
        Ok::<_, Problem>(Cursor::new(
            text.replace(" tilecount=", " unused=").replace("<tileset ", "<tileset tilecount=\"0\" "),
        ))
    };
    let map = guarded(|| tiled::Loader::with_reader(reader).load_tmx_map(path));
    let map = map.map_err(|error| {
        place.wrong(
            format!("cannot read the map: {error}"),
            "keep its tile sets beside it, and save it again from Tiled",
        )
    })?;
    match map.orientation {
        Orientation::Orthogonal if map.infinite() => {
            return Err(unsupported(&place, "this is an infinite map", "turn off Infinite in the map's properties"));
        }
        Orientation::Orthogonal
            if map.tile_width != map.tile_height || map.tile_width * map.width * map.height == 0 =>
        {
            return Err(unsupported(&place, "this map's tiles are not square", "use tiles as wide as they are high"));
        }
        Orientation::Orthogonal => {}
        other => {
            return Err(unsupported(
                &place,
                format!("this map is {}", format!("{other:?}").to_lowercase()),
                "use an orthogonal map",
            ));
        }
    }
    let size = map.tile_width;
    let width = map.width as usize;
    let height = map.height as usize;
    let background =
        map.background_color.map_or([0; 4], |colour| [colour.red, colour.green, colour.blue, colour.alpha]);
    let canvas = RgbaImage::from_pixel(map.width * size, map.height * size, Rgba(background));
    let mut painter = Painter {
        map: &map,
        place: &place,
        companions: &companions,
        canvas,
        images: HashMap::new(),
        is_blocked: vec![false; width * height],
        allowance: Allowance::for_file(text.len()),
        findings,
    };
    map.layers().try_for_each(|layer| painter.layer(layer, Manner { offset: [0.0; 2], tint: [1.0; 4] }))?;
    for outsider in companions.outsiders.take() {
        painter.findings.note(format!("the map uses {}, which is outside its folder", outsider.display()));
    }

    let whole = Picture::from_rgba(width * size as usize, height * size as usize, &painter.canvas);
    let size = size as usize;
    let mut result = TileMap { width, cells: vec![], textures: vec![] };
    let mut numbers = HashMap::new();
    for (index, &is_blocked) in painter.is_blocked.iter().enumerate() {
        let tile = whole.cropped((index % width * size, index / width * size), size, size);
        let is_drawn = tile.pixels().iter().any(Option::is_some);
        let number = *numbers.entry(tile).or_insert_with_key(|tile| {
            result.textures.extend(is_drawn.then(|| tile.clone()));
            if is_drawn { result.textures.len() } else { 0 }
        });
        result.cells.push((number, !is_blocked));
    }
    match result.textures.len() {
        0 => Err(place.wrong("the map is empty", "draw on a visible tile layer")),
        count if count > limits::TEXTURES || count * size * size > limits::TEXTURE_CELLS => Err(place.too_large(
            "the number of different tiles",
            format!("{} pixels", limits::TEXTURE_CELLS),
            "split the map in Tiled",
        )),
        _ => Ok(result),
    }
}

/// The files that a map names. It may come from a stranger, and what they hold ends up in the result.
struct Companions<'a> {
    files: &'a dyn Files,
    folder: &'a Path,
    /// Those that were read from outside the map's folder.
    outsiders: RefCell<Vec<PathBuf>>,
}

impl Companions<'_> {
    fn read(&self, path: &Path) -> Result<Bytes> {
        // On Windows, merely looking at such a path calls that machine and gives it the user's name.
        let is_on_another_machine = matches!(path.components().next(), Some(Component::Prefix(start))
            if !matches!(start.kind(), std::path::Prefix::Disk(_)) && !self.folder.starts_with(start.as_os_str()));
        if is_on_another_machine {
            let cause = "this file is on another machine, or is a device";
            return Err(Place::file(path).wrong(cause, "copy it beside the map, and mend the map in Tiled"));
        }
        if self.files.is_outside(path, self.folder) {
            self.outsiders.borrow_mut().push(path.to_owned());
        }
        self.files.read_companion(path)
    }
}

/// What a layer and the groups round it do to its pictures.
#[derive(Clone, Copy)]
struct Manner {
    offset: [f32; 2],
    /// Multiplies red, green, blue and alpha.
    tint: [f32; 4],
}

struct Painter<'a> {
    map: &'a tiled::Map,
    place: &'a Place,
    companions: &'a Companions<'a>,
    canvas: RgbaImage,
    images: HashMap<PathBuf, RgbaImage>,
    is_blocked: Vec<bool>,
    allowance: Allowance,
    findings: &'a mut Findings,
}

impl Painter<'_> {
    fn layer(&mut self, layer: Layer<'_>, outer: Manner) -> Result<()> {
        if !layer.visible {
            return Ok(());
        }
        if !["", "normal"].contains(&&*layer.blend_mode) {
            return Err(unsupported(
                self.place,
                format!("the layer {} has the blend mode {}", quoted(&layer.name), layer.blend_mode),
                "set it to Normal",
            ));
        }
        let own = layer.tint_color.map_or([1.0; 4], |tint| {
            [tint.red, tint.green, tint.blue, tint.alpha].map(|channel| f32::from(channel) / 255.0)
        });
        let tint = std::array::from_fn(|channel| {
            outer.tint[channel] * own[channel] * if channel == 3 { layer.opacity } else { 1.0 }
        });
        let manner = Manner { offset: [outer.offset[0] + layer.offset_x, outer.offset[1] + layer.offset_y], tint };
        match layer.layer_type() {
            LayerType::Group(group) => group.layers().try_for_each(|layer| self.layer(layer, manner)),
            LayerType::Tiles(tiles) => self.tiles(&tiles, manner),
            LayerType::Objects(objects) => {
                objects.objects().filter(|object| object.visible).try_for_each(|object| self.object(&object, manner))
            }
            LayerType::Image(image) if image.repeat_x || image.repeat_y => {
                Err(unsupported(self.place, "an image layer repeats", "turn off Repeat"))
            }
            LayerType::Image(layer) => layer.image.iter().try_for_each(|image| {
                self.image(image).cloned().and_then(|image| self.paint(&image, [0.0; 2], manner))
            }),
        }
    }

    fn tiles(&mut self, layer: &tiled::TileLayer<'_>, manner: Manner) -> Result<()> {
        let width = self.map.width;
        let height = self.map.height;
        let size = self.map.tile_width as f32;
        // Where tiles overlap, the map says which are drawn first.
        let order = format!("{:?}", self.map.render_order);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let (x, y) = (
                if order.starts_with("Left") { width - 1 - x } else { x },
                if order.ends_with("Up") { height - 1 - y } else { y },
            );
            let Some(tile) = layer.get_tile(x as i32, y as i32) else { continue };
            let image = self.tile_image(tile.get_tileset(), tile.id(), [tile.flip_d, tile.flip_h, tile.flip_v])?;
            let set = tile.get_tileset();
            let foot = (y + 1) as f32 * size;
            self.paint(
                &image,
                [x as f32 * size + set.offset_x as f32, foot - image.height() as f32 + set.offset_y as f32],
                manner,
            )?;
            self.is_blocked[(y * width + x) as usize] |= tile.get_tile().is_some_and(|tile| {
                let is_set = |name: &str| tile.properties.get(name) == Some(&PropertyValue::BoolValue(true));
                tile.collision.is_some() || is_set("solid") || is_set("collides")
            });
        }
        Ok(())
    }

    fn object(&mut self, object: &tiled::Object<'_>, manner: Manner) -> Result<()> {
        let (Some(tile), &tiled::ObjectShape::Rect { width, height }) = (object.get_tile(), &object.shape) else {
            self.findings.note("objects that are only shapes or text are left out");
            return Ok(());
        };
        if object.rotation != 0.0 || width.max(height) > 4096.0 {
            return Err(unsupported(
                self.place,
                format!("the object {} is rotated or huge", object.id()),
                "set its rotation to 0",
            ));
        }
        let mut image = self.tile_image(tile.get_tileset(), tile.id(), [tile.flip_d, tile.flip_h, tile.flip_v])?;
        if width.min(height) >= 1.0 {
            image = imageops::resize(&image, width as u32, height as u32, imageops::FilterType::Nearest);
        }
        self.paint(&image, [object.x, object.y - image.height() as f32], manner)
    }

    fn image(&mut self, image: &tiled::Image) -> Result<&RgbaImage> {
        if !self.images.contains_key(&image.source) {
            let mut pixels = picture::decode(&self.companions.read(&image.source)?, &Place::file(&image.source))?;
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
        let (image, [x, y, width, height]) = match (&set.image, &own) {
            (_, Some((image, rect))) => {
                (image, rect.map_or([0, 0, u32::MAX, u32::MAX], |r| [r.x, r.y, r.width, r.height].map(|n| n as u32)))
            }
            (Some(image), None) => {
                let at = |index: u32, side: u32| {
                    index.saturating_mul(side.saturating_add(set.spacing)).saturating_add(set.margin)
                };
                (
                    image,
                    [
                        at(id % set.columns.max(1), set.tile_width),
                        at(id / set.columns.max(1), set.tile_height),
                        set.tile_width,
                        set.tile_height,
                    ],
                )
            }
            (None, None) => return Ok(RgbaImage::new(0, 0)),
        };
        let tile = imageops::crop_imm(self.image(image)?, x, y, width, height).to_image();
        let (width, height) = if flips[0] { (tile.height(), tile.width()) } else { tile.dimensions() };
        Ok(RgbaImage::from_fn(width, height, |x, y| {
            let (x, y) = (if flips[1] { width - 1 - x } else { x }, if flips[2] { height - 1 - y } else { y });
            if flips[0] { tile[(y, x)] } else { tile[(x, y)] }
        }))
    }

    fn paint(&mut self, image: &RgbaImage, corner: [f32; 2], manner: Manner) -> Result<()> {
        // A few bytes can place a huge picture any number of times.
        self.allowance
            .spend(Cost::Steps, u64::from(image.width()) * u64::from(image.height()))
            .map_err(|excess| excess.at(self.place, "the work of painting its layers", "split the map in Tiled"))?;
        let [left, top] = [0, 1].map(|axis| (corner[axis] + manner.offset[axis]).round() as i32);
        for (x, y, pixel) in image.enumerate_pixels() {
            let place = x.checked_add_signed(left).zip(y.checked_add_signed(top));
            if let Some(under) = place.and_then(|(x, y)| self.canvas.get_pixel_mut_checked(x, y)) {
                under.blend(&Rgba(std::array::from_fn(|channel| {
                    (f32::from(pixel.0[channel]) * manner.tint[channel]).round() as u8
                })));
            }
        }
        Ok(())
    }
}
