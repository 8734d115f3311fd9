//! The immutable data of a game on a lattice.

use crate::engine::calc::{Column, IntMap, MAX_MAP_VALUE, Number, Raster, Truth};

pub const NODES_PER_CELL: i64 = 6;
/// A key turns by a sixteenth, and steps two thirds of a cell, a node at a time.
pub const FACINGS: i64 = 16;
pub const STRIDE: i64 = 4;
/// For each node of a step: straight on, sliding to one side or the other, or not moving.
pub const OPTIONS: i64 = 4;
/// Blocked nodes round each level, so that no look-up from a free one is out of range.
pub const MARGIN: usize = 4;
/// So many monsters act at once. Each takes about a dozen formulas a turn.
pub const ACTORS: usize = 3;
/// For each square of `BLOCK` nodes a side, the nearest `WATCHED` monsters that can be seen from it are listed.
pub const BLOCK: i64 = 4;
pub const WATCHED: usize = 8;
/// In nodes, how far an awake monster and the player see each other.
pub const SIGHT: i64 = 72;
/// The length of a heading's vector.
pub const HEADING: i64 = 256;
/// A monster stays within so many nodes of its post each way, so that its offset is one number in an [`IntMap`].
pub const LEASH: i64 = 49;
/// The wounds of a dead monster.
pub const FATAL: i64 = MAX_MAP_VALUE;

/// How a spot is set off, besides by stepping or using.
pub const ONCE: i64 = 0;
/// Every time that it is entered, as a teleporter is.
pub const ALWAYS: i64 = 1;
/// A shot sets it off too.
pub const BY_SHOT: i64 = 2;
/// It sends a lift to its other end. A `RECALL` does so only once the lift has been called by its own switch.
pub const TOGGLE: i64 = 3;
pub const RECALL: i64 = 4;

/// Floors or ceilings. Those that the same switches move are a *group*, whose *position* is 0 at the start.
pub struct Planes {
    /// Where its heights start, by position.
    pub first: Column,
    pub group: Column,
}

pub struct Lattice {
    pub width: i64,
    /// By node. A *ground* is the highest floor and lowest ceiling under a body. Ground 0 is a wall.
    pub grounds: Raster,
    /// The spot that a step onto a node sets off, and the one that `e` does.
    pub entered: Raster,
    pub used: Raster,
    /// The group that must have moved for sight to pass. 0 always has, and the last never does.
    pub gates: Raster,
    /// By block: a row of the next two, which hold the spots of monsters and the gates before them.
    pub watch_rows: Raster,
    pub watched: [Raster; 2],
    /// By ground.
    pub floors: Planes,
    pub ceilings: Planes,
    /// The floor that a monster finds, which takes no lift.
    pub treads: Column,
    /// The group of the lift that it is in the middle of, if that comes down when it is called.
    pub lifts: Column,
    pub heights: Column,
    /// By group: its position as a lift that has been called, or 0; and how many positions it has.
    pub lift_positions: Column,
    pub position_counts: Vec<i64>,
    /// By spot: each group that it moves and to which position, padded with zeros.
    pub moves: Vec<[Column; 2]>,
    pub manners: Column,
    /// The floor that a thing lies on.
    pub shelves: Planes,
    /// A monster's node at the start.
    pub posts: Column,
    /// The facing after a teleporter, or -1 to keep the old one.
    pub facings: Column,
    /// Each by level: a spot that is set off as soon as its needs are met, or 0.
    pub automatic: Vec<Column>,
    /// By level and facing.
    pub headings: [Column; 2],
    /// By level, facing, node of the step and option.
    pub steps: [Column; 2],
    pub max_step: i64,
    pub body: i64,
    /// Nothing is fought or picked up.
    pub is_walk: bool,
}

impl Lattice {
    pub fn node_count(&self) -> i64 {
        self.grounds.values.len() as i64
    }

    pub fn node<N: Number>(&self, place: N) -> [N; 2] {
        [place.modulo(self.width), place.over(self.width)]
    }

    pub fn place<N: Number>(&self, [x, y]: [N; 2]) -> N {
        y * self.width + x
    }

    /// `moved` has each group's position, once it has moved.
    pub fn height<N: Number>(&self, planes: &Planes, index: N, moved: &N::IntMap) -> N {
        (index.of(&planes.first) + moved.get(index.of(&planes.group))).of(&self.heights)
    }

    /// Whether someone whose feet are at a height can step onto a ground.
    pub fn admits<N: Number>(&self, ground: N, feet: N, moved: &N::IntMap) -> N::Truth {
        ground.above(0).and(|| {
            let floor = self.height(&self.floors, ground, moved);
            (floor - feet).at_most(self.max_step)
                & (self.height(&self.ceilings, ground, moved) - floor.max(feet)).at_least(self.body)
        })
    }

    pub fn is_clear<N: Number>(&self, node: [N; 2], moved: &N::IntMap) -> N::Truth {
        moved.has(N::sample(&self.gates, node))
    }

    /// A monster's offset from its post, from its entry in the map of whereabouts. With no entry it is at its post.
    pub fn offset<N: Number>(entry: N) -> [N; 2] {
        let (side, entry) = (2 * LEASH + 1, entry + (2 * LEASH + 2) * LEASH);
        [entry.modulo(side) - LEASH, entry.over(side).modulo(side) - LEASH]
    }

    pub fn entry_of<N: Number>([x, y]: [N; 2]) -> N {
        let side = 2 * LEASH + 1;
        (y * side + x).modulo(side * side)
    }
}
