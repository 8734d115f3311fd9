//! The built-in sprites, in the order of their numbers. Those from a workbook follow them.

use super::art::monsters::{self, POSES};
use super::art::things;
use super::level::Kind;
use super::species::{BUILT_IN, SpeciesId};
use crate::pixel::{Picture, Ramp};

const MEDKIT: usize = 0;
const AMMO: usize = 1;
const SHOTGUN: usize = 2;
const BARREL: usize = 3;
pub const FIREBALL: usize = 4;
const EXIT: usize = 5;
const BRAZIER: usize = 6;
const ORB: usize = 7;
const FIRST_MONSTER: usize = 8;
/// The pistol, then firing; the shotgun, then firing.
pub const FIRST_IN_HAND: usize = FIRST_MONSTER + POSES * BUILT_IN.len();

pub fn pictures() -> Vec<Picture> {
    let mut all = vec![
        things::medkit(),
        things::ammo(),
        things::shotgun(),
        things::barrel(),
        things::ball_of(Ramp::Gold),
        things::exit(),
        things::brazier(),
        things::ball_of(Ramp::Blue),
    ];
    all.extend(BUILT_IN.iter().flat_map(|species| monsters::poses_by(species.art)));
    for is_shotgun in [false, true] {
        all.extend([false, true].map(|is_firing| things::in_hand(is_shotgun, is_firing)));
    }
    all
}

/// The sprite of a thing that has no picture of its own; for a monster, the first of its poses.
pub fn of_kind(kind: Kind) -> usize {
    match kind {
        Kind::Exit => EXIT,
        Kind::Medkit => MEDKIT,
        Kind::Ammo => AMMO,
        Kind::Shotgun => SHOTGUN,
        Kind::Barrel => BARREL,
        Kind::Monster(species) => {
            let look_alike = if species.built_in().is_some() { species } else { SpeciesId::IMP };
            FIRST_MONSTER + POSES * look_alike.index()
        }
        Kind::Floating | Kind::Item => ORB,
        Kind::Sprite | Kind::Wall | Kind::Floor | Kind::Start | Kind::Door => BRAZIER,
    }
}
