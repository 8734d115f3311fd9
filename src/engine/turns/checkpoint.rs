//! What the player had as a level started, in a game with rules of its own. The key `r` and a save code go back to it.

use super::board::{Field, Tables};
use super::state::{STARTING, State};
use crate::engine::calc::{IntMap, Layer, Number, Truth};

impl<N: Number> State<N> {
    /// What a checkpoint holds, besides the maps of items and of what is done.
    fn belongings(&mut self) -> impl Iterator<Item = (&mut N, &mut N)> {
        let own = [&mut self.health, &mut self.ammo].into_iter().chain(&mut self.counters);
        own.zip(&mut self.checkpoint_numbers)
    }

    fn belonging_maps(&mut self) -> impl Iterator<Item = (&mut N::IntMap, &mut N::IntMap)> {
        [&mut self.items, &mut self.done].into_iter().zip(&mut self.checkpoint_maps)
    }

    pub fn set_checkpoint_if(&mut self, calc: &mut impl Tables<N>, test: N::Truth) {
        for (own, kept) in self.belongings() {
            *kept = calc.keep("at the level's start", test.then(*own, *kept));
        }
        for (own, kept) in self.belonging_maps() {
            *kept = calc.keep_int_map("at the level's start", N::IntMap::either(test, own.clone(), kept.clone()));
        }
    }

    /// Also puts the level's cells back as they were drawn.
    pub fn return_to_checkpoint_if(&mut self, calc: &mut impl Tables<N>, test: N::Truth) {
        for (own, kept) in self.belongings() {
            *own = calc.keep("unless it starts again", test.then(*kept, *own));
        }
        for (own, kept) in self.belonging_maps() {
            *own = calc.keep_int_map("unless it starts again", N::IntMap::either(test, kept.clone(), own.clone()));
        }
        let (span, first) = (self.span(calc), calc.first_layer().expect("a game with rules has a layer"));
        self.change_layer(calc, |layer| layer.copied_if(test, span, &first));
    }

    /// The state from which any key starts this level as it first started.
    pub fn at_checkpoint(&self, tables: &impl Tables<N>) -> Self {
        let mut state = self.clone();
        state.belongings().for_each(|(own, kept)| *own = *kept);
        state.belonging_maps().for_each(|(own, kept)| *own = kept.clone());
        let monsters = (1..=self.monsters.len() as i64).map(|number| self.monster_at_first(tables, number)).collect();
        let [page, fired, target, target_health, hurt, finds] = [N::default(); 6];
        let [place, facing] = [Field::Start, Field::Facing].map(|field| tables.look_up(field, self.level));
        let (phase, wounds) = (STARTING.into(), N::IntMap::default());
        Self { phase, page, fired, target, target_health, hurt, finds, place, facing, monsters, wounds, ..state }
    }
}
