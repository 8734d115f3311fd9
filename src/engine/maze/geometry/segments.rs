//! A map of walls at any angle: casting rays through it, and walking in it.

use glam::DVec2;

use super::doors::Doors;
use super::ray::Hit;
use super::sectors::{Edge, Sectors};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Wall,
    /// Segments with one number open together, as the two faces of a thick door must.
    Door(u32),
    /// It blocks the way, but not the view.
    Obstacle,
}

#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub a: DVec2,
    pub b: DVec2,
    pub surface: u16,
    pub role: Role,
    pub length: f64,
    /// How far along the texture `a` is.
    pub offset: f64,
    shade: u8,
}

impl Segment {
    /// Measuring the texture from the world's origin gives all the pieces of one straight wall the same bricks.
    pub fn new(a: DVec2, b: DVec2, surface: u16, role: Role) -> Self {
        let length = a.distance(b);
        let shade = (2.0 * (b.x - a.x).abs() / length + 0.499) as u8;
        Self {
            a,
            b,
            surface,
            role,
            length,
            shade,
            offset: if role == Role::Wall { a.dot(b - a) / length } else { 0.0 },
        }
    }
}

pub struct Segments {
    pub list: Vec<Segment>,
    sectors: Sectors,
    pub has_doors: bool,
    /// Whether every segment is a plain wall, so that a ray need not ask.
    is_plain: bool,
    pub bounds: (DVec2, DVec2),
}

/// Where a ray meets a segment: the depth, and the share of the way from `a` to `b`.
///
/// Which side of the ray an end is on depends on that end alone, so two segments that share an end agree about
/// it, and no ray can pass between them.
#[inline(always)]
fn crossing(from: DVec2, ray: DVec2, a: DVec2, b: DVec2) -> Option<(f64, f64)> {
    let (a, b) = (a - from, b - from);
    let side_a = ray.perp_dot(a);
    let side_b = ray.perp_dot(b);
    if (side_a > 0.0) & (side_b > 0.0) | (side_a < 0.0) & (side_b < 0.0) | (side_a == side_b) {
        return None;
    }
    let share = side_a / (side_a - side_b);
    let depth = (a + (b - a) * share).dot(ray) * ray.length_squared().recip();
    (depth > 0.0).then_some((depth, share))
}

pub fn nearest_point(a: DVec2, b: DVec2, to: DVec2) -> DVec2 {
    a + (b - a) * ((to - a).dot(b - a) / (b - a).length_squared()).clamp(0.0, 1.0)
}

impl Segments {
    pub fn new(list: Vec<Segment>) -> Self {
        let edges: Vec<Edge> =
            (0..).zip(&list).map(|(index, segment)| Edge { a: segment.a, b: segment.b, index }).collect();
        let bounds = list
            .iter()
            .fold((DVec2::MAX, DVec2::MIN), |(low, high), s| (low.min(s.a).min(s.b), high.max(s.a).max(s.b)));
        let has_doors = list.iter().any(|s| matches!(s.role, Role::Door(_)));
        let is_plain = list.iter().all(|s| s.role == Role::Wall);
        let mut segments = Self { sectors: Sectors::new(&edges), list, has_doors, is_plain, bounds };
        segments.pair_doors();
        segments
    }

    /// Gives doors that touch, or face each other across less than half a cell, the same number.
    fn pair_doors(&mut self) {
        for index in 0..self.list.len() {
            let Segment { a, b, role: Role::Door(_), length, .. } = self.list[index] else { continue };
            let mut number = index as u32;
            self.sectors.near(a.midpoint(b), length / 2.0 + 0.5, &mut |edge| {
                let is_near = [a, b].iter().any(|&end| nearest_point(edge.a, edge.b, end).distance(end) < 0.45);
                if let (Role::Door(other), true) =
                    (self.list[edge.index as usize].role, is_near && (edge.index as usize) < index)
                {
                    number = number.min(other);
                }
            });
            self.list[index].role = Role::Door(number);
        }
    }

    #[inline(always)]
    pub fn cast(&self, from: DVec2, ray: DVec2, doors: &Doors) -> Option<Hit> {
        let mut best = (f64::INFINITY, u32::MAX, 0.0);
        self.sectors.walk(from, ray, f64::INFINITY, &mut |edges| self.test(edges, from, ray, doors, &mut best));
        self.hit(from, best, doors)
    }

    /// Keeps in `best` the depth, index and share of the nearest hit. At a joint, the earlier segment wins.
    #[inline(always)]
    fn test(&self, edges: &[Edge], from: DVec2, ray: DVec2, doors: &Doors, best: &mut (f64, u32, f64)) -> f64 {
        for edge in edges {
            let Some((depth, share)) =
                crossing(from, ray, edge.a, edge.b).filter(|hit| (hit.0, edge.index) < (best.0, best.1))
            else {
                continue;
            };
            let is_seen = self.is_plain
                || match self.list[edge.index as usize].role {
                    Role::Wall => true,
                    Role::Door(door) => {
                        doors.openness(door) == 0.0 || self.door_share(edge.index, share) + doors.openness(door) < 1.0
                    }
                    Role::Obstacle => false,
                };
            if is_seen {
                *best = (depth, edge.index, share);
            }
        }
        best.0
    }

