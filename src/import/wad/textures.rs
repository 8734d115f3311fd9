//! A WAD's wall textures. A texture is patches laid on one another, and a patch is columns of runs of palette numbers.

use std::collections::HashMap;

use super::lumps::Wad;
use super::records::{Placing, TextureHead, name};
use crate::bytes::{double_word, word};
use crate::pixel::{Picture, Rgb};

const TEXTURE_SIDE: usize = 64;
/// A texture is taken this many units wide, whatever its own width.
const TEXTURE_UNITS: usize = 128;
/// With a few more, a map's textures would all be drawn smaller.
const MOST_TEXTURES: usize = 290;
/// Real textures are well within these, which bound the work that a damaged one can ask for.
const MOST_WIDTH: usize = 1024;
const MOST_HEIGHT: usize = 256;
const MOST_PATCHES: usize = 128;
const MOST_RUNS: usize = 128;
/// A patch's width, height and offsets come before the places of its columns.
const PATCH_HEAD: usize = 8;

pub struct Textures<'a> {
    wad: &'a Wad<'a>,
    definitions: HashMap<String, &'a [u8]>,
    numbers: HashMap<(String, bool), Option<usize>>,
    pub pictures: Vec<Picture>,
}

impl<'a> Textures<'a> {
    pub fn new(wad: &'a Wad<'a>) -> Self {
        let mut definitions = HashMap::new();
        for list in ["TEXTURE1", "TEXTURE2"].into_iter().filter_map(|list| wad.lump(list)) {
            let Some((count, starts)) = list.as_chunks::<4>().0.split_first() else { continue };
            for start in starts.iter().take(double_word(count, 0)) {
                if let Some(definition) = list.get(double_word(start, 0)..) {
                    definitions.insert(name(definition), definition);
                }
            }
        }
        Self { wad, definitions, numbers: HashMap::new(), pictures: vec![] }
    }

    /// A texture's number among the pictures, which it is added to if need be. A door's is stretched, not repeated.
    pub fn number(&mut self, name: &str, is_door: bool) -> Option<usize> {
        let key = (name.to_owned(), is_door);
        if let Some(&known) = self.numbers.get(&key) {
            return known;
        }
        let mut number = None;
        if self.pictures.len() < MOST_TEXTURES
            && let Some(whole) = self.composed(name)
        {
            let width = if is_door { whole.width() } else { TEXTURE_UNITS };
            let main = whole.main_colour().or(Some(Rgb::BLACK));
            let opaque = Picture::from_fn(width, whole.height(), |x, y| whole.get(x % whole.width(), y).or(main));
            self.pictures.push(opaque.resized(TEXTURE_SIDE, TEXTURE_SIDE));
            number = Some(self.pictures.len());
        }
        self.numbers.insert(key, number);
        number
    }

    fn composed(&self, wanted: &str) -> Option<Picture> {
        let (head, placings) = self.definitions.get(wanted)?.split_first_chunk()?;
        let head = TextureHead::parse(head);
        let colours = self.wad.lump("PLAYPAL")?.as_chunks().0.first_chunk()?;
        // A count comes before the names.
        let (patch_names, _) = self.wad.lump("PNAMES")?.get(4..)?.as_chunks::<8>();
        let mut picture = Picture::from_fn(head.width.min(MOST_WIDTH), head.height.min(MOST_HEIGHT), |_, _| None);
        for placing in placings.as_chunks().0.iter().take(head.placing_count.min(MOST_PATCHES)).map(Placing::parse) {
            if let Some(patch) = patch_names.get(placing.patch).and_then(|letters| self.wad.lump(&name(letters))) {
                paint(&mut picture, patch, &placing, colours);
            }
        }
        Some(picture)
    }
}

fn paint(picture: &mut Picture, patch: &[u8], placing: &Placing, colours: &[[u8; 3]; 256]) {
    let width = word(patch, 0);
    for x in 0..width.min(MOST_WIDTH) {
        let mut column = patch.get(double_word(patch, PATCH_HEAD + 4 * x)..).unwrap_or_default();
        for _ in 0..MOST_RUNS {
            // A top of 255 ends the column, and a run has a spare byte at each end.
            let &[top @ 0..=254, length, _, ref rest @ ..] = column else { break };
            for (y, &colour) in (placing.top + i32::from(top)..).zip(rest.iter().take(length.into())) {
                let [r, g, b] = colours[usize::from(colour)];
                picture.set((placing.left + x as i32) as usize, y as usize, Some(Rgb(r, g, b)));
            }
            column = rest.get(usize::from(length) + 1..).unwrap_or_default();
        }
    }
}
