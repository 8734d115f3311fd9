//! An index of square sectors, so that a ray tests only the segments near its path.
//!
//! A crowded sector has a finer index of its own, which is how a few huge walls and many tiny ones get along.

use glam::DVec2;

/// A sector with more segments than this gets its own index.
const CROWDED: usize = 16;
const MOST_NESTING: u32 = 6;
/// Sectors claim a segment that comes within this share of their side, so that rounding never loses one.
const MARGIN: f64 = 1e-6;

/// A segment's ends, kept in each sector that it crosses so that a ray reads memory in order.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub a: DVec2,
    pub b: DVec2,
    pub index: u32,
}

#[derive(Clone, Copy)]
enum Sector {
    /// No segment is in any sector fewer than this many steps away.
    Empty(u32),
    Edges(u32, u32),
    Nested(u32),
}

pub struct Sectors {
    corner: DVec2,
    side: f64,
    per_side: f64,
    cols: usize,
    rows: usize,
    sectors: Vec<Sector>,
    edges: Vec<Edge>,
    nested: Vec<Sectors>,
}

/// The shares of the way from `from` to `from + along` between which a line is inside a box.
#[inline(always)]
pub fn clip(
    from: DVec2,
    along: DVec2,
    (low, high): (DVec2, DVec2),
    (mut enter, mut leave): (f64, f64),
) -> Option<(f64, f64)> {
    for axis in 0..2 {
        if along[axis] != 0.0 {
            let (one, other) = ((low[axis] - from[axis]) / along[axis], (high[axis] - from[axis]) / along[axis]);
            enter = enter.max(one.min(other));
            leave = leave.min(one.max(other));
        } else if from[axis] < low[axis] || from[axis] > high[axis] {
            return None;
        }
    }
    (enter <= leave).then_some((enter, leave))
}

impl Sectors {
    pub fn new(edges: &[Edge]) -> Self {
        Self::within(edges, (DVec2::MIN, DVec2::MAX), 0, &mut (40 * edges.len()))
    }

    /// `budget` is how many more copies of edges may be made for finer indexes.
    fn within(edges: &[Edge], bounds: (DVec2, DVec2), nesting: u32, budget: &mut usize) -> Self {
        let inside = |edge: &Edge| {
            let (enter, leave) =
                if nesting == 0 { (0.0, 1.0) } else { clip(edge.a, edge.b - edge.a, bounds, (0.0, 1.0))? };
            Some((edge.a.lerp(edge.b, enter), edge.a.lerp(edge.b, leave), *edge))
        };
        let parts: Vec<(DVec2, DVec2, Edge)> = edges.iter().filter_map(inside).collect();
        let (low, high) = parts
            .iter()
            .fold((DVec2::MAX, DVec2::MIN), |(low, high), &(a, b, _)| (low.min(a).min(b), high.max(a).max(b)));
        let (low, high) = if parts.is_empty() { (DVec2::ZERO, DVec2::ZERO) } else { (low, high) };
        let size = high - low;
        let count = parts.len().max(1) as f64;
        let length: f64 = parts.iter().map(|(a, b, _)| (*b - *a).abs().element_sum()).sum();
        // About one sector for each segment, unless long segments would then be copied into too many.
        let side = (size.x * size.y / count)
            .sqrt()
            .max(size.max_element() / count)
            .max(length / count / 6.0)
            .max(low.abs().max_element() * 1e-8)
            .max(1e-9);
        let corner = low - side / 128.0;
        let [cols, rows] = ((high - corner) / side + 1.0 / 128.0).to_array().map(|extent| extent as usize + 1);
        let mut index = Self {
            corner,
            side,
            per_side: 1.0 / side,
            cols,
            rows,
            sectors: vec![Sector::Empty(u32::MAX - 1); cols * rows],
            edges: vec![],
            nested: vec![],
        };

        let mut entries: Vec<(u32, u32)> = vec![];
        for (number, &(a, b, _)) in (0..).zip(&parts) {
            index.for_each_crossed(a, b, |sector| entries.push((sector as u32, number)));
        }
        entries.sort_unstable();
        *budget = budget.saturating_sub(entries.len());
        for group in entries.chunk_by(|a, b| a.0 == b.0) {
            let sector = group[0].0 as usize;
            let members = group.iter().map(|entry| parts[entry.1 as usize].2);
            index.sectors[sector] = if group.len() > CROWDED && nesting < MOST_NESTING && *budget > 0 && cols * rows > 1
            {
                let low = corner + DVec2::new((sector % cols) as f64, (sector / cols) as f64) * side;
                let bounds = (low - side * MARGIN, low + side * (1.0 + MARGIN));
                index.nested.push(Self::within(&members.collect::<Vec<_>>(), bounds, nesting + 1, budget));
                Sector::Nested(index.nested.len() as u32 - 1)
            } else {
                index.edges.extend(members);
                Sector::Edges((index.edges.len() - group.len()) as u32, index.edges.len() as u32)
            };
        }
        index.measure_clearances();
        index
    }

    fn span(&self, low: f64, high: f64, count: usize) -> std::ops::Range<usize> {
        (low - MARGIN).max(0.0) as usize..((high + MARGIN + 1.0).max(0.0) as usize).min(count)
    }

