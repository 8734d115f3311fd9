//! Guessing the wall height and start position for a table of segments.

use glam::DVec2;

use crate::engine::maze::geometry::segments::{Role, Segments};
use crate::engine::maze::geometry::{Doors, direction};
use crate::util::numbers::to_significant_digits;

/// Endpoints are outliers if they make the level this many times as wide as its middle 80%.
const STRAY_FACTOR: f64 = 8.0;

/// The bounding box of some endpoints, ignoring outliers.
pub fn core_bounds(ends: impl Iterator<Item = DVec2> + Clone) -> (DVec2, DVec2) {
    let [xs, ys] = [0, 1].map(|axis| {
        let mut values: Vec<f64> = ends.clone().map(|end| end[axis]).collect();
        let last = values.len() - 1;
        [0, last / 10, last - last / 10, last].map(|rank| *values.select_nth_unstable_by(rank, f64::total_cmp).1)
    });
    let [min, low, high, max] = std::array::from_fn(|rank| DVec2::new(xs[rank], ys[rank]));
    if (max - min).length() > STRAY_FACTOR * (high - low).length() && high != low { (low, high) } else { (min, max) }
}

/// Area over length is about the width of a corridor, or a quarter of that of a room. It is rounded to two figures.
pub fn wall_height(lines: &[(DVec2, DVec2)]) -> f64 {
    let (low, high) = core_bounds(lines.iter().flat_map(|line| [line.0, line.1]));
    let inside =
        lines.iter().filter(|line| line.0.min(line.1).cmpge(low).all() && line.0.max(line.1).cmple(high).all());
    let (length, size): (f64, DVec2) = (inside.map(|line| line.0.distance(line.1)).sum(), high - low);
    let height = if size.min_element() > 0.0 && length > 0.0 {
        size.x * size.y / length.max(2.0 * size.element_sum())
    } else {
        size.max_element() / 4.0
    };
    to_significant_digits(height, 2)
}

/// A start position that is enclosed by walls, with clearance and a long view.
pub fn start(segments: &Segments, radius: f64) -> DVec2 {
    const ACROSS: usize = 14;
    const RAYS: u32 = 24;
    let walls = || segments.list.iter().filter(|segment| segment.role != Role::Obstacle);
    let (low, high) = core_bounds(walls().flat_map(|segment| [segment.a, segment.b]));
    let lattice = (0..ACROSS * ACROSS)
        .map(|n| low + (high - low) * (DVec2::new((n % ACROSS) as f64, (n / ACROSS) as f64) + 0.5) / ACROSS as f64);
    // A thin level can fall between the lattice's points, so places beside its walls are tried too.
    let sample = walls().step_by(segments.list.len() / 100 + 1);
    let beside = sample.flat_map(|s| [-2.0, -0.5, 0.5, 2.0].map(|side| s.a.midpoint(s.b) + s.normal() * side));
    let score = |&pos: &DVec2| {
        let hits =
            (0..RAYS).filter_map(|n| segments.cast(pos, direction(1.0 + f64::from(n * 360 / RAYS)), &Doors::default()));
        let depths: Vec<f64> = hits.map(|hit| hit.depth).collect();
        let nearest = depths.iter().copied().fold(1.2, f64::min);
        let seen = depths.iter().map(|depth| depth.min(8.0)).sum::<f64>();
        // The weights rank by room to stand, then enclosure, then distance from walls, then the view.
        f64::from(u8::from(segments.has_room(pos, radius, &|_| true))) * 1e5
            + depths.len() as f64 * 1e3
            + nearest * 200.0
            + seen
    };
    lattice.chain(beside).map(|pos| (score(&pos), pos)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(low, |best| best.1)
}
