//! Frames as a looping GIF. Each is a delta, unless the previous frame must be cleared.

mod changes;
mod lzw;

use std::io::Write;

use crc32fast::Hasher;

use super::format::{Animation, FileEncoder, ImageFormat, Sink};
use super::pipeline::Pipeline;
use super::signature::{self, UNSIGNED};
use super::spec::{FrameSpec, Label, cannot_encode};
use crate::book::model::Worksheet;
use crate::pixel::Frame;
use crate::problem::{Diagnostics, Place, Result};
use crate::vfs::Target;
use changes::Delta;

/// Browsers slow anything faster down to 10 frames a second.
const MAX_FPS: f64 = 50.0;

/// Output is buffered up to this size.
const FLUSH_BYTES: usize = 1 << 17;

pub const FORMAT: ImageFormat =
    ImageFormat { extension: "gif", still, animation: Some(Animation { max_fps: MAX_FPS, start }) };

fn still(spec: &FrameSpec, place: &Place) -> Result<FileEncoder> {
    let encoder = GifEncoder::new(spec, place)?;
    let place = place.clone();
    Ok(Box::new(move |frame, label| {
        let mut writer = encoder.writer(vec![], &place)?;
        writer.write(&encoder.encode(frame, None, label).image)?;
        writer.finish()
    }))
}

fn start<'a>(spec: &FrameSpec, file: Box<dyn Target + 'a>, place: &Place) -> Result<Box<dyn Sink + 'a>> {
    let encoder = GifEncoder::new(spec, place)?;
    Ok(Box::new(GifSink { writer: encoder.writer(file, place)?, encoder, last: None, first_has_transparency: None }))
}

struct GifSink<'a> {
    encoder: GifEncoder,
    writer: GifWriter<Box<dyn Target + 'a>>,
    /// The last frame is held back, since its disposal method depends on the next.
    last: Option<Encoded>,
    /// Whether the first frame, which follows the last as well, has a transparent cell.
    first_has_transparency: Option<bool>,
}

struct Encoded {
    image: gif::Frame<'static>,
    frame: Frame,
    label: Label,
    has_transparency: bool,
}

impl Sink for GifSink<'_> {
    fn write(&mut self, frames: Pipeline<'_>) -> Result<()> {
        let Self { encoder, writer, last, first_has_transparency } = self;
        frames.run_with_previous(
            |frame, previous, label| Ok(encoder.encode(frame, previous, label)),
            |batch| {
                for next in batch {
                    let has_transparency = next.has_transparency;
                    first_has_transparency.get_or_insert(has_transparency);
                    if let Some(held) = last.replace(next) {
                        writer.write(&encoder.finished(held, has_transparency))?;
                    }
                }
                Ok(())
            },
        )
    }

    fn finish(mut self: Box<Self>, _: Option<Worksheet>, _: &mut Diagnostics) -> Result<()> {
        if let Some(held) = self.last {
            self.writer.write(&self.encoder.finished(held, self.first_has_transparency == Some(true)))?;
        }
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

    /// A frame with transparency is written whole, on a cleared canvas.
    fn encode(&self, frame: &Frame, previous: Option<&Frame>, label: Label) -> Encoded {
        let has_transparency = frame.pixels().contains(&0);
        let Delta { cols, rows, cells } = match previous.filter(|_| !has_transparency) {
            Some(previous) => changes::between(previous.pixels(), frame.pixels(), frame.width()),
            None => Delta::whole(frame.pixels(), frame.width()),
        };
        // Rounding both ends, not the delay, keeps a long run in time.
        let delay = ((label.start_ms + label.delay_ms) / 10.0).round() - (label.start_ms / 10.0).round();
        let [left, top, width, height] =
            [cols.start, rows.start, cols.len(), rows.len()].map(|cells| (cells * self.scale) as u16);
        let mut image = gif::Frame {
            left,
            top,
            width,
            height,
            delay: delay.max(100.0 / MAX_FPS) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(0),
            ..gif::Frame::default()
        };
        lzw::encode(&cells, cols.len(), self.scale, image.buffer.to_mut());
        Encoded { image, frame: frame.clone(), label, has_transparency }
    }

    /// Disposal clears only a frame's own rectangle, so a frame that must clear the canvas is written whole.
    fn finished(&self, encoded: Encoded, must_clear: bool) -> gif::Frame<'static> {
        if !must_clear {
            return encoded.image;
        }
        let whole = if encoded.has_transparency { encoded } else { self.encode(&encoded.frame, None, encoded.label) };
        gif::Frame { dispose: gif::DisposalMethod::Background, ..whole.image }
    }

    fn writer<W: Write>(&self, out: W, place: &Place) -> Result<GifWriter<W>> {
        let start = || {
            let mut gif = gif::Encoder::new(Vec::new(), self.width, self.height, &self.colours)?;
            gif.set_repeat(gif::Repeat::Infinite).map(|()| gif)
        };
        Ok(GifWriter {
            gif: start().map_err(|error| cannot_encode(place, error))?,
            out,
            crc: Hasher::new(),
            place: place.clone(),
        })
    }
}

struct GifWriter<W> {
    /// The encoder makes small writes, so it writes to memory.
    gif: gif::Encoder<Vec<u8>>,
    out: W,
    /// The CRC of everything written to `out`.
    crc: Hasher,
    place: Place,
}

impl<W: Write> GifWriter<W> {
    fn write(&mut self, image: &gif::Frame<'_>) -> Result<()> {
        self.gif.write_lzw_pre_encoded_frame(image).map_err(|error| cannot_encode(&self.place, error))?;
        if self.gif.get_ref().len() < FLUSH_BYTES {
            return Ok(());
        }
        self.crc.update(self.gif.get_ref());
        self.out.write_all(&std::mem::take(self.gif.get_mut())).map_err(|error| self.place.unwritable(&error))
    }

    /// Ends the GIF, and returns the underlying writer.
    fn finish(mut self) -> Result<W> {
        let commented = self.gif.write_raw_extension(gif::Extension::Comment.into(), &[UNSIGNED.as_bytes()]);
        commented.map_err(|error| cannot_encode(&self.place, error))?;
        let mut end = self.gif.into_inner().map_err(|error| cannot_encode(&self.place, error))?;
        signature::sign_end(self.crc, &mut end);
        self.out.write_all(&end).map_err(|error| self.place.unwritable(&error))?;
        Ok(self.out)
    }
}
