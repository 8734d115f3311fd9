//! A pilot who walks to the exit, or to the farthest cell, opening doors and fighting on the way.

use glam::DVec2;

use super::actions::FIST_REACH;
use super::monsters::Monster;
use super::routes::{Routes, is_straight_walk};
use super::state::{Phase, State};
use crate::engine::maze::geometry::{Walls, direction, heading_of};
use crate::engine::maze::level::Level;
use crate::engine::moves::{Input, Script, TICKS_PER_SECOND, TURN_PER_TICK, WALK_PER_TICK};

/// A search of a grid stops at this many points. Among segments a point costs six times as much.
const MOST_GRID_POINTS: usize = 3_000_000;
const MOST_SEGMENT_POINTS: usize = MOST_GRID_POINTS / 6;
/// Every point is tested against each exit, so only so many count.
const MOST_EXITS: usize = 64;
/// A pilot who gets no nearer for this long looks for the way again, and after a few tries gives up.
const PATIENCE: u32 = 4 * TICKS_PER_SECOND;
const TRIES: u32 = 4;
const FIGHTING_RANGE: f64 = 7.0;
/// No short cut is longer than this, which bounds the work of testing one.
const LONGEST_CUT: f64 = 5.0;
/// How near the pilot must come to a corner, and to the end.
const CORNER_REACH: f64 = 0.3;
const END_REACH: f64 = 0.15;
/// A door is opened only by a pilot who is heading within this many degrees of the next corner.
const DOOR_DEGREES: f64 = 30.0;

/// The ways from `from`, searched until they reach an exit.
pub fn routes_to_exit(level: &Level, from: DVec2) -> Routes {
    let exits: Vec<DVec2> = level.exits().take(MOST_EXITS).collect();
    let most = if matches!(level.walls, Walls::Grid(_)) { MOST_GRID_POINTS } else { MOST_SEGMENT_POINTS };
    Routes::search(level, from, most, |pos| exits.iter().any(|&exit| level.is_at_exit(exit, pos)))
}

/// The corners of the way, last first, with every bend cut that leaves some room to spare.
fn waypoints(level: &Level, from: DVec2) -> Vec<DVec2> {
    let routes = routes_to_exit(level, from);
    let mut path = routes.path();
    let end = path[path.len() - 1];
    path.extend(level.exits().find(|&exit| routes.found_goal && exit != end && level.is_at_exit(exit, end)));
    // Wider than the player, and still narrower than a corridor of one cell.
    let radius = (level.radius * 1.5).min(level.radius + 0.15).min(0.499);
    let mut corners = vec![from];
    for pair in path.windows(2) {
        let corner = corners[corners.len() - 1];
        if corner.distance(pair[1]) > LONGEST_CUT || !is_straight_walk(level, corner, pair[1], radius) {
            corners.push(pair[0]);
        }
    }
    corners.extend(path.last());
    corners.reverse();
    corners
}

/// Degrees to the right from one heading to another, from −180 to 180.
fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

pub fn tour(state: State, most_ticks: u64) -> Script {
    let mut pilot = Pilot { state, script: Script::default(), ticks_left: most_ticks };
    pilot.go_to_the_end();
    pilot.linger();
    pilot.script
}

struct Pilot {
    state: State,
    script: Script,
    ticks_left: u64,
}

impl Pilot {
    fn play(&mut self, input: Input) {
        if self.ticks_left > 0 {
            self.state.step(input);
            self.script.push(input, 1);
            self.ticks_left -= 1;
        }
    }

    fn go_to_the_end(&mut self) {
        let mut way = vec![];
        let mut life_of_way = None;
        let mut waited = 0;
        let mut tries = 0;
        while matches!(self.state.phase, Phase::Playing | Phase::Dying(_)) && tries < TRIES && self.ticks_left > 0 {
            let pos = self.state.player.pose.pos;
            let life = Some((self.state.level_index, self.state.player.lives));
            if life_of_way != life || waited > PATIENCE {
                tries = if life_of_way == life { tries + 1 } else { 0 };
                way = waypoints(self.state.level(), pos);
                life_of_way = life;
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
            } else if let Some(&next) = way.last() {
                waited += 1;
                self.play(walk(&self.state, next));
            } else {
                return;
            }
        }
    }

    /// A tour ends on something to look at: the last screen, or the longest view.
    fn linger(&mut self) {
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

fn walk(state: &State, to: DVec2) -> Input {
    let pose = state.player.pose;
    let walls = &state.level().walls;
    let error = turn_between(pose.heading, heading_of(to - pose.pos));
    let ahead = if walls.has_doors() { walls.cast(pose.pos, direction(pose.heading), &state.doors) } else { None };
    let door = ahead.filter(|hit| hit.depth <= 1.0 && error.abs() < DOOR_DEGREES).and_then(|hit| hit.door);
    // The body goes straight for the corner while the head comes round, which makes a bend look smooth.
    let step = direction(error) * WALK_PER_TICK * (1.15 - error.abs() / 100.0).clamp(0.0, 1.0);
    Input {
        forward: step.x,
        strafe: step.y,
        turn: (error / 5.0).clamp(-TURN_PER_TICK, TURN_PER_TICK),
        operate: door.is_some_and(|door| !state.doors.is_opening(door)),
        fire: false,
    }
}

/// Turns to the nearest monster in sight, and fires once it is lined up.
fn fight(state: &State) -> Option<Input> {
    let pose = state.player.pose;
    let rules = state.rules();
    if rules.is_still || state.player.damage(rules, 0.0) <= 0 {
        return None;
    }
    let range = if state.player.ammo > 0 || rules.is_god { FIGHTING_RANGE } else { FIST_REACH };
    let distance = |monster: &Monster| monster.pos.distance(pose.pos);
    let is_target = |monster: &&Monster| {
        distance(monster) < range && state.level().walls.is_in_sight(pose.pos, monster.pos, &state.doors)
    };
    let target = state.living_monsters().filter(is_target).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let error = turn_between(pose.heading, heading_of(target.pos - pose.pos));
    Some(Input {
        turn: error.clamp(-TURN_PER_TICK, TURN_PER_TICK),
        fire: error.abs() < TURN_PER_TICK,
        ..Input::default()
    })
}
