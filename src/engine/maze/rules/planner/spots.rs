//! Where to stand to reach a switch or a goal: the best spot in each area that has one.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2};

use super::super::objectives::{Goal, NEXT_CELL};
use super::nav_graph::{AreaId, NavGraph};
use crate::engine::maze::heights::{Activation, Span, Terrain};
use crate::engine::maze::level::Level;

/// How far the player may stand from each, in cells: slightly less than the rules' reach.
const FARTHEST_FROM_SWITCH: f64 = 0.7;
const FARTHEST_FROM_TARGET: f64 = 3.0;
const FARTHEST_FROM_ITEM: f64 = 0.5;
/// The preferred distance, in cells.
const BEST_DISTANCE: f64 = 0.45;
/// Aim points along a switch, as fractions, since only part of it may be reachable.
const AIMS: [f64; 3] = [0.5, 0.15, 0.85];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Task {
    Trigger(usize),
    /// An index into the navigator's goals.
    Goal(usize),
    /// Walk to the farthest area, since there is no exit to go to.
    Wander,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub task: Task,
    pub point: IVec2,
    pub aim: DVec2,
}

pub type Spots = BTreeMap<AreaId, Vec<Spot>>;

/// Adds each area's lowest-penalty candidate that `works`.
fn add_best(
    spots: &mut Spots,
    nav_graph: &NavGraph,
    candidates: impl Iterator<Item = (Spot, f64)>,
    works: impl Fn(&Spot) -> bool,
) {
    let mut candidates: Vec<_> =
        candidates.filter_map(|(spot, penalty)| Some((nav_graph.area_at(spot.point)?, penalty, spot))).collect();
    candidates.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    for of_area in candidates.chunk_by(|a, b| a.0 == b.0) {
        if let Some(&(area, _, spot)) = of_area.iter().find(|(_, _, spot)| works(spot)) {
            spots.entry(area).or_default().push(spot);
        }
    }
}

/// Whether aiming at `aim` from `from` hits trigger `number`.
pub fn hits_switch(terrain: &Terrain, number: usize, from: DVec2, aim: DVec2, heights: &[Span]) -> bool {
    // The ray goes a little past the aim, so that rounding cannot leave it short.
    terrain.switch_ahead(from, (aim - from) * 1.05, terrain.triggers[number].when.how(), heights) == Some(number)
}

pub fn of_switches(terrain: &Terrain, nav_graph: &NavGraph) -> Spots {
    let mut spots = Spots::new();
    let all_open = vec![Span::ALL; terrain.rooms.len()];
    for (number, trigger) in terrain
        .triggers
        .iter()
        .enumerate()
        .filter(|(_, trigger)| matches!(trigger.when.how(), Activation::Use | Activation::Shoot))
    {
        let (activation, segment) = (trigger.when.how(), &terrain.lines.list[trigger.border as usize]);
        let reach = if activation == Activation::Use { FARTHEST_FROM_SWITCH } else { FARTHEST_FROM_TARGET };
        let normal = segment.normal();
        let around = |share: f64| {
            let aim = segment.a.lerp(segment.b, share);
            nav_graph.points_near(aim, reach).filter_map(move |point| {
                let way = nav_graph.pos(point) - aim;
                let penalty = way.distance(normal * BEST_DISTANCE.copysign(way.dot(normal))) + (share - 0.5).abs();
                let is_in_front = trigger.from[usize::from(way.dot(normal) < 0.0)];
                (way.length() < reach && is_in_front)
                    .then_some((Spot { task: Task::Trigger(number), point, aim }, penalty))
            })
        };
        let works = |spot: &Spot| hits_switch(terrain, number, nav_graph.pos(spot.point), spot.aim, &all_open);
        add_best(&mut spots, nav_graph, AIMS.into_iter().flat_map(around), works);
    }
    spots
}

pub fn add_goal(spots: &mut Spots, number: usize, goal: &Goal<'_>, level: &Level, nav_graph: &NavGraph) {
    let reach = if goal.is_walked_onto() { FARTHEST_FROM_ITEM } else { NEXT_CELL };
    let spot = |point: IVec2| {
        (Spot { task: Task::Goal(number), point, aim: goal.pos }, nav_graph.pos(point).distance(goal.pos))
    };
    let candidates = nav_graph.points_near(goal.pos, reach).map(spot).filter(|&(_, distance)| distance < reach);
    add_best(spots, nav_graph, candidates, |spot| {
        goal.is_reached(level, nav_graph.pos(spot.point)) || goal.kind.is_some_and(|kind| kind.is_item())
    });
}
