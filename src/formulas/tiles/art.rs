//! The textures, laid out as on `TEXTURES`.

use crate::book::{At, Rect};
use crate::engine::tiles::Tiles;
use crate::formulas::expr::{Num, Range};
use crate::formulas::worksheet::{Anchor, FormulaSheet};
use crate::templates::sheets::{TextureGrid, texture_style};

/// What is drawn in front has this much more added to its colour, so that the largest number wins.
pub const LAYER: f64 = 64.0;

pub struct Art {
    pub page: FormulaSheet,
    pub layout: TextureGrid,
    pub range: Rect,
    /// The range, and a row of blank textures under it.
    pub cells: Range<f64>,
    /// How many textures the sheet has room for.
    pub room: usize,
}

impl Art {
    pub fn new(tiles: &Tiles) -> Self {
        let mut page = FormulaSheet::new("Art", "");
        let textures = &tiles.world.textures[1..];
        let size = tiles.world.size as usize;
        let layout = TextureGrid { size, per_row: tiles.world.textures_per_row };
        let range = layout.range(textures.len());
        page.format(range, texture_style());
        for (index, texture) in textures.iter().enumerate() {
            let Some(texture) = texture else { continue };
            let corner = At::default().plus(index / layout.per_row * size, index % layout.per_row * size);
            for (at, &colour) in Rect::sized(corner, size, size).places().zip(texture.pixels()) {
                if colour != 0 {
                    page.set(at, f64::from(colour));
                }
            }
        }
        let cells = page.numbers(Rect { last: range.last.plus(size, 0), ..range }, Anchor::Both);
        Self { page, layout, range, cells, room: range.area() / (size * size) }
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

    /// A cell of the art, raised to a layer unless it is transparent. `MAX` of a reference ignores text.
    pub fn raised(&self, row: Num, col: Num, layer: f64) -> Num {
        let colour = self.cells.at(row, col).max(0.0);
        colour.above(0.0).then(&colour + layer * LAYER, 0.0).or_on_error(0.0)
    }
}
