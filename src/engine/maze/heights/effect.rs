//! What switches and lines do to rooms. The kinds and their distances are Doom's.

use glam::DVec2;

use super::room::{HAIR, Room, RoomId, Span};
use crate::engine::story::DealId;
use crate::util::choices::choices;

choices!(When {
    Walk = "walk", WalkOnce = "walk once", Use = "use", UseOnce = "use once", Shoot = "shoot", ShootOnce = "shoot once"
});

choices!(Does {
    Door = "door", Open = "open", Close = "close", CloseAWhile = "close a while", Lift = "lift",
    FloorToLowest = "floor to lowest", FloorToHighest = "floor to highest", FloorOverHighest = "floor over highest",
    FloorToNext = "floor to next", FloorToCeiling = "floor to ceiling", FloorUnderCeiling = "floor under ceiling",
    FloorUp24 = "floor up 24", FloorUp32 = "floor up 32", FloorUp512 = "floor up 512",
    CeilingToHighest = "ceiling to highest", CeilingToFloor = "ceiling to floor",
    Stairs8 = "stairs 8", Stairs16 = "stairs 16", Teleport = "teleport", Exit = "exit"
});

/// One of Doom's units, of which a wall has 96.
const UNIT: f64 = 1.0 / 96.0;
/// An open door still shows this much of itself.
const DOOR_LIP: f64 = 4.0 * UNIT;
const LEDGE: f64 = 8.0 * UNIT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum How {
    Walk,
    Use,
    Shoot,
}

impl When {
    pub fn how(self) -> How {
        match self {
            Self::Walk | Self::WalkOnce => How::Walk,
            Self::Use | Self::UseOnce => How::Use,
            Self::Shoot | Self::ShootOnce => How::Shoot,
        }
    }

    pub fn is_once(self) -> bool {
        matches!(self, Self::WalkOnce | Self::UseOnce | Self::ShootOnce)
    }
}

impl Does {
    /// Whether the rooms go back to where they were.
    pub fn returns(self) -> bool {
        matches!(self, Self::Door | Self::CloseAWhile | Self::Lift)
    }
}

pub type EffectId = u32;

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub does: Does,
    pub rooms: Vec<RoomId>,
    /// Of a teleporter: the place, and the heading if that changes.
    pub arrival: Option<(DVec2, Option<f64>)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Trigger {
    pub border: u32,
    /// Whether it works from the front, and from the back.
    pub from: [bool; 2],
    pub when: When,
    pub effect: EffectId,
    pub deal: DealId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Floor,
    Ceiling,
}

impl Part {
    pub fn of(self, span: &mut Span) -> &mut f64 {
        if self == Self::Floor { &mut span.floor } else { &mut span.ceiling }
    }
}

/// One room's share of an effect.
#[derive(Clone, Copy, Debug)]
pub struct Journey {
    pub room: RoomId,
    pub part: Part,
    pub to: f64,
}

#[derive(Clone, Copy)]
pub struct Neighbour {
    pub room: RoomId,
    /// It is at the back of the border between them, which is the way that a stair goes.
    pub is_behind: bool,
}

impl Effect {
    /// The rooms that it moves, even if they are where they should be already. `around` is by room.
    pub fn journeys(&self, rooms: &[Room], around: &[Vec<Neighbour>], heights: &[Span]) -> Vec<Journey> {
        let rise = match self.does {
            Does::Stairs8 => LEDGE,
            Does::Stairs16 => 2.0 * LEDGE,
            _ => {
                let journey = |&room: &RoomId| {
                    let beside = around[room as usize].iter().map(|next| heights[next.room as usize]);
                    let (part, to) = self.destination(&rooms[room as usize], heights[room as usize], beside)?;
                    Some(Journey { room, part, to })
                };
                return self.rooms.iter().filter_map(journey).collect();
            }
        };
        let mut steps: Vec<Journey> = vec![];
        let mut is_step = vec![false; rooms.len()];
        for &first in &self.rooms {
            let mut next = Some(first).filter(|_| !is_step[first as usize]);
            let mut to = heights[first as usize].floor;
            while let Some(room) = next {
                to += rise;
                is_step[room as usize] = true;
                steps.push(Journey { room, part: Part::Floor, to });
                let goes_on = |next: &&Neighbour| {
                    let is_alike = rooms[next.room as usize].floor_skin == rooms[first as usize].floor_skin;
                    next.is_behind && is_alike && !is_step[next.room as usize]
                };
                next = around[room as usize].iter().find(goes_on).map(|next| next.room);
            }
        }
        steps
    }

    fn destination(&self, room: &Room, own: Span, beside: impl Iterator<Item = Span> + Clone) -> Option<(Part, f64)> {
        let floors = beside.clone().map(|span| span.floor);
        let ceilings = beside.map(|span| span.ceiling);
        let lowest_floor = || floors.clone().fold(own.floor, f64::min);
        let lowest_ceiling = || ceilings.clone().fold(own.ceiling, f64::min);
        let floor = match self.does {
            Does::Door | Does::Open => {
                return Some((Part::Ceiling, (ceilings.reduce(f64::min)? - DOOR_LIP).max(own.floor)));
            }
            Does::Close | Does::CloseAWhile | Does::CeilingToFloor => return Some((Part::Ceiling, own.floor)),
            Does::CeilingToHighest => return Some((Part::Ceiling, ceilings.fold(own.ceiling, f64::max))),
            Does::Lift => room.lift.unwrap_or_else(lowest_floor),
            Does::FloorToLowest => lowest_floor(),
            Does::FloorToHighest => floors.reduce(f64::max)?,
            Does::FloorOverHighest => {
                floors.reduce(f64::max).map(|top| if (top - own.floor).abs() < HAIR { top } else { top + LEDGE })?
            }
            Does::FloorToNext => floors.filter(|&floor| floor > own.floor + HAIR).reduce(f64::min)?,
            Does::FloorToCeiling => lowest_ceiling(),
            Does::FloorUnderCeiling => lowest_ceiling() - LEDGE,
            Does::FloorUp24 => own.floor + 24.0 * UNIT,
            Does::FloorUp32 => own.floor + 32.0 * UNIT,
            Does::FloorUp512 => own.floor + 512.0 * UNIT,
            Does::Stairs8 | Does::Stairs16 | Does::Teleport | Does::Exit => return None,
        };
        Some((Part::Floor, floor.min(own.ceiling)))
    }
}
