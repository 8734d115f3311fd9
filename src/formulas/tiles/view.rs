//! Where the camera is, and which tile each column and row of the screen shows.

use super::art::Art;
use super::codes::RING;
use super::walk::Walk;
use crate::book::At;
use crate::engine::tiles::{Tiles, WAYS};
use crate::formulas::expr::{Num, Range, num, per_axis};
use crate::formulas::worksheet::{FormulaSheet, Record, TOP};
use crate::pixel::Size;

/// The player is in front of the ground and of the sprites.
const PLAYER_LAYER: f64 = 2.0;

pub struct View {
    pub pages: [FormulaSheet; 3],
    /// The player's picture, with a transparent ring round it.
    pub player: Range<f64>,
    pub across: Vec<ScreenLine>,
    pub down: Vec<ScreenLine>,
}

/// A column or a row of the screen. Each number counts from 1.
pub struct ScreenLine {
    /// On the maps of `Codes`.
    pub tile: Num,
    pub in_tile: Num,
    pub in_player: Num,
}

impl View {
    pub fn new(tiles: &Tiles, size: Size, art: &Art, walk: &Walk) -> Self {
        let mut page = FormulaSheet::new(
            "View",
            "Where the player and the camera are, and the player's picture with a transparent ring round it.",
        );
        let pos = page.named_xy("player", walk.pos.clone());
        let player = player_picture(&mut page, tiles, art, &walk.facing);
        let screen = [size.width(), size.height()];
        let camera = page.named_xy("camera", per_axis(|axis| camera(tiles, axis, &pos[axis], screen[axis])));
        let line = |mut record: Record<'_>, axis: usize, index: usize| {
            let side = art.layout.size;
            let ringed_tiles = tiles.map().tiles()[axis] as usize + 2 * RING;
            let pixel = record.put("pixel", &camera[axis] + index);
            ScreenLine {
                tile: record.put("tile", ((&pixel / side).int() + (RING + 1)).clamp(1.0, ringed_tiles)),
                in_tile: record.put("in the tile", pixel.modulo(side) + 1.0),
                in_player: record.put("in the player", (&pixel - &pos[axis] + 2.0).clamp(1.0, side + 2)),
            }
        };
        let mut columns =
            FormulaSheet::new("Columns", "For each column of the screen: its tile, and its place in that.");
        let mut rows = FormulaSheet::new("Rows", "For each row of the screen: its tile, and its place in that.");
        let across = (0..size.width()).map(|x| line(columns.column(x), 0, x)).collect();
        let down = (0..size.height()).map(|y| line(rows.row(y), 1, y)).collect();
        Self { pages: [page, columns, rows], player, across, down }
    }
}

fn player_picture(page: &mut FormulaSheet, tiles: &Tiles, art: &Art, facing: &Num) -> Range<f64> {
    let poses: Vec<f64> = (0..WAYS.len()).map(|facing| tiles.world.pose(facing) as f64).collect();
    let poses = page.list("poses", 3, &poses);
    let texture = page.named("texture", poses.nth(facing));
    let rows_above = page.named("rows above it", art.rows_above(&texture));
    let columns_before = page.named("columns before it", art.columns_before(&texture));
    let side = art.layout.size;
    page.block("player", At::new(TOP, 5), (side + 2, side + 2), |x, y| {
        let is_inside_ring = (1..=side).contains(&x) && (1..=side).contains(&y);
        if is_inside_ring { art.raised(&rows_above + y, &columns_before + x, PLAYER_LAYER) } else { num(0.0) }
    })
}

/// The first pixel on the screen along an axis, where the screen has so many `cells`.
fn camera(tiles: &Tiles, axis: usize, player: &Num, cells: usize) -> Num {
    let world = &tiles.world;
    if let Some(fixed) = world.camera {
        return num(fixed[axis] as f64);
    }
    let margin = if world.player.is_some() { cells as i64 / 2 - world.size / 2 } else { 0 };
    let farthest = tiles.map().tiles()[axis] * world.size - cells as i64;
    (player - margin as f64).min(farthest as f64).max(0.0)
}
