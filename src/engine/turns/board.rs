//! The immutable data of a turn-based game, as tables of integers.
//!
//! The maps are stacked vertically, each with a border of wall. A *place* is a cell's row-major index.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::keys;
use super::lattice::tables::Lattice;
use crate::engine::calc::{Calc, ChangedPieces, Column, Number};
use crate::engine::game::outcome::Term;
use crate::engine::game::relief::Relief;
use crate::engine::game::rulebook::FLOOR;
use crate::engine::game::story::{Interaction, Story};
use crate::engine::maze::species::Attack;

/// Barriers. Those below `DOOR` do not block sight.
pub const OPEN: i64 = 0;
pub const SOLID: i64 = 1;
/// Acts as a wall until its interaction is done.
pub const DOOR: i64 = 2;
pub const WALL: i64 = 3;

/// Triggers, which say when a piece's interaction is tried. A monster's is tried when it dies.
pub const NEVER: i64 = 0;
pub const ON_ENTRY: i64 = 1;
pub const ON_EITHER: i64 = 2;
pub const ON_USE: i64 = 3;

/// The value of [`Piece::leads`] for an exit.
pub const NEXT_LEVEL: i64 = -1;

/// Values of [`Foe::attack`]. Any other is a fireball.
pub const MELEE: i64 = Attack::Melee as i64;
pub const SHOT: i64 = Attack::Shot as i64;

/// Speeds are in hundredths of a cell a turn.
pub const USUAL_SPEED: i64 = 100;
/// Each further cell a turn takes three more formulas for every monster and turn.
pub const MAX_SPEED: i64 = 3 * USUAL_SPEED;

/// A compiled game has room for this many more monsters on a level, and more things that remember their use, for
/// those who edit its maps. Each monster takes four formulas for every turn.
const SPARE_MONSTERS: usize = 3;
const SPARE_REMEMBERED: usize = 24;
/// With more on a level, a save code would be too long to write down.
pub const MAX_REMEMBERED: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Foe {
    pub health: i64,
    pub damage: i64,
    pub speed: i64,
    pub attack: i64,
    /// A guard sleeps until it is hit.
    pub is_guard: bool,
}

/// What a symbol on the map does. Piece 0 does nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    /// None uses the ground's barrier.
    pub barrier: Option<i64>,
    pub trigger: i64,
    pub interaction: Interaction,
    /// A place, or [`NEXT_LEVEL`], or 0.
    pub leads: i64,
    /// The piece disappears once its interaction is done.
    pub vanishes: bool,
    pub foe: Option<Foe>,
    /// To a game's own rules, its cell is plain floor. So is that of a start or a monster, once they have left it.
    pub is_floor: bool,
}

impl Piece {
    /// Whether the piece counts towards the tally of finds.
    pub fn is_find(&self) -> bool {
        self.foe.is_none() && self.interaction.is_find()
    }

    /// Whether it can matter that the piece's interaction is done, so that a save code must say.
    pub fn is_remembered(&self) -> bool {
        self.trigger > NEVER || self.foe.is_some() && self.interaction != Interaction::default()
    }

    /// Whether the piece is a pickup or a shop that only heals, and so does nothing at full health.
    pub fn only_heals(&self) -> bool {
        (self.vanishes || self.interaction.repeats) && self.interaction.only_heals()
    }
}

/// A column of one of the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    /// It has one entry.
    Seed,
    /// By key.
    Way,
    /// By direction: the change in place for one step.
    Step,
    /// By page.
    NextPage,
    /// By page and key: the reply that the key chooses, or 0.
    Reply,
    /// By place.
    Piece,
    Barrier,
    /// By level.
    Start,
    Facing,
    Monsters,
    Finds,
    /// By level: its first place, and how many there are from that to its last.
    FirstPlace,
    PlaceCount,
    /// By level: the totals of all the levels before it.
    MonstersBefore,
    FindsBefore,
    /// By level and rank: a place whose piece is remembered, or 0 past the last.
    Remembered,
    /// By level and monster: its place at the start, which is 0 if there is no such monster, and its piece.
    Home,
    Species,
    /// By piece.
    Of(Trait),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trait {
    /// These three are for a game with rules of its own: its barrier, what it is in a layer, and whether using it
    /// leaves floor.
    Blocks,
    InLayer,
    Clears,
    Trigger,
    Leads,
    Vanishes,
    OnlyHeals,
    IsFind,
    IsRemembered,
    Term(Term),
    Health,
    Damage,
    Speed,
    Attack,
    IsGuard,
}

