//! Matching colours after quantisation: in a workbook of more than 56, LibreOffice saves some as near ones.

use std::collections::HashMap;

use crate::pixel::Rgb;

/// A distance in Oklab, where black and white are 1 apart. LibreOffice's substitutions stay well within it.
const MAX_QUANTISATION_ERROR: f32 = 0.15;
/// Our sheets have few fills, and each has few near colours.
const MAX_PAIRINGS: usize = 64;

pub fn is_near(found: Rgb, original: Rgb) -> bool {
    found.lab().distance(original.lab()) < MAX_QUANTISATION_ERROR
}

/// Candidate mappings from `found` colours back to the `written` colours that they may be quantised from, nearest
/// first, and at least one. There are several because another sheet's colour may be nearer than the true one.
///
/// Quantising moves all uses of a colour to the same one of the `targets`. Any other change is the user's.
pub fn originals(found: &[Rgb], written: &[Rgb], targets: &[Rgb]) -> Vec<HashMap<Rgb, Rgb>> {
    let mut missing: Vec<Rgb> = written.iter().copied().filter(|colour| !found.contains(colour)).collect();
    let mut pairings = vec![HashMap::new()];
    for &colour in found.iter().filter(|colour| targets.contains(colour) && !written.contains(colour)) {
        missing.sort_by_key(|original| original.lab().distance(colour.lab()).to_bits());
        let near: Vec<Rgb> = missing.iter().copied().filter(|&original| is_near(colour, original)).collect();
        let mut longer = vec![];
        for pairing in &pairings {
            for &original in near.iter().filter(|&original| !pairing.values().any(|taken| taken == original)) {
                longer.push(pairing.clone().into_iter().chain([(colour, original)]).collect());
            }
        }
        longer.truncate(MAX_PAIRINGS);
        if !longer.is_empty() {
            pairings = longer;
        }
    }
    pairings
}
