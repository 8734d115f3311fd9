//! One colour, as it is stored and as it is perceived.

use std::fmt;

use palette::convert::FromColorUnclamped;
use palette::{Clamp, LinSrgb, Oklab, Srgb};

/// A colour: red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rgb(pub u8, pub u8, pub u8);

/// A colour in Oklab, where equal distances look equally different.
pub type Lab = glam::Vec3;

impl Rgb {
    pub(crate) const BLACK: Self = Self(0, 0, 0);
    pub(crate) const WHITE: Self = Self(255, 255, 255);

    pub(crate) const fn hex(rgb: u32) -> Self {
        Self((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    pub(crate) const fn packed(self) -> u32 {
        (self.0 as u32) << 16 | (self.1 as u32) << 8 | self.2 as u32
    }

    /// One of 64 levels for each channel, which is at most 3 away. Black and white stay as they are.
    pub(crate) fn in_six_bits(self) -> Self {
        let level = |channel: u8| channel & !3 | channel >> 6;
        Self(level(self.0), level(self.1), level(self.2))
    }

    /// Reads `RRGGBB` or `AARRGGBB`, with or without `#`. Spreadsheets ignore the alpha, so we do.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#');
        let is_hex = matches!(digits.len(), 6 | 8) && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_hex.then(|| u32::from_str_radix(digits, 16).ok().map(Self::hex))?
    }

    pub(crate) fn lab(self) -> Lab {
        let lab = Oklab::from_color_unclamped(Srgb::new(self.0, self.1, self.2).into_linear::<f32>());
        Lab::new(lab.l, lab.a, lab.b)
    }

    pub(crate) fn from_lab(lab: Lab) -> Self {
        let linear = LinSrgb::from_color_unclamped(Oklab::new(lab.x, lab.y, lab.z)).clamp();
        let rgb: Srgb<u8> = Srgb::from_linear(linear);
        Self(rgb.red, rgb.green, rgb.blue)
    }

    /// Interpolates linearly towards `other` by `share`.
    pub(crate) fn mixed(self, other: Self, share: f64) -> Self {
        let mix = |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }
}

impl fmt::Display for Rgb {
    /// Writes `#RRGGBB`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06X}", self.packed())
    }
}
