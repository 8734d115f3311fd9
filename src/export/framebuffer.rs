//! Frames that a program already has.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::film::Film;
use super::numbers::labels;
use super::output::Output;
use super::sinks;
use crate::book::Naming;
use crate::pixel::{Frame, Palette, Size};
use crate::problem::{Diagnostics, Problem, Result};
use crate::settings::{self, DEFAULT_FPS, Settings};
use crate::sink::{FrameSpec, Label, Pipeline, Shot, Sink};
use crate::util::threads::cores;

/// Pushed frames are batched up to this many cells or frames: enough to keep every core busy.
const MAX_PENDING_CELLS: usize = 1 << 21;
const MAX_PENDING_FRAMES: usize = 512;

/// What all of a program's frames have in common, and how they are to be written.
///
/// ```
/// use sheetcast::{Frame, Framebuffer, Palette, Size};
///
/// let size = Size::new(2, 2)?;
/// let mut workbook = Vec::new();
/// let mut writer = Framebuffer::new(size, Palette::nes()).writer(&mut workbook, "xlsx")?;
/// writer.push(&Frame::from_numbers(size, [1, 2, 3, 4])?)?;
/// writer.finish()?;
/// assert!(workbook.starts_with(b"PK"));
/// # Ok::<(), sheetcast::Problem>(())
/// ```
#[derive(Clone)]
#[must_use = "a framebuffer writes nothing until it is given frames"]
pub struct Framebuffer {
    spec: FrameSpec,
    fps: f64,
    is_flipbook: bool,
}

/// Parses a value as the setting `name`, so that the command's bounds apply.
fn checked(name: &str, value: impl ToString) -> Result<Settings> {
    let mut settings = Settings::default();
    settings.set(settings::find(name).expect("it is in the table"), &value.to_string(), None)?;
    Ok(settings)
}

impl std::fmt::Debug for Framebuffer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Framebuffer").field("size", &self.spec.size).field("fps", &self.fps).finish_non_exhaustive()
    }
}

impl Framebuffer {
    /// Frames are numbered from 1, shown ten a second, and put on the sheets `Frame 1`, `Frame 2` and so on.
    pub fn new(size: Size, palette: Palette) -> Self {
        Self { spec: FrameSpec::new(size, palette, Naming::Frames), fps: DEFAULT_FPS, is_flipbook: false }
    }

    /// Names each frame's sheet, by the frame's number. Writing fails at a name that is used twice, or that Excel
    /// would not take. A flipbook has sheets of its own, and does not use these.
    pub fn sheet_names(mut self, name: impl Fn(u64) -> String + Send + Sync + 'static) -> Self {
        self.spec.own_names = Some(Arc::new(name));
        self
    }

    /// Frames a second, in a GIF or a flipbook. A GIF plays no faster than 50.
    ///
    /// Fails unless it is from 0.01 to 1000.
    pub fn fps(self, fps: f64) -> Result<Self> {
        Ok(Self { fps: checked("fps", fps)?.fps(), ..self })
    }

    /// Pixels for each cell, in a PNG or a GIF. Fails unless it is from 1 to 4096.
    pub fn scale(mut self, scale: usize) -> Result<Self> {
        self.spec.scale = checked("scale", scale)?.scale;
        Ok(self)
    }

    /// Whether a workbook gets one screen and a `Frame` cell, in place of a sheet for each frame.
    pub fn flipbook(self, is_flipbook: bool) -> Self {
        Self { is_flipbook, ..self }
    }

    /// A film of these frames. They are taken as they are written, so only a few are ever in memory.
    pub fn film(self, frames: impl IntoIterator<Item = Frame, IntoIter: Send + 'static>) -> Film {
        let shots = labels(1.., 1000.0 / self.fps).zip(frames).map(|(label, frame)| Shot::of_frame(label, frame));
        let mut film = Film::of_shots(self.spec, None, shots);
        film.is_flipbook = self.is_flipbook;
        film
    }

    /// Starts one file of a `format` on `out`: `xlsx`, `png` or `gif`.
    pub fn writer<'a>(self, out: impl Write + Send + 'a, format: &str) -> Result<FrameWriter<'a>> {
        self.start(Output::stream(out, format)?)
    }

    /// Starts on a copy of an xlsx or xlsm `workbook`, which goes to `out` with the frames added, in place of those
    /// from an earlier call.
    pub fn writer_into<'a>(self, workbook: impl Into<Vec<u8>>, out: impl Write + Send + 'a) -> Result<FrameWriter<'a>> {
        self.start(Output::into_stream(workbook.into(), out))
    }

    /// Starts a file as [`Film::save`] would write it. It replaces nothing until the writer is finished, but with
    /// `{n}` in the name each frame's file appears as it is written.
    pub fn create(self, path: impl AsRef<Path>) -> Result<FrameWriter<'static>> {
        self.start(Output::file(path.as_ref(), Arc::default())?)
    }

    fn start(self, output: Output<'_>) -> Result<FrameWriter<'_>> {
        let size = self.spec.size;
        let colours = self.spec.palette.colours().len();
        let sink = sinks::start(&output, self.spec, None, self.is_flipbook, &mut Diagnostics::default())?;
        let labels = Box::new(labels(1.., 1000.0 / self.fps));
        Ok(FrameWriter { sink: Ok(sink), size, colours, labels, pending: vec![], is_empty: true })
    }
}

/// Takes frames one at a time. They are encoded in batches, on every core.
#[must_use = "the file is not whole until the writer is finished"]
pub struct FrameWriter<'a> {
    /// Holds the error once a write has failed.
    sink: Result<Box<dyn Sink + 'a>>,
    size: Size,
    colours: usize,
    labels: Box<dyn Iterator<Item = Label> + Send>,
    pending: Vec<Shot>,
    is_empty: bool,
}

impl std::fmt::Debug for FrameWriter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FrameWriter").field("size", &self.size).finish_non_exhaustive()
    }
}

impl FrameWriter<'_> {
    /// Adds a frame.
    ///
    /// Fails for a frame of the wrong size, which is left out. A failure to write may show some frames late, and
    /// every later call then fails too.
    pub fn push(&mut self, frame: &Frame) -> Result<()> {
        self.sink.as_ref().map_err(Problem::clone)?;
        if frame.size() != self.size {
            let cause = format!("this frame is {}, and should be {}", frame.size(), self.size);
            return Err(Problem::call(cause, "give every frame the same size"));
        }
        self.pending.extend(self.labels.next().map(|label| Shot::of_frame(label, frame.clone())));
        self.is_empty = false;
        if self.pending.len() >= MAX_PENDING_FRAMES || self.pending.len() * self.size.cells() >= MAX_PENDING_CELLS {
            self.write_pending()?;
        }
        Ok(())
    }

    /// Ends the file. Fails if no frame was pushed.
    pub fn finish(mut self) -> Result<()> {
        if self.is_empty {
            return Err(Problem::call("there are no frames", "push at least one"));
        }
        if !self.pending.is_empty() {
            self.write_pending()?;
        }
        self.sink?.finish(None, &mut Diagnostics::default())
    }

    fn write_pending(&mut self) -> Result<()> {
        let sink = self.sink.as_mut().map_err(|problem| problem.clone())?;
        let count = Some(self.pending.len() as u64);
        let shots = Box::new(std::mem::take(&mut self.pending).into_iter());
        let written = sink.write(Pipeline {
            shots,
            size: self.size,
            colours: self.colours,
            count,
            threads: cores(),
            progress: &|_| {},
        });
        written.inspect_err(|problem| self.sink = Err(problem.clone()))
    }
}
