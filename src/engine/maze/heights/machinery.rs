//! The floors and ceilings as they are now, and those that are on the move.

use std::sync::Arc;

use super::effect::{Action, EffectId, Part, PlaneMove};
use super::room::{RoomId, Span};
use super::terrain::Terrain;

/// Wall heights a tick. A door is high enough to pass by the end of the move `use`.
const QUICK: f64 = 0.025;
const SLOW: f64 = QUICK / 2.0;
/// Half a minute, as in Doom.
const SHUT_TICKS: u32 = 1800;
/// A lift that was waiting leaves this soon after it is boarded.
const BOARDING_TICKS: u32 = 45;

#[derive(Clone, Default)]
pub struct Machinery {
    /// By room.
    pub heights: Arc<Vec<Span>>,
    /// The triggers that work once, and have.
    pub spent: Arc<Vec<usize>>,
    movers: Vec<Mover>,
}

#[derive(Clone, Copy)]
struct Mover {
    plane_move: PlaneMove,
    effect: EffectId,
    does: Action,
    /// Where it came from, and how long it waits before it goes back, if it does.
    home: f64,
    wait: u32,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Going,
    Waiting { ticks: u32, came_empty: bool },
    Returning,
    Done,
}

/// Where the player is.
pub struct Rider {
    /// The room of their middle, and then all that any of them is in.
    pub rooms: Vec<RoomId>,
    pub body: f64,
}

impl Machinery {
    pub fn new(terrain: &Terrain) -> Self {
        Self { heights: Arc::new(terrain.initial_heights()), ..Self::default() }
    }

    pub fn is_moving(&self) -> bool {
        !self.movers.is_empty()
    }

    /// Whether all that moves will come back.
    pub fn is_settled(&self) -> bool {
        self.movers.iter().all(|mover| mover.does.returns())
    }

    /// The effects that have rooms away from where they rest, newest first.
    pub fn running(&self) -> impl Iterator<Item = EffectId> {
        self.movers.iter().rev().filter(|mover| mover.does.returns()).map(|mover| mover.effect)
    }

    /// The heights once nothing moves.
    pub fn at_rest(&self) -> Vec<Span> {
        let mut heights = self.heights.to_vec();
        for Mover { plane_move, does, home, .. } in &self.movers {
            *plane_move.part.of(&mut heights[plane_move.room as usize]) =
                if does.returns() { *home } else { plane_move.to };
        }
        heights
    }

    /// Says whether anything moves for it. A door is held open afresh, but a lift finishes its trip.
    pub fn start(&mut self, terrain: &Terrain, effect: EffectId, wait: u32) -> bool {
        let does = terrain.effects[effect as usize].does;
        let mut rest = self.at_rest();
        let mut has_started = false;
        for plane_move in terrain.changes(effect, &rest) {
            let home = *plane_move.part.of(&mut rest[plane_move.room as usize]);
            let wait = if does == Action::CloseAWhile { SHUT_TICKS } else { wait };
            let mover = Mover { plane_move, effect, does, home, wait, stage: Stage::Going };
            let is_same =
                |busy: &&mut Mover| (busy.plane_move.room, busy.plane_move.part) == (plane_move.room, plane_move.part);
            match self.movers.iter_mut().find(is_same) {
                Some(busy) if busy.does == Action::Door || !does.returns() => *busy = mover,
                Some(_) => continue,
                None => self.movers.push(mover),
            }
            has_started = true;
        }
        has_started
    }

    pub fn step(&mut self, rider: &Rider) {
        let heights: &mut Vec<Span> = Arc::make_mut(&mut self.heights);
        for mover in &mut self.movers {
            mover.stage = mover.step(heights, rider);
        }
        self.movers.retain(|mover| mover.stage != Stage::Done);
    }
}

impl Mover {
    fn step(&self, heights: &mut [Span], rider: &Rider) -> Stage {
        let is_aboard = rider.rooms.first() == Some(&self.plane_move.room);
        match self.stage {
            Stage::Going => match self.advance(self.plane_move.to, heights, rider) {
                Some(true) if self.does.returns() => Stage::Waiting { ticks: self.wait, came_empty: !is_aboard },
                Some(true) => Stage::Done,
                _ => Stage::Going,
            },
            Stage::Waiting { ticks: 0, .. } => Stage::Returning,
            Stage::Waiting { ticks, came_empty: true } if is_aboard && self.does == Action::Lift => {
                Stage::Waiting { ticks: ticks.min(BOARDING_TICKS), came_empty: false }
            }
            Stage::Waiting { ticks, came_empty } => Stage::Waiting { ticks: ticks - 1, came_empty },
            Stage::Returning => match self.advance(self.home, heights, rider) {
                Some(true) => Stage::Done,
                None if self.does == Action::Door => Stage::Going,
                _ => Stage::Returning,
            },
            Stage::Done => Stage::Done,
        }
    }

    /// Says whether it has arrived; none if the player is in its way, since nobody is crushed.
    fn advance(&self, to: f64, heights: &mut [Span], rider: &Rider) -> Option<bool> {
        let PlaneMove { room, part, .. } = self.plane_move;
        let pace = if part == Part::Ceiling || self.does == Action::Lift { QUICK } else { SLOW };
        let clear =
            |heights: &[Span]| rider.rooms.iter().fold(Span::ALL, |span, &room| span.within(heights[room as usize]));
        let (before, clear_before) = (heights[room as usize], clear(heights));
        let height = part.of(&mut heights[room as usize]);
        *height = if (to - *height).abs() <= pace { to } else { *height + pace.copysign(to - *height) };
        let has_arrived = *height == to;
        if clear(heights) != clear_before && clear_before.holds(rider.body) && !clear(heights).holds(rider.body) {
            heights[room as usize] = before;
            return None;
        }
        Some(has_arrived)
    }
}
