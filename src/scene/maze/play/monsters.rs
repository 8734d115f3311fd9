//! Monsters and their fireballs. What a monster does is a row of a table.

use std::sync::Arc;

use glam::DVec2;

use super::routes::{Lattice, Routes};
use super::{Maze, Rules};
use crate::scene::PointMap;
use crate::scene::maze::art::sprites::Stance;
use crate::scene::maze::level::{Kind, Thing};

const SIGHT: f64 = 12.0;
/// A shot wakes monsters this near, if there is a way from them to the player.
const EARSHOT: f64 = 7.0;
/// The search for the way to the player stops at this many points.
const MOST_ROUTE_POINTS: usize = 3000;
/// No one comes nearer to a monster than this.
pub const ELBOW_ROOM: f64 = 0.6;
const FIREBALL_PER_TICK: f64 = 0.075;
/// Three poses a second.
const TICKS_PER_STEP: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Idle,
    Chase,
    Attack,
    Pain,
    Dead,
}

#[derive(Clone, Copy)]
enum Act {
    Nothing,
    Watch,
    Choose,
    Strike,
}

struct Row {
    /// None for walking, which takes turns between two poses.
    pose: Option<Stance>,
    ticks: u16,
    cells_per_tick: f64,
    /// Done when the ticks run out. It may choose another state than `next`.
    then: Act,
    next: State,
}

const fn row(kind: Kind, state: State) -> Row {
    let is_imp = matches!(kind, Kind::Imp);
    let (pose, ticks, cells_per_tick, then, next) = match state {
        State::Idle => (None, 12, 0.0, Act::Watch, State::Idle),
        State::Chase => (None, 45, if is_imp { 0.022 } else { 0.016 }, Act::Choose, State::Chase),
        // The wind-up gives the player time to reach cover.
        State::Attack => (Some(Stance::Attack), if is_imp { 30 } else { 24 }, 0.0, Act::Strike, State::Chase),
        State::Pain => (Some(Stance::Pain), 12, 0.0, Act::Choose, State::Chase),
        State::Dead => (Some(Stance::Corpse), u16::MAX, 0.0, Act::Nothing, State::Dead),
    };
    Row { pose, ticks, cells_per_tick, then, next }
}

#[derive(Clone, Copy, Debug)]
pub struct Monster {
    pub pos: DVec2,
    pub kind: Kind,
    sprite: u32,
    pub health: i32,
    pub state: State,
    ticks_left: u16,
}

#[derive(Clone, Copy, Debug)]
pub struct Fireball {
    pub pos: DVec2,
    step: DVec2,
    ticks_left: u16,
}

impl Monster {
    /// `number` puts it out of step with the others.
    pub fn new(thing: &Thing, number: usize, rules: &Rules) -> Self {
        let health = if thing.kind == Kind::Imp { rules.imp_health } else { rules.zombie_health };
        Self {
            pos: thing.pos,
            kind: thing.kind,
            sprite: thing.sprite as u32,
            health,
            state: State::Idle,
            ticks_left: 1 + (number % 12) as u16,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.state != State::Dead
    }

    pub fn sprite(&self, number: usize, tick: u64) -> usize {
        let walking = (tick + if tick == 0 { 0 } else { number as u64 * 27 }) / TICKS_PER_STEP % 2;
        self.sprite as usize + row(self.kind, self.state).pose.map_or(walking as usize, |pose| pose as usize)
    }

    fn enter(&mut self, state: State) {
        (self.state, self.ticks_left) = (state, row(self.kind, state).ticks);
    }

    pub fn wound(&mut self, damage: i32) {
        self.health -= damage;
        self.enter(if self.health > 0 { State::Pain } else { State::Dead });
    }
}

impl Maze {
    /// The ways to the player, found again only once the player has moved to another point.
    fn routes_to_player(&mut self) -> Arc<Routes> {
        let (level, pos) = (self.level(), self.player.pose.pos);
        let point = Lattice::of(level).point(pos);
        match &self.routes {
            Some((from, routes)) if *from == point => routes.clone(),
            _ => self
                .routes
                .insert((point, Arc::new(Routes::search(level, pos, MOST_ROUTE_POINTS, |_| false))))
                .1
                .clone(),
        }
    }

