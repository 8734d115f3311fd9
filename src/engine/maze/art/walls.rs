//! Nine walls, a door, a floor and a ceiling.

use super::SIDE;
use crate::pixel::Ramp::{Blue, Brown, Gold, Green, Grey, Red, Violet};
use crate::pixel::{Canvas, Ink, Picture, Rgb, ramp, speckle};

/// Each wall's name, and the one colour that stands for it on a map and in the flat look.
pub const WALLS: [(&str, Ink); 9] = [
    ("stone", (Grey, 7)),
    ("brick", (Red, 4)),
    ("planks", (Brown, 5)),
    ("moss", (Green, 4)),
    ("runes", (Blue, 4)),
    ("sandstone", (Brown, 7)),
    ("torch", (Gold, 3)),
    ("banner", (Violet, 3)),
    ("steel", (Blue, 6)),
];

pub fn key_colour(number: usize) -> Rgb {
    let (hue, shade) = WALLS[(number.max(1) - 1) % WALLS.len()].1;
    ramp(hue, shade)
}

pub(super) fn texture(ink: impl Fn(i32, i32) -> Ink) -> Picture {
    Picture::from_fn(SIDE, SIDE, |x, y| Some(ink(x as i32, y as i32)).map(|(hue, shade)| ramp(hue, shade)))
}

/// The shade of bevelled, uneven blocks laid in courses, from −3 in the mortar to +2 on a lit edge.
fn masonry(x: i32, y: i32, (width, height): (i32, i32), seed: u64) -> i32 {
    let course = y / height;
    let shifted = (x + course % 2 * width / 2) % SIDE as i32;
    let (across, down) = (shifted % width, y % height);
    if across == width - 1 || down == height - 1 {
        return -3;
    }
    let bevel = i32::from(down == 0 || across == 0 && height > 4) - i32::from(down == height - 2 && height > 4);
    let wear = speckle(x, y, seed + 1);
    -i32::from(speckle(shifted / width, course, seed) < 40) + bevel + i32::from(wear > 84) - i32::from(wear < 22)
}

/// Walls darken where they meet the floor and the ceiling.
fn grime(y: i32) -> i32 {
    -i32::from(!(1..30).contains(&y))
}

pub(super) fn stone(x: i32, y: i32) -> Ink {
    (Grey, 7 + masonry(x, y, (16, 8), 1) + grime(y))
}

/// The torch and the banner hang on stone, and a high wall has only one of them.
pub const DECORATED: [usize; 2] = [7, 8];
pub const STONE: usize = 1;
pub const STEEL: usize = 9;

/// Wall `number`, from 1 to 9.
pub fn wall(number: usize) -> Picture {
    match number {
        2 => texture(|x, y| match masonry(x, y, (8, 4), 2) {
            -3 => (Brown, 2),
            shade => (Red, 4 + shade + grime(y)),
        }),
        3 => planks(),
        4 => texture(|x, y| {
            let growth = (speckle(x / 4, y / 3, 4) + speckle(x / 2, y / 2, 5)) / 2 + (y - 16).abs() * 2;
            if growth > 62 {
                (Green, 3 + i32::from(growth % 3 == 0) + masonry(x, y, (16, 8), 1).max(-1))
            } else {
                (Grey, stone(x, y).1 - 1)
            }
        }),
        5 => texture(|x, y| match (2 * x - 31).abs() + (2 * y - 31).abs() {
            14 | 0..=2 => (Blue, 7),
            4 | 12 | 16 => (Blue, 5),
            5..=20 => (Blue, 1),
            _ => (Blue, 4 + masonry(x, y, (16, 8), 6) + grime(y)),
        }),
        6 => texture(|x, y| match y {
            8 | 15 => (Gold, 3),
            9..=14 if (x % 8 - 4).abs() + (2 * y - 23).abs() / 2 < 3 => (Gold, 3),
            9..=14 => (Red, 3),
            _ => (Brown, 7 + masonry(x, y, (32, 8), 7).max(-2) + grime(y)),
        }),
        7 => torch(),
        8 => banner(),
        9 => steel(),
        _ => texture(stone),
    }
}

