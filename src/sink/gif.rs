//! Frames as a looping GIF.

use std::io::Write;

use super::{Label, Stock, cannot_encode, lzw};
use crate::pixel::Frame;
use crate::problem::{Place, Result};

/// Browsers slow anything faster down to ten.
pub const MOST_FPS: f64 = 50.0;

pub struct GifEncoder {
    scale: usize,
    width: u16,
    height: u16,
    colours: Vec<u8>,
}

impl GifEncoder {
    pub fn new(stock: &Stock, scale: Option<usize>, place: &Place) -> Result<Self> {
        let scale = stock.scale(scale, u16::MAX.into(), place)?;
        let (width, height) = ((stock.size.width() * scale) as u16, (stock.size.height() * scale) as u16);
        Ok(Self { scale, width, height, colours: stock.colour_table() })
    }

    pub fn encode(&self, frame: &Frame, label: Label) -> gif::Frame<'static> {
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

    pub fn writer<W: Write>(&self, out: W, place: &Place) -> Result<GifWriter<W>> {
        let start = || {
            let mut gif = gif::Encoder::new(Vec::new(), self.width, self.height, &self.colours)?;
            gif.set_repeat(gif::Repeat::Infinite).map(|()| gif)
        };
        Ok(GifWriter { gif: start().map_err(|error| cannot_encode(place, error))?, out, place: place.clone() })
    }
}

pub struct GifWriter<W> {
    /// It writes in small pieces, so they are gathered in memory.
    gif: gif::Encoder<Vec<u8>>,
    out: W,
    place: Place,
}

impl<W: Write> GifWriter<W> {
    pub fn write(&mut self, frames: &[gif::Frame<'_>]) -> Result<()> {
        for frame in frames {
            self.gif.write_lzw_pre_encoded_frame(frame).map_err(|error| cannot_encode(&self.place, error))?;
        }
        self.out.write_all(&std::mem::take(self.gif.get_mut())).map_err(|error| self.place.unwritable(&error))
    }

    /// Ends the GIF, and gives back what it was written to.
    pub fn finish(mut self) -> Result<W> {
        let end = self.gif.into_inner().map_err(|error| cannot_encode(&self.place, error))?;
        self.out.write_all(&end).map_err(|error| self.place.unwritable(&error))?;
        Ok(self.out)
    }
}
