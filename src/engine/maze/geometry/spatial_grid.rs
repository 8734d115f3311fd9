//! A uniform grid of buckets, so that a ray tests only the segments near its path.
//!
//! A crowded bucket has a nested grid, which handles maps that mix a few huge walls with many tiny ones.

use glam::DVec2;

use super::bounds::Bounds;

/// A bucket with more edges than this gets a nested grid.
const MAX_BUCKET_EDGES: usize = 16;
const MAX_NESTING: u32 = 6;
/// A bucket includes edges within this fraction of its side, so that rounding never loses one.
const MARGIN: f64 = 1e-6;
/// Nesting stops once each edge has been copied this many times, on average.
const MAX_COPIES: usize = 40;
/// Buckets are large enough that an edge crosses at most about this many.
const BUCKETS_PER_EDGE: f64 = 6.0;
/// The smallest side that rounding can resolve: relative to the distance from the origin, and absolute.
const MIN_RELATIVE_SIDE: f64 = 1e-8;
const MIN_SIDE: f64 = 1e-9;
/// The grid is offset by this fraction of a bucket, so that walls at round coordinates do not lie on its lines.
const OVERHANG: f64 = 1.0 / 128.0;
/// A ray skips ahead if at least this many rings of empty buckets surround it.
const MIN_SKIP_DISTANCE: u32 = 3;
/// A bucket's distance before the distance transform. Adding 1 must not overflow.
const UNCOUNTED: u32 = u32::MAX - 1;

/// A segment or a part of one. Each bucket holds its own copies, so that a ray reads memory in order.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub a: DVec2,
    pub b: DVec2,
    pub index: u32,
}

#[derive(Clone, Copy)]
enum Bucket {
    /// Holds the distance, in buckets, to the nearest non-empty one.
    Empty(u32),
    Edges {
        first: u32,
        end: u32,
    },
    Nested(u32),
}

#[derive(Clone)]
pub struct SpatialGrid {
    corner: DVec2,
    side: f64,
    per_side: f64,
    cols: usize,
    rows: usize,
    buckets: Vec<Bucket>,
    edges: Vec<Edge>,
    nested: Vec<SpatialGrid>,
}

/// An edge clipped to a grid's bounds.
struct Part {
    a: DVec2,
    b: DVec2,
    edge: Edge,
}

impl Part {
    fn between(edge: Edge, (enter, leave): (f64, f64)) -> Self {
        Self { a: edge.a.lerp(edge.b, enter), b: edge.a.lerp(edge.b, leave), edge }
    }
}

/// The bucket size: about one bucket per part, unless long parts would then be copied into too many.
fn side_for(parts: &[Part], Bounds { low, high }: Bounds) -> f64 {
    let size = high - low;
    let count = parts.len().max(1) as f64;
    let length: f64 = parts.iter().map(|part| (part.b - part.a).abs().element_sum()).sum();
    let in_a_square = (size.x * size.y / count).sqrt();
    let in_a_line = size.max_element() / count;
    let for_long_parts = length / count / BUCKETS_PER_EDGE;
    let min_side = (low.abs().max_element() * MIN_RELATIVE_SIDE).max(MIN_SIDE);
    in_a_square.max(in_a_line).max(for_long_parts).max(min_side)
}

impl SpatialGrid {
    pub fn new(edges: &[Edge]) -> Self {
        let parts: Vec<Part> = edges.iter().map(|&edge| Part::between(edge, (0.0, 1.0))).collect();
        Self::of_parts(&parts, 0, &mut (MAX_COPIES * edges.len()))
    }

