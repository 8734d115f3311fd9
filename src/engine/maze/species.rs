//! The kinds of monster: those that are built in, and those of a game's own table.

use super::art::monsters::{self, POSES, SIDES, Stance};
use crate::pixel::{Ink, Picture, Ramp};
use crate::util::choices::choices;

// A shot strikes at once, and misses more often from afar. A fireball flies, and can be dodged.
choices!(Attack { Melee = "melee", Shot = "shot", Fireball = "fireball" });

/// The pace at speed 1, which is an imp's.
pub const USUAL_CELLS_PER_TICK: f64 = 0.022;

/// A monster's combat stats.
#[derive(Clone, Copy, Debug)]
pub struct Stats {
    pub health: i32,
    pub damage: i32,
    pub cells_per_tick: f64,
    pub attack: Attack,
}

impl Attack {
    /// The wind-up before an attack, which gives the player time to reach cover.
    pub fn wind_up_ticks(self) -> u16 {
        match self {
            Self::Melee => 18,
            Self::Shot => 24,
            Self::Fireball => 30,
        }
    }
}

/// A row of a game's table of monsters.
#[derive(Clone, Debug)]
pub struct Species {
    pub name: String,
    pub strength: Stats,
    /// Numbers on `TEXTURES`, by [`Stance`].
    pub textures: [Option<usize>; POSES],
    /// Those of its other sides as it stands, if it has them.
    pub sides: Option<[usize; SIDES]>,
}

pub struct BuiltIn {
    /// The name in a `Kind` column.
    pub name: &'static str,
    /// The label in a map's legend.
    pub label: &'static str,
    /// The default map letter. A new species has none, because an unknown letter is floor in stored maps.
    pub letter: Option<&'static str>,
    /// The letter's colour on a map.
    pub colour: Ink,
    pub strength: Stats,
    pub art: fn(Stance) -> Picture,
}

/// The first rows of every game's table.
pub const BUILT_IN: &[BuiltIn] = &[
    BuiltIn {
        name: "imp",
        label: "an imp",
        letter: Some("i"),
        colour: (Ramp::Red, 7),
        strength: Stats { health: 60, damage: 15, cells_per_tick: USUAL_CELLS_PER_TICK, attack: Attack::Fireball },
        art: monsters::imp,
    },
    BuiltIn {
        name: "zombie",
        label: "a zombie",
        letter: Some("z"),
        colour: (Ramp::Violet, 5),
        strength: Stats { health: 20, damage: 6, cells_per_tick: 0.016, attack: Attack::Shot },
        art: monsters::zombie,
    },
];

impl Species {
    pub fn built_in() -> Vec<Self> {
        let row = |own: &BuiltIn| Self {
            name: own.name.into(),
            strength: own.strength,
            textures: [None; POSES],
            sides: None,
        };
        BUILT_IN.iter().map(row).collect()
    }
}

/// An index into a game's table of species.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpeciesId(pub u16);

impl SpeciesId {
    /// These two have settings of their own.
    pub const IMP: Self = Self(0);
    pub const ZOMBIE: Self = Self(1);

    pub fn all_built_in() -> impl Iterator<Item = Self> + Clone {
        (0..BUILT_IN.len() as u16).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn built_in(self) -> Option<&'static BuiltIn> {
        BUILT_IN.get(self.index())
    }
}
