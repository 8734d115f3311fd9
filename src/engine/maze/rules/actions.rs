//! What the player does: walking, opening doors, firing and picking things up.

use std::sync::Arc;

use glam::DVec2;

use super::monsters::{MIN_SEPARATION, Monster};
use super::progress::Interactable;
use super::state::{Phase, State};
use crate::engine::calc::IntMap;
use crate::engine::game::story::{DAMAGE, NO_INTERACTION, SHOTGUN};
use crate::engine::game::{Mode, SHOTGUN_RANGE};
use crate::engine::maze::geometry::{Doors, Pose, Walls, direction};
use crate::engine::maze::heights::Activation;
use crate::engine::maze::level::{Kind, Thing};
use crate::engine::moves::Input;

/// With no ammunition, `fire` is a punch.
pub const FIST_REACH: f64 = 1.4;
pub const PICK_UP_REACH: f64 = 0.55;
/// One cell, plus a tolerance for a door that is exactly that far.
const USE_REACH: f64 = 1.0 + 1e-9;
/// How much a shot widens per cell of distance.
const PISTOL_SPREAD: f64 = 0.03;
const SHOTGUN_SPREAD: f64 = 0.08;

/// Rounding away the last bits makes a walk of many ticks end exactly where one long step would.
fn round_off(value: f64) -> f64 {
    (value * 1e9).round() / 1e9
}

/// A shot that is aimed this far to one side, in cells, still hits.
const MONSTER_HALF_WIDTH: f64 = 0.3;

impl State {
    pub fn walk(&mut self, input: Input) {
        self.player.pose.heading = round_off(self.player.pose.heading + input.turn).rem_euclid(360.0);
        if input.forward == 0.0 && input.strafe == 0.0 {
            return;
        }
        let forward = direction(self.player.pose.heading);
        let step = forward * input.forward + forward.perp() * input.strafe;
        self.player.pose.pos =
            if self.rules().mode == Mode::Walk { self.after_walk_step(step) } else { self.after_step(step) };
    }

    fn after_step(&self, step: DVec2) -> DVec2 {
        let from = self.player.pose.pos;
        let to = self.slide(from, self.player.feet, step).map(round_off);
        // A step away from a monster that is too near already is allowed.
        let is_in_way = |monster: &Monster| {
            monster.pos.distance(to) < MIN_SEPARATION.min(monster.pos.distance(from)) && self.can_touch(monster)
        };
        if self.living_monsters().any(is_in_way) { from } else { to }
    }

    pub(super) fn operate(&mut self) {
        if self.rules().mode == Mode::Walk {
            return self.open_doors_at_once();
        }
        if self.progress.page > 0 {
            return self.turn_page();
        }
        let Pose { pos, heading } = self.player.pose;
        let ahead =
            |doors| self.level().walls.cast(pos, direction(heading), doors).filter(|hit| hit.depth <= USE_REACH);
        // The nearest door, even an open one, to keep it open; and the nearest visible hit.
        let (nearest, in_view) = (ahead(&Doors::default()), ahead(&self.doors));
        let wall_depth = in_view.filter(|hit| hit.door.is_none()).map(|hit| hit.depth);
        if self.world.story.has_interactions()
            && let Some((interactable, interaction)) = self.interaction_target(wall_depth)
        {
            self.interact_with(interactable, interaction);
        }
        let [nearest, in_view] = [nearest, in_view].map(|hit| hit?.door);
        for door in [nearest, in_view.filter(|_| in_view != nearest)].into_iter().flatten() {
            let interaction = self.level().wall_interactions.get(&door).map_or(NO_INTERACTION, |wall| wall.interaction);
            if self.interact_with(Interactable::Wall(door), interaction) {
                self.doors.start_opening(door, self.world.rules.doors);
            }
        }
        self.activate_switch(Activation::Use);
    }

    pub fn has_shotgun(&self) -> bool {
        self.progress.items.has(SHOTGUN)
    }

    /// The damage of a shot or a punch. A shotgun's blast spreads, so far off it does no more than the pistol.
    pub(super) fn damage(&self, distance: f64) -> i32 {
        let (rules, range) = (self.rules(), SHOTGUN_RANGE as f64);
        let blast = (f64::from(rules.shotgun_damage) * (range / distance.max(range))) as i32;
        let is_blast = self.has_shotgun() && self.player.ammo > 0;
        let of_weapon = if is_blast { blast.max(rules.pistol_damage) } else { rules.pistol_damage };
        of_weapon + self.progress.items.get(DAMAGE) as i32
    }

