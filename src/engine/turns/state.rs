//! The state of a turn-based game between turns, and line-of-sight queries.

use super::board::{Board, DOOR, Field, OPEN, Tables, Trait};
use super::keys::RIGHT_ANSWER;
use super::lattice::tables::{ACTORS, WATCHED};
use crate::engine::calc::{IntMap, Layer, Number, Truth, first_of, nth};
use crate::engine::game::question::{ASKING, Prompt};
use crate::engine::game::rulebook::FLOOR;
use crate::engine::hud::Tally;

/// Phases. After any from `STARTING` on, the next key starts a level.
pub const PLAYING: i64 = 0;
pub const WON: i64 = 1;
pub const LOST: i64 = 2;
pub const STARTING: i64 = 3;
pub const DIED: i64 = 4;
pub const LEVEL_DONE: i64 = 5;

/// A monster's activities.
pub const DEAD: i64 = 0;
pub const ASLEEP: i64 = 1;
pub const WAKING: i64 = 2;
pub const CHASING: i64 = 3;
/// The monster's fireball is in flight, and lands next turn unless the player steps out of line.
pub const THROWING: i64 = 4;
pub const STRIKING: i64 = 5;

/// Cells that the player and the monsters see, and shoot, along a row or a column.
pub const SIGHT: i64 = 12;

#[derive(Clone, Copy, Debug)]
pub struct Monster<N> {
    pub place: N,
    pub activity: N,
}

/// One of the few monsters that are awake on a lattice. An empty slot is [`DEAD`].
#[derive(Clone, Copy, Default)]
pub struct Actor<N> {
    pub spot: N,
    pub place: N,
    pub activity: N,
    /// 1 or 0.
    pub is_in_sight: N,
}

/// What a game on a lattice has in place of `sight`, `occupancy` and `monsters`.
#[derive(Clone)]
pub struct Roaming<N: Number> {
    /// The position of each group of floors or ceilings that has moved.
    pub moved: N::IntMap,
    /// By spot, the offset of each monster that has left its post.
    pub whereabouts: N::IntMap,
    pub actors: Vec<Actor<N>>,
    /// The spots of the sleeping monsters that are in view, with zeros among them.
    pub watched: Vec<N>,
    /// What the last turn set off, or 0.
    pub last_spot: N,
}

impl<N: Number> Roaming<N> {
    fn new(has_monsters: bool) -> Self {
        let (actors, watched) = if has_monsters { (ACTORS, WATCHED) } else { (0, 0) };
        Self {
            moved: Self::nothing_moved(),
            whereabouts: N::IntMap::default(),
            actors: vec![Actor::default(); actors],
            watched: vec![N::default(); watched],
            last_spot: N::default(),
        }
    }

    /// Group 0 is the gate of open space, so it counts as moved.
    pub fn nothing_moved() -> N::IntMap {
        N::IntMap::default().with_if(true.into(), N::default(), N::default())
    }
}

#[derive(Clone)]
pub struct State<N: Number> {
    pub turn: N,
    pub phase: N,
    pub level: N,
    pub place: N,
    pub facing: N,
    pub health: N,
    pub lives: N,
    pub ammo: N,
    /// The page of speech that shows, and the story's ending; each 0 for none.
    pub page: N,
    pub ending: N,
    /// On this level.
    pub kills: N,
    pub finds: N,
    /// The totals for all earlier levels.
    pub earlier_kills: N,
    pub earlier_finds: N,
    pub earlier_turns: N,
    /// For the last turn: 1 if the gun fired; the monster hit, from 1, and its health; and the player's health lost.
    pub fired: N,
    pub target: N,
    pub target_health: N,
    pub hurt: N,
    /// How many cells are in sight each way.
    pub sight: [N; 4],
    /// The places whose interactions are done.
    pub done: N::IntMap,
    /// Counts, by item id.
    pub items: N::IntMap,
    /// Health lost, by monster.
    pub wounds: N::IntMap,
    /// The living monsters' numbers, by place.
    pub occupancy: N::IntMap,
    pub monsters: Vec<Monster<N>>,
    pub roaming: Option<Roaming<N>>,
    /// For a game with questions: the one that the player is at, and the place that asks it.
    pub prompt: Option<(Prompt<N>, N)>,
    /// The rest are only for a game with rules of its own.
    pub layer: Option<N::Layer>,
    pub counters: Vec<N>,
    pub checkpoint_numbers: Vec<N>,
    pub checkpoint_maps: Vec<N::IntMap>,
    /// The number of the rule that applied last, or 0. A workbook does not keep it.
    pub last_rule: N,
}

