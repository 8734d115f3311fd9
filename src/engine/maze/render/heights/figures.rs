//! Sprites among steps and ledges, and the panes between them.

use glam::DVec2;

use super::super::sprites::{Extent, Sprite};
use super::column::Behind;
use super::paint::Painter;
use crate::pixel::slot;

pub struct Figure {
    pub pos: DVec2,
    /// The height of its picture's bottom edge.
    pub foot: f64,
    pub sprite: usize,
    /// That of its room.
    pub light: Option<f64>,
}

/// Draws far to near, on a frame that is stored column by column. Gives how many showed.
#[inline(always)]
pub fn draw(
    columns: &mut [u8],
    figures: impl Iterator<Item = Figure>,
    sprites: &[Sprite],
    behind: &mut Behind,
    painter: &Painter<'_>,
    xray: bool,
) -> usize {
    let width = behind.columns.len();
    let height = columns.len() / width;
    let farthest =
        behind.columns.iter().map(|[stretches, _]| behind.stretches[stretches.end - 1].depth).fold(0.0, f64::max);
    let projected = figures.filter_map(|figure| Some((painter.camera.project(figure.pos)?, figure)));
    let mut ahead: Vec<_> = projected.filter(|((depth, _), _)| xray || *depth < farthest).collect();
    // Of two at one depth, the earlier is in front.
    ahead.sort_by(|((a, _), _), ((b, _), _)| a.total_cmp(b));
    let mut drawn = 0;
    for ((depth, middle), figure) in ahead.into_iter().rev() {
        let (sprite, scale) = (&sprites[figure.sprite], painter.scale(depth));
        let (side, size) = (sprite.picture.width(), scale.rows * sprite.size);
        let across = Extent::new(middle - size / 2.0, size, side);
        let down = Extent::new(scale.place(figure.foot) - size, size, side);
        let rows = down.cells(&sprite.painted_rows, height as f64);
        let table = &painter.skins.tables[slot(painter.table(figure.light, scale, None))];
        let mut shows = false;
        for x in across.cells(&sprite.painted_columns, width as f64) {
            let column = &mut columns[x as usize * height..][..height];
            let stretches = &behind.stretches[behind.columns[x as usize][0].clone()];
            let (top, end) = match stretches.iter().find(|stretch| depth < stretch.depth) {
                _ if xray => (0, height),
                Some(at) => (at.open.start.max(scale.row(at.span.ceiling)), at.open.end.min(scale.row(at.span.floor))),
                None => continue,
            };
            draw_panes(column, x as usize, if xray { 0.0 } else { depth }, behind, painter);
            let texels = &sprite.picture.pixels()[across.texel_at(x)..];
            for y in rows.start.max(top as i32)..rows.end.min(end as i32) {
                let colour = table[slot(texels[down.texel_at(y) * side])];
                column[y as usize] = std::hint::select_unpredictable(colour == 0, column[y as usize], colour);
                shows = true;
            }
        }
        drawn += usize::from(shows);
    }
    for (x, column) in columns.chunks_exact_mut(height).enumerate() {
        draw_panes(column, x, 0.0, behind, painter);
    }
    drawn
}

/// Those of a column that are beyond a depth, and not yet drawn.
#[inline(always)]
fn draw_panes(column: &mut [u8], x: usize, depth: f64, behind: &mut Behind, painter: &Painter<'_>) {
    let waiting = &mut behind.columns[x][1];
    while let Some(pane) = behind.panes[waiting.clone()].last().filter(|pane| pane.depth > depth) {
        painter.pane(column, pane.rows.clone(), pane.strip);
        waiting.end -= 1;
    }
}
