//! Converts a tile world's sprites to a board, with at most one piece per tile.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::world::{Role, Sprite, World};
use crate::engine::game::Mode;
use crate::engine::game::story::{Interaction, Story};
use crate::engine::turns::board::{self, Board, Layout, Piece, Rules};
use crate::engine::turns::keys::SOUTH;

/// How a piece looks, from all the sprites on its tile.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Figure {
    /// Textures, back to front: initially, and after the piece has gone.
    pub textures: Vec<usize>,
    pub remains: Vec<usize>,
    /// An enemy's texture, which moves with it.
    pub foe: usize,
    pub label: String,
    pub names: Vec<String>,
}

impl World {
    /// The tile that most of a sprite is on.
    pub fn tile_of(&self, pos: [i64; 2]) -> [i64; 2] {
        pos.map(|pixel| (pixel + self.size / 2).div_euclid(self.size))
    }

    /// Whether a sprite is decorative and not aligned to a tile of its map.
    pub fn is_loose(&self, map: usize, sprite: &Sprite) -> bool {
        let is_square = sprite.pos.iter().all(|pixel| pixel % self.size == 0);
        sprite.part.is_none() && !(is_square && self.maps[map].code(self.tile_of(sprite.pos)).is_some())
    }
}

/// The distinct pieces of a world, and where they are.
pub struct Pieces {
    pub list: Vec<(Piece, Figure)>,
    layout: Layout,
    by_place: BTreeMap<i64, u32>,
}

impl Pieces {
    /// In real time, loose sprites are left out of the figures.
    pub fn of(world: &World, story: &Story, has_rules: bool) -> Self {
        let keeps_loose = world.mode != Mode::Turns;
        let layout = Layout::new(world.maps.iter().map(|map| map.tiles()));
        let nothing = (Piece { is_floor: has_rules, ..Piece::default() }, Figure::default());
        let mut pieces = Self { list: vec![nothing], layout: layout.clone(), by_place: BTreeMap::new() };
        for (number, map) in world.maps.iter().enumerate() {
            let mut by_tile = BTreeMap::<_, Vec<&Sprite>>::new();
            for sprite in map.sprites.iter().filter(|sprite| map.code(world.tile_of(sprite.pos)).is_some()) {
                by_tile.entry(layout.place(number, world.tile_of(sprite.pos))).or_default().push(sprite);
            }
            for (place, sprites) in by_tile {
                let is_drawn = |sprite: &Sprite| !(keeps_loose && world.is_loose(number, sprite));
                let mut member = member(&sprites, story, &layout, is_drawn);
                if has_rules {
                    let is_walkable = map.code(layout.cell(place).1).is_some_and(|code| code.is_walkable);
                    detach(&mut member.0, is_walkable);
                }
                let piece = pieces.number(member);
                pieces.by_place.insert(place, piece);
            }
        }
        for sprite in &world.spare_sprites {
            let mut member = member(&[sprite], story, &layout, |_| true);
            detach(&mut member.0, true);
            pieces.number(member);
        }
        pieces
    }

    fn number(&mut self, member: (Piece, Figure)) -> u32 {
        let number = self.list.iter().position(|known| *known == member).unwrap_or(self.list.len());
        self.list.extend((number == self.list.len()).then_some(member));
        number as u32
    }
}

/// Rules may move a piece off its ground, so it needs a barrier of its own. An enemy leaves floor.
fn detach(piece: &mut Piece, is_walkable: bool) {
    piece.barrier.get_or_insert(if is_walkable { board::OPEN } else { board::WALL });
    piece.is_floor = piece.foe.is_some();
}

/// The board, and a figure for each of its pieces.
pub fn board(world: &World, story: Story, rules: Rules) -> (Board, Vec<Figure>) {
    let Pieces { list, layout, by_place } = Pieces::of(world, &story, !story.rulebook.is_empty());
    let (pieces, figures) = list.into_iter().unzip();
    let mut board = Board::new(layout.clone(), pieces, Arc::new(story), rules);
    for (number, map) in world.maps.iter().enumerate() {
        for (place, code) in layout.places_of(number).zip(&map.codes) {
            let ground = if code.is_walkable { board::OPEN } else { board::WALL };
            board.put(place, by_place.get(&place).copied().unwrap_or(0), ground);
        }
    }
    let (map, pos) = world.start();
    let [x, y] = world.tile_of(pos);
    let [width, height] = world.maps[map].tiles();
    board.add_level(0..world.maps.len(), layout.place(map, [x.clamp(0, width - 1), y.clamp(0, height - 1)]), SOUTH);
    (board, figures)
}

/// Merges the sprites on one tile. The first with a `part` defines the behaviour, and the rest are scenery.
fn member(sprites: &[&Sprite], story: &Story, layout: &Layout, is_drawn: impl Fn(&Sprite) -> bool) -> (Piece, Figure) {
    let lead = sprites.iter().position(|sprite| sprite.part.is_some());
    let is_solid = |(index, sprite): (usize, &&Sprite)| Some(index) != lead && sprite.role == Role::Solid;
    let ground = sprites.iter().enumerate().any(is_solid).then_some(board::SOLID);
    let textures = |skipped: Option<usize>| -> Vec<usize> {
        let drawn = sprites.iter().enumerate().filter(|&(index, sprite)| Some(index) != skipped && is_drawn(sprite));
        drawn.map(|(_, sprite)| sprite.texture).filter(|&texture| texture > 0).collect()
    };
    let mut piece = Piece { barrier: ground, ..Piece::default() };
    let label = if ground.is_some() { "something solid" } else { "scenery" }.to_owned();
    let mut figure = Figure { textures: textures(None), remains: textures(lead), foe: 0, label, names: vec![] };
    let Some((sprite, part)) = lead.and_then(|lead| Some((sprites[lead], sprites[lead].part.as_ref()?))) else {
        return (piece, figure);
    };
    (figure.label, figure.names) = (part.label.clone(), part.names.clone());
    piece.interaction = story.interactions[part.interaction].clone();
    piece.foe = part.foe;
    let has_ending = piece.interaction.ending > 0;
    (piece.barrier, piece.trigger) = match sprite.role {
        _ if part.foe.is_some() => (ground, board::NEVER),
        _ if part.is_gate => (Some(board::DOOR), board::ON_EITHER),
        Role::Door(map, tile) => {
            piece.leads = layout.place(map, tile);
            (Some(board::OPEN), board::ON_EITHER)
        }
        Role::Item => (ground, board::ON_ENTRY),
        // It has a part only so that rules can name it.
        Role::Solid if piece.interaction == Interaction::default() => (Some(board::SOLID), board::NEVER),
        _ if piece.interaction == Interaction::default() => (ground, board::NEVER),
        Role::Solid => (Some(board::SOLID), if has_ending { board::ON_EITHER } else { board::ON_USE }),
        _ => (ground, if has_ending { board::ON_EITHER } else { board::ON_USE }),
    };
    piece.vanishes = part.foe.is_none() && (part.is_gate || sprite.role == Role::Item);
    if part.foe.is_some() {
        (figure.textures, figure.foe) = (textures(lead), sprite.texture);
    }
    (piece, figure)
}
