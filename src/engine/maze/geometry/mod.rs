//! Ray casting and collision. Lengths are in cells; on a segment map, a cell is one wall height.

mod bounds;
pub mod bsp;
mod doors;
pub mod grid;
mod ray;
pub mod segments;
mod spatial_grid;
mod walls;

pub use bounds::Bounds;
pub use doors::{DoorTiming, Doors};
pub use ray::{NORTH_SOUTH_SHADE, Pose, direction, heading_of, way_of};
pub use spatial_grid::Edge;
pub use walls::{OPEN_EDGE_WORTH, Walls};
