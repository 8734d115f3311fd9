//! Mazes that are drawn with cell borders. Each border is a thin wall, and a cell is the unit, as in a grid.

mod find;
mod read;

pub use find::mazes;
pub use read::read;
