//! What a symbol on a map, or a row of things, stands for.

use super::species::SpeciesId;
use crate::engine::game::story::{InteractionId, NO_INTERACTION};
use crate::pixel::{Ink, Ramp};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    Wall,
    #[default]
    Floor,
    Start,
    Door,
    Exit,
    Medkit,
    Ammo,
    Shotgun,
    Barrel,
    Monster(SpeciesId),
    /// Scenery on the floor.
    Sprite,
    /// Scenery at eye level.
    Floating,
    /// A pickup, whose interaction says what it gives.
    Item,
}

/// One of the default map letters.
#[derive(Clone, Copy)]
pub struct Letter {
    pub text: &'static str,
    pub kind: Kind,
    /// The label in a map's legend.
    pub label: &'static str,
    pub colour: Ink,
}

const LETTERS: [Letter; 7] = [
    Letter { text: "P", kind: Kind::Start, label: "the player", colour: (Ramp::Gold, 4) },
    Letter { text: "D", kind: Kind::Door, label: "a door", colour: (Ramp::Gold, 2) },
    Letter { text: "X", kind: Kind::Exit, label: "the exit", colour: (Ramp::Blue, 7) },
    Letter { text: "h", kind: Kind::Medkit, label: "a medkit", colour: (Ramp::Green, 6) },
    Letter { text: "a", kind: Kind::Ammo, label: "ammunition", colour: (Ramp::Gold, 5) },
    Letter { text: "g", kind: Kind::Shotgun, label: "a shotgun", colour: (Ramp::Gold, 6) },
    Letter { text: "b", kind: Kind::Barrel, label: "a barrel", colour: (Ramp::Green, 3) },
];

impl Letter {
    pub fn all() -> impl Iterator<Item = Self> {
        let of_species = |id: SpeciesId| {
            let species = id.built_in()?;
            Some(Self { text: species.letter?, kind: Kind::Monster(id), label: species.label, colour: species.colour })
        };
        LETTERS.into_iter().chain(SpeciesId::all_built_in().filter_map(of_species))
    }
}

impl Kind {
    /// The kinds that a word on a map can name. A table may also name `item`, or a custom monster.
    pub fn all() -> impl Iterator<Item = Self> {
        use Kind::{Ammo, Barrel, Door, Exit, Floating, Floor, Medkit, Shotgun, Sprite, Start, Wall};
        let monsters = SpeciesId::all_built_in().map(Self::Monster);
        [Wall, Floor, Start, Door, Exit, Medkit, Ammo, Shotgun, Barrel]
            .into_iter()
            .chain(monsters)
            .chain([Sprite, Floating])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
            Self::Start => "start",
            Self::Door => "door",
            Self::Exit => "exit",
            Self::Medkit => "medkit",
            Self::Ammo => "ammo",
            Self::Shotgun => "shotgun",
            Self::Barrel => "barrel",
            Self::Monster(id) => id.built_in().map_or("monster", |species| species.name),
            Self::Sprite => "sprite",
            Self::Floating => "floating",
            Self::Item => "item",
        }
    }

    /// Looks up a kind by name or synonym.
    pub fn of_word(word: &str) -> Option<Self> {
        match &*word.to_lowercase() {
            "player" | "hero" | "spawn" => Some(Self::Start),
            "end" | "goal" | "finish" => Some(Self::Exit),
            "path" | "empty" | "open" => Some(Self::Floor),
            "walls" => Some(Self::Wall),
            _ => Self::all().find(|kind| kind.name().eq_ignore_ascii_case(word.trim())),
        }
    }

    /// Looks up a default letter, ignoring case.
    pub fn of_letter(text: &str) -> Option<Self> {
        Letter::all().find(|letter| letter.text.eq_ignore_ascii_case(text)).map(|letter| letter.kind)
    }

    /// Whether this kind is an object drawn as a sprite.
    pub fn is_thing(self) -> bool {
        !matches!(self, Self::Wall | Self::Floor | Self::Start | Self::Door)
    }

    pub fn is_item(self) -> bool {
        matches!(self, Self::Medkit | Self::Ammo | Self::Shotgun | Self::Item)
    }

    /// Whether a thing blocks movement. Scenery does if it has an interaction, like a chest or a villager.
    pub fn is_solid(self, interaction: InteractionId) -> bool {
        self == Self::Barrel || matches!(self, Self::Sprite | Self::Floating) && interaction != NO_INTERACTION
    }

    pub fn is_monster(self) -> bool {
        matches!(self, Self::Monster(_))
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
