//! What happens in some of Doom's levels when all the monsters of one type are dead.

/// The item that each of those monsters gives.
pub const ITEM: &str = "boss";

pub struct BossDeath {
    level: &'static str,
    /// The monsters' type of thing.
    pub monster: usize,
    /// As in a segment table. An exit has no tag.
    pub does: &'static str,
    pub tag: Option<usize>,
}

const fn death(level: &'static str, monster: usize, does: &'static str, tag: Option<usize>) -> BossDeath {
    BossDeath { level, monster, does, tag }
}

/// The second type in MAP07 raises a step by the height of its texture, which is 24 in the original.
static DEATHS: [BossDeath; 7] = [
    death("E1M8", 3003, "floor to lowest", Some(666)),
    death("E2M8", 16, "exit", None),
    death("E3M8", 7, "exit", None),
    death("E4M6", 16, "open", Some(666)),
    death("E4M8", 7, "floor to lowest", Some(666)),
    death("MAP07", 67, "floor to lowest", Some(666)),
    death("MAP07", 68, "floor up 24", Some(667)),
];

/// Each with the name of its item.
pub fn of_level(level: &str) -> impl Iterator<Item = (&'static BossDeath, String)> {
    DEATHS.iter().filter(move |death| death.level == level).zip([ITEM.to_owned(), format!("second {ITEM}")])
}
