//! The planner's static data for a level, and the level's state at one moment.

use std::cell::Cell;
use std::rc::Rc;

use glam::{DVec2, IVec2};

use super::super::objectives::{Goal, Navigator};
use super::super::progress::Progress;
use super::super::state::World;
use super::nav_graph::{AreaId, NavGraph};
use super::spots::{self, Spots};
use crate::engine::maze::geometry::Bounds;
use crate::engine::maze::heights::{EffectId, Machinery, Span, Terrain};
use crate::engine::maze::level::Level;

/// The temporary effects in progress: the newest, and an older one that the player may still be in.
pub type Active = [Option<EffectId>; 2];

pub struct Planner<'a> {
    pub(super) world: &'a World,
    pub(super) level_index: usize,
    pub(super) level: &'a Level,
    pub(super) terrain: &'a Terrain,
    pub(super) nav_graph: NavGraph,
    pub(super) switches: Spots,
    /// Indexed by effect: the bounds of its rooms, and a teleporter's destination.
    pub(super) extents: Vec<Bounds>,
    pub(super) arrivals: Vec<Option<(AreaId, DVec2)>>,
    /// Areas expanded by all searches so far.
    pub(super) work: Cell<usize>,
}

#[derive(Clone)]
pub struct Situation<'a> {
    /// The heights at rest.
    pub(super) heights: Vec<Span>,
    pub(super) spent: Vec<usize>,
    pub(super) progress: Progress,
    pub(super) area: AreaId,
    pub(super) pos: DVec2,
    pub(super) active: Active,
    /// The goals, and the spots of those worth visiting.
    pub(super) goals: Rc<(Vec<Goal<'a>>, Spots)>,
}

impl<'a> Planner<'a> {
    /// None for a level with no heights, or one too large for a navigation graph.
    pub fn new(world: &'a World, level_index: usize, start: DVec2) -> Option<Self> {
        let level = &world.levels[level_index];
        let terrain = level.terrain.as_ref()?;
        let (heights, mut can_move) = (terrain.initial_heights(), vec![false; terrain.rooms.len()]);
        let mut boxes = vec![Bounds::around([].into_iter()); terrain.rooms.len()];
        for (border, segment) in terrain.borders.iter().zip(&terrain.lines.list) {
            for room in border.rooms() {
                boxes[room as usize] = boxes[room as usize].with(segment.a).with(segment.b);
            }
        }
        let mut extents = vec![];
        for (id, effect) in (0..).zip(&terrain.effects) {
            let stairs = terrain.plane_moves(id, &heights).into_iter().map(|plane_move| plane_move.room);
            for room in effect.rooms.iter().copied().chain(stairs) {
                can_move[room as usize] = true;
            }
            extents.push(Bounds::around(
                effect.rooms.iter().flat_map(|&room| [boxes[room as usize].low, boxes[room as usize].high]),
            ));
        }
        let places = terrain.effects.iter().map(|effect| effect.arrival.map(|(pos, _)| pos));
        let starts: Vec<DVec2> = places.clone().flatten().chain([start]).collect();
        let nav_graph = NavGraph::new(level, terrain, &starts, &can_move)?;
        let switches = spots::of_switches(terrain, &nav_graph);
        let mut all = Self {
            world,
            level_index,
            level,
            terrain,
            nav_graph,
            switches,
            extents,
            arrivals: vec![],
            work: Cell::new(0),
        };
        all.arrivals = places.map(|pos| Some((all.stand(pos?, &heights)?.1, pos?))).collect();
        Some(all)
    }

    /// Snaps `pos` to the nearest graph point, preferring one on the same floor.
    pub(super) fn stand(&self, pos: DVec2, heights: &[Span]) -> Option<(IVec2, AreaId)> {
        let feet = heights[self.terrain.support(pos, f64::INFINITY, self.level.radius, heights) as usize].floor;
        let points = self.nav_graph.points_round(self.terrain, pos).into_iter();
        let points = points.filter_map(|point| Some((point, self.nav_graph.area_at(point)?)));
        points.min_by_key(|&(_, area)| {
            let clearance = self.nav_graph.clearance(area);
            let span = clearance.moving.iter().fold(clearance.fixed, |span, &room| span.within(heights[room as usize]));
            (!span.admits(feet, self.terrain.body), span.floor != feet)
        })
    }

    /// None if there is no room to stand at `pos`.
    pub fn situation(&self, navigator: &Navigator<'a>, machinery: &Machinery, pos: DVec2) -> Option<Situation<'a>> {
        let mut spots = Spots::new();
        for (number, goal) in navigator.goals.iter().enumerate() {
            if goal.is_end() || navigator.story.is_wanted(goal.interaction, &navigator.progress.items) {
                spots::add_goal(&mut spots, number, goal, self.level, &self.nav_graph);
            }
        }
        let mut running: Vec<EffectId> = machinery.running().collect();
        running.dedup();
        Some(Situation {
            heights: machinery.at_rest(),
            spent: machinery.spent.to_vec(),
            progress: navigator.progress.clone(),
            area: self.stand(pos, &machinery.heights)?.1,
            pos,
            active: [0, 1].map(|index| running.get(index).copied()),
            goals: Rc::new((navigator.goals.clone(), spots)),
        })
    }
}
