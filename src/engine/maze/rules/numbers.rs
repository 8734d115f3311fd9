//! A game's tunable parameters.

use crate::engine::game::Mode;
use crate::engine::game::interpreter::RANDOM_MODULUS;
use crate::engine::maze::geometry::DoorTiming;
use crate::engine::maze::level::{Kind, Thing};
use crate::engine::maze::species::{Species, SpeciesId, Stats};
use crate::engine::turns::board;

#[derive(Clone, Debug)]
pub struct Rules {
    pub seed: u64,
    pub mode: Mode,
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
            seed: (self.seed % RANDOM_MODULUS as u64) as i64,
        }
    }

    /// A thing's heading, if it is a monster that looks different from each side.
    pub fn heading_of_sides(&self, thing: &Thing) -> Option<f64> {
        let Kind::Monster(species) = thing.kind else { return None };
        thing.heading.filter(|_| thing.texture.is_none() && self.species[species.index()].sides.is_some())
    }

    pub fn strength(&self, species: SpeciesId) -> Stats {
        self.species[species.index()].strength
    }
}
