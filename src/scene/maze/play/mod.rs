//! The game: the player, and all that changes from tick to tick.

mod doors;
mod monsters;
mod routes;
mod tour;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use glam::{DVec2, IVec2};

pub use doors::Doors;
pub use tour::routes_to_exit;

use super::World;
use super::art::sprites::FIREBALL;
use super::level::{Kind, Level, Pose, Walls, direction};
use super::view::{self, sprites::Placed};
use crate::moves::{Action, FIRE_TICKS, Input, Move, Script, TICKS_PER_SECOND};
use crate::pixel::{Frame, Palette};
use crate::random::Dice;
use crate::scene::{Game, Scene};
use crate::settings::{Settings, on};
use monsters::{ELBOW_ROOM, Fireball, Monster};

/// With no ammunition, `fire` is a punch.
const FIST_REACH: f64 = 1.4;
const PICK_UP_REACH: f64 = 0.55;
const DYING_TICKS: u32 = 90;
/// In a compiled workbook, positions are whole numbers of this fraction of a cell.
pub const STILL_STEPS: f64 = 4096.0;

/// The numbers of the game, which `CONFIG` can change.
#[derive(Clone, Copy)]
pub struct Rules {
    pub is_still: bool,
    is_god: bool,
    health: i32,
    lives: i32,
    rounds: i32,
    medkit: i32,
    ammo: i32,
    pistol_damage: i32,
    shotgun_damage: i32,
    imp_health: i32,
    imp_damage: i32,
    zombie_health: i32,
    zombie_damage: i32,
    door_slide: u32,
    door_wait: u32,
}

