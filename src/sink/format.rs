//! The interface of an output format.

use super::pipeline::Pipeline;
use super::spec::{FrameSpec, Label};
use crate::book::model::Worksheet;
use crate::pixel::Frame;
use crate::problem::{Diagnostics, Place, Result};
use crate::vfs::Target;

/// An open output. Dropping it unfinished leaves no partial file.
pub trait Sink: Send {
    /// Writes some frames, after any that came before.
    fn write(&mut self, frames: Pipeline<'_>) -> Result<()>;

    /// `pages` are ordinary sheets to follow the frames, in an output that can hold them.
    fn finish(self: Box<Self>, pages: Option<Worksheet>, diagnostics: &mut Diagnostics) -> Result<()>;
}

/// Encodes one frame as a whole file, on any thread.
pub type FileEncoder = Box<dyn Fn(&Frame, Label) -> Result<Vec<u8>> + Send + Sync>;

pub struct ImageFormat {
    /// In lower case. Also the format's name.
    pub extension: &'static str,
    pub still: fn(&FrameSpec, &Place) -> Result<FileEncoder>,
    /// None if a file holds only one frame.
    pub animation: Option<Animation>,
}

pub struct Animation {
    pub max_fps: f64,
    pub start: StartAnimation,
}

type StartAnimation = for<'a> fn(&FrameSpec, Box<dyn Target + 'a>, &Place) -> Result<Box<dyn Sink + 'a>>;
