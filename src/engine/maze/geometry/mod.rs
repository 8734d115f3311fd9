//! Walls: casting rays at them, and walking among them. All lengths are in cells; for segments, one wall height.

mod doors;
pub mod grid;
mod ray;
mod sectors;
pub mod segments;
mod walls;

pub use doors::{DoorTiming, Doors};
pub use ray::{Pose, direction, heading_of};
pub use sectors::clip;
pub use walls::Walls;
