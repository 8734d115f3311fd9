//! The autopilot that plays a tour tick by tick, and its steering on any kind of level.

use glam::DVec2;

use super::actions::FIST_REACH;
use super::monsters::Monster;
use super::state::{Phase, State};
use crate::engine::game::Mode;
use crate::engine::game::question::{ASKING, Prompt};
use crate::engine::maze::geometry::{direction, heading_of};
use crate::engine::moves::{Input, READING_TICKS, Script, TURN_PER_TICK, WALK_PER_TICK};

const FIGHTING_RANGE: f64 = 7.0;
/// The pilot opens a door only when heading within this many degrees of the next waypoint.
const DOOR_DEGREES: f64 = 30.0;

pub struct Pilot {
    pub state: State,
    pub script: Script,
    pub ticks_left: u64,
}

impl Pilot {
    pub fn play(&mut self, input: Input) {
        if self.ticks_left > 0 {
            self.state.step(input);
            self.script.push(input, 1);
            self.ticks_left -= 1;
        }
        let Prompt { stage, question } = self.state.prompt();
        if stage == ASKING && self.ticks_left > 0 {
            let answer = self.state.world.story.answer_rightly(question, &mut self.script);
            self.state.step(answer);
            self.ticks_left -= 1;
        }
    }

    /// Leaves a page up for long enough to read, unless a monster comes.
    pub fn read_page(&mut self) {
        for _ in 0..READING_TICKS {
            if self.state.phase == Phase::Playing && fight(&self.state).is_some() {
                return;
            }
            self.play(Input::default());
        }
        self.play(Input { operate: true, ..Input::default() });
    }
}

/// The clockwise turn from one heading to another, from −180 to 180 degrees.
pub fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

pub fn face_and_use(state: &State, pos: DVec2) -> Input {
    let pose = state.player.pose;
    let error = turn_between(pose.heading, heading_of(pos - pose.pos));
    Input { turn: error.clamp(-TURN_PER_TICK, TURN_PER_TICK), operate: error.abs() < TURN_PER_TICK, ..Input::default() }
}

/// Moves straight towards `to`, by at most `max_step`, while turning towards `looking_at`. That makes corners look
/// smooth.
pub fn walk(state: &State, to: DVec2, max_step: f64, looking_at: DVec2) -> Input {
    let pose = state.player.pose;
    let walls = &state.level().walls;
    let [error, head_error] = [to, looking_at].map(|place| turn_between(pose.heading, heading_of(place - pose.pos)));
    let ahead = if walls.has_doors() { walls.cast(pose.pos, direction(pose.heading), &state.doors) } else { None };
    let door = ahead.filter(|hit| hit.depth <= 1.0 && head_error.abs() < DOOR_DEGREES).and_then(|hit| hit.door);
    let step = direction(error)
        * WALK_PER_TICK
        * (1.15 - head_error.abs() / 100.0).clamp(0.0, 1.0).min(max_step / WALK_PER_TICK);
    Input {
        forward: step.x,
        strafe: step.y,
        turn: (head_error / 5.0).clamp(-TURN_PER_TICK, TURN_PER_TICK),
        operate: door.is_some_and(|door| !state.doors.is_opening(door)),
        ..Input::default()
    }
}

/// Turns to the nearest monster in sight, and fires once it is lined up.
pub fn fight(state: &State) -> Option<Input> {
    let pose = state.player.pose;
    let rules = state.rules();
    if rules.mode == Mode::Walk || state.damage(0.0) <= 0 {
        return None;
    }
    let range = if state.player.ammo > 0 || rules.is_god { FIGHTING_RANGE } else { FIST_REACH };
    let distance = |monster: &Monster| monster.pos.distance(pose.pos);
    let is_target = |monster: &&Monster| distance(monster) < range && state.sees(monster.pos, monster.room);
    let target = state.living_monsters().filter(is_target).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let aim = face_and_use(state, target.pos);
    Some(Input { fire: aim.operate, operate: false, ..aim })
}