fn planks() -> Picture {
    texture(|x, y| match (x % 8, y) {
        (3, 5 | 26) => (Grey, 9),
        (_, 4 | 25) => (Grey, 6),
        (_, 5 | 6 | 26 | 27) => (Grey, 4),
        (7, _) | (_, 7 | 28) => (Brown, 2),
        (0, _) => (Brown, 6),
        _ => (Brown, 5 - i32::from(speckle(x, (y + x * 5) / 7, 3) < 45) + grime(y)),
    })
}

fn torch() -> Picture {
    let mut canvas =
        Canvas(texture(|x, y| match ((2 * x - 31).pow(2) + (2 * y - 20).pow(2)) / 4 + speckle(x, y, 8) / 4 {
            ..60 => (Brown, stone(x, y).1 + 1),
            60..170 => (Brown, stone(x, y).1 - 1),
            _ => stone(x, y),
        }));
    canvas.block([15, 14, 16, 23], (Brown, 2)).patch([13, 13, 18, 14], (Grey, 2)).patch([14, 19, 17, 19], (Grey, 2));
    canvas.patch([13, 8, 18, 12], (Red, 7)).patch([14, 5, 17, 12], (Gold, 6)).patch([16, 3, 16, 5], (Gold, 6));
    canvas.patch([15, 7, 16, 12], (Gold, 4)).patch([15, 10, 16, 12], (Gold, 5));
    canvas.0
}

fn banner() -> Picture {
    texture(|x, y| {
        let from_middle = (2 * x - 31).abs() / 2;
        let hem = 28 - from_middle * 2 / 3;
        match (from_middle, y) {
            (..=10, 2) => (Gold, 3),
            (..=10, 3) => (Gold, 1),
            (..=7, 4..) if y > hem => stone(x, y),
            (7, 4..) => (Gold, 2),
            (..=7, 4..) if y == hem => (Gold, 2),
            (..=4, 12..=15) | (0 | 4, 9..=11) | (2, 11) => (Gold, 3 - i32::from(y == 14)),
            (..=7, 4..) => (Violet, 3 - i32::from(x % 5 == 0 || y == 4)),
            _ => stone(x, y),
        }
    })
}

fn steel() -> Picture {
    texture(|x, y| match (x % 16, y) {
        (_, 15 | 16) if x % 8 < 6 => (Blue, 7),
        (_, 13..=18) => (Grey, 2),
        (15, _) | (_, 12 | 31) => (Grey, 4),
        (0, _) | (_, 0 | 19) => (Grey, 9),
        (2 | 12, 2 | 9 | 21 | 28) => (Grey, 10),
        (2 | 12, 3 | 10 | 22 | 29) => (Grey, 5),
        _ => (Grey, 8 - i32::from(speckle(x / 2, y, 9) < 25)),
    })
}

pub fn door() -> Picture {
    let mut canvas = Canvas(texture(|x, y| match (x, y) {
        (0 | 31, _) | (_, 0) => (Grey, 3),
        (1 | 30, _) | (_, 1) => (Gold, 2),
        _ if x % 7 == 1 => (Brown, 2),
        _ => (Brown, 6 - i32::from(speckle(x, (y + x * 3) / 6, 10) < 40)),
    }));
    canvas.block([2, 23, 29, 25], (Gold, 2)).block([2, 5, 29, 7], (Gold, 2)).block([24, 13, 27, 18], (Gold, 3));
    canvas.patch([25, 15, 26, 16], (Grey, 1)).patch([11, 10, 20, 16], (Grey, 1));
    for x in [13, 16, 19] {
        canvas.patch([x - 1, 10, x - 1, 16], (Grey, 7));
    }
    canvas.0
}

pub fn floor() -> Picture {
    texture(|x, y| match (x % 16, y % 16) {
        (15, _) | (_, 15) => (Brown, 2),
        (across, down) => {
            let wear = speckle(x, y, 11);
            (
                Brown,
                4 + (x / 16 + y / 16) % 2 + i32::from(across == 0 || down == 0) + i32::from(wear > 84)
                    - i32::from(wear < 26),
            )
        }
    })
}

pub fn ceiling() -> Picture {
    texture(|x, y| match (x, y) {
        (0 | 31, _) | (_, 0 | 31) => (Brown, 4),
        (1 | 2 | 29 | 30, _) | (_, 1 | 2 | 29 | 30) => (Brown, 3),
        (3 | 28, _) | (_, 3 | 28) => (Grey, 2),
        _ => (Grey, 4 - i32::from(speckle(x, y, 12) < 45)),
    })
}
