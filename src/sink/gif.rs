//! Frames as a looping GIF.

use std::io::Write;

use super::format::{Animation, FileEncoder, ImageFormat, Sink};
use super::lzw;
use super::pipeline::Pipeline;
use super::spec::{FrameSpec, Label, cannot_encode};
use super::xlsx::ordinary::Pages;
use crate::files::Target;
use crate::pixel::Frame;
use crate::problem::{Findings, Place, Result};

/// Browsers slow anything faster down to ten.
const MOST_FPS: f64 = 50.0;

pub const FORMAT: ImageFormat =
    ImageFormat { extension: "gif", still, animation: Some(Animation { most_fps: MOST_FPS, start }) };

fn still(spec: &FrameSpec, place: &Place) -> Result<FileEncoder> {
    let encoder = GifEncoder::new(spec, place)?;
    let place = place.clone();
    Ok(Box::new(move |frame, label| {
        let mut writer = encoder.writer(vec![], &place)?;
        writer.write(&[encoder.encode(frame, label)])?;
        writer.finish()
    }))
}

fn start<'a>(spec: &FrameSpec, file: Box<dyn Target + 'a>, place: &Place) -> Result<Box<dyn Sink + 'a>> {
    let encoder = GifEncoder::new(spec, place)?;
    Ok(Box::new(GifSink { writer: encoder.writer(file, place)?, encoder }))
}

struct GifSink<'a> {
    encoder: GifEncoder,
    writer: GifWriter<Box<dyn Target + 'a>>,
}

impl Sink for GifSink<'_> {
    fn write(&mut self, frames: Pipeline<'_>) -> Result<()> {
        frames.run(|frame, label, _| Ok(self.encoder.encode(frame, label)), |_, frames| self.writer.write(&frames))
    }

    fn finish(self: Box<Self>, _: Option<Pages>, _: &mut Findings) -> Result<()> {
        self.writer.finish()?.commit()
    }
}

struct GifEncoder {
    scale: usize,
    width: u16,
    height: u16,
    colours: Vec<u8>,
}

impl GifEncoder {
    fn new(spec: &FrameSpec, place: &Place) -> Result<Self> {
        let scale = spec.image_scale(u16::MAX.into(), place)?;
        let (width, height) = ((spec.size.width() * scale) as u16, (spec.size.height() * scale) as u16);
        Ok(Self { scale, width, height, colours: spec.colour_table() })
    }

    fn encode(&self, frame: &Frame, label: Label) -> gif::Frame<'static> {
        // Rounding both ends, not the delay, keeps a long run in time.
        let delay = ((label.start_ms + label.delay_ms) / 10.0).round() - (label.start_ms / 10.0).round();
        let mut encoded = gif::Frame {
            width: self.width,
            height: self.height,
            delay: delay.max(100.0 / MOST_FPS) as u16,
            dispose: gif::DisposalMethod::Background,
            transparent: Some(0),
            ..gif::Frame::default()
        };
        if self.scale == 1 {
            // These runs are too short to pack well alone.
            encoded.buffer = frame.pixels().to_vec().into();
            encoded.make_lzw_pre_encoded();
        } else {
            lzw::encode(frame, self.scale, encoded.buffer.to_mut());
        }
        encoded
    }

    fn writer<W: Write>(&self, out: W, place: &Place) -> Result<GifWriter<W>> {
        let start = || {
            let mut gif = gif::Encoder::new(Vec::new(), self.width, self.height, &self.colours)?;
            gif.set_repeat(gif::Repeat::Infinite).map(|()| gif)
        };
        Ok(GifWriter { gif: start().map_err(|error| cannot_encode(place, error))?, out, place: place.clone() })
    }
}

struct GifWriter<W> {
    /// It writes in small pieces, so they are gathered in memory.
    gif: gif::Encoder<Vec<u8>>,
    out: W,
    place: Place,
}

impl<W: Write> GifWriter<W> {
    fn write(&mut self, frames: &[gif::Frame<'_>]) -> Result<()> {
        for frame in frames {
            self.gif.write_lzw_pre_encoded_frame(frame).map_err(|error| cannot_encode(&self.place, error))?;
        }
        self.out.write_all(&std::mem::take(self.gif.get_mut())).map_err(|error| self.place.unwritable(&error))
    }

    /// Ends the GIF, and gives back what it was written to.
    fn finish(mut self) -> Result<W> {
        let end = self.gif.into_inner().map_err(|error| cannot_encode(&self.place, error))?;
        self.out.write_all(&end).map_err(|error| self.place.unwritable(&error))?;
        Ok(self.out)
    }
}
