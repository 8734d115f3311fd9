//! A quick map whose keys are points.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use glam::IVec2;

/// Points are two small numbers, which need no defence against chosen keys, only speed.
#[derive(Default)]
pub struct PointHasher(u64);

impl Hasher for PointHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_i32(&mut self, value: i32) {
        self.0 = self.0 << 32 | u64::from(value as u32);
    }

    fn finish(&self) -> u64 {
        crate::random::mix(self.0)
    }
}

pub type PointMap<T> = HashMap<IVec2, T, BuildHasherDefault<PointHasher>>;
