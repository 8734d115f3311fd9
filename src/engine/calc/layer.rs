//! The engine's [`Layer`]: the pieces as they started, and the few that have changed.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use super::Layer;

#[derive(Clone)]
pub struct ChangedPieces {
    /// By place. The first is off the map.
    first: Arc<[u32]>,
    changes: Arc<BTreeMap<i64, u32>>,
}

fn places([first, count]: [i64; 2]) -> Range<i64> {
    first..first + count
}

impl ChangedPieces {
    pub fn new(first: Arc<[u32]>) -> Self {
        Self { first, changes: Arc::default() }
    }

    /// How many places have become `piece`.
    pub fn changed_to(&self, piece: u32) -> usize {
        self.changes.values().filter(|&&own| own == piece).count()
    }

    /// The rules evaluate both sides of every choice, so any place must give a piece.
    fn first_at(&self, place: i64) -> u32 {
        *self.first.get(place as usize).unwrap_or(&self.first[0])
    }

    fn at(&self, place: i64) -> u32 {
        self.changes.get(&place).copied().unwrap_or_else(|| self.first_at(place))
    }

    fn set(&mut self, place: i64, piece: u32) {
        if piece == self.at(place) {
            return;
        }
        // With no entry for a piece that is as it started, equal boards have equal changes.
        let is_change = piece != self.first_at(place);
        let changes = Arc::make_mut(&mut self.changes);
        if is_change {
            changes.insert(place, piece)
        } else {
            changes.remove(&place)
        };
    }
}

impl Hash for ChangedPieces {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.changes.hash(hasher);
    }
}

impl Layer<i64> for ChangedPieces {
    fn get(&self, place: i64) -> i64 {
        self.at(place).into()
    }

    fn count(&self, span: [i64; 2], piece: u32) -> i64 {
        let at_first = self.first[span[0] as usize..][..span[1] as usize].iter().filter(|&&own| own == piece).count();
        let gain = |(&place, &own): (&i64, &u32)| i64::from(own == piece) - i64::from(self.first_at(place) == piece);
        at_first as i64 + self.changes.range(places(span)).map(gain).sum::<i64>()
    }

    fn with_if(mut self, test: bool, place: i64, piece: u32) -> Self {
        if test {
            self.set(place, piece);
        }
        self
    }

    fn replaced_if(self, test: bool, span: [i64; 2], old: u32, new: u32) -> Self {
        let replace = |layer: Self, place: i64| {
            let is_old = layer.at(place) == old;
            layer.with_if(is_old, place, new)
        };
        if test { places(span).fold(self, replace) } else { self }
    }

    fn copied_if(self, test: bool, span: [i64; 2], from: &Self) -> Self {
        if test { places(span).fold(self, |layer, place| layer.with_if(true, place, from.at(place))) } else { self }
    }

    fn filled_if(self, test: bool, span: [i64; 2], piece: u32) -> Self {
        if test { places(span).fold(self, |layer, place| layer.with_if(true, place, piece)) } else { self }
    }
}
