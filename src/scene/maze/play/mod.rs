//! The game: all that changes from tick to tick.

mod doors;
mod monsters;
mod player;
mod routes;
mod rules;
mod steering;
mod tour;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use glam::{DVec2, IVec2};

pub use doors::Doors;
pub use player::Player;
pub use rules::Rules;
pub use tour::routes_to_exit;

use super::World;
use super::art::sprites::FIREBALL;
use super::level::{Kind, Level, direction};
use super::view::{self, sprites::Placed};
use crate::moves::Input;
use crate::pixel::{Frame, Palette};
use crate::random::Dice;
use crate::scene::Scene;
use monsters::{Fireball, Monster};

const DYING_TICKS: u32 = 90;
/// In a compiled workbook, positions are whole numbers of this fraction of a cell.
pub const STILL_STEPS: f64 = 4096.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing,
    /// Ticks until the next life begins.
    Dying(u32),
    Won,
    Lost,
}

/// A game in progress. The levels and art are shared, so a copy is small.
#[derive(Clone)]
pub struct Maze {
    world: Arc<World>,
    level: usize,
    pub player: Player,
    pub doors: Doors,
    pub phase: Phase,
    /// Which of the level's things are neither monsters nor picked up.
    props: Arc<Vec<u32>>,
    monsters: Vec<Monster>,
    fireballs: Vec<Fireball>,
    routes: Option<(IVec2, Arc<routes::Routes>)>,
    tick: u64,
    dice: Dice,
}

impl Maze {
    pub fn new(world: World) -> Self {
        let (rules, pose, dice) = (world.rules, world.levels[0].start, Dice::new(world.settings.seed.unwrap_or(0)));
        let player = Player::new(pose, &rules);
        let (doors, props, monsters, fireballs, routes) = Default::default();
        let mut maze = Self {
            world: Arc::new(world),
            level: 0,
            player,
            doors,
            phase: Phase::Playing,
            props,
            monsters,
            fireballs,
            routes,
            tick: 0,
            dice,
        };
        maze.begin_level(0);
        maze
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn level(&self) -> &Level {
        &self.world.levels[self.level]
    }

    fn begin_level(&mut self, number: usize) {
        let (level, rules) = (&self.world.levels[number], &self.world.rules);
        let monsters = level.things.iter().filter(|thing| thing.kind.is_monster() && !rules.is_still);
        self.monsters = monsters.enumerate().map(|(number, thing)| Monster::new(thing, number, rules)).collect();
        self.props = Arc::new(
            (0..)
                .zip(&level.things)
                .filter(|(_, thing)| rules.is_still || !thing.kind.is_monster())
                .map(|(index, _)| index)
                .collect(),
        );
        (self.level, self.phase, self.player.pose) = (number, Phase::Playing, level.start);
        (self.doors, self.fireballs, self.routes) = Default::default();
        if rules.is_still {
            self.player.pose.pos = (level.start.pos * STILL_STEPS).round() / STILL_STEPS;
        }
    }

    fn props(&self) -> impl Iterator<Item = &super::level::Thing> {
        let things = &self.level().things;
        self.props.iter().map(|&index| &things[index as usize])
    }

    pub fn sprite_count(&self) -> usize {
        self.props.len() + self.monsters.len() + self.fireballs.len()
    }

    pub fn sprites(&self) -> impl Iterator<Item = Placed> {
        let bob = 0.025 * (1.0 - direction((self.tick * 4 % 360) as f64).x);
        let props = self.props().map(move |thing| Placed {
            pos: thing.pos,
            sprite: thing.sprite,
            lift: if thing.kind.is_item() { bob } else { 0.0 },
        });
        let monsters = self.monsters.iter().enumerate().map(|(number, monster)| Placed {
            pos: monster.pos,
            sprite: monster.sprite(number, self.tick),
            lift: 0.0,
        });
        self.fireballs
            .iter()
            .map(|ball| Placed { pos: ball.pos, sprite: FIREBALL, lift: 0.0 })
            .chain(monsters)
            .chain(props)
    }

    /// What a plan marks.
    pub fn landmarks(&self) -> impl Iterator<Item = (DVec2, Kind)> {
        let monsters = self.monsters.iter().filter(|monster| monster.is_alive());
        self.props().map(|thing| (thing.pos, thing.kind)).chain(monsters.map(|monster| (monster.pos, monster.kind)))
    }

    fn live(&mut self, input: Input) {
        self.tick += 1;
        self.player.tick();
        if input.fire && self.player.can_fire() {
            self.fire();
        }
        self.step_monsters();
        self.step_fireballs();
        let level = &self.world.levels[self.level];
        let bodies = || {
            self.monsters
                .iter()
                .filter(|monster| monster.is_alive())
                .map(|monster| monster.pos)
                .chain([self.player.pose.pos])
        };
        self.doors
            .step(&self.world.rules, |door| bodies().any(|pos| level.walls.is_in_doorway(door, pos, level.radius)));
        if self.player.health == 0 {
            (self.phase, self.player.lives) = (Phase::Dying(DYING_TICKS), self.player.lives - 1);
        } else {
            self.meet_things();
        }
    }
}

impl Scene for Maze {
    fn palette(&self) -> Palette {
        self.world.art.palette.clone()
    }

    fn step(&mut self, input: Input) {
        match self.phase {
            Phase::Playing => {
                self.walk(input);
                if input.operate {
                    self.operate();
                }
                if !self.world.rules.is_still {
                    self.live(input);
                }
            }
            Phase::Dying(0) if self.player.lives == 0 => self.phase = Phase::Lost,
            Phase::Dying(0) => {
                (self.player.health, self.player.ammo) =
                    (self.world.rules.health, self.player.ammo.max(self.world.rules.rounds));
                self.begin_level(self.level);
            }
            Phase::Dying(ticks) => self.phase = Phase::Dying(ticks - 1),
            Phase::Won | Phase::Lost => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let [drawn, culled] = view::draw(frame, self);
        for (total, count) in self.world.tally.iter().flat_map(|tally| tally.iter().zip([1, drawn, culled])) {
            total.fetch_add(count, Ordering::Relaxed);
        }
    }
}
