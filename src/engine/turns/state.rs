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
}

impl<N: Number> State<N> {
    /// The state one turn before the game starts.
    pub fn before_start(board: &Board) -> Self {
        Self {
            phase: STARTING.into(),
            place: board.levels[0].start.into(),
            health: board.rules.health.into(),
            lives: board.rules.lives.into(),
            ammo: board.rules.rounds.into(),
            monsters: vec![Monster { place: 0.into(), activity: DEAD.into() }; board.monster_slots()],
            ..Self::default()
        }
    }

    /// Every number, in a fixed order.
    pub fn numbers_mut(&mut self) -> Vec<&mut N> {
        let mut all = vec![&mut self.turn, &mut self.phase, &mut self.level, &mut self.place, &mut self.facing];
        all.extend([&mut self.health, &mut self.lives, &mut self.ammo, &mut self.page, &mut self.ending]);
        all.extend([&mut self.kills, &mut self.finds]);
        all.extend([&mut self.earlier_kills, &mut self.earlier_finds, &mut self.earlier_turns]);
        all.extend([&mut self.fired, &mut self.target, &mut self.target_health, &mut self.hurt]);
        all.extend(&mut self.sight);
        all.extend(self.monsters.iter_mut().flat_map(|monster| [&mut monster.place, &mut monster.activity]));
        all
    }

    pub fn int_maps_mut(&mut self) -> [&mut N::IntMap; 4] {
        [&mut self.done, &mut self.items, &mut self.wounds, &mut self.occupancy]
    }

    /// Whether the game is won or lost.
    pub fn is_over(&self) -> N::Truth {
        self.phase.is(WON) | self.phase.is(LOST)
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

/// How many cells are in sight from a place, each way.
pub fn sight_each_way<N: Number>(calc: &mut impl Tables<N>, board: &Board, from: N, done: &N::IntMap) -> [N; 4] {
    [0, 1, 2, 3].map(|way| {
        let step = board.number(Field::Step, way);
        let hides = |place: N| {
            let barrier = calc.look_up(Field::Barrier, place);
            barrier.at_least(DOOR) & (barrier.above(DOOR) | !done.has(place))
        };
        let cells = first_of((0..SIGHT).map(|seen| (hides(from + step * (seen + 1)), seen.into())), SIGHT);
        calc.keep("in sight", cells)
    })
}