impl Rules {
    pub fn new(settings: &Settings) -> Self {
        let or = |setting: Option<usize>, default: i32| setting.map_or(default, |value| value as i32);
        let ticks =
            |seconds: Option<f64>, default| (seconds.unwrap_or(default) * f64::from(TICKS_PER_SECOND)).round() as u32;
        Self {
            is_still: on(settings.still),
            is_god: on(settings.god),
            health: or(settings.health, 100),
            lives: or(settings.lives, 3),
            rounds: or(settings.rounds, 30),
            medkit: or(settings.medkit, 25),
            ammo: or(settings.ammo, 10),
            pistol_damage: or(settings.pistol_damage, 15),
            shotgun_damage: or(settings.shotgun_damage, 45),
            imp_health: or(settings.imp_health, 60),
            imp_damage: or(settings.imp_damage, 15),
            zombie_health: or(settings.zombie_health, 20),
            zombie_damage: or(settings.zombie_damage, 6),
            door_slide: ticks(settings.door_slide, 0.5).max(1),
            door_wait: ticks(settings.door_wait, 3.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing,
    /// Ticks until the next life begins.
    Dying(u32),
    Won,
    Lost,
}

#[derive(Clone, Debug)]
pub struct Player {
    pub pose: Pose,
    pub health: i32,
    pub ammo: i32,
    pub lives: i32,
    pub has_shotgun: bool,
    ticks_since_shot: u32,
    ticks_since_wound: u32,
}

impl Player {
    pub fn is_firing(&self) -> bool {
        self.ticks_since_shot < 8
    }

    pub fn is_hurting(&self) -> bool {
        self.ticks_since_wound < 10
    }

    fn wound(&mut self, damage: i32, rules: &Rules) {
        if !rules.is_god {
            (self.health, self.ticks_since_wound) = ((self.health - damage).max(0), 0);
        }
    }

    /// A shotgun's blast spreads, so far off it does no more than the pistol.
    fn damage(&self, rules: &Rules, distance: f64) -> i32 {
        let blast = (f64::from(rules.shotgun_damage) * (4.0 / distance.max(4.0))) as i32;
        if self.has_shotgun && self.ammo > 0 { blast.max(rules.pistol_damage) } else { rules.pistol_damage }
    }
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
        let (ticks_since_shot, ticks_since_wound) = (u32::MAX, u32::MAX);
        let player = Player {
            pose,
            health: rules.health,
            ammo: rules.rounds,
            lives: rules.lives,
            has_shotgun: false,
            ticks_since_shot,
            ticks_since_wound,
        };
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

    fn walk(&mut self, input: Input) {
        // Rounding away the last bits makes a walk of many ticks end exactly where one long step would.
        let tidy = |value: f64| (value * 1e9).round() / 1e9;
        let whole = |length: f64| (length * STILL_STEPS).round() / STILL_STEPS;
        self.player.pose.heading = tidy(self.player.pose.heading + input.turn).rem_euclid(360.0);
        if input.forward == 0.0 && input.strafe == 0.0 {
            return;
        }
        let (level, from, forward) = (self.level(), self.player.pose.pos, direction(self.player.pose.heading));
        let step = forward * input.forward + forward.perp() * input.strafe;
        self.player.pose.pos = match (&level.walls, self.world.rules.is_still) {
            (Walls::Segments(segments), true) => segments.step_whole(from, step.map(whole), level.radius, &self.doors),
            (walls, true) => walls.slide(from, step.map(whole), whole(level.radius), &self.doors),
            (walls, false) => {
                let to = walls.slide(from, step, level.radius, &self.doors).map(tidy);
                let is_in_way = |monster: &Monster| {
                    monster.is_alive() && monster.pos.distance(to) < ELBOW_ROOM.min(monster.pos.distance(from))
                };
                if self.monsters.iter().any(is_in_way) { from } else { to }
            }
        };
    }

    fn operate(&mut self) {
        let (Pose { pos, heading }, walls) = (self.player.pose, &self.level().walls);
        let half_step = (direction(heading) * STILL_STEPS / 2.0).round() / STILL_STEPS;
        // Formulas can look at a place or two more cheaply than they can cast a ray.
        let doors = match (walls, self.world.rules.is_still) {
            (Walls::Grid(grid), true) => [pos + half_step, pos + half_step * 2.0].map(|ahead| grid.door_at(ahead)),
            (Walls::Segments(segments), true) => [segments.door_near(pos + half_step, &self.doors), None],
            (_, false) => [&Doors::default(), &self.doors]
                .map(|doors| walls.cast(pos, direction(heading), doors).filter(|hit| hit.depth <= 1.0 + 1e-9)?.door),
        };
        doors.into_iter().flatten().for_each(|door| self.doors.open(door, &self.world.rules));
    }

    fn fire(&mut self) {
        let (rules, pos, forward) = (self.world.rules, self.player.pose.pos, direction(self.player.pose.heading));
        let is_armed = self.player.ammo > 0 || rules.is_god;
        let (reach, spread) =
            (if is_armed { f64::INFINITY } else { FIST_REACH }, if self.player.has_shotgun { 0.08 } else { 0.03 });
        let in_line = self.monsters.iter().enumerate().filter(|(_, monster)| monster.is_alive()).filter_map(
            |(index, monster)| {
                let (depth, side) = ((monster.pos - pos).dot(forward), forward.perp_dot(monster.pos - pos));
                let is_aimed_at = (0.0..reach).contains(&depth) && side.abs() < 0.3 + spread * depth;
                (is_aimed_at && self.level().walls.is_in_sight(pos, monster.pos, &self.doors)).then_some((depth, index))
            },
        );
        if let Some((depth, index)) = in_line.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.monsters[index].wound(self.player.damage(&rules, depth));
        }
        // A punch takes as long as a shot, but shows no flash.
        self.player.ticks_since_shot = if is_armed { 0 } else { 8 };
        self.player.ammo -= i32::from(is_armed && !rules.is_god);
        if is_armed && !self.monsters.is_empty() {
            self.wake_within_earshot();
        }
    }

    /// Picks up what is in reach, and leaves by an exit.
    fn meet_things(&mut self) {
        let (level, rules, player) = (&self.world.levels[self.level], &self.world.rules, &mut self.player);
        let near = self.props.iter().enumerate().map(|(slot, &index)| (slot, &level.things[index as usize]));
        let met =
            near.filter(|(_, thing)| thing.pos.distance_squared(player.pose.pos) < 1.0).find(|(_, thing)| match thing
                .kind
            {
                Kind::Exit => level.is_at_exit(thing.pos, player.pose.pos),
                Kind::Medkit if player.health >= rules.health => false,
                kind => kind.is_item() && thing.pos.distance(player.pose.pos) < PICK_UP_REACH,
            });
        let Some((slot, thing)) = met else { return };
        match thing.kind {
            Kind::Exit if self.level + 1 < self.world.levels.len() => return self.begin_level(self.level + 1),
            Kind::Exit => return self.phase = Phase::Won,
            Kind::Medkit => player.health = (player.health + rules.medkit).min(rules.health),
            kind => {
                (player.ammo, player.has_shotgun) =
                    ((player.ammo + rules.ammo).min(999), player.has_shotgun || kind == Kind::Shotgun)
            }
        }
        Arc::make_mut(&mut self.props).remove(slot);
    }

    fn live(&mut self, input: Input) {
        self.tick += 1;
        self.player.ticks_since_shot = self.player.ticks_since_shot.saturating_add(1);
        self.player.ticks_since_wound = self.player.ticks_since_wound.saturating_add(1);
        if input.fire && self.player.ticks_since_shot >= FIRE_TICKS {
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

impl Game for Maze {
    fn script(&self, moves: &[Move]) -> Script {
        if !self.world.rules.is_still {
            return Script::of(moves);
        }
        let (mut script, idle) = (Script::default(), Input::default());
        for step in moves {
            let (amount, whole) = (step.amount(), Move::bare(step.action).amount());
            for part in (0..(amount.abs() / whole).ceil() as u32)
                .map(|n| (amount.abs() - f64::from(n) * whole).min(whole).copysign(amount))
            {
                let input = match step.action {
                    Action::Forward => Input { forward: part, ..idle },
                    Action::Back => Input { forward: -part, ..idle },
                    Action::Left => Input { turn: -part, ..idle },
                    Action::Right => Input { turn: part, ..idle },
                    Action::StrafeLeft => Input { strafe: -part, ..idle },
                    Action::StrafeRight => Input { strafe: part, ..idle },
                    action => Input { operate: matches!(action, Action::Use | Action::PressUse), ..idle },
                };
                script.push_whole_step(input);
            }
        }
        script
    }

    /// Short moves, so that letting go of a key stops the player soon.
    fn live_move(&self, action: Action) -> Move {
        match action {
            Action::Use => Move::bare(Action::PressUse),
            Action::Fire => Move::bare(Action::PressFire),
            Action::Left | Action::Right => Move { action, amount: Some(9.0) },
            _ => Move { action, amount: Some(0.25) },
        }
    }

    fn tour(&self, most_ticks: u64) -> Script {
        tour::tour(self.clone(), most_ticks)
    }

    fn glide(&mut self, next: Input, share: f64) {
        if self.phase == Phase::Playing && !self.world.rules.is_still {
            self.walk(Input {
                forward: next.forward * share,
                strafe: next.strafe * share,
                turn: next.turn * share,
                ..Input::default()
            });
        }
    }

    fn turned(&self, degrees: f64) -> Option<Self> {
        let mut turned = self.clone();
        turned.walk(Input { turn: degrees, ..Input::default() });
        Some(turned)
    }
}
