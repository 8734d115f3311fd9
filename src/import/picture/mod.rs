//! Picture files, as a stream of pictures: stills, animations, pipes of frames, and folders of numbered files.

mod chain;
mod gif;
mod pieces;
mod slide;
mod still;

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use image::ImageFormat;

pub use self::chain::next_pnm;
pub use self::slide::{Pictures, Replay, Slide, Stream, check_size, picture_of};
use self::slide::{check_length, truncated_by};
pub use self::still::decode;
use super::aseprite::{self, Sprite, is_aseprite};
use crate::book::contents::Bytes;
use crate::pixel::{Picture, Rgb};
use crate::problem::{Fault, Place, Result};
use crate::vfs::{ByteStream, SharedFiles};

pub const EXTENSIONS: [&str; 14] =
    ["png", "apng", "bmp", "jpg", "jpeg", "gif", "webp", "pnm", "pbm", "pgm", "ppm", "pam", "ase", "aseprite"];

/// Pictures that are not yet decoded.
pub enum Animation {
    File(Bytes, Place),
    /// A file or a pipe for which [`is_chain`] is true.
    Chain(ByteStream, Place),
    Folder(Arc<[PathBuf]>, SharedFiles),
}

pub fn is_picture(bytes: &[u8]) -> bool {
    is_aseprite(bytes) || still::format(bytes).is_some()
}

/// Whether `head` starts a format whose images can be concatenated in an endless stream.
pub fn is_chain(head: &[u8]) -> bool {
    matches!(still::format(head), Some(ImageFormat::Png | ImageFormat::Pnm))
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
                .then_some((numbers, path))
        });
        let mut numbered: Vec<_> = numbered.collect();
        numbered.sort();
        if numbered.is_empty() {
            let help = "name a file, or a folder of 1.png, 2.png, …";
            return Err(place.problem(Fault::Unreadable, "this is a folder with no numbered pictures in it", help));
        }
        for (_, path) in &numbered {
            files.add_input(path);
        }
        Ok(Self::Folder(numbered.into_iter().map(|(_, path)| path).collect(), files.clone()))
    }

    pub fn first(self, background: Option<Rgb>, cells: Option<usize>) -> Result<Picture> {
        let place = match &self {
            Self::File(_, place) | Self::Chain(_, place) => place.clone(),
            Self::Folder(..) => Place::default(),
        };
        let first = self.pictures(background, cells)?.slides().next();
        Ok(first.ok_or_else(|| place.damaged("there is no picture in it"))??.picture)
    }

    /// Soft transparency is blended onto `background`, if there is one. `cells` is the most that a picture will have
    /// along a side, if it is to be shrunk.
    pub fn pictures(self, background: Option<Rgb>, cells: Option<usize>) -> Result<Pictures> {
        Ok(match self {
            Self::Folder(paths, files) => {
                replayable(move || Ok(folder(paths.clone(), files.clone(), background, cells)))
            }
            Self::Chain(mut flow, place) => {
                let head = flow.fill_buf().map_err(|error| place.unreadable(&error))?;
                let chain = if head.starts_with(chain::PNG_SIGNATURE) { chain::pngs } else { chain::pnms };
                Pictures::Once(chain(flow, background, place))
            }
            Self::File(bytes, place) if is_aseprite(&bytes) => {
                replayable(move || aseprite(bytes.clone(), background, place.clone()))
            }
            Self::File(bytes, place) if is_chain(&bytes) => {
                Self::Chain(Box::new(Cursor::new(bytes)), place).pictures(background, cells)?
            }
            Self::File(bytes, place) => match still::format(&bytes) {
                Some(ImageFormat::Gif) => replayable(move || gif::slides(bytes.clone(), place.clone())),
                _ => Pictures::Once(chain::others(bytes, background, cells, place)),
            },
        })
    }
}

fn replayable(start: impl Fn() -> Result<Stream> + Send + Sync + 'static) -> Pictures {
    Pictures::Replayable(Arc::new(move || start().unwrap_or_else(|problem| Box::new(std::iter::once(Err(problem))))))
}

fn folder(paths: Arc<[PathBuf]>, files: SharedFiles, background: Option<Rgb>, cells: Option<usize>) -> Stream {
    Box::new((0..paths.len()).map(move |index| {
        let file = Animation::File(files.read_companion(&paths[index])?, Place::file(&paths[index]));
        file.first(background, cells).map(Slide::untimed)
    }))
}

fn aseprite(bytes: Bytes, background: Option<Rgb>, place: Place) -> Result<Stream> {
    let sprite = Sprite::parse(&bytes).ok_or_else(|| place.damaged("a part of it is cut short or unknown"))?;
    check_size(sprite.width, sprite.height, &place)?;
    let excess = check_length(sprite.width * sprite.height, sprite.frames.len(), bytes.len(), &place).err();
    let slides = (0..sprite.frames.len()).map(move |index| {
        let pixels = aseprite::draw(&sprite, &bytes, index, &place)?;
        let picture = Picture::from_rgba(sprite.width, sprite.height, pixels.as_flattened(), background);
        Ok(Slide { picture, delay_ms: Some(sprite.frames[index].delay_ms as f64) })
    });
    Ok(Box::new(truncated_by(slides, excess)))
}
