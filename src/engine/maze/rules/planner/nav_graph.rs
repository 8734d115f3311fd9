//! The navigation graph: a lattice of points, grouped into areas of equal clearance.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use crate::engine::maze::geometry::{Bounds, Walls};
use crate::engine::maze::heights::{Activation, Barrier, FOOTPRINT, RoomId, Span, Terrain};
use crate::engine::maze::level::Level;

/// Each point takes four bytes, so this bounds the graph's memory.
const MAX_POINTS: f64 = 16e6;
/// The lattice is this far off the round numbers, so that no point is on a border.
const OFFSET: f64 = 1.0 / 2048.0;
const MIN_RADIUS: f64 = 0.1;
/// Points at a grid's cell centres and edge midpoints. A body must touch a border from one of two adjacent points.
const GRID_SPACING: f64 = 0.5;
const MIN_GRID_RADIUS: f64 = 0.26;
/// A margin around the level, in cells, that the graph also covers.
const OUTER_MARGIN: f64 = 1.0;

const UNSEEN: u32 = 0;
const BLOCKED: u32 = 1;
pub const DIRECTIONS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

pub type AreaId = u32;

/// Floor and ceiling clearance for a body at a point.
#[derive(Clone, PartialEq)]
pub struct Clearance {
    /// The span that the static rooms leave clear.
    pub fixed: Span,
    pub moving: Vec<RoomId>,
    pub doors: Vec<u32>,
    /// Nearby borders with walk-over triggers, each with the side that the point is on.
    pub lines: Vec<(u32, bool)>,
}

impl Default for Clearance {
    fn default() -> Self {
        Self { fixed: Span::ALL, moving: vec![], doors: vec![], lines: vec![] }
    }
}

pub struct Area {
    pub clearance: Clearance,
    pub links: Vec<Link>,
}

pub struct Link {
    pub to: AreaId,
    /// The bounds of the points where the link enters `to`.
    pub gate: Bounds,
    /// The triggers that the link activates.
    pub crosses: Vec<usize>,
}

pub struct NavGraph {
    origin: DVec2,
    pub spacing: f64,
    size: IVec2,
    /// Indexed by point. The first two ids are `UNSEEN` and `BLOCKED`.
    area_of: Vec<AreaId>,
    pub areas: Vec<Area>,
}

struct GraphBuilder<'a> {
    nav_graph: NavGraph,
    terrain: &'a Terrain,
    radius: f64,
    can_move: &'a [bool],
    /// Visited points that have no area yet.
    pending: FxHashMap<IVec2, Clearance>,
    frontier: Vec<IVec2>,
}

impl NavGraph {
    /// Covers everything reachable from `starts`, ignoring heights. None if the level is too large.
    pub fn new(level: &Level, terrain: &Terrain, starts: &[DVec2], can_move: &[bool]) -> Option<Self> {
        let Bounds { low, high } = starts.iter().copied().fold(terrain.lines.bounds, Bounds::with);
        let radius = level.radius.max(MIN_RADIUS);
        let (radius, spacings) = match level.walls {
            Walls::Grid(_) => (radius.max(MIN_GRID_RADIUS), [GRID_SPACING; 2]),
            Walls::Segments(_) => (radius, [radius / 2.0, radius * 0.9]),
        };
        let size = |spacing: f64| ((high - low + 2.0 * OUTER_MARGIN) / spacing).ceil() + 2.0;
        let spacing = spacings.into_iter().find(|&spacing| size(spacing).element_product() <= MAX_POINTS)?;
        let (origin, size) = (((low - OUTER_MARGIN) / spacing).floor() * spacing + OFFSET, size(spacing).as_ivec2());
        let areas = [UNSEEN, BLOCKED].map(|_| Area { clearance: Clearance::default(), links: vec![] }).into();
        let nav_graph = Self { origin, spacing, size, area_of: vec![UNSEEN; size.element_product() as usize], areas };
        let radius = radius * FOOTPRINT;
        let mut builder =
            GraphBuilder { nav_graph, terrain, radius, can_move, pending: FxHashMap::default(), frontier: vec![] };
        for &start in starts {
            builder.spread_from(start);
        }
        let mut nav_graph = builder.nav_graph;
        nav_graph.link(terrain);
        Some(nav_graph)
    }

    pub fn pos(&self, point: IVec2) -> DVec2 {
        self.origin + point.as_dvec2() * self.spacing
    }

    pub fn point(&self, pos: DVec2) -> IVec2 {
        ((pos - self.origin) / self.spacing).round().as_ivec2()
    }

    fn index(&self, point: IVec2) -> Option<usize> {
        (point.cmpge(IVec2::ZERO).all() && point.cmplt(self.size).all())
            .then(|| (point.y * self.size.x + point.x) as usize)
    }

    pub fn area_at(&self, point: IVec2) -> Option<AreaId> {
        Some(self.area_of[self.index(point)?]).filter(|&area| area > BLOCKED)
    }

    pub fn clearance(&self, area: AreaId) -> &Clearance {
        &self.areas[area as usize].clearance
    }

    /// The points in a square around `pos`.
    pub fn points_near(&self, pos: DVec2, reach: f64) -> impl Iterator<Item = IVec2> + use<> {
        let (low, high) = (self.point(pos - reach), self.point(pos + reach));
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
    }

