//! A lasting memory of each colour's nearest palette number, for a palette that serves many frames.

use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, OnceLock};

use super::Rgb;

/// The high half of a colour's 24 bits chooses a block, and the low half an entry. Only the blocks in use take memory,
/// of 16 MB at most.
const ENTRIES: usize = 1 << 12;

/// 0 stands for a colour that has not been seen.
type Block = OnceLock<Box<[AtomicU8; ENTRIES]>>;

/// Clones share what they have learnt.
#[derive(Clone, Default)]
pub struct Memo(Arc<OnceLock<Box<[Block; ENTRIES]>>>);

impl Memo {
    /// Looks up the number for a colour. `nearest` is asked only about those that are new.
    pub fn lookup(&self, nearest: impl Fn(Rgb) -> u8) -> impl Fn(Rgb) -> u8 {
        let blocks = self.0.get_or_init(|| Box::new([const { Block::new() }; ENTRIES]));
        move |colour| {
            let code = colour.packed() as usize;
            let entry = &blocks[code / ENTRIES].get_or_init(new_block)[code % ENTRIES];
            let mut number = entry.load(Ordering::Relaxed);
            if number == 0 {
                number = nearest(colour);
                entry.store(number, Ordering::Relaxed);
            }
            number
        }
    }
}

fn new_block() -> Box<[AtomicU8; ENTRIES]> {
    Box::new([const { AtomicU8::new(0) }; ENTRIES])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::pixel::{Frame, Palette, Rgb, Size};

    proptest! {
        #![proptest_config(crate::util::random::seeded_cases(20))]

        #[test]
        fn a_remembered_colour_is_still_the_nearest(
            // Dark, so that colours repeat and share blocks.
            frames in prop::collection::vec(prop::collection::vec((0..40u8, 0..40u8, 0..40u8), 900), 3),
        ) {
            let frames: Vec<Vec<Rgb>> =
                frames.iter().map(|frame| frame.iter().map(|&(r, g, b)| Rgb(r, g, b)).collect()).collect();
            let palette = Palette::fitted(frames[0].iter().copied());
            for colours in frames.iter().chain(&frames) {
                let wanted: Vec<u8> = colours.iter().map(|&colour| palette.nearest(colour)).collect();
                let frame = Frame::from_rgb(Size::square(30), colours, &palette.clone()).unwrap();
                prop_assert_eq!(frame.pixels(), wanted);
            }
        }
    }
}
