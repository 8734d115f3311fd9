//! Aseprite's blend modes. All but the last three are those of the W3C's "Compositing and Blending".

use glam::{Vec3, Vec4};

use super::chunks::Rgba;

/// A blend function of the colour below and the colour above, with channels from 0 to 1.
pub type Mode = fn(Vec3, Vec3) -> Vec3;

/// Indexed by the blend mode's number in the file.
pub const MODES: [Mode; 19] = [
    |_, above| above,
    |below, above| below * above,
    |below, above| per_channel(below, above, screen),
    |below, above| per_channel(above, below, hard_light),
    Vec3::min,
    Vec3::max,
    |below, above| per_channel(below, 1.0 - above, divide),
    |below, above| 1.0 - per_channel(1.0 - below, above, divide),
    |below, above| per_channel(below, above, hard_light),
    |below, above| per_channel(below, above, soft_light),
    |below, above| (below - above).abs(),
    |below, above| below + above - 2.0 * below * above,
    |below, above| with_luminosity(with_saturation(above, below), below),
    |below, above| with_luminosity(with_saturation(below, above), below),
    |below, above| with_luminosity(above, below),
    with_luminosity,
    |below, above| (below + above).min(Vec3::ONE),
    |below, above| (below - above).max(Vec3::ZERO),
    |below, above| per_channel(below, above, divide),
];

/// `opacity` is from 0 to 1. The mode's effect is weighted by the alpha of `below`.
pub fn blended(below: Rgba, above: Rgba, opacity: f32, mode: Mode) -> Rgba {
    let [low, high] = [below, above].map(|pixel| Vec4::from_array(pixel.map(f32::from)) / 255.0);
    let cover = high.w * opacity;
    if cover == 0.0 {
        return below;
    }
    let colour = high.truncate().lerp(mode(low.truncate(), high.truncate()), low.w);
    let alpha = cover + low.w * (1.0 - cover);
    low.truncate().lerp(colour, cover / alpha).extend(alpha).to_array().map(|channel| (channel * 255.0).round() as u8)
}

fn per_channel(below: Vec3, above: Vec3, mode: fn(f32, f32) -> f32) -> Vec3 {
    Vec3::new(mode(below.x, above.x), mode(below.y, above.y), mode(below.z, above.z))
}

fn screen(below: f32, above: f32) -> f32 {
    below + above - below * above
}

fn hard_light(below: f32, above: f32) -> f32 {
    if above <= 0.5 { below * 2.0 * above } else { screen(below, 2.0 * above - 1.0) }
}

fn soft_light(below: f32, above: f32) -> f32 {
    if above <= 0.5 {
        return below - (1.0 - 2.0 * above) * below * (1.0 - below);
    }
    let lightened = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    below + (2.0 * above - 1.0) * (lightened - below)
}

fn divide(below: f32, above: f32) -> f32 {
    if below == 0.0 { 0.0 } else { (below / above).min(1.0) }
}

fn luminosity(colour: Vec3) -> f32 {
    colour.dot(Vec3::new(0.3, 0.59, 0.11))
}

/// An out-of-gamut result is pulled towards the grey of the same luminosity.
fn with_luminosity(colour: Vec3, reference: Vec3) -> Vec3 {
    let grey = luminosity(reference);
    let from_grey = colour - luminosity(colour);
    let room_below = grey / (-from_grey.min_element()).max(f32::EPSILON);
    let room_above = (1.0 - grey) / from_grey.max_element().max(f32::EPSILON);
    grey + from_grey * room_below.min(room_above).min(1.0)
}

fn with_saturation(colour: Vec3, reference: Vec3) -> Vec3 {
    let saturation = |colour: Vec3| colour.max_element() - colour.min_element();
    (colour - colour.min_element()) * saturation(reference) / saturation(colour).max(f32::EPSILON)
}
