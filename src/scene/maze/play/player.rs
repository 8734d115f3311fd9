//! The player, and what the player does: walking, opening doors, firing and picking things up.

use std::sync::Arc;

use super::monsters::{ELBOW_ROOM, Monster};
use super::{Doors, Maze, Phase, Rules, STILL_STEPS};
use crate::moves::{FIRE_TICKS, Input};
use crate::scene::maze::level::{Kind, Pose, Walls, direction};

/// With no ammunition, `fire` is a punch.
pub const FIST_REACH: f64 = 1.4;
const PICK_UP_REACH: f64 = 0.55;

#[derive(Clone, Debug)]
pub struct Player {
    pub pose: Pose,
    pub health: i32,
    pub ammo: i32,
    pub lives: i32,
    pub has_shotgun: bool,
    ticks_since_shot: u32,
    ticks_since_wound: u32,
}

impl Player {
    pub fn new(pose: Pose, rules: &Rules) -> Self {
        Self {
            pose,
            health: rules.health,
            ammo: rules.rounds,
            lives: rules.lives,
            has_shotgun: false,
            ticks_since_shot: u32::MAX,
            ticks_since_wound: u32::MAX,
        }
    }

    pub fn tick(&mut self) {
        self.ticks_since_shot = self.ticks_since_shot.saturating_add(1);
        self.ticks_since_wound = self.ticks_since_wound.saturating_add(1);
    }

    pub fn can_fire(&self) -> bool {
        self.ticks_since_shot >= FIRE_TICKS
    }

    pub fn is_firing(&self) -> bool {
        self.ticks_since_shot < 8
    }

    pub fn is_hurting(&self) -> bool {
        self.ticks_since_wound < 10
    }

    pub fn wound(&mut self, damage: i32, rules: &Rules) {
        if !rules.is_god {
            (self.health, self.ticks_since_wound) = ((self.health - damage).max(0), 0);
        }
    }

    /// A shotgun's blast spreads, so far off it does no more than the pistol.
    pub fn damage(&self, rules: &Rules, distance: f64) -> i32 {
        let blast = (f64::from(rules.shotgun_damage) * (4.0 / distance.max(4.0))) as i32;
        if self.has_shotgun && self.ammo > 0 { blast.max(rules.pistol_damage) } else { rules.pistol_damage }
    }
}

impl Maze {
    pub(super) fn walk(&mut self, input: Input) {
        // Rounding away the last bits makes a walk of many ticks end exactly where one long step would.
        let tidy = |value: f64| (value * 1e9).round() / 1e9;
        let whole = |length: f64| (length * STILL_STEPS).round() / STILL_STEPS;
        self.player.pose.heading = tidy(self.player.pose.heading + input.turn).rem_euclid(360.0);
        if input.forward == 0.0 && input.strafe == 0.0 {
            return;
        }
        let (level, from, forward) = (self.level(), self.player.pose.pos, direction(self.player.pose.heading));
        let step = forward * input.forward + forward.perp() * input.strafe;
        self.player.pose.pos = match (&level.walls, self.world.rules.is_still) {
            (Walls::Segments(segments), true) => segments.step_whole(from, step.map(whole), level.radius, &self.doors),
            (walls, true) => walls.slide(from, step.map(whole), whole(level.radius), &self.doors),
            (walls, false) => {
                let to = walls.slide(from, step, level.radius, &self.doors).map(tidy);
                let is_in_way = |monster: &Monster| {
                    monster.is_alive() && monster.pos.distance(to) < ELBOW_ROOM.min(monster.pos.distance(from))
                };
                if self.monsters.iter().any(is_in_way) { from } else { to }
            }
        };
    }

    pub(super) fn operate(&mut self) {
        let (Pose { pos, heading }, walls) = (self.player.pose, &self.level().walls);
        let half_step = (direction(heading) * STILL_STEPS / 2.0).round() / STILL_STEPS;
        // Formulas can look at a place or two more cheaply than they can cast a ray.
        let doors = match (walls, self.world.rules.is_still) {
            (Walls::Grid(grid), true) => [pos + half_step, pos + half_step * 2.0].map(|ahead| grid.door_at(ahead)),
            (Walls::Segments(segments), true) => [segments.door_near(pos + half_step, &self.doors), None],
            (_, false) => [&Doors::default(), &self.doors]
                .map(|doors| walls.cast(pos, direction(heading), doors).filter(|hit| hit.depth <= 1.0 + 1e-9)?.door),
        };
        doors.into_iter().flatten().for_each(|door| self.doors.open(door, &self.world.rules));
    }

    pub(super) fn fire(&mut self) {
        let (rules, pos, forward) = (self.world.rules, self.player.pose.pos, direction(self.player.pose.heading));
        let is_armed = self.player.ammo > 0 || rules.is_god;
        let (reach, spread) =
            (if is_armed { f64::INFINITY } else { FIST_REACH }, if self.player.has_shotgun { 0.08 } else { 0.03 });
        let in_line = self.monsters.iter().enumerate().filter(|(_, monster)| monster.is_alive()).filter_map(
            |(index, monster)| {
                let (depth, side) = ((monster.pos - pos).dot(forward), forward.perp_dot(monster.pos - pos));
                let is_aimed_at = (0.0..reach).contains(&depth) && side.abs() < 0.3 + spread * depth;
                (is_aimed_at && self.level().walls.is_in_sight(pos, monster.pos, &self.doors)).then_some((depth, index))
            },
        );
        if let Some((depth, index)) = in_line.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.monsters[index].wound(self.player.damage(&rules, depth));
        }
        // A punch takes as long as a shot, but shows no flash.
        self.player.ticks_since_shot = if is_armed { 0 } else { 8 };
        self.player.ammo -= i32::from(is_armed && !rules.is_god);
        if is_armed && !self.monsters.is_empty() {
            self.wake_within_earshot();
        }
    }

    /// Picks up what is in reach, and leaves by an exit.
    pub(super) fn meet_things(&mut self) {
        let (level, rules, player) = (&self.world.levels[self.level], &self.world.rules, &mut self.player);
        let near = self.props.iter().enumerate().map(|(slot, &index)| (slot, &level.things[index as usize]));
        let met =
            near.filter(|(_, thing)| thing.pos.distance_squared(player.pose.pos) < 1.0).find(|(_, thing)| match thing
                .kind
            {
                Kind::Exit => level.is_at_exit(thing.pos, player.pose.pos),
                Kind::Medkit if player.health >= rules.health => false,
                kind => kind.is_item() && thing.pos.distance(player.pose.pos) < PICK_UP_REACH,
            });
        let Some((slot, thing)) = met else { return };
        match thing.kind {
            Kind::Exit if self.level + 1 < self.world.levels.len() => return self.begin_level(self.level + 1),
            Kind::Exit => return self.phase = Phase::Won,
            Kind::Medkit => player.health = (player.health + rules.medkit).min(rules.health),
            kind => {
                (player.ammo, player.has_shotgun) =
                    ((player.ammo + rules.ammo).min(999), player.has_shotgun || kind == Kind::Shotgun)
            }
        }
        Arc::make_mut(&mut self.props).remove(slot);
    }
}
