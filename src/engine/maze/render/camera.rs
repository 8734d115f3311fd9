//! The projection: each column's ray, and scale and light by depth.

use glam::DVec2;

use super::atlas::LIGHT_LEVELS;
use crate::engine::maze::geometry::{Pose, direction};
use crate::util::choices::choices;

choices!(Projection { Plane = "plane", Angle = "angle" });

/// Depths are clamped to at least this.
pub const NEAREST: f64 = 1.0 / 1024.0;
/// Added before rounding down, so that a value exactly on a texel or light-level boundary rounds alike in the engine
/// and in a spreadsheet.
pub const NUDGE: f64 = 1.0 / 1024.0;
/// Tolerance: a cell centre this near the start of a wall or sprite is inside, and this near its end is outside.
pub const ON_EDGE: f64 = 1e-9;
/// A sprite nearer than this would be a few huge texels.
pub const NEAREST_SPRITE: f64 = 0.2;

#[derive(Clone, Copy)]
pub struct Lens {
    pub fov: f64,
    pub projection: Projection,
    /// How high a wall is, in cells.
    pub wall_height: f64,
    /// Light levels lost for each cell of depth.
    pub fading: f64,
}

impl Lens {
    pub fn plane(&self) -> f64 {
        tangent(self.fov / 2.0)
    }

    /// Each column's ray slope: distance right per unit forward.
    pub fn slopes(&self, width: usize) -> Vec<f64> {
        let plane = self.plane();
        let columns = (0..width as u32).map(f64::from);
        let width = width as f64;
        match self.projection {
            Projection::Plane => columns.map(|column| plane * ((2.0 * column + 1.0) / width - 1.0)).collect(),
            Projection::Angle => columns.map(|column| tangent(column * self.fov / width - self.fov / 2.0)).collect(),
        }
    }

    #[inline(always)]
    pub fn light_level(&self, depth: f64, shade: u8) -> usize {
        ((depth * self.fading + NUDGE) as u32).saturating_add(shade.into()).min(LIGHT_LEVELS as u32 - 1) as usize
    }
}

fn tangent(degrees: f64) -> f64 {
    let DVec2 { x, y } = direction(degrees.abs());
    (y / x).copysign(degrees)
}

pub struct Camera {
    pub lens: Lens,
    pub pos: DVec2,
    pub forward: DVec2,
    plane: f64,
    width: f64,
    pub height: f64,
}

impl Camera {
    pub fn new(lens: Lens, pose: Pose, width: usize, height: usize) -> Self {
        Self {
            lens,
            pos: pose.pos,
            forward: direction(pose.heading),
            plane: lens.plane(),
            width: width as f64,
            height: height as f64,
        }
    }

    /// A ray whose forward part is 1, so that a hit's depth has no fish-eye.
    #[inline(always)]
    pub fn ray(&self, slope: f64) -> DVec2 {
        self.forward + self.forward.perp() * slope
    }

    /// Rows that a wall covers at a depth.
    #[inline(always)]
    pub fn rows_at(&self, depth: f64) -> f64 {
        self.height * self.lens.wall_height / depth.max(NEAREST)
    }

    /// The depth and centre column of a point. None if it is not in front of the near plane.
    #[inline(always)]
    pub fn project(&self, pos: DVec2) -> Option<(f64, f64)> {
        let depth = (pos - self.pos).dot(self.forward);
        let side = self.forward.perp_dot(pos - self.pos);
        (depth > NEAREST_SPRITE).then(|| match self.lens.projection {
            Projection::Plane => (depth, self.width / 2.0 * (1.0 + side / (self.plane * depth))),
            Projection::Angle => {
                (depth, (libm::atan(side / depth).to_degrees() / self.lens.fov + 0.5) * self.width + 0.5)
            }
        })
    }
}

/// The range of cells, out of `count`, whose centres lie in `from..from + length`.
#[inline(always)]
pub fn covered(from: f64, length: f64, count: f64) -> (i32, i32) {
    let first_after = |edge: f64| (edge - 0.5 - ON_EDGE).ceil().clamp(0.0, count) as i32;
    (first_after(from), first_after(from + length))
}
