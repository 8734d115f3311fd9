//! A level's walls: a grid or segments.

use glam::DVec2;

use super::doors::Doors;
use super::grid::Grid;
use super::ray::{Hit, direction};
use super::segments::Segments;

/// A view out of the map counts for a little less than one as long that ends on a wall.
pub const OPEN_EDGE_WORTH: f64 = 0.99;
/// A view is scored with a fan of rays, since one ray could hit a small gap or a distant speck. In degrees; the middle
/// ray counts twice.
const FAN: [f64; 6] = [-24.0, -12.0, 0.0, 0.0, 12.0, 24.0];
/// A wall farther than this is dim, and scores no higher. Hitting any wall scores this much again.
const MAX_VIEW_DEPTH: f64 = 8.0;

#[derive(Clone)]
pub enum Walls {
    Grid(Grid),
    Segments(Segments),
}

impl Walls {
    #[inline(always)]
    pub fn cast(&self, from: DVec2, ray: DVec2, doors: &Doors) -> Option<Hit> {
        match self {
            Self::Grid(grid) => grid.cast(from, ray, doors),
            Self::Segments(segments) => segments.cast(from, ray, doors),
        }
    }

    pub fn is_in_sight(&self, from: DVec2, to: DVec2, doors: &Doors) -> bool {
        from == to || self.cast(from, to - from, doors).is_none_or(|hit| hit.depth >= 1.0)
    }

    /// The position after a step of at most half a cell, sliding along obstacles.
    pub fn slide(&self, from: DVec2, step: DVec2, radius: f64, doors: &Doors) -> DVec2 {
        match self {
            Self::Grid(grid) => grid.slide(from, step, radius, doors),
            Self::Segments(segments) => segments.slide(from, step, radius, doors),
        }
    }

    /// Whether a body fits at `pos`, given which doors are open.
    pub fn has_room(&self, pos: DVec2, radius: f64, is_open: &impl Fn(u32) -> bool) -> bool {
        match self {
            Self::Grid(grid) => grid.has_room(pos, radius, is_open),
            Self::Segments(segments) => segments.has_room(pos, radius, is_open),
        }
    }

    pub fn is_in_doorway(&self, door: u32, pos: DVec2, radius: f64) -> bool {
        match self {
            Self::Grid(grid) => grid.is_in_doorway(door, pos, radius),
            Self::Segments(segments) => segments.is_in_doorway(door, pos, radius),
        }
    }

    pub fn has_doors(&self) -> bool {
        match self {
            Self::Grid(grid) => grid.has_doors,
            Self::Segments(segments) => segments.has_doors,
        }
    }

    /// The heading with the longest view, of `count` evenly spaced from south. On a segment map only rays that hit a
    /// wall count, since the map has no edge.
    pub fn longest_view(&self, from: DVec2, count: u32) -> f64 {
        let depth = |heading: f64| self.cast(from, direction(heading), &Doors::default()).map(|hit| hit.depth);
        let view = |&heading: &f64| match self {
            Self::Grid(grid) => {
                depth(heading).unwrap_or_else(|| grid.distance_to_edge(from, direction(heading)) * OPEN_EDGE_WORTH)
            }
            Self::Segments(_) => FAN
                .iter()
                .filter_map(|side| depth(heading + side))
                .map(|depth| MAX_VIEW_DEPTH + depth.min(MAX_VIEW_DEPTH))
                .sum(),
        };
        let headings = (0..count).rev().map(|index| (90.0 + f64::from(index) * 360.0 / f64::from(count)) % 360.0);
        headings.max_by(|a, b| view(a).total_cmp(&view(b))).unwrap_or(90.0)
    }
}
