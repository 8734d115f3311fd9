//! The numbers of one game.

use crate::engine::maze::geometry::DoorTiming;
use crate::engine::maze::species::{Species, SpeciesId, Strength};
use crate::engine::turns::board;

/// Which rules a game follows. A recording replays under those of the format that it was made in, so a rule that
/// changes play keeps its old way for the editions before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edition {
    /// Its number is that of the format.
    First = 1,
    /// Floors have heights, and a recording may hold whole ticks.
    Second = 2,
}

impl Default for Edition {
    /// The newest.
    fn default() -> Self {
        Self::ALL[Self::ALL.len() - 1]
    }
}

impl Edition {
    /// From the oldest.
    const ALL: &[Self] = &[Self::First, Self::Second];

    /// None for a format that is newer than we are.
    pub fn of_version(version: u64) -> Option<Self> {
        Self::ALL.iter().copied().find(|&edition| version <= edition as u64)
    }

    /// A shot that is aimed this far to one side, in cells, still hits.
    pub fn monster_half_width(self) -> f64 {
        match self {
            Self::First | Self::Second => 0.3,
        }
    }

    pub fn has_heights(self) -> bool {
        self > Self::First
    }
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub edition: Edition,
    pub seed: u64,
    /// A compiled workbook's rules: whole steps, doors open at once, and nothing else moves.
    pub is_still: bool,
    pub is_god: bool,
    pub health: i32,
    pub lives: i32,
    pub rounds: i32,
    pub medkit: i32,
    pub ammo: i32,
    pub pistol_damage: i32,
    pub shotgun_damage: i32,
    pub species: Vec<Species>,
    pub doors: DoorTiming,
}

impl Rules {
    pub fn for_turns(&self, is_first_person: bool) -> board::Rules {
        board::Rules {
            is_first_person,
            is_god: self.is_god,
            health: self.health.into(),
            lives: self.lives.into(),
            rounds: self.rounds.into(),
            damage: self.pistol_damage.into(),
            shotgun_damage: self.shotgun_damage.into(),
        }
    }

    pub fn strength(&self, species: SpeciesId) -> Strength {
        self.species[species.index()].strength
    }
}