impl<N: Number> State<N> {
    /// The state one turn before the game starts.
    pub fn before_start(board: &Board, layer: Option<N::Layer>) -> Self {
        let (rulebook, zero) = (&board.story.rulebook, N::default());
        let hold = |items: N::IntMap, &(id, count): &(i64, i64)| items.with_if(true.into(), id.into(), count.into());
        let (numbers, maps) = if board.has_rules() { (2 + rulebook.own_starts.len(), 2) } else { (0, 0) };
        let slots = if board.lattice.is_some() { 0 } else { board.monster_slots() };
        Self {
            layer,
            items: rulebook.item_starts.iter().fold(N::IntMap::default(), hold),
            counters: rulebook.own_starts.iter().map(|&start| start.into()).collect(),
            checkpoint_numbers: vec![N::default(); numbers],
            checkpoint_maps: vec![N::IntMap::default(); maps],
            phase: STARTING.into(),
            place: board.levels[0].start.into(),
            health: board.rules.health.into(),
            lives: board.rules.lives.into(),
            ammo: board.rules.rounds.into(),
            monsters: vec![Monster { place: 0.into(), activity: DEAD.into() }; slots],
            roaming: board.lattice.as_ref().map(|_| Roaming::new(board.max_monsters > 0)),
            prompt: board.story.has_questions().then(Default::default),
            turn: zero,
            level: zero,
            facing: zero,
            page: zero,
            ending: zero,
            kills: zero,
            finds: zero,
            earlier_kills: zero,
            earlier_finds: zero,
            earlier_turns: zero,
            fired: zero,
            target: zero,
            target_health: zero,
            hurt: zero,
            last_rule: zero,
            sight: [zero; 4],
            done: N::IntMap::default(),
            wounds: N::IntMap::default(),
            occupancy: N::IntMap::default(),
        }
    }

    /// Every number, in a fixed order.
    pub fn numbers_mut(&mut self) -> Vec<&mut N> {
        let mut all = vec![&mut self.turn, &mut self.phase, &mut self.level, &mut self.place, &mut self.facing];
        all.extend([&mut self.health, &mut self.lives, &mut self.ammo, &mut self.page, &mut self.ending]);
        all.extend([&mut self.kills, &mut self.finds]);
        all.extend([&mut self.earlier_kills, &mut self.earlier_finds, &mut self.earlier_turns]);
        all.extend([&mut self.fired, &mut self.target, &mut self.target_health, &mut self.hurt]);
        match &mut self.roaming {
            Some(Roaming { actors, watched, .. }) => {
                all.extend(
                    actors
                        .iter_mut()
                        .flat_map(|own| [&mut own.spot, &mut own.place, &mut own.activity, &mut own.is_in_sight]),
                );
                all.extend(watched);
            }
            None => all.extend(&mut self.sight),
        }
        all.extend(self.monsters.iter_mut().flat_map(|monster| [&mut monster.place, &mut monster.activity]));
        all.extend(self.prompt.iter_mut().flat_map(|(prompt, place)| [&mut prompt.stage, &mut prompt.question, place]));
        all.extend(self.counters.iter_mut().chain(&mut self.checkpoint_numbers));
        all
    }

    pub fn int_maps_mut(&mut self) -> impl Iterator<Item = &mut N::IntMap> {
        let own = match &mut self.roaming {
            Some(roaming) => vec![&mut roaming.moved, &mut roaming.whereabouts],
            None => vec![&mut self.occupancy],
        };
        [&mut self.done, &mut self.items, &mut self.wounds].into_iter().chain(own).chain(&mut self.checkpoint_maps)
    }

    pub fn roaming(&self) -> &Roaming<N> {
        self.roaming.as_ref().expect("only a game on a lattice asks")
    }

    pub fn roaming_mut(&mut self) -> &mut Roaming<N> {
        self.roaming.as_mut().expect("only a game on a lattice asks")
    }

    /// Whether the game is won or lost.
    pub fn is_over(&self) -> N::Truth {
        self.phase.is(WON) | self.phase.is(LOST)
    }

    pub fn is_asking(&self) -> N::Truth {
        self.prompt.map_or(false.into(), |(prompt, _)| prompt.stage.is(ASKING))
    }

    /// Whether a key is the right answer to a question, and the place that asked it.
    pub fn answered_by(&self, key: N) -> (N::Truth, N) {
        (self.is_asking() & key.is(RIGHT_ANSWER), self.prompt.map_or(N::default(), |(_, place)| place))
    }

    /// The tallies for this level alone, and for all earlier ones.
    pub fn tallies(&self, tables: &impl Tables<N>) -> [Tally<N>; 2] {
        let total = |field: Field| tables.look_up(field, self.level);
        let own = Tally {
            kills: [self.kills, total(Field::Monsters)],
            finds: [self.finds, total(Field::Finds)],
            time: self.turn - self.earlier_turns,
        };
        let earlier = Tally {
            kills: [self.earlier_kills, total(Field::MonstersBefore)],
            finds: [self.earlier_finds, total(Field::FindsBefore)],
            time: self.earlier_turns,
        };
        [own, earlier]
    }

    /// The row in the monster tables for `monster`, counted from 1, on `level`.
    pub fn row_of(&self, level: N, monster: N) -> N {
        level * self.monsters.len() as i64 + monster - 1
    }

    /// A monster, by its number from 1, as its level starts.
    pub fn monster_at_first(&self, tables: &impl Tables<N>, number: i64) -> Monster<N> {
        let place = tables.look_up(Field::Home, self.row_of(self.level, number.into()));
        Monster { place, activity: place.above(0).then(ASLEEP, DEAD) }
    }

