//! Monster AI for one tick: waking, chasing and attacking.

use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2};
use rustc_hash::FxHashSet;

use super::monsters::{Act, Activity, Fireball, MIN_SEPARATION, Monster};
use super::routes::{Ground, Lattice, Routes};
use super::state::State;
use crate::engine::maze::geometry::Walls;
use crate::engine::maze::species::Attack;

/// In cells.
const SIGHT: f64 = 12.0;
/// A shot wakes monsters this near, if they have a path to the player.
const EARSHOT: f64 = 7.0;
/// The path search stops at this many points.
const MAX_ROUTE_POINTS: usize = 3000;
/// Percent chance that a monster that sees the player stops to attack.
const ATTACK_CHANCE: usize = 55;
/// Percent chance that a point-blank shot hits, and the loss per cell of distance.
const SHOT_CHANCE: f64 = 85.0;
const SHOT_CHANCE_LOST_PER_CELL: f64 = 6.0;
/// A little more than the distance at which a monster stops walking, so that a step back dodges a blow.
const MELEE_REACH: f64 = 1.4;
/// 1.5 times the player's walking speed.
const FIREBALL_PER_TICK: f64 = 0.075;
/// Ten seconds, so that a fireball that leaves an open map does not fly for ever.
const FIREBALL_TICKS: u16 = 600;
const FIREBALL_RADIUS: f64 = 0.35;

/// The occupancy cell of a position. Each monster claims one, so separating them needs no pairwise tests.
fn patch(pos: DVec2) -> IVec2 {
    (pos / MIN_SEPARATION).floor().as_ivec2()
}

impl State {
    /// The paths to the player, cached until the player reaches another lattice point. None on segment maps with
    /// heights, which are too large to search so often: there, as in Doom, monsters head straight for the player.
    fn routes_to_player(&mut self) -> Option<Arc<Routes>> {
        if self.level().terrain.is_some() && matches!(self.level().walls, Walls::Segments(_)) {
            return None;
        }
        let pos = self.player.pose.pos;
        let point = Lattice::of(self.level()).point(pos);
        if let Some((from, routes)) = &self.routes
            && *from == point
        {
            return Some(routes.clone());
        }
        let ground = Ground { heights: &self.machinery.heights, ..Ground::open(self.level()) };
        let routes = Arc::new(Routes::search(&ground, pos, MAX_ROUTE_POINTS, |_| false));
        self.routes = Some((point, routes.clone()));
        Some(routes)
    }

    pub(super) fn wake_within_earshot(&mut self) {
        let routes = self.routes_to_player();
        for index in 0..self.monsters.len() {
            let Monster { pos, room, activity, .. } = self.monsters[index];
            let has_way =
                || routes.as_ref().map_or_else(|| self.sees(pos, room), |routes| routes.next_from(pos).is_some());
            if activity == Activity::Idle && pos.distance(self.player.pose.pos) < EARSHOT && has_way() {
                self.monsters[index].begin(Activity::Chase);
            }
        }
    }

    pub(super) fn step_monsters(&mut self) {
        let is_chased = self.monsters.iter().any(|monster| monster.activity == Activity::Chase);
        let routes = is_chased.then(|| self.routes_to_player()).flatten();
        let mut claims = FxHashSet::default();
        if is_chased {
            claims.reserve(2 * self.monsters.len());
            claims.extend(self.living_monsters().map(|monster| patch(monster.pos)));
        }
        for index in 0..self.monsters.len() {
            let mut monster = self.monsters[index];
            let row = monster.row();
            // Without a path, a monster that is far behind would only walk into a wall.
            let is_on_trail = routes.is_some() || monster.pos.distance(self.player.pose.pos) < SIGHT;
            if is_chased && is_on_trail && row.cells_per_tick > 0.0 {
                let to = self.pursue(&monster, row.cells_per_tick, routes.as_deref());
                if patch(to) == patch(monster.pos) || claims.insert(patch(to)) {
                    monster.pos = to;
                    monster.room = self.support(to, self.floor_of(monster.room));
                }
            }
            monster.ticks_left -= 1;
            if monster.ticks_left == 0 {
                let next = self.act(&monster, row.then).unwrap_or(row.next);
                monster.begin(next);
            }
            self.monsters[index] = monster;
        }
    }

