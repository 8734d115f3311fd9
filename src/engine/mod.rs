//! The engine steps and draws. It is given checked values, and knows no workbook, no setting and no file.

pub mod calc;
pub mod game;
pub mod hud;
pub mod life;
pub mod live;
pub mod matching;
pub mod maze;
pub mod moves;
mod plan;
pub mod playback;
mod scene;
pub mod tiles;
pub mod turns;

pub use scene::{Game, Scene, Spot, Tour, TourEnd, frame_of};