/// The lookup tables that the rules read. Every table is indexed from 0.
pub trait Tables<N: Number>: Calc<N> {
    fn look_up(&self, field: Field, index: N) -> N;

    /// The pieces at the start of a game with rules of its own.
    fn first_layer(&self) -> Option<N::Layer>;

    fn of(&self, piece: N, wanted: Trait) -> N {
        self.look_up(Field::Of(wanted), piece)
    }
}

/// The player's stats, and the control scheme.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub is_first_person: bool,
    pub is_god: bool,
    pub health: i64,
    pub lives: i64,
    pub rounds: i64,
    /// The damage of the pistol, the fist, or a blow in a tile world.
    pub damage: i64,
    pub shotgun_damage: i64,
    pub seed: i64,
}

/// Where the maps are on a board.
#[derive(Clone, Debug)]
pub struct Layout {
    /// Includes the border.
    pub width: i64,
    /// Each map's first row, and its width and height.
    maps: Vec<(i64, [i64; 2])>,
}

impl Layout {
    pub fn new(sizes: impl Iterator<Item = [i64; 2]>) -> Self {
        let mut layout = Self { width: 0, maps: vec![] };
        for size in sizes {
            layout.width = Ord::max(layout.width, size[0] + 2);
            layout.maps.push((layout.rows(), size));
        }
        layout
    }

    fn rows(&self) -> i64 {
        self.maps.last().map_or(1, |(top, [_, height])| top + height + 1)
    }

    pub fn places(&self) -> usize {
        (self.rows() * self.width) as usize
    }

    pub fn sizes(&self) -> impl Iterator<Item = [i64; 2]> {
        self.maps.iter().map(|&(_, size)| size)
    }

    pub fn place(&self, map: usize, [x, y]: [i64; 2]) -> i64 {
        (self.maps[map].0 + y) * self.width + x + 1
    }

    /// A map's places, in reading order.
    pub fn places_of(&self, map: usize) -> impl Iterator<Item = i64> {
        let [width, height] = self.maps[map].1;
        (0..height).flat_map(move |y| (0..width).map(move |x| self.place(map, [x, y])))
    }

    /// Like [`Self::cell`], but none for a place on a border.
    pub fn cell_if_on_map(&self, place: i64) -> Option<(usize, [i64; 2])> {
        let (map, [x, y]) = self.cell(place);
        let [width, height] = self.maps[map].1;
        ((0..width).contains(&x) && (0..height).contains(&y)).then_some((map, [x, y]))
    }

    /// The map that a place is on, and its column and row there.
    pub fn cell(&self, place: i64) -> (usize, [i64; 2]) {
        let row = place / self.width;
        let map = self.maps.partition_point(|&(top, _)| top <= row).saturating_sub(1);
        (map, [place % self.width - 1, row - self.maps[map].0])
    }
}

/// A first-person game has a level for each map, and a tile world has one of all its maps.
#[derive(Clone, Debug)]
pub struct Level {
    pub maps: std::ops::Range<usize>,
    pub start: i64,
    pub facing: i64,
    /// The monsters' starting places, in reading order.
    pub monsters: Vec<i64>,
    /// The places whose pieces are remembered, in reading order.
    pub remembered: Vec<i64>,
    finds: i64,
}

pub struct Board {
    pub layout: Layout,
    /// By place.
    pub piece_at: Vec<u32>,
    barrier_at: Vec<u8>,
    pub pieces: Vec<Piece>,
    pub levels: Vec<Level>,
    pub story: Arc<Story>,
    pub rules: Rules,
    /// The most monsters and remembered places on a level, and the most needs and gifts of an interaction.
    pub max_monsters: usize,
    pub max_remembered: usize,
    pub max_needs: usize,
    pub max_gifts: usize,
    /// The most cells that a monster goes in a turn.
    pub max_steps: i64,
    /// For grids with heights.
    pub relief: Option<Relief>,
    /// For maps of segments.
    pub lattice: Option<Lattice>,
    first_layer: OnceLock<ChangedPieces>,
    traits_by_place: Mutex<BTreeMap<Trait, Column>>,
}

