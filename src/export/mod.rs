//! Running frames into an output.

mod film;
mod framebuffer;
pub(crate) mod gallery;
mod numbers;
mod output;
pub mod population;
mod sinks;

pub use film::Film;
pub use framebuffer::{FrameWriter, Framebuffer};
pub(crate) use numbers::Numbers;
pub(crate) use output::{Medium, Output};
