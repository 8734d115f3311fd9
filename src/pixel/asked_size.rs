//! A requested size, in which one side may follow from the aspect ratio.

use super::Size;
use crate::problem::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeSpec {
    Both(Size),
    Width(usize),
    Height(usize),
}

/// An aspect ratio: width over height.
#[derive(Clone, Copy, Debug)]
pub struct AspectRatio(pub f64);

/// Rounds to at least one cell. A half rounds up, even if division has left it slightly short.
fn side(cells: f64) -> usize {
    const EPSILON: f64 = 1e-9;
    ((cells + EPSILON).round() as usize).max(1)
}

impl AspectRatio {
    pub fn of(width: usize, height: usize) -> Self {
        Self(width as f64 / height as f64)
    }

    fn height_for(self, width: usize) -> usize {
        side(width as f64 / self.0)
    }

    fn width_for(self, height: usize) -> usize {
        side(height as f64 * self.0)
    }

    /// The largest size with this aspect ratio that fits both limits.
    pub fn within(self, max_width: usize, max_height: usize) -> Result<Size> {
        if self.height_for(max_width) <= max_height {
            SizeSpec::Width(max_width).resolved(self)
        } else {
            SizeSpec::Height(max_height).resolved(self)
        }
    }

    /// Whether the aspect ratio of `size` differs visibly, and by more than rounding explains.
    pub fn is_distorted_by(self, size: Size) -> bool {
        const TOLERANCE: f64 = 0.03;
        let is_rounding = self.height_for(size.width()).abs_diff(size.height()) <= 1
            || self.width_for(size.height()).abs_diff(size.width()) <= 1;
        !is_rounding && (Self::of(size.width(), size.height()).0 / self.0 - 1.0).abs() > TOLERANCE
    }
}

impl SizeSpec {
    /// Fails if the derived side is past the limit of a frame.
    pub fn resolved(self, proportions: AspectRatio) -> Result<Size> {
        match self {
            Self::Both(size) => Ok(size),
            Self::Width(width) => Size::new(width, proportions.height_for(width)),
            Self::Height(height) => Size::new(proportions.width_for(height), height),
        }
    }

    /// For a camera view, which has no aspect ratio of its own and takes that of the default frame.
    pub fn of_view(self) -> Result<Size> {
        let usual = Size::default();
        self.resolved(AspectRatio::of(usual.width(), usual.height()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shrunk_side_is_rounded_as_whole_numbers_would_round_it() {
        for (long, short) in [640, 1920].into_iter().flat_map(|long| (1..=long).map(move |short| (long, short))) {
            let wanted = ((short * 320 + long / 2) / long).max(1);
            assert_eq!(AspectRatio::of(long, short).within(320, 320).unwrap(), Size::new(320, wanted).unwrap());
            assert_eq!(AspectRatio::of(short, long).within(320, 320).unwrap(), Size::new(wanted, 320).unwrap());
        }
    }
}