    /// How far off the nearest living monster is along a `way`, if it is in sight; or 0.
    pub fn distance_to_monster(&self, way: N, step: N) -> N {
        let sight = nth(&self.sight, way);
        let found: N =
            first_of((1..=SIGHT).map(|cells| (self.occupancy.has(self.place + step * cells), cells.into())), 0);
        // The search ignores walls, so discard a monster that is out of sight.
        first_of([(found.at_most(sight), found)], 0)
    }
}

/// The board as it now is. In a layer, a door that opens or a thing that is taken becomes floor. Without one, the pieces
/// stay as they were drawn, and `done` says which have gone.
impl<N: Number> State<N> {
    pub fn layer(&self) -> &N::Layer {
        self.layer.as_ref().expect("only a game with rules asks for its layer")
    }

    pub fn change_layer(&mut self, calc: &mut impl Tables<N>, change: impl FnOnce(N::Layer) -> N::Layer) {
        self.layer = self.layer.take().map(|layer| calc.keep_layer("cells", change(layer)));
    }

    /// The places of this level.
    pub fn span(&self, tables: &impl Tables<N>) -> [N; 2] {
        [Field::FirstPlace, Field::PlaceCount].map(|field| tables.look_up(field, self.level))
    }

    pub fn piece_at(&self, tables: &impl Tables<N>, place: N) -> N {
        self.layer.as_ref().map_or_else(|| tables.look_up(Field::Piece, place), |layer| layer.get(place))
    }

    /// The piece of the monster at a place, or else the piece there.
    pub fn topmost_at(&self, tables: &impl Tables<N>, place: N) -> N {
        let monster = tables.look_up(Field::Species, self.row_of(self.level, self.occupancy.get(place)));
        self.occupancy.has(place).then(monster, self.piece_at(tables, place))
    }

    fn barrier_at(&self, tables: &impl Tables<N>, place: N) -> N {
        match &self.layer {
            Some(layer) => tables.of(layer.get(place), Trait::Blocks),
            None => tables.look_up(Field::Barrier, place),
        }
    }

    /// Whether the interaction of `piece` has been done at a place, where rules may since have put another.
    pub fn is_done(&self, place: N, piece: N) -> N::Truth {
        if self.layer.is_some() { self.done.get(place).is(piece) } else { self.done.has(place) }
    }

    pub fn mark_done_if(&mut self, calc: &mut impl Tables<N>, test: N::Truth, place: N, piece: N) {
        let (is_cleared, mark) = match self.layer {
            Some(_) => (test & calc.of(piece, Trait::Clears).is(1), piece),
            None => (false.into(), 1.into()),
        };
        self.done = calc.keep_int_map("done", self.done.clone().with_if(test & !is_cleared, place, mark));
        self.change_layer(calc, |layer| layer.with_if(is_cleared, place, FLOOR));
    }

    /// Whether a place that has no layer has been used, so that its door is open or its thing is taken.
    fn is_spent(&self, place: N) -> N::Truth {
        N::Truth::from(self.layer.is_none()) & self.done.has(place)
    }

    /// Whether the piece at a place has gone from there.
    pub fn is_gone(&self, tables: &impl Tables<N>, place: N) -> N::Truth {
        tables.of(self.piece_at(tables, place), Trait::Vanishes).is(1) & self.is_spent(place)
    }

    pub fn is_open_door(&self, tables: &impl Tables<N>, place: N) -> N::Truth {
        self.barrier_at(tables, place).is(DOOR) & self.is_spent(place)
    }

    /// Whether a place can be entered, ignoring monsters and the player.
    pub fn is_passable(&self, tables: &impl Tables<N>, place: N) -> N::Truth {
        self.barrier_at(tables, place).is(OPEN) | self.is_open_door(tables, place)
    }

    /// Like `is_passable`, for a step between two places, which may differ in height.
    pub fn can_step(&self, tables: &impl Tables<N>, board: &Board, from: N, to: N) -> N::Truth {
        self.is_passable(tables, to) & board.relief.as_ref().map_or(true.into(), |relief| relief.can_step(from, to))
    }

    /// How many cells are in sight from the player, each way.
    pub fn sight_each_way(&self, calc: &mut impl Tables<N>, board: &Board) -> [N; 4] {
        let relief = board.relief.as_ref().map(|relief| (relief, calc.keep("feet", relief.feet(self.place))));
        [0, 1, 2, 3].map(|way| {
            let step = board.number(Field::Step, way);
            let hides = |place: N| {
                let barrier = self.barrier_at(calc, place);
                let is_shut = barrier.at_least(DOOR) & (barrier.above(DOOR) | !self.is_spent(place));
                relief.map_or(is_shut, |(relief, feet)| is_shut | relief.towers_over(place, feet))
            };
            let cells = first_of((0..SIGHT).map(|seen| (hides(self.place + step * (seen + 1)), seen.into())), SIGHT);
            calc.keep("in sight", cells)
        })
    }
}
