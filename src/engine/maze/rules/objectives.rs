//! Chooses the next objective on a level: an item to fetch, or the exit.

use std::sync::LazyLock;

use glam::DVec2;

use super::progress::{Interactable, Progress};
use super::routes::{Ground, Routes};
use super::state::{State, World};
use crate::engine::calc::IntMap;
use crate::engine::game::Mode;
use crate::engine::game::relief::Relief;
use crate::engine::game::story::{Interaction, InteractionId, NO_INTERACTION, SHOTGUN, Story};
use crate::engine::maze::geometry::{Doors, Walls};
use crate::engine::maze::level::{Kind, Level};
use crate::engine::plan::Objectives;

/// A search of a grid stops at this many points. Among segments a point costs six times as much.
const MAX_GRID_POINTS: usize = 3_000_000;
const MAX_SEGMENT_POINTS: usize = MAX_GRID_POINTS / 6;
/// Every point is tested against each goal, so the number of goals is limited.
const MAX_GOALS: usize = 64;
/// A goal that is used or killed counts as reached from the next cell.
pub const NEXT_CELL: f64 = 1.01;

static GIVES_SHOTGUN: LazyLock<Interaction> =
    LazyLock::new(|| Interaction { gives: vec![(SHOTGUN, 1)], ..Interaction::default() });

/// Something with an interaction, or an exit.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub pos: DVec2,
    pub interactable: Interactable,
    /// Its key in [`Progress::done`].
    pub key: i64,
    /// None for a wall or a door.
    pub kind: Option<Kind>,
    pub interaction: &'a Interaction,
}

impl Goal<'_> {
    pub fn is_end(&self) -> bool {
        self.kind == Some(Kind::Exit) || self.interaction.ending > 0
    }

    pub fn is_walked_onto(&self) -> bool {
        self.kind.is_some_and(|kind| kind == Kind::Exit || kind.is_item())
    }

    pub fn is_reached(&self, level: &Level, pos: DVec2) -> bool {
        if self.is_walked_onto() {
            return level.is_at_exit(self.pos, pos);
        }
        let is_hidden = || self.kind.is_some() && !level.walls.is_in_sight(pos, self.pos, &Doors::default());
        self.pos.distance(pos) < NEXT_CELL && !is_hidden()
    }
}

pub struct Objective<'a> {
    pub ground: Ground<'a>,
    /// The routes end at the goal or, with no goal, at the farthest point.
    pub routes: Routes,
    pub goal: Option<Goal<'a>>,
}

/// The player's state, as far as pathfinding needs it.
pub struct Navigator<'a> {
    pub level: &'a Level,
    pub story: &'a Story,
    pub progress: Progress,
    pub level_index: usize,
    pos: DVec2,
    relief: Option<&'a Relief>,
    pub goals: Vec<Goal<'a>>,
}

impl<'a> Navigator<'a> {
    /// The rules of a compiled walk have no interactions.
    pub fn new(world: &'a World, level_index: usize, progress: Progress) -> Self {
        let (level, story) = (&world.levels[level_index], &*world.story);
        let goal = |pos: DVec2, interactable: Interactable, kind: Option<Kind>, id: InteractionId| {
            let interaction = match (kind, id) {
                _ if world.rules.mode == Mode::Walk => &story.interactions[NO_INTERACTION],
                (Some(Kind::Shotgun), NO_INTERACTION) => &*GIVES_SHOTGUN,
                _ => &story.interactions[id],
            };
            Goal { pos, interactable, key: interactable.key(level_index), kind, interaction }
        };
        let mut goals = vec![];
        for (number, thing) in (0..).zip(&level.things) {
            if matches!(thing.kind, Kind::Exit | Kind::Shotgun) || thing.interaction != NO_INTERACTION {
                goals.push(goal(thing.pos, Interactable::Thing(number), Some(thing.kind), thing.interaction));
            }
        }
        for (&number, wall) in &level.wall_interactions {
            goals.push(goal(wall.pos, Interactable::Wall(number), None, wall.interaction));
        }
        Self {
            level,
            story,
            progress,
            level_index,
            pos: level.start.pos,
            relief: world.relief.as_ref().filter(|_| level_index == 0),
            goals,
        }
    }

    pub fn of(state: &State, world: &'a World) -> Self {
        let mut navigator = Self::new(world, state.level_index, state.progress.clone());
        for goal in &mut navigator.goals {
            let monster = state.monsters.iter().find(|monster| Interactable::Thing(monster.thing) == goal.interactable);
            goal.pos = monster.map_or(goal.pos, |monster| monster.pos);
        }
        Self { pos: state.player.pose.pos, ..navigator }
    }

    pub fn has_end(&self) -> bool {
        self.goals.iter().any(Goal::is_end)
    }

    /// The `wanted` goals whose needs are met.
    fn ready(&self, wanted: impl Fn(&Goal<'a>) -> bool) -> Vec<Goal<'a>> {
        let is_ready = |goal: &&Goal<'a>| goal.interaction.is_met(&self.progress.items) && wanted(goal);
        self.goals.iter().filter(is_ready).take(MAX_GOALS).copied().collect()
    }

    fn search(&self, goals: &[Goal<'a>], avoided: Vec<DVec2>) -> Objective<'a> {
        let level = self.level;
        let lock = |goal: &Goal<'_>| match goal.interactable {
            Interactable::Wall(door) if !goal.interaction.is_met(&self.progress.items) => Some(door),
            _ => None,
        };
        let ground = Ground {
            locked: self.goals.iter().filter_map(lock).collect(),
            avoided,
            relief: self.relief,
            ..Ground::open(level)
        };
        let max_points = if matches!(level.walls, Walls::Grid(_)) { MAX_GRID_POINTS } else { MAX_SEGMENT_POINTS };
        let goal_at = |pos: DVec2| goals.iter().copied().find(|goal| goal.is_reached(level, pos));
        let routes = Routes::search(&ground, self.pos, max_points, |pos| goal_at(pos).is_some());
        Objective { goal: goal_at(routes.end()), ground, routes }
    }

    /// Names the missing items, if they are why `objective` has no goal.
    pub fn obstacle(&self, objective: &Objective<'_>) -> Option<String> {
        let is_come_to = |goal: &&Goal<'_>| {
            let beside = [DVec2::ZERO, DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|way| goal.pos + way * 0.75);
            beside.into_iter().any(|pos| objective.routes.next_from(pos).is_some())
        };
        self.story.obstacle(self.goals.iter().filter(is_come_to).map(|goal| goal.interaction), &self.progress.items)
    }
}

impl<'a> Objectives for Navigator<'a> {
    type Route = Objective<'a>;

    fn route_to_giver(&self) -> Option<Objective<'a>> {
        let Progress { items, done, .. } = &self.progress;
        let givers =
            self.ready(|goal| !goal.is_end() && !done.has(goal.key) && self.story.is_wanted(goal.interaction, items));
        let exits = self.ready(|goal| goal.is_end() && goal.is_walked_onto()).iter().map(|goal| goal.pos).collect();
        (!givers.is_empty()).then(|| self.search(&givers, exits)).filter(|objective| objective.goal.is_some())
    }

    fn route_to_end(&self) -> Result<Objective<'a>, Objective<'a>> {
        let objective = self.search(&self.ready(Goal::is_end), vec![]);
        if objective.goal.is_some() { Ok(objective) } else { Err(objective) }
    }

    fn follow(&mut self, objective: &Objective<'a>) {
        self.pos = objective.routes.end();
        if let Some(goal) = objective.goal {
            self.progress.complete(goal.key, goal.interaction);
        }
    }
}
