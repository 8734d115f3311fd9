//! Choosing the sink for an output.

mod file_per_frame;
mod flipbook;
mod workbook;

use super::numbers::Numbers;
use super::output::{Medium, Output};
use crate::platform::{Mp4Sink, TerminalSink};
use crate::problem::{Diagnostics, Problem, Result};
use crate::sink::{FrameSpec, Sink};
use file_per_frame::FilePerFrame;
use flipbook::Flipbook;
use workbook::SheetPerFrame;

/// `numbers` lists all the frames, if known, so that an impossible run fails before it starts.
pub fn start<'a>(
    output: &Output<'a>,
    spec: FrameSpec,
    numbers: Option<Numbers>,
    is_flipbook: bool,
    diagnostics: &mut Diagnostics,
) -> Result<Box<dyn Sink + 'a>> {
    Ok(match output.medium {
        Medium::Workbook if output.is_numbered() => {
            Box::new(FilePerFrame::new(output, workbook::file_encoder(spec)?, numbers)?)
        }
        Medium::Workbook if is_flipbook => Box::new(Flipbook::new(output, spec, numbers)?),
        Medium::Workbook => Box::new(SheetPerFrame::new(output, spec, numbers, diagnostics)?),
        Medium::Image(format) => match &format.animation {
            Some(animation) if !output.is_numbered() => (animation.start)(&spec, output.create()?, &output.place())?,
            _ => Box::new(FilePerFrame::new(output, (format.still)(&spec, &output.place())?, numbers)?),
        },
        Medium::Mp4 if output.is_numbered() => {
            return Err(Problem::call("an MP4 holds all the frames", "leave {n} out of its name, or write PNGs"));
        }
        Medium::Mp4 => Box::new(Mp4Sink::new(spec, output.create()?, output.place())?),
        Medium::Terminal => Box::new(TerminalSink::new(&spec.palette)),
        Medium::Rle => {
            return Err(Problem::call("only a Life board can be written as RLE", "write a workbook or an image"));
        }
    })
}
