//! Axis-aligned bounding boxes, and line clipping.

use glam::DVec2;

#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: DVec2,
    pub high: DVec2,
}

impl Bounds {
    pub fn around(points: impl Iterator<Item = DVec2>) -> Self {
        let nothing = Self { low: DVec2::MAX, high: DVec2::MIN };
        points.fold(nothing, Self::with)
    }

    pub fn with(self, point: DVec2) -> Self {
        Self { low: self.low.min(point), high: self.high.max(point) }
    }

    /// The multiples of `along`, from 0 to `longest`, at which a line enters the box and leaves it.
    #[inline(always)]
    pub fn clip(self, from: DVec2, along: DVec2, longest: f64) -> Option<(f64, f64)> {
        let mut enter: f64 = 0.0;
        let mut leave = longest;
        for axis in 0..2 {
            if along[axis] != 0.0 {
                let at_low = (self.low[axis] - from[axis]) / along[axis];
                let at_high = (self.high[axis] - from[axis]) / along[axis];
                enter = enter.max(at_low.min(at_high));
                leave = leave.min(at_low.max(at_high));
            } else if from[axis] < self.low[axis] || from[axis] > self.high[axis] {
                return None;
            }
        }
        (enter <= leave).then_some((enter, leave))
    }
}
