//! YUV4MPEG2, the raw video format that programs pipe to each other.

use std::cell::Cell;
use std::io::{self, Read};

use y4m::Colorspace::{C444, C444p10, C444p12};

use super::options::{Decimator, DecodeOptions, OnFrame, VideoInfo};
use crate::import::picture::check_size;
use crate::pixel::{AspectRatio, Picture, Rgb, Size, span};
use crate::problem::{Fault, Place, Result};
use crate::util::guard::guarded;
use crate::util::limits;
use crate::vfs::ByteStream;

/// Three planes of two bytes.
const MAX_BYTES_PER_PIXEL: usize = 6;

/// The y4m crate reports the same error for a clean end and a truncated frame. Counting bytes tells them apart.
struct CountingReader<'a> {
    flow: ByteStream,
    count: &'a Cell<u64>,
}

impl Read for CountingReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.flow.read(buffer).inspect(|&count| self.count.set(self.count.get() + count as u64))
    }
}

pub fn decode(flow: ByteStream, options: &DecodeOptions, on_frame: OnFrame<'_>, place: &Place) -> Result<VideoInfo> {
    let bytes_read = Cell::new(0);
    let mut decoder = open(CountingReader { flow, count: &bytes_read }, place)?;
    let (width, height) = (decoder.get_width(), decoder.get_height());
    check_size(width, height, place)?;
    // An unknown ratio has 0 as its numerator or denominator.
    let ratio = |ratio: y4m::Ratio| Some(ratio.num as f64 / ratio.den as f64).filter(|ratio| ratio.is_normal());
    let source_fps = ratio(decoder.get_framerate()).unwrap_or(options.fps);
    let proportions = AspectRatio(AspectRatio::of(width, height).0 * ratio(decoder.get_pixel_aspect()).unwrap_or(1.0));
    let size = match options.size {
        Some(asked) => asked.resolved(proportions)?,
        None => proportions.within(options.largest.width(), options.largest.height().min(height))?,
    };
    let layout = Layout::of(&decoder);
    let pace = Decimator::new(source_fps, options.fps);
    for index in 0..if options.wants_all { u64::MAX } else { 1 } {
        let frame_start = bytes_read.get();
        match decoder.read_frame() {
            Ok(frame) if pace.keeps(index) => on_frame(layout.picture(&frame, size))?,
            Ok(_) => {}
            Err(y4m::Error::EOF) if bytes_read.get() == frame_start => break,
            Err(error) => return Err(place.damaged(format!("in frame {}: {error}", index + 1))),
        }
    }
    Ok(VideoInfo { proportions, source_fps, output_fps: source_fps.min(options.fps) })
}

fn open<R: Read>(flow: R, place: &Place) -> Result<y4m::Decoder<R>> {
    let limits = y4m::Limits { bytes: limits::CELLS * MAX_BYTES_PER_PIXEL };
    let opened = guarded(|| match y4m::Decoder::new_with_limits(flow, limits) {
        Err(y4m::Error::UnknownColorspace) => Ok(None),
        other => other.map(Some),
    });
    opened.map_err(|error| place.damaged(error))?.ok_or_else(|| {
        let help = "write it as mono, 420, 422 or 444; in ffmpeg, add -pix_fmt yuv420p";
        place.problem(Fault::Unreadable, "this y4m keeps its colours in a way that we do not read", help)
    })
}

/// The pixel format of a frame.
struct Layout {
    width: usize,
    chroma_width: usize,
    bit_depth: usize,
    is_full_range: bool,
}

impl Layout {
    fn of(decoder: &y4m::Decoder<impl Read>) -> Self {
        let width = decoder.get_width();
        let is_444 = matches!(decoder.get_colorspace(), C444 | C444p10 | C444p12);
        Self {
            width,
            chroma_width: if is_444 { width } else { width.div_ceil(2) },
            bit_depth: decoder.get_bit_depth(),
            is_full_range: decoder.get_raw_params().split(|&byte| byte == b' ').any(|word| word == b"XCOLORRANGE=FULL"),
        }
    }

    /// The planes are downscaled first, so that only a few pixels are converted to RGB.
    fn picture(&self, frame: &y4m::Frame<'_>, size: Size) -> Picture {
        const GREY: f64 = 128.0;
        Picture::from_fn(size.width(), size.height(), |x, y| {
            let mean = |plane: &[u8], width: usize| self.mean(plane, width, (x, y), size);
            let [blue, red] = [frame.get_u_plane(), frame.get_v_plane()]
                .map(|plane| if plane.is_empty() { 0.0 } else { mean(plane, self.chroma_width) - GREY });
            Some(self.rgb(mean(frame.get_y_plane(), self.width), blue, red))
        })
    }

    /// The mean, out of 255, of the samples that one cell of a picture of `size` covers.
    fn mean(&self, plane: &[u8], width: usize, (x, y): (usize, usize), size: Size) -> f64 {
        let sample_bytes = self.bit_depth.div_ceil(8);
        let row_bytes = width * sample_bytes;
        let (across, down) = (span(x, size.width(), width), span(y, size.height(), plane.len() / row_bytes));
        let row_sum = |y: usize| -> u64 {
            let bytes = &plane[y * row_bytes..][across.start * sample_bytes..across.end * sample_bytes];
            match sample_bytes {
                1 => bytes.iter().map(|&byte| u64::from(byte)).sum(),
                _ => bytes.as_chunks().0.iter().map(|&pair| u64::from(u16::from_le_bytes(pair))).sum(),
            }
        };
        let count = (across.len() * down.len()) << (self.bit_depth - 8);
        down.map(row_sum).sum::<u64>() as f64 / count as f64
    }

    /// By ITU-R BT.601, which is what `ffmpeg` takes a y4m to use. `blue` and `red` are differences from grey.
    fn rgb(&self, luma: f64, blue: f64, red: f64) -> Rgb {
        let (luma, blue, red) = match self.is_full_range {
            true => (luma, blue, red),
            false => ((luma - 16.0) * 255.0 / 219.0, blue * 255.0 / 224.0, red * 255.0 / 224.0),
        };
        let channel = |value: f64| value.round() as u8;
        Rgb(
            channel(luma + 1.402 * red),
            channel(luma - 0.344_136 * blue - 0.714_136 * red),
            channel(luma + 1.772 * blue),
        )
    }
}
