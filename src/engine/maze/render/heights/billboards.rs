//! Sprites in a level with heights, interleaved with see-through walls.

use glam::DVec2;

use super::super::sprites::{Extent, Sprite};
use super::columns::{Column, Columns, Stretch};
use super::paint::{FrameColumn, Painter};
use crate::pixel::{Frame, slot};

pub struct Billboard {
    pub pos: DVec2,
    /// The height of its picture's bottom edge.
    pub foot: f64,
    pub sprite: usize,
    /// The light of the sprite's room.
    pub light: Option<f64>,
}

/// Draws back to front. Returns how many sprites were visible.
#[inline(always)]
pub fn draw(
    frame: &mut Frame,
    billboards: impl Iterator<Item = Billboard>,
    sprites: &[Sprite],
    columns: &mut Columns<'_>,
    painter: &Painter<'_>,
    xray: bool,
) -> usize {
    let (width, height) = (frame.width(), frame.height());
    let last_stretch = |column: &Column| columns.stretches.get(column.stretch as usize);
    let farthest = columns.list.iter().filter_map(last_stretch).map(|stretch| stretch.depth).fold(0.0, f64::max);
    let projected = billboards.filter_map(|billboard| Some((painter.camera.project(billboard.pos)?, billboard)));
    let mut ahead: Vec<_> = projected.filter(|((depth, _), _)| xray || *depth < farthest).collect();
    // At equal depth, the earlier sprite is in front.
    ahead.sort_by(|((a, _), _), ((b, _), _)| a.total_cmp(b));
    let (mut drawn, mut texel_rows) = (0, vec![]);
    for ((depth, middle), billboard) in ahead.into_iter().rev() {
        let (sprite, scale) = (&sprites[billboard.sprite], painter.scale(depth));
        let (side, size) = (sprite.picture.width(), scale.rows * sprite.size);
        let across = Extent::new(middle - size / 2.0, size, side);
        let down = Extent::new(scale.place(billboard.foot) - size, size, side);
        let rows = down.cells(&sprite.painted_rows, height as f64);
        let table = &painter.skins.tables[slot(painter.table(billboard.light, scale, None))];
        let mut shows = false;
        // Each row's texel offset. Filled at the first visible column, since most sprites are hidden.
        texel_rows.clear();
        for x in across.cells(&sprite.painted_columns, width as f64) {
            let (top, end) = match stretch_at(columns, x as usize, depth) {
                _ if xray => (0, height),
                Some(Stretch { open: [top, end], span, .. }) => {
                    ((*top as usize).max(scale.row(span.ceiling)), (*end as usize).min(scale.row(span.floor)))
                }
                None => continue,
            };
            let column = &mut FrameColumn::of(frame, x as usize);
            draw_masked(column, x as usize, if xray { 0.0 } else { depth }, columns, painter);
            let shown = rows.start.max(top as i32)..rows.end.min(end as i32);
            if shown.is_empty() {
                continue;
            }
            if !std::mem::replace(&mut shows, true) {
                texel_rows.extend(rows.clone().map(|y| down.texel_at(y) * side));
            }
            let (texels, mut put) =
                (&sprite.picture.pixels()[across.texel_at(x)..], column.brush(shown.start as usize, true));
            for &start in &texel_rows[(shown.start - rows.start) as usize..][..shown.len()] {
                put(table[slot(texels[start])]);
            }
        }
        drawn += usize::from(shows);
    }
    for x in 0..width {
        draw_masked(&mut FrameColumn::of(frame, x), x, 0.0, columns, painter);
    }
    drawn
}

/// The stretch of column `x` that contains `depth`. None if the ray ends sooner.
#[inline(always)]
fn stretch_at<'a>(columns: &'a Columns<'_>, x: usize, depth: f64) -> Option<&'a Stretch> {
    let farthest = columns.stretches.get(columns.list[x].stretch as usize);
    let to_near = std::iter::successors(farthest, |stretch| columns.stretches.get(stretch.nearer as usize));
    to_near.take_while(|stretch| depth < stretch.depth).last()
}

/// Draws a column's remaining masked strips that are beyond `depth`.
#[inline(always)]
fn draw_masked(cells: &mut FrameColumn<'_>, x: usize, depth: f64, columns: &mut Columns<'_>, painter: &Painter<'_>) {
    let farthest = &mut columns.list[x].masked;
    while let Some(masked) = columns.masked_strips.get(*farthest as usize).filter(|masked| masked.depth > depth) {
        painter.masked(cells, masked.rows.clone(), masked.strip);
        *farthest = masked.nearer;
    }
}
