//! The corners of one leg's walk.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::scout::{Expedition, Situation};
use super::search::{Leg, Search};
use super::spots::Task;
use super::survey::{AreaId, WAYS};

/// A step counts so many times beside a wall or a trigger, so that the way keeps to the middle; and on an exit that is not wanted yet.
const CRAMPED_COST: u32 = 3;
const EXIT_COST: u32 = 1000;
/// In cells.
const ELBOW_ROOM: f64 = 0.2;
const LONGEST_CUT: f64 = 5.0;
/// A line is walked over by this much, whatever the rounding.
const PAST_THE_LINE: f64 = 0.04;

type Stop = (IVec2, AreaId);

pub struct Walker<'s, 'a> {
    pub scout: &'s Expedition<'a>,
    pub now: &'s Situation<'a>,
    pub search: Search<'s, 'a>,
    pub leg: Leg,
}

impl Walker<'_, '_> {
    /// Last first. None if there is no way after all.
    pub fn corners(&self, from: Stop) -> Option<Vec<DVec2>> {
        let (survey, path) = (&self.scout.survey, self.path(from)?);
        let mut corners = vec![path[0].0];
        for pair in path.windows(2) {
            let corner = corners[corners.len() - 1];
            if corner != pair[0].0 && !self.can_cut(corner, pair[1].0) {
                corners.push(pair[0].0);
            }
        }
        let mut corners: Vec<DVec2> = corners.into_iter().map(|point| survey.pos(point)).collect();
        let overshoot = match path[..] {
            [.., (before, _), (last, _)] if self.leg.spot.is_none() => (last - before).as_dvec2() * PAST_THE_LINE,
            _ => DVec2::ZERO,
        };
        corners.push(survey.pos(path[path.len() - 1].0) + overshoot);
        corners.reverse();
        Some(corners)
    }

    fn is_cramped(&self, point: IVec2) -> bool {
        let (survey, steps) = (&self.scout.survey, (ELBOW_ROOM / self.scout.survey.spacing) as i32);
        WAYS.iter()
            .any(|&way| survey.area_at(point + way * steps).is_none_or(|area| !survey.footing(area).lines.is_empty()))
    }

    fn is_on_exit(&self, point: IVec2) -> bool {
        let pos = self.scout.survey.pos(point);
        let mut exits = self.now.goals.0.iter().filter(|goal| goal.is_end() && goal.is_walked_onto());
        exits.any(|goal| (goal.pos - pos).abs().max_element() < 0.5 + self.scout.level.radius)
    }

    fn path(&self, from: Stop) -> Option<Vec<Stop>> {
        let (Expedition { survey, terrain, .. }, Leg { event, spot, pos, active }) = (self.scout, self.leg);
        let (target, shuns_exits) = (survey.point(pos), !self.scout.is_end(event.task, self.now));
        let mut came_from: FxHashMap<IVec2, Stop> = FxHashMap::default();
        let mut waiting =
            BinaryHeap::from([Reverse((0, Reverse(0), from.0.to_array(), from.1, from.0.to_array(), from.1))]);
        let ends = loop {
            let Reverse((_, Reverse(cost), point, area, before, area_before)) = waiting.pop()?;
            let here = (IVec2::from(point), area);
            if came_from.contains_key(&here.0) {
                continue;
            }
            came_from.insert(here.0, (before.into(), area_before));
            if spot.map_or(event.task == Task::Wander && area == event.area, |spot| spot.point == here.0) {
                break vec![here];
            }
            let mut crossing = None;
            for next in WAYS.iter().filter_map(|&way| Some((here.0 + way, survey.area_at(here.0 + way)?))) {
                if next.1 != area && !self.search.is_passable(area, next.1, active) {
                    continue;
                }
                let crossed = if next.1 == area { vec![] } else { survey.crossed(terrain, [here, next]) };
                if spot.is_none() && next.1 == event.area && crossed.iter().any(|&own| event.task == Task::Trigger(own))
                {
                    crossing = Some(next);
                } else if !came_from.contains_key(&next.0)
                    && !crossed.iter().any(|&number| self.search.is_fateful(number))
                {
                    let step = if self.is_cramped(next.0) { CRAMPED_COST } else { 1 };
                    let cost = cost + if shuns_exits && self.is_on_exit(next.0) { EXIT_COST } else { step };
                    let hope = cost + next.0.manhattan_distance(target);
                    waiting.push(Reverse((hope, Reverse(cost), next.0.to_array(), next.1, point, area)));
                }
            }
            if let Some(next) = crossing {
                break vec![next, here];
            }
        };
        let mut path = ends;
        while let Some(&before) =
            path.last().and_then(|last| came_from.get(&last.0).filter(|before| before.0 != last.0))
        {
            path.push(before);
        }
        path.reverse();
        Some(path)
    }

    /// Whether all the points along a straight line are level ground on which nothing happens.
    fn can_cut(&self, from: IVec2, to: IVec2) -> bool {
        let (survey, search) = (&self.scout.survey, &self.search);
        let (start, way) = (from.as_dvec2(), (to - from).as_dvec2());
        let Some(mut last) = survey.area_at(from).filter(|_| way.length() * survey.spacing <= LONGEST_CUT) else {
            return false;
        };
        let is_idle = |area: AreaId| {
            let footing = survey.footing(area);
            footing.lines.is_empty()
                && footing.doors.is_empty()
                && !self.leg.active.iter().any(|&effect| search.is_moved_by(footing, effect))
        };
        let is_straight = way.x == 0.0 || way.y == 0.0;
        let steps = (2.0 * way.abs().max_element()) as u32;
        (1..=steps).all(|step| {
            let at = start + way * f64::from(step) / f64::from(steps);
            let (low, high) = (at.floor().as_ivec2(), at.ceil().as_ivec2());
            [low, high, low.with_x(high.x), low.with_y(high.y)].into_iter().all(|point| {
                let Some(area) = survey.area_at(point).filter(|_| is_straight || !self.is_on_exit(point)) else {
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
