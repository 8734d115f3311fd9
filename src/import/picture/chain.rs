//! Pictures that follow one another in a file or a pipe: stills end to end, and the frames of an APNG or a WebP.

use std::io::{self, BufRead, Cursor, Read};

use image::codecs::png::PngDecoder;
use image::codecs::pnm::PnmDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageFormat, ImageResult, RgbaImage};

use super::slide::{LocalStream, Slide, check_length, check_size, picture_of, truncated_by};
use super::{pieces, still};
use crate::book::contents::Bytes;
use crate::pixel::Rgb;
use crate::problem::{Place, Result};
use crate::util::guard::guarded;
use crate::util::limits;
use crate::vfs::ByteStream;

pub const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

fn or_error_stream(result: Result<LocalStream>) -> LocalStream {
    result.unwrap_or_else(|problem| Box::new(std::iter::once(Err(problem))))
}

pub fn pngs(mut flow: ByteStream, background: Option<Rgb>, place: Place) -> LocalStream {
    let files = std::iter::from_fn(move || next_png(&mut flow).transpose());
    Box::new(files.flat_map(move |file| {
        or_error_stream(file.map_err(|error| place.unreadable(&error)).and_then(|file| png(file, background, &place)))
    }))
}

/// The bytes up to the end of the next PNG's last chunk, and the number of frames in its animation. None at the end,
/// or at the junk that some programs add there.
fn next_png(flow: &mut ByteStream) -> io::Result<Option<(Vec<u8>, u32)>> {
    const CRC_BYTES: u64 = 4;
    let mut flow = flow.take(limits::FILE_BYTES);
    let mut file = vec![];
    let mut copy = |count: u64, file: &mut Vec<u8>| {
        Ok::<_, io::Error>(flow.by_ref().take(count).read_to_end(file)? as u64 == count)
    };
    if !copy(PNG_SIGNATURE.len() as u64, &mut file)? || file != PNG_SIGNATURE {
        return Ok(None);
    }
    let (mut animation_chunk, mut frame_count) = (None, 0);
    // A truncated file is passed on, for the decoder to report.
    while copy(8, &mut file)? {
        let &[a, b, c, d, ref kind @ ..] = file.last_chunk::<8>().expect("they were just copied");
        let (kind, length) = (*kind, u32::from_be_bytes([a, b, c, d]));
        match &kind {
            b"acTL" if length == 8 => animation_chunk = Some(file.len() - kind.len()),
            b"fcTL" => frame_count += 1,
            _ => {}
        }
        if !copy(u64::from(length) + CRC_BYTES, &mut file)? {
            break;
        }
        if &kind == b"IEND" {
            if let Some(start) = animation_chunk {
                set_frame_count(&mut file[start..], frame_count);
            }
            break;
        }
    }
    Ok(Some((file, frame_count)))
}

/// Patches the frame count, which a program writing to a pipe cannot fill in. `chunk` starts at the `acTL` tag.
fn set_frame_count(chunk: &mut [u8], count: u32) {
    chunk[4..8].copy_from_slice(&count.to_be_bytes());
    let crc = crc32fast::hash(&chunk[..12]);
    chunk[12..16].copy_from_slice(&crc.to_be_bytes());
}

fn png((file, frame_count): (Vec<u8>, u32), background: Option<Rgb>, place: &Place) -> Result<LocalStream> {
    let file = Bytes::from(file);
    // The still-image decoder gives the better error for a file that will not open.
    match guarded(|| PngDecoder::new(Cursor::new(file.clone()))) {
        Ok(decoder) if decoder.is_apng().unwrap_or(false) => {
            let extent = Extent { size: decoder.dimensions(), frames: frame_count as usize, file_bytes: file.len() };
            frames(decoder.apng().map_err(|error| place.damaged(error))?, extent, background, place)
        }
        _ => one(&file, background, None, place),
    }
}

/// A BMP, a JPEG or a WebP, or several end to end.
pub fn others(file: Bytes, background: Option<Rgb>, cells: Option<usize>, place: Place) -> LocalStream {
    Box::new(pieces::of(&file).into_iter().flat_map(move |range| {
        let piece = &file[range];
        or_error_stream(match still::format(piece) {
            Some(ImageFormat::WebP) => webp(piece.to_vec().into(), background, &place),
            _ => one(piece, background, cells, &place),
        })
    }))
}

fn webp(file: Bytes, background: Option<Rgb>, place: &Place) -> Result<LocalStream> {
    match guarded(|| WebPDecoder::new(Cursor::new(file.clone()))) {
        Ok(decoder) if decoder.has_animation() => {
            let frame_count = memchr::memmem::find_iter(&file, b"ANMF").count();
            let extent = Extent { size: decoder.dimensions(), frames: frame_count, file_bytes: file.len() };
            frames(decoder, extent, background, place)
        }
        _ => one(&file, background, None, place),
    }
}

fn one(file: &[u8], background: Option<Rgb>, cells: Option<usize>, place: &Place) -> Result<LocalStream> {
    let picture = picture_of(&still::decode(file, cells, place)?, background);
    Ok(Box::new(std::iter::once(Ok(Slide::untimed(picture)))))
}

/// The dimensions of an animation, for checking against the limits.
struct Extent {
    size: (u32, u32),
    frames: usize,
    file_bytes: usize,
}

fn frames(
    decoder: impl AnimationDecoder<'static>,
    extent: Extent,
    background: Option<Rgb>,
    place: &Place,
) -> Result<LocalStream> {
    let (width, height) = (extent.size.0 as usize, extent.size.1 as usize);
    check_size(width, height, place)?;
    let excess = check_length(width * height, extent.frames, extent.file_bytes, place).err();
    let mut frames = decoder.into_frames();
    let slide = move |frame: image::Frame| {
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        Slide::timed(picture_of(frame.buffer(), background), f64::from(numerator) / f64::from(denominator))
    };
    let place = place.clone();
    let slides = std::iter::from_fn(move || {
        let frame = guarded(|| frames.next().transpose()).map_err(|error| place.damaged(error));
        frame.map(|frame| frame.map(slide)).transpose()
    });
    Ok(Box::new(truncated_by(slides, excess)))
}

pub fn pnms(mut flow: ByteStream, background: Option<Rgb>, place: Place) -> LocalStream {
    Box::new(std::iter::from_fn(move || {
        let image = next_pnm(&mut flow, &place).transpose()?;
        Some(image.map(|image| Slide::untimed(picture_of(&image, background))))
    }))
}

/// Decodes the next PNM image. None at the end of the stream.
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

/// Returns false at the end of the stream.
fn skip_spaces(flow: &mut dyn BufRead) -> io::Result<bool> {
    while let Some(next) = flow.fill_buf()?.first() {
        if !next.is_ascii_whitespace() {
            return Ok(true);
        }
        flow.consume(1);
    }
    Ok(false)
}
