//! The lines that cell borders draw on a sheet.

use std::collections::BTreeMap;

use super::{At, Rect};
use crate::pixel::Rgb;

/// The border styles, in the order that the binary formats number them.
pub const STYLES: &str = "none thin medium dashed dotted thick double hair mediumDashed dashDot mediumDashDot \
    dashDotDot mediumDashDotDot slantDashDot";
/// No maze or board is marked out in more cells than this, and a few bytes can give a border to millions.
const MAX_CELLS: usize = 1 << 18;
/// Oklab lightness above which a line counts as a guide, beside a dark one of the same width.
const PALE_LIGHTNESS: f32 = 0.7;

/// How prominent a border is: ordered by width, then by darkness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Strength(u8);

impl Strength {
    pub const NONE: Self = Self(0);
    /// People erase a border by making it white.
    pub const WHITE: Self = Self(1);

    pub fn of(style: &str, colour: Option<Rgb>) -> Self {
        let width = match style {
            "none" | "" => return Self::NONE,
            "hair" | "dotted" | "dashed" | "dashDot" | "dashDotDot" => 1,
            "thin" => 2,
            "thick" => 4,
            _ => 3,
        };
        match colour.unwrap_or(Rgb::BLACK) {
            Rgb::WHITE => Self::WHITE,
            colour => Self(2 * width + u8::from(colour.lab().x < PALE_LIGHTNESS)),
        }
    }

    /// From 1 for a hairline to 4 for a thick line; 0 for an invisible one.
    #[cfg(feature = "page")]
    pub fn width(self) -> u8 {
        self.0 / 2
    }

    #[cfg(feature = "page")]
    pub fn is_dark(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn of_number(style: usize, colour: Option<Rgb>) -> Self {
        Self::of(STYLES.split(' ').nth(style).unwrap_or_default(), colour)
    }
}

/// The borders of a cell, in the order of [`Rect::sides`]: top, bottom, left and right.
pub type Sides = [Strength; 4];
pub const NO_SIDES: Sides = [Strength::NONE; 4];

#[derive(Debug, Default)]
pub struct Borders {
    /// The cells that have a line along their top, and along their left.
    pub above: BTreeMap<At, Strength>,
    pub before: BTreeMap<At, Strength>,
}

impl Borders {
    /// Every cell of a range has that range's sides.
    pub fn of(ranges: &[(Rect, Sides)]) -> Self {
        let mut borders = Self::default();
        let cells = ranges.iter().flat_map(|&(range, sides)| range.places().map(move |at| (at, sides)));
        for (at, [top, bottom, left, right]) in cells.take(MAX_CELLS) {
            draw(&mut borders.above, at, top);
            draw(&mut borders.above, at.plus(1, 0), bottom);
            draw(&mut borders.before, at, left);
            draw(&mut borders.before, at.plus(0, 1), right);
        }
        borders
    }

    /// The fully bordered ranges of 3×3 or more.
    pub fn boxes(&self) -> Vec<Rect> {
        let has = |lines: &BTreeMap<At, Strength>, at: Option<At>| at.is_some_and(|at| lines.contains_key(&at));
        let is_corner = |at: &&At| {
            let is_crossing = has(&self.above, at.moved(0, -1)) && has(&self.before, at.moved(-1, 0));
            self.before.contains_key(at) && !is_crossing
        };
        self.above.keys().filter(is_corner).filter_map(|&corner| self.box_from(corner)).collect()
    }

    fn box_from(&self, first: At) -> Option<Rect> {
        let has_top = |down: usize, across: usize| self.above.contains_key(&first.plus(down, across));
        let has_left = |down: usize, across: usize| self.before.contains_key(&first.plus(down, across));
        let width = (0..).take_while(|&across| has_top(0, across)).count();
        let height = (0..).take_while(|&down| has_left(down, 0)).count();
        let is_closed =
            (0..width).all(|across| has_top(height, across)) && (0..height).all(|down| has_left(down, width));
        (is_closed && width.min(height) >= 3).then(|| Rect::sized(first, width, height))
    }
}

/// Two cells share each line, and the stronger of their borders shows.
fn draw(lines: &mut BTreeMap<At, Strength>, at: At, strength: Strength) {
    if strength > Strength::NONE {
        let line = lines.entry(at).or_default();
        *line = strength.max(*line);
    }
}
