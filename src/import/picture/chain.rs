//! Pictures that follow one another in a file or a pipe: PNGs or PNMs end to end, and the frames of an APNG or a WebP.

use std::io::{self, BufRead, Cursor, Read};

use image::codecs::png::PngDecoder;
use image::codecs::pnm::PnmDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageResult, RgbaImage};

use super::slide::{Passing, Slide, check_size, picture_of};
use super::still;
use crate::book::contents::Bytes;
use crate::files::Flow;
use crate::guard::guarded;
use crate::limits;
use crate::pixel::Rgb;
use crate::problem::{Place, Result};

pub const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

fn failed(result: Result<Passing>) -> Passing {
    result.unwrap_or_else(|problem| Box::new(std::iter::once(Err(problem))))
}

pub fn pngs(mut flow: Flow, background: Option<Rgb>, place: Place) -> Passing {
    let files = std::iter::from_fn(move || next_png(&mut flow).transpose());
    Box::new(files.flat_map(move |file| {
        failed(file.map_err(|error| place.unreadable(&error)).and_then(|file| png(file, background, &place)))
    }))
}

/// The bytes up to the end of the next PNG's last chunk. None at the end, or at the junk that some programs add there.
fn next_png(flow: &mut Flow) -> io::Result<Option<Vec<u8>>> {
    const CRC_BYTES: u64 = 4;
    let mut flow = flow.take(limits::FILE_BYTES);
    let mut file = vec![];
    let mut copy = |count: u64, file: &mut Vec<u8>| {
        Ok::<_, io::Error>(flow.by_ref().take(count).read_to_end(file)? as u64 == count)
    };
    if !copy(PNG_SIGNATURE.len() as u64, &mut file)? || file != PNG_SIGNATURE {
        return Ok(None);
    }
    // What is cut short is left for the decoder to judge.
    while copy(8, &mut file)? {
        let &[a, b, c, d, ref kind @ ..] = file.last_chunk::<8>().expect("they were just copied");
        let is_last = kind == b"IEND";
        if !copy(u64::from(u32::from_be_bytes([a, b, c, d])) + CRC_BYTES, &mut file)? || is_last {
            break;
        }
    }
    Ok(Some(file))
}

fn png(file: Vec<u8>, background: Option<Rgb>, place: &Place) -> Result<Passing> {
    let file = Bytes::from(file);
    // The still's decoder has the better words for a file that will not open.
    match guarded(|| PngDecoder::new(Cursor::new(file.clone()))) {
        Ok(decoder) if decoder.is_apng().unwrap_or(false) => {
            let size = decoder.dimensions();
            frames(decoder.apng().map_err(|error| place.damaged(error))?, size, background, place)
        }
        _ => one(&file, background, place),
    }
}

pub fn webp(file: Bytes, background: Option<Rgb>, place: &Place) -> Passing {
    failed(match guarded(|| WebPDecoder::new(Cursor::new(file.clone()))) {
        Ok(decoder) if decoder.has_animation() => {
            let size = decoder.dimensions();
            frames(decoder, size, background, place)
        }
        _ => one(&file, background, place),
    })
}

fn one(file: &[u8], background: Option<Rgb>, place: &Place) -> Result<Passing> {
    let picture = picture_of(&still::decode(file, place)?, background);
    Ok(Box::new(std::iter::once(Ok(Slide::untimed(picture)))))
}

fn frames(
    decoder: impl AnimationDecoder<'static>,
    (width, height): (u32, u32),
    background: Option<Rgb>,
    place: &Place,
) -> Result<Passing> {
    check_size(width as usize, height as usize, place)?;
    let mut frames = decoder.into_frames();
    let slide = move |frame: image::Frame| {
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        Slide::timed(picture_of(frame.buffer(), background), f64::from(numerator) / f64::from(denominator))
    };
    let place = place.clone();
    Ok(Box::new(std::iter::from_fn(move || {
        let frame = guarded(|| frames.next().transpose()).map_err(|error| place.damaged(error));
        frame.map(|frame| frame.map(slide)).transpose()
    })))
}

pub fn pnms(mut flow: Flow, background: Option<Rgb>, place: Place) -> Passing {
    Box::new(std::iter::from_fn(move || {
        let image = next_pnm(&mut flow, &place).transpose()?;
        Some(image.map(|image| Slide::untimed(picture_of(&image, background))))
    }))
}

/// None at the end.
pub fn next_pnm(flow: &mut dyn BufRead, place: &Place) -> Result<Option<RgbaImage>> {
    if !skip_spaces(flow).map_err(|error| place.unreadable(&error))? {
        return Ok(None);
    }
    let decoder = guarded(|| PnmDecoder::new(flow)).map_err(|error| place.damaged(error))?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize, place)?;
    let read = || -> ImageResult<_> { Ok(Some(DynamicImage::from_decoder(decoder)?.into_rgba8())) };
    guarded(read).map_err(|error| place.damaged(error))
}

/// False if nothing follows them.
fn skip_spaces(flow: &mut dyn BufRead) -> io::Result<bool> {
    while let Some(next) = flow.fill_buf()?.first() {
        if !next.is_ascii_whitespace() {
            return Ok(true);
        }
        flow.consume(1);
    }
    Ok(false)
}
