//! The pictures on an escape room's `TEXTURES`.

use crate::engine::maze::art::SIDE;
use crate::engine::maze::art::things::sprite;
use crate::engine::maze::art::walls::{STONE, WALLS, wall};
use crate::pixel::Ramp::{Blue, Brown, Gold, Green, Grey, Red, Violet};
use crate::pixel::{Canvas, Ink, Picture, ramp, speckle};

pub const BOOKCASE: usize = WALLS.len() + 1;
pub const STAINED_GLASS: usize = BOOKCASE + 1;
pub const PAINTING: usize = BOOKCASE + 2;
pub const HEDGE: usize = BOOKCASE + 3;
pub const TREE: usize = BOOKCASE + 4;
pub const ARMOUR: usize = BOOKCASE + 5;
pub const GLOBE: usize = BOOKCASE + 6;
pub const TROPHY: usize = BOOKCASE + 7;
pub const FIRST_DOOR: usize = BOOKCASE + 8;
pub const DOORS: usize = DOOR_COLOURS.len();
const DOOR_COLOURS: [Ink; 4] = [(Blue, 4), (Red, 4), (Green, 4), (Violet, 3)];
/// For books and panes.
const BRIGHT: [Ink; 5] = [(Red, 7), (Blue, 5), (Gold, 4), (Green, 5), (Violet, 4)];

/// The nine walls, to be drawn over, and then those of the constants above.
pub fn textures() -> Vec<Picture> {
    let own = [bookcase(), stained_glass(), painting(), hedge(), tree(), armour(), globe(), trophy()];
    (1..=WALLS.len()).map(wall).chain(own).chain(DOOR_COLOURS.map(question_door)).collect()
}

/// `behind`, with the inks that `paint` gives.
fn painted(behind: usize, paint: impl Fn(i32, i32) -> Option<Ink>) -> Picture {
    let behind = wall(behind);
    Picture::from_fn(SIDE, SIDE, |x, y| {
        paint(x as i32, y as i32).map(|(hue, shade)| ramp(hue, shade)).or(behind.get(x, y))
    })
}

fn bright(number: i32) -> Ink {
    BRIGHT[number as usize % BRIGHT.len()]
}

fn bookcase() -> Picture {
    painted(STONE, |x, y| {
        let (book, shelf, down) = ((x + 1) / 3, y / 10, y % 10);
        let (hue, shade) = bright(book * 2 + shelf + speckle(book / 2, shelf, 31) % 2);
        Some(match (x, down) {
            (0 | 31, _) => (Brown, 4),
            (1 | 30, _) | (_, 0) => (Brown, 6),
            (_, 1) => (Brown, 4),
            _ if down < 3 + speckle(book, shelf, 32) % 3 => (Brown, 1),
            (_, 6) if (x + 1) % 3 < 2 => (Gold, 5),
            _ => (hue, shade - 1 - i32::from((x + 1) % 3 == 2)),
        })
    })
}

fn stained_glass() -> Picture {
    painted(STONE, |x, y| {
        // A round arch: the squared distance from its centre, in half texels.
        let from_middle = (2 * x - 31).pow(2) + (2 * (y - 12).min(0)).pow(2);
        let (across, down) = ((2 * x - 31).abs() / 2 + y, y - (2 * x - 31).abs() / 2 + 30);
        match (from_middle, y) {
            (..=290, ..=24) if across % 6 == 0 || down % 6 == 0 => Some((Grey, 2)),
            (..=290, ..=24) => Some(bright(across / 6 * 2 + down / 6)),
            (..=450, ..=26) => Some((Grey, 9)),
            _ => None,
        }
    })
}

fn painting() -> Picture {
    const BRICK: usize = 2;
    painted(BRICK, |x, y| match (x, y) {
        (6..=25, 8..=21) if (x - 21).pow(2) + (y - 11).pow(2) < 6 => Some((Gold, 4)),
        (6..=25, 19..=21) => Some((Green, 5)),
        (6..=25, 8..=21) if y > 9 + (x - 12).abs() => Some((Grey, if y < 13 { 10 } else { 6 })),
        (6..=25, 8..=21) => Some((Blue, 6)),
        (5..=26, 7..=22) => Some((Gold, 2)),
        (4..=27, 6..=23) => Some((Gold, 4)),
        _ => None,
    })
}

