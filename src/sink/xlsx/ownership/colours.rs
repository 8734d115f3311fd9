//! Knowing our colours again. In a workbook of more than 56, LibreOffice swaps some for near ones when it saves.

use std::collections::{BTreeSet, HashMap};

use crate::pixel::{COLOURS, Rgb};

/// In Oklab, where black and white are 1 apart. LibreOffice's swaps stay well within this.
const FARTHEST_BLUR: f32 = 0.15;

pub fn is_blur_of(found: Rgb, original: Rgb) -> bool {
    found.lab().distance(original.lab()) < FARTHEST_BLUR
}

/// Whether a workbook whose cells have so many colours may have had more than 56, with those that only LibreOffice counts.
pub fn may_be_blurred(count: usize) -> bool {
    count > COLOURS / 2
}

/// What each of the `found` colours was before any blurring. A blur moves all the uses of a colour together, so
/// an original stands for one found colour at most: the nearest. Any other is the user's, and stays as it is.
pub fn originals(found: &BTreeSet<Rgb>, written: &[Rgb]) -> HashMap<Rgb, Rgb> {
    let nearest_to = |original: &Rgb| {
        let blurs = found.iter().filter(|&&colour| is_blur_of(colour, *original) && !written.contains(&colour));
        let nearest = blurs.min_by_key(|colour| colour.lab().distance(original.lab()).to_bits())?;
        Some((*nearest, *original))
    };
    written.iter().filter(|original| !found.contains(original)).filter_map(nearest_to).collect()
}
