//! Things, monsters and the weapons in hand. Each is a square as high as a wall, with the floor along its foot.

use super::SIDE;
use crate::pixel::Ramp::{Blue, Brown, Gold, Green, Grey, Red};
use crate::pixel::{Canvas, Picture, Rgb, font, ramp};

const PAIN_TINT: f64 = 0.35;

/// A monster's pictures, in the order that they follow its first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    LeftStep,
    RightStep,
    Attack,
    Pain,
    Corpse,
}

/// The numbers of the built-in sprites. Those from a workbook follow them.
pub const MEDKIT: usize = 0;
pub const AMMO: usize = 1;
pub const SHOTGUN: usize = 2;
pub const BARREL: usize = 3;
pub const FIREBALL: usize = 4;
pub const EXIT: usize = 5;
pub const BRAZIER: usize = 6;
pub const ORB: usize = 7;
pub const IMP: usize = 8;
pub const ZOMBIE: usize = 13;
/// The pistol and the shotgun in hand, each at rest and then firing.
pub const IN_HAND: usize = 18;

/// Those that a map's usual letters stand for.
pub const BUILT_IN_THINGS: [usize; 7] = [MEDKIT, AMMO, SHOTGUN, BARREL, EXIT, IMP, ZOMBIE];

pub fn built_in() -> Vec<Picture> {
    let mut all = vec![medkit(), ammo(), shotgun(), barrel(), ball_of(Gold), exit(), brazier(), ball_of(Blue)];
    for monster in [imp, zombie] {
        let walking = monster(Stance::LeftStep);
        all.extend([
            walking.clone(),
            monster(Stance::RightStep),
            monster(Stance::Attack),
            in_pain(&walking),
            monster(Stance::Corpse),
        ]);
    }
    all.extend(
        [(false, false), (false, true), (true, false), (true, true)]
            .map(|(is_shotgun, fires)| in_hand(is_shotgun, fires)),
    );
    all
}

/// All the poses of a monster that a workbook gives one picture for.
pub fn poses_of(picture: &Picture) -> [Picture; 5] {
    let (side, fallen) = (picture.width(), picture.resized(picture.width(), picture.height().div_ceil(4)));
    let corpse = Picture::from_fn(side, side, |x, y| fallen.get(x, (y + fallen.height()).checked_sub(side)?));
    [picture.clone(), picture.mirrored(), picture.clone(), in_pain(picture), corpse]
}

/// A picture moved up or down so that the middle of its paint is at eye level.
pub fn floated(picture: &Picture) -> Picture {
    let rows: Vec<usize> =
        (0..picture.height()).filter(|&y| (0..picture.width()).any(|x| picture.get(x, y).is_some())).collect();
    let painted = rows.first().zip(rows.last()).map_or(0, |(top, bottom)| top + bottom + 1);
    Picture::from_fn(picture.width(), picture.height(), |x, y| {
        picture.get(x, (y + painted / 2).checked_sub(picture.height() / 2)?)
    })
}

fn in_pain(picture: &Picture) -> Picture {
    picture.recoloured(|colour| colour.mixed(Rgb(255, 0, 0), PAIN_TINT))
}

fn sprite(paint: impl FnOnce(&mut Canvas) -> &mut Canvas) -> Picture {
    paint(&mut Canvas::new(SIDE)).outlined(ramp(Grey, 1))
}

fn medkit() -> Picture {
    sprite(|c| {
        c.patch([13, 18, 18, 19], (Grey, 6)).block([9, 20, 22, 30], (Grey, 10));
        c.patch([14, 21, 17, 28], (Red, 7)).patch([12, 23, 19, 26], (Red, 7))
    })
}

fn ammo() -> Picture {
    sprite(|c| {
        for x in [11, 15, 19] {
            c.patch([x, 19, x + 1, 24], (Gold, 4))
                .patch([x, 17, x + 1, 18], (Red, 6))
                .patch([x + 1, 20, x + 1, 24], (Gold, 3));
        }
        c.block([9, 24, 22, 30], (Green, 4)).patch([12, 27, 19, 27], (Gold, 4))
    })
}

fn shotgun() -> Picture {
    sprite(|c| {
        c.rod((4.5, 27.5), (10.0, 25.0), 2.6, (Brown, 6))
            .patch([11, 22, 29, 23], (Grey, 9))
            .patch([11, 24, 28, 24], (Grey, 6));
        c.block([11, 22, 16, 26], (Grey, 7)).block([19, 25, 25, 26], (Brown, 6)).patch([13, 27, 13, 28], (Grey, 8))
    })
}

