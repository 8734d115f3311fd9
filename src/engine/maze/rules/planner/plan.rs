//! Choosing the events that lead to the exit.
//!
//! A greedy search takes the nearest event until the exit is reachable. That can hit a dead end, so it retries in other
//! orders. Unnecessary events are then pruned.

use std::collections::BTreeMap;

use super::super::progress::Progress;
use super::context::{Planner, Situation};
use super::search::{Event, EventSearch, Visit};
use super::spots::Task;
use crate::engine::maze::heights::Action;
use crate::engine::maze::level::Kind;
use crate::util::random::mix;

const MAX_ATTEMPTS: u64 = 40;
const MAX_EVENTS: usize = 400;
/// Switches that undo each other could be toggled for ever.
const MAX_REPEATS: u32 = 3;
/// Retries multiply each event's cost by a random factor of up to this.
const MAX_BIAS: u64 = 12;
/// A budget of area expansions, worth a few seconds. Pruning gets the same budget again.
const MAX_WORK: usize = 12_000_000;

pub struct Plan {
    pub(super) events: Vec<Event>,
    /// The progress at the end of the plan.
    pub progress: Progress,
    /// Why the plan does not reach the exit, if the level has one.
    pub obstacle: Option<String>,
}

#[derive(Default)]
struct Attempt<'a> {
    /// Each event, with the situation before it.
    events: Vec<(Event, Situation<'a>)>,
    is_won: bool,
    obstacle: Option<String>,
    /// The task that most reduced the number of reachable areas, and by how many.
    culprit: Option<(Task, usize)>,
}

impl<'a> Planner<'a> {
    pub fn plan(&self, start: &Situation<'a>) -> Plan {
        self.work.set(0);
        let mut avoided: BTreeMap<Task, u32> = BTreeMap::new();
        let mut obstacle = None;
        let has_end = self.level.has_exit() || start.goals.0.iter().any(|goal| goal.is_end());
        for number in (0..MAX_ATTEMPTS).take_while(|_| has_end && self.work.get() < MAX_WORK) {
            let attempt = self.attempt(start, number, &avoided);
            if attempt.is_won {
                return self.shortest(attempt.events);
            }
            obstacle = obstacle.or(attempt.obstacle);
            match attempt.culprit {
                Some((task, _)) => *avoided.entry(task).or_default() += 1,
                // No task reduced the reachable areas, so no other order does better.
                None => break,
            }
        }
        let mut search = EventSearch::new(self, start);
        search.run(None);
        let why = if self.terrain.triggers.is_empty() {
            "a wall or a step is in the way"
        } else {
            "no way to it was found on foot, with no jumping, by the switches, lifts and teleporters that work here"
        };
        let events = vec![Event { task: Task::Wander, area: search.farthest.area }];
        Plan {
            events,
            progress: start.progress.clone(),
            obstacle: has_end.then(|| obstacle.unwrap_or_else(|| why.into())),
        }
    }

    pub(super) fn is_end(&self, task: Task, now: &Situation<'_>) -> bool {
        match task {
            Task::Trigger(number) => {
                self.terrain.effects[self.terrain.triggers[number].effect as usize].does == Action::Exit
            }
            Task::Goal(number) => {
                let (goal, mut items) = (now.goals.0[number], now.progress.items.clone());
                goal.interaction.add_gifts(&mut items);
                let mut due = self.terrain.due(&self.world.story, &items, &[]).into_iter();
                goal.is_end() || due.any(|number| self.is_end(Task::Trigger(number), now))
            }
            Task::Wander => false,
        }
    }

    /// Triggers with one effect count as one task.
    fn family(&self, task: Task) -> Task {
        if let Task::Trigger(number) = task {
            Task::Trigger(self.terrain.triggers[number].effect as usize)
        } else {
            task
        }
    }

    /// What is picked up here may be needed on a later level.
    fn gathers_all(&self) -> bool {
        self.level_index + 1 < self.world.levels.len()
    }

