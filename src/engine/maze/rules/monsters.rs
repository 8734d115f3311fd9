//! Monsters and their fireballs. Behaviour is a table-driven state machine.

use glam::{DVec2, DVec3};

use super::Rules;
use crate::engine::maze::art::monsters::Stance;
use crate::engine::maze::heights::RoomId;
use crate::engine::maze::level::Thing;
use crate::engine::maze::species::{SpeciesId, Stats};

/// The minimum distance between a monster and any other body.
pub const MIN_SEPARATION: f64 = 0.6;
/// An idle monster looks for the player five times a second.
const WATCH_TICKS: u16 = 12;
/// Three poses a second.
const TICKS_PER_STEP: u64 = 20;
/// The walk-cycle offset between successive monsters, so that they do not march in step.
const STEP_DELAY: u64 = 27;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Idle,
    Chase,
    Attack,
    Pain,
    Dead,
}

/// What a monster does when an activity's ticks run out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Act {
    Nothing,
    Watch,
    Choose,
    Strike,
}

pub struct StateRow {
    /// None for walking, which alternates two poses.
    pose: Option<Stance>,
    ticks: u16,
    pub cells_per_tick: f64,
    /// The action when the ticks run out. It may override `next`.
    pub then: Act,
    pub next: Activity,
}

#[derive(Clone, Copy, Debug)]
pub struct Monster {
    pub pos: DVec2,
    /// The room that the monster stands on.
    pub room: RoomId,
    pub species: SpeciesId,
    pub strength: Stats,
    /// An index into the level's things.
    pub thing: u32,
    pub health: i32,
    pub activity: Activity,
    pub ticks_left: u16,
    /// The sprite of the first pose.
    first_sprite: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Fireball {
    pub pos: DVec3,
    pub step: DVec3,
    pub damage: i32,
    pub ticks_left: u16,
}

impl Monster {
    /// `number` staggers this monster's timer against the others'.
    pub fn new((index, thing): (u32, &Thing), species: SpeciesId, number: usize, rules: &Rules) -> Self {
        Self {
            pos: thing.pos,
            room: thing.room,
            species,
            strength: rules.strength(species),
            thing: index,
            health: rules.strength(species).health,
            activity: Activity::Idle,
            ticks_left: 1 + (number % usize::from(WATCH_TICKS)) as u16,
            first_sprite: thing.sprite as u32,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.activity != Activity::Dead
    }

    pub fn row(&self) -> StateRow {
        use Activity::{Attack, Chase, Dead, Idle, Pain};
        let Stats { cells_per_tick, attack, .. } = self.strength;
        let standing = |pose, ticks, then, next| StateRow { pose, ticks, cells_per_tick: 0.0, then, next };
        match self.activity {
            Idle => standing(None, WATCH_TICKS, Act::Watch, Idle),
            Chase => StateRow { pose: None, ticks: 45, cells_per_tick, then: Act::Choose, next: Chase },
            Attack => standing(Some(Stance::Attack), attack.wind_up_ticks(), Act::Strike, Chase),
            Pain => standing(Some(Stance::Pain), 12, Act::Choose, Chase),
            Dead => standing(Some(Stance::Corpse), u16::MAX, Act::Nothing, Dead),
        }
    }

    pub fn sprite(&self, number: usize, tick: u64) -> usize {
        // At tick 0 all monsters have the same pose, as in a compiled workbook.
        let own_tick = if tick == 0 { 0 } else { tick + number as u64 * STEP_DELAY };
        let walking = if (own_tick / TICKS_PER_STEP).is_multiple_of(2) { Stance::LeftStep } else { Stance::RightStep };
        self.first_sprite as usize + self.row().pose.unwrap_or(walking) as usize
    }

    pub fn begin(&mut self, activity: Activity) {
        self.activity = activity;
        self.ticks_left = self.row().ticks;
    }

    pub fn wound(&mut self, damage: i32) {
        self.health -= damage;
        self.begin(if self.health > 0 { Activity::Pain } else { Activity::Dead });
    }
}