fn barrel() -> Picture {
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
fn ball_of(hue: crate::pixel::Ramp) -> Picture {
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

fn exit() -> Picture {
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

fn brazier() -> Picture {
    sprite(|c| {
        c.ball((16.0, 13.0), (4.0, 5.5), (Red, 8))
            .patch([14, 10, 17, 16], (Gold, 6))
            .patch([15, 12, 16, 16], (Gold, 5));
        c.block([10, 17, 21, 19], (Gold, 2)).block([14, 20, 17, 29], (Gold, 1)).block([11, 29, 20, 31], (Gold, 2))
    })
}

/// Two legs from the hips down; one is lifted in each walking pose.
fn legs(c: &mut Canvas, pose: Stance, ink: crate::pixel::Ink, foot: crate::pixel::Ink) {
    for (x, lifted) in [(13.0, pose == Stance::LeftStep), (19.0, pose == Stance::RightStep)] {
        let ankle = if lifted { 27.0 } else { 30.0 };
        c.rod(((x + 16.0) / 2.0, 21.0), (x, ankle - 1.0), 2.1, ink).ball((x, ankle + 0.7), (2.6, 1.4), foot);
    }
}

fn imp(pose: Stance) -> Picture {
    const HIDE: crate::pixel::Ink = (Red, 5);
    sprite(|c| {
        if pose == Stance::Corpse {
            c.ball((16.0, 31.0), (12.0, 1.6), (Red, 2)).ball((17.0, 29.0), (7.5, 2.8), (Red, 4)).ball(
                (8.0, 28.5),
                (3.2, 2.8),
                HIDE,
            );
            return c.rod((6.5, 26.5), (4.5, 24.0), 0.9, (Brown, 8)).rod((22.0, 29.0), (27.0, 27.0), 1.4, (Red, 4));
        }
        legs(c, pose, (Red, 4), (Brown, 2));
        let swing = if pose == Stance::LeftStep { 1.5 } else { -1.5 };
        let hands = [(7.5, 20.0 + swing), if pose == Stance::Attack { (26.0, 8.0) } else { (24.5, 20.0 - swing) }];
        for (shoulder, hand) in [(11.0, 14.0), (21.0, 14.0)].into_iter().zip(hands) {
            c.rod(shoulder, hand, 1.8, (Red, 4)).ball(hand, (1.7, 1.7), (Brown, 7));
        }
        c.ball((16.0, 17.0), (5.8, 6.2), HIDE).ball((16.0, 18.5), (2.6, 3.2), (Red, 5));
        c.rod((12.5, 6.0), (10.5, 2.0), 1.1, (Brown, 8)).rod((19.5, 6.0), (21.5, 2.0), 1.1, (Brown, 8)).ball(
            (16.0, 8.5),
            (4.8, 4.4),
            HIDE,
        );
        c.patch([13, 7, 14, 8], (Gold, 4)).patch([17, 7, 18, 8], (Gold, 4)).patch([14, 10, 17, 11], (Grey, 0));
        c.dot(14, 10, (Grey, 10)).dot(17, 10, (Grey, 10));
        if pose == Stance::Attack {
            c.ball((26.5, 4.8), (3.4, 3.6), (Gold, 7)).patch([25, 3, 27, 6], (Gold, 5))
        } else {
            c
        }
    })
}

fn zombie(pose: Stance) -> Picture {
    const SKIN: crate::pixel::Ink = (Green, 5);
    sprite(|c| {
        if pose == Stance::Corpse {
            c.ball((15.0, 31.0), (11.0, 1.6), (Red, 3)).rod((18.0, 29.5), (27.0, 29.5), 1.9, (Brown, 3));
            return c.ball((14.0, 29.0), (5.5, 2.7), (Blue, 4)).ball((6.5, 28.7), (3.0, 2.8), SKIN);
        }
        legs(c, pose, (Brown, 3), (Grey, 3));
        c.block([11, 12, 20, 21], (Blue, 4)).patch([11, 21, 20, 21], (Grey, 2)).patch([17, 13, 18, 15], (Red, 4));
        c.ball((16.0, 7.5), (4.0, 4.5), SKIN).patch([13, 3, 18, 4], (Brown, 2)).patch([14, 10, 17, 10], (Grey, 1));
        c.patch([13, 6, 14, 7], (Red, 7)).patch([17, 6, 18, 7], (Red, 7));
        if pose == Stance::Attack {
            c.rod((10.0, 13.5), (14.5, 16.0), 1.7, SKIN).rod((22.0, 13.5), (17.5, 16.0), 1.7, SKIN);
            return c.ball((16.0, 15.0), (3.8, 3.8), (Gold, 7)).patch([14, 13, 17, 16], (Gold, 5));
        }
        c.rod((9.8, 13.5), (10.0, 19.5), 1.6, SKIN).rod((22.2, 13.5), (21.5, 17.0), 1.6, SKIN).rod(
            (9.0, 20.0),
            (26.0, 15.0),
            1.1,
            (Grey, 7),
        )
    })
}

fn in_hand(is_shotgun: bool, fires: bool) -> Picture {
    sprite(|c| {
        let kick = if fires { 2 } else { 0 };
        let (muzzle, drop) = (if is_shotgun { 12 } else { 16 } + kick, kick as f32);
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
