//! The textures of a tile world, and the pictures of its sprites that are made from them.

use crate::book::{At, Rect};
use crate::engine::tiles::World;
use crate::expr::{Num, Range, largest, num};
use crate::formulas::worksheet::{Anchor, FormulaSheet, TOP};
use crate::schema::TextureGrid;
use crate::templates::sheets::texture_style;

/// Each layer adds this to its colours, so that `MAX` picks the front one.
pub const LAYER: f64 = 64.0;

pub struct Art {
    pub sheet: FormulaSheet,
    pub layout: TextureGrid,
    pub range: Rect,
    /// The range, and a row of blank textures under it.
    pub cells: Range<f64>,
    /// How many textures the sheet has room for.
    pub room: usize,
    pub is_editable: bool,
    /// Each distinct tile of sprites, with its layer. They are stacked vertically, after a blank tile.
    overlays: Vec<(u8, Vec<PlacedTexture>)>,
}

/// A texture, and how far its corner is from that of a tile.
pub type PlacedTexture = (usize, [i64; 2]);

impl Art {
    /// Editable art is laid out as on `TEXTURES`. Other art is one texture wide, which saves a look-up per pixel.
    pub fn new(world: &World, is_editable: bool) -> Self {
        let mut sheet = FormulaSheet::new("Art", "");
        let (textures, size) = (&world.textures[1..], world.size as usize);
        let layout = TextureGrid { size, per_row: if is_editable { world.textures_per_row } else { 1 } };
        let range = layout.range(textures.len());
        sheet.format(range, texture_style());
        for (index, texture) in textures.iter().enumerate() {
            let Some(texture) = texture else { continue };
            let corner = layout.corner(index + 1);
            for (at, &colour) in Rect::sized(corner, size, size).places().zip(texture.pixels()) {
                if colour != 0 {
                    sheet.set(at, f64::from(colour));
                }
            }
        }
        let cells = sheet.numbers(Rect { last: range.last.plus(size, 0), ..range }, Anchor::Both);
        Self { sheet, layout, range, cells, room: range.area() / (size * size), is_editable, overlays: vec![] }
    }

    /// The rows above a texture's first cell.
    pub fn rows_above(&self, texture: &Num) -> Num {
        (self.index(texture) / self.layout.per_row).int() * self.layout.size
    }

    pub fn columns_before(&self, texture: &Num) -> Num {
        self.index(texture).modulo(self.layout.per_row) * self.layout.size
    }

    /// Texture 0 is a blank one past the last.
    fn index(&self, texture: &Num) -> Num {
        texture.is(0.0).then(self.room, texture - 1.0)
    }

    /// A pixel's colour plus its layer offset, or 0 if it is transparent. `MAX` of a reference ignores text.
    pub fn raised(&self, row: Num, col: Num, layer: f64) -> Num {
        let colour = self.cells.at(row, col).max(0.0);
        colour.above(0.0).then(&colour + layer * LAYER, 0.0).if_error(0.0)
    }

    /// Adds a tile of `sprites`, from back to front. Returns its row offset on `Figures`.
    pub fn add_overlay(&mut self, layer: u8, sprites: impl IntoIterator<Item = PlacedTexture>) -> f64 {
        let overlay = (layer, sprites.into_iter().filter(|&(texture, _)| texture > 0).collect::<Vec<_>>());
        if overlay.1.is_empty() {
            return 0.0;
        }
        let index = self.overlays.iter().position(|known| *known == overlay).unwrap_or(self.overlays.len());
        if index == self.overlays.len() {
            self.overlays.push(overlay);
        }
        ((index + 1) * self.layout.size) as f64
    }

    pub fn write_overlays(&self, sheet: &mut FormulaSheet) -> Range<f64> {
        let size = self.layout.size;
        sheet.block("sprites", At::new(TOP, 0), (size, size * (self.overlays.len() + 1)), |x, row| {
            let Some(index) = (row / size).checked_sub(1) else { return num(0.0) };
            let (layer, sprites) = &self.overlays[index];
            let colour = self.overlay_pixel(f64::from(*layer), sprites, [x as i64, (row % size) as i64]);
            if self.is_editable { colour } else { num(colour.value) }
        })
    }

    fn overlay_pixel(&self, layer: f64, sprites: &[PlacedTexture], [x, y]: [i64; 2]) -> Num {
        let side = 0..self.layout.size as i64;
        let covering =
            sprites.iter().filter(|(_, [left, top])| side.contains(&(x - left)) && side.contains(&(y - top)));
        let colour = |(&(texture, [left, top]), depth): (&PlacedTexture, u32)| {
            let at = self.layout.corner(texture).plus((y - top) as usize + 1, (x - left) as usize + 1);
            self.raised(num(f64::from(at.row)), num(f64::from(at.col)), layer + f64::from(depth))
        };
        match &covering.zip(0..).map(colour).collect::<Vec<_>>()[..] {
            [] => num(0.0),
            [only] => only.clone(),
            all => largest(all).above(0.0).then(largest(all).modulo(LAYER) + layer * LAYER, 0.0),
        }
    }
}