    /// `budget` is how many more edge copies nested grids may make.
    fn of_parts(parts: &[Part], nesting: u32, budget: &mut usize) -> Self {
        let mut index = Self::empty(parts);
        let mut entries: Vec<(u32, u32)> = vec![];
        for (number, part) in (0..).zip(parts) {
            index.for_each_crossed(part.a, part.b, |bucket| entries.push((bucket as u32, number)));
        }
        entries.sort_unstable();
        *budget = budget.saturating_sub(entries.len());
        let can_nest = nesting < MAX_NESTING && index.buckets.len() > 1;
        for group in entries.chunk_by(|(bucket, _), (next_bucket, _)| bucket == next_bucket) {
            let bucket = group[0].0 as usize;
            let edges = group.iter().map(|&(_, number)| parts[number as usize].edge);
            if group.len() > MAX_BUCKET_EDGES && can_nest && *budget > 0 {
                let bounds = index.bounds_of(bucket);
                let inside = |edge: Edge| Some(Part::between(edge, bounds.clip(edge.a, edge.b - edge.a, 1.0)?));
                index.buckets[bucket] = Bucket::Nested(index.nested.len() as u32);
                index.nested.push(Self::of_parts(&edges.filter_map(inside).collect::<Vec<_>>(), nesting + 1, budget));
            } else {
                let first = index.edges.len() as u32;
                index.edges.extend(edges);
                index.buckets[bucket] = Bucket::Edges { first, end: index.edges.len() as u32 };
            }
        }
        index.distance_transform();
        index
    }

    /// An empty grid that covers the `parts`.
    fn empty(parts: &[Part]) -> Self {
        let bounds = match parts {
            [] => Bounds { low: DVec2::ZERO, high: DVec2::ZERO },
            _ => Bounds::around(parts.iter().flat_map(|part| [part.a, part.b])),
        };
        let side = side_for(parts, bounds);
        let corner = bounds.low - side * OVERHANG;
        let [cols, rows] = ((bounds.high - corner) / side + OVERHANG).to_array().map(|extent| extent as usize + 1);
        let buckets = vec![Bucket::Empty(UNCOUNTED); cols * rows];
        Self { corner, side, per_side: 1.0 / side, cols, rows, buckets, edges: vec![], nested: vec![] }
    }

    fn bounds_of(&self, bucket: usize) -> Bounds {
        let low = self.corner + DVec2::new((bucket % self.cols) as f64, (bucket / self.cols) as f64) * self.side;
        Bounds { low: low - self.side * MARGIN, high: low + self.side * (1.0 + MARGIN) }
    }

    fn span(&self, low: f64, high: f64, count: usize) -> std::ops::Range<usize> {
        (low - MARGIN).max(0.0) as usize..((high + MARGIN + 1.0).max(0.0) as usize).min(count)
    }

    fn for_each_crossed(&self, a: DVec2, b: DVec2, mut visit: impl FnMut(usize)) {
        let [a, b] = [a, b].map(|end| (end - self.corner) / self.side);
        for col in self.span(a.x.min(b.x), a.x.max(b.x), self.cols) {
            let strip = Bounds {
                low: DVec2::new(col as f64 - 2.0 * MARGIN, f64::MIN),
                high: DVec2::new(col as f64 + 1.0 + 2.0 * MARGIN, f64::MAX),
            };
            let Some((enter, leave)) = strip.clip(a, b - a, 1.0) else { continue };
            let [one, other] = [enter, leave].map(|share| a.lerp(b, share).y);
            for row in self.span(one.min(other), one.max(other), self.rows) {
                visit(row * self.cols + col);
            }
        }
    }

    /// Two sweeps give each empty bucket its distance to the nearest non-empty one.
    fn distance_transform(&mut self) {
        for index in 0..self.buckets.len() {
            self.relax_distance(index, -1);
        }
        for index in (0..self.buckets.len()).rev() {
            self.relax_distance(index, 1);
        }
    }

    /// Updates a distance from the four neighbours already swept. `back` is opposite to the sweep's direction.
    fn relax_distance(&mut self, index: usize, back: isize) {
        let Bucket::Empty(mut steps) = self.buckets[index] else { return };
        for (across, down) in [(back, 0), (-1, back), (0, back), (1, back)] {
            let col = (index % self.cols).wrapping_add_signed(across);
            let row = (index / self.cols).wrapping_add_signed(down);
            if col < self.cols && row < self.rows {
                let neighbour = self.buckets[row * self.cols + col];
                steps = steps.min(if let Bucket::Empty(further) = neighbour { further + 1 } else { 1 });
            }
        }
        self.buckets[index] = Bucket::Empty(steps);
    }