    pub(super) fn fire(&mut self) {
        let is_armed = self.player.ammo > 0 || self.rules().is_god;
        if let Some((depth, index)) = self.target_within(if is_armed { f64::INFINITY } else { FIST_REACH }) {
            let damage = self.damage(depth);
            let monster = &mut self.monsters[index];
            monster.wound(damage);
            if !monster.is_alive() {
                let (number, pos) = (monster.thing, monster.pos);
                let Thing { interaction, piece, .. } = self.level().things[number as usize];
                self.interact_with(Interactable::Thing(number), interaction);
                if self.has_rules() {
                    self.kill_at(pos, piece);
                }
            }
        }
        if !is_armed {
            return self.player.punch();
        }
        self.player.shoot(&self.world.rules);
        if !self.monsters.is_empty() {
            self.wake_within_earshot();
        }
        self.activate_switch(Activation::Shoot);
    }

    /// The depth and index of the nearest monster in the line of fire.
    fn target_within(&self, reach: f64) -> Option<(f64, usize)> {
        let Pose { pos, heading } = self.player.pose;
        let forward = direction(heading);
        let spread = if self.has_shotgun() { SHOTGUN_SPREAD } else { PISTOL_SPREAD };
        let in_line = |(index, monster): (usize, &Monster)| {
            let depth = (monster.pos - pos).dot(forward);
            let aside = forward.perp_dot(monster.pos - pos).abs();
            let is_hit = monster.is_alive()
                && (0.0..reach).contains(&depth)
                && aside < MONSTER_HALF_WIDTH + spread * depth
                && self.sees(monster.pos, monster.room);
            is_hit.then_some((depth, index))
        };
        self.monsters.iter().enumerate().filter_map(in_line).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn is_touching(&self, thing: &Thing) -> bool {
        let pos = self.player.pose.pos;
        // Most things are far off, and this is the cheapest test.
        if thing.pos.distance_squared(pos) >= 1.0 || !self.is_level_with(thing.room) {
            return false;
        }
        match thing.kind {
            Kind::Exit => self.level().is_at_exit(thing.pos, pos),
            Kind::Medkit if self.player.health >= self.rules().health => false,
            // Rules take a cell's pickup to be taken as the cell is entered.
            kind if self.has_rules() && matches!(self.level().walls, Walls::Grid(_)) => {
                kind.is_item() && self.is_at(pos, thing.pos)
            }
            kind => kind.is_item() && thing.pos.distance(pos) < PICK_UP_REACH,
        }
    }

    /// Picks up what is in reach, or leaves by an exit, if its kind `is_wanted`.
    pub(super) fn touch_things(&mut self, is_wanted: impl Fn(Kind) -> bool) {
        let is_touched = |(_, thing): &(usize, &Thing)| self.is_touching(thing) && is_wanted(thing.kind);
        let Some((slot, &thing)) = self.props().enumerate().find(is_touched) else { return };
        if !self.interact_with(Interactable::Thing(self.props[slot]), thing.interaction) {
            return;
        }
        let rules = &self.world.rules;
        match thing.kind {
            Kind::Exit => return self.leave_level(),
            Kind::Medkit => self.player.heal(rules.medkit, rules),
            Kind::Ammo | Kind::Shotgun => self.player.load(rules.ammo),
            _ => {}
        }
        if thing.kind == Kind::Shotgun {
            self.progress.items.set(SHOTGUN, 1);
        }
        if self.has_rules() {
            return self.pick_up(self.props[slot]);
        }
        Arc::make_mut(&mut self.props).remove(slot);
    }

    pub(super) fn leave_level(&mut self) {
        if self.phase == Phase::Playing && self.level_index + 1 < self.world.levels.len() {
            self.progress.last_tally = self.world.story.has_tally.then(|| self.tally());
            self.progress.earlier = self.progress.earlier.plus_if(true, self.progress.last_tally.unwrap_or_default());
            self.progress.level_began = self.tick;
            self.start_level(self.level_index + 1, None);
            self.progress.spoken_at = self.player.pose.pos;
        } else {
            self.phase = Phase::Won;
        }
    }
}
