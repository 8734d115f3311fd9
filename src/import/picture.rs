//! Picture files, as a stream of pictures: PNG, BMP, JPEG, GIF, Aseprite, and folders of numbered files.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use super::aseprite::{self, Sprite, is_aseprite};
use crate::book::archive::Bytes;
use crate::files::SharedFiles;
use crate::guard::guarded;
use crate::limits;
use crate::pixel::Picture;
use crate::problem::{Fault, Place, Result};

pub const EXTENSIONS: [&str; 7] = ["png", "bmp", "jpg", "jpeg", "gif", "ase", "aseprite"];

pub struct Slide {
    pub picture: Picture,
    /// None if the file does not say how long it shows.
    pub delay_ms: Option<f64>,
}

pub type Stream = Box<dyn Iterator<Item = Result<Slide>> + Send>;

/// Pictures that can be gone through any number of times, holding one at a time.
#[derive(Clone)]
pub enum Animation {
    File(Bytes, Place),
    Folder(Arc<[PathBuf]>, SharedFiles),
}

fn format(bytes: &[u8]) -> Option<ImageFormat> {
    // A text could start with BM, but not go on with zeros.
    let is_ours = |format: &ImageFormat| {
        matches!(format, ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif)
            || *format == ImageFormat::Bmp && bytes.get(15..18) == Some(&[0; 3])
    };
    image::guess_format(bytes).ok().filter(is_ours)
}

pub fn is_picture(bytes: &[u8]) -> bool {
    is_aseprite(bytes) || format(bytes).is_some()
}

fn check_size(width: usize, height: usize, place: &Place) -> Result<()> {
    match width.saturating_mul(height) {
        0 => Err(place.damaged("the picture has no pixels")),
        pixels if pixels > limits::CELLS => Err(place.too_large(
            format!("a picture of {width}x{height}"),
            format!("{} pixels", limits::CELLS),
            "shrink it first",
        )),
        _ => Ok(()),
    }
}

impl Animation {
    /// The pictures in a folder, in the order of the numbers in their names.
    pub fn of_folder(paths: Vec<PathBuf>, files: &SharedFiles, place: &Place) -> Result<Self> {
        let numbered = paths.into_iter().filter_map(|path| {
            let stem = path.file_stem()?.to_str()?;
            let extension = path.extension()?.to_str()?.to_lowercase();
            let numbers: Vec<u128> =
                stem.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect();
            (EXTENSIONS.contains(&&*extension) && !stem.starts_with('.') && !numbers.is_empty())
                .then(|| (numbers, path.clone()))
        });
        let mut numbered: Vec<_> = numbered.collect();
        numbered.sort();
        if numbered.is_empty() {
            return Err(place.problem(
                Fault::Unreadable,
                "this is a folder with no numbered pictures in it",
                "name a file, or a folder of 1.png, 2.png, …",
            ));
        }
        for (_, path) in &numbered {
            files.add_input(path);
        }
        Ok(Self::Folder(numbered.into_iter().map(|(_, path)| path).collect(), files.clone()))
    }

    pub fn first(&self) -> Result<Picture> {
        let none = || {
            Err(if let Self::File(_, place) = self { place.clone() } else { Place::default() }
                .damaged("there is no picture in it"))
        };
        self.stream().next().unwrap_or_else(none).map(|slide| slide.picture)
    }

    pub fn stream(&self) -> Stream {
        let stream = match self.clone() {
            Self::Folder(paths, files) => {
                let count = paths.len();
                let read = move |index: usize| {
                    Self::File(files.read_companion(&paths[index])?, Place::file(&paths[index])).first()
                };
                Ok(Box::new((0..count).map(move |index| read(index).map(|picture| Slide { picture, delay_ms: None })))
                    as Stream)
            }
            Self::File(bytes, place) if is_aseprite(bytes.as_ref()) => aseprite(bytes, place),
            Self::File(bytes, place) if format(bytes.as_ref()) == Some(ImageFormat::Gif) => gif(bytes, place),
            Self::File(bytes, place) => decode(bytes.as_ref(), &place).map(|image| {
                let picture = Picture::from_rgba(image.width() as usize, image.height() as usize, &image);
                Box::new(std::iter::once(Ok(Slide { picture, delay_ms: None }))) as Stream
            }),
        };
        stream.unwrap_or_else(|problem| Box::new(std::iter::once(Err(problem))))
    }
}

