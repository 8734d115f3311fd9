//! For each tile that has sprites on it, a picture of them.

use std::collections::BTreeMap;

use super::art::{Art, LAYER};
use super::codes::Codes;
use crate::book::At;
use crate::engine::tiles::{Sprite, Tiles};
use crate::formulas::expr::{Num, Range, largest, num};
use crate::formulas::worksheet::{FormulaSheet, TOP};

pub struct Overlay {
    pub page: FormulaSheet,
    /// One under another, after a blank one.
    pub pictures: Range<f64>,
    /// For every tile, the rows above its picture.
    pub rows_above: Range<f64>,
}

impl Overlay {
    pub fn new(tiles: &Tiles, art: &Art, codes: &mut Codes) -> Self {
        let mut page =
            FormulaSheet::new("Overlay", "A blank tile, and then a picture of the sprites on each tile that has any.");
        let listed: Vec<([i64; 2], Vec<&Sprite>)> = sprites_by_tile(tiles).into_iter().collect();
        let size = art.layout.size;
        let pictures = page.block("sprites", At::new(TOP, 0), (size, size * (listed.len() + 1)), |across, row| {
            let Some(index) = (row / size).checked_sub(1) else { return num(0.0) };
            let ([tile_y, tile_x], sprites) = &listed[index];
            let x = tile_x * size as i64 + across as i64;
            let y = tile_y * size as i64 + (row % size) as i64;
            pixel(art, sprites, x, y)
        });
        let rows_above = codes.add_map("rows above its sprites on Overlay", |x, y| {
            let index = listed.binary_search_by_key(&[y, x], |(tile, _)| *tile);
            num(index.map_or(0, |index| (index + 1) * size))
        });
        Self { page, pictures, rows_above }
    }
}

/// What some sprites show at a pixel of the world, raised by one layer.
fn pixel(art: &Art, sprites: &[&Sprite], x: i64, y: i64) -> Num {
    let side = 0..art.layout.size as i64;
    let mut layers = vec![];
    for (sprite, layer) in sprites.iter().zip(1..) {
        let (across, down) = (x - sprite.pos[0], y - sprite.pos[1]);
        if side.contains(&across) && side.contains(&down) {
            let texture = num(sprite.texture);
            let row = art.rows_above(&texture).value + 1.0 + down as f64;
            let col = art.columns_before(&texture).value + 1.0 + across as f64;
            layers.push(art.raised(num(row), num(col), f64::from(layer)));
        }
    }
    match &layers[..] {
        [] => num(0.0),
        [only] if sprites.len() == 1 => only.clone(),
        layers => largest(layers).above(0.0).then(largest(layers).modulo(LAYER) + LAYER, 0.0),
    }
}

/// The sprites that overlap each tile, by row and column, in the order that they are drawn.
pub fn sprites_by_tile(tiles: &Tiles) -> BTreeMap<[i64; 2], Vec<&Sprite>> {
    let size = tiles.world.size;
    let mut found = BTreeMap::<_, Vec<_>>::new();
    let [width, height] = tiles.map().tiles();
    // One ring of tiles past the map is kept, for sprites that hang over its edge.
    let span = |from: i64, count: i64| from.div_euclid(size).max(-1)..=(from + size - 1).div_euclid(size).min(count);
    for sprite in tiles.map().sprites.iter().filter(|sprite| sprite.texture > 0) {
        for y in span(sprite.pos[1], height) {
            for x in span(sprite.pos[0], width) {
                found.entry([y, x]).or_default().push(sprite);
            }
        }
    }
    found
}
