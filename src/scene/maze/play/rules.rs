//! The numbers of the game, which `CONFIG` can change.

use crate::moves::TICKS_PER_SECOND;
use crate::settings::{Settings, on};

#[derive(Clone, Copy)]
pub struct Rules {
    pub is_still: bool,
    pub is_god: bool,
    pub health: i32,
    pub lives: i32,
    pub rounds: i32,
    pub medkit: i32,
    pub ammo: i32,
    pub pistol_damage: i32,
    pub shotgun_damage: i32,
    pub imp_health: i32,
    pub imp_damage: i32,
    pub zombie_health: i32,
    pub zombie_damage: i32,
    pub door_slide: u32,
    pub door_wait: u32,
}

impl Rules {
    pub fn new(settings: &Settings) -> Self {
        let or = |setting: Option<usize>, default: i32| setting.map_or(default, |value| value as i32);
        let ticks =
            |seconds: Option<f64>, default| (seconds.unwrap_or(default) * f64::from(TICKS_PER_SECOND)).round() as u32;
        Self {
            is_still: on(settings.still),
            is_god: on(settings.god),
            health: or(settings.health, 100),
            lives: or(settings.lives, 3),
            rounds: or(settings.rounds, 30),
            medkit: or(settings.medkit, 25),
            ammo: or(settings.ammo, 10),
            pistol_damage: or(settings.pistol_damage, 15),
            shotgun_damage: or(settings.shotgun_damage, 45),
            imp_health: or(settings.imp_health, 60),
            imp_damage: or(settings.imp_damage, 15),
            zombie_health: or(settings.zombie_health, 20),
            zombie_damage: or(settings.zombie_damage, 6),
            door_slide: ticks(settings.door_slide, 0.5).max(1),
            door_wait: ticks(settings.door_wait, 3.0),
        }
    }
}
