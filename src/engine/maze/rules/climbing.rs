//! The rules for levels with heights: standing, line of sight, lifts, switches and teleporters.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::monsters::Monster;
use super::progress::Interactable;
use super::state::{Phase, State};
use crate::engine::maze::geometry::direction;
use crate::engine::maze::heights::{Action, Activation, Rider, RoomId, USUAL_EYE};

/// In cells. As in Doom, a switch is used from nearer than a sliding door.
const SWITCH_REACH: f64 = 0.75;
const SHOT_REACH: f64 = 20.0;
/// Each tick the eye closes this fraction of the gap to its target height, and at least `MIN_EYE_PACE`. It has then
/// climbed a step by the time the player's centre is over it.
const EYE_SHARE: f64 = 0.6;
const MIN_EYE_PACE: f64 = 0.05;

impl State {
    pub(super) fn floor_of(&self, room: RoomId) -> f64 {
        self.machinery.heights.get(room as usize).map_or(0.0, |span| span.floor)
    }

    /// The eye position of a body standing in `room`.
    pub(super) fn eye_at(&self, pos: DVec2, room: RoomId) -> DVec3 {
        pos.extend(self.floor_of(room) + self.eye_height())
    }

    fn eye_height(&self) -> f64 {
        self.level().terrain.as_ref().map_or(USUAL_EYE, |terrain| terrain.eye)
    }

    pub(super) fn players_eye(&self) -> DVec3 {
        self.player.pose.pos.extend(self.player.feet + self.eye_height())
    }

    /// Whether a body on this room's floor overlaps the player vertically.
    pub(super) fn is_level_with(&self, room: RoomId) -> bool {
        self.level()
            .terrain
            .as_ref()
            .is_none_or(|terrain| (self.floor_of(room) - self.player.feet).abs() < terrain.body)
    }

    /// Doom's walls are thinner than `MIN_SEPARATION`, and a monster behind a wall must not block the player.
    pub(super) fn can_touch(&self, monster: &Monster) -> bool {
        self.level().terrain.is_none() || self.is_level_with(monster.room) && self.sees(monster.pos, monster.room)
    }

    pub(super) fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        match &self.level().terrain {
            Some(terrain) => terrain.is_clear(from, to, &self.machinery.heights, &self.doors),
            None => self.level().walls.is_in_sight(from.truncate(), to.truncate(), &self.doors),
        }
    }

    /// Whether the player has line of sight to the eye of a body standing in `room`.
    pub(super) fn sees(&self, pos: DVec2, room: RoomId) -> bool {
        self.is_clear(self.players_eye(), self.eye_at(pos, room))
    }

    /// The position after a step, for the player or a monster with its feet at height `feet`.
    pub(super) fn slide(&self, from: DVec2, feet: f64, step: DVec2) -> DVec2 {
        let level = self.level();
        match &level.terrain {
            Some(terrain) => terrain.slide(from.extend(feet), step, level.radius, &self.machinery.heights, &self.doors),
            None => level.walls.slide(from, step, level.radius, &self.doors),
        }
    }

    pub(super) fn support(&self, pos: DVec2, feet: f64) -> RoomId {
        let level = self.level();
        level.terrain.as_ref().map_or(0, |terrain| terrain.support(pos, feet, level.radius, &self.machinery.heights))
    }

    /// Puts the player on the floor at once.
    pub(super) fn land(&mut self) {
        let under_middle = self.floor_of(self.support(self.player.pose.pos, f64::NEG_INFINITY));
        self.player.feet = self.floor_of(self.support(self.player.pose.pos, under_middle));
        self.player.eye = self.players_eye().z;
    }

    pub(super) fn step_heights(&mut self) {
        let level = &self.world.levels[self.level_index];
        let Some(terrain) = &level.terrain else { return };
        if self.machinery.is_moving() {
            let mut rider = Rider { rooms: vec![], body: terrain.body };
            terrain.rooms_under(self.player.pose.pos, level.radius, |room| rider.rooms.push(room));
            self.machinery.step(&rider);
        }
        self.player.feet = self.floor_of(self.support(self.player.pose.pos, self.player.feet));
        let (wanted, eye) = (self.players_eye().z, self.player.eye);
        let pace = ((wanted - eye).abs() * EYE_SHARE).max(MIN_EYE_PACE);
        self.player.eye = wanted.clamp(eye - pace, eye + pace);
        for number in terrain.due(&self.world.story, &self.progress.items, &self.machinery.spent) {
            self.activate(number);
        }
    }

    /// Activates the trigger lines that the player has crossed since `from`.
    pub(super) fn cross_lines(&mut self, from: DVec2) {
        let Some(terrain) = &self.level().terrain else { return };
        let (level, to) = (self.level_index, self.player.pose.pos);
        for trigger in terrain.lines_crossed(from, to) {
            if (self.level_index, self.player.pose.pos) == (level, to) {
                self.activate(trigger);
            }
        }
    }

    /// Uses or shoots the switch that is straight ahead, if there is one.
    pub(super) fn activate_switch(&mut self, activation: Activation) {
        let Some(terrain) = &self.level().terrain else { return };
        let ray = direction(self.player.pose.heading)
            * if activation == Activation::Shoot { SHOT_REACH } else { SWITCH_REACH };
        if let Some(trigger) = terrain.switch_ahead(self.player.pose.pos, ray, activation, &self.machinery.heights) {
            self.activate(trigger);
        }
    }

    pub(super) fn activate(&mut self, number: usize) {
        let world = self.world.clone();
        let Some(terrain) = &world.levels[self.level_index].terrain else { return };
        let trigger = terrain.triggers[number];
        let is_spent = self.machinery.spent.contains(&number);
        if is_spent
            || !self.interact_with(Interactable::Switch(number as u32), trigger.interaction)
            || self.phase != Phase::Playing
        {
            return;
        }
        let effect = &terrain.effects[trigger.effect as usize];
        let has_worked = match (effect.does, effect.arrival) {
            (Action::Exit, _) => return self.leave_level(),
            (_, Some((pos, heading))) => {
                self.player.pose.pos = pos;
                self.player.pose.heading = heading.unwrap_or(self.player.pose.heading);
                self.land();
                true
            }
            _ => self.machinery.start(terrain, trigger.effect, world.rules.doors.wait),
        };
        if has_worked && trigger.when.is_once() {
            Arc::make_mut(&mut self.machinery.spent).push(number);
        }
    }
}