    fn for_each_crossed(&self, a: DVec2, b: DVec2, mut visit: impl FnMut(usize)) {
        let (a, b) = ((a - self.corner) / self.side, (b - self.corner) / self.side);
        for col in self.span(a.x.min(b.x), a.x.max(b.x), self.cols) {
            let strip = (
                DVec2::new(col as f64 - 2.0 * MARGIN, f64::MIN),
                DVec2::new(col as f64 + 1.0 + 2.0 * MARGIN, f64::MAX),
            );
            let Some((enter, leave)) = clip(a, b - a, strip, (0.0, 1.0)) else { continue };
            let (one, other) = (a.lerp(b, enter).y, a.lerp(b, leave).y);
            self.span(one.min(other), one.max(other), self.rows).for_each(|row| visit(row * self.cols + col));
        }
    }

    /// A sweep down and a sweep up give each empty sector its distance to the nearest that is not.
    fn measure_clearances(&mut self) {
        let cols = self.cols as i64;
        let count = self.sectors.len() as i64;
        for (index, back) in (0..count).map(|index| (index, -1)).chain((0..count).rev().map(|index| (index, 1))) {
            let Sector::Empty(own) = self.sectors[index as usize] else { continue };
            let neighbours = [(back, 0), (-1, back), (0, back), (1, back)]
                .into_iter()
                .filter(|(across, _)| (0..cols).contains(&(index % cols + across)));
            let nearest =
                neighbours.filter_map(|(across, down)| self.sectors.get((index + down * cols + across) as usize));
            let nearest = nearest.map(|sector| if let Sector::Empty(steps) = sector { steps + 1 } else { 1 }).min();
            self.sectors[index as usize] = Sector::Empty(own.min(nearest.unwrap_or(own)));
        }
    }

    /// Offers `test` the edges along a ray, nearest sectors first. `test` gives the depth of the nearest hit so
    /// far, and the walk ends once that is behind it. Gives that depth.
    #[inline(always)]
    pub fn walk(&self, from: DVec2, ray: DVec2, mut nearest: f64, test: &mut impl FnMut(&[Edge]) -> f64) -> f64 {
        let start = (from - self.corner) * self.per_side;
        let pace = ray * self.per_side;
        let size = DVec2::new(self.cols as f64, self.rows as f64);
        let is_inside = start.cmpge(DVec2::ZERO).all() && start.cmplt(size).all();
        let entry = if is_inside {
            Some(0.0)
        } else {
            clip(start, pace, (DVec2::ZERO, size), (0.0, nearest)).map(|span| span.0)
        };
        let Some(mut depth) = entry else { return nearest };
        let (per_sector, [step_x, step_y]) =
            (pace.recip().abs(), pace.to_array().map(|pace| if pace < 0.0 { -1isize } else { 1 }));
        'jumps: loop {
            let here = (start + pace * depth).clamp(DVec2::ZERO, size - 0.5);
            let (mut col, mut row) = (here.x as i32 as usize, here.y as i32 as usize);
            let gap = |cell: usize, start: f64, step: isize| {
                if step < 0 { start - cell as f64 } else { cell as f64 + 1.0 - start }
            };
            let mut exit = DVec2::new(gap(col, start.x, step_x), gap(row, start.y, step_y)) * per_sector;
            while col < self.cols && row < self.rows {
                match self.sectors[row * self.cols + col] {
                    Sector::Edges(first, end) => nearest = test(&self.edges[first as usize..end as usize]),
                    Sector::Nested(index) => {
                        nearest = self.nested[index as usize].walk_nested(from, ray, nearest, test);
                    }
                    Sector::Empty(steps) if steps > 3 => {
                        depth += f64::from(steps - 2) * per_sector.min_element();
                        let here = start + pace * depth;
                        if depth > nearest || !(here.cmpge(DVec2::ZERO).all() && here.cmplt(size).all()) {
                            return nearest;
                        }
                        continue 'jumps;
                    }
                    Sector::Empty(_) => {}
                }
                if exit.x < exit.y || pace.y == 0.0 {
                    depth = exit.x;
                    col = col.wrapping_add_signed(step_x);
                    exit.x += per_sector.x;
                } else {
                    depth = exit.y;
                    row = row.wrapping_add_signed(step_y);
                    exit.y += per_sector.y;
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

    /// Calls `visit` with every edge that comes within `reach` of `middle`, some twice, and with a few more.
    pub fn near(&self, middle: DVec2, reach: f64, visit: &mut impl FnMut(&Edge)) {
        let (low, high) = ((middle - reach - self.corner) / self.side, (middle + reach - self.corner) / self.side);
        for row in self.span(low.y, high.y, self.rows) {
            for col in self.span(low.x, high.x, self.cols) {
                match self.sectors[row * self.cols + col] {
                    Sector::Edges(first, end) => self.edges[first as usize..end as usize].iter().for_each(&mut *visit),
                    Sector::Nested(index) => self.nested[index as usize].near(middle, reach, visit),
                    Sector::Empty(_) => {}
                }
            }
        }
    }
}
