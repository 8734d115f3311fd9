//! The player and the floor as seen from above, where the workbook has no pictures of its own.

use crate::pixel::Ramp::{Brown, Gold, Green, Grey};
use crate::pixel::{Picture, ramp};

const DOWN: [&str; 8] =
    ["...gg...", "..gggg..", ".gksskg.", ".gssssg.", ".gggggg.", "sggyyggs", ".gggggg.", "..h..h.."];
const LEFT: [&str; 8] =
    ["...ggg..", "..ggggg.", ".sksggg.", "..ssggg.", "..gggg..", ".sgyygg.", "..ggggg.", "..h..h.."];
const UP: [&str; 8] = ["...gg...", "..gggg..", ".gggggg.", ".gggggg.", ".gggggg.", "sgyyyygs", ".gggggg.", "..h..h.."];

/// Facing down, left, right and up.
pub fn player() -> [Picture; 4] {
    let inks = [
        (b'g', ramp(Green, 5)),
        (b's', ramp(Brown, 8)),
        (b'h', ramp(Brown, 6)),
        (b'y', ramp(Gold, 4)),
        (b'k', ramp(Grey, 0)),
    ];
    let picture =
        |rows: [&str; 8]| Picture::from_rows(&rows, |letter| inks.iter().find(|ink| ink.0 == letter).map(|ink| ink.1));
    [picture(DOWN), picture(LEFT), picture(LEFT).mirrored(), picture(UP)]
}

/// Plain and dark, so that small sprites stand out, with a line to count cells by.
pub fn floor(side: usize) -> Picture {
    Picture::from_fn(side, side, |x, y| Some(ramp(Grey, if x.max(y) == side - 1 { 2 } else { 3 })))
}
