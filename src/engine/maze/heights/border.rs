//! A boundary line in a level with heights, like Doom's linedef: a wall, a step, a door or a window.

use glam::DVec2;

use super::room::{RoomId, Span};
use crate::engine::maze::geometry::segments::Segment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    /// Only the rooms' heights can block movement.
    Open,
    /// Blocks movement, but not sight or shots.
    Fence,
    /// A sliding door, by its number in the level.
    Door(u32),
    Wall,
}

/// The height that a texture's edge is pegged to. "Near" is the viewer's room.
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
    /// An index into the textures.
    pub skin: u16,
    pub anchor: Anchor,
}

#[derive(Clone, Copy, Debug)]
pub struct Side {
    /// None for a free-standing border, which takes whatever room surrounds it.
    pub room: Option<RoomId>,
    /// Textures above, below and in the opening. The middle one is see-through unless the border is a wall or door.
    pub upper: Face,
    pub lower: Face,
    pub middle: Option<Face>,
    /// Texture offsets, horizontal from the left end and vertical from the anchor.
    pub across: f64,
    pub down: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Border {
    /// Front and back. The front is on the right, looking along the segment from its first end.
    pub sides: [Side; 2],
    pub barrier: Barrier,
    /// The opening is at most this high, however high the rooms are.
    pub headroom: f64,
}

/// The side of a segment that a ray hits: 0 for the front, 1 for the back.
#[inline(always)]
pub fn facing(segment: &Segment, ray: DVec2) -> usize {
    usize::from(ray.perp_dot(segment.b - segment.a) <= 0.0)
}

impl Border {
    /// The vertical gap between the border's rooms. Unbounded if it has none.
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
