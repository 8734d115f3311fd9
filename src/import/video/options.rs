//! The options and results of video decoding.

use crate::pixel::{AspectRatio, Picture, Rgb, Size, SizeSpec};
use crate::problem::Result;

pub struct DecodeOptions {
    pub size: Option<SizeSpec>,
    /// With no size, a larger video is shrunk to fit within this.
    pub largest: Size,
    pub fps: f64,
    /// Without this, only the first frame is decoded.
    pub wants_all: bool,
    pub background: Option<Rgb>,
}

pub type OnFrame<'a> = &'a mut dyn FnMut(Picture) -> Result<()>;

/// Properties of the source video.
pub struct VideoInfo {
    pub proportions: AspectRatio,
    pub source_fps: f64,
    /// The rate of the decoded frames. It exceeds `source_fps` if frames were duplicated.
    pub output_fps: f64,
}

/// Chooses the frames to keep when the frame rate is lowered.
#[derive(Clone, Copy)]
pub struct Decimator {
    /// Source frames per kept frame; at least 1.
    stride: f64,
}

impl Decimator {
    pub fn new(from_fps: f64, to_fps: f64) -> Self {
        Self { stride: (from_fps / to_fps).max(1.0) }
    }

    /// Whether the frame at `index`, from 0, is the nearest to a timestamp at the new rate.
    pub fn keeps(self, index: u64) -> bool {
        let moment = (index as f64 / self.stride).round();
        (moment * self.stride).round() as u64 == index
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(200))]

        #[test]
        fn the_frames_that_are_kept_take_the_same_time(from in 1.0..120.0f64, share in 0.01..1.0f64) {
            let kept: Vec<u64> = (0..1000).filter(|&index| Decimator::new(from, from * share).keeps(index)).collect();
            prop_assert!((kept.len() as f64 - 1000.0 * share).abs() <= 1.0);
            prop_assert!((0..).zip(kept).all(|(moment, index)| (f64::from(moment) / share - index as f64).abs() <= 0.5001));
        }
    }
}
