//! Levels with heights: rooms, the borders between them, and what moves them. Heights are in wall heights.
//!
//! A grid and a segment table come to the same [`Terrain`]. The level keeps its flat walls beside that, for its plan and
//! for the rules that keep level floors.

mod border;
mod effect;
mod machinery;
mod room;
mod terrain;

pub use border::{Anchor, Barrier, Border, Face, Side, facing};
pub use effect::{Action, Activation, Effect, EffectId, PlaneMove, Trigger, When};
pub use machinery::{Machinery, Rider};
pub use room::{OUTSIDE, Room, RoomId, Span, USUAL_EYE};
pub use terrain::{FOOTPRINT, Layout, RAY_OFFSET, Terrain};
