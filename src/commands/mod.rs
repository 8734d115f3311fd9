//! One call of the command, for the command line and for programs alike.

mod call;
pub(crate) mod check;
mod grid_map;
pub(crate) mod idle;
pub(crate) mod loading;
mod making;
pub(crate) mod mystery;
pub(crate) mod recording;
mod running;
mod session;
pub(crate) mod textures;
mod workload;

pub use call::Job;
pub use grid_map::GridMap;
#[cfg(feature = "cli")]
pub(crate) use loading::is_result;
pub(crate) use running::Progress;
pub use session::Session;
