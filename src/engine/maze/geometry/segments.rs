//! Ray casting and collision among walls at any angle.

use glam::DVec2;

use super::bounds::Bounds;
use super::doors::Doors;
use super::ray::{Hit, NORTH_SOUTH_SHADE};
use super::spatial_grid::{Edge, SpatialGrid};

/// The cosine of about 45°. A texture continues around a joint that bends less than that.
pub const GENTLE_BEND: f64 = 0.7;
/// Just under a half, so that a wall exactly between two shades rounds alike in the engine and in formulas.
pub const SHADE_ROUNDING: f64 = 0.499;
/// The faces of one thick door are nearer to each other than this.
const MAX_DOOR_THICKNESS: f64 = 0.45;
/// A sharp corner pushes the player from wall to wall. If this many pushes find no room, the step is not taken.
const MAX_PUSHES: usize = 6;
/// A body pushed to exactly one radius from a wall must count as clear of it, despite rounding.
const JUST_UNDER: f64 = 1.0 - 1e-6;
/// No position farther than this outside the walls' bounds is walkable.
const OUTER_MARGIN: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Wall,
    /// Segments with one number open together, as the two faces of a thick door must.
    Door(u32),
    /// Blocks movement, but not sight.
    Obstacle,
}

#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub a: DVec2,
    pub b: DVec2,
    pub surface: u16,
    pub role: Role,
    pub length: f64,
    /// The texture coordinate at `a`.
    pub offset: f64,
    pub shade: u8,
}

impl Segment {
    /// Measuring the texture from the world's origin gives all the pieces of one straight wall the same bricks.
    pub fn new(a: DVec2, b: DVec2, surface: u16, role: Role) -> Self {
        let length = a.distance(b);
        let shade = (f64::from(NORTH_SOUTH_SHADE) * (b.x - a.x).abs() / length + SHADE_ROUNDING) as u8;
        let offset = if role == Role::Wall { a.dot(b - a) / length } else { 0.0 };
        Self { a, b, surface, role, length, offset, shade }
    }

    /// The unit vector a quarter turn from the direction of `a` to `b`.
    pub fn normal(&self) -> DVec2 {
        (self.b - self.a).perp() / self.length
    }

    pub fn distance_to(&self, pos: DVec2) -> f64 {
        nearest_point(self.a, self.b, pos).distance(pos)
    }

    /// Converts a fraction along the segment to one along the door, so that both faces slide the same way.
    pub fn door_share(&self, share: f64) -> f64 {
        if (self.a.x, self.a.y) < (self.b.x, self.b.y) { share } else { 1.0 - share }
    }
}

/// Where a ray meets a segment.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub depth: f64,
    /// The fraction of the way from `a` to `b`.
    pub share: f64,
    pub index: u32,
}

impl Crossing {
    const NONE: Self = Self { depth: f64::INFINITY, share: 0.0, index: u32::MAX };

    /// An endpoint's side of the ray depends on that point alone, so segments that share an endpoint agree, and no ray
    /// can pass between them.
    #[inline(always)]
    fn of(from: DVec2, ray: DVec2, edge: &Edge) -> Option<Self> {
        let a = edge.a - from;
        let b = edge.b - from;
        let side_a = ray.perp_dot(a);
        let side_b = ray.perp_dot(b);
        if (side_a > 0.0) & (side_b > 0.0) | (side_a < 0.0) & (side_b < 0.0) | (side_a == side_b) {
            return None;
        }
        let share = side_a / (side_a - side_b);
        let depth = (a + (b - a) * share).dot(ray) * ray.length_squared().recip();
        (depth > 0.0).then_some(Self { depth, share, index: edge.index })
    }

    /// At a joint, the earlier segment wins.
    #[inline(always)]
    fn is_before(&self, other: &Self) -> bool {
        (self.depth, self.index) < (other.depth, other.index)
    }
}

#[derive(Clone)]
pub struct Segments {
    pub list: Vec<Segment>,
    spatial_grid: SpatialGrid,
    pub has_doors: bool,
    /// Whether every segment is a plain wall, so that rays can skip the role test.
    is_plain: bool,
    pub bounds: Bounds,
}

pub fn nearest_point(a: DVec2, b: DVec2, to: DVec2) -> DVec2 {
    a + (b - a) * ((to - a).dot(b - a) / (b - a).length_squared()).clamp(0.0, 1.0)
}

