//! Reading a level's heights: the `ROOMS` sheet, a map's sheet of heights, and the sides of segments.

mod builder;
mod cells;
mod enclosure;
mod flat;
mod lines;
mod rooms;
mod sheet;

pub use cells::{Cell, of_cells};
pub use flat::add_flat_terrain;
pub use lines::{Arrival, BorderRow, Passage, of_lines};
pub use rooms::Rooms;
pub use sheet::map_of_heights;
