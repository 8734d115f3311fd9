//! The pictures on the dungeon's `TEXTURES`.

use crate::engine::maze::art::things::sprite;
use crate::engine::maze::art::walls::{WALLS, wall};
use crate::pixel::Ramp::{Blue, Brown, Gold, Green, Grey, Red, Violet};
use crate::pixel::{Ink, Picture};

/// The nine walls, to be drawn over; then a chest, the guard, the priest, a rat, and the king in two poses.
pub fn textures() -> Vec<Picture> {
    let own = [chest(), elder((Brown, 5)), elder((Blue, 4)), rat(), king(false), king(true)];
    (1..=WALLS.len()).map(wall).chain(own).collect()
}

pub fn chest() -> Picture {
    sprite(|c| {
        c.ball((16.0, 20.0), (9.5, 4.5), (Brown, 6))
            .block([7, 20, 24, 30], (Brown, 5))
            .patch([7, 22, 24, 22], (Brown, 2));
        c.block([9, 17, 10, 30], (Gold, 2)).block([21, 17, 22, 30], (Gold, 2));
        c.block([14, 21, 17, 25], (Gold, 3)).patch([15, 23, 16, 24], (Grey, 1))
    })
}

pub fn elder(robe: Ink) -> Picture {
    const SKIN: Ink = (Brown, 7);
    sprite(|c| {
        c.rod((25.0, 6.0), (25.0, 30.0), 0.9, (Brown, 4)).ball((25.0, 5.0), (1.9, 1.9), (Gold, 4));
        c.rod((16.0, 17.0), (16.0, 27.0), 5.2, robe).block([10, 26, 21, 30], robe);
        c.rod((20.0, 15.0), (24.0, 18.0), 1.7, robe);
        c.ball((24.8, 18.5), (1.5, 1.5), SKIN).patch([11, 21, 20, 21], (Gold, 2));
        c.ball((16.0, 8.5), (4.8, 5.2), robe).ball((16.0, 9.0), (3.0, 3.2), SKIN);
        c.ball((16.0, 14.0), (2.8, 4.0), (Grey, 9));
        c.dot(14, 8, (Grey, 1)).dot(17, 8, (Grey, 1))
    })
}

fn rat() -> Picture {
    const FUR: Ink = (Grey, 6);
    sprite(|c| {
        c.rod((22.0, 28.0), (27.0, 21.0), 0.8, (Red, 6)).ball((17.0, 24.5), (7.0, 6.0), (Grey, 5));
        c.ball((10.5, 17.5), (2.6, 2.6), (Red, 6)).ball((19.5, 17.5), (2.6, 2.6), (Red, 6));
        c.ball((15.0, 22.5), (4.6, 4.4), FUR);
        c.patch([12, 21, 13, 21], (Red, 7)).patch([16, 21, 17, 21], (Red, 7)).patch([14, 24, 15, 24], (Red, 6));
        c.patch([14, 26, 15, 27], (Grey, 10)).patch([10, 30, 12, 30], (Red, 6)).patch([19, 30, 21, 30], (Red, 6))
    })
}

fn king(is_throwing: bool) -> Picture {
    const HIDE: Ink = (Green, 4);
    sprite(|c| {
        c.block([6, 11, 25, 28], (Violet, 3));
        for x in [12.0, 20.0] {
            c.rod((x, 23.0), (x, 29.0), 2.8, HIDE);
        }
        let right_hand = if is_throwing { (27.0, 9.0) } else { (27.5, 22.0) };
        for (shoulder, hand) in [((8.5, 13.5), (4.5, 22.0)), ((23.5, 13.5), right_hand)] {
            c.rod(shoulder, hand, 2.5, HIDE).ball(hand, (2.8, 2.8), (Green, 5));
        }
        c.ball((16.0, 18.0), (8.0, 7.5), HIDE).patch([9, 22, 22, 24], (Brown, 3)).patch([14, 22, 17, 24], (Gold, 3));
        c.ball((16.0, 9.0), (5.2, 4.6), (Green, 5)).block([11, 3, 20, 5], (Gold, 3));
        for x in [11, 15, 19] {
            c.patch([x, 1, x + 1, 2], (Gold, 4));
        }
        c.patch([13, 7, 14, 8], (Red, 7)).patch([17, 7, 18, 8], (Red, 7)).patch([13, 11, 18, 11], (Grey, 0));
        c.patch([12, 10, 12, 11], (Grey, 10)).patch([19, 10, 19, 11], (Grey, 10));
        if is_throwing { c.ball((27.0, 4.8), (3.6, 3.6), (Gold, 7)).patch([26, 3, 28, 6], (Gold, 5)) } else { c }
    })
}
