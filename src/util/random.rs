//! Seeded random numbers and hashes. Recordings and marks depend on these exact values, so they must not change.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

const FIRST_HASH: u64 = 1;

/// Hashes a number with one round of SplitMix64.
#[inline]
pub fn mix(value: u64) -> u64 {
    SplitMix64::seed_from_u64(value).next_u64()
}

/// A stream of random numbers, small enough to copy with every frame's state.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    /// A number from 0 up to, but not including, `end`.
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(1);
        ((u128::from(mix(self.0)) * end as u128) >> 64) as usize
    }

    /// A random permutation of `0..end`.
    pub fn shuffled(&mut self, end: usize) -> Vec<usize> {
        let mut numbers: Vec<usize> = (0..end).collect();
        for last in (1..end).rev() {
            numbers.swap(last, self.below(last + 1));
        }
        numbers
    }
}

/// Stored workbooks hold these hashes, so this function must not change.
pub fn text_hash(text: &str) -> u64 {
    continued(FIRST_HASH, text.as_bytes())
}

fn continued(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| mix(hash ^ u64::from(byte)))
}

/// [`text_hash`] of each text. Each byte of one waits for the byte before, so several are hashed side by side.
pub fn text_hashes(texts: impl Iterator<Item = String>) -> Vec<u64> {
    /// Enough to keep the processor's multipliers busy, and few enough to stay in registers.
    const LANES: usize = 4;
    let mut texts = texts.peekable();
    let mut all = vec![];
    while texts.peek().is_some() {
        let batch: Vec<String> = texts.by_ref().take(LANES).collect();
        let lanes: [&[u8]; LANES] = std::array::from_fn(|lane| batch[lane % batch.len()].as_bytes());
        let common = batch.iter().map(String::len).min().unwrap_or(0);
        let (starts, mut hashes) = (lanes.map(|bytes| &bytes[..common]), [FIRST_HASH; LANES]);
        for at in 0..common {
            for (hash, bytes) in hashes.iter_mut().zip(starts) {
                *hash = mix(*hash ^ u64::from(bytes[at]));
            }
        }
        all.extend(batch.iter().zip(hashes).map(|(text, hash)| continued(hash, &text.as_bytes()[common..])));
    }
    all
}

/// Settings for a property test that tries the same cases on every run.
#[cfg(test)]
pub fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(56);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(seeded_cases(100))]

        #[test]
        fn texts_hash_together_as_they_do_alone(texts in prop::collection::vec(".{0,9}", 0..11)) {
            let alone: Vec<u64> = texts.iter().map(|text| text_hash(text)).collect();
            prop_assert_eq!(text_hashes(texts.into_iter()), alone);
        }
    }
}
