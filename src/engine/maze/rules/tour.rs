//! A pilot who walks to the exit, or to the farthest cell, fetching keys, opening doors and fighting on the way.

use glam::DVec2;

use super::objectives::{Goal, Navigator, Objective};
use super::pilot::{Pilot, face_and_use, fight, turn_between, walk};
use super::planner;
use super::state::{Phase, State, World};
use crate::engine::game::Mode;
use crate::engine::moves::{Input, Script, TICKS_PER_SECOND, TURN_PER_TICK};
use crate::engine::plan::Objectives;
use crate::engine::{Tour, TourEnd};

/// After this long without progress the pilot searches again, and after `TRIES` searches gives up.
const STALL_TICKS: u32 = 4 * TICKS_PER_SECOND;
const TRIES: u32 = 4;
/// No short cut is longer than this, which bounds the work of testing one.
const MAX_CUT: f64 = 5.0;
/// How near the pilot must come to a corner, and to the end.
const CORNER_REACH: f64 = 0.3;
const END_REACH: f64 = 0.15;

/// The route's waypoints, last first, cutting every corner that leaves some clearance.
fn waypoints(objective: &Objective<'_>, from: DVec2) -> Vec<DVec2> {
    let level = objective.ground.level;
    let mut path = objective.routes.path();
    path.extend(
        objective.goal.filter(Goal::is_walked_onto).map(|goal| goal.pos).filter(|&pos| pos != objective.routes.end()),
    );
    // Wider than the player, and still narrower than a corridor of one cell.
    let radius = (level.radius * 1.5).min(level.radius + 0.15).min(0.499);
    let mut corners = vec![from];
    for pair in path.windows(2) {
        let corner = corners[corners.len() - 1];
        if corner.distance(pair[1]) > MAX_CUT || !objective.ground.is_straight_walk(corner, pair[1], radius) {
            corners.push(pair[0]);
        }
    }
    corners.extend(path.last());
    corners.reverse();
    corners
}

pub fn tour(state: State, max_ticks: u64) -> Tour {
    let mut pilot = Pilot { state, script: Script::default(), ticks_left: max_ticks };
    let given_up = pilot.go_to_the_end();
    let was_cut_short = pilot.ticks_left == 0;
    pilot.linger();
    let end = match pilot.state.phase {
        Phase::Won if pilot.state.progress.ending > 0 => TourEnd::Ending,
        Phase::Won => TourEnd::Exit,
        Phase::Lost => TourEnd::Killed,
        _ if was_cut_short => TourEnd::OutOfTime,
        _ if pilot.state.has_rules() => TourEnd::Ruled,
        _ => given_up,
    };
    Tour { script: pilot.script, end, keys: None }
}

impl Pilot {
    /// Returns the reason for stopping, if the game has not ended.
    fn go_to_the_end(&mut self) -> TourEnd {
        let world = self.state.world.clone();
        let mut way = vec![];
        let mut goal = None;
        let mut end = TourEnd::Stuck;
        let mut chosen_at = None;
        let mut waited = 0;
        let mut tries = 0;
        while matches!(self.state.phase, Phase::Playing | Phase::Dying(_)) && tries < TRIES && self.ticks_left > 0 {
            if self.state.phase == Phase::Playing && self.state.level().terrain.is_some() {
                match planner::follow_plan(self) {
                    Some(end) => return end,
                    None => continue,
                }
            }
            let pos = self.state.player.pose.pos;
            let now = Some((self.state.level_index, self.state.player.lives, self.state.progress.count()));
            if self.state.phase == Phase::Playing && (chosen_at != now || waited > STALL_TICKS) {
                tries = if chosen_at == now { tries + 1 } else { 0 };
                let navigator = Navigator::of(&self.state, &world);
                let (Ok(objective) | Err(objective)) = navigator.next_route();
                (way, goal, end) = (waypoints(&objective, pos), objective.goal, end_of(&objective, &navigator, &world));
                chosen_at = now;
                waited = 0;
            }
            while let Some(next) = way.last()
                && next.distance(pos) < if way.len() > 1 { CORNER_REACH } else { END_REACH }
            {
                way.pop();
                waited = 0;
            }
            if self.state.phase != Phase::Playing {
                self.play(Input::default());
            } else if let Some(input) = fight(&self.state) {
                self.play(input);
            } else if self.state.progress.page > 0 && goal.is_some() {
                self.read_page();
            } else if let Some(&next) = way.last() {
                waited += 1;
                self.play(walk(&self.state, next, f64::INFINITY, next));
            } else if let Some(goal) = goal.filter(|goal| !goal.is_walked_onto()) {
                waited += 1;
                self.play(face_and_use(&self.state, goal.pos));
            } else {
                return end;
            }
        }
        TourEnd::Stuck
    }

    /// A tour ends on something to look at: the last screen, or the longest view.
    fn linger(&mut self) {
        while self.state.phase == Phase::Won && self.state.progress.page > 0 && self.ticks_left > 0 {
            self.read_page();
        }
        if self.state.phase != Phase::Playing {
            for _ in 0..TICKS_PER_SECOND {
                self.play(Input::default());
            }
            return;
        }
        let view = self.state.level().walls.longest_view(self.state.player.pose.pos, 24);
        // A game that ends meanwhile, as one that starts on its exit does, turns no further.
        while self.ticks_left > 0 && !matches!(self.state.phase, Phase::Won | Phase::Lost) {
            let turn = turn_between(self.state.player.pose.heading, view).clamp(-TURN_PER_TICK, TURN_PER_TICK);
            if turn.abs() <= 1e-3 {
                return;
            }
            self.play(Input { turn, ..Input::default() });
        }
    }
}

/// How a tour ends if it ends with this objective.
fn end_of(objective: &Objective<'_>, navigator: &Navigator<'_>, world: &World) -> TourEnd {
    match objective.goal {
        // By a compiled walk's rules an exit leads nowhere.
        Some(_) if world.rules.mode == Mode::Walk => TourEnd::Exit,
        Some(_) => TourEnd::Stuck,
        None if !navigator.has_end() => TourEnd::Farthest,
        None if !objective.routes.is_complete => TourEnd::Barred("it is farther than a tour searches".into()),
        None => TourEnd::Barred(navigator.obstacle(objective).unwrap_or_else(|| "there is no way to it".into())),
    }
}