impl Board {
    /// Every cell is wall until [`Self::put`] sets it.
    pub fn new(layout: Layout, mut pieces: Vec<Piece>, story: Arc<Story>, rules: Rules) -> Self {
        // It is `use` that asks a question, even of what is otherwise only walked onto.
        for piece in pieces.iter_mut().filter(|piece| piece.trigger == ON_ENTRY && piece.interaction.question > 0) {
            piece.trigger = ON_EITHER;
        }
        let fastest = pieces.iter().filter_map(|piece| piece.foe).map(|foe| foe.speed).max().unwrap_or(0);
        Self {
            piece_at: vec![0; layout.places()],
            barrier_at: vec![WALL as u8; layout.places()],
            layout,
            levels: vec![],
            story,
            rules,
            max_monsters: 0,
            max_remembered: 0,
            max_needs: pieces.iter().map(|piece| piece.interaction.needs.len()).max().unwrap_or(0),
            max_gifts: pieces.iter().map(|piece| piece.interaction.changes().count()).max().unwrap_or(0),
            max_steps: (fastest + USUAL_SPEED - 1) / USUAL_SPEED,
            relief: None,
            lattice: None,
            first_layer: OnceLock::new(),
            traits_by_place: Mutex::default(),
            pieces,
        }
    }

    /// `ground` is the barrier that is there if the piece has none.
    pub fn put(&mut self, place: i64, piece: u32, ground: i64) {
        self.piece_at[place as usize] = piece;
        self.barrier_at[place as usize] = self.pieces[piece as usize].barrier.unwrap_or(ground) as u8;
    }

    /// Call this after putting all the cells of `maps`.
    pub fn add_level(&mut self, maps: std::ops::Range<usize>, start: i64, facing: i64) {
        let places = || maps.clone().flat_map(|map| self.layout.places_of(map));
        let monsters: Vec<i64> = places().filter(|&place| self.piece(place).foe.is_some()).collect();
        let finds = places().filter(|&place| self.piece(place).is_find()).count() as i64;
        let remembered: Vec<i64> = places().filter(|&place| self.piece(place).is_remembered()).collect();
        self.max_monsters = Ord::max(self.max_monsters, monsters.len());
        self.max_remembered = Ord::max(self.max_remembered, remembered.len());
        self.levels.push(Level { maps, start, facing, monsters, remembered, finds });
    }

    /// Whether the game has rules of its own, which may change its cells.
    pub fn has_rules(&self) -> bool {
        !self.story.rulebook.is_empty()
    }

    /// In a layer, the borders have the piece after the last. So has ground that cannot be walked on.
    pub fn border_piece(&self) -> u32 {
        self.pieces.len() as u32
    }

    pub fn is_on_map<N: Number>(&self, piece: N) -> N::Truth {
        piece.below(i64::from(self.border_piece()))
    }

    /// The rows that each level has in the tables of monsters.
    pub fn monster_slots(&self) -> usize {
        self.max_monsters + SPARE_MONSTERS
    }

    /// The rows that each level has in the table of remembered places.
    pub fn remembered_slots(&self) -> usize {
        Ord::min(self.max_remembered + SPARE_REMEMBERED, MAX_REMEMBERED)
    }

    pub fn piece(&self, place: i64) -> &Piece {
        &self.pieces[self.number(Field::Piece, place) as usize]
    }

    /// A trait of the piece at a place, on a board whose pieces never change.
    pub fn trait_at<N: Number>(&self, place: N, wanted: Trait) -> N {
        let mut columns = self.traits_by_place.lock().unwrap_or_else(PoisonError::into_inner);
        let values = self.piece_at.iter().map(|&piece| self.number(Field::Of(wanted), piece.into()));
        place.of(columns.entry(wanted).or_insert_with(|| Column::new("a trait, by spot", values)))
    }

    pub fn places_of(&self, level: usize) -> impl Iterator<Item = i64> {
        self.levels[level].maps.clone().flat_map(|map| self.layout.places_of(map))
    }

