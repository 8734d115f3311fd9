//! The projection in whole numbers, and what a level must offer to be drawn.

use glam::DVec2;

use super::strips::Strips;
use super::units::{FAR, TURN, UNIT};
use crate::engine::calc::{Column, Number, Tabulate};
use crate::engine::maze::geometry::heading_of;
use crate::engine::maze::render::camera::Lens;
use crate::pixel::Size;

/// The focal length is counted in so many parts of a row.
pub const PARTS: i64 = 16;

#[derive(Clone, Copy)]
pub struct Eye<N> {
    pub pos: [N; 2],
    pub height: N,
    pub forward: [N; 2],
    pub bearing: N,
}

impl<N: Number> Eye<N> {
    pub fn new(calc: &mut impl Tabulate<N>, [x, y]: [N; 2], height: N, (forward, bearing): ([N; 2], N)) -> Self {
        calc.begin(None, 1);
        Self {
            pos: [calc.keep("eye x", x), calc.keep("eye y", y)],
            height: calc.keep("eye height", height),
            forward: [calc.keep("forward x", forward[0]), calc.keep("forward y", forward[1])],
            bearing: calc.keep("bearing", bearing),
        }
    }

    /// Where a ray is at a depth.
    pub fn along_ray(&self, ray: [N; 2], depth: N) -> [N; 2] {
        [0, 1].map(|axis| self.pos[axis] + (ray[axis] * depth).over(UNIT))
    }
}

/// What a ray finds where it crosses a border. Heights are absolute, and "near" is the room that it leaves.
#[derive(Clone, Copy)]
pub enum Side {
    /// The near room's. Under the sky, the ceiling is where the sky seems to end.
    Ceiling,
    Floor,
    CeilingFlat,
    FloorFlat,
    PlaneLight,
    WallLight,
    /// The opening. A wall has none, and is all `Upper` above it and `Lower` below.
    OpenTop,
    OpenBottom,
    /// Each texture, and the height of its top edge. `Masked` is seen through, and is 0 for none.
    Upper,
    UpperTop,
    Lower,
    LowerTop,
    Masked,
    MaskedTop,
}

/// A level that rays cross from edge to edge. Edge 0 stands for none.
pub trait Space<N: Number> {
    /// A ray follows at most `HITS` borders, and each takes up to `STEPS` edges. One that takes more uses up two.
    const HITS: usize;
    const STEPS: usize;
    /// A column shows at most so many walls, floors and ceilings.
    const SPANS: usize;
    type Ray;
    /// An edge, with whatever several of its sides depend on.
    type Border: Copy;

    fn aim(&self, calc: &mut impl Tabulate<N>, direction: [N; 2]) -> Self::Ray;
    fn first(&self, ray: &Self::Ray) -> N;
    fn next(&self, ray: &Self::Ray, edge: N) -> N;
    /// Whether anything shows at an edge. It is true of edge 0.
    fn is_border(&self, edge: N) -> N::Truth;
    fn depth(&self, direction: [N; 2], border: N) -> N;
    /// How far along a border's texture a point on it is.
    fn along(&self, border: N, point: [N; 2]) -> N;
    /// It may be of any edge, or of none, if no side is asked for.
    fn border(&self, calc: &mut impl Tabulate<N>, edge: N) -> Self::Border;
    fn side(&self, border: Self::Border, wanted: Side) -> N;
    fn has_masked(&self) -> bool;
}

/// The lens, the eye and the art of one frame.
pub struct View<'a, N> {
    pub eye: Eye<N>,
    pub strips: &'a Strips,
    pub width: i64,
    pub height: i64,
    /// The rows that a wall covers at a depth of one cell, in [`PARTS`].
    pub focal: i64,
    /// By column, after one that is less than any: its ray's slope in [`UNIT`]s.
    pub slopes: Column,
    /// The depth from which each level of detail is used.
    pub detail_depths: Column,
}

impl<'a, N: Number> View<'a, N> {
    pub fn new(eye: Eye<N>, strips: &'a Strips, lens: Lens, size: Size) -> Self {
        let (width, height) = (size.width() as i64, size.height() as i64);
        let focal = Ord::max((height as f64 * lens.wall_height * PARTS as f64).round() as i64, 1);
        let slopes = lens.slopes(size.width()).into_iter().map(|slope| (slope * UNIT as f64).round() as i64);
        let slopes = Column::new("slope", [-FAR * UNIT].into_iter().chain(slopes));
        let depths = strips.footprints().map(|footprint| footprint * focal / PARTS);
        Self { eye, strips, width, height, focal, slopes, detail_depths: Column::new("depth of detail", depths) }
    }

    pub fn slope(&self, x: usize) -> i64 {
        self.slopes.get(x as i64 + 1)
    }

    /// The bearing of a column's ray.
    pub fn bearing(&self, x: usize) -> N {
        let degrees = heading_of(DVec2::new(UNIT as f64, self.slope(x) as f64));
        self.eye.bearing + (degrees / 360.0 * TURN as f64).round() as i64
    }

    /// The first row whose middle is below a height.
    pub fn row(&self, height: N, depth: N) -> N {
        (depth * ((self.height + 1) * PARTS / 2) + (self.eye.height - height) * self.focal).over(depth * PARTS)
    }
}