    fn attempt(&self, start: &Situation<'a>, number: u64, avoided: &BTreeMap<Task, u32>) -> Attempt<'a> {
        let (mut attempt, mut now) = (Attempt::default(), start.clone());
        let mut repeats: BTreeMap<Task, u32> = BTreeMap::new();
        let mut last: Option<(Task, usize)> = None;
        while attempt.events.len() < MAX_EVENTS && !attempt.is_won {
            let mut search = EventSearch::new(self, &now);
            search.run(None);
            if let Some((task, reach)) =
                last.filter(|&(_, reach)| reach > search.reach + attempt.culprit.map_or(0, |worst| worst.1))
            {
                attempt.culprit = Some((task, reach - search.reach));
            }
            let count = |counts: &BTreeMap<Task, u32>, task: Task| counts.get(&self.family(task)).copied().unwrap_or(0);
            let rank = |(event, visit): &&(Event, Visit)| {
                let (task, is_end) = (event.task, self.is_end(event.task, &now));
                let is_urgent = if self.gathers_all() && !is_end { matches!(task, Task::Goal(_)) } else { is_end };
                let own = if let Task::Trigger(own) | Task::Goal(own) = self.family(task) { own as u64 } else { 0 };
                let bias = if number == 0 { 1 } else { 1 + mix(number << 32 | own) % MAX_BIAS };
                (!is_urgent, is_end, count(&repeats, task) + count(avoided, task), (visit.cost * bias as f64) as u64)
            };
            let fresh = search.found.iter().filter(|(event, _)| count(&repeats, event.task) < MAX_REPEATS);
            let Some(&(event, visit)) = fresh.min_by_key(rank) else {
                attempt.obstacle = self.world.story.obstacle(search.refusals.into_iter(), &now.progress.items);
                break;
            };
            last = Some((self.family(event.task), search.reach));
            *repeats.entry(self.family(event.task)).or_default() += 1;
            attempt.is_won = self.is_end(event.task, &now);
            let next = self.after(&now, event, visit);
            attempt.events.push((event, std::mem::replace(&mut now, next)));
        }
        attempt
    }

    fn after(&self, now: &Situation<'a>, event: Event, visit: Visit) -> Situation<'a> {
        let Visit { area, pos, active, .. } = visit;
        let mut next = Situation { area, pos, active, ..now.clone() };
        match event.task {
            Task::Trigger(number) => {
                let trigger = &self.terrain.triggers[number];
                for plane_move in self.terrain.changes(trigger.effect, &now.heights) {
                    *plane_move.part.of(&mut next.heights[plane_move.room as usize]) = plane_move.to;
                }
                (next.area, next.pos) = self.arrivals[trigger.effect as usize].unwrap_or((area, pos));
                next.spent.extend(trigger.when.is_once().then_some(number));
            }
            Task::Goal(number) => {
                let goal = now.goals.0[number];
                next.progress.complete(goal.key, goal.interaction);
                for number in self.terrain.due(&self.world.story, &next.progress.items, &next.spent) {
                    next = self.after(&next, Event { task: Task::Trigger(number), ..event }, visit);
                }
            }
            Task::Wander => {}
        }
        next
    }

    /// The situation after `events`, if each is reachable in turn.
    fn after_all(&self, start: &Situation<'a>, events: impl Iterator<Item = Event>) -> Option<Situation<'a>> {
        let mut now = start.clone();
        for event in events {
            let visit = EventSearch::new(self, &now).run(Some(event))?;
            now = self.after(&now, event, visit);
        }
        Some(now)
    }

    /// Prunes unnecessary events, last first, so that the suffix to replay is already minimal.
    fn shortest(&self, mut events: Vec<(Event, Situation<'a>)>) -> Plan {
        self.work.set(0);
        let mut kept: Vec<Event> = vec![];
        let mut progress = Progress::default();
        while let Some((event, before)) = events.pop() {
            if kept.is_empty() {
                progress = before.progress.clone();
                if let Task::Goal(number) = event.task {
                    before.goals.0[number].interaction.add_gifts(&mut progress.items);
                }
            }
            // Replaying the later events would not show that the level ends only when every boss is dead.
            let is_kept = |number: usize| {
                self.gathers_all()
                    || before.goals.0[number].kind.is_some_and(Kind::is_monster) && self.terrain.has_automatic()
            };
            let is_wanted = kept.is_empty() || matches!(event.task, Task::Goal(number) if is_kept(number));
            if is_wanted || self.work.get() > MAX_WORK || self.after_all(&before, kept.iter().rev().copied()).is_none()
            {
                kept.push(event);
            }
        }
        kept.reverse();
        Plan { events: kept, progress, obstacle: None }
    }
}
