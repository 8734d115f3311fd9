//! Each species' poses.

use super::things::sprite;
use crate::engine::calc::{Number, Truth, first_of};
use crate::pixel::Ramp::{Blue, Brown, Gold, Green, Grey, Red};
use crate::pixel::{Canvas, Ink, Picture, Rgb};

pub const POSES: usize = 5;
const PAIN_TINT: f64 = 0.35;

/// A monster's poses, in sprite order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    LeftStep,
    RightStep,
    Attack,
    Pain,
    Corpse,
}

/// The views of a standing monster besides its front, from its front left round to its front right. They follow its poses.
pub const SIDES: usize = 7;

/// The sprite of a monster that faces `forward`, as an offset from its first, for an eye that is `to_eye` from it.
pub fn side_seen<N: Number>([forward_x, forward_y]: [i64; 2], [east, south]: [N; 2]) -> N {
    let (ahead, right) = (east * forward_x + south * forward_y, south * forward_x - east * forward_y);
    // 5 in 12 is about the slope of a sixteenth of a turn.
    let is_along = |along: N, across: N| (across.abs() * 12).at_most(along.abs() * 5);
    let of_eighths = |eighths: i64| N::from(POSES as i64 - 1 + eighths);
    let on_side = |eighths: i64| right.below(0).then(of_eighths(eighths), of_eighths(8 - eighths));
    let views = [(is_along(ahead, right), ahead.below(0).then(of_eighths(4), 0)), (is_along(right, ahead), on_side(2))];
    first_of(views, ahead.above(0).then(on_side(1), on_side(3)))
}

/// All the poses of a species that `draw` draws.
pub fn poses_by(draw: fn(Stance) -> Picture) -> [Picture; POSES] {
    let walking = draw(Stance::LeftStep);
    let hurt = in_pain(&walking);
    [walking, draw(Stance::RightStep), draw(Stance::Attack), hurt, draw(Stance::Corpse)]
}

/// Derives all the poses from a single picture.
pub fn poses_of(picture: &Picture) -> [Picture; POSES] {
    let side = picture.width();
    let fallen = picture.resized(side, picture.height().div_ceil(4));
    let corpse = Picture::from_fn(side, side, |x, y| fallen.get(x, (y + fallen.height()).checked_sub(side)?));
    [picture.clone(), picture.mirrored(), picture.clone(), in_pain(picture), corpse]
}

fn in_pain(picture: &Picture) -> Picture {
    picture.recoloured(|colour| colour.mixed(Rgb(255, 0, 0), PAIN_TINT))
}

/// Two legs from the hips down; one is lifted in each walking pose.
fn legs(c: &mut Canvas, pose: Stance, ink: Ink, foot: Ink) {
    for (x, lifted) in [(13.0, pose == Stance::LeftStep), (19.0, pose == Stance::RightStep)] {
        let ankle = if lifted { 27.0 } else { 30.0 };
        c.rod(((x + 16.0) / 2.0, 21.0), (x, ankle - 1.0), 2.1, ink).ball((x, ankle + 0.7), (2.6, 1.4), foot);
    }
}

pub fn imp(pose: Stance) -> Picture {
    const HIDE: Ink = (Red, 5);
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

pub fn zombie(pose: Stance) -> Picture {
    const SKIN: Ink = (Green, 5);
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
