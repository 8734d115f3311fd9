//! Leading a pilot through a plan. Fights and waits make it go otherwise than planned, so each way is looked for afresh.

use glam::DVec2;

use super::super::objectives::Seeker;
use super::super::pilot::{Pilot, face_and_use, fight, walk};
use super::super::state::Phase;
use super::path::Walker;
use super::scout::{Planner, Situation};
use super::search::{Event, EventSearch, Leg};
use super::spots::{Task, ray_past};
use crate::engine::TourEnd;
use crate::engine::calc::IntMap;
use crate::engine::maze::heights::Activation;
use crate::engine::moves::{Input, TICKS_PER_SECOND, WALK_PER_TICK};

const MAX_PLANS: u32 = 5;
const TRIES_AN_EVENT: u32 = 5;
/// Ticks with no headway: while all is still, and while something moves. A door may stay shut for half a minute.
const PATIENCE: u32 = 2 * TICKS_PER_SECOND;
const PATIENCE_WITH_MACHINES: u32 = 40 * TICKS_PER_SECOND;
/// In cells.
const CORNER_REACH: f64 = 0.001;
const LOOK_AHEAD: f64 = 0.6;
const MIN_HEADWAY: f64 = 0.01;
/// No step is this long, but a teleporter's.
const JUMP: f64 = 10.0 * WALK_PER_TICK;

struct Leader<'p, 'a> {
    pilot: &'p mut Pilot,
    scout: Planner<'a>,
}

/// Gives the reason for stopping; none once the level is left, or a life is lost.
pub fn lead(pilot: &mut Pilot) -> Option<TourEnd> {
    let world = pilot.state.world.clone();
    let Some(scout) = Planner::new(&world, pilot.state.level_index, pilot.state.player.pose.pos) else {
        return Some(TourEnd::Barred("the level is larger than a tour searches".into()));
    };
    let mut leader = Leader { pilot, scout };
    for _ in 0..MAX_PLANS {
        let Some(plan) = leader.situation().map(|now| leader.scout.plan(&now)) else { break };
        let is_done = plan.events.iter().all(|&event| leader.bring_about(event));
        if !leader.goes_on() {
            return None;
        } else if let Some(obstacle) = plan.obstacle {
            return Some(TourEnd::Barred(obstacle));
        } else if is_done && plan.events.iter().all(|event| event.task == Task::Wander) {
            return Some(TourEnd::Farthest);
        }
    }
    Some(TourEnd::Stuck)
}

impl<'a> Leader<'_, 'a> {
    fn goes_on(&self) -> bool {
        let Pilot { state, ticks_left, .. } = &*self.pilot;
        state.phase == Phase::Playing && state.level_index == self.scout.level_index && *ticks_left > 0
    }

    fn pos(&self) -> DVec2 {
        self.pilot.state.player.pose.pos
    }

    fn situation(&self) -> Option<Situation<'a>> {
        let state = &self.pilot.state;
        self.scout.situation(&Seeker::of(state, self.scout.world), &state.machinery, self.pos())
    }

    /// Plays a tick, unless a monster or some words need seeing to first. Says whether it did.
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

    fn bring_about(&mut self, event: Event) -> bool {
        for _ in 0..TRIES_AN_EVENT {
            // A bridge must be up before it is walked on.
            for _ in 0..PATIENCE_WITH_MACHINES {
                if self.goes_on() && !self.pilot.state.machinery.is_settled() {
                    self.play(Input::default());
                }
            }
            let Some(now) = self.situation().filter(|_| self.goes_on()) else { return false };
            let mut search = EventSearch::new(&self.scout, &now);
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
            Task::Trigger(number) => search.does(number).is_none(),
            Task::Goal(number) => {
                !self.scout.is_end(task, now)
                    && now.progress.done.has(now.goals.0[number].interactable.key(self.scout.level_index))
            }
            Task::Wander => false,
        }
    }

    fn go(&mut self, leg: Leg) -> bool {
        let Some(now) = self.situation() else { return false };
        let walker = Walker { scout: &self.scout, now: &now, search: EventSearch::new(&self.scout, &now), leg };
        let from = self.scout.stand(self.pos(), &self.pilot.state.machinery.heights);
        let Some(corners) = from.and_then(|from| walker.corners(from)) else { return false };
        if !self.walk(corners, leg) {
            return false;
        }
        match (leg.event.task, leg.spot) {
            (Task::Goal(number), _) if now.goals.0[number].is_walked_onto() => {
                // It is picked up by now, or as soon as its lift is level.
                let key = now.goals.0[number].interactable.key(self.scout.level_index);
                for _ in 0..PATIENCE_WITH_MACHINES {
                    if self.goes_on()
                        && self.pilot.state.machinery.is_moving()
                        && !self.pilot.state.progress.done.has(key)
                    {
                        self.play(Input::default());
                    }
                }
                self.pilot.state.progress.done.has(key)
            }
            (task, Some(spot)) => self.work(task, spot.aim),
            (_, None) => true,
        }
    }

    /// Faces something, and uses or shoots it.
    fn work(&mut self, task: Task, aim: DVec2) -> bool {
        let terrain = self.scout.terrain;
        let switch =
            if let Task::Trigger(number) = task { Some((number, terrain.triggers[number].when.how())) } else { None };
        for _ in 0..PATIENCE_WITH_MACHINES {
            let state = &self.pilot.state;
            let turning = face_and_use(state, aim);
            let is_in_view = |(number, how)| {
                terrain.switch_ahead(self.pos(), ray_past(self.pos(), aim), how, &state.machinery.heights)
                    == Some(number)
            };
            let is_shot = switch.is_some_and(|(_, how)| how == Activation::Shoot);
            let is_ready = turning.operate
                && (switch.is_none_or(is_in_view) || !state.machinery.is_moving())
                && (!is_shot || state.player.can_fire());
            if !self.goes_on() {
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
            let patience = if state.machinery.is_moving() { PATIENCE_WITH_MACHINES } else { PATIENCE };
            let is_nearly_there = distance < self.scout.nav_graph.spacing / 2.0;
            if !self.goes_on() || waited > patience {
                return false;
            } else if is_nearly_there && waited > PATIENCE / 8 && !state.machinery.is_moving() {
                // The survey's body is a hair thinner than the player's.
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