    /// The position after one tick of chasing the player. Opens any door in the way.
    fn pursue(&mut self, monster: &Monster, pace: f64, routes: Option<&Routes>) -> DVec2 {
        let (from, player) = (monster.pos, self.player.pose.pos);
        let level = self.own.level(&self.world.levels, self.level_index);
        if self.are_monsters_afraid() {
            return self.slide(from, self.floor_of(monster.room), (from - player).normalize_or_zero() * pace);
        }
        if from.distance(player) < 2.0 * MIN_SEPARATION && self.is_seen_by(monster) {
            return from;
        }
        let step =
            (routes.and_then(|routes| routes.next_from(from)).unwrap_or(player) - from).normalize_or_zero() * pace;
        let to = self.slide(from, self.floor_of(monster.room), step);
        let is_hindered = to.distance_squared(from + step) > 1e-12 && step != DVec2::ZERO;
        if level.walls.has_doors()
            && is_hindered
            && let Some(hit) = level.walls.cast(from, step / pace, &self.doors)
            && let Some(door) = hit.door.filter(|&door| hit.depth < 1.0 && !self.doors.is_opening(door))
            && !self.is_player_only(door)
        {
            self.doors.start_opening(door, self.world.rules.doors);
        }
        if to.distance(player) < MIN_SEPARATION { from } else { to }
    }

    fn is_seen_by(&self, monster: &Monster) -> bool {
        self.is_clear(self.eye_at(monster.pos, monster.room), self.players_eye())
    }

    /// Returns the monster's next activity, if it differs from the default.
    fn act(&mut self, monster: &Monster, act: Act) -> Option<Activity> {
        let player = self.player.pose.pos;
        let sees_player = act != Act::Nothing && monster.pos.distance(player) < SIGHT && self.is_seen_by(monster);
        if !sees_player {
            return None;
        }
        match act {
            Act::Nothing => None,
            Act::Watch => Some(Activity::Chase),
            _ if self.are_monsters_afraid() => None,
            Act::Choose if monster.strength.attack == Attack::Melee => (monster.pos.distance(player) < MELEE_REACH
                && self.is_level_with(monster.room))
            .then_some(Activity::Attack),
            Act::Choose => (self.rng.below(100) < ATTACK_CHANCE).then_some(Activity::Attack),
            Act::Strike => {
                self.strike(monster);
                None
            }
        }
    }

    fn strike(&mut self, monster: &Monster) {
        let eye = self.eye_at(monster.pos, monster.room);
        let to_player = self.players_eye() - eye;
        let damage = monster.strength.damage;
        match monster.strength.attack {
            Attack::Melee if to_player.length() < MELEE_REACH => self.player.wound(damage, &self.world.rules),
            Attack::Melee => {}
            Attack::Fireball => {
                let step = to_player.normalize_or(DVec3::X) * FIREBALL_PER_TICK;
                self.fireballs.push(Fireball { pos: eye + step, step, damage, ticks_left: FIREBALL_TICKS });
            }
            Attack::Shot => {
                if (self.rng.below(100) as f64) < SHOT_CHANCE - SHOT_CHANCE_LOST_PER_CELL * to_player.length() {
                    self.player.wound(damage, &self.world.rules);
                }
            }
        }
    }

    pub(super) fn step_fireballs(&mut self) {
        let mut fireballs = std::mem::take(&mut self.fireballs);
        fireballs.retain_mut(|ball| {
            // Tests half a step ahead, so that the fireball never ends inside a wall.
            if ball.ticks_left == 0 || !self.is_clear(ball.pos, ball.pos + ball.step * 1.5) {
                return false;
            }
            ball.pos += ball.step;
            ball.ticks_left -= 1;
            let strikes = ball.pos.distance(self.players_eye()) < FIREBALL_RADIUS;
            if strikes {
                self.player.wound(ball.damage, &self.world.rules);
            }
            !strikes
        });
        self.fireballs = fireballs;
    }
}
