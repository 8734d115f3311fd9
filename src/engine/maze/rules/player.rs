//! The player's state.

use super::Rules;
use crate::engine::game::MAX_ROUNDS;
use crate::engine::maze::geometry::Pose;
use crate::engine::maze::heights::USUAL_EYE;
use crate::engine::moves::FIRE_TICKS;

/// How long the muzzle flash and the damage border show.
const FLASH_TICKS: u32 = 8;
const HURT_TICKS: u32 = 10;

#[derive(Clone, Debug)]
pub struct Player {
    pub pose: Pose,
    /// Heights. The eye follows the feet over a few ticks, which smooths steps.
    pub feet: f64,
    pub eye: f64,
    pub health: i32,
    pub ammo: i32,
    pub lives: i32,
    ticks_since_shot: u32,
    ticks_since_wound: u32,
}

impl Player {
    pub fn new(pose: Pose, rules: &Rules) -> Self {
        Self {
            pose,
            feet: 0.0,
            eye: USUAL_EYE,
            health: rules.health,
            ammo: rules.rounds,
            lives: rules.lives,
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
        self.ticks_since_shot < FLASH_TICKS
    }

    pub fn is_hurting(&self) -> bool {
        self.ticks_since_wound < HURT_TICKS
    }

    pub fn shoot(&mut self, rules: &Rules) {
        self.ticks_since_shot = 0;
        if !rules.is_god {
            self.ammo -= 1;
        }
    }

    /// Starts the weapon's cooldown without a muzzle flash.
    pub fn punch(&mut self) {
        self.ticks_since_shot = FLASH_TICKS;
    }

    pub fn heal(&mut self, health: i32, rules: &Rules) {
        // A rule may have raised the health past where healing stops.
        self.health = (self.health + health).min(rules.health.max(self.health));
    }

    pub fn load(&mut self, rounds: i32) {
        self.ammo = (self.ammo + rounds).min(MAX_ROUNDS as i32);
    }

    pub fn wound(&mut self, damage: i32, rules: &Rules) {
        if !rules.is_god {
            self.health = (self.health - damage).max(0);
            self.ticks_since_wound = 0;
        }
    }
}