impl Segments {
    pub fn new(list: Vec<Segment>) -> Self {
        let edges: Vec<Edge> =
            (0..).zip(&list).map(|(index, segment)| Edge { a: segment.a, b: segment.b, index }).collect();
        let bounds = Bounds::around(list.iter().flat_map(|segment| [segment.a, segment.b]));
        let has_doors = list.iter().any(|segment| matches!(segment.role, Role::Door(_)));
        let is_plain = list.iter().all(|segment| segment.role == Role::Wall);
        let mut segments = Self { spatial_grid: SpatialGrid::new(&edges), list, has_doors, is_plain, bounds };
        segments.pair_doors();
        segments
    }

    /// Gives each door the lowest number among the earlier doors near either of its ends.
    fn pair_doors(&mut self) {
        for index in 0..self.list.len() {
            let Segment { a, b, role: Role::Door(_), length, .. } = self.list[index] else { continue };
            let mut number = index as u32;
            self.spatial_grid.near(a.midpoint(b), length / 2.0 + 0.5, &mut |edge| {
                let other = &self.list[edge.index as usize];
                if let Role::Door(other_number) = other.role
                    && (edge.index as usize) < index
                    && other.distance_to(a).min(other.distance_to(b)) < MAX_DOOR_THICKNESS
                {
                    number = number.min(other_number);
                }
            });
            self.list[index].role = Role::Door(number);
        }
    }

    #[inline(always)]
    pub fn cast(&self, from: DVec2, ray: DVec2, doors: &Doors) -> Option<Hit> {
        let mut nearest = Crossing::NONE;
        self.spatial_grid.walk(from, ray, f64::INFINITY, &mut |edges| {
            for edge in edges {
                if let Some(crossing) = Crossing::of(from, ray, edge)
                    && crossing.is_before(&nearest)
                    && (self.is_plain || self.stops_ray(&crossing, doors))
                {
                    nearest = crossing;
                }
            }
            nearest.depth
        });
        self.hit(from, nearest, doors)
    }

    #[inline(always)]
    fn stops_ray(&self, crossing: &Crossing, doors: &Doors) -> bool {
        let segment = &self.list[crossing.index as usize];
        match segment.role {
            Role::Wall => true,
            Role::Door(door) => {
                doors.openness(door) == 0.0 || segment.door_share(crossing.share) + doors.openness(door) < 1.0
            }
            Role::Obstacle => false,
        }
    }

    #[inline(always)]
    fn hit(&self, from: DVec2, Crossing { depth, share, index }: Crossing, doors: &Doors) -> Option<Hit> {
        let segment = self.list.get(index as usize)?;
        let door = if let Role::Door(door) = segment.role { Some(door) } else { None };
        let along = match door {
            Some(door) => segment.door_share(share) + doors.openness(door),
            None => {
                let side_seen = (segment.a - from).perp_dot(segment.b - from).signum();
                (segment.offset + share * segment.length) * side_seen
            }
        };
        Some(Hit { depth, along, surface: segment.surface, shade: segment.shade, door })
    }

    /// Fills `found` with a ray's crossings, nearest first, up to `reach` or the first segment that `stops` it.
    #[inline(always)]
    pub fn crossings(
        &self,
        from: DVec2,
        ray: DVec2,
        reach: f64,
        stops: impl Fn(u32) -> bool,
        found: &mut Vec<Crossing>,
    ) {
        found.clear();
        let mut farthest = reach;
        self.spatial_grid.walk(from, ray, reach, &mut |edges| {
            for edge in edges {
                let Some(crossing) = Crossing::of(from, ray, edge).filter(|new| new.depth <= farthest) else {
                    continue;
                };
                let place = found.iter().rposition(|known| known.is_before(&crossing)).map_or(0, |before| before + 1);
                // A long segment is in several buckets.
                if found.get(place).is_none_or(|known| known.index != crossing.index) {
                    found.insert(place, crossing);
                    if stops(crossing.index) {
                        farthest = crossing.depth;
                        found.truncate(place + 1);
                    }
                }
            }
            farthest
        });
    }

    /// Calls `visit` with the index of each segment nearer than `reach`, perhaps more than once.
    pub fn touching(&self, middle: DVec2, reach: f64, mut visit: impl FnMut(u32)) {
        self.spatial_grid.near(middle, reach, &mut |edge| {
            if nearest_point(edge.a, edge.b, middle).distance_squared(middle) < reach * reach {
                visit(edge.index);
            }
        });
    }

