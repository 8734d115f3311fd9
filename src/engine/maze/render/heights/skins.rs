//! Mipmapped textures of any shape, with transparency.

use glam::DVec2;

use super::super::atlas::{LightTables, SHARPNESS, blended};
use super::light::{self, Tables};
use crate::pixel::{Matcher, Palette, Picture};

/// A texel's offset must leave room in 32 bits for a colour map's index.
pub const PLACE_BITS: u32 = 26;
const MAX_SIDE: usize = 1024;

pub struct Skins {
    /// Each texture's mip chain, column-major. The length is a power of two.
    pub texels: Vec<u8>,
    pub list: Vec<Skin>,
    pub tables: Tables,
    /// Whether floors and ceilings fade into the fog, as walls do.
    pub fades_floor: bool,
}

#[derive(Clone, Copy)]
pub struct Skin {
    start: u32,
    /// Log2 of the width and height.
    pub powers: [u32; 2],
    /// In cells, across and down.
    pub size: DVec2,
    pub texels_per_cell: DVec2,
}

impl Skin {
    /// The mip level to use when one frame cell covers `texels` texels.
    #[inline(always)]
    pub fn mip_level(&self, texels: f32) -> u32 {
        const EXPONENT_OF_ONE: u32 = 127;
        let exponent = (texels * (2.0 / SHARPNESS) as f32).to_bits() >> 23;
        exponent.saturating_sub(EXPONENT_OF_ONE).min(self.powers[0].min(self.powers[1]))
    }

    /// A texel's offset in a mip. The coordinates are at full size, and wrap.
    #[inline(always)]
    pub fn place(&self, across: u32, down: u32, mip_level: u32) -> u32 {
        let [width, height] = self.powers;
        let room = 2 << (width + height);
        let column = (across & ((1 << width) - 1)) >> mip_level;
        let row = (down & ((1 << height) - 1)) >> mip_level;
        self.start + room - (room >> mip_level) + (column << (height - mip_level)) + row
    }
}

impl Skins {
    /// Each picture comes with its size in cells.
    pub fn new<'a>(
        pictures: impl ExactSizeIterator<Item = (&'a Picture, DVec2)>,
        palette: &Palette,
        fog: &LightTables,
        has_shades: bool,
        fades_floor: bool,
    ) -> Self {
        let tables = light::tables(palette, fog, has_shades);
        Self { texels: vec![], list: vec![], tables, fades_floor }.with_pictures(pictures, palette)
    }

    /// Other pictures, with the same light.
    pub fn with_pictures<'a>(
        &self,
        pictures: impl ExactSizeIterator<Item = (&'a Picture, DVec2)>,
        palette: &Palette,
    ) -> Self {
        let mut skins = Self { texels: vec![], list: vec![], ..*self };
        let mut matcher = Matcher::new(palette);
        // Each texture gets an equal share of the offsets, and its mip chain needs twice its size.
        let max_texels = (1 << PLACE_BITS) / (2 * pictures.len().max(1));
        for (picture, size) in pictures {
            let mut sides = [picture.width(), picture.height()].map(|side| side.next_power_of_two().min(MAX_SIDE));
            while sides[0] * sides[1] > max_texels {
                sides = sides.map(|side| side.div_ceil(2));
            }
            skins.add(picture, sides, size, &mut matcher);
        }
        skins.texels.resize(skins.texels.len().next_power_of_two(), 0);
        skins
    }

    fn add(&mut self, picture: &Picture, [width, height]: [usize; 2], size: DVec2, matcher: &mut Matcher<'_>) {
        let (start, powers) = (self.texels.len() as u32, [width.ilog2(), height.ilog2()]);
        let skin = Skin { start, powers, size, texels_per_cell: DVec2::new(width as f64, height as f64) / size };
        for x in 0..width {
            let colour = |y: usize| picture.get(x * picture.width() / width, y * picture.height() / height);
            self.texels.extend((0..height).map(|y| colour(y).map_or(0, |colour| matcher.nearest(colour))));
        }
        self.texels.resize(start as usize + 2 * width * height, 0);
        for mip_level in 1..=powers[0].min(powers[1]) {
            let half = 1 << (mip_level - 1);
            for x in (0..width as u32).step_by(1 << mip_level) {
                for y in (0..height as u32).step_by(1 << mip_level) {
                    let larger = |(x, y)| self.texels[skin.place(x, y, mip_level - 1) as usize];
                    let four = [(x, y), (x, y + half), (x + half, y), (x + half, y + half)].map(larger);
                    self.texels[skin.place(x, y, mip_level) as usize] = halved(four, matcher.palette());
                }
            }
        }
        self.list.push(skin);
    }
}

/// Averages four texels. Two opaque ones give an opaque result, so that thin bars stay visible at a distance.
fn halved(four: [u8; 4], palette: &Palette) -> u8 {
    let clear = four.iter().filter(|&&colour| colour == 0).count();
    let paint = four.into_iter().max().unwrap_or(0);
    if clear > 2 { 0 } else { blended(four.map(|colour| if colour == 0 { paint } else { colour }), palette) }
}
