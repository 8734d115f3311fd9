//! Sheet names and layouts, shared by the loaders, starters, importers and the page.

mod tables;

pub use tables::*;

use crate::book::{At, Rect};

/// Appended to a map's name to name its heights sheet.
pub const HEIGHTS_SUFFIX: &str = " HEIGHTS";
pub const MATCH_SHEET: &str = "MATCH";
pub const SCORE_CELL: At = At::new(0, 12);

pub const FLIPBOOK_SHEET: &str = "Flipbook";
pub const REEL_SHEET: &str = "Reel";
/// On the reel, colour 0 is `?` and 56 is `w`: ASCII that needs no escaping, and that `CODE` reads alike everywhere.
pub const FIRST_CHARACTER: u8 = b'?';
pub const CLOCK_SHEET: &str = "Clock";
pub const DELAYS_LABEL: &str = "shows for (ms)";
pub const SECONDS_PER_DAY: f64 = 86_400.0;

/// The layout of a `TEXTURES` sheet.
#[derive(Clone, Copy)]
pub struct TextureGrid {
    pub size: usize,
    pub per_row: usize,
}

impl TextureGrid {
    /// The top left cell of a texture, by its number from 1.
    pub fn corner(self, number: usize) -> At {
        At::default().plus((number - 1) / self.per_row * self.size, (number - 1) % self.per_row * self.size)
    }

    pub fn for_size(size: usize) -> Self {
        Self { size, per_row: (128 / size).clamp(4, 16) }
    }

    /// The `CONFIG` rows that keep texture numbers stable as more textures are drawn.
    pub fn settings(self) -> [(&'static str, String); 2] {
        [("texture size", self.size.to_string()), ("textures per row", self.per_row.to_string())]
    }

    /// The cells for `count` textures, and a spare row of them to draw in.
    pub fn range(self, count: usize) -> Rect {
        Rect::sized(At::default(), self.per_row * self.size, (count.div_ceil(self.per_row) + 1) * self.size)
    }
}
