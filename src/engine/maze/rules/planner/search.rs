//! Searches from a situation, through doors, lifts and teleporters, for the events that change it permanently.

use std::cell::OnceCell;

use glam::DVec2;

use super::super::progress::Interactable;
use super::context::{Active, Planner, Situation};
use super::nav_graph::{AreaId, Clearance, Link};
use super::spots::{Spot, Task, hits_switch};
use crate::engine::calc::IntMap;
use crate::engine::game::story::{Interaction, InteractionId};
use crate::engine::maze::heights::{Action, EffectId, PlaneMove, RoomId, Span};
use crate::engine::moves::WALK_PER_TICK;
use crate::engine::plan::Search;

/// In cells. Activating a door or a lift costs as much as a walk this long.
const ACTIVATION_COST: f64 = 1.5;
/// The path from a switch to its door is assumed to be at most `DETOUR` times the distance, plus `SLACK`.
const DETOUR: f64 = 2.5;
const SLACK: f64 = 3.0;

/// Something that changes the situation, and the area that it leaves the player in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub task: Task,
    pub area: AreaId,
}

/// A walk, and what is done at its end.
#[derive(Clone, Copy)]
pub struct Leg {
    /// With no spot, the event is a trigger line to walk over, into its area.
    pub event: Event,
    pub spot: Option<Spot>,
    /// The approximate end position.
    pub pos: DVec2,
    /// The effects that are active at the start.
    pub active: Active,
}

/// A search node.
#[derive(Clone, Copy)]
pub struct Visit {
    pub area: AreaId,
    pub pos: DVec2,
    pub active: Active,
    /// Cells walked so far, and the cost at which the newest active effect expires.
    pub cost: f64,
    deadline: f64,
    /// The last of the legs that led here, and what was active when that ended.
    trail: Option<usize>,
    since: Active,
}

pub struct EventSearch<'s, 'a> {
    planner: &'s Planner<'a>,
    now: &'s Situation<'a>,
    /// Each effect's moves, computed on demand.
    changes: Vec<OnceCell<Vec<PlaneMove>>>,
    /// Each leg, with the one before it.
    legs: Vec<(Leg, Option<usize>)>,
    /// Costs are non-negative, so their bit patterns sort in the same order.
    visits: Search<(AreaId, Active), Visit, u64>,
    pub found: Vec<(Event, Visit)>,
    pub farthest: Visit,
    /// The number of areas reachable with everything at rest.
    pub reach: usize,
    pub refusals: Vec<&'a Interaction>,
}

impl<'s, 'a> EventSearch<'s, 'a> {
    pub fn new(planner: &'s Planner<'a>, now: &'s Situation<'a>) -> Self {
        let (area, pos, active) = (now.area, now.pos, now.active);
        let first = Visit { area, pos, active, cost: 0.0, deadline: planner.longest_run(), trail: None, since: active };
        let changes = vec![OnceCell::new(); planner.terrain.effects.len()];
        let visits = Search::new((area, active), 0, first);
        Self { planner, now, changes, visits, legs: vec![], found: vec![], farthest: first, reach: 0, refusals: vec![] }
    }

    /// Searches until the `wanted` event is found, and returns its visit. With none, searches exhaustively.
    pub fn run(&mut self, wanted: Option<Event>) -> Option<Visit> {
        while let Some(visit) = self.visits.advance() {
            self.planner.work.set(self.planner.work.get() + 1);
            let known = self.found.len();
            self.expand(visit);
            if wanted == Some(Event { task: Task::Wander, area: visit.area }) {
                return Some(self.after(visit, Task::Wander, None));
            }
            if let Some(&(_, visit)) = self.found[known..].iter().find(|(event, _)| Some(*event) == wanted) {
                return Some(visit);
            }
        }
        None
    }

    pub fn legs_to(&self, visit: Visit) -> Vec<Leg> {
        let trail = std::iter::successors(visit.trail, |&index| self.legs[index].1);
        let mut legs: Vec<Leg> = trail.map(|index| self.legs[index].0).collect();
        legs.reverse();
        legs
    }

    fn queue(&mut self, visit: Visit) {
        self.visits.relax((visit.area, visit.active), visit.cost.to_bits(), || Some(visit));
    }

    /// Records a leg that ends with `task`, and returns the visit after it.
    fn after(&mut self, visit: Visit, task: Task, spot: Option<Spot>) -> Visit {
        let Visit { area, pos, active, trail, since, .. } = visit;
        self.legs.push((Leg { event: Event { task, area }, spot, pos, active: since }, trail));
        Visit { trail: Some(self.legs.len() - 1), since: active, ..visit }
    }

