//! The picture of each thing.

use std::collections::{HashMap, HashSet};

use crate::engine::game::story::{InteractionId, Story};
use crate::engine::maze::alphabet::Alphabet;
use crate::engine::maze::art::{above, monsters, things};
use crate::engine::maze::level::{Kind, Level};
use crate::engine::maze::species::{Attack, Species, SpeciesId};
use crate::engine::maze::sprite_list;
use crate::load::artwork::Artwork;
use crate::pixel::Picture;

/// The pistol and the shotgun, each at rest and firing.
const WEAPON_POSES: usize = 4;

pub struct SpriteResolver<'a> {
    pub artwork: &'a Artwork,
    pub species: &'a [Species],
    pub story: &'a Story,
}

#[derive(Default)]
pub struct Pictures {
    /// The built-in sprites, then those of the levels' things, then those that only a spare symbol has.
    pub all: Vec<Picture>,
    /// How many of `all` affect the palette.
    pub in_use: usize,
    /// The texture numbers used by things, which therefore override no built-in wall.
    pub textures: HashSet<usize>,
    /// For the view from above: the player facing down, left, right and up.
    pub player: Option<[Picture; 4]>,
    /// The first index in `all` for each kind, texture and item name.
    known: HashMap<(Kind, Option<usize>, String), usize>,
}

impl Pictures {
    pub fn replace_weapons(&mut self, texture: usize, artwork: &Artwork) {
        let Some(picture) = artwork.figure(texture) else { return };
        self.all
            .iter_mut()
            .skip(sprite_list::FIRST_IN_HAND)
            .take(WEAPON_POSES)
            .for_each(|pose| pose.clone_from(&picture));
        self.textures.insert(texture);
    }

    /// A picture of the workbook's own is taken to face right, if it faces any way.
    pub fn add_player(&mut self, texture: Option<usize>, artwork: &Artwork) {
        let own = texture.and_then(|number| artwork.figure(number));
        self.player = Some(own.map_or_else(above::player, |own| [own.clone(), own.mirrored(), own.clone(), own]));
        self.textures.extend(texture);
    }
}

impl SpriteResolver<'_> {
    /// Builds the sprite list, and sets each thing's and symbol's sprite index. With no things the list is empty,
    /// unless `is_needed`.
    pub fn pictures(&self, levels: &mut [Level], alphabet: &mut Alphabet, is_needed: bool) -> Pictures {
        let has_things = levels.iter().any(|level| !level.things.is_empty());
        let mut pictures = Pictures::default();
        pictures.textures.extend(self.species.iter().flat_map(|species| species.textures).flatten());
        pictures.textures.extend(self.species.iter().flat_map(|species| species.sides).flatten());
        if !has_things && !is_needed {
            return pictures;
        }
        pictures.all = sprite_list::pictures();
        for thing in levels.iter_mut().flat_map(|level| &mut level.things) {
            thing.sprite = self.sprite(&mut pictures, thing.kind, thing.texture, thing.interaction);
            pictures.textures.extend(thing.texture);
        }
        pictures.in_use = if has_things { pictures.all.len() } else { 0 };
        for symbol in alphabet.symbols.iter_mut().filter(|symbol| symbol.meaning.kind.is_thing()) {
            let meaning = symbol.meaning;
            symbol.sprite = self.sprite(&mut pictures, meaning.kind, meaning.texture, meaning.interaction);
        }
        // Rules may put any symbol on a map.
        if !self.story.rulebook.is_empty() {
            pictures.in_use = pictures.all.len();
            pictures.textures.extend(alphabet.symbols.iter().filter_map(|symbol| symbol.meaning.texture));
        }
        pictures
    }

    fn sprite(&self, pictures: &mut Pictures, kind: Kind, texture: Option<usize>, interaction: InteractionId) -> usize {
        let name = if kind == Kind::Item && texture.is_none() { self.first_item_name(interaction) } else { "" };
        *pictures.known.entry((kind, texture, name.to_owned())).or_insert_with(|| {
            let first = pictures.all.len();
            pictures.all.extend(self.own_pictures(kind, texture, name));
            if pictures.all.len() > first { first } else { sprite_list::of_kind(self.look_alike(kind)) }
        })
    }

    /// The name of the first item that an interaction gives.
    pub fn first_item_name(&self, interaction: InteractionId) -> &str {
        self.story.interactions[interaction]
            .gives
            .first()
            .map_or("", |&(item_id, _)| &self.story.items[item_id as usize])
    }

    /// A thing's picture or a monster's poses; empty if it uses a built-in sprite. `name` is what an item gives.
    pub fn own_pictures(&self, kind: Kind, texture: Option<usize>, name: &str) -> Vec<Picture> {
        let picture = |number: Option<usize>| self.artwork.figure(number?);
        match (kind, picture(texture)) {
            (Kind::Monster(_), Some(own)) => monsters::poses_of(&own).into(),
            (Kind::Monster(id), None) => {
                let drawn = self.species[id.index()].textures.map(picture);
                let made = drawn[0].as_ref().map(monsters::poses_of).into_iter().flatten();
                let sides = self.species[id.index()].sides.into_iter().flatten().filter_map(|side| picture(Some(side)));
                made.zip(drawn).map(|(made, drawn)| drawn.unwrap_or(made)).chain(sides).collect()
            }
            (Kind::Floating, Some(own)) => vec![things::floated(&own)],
            (Kind::Item, None) => vec![things::item(name)],
            (_, own) => own.into_iter().collect(),
        }
    }

    /// A monster with no picture uses the sprite of the built-in monster with the same attack.
    pub fn look_alike(&self, kind: Kind) -> Kind {
        match kind {
            Kind::Monster(id)
                if id.built_in().is_none() && self.species[id.index()].strength.attack == Attack::Shot =>
            {
                Kind::Monster(SpeciesId::ZOMBIE)
            }
            _ => kind,
        }
    }
}
