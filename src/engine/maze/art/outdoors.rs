//! Grass, water, flagstones, a barred window and the sky. They are chosen by name, and numbered after `TEXTURES`.

use super::SIDE;
use super::walls::{stone, texture};
use crate::pixel::Ramp::{Blue, Brown, Green, Grey};
use crate::pixel::{Picture, ramp, speckle};

pub const GRASS: usize = crate::util::limits::TEXTURES + 1;
pub const WATER: usize = GRASS + 1;
pub const FLAGSTONES: usize = GRASS + 2;
pub const SKY: usize = GRASS + 3;
pub const WINDOW: usize = GRASS + 4;
const NAMES: [(&str, usize); 4] = [("grass", GRASS), ("water", WATER), ("flagstones", FLAGSTONES), ("sky", SKY)];

/// The sky texture wraps once around the horizon.
const SKY_HEIGHT: usize = 64;
const SKY_WIDTH: usize = 8 * SKY_HEIGHT;
/// The row of the horizon.
const HORIZON: i32 = 50;

pub fn number_of(name: &str) -> Option<usize> {
    NAMES.iter().find(|(own, _)| own.eq_ignore_ascii_case(name.trim())).map(|&(_, number)| number)
}

pub fn picture(number: usize) -> Option<Picture> {
    Some(match number {
        GRASS => grass(),
        WATER => water(),
        FLAGSTONES => flagstones(),
        SKY => sky(),
        WINDOW => window(),
        _ => return None,
    })
}

/// Value noise from 0 to 99, on a lattice of `across` by `down` texels, tiling every `period`.
fn drift(x: i32, y: i32, (across, down): (i32, i32), period: i32, seed: u64) -> i32 {
    let corner = |east: i32, south: i32| {
        speckle((x / across + east) % (period / across), (y / down + south) % (period / down), seed)
    };
    let along = |south: i32| corner(0, south) * (across - x % across) + corner(1, south) * (x % across);
    (along(0) * (down - y % down) + along(1) * (y % down)) / (across * down)
}

fn grass() -> Picture {
    texture(|x, y| {
        let growth = drift(x, y, (8, 8), SIDE as i32, 20) / 2 + speckle(x, y / 2, 21) / 2;
        (Green, 3 + i32::from(growth > 30) + i32::from(growth > 66))
    })
}

fn water() -> Picture {
    texture(|x, y| match drift(x, y, (8, 4), SIDE as i32, 22) {
        78.. => (Blue, 6),
        46..=52 | 70.. => (Blue, 5),
        _ => (Blue, 4),
    })
}

fn flagstones() -> Picture {
    texture(|x, y| {
        let (course, down) = (y / 16, y % 16);
        let (shifted, cut) = ((x + 9 * course) % SIDE as i32, if course == 0 { 19 } else { 13 });
        let across = if shifted < cut { shifted } else { shifted - cut };
        let wear = speckle(x, y, 23);
        match (across, down) {
            (0, _) | (_, 0) if wear > 88 => (Green, 2),
            (0, _) | (_, 0) => (Grey, 4),
            (1, _) | (_, 1) => (Grey, 8),
            _ => (Grey, 7 - i32::from((shifted < cut) == (course == 0)) + i32::from(wear > 90) - i32::from(wear < 10)),
        }
    })
}

fn window() -> Picture {
    Picture::from_fn(SIDE, SIDE, |x, y| {
        let (x, y) = (x as i32, y as i32);
        // A round arch: the squared distance from its centre, in half texels.
        let from_middle = (2 * x - 31).pow(2) + (2 * (y - 14).min(0)).pow(2);
        let (hue, shade) = match (from_middle, y) {
            (..=500, ..=23) if x % 7 == 5 || y == 14 => (Grey, 2),
            (..=500, ..=23) => return None,
            (..=680, ..=24) => (Brown, 7),
            (..=680, 25) => (Brown, 4),
            _ => stone(x, y),
        };
        Some(ramp(hue, shade))
    })
}

fn sky() -> Picture {
    let period = SKY_WIDTH as i32;
    Picture::from_fn(SKY_WIDTH, SKY_HEIGHT, |x, y| {
        let (x, y) = (x as i32, y as i32);
        let cloud =
            |y: i32| (3 * drift(x, y, (32, 8), period, 24) + drift(x, y, (8, 4), period, 25)) / 4 - (y - 24).abs() / 2;
        let hill =
            |cell: i32, seed: u64, max_height: i32| HORIZON - drift(x, 0, (cell, 1), period, seed) * max_height / 100;
        let (hue, shade) = match y {
            _ if y >= hill(16, 26, 5) => (Green, 3),
            _ if y >= hill(32, 27, 12) => (Blue, 4),
            _ if cloud(y) > 60 => (Grey, if cloud(y + 2) > 60 { 10 } else { 9 }),
            _ => (Blue, 5 + i32::from(y + 3 * ((x + y) % 2) > 14)),
        };
        Some(ramp(hue, shade))
    })
}