/// One still image, turned as its rotation tag says. Its size is judged before any of it is decoded.
pub fn decode(bytes: &[u8], place: &Place) -> Result<RgbaImage> {
    let format = format(bytes).ok_or_else(|| {
        place.problem(
            Fault::Unreadable,
            "this is not a picture that we read",
            "give a PNG, BMP, GIF, JPEG or Aseprite file",
        )
    })?;
    let mut decoder = guarded(|| ImageReader::with_format(Cursor::new(bytes), format).into_decoder())
        .map_err(|error| place.damaged(error))?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize, place)?;
    // A JPEG decoder fills in with grey what is missing, and no format packs a thousand pixels into a bit.
    const END: u8 = 0xD9;
    const SCAN: u8 = 0xDA;
    const MOST_PIXELS_A_BYTE: usize = 9000;
    let marker = |code: u8| bytes.windows(2).rposition(|pair| pair == [0xFF, code]);
    let ends_before_its_last_scan_does = format == ImageFormat::Jpeg
        && marker(END) < marker(SCAN)
        && marker(END).is_none_or(|end| end < bytes.len() / 2);
    if ends_before_its_last_scan_does || width as usize * height as usize > bytes.len() * MOST_PIXELS_A_BYTE {
        return Err(place.problem(Fault::Damaged, "the picture is cut short", "get a fresh copy"));
    }
    let read = || {
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        Ok::<_, image::ImageError>(image.into_rgba8())
    };
    guarded(read).map_err(|error| place.damaged(error))
}

fn aseprite(bytes: Bytes, place: Place) -> Result<Stream> {
    let sprite = Sprite::parse(&bytes).ok_or_else(|| place.damaged("a part of it is cut short or unknown"))?;
    check_size(sprite.width, sprite.height, &place)?;
    Ok(Box::new((0..sprite.frames.len()).map(move |index| {
        let pixels = aseprite::draw(&sprite, &bytes, index, &place)?;
        let picture = Picture::from_rgba(sprite.width, sprite.height, pixels.as_flattened());
        Ok(Slide { picture, delay_ms: Some(sprite.frames[index].delay_ms as f64) })
    })))
}

/// A GIF's images are patches on a canvas, each with a rule for what becomes of it afterwards.
fn gif(bytes: Bytes, place: Place) -> Result<Stream> {
    let open = |skips_pixels: bool| {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        options.skip_frame_decoding(skips_pixels);
        options.set_memory_limit(gif::MemoryLimit::Bytes(
            std::num::NonZero::new(4 * limits::CELLS as u64).unwrap_or(std::num::NonZero::<u64>::MAX),
        ));
        guarded(|| options.read_info(Cursor::new(bytes.clone()))).map_err(|error| place.damaged(error))
    };
    let mut skimmer = open(true)?;
    let mut decoder = open(false)?;
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    check_size(width, height, &place)?;
    let is_timed = std::iter::from_fn(|| Some(skimmer.read_next_frame().ok()??.delay)).any(|delay| delay > 0);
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
                let colour = if alpha == 0 { picture.get(x, y) } else { Some(crate::pixel::Rgb(r, g, b)) };
                picture.set(x, y, colour);
                match image.dispose {
                    gif::DisposalMethod::Previous => {}
                    gif::DisposalMethod::Background => canvas.set(x, y, None),
                    _ => canvas.set(x, y, colour),
                }
            }
            shown = Some(Slide { picture, delay_ms: (image.delay > 0).then(|| f64::from(image.delay) * 10.0) });
            // Among images that have delays, one with none is only a part of the next frame.
            if image.delay > 0 || !is_timed {
                break;
            }
        }
        Ok(shown)
    };
    Ok(Box::new(std::iter::from_fn(move || {
        let slide =
            if has_failed { None } else { guarded(&mut next).map_err(|error| place.damaged(error)).transpose() };
        has_failed = !matches!(slide, Some(Ok(_)));
        slide
    })))
}
