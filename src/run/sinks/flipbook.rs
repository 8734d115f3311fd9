//! One screen and the frames as text, in place of a sheet for each.

use crate::formulas::{self, flipbook};
use crate::problem::{Findings, Place, Result};
use crate::run::numbers::Numbers;
use crate::run::output::{Output, Writer};
use crate::sink::xlsx::ordinary::Pages;
use crate::sink::{FrameSpec, Pipeline, Sink};

pub struct Flipbook<'a> {
    spec: FrameSpec,
    writer: Writer<'a>,
    place: Place,
    /// The first frame's number, and the step to each next.
    numbering: (u64, u64),
    frames: Vec<String>,
    duration_ms: f64,
}

impl<'a> Flipbook<'a> {
    pub fn new(output: &Output<'a>, spec: FrameSpec, numbers: Option<Numbers>) -> Result<Self> {
        formulas::check_flipbook(spec.size, numbers.map_or(1, Numbers::count), &output.place())?;
        let writer = output.workbook(spec.naming.command(), &spec.palette)?;
        let numbering = numbers.map_or((1, 1), |numbers| (numbers.first, numbers.step));
        Ok(Self { spec, writer, place: output.place(), numbering, frames: vec![], duration_ms: 0.0 })
    }
}

impl Sink for Flipbook<'_> {
    fn write(&mut self, frames: Pipeline<'_>) -> Result<()> {
        frames.run(
            |frame, label, _| Ok((flipbook::spelt(frame), label)),
            |_, batch| {
                for (frame, label) in batch {
                    self.frames.push(frame);
                    self.duration_ms = label.start_ms + label.delay_ms;
                }
                formulas::check_flipbook(self.spec.size, self.frames.len() as u64, &self.place)
            },
        )
    }

    fn finish(self: Box<Self>, pages: Option<Pages>, findings: &mut Findings) -> Result<()> {
        let Self { spec, mut writer, numbering, frames, duration_ms, .. } = *self;
        let fps = 1000.0 * frames.len() as f64 / duration_ms.max(1.0);
        writer.write_pages(Box::new(move |workbook| {
            flipbook::write(workbook, frames, &spec, numbering, fps)?;
            pages.map_or(Ok(()), |pages| pages(workbook))
        }))?;
        writer.finish(findings)?.commit()
    }
}
