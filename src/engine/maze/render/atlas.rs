//! Every wall texture, in the output's palette, at every size and light level, so that a pixel is one look-up.

use crate::engine::maze::art::glows;
use crate::pixel::{Histogram, Lab, Matcher, Palette, Picture, Rgb, SLOTS, slot};

pub const LIGHT_LEVELS: usize = 16;
/// The smallest mip has this many texels a side.
const MIN_SIDE: usize = 4;
pub const FLOOR: usize = 0;
pub const CEILING: usize = 1;
/// The surfaces of walls follow the floor and the ceiling.
pub const FIRST_WALL: usize = 2;
/// Above this many texels per cell a texture would shimmer, so a smaller mip is used.
pub const SHARPNESS: f64 = 1.7;
/// How far the dimmest level blends towards the fog, for ordinary and for emissive colours.
const MAX_FADING: f32 = 0.8;
const MAX_FADING_OF_LIGHTS: f32 = 0.2;
/// Sample light levels, each weighted by how much of a typical view has about that level.
const USUAL_LEVELS: [(usize, f64); 5] = [(0, 3.0), (3, 3.0), (6, 2.0), (10, 1.0), (14, 1.0)];
/// A histogram counts in whole numbers, so a picture counts as this many pixels.
const PIXELS_PER_PICTURE: f64 = 1000.0;

/// A colour map for each light level.
pub type LightTables = [[u8; SLOTS]; LIGHT_LEVELS];

/// How a colour looks at a light level, from 0 for full light.
pub fn dimmed(lab: Lab, level: usize, is_glowing: bool) -> Lab {
    const FOG: Lab = Lab::new(0.17, 0.0, -0.004);
    let share = level as f32 / (LIGHT_LEVELS - 1) as f32 * if is_glowing { MAX_FADING_OF_LIGHTS } else { MAX_FADING };
    lab.lerp(FOG, share)
}

/// `dimmest` is the level past which nothing gets darker.
pub fn light_tables(palette: &Palette, dimmest: usize) -> LightTables {
    let mut tables = [[0; SLOTS]; LIGHT_LEVELS];
    for (number, &colour) in (1..).zip(palette.colours()) {
        let lab = palette.lab(number);
        let is_glowing = glows(colour);
        for (level, table) in tables.iter_mut().enumerate() {
            table[usize::from(number)] = if level.min(dimmest) == 0 {
                number
            } else {
                palette.nearest_shade(dimmed(lab, level.min(dimmest), is_glowing))
            };
        }
    }
    tables
}

/// One mip level: its offset within a texture's texels, and log2 of its side.
#[derive(Clone, Copy)]
pub struct Mip {
    pub start: u32,
    pub power: u32,
}

impl Mip {
    #[inline(always)]
    pub fn side(self) -> usize {
        1 << self.power
    }
}

pub struct Atlas {
    /// Each texture's mip chain at full light, largest first. A mip is column-major.
    pub texels: Vec<u8>,
    /// The texels again for each light level.
    pub lit: Vec<u8>,
    pub tables: LightTables,
    /// The mip levels, largest first. They are the same for every texture.
    pub copies: Vec<Mip>,
    pub texels_per_texture: usize,
    /// Whether the floor and ceiling fade, as walls do.
    pub fades_floor: bool,
}

impl Atlas {
    /// `side` is a power of two.
    pub fn new(textures: &[Picture], side: usize, palette: &Palette, tables: LightTables, fades_floor: bool) -> Self {
        let copies = mip_chain(side);
        let mut texels = vec![];
        let mut matcher = Matcher::new(palette);
        let black = palette.nearest_lab(Lab::ZERO);
        for texture in textures {
            let is_sized = (texture.width(), texture.height()) == (side, side);
            let sized = if is_sized { texture } else { &texture.resized(side, side) };
            let start = texels.len();
            for x in 0..side {
                texels.extend((0..side).map(|y| sized.get(x, y).map_or(black, |colour| matcher.nearest(colour))));
            }
            for larger in &copies[..copies.len() - 1] {
                texels.extend(halved(&texels[start + larger.start as usize..], larger.side(), palette));
            }
        }
        let mut lit = Vec::with_capacity(texels.len() * LIGHT_LEVELS);
        for table in &tables {
            lit.extend(texels.iter().map(|&texel| table[slot(texel)]));
        }
        Self { texels_per_texture: texels.len() / textures.len(), texels, lit, tables, copies, fades_floor }
    }

    /// The mip with about one texel per cell, for a texture that is `cells` high on screen.
    #[inline(always)]
    pub fn copy_for(&self, cells: f64) -> usize {
        let all_but_smallest = &self.copies[..self.copies.len() - 1];
        all_but_smallest.iter().filter(|copy| f64::from(copy.side() as u32) > cells * SHARPNESS).count()
    }

    /// Where a texture starts in [`Self::lit`].
    #[inline(always)]
    pub fn start(&self, texture: usize, level: usize) -> u32 {
        (level * self.texels.len() + texture * self.texels_per_texture) as u32
    }
}

fn mip_chain(side: usize) -> Vec<Mip> {
    let mut copies = vec![];
    let mut start = 0;
    for power in (MIN_SIDE.min(side).ilog2()..=side.ilog2()).rev() {
        copies.push(Mip { start, power });
        start += 1 << (2 * power);
    }
    copies
}

fn halved(texels: &[u8], side: usize, palette: &Palette) -> Vec<u8> {
    let mut smaller = Vec::with_capacity(side * side / 4);
    for x in (0..side).step_by(2) {
        for y in (0..side).step_by(2) {
            let at = x * side + y;
            smaller.push(blended([at, at + 1, at + side, at + side + 1].map(|at| texels[at]), palette));
        }
    }
    smaller
}

/// Averages four texels. An emissive one wins, so that lights stay visible at a distance.
pub fn blended(four: [u8; 4], palette: &Palette) -> u8 {
    if four[0] == four[1] && four[2] == four[3] && four[0] == four[2] {
        return four[0];
    }
    let brightest = four
        .into_iter()
        .filter(|&number| palette.colour(number).is_some_and(glows))
        .max_by_key(|&number| palette.lab(number).x.to_bits());
    brightest
        .unwrap_or_else(|| palette.nearest_shade(four.iter().map(|&number| palette.lab(number)).sum::<Lab>() / 4.0))
}

/// Adds a picture's colours at several light levels. The weight does not depend on the picture's size.
pub fn add_at_every_light(histogram: &mut Histogram, picture: &Picture, weight: f64) {
    let mut colours: Vec<Rgb> = picture.pixels().iter().flatten().copied().collect();
    colours.sort_unstable();
    for run in colours.chunk_by(|a, b| a == b) {
        let lab = run[0].lab();
        let pixels = PIXELS_PER_PICTURE * weight * run.len() as f64 / colours.len() as f64;
        for (level, often) in USUAL_LEVELS {
            let seen = if level == 0 { run[0] } else { Rgb::from_lab(dimmed(lab, level, false)) };
            histogram.add(seen, (pixels * often) as u64 + 1);
        }
    }
}
