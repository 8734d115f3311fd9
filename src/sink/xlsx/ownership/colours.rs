//! Knowing our colours again. In a workbook of more than 56, LibreOffice swaps some for near ones when it saves.

use std::collections::HashMap;

use crate::pixel::Rgb;

/// In Oklab, where black and white are 1 apart. LibreOffice's swaps stay well within this.
const FARTHEST_BLUR: f32 = 0.15;

pub fn is_blur_of(found: Rgb, original: Rgb) -> bool {
    found.lab().distance(original.lab()) < FARTHEST_BLUR
}

/// What some of the `found` colours were before they were blurred, of those that were `written`.
///
/// A blur moves all the uses of a colour together, to one of the `targets`. Any other change is the user's.
pub fn originals(found: &[Rgb], written: &[Rgb], targets: &[Rgb]) -> HashMap<Rgb, Rgb> {
    let mut missing: Vec<Rgb> = written.iter().copied().filter(|colour| !found.contains(colour)).collect();
    let mut originals = HashMap::new();
    for &colour in found.iter().filter(|colour| targets.contains(colour) && !written.contains(colour)) {
        missing.sort_by_key(|original| std::cmp::Reverse(original.lab().distance(colour.lab()).to_bits()));
        if let Some(nearest) = missing.pop_if(|original| is_blur_of(colour, *original)) {
            originals.insert(colour, nearest);
        }
    }
    originals
}