    /// A share of a door's width, measured so that both faces of it slide the same way.
    fn door_share(&self, index: u32, share: f64) -> f64 {
        let Segment { a, b, .. } = self.list[index as usize];
        if (a.x, a.y) < (b.x, b.y) { share } else { 1.0 - share }
    }

    #[inline(always)]
    fn hit(&self, from: DVec2, (depth, index, share): (f64, u32, f64), doors: &Doors) -> Option<Hit> {
        let segment = self.list.get(index as usize)?;
        let (along, door) = match segment.role {
            Role::Door(door) => (self.door_share(index, share) + doors.openness(door), Some(door)),
            _ => (
                (segment.offset + share * segment.length) * (segment.a - from).perp_dot(segment.b - from).signum(),
                None,
            ),
        };
        Some(Hit { depth, along, surface: segment.surface, shade: segment.shade, door })
    }

    /// Calls `visit` with the segments that may be within `reach` of `middle`; some come twice.
    pub fn near(&self, middle: DVec2, reach: f64, mut visit: impl FnMut(&Segment)) {
        self.sectors.near(middle, reach, &mut |edge| visit(&self.list[edge.index as usize]));
    }

    /// The way from the nearest solid point to `pos`, if one is within `reach`.
    fn clearance(&self, pos: DVec2, reach: f64, is_open: &impl Fn(u32) -> bool) -> Option<DVec2> {
        let mut nearest: Option<DVec2> = None;
        self.near(pos, reach, |segment| {
            let away = pos - nearest_point(segment.a, segment.b, pos);
            let is_solid = !matches!(segment.role, Role::Door(door) if is_open(door));
            if is_solid && away.length_squared() < nearest.map_or(reach * reach, DVec2::length_squared) {
                nearest = Some(away);
            }
        });
        nearest
    }

    pub fn is_crossed(&self, from: DVec2, step: DVec2, is_open: &impl Fn(u32) -> bool) -> bool {
        let mut is_crossed = false;
        self.near(from, step.length(), |segment| {
            let is_solid = !matches!(segment.role, Role::Door(door) if is_open(door));
            is_crossed |= is_solid && crossing(from, step, segment.a, segment.b).is_some_and(|hit| hit.0 <= 1.0);
        });
        is_crossed
    }

    /// The player is a circle, pushed straight out of whatever a step would put it in.
    pub fn slide(&self, from: DVec2, step: DVec2, radius: f64, doors: &Doors) -> DVec2 {
        let is_open = |door| doors.is_passable(door);
        let room = self.clearance(from, radius, &is_open).map_or(radius, DVec2::length);
        let mut pos = from + step;
        for _ in 0..6 {
            match self.clearance(pos, room * (1.0 - 1e-6), &is_open) {
                None if self.is_crossed(from, pos - from, &is_open) => break,
                None => return pos,
                Some(away) => pos += away.normalize_or_zero() * room - away,
            }
        }
        from
    }

    /// A compiled workbook's rule, which formulas can follow: a step is taken whole, or not at all.
    pub fn step_whole(&self, from: DVec2, step: DVec2, radius: f64, doors: &Doors) -> DVec2 {
        let is_open = |door| doors.is_passable(door);
        let is_blocked = [from + step / 2.0, from + step]
            .iter()
            .any(|&pos| self.clearance(pos, still_radius(radius), &is_open).is_some());
        if is_blocked { from } else { from + step }
    }

    /// A compiled workbook's rule for `use`: of the shut doors near a point, the one with the highest number.
    pub fn door_near(&self, pos: DVec2, doors: &Doors) -> Option<u32> {
        let mut found = None;
        self.near(pos, STILL_REACH, |segment| {
            if let Role::Door(door) = segment.role
                && !doors.is_passable(door)
                && nearest_point(segment.a, segment.b, pos).distance(pos) < STILL_REACH
            {
                found = found.max(Some(door));
            }
        });
        found
    }

    pub fn has_room(&self, pos: DVec2, radius: f64) -> bool {
        pos.cmpgt(self.bounds.0 - 2.0).all()
            && pos.cmplt(self.bounds.1 + 2.0).all()
            && self.clearance(pos, radius, &|_| true).is_none()
    }

    pub fn is_in_doorway(&self, door: u32, pos: DVec2, radius: f64) -> bool {
        // Far enough to take in someone who stands between the two faces of a thick door.
        let reach = radius.max(0.25) + 0.05;
        let mut is_near = false;
        self.near(pos, reach, |s| {
            is_near |= s.role == Role::Door(door) && nearest_point(s.a, s.b, pos).distance(pos) < reach;
        });
        is_near
    }
}

/// From half a cell ahead, `use` reaches this much farther.
pub const STILL_REACH: f64 = 0.501;

/// A whole step may end exactly one radius from a wall, and rounding must not decide whether it does. Nor may a
/// wall fit between the two points of it that are tested, which are a quarter of a cell apart.
pub fn still_radius(radius: f64) -> f64 {
    radius.max(0.13) * 0.999
}
