//! One screen and the frames as text, in place of a sheet for each.

use crate::book::model::Worksheet;
use crate::export::numbers::Numbers;
use crate::export::output::{Output, Writer};
use crate::formulas::{self, clock, flipbook};
use crate::problem::{Diagnostics, Place, Result};
use crate::sink::{FrameSpec, Pipeline, Sink};

pub struct Flipbook<'a> {
    spec: FrameSpec,
    writer: Writer<'a>,
    place: Place,
    /// The first frame's number, and the step to each next.
    numbering: (u64, u64),
    frames: Vec<String>,
    delays_ms: Vec<f64>,
}

impl<'a> Flipbook<'a> {
    pub fn new(output: &Output<'a>, spec: FrameSpec, numbers: Option<Numbers>) -> Result<Self> {
        formulas::check_flipbook(spec.size, numbers.map_or(1, Numbers::count), &output.place())?;
        let writer = output.workbook(spec.naming.command(), &spec.palette)?;
        let numbering = numbers.map_or((1, 1), |numbers| (numbers.first, numbers.step));
        Ok(Self { spec, writer, place: output.place(), numbering, frames: vec![], delays_ms: vec![] })
    }
}

impl Sink for Flipbook<'_> {
    fn write(&mut self, frames: Pipeline<'_>) -> Result<()> {
        frames.run(
            |frame, label, _| Ok((flipbook::spelt(frame.pixels()), label)),
            |_, batch| {
                for (frame, label) in batch {
                    self.frames.push(frame);
                    self.delays_ms.push(label.delay_ms);
                }
                formulas::check_flipbook(self.spec.size, self.frames.len() as u64, &self.place)
            },
        )
    }

    fn finish(self: Box<Self>, extra_sheet: Option<Worksheet>, diagnostics: &mut Diagnostics) -> Result<()> {
        let Self { spec, mut writer, numbering, frames, delays_ms, .. } = *self;
        if !clock::plays_with_f9_held(spec.size) {
            let size = spec.size;
            let note = format!("at {size}, this plays by tapping F9; with no more cells than 96x64, it can be held");
            diagnostics.note(note);
        }
        let mut workbook = flipbook::workbook(frames, &spec, numbering, &delays_ms);
        workbook.sheets.extend(extra_sheet);
        writer.write_sheets(workbook)?;
        writer.finish(diagnostics)?.commit()
    }
}