    pub(super) fn wake_within_earshot(&mut self) {
        let (pos, routes) = (self.player.pose.pos, self.routes_to_player());
        let hears = |monster: &&mut Monster| {
            monster.state == State::Idle
                && monster.pos.distance(pos) < EARSHOT
                && routes.next_from(monster.pos).is_some()
        };
        self.monsters.iter_mut().filter(hears).for_each(|monster| monster.enter(State::Chase));
    }

    pub(super) fn step_monsters(&mut self) {
        // Each monster claims the patch of floor that it is on, so keeping them apart needs no test of every pair.
        let patch = |pos: DVec2| (pos / ELBOW_ROOM).floor().as_ivec2();
        let routes = self.monsters.iter().any(|monster| monster.state == State::Chase).then(|| self.routes_to_player());
        let mut claims = PointMap::default();
        if routes.is_some() {
            claims.reserve(2 * self.monsters.len());
            claims.extend(
                self.monsters.iter().filter(|monster| monster.is_alive()).map(|monster| (patch(monster.pos), ())),
            );
        }
        for index in 0..self.monsters.len() {
            let mut monster = self.monsters[index];
            let row = row(monster.kind, monster.state);
            if let Some(routes) = routes.as_ref().filter(|_| row.cells_per_tick > 0.0) {
                let to = self.pursue(monster.pos, row.cells_per_tick, routes);
                if patch(to) == patch(monster.pos) || claims.insert(patch(to), ()).is_none() {
                    monster.pos = to;
                }
            }
            monster.ticks_left -= 1;
            if monster.ticks_left == 0 {
                let next = self.act(&monster, row.then).unwrap_or(row.next);
                monster.enter(next);
            }
            self.monsters[index] = monster;
        }
    }

    /// Where one tick's walk towards the player ends. A door in the way is opened.
    fn pursue(&mut self, from: DVec2, pace: f64, routes: &Routes) -> DVec2 {
        let (world, player) = (self.world.clone(), self.player.pose.pos);
        let level = &world.levels[self.level];
        if from.distance(player) < 2.0 * ELBOW_ROOM && level.walls.is_in_sight(from, player, &self.doors) {
            return from;
        }
        let step = (routes.next_from(from).unwrap_or(player) - from).normalize_or_zero() * pace;
        let to = level.walls.slide(from, step, level.radius, &self.doors);
        if level.walls.has_doors() && to.distance_squared(from + step) > 1e-12 && step != DVec2::ZERO {
            let ahead =
                level.walls.cast(from, step / pace, &self.doors).filter(|hit| hit.depth < 1.0).and_then(|hit| hit.door);
            ahead
                .filter(|&door| !self.doors.is_opening(door))
                .into_iter()
                .for_each(|door| self.doors.open(door, &world.rules));
        }
        if to.distance(player) < ELBOW_ROOM { from } else { to }
    }

    fn act(&mut self, monster: &Monster, act: Act) -> Option<State> {
        let (player, rules) = (self.player.pose.pos, self.world.rules);
        let distance = monster.pos.distance(player);
        let sees = distance < SIGHT
            && !matches!(act, Act::Nothing)
            && self.level().walls.is_in_sight(monster.pos, player, &self.doors);
        match act {
            Act::Watch if sees => return Some(State::Chase),
            Act::Choose if sees && self.dice.below(100) < 55 => return Some(State::Attack),
            Act::Strike if sees && monster.kind == Kind::Imp => {
                let step = (player - monster.pos).normalize_or(DVec2::X) * FIREBALL_PER_TICK;
                self.fireballs.push(Fireball { pos: monster.pos + step, step, ticks_left: 600 });
            }
            Act::Strike if sees && (self.dice.below(100) as f64) < 85.0 - 6.0 * distance => {
                self.player.wound(rules.zombie_damage, &rules)
            }
            _ => {}
        }
        None
    }

    pub(super) fn step_fireballs(&mut self) {
        let (world, doors, player) = (&*self.world, &self.doors, &mut self.player);
        self.fireballs.retain_mut(|ball| {
            let flies_on = ball.ticks_left > 0
                && world.levels[self.level].walls.is_in_sight(ball.pos, ball.pos + ball.step * 1.5, doors);
            (ball.pos, ball.ticks_left) = (ball.pos + ball.step, ball.ticks_left.saturating_sub(1));
            let strikes = flies_on && ball.pos.distance(player.pose.pos) < 0.35;
            if strikes {
                player.wound(world.rules.imp_damage, &world.rules);
            }
            flies_on && !strikes
        });
    }
}
