//! The waypoints of one leg.

use std::cmp::Reverse;

use glam::{DVec2, IVec2};

use super::context::{Planner, Situation};
use super::nav_graph::{AreaId, DIRECTIONS};
use super::search::{EventSearch, Leg};
use super::spots::Task;
use crate::engine::plan::Search;

/// Step costs: beside a wall or trigger, so that paths keep to the middle; and on an exit that is not yet wanted.
const CRAMPED_COST: u32 = 3;
const EXIT_COST: u32 = 1000;
/// In cells.
const WALL_MARGIN: f64 = 0.2;
const MAX_CUT: f64 = 5.0;
/// A path overshoots a trigger line by this much, so that rounding cannot leave it short.
const LINE_OVERSHOOT: f64 = 0.04;

type NavPoint = (IVec2, AreaId);

pub struct PathFinder<'s, 'a> {
    pub planner: &'s Planner<'a>,
    pub now: &'s Situation<'a>,
    pub search: EventSearch<'s, 'a>,
    pub leg: Leg,
}

impl PathFinder<'_, '_> {
    /// The waypoints, last first. None if there is no path after all.
    pub fn corners(&self, from: NavPoint) -> Option<Vec<DVec2>> {
        let (nav_graph, path) = (&self.planner.nav_graph, self.path(from)?);
        let mut corners = vec![path[0].0];
        for pair in path.windows(2) {
            let corner = corners[corners.len() - 1];
            if corner != pair[0].0 && !self.can_cut(corner, pair[1].0) {
                corners.push(pair[0].0);
            }
        }
        let mut corners: Vec<DVec2> = corners.into_iter().map(|point| nav_graph.pos(point)).collect();
        let overshoot = match path[..] {
            [.., (before, _), (last, _)] if self.leg.spot.is_none() => (last - before).as_dvec2() * LINE_OVERSHOOT,
            _ => DVec2::ZERO,
        };
        corners.push(nav_graph.pos(path[path.len() - 1].0) + overshoot);
        corners.reverse();
        Some(corners)
    }

    fn is_cramped(&self, point: IVec2) -> bool {
        let (nav_graph, steps) = (&self.planner.nav_graph, (WALL_MARGIN / self.planner.nav_graph.spacing) as i32);
        DIRECTIONS.iter().any(|&way| {
            nav_graph.area_at(point + way * steps).is_none_or(|area| !nav_graph.clearance(area).lines.is_empty())
        })
    }

    fn is_on_exit(&self, point: IVec2) -> bool {
        let pos = self.planner.nav_graph.pos(point);
        let mut exits = self.now.goals.0.iter().filter(|goal| goal.is_end() && goal.is_walked_onto());
        exits.any(|goal| (goal.pos - pos).abs().max_element() < 0.5 + self.planner.level.radius)
    }

    /// The cheapest path over the lattice, by A*.
    fn path(&self, from: NavPoint) -> Option<Vec<NavPoint>> {
        let (nav_graph, target) = (&self.planner.nav_graph, self.planner.nav_graph.point(self.leg.pos));
        let avoids_exits = !self.planner.is_end(self.leg.event.task, self.now);
        // Of two steps with the same estimate, the one farther along goes first.
        let mut search = Search::new(from.0, (0, Reverse(0)), (from, 0));
        let way = |search: &Search<IVec2, (NavPoint, u32), _>, last: Option<NavPoint>| -> Vec<NavPoint> {
            let back: Vec<NavPoint> = search.path_back().map(|(stop, _)| stop).collect();
            back.into_iter().rev().chain(last).collect()
        };
        loop {
            let (here, cost) = search.advance()?;
            if self.is_goal(here) {
                return Some(way(&search, None));
            }
            for next in self.neighbours(here) {
                let crossed =
                    if next.1 == here.1 { vec![] } else { nav_graph.crossed(self.planner.terrain, [here, next]) };
                let is_irreversible = || crossed.iter().any(|&number| self.search.is_irreversible(number));
                if self.crosses_goal(next, &crossed) {
                    return Some(way(&search, Some(next)));
                }
                let left = next.0.manhattan_distance(target);
                // `cost_of` is slow, and no step costs less than 1.
                if search.priority_of(&next.0).is_none_or(|(known, _)| known > cost + 1 + left) && !is_irreversible() {
                    let cost = cost + self.cost_of(next.0, avoids_exits);
                    search.relax(next.0, (cost + left, Reverse(cost)), || Some((next, cost)));
                }
            }
        }
    }

    fn is_goal(&self, (point, area): NavPoint) -> bool {
        let Leg { event, spot, .. } = self.leg;
        spot.map_or(event.task == Task::Wander && area == event.area, |spot| spot.point == point)
    }

    /// Whether a step to `next` activates the leg's trigger.
    fn crosses_goal(&self, next: NavPoint, crossed: &[usize]) -> bool {
        let Leg { event, spot, .. } = self.leg;
        spot.is_none() && next.1 == event.area && crossed.iter().any(|&own| event.task == Task::Trigger(own))
    }

    fn neighbours(&self, (point, area): NavPoint) -> impl Iterator<Item = NavPoint> {
        let beside =
            DIRECTIONS.iter().filter_map(move |&way| Some((point + way, self.planner.nav_graph.area_at(point + way)?)));
        beside.filter(move |next| next.1 == area || self.search.is_passable(area, next.1, self.leg.active))
    }

    fn cost_of(&self, point: IVec2, avoids_exits: bool) -> u32 {
        if avoids_exits && self.is_on_exit(point) {
            EXIT_COST
        } else if self.is_cramped(point) {
            CRAMPED_COST
        } else {
            1
        }
    }

    /// Whether a straight line crosses only level ground with no triggers, doors or active movers.
    fn can_cut(&self, from: IVec2, to: IVec2) -> bool {
        let (nav_graph, search) = (&self.planner.nav_graph, &self.search);
        let (start, way) = (from.as_dvec2(), (to - from).as_dvec2());
        let Some(mut last) = nav_graph.area_at(from).filter(|_| way.length() * nav_graph.spacing <= MAX_CUT) else {
            return false;
        };
        let is_idle = |area: AreaId| {
            let clearance = nav_graph.clearance(area);
            clearance.lines.is_empty()
                && clearance.doors.is_empty()
                && !self.leg.active.iter().any(|&effect| search.is_moved_by(clearance, effect))
        };
        let is_straight = way.x == 0.0 || way.y == 0.0;
        let steps = (2.0 * way.abs().max_element()) as u32;
        (1..=steps).all(|step| {
            let at = start + way * f64::from(step) / f64::from(steps);
            let (low, high) = (at.floor().as_ivec2(), at.ceil().as_ivec2());
            [low, high, low.with_x(high.x), low.with_y(high.y)].into_iter().all(|point| {
                let Some(area) = nav_graph.area_at(point).filter(|_| is_straight || !self.is_on_exit(point)) else {
                    return false;
                };
                let before = std::mem::replace(&mut last, area);
                let is_level =
                    || search.is_passable(before, area, [None; 2]) && search.is_passable(area, before, [None; 2]);
                area == before || is_idle(area) && is_idle(before) && is_level()
            })
        })
    }
}
