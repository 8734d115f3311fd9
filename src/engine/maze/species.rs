//! The kinds of monster. A new one is a row here, and its art.

use super::art::monsters::{self, Stance};
use crate::pixel::{Ink, Picture, Ramp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    /// It strikes at once, and misses more often from afar.
    Shot,
    /// It flies, and can be dodged.
    Fireball,
}

/// What a monster can take and do, which a game may change.
#[derive(Clone, Copy, Debug)]
pub struct Strength {
    pub health: i32,
    pub damage: i32,
}

pub struct Species {
    /// Its word in a `Kind` column.
    pub name: &'static str,
    /// What a map's key calls it.
    pub label: &'static str,
    /// Its usual letter on a map. A new species has none, because an unknown letter is floor in stored maps.
    pub letter: Option<&'static str>,
    /// What its letter shows as on a map.
    pub colour: Ink,
    pub strength: Strength,
    pub cells_per_tick: f64,
    /// How long it takes aim, which gives the player time to reach cover.
    pub wind_up_ticks: u16,
    pub attack: Attack,
    pub art: fn(Stance) -> Picture,
}

pub const SPECIES: &[Species] = &[
    Species {
        name: "imp",
        label: "an imp",
        letter: Some("i"),
        colour: (Ramp::Red, 7),
        strength: Strength { health: 60, damage: 15 },
        cells_per_tick: 0.022,
        wind_up_ticks: 30,
        attack: Attack::Fireball,
        art: monsters::imp,
    },
    Species {
        name: "zombie",
        label: "a zombie",
        letter: Some("z"),
        colour: (Ramp::Violet, 5),
        strength: Strength { health: 20, damage: 6 },
        cells_per_tick: 0.016,
        wind_up_ticks: 24,
        attack: Attack::Shot,
        art: monsters::zombie,
    },
];

/// A row of [`SPECIES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpeciesId(u8);

impl SpeciesId {
    /// These two have settings of their own.
    pub const IMP: Self = Self(0);
    pub const ZOMBIE: Self = Self(1);

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..SPECIES.len() as u8).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn species(self) -> &'static Species {
        &SPECIES[self.index()]
    }
}
