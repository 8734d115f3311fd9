//! The Game of Life, and other automata on a grid of squares.

pub mod automata;
pub mod colours;
mod cycle;
mod live;
mod painter;
mod simulation;
pub mod spelling;
mod surface;
pub mod universe;
mod window;

pub use cycle::CycleDetector;
pub use live::LiveLife;
pub use painter::Painter;
pub use simulation::Life;
pub use surface::{Edge, Join, Surface};
pub use window::Window;
