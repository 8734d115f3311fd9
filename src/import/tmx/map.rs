//! Checking a map, and cutting its picture into tiles.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;

use super::collision::blocked_cells;
use super::companions::Companions;
use super::painter::{paint, unsupported};
use crate::book::Budget;
use crate::book::xml::{self, Step};
use crate::pixel::Picture;
use crate::problem::{Diagnostics, Place, Problem, Result};
use crate::util::guard::guarded;
use crate::util::limits;
use crate::vfs::{SharedFiles, folder_of};

/// The largest texture that a workbook can hold, in pixels a side.
const MAX_TILE: usize = 256;
/// A sheet has 16,384 columns, and the map's key needs some.
const MAX_TILES_ACROSS: usize = 16_000;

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

/// The attributes that are validated before the map is loaded.
#[derive(Default)]
struct Header {
    orientation: String,
    is_infinite: bool,
    tile: [usize; 2],
    /// The width and height of the map, and then of each layer.
    sizes: Vec<[usize; 2]>,
    has_zstd: bool,
    has_xml_layer: bool,
}

impl Header {
    fn read(text: &str, place: &Place) -> Result<Self> {
        let mut header = Self::default();
        xml::walk(text.as_bytes(), place, |step| {
            let Step::Open(tag) = step else { return Ok(()) };
            let sides = |names: [&str; 2]| names.map(|name| tag.parsed(name).unwrap_or(1));
            if tag.name() == "map" {
                header.orientation = tag.get("orientation").unwrap_or_default();
                header.is_infinite = tag.is_on("infinite");
                header.tile = sides(["tilewidth", "tileheight"]);
            }
            if matches!(tag.name(), "map" | "layer") {
                header.sizes.push(sides(["width", "height"]));
            }
            header.has_zstd |= tag.get("compression").is_some_and(|method| method == "zstd");
            header.has_xml_layer |= tag.name() == "tile" && tag.get("gid").is_some();
            Ok(())
        })?;
        Ok(header)
    }

    fn check_shape(&self, place: &Place) -> Result<()> {
        let use_csv = "set the tile layer format to CSV in the map's properties";
        let Some(size) = self.sizes.first() else {
            return Err(place.wrong("there is no Tiled map in this file", "give the .tmx file, not its tile set"));
        };
        if !["", "orthogonal"].contains(&&*self.orientation) {
            Err(unsupported(place, format!("this map is {}", self.orientation), "use an orthogonal map"))
        } else if self.is_infinite {
            Err(unsupported(place, "this is an infinite map", "turn off Infinite in the map's properties"))
        } else if size.contains(&0) || self.tile.contains(&0) {
            Err(place.wrong("the map has no size", "resize it in Tiled"))
        } else if self.tile[0] != self.tile[1] {
            Err(unsupported(place, "this map's tiles are not square", "use tiles as wide as they are high"))
        } else if self.has_zstd {
            Err(place.wrong("the layers are packed with zstd, which we do not read", use_csv))
        } else if self.has_xml_layer {
            Err(place.wrong("the layers are in Tiled's old XML format, which we do not read", use_csv))
        } else {
            Ok(())
        }
    }

    /// Checks the declared sizes before the tiled crate allocates memory for them.
    fn check_size(&self, budget: &Budget, place: &Place) -> Result<()> {
        let tile = self.tile[0];
        if tile > MAX_TILE {
            return Err(place.too_large(format!("a tile of {tile} pixels"), MAX_TILE, "use smaller tiles"));
        }
        let tiles = |&[width, height]: &[usize; 2]| width.saturating_mul(height);
        let is_too_large =
            |size: &[usize; 2]| tiles(size).saturating_mul(tile * tile) > limits::CELLS || size[0] > MAX_TILES_ACROSS;
        if self.sizes.iter().any(is_too_large) {
            let limit = format!("{} pixels, and {MAX_TILES_ACROSS} tiles across", limits::CELLS);
            return Err(place.too_large("the size of the map", limit, "split the map in Tiled"));
        }
        let in_layers = self.sizes[1..].iter().map(|size| tiles(size) as u64).sum();
        budget
            .check(tiles(&self.sizes[0]) as u64, limits::MAP_TILES_PER_BYTE, "tiles")
            .and_then(|()| budget.check(in_layers, limits::IMPLIED_CELLS_PER_BYTE, "tiles"))
            .map_err(|excess| excess.at(place, "the size of the map and its layers", "split the map in Tiled"))
    }
}

/// The tiled crate requires `tilecount` and `columns`, which old files lack, and preallocates by `tilecount`.
/// We need neither.
fn without_counts(text: &str) -> String {
    let text = text.replace(" tilecount=", " unusedcount=").replace(" columns=", " unusedcolumns=");
    text.replace("<tileset ", "<tileset tilecount=\"0\" columns=\"0\" ")
}

pub fn read(text: &str, path: &Path, files: &SharedFiles, diagnostics: &mut Diagnostics) -> Result<TileMap> {
    let place = Place::file(path);
    let budget = Budget::for_file(text.len() as u64);
    let header = Header::read(text, &place)?;
    header.check_shape(&place)?;
    header.check_size(&budget, &place)?;
    let companions = Companions { files: &**files, folder: folder_of(path), external_paths: RefCell::default() };
    let read_error = RefCell::new(None);
    let reader = |wanted: &Path| {
        let text = if wanted == path {
            text.to_owned()
        } else {
            let bytes = companions.read(wanted).inspect_err(|problem| {
                read_error.replace(Some(format!("it needs {}: {}", wanted.display(), problem.cause())));
            })?;
            String::from_utf8_lossy(&bytes).into_owned()
        };
        Ok::<_, Problem>(Cursor::new(without_counts(&text)))
    };
    let map = guarded(|| tiled::Loader::with_reader(reader).load_tmx_map(path));
    let map = map.map_err(|error| match read_error.take() {
        Some(cause) => place.wrong(cause, "keep its tile sets and their pictures with it"),
        None => place.wrong(format!("cannot read the map: {error}"), "save it again from Tiled"),
    })?;
    let canvas = paint(&map, &companions, budget, &place, diagnostics)?;
    for external in companions.external_paths.take() {
        diagnostics.note(format!("the map uses {}, which is outside its folder", external.display()));
    }
    let whole = Picture::from_rgba(canvas.width() as usize, canvas.height() as usize, &canvas, None);
    cut(&whole, map.tile_width as usize, &blocked_cells(&map), &place)
}

/// Identical tiles share one texture.
fn cut(whole: &Picture, size: usize, is_blocked: &[bool], place: &Place) -> Result<TileMap> {
    let width = whole.width() / size;
    let mut map = TileMap { width, cells: vec![], textures: vec![] };
    let mut numbers = HashMap::new();
    for (index, &is_blocked) in is_blocked.iter().enumerate() {
        let tile = whole.cropped((index % width * size, index / width * size), size, size);
        let number = *numbers.entry(tile).or_insert_with_key(|tile| {
            if tile.pixels().iter().all(Option::is_none) {
                return 0;
            }
            map.textures.push(tile.clone());
            map.textures.len()
        });
        map.cells.push((number, !is_blocked));
    }
    let count = map.textures.len();
    if count == 0 {
        return Err(place.wrong("the map is empty", "draw on a visible tile layer"));
    }
    if count > limits::TEXTURES || count * size * size > limits::TEXTURE_CELLS {
        let limit = format!("{} pixels", limits::TEXTURE_CELLS);
        return Err(place.too_large("the number of different tiles", limit, "split the map in Tiled"));
    }
    Ok(map)
}
