//! The effects of switches and trigger lines. The kinds and their distances are Doom's.

use glam::DVec2;

use super::room::{HEIGHT_EPSILON, Room, RoomId, Span};
use crate::engine::game::story::InteractionId;
use crate::util::choices::choices;

choices!(When {
    Walk = "walk", WalkOnce = "walk once", Use = "use", UseOnce = "use once", Shoot = "shoot", ShootOnce = "shoot once",
    Automatic = "automatic"
});

choices!(Action {
    Door = "door", Open = "open", Close = "close", CloseAWhile = "close a while", Lift = "lift",
    FloorToLowest = "floor to lowest", FloorToHighest = "floor to highest", FloorOverHighest = "floor over highest",
    FloorToNext = "floor to next", FloorToCeiling = "floor to ceiling", FloorUnderCeiling = "floor under ceiling",
    FloorUp24 = "floor up 24", FloorUp32 = "floor up 32", FloorUp512 = "floor up 512",
    CeilingToHighest = "ceiling to highest", CeilingToFloor = "ceiling to floor",
    Stairs8 = "stairs 8", Stairs16 = "stairs 16", Teleport = "teleport", Exit = "exit"
});

/// One Doom map unit. A wall is 96 high.
const UNIT: f64 = 1.0 / 96.0;
/// The part of an open door that stays visible.
const DOOR_LIP: f64 = 4.0 * UNIT;
const LEDGE: f64 = 8.0 * UNIT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    Walk,
    Use,
    Shoot,
    /// As soon as its needs are met.
    Automatic,
}

impl When {
    pub fn how(self) -> Activation {
        match self {
            Self::Walk | Self::WalkOnce => Activation::Walk,
            Self::Use | Self::UseOnce => Activation::Use,
            Self::Shoot | Self::ShootOnce => Activation::Shoot,
            Self::Automatic => Activation::Automatic,
        }
    }

    pub fn is_once(self) -> bool {
        matches!(self, Self::WalkOnce | Self::UseOnce | Self::ShootOnce | Self::Automatic)
    }
}

impl Action {
    /// Whether the rooms go back to where they were.
    pub fn returns(self) -> bool {
        matches!(self, Self::Door | Self::CloseAWhile | Self::Lift)
    }
}

pub type EffectId = u32;

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub does: Action,
    pub rooms: Vec<RoomId>,
    /// A teleporter's destination, and the new heading if it sets one.
    pub arrival: Option<(DVec2, Option<f64>)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Trigger {
    pub border: u32,
    /// Whether it works from the front, and from the back.
    pub from: [bool; 2],
    pub when: When,
    pub effect: EffectId,
    pub interaction: InteractionId,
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

/// The movement of one room's floor or ceiling.
#[derive(Clone, Copy, Debug)]
pub struct PlaneMove {
    pub room: RoomId,
    pub part: Part,
    pub to: f64,
}

#[derive(Clone, Copy)]
pub struct Neighbour {
    pub room: RoomId,
    /// Whether the neighbour is on the back of the shared border. Stairs build in that direction.
    pub is_behind: bool,
}

impl Effect {
    /// The effect's moves, including any already at their target. `around` lists each room's neighbours.
    pub fn plane_moves(&self, rooms: &[Room], around: &[Vec<Neighbour>], heights: &[Span]) -> Vec<PlaneMove> {
        let rise = match self.does {
            Action::Stairs8 => LEDGE,
            Action::Stairs16 => 2.0 * LEDGE,
            _ => {
                let plane_move = |&room: &RoomId| {
                    let beside = around[room as usize].iter().map(|next| heights[next.room as usize]);
                    let (part, to) = self.destination(&rooms[room as usize], heights[room as usize], beside)?;
                    Some(PlaneMove { room, part, to })
                };
                return self.rooms.iter().filter_map(plane_move).collect();
            }
        };
        let mut steps: Vec<PlaneMove> = vec![];
        let mut is_step = vec![false; rooms.len()];
        for &first in &self.rooms {
            let mut next = Some(first).filter(|_| !is_step[first as usize]);
            let mut to = heights[first as usize].floor;
            while let Some(room) = next {
                to += rise;
                is_step[room as usize] = true;
                steps.push(PlaneMove { room, part: Part::Floor, to });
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
            Action::Door | Action::Open => {
                return Some((Part::Ceiling, (ceilings.reduce(f64::min)? - DOOR_LIP).max(own.floor)));
            }
            Action::Close | Action::CloseAWhile | Action::CeilingToFloor => return Some((Part::Ceiling, own.floor)),
            Action::CeilingToHighest => return Some((Part::Ceiling, ceilings.fold(own.ceiling, f64::max))),
            Action::Lift => room.lift.unwrap_or_else(lowest_floor),
            Action::FloorToLowest => lowest_floor(),
            Action::FloorToHighest => floors.reduce(f64::max)?,
            Action::FloorOverHighest => floors
                .reduce(f64::max)
                .map(|top| if (top - own.floor).abs() < HEIGHT_EPSILON { top } else { top + LEDGE })?,
            Action::FloorToNext => floors.filter(|&floor| floor > own.floor + HEIGHT_EPSILON).reduce(f64::min)?,
            Action::FloorToCeiling => lowest_ceiling(),
            Action::FloorUnderCeiling => lowest_ceiling() - LEDGE,
            Action::FloorUp24 => own.floor + 24.0 * UNIT,
            Action::FloorUp32 => own.floor + 32.0 * UNIT,
            Action::FloorUp512 => own.floor + 512.0 * UNIT,
            Action::Stairs8 | Action::Stairs16 | Action::Teleport | Action::Exit => return None,
        };
        Some((Part::Floor, floor.min(own.ceiling)))
    }
}
