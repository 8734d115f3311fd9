//! Grid ray casting: finds the first grid line crossing that has a wall.

use super::cells::{PaddedMap, TO_INDEX};
use crate::engine::maze::geometry::NORTH_SOUTH_SHADE;
use crate::engine::maze::geometry::grid::TOUCHING;
use crate::expr::{Num, Truth, num, per_axis};
use crate::formulas::maze::level::{Camera, FAR, Hit, Ray};
use crate::formulas::worksheet::{AXES, FormulaSheet, Record};

const X: usize = 0;
const Y: usize = 1;
/// A ray whose component on an axis is below this counts as parallel to that axis's lines, to avoid dividing by 0.
const PARALLEL: f64 = 1e-9;
const DEPTH_IF_PARALLEL: f64 = 1e9;
/// A formula short-circuits at the first wall, but every cell is calculated. So a few long formulas are faster.
const LINES_PER_CELL: usize = 12;

struct GridRay<'a> {
    /// Each wall's surface, from 1.
    surfaces: &'a PaddedMap,
    from: &'a [Num; 2],
    dir: &'a [Num; 2],
    /// A tiny offset along the ray.
    nudges: [Num; 2],
}

/// The empty sheet `Rays`.
pub fn rays_sheet() -> FormulaSheet {
    let about =
        "A column for each ray, and rows for the grid lines that it can cross: the depth of the first wall so far.";
    FormulaSheet::new("Rays", about)
}

/// Casts `ray` against `surfaces`, which are 1-based.
pub fn cast(
    sheet: &mut FormulaSheet,
    column: &mut Record<'_>,
    surfaces: &PaddedMap,
    ray: &Ray,
    camera: &Camera,
) -> Hit {
    let mut lines = sheet.column(ray.column);
    let nudges = lines.put_xy("nudge", per_axis(|axis| ray.dir[axis].sign() * TOUCHING));
    let ray = GridRay { surfaces, from: &camera.pos, dir: &ray.dir, nudges };
    let depths = per_axis(|axis| ray.first_wall(&mut lines, axis));
    ray.hit(column, &depths)
}

impl GridRay<'_> {
    /// The surface in column or row `cell` of `axis`, at coordinate `beside` on the other axis.
    fn surface(&self, axis: usize, cell: &Num, beside: Num) -> Num {
        let beside = self.surfaces.clamped(1 - axis, beside.int() + TO_INDEX);
        if axis == X { self.surfaces.range.at(beside, cell) } else { self.surfaces.range.at(cell, beside) }
    }

    /// Through a corner, a ray meets an x line beside the cell that it is leaving.
    fn past_x_line(&self, col: &Num, y: &Num) -> Num {
        self.surface(X, col, y - &self.nudges[Y])
    }

    /// Through a corner, a ray meets a y line beside both the cell that it leaves and the one that it enters.
    fn past_y_line(&self, row: &Num, x: &Num) -> [Num; 2] {
        [self.surface(Y, row, x - &self.nudges[X]), self.surface(Y, row, x + &self.nudges[X])]
    }

    fn is_wall_past(&self, axis: usize, cell: &Num, beside: &Num) -> Truth {
        if axis == X {
            return self.past_x_line(cell, beside).above(0.0);
        }
        let [leaving, entering] = self.past_y_line(cell, beside);
        (leaving + entering).above(0.0)
    }

    /// The depth of the first line of `axis` that has a wall, or [`FAR`].
    fn first_wall(&self, lines: &mut Record<'_>, axis: usize) -> Num {
        let (name, from, dir) = (AXES[axis], &self.from[axis], &self.dir[axis]);
        let goes_back = dir.below(0.0);
        let step = lines.put(&format!("{name} step"), goes_back.then(-1.0, 1.0));
        let per_line = dir.abs().below(PARALLEL).then(DEPTH_IF_PARALLEL, num(1.0) / dir.abs());
        let per_line = lines.put(&format!("depth per {name} line"), per_line);
        let gap = goes_back.then(from - from.int(), from.int() + 1.0 - from);
        let gap = lines.put(&format!("to the first {name} line"), gap);
        let own_cell = lines.put(&format!("own {name} cell"), from.int() + TO_INDEX);
        let mut nearest = num(FAR);
        let lines_along: Vec<usize> = (0..self.surfaces.size[axis]).collect();
        for group in lines_along.chunks(LINES_PER_CELL) {
            let here = group.iter().rev().fold(num(FAR), |farther, &line| {
                let depth = (&gap + line) * &per_line;
                let cell = self.surfaces.clamped(axis, &own_cell + &step * (line + 1));
                let beside = &self.from[1 - axis] + &self.dir[1 - axis] * &depth;
                self.is_wall_past(axis, &cell, &beside).then(depth, farther)
            });
            let so_far = if group[0] == 0 { here } else { nearest.below(FAR).then(&nearest, here) };
            nearest = lines.put(&format!("{name} lines from {}", group[0] + 1), so_far);
        }
        nearest
    }

    /// The nearer of the first walls on each axis.
    fn hit(&self, column: &mut Record<'_>, depths: &[Num; 2]) -> Hit {
        let is_x_line = column.put("is an x line", depths[X].at_most(&depths[Y] + TOUCHING).flag()).is(1.0);
        let depth = column.put("depth", is_x_line.then(&depths[X], &depths[Y]));
        let point = per_axis(|axis| depth.below(FAR).then(&self.from[axis] + &self.dir[axis] * &depth, 0.0));
        let point = column.put_xy("hit", point);
        let cell_behind = |axis: usize| {
            let half_a_cell_on = &point[axis] + self.dir[axis].sign() / 2.0;
            self.surfaces.clamped(axis, half_a_cell_on.int() + TO_INDEX)
        };
        let on_x_line = self.past_x_line(&cell_behind(X), &point[Y]);
        let [leaving, entering] = self.past_y_line(&cell_behind(Y), &point[X]);
        let on_y_line = leaving.above(0.0).then(&leaving, entering);
        let surface = column.put("surface", (is_x_line.then(on_x_line, on_y_line) - 1.0).max(0.0));
        let along = is_x_line.then(&point[Y] * self.dir[X].sign(), num(0.0) - &point[X] * self.dir[Y].sign());
        let along = column.put("along the wall", along);
        Hit { depth, along, surface, shade: is_x_line.then(0.0, f64::from(NORTH_SOUTH_SHADE)) }
    }
}
