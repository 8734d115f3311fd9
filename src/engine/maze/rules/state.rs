//! A game in progress, and one tick of it.

use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::Rules;
use super::monsters::{Fireball, Monster};
use super::own_state::OwnState;
use super::player::Player;
use super::progress::{Interactable, Progress};
use super::routes::Routes;
use crate::engine::calc::IntMap;
use crate::engine::game::Mode;
use crate::engine::game::relief::Relief;
use crate::engine::game::story::Story;
use crate::engine::game::walk::{in_cells, in_steps};
use crate::engine::maze::alphabet::Alphabet;
use crate::engine::maze::geometry::{Doors, Pose};
use crate::engine::maze::heights::Machinery;
use crate::engine::maze::level::{Kind, Level, Thing};
use crate::engine::moves::Input;
use crate::util::random::Rng;

/// A second and a half, for the player to read that they died.
const DYING_TICKS: u32 = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing,
    /// Ticks until the next life begins.
    Dying(u32),
    Won,
    Lost,
}

/// The immutable data of a game.
pub struct World {
    /// At least one.
    pub levels: Vec<Level>,
    pub rules: Rules,
    pub story: Arc<Story>,
    pub alphabet: Alphabet,
    /// For grids with heights, in a walk or in turns.
    pub relief: Option<Relief>,
}

/// The world is shared, so a copy is small.
#[derive(Clone)]
pub struct State {
    pub world: Arc<World>,
    pub level_index: usize,
    pub player: Player,
    pub doors: Doors,
    /// Empty on a flat level.
    pub machinery: Machinery,
    pub phase: Phase,
    pub monsters: Vec<Monster>,
    pub fireballs: Vec<Fireball>,
    pub tick: u64,
    pub progress: Progress,
    /// Indices of the level's static things: all but monsters and collected pickups.
    pub(super) props: Arc<Vec<u32>>,
    /// Cached paths to the player, and the lattice point that they were computed for.
    pub(super) routes: Option<(IVec2, Arc<Routes>)>,
    pub(super) rng: Rng,
    pub(super) own: OwnState,
}

impl State {
    pub fn new(world: World) -> Self {
        let mut state = Self {
            level_index: 0,
            player: Player::new(world.levels[0].start, &world.rules),
            doors: Doors::default(),
            machinery: Machinery::default(),
            phase: Phase::Playing,
            monsters: vec![],
            fireballs: vec![],
            tick: 0,
            progress: Progress::default(),
            props: Arc::default(),
            routes: None,
            rng: Rng::new(world.rules.seed),
            own: OwnState::default(),
            world: Arc::new(world),
        };
        let rulebook = &state.world.story.rulebook;
        state.own.counters.clone_from(&rulebook.own_starts);
        rulebook.item_starts.iter().for_each(|&(id, count)| state.progress.items.set(id, count));
        state.start_level(0, None);
        state
    }

    pub fn level(&self) -> &Level {
        self.own.level(&self.world.levels, self.level_index)
    }

    pub fn rules(&self) -> &Rules {
        &self.world.rules
    }

    pub(super) fn begin_level(&mut self, index: usize) {
        let (level, rules) = (self.own.level(&self.world.levels, index), &self.world.rules);
        let mut props = vec![];
        self.monsters.clear();
        for (number, thing) in (0..).zip(&level.things) {
            match thing.kind {
                Kind::Monster(species) if rules.mode != Mode::Walk => {
                    self.monsters.push(Monster::new((number, thing), species, self.monsters.len(), rules));
                }
                // The inventory survives a death, so a collected item does not respawn.
                Kind::Item if self.progress.done.has(Interactable::Thing(number).key(index)) => {}
                // A rule has taken it away.
                Kind::Floor => {}
                _ => props.push(number),
            }
        }
        self.props = Arc::new(props);
        self.level_index = index;
        self.phase = Phase::Playing;
        self.doors = Doors::default();
        self.fireballs.clear();
        self.progress.asked = None;
        self.routes = None;
        self.player.pose = level.start;
        if rules.mode == Mode::Walk {
            self.player.pose.pos = level.start.pos.map(|cells| in_cells(in_steps(cells)));
        }
        self.machinery = level.terrain.as_ref().map(Machinery::new).unwrap_or_default();
        self.land();
    }

    /// Does nothing if there is no room there.
    pub fn put_player(&mut self, pose: Pose) {
        let level = self.level();
        if level.walls.has_room(pose.pos, level.radius, &|door| self.doors.is_passable(door)) {
            (self.player.pose, self.progress.page) = (pose, 0);
            self.land();
        }
    }

    pub fn props(&self) -> impl ExactSizeIterator<Item = &Thing> {
        let things = &self.level().things;
        self.props.iter().map(|&index| &things[index as usize])
    }

    pub fn living_monsters(&self) -> impl Iterator<Item = &Monster> {
        self.monsters.iter().filter(|monster| monster.is_alive())
    }

    /// The things that the automap marks.
    pub fn landmarks(&self) -> impl Iterator<Item = (DVec2, Kind)> {
        let monsters = self.living_monsters().map(|monster| (monster.pos, Kind::Monster(monster.species)));
        self.props().map(|thing| (thing.pos, thing.kind)).chain(monsters)
    }

    pub fn step(&mut self, input: Input) {
        if !self.follow_question(input) {
            return;
        }
        match self.phase {
            Phase::Playing => {
                let input = if self.has_rules() { self.take_key(input) } else { input };
                let from = self.player.pose.pos;
                self.walk(input);
                self.cross_lines(from);
                if self.has_rules() {
                    self.bump(input, from);
                }
                if input.operate {
                    self.operate();
                }
                if self.rules().mode != Mode::Walk {
                    self.step_world(input);
                }
            }
            Phase::Dying(0) if self.player.lives == 0 => self.phase = Phase::Lost,
            Phase::Dying(0) => {
                self.player.health = self.rules().health;
                self.player.ammo = self.player.ammo.max(self.rules().rounds);
                self.begin_level(self.level_index);
                self.forget_events();
            }
            Phase::Dying(ticks) => self.phase = Phase::Dying(ticks - 1),
            Phase::Won | Phase::Lost if input.operate => self.turn_page(),
            Phase::Won | Phase::Lost => {}
        }
    }

    /// All of a tick but the player's walking and opening of doors.
    fn step_world(&mut self, input: Input) {
        self.tick += 1;
        self.player.tick();
        if input.fire && self.player.can_fire() {
            self.fire();
        }
        self.step_monsters();
        self.step_fireballs();
        self.step_doors();
        self.step_heights();
        self.walk_out_of_earshot();
        if self.phase != Phase::Playing {
            return;
        }
        if self.player.health == 0 {
            (self.progress.page, self.progress.asked) = (0, None);
            self.player.lives = (self.player.lives - 1).max(0);
            self.phase = Phase::Dying(DYING_TICKS);
        } else if self.has_rules() {
            self.end_tick_with_rules();
        } else {
            self.touch_things(|_| true);
        }
    }

    fn step_doors(&mut self) {
        let level = self.own.level(&self.world.levels, self.level_index);
        let is_occupied = |door| {
            let monsters = self.monsters.iter().filter(|monster| monster.is_alive()).map(|monster| monster.pos);
            monsters.chain([self.player.pose.pos]).any(|pos| level.walls.is_in_doorway(door, pos, level.radius))
        };
        self.doors.step(self.world.rules.doors, is_occupied);
    }
}
