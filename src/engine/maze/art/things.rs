//! Sprites for things and held weapons. Each is a square one wall high, with the floor at its bottom edge.

use super::SIDE;
use crate::pixel::Ramp::{Blue, Brown, Gold, Green, Grey, Red, Violet};
use crate::pixel::{Canvas, Ink, Picture, font, ramp};

/// Centres a picture's opaque pixels vertically, at eye level.
pub fn floated(picture: &Picture) -> Picture {
    let rows: Vec<usize> =
        (0..picture.height()).filter(|&y| (0..picture.width()).any(|x| picture.get(x, y).is_some())).collect();
    let painted = rows.first().zip(rows.last()).map_or(0, |(top, bottom)| top + bottom + 1);
    Picture::from_fn(picture.width(), picture.height(), |x, y| {
        picture.get(x, (y + painted / 2).checked_sub(picture.height() / 2)?)
    })
}

pub fn sprite(paint: impl FnOnce(&mut Canvas) -> &mut Canvas) -> Picture {
    paint(&mut Canvas::new(SIDE)).outlined(ramp(Grey, 1))
}

pub fn medkit() -> Picture {
    sprite(|c| {
        c.patch([13, 18, 18, 19], (Grey, 6)).block([9, 20, 22, 30], (Grey, 10));
        c.patch([14, 21, 17, 28], (Red, 7)).patch([12, 23, 19, 26], (Red, 7))
    })
}

pub fn ammo() -> Picture {
    sprite(|c| {
        for x in [11, 15, 19] {
            c.patch([x, 19, x + 1, 24], (Gold, 4))
                .patch([x, 17, x + 1, 18], (Red, 6))
                .patch([x + 1, 20, x + 1, 24], (Gold, 3));
        }
        c.block([9, 24, 22, 30], (Green, 4)).patch([12, 27, 19, 27], (Gold, 4))
    })
}

pub fn shotgun() -> Picture {
    sprite(|c| {
        c.rod((4.5, 27.5), (10.0, 25.0), 2.6, (Brown, 6))
            .patch([11, 22, 29, 23], (Grey, 9))
            .patch([11, 24, 28, 24], (Grey, 6));
        c.block([11, 22, 16, 26], (Grey, 7)).block([19, 25, 25, 26], (Brown, 6)).patch([13, 27, 13, 28], (Grey, 8))
    })
}

/// The colours that a key, and the door that needs it, can be named for.
const KEY_COLOURS: [(&str, Ink); 9] = [
    ("red", (Red, 6)),
    ("blue", (Blue, 5)),
    ("green", (Green, 5)),
    ("gold", (Gold, 3)),
    ("yellow", (Gold, 4)),
    ("purple", (Violet, 4)),
    ("silver", (Grey, 9)),
    ("iron", (Grey, 6)),
    ("bronze", (Brown, 6)),
];

/// The colour in a name such as "red key".
pub fn colour_in(name: &str) -> Option<Ink> {
    let is_named = |colour: &str| name.split(' ').any(|word| word.eq_ignore_ascii_case(colour));
    KEY_COLOURS.iter().find(|(colour, _)| is_named(colour)).map(|&(_, ink)| ink)
}

/// The default picture for an item, chosen by name: a key, or else a gem.
pub fn item(name: &str) -> Picture {
    let is_key = name.to_lowercase().contains("key");
    let (hue, shade) = colour_in(name).unwrap_or(if is_key { (Gold, 3) } else { (Violet, 4) });
    sprite(|c| {
        if is_key {
            c.ball((10.5, 19.5), (4.2, 4.2), (hue, shade)).patch([9, 18, 11, 20], (Grey, 1));
            return c
                .block([14, 18, 25, 20], (hue, shade))
                .block([20, 21, 21, 23], (hue, shade))
                .block([24, 21, 25, 24], (hue, shade));
        }
        for (y, half) in (16..).zip([3, 4, 5, 6, 5, 4, 3, 2, 1]) {
            c.patch([16 - half, y, 15, y], (hue, shade + 1))
                .patch([16, y, 15 + half, y], (hue, shade - i32::from(y > 19)));
        }
        c.patch([13, 17, 14, 18], (Grey, 10))
    })
}

