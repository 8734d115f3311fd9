//! Steers a pilot through a plan. Fights and waits cause deviations, so each path is searched afresh.

use glam::DVec2;

use super::super::objectives::Navigator;
use super::super::pilot::{Pilot, face_and_use, fight, walk};
use super::super::state::{Phase, State};
use super::context::{Planner, Situation};
use super::path::PathFinder;
use super::search::{Event, EventSearch, Leg};
use super::spots::{Task, hits_switch};
use crate::engine::TourEnd;
use crate::engine::calc::IntMap;
use crate::engine::maze::heights::Activation;
use crate::engine::moves::{Input, TICKS_PER_SECOND, WALK_PER_TICK};

const MAX_PLANS: u32 = 5;
const TRIES_PER_EVENT: u32 = 5;
/// Ticks allowed without progress: normally, and while a mover runs. A door may stay shut for half a minute.
const STALL_TICKS: u32 = 2 * TICKS_PER_SECOND;
const MOVER_STALL_TICKS: u32 = 40 * TICKS_PER_SECOND;
/// In cells.
const CORNER_REACH: f64 = 0.001;
const LOOK_AHEAD: f64 = 0.6;
const MIN_HEADWAY: f64 = 0.01;
/// A move longer than this must be a teleport.
const JUMP: f64 = 10.0 * WALK_PER_TICK;

struct PlanFollower<'p, 'a> {
    pilot: &'p mut Pilot,
    planner: Planner<'a>,
}

/// Returns the reason for stopping. None if the level is left or a life is lost.
pub fn follow_plan(pilot: &mut Pilot) -> Option<TourEnd> {
    let world = pilot.state.world.clone();
    let Some(planner) = Planner::new(&world, pilot.state.level_index, pilot.state.player.pose.pos) else {
        return Some(TourEnd::Barred("the level is larger than a tour searches".into()));
    };
    let mut follower = PlanFollower { pilot, planner };
    for _ in 0..MAX_PLANS {
        let Some(plan) = follower.situation().map(|now| follower.planner.plan(&now)) else { break };
        let is_done = plan.events.iter().all(|&event| follower.perform(event));
        if !follower.is_running() {
            return None;
        } else if let Some(obstacle) = plan.obstacle {
            return Some(TourEnd::Barred(obstacle));
        } else if is_done && plan.events.iter().all(|event| event.task == Task::Wander) {
            return Some(TourEnd::Farthest);
        }
    }
    Some(TourEnd::Stuck)
}

