//! Frame outputs. Each sink has an encoder, which many threads share, and a writer, which runs in order.

pub mod ansi;
mod deflate;
mod format;
mod gif;
mod pipeline;
pub mod png;
pub mod rle;
pub mod signature;
pub mod spec;
pub mod xlsx;

pub use format::{FileEncoder, ImageFormat, Sink};
pub use pipeline::{Pipeline, Shot, Shots};
pub use spec::{FrameSpec, Label};

/// Every kind of image that we write.
pub const IMAGE_FORMATS: &[ImageFormat] = &[png::FORMAT, gif::FORMAT];
