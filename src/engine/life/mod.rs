//! The Game of Life, and other automata on a grid of squares.

pub mod automata;
mod colony;
pub mod colours;
mod course;
mod live;
mod painter;
pub mod spelling;
mod surface;
pub mod universe;
mod window;

pub use colony::Life;
pub use course::Course;
pub use live::LiveLife;
pub use painter::Painter;
pub use surface::{Edge, Join, Surface};
pub use window::Window;
