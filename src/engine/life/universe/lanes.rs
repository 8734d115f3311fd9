//! Portable SIMD: arrays of words that the compiler vectorises.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The size and alignment of an AVX2 register.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(32))]
pub struct Lanes<T, const N: usize>(pub [T; N]);

/// Cells as bits.
pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const NONE: Self;
}

impl Bits for u32 {
    const NONE: Self = 0;
}

impl Bits for u64 {
    const NONE: Self = 0;
}

impl<T: Bits, const N: usize> Bits for Lanes<T, N> {
    const NONE: Self = Self([T::NONE; N]);
}

impl<T: Bits, const N: usize> Lanes<T, N> {
    /// `array::from_fn` would do, but is not always inlined, and then is compiled without vector instructions.
    #[inline(always)]
    pub fn from_fn(lane: impl Fn(usize) -> T) -> Self {
        let mut lanes = Self::NONE;
        let mut index = 0;
        while index < N {
            lanes.0[index] = lane(index);
            index += 1;
        }
        lanes
    }

    /// Moves each word up a lane, and puts `lowest` in lane 0.
    #[inline(always)]
    pub fn shift_up(self, lowest: T) -> Self {
        Self::from_fn(|lane| if lane == 0 { lowest } else { self.0[lane - 1] })
    }

    #[inline(always)]
    pub fn shift_down(self, highest: T) -> Self {
        Self::from_fn(|lane| if lane == N - 1 { highest } else { self.0[lane + 1] })
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),+) => {$(
        impl<T: Bits, const N: usize> $operator for Lanes<T, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|lane| self.0[lane].$method(other.0[lane]))
            }
        }
    )+};
}

lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<T: Bits, const N: usize> Not for Lanes<T, N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|lane| !self.0[lane])
    }
}
