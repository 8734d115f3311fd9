//! The picture of a tile world, for a walk and a game alike: the ground, layers of sprites, and the player.

use super::art::{Art, LAYER};
use crate::book::{At, Rect};
use crate::engine::tiles::{WAYS, World};
use crate::expr::{Num, Range, largest, num, per_axis};
use crate::formulas::worksheet::{Anchor, FormulaSheet, Record, TOP};
use crate::pixel::Size;

/// In front of things and enemies.
const PLAYER_LAYER: f64 = 3.0;

pub struct Player {
    /// In pixels.
    pub pos: [Num; 2],
    /// Which of [`WAYS`], from 0.
    pub facing: Num,
    /// The size of the current map, in tiles.
    pub map_size: [Num; 2],
}

/// A number for each tile in view, as a range and as its cells in reading order.
pub struct PerTile {
    range: Range<f64>,
    pub cells: Vec<Num>,
}

pub struct View {
    sheet: FormulaSheet,
    size: Size,
    side: usize,
    pos: [Num; 2],
    camera: [Num; 2],
    first_tile: [Num; 2],
    tile_counts: [usize; 2],
    /// The player's sprite, with a transparent border.
    player: Range<f64>,
    next_block: At,
}

/// A column or a row of the screen. Each number is 1-based.
struct ScreenLine {
    /// Among the tiles in view.
    tile: Num,
    in_tile: Num,
    in_player: Num,
}

impl View {
    pub fn new(world: &World, art: &Art, size: Size, player: Player) -> Self {
        let about = "The camera, the player's picture, and for each tile in view where its pictures are.";
        let mut sheet = FormulaSheet::new("View", about);
        let (side, screen) = (art.layout.size, [size.width(), size.height()]);
        let pos = sheet.named_xy("player", player.pos);
        let camera = per_axis(|axis| {
            let margin = if world.player.is_some() { screen[axis] as i64 / 2 - world.size / 2 } else { 0 };
            let hidden = &player.map_size[axis] * side - screen[axis];
            let least = if world.backdrop.is_some() { (&hidden / 2.0).int().min(0.0) } else { num(0.0) };
            let following = (&pos[axis] - margin as f64).min(hidden).max(least);
            world.camera.map_or(following, |fixed| num(fixed[axis] as f64))
        });
        let camera = sheet.named_xy("camera", camera);
        let first_tile = sheet.named_xy("first tile", per_axis(|axis| (&camera[axis] / side).int()));

        let poses = sheet.list("poses", 3, (0..WAYS.len()).map(|way| world.pose(way) as f64));
        let texture = sheet.named("texture", poses.nth(player.facing + 1.0));
        let rows_above = sheet.named("rows above it", art.rows_above(&texture));
        let columns_before = sheet.named("columns before it", art.columns_before(&texture));
        let player = sheet.block("player", At::new(TOP, 5), (side + 2, side + 2), |x, y| {
            let is_inside_ring = (1..=side).contains(&x) && (1..=side).contains(&y);
            if is_inside_ring { art.raised(&rows_above + y, &columns_before + x, PLAYER_LAYER) } else { num(0.0) }
        });
        let (tile_counts, next_block) =
            (screen.map(|cells| cells.div_ceil(side) + 1), At::new(TOP, 5).plus(side + 4, 0));
        Self { sheet, size, side, pos, camera, first_tile, tile_counts, player, next_block }
    }

    /// `cell` is given each tile's number in reading order, and its column and row on the map.
    pub fn per_tile(&mut self, label: &str, cell: impl Fn(usize, [Num; 2]) -> Num) -> PerTile {
        let ([width, height], [left, top]) = (self.tile_counts, &self.first_tile);
        let range =
            self.sheet.block(label, self.next_block, (width, height), |x, y| cell(y * width + x, [left + x, top + y]));
        let places = Rect::sized(self.next_block.plus(1, 0), width, height).places();
        self.next_block = self.next_block.plus(height + 2, 0);
        PerTile { range, cells: places.map(|at| self.sheet.number(at, Anchor::Neither)).collect() }
    }

    /// Returns the colour formula for each screen cell, and the working sheets. Each of `layers` has each tile's row
    /// offset on `Figures`, or 0.
    pub fn picture(
        mut self,
        art: &Art,
        textures: &PerTile,
        layers: Vec<PerTile>,
    ) -> (impl Fn(usize, usize) -> Num + use<>, [FormulaSheet; 4]) {
        let (side, pos) = (self.side, self.pos.clone());
        let ground_rows = self.per_tile("rows above its texture", |index, _| art.rows_above(&textures.cells[index]));
        let columns_before = |index: usize, _| art.columns_before(&textures.cells[index]);
        let ground_columns = (art.layout.per_row > 1).then(|| self.per_tile("columns before it", columns_before));
        let crowded = self.per_tile("has more than ground", |index, tile| {
            let [across, down] = per_axis(|axis| (&tile[axis] * side - &pos[axis]).abs().below(side));
            layers.iter().fold(across.and(&down).flag(), |sum, layer| sum + &layer.cells[index])
        });
        let line = |mut record: Record<'_>, axis: usize, index: usize| {
            let pixel = &self.camera[axis] + index;
            ScreenLine {
                tile: record.put("tile", (&pixel / side).int() - &self.first_tile[axis] + 1.0),
                in_tile: record.put("in the tile", pixel.modulo(side) + 1.0),
                in_player: record.put("in the player", (&pixel - &pos[axis] + 2.0).clamp(1.0, side + 2)),
            }
        };
        let mut columns =
            FormulaSheet::new("Columns", "For each column of the screen: its tile, and its place in that.");
        let mut rows = FormulaSheet::new("Rows", "For each row of the screen: its tile, and its place in that.");
        let across: Vec<ScreenLine> = (0..self.size.width()).map(|x| line(columns.column(x), 0, x)).collect();
        let down: Vec<ScreenLine> = (0..self.size.height()).map(|y| line(rows.row(y), 1, y)).collect();
        let mut overlay_sheet =
            FormulaSheet::new("Figures", "A blank tile, and then each tile of sprites that is drawn.");
        let overlays = art.write_overlays(&mut overlay_sheet);

        let (textures, is_editable, player) = (art.cells.clone(), art.is_editable, self.player);
        let colour = move |x: usize, y: usize| {
            let (across, down) = (&across[x], &down[y]);
            let of_tile = |numbers: &PerTile| numbers.range.at(&down.tile, &across.tile);
            let column =
                ground_columns.as_ref().map_or(across.in_tile.clone(), |before| of_tile(before) + &across.in_tile);
            let mut all = vec![textures.at(of_tile(&ground_rows) + &down.in_tile, column)];
            all.extend(layers.iter().map(|layer| overlays.at(of_tile(layer) + &down.in_tile, &across.in_tile)));
            all.push(player.at(&down.in_player, &across.in_player));
            let colour = of_tile(&crowded).is(0.0).then(all[0].max(0.0), largest(&all).modulo(LAYER));
            if is_editable { colour.if_error(0.0) } else { colour }
        };
        (colour, [overlay_sheet, self.sheet, columns, rows])
    }
}
