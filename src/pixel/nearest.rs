//! Nearest-colour search in a palette, laid out for SIMD.

use super::{COLOURS, Lab};

/// Up to 56 colours as a structure of arrays. Unused entries are infinitely far away.
#[derive(Clone, Debug, PartialEq)]
pub struct Labs {
    axes: Box<[[f32; COLOURS]; 3]>,
    count: usize,
}

impl Labs {
    pub fn new(labs: impl IntoIterator<Item = Lab>) -> Self {
        let mut axes = Box::new([[f32::INFINITY; COLOURS]; 3]);
        let mut count = 0;
        for lab in labs.into_iter().take(COLOURS) {
            for axis in 0..3 {
                axes[axis][count] = lab[axis];
            }
            count += 1;
        }
        Self { axes, count }
    }

    pub fn get(&self, index: usize) -> Option<Lab> {
        (index < self.count).then(|| self.axes.each_ref().map(|axis| axis[index]).into())
    }

    /// The index of the colour nearest to `lab`, when each axis is stretched by its weight.
    pub fn nearest(&self, lab: Lab, weights: Lab) -> usize {
        let [lightness, red, yellow] = &*self.axes;
        let best = crate::util::cpu::with_simd(
            #[inline(always)]
            || {
                // Distances sort as their bits do, so the index goes in the lowest six and the search has no branch.
                let mut best = u32::MAX;
                for index in 0..COLOURS {
                    let apart = (Lab::new(lightness[index], red[index], yellow[index]) - lab) * weights;
                    best = best.min(apart.length_squared().to_bits() & !63 | index as u32);
                }
                best
            },
        );
        (best as usize & 63).min(self.count.saturating_sub(1))
    }
}
