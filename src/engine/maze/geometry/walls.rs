//! A level's walls, of either kind.

use glam::DVec2;

use super::doors::Doors;
use super::grid::Grid;
use super::ray::{Hit, direction};
use super::segments::Segments;

/// A view out of the map counts for a little less than one as long that ends on a wall.
pub const OPEN_EDGE_WORTH: f64 = 0.99;
/// One ray could find a chink, or a speck far across open ground, so a fan of them judges a view. In degrees;
/// the middle ray counts twice.
const FAN: [f64; 6] = [-24.0, -12.0, 0.0, 0.0, 12.0, 24.0];
/// A wall farther than this is dim, and makes no better a view. Meeting any wall at all is worth as much again.
const MAX_VIEW_DEPTH: f64 = 8.0;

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

    /// Where a step of at most half a cell ends, for someone who slides along what is in the way.
    pub fn slide(&self, from: DVec2, step: DVec2, radius: f64, doors: &Doors) -> DVec2 {
        match self {
            Self::Grid(grid) => grid.slide(from, step, radius, doors),
            Self::Segments(segments) => segments.slide(from, step, radius, doors),
        }
    }

    /// Whether someone could stand here with those doors open.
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

    /// Of `count` headings evenly spaced from the south, the one with the longest view. Among segments that is a view
    /// of walls, since there is no edge to see.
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
