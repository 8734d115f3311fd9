//! Pathfinding on a lattice of points laid over the level.

use glam::{DVec2, IVec2};

use crate::engine::game::relief::Relief;
use crate::engine::maze::geometry::Walls;
use crate::engine::maze::heights::Span;
use crate::engine::maze::level::Level;
use crate::engine::plan::Search;

#[derive(Clone, Copy)]
pub struct Lattice {
    origin: DVec2,
    spacing: f64,
}

impl Lattice {
    pub fn of(level: &Level) -> Self {
        match level.walls {
            Walls::Grid(_) => Self { origin: DVec2::splat(0.5), spacing: 1.0 },
            // Near enough that no wall can pass between two points that both have room.
            Walls::Segments(_) => Self { origin: level.start.pos, spacing: 1.4 * level.radius.max(0.1) },
        }
    }

    pub fn point(self, pos: DVec2) -> IVec2 {
        ((pos - self.origin) / self.spacing + 0.5).floor().clamp(DVec2::splat(-1e9), DVec2::splat(1e9)).as_ivec2()
    }

    pub fn pos(self, point: IVec2) -> DVec2 {
        self.origin + point.as_dvec2() * self.spacing
    }

    /// The four points around `pos`, nearest first.
    fn around(self, pos: DVec2) -> [IVec2; 4] {
        let corner = self.point(pos - self.spacing / 2.0);
        let mut points = [corner, corner + IVec2::X, corner + IVec2::Y, corner + IVec2::ONE];
        points.sort_by(|a, b| self.pos(*a).distance_squared(pos).total_cmp(&self.pos(*b).distance_squared(pos)));
        points
    }
}

fn place(relief: &Relief, pos: DVec2) -> i64 {
    relief.place_of(pos.floor().as_i64vec2().to_array())
}

/// The walkable space. Doors count as open unless they are locked.
pub struct Ground<'a> {
    pub level: &'a Level,
    pub locked: Vec<u32>,
    /// Exits that are not to be stepped on yet.
    pub avoided: Vec<DVec2>,
    /// By room, if the level has heights.
    pub heights: &'a [Span],
    /// For a walk on a grid with heights. Its paths lead away from the search's origin, and round teleporters.
    pub relief: Option<&'a Relief>,
}

impl<'a> Ground<'a> {
    pub fn open(level: &'a Level) -> Self {
        Self { level, locked: vec![], avoided: vec![], heights: &[], relief: None }
    }

    /// Whether the heights allow a step between two positions.
    fn can_step(&self, from: DVec2, to: DVec2) -> bool {
        let Some(terrain) = &self.level.terrain else { return true };
        let [from, to] = [from, to].map(|pos| self.heights[terrain.room_at(pos) as usize]);
        from.within(to).admits(from.floor, terrain.body)
    }

    fn has_room(&self, pos: DVec2, radius: f64) -> bool {
        let is_near = |exit: &DVec2| (*exit - pos).abs().max_element() < 0.5 + radius;
        self.level.walls.has_room(pos, radius, &|door| !self.locked.contains(&door))
            && !self.avoided.iter().any(is_near)
    }

    /// Whether a body of this radius fits all along a straight line, excluding its start.
    pub fn is_straight_walk(&self, from: DVec2, to: DVec2, radius: f64) -> bool {
        let steps = (from.distance(to) / radius.max(0.05)).ceil() as u32;
        let is_level = |pos: DVec2| {
            let corners =
                [DVec2::ONE, DVec2::NEG_ONE, DVec2::ONE.perp(), DVec2::NEG_ONE.perp()].map(|way| pos + way * radius);
            self.relief.is_none_or(|relief| {
                corners.iter().all(|&own| relief.room_at(place(relief, own)) == relief.room_at(place(relief, from)))
            })
        };
        (1..=steps)
            .map(|step| from.lerp(to, f64::from(step) / f64::from(steps)))
            .all(|pos| self.has_room(pos, radius) && is_level(pos))
    }

    fn can_walk(&self, from: DVec2, to: DVec2) -> bool {
        self.relief.is_none_or(|relief| {
            let [from, to] = [from, to].map(|pos| place(relief, pos));
            relief.can_step(from, to) && relief.teleport(from, to) == 0
        })
    }
}

/// A breadth-first tree of paths to one position.
pub struct Routes {
    pub lattice: Lattice,
    /// The search's current point is the goal, or else the farthest point.
    search: Search<IVec2, IVec2>,
    /// Whether the search exhausted the level, rather than stopping early.
    pub is_complete: bool,
}

impl Routes {
    /// Searches outwards from `from` until a position passes `is_goal`, or `max_points` are reached.
    pub fn search(ground: &Ground<'_>, from: DVec2, max_points: usize, is_goal: impl Fn(DVec2) -> bool) -> Self {
        let level = ground.level;
        let lattice = Lattice::of(level);
        let radius = level.radius.max(0.1);
        let has_room = |point| ground.has_room(lattice.pos(point), radius);
        let is_usable =
            |point: &IVec2| has_room(*point) && ground.is_straight_walk(from, lattice.pos(*point), level.radius / 2.0);
        let first = lattice.around(from).into_iter().find(is_usable).unwrap_or(lattice.point(from));
        let mut search = Search::new(first, (), first);
        while let Some(point) = search.advance() {
            if is_goal(lattice.pos(point)) || search.key_count() >= max_points {
                return Self { lattice, search, is_complete: false };
            }
            // Alternating the axis order makes a path across an open room a diagonal, not an L.
            let (one, other) = if (point.x + point.y) % 2 == 0 { (IVec2::X, IVec2::Y) } else { (IVec2::Y, IVec2::X) };
            for next in [point + one, point - one, point + other, point - other] {
                // Paths are walked towards the search's origin. A ledge may still be reachable from another side.
                let is_ledge = level.terrain.is_some()
                    && search.priority_of(&next).is_none()
                    && has_room(next)
                    && !ground.can_step(lattice.pos(next), lattice.pos(point));
                if !is_ledge && ground.can_walk(lattice.pos(point), lattice.pos(next)) {
                    search.relax(next, (), || has_room(next).then_some(next));
                }
            }
        }
        Self { lattice, search, is_complete: true }
    }

    /// The next waypoint from `pos` towards the search's origin. None if the search did not reach `pos`.
    pub fn next_from(&self, pos: DVec2) -> Option<DVec2> {
        let next = |point: IVec2| self.search.parent_of(&point);
        next(self.lattice.point(pos))
            .or_else(|| self.lattice.around(pos).into_iter().find(|&point| next(point).is_some()))
            .map(|point| self.lattice.pos(point))
    }

    pub fn end(&self) -> DVec2 {
        self.lattice.pos(self.search.current())
    }

    /// The path from the search's origin to its end.
    pub fn path(&self) -> Vec<DVec2> {
        let mut path: Vec<DVec2> = self.search.path_back().map(|point| self.lattice.pos(point)).collect();
        path.reverse();
        path
    }
}
