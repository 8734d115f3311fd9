//! Wall textures resized to squares of one size, for a level without heights.

use std::collections::HashMap;

use super::pictures::Pictures;
use crate::pixel::{Picture, Rgb};

const TEXTURE_SIDE: usize = 64;
/// A texture is tiled or cropped to this width before it is resized.
const TEXTURE_UNITS: usize = 128;
/// With a few more, a map's textures would all be drawn smaller.
const MAX_TEXTURES: usize = 290;

pub struct Textures<'a> {
    source: Pictures<'a>,
    numbers: HashMap<(String, bool), Option<usize>>,
    pub pictures: Vec<Picture>,
}

impl<'a> Textures<'a> {
    pub fn new(source: Pictures<'a>) -> Self {
        Self { source, numbers: HashMap::new(), pictures: vec![] }
    }

    /// A texture's number in `pictures`, loading it on first use. A door's texture is stretched, not tiled.
    pub fn number(&mut self, name: &str, is_door: bool) -> Option<usize> {
        *self.numbers.entry((name.to_owned(), is_door)).or_insert_with(|| {
            if self.pictures.len() >= MAX_TEXTURES {
                return None;
            }
            let whole = self.source.texture(name)?;
            let width = if is_door { whole.width() } else { TEXTURE_UNITS };
            let main = whole.main_colour().or(Some(Rgb::BLACK));
            let opaque = Picture::from_fn(width, whole.height(), |x, y| whole.get(x % whole.width(), y).or(main));
            self.pictures.push(opaque.resized(TEXTURE_SIDE, TEXTURE_SIDE));
            Some(self.pictures.len())
        })
    }
}
