//! A WAD's textures, flats and sprites. A texture is made of patches, and a patch of columns of posts (pixel runs).

use std::collections::HashMap;

use super::lumps::Wad;
use super::records::{MapPatch, name};
use crate::pixel::{Picture, Rgb};
use crate::problem::{Fault, Place, Result};
use crate::util::bytes::{double_word, word};

/// Real textures are well within these, which bound the work that a damaged one can ask for.
const MAX_WIDTH: usize = 1024;
const MAX_HEIGHT: usize = 256;
const MAX_PATCHES: usize = 128;
const MAX_POSTS: usize = 128;
/// A patch's width, height and offsets come before its column offsets.
const PATCH_HEADER: usize = 8;
/// A texture's name, size and count of patches come before its `MapPatch` records.
const TEXTURE_HEADER: usize = 22;
const FLAT_SIDE: usize = 64;
const PNG_START: &[u8] = b"\x89PNG";

/// An entry of `TEXTURE1` or `TEXTURE2`, and the `PNAMES` that its patch numbers index.
struct Definition<'a> {
    bytes: &'a [u8],
    patch_names: Option<&'a [u8]>,
}

pub struct Pictures<'a> {
    wad: Wad<'a>,
    definitions: HashMap<String, Definition<'a>>,
}

impl<'a> Pictures<'a> {
    /// The art of several WADs. Of two pictures with one name, the later WAD's wins.
    pub fn new<'w>(wads: impl Iterator<Item = &'w Wad<'a>>) -> Self
    where
        'a: 'w,
    {
        let (mut all, mut definitions) = (Wad::default(), HashMap::new());
        for wad in wads {
            all.append(wad);
            let patch_names = all.lump("PNAMES");
            for list in ["TEXTURE1", "TEXTURE2"].into_iter().filter_map(|list| wad.lump(list)) {
                let Some((count, starts)) = list.as_chunks::<4>().0.split_first() else { continue };
                for start in starts.iter().take(u32::from_le_bytes(*count) as usize) {
                    if let Some(bytes) = list.get(u32::from_le_bytes(*start) as usize..) {
                        definitions.insert(name(bytes), Definition { bytes, patch_names });
                    }
                }
            }
        }
        Self { wad: all, definitions }
    }

    /// Source ports allow a PNG in place of a patch. We do not read those, so any earlier patch of that name shows.
    pub fn without_pngs(mut self) -> Self {
        self.wad.remove(|bytes| bytes.starts_with(PNG_START));
        self
    }

    /// Fails if the palette, the patch names or a texture list is present but truncated.
    pub fn check(wad: &Wad<'_>, place: &Place) -> Result<()> {
        // A count comes before the entries of each list.
        let listed = |name: &str, each: usize| {
            wad.lump(name)
                .and_then(|list| double_word(list, 0))
                .map_or(4, |count| count.saturating_mul(each).saturating_add(4))
        };
        let lengths = [
            ("PLAYPAL", 3 * 256),
            ("PNAMES", listed("PNAMES", 8)),
            ("TEXTURE1", listed("TEXTURE1", 4)),
            ("TEXTURE2", listed("TEXTURE2", 4)),
        ];
        match lengths.into_iter().find(|&(name, length)| wad.lump(name).is_some_and(|lump| lump.len() < length)) {
            Some((name, _)) => {
                Err(place.problem(Fault::Damaged, format!("its {name} is cut short"), "get a fresh copy"))
            }
            None => Ok(()),
        }
    }

