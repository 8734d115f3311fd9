//! A line on the plan of a level with heights: a wall, a step, a door or a window.

use glam::DVec2;

use super::room::{RoomId, Span};
use crate::engine::maze::geometry::segments::Segment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    /// Only the rooms' heights can stop someone.
    Open,
    /// It blocks the way, but not the view or a shot.
    Fence,
    /// It slides aside, as the level's door of this number does.
    Door(u32),
    Wall,
}

/// The height that an edge of a texture stays at. Near is the room that it is seen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Zero,
    NearFloor,
    NearCeiling,
    FarFloor,
    FarCeiling,
    OpeningBottom,
    OpeningTop,
}

#[derive(Clone, Copy, Debug)]
pub struct Face {
    /// A place in the list of textures.
    pub skin: u16,
    pub anchor: Anchor,
}

#[derive(Clone, Copy, Debug)]
pub struct Side {
    /// None for a border that stands free, in whatever room is round it.
    pub room: Option<RoomId>,
    /// Above the opening, below it, and in it. Only in an opening that is no wall or door can a texture be seen through.
    pub upper: Face,
    pub lower: Face,
    pub middle: Option<Face>,
    /// How far into its textures the left end is, and the anchor.
    pub across: f64,
    pub down: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Border {
    /// The front, which is on the right going from a segment's first end, and the back.
    pub sides: [Side; 2],
    pub barrier: Barrier,
    /// The opening is at most this high, however high the rooms are.
    pub headroom: f64,
}

/// Which side of a segment a ray comes to.
#[inline(always)]
pub fn facing(segment: &Segment, ray: DVec2) -> usize {
    usize::from(ray.perp_dot(segment.b - segment.a) <= 0.0)
}

impl Border {
    /// What is clear between its rooms, if it has rooms.
    #[inline(always)]
    pub fn opening(&self, heights: &[Span]) -> Span {
        let [front, back] =
            self.sides.each_ref().map(|side| side.room.map_or(Span::ALL, |room| heights[room as usize]));
        let span = front.within(back);
        if span.floor.is_finite() {
            Span { ceiling: span.ceiling.min(span.floor + self.headroom), ..span }
        } else {
            span
        }
    }

    pub fn rooms(&self) -> impl Iterator<Item = RoomId> {
        self.sides.iter().filter_map(|side| side.room)
    }
}

impl Anchor {
    #[inline(always)]
    pub fn height(self, near: Span, far: Span, opening: Span) -> f64 {
        match self {
            Self::Zero => 0.0,
            Self::NearFloor => near.floor,
            Self::NearCeiling => near.ceiling,
            Self::FarFloor => far.floor,
            Self::FarCeiling => far.ceiling,
            Self::OpeningBottom => opening.floor,
            Self::OpeningTop => opening.ceiling,
        }
    }
}
