//! The art, as sheets of palette numbers.

use std::collections::BTreeSet;

use crate::book::{At, Rect};
use crate::engine::maze::Maze;
use crate::engine::maze::render::atlas::{Atlas, LIGHT_LEVELS};
use crate::engine::maze::render::camera::{Lens, NUDGE};
use crate::engine::maze::render::sprites::COMPILED_LAYERS;
use crate::expr::{Num, Range, num};
use crate::formulas::worksheet::{Anchor, FormulaSheet, TOP};
use crate::pixel::COLOURS;

/// A sprite's colour has this added for each layer that it is in front of, so that `MAX` picks the nearest.
pub const LAYER: usize = 64;

/// The columns of the table that has a row for each sprite.
#[derive(Clone, Copy)]
pub enum Shape {
    FirstRow,
    Side,
    /// The start and end of its range of opaque columns.
    PaintLeft,
    PaintEnd,
}

const SHAPES: [Shape; 4] = [Shape::FirstRow, Shape::Side, Shape::PaintLeft, Shape::PaintEnd];

pub struct Art {
    /// A row for each column of each mip level of each texture. Each row ends with its first texel again.
    texels: Range<f64>,
    /// A transparent row, and then one for each column of each sprite, with a transparent cell at either end.
    pub sprites: Range<f64>,
    /// By light level and colour, from transparent; then again for each layer of sprites.
    light: Range<f64>,
    /// `light` without the transparent colour, which saves adding 1.
    light_of_texels: Range<f64>,
    shapes: Range<f64>,
}

impl Art {
    pub fn new(maze: &Maze, used: &BTreeSet<usize>) -> (Self, [FormulaSheet; 3]) {
        let about = "The floor, the ceiling and each wall, as palette numbers: at full size, then at half, and so on. A row here is a column there.";
        let mut texel_sheet = FormulaSheet::new("Texels", about);
        let about = "Each sprite's size, and then the sprites as palette numbers. A row here is a column there.";
        let mut sprite_sheet = FormulaSheet::new("Sprites", about);
        let about = "What each colour becomes at each of 16 light levels. Then the same for each layer of sprites, raised so that the nearest wins.";
        let mut light_sheet = FormulaSheet::new("Light", about);
        let atlas = &maze.scenery.art.atlas;
        let art = Self {
            texels: write_texels(&mut texel_sheet, atlas),
            shapes: write_shapes(&mut sprite_sheet, maze, used),
            sprites: write_sprites(&mut sprite_sheet, maze, used),
            light: write_light(&mut light_sheet, atlas),
            light_of_texels: light_sheet.numbers(Rect::sized(At::new(TOP + 1, 1), COLOURS, LIGHT_LEVELS), Anchor::Both),
        };
        (art, [texel_sheet, sprite_sheet, light_sheet])
    }

    pub fn lit(&self, light_row: &Num, colour: Num) -> Num {
        self.light.at(light_row, colour + 1.0)
    }

    /// A texel's lit colour. Texels are never transparent. `row` and `col` are truncated to integers.
    pub fn lit_texel(&self, light_row: &Num, row: impl Into<Num>, col: Num) -> Num {
        self.light_of_texels.at(light_row, self.texels.at(row, col))
    }

    pub fn shape(&self, sprite: &Num, shape: Shape) -> Num {
        self.shapes.at(sprite.max(0.0) + 1.0, shape as usize + 1)
    }
}

/// The number of `Texels` rows before mip level `copy` of `texture`.
pub fn texel_row(atlas: &Atlas, texture: usize, copy: usize) -> usize {
    let sides = |count: usize| atlas.copies[..count].iter().map(|copy| copy.side()).sum::<usize>();
    texture * sides(atlas.copies.len()) + sides(copy)
}

/// The row of `Light` for something at a depth.
pub fn light_row(depth: &Num, shade: Num, lens: Lens) -> Num {
    ((depth * lens.fading + NUDGE).int() + shade).min(LIGHT_LEVELS - 1) + 1.0
}

fn write_texels(sheet: &mut FormulaSheet, atlas: &Atlas) -> Range<f64> {
    let mut strips = vec![];
    for texture in atlas.texels.chunks(atlas.texels_per_texture) {
        for copy in &atlas.copies {
            let columns = texture[copy.start as usize..].chunks(copy.side()).take(copy.side());
            strips.extend(columns.map(|column| [column, &column[..1]].concat()));
        }
    }
    write_strips(sheet, 0, strips)
}

fn write_light(sheet: &mut FormulaSheet, atlas: &Atlas) -> Range<f64> {
    let size = (COLOURS + 1, LIGHT_LEVELS * (COMPILED_LAYERS + 1));
    sheet.block("by colour, from transparent", At::new(TOP, 0), size, |colour, row| {
        let lit = usize::from(atlas.tables[row % LIGHT_LEVELS][colour]);
        num(if colour == 0 { 0 } else { lit + row / LIGHT_LEVELS * LAYER })
    })
}

fn write_shapes(sheet: &mut FormulaSheet, maze: &Maze, used: &BTreeSet<usize>) -> Range<f64> {
    /// 1-based, after the transparent row.
    const FIRST_ROW: usize = 2;
    let sprites = &maze.scenery.art.sprites;
    let side = |number: usize| if used.contains(&number) { sprites[number].picture.width() } else { 0 };
    sheet.block("first row, side, and paint", At::new(TOP, 0), (SHAPES.len(), sprites.len()), |col, number| {
        num(match SHAPES[col] {
            Shape::FirstRow => FIRST_ROW + (0..number).map(side).sum::<usize>(),
            Shape::Side => side(number).max(1),
            Shape::PaintLeft => sprites[number].painted_columns.start,
            Shape::PaintEnd => sprites[number].painted_columns.end,
        })
    })
}

fn write_sprites(sheet: &mut FormulaSheet, maze: &Maze, used: &BTreeSet<usize>) -> Range<f64> {
    let mut strips = vec![vec![]];
    for picture in used.iter().map(|&number| &maze.scenery.art.sprites[number].picture) {
        for x in 0..picture.width() {
            let texels = picture.rows().map(|row| row[x]);
            strips.push([0].into_iter().chain(texels).chain([0]).collect());
        }
    }
    write_strips(sheet, SHAPES.len() as u32 + 1, strips)
}

/// A row for each strip of palette numbers, from column `left`. Transparent cells stay blank.
pub fn write_strips(sheet: &mut FormulaSheet, left: u32, strips: Vec<Vec<u8>>) -> Range<f64> {
    let mut rect = Rect::sized(At::new(TOP, left), 2, 1);
    for (row, strip) in strips.into_iter().enumerate() {
        rect = rect.union(Rect::sized(rect.first.plus(row, 0), strip.len(), 1));
        for (col, colour) in strip.into_iter().enumerate().filter(|(_, colour)| *colour != 0) {
            sheet.set(rect.first.plus(row, col), f64::from(colour));
        }
    }
    sheet.numbers(rect, Anchor::Both)
}
