//! A game in real time, as its own rules see it. They change a copy of the level.

use std::sync::Arc;

use glam::DVec2;

use super::progress::Interactable;
use super::state::State;
use crate::engine::calc::{Calc, IntMap};
use crate::engine::game::TICKS_PER_TURN;
use crate::engine::game::interpreter::{GameState, RANDOM_MODULUS, Subject};
use crate::engine::game::rulebook::{Class, Counter, FLOOR};
use crate::engine::game::story::{DAMAGE, NO_INTERACTION, Watch};
use crate::engine::maze::geometry::segments::Segments;
use crate::engine::maze::geometry::{Walls, direction, way_of};
use crate::engine::maze::level::{BARREL_HALF_WIDTH, Kind, Level, Thing, WallInteraction, outlines};

/// Off the map, this is the piece. No rule can name it.
const NO_PIECE: i64 = -1;

/// A place is an index into `points`, from 1, and a step is a way. On a grid a point stands for its cell, and on a
/// segment map for the thing that is exactly there.
pub struct RuleState<'a> {
    pub state: &'a mut State,
    points: Vec<DVec2>,
}

pub fn middle_of(pos: DVec2) -> DVec2 {
    pos.floor() + 0.5
}

pub fn step_of(way: i64) -> DVec2 {
    direction(90.0 * way as f64).round()
}

impl<'a> RuleState<'a> {
    pub fn new(state: &'a mut State) -> Self {
        Self { state, points: vec![] }
    }

    pub fn place(&mut self, point: DVec2) -> i64 {
        self.points.push(point);
        self.points.len() as i64
    }

    pub fn point(&self, place: i64) -> DVec2 {
        self.points[place as usize - 1]
    }
}

impl Calc<i64> for RuleState<'_> {}

impl GameState<i64> for RuleState<'_> {
    fn counter(&self, counter: Counter) -> i64 {
        self.state.counter(counter)
    }

    fn set_if(&mut self, test: bool, counter: Counter, value: i64) {
        let State { player, progress, world, own, .. } = &mut *self.state;
        match counter {
            _ if !test => {}
            Counter::Health if value < player.health.into() => player.wound(player.health - value as i32, &world.rules),
            Counter::Health if world.rules.is_god => {}
            Counter::Health => player.health = value as i32,
            Counter::Lives => player.lives = value as i32,
            Counter::Ammo => player.ammo = value as i32,
            Counter::Own(index) => own.counters[index] = value,
            Counter::Item(id) => progress.items.set(id, value),
            Counter::Damage => progress.items.set(DAMAGE, (value - i64::from(world.rules.pistol_damage)).max(0)),
            Counter::Turn | Counter::Level => unreachable!("the loader refuses to set these"),
        }
    }

    fn note_rule_if(&mut self, test: bool, number: i64) {
        if test {
            self.state.own.last_rule = number;
        }
    }

    fn seed(&self) -> i64 {
        (self.state.rules().seed % RANDOM_MODULUS as u64) as i64
    }

    fn underfoot(&mut self) -> Subject<i64> {
        let point = self.state.point_underfoot().unwrap_or(self.state.player.pose.pos);
        Subject { place: self.place(point), step: way_of(self.state.player.pose.heading), piece: None }
    }

    fn beyond(&mut self, place: i64, step: i64) -> i64 {
        self.place(self.point(place) + step_of(step))
    }

    fn topmost_at(&self, place: i64) -> i64 {
        let point = self.point(place);
        self.state.monster_at(point).or_else(|| self.state.piece_at(point)).map_or(NO_PIECE, i64::from)
    }

    fn count(&mut self, class: &Class) -> i64 {
        let (state, things) = (&*self.state, &self.state.level().things);
        let monsters = state.living_monsters().map(|monster| things[monster.thing as usize].piece);
        let others = state.pieces().into_iter().map(|(_, piece)| piece);
        monsters.chain(others).filter(|piece| class.contains(piece)).count() as i64
    }

    fn put_if(&mut self, test: bool, place: i64, piece: u32) {
        if test {
            self.state.put(self.point(place), piece);
        }
    }

    fn replace_all_if(&mut self, test: bool, old: u32, new: u32) {
        let pieces = if test { self.state.pieces() } else { vec![] };
        for (point, _) in pieces.into_iter().filter(|&(_, piece)| piece == old) {
            self.state.put(point, new);
        }
    }

    fn destination(&mut self, map: usize, [x, y]: [i64; 2]) -> [i64; 2] {
        [map as i64, self.place(DVec2::new(x as f64, y as f64) + 0.5)]
    }
}

impl State {
    pub fn counter(&self, counter: Counter) -> i64 {
        match counter {
            Counter::Health => self.player.health.into(),
            Counter::Lives => self.player.lives.into(),
            Counter::Ammo => self.player.ammo.into(),
            Counter::Damage => self.progress.items.get(DAMAGE) + i64::from(self.rules().pistol_damage),
            Counter::Turn => (self.tick / u64::from(TICKS_PER_TURN)) as i64,
            Counter::Level => self.level_index as i64 + self.world.story.rulebook.first_level,
            Counter::Item(id) => self.progress.items.get(id),
            Counter::Own(index) => self.own.counters[index],
        }
    }

    pub fn watch(&self) -> Watch {
        self.world.story.watch(|counter| self.counter(counter), self.own.last_rule)
    }

    /// Whether rules take a position to be at a point.
    pub(super) fn is_at(&self, pos: DVec2, point: DVec2) -> bool {
        match self.level().walls {
            Walls::Grid(_) => pos.floor() == point.floor(),
            Walls::Segments(_) => pos == point,
        }
    }

