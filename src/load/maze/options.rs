//! From settings to the few values that the engine takes.

use crate::engine::maze::geometry::DoorTiming;
use crate::engine::maze::level::Surface;
use crate::engine::maze::render::atlas::LIGHT_LEVELS;
use crate::engine::maze::render::camera::Lens;
use crate::engine::maze::render::{Art, Overlays, Scenery};
use crate::engine::maze::rules::Rules;
use crate::engine::maze::species::Species;
use crate::engine::moves::TICKS_PER_SECOND;
use crate::settings::{InputKind, Settings, on};

pub fn rules(settings: &Settings, species: Vec<Species>) -> Rules {
    let ticks = |seconds: f64| (seconds * f64::from(TICKS_PER_SECOND)).round() as u32;
    Rules {
        seed: settings.seed.unwrap_or_default(),
        is_still: settings.is_still(),
        is_god: on(settings.god),
        health: settings.health(),
        lives: settings.lives(),
        rounds: settings.rounds(),
        medkit: settings.medkit(),
        ammo: settings.ammo(),
        pistol_damage: settings.pistol_damage(),
        shotgun_damage: settings.shotgun_damage(),
        species,
        doors: DoorTiming { slide: ticks(settings.door_slide()).max(1), wait: ticks(settings.door_wait()) },
    }
}

pub fn scenery(settings: &Settings, kind: InputKind, art: Art, surfaces: Vec<Surface>) -> Scenery {
    let lens = Lens {
        fov: settings.fov(),
        projection: settings.projection(),
        // A segment map has been scaled so that its walls are one cell high.
        wall_height: settings.wall_height.filter(|_| kind == InputKind::Grid).unwrap_or(1.0),
        fading: (LIGHT_LEVELS - 1) as f64 / settings.fog(),
    };
    let overlays = Overlays {
        hud: if kind == InputKind::Grid { settings.has_hud() } else { on(settings.hud) },
        minimap: on(settings.minimap),
        xray: on(settings.xray),
    };
    let tally = on(settings.stats).then(Default::default);
    Scenery { art, surfaces, lens, look: settings.look(), overlays, tally }
}
