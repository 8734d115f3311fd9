//! The heights of grids, for a game in turns or a walk. A lift meets the player at either end, and goes to its top.
//!
//! Places are those of a board: the maps lie one under another, each with a ring of room 0 round it.

use crate::engine::calc::{Column, Number, Truth};

#[derive(Clone)]
pub struct Relief {
    pub width: i64,
    /// By place.
    pub rooms: Column,
    /// By room: its floor at rest, and for a lift the lower and the higher of its two ends.
    pub floors: Column,
    pub bottoms: Column,
    pub tops: Column,
    pub ceilings: Column,
    /// The place that a teleporter leads to, or 0.
    pub arrivals: Column,
    pub has_lifts: bool,
    /// The highest step, the headroom that a body needs, and the height of a wall.
    pub max_step: i64,
    pub body: i64,
    pub storey: i64,
}

impl Relief {
    /// The place of a cell of the first map.
    pub fn place_of<N: Number>(&self, [x, y]: [N; 2]) -> N {
        y * self.width + x + (self.width + 1)
    }

    pub fn room_at<N: Number>(&self, place: N) -> N {
        place.of(&self.rooms)
    }

    pub fn can_step<N: Number>(&self, from: N, to: N) -> N::Truth {
        let [from, to] = [from, to].map(|place| self.room_at(place));
        let is_low_enough = (to.of(&self.bottoms) - from.of(&self.tops)).at_most(self.max_step);
        let headroom = to.of(&self.ceilings) - from.of(&self.bottoms).max(to.of(&self.bottoms));
        from.is(to) | (is_low_enough & headroom.at_least(self.body))
    }

    /// The floor that someone at a place stands on.
    pub fn feet<N: Number>(&self, place: N) -> N {
        self.room_at(place).of(&self.tops)
    }

    /// Whether a place is so far above some `feet` that it hides what is on it and behind it.
    pub fn towers_over<N: Number>(&self, place: N, feet: N) -> N::Truth {
        (self.room_at(place).of(&self.floors) - feet).at_least(self.storey)
    }

    /// Where a step leads: to its teleporter's other end if it is onto one, or else to 0.
    pub fn teleport<N: Number>(&self, from: N, to: N) -> N {
        let [own, arrival] = [from, to].map(|place| self.room_at(place).of(&self.arrivals));
        own.is(arrival).then(0, arrival)
    }
}
