//! The ideal colours of states and ages, before mapping to a palette.

use crate::pixel::{Lab, Ramp, Rgb, ramp};

pub const DEAD: Rgb = ramp(Ramp::Blue, 1);
pub const ALIVE: Rgb = ramp(Ramp::Green, 6);

/// `count` colours, evenly spaced on a gradient through `stops`.
pub fn along(stops: &[Rgb], count: usize) -> impl Iterator<Item = Rgb> {
    (0..count).map(move |index| {
        let way = (index * (stops.len() - 1)) as f64 / (count - 1).max(1) as f64;
        stops[way as usize].mixed(stops[way.ceil() as usize], way.fract())
    })
}

/// For a Generations rule. Dying cells cool like embers.
pub fn of_fading(states: usize) -> Vec<Rgb> {
    const SPARK: Rgb = Rgb::hex(0xFFF8D6);
    const COOLING: [u32; 6] = [0xFFD84A, 0xFF8C1A, 0xE8402F, 0xA63A9E, 0x5A3FB0, 0x28487D];
    match states {
        2 => vec![DEAD, ALIVE],
        3 => vec![DEAD, SPARK, Rgb::hex(0x3F8FE8)],
        4 => vec![DEAD, SPARK, Rgb::hex(COOLING[1]), Rgb::hex(COOLING[3])],
        _ => [DEAD, SPARK].into_iter().chain(along(&COOLING.map(Rgb::hex), states - 2)).collect(),
    }
}

/// Empty, an electron's head, its tail, and copper.
pub fn of_wires() -> Vec<Rgb> {
    vec![DEAD, Rgb::hex(0xDFFBFF), Rgb::hex(0x2F9BFF), Rgb::hex(0xC8782A)]
}

/// Distinct colours for states that have no order.
pub fn of_kinds(states: usize) -> Vec<Rgb> {
    const FIRST: [u32; 8] = [0xF5502F, 0xFFD84A, 0x4F9BF0, 0xC583DE, 0xFFFFFF, 0xFF8C1A, 0x2FC4B2, 0x8A623B];
    /// In radians. Hues spaced by this angle never repeat.
    const GOLDEN_ANGLE: f64 = 2.399_963;
    const LIGHTNESSES: [f32; 3] = [0.55, 0.84, 0.69];
    const CHROMA: f64 = 0.13;
    let later = (0..).map(|index: usize| {
        let (sin, cos) = libm::sincos(index as f64 * GOLDEN_ANGLE);
        Rgb::from_lab(Lab::new(LIGHTNESSES[index % 3], (CHROMA * cos) as f32, (CHROMA * sin) as f32))
    });
    [DEAD, ALIVE].into_iter().chain(FIRST.map(Rgb::hex)).chain(later).take(states).collect()
}

/// From a newborn cell to an old one.
pub fn of_ages(count: usize) -> Vec<Rgb> {
    along(&[0xFFFFFF, 0xC6F57A, 0x5FD068, 0xFFD84A, 0xFF8C1A, 0xF5402F].map(Rgb::hex), count).collect()
}

/// From a cell that has just died, fading almost to `background`.
pub fn of_trail(count: usize, background: Rgb) -> Vec<Rgb> {
    along(&[Rgb::hex(0x3F7FD0), Rgb::hex(0x3B3F94), background], count + 1).take(count).collect()
}