    /// Calls `visit` with each segment that may be within `reach` of `middle`, perhaps more than once.
    pub fn near(&self, middle: DVec2, reach: f64, mut visit: impl FnMut(&Segment)) {
        self.spatial_grid.near(middle, reach, &mut |edge| visit(&self.list[edge.index as usize]));
    }

    /// A predicate on segment indices: whether the segment is solid, given which doors are open.
    fn solid_with(&self, is_open: impl Fn(u32) -> bool) -> impl Fn(u32) -> bool {
        move |index| !matches!(self.list[index as usize].role, Role::Door(door) if is_open(door))
    }

    /// The vector from the nearest solid point to `pos`, if one is within `reach`.
    fn clearance(&self, pos: DVec2, reach: f64, is_solid: &impl Fn(u32) -> bool) -> Option<DVec2> {
        let mut nearest: Option<DVec2> = None;
        self.spatial_grid.near(pos, reach, &mut |edge| {
            let away = pos - nearest_point(edge.a, edge.b, pos);
            if away.length_squared() < nearest.map_or(reach * reach, DVec2::length_squared) && is_solid(edge.index) {
                nearest = Some(away);
            }
        });
        nearest
    }

    fn is_crossed(&self, from: DVec2, step: DVec2, is_solid: &impl Fn(u32) -> bool) -> bool {
        let mut is_crossed = false;
        self.spatial_grid.near(from, step.length(), &mut |edge| {
            is_crossed |=
                Crossing::of(from, step, edge).is_some_and(|crossing| crossing.depth <= 1.0) && is_solid(edge.index);
        });
        is_crossed
    }

    pub fn slide(&self, from: DVec2, step: DVec2, radius: f64, doors: &Doors) -> DVec2 {
        self.slide_among(from, step, radius, self.solid_with(|door| doors.is_passable(door)))
    }

    /// The player is a circle, pushed out of anything that the step would make it overlap.
    pub fn slide_among(&self, from: DVec2, step: DVec2, radius: f64, is_solid: impl Fn(u32) -> bool) -> DVec2 {
        let room = self.clearance(from, radius, &is_solid).map_or(radius, DVec2::length);
        let mut pos = from + step;
        for _ in 0..MAX_PUSHES {
            match self.clearance(pos, room * JUST_UNDER, &is_solid) {
                None if self.is_crossed(from, pos - from, &is_solid) => break,
                None => return pos,
                Some(away) => pos += away.normalize_or_zero() * room - away,
            }
        }
        from
    }

    /// Whether anything solid is within `radius` of `pos`, by a compiled workbook's test.
    pub fn is_touched(&self, pos: DVec2, radius: f64, doors: &Doors) -> bool {
        self.clearance(pos, walk_radius(radius), &self.solid_with(|door| doors.is_passable(door))).is_some()
    }

    /// A compiled workbook's rule for `use`: of the shut doors near a point, the one with the highest number.
    pub fn door_near(&self, pos: DVec2, doors: &Doors) -> Option<u32> {
        let mut found = None;
        self.near(pos, WALK_REACH, |segment| {
            if let Role::Door(door) = segment.role
                && !doors.is_passable(door)
                && segment.distance_to(pos) < WALK_REACH
            {
                found = found.max(Some(door));
            }
        });
        found
    }

    pub fn has_room(&self, pos: DVec2, radius: f64, is_open: &impl Fn(u32) -> bool) -> bool {
        pos.cmpgt(self.bounds.low - OUTER_MARGIN).all()
            && pos.cmplt(self.bounds.high + OUTER_MARGIN).all()
            && self.clearance(pos, radius, &self.solid_with(is_open)).is_none()
    }

    pub fn is_in_doorway(&self, door: u32, pos: DVec2, radius: f64) -> bool {
        // Far enough to include a body between the two faces of a thick door.
        let reach = radius.max(0.25) + 0.05;
        let mut is_near = false;
        self.near(pos, reach, |segment| {
            is_near |= segment.role == Role::Door(door) && segment.distance_to(pos) < reach;
        });
        is_near
    }
}

/// From half a cell ahead, `use` reaches this much farther.
pub const WALK_REACH: f64 = 0.501;

/// The collision radius in walk mode. A step may end exactly one radius from a wall, and rounding must not decide the
/// result. Nor may a wall fit between the step's two test points, which are a quarter of a cell apart.
pub fn walk_radius(radius: f64) -> f64 {
    radius.max(0.13) * 0.999
}