    /// The points next to `pos` that no wall separates from it, nearest first.
    pub fn points_round(&self, terrain: &Terrain, pos: DVec2) -> Vec<IVec2> {
        let is_in_reach = |point: &IVec2| {
            let is_wall =
                |index: u32| matches!(terrain.borders[index as usize].barrier, Barrier::Wall | Barrier::Fence);
            let mut found = vec![];
            terrain.lines.crossings(pos, self.pos(*point) - pos, 1.0, |_| false, &mut found);
            !found.iter().any(|crossing| is_wall(crossing.index))
        };
        let mut points: Vec<IVec2> = self.points_near(pos, 2.0 * self.spacing).filter(is_in_reach).collect();
        points.sort_by(|a, b| self.pos(*a).distance(pos).total_cmp(&self.pos(*b).distance(pos)));
        points
    }

    /// The triggers that a step between adjacent points activates.
    pub fn crossed(&self, terrain: &Terrain, [from, to]: [(IVec2, AreaId); 2]) -> Vec<usize> {
        let is_near_line = [from.1, to.1].iter().any(|&area| !self.clearance(area).lines.is_empty());
        if is_near_line { terrain.lines_crossed(self.pos(from.0), self.pos(to.0)) } else { vec![] }
    }

    fn link(&mut self, terrain: &Terrain) {
        for index in 0..self.area_of.len() {
            let area = self.area_of[index];
            if area <= BLOCKED {
                continue;
            }
            let point = IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x);
            for next in DIRECTIONS.map(|way| point + way) {
                let Some(to) = self.area_at(next).filter(|&to| to != area) else { continue };
                let (crosses, pos) = (self.crossed(terrain, [(point, area), (next, to)]), self.pos(next));
                let links = &mut self.areas[area as usize].links;
                match links.iter_mut().rfind(|link| link.to == to && link.crosses == crosses) {
                    Some(link) => link.gate = link.gate.with(pos),
                    None => links.push(Link { to, gate: Bounds { low: pos, high: pos }, crosses }),
                }
            }
        }
    }
}

impl GraphBuilder<'_> {
    fn spread_from(&mut self, start: DVec2) {
        for point in self.nav_graph.points_round(self.terrain, start) {
            self.visit(point, None);
        }
        while let Some(first) = self.frontier.pop() {
            if let Some(clearance) = self.pending.remove(&first) {
                self.fill(first, clearance);
            }
        }
    }

    /// Flood-fills a new area from `first`, over points of the same clearance.
    fn fill(&mut self, first: IVec2, clearance: Clearance) {
        let area = self.nav_graph.areas.len() as AreaId;
        let mut points = vec![(first, false)];
        while let Some((point, is_clear)) = points.pop() {
            let Some(index) = self.nav_graph.index(point) else { continue };
            self.nav_graph.area_of[index] = area;
            for next in DIRECTIONS.map(|way| point + way) {
                if let Some(is_next_clear) = self.visit(next, Some((&clearance, is_clear))) {
                    let Some(index) = self.nav_graph.index(next) else { continue };
                    self.nav_graph.area_of[index] = area;
                    points.push((next, is_next_clear));
                }
            }
        }
        self.nav_graph.areas.push(Area { clearance, links: vec![] });
    }

    /// Visits a point. If it is new and has the clearance of the one `beside` it, returns whether it touches no border.
    fn visit(&mut self, point: IVec2, beside: Option<(&Clearance, bool)>) -> Option<bool> {
        let index = self.nav_graph.index(point).filter(|&index| self.nav_graph.area_of[index] == UNSEEN)?;
        if let Some(known) = self.pending.get(&point) {
            return beside
                .filter(|(clearance, _)| *clearance == known)
                .and_then(|_| self.pending.remove(&point))
                .map(|_| false);
        }
        let pos = self.nav_graph.pos(point);
        let mut touched = vec![];
        self.terrain.lines.touching(pos, self.radius, |border| touched.push(border));
        // Fast path: most points touch no border, and neither does their neighbour.
        if touched.is_empty() && beside.is_some_and(|(_, is_clear)| is_clear) {
            return Some(true);
        }
        match self.clearance(pos, &mut touched) {
            None => self.nav_graph.area_of[index] = BLOCKED,
            Some(clearance) if beside.is_some_and(|(own, _)| *own == clearance) => return Some(touched.is_empty()),
            Some(clearance) => {
                self.pending.insert(point, clearance);
                self.frontier.push(point);
            }
        }
        None
    }

    /// None where a body could never stand.
    fn clearance(&self, pos: DVec2, touched: &mut Vec<u32>) -> Option<Clearance> {
        let terrain = self.terrain;
        let mut clearance = Clearance::default();
        let mut rooms = vec![];
        touched.sort_unstable();
        touched.dedup();
        for &index in touched.iter() {
            let (border, segment) = (&terrain.borders[index as usize], &terrain.lines.list[index as usize]);
            match border.barrier {
                Barrier::Wall | Barrier::Fence => return None,
                Barrier::Door(door) => clearance.doors.push(door),
                Barrier::Open => {}
            }
            rooms.extend(border.rooms());
            if terrain.triggers[terrain.triggers_on(index)].iter().any(|trigger| trigger.when.how() == Activation::Walk)
            {
                clearance.lines.push((index, (segment.b - segment.a).perp_dot(pos - segment.a) > 0.0));
            }
        }
        rooms.push(terrain.room_at(pos));
        rooms.sort_unstable();
        rooms.dedup();
        clearance.doors.dedup();
        for room in rooms {
            if self.can_move[room as usize] {
                clearance.moving.push(room);
            } else {
                clearance.fixed = clearance.fixed.within(terrain.rooms[room as usize].span);
            }
        }
        clearance.fixed.holds(terrain.body).then_some(clearance)
    }
}
