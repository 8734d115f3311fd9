//! The lattice of one level, and the triangle that each node is in.

use glam::{DVec2, I64Vec2};

use crate::engine::maze::fixed::triangles::{Triangle, triangles};
use crate::engine::maze::fixed::units::CELL;
use crate::engine::maze::geometry::Bounds;
use crate::engine::maze::geometry::segments::nearest_point;
use crate::engine::maze::heights::{Barrier, RoomId, Terrain};
use crate::engine::turns::lattice::tables::{BLOCK, MARGIN, NODES_PER_CELL};

/// The units from one node to the next.
pub const SPACING: i64 = CELL / NODES_PER_CELL;
/// In cells: how far the player may go outside an open map, as in real time.
const OUTER_MARGIN: f64 = 2.0;
/// In cells. Every usual size of a floor's texture goes into this, so moving the origin by it shifts none.
const ORIGIN_STEP: f64 = 6.0;

pub struct Nodes {
    /// The point of the level, in cells, from which units are counted.
    pub origin: DVec2,
    /// Where node 0 is, in units. The start is on a node.
    pub first: I64Vec2,
    pub width: usize,
    pub triangles: Vec<Triangle>,
    /// None for a node that is outside the level.
    pub triangle_of: Vec<Option<u32>>,
}

/// The most that a level's lattice can cover.
pub fn extent(terrain: &Terrain, start: DVec2) -> Bounds {
    let Bounds { low, high } = terrain.lines.bounds;
    Bounds { low: low.min(start) - OUTER_MARGIN, high: high.max(start) + OUTER_MARGIN }
}

impl Nodes {
    /// None if the level cannot be cut into triangles.
    pub fn new(terrain: &Terrain, start: DVec2) -> Option<Self> {
        let origin = (start / ORIGIN_STEP).round() * ORIGIN_STEP;
        let units = |pos: DVec2| ((pos - origin) * CELL as f64).round().as_i64vec2() | 1;
        let arrivals = terrain.effects.iter().filter_map(|effect| Some(effect.arrival?.0));
        let seeds: Vec<I64Vec2> = [start].into_iter().chain(arrivals).map(units).collect();
        let triangles = triangles(terrain, origin, &seeds)?;
        let (bounds, corners) = (extent(terrain, start), || triangles.iter().flat_map(|triangle| triangle.corners));
        let low = corners().reduce(I64Vec2::min)?.max(units(bounds.low));
        let high = corners().reduce(I64Vec2::max)?.min(units(bounds.high));
        let first = seeds[0] - ((seeds[0] - low) / SPACING + MARGIN as i64) * SPACING;
        let size = (((high - first) / SPACING + MARGIN as i64) / BLOCK + 1) * BLOCK;
        let mut triangle_of = vec![None; size.element_product() as usize];
        for (number, Triangle { corners: [a, b, c], .. }) in (0..).zip(&triangles) {
            let from = ((a.min(*b).min(*c).max(low) - first) + (SPACING - 1)) / SPACING;
            let to = (a.max(*b).max(*c).min(high) - first).div_euclid(I64Vec2::splat(SPACING));
            for node in (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| I64Vec2::new(x, y))) {
                let pos = first + node * SPACING;
                if [(a, b), (b, c), (c, a)].iter().all(|&(&from, &to)| (to - from).perp_dot(pos - from) >= 0) {
                    triangle_of[(node.y * size.x + node.x) as usize] = Some(number);
                }
            }
        }
        Some(Self { origin, first, width: size.x as usize, triangles, triangle_of })
    }

    pub fn count(&self) -> usize {
        self.triangle_of.len()
    }

    pub fn height(&self) -> usize {
        self.count() / self.width
    }

    pub fn units(&self, pos: DVec2) -> I64Vec2 {
        ((pos - self.origin) * CELL as f64).round().as_i64vec2()
    }

    /// In cells.
    pub fn pos(&self, node: usize) -> DVec2 {
        let at = I64Vec2::new((node % self.width) as i64, (node / self.width) as i64);
        (self.first + at * SPACING).as_dvec2() / CELL as f64 + self.origin
    }

    pub fn room(&self, node: usize) -> Option<RoomId> {
        Some(self.triangles[self.triangle_of[node]? as usize].room)
    }

    /// Each node within `reach` cells of the line from `a` to `b`, which may be a point, with the line's nearest point.
    pub fn near(&self, a: DVec2, b: DVec2, reach: f64) -> impl Iterator<Item = (usize, DVec2)> {
        let size = I64Vec2::new(self.width as i64, self.height() as i64);
        let node_at = |pos: DVec2| (self.units(pos) - self.first).div_euclid(I64Vec2::splat(SPACING));
        let (from, to) = (node_at(a.min(b) - reach).max(I64Vec2::ZERO), (node_at(a.max(b) + reach) + 1).min(size));
        let nodes = (from.y..to.y).flat_map(move |y| (from.x..to.x).map(move |x| (y * size.x + x) as usize));
        nodes.filter_map(move |node| {
            let pos = self.pos(node);
            let nearest = if a == b { a } else { nearest_point(a, b, pos) };
            (nearest.distance_squared(pos) <= reach * reach).then_some((node, nearest))
        })
    }

    /// The node nearest to a point that passes a test, if one is within half a cell and no wall is between.
    pub fn nearest(&self, terrain: &Terrain, pos: DVec2, test: impl Fn(usize) -> bool) -> Option<usize> {
        let near = self.near(pos, pos, 0.5).map(|(node, _)| node);
        let free = near.filter(|&node| test(node) && !is_walled_off(terrain, self.pos(node), pos));
        free.min_by(|&a, &b| self.pos(a).distance_squared(pos).total_cmp(&self.pos(b).distance_squared(pos)))
    }
}

/// Whether a wall is between two points. One that the second is on does not count.
pub fn is_walled_off(terrain: &Terrain, from: DVec2, to: DVec2) -> bool {
    const JUST_SHORT: f64 = 0.99;
    let (is_wall, mut found) = (|index: u32| terrain.borders[index as usize].barrier == Barrier::Wall, vec![]);
    if from != to {
        terrain.lines.crossings(from, to - from, JUST_SHORT, is_wall, &mut found);
    }
    found.iter().any(|crossing| is_wall(crossing.index))
}