    fn colours(&self) -> Option<&'a [[u8; 3]; 256]> {
        self.wad.lump("PLAYPAL")?.as_chunks().0.first_chunk()
    }

    /// A floor or ceiling texture. A patch may have the same name, so the length is checked too.
    pub fn flat(&self, wanted: &str) -> Option<Picture> {
        let (texels, colours) =
            (self.wad.find(|name, bytes| name == wanted && bytes.len() == FLAT_SIDE * FLAT_SIDE)?, self.colours()?);
        let colour = |[r, g, b]: [u8; 3]| Some(Rgb(r, g, b));
        Some(Picture::from_fn(FLAT_SIDE, FLAT_SIDE, |x, y| colour(colours[usize::from(texels[y * FLAT_SIDE + x])])))
    }

    /// A patch, and how far left of it and above it its origin is.
    fn picture(&self, patch: &[u8]) -> Option<(Picture, [i32; 2])> {
        let mut picture =
            Picture::from_fn(word(patch, 0)?.min(MAX_WIDTH), word(patch, 2)?.min(MAX_HEIGHT), |_, _| None);
        paint(&mut picture, patch, &MapPatch { left: 0, top: 0, patch: 0 }, &[], self.colours()?);
        Some((picture, [word(patch, 4)?, word(patch, 6)?].map(|offset| (offset as i16).into())))
    }

    /// A picture that is no part of a level, such as the status bar.
    pub fn graphic(&self, name: &str) -> Option<Picture> {
        self.picture(self.wad.lump(name)?).map(|(picture, _)| picture)
    }

    /// `wanted` is a four-letter prefix and a frame letter, such as `TROOA`, and then a rotation unless it is the front.
    pub fn sprite(&self, wanted: &str) -> Option<Picture> {
        let (thing, view) = wanted.split_at(4);
        let (pose, rotations) =
            (view.as_bytes()[0], Some(&view.as_bytes()[1..]).filter(|own| !own.is_empty()).unwrap_or(b"01"));
        // A lump's name may list two frames, each followed by its rotation: 1 for the front, or 0 for all angles. The
        // second is the mirror image.
        let position = |name: &str| {
            let mut views = name.strip_prefix(thing)?.as_bytes().chunks_exact(2);
            views.position(|pair| pair[0] == pose && rotations.contains(&pair[1]))
        };
        let (name, patch) = self.wad.find_named(|name, _| position(name).is_some())?;
        let (picture, _) = self.picture(patch)?;
        let picture = picture.cropped((0, 0), picture.width().min(MAX_HEIGHT), picture.height());
        // Stored recordings show the front as it is in the file.
        Some(if position(name) == Some(1) && view.len() > 1 { picture.mirrored() } else { picture })
    }

    /// A weapon's frames, one over another, as Doom shows them above the status bar. The picture is centred on the screen.
    pub fn weapon(&self, names: &[&str]) -> Option<Picture> {
        /// The middle and the bottom of the view, from the origin of a weapon's frames.
        const MIDDLE: i32 = 159;
        const BOTTOM: i32 = 152;
        let frames: Vec<(Picture, [i32; 2])> =
            names.iter().map(|name| self.picture(self.wad.lump(name)?)).collect::<Option<_>>()?;
        let reach =
            |(picture, [left, _]): &(Picture, [i32; 2])| (MIDDLE + left).max(picture.width() as i32 - left - MIDDLE);
        let half = frames.iter().map(reach).max()?.clamp(1, MIDDLE);
        let height = frames.iter().map(|(_, [_, top])| BOTTOM + top).max()?.clamp(1, BOTTOM);
        Some(Picture::from_fn(2 * half as usize, height as usize, |x, y| {
            let (x, y) = (x as i32 + MIDDLE - half, y as i32 + BOTTOM - height);
            frames
                .iter()
                .rev()
                .find_map(|(picture, [left, top])| picture.get((x + left).try_into().ok()?, (y + top).try_into().ok()?))
        }))
    }

    /// Those of a texture's patches that are there, each with its place.
    fn patches(&self, texture: &str) -> Option<Vec<(&'a [u8], MapPatch)>> {
        let definition = self.definitions.get(texture)?;
        let (header, origins) = definition.bytes.split_at_checked(TEXTURE_HEADER)?;
        // A count comes before the names.
        let (patch_names, _) = definition.patch_names?.get(4..)?.as_chunks::<8>();
        let origins = origins.as_chunks().0.iter().take(word(header, 20)?.min(MAX_PATCHES)).map(MapPatch::parse);
        let patch_of = |origin: &MapPatch| self.wad.lump(&name(patch_names.get(origin.patch)?));
        Some(origins.filter_map(|origin| Some((patch_of(&origin)?, origin))).collect())
    }

    /// As [`texture`](Self::texture), but none for one that is only defined here, with its patches in another WAD.
    pub fn texture_with_patches(&self, wanted: &str) -> Option<Picture> {
        self.patches(wanted).filter(|patches| !patches.is_empty()).and_then(|_| self.texture(wanted))
    }

    pub fn texture(&self, wanted: &str) -> Option<Picture> {
        let header = self.definitions.get(wanted)?.bytes;
        let (width, height) = (word(header, 12)?, word(header, 14)?);
        let (colours, patches) = (self.colours()?, self.patches(wanted)?);
        let mut picture = Picture::from_fn(width.min(MAX_WIDTH), height.min(MAX_HEIGHT), |_, _| None);
        let covers = |(patch, origin): &(&[u8], MapPatch), x: i32| {
            word(patch, 0).is_some_and(|width| (0..width as i32).contains(&(x - origin.left)))
        };
        let is_shared: Vec<bool> = (0..picture.width() as i32)
            .map(|x| patches.iter().filter(|placed| covers(placed, x)).count() > 1)
            .collect();
        for (patch, origin) in &patches {
            paint(&mut picture, patch, origin, &is_shared, colours);
        }
        Some(picture)
    }
}

/// Doom ignores a negative y offset. In a column that `is_shared` with other patches, it crops the bottom by that much.
fn paint(picture: &mut Picture, patch: &[u8], origin: &MapPatch, is_shared: &[bool], colours: &[[u8; 3]; 256]) {
    let Some(width) = word(patch, 0) else { return };
    for x in 0..width.min(MAX_WIDTH) {
        let Some(mut column) = double_word(patch, PATCH_HEADER + 4 * x).and_then(|start| patch.get(start..)) else {
            continue;
        };
        let across = (origin.left + x as i32) as usize;
        let is_shared = is_shared.get(across) == Some(&true);
        for _ in 0..MAX_POSTS {
            // A top of 255 ends the column, and a post has a padding byte at each end.
            let &[top @ 0..=254, length, _, ref rest @ ..] = column else { break };
            let start = if is_shared { origin.top } else { origin.top.max(0) } + i32::from(top);
            let shown = (i32::from(length) + start.min(0)).max(0) as usize;
            for (y, &colour) in (start.max(0)..).zip(rest.iter().take(shown)) {
                let [r, g, b] = colours[usize::from(colour)];
                picture.set(across, y as usize, Some(Rgb(r, g, b)));
            }
            column = rest.get(usize::from(length) + 1..).unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_above_its_texture_is_not_moved_up() {
        // One column, which is one run of the colours 1, 2 and 3.
        let patch = [1, 0, 3, 0, 0, 0, 0, 0, 12, 0, 0, 0, 0, 3, 0, 1, 2, 3, 0, 255];
        let greys = std::array::from_fn(|number| [number as u8; 3]);
        let column = |is_shared: bool| {
            let mut picture = Picture::from_fn(1, 3, |_, _| None);
            paint(&mut picture, &patch, &MapPatch { left: 0, top: -1, patch: 0 }, &[is_shared], &greys);
            picture.pixels().iter().map(|texel| texel.map(|grey| grey.0)).collect::<Vec<_>>()
        };
        assert_eq!(column(false), [Some(1), Some(2), Some(3)]);
        assert_eq!(column(true), [Some(1), Some(2), None]);
    }
}
