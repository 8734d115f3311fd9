//! Sprites among steps and ledges, and the panes between them.

use glam::DVec2;

use super::super::sprites::{Extent, Sprite};
use super::column::Behind;
use super::paint::{Cells, Painter};
use crate::pixel::{Frame, slot};

pub struct Figure {
    pub pos: DVec2,
    /// The height of its picture's bottom edge.
    pub foot: f64,
    pub sprite: usize,
    /// That of its room.
    pub light: Option<f64>,
}

/// Draws far to near. Gives how many showed.
#[inline(always)]
pub fn draw(
    frame: &mut Frame,
    figures: impl Iterator<Item = Figure>,
    sprites: &[Sprite],
    behind: &mut Behind,
    painter: &Painter<'_>,
    xray: bool,
) -> usize {
    let (width, height) = (frame.width(), frame.height());
    let farthest =
        behind.columns.iter().map(|[stretches, _]| behind.stretches[stretches.end - 1].depth).fold(0.0, f64::max);
    let projected = figures.filter_map(|figure| Some((painter.camera.project(figure.pos)?, figure)));
    let mut ahead: Vec<_> = projected.filter(|((depth, _), _)| xray || *depth < farthest).collect();
    // Of two at one depth, the earlier is in front.
    ahead.sort_by(|((a, _), _), ((b, _), _)| a.total_cmp(b));
    let (mut drawn, mut texel_rows) = (0, vec![]);
    for ((depth, middle), figure) in ahead.into_iter().rev() {
        let (sprite, scale) = (&sprites[figure.sprite], painter.scale(depth));
        let (side, size) = (sprite.picture.width(), scale.rows * sprite.size);
        let across = Extent::new(middle - size / 2.0, size, side);
        let down = Extent::new(scale.place(figure.foot) - size, size, side);
        let rows = down.cells(&sprite.painted_rows, height as f64);
        let table = &painter.skins.tables[slot(painter.table(figure.light, scale, None))];
        let mut shows = false;
        // For each row, where its texels start. It waits for a column that shows, since most sprites are hidden.
        texel_rows.clear();
        for x in across.cells(&sprite.painted_columns, width as f64) {
            let column = &mut Cells { pixels: &mut frame.pixels_mut()[x as usize..], width };
            let stretches = &behind.stretches[behind.columns[x as usize][0].clone()];
            let (top, end) = match stretches.iter().find(|stretch| depth < stretch.depth) {
                _ if xray => (0, height),
                Some(at) => (at.open.start.max(scale.row(at.span.ceiling)), at.open.end.min(scale.row(at.span.floor))),
                None => continue,
            };
            draw_panes(column, x as usize, if xray { 0.0 } else { depth }, behind, painter);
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
        draw_panes(&mut Cells { pixels: &mut frame.pixels_mut()[x..], width }, x, 0.0, behind, painter);
    }
    drawn
}

/// Those of a column that are beyond a depth, and not yet drawn.
#[inline(always)]
fn draw_panes(column: &mut Cells<'_>, x: usize, depth: f64, behind: &mut Behind, painter: &Painter<'_>) {
    let waiting = &mut behind.columns[x][1];
    while let Some(pane) = behind.panes[waiting.clone()].last().filter(|pane| pane.depth > depth) {
        painter.pane(column, pane.rows.clone(), pane.strip);
        waiting.end -= 1;
    }
}