fn hedge() -> Picture {
    painted(STONE, |x, y| {
        let leaf = speckle((x + y / 2 % 2) / 2 % 16, y / 2, 33);
        Some(match leaf {
            97.. => (Violet, 5),
            95.. => (Grey, 10),
            _ => (Green, 3 + i32::from(leaf > 30) + i32::from(leaf > 72) - i32::from(y > 28)),
        })
    })
}

pub fn question_door(ink: Ink) -> Picture {
    const MARK: [[i32; 4]; 7] = [
        [13, 6, 18, 8],
        [11, 7, 13, 11],
        [18, 7, 20, 13],
        [16, 12, 19, 15],
        [14, 14, 17, 18],
        [14, 21, 17, 24],
        [12, 7, 19, 7],
    ];
    door(ink, &MARK)
}

/// `mark` has the corners of the rectangles that make up the sign on it.
pub fn door((hue, shade): Ink, mark: &[[i32; 4]]) -> Picture {
    let mut canvas = Canvas(painted(STONE, |x, y| match (x, y) {
        (0 | 31, _) | (_, 0) => Some((Gold, 2)),
        (1 | 30, _) | (_, 1) => Some((Gold, 4)),
        (2 | 29, _) | (_, 2) => Some((hue, shade - 2)),
        _ => Some((hue, shade - i32::from(x % 6 == 1 || y > 28))),
    }));
    for (offset, ink) in [(1, (hue, shade - 3)), (0, (Gold, 5))] {
        for corners in mark {
            canvas.patch(corners.map(|line| line + offset), ink);
        }
    }
    canvas.ball((26.0, 18.0), (1.8, 1.8), (Gold, 3));
    canvas.0
}

fn tree() -> Picture {
    sprite(|c| {
        c.block([15, 15, 16, 25], (Brown, 4)).block([12, 25, 19, 30], (Red, 5)).block([11, 24, 20, 25], (Red, 6));
        c.ball((16.0, 10.0), (7.5, 7.5), (Green, 5));
        for (x, y) in [(12, 8), (18, 6), (19, 12), (14, 13)] {
            c.patch([x, y, x + 1, y + 1], (Gold, 6));
        }
        c
    })
}

fn armour() -> Picture {
    const STEEL: Ink = (Grey, 8);
    sprite(|c| {
        c.block([10, 28, 21, 30], (Brown, 5)).rod((14.0, 20.0), (14.0, 27.0), 1.7, STEEL).rod(
            (18.0, 20.0),
            (18.0, 27.0),
            1.7,
            STEEL,
        );
        c.rod((21.0, 12.0), (22.0, 19.0), 1.5, STEEL).ball((16.0, 15.5), (4.5, 5.5), (Grey, 9));
        c.ball((16.5, 3.5), (2.0, 1.8), (Red, 7))
            .ball((16.0, 7.5), (3.2, 3.4), (Grey, 9))
            .patch([14, 7, 17, 7], (Grey, 1));
        c.ball((11.0, 18.0), (3.6, 5.0), (Blue, 4)).patch([10, 15, 11, 21], (Gold, 4)).patch([8, 17, 13, 17], (Gold, 4))
    })
}

fn globe() -> Picture {
    sprite(|c| {
        c.block([15, 21, 16, 28], (Gold, 2)).block([11, 29, 20, 30], (Brown, 5)).ball(
            (16.0, 15.0),
            (7.0, 7.0),
            (Blue, 5),
        );
        c.ball((13.5, 12.5), (2.6, 2.4), (Green, 5)).ball((14.5, 17.5), (1.5, 2.6), (Green, 5)).ball(
            (19.5, 14.5),
            (2.0, 3.2),
            (Green, 5),
        )
    })
}

pub fn trophy() -> Picture {
    const GOLD: Ink = (Gold, 4);
    sprite(|c| {
        for side in [-1.0, 1.0] {
            c.rod((16.0 + side * 8.0, 7.5), (16.0 + side * 7.5, 11.0), 1.0, (Gold, 3));
            c.rod((16.0 + side * 7.5, 11.0), (16.0 + side * 4.0, 14.0), 1.0, (Gold, 3));
        }
        c.ball((16.0, 10.5), (5.5, 6.0), GOLD).block([9, 5, 22, 7], GOLD).block([15, 16, 16, 19], (Gold, 3));
        c.block([12, 20, 19, 21], GOLD).block([10, 22, 21, 30], (Violet, 3)).patch([13, 25, 18, 27], (Gold, 3))
    })
}
