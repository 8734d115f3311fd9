//! One call of the command, for the command line and for programs alike.

pub(crate) mod check;
pub(crate) mod class;
mod colouring;
mod escape;
mod grid_map;
mod job;
pub(crate) mod loading;
mod making;
pub(crate) mod mystery;
mod pictures;
mod questions;
pub(crate) mod recording;
mod running;
mod session;
pub(crate) mod textures;
pub(crate) mod unused_flags;
mod workload;

pub use grid_map::GridMap;
pub use job::Job;
#[cfg(feature = "cli")]
pub(crate) use loading::{LoadedInput, is_result};
pub use pictures::Clip;
#[cfg(feature = "page")]
pub(crate) use running::Progress;
pub use session::Session;