impl<'a> PlanFollower<'_, 'a> {
    fn is_running(&self) -> bool {
        let Pilot { state, ticks_left, .. } = &*self.pilot;
        state.phase == Phase::Playing && state.level_index == self.planner.level_index && *ticks_left > 0
    }

    fn pos(&self) -> DVec2 {
        self.pilot.state.player.pose.pos
    }

    fn situation(&self) -> Option<Situation<'a>> {
        let state = &self.pilot.state;
        self.planner.situation(&Navigator::of(state, self.planner.world), &state.machinery, self.pos())
    }

    /// Plays `input` for a tick, unless a fight or dialogue comes first. Returns whether it was played.
    fn play(&mut self, input: Input) -> bool {
        if let Some(shot) = fight(&self.pilot.state) {
            self.pilot.play(shot);
        } else if self.pilot.state.progress.page > 0 {
            self.pilot.read_page();
        } else {
            self.pilot.play(input);
            return true;
        }
        false
    }

    fn wait_while(&mut self, is_waiting: impl Fn(&State) -> bool) {
        for _ in 0..MOVER_STALL_TICKS {
            if self.is_running() && is_waiting(&self.pilot.state) {
                self.play(Input::default());
            }
        }
    }

    fn perform(&mut self, event: Event) -> bool {
        for _ in 0..TRIES_PER_EVENT {
            // A bridge must be up before it is walked on.
            self.wait_while(|state| !state.machinery.is_settled());
            let Some(now) = self.situation().filter(|_| self.is_running()) else { return false };
            let mut search = EventSearch::new(&self.planner, &now);
            if self.is_over(event.task, &now, &search) {
                return true;
            }
            let Some(legs) = search.run(Some(event)).map(|visit| search.legs_to(visit)) else { return false };
            if legs.into_iter().all(|leg| self.go(leg)) {
                return true;
            }
        }
        false
    }

    fn is_over(&self, task: Task, now: &Situation<'a>, search: &EventSearch<'_, 'a>) -> bool {
        match task {
            Task::Trigger(number) => search.action_of(number).is_none(),
            Task::Goal(number) => !self.planner.is_end(task, now) && now.progress.done.has(now.goals.0[number].key),
            Task::Wander => false,
        }
    }

    fn go(&mut self, leg: Leg) -> bool {
        let Some(now) = self.situation() else { return false };
        let finder =
            PathFinder { planner: &self.planner, now: &now, search: EventSearch::new(&self.planner, &now), leg };
        let from = self.planner.stand(self.pos(), &self.pilot.state.machinery.heights);
        let Some(corners) = from.and_then(|from| finder.corners(from)) else { return false };
        if !self.walk(corners, leg) {
            return false;
        }
        match (leg.event.task, leg.spot) {
            (Task::Goal(number), _) if now.goals.0[number].is_walked_onto() => {
                // The item is picked up by now, or as soon as its lift is level with the player.
                let key = now.goals.0[number].key;
                self.wait_while(|state| state.machinery.is_moving() && !state.progress.done.has(key));
                self.pilot.state.progress.done.has(key)
            }
            (task, Some(spot)) => self.aim_and_use(task, spot.aim),
            (_, None) => true,
        }
    }

    /// Faces something, and uses or shoots it.
    fn aim_and_use(&mut self, task: Task, aim: DVec2) -> bool {
        let terrain = self.planner.terrain;
        let switch = if let Task::Trigger(number) = task { Some(number) } else { None };
        let is_shot = switch.is_some_and(|number| terrain.triggers[number].when.how() == Activation::Shoot);
        for _ in 0..MOVER_STALL_TICKS {
            let state = &self.pilot.state;
            let turning = face_and_use(state, aim);
            let is_in_view = |number| hits_switch(terrain, number, self.pos(), aim, &state.machinery.heights);
            let is_ready = turning.operate
                && (switch.is_none_or(is_in_view) || !state.machinery.is_moving())
                && (!is_shot || state.player.can_fire());
            if !self.is_running() {
                break;
            } else if self.play(Input { operate: is_ready && !is_shot, fire: is_ready && is_shot, ..turning })
                && is_ready
            {
                return true;
            }
        }
        false
    }

    fn walk(&mut self, mut corners: Vec<DVec2>, leg: Leg) -> bool {
        let (mut nearest, mut waited) = (f64::INFINITY, 0);
        while let Some(&next) = corners.last() {
            let (pos, state) = (self.pos(), &self.pilot.state);
            let distance = pos.distance(next);
            if distance < CORNER_REACH {
                corners.pop();
                nearest = f64::INFINITY;
                continue;
            }
            if distance < nearest - MIN_HEADWAY {
                (nearest, waited) = (distance, 0);
            }
            let patience = if state.machinery.is_moving() { MOVER_STALL_TICKS } else { STALL_TICKS };
            let is_nearly_there = distance < self.planner.nav_graph.spacing / 2.0;
            if !self.is_running() || waited > patience {
                return false;
            } else if is_nearly_there && waited > STALL_TICKS / 8 && !state.machinery.is_moving() {
                // The navigation graph's body is slightly thinner than the player's.
                corners.pop();
                nearest = f64::INFINITY;
                continue;
            }
            let ahead = corners.iter().rev().copied().find(|corner| corner.distance(pos) > LOOK_AHEAD);
            let last = leg.spot.map(|spot| spot.aim).filter(|aim| aim.distance(pos) > LOOK_AHEAD / 2.0);
            waited += u32::from(self.play(walk(state, next, distance, ahead.or(last).unwrap_or(corners[0]))));
            if self.pos().distance(pos) > JUMP {
                return leg.spot.is_none() && corners.len() <= 2;
            }
        }
        true
    }
}
