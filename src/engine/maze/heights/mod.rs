//! Levels with heights: rooms, the borders between them, and what moves them. Heights are in wall heights.
//!
//! A grid and a segment table both become a [`Terrain`]. The level also keeps its flat walls, for the automap and for
//! the rules that assume a flat floor.

mod border;
mod effect;
mod machinery;
mod room;
mod terrain;

pub use border::{Anchor, Barrier, Border, Face, Side, facing};
pub use effect::{Action, Activation, Effect, EffectId, Part, PlaneMove, Trigger, When};
pub use machinery::{Machinery, Rider};
pub use room::{MAX_STEP_HEIGHT, OUTSIDE, Room, RoomId, Span, UNDER_CEILING, USUAL_EYE};
pub use terrain::{FOOTPRINT, Layout, RAY_OFFSET, Terrain};
