//! Checking a map, and cutting its picture into tiles.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;

use tiled::Orientation;

use super::companions::Companions;
use super::painter::{paint, unsupported};
use crate::book::{Allowance, xml};
use crate::files::{SharedFiles, folder_of};
use crate::guard::guarded;
use crate::limits;
use crate::pixel::Picture;
use crate::problem::{Findings, Place, Problem, Result};

/// The largest texture that a workbook can hold, in pixels a side.
const LARGEST_TILE: usize = 256;
/// A sheet has 16,384 columns, and the map's key needs some.
const MOST_TILES_ACROSS: usize = 16_000;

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

/// Judges the map by its own words, before a reader spends memory on what they claim.
fn check_header(text: &str, place: &Place) -> Result<()> {
    let document = xml::parse(text, place)?;
    let mut sized = document.descendants().filter(|node| ["map", "layer"].contains(&node.tag_name().name()));
    let side = |node, name| xml::parsed::<usize>(node, name).unwrap_or(1);
    let tile = side(document.root_element(), "tilewidth");
    let is_too_large = |node| {
        let pixels = side(node, "width").saturating_mul(side(node, "height")).saturating_mul(tile * tile);
        pixels > limits::CELLS || side(node, "width") > MOST_TILES_ACROSS
    };
    if tile > LARGEST_TILE || sized.any(is_too_large) {
        let limit = format!("{} pixels, in tiles of up to {LARGEST_TILE}", limits::CELLS);
        return Err(place.too_large("the size of the map", limit, "split the map in Tiled"));
    }
    let tiles = |node| side(node, "width").saturating_mul(side(node, "height")) as u64;
    let layers = document.descendants().filter(|node| node.has_tag_name("layer"));
    let in_layers = layers.map(tiles).fold(0, u64::saturating_add);
    let allowance = Allowance::for_file(text.len());
    allowance
        .check(tiles(document.root_element()), limits::MAP_TILES_PER_BYTE, "tiles")
        .and_then(|()| allowance.check(in_layers, limits::IMPLIED_CELLS_PER_BYTE, "tiles"))
        .map_err(|excess| excess.at(place, "the size of the map and its layers", "split the map in Tiled"))?;
    if document.descendants().any(|node| xml::attribute(node, "compression") == Some("zstd")) {
        let help = "set the tile layer format to CSV in the map's properties";
        return Err(place.wrong("the layers are packed with zstd, which we do not read", help));
    }
    Ok(())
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
    check_shape(&map, &place)?;
    let (canvas, is_blocked) = paint(&map, &companions, Allowance::for_file(text.len()), &place, findings)?;
    for outsider in companions.outsiders.take() {
        findings.note(format!("the map uses {}, which is outside its folder", outsider.display()));
    }
    let whole = Picture::from_rgba(canvas.width() as usize, canvas.height() as usize, &canvas);
    cut(&whole, map.tile_width as usize, &is_blocked, &place)
}

fn check_shape(map: &tiled::Map, place: &Place) -> Result<()> {
    if map.orientation != Orientation::Orthogonal {
        let orientation = format!("{:?}", map.orientation).to_lowercase();
        return Err(unsupported(place, format!("this map is {orientation}"), "use an orthogonal map"));
    }
    if map.infinite() {
        return Err(unsupported(place, "this is an infinite map", "turn off Infinite in the map's properties"));
    }
    if map.tile_width != map.tile_height || [map.tile_width, map.width, map.height].contains(&0) {
        return Err(unsupported(place, "this map's tiles are not square", "use tiles as wide as they are high"));
    }
    Ok(())
}

/// Tiles that look alike become one texture.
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