    /// Calls `test` with the edges along a ray, nearest bucket first. `test` returns the depth of the nearest hit so
    /// far, and the walk ends once it has passed that depth. Returns that depth.
    #[inline(always)]
    pub fn walk(&self, from: DVec2, ray: DVec2, mut nearest: f64, test: &mut impl FnMut(&[Edge]) -> f64) -> f64 {
        let start = (from - self.corner) * self.per_side;
        let pace = ray * self.per_side;
        let size = DVec2::new(self.cols as f64, self.rows as f64);
        let is_inside = |point: DVec2| point.cmpge(DVec2::ZERO).all() && point.cmplt(size).all();
        let mut depth = 0.0;
        if !is_inside(start) {
            let whole = Bounds { low: DVec2::ZERO, high: size };
            let Some((enter, _)) = whole.clip(start, pace, nearest) else { return nearest };
            depth = enter;
        }
        let per_bucket = pace.recip().abs();
        let [step_x, step_y] = pace.to_array().map(|pace| if pace < 0.0 { -1isize } else { 1 });
        let gap = |cell: usize, start: f64, step: isize| {
            if step < 0 { start - cell as f64 } else { cell as f64 + 1.0 - start }
        };
        'jumps: loop {
            let here = (start + pace * depth).clamp(DVec2::ZERO, size - 0.5);
            let mut col = here.x as i32 as usize;
            let mut row = here.y as i32 as usize;
            // The depths at which the ray leaves its column and its row.
            let mut exit = DVec2::new(gap(col, start.x, step_x), gap(row, start.y, step_y)) * per_bucket;
            while col < self.cols && row < self.rows {
                match self.buckets[row * self.cols + col] {
                    Bucket::Edges { first, end } => nearest = test(&self.edges[first as usize..end as usize]),
                    Bucket::Nested(index) => {
                        nearest = self.nested[index as usize].walk_nested(from, ray, nearest, test);
                    }
                    Bucket::Empty(steps) if steps > MIN_SKIP_DISTANCE => {
                        depth += f64::from(steps - 2) * per_bucket.min_element();
                        if depth > nearest || !is_inside(start + pace * depth) {
                            return nearest;
                        }
                        continue 'jumps;
                    }
                    Bucket::Empty(_) => {}
                }
                if exit.x < exit.y || pace.y == 0.0 {
                    depth = exit.x;
                    col = col.wrapping_add_signed(step_x);
                    exit.x += per_bucket.x;
                } else {
                    depth = exit.y;
                    row = row.wrapping_add_signed(step_y);
                    exit.y += per_bucket.y;
                }
                if nearest < depth {
                    break;
                }
            }
            return nearest;
        }
    }

    /// Keeps the recursion out of line, so that the usual walk can be inlined.
    #[inline(never)]
    fn walk_nested(&self, from: DVec2, ray: DVec2, nearest: f64, test: &mut impl FnMut(&[Edge]) -> f64) -> f64 {
        self.walk(from, ray, nearest, test)
    }

    /// Calls `visit` with every edge within `reach` of `middle`. There may be duplicates and false positives.
    pub fn near(&self, middle: DVec2, reach: f64, visit: &mut impl FnMut(&Edge)) {
        let low = (middle - reach - self.corner) / self.side;
        let high = (middle + reach - self.corner) / self.side;
        for row in self.span(low.y, high.y, self.rows) {
            for col in self.span(low.x, high.x, self.cols) {
                match self.buckets[row * self.cols + col] {
                    Bucket::Edges { first, end } => {
                        self.edges[first as usize..end as usize].iter().for_each(&mut *visit)
                    }
                    Bucket::Nested(index) => self.nested[index as usize].near(middle, reach, visit),
                    Bucket::Empty(_) => {}
                }
            }
        }
    }
}