    fn find(&mut self, visit: Visit, task: Task, spot: Option<Spot>) {
        let visit = self.after(visit, task, spot);
        self.found.push((Event { task, area: visit.area }, visit));
    }

    pub fn changes(&self, effect: EffectId) -> &[PlaneMove] {
        self.changes[effect as usize].get_or_init(|| self.planner.terrain.changes(effect, &self.now.heights))
    }

    pub fn is_moved_by(&self, clearance: &Clearance, effect: Option<EffectId>) -> bool {
        let moves = |effect| self.changes(effect).iter().any(|plane_move| clearance.moving.contains(&plane_move.room));
        !clearance.moving.is_empty() && effect.is_some_and(moves)
    }

    /// A room's span with the `moved` effects fully extended.
    fn room_span(&self, room: RoomId, moved: Active) -> Span {
        let mut span = self.now.heights[room as usize];
        let plane_moves = moved.iter().flatten().flat_map(|&effect| self.changes(effect));
        for plane_move in plane_moves.filter(|own| own.room == room) {
            *plane_move.part.of(&mut span) = plane_move.to;
        }
        span
    }

    fn span(&self, clearance: &Clearance, moved: Active) -> Span {
        clearance.moving.iter().map(|&room| self.room_span(room, moved)).fold(clearance.fixed, Span::within)
    }

    /// Every combination of the active effects being at rest or extended.
    fn effect_states([newest, older]: Active) -> impl Iterator<Item = Active> {
        let count = if older.is_some() { 4 } else { 1 + usize::from(newest.is_some()) };
        [[None, None], [newest, None], [None, older], [newest, older]].into_iter().take(count)
    }

    /// Whether a body can step between two areas in some state of the active effects.
    pub fn is_passable(&self, from: AreaId, to: AreaId, active: Active) -> bool {
        let ([from, to], body) =
            ([from, to].map(|area| self.planner.nav_graph.clearance(area)), self.planner.terrain.body);
        let is_locked = |door: &u32| {
            self.planner.level.wall_interactions.get(door).is_some_and(|wall| !self.is_met(wall.interaction))
        };
        let admits = |moved: Active| {
            let here = self.span(from, moved);
            here.holds(body) && self.span(to, moved).admits(here.floor, body)
        };
        Self::effect_states(active).any(admits) && !to.doors.iter().any(is_locked)
    }

    fn is_met(&self, interaction: InteractionId) -> bool {
        self.planner.world.story.interactions[interaction].is_met(&self.now.progress.items)
    }

    /// The action that a trigger would perform now. None if it would have no effect.
    pub fn action_of(&self, number: usize) -> Option<Action> {
        let trigger = &self.planner.terrain.triggers[number];
        let does = self.planner.terrain.effects[trigger.effect as usize].does;
        let has_effect = match does {
            Action::Exit => true,
            Action::Teleport => self.planner.arrivals[trigger.effect as usize].is_some(),
            Action::CloseAWhile => false,
            _ => !self.changes(trigger.effect).is_empty(),
        };
        (has_effect && self.is_met(trigger.interaction) && !self.now.spent.contains(&number)).then_some(does)
    }

    fn expand(&mut self, visit: Visit) {
        let (planner, now) = (self.planner, self.now);
        let clearance = planner.nav_graph.clearance(visit.area);
        let [newest, older] = visit.active;
        if newest.is_none() {
            self.reach += 1;
            self.farthest = visit;
        } else if older.is_some() && !self.is_moved_by(clearance, older) {
            return self.queue(Visit { active: [newest, None], ..visit });
        } else if self.span(clearance, [None; 2]).holds(planner.terrain.body) {
            self.queue(Visit { active: [None; 2], ..visit });
        }
        if newest.is_some() && visit.cost > visit.deadline && !self.is_moved_by(clearance, newest) {
            return;
        }
        for &spot in [&planner.switches, &now.goals.1].into_iter().filter_map(|spots| spots.get(&visit.area)).flatten()
        {
            let pos = planner.nav_graph.pos(spot.point);
            self.try_spot(Visit { pos, cost: visit.cost + visit.pos.distance(pos), ..visit }, spot);
        }
        for link in &planner.nav_graph.areas[visit.area as usize].links {
            self.follow(visit, link);
        }
    }

