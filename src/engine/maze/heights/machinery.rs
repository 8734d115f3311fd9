//! Current floor and ceiling heights, and the movers that change them.

use std::sync::Arc;

use super::effect::{Action, EffectId, Part, PlaneMove};
use super::room::{RoomId, Span};
use super::terrain::Terrain;

/// Wall heights per tick. A door is high enough to pass by the end of the move `use`.
const QUICK: f64 = 0.025;
const SLOW: f64 = QUICK / 2.0;
/// Half a minute, as in Doom.
const SHUT_TICKS: u32 = 1800;
/// A waiting lift leaves this many ticks after it is boarded.
const BOARDING_TICKS: u32 = 45;

#[derive(Clone, Default)]
pub struct Machinery {
    /// By room.
    pub heights: Arc<Vec<Span>>,
    /// The one-shot triggers that have fired.
    pub spent: Arc<Vec<usize>>,
    movers: Vec<Mover>,
}

#[derive(Clone, Copy)]
struct Mover {
    plane_move: PlaneMove,
    effect: EffectId,
    does: Action,
    /// The starting height, and for a mover that returns, the ticks that it waits first.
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

/// The rooms that the player occupies, and the player's height.
pub struct Rider {
    /// The room under the player's centre, then every room that the body overlaps.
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

    /// Whether no permanent change is under way.
    pub fn is_settled(&self) -> bool {
        self.movers.iter().all(|mover| mover.does.returns())
    }

    /// The temporary effects in progress, newest first.
    pub fn running(&self) -> impl Iterator<Item = EffectId> {
        self.movers.iter().rev().filter(|mover| mover.does.returns()).map(|mover| mover.effect)
    }

    /// The heights after every mover has finished.
    pub fn at_rest(&self) -> Vec<Span> {
        let mut heights = self.heights.to_vec();
        for Mover { plane_move, does, home, .. } in &self.movers {
            *plane_move.part.of(&mut heights[plane_move.room as usize]) =
                if does.returns() { *home } else { plane_move.to };
        }
        heights
    }

    /// Starts an effect, and returns whether anything moves. A door's timer restarts, but a lift finishes its trip.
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

    /// Returns whether the plane has arrived. None if the player blocks it, since nothing crushes.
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
