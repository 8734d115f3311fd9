//! How alike two pictures are, as `tools/doomview.py` scores them. The benchmark uses this too.

use std::path::Path;

/// The square root of the brightness, at 80x40.
fn tones(png: &Path) -> Vec<f64> {
    let small = image::imageops::thumbnail(&image::open(png).unwrap().into_luma8(), 80, 40);
    let tones: Vec<f64> = small.pixels().map(|pixel| f64::from(pixel[0]).sqrt()).collect();
    let mean = tones.iter().sum::<f64>() / tones.len() as f64;
    tones.into_iter().map(|tone| tone - mean).collect()
}

/// The correlation of two PNG files, which is 1 for the same picture.
pub fn likeness(one: &Path, other: &Path) -> f64 {
    let (one, other) = (tones(one), tones(other));
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    product(&one, &other) / (product(&one, &one) * product(&other, &other)).sqrt()
}