    /// The piece of a living monster.
    pub(super) fn monster_at(&self, point: DVec2) -> Option<u32> {
        let monster = self.living_monsters().find(|monster| self.is_at(monster.pos, point))?;
        Some(self.level().things[monster.thing as usize].piece)
    }

    /// What rules see in a cell with this symbol. A start or a monster has left plain floor.
    fn piece_of(&self, symbol: u32) -> u32 {
        let own = &self.world.alphabet.symbols[symbol as usize];
        if own.is_plain_floor() || own.meaning.kind.is_monster() { FLOOR } else { symbol }
    }

    /// None off the map.
    pub(super) fn piece_at(&self, point: DVec2) -> Option<u32> {
        let level = self.level();
        match &level.walls {
            Walls::Grid(grid) => Some(self.piece_of(level.symbols[grid.index_at(point)?])),
            Walls::Segments(_) => {
                Some(self.props().find(|thing| thing.pos == point).map_or(FLOOR, |thing| thing.piece))
            }
        }
    }

    /// Each cell of a grid, or each thing of a segment map that is no monster.
    fn pieces(&self) -> Vec<(DVec2, u32)> {
        let level = self.level();
        let Walls::Grid(grid) = &level.walls else {
            return self.props().map(|thing| (thing.pos, thing.piece)).collect();
        };
        let middle = |index: usize| DVec2::new((index % grid.width) as f64, (index / grid.width) as f64) + 0.5;
        level.symbols.iter().enumerate().map(|(index, &symbol)| (middle(index), self.piece_of(symbol))).collect()
    }

    fn level_mut(&mut self) -> &mut Level {
        let (index, levels) = (self.level_index, &self.world.levels);
        Arc::make_mut(self.own.changed_levels.entry(index).or_insert_with(|| levels[index].clone().into()))
    }

    /// Puts a piece in place of what is at a point.
    fn put(&mut self, point: DVec2, piece: u32) {
        if self.piece_at(point).is_none_or(|old| old == piece) {
            return;
        }
        let old =
            self.props.iter().copied().find(|&number| self.is_at(self.level().things[number as usize].pos, point));
        let solid_count = self.level().things.iter().filter(|thing| thing.is_solid()).count();
        if let Some(number) = old {
            self.remove_thing(number);
        }
        let pos = if matches!(self.level().walls, Walls::Grid(_)) { middle_of(point) } else { point };
        self.add_thing(pos, piece);
        self.rebuild_walls(pos, piece, solid_count);
        self.routes = None;
    }

    /// Takes a thing away for good. On a segment map, others may be at the same point.
    pub(super) fn pick_up(&mut self, number: u32) {
        match self.level().walls {
            Walls::Grid(_) => self.put(self.level().things[number as usize].pos, FLOOR),
            Walls::Segments(_) => self.remove_thing(number),
        }
    }

    /// Things are known by their indices, so one that has gone stays in the list, as floor.
    fn remove_thing(&mut self, number: u32) {
        let thing = &mut self.level_mut().things[number as usize];
        *thing = Thing::new(thing.pos, Kind::Floor, None);
        Arc::make_mut(&mut self.props).retain(|&own| own != number);
    }

    fn add_thing(&mut self, pos: DVec2, piece: u32) {
        let symbol = &self.world.alphabet.symbols[piece as usize];
        let (meaning, sprite) = (symbol.meaning, symbol.sprite);
        if !meaning.kind.is_thing() {
            return;
        }
        let first_added = self.world.levels[self.level_index].things.len();
        let Level { things, terrain, .. } = self.level_mut();
        let mut thing =
            Thing { sprite, piece, interaction: meaning.interaction, ..Thing::new(pos, meaning.kind, meaning.texture) };
        thing.room = terrain.as_ref().map_or(thing.room, |terrain| terrain.room_at(pos));
        let number =
            (first_added..things.len()).find(|&number| things[number].kind == Kind::Floor).unwrap_or(things.len());
        things.resize(things.len().max(number + 1), thing);
        things[number] = thing;
        Arc::make_mut(&mut self.props).push(number as u32);
        self.progress.done.remove(Interactable::Thing(number as u32).key(self.level_index));
    }

    /// `old_solid_count` is how many things blocked the way before `piece` was put at `pos`.
    fn rebuild_walls(&mut self, pos: DVec2, piece: u32, old_solid_count: usize) {
        let meaning = self.world.alphabet.symbols[piece as usize].meaning;
        let Level { walls, symbols, wall_interactions, things, .. } = self.level_mut();
        match walls {
            Walls::Grid(grid) => {
                let Some(index) = grid.index_at(pos) else { return };
                grid.set(index, meaning.square());
                symbols[index] = piece;
                let (number, interaction) = (index as u32, meaning.interaction);
                wall_interactions.remove(&number);
                let has_interaction = meaning.surface.is_some() && interaction != NO_INTERACTION;
                wall_interactions.extend(has_interaction.then_some((number, WallInteraction { pos, interaction })));
                self.progress.done.remove(Interactable::Wall(number).key(self.level_index));
                self.step_clear_of_walls();
            }
            Walls::Segments(segments) => {
                let new: Vec<_> = outlines(things, BARREL_HALF_WIDTH).collect();
                // The outlines of the things come last, four segments each.
                let own = segments.list.len() - 4 * old_solid_count;
                if new.len() != 4 * old_solid_count || meaning.kind.is_solid(meaning.interaction) {
                    *segments = Segments::new([&segments.list[..own], &new].concat());
                }
            }
        }
    }

    /// A new wall may overlap a player who stands at the edge of the next cell.
    fn step_clear_of_walls(&mut self) {
        let (level, pos) = (self.level(), self.player.pose.pos);
        if !level.walls.has_room(pos, level.radius, &|door| self.doors.is_passable(door)) {
            self.player.pose.pos = middle_of(pos);
        }
    }
}
