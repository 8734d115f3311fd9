//! The frames of a GIF.

use std::io::Cursor;

use super::slide::{Slide, Stream, check_length, check_size, truncated_by};
use crate::book::contents::Bytes;
use crate::pixel::{Picture, Rgb};
use crate::problem::{Place, Result};
use crate::util::guard::guarded;
use crate::util::limits;

/// A GIF's images are patches on a canvas, each with a disposal method.
pub fn slides(bytes: Bytes, place: Place) -> Result<Stream> {
    let open = |skips_pixels: bool| {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        options.skip_frame_decoding(skips_pixels);
        options.set_memory_limit(gif::MemoryLimit::Bytes(
            std::num::NonZero::new(4 * limits::CELLS as u64).unwrap_or(std::num::NonZero::<u64>::MAX),
        ));
        guarded(|| options.read_info(Cursor::new(bytes.clone()))).map_err(|error| place.damaged(error))
    };
    let mut scanner = open(true)?;
    let mut decoder = open(false)?;
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    check_size(width, height, &place)?;
    let delays: Vec<u16> = std::iter::from_fn(|| Some(scanner.read_next_frame().ok()??.delay)).collect();
    let is_timed = delays.iter().any(|&delay| delay > 0);
    let images_in_first = delays.iter().position(|&delay| delay > 0).map_or(1, |last| last + 1);
    check_length(width * height, images_in_first, bytes.len(), &place)?;
    let excess = check_length(width * height, delays.len(), bytes.len(), &place).err();
    let mut canvas = Picture::from_fn(width, height, |_, _| None);
    let mut has_failed = false;
    let mut next = move || -> Result<Option<Slide>, gif::DecodingError> {
        let mut shown = None;
        while let Some(image) = decoder.read_next_frame()? {
            let left = usize::from(image.left);
            let top = usize::from(image.top);
            let across = usize::from(image.width);
            let mut picture = canvas.clone();
            for (index, &[r, g, b, alpha]) in image.buffer.as_chunks().0.iter().enumerate() {
                let (x, y) = (left + index % across, top + index / across);
                let colour = if alpha == 0 { picture.get(x, y) } else { Some(Rgb(r, g, b)) };
                picture.set(x, y, colour);
                match image.dispose {
                    gif::DisposalMethod::Previous => {}
                    gif::DisposalMethod::Background => canvas.set(x, y, None),
                    _ => canvas.set(x, y, colour),
                }
            }
            shown = Some(Slide::timed(picture, f64::from(image.delay) * 10.0));
            // Among images that have delays, one with none is only a part of the next frame.
            if image.delay > 0 || !is_timed {
                break;
            }
        }
        Ok(shown)
    };
    let slides = std::iter::from_fn(move || {
        let slide =
            if has_failed { None } else { guarded(&mut next).map_err(|error| place.damaged(error)).transpose() };
        has_failed = !matches!(slide, Some(Ok(_)));
        slide
    });
    Ok(Box::new(truncated_by(slides, excess)))
}
