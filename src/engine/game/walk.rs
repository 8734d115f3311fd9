//! The rules of a compiled walk: whole steps, doors that open at once, and nothing else moves.
//!
//! In a first-person level, lengths are whole numbers of 1/[`CELL`] cell.

use super::relief::Relief;
use crate::engine::calc::{Calc, Number, Truth};

pub const CELL: i64 = 4096;

/// Converts cells to fixed point.
pub fn in_steps(cells: f64) -> i64 {
    (cells * CELL as f64).round() as i64
}

pub fn in_cells(steps: i64) -> f64 {
    steps as f64 / CELL as f64
}

/// The position after a step on a grid. The player is a square that moves along *x* and then along *y*, stopping at
/// walls. `is_solid` takes a cell.
fn slide<N: Number>(
    calc: &mut impl Calc<N>,
    mut pos: [N; 2],
    step: [N; 2],
    radius: i64,
    is_solid: impl Fn([N; 2]) -> N::Truth,
) -> [N; 2] {
    for (axis, name) in ["x", "y"].into_iter().enumerate() {
        let (from, sign) = (pos[axis], step[axis].sign());
        let is_blocked = |offset: i64| {
            let (next, beside) = (from.over(CELL) + sign, (pos[1 - axis] + offset).over(CELL));
            is_solid(if axis == 0 { [next, beside] } else { [beside, next] })
        };
        // An edge exactly on a grid line is not yet in the next cell.
        let is_stopped = is_blocked(-radius) | is_blocked(radius - 1);
        let room = ((N::from(CELL / 2) - from.modulo(CELL)) * sign + (CELL / 2 - radius)).max(0);
        let taken = is_stopped.then(room.min(step[axis].abs()) * sign, step[axis]);
        pos[axis] = calc.keep(name, from + step[axis].is(0).then(0, taken));
    }
    pos
}

/// Like [`slide`], on a grid that may have heights. Those are tested from the cell that the player's middle is in.
pub fn step_on_grid<N: Number>(
    calc: &mut impl Calc<N>,
    [pos, step]: [[N; 2]; 2],
    radius: i64,
    relief: Option<&Relief>,
    is_solid: impl Fn([N; 2]) -> N::Truth,
) -> [N; 2] {
    let Some(relief) = relief else { return slide(calc, pos, step, radius, is_solid) };
    let place_at = |pos: [N; 2]| relief.place_of(pos.map(|steps| steps.over(CELL)));
    let from = calc.keep("place", place_at(pos));
    let pos = slide(calc, pos, step, radius, |cell| is_solid(cell) | !relief.can_step(from, relief.place_of(cell)));
    if relief.arrivals.values.iter().all(|&arrival| arrival == 0) {
        return pos;
    }
    let arrival = calc.keep("teleported to", relief.teleport(from, place_at(pos)));
    let cell = [arrival.modulo(relief.width), arrival.over(relief.width)];
    [0, 1].map(|axis| calc.keep(["x", "y"][axis], arrival.is(0).then(pos[axis], cell[axis] * CELL - CELL / 2)))
}

/// The grid cells whose doors `use` opens. In formulas, testing two cells is cheaper than casting a ray.
pub fn cells_in_reach<N: Number>(pos: [N; 2], half_step: [N; 2]) -> [[N; 2]; 2] {
    [1, 2].map(|steps| [0, 1].map(|axis| (pos[axis] + half_step[axis] * steps).over(CELL)))
}

/// The position after a step among segments, which is taken whole or not at all. `is_touching` tests the step's
/// midpoint and end, in half units.
pub fn step_whole<N: Number>(
    calc: &mut impl Calc<N>,
    pos: [N; 2],
    step: [N; 2],
    is_touching: impl Fn([N; 2]) -> N::Truth,
) -> [N; 2] {
    let touches_at = |halves: i64| is_touching([0, 1].map(|axis| pos[axis] * 2 + step[axis] * halves));
    let stays = (step[0].is(0) & step[1].is(0)) | touches_at(1) | touches_at(2);
    let goes = calc.keep("goes", stays.then(0, 1));
    [0, 1].map(|axis| calc.keep(["x", "y"][axis], pos[axis] + step[axis] * goes))
}

/// Collision queries for a tile world.
pub trait TileGround<N: Number> {
    /// Formulas use the result only for tiles on the map. The engine may pass any tile.
    fn is_walkable(&self, tile: [N; 2]) -> N::Truth;
    /// Whether a tile's square at this pixel overlaps a solid sprite.
    fn has_solid_at(&self, pos: [N; 2]) -> N::Truth;
}

/// Whether a body can stand at pixel `pos` on a map of `tiles`, each `size` pixels a side. With no `ground` (a free
/// camera), anywhere on the map will do.
pub fn can_stand<N: Number>(pos: [N; 2], size: i64, tiles: [i64; 2], ground: Option<&impl TileGround<N>>) -> N::Truth {
    let [x, y] = pos.map(|pixel| (pixel + size / 2).over(size));
    let is_on_map = x.at_least(0) & y.at_least(0) & x.below(tiles[0]) & y.below(tiles[1]);
    match ground {
        Some(ground) => is_on_map & ground.is_walkable([x, y]) & !ground.has_solid_at(pos),
        None => is_on_map,
    }
}
