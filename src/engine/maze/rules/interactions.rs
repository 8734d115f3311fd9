//! Interactions in real time: needs, gifts and dialogue.

use glam::DVec2;

use super::progress::Interactable;
use super::state::{Phase, State};
use crate::engine::calc::IntMap;
use crate::engine::game::outcome::{Outcome, Term};
use crate::engine::game::story::{InteractionId, NO_INTERACTION};
use crate::engine::hud::Tally;
use crate::engine::maze::geometry::{Pose, Walls, direction};
use crate::engine::maze::level::Thing;
use crate::engine::moves::TICKS_PER_SECOND;

/// In cells, to a thing's centre. It covers a diagonally adjacent cell.
pub const TALKING_REACH: f64 = 1.5;
/// The cosine of 45°: only things in view can be talked to.
const MIN_FACING_COSINE: f64 = 0.7;
/// Speech goes away once the player is this far from where it began.
const SPEECH_RANGE: f64 = 1.5;
/// A small step past a wall's face, into its cell.
const INTO_WALL: f64 = 1e-6;

impl State {
    /// Returns whether the player meets the interaction's needs.
    pub(super) fn interact_with(&mut self, interactable: Interactable, id: InteractionId) -> bool {
        if id == NO_INTERACTION {
            return true;
        }
        let world = self.world.clone();
        let interaction = &world.story.interactions[id];
        if interaction.repeats && interaction.only_heals() && self.player.health >= world.rules.health {
            return true;
        }
        let key = interactable.key(self.level_index);
        let (was_done, lacks) = (self.progress.done.has(key), !interaction.is_met(&self.progress.items));
        let outcome: Outcome<i64> = Outcome::new(|term| interaction.term(term), false, was_done, lacks);
        if outcome.is_done_now() && interaction.question > 0 && !was_done && !self.has_answered(interaction.question) {
            self.ask(interactable, interaction.question);
            return false;
        }
        // A player on a locked exit is refused every tick, and must still be able to turn the pages.
        if !outcome.is_refused() || self.progress.page == 0 {
            self.say(outcome.page(|term| interaction.term(term)));
        }
        if outcome.is_done_now() {
            self.progress.complete(key, interaction);
            self.player.heal(interaction.term(Term::Heals) as i32, &world.rules);
            self.player.load(interaction.term(Term::Rounds) as i32);
        }
        if outcome.if_met(interaction.ending) > 0 {
            self.progress.ending = interaction.ending;
            self.phase = Phase::Won;
        }
        !outcome.is_refused()
    }

    pub(super) fn say(&mut self, page: i64) {
        if page > 0 {
            self.progress.page = page;
            self.progress.spoken_at = self.player.pose.pos;
        }
    }

    pub(super) fn turn_page(&mut self) {
        self.progress.page = self.world.story.next_page(self.progress.page);
    }

    pub(super) fn walk_out_of_earshot(&mut self) {
        let has_words = self.progress.page > 0 || self.progress.asked.is_some();
        if has_words && self.player.pose.pos.distance(self.progress.spoken_at) > SPEECH_RANGE {
            (self.progress.page, self.progress.asked) = (0, None);
        }
    }

    pub(super) fn is_near_and_in_view(&self, thing: &Thing) -> bool {
        let way: DVec2 = thing.pos - self.player.pose.pos;
        way.length() <= TALKING_REACH
            && way.dot(direction(self.player.pose.heading)) > MIN_FACING_COSINE * way.length()
            && self.sees(thing.pos, thing.room)
    }

    /// The nearest chest or villager in view, or else a wall with an interaction that is `wall_depth` ahead.
    pub(super) fn interaction_target(&self, wall_depth: Option<f64>) -> Option<(Interactable, InteractionId)> {
        let Pose { pos, heading } = self.player.pose;
        let (level, forward) = (self.level(), direction(heading));
        let is_target = |(_, thing): &(u32, &Thing)| {
            thing.interaction != NO_INTERACTION && thing.is_solid() && self.is_near_and_in_view(thing)
        };
        let targets = (0..).zip(&level.things).filter(is_target);
        if let Some((number, thing)) = targets.min_by(|a, b| a.1.pos.distance(pos).total_cmp(&b.1.pos.distance(pos))) {
            return Some((Interactable::Thing(number), thing.interaction));
        }
        let Walls::Grid(grid) = &level.walls else { return None };
        let cell = (pos + forward * (wall_depth? + INTO_WALL)).floor();
        let number = grid.index(cell.x as i64, cell.y as i64)? as u32;
        Some((Interactable::Wall(number), level.wall_interactions.get(&number)?.interaction))
    }

    /// Whether a door has an interaction that is not yet done, so that monsters cannot open it.
    pub(super) fn is_player_only(&self, door: u32) -> bool {
        self.level().wall_interactions.contains_key(&door)
            && !self.progress.done.has(Interactable::Wall(door).key(self.level_index))
    }

    /// The tally for this level alone.
    pub fn tally(&self) -> Tally<i64> {
        let level = &self.world.levels[self.level_index];
        let gives = |interaction: InteractionId| self.world.story.interactions[interaction].is_find();
        let is_done = |interactable: Interactable| self.progress.done.has(interactable.key(self.level_index));
        let of_thing = |(number, thing): (u32, &Thing)| match thing.kind.is_item() {
            true => Some(!self.props.contains(&number)),
            false => {
                (gives(thing.interaction) && !thing.kind.is_monster()).then(|| is_done(Interactable::Thing(number)))
            }
        };
        let walls = level.wall_interactions.iter().filter(|(_, wall)| gives(wall.interaction));
        let of_walls = walls.map(|(&number, _)| is_done(Interactable::Wall(number)));
        let finds: Vec<bool> = (0..).zip(&level.things).filter_map(of_thing).chain(of_walls).collect();
        let monsters = self.monsters.len() as i64;
        Tally {
            kills: [monsters - self.living_monsters().count() as i64, monsters],
            finds: [finds.iter().filter(|&&is_found| is_found).count() as i64, finds.len() as i64],
            time: (self.tick / u64::from(TICKS_PER_SECOND)) as i64 - self.progress.earlier.time,
        }
    }
}
