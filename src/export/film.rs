//! A run of frames that are not yet drawn.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::numbers::Numbers;
use super::output::Output;
use super::sinks;
use crate::book::Naming;
use crate::book::model::Worksheet;
use crate::engine::Scene;
use crate::engine::moves::{Input, Script};
use crate::pixel::{Frame, Palette, Size};
use crate::platform::Disk;
use crate::problem::{Diagnostic, Diagnostics, Place, Result};
use crate::settings::DEFAULT_FPS;
use crate::sink::{FrameSpec, Pipeline, Shot, Shots};
use crate::util::cancel;
use crate::util::threads::cores;

/// One frame or many, ready to be drawn and written.
#[must_use = "a film does nothing until it is saved or its frames are taken"]
pub struct Film {
    pub(crate) spec: FrameSpec,
    /// None if it is not known ahead how many frames there are.
    pub(crate) numbers: Option<Numbers>,
    shots: Shots,
    /// Write a workbook as one screen, not a sheet for each frame.
    pub(crate) is_flipbook: bool,
    /// A sheet to follow the frames in a workbook, made once the last frame is drawn.
    pub(crate) pages: Option<Box<dyn FnOnce() -> Worksheet + Send>>,
    /// A note that can be given only once the last frame is drawn.
    pub(crate) final_note: Option<Box<dyn FnOnce() -> Option<String> + Send>>,
    /// The moves that were played, if the film is of a game.
    pub(crate) script: Option<Script>,
    /// Tracks the input files, which the output must not replace.
    pub(crate) disk: Arc<Disk>,
    /// Whether its job has `force` set.
    pub(crate) is_forced: bool,
    pub(crate) notes: Vec<Diagnostic>,
}

impl std::fmt::Debug for Film {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Film").field("size", &self.spec.size).finish_non_exhaustive()
    }
}

impl Film {
    /// One frame of a scene as it is. In a workbook it is the sheet `RENDER`.
    pub fn still(scene: impl Scene, size: Size) -> Self {
        let spec = FrameSpec::new(size, scene.palette(), Naming::Single);
        Self::of_states(spec, Numbers::all(1, 1), DEFAULT_FPS, move |_| scene.clone())
    }

    /// `frames` frames (at least one), shown ten a second, with one step between each and the next.
    pub fn sequence(mut scene: impl Scene, size: Size, frames: u32) -> Self {
        let spec = FrameSpec::new(size, scene.palette(), Naming::Frames);
        Self::of_states(spec, Numbers::all(1, frames.max(1).into()), DEFAULT_FPS, move |number| {
            if number > 1 {
                scene.step(Input::default());
            }
            scene.clone()
        })
    }

    pub(crate) fn made_by(self, script: Script) -> Self {
        Self { script: Some(script), ..self }
    }

    /// The size of every frame.
    pub fn size(&self) -> Size {
        self.spec.size
    }

    /// The colours that the frames' numbers stand for.
    pub fn palette(&self) -> &Palette {
        &self.spec.palette
    }

    /// The notes and warnings from reading its job's input.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// Draws the frames one at a time, on this thread.
    pub fn frames(mut self) -> impl Iterator<Item = Frame> {
        std::iter::from_fn(move || self.frame_after(0))
    }

    /// If there is no frame, the error is reported at `input`.
    pub(crate) fn first_frame(mut self, input: &Place) -> Result<(Frame, Palette)> {
        let frame = self.frame_after(0).ok_or_else(|| input.damaged("there is no picture in it"))?;
        Ok((frame, self.spec.palette))
    }

    /// Skips `skipped` frames without drawing them, and draws the next.
    pub(crate) fn frame_after(&mut self, skipped: usize) -> Option<Frame> {
        cancel::check();
        let shot = self.shots.nth(skipped)?;
        let mut frame = Frame::new(self.spec.size);
        (shot.draw)(&mut frame);
        Some(frame)
    }

    /// Writes the frames to a `.xlsx`, `.png`, `.gif` or `.mp4` file, or to the terminal for `-`. With `{n}` in the
    /// name, each frame gets a file of its own. An MP4 needs the program `ffmpeg`.
    ///
    /// Fails, and leaves the file as it was, if it cannot be written or is not as sheetcast wrote it.
    pub fn save(self, path: impl AsRef<Path>) -> Result<()> {
        let output = Output::file(path.as_ref(), self.disk.clone())?;
        self.write_quietly(output)
    }

    /// Adds the frames to an existing xlsx or xlsm workbook, in place of those from an earlier call.
    ///
    /// Fails, and leaves the workbook as it was, if a sheet that someone else made or changed is in the way.
    pub fn save_into(self, workbook: impl AsRef<Path>) -> Result<()> {
        self.write_quietly(Output::into_file(workbook.as_ref()))
    }

    /// Writes the frames to `out` as one file of a `format`: `xlsx`, `png` or `gif`.
    ///
    /// After a failure, `out` may hold the start of a file.
    pub fn write_to(self, out: impl Write + Send, format: &str) -> Result<()> {
        self.write_quietly(Output::stream(out, format)?)
    }

    /// As [`save_into`](Self::save_into), for a workbook in memory. The result goes to `out`.
    pub fn write_into(self, workbook: impl Into<Vec<u8>>, out: impl Write + Send) -> Result<()> {
        self.write_quietly(Output::into_stream(workbook.into(), out))
    }

    /// `state` gives the scene for each number, and is asked for them in order.
    pub(crate) fn of_states<S: Scene>(
        spec: FrameSpec,
        numbers: Numbers,
        fps: f64,
        mut state: impl FnMut(u64) -> S + Send + 'static,
    ) -> Self {
        let shots = numbers.labels(fps).map(move |label| {
            let scene = state(label.number);
            Shot { label, draw: Box::new(move |frame| scene.draw(frame)) }
        });
        Self::of_shots(spec, Some(numbers), shots)
    }

    pub(crate) fn of_shots(
        spec: FrameSpec,
        numbers: Option<Numbers>,
        shots: impl Iterator<Item = Shot> + Send + 'static,
    ) -> Self {
        Self {
            spec,
            numbers,
            shots: Box::new(shots),
            is_flipbook: false,
            pages: None,
            final_note: None,
            script: None,
            disk: Arc::default(),
            is_forced: false,
            notes: vec![],
        }
    }

    pub(crate) fn write(
        self,
        output: &Output<'_>,
        diagnostics: &mut Diagnostics,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<()> {
        let Self { spec, numbers, shots, is_flipbook, pages, final_note, .. } = self;
        let size = spec.size;
        let colours = spec.palette.colours().len();
        let mut sink = sinks::start(output, spec, numbers, is_flipbook, diagnostics)?;
        sink.write(Pipeline { shots, size, colours, count: numbers.map(Numbers::count), threads: cores(), progress })?;
        if let Some(note) = final_note.and_then(|make_note| make_note()) {
            diagnostics.note(note);
        }
        sink.finish(pages.map(|make| make()), diagnostics)
    }

    fn write_quietly(self, mut output: Output<'_>) -> Result<()> {
        output.force = self.is_forced;
        self.write(&output, &mut Diagnostics::default(), &|_| {})
    }
}
