//! Segments cut at the edges of square sectors, as the older VBA workbooks store them.

use glam::DVec2;

use super::geometry::Walls;
use super::geometry::segments::Role;
use super::level::Level;
use crate::util::numbers::to_significant_digits;

/// A piece of a segment in the map's own units, and the column and row of its sector.
pub struct Piece {
    pub a: DVec2,
    pub b: DVec2,
    pub sector: [i64; 2],
}

/// None for a grid, or if there would be more than `max_pieces`.
pub fn pieces(level: &Level, side: f64, max_pieces: usize) -> Option<Vec<Piece>> {
    let Walls::Segments(segments) = &level.walls else { return None };
    // Scaling to cells and back must not move an end off the edge of a sector.
    let round_off = |point: DVec2| point.map(|value| to_significant_digits(value, 13));
    let mut pieces = vec![];
    for segment in segments.list.iter().filter(|segment| segment.role != Role::Obstacle) {
        let (a, b) = (round_off(segment.a * level.unit), round_off(segment.b * level.unit));
        if pieces.len() as f64 + ((b - a).abs() / side).element_sum() > max_pieces as f64 {
            return None;
        }
        let cuts = (0..2).flat_map(|axis| {
            let lines = (a[axis].min(b[axis]) / side).floor() as i64 + 1..(a[axis].max(b[axis]) / side).ceil() as i64;
            lines.map(move |line| (line as f64 * side - a[axis]) / (b[axis] - a[axis]))
        });
        let mut cuts: Vec<f64> = cuts.chain([0.0, 1.0]).collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup_by(|later, earlier| *later - *earlier < 1e-12);
        pieces.extend(cuts.windows(2).map(|pair| {
            let [a, b] = [pair[0], pair[1]].map(|share| (a.lerp(b, share) * 1e9).round() / 1e9);
            Piece { a, b, sector: (a.midpoint(b) / side).floor().as_i64vec2().to_array() }
        }));
    }
    Some(pieces)
}
