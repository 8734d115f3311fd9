//! One picture in a format that the image crate reads.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage, RgbaImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::{DecoderOptions, JpegScale};

use super::slide::check_size;
use crate::problem::{Fault, Place, Result};
use crate::util::guard::guarded;

/// The format that a file's signature indicates, if it is supported.
pub fn format(bytes: &[u8]) -> Option<ImageFormat> {
    image::guess_format(bytes).ok().filter(|format| match format {
        ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif => true,
        // An AVI or a WAV file starts as a WebP does.
        ImageFormat::WebP => bytes.get(8..12) == Some(b"WEBP"),
        // A text could start with BM, but not go on with zeros.
        ImageFormat::Bmp => bytes.get(15..18) == Some(&[0; 3]),
        ImageFormat::Pnm => has_pnm_header(bytes),
        _ => false,
    })
}

/// A map may start with `P1` too, but does not go on with a size: two numbers from 2 up, or the word `WIDTH`.
fn has_pnm_header(bytes: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(crate::vfs::HEAD_BYTES)]);
    let mut words = head.lines().flat_map(|line| line.split('#').next().unwrap_or_default().split_ascii_whitespace());
    let (Some(magic), Some(width), Some(height)) = (words.next(), words.next(), words.next()) else { return false };
    let is_binary = matches!(magic, "P4" | "P5" | "P6");
    let is_side = |word: &str| word.parse::<u32>().is_ok_and(|side| side > 1 || is_binary);
    match magic {
        "P7" => head.contains("ENDHDR"),
        _ => magic.len() == 2 && is_side(width) && is_side(height),
    }
}

/// A picture's width and height, from its header.
pub fn dimensions(bytes: &[u8]) -> Option<(u32, u32)> {
    let format = format(bytes)?;
    guarded(|| ImageReader::with_format(Cursor::new(bytes), format).into_dimensions()).ok()
}

/// Decodes one still image and applies its EXIF orientation. Its size is checked before any pixels are decoded.
///
/// With `cells`, the most that it will have along a side, a large JPEG is decoded at a fraction of its size.
pub fn decode(bytes: &[u8], cells: Option<usize>, place: &Place) -> Result<RgbaImage> {
    let format = format(bytes).ok_or_else(|| {
        let help = "give a PNG, JPEG, GIF, WebP, BMP, PNM or Aseprite file";
        place.problem(Fault::Unreadable, "this is not a picture that we read", help)
    })?;
    let mut decoder = guarded(|| ImageReader::with_format(Cursor::new(bytes), format).into_decoder())
        .map_err(|error| place.damaged(error))?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize, place)?;
    // A JPEG decoder fills missing data with grey, and no format compresses a thousand pixels into a bit.
    const END: u8 = 0xD9;
    const SCAN: u8 = 0xDA;
    const MAX_PIXELS_PER_BYTE: usize = 9000;
    let marker = |code: u8| memchr::memmem::rfind(bytes, &[0xFF, code]);
    let is_truncated_jpeg = format == ImageFormat::Jpeg
        && marker(END).is_none_or(|end| end < bytes.len() / 2)
        && marker(END) < marker(SCAN);
    // Lossless WebP is the exception: a solid colour of any size takes a few bytes.
    let is_too_short =
        format != ImageFormat::WebP && width as usize * height as usize > bytes.len() * MAX_PIXELS_PER_BYTE;
    if is_truncated_jpeg || is_too_short {
        return Err(place.problem(Fault::Damaged, "the picture is cut short", "get a fresh copy"));
    }
    let read = || {
        let orientation = decoder.orientation()?;
        let reduced = cells.filter(|_| format == ImageFormat::Jpeg).and_then(|cells| reduced_jpeg(bytes, cells));
        let mut image = reduced.map_or_else(|| DynamicImage::from_decoder(decoder), Ok)?;
        image.apply_orientation(orientation);
        Ok::<_, image::ImageError>(image.into_rgba8())
    };
    guarded(read).map_err(|error| place.damaged(error))
}

/// A JPEG at a half, a quarter or an eighth of its size, which skips most of the decoding. None if it has no pixels to
/// spare, or cannot be decoded so.
fn reduced_jpeg(bytes: &[u8], cells: usize) -> Option<DynamicImage> {
    /// With fewer along each side of a cell, it would show that a cell's edges are rounded to whole pixels.
    const MIN_PIXELS_PER_CELL: usize = 4;
    /// A smaller picture decodes in a few milliseconds as it is.
    const MIN_PIXELS: usize = 1_000_000;
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().ok()?;
    decoder.dimensions().filter(|(width, height)| width * height >= MIN_PIXELS)?;
    let (scale, (width, height)) = [JpegScale::Eighth, JpegScale::Quarter, JpegScale::Half]
        .into_iter()
        .filter_map(|scale| Some((scale, decoder.scaled_dimensions(scale)?)))
        .find(|(_, (width, height))| *width.min(height) >= cells * MIN_PIXELS_PER_CELL)?;
    let mut image = RgbImage::new(width as u32, height as u32);
    decoder.decode_scaled_into(scale, &mut image).ok()?;
    Some(image.into())
}