    /// The rules evaluate both sides of every choice, so any index must give a value.
    pub fn number(&self, field: Field, index: i64) -> i64 {
        let level = || self.levels.get(index as usize);
        let before = || self.levels.iter().take(index as usize);
        let listed = |slots: usize, list: fn(&Level) -> &[i64]| {
            let level = self.levels.get(index as usize / slots);
            level.and_then(|level| list(level).get(index as usize % slots)).copied().unwrap_or(0)
        };
        match field {
            Field::Seed => self.rules.seed,
            Field::FirstPlace => level().map_or(0, |level| self.layout.place(level.maps.start, [0, 0])),
            Field::PlaceCount => level().map_or(0, |level| {
                let last = level.maps.end - 1;
                self.layout.place(last, self.layout.maps[last].1.map(|cells| cells - 1)) + 1
                    - self.number(Field::FirstPlace, index)
            }),
            Field::Way => keys::way(index, self.rules.is_first_person),
            Field::Step => [1, self.layout.width, -1, -self.layout.width][index.rem_euclid(keys::WAYS) as usize],
            Field::Reply => self.story.reply(index / keys::KEYS, keys::reply_index(index % keys::KEYS)),
            Field::NextPage => self.story.next_page(index),
            Field::Piece => self.piece_at.get(index as usize).map_or(0, |&piece| piece.into()),
            Field::Barrier => self.barrier_at.get(index as usize).map_or(WALL, |&barrier| barrier.into()),
            Field::Start => level().map_or(0, |level| level.start),
            Field::Facing => level().map_or(0, |level| level.facing),
            Field::Monsters => level().map_or(0, |level| level.monsters.len() as i64),
            Field::Finds => level().map_or(0, |level| level.finds),
            Field::MonstersBefore => before().map(|level| level.monsters.len() as i64).sum(),
            Field::FindsBefore => before().map(|level| level.finds).sum(),
            Field::Remembered => listed(self.remembered_slots(), |level| &level.remembered),
            Field::Home => listed(self.monster_slots(), |level| &level.monsters),
            Field::Species => self.number(Field::Piece, self.number(Field::Home, index)),
            Field::Of(wanted) => match self.pieces.get(index as usize) {
                Some(piece) => trait_of(index, piece, wanted),
                None if wanted == Trait::Blocks => WALL,
                None => 0,
            },
        }
    }
}

fn trait_of(number: i64, piece: &Piece, wanted: Trait) -> i64 {
    let foe = piece.foe.unwrap_or_default();
    match wanted {
        Trait::Blocks => piece.barrier.unwrap_or(OPEN),
        Trait::InLayer if piece.is_floor => FLOOR.into(),
        Trait::InLayer => number,
        Trait::Clears => (piece.vanishes || piece.barrier == Some(DOOR)).into(),
        Trait::Trigger => piece.trigger,
        Trait::Leads => piece.leads,
        Trait::Vanishes => piece.vanishes.into(),
        Trait::OnlyHeals => piece.only_heals().into(),
        Trait::IsFind => piece.is_find().into(),
        Trait::IsRemembered => piece.is_remembered().into(),
        Trait::Term(term) => piece.interaction.term(term),
        Trait::Health => foe.health,
        Trait::Damage => foe.damage,
        Trait::Speed => foe.speed,
        Trait::Attack => foe.attack,
        Trait::IsGuard => foe.is_guard.into(),
    }
}

impl Calc<i64> for &Board {}

impl Tables<i64> for &Board {
    fn look_up(&self, field: Field, index: i64) -> i64 {
        self.number(field, index)
    }

    fn first_layer(&self) -> Option<ChangedPieces> {
        let piece_at = |place: i64| match self.layout.cell_if_on_map(place) {
            Some(_) if !self.piece(place).is_floor || self.number(Field::Barrier, place) != WALL => {
                self.of(self.number(Field::Piece, place), Trait::InLayer) as u32
            }
            _ => self.border_piece(),
        };
        let all = || ChangedPieces::new((0..self.layout.places() as i64).map(piece_at).collect());
        self.has_rules().then(|| self.first_layer.get_or_init(all).clone())
    }
}
