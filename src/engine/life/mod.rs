//! The Game of Life, and other automata on a grid of squares.

pub mod automata;
pub mod colours;
mod course;
mod live;
mod painter;
mod simulation;
pub mod spelling;
mod surface;
pub mod universe;
mod window;

pub use course::Course;
pub use live::LiveLife;
pub use painter::Painter;
pub use simulation::Life;
pub use surface::{Edge, Join, Surface};
pub use window::Window;
