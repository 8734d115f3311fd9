//! The pictures of the kit's things: a figure to see from the front, and a drawing to see from above.

use super::dungeon_art::{chest, elder};
use super::escape_art::{door, question_door, trophy};
use super::flat_game::{self, Drawing};
use crate::engine::maze::art::things::{item, sprite};
use crate::pixel::Ramp::{Blue, Brown, Gold, Green, Grey, Red, Violet};
use crate::pixel::{Ink, Picture};

pub struct Art {
    figure: fn() -> Picture,
    drawing: Drawing,
}

impl Art {
    pub fn picture(&self, is_from_above: bool) -> Picture {
        if is_from_above { flat_game::picture(&self.drawing) } else { (self.figure)() }
    }
}

const KEYHOLE: [[i32; 4]; 3] = [[14, 9, 17, 14], [13, 10, 18, 13], [15, 15, 16, 21]];

pub const RED_KEY: Art = Art {
    figure: || item("red key"),
    drawing: ["........", "rrr.....", "r.rrrrrr", "r.rqqrqr", "rrr..r.r", "qqq..q.q", "........", "........"],
};
pub const BLUE_KEY: Art = Art {
    figure: || item("blue key"),
    drawing: ["........", "ccc.....", "c.cccccc", "c.cnncnc", "ccc..c.c", "nnn..n.n", "........", "........"],
};
pub const RED_DOOR: Art = Art {
    figure: || door((Red, 5), &KEYHOLE),
    drawing: ["dqqqqqqd", "qrrrrrrq", "qrryyrrq", "qrykkyrq", "qrrkkrrq", "qrrkkrrq", "qrrrrrrq", "qqqqqqqq"],
};
pub const BLUE_DOOR: Art = Art {
    figure: || door((Blue, 4), &KEYHOLE),
    drawing: ["dnnnnnnd", "nbbbbbbn", "nbbyybbn", "nbykkybn", "nbbkkbbn", "nbbkkbbn", "nbbbbbbn", "nnnnnnnn"],
};
pub const QUESTION: Art = Art {
    figure: || question_door((Violet, 3)),
    drawing: ["vvvvvvvv", "vvyyyvvv", "vyvvvyvv", "vvvvyvvv", "vvvyvvvv", "vvvvvvvv", "vvvyvvvv", "vvvvvvvv"],
};
pub const GEM: Art = Art {
    figure: || item("gem"),
    drawing: ["........", "..vvvv..", ".vwwvvv.", ".vwvvvv.", "..vvvv..", "...vv...", "........", "........"],
};
pub const COIN: Art = Art {
    figure: || sprite(|c| c.ball((16.0, 21.0), (5.0, 5.0), (Gold, 4)).patch([15, 18, 16, 23], (Gold, 1))),
    drawing: ["........", "..yyyy..", ".ywyyyo.", ".yyooyo.", ".yyooyo.", ".yyyyyo.", "..oooo..", "........"],
};
pub const SIGN: Art = Art {
    figure: sign,
    drawing: ["ssssssss", "sddsddds", "ssssssss", "sdddsdds", "tttttttt", "...md...", "...md...", "...md..."],
};
pub const VILLAGER: Art = Art {
    figure: || elder((Blue, 4)),
    drawing: ["..5555..", ".5ssss5.", "..sksk..", "..swws..", ".vvwwvv.", "svvvvvvs", ".vvvvvv.", ".kk..kk."],
};
pub const CHEST: Art = Art {
    figure: chest,
    drawing: ["........", ".mttttm.", "myttttym", "dydyyddd", "mymkkmym", "mymmmmym", "dddddddd", "........"],
};
pub const CRATE: Art = Art {
    figure: || wooden_box((Brown, 6)),
    drawing: ["tttttttd", "tmdddmtd", "tdmdmdtd", "tddmddtd", "tdmdmdtd", "tmdddmtd", "tttttttd", "dddddddd"],
};
pub const FILLED: Art = Art {
    figure: || wooden_box((Gold, 3)),
    drawing: ["yyyyyyyd", "yodddoyd", "ydododyd", "yddoddyd", "ydododyd", "yodddoyd", "yyyyyyyd", "dddddddd"],
};
pub const TARGET: Art = Art {
    figure: || sprite(|c| c.ball((16.0, 28.0), (11.0, 2.8), (Gold, 4)).ball((16.0, 28.0), (5.0, 1.4), (Red, 6))),
    drawing: ["........", "..yyyy..", ".y....y.", ".y.yy.y.", ".y.yy.y.", ".y....y.", "..yyyy..", "........"],
};
pub const TRAP: Art = Art {
    figure: spikes,
    drawing: [".w...w..", ".5...5..", "454.454.", "111.111.", "...w...w", "...5...5", "..454.45", "..111.11"],
};
pub const MONSTER: Art = Art {
    figure: slime,
    drawing: ["........", "..rrrr..", ".rrrrrr.", "rwkrrwkr", "rwwrrwwr", "rrrkkrrr", "qrrrrrrq", ".qq..qq."],
};
pub const TROPHY: Art = Art {
    figure: trophy,
    drawing: ["yyyyyyyy", "y.ywyy.y", "yyyyyyyy", "..yyyy..", "...yy...", "...oo...", "..dddd..", ".dddddd."],
};
pub const WAY_IN: Art = Art {
    figure: || door((Brown, 5), &[]),
    drawing: ["..4444..", ".4kkkk4.", "4kkkkkk4", "4kkkkkk4", "4kkkkkk4", "4kkkkkk4", "4k2222k4", "43333334"],
};
pub const PLAYER: Art = Art {
    figure: || elder((Green, 4)),
    drawing: ["..yyyy..", ".yyyyyyy", "..sksk..", "..ssss..", ".bbbbbb.", "sbbybbbs", "..n..n..", ".kk..kk."],
};

fn sign() -> Picture {
    sprite(|c| {
        c.block([15, 20, 16, 30], (Brown, 4)).block([7, 10, 24, 20], (Brown, 7));
        for (y, end) in [(12, 21), (15, 22), (18, 17)] {
            c.patch([9, y, end, y], (Brown, 2));
        }
        c
    })
}

fn wooden_box((hue, shade): Ink) -> Picture {
    sprite(|c| {
        c.block([6, 11, 25, 30], (hue, shade)).patch([9, 14, 22, 27], (hue, shade - 2));
        c.rod((9.5, 14.5), (22.5, 27.5), 1.3, (hue, shade)).rod((22.5, 14.5), (9.5, 27.5), 1.3, (hue, shade))
    })
}

fn spikes() -> Picture {
    sprite(|c| {
        for x in [6, 12, 18, 24] {
            c.patch([x, 21, x, 29], (Grey, 10)).patch([x + 1, 24, x + 1, 29], (Grey, 7));
        }
        c.block([4, 29, 27, 30], (Red, 4))
    })
}

fn slime() -> Picture {
    sprite(|c| {
        c.ball((16.0, 22.0), (10.0, 8.5), (Red, 6));
        for x in [10, 18] {
            c.patch([x, 18, x + 3, 21], (Grey, 10)).patch([x + 1, 20, x + 2, 21], (Grey, 0));
        }
        c.patch([13, 25, 18, 26], (Grey, 1))
    })
}