    fn try_spot(&mut self, visit: Visit, spot: Spot) {
        let Planner { terrain, nav_graph, world, level, .. } = self.planner;
        match spot.task {
            Task::Trigger(number) => {
                let trigger = &terrain.triggers[number];
                self.refuse_if_unmet(&world.story.interactions[trigger.interaction]);
                if self.action_of(number).is_some() && self.is_in_reach(&spot, number, visit.active) {
                    self.activate(visit, number, Some(spot));
                }
            }
            Task::Goal(number) => {
                let (goal, progress) = (self.now.goals.0[number], &self.now.progress);
                let is_new = !progress.done.has(goal.key) && world.story.is_wanted(goal.interaction, &progress.items);
                let is_level = |moved: Active| {
                    let Interactable::Thing(thing) = goal.interactable else { return true };
                    let under = self.room_span(level.things[thing as usize].room, moved);
                    (under.floor - self.span(nav_graph.clearance(visit.area), moved).floor).abs() < terrain.body
                };
                let is_there =
                    goal.kind.is_some_and(|kind| kind.is_monster()) || Self::effect_states(visit.active).any(is_level);
                if is_there && (is_new || goal.is_end()) && !self.refuse_if_unmet(goal.interaction) {
                    self.find(visit, spot.task, Some(spot));
                }
            }
            Task::Wander => {}
        }
    }

    fn is_in_reach(&self, spot: &Spot, number: usize, active: Active) -> bool {
        let Planner { terrain, nav_graph, .. } = self.planner;
        let works = |heights: &[Span]| hits_switch(terrain, number, nav_graph.pos(spot.point), spot.aim, heights);
        let moved = |effect: EffectId| {
            let mut heights = self.now.heights.clone();
            for plane_move in self.changes(effect) {
                *plane_move.part.of(&mut heights[plane_move.room as usize]) = plane_move.to;
            }
            heights
        };
        works(&self.now.heights) || active[0].is_some_and(|effect| works(&moved(effect)))
    }

    /// Records an interaction whose needs are unmet, and returns whether they are unmet.
    fn refuse_if_unmet(&mut self, interaction: &'a Interaction) -> bool {
        let is_unmet = !interaction.is_met(&self.now.progress.items);
        self.refusals.extend(is_unmet.then_some(interaction));
        is_unmet
    }

    fn activate(&mut self, visit: Visit, number: usize, spot: Option<Spot>) {
        let (planner, task) = (self.planner, Task::Trigger(number));
        let effect = planner.terrain.triggers[number].effect;
        // A one-shot teleporter can be walked over afterwards, so using it is an event.
        if let Some((area, pos)) =
            planner.arrivals[effect as usize].filter(|_| !planner.terrain.triggers[number].when.is_once())
        {
            let visit = self.after(visit, task, spot);
            self.queue(Visit { area, pos, ..visit });
        } else if !planner.terrain.effects[effect as usize].does.returns() {
            self.find(visit, task, spot);
        } else if !visit.active.contains(&Some(effect)) {
            let extent = planner.extents[effect as usize];
            let farthest = (extent.low - visit.pos).abs().max((extent.high - visit.pos).abs()).length();
            let (cost, visit) = (visit.cost + ACTIVATION_COST, self.after(visit, task, spot));
            let deadline = cost + planner.longest_run().min(DETOUR * farthest + SLACK);
            let active = [Some(effect), visit.active[0]];
            self.queue(Visit { active, since: active, cost, deadline, ..visit });
        }
    }

    /// Whether crossing a trigger teleports, exits or changes the level permanently.
    pub fn is_irreversible(&self, number: usize) -> bool {
        self.action_of(number).is_some_and(|does| !does.returns())
    }

    fn follow(&mut self, from: Visit, link: &Link) {
        let Planner { nav_graph, level, world, .. } = self.planner;
        let known_cost = self.visits.priority_of(&(link.to, from.active));
        if link.crosses.is_empty() && known_cost.is_some_and(|cost| cost <= from.cost.to_bits()) {
            return;
        }
        if !self.is_passable(from.area, link.to, from.active) {
            for wall in nav_graph.clearance(link.to).doors.iter().filter_map(|door| level.wall_interactions.get(door)) {
                self.refuse_if_unmet(&world.story.interactions[wall.interaction]);
            }
            return;
        }
        let pos = from.pos.clamp(link.gate.low, link.gate.high);
        let visit = Visit { area: link.to, pos, cost: from.cost + from.pos.distance(pos), ..from };
        if let Some(&number) = link.crosses.iter().find(|&&number| self.is_irreversible(number)) {
            return self.activate(visit, number, None);
        }
        self.queue(visit);
        for &number in &link.crosses {
            if self.action_of(number).is_some() {
                self.activate(visit, number, None);
            }
        }
    }
}

impl Planner<'_> {
    /// In cells: how far the pilot gets while a door stays open.
    fn longest_run(&self) -> f64 {
        f64::from(self.world.rules.doors.wait) * WALK_PER_TICK + SLACK
    }
}