pub fn barrel() -> Picture {
    sprite(|c| {
        for (x, shade) in (9..).zip([3, 4, 5, 5, 5, 4, 4, 4, 4, 3, 3, 3, 2, 2]) {
            c.patch([x, 13, x, 31], (Green, shade));
            for y in [16, 27] {
                c.patch([x, y, x, y + 1], (Grey, shade + 3));
            }
        }
        c.ball((16.0, 13.0), (7.0, 2.0), (Green, 6))
            .patch([14, 20, 17, 24], (Gold, 4))
            .patch([15, 21, 16, 23], (Grey, 1))
    })
}

/// A fireball, or in blue a floating light.
pub fn ball_of(hue: crate::pixel::Ramp) -> Picture {
    let rings = if matches!(hue, Gold) {
        [(Red, 7), (Gold, 6), (Gold, 4), (Gold, 5)]
    } else {
        [(Blue, 4), (Blue, 6), (Blue, 7), (Grey, 10)]
    };
    Picture::from_fn(SIDE, SIDE, |x, y| {
        let distance = ((2 * x as i32 - 31).pow(2) + (2 * y as i32 - 31).pow(2)) / 4
            + crate::pixel::speckle(x as i32, y as i32, 13) / 25;
        [28, 17, 9, 4].iter().rposition(|&edge| distance < edge).map(|ring| ramp(rings[ring].0, rings[ring].1))
    })
}

pub fn exit() -> Picture {
    sprite(|c| {
        c.ball((16.0, 20.5), (8.5, 11.5), (Blue, 4)).ball((16.0, 20.5), (6.5, 9.5), (Blue, 6)).ball(
            (16.0, 20.5),
            (3.5, 6.0),
            (Blue, 8),
        );
        c.patch([6, 1, 25, 7], (Green, 2));
        for (x, y) in font::cells("EXIT") {
            c.dot(x as i32 + 8, y as i32 + 2, (Gold, 5));
        }
        c
    })
}

pub fn brazier() -> Picture {
    sprite(|c| {
        c.ball((16.0, 13.0), (4.0, 5.5), (Red, 8))
            .patch([14, 10, 17, 16], (Gold, 6))
            .patch([15, 12, 16, 16], (Gold, 5));
        c.block([10, 17, 21, 19], (Gold, 2)).block([14, 20, 17, 29], (Gold, 1)).block([11, 29, 20, 31], (Gold, 2))
    })
}

pub fn in_hand(is_shotgun: bool, fires: bool) -> Picture {
    sprite(|c| {
        let kick = if fires { 2 } else { 0 };
        let muzzle = if is_shotgun { 12 } else { 16 } + kick;
        let drop = kick as f32;
        if fires {
            c.ball((16.0, muzzle as f32 - 3.0), (6.0, 5.0), (Gold, 7)).ball(
                (16.0, muzzle as f32 - 2.0),
                (3.5, 3.0),
                (Gold, 4),
            );
        }
        if is_shotgun {
            c.ball((11.0, 29.5 + drop), (4.0, 4.5), (Brown, 7)).block([11, muzzle + 11, 20, 31], (Brown, 4));
            c.rod((14.5, muzzle as f32 + 1.5), (13.8, 32.0), 1.9, (Grey, 6)).rod(
                (17.5, muzzle as f32 + 1.5),
                (18.2, 32.0),
                1.9,
                (Grey, 6),
            )
        } else {
            c.ball((16.0, 30.5 + drop), (5.5, 5.5), (Brown, 7)).block([14, muzzle + 1, 17, muzzle + 11], (Grey, 6));
            c.patch([15, muzzle, 16, muzzle + 8], (Grey, 8)).patch([14, muzzle + 9, 17, muzzle + 10], (Grey, 3))
        }
    })
}
