//! A palette, and finding the nearest colour in it.

use super::memo::Memo;
use super::nearest::Labs;
use super::{Lab, Rgb};
use crate::problem::{Problem, Result};

/// How many colours a workbook's indexed palette holds.
pub const COLOURS: usize = 56;
/// The length of a table that is indexed by [`slot`].
pub const SLOTS: usize = 64;

/// A colour's index in a table of [`SLOTS`]. It is provably in range, so a hot loop needs no bounds check.
#[inline(always)]
pub fn slot(colour: u8) -> usize {
    usize::from(colour) % SLOTS
}

/// From 1 to 56 colours, numbered from 1 as Excel's `ColorIndex` is.
#[derive(Clone)]
pub struct Palette {
    colours: Vec<Rgb>,
    labs: Labs,
    memo: Memo,
}

impl PartialEq for Palette {
    fn eq(&self, other: &Self) -> bool {
        self.colours == other.colours
    }
}

impl std::fmt::Debug for Palette {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Palette").field(&self.colours).finish()
    }
}

impl Palette {
    /// Fails if there are no colours, or more than 56.
    pub fn new(colours: impl IntoIterator<Item = Rgb>) -> Result<Self> {
        let colours: Vec<Rgb> = colours.into_iter().take(COLOURS + 1).collect();
        if !(1..=COLOURS).contains(&colours.len()) {
            return Err(Problem::call("a palette holds from 1 to 56 colours", "give it that many"));
        }
        Ok(Self::of(colours))
    }

    /// For colours that are known to fit.
    pub(crate) fn of(mut colours: Vec<Rgb>) -> Self {
        colours.resize(colours.len().clamp(1, COLOURS), Rgb::BLACK);
        Self { labs: Labs::new(colours.iter().map(|colour| colour.lab())), colours, memo: Memo::default() }
    }

    /// The colours in order: colour 1 comes first.
    pub fn colours(&self) -> &[Rgb] {
        &self.colours
    }

    /// The colour with this number; none for 0, which is transparent, or past the end.
    pub fn colour(&self, number: u8) -> Option<Rgb> {
        self.colours.get(usize::from(number).checked_sub(1)?).copied()
    }

    /// The number of the colour that looks most like `colour`.
    pub fn nearest(&self, colour: Rgb) -> u8 {
        match self.colours.iter().position(|&own| own == colour) {
            Some(index) => index as u8 + 1,
            None => self.nearest_lab(colour.lab()),
        }
    }

    /// [`Self::nearest`], and quicker for a colour that any of its clones has been given before.
    pub(crate) fn remembering(&self) -> impl Fn(Rgb) -> u8 {
        self.memo.lookup(|colour| self.nearest(colour))
    }

    /// Whether the palette has a colour close enough to replace `colour`.
    pub(crate) fn has_near(&self, colour: Rgb) -> bool {
        /// In Oklab: about twice the least difference that the eye can see.
        const NEAR_ENOUGH: f32 = 0.04;
        self.lab(self.nearest(colour)).distance(colour.lab()) <= NEAR_ENOUGH
    }

    pub(crate) fn nearest_lab(&self, lab: Lab) -> u8 {
        self.labs.nearest(lab, Lab::ONE) as u8 + 1
    }

    /// The nearest colour when keeping the hue matters more than the lightness, as it does along a fade.
    pub(crate) fn nearest_shade(&self, lab: Lab) -> u8 {
        self.labs.nearest(lab, Lab::new(1.0, 2.4, 2.4)) as u8 + 1
    }

    /// Colour `number` in Oklab. Transparent counts as black.
    pub(crate) fn lab(&self, number: u8) -> Lab {
        self.labs.get(usize::from(number).wrapping_sub(1)).unwrap_or_default()
    }
}

/// A cache of nearest colours, because pictures repeat their colours.
pub struct Matcher<'a> {
    palette: &'a Palette,
    /// Each entry is `rgb << 8 | number`; 0 is an empty slot.
    recent: Vec<u32>,
}

impl<'a> Matcher<'a> {
    const SLOT_BITS: u32 = 11;

    pub fn new(palette: &'a Palette) -> Self {
        Self { palette, recent: vec![0; 1 << Self::SLOT_BITS] }
    }

    pub fn nearest(&mut self, colour: Rgb) -> u8 {
        let slot = &mut self.recent[(colour.packed().wrapping_mul(0x9E37_79B1) >> (32 - Self::SLOT_BITS)) as usize];
        if *slot == 0 || *slot >> 8 != colour.packed() {
            *slot = colour.packed() << 8 | u32::from(self.palette.nearest(colour));
        }
        *slot as u8
    }

    pub fn palette(&self) -> &'a Palette {
        self.palette
    }
}
