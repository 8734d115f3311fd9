//! The state of a turn-based game between turns, and line-of-sight queries.

use super::board::{Board, DOOR, Field, OPEN, Tables};
use crate::engine::calc::{IntMap, Number, first_of, nth};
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

#[derive(Clone, Default)]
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
    /// The total for all earlier levels.
    pub earlier: Tally<N>,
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
}

impl<N: Number> State<N> {
    /// The state one turn before the game starts, with room for `monsters` monsters per level.
    pub fn before_start(board: &Board, monsters: usize) -> Self {
        Self {
            phase: STARTING.into(),
            place: board.levels[0].start.into(),
            health: board.rules.health.into(),
            lives: board.rules.lives.into(),
            ammo: board.rules.rounds.into(),
            monsters: vec![Monster { place: 0.into(), activity: DEAD.into() }; monsters],
            ..Self::default()
        }
    }

    /// Maps every value. `number` also gets the value's owner: a monster's number from 1, or else 0.
    pub fn mapped(&self, number: impl Fn(N, i64) -> N, int_map: impl Fn(&N::IntMap) -> N::IntMap) -> Self {
        let own = |value: N| number(value, 0);
        let monster = |(whose, monster): (i64, &Monster<N>)| Monster {
            place: number(monster.place, whose),
            activity: number(monster.activity, whose),
        };
        Self {
            turn: own(self.turn),
            phase: own(self.phase),
            level: own(self.level),
            place: own(self.place),
            facing: own(self.facing),
            health: own(self.health),
            lives: own(self.lives),
            ammo: own(self.ammo),
            page: own(self.page),
            ending: own(self.ending),
            kills: own(self.kills),
            finds: own(self.finds),
            earlier: Tally {
                kills: self.earlier.kills.map(own),
                finds: self.earlier.finds.map(own),
                time: own(self.earlier.time),
            },
            fired: own(self.fired),
            target: own(self.target),
            target_health: own(self.target_health),
            hurt: own(self.hurt),
            sight: self.sight.map(own),
            done: int_map(&self.done),
            items: int_map(&self.items),
            wounds: int_map(&self.wounds),
            occupancy: int_map(&self.occupancy),
            monsters: (1..).zip(&self.monsters).map(monster).collect(),
        }
    }

    /// The tally for this level alone.
    pub fn tally(&self, tables: &impl Tables<N>) -> Tally<N> {
        let [monsters, finds] = [Field::Monsters, Field::Finds].map(|field| tables.look_up(field, self.level));
        Tally { kills: [self.kills, monsters], finds: [self.finds, finds], time: self.turn - self.earlier.time }
    }

    /// The row in the monster tables for `monster`, counted from 1, on `level`.
    pub fn row_of(&self, level: N, monster: N) -> N {
        level * self.monsters.len() as i64 + monster - 1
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

/// Whether a place can be entered, ignoring monsters and the player.
pub fn is_passable<N: Number>(tables: &impl Tables<N>, place: N, done: &N::IntMap) -> N::Truth {
    let barrier = tables.look_up(Field::Barrier, place);
    barrier.is(OPEN) | (barrier.is(DOOR) & done.has(place))
}

/// How many cells are in sight from a place, going by `step`.
pub fn sight<N: Number>(tables: &impl Tables<N>, from: N, step: i64, done: &N::IntMap) -> N {
    let hides = |place: N| {
        let barrier = tables.look_up(Field::Barrier, place);
        barrier.at_least(DOOR) & (barrier.above(DOOR) | !done.has(place))
    };
    first_of((0..SIGHT).map(|seen| (hides(from + step * (seen + 1)), seen.into())), SIGHT)
}
