//! Ready-made things for a game. Each is one row of a table, and perhaps some rules.
#![cfg_attr(not(feature = "page"), allow(dead_code, reason = "the starters use only some of it"))]

use super::kit_art::{self as art, Art};

pub type Cells = &'static [(&'static str, &'static str)];

/// What putting another on a map does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    /// All of them have one row.
    Alike,
    /// Each has a row, for words of its own.
    Own,
    /// It makes a new kind of thing, with a name like this one.
    NewKind(&'static str),
}

pub struct Thing {
    pub name: &'static str,
    pub about: &'static str,
    pub sharing: Sharing,
    /// Its `Kind` on a map, and its `Type` in a tile world. Each is empty if it cannot be there.
    pub kind: &'static str,
    pub sprite_type: &'static str,
    pub cells: Cells,
    /// `When`, `What`, `If`, `Then` and `Says`.
    pub rules: &'static [[&'static str; 5]],
    /// The other things that its rules name.
    pub relies_on: &'static [&'static Thing],
    pub art: Art,
}

const fn thing(
    name: &'static str,
    about: &'static str,
    sharing: Sharing,
    [kind, sprite_type]: [&'static str; 2],
    cells: Cells,
    art: Art,
) -> Thing {
    Thing { name, about, sharing, kind, sprite_type, cells, rules: &[], relies_on: &[], art }
}

use Sharing::{Alike, NewKind, Own};

const ITEM: [&str; 2] = ["item", "item"];
const LOCK: [&str; 2] = ["door", "gate"];

pub const RED_KEY: Thing = thing("red key", "Opens red doors.", Alike, ITEM, &[("Gives", "red key")], art::RED_KEY);
pub const RED_DOOR: Thing =
    thing("red door", "Locked until the player has the red key.", Alike, LOCK, &[("Needs", "red key")], art::RED_DOOR);
const BLUE_KEY: Thing = thing("blue key", "Opens blue doors.", Alike, ITEM, &[("Gives", "blue key")], art::BLUE_KEY);
const BLUE_DOOR: Thing = thing(
    "blue door",
    "Locked until the player has the blue key.",
    Alike,
    LOCK,
    &[("Needs", "blue key")],
    art::BLUE_DOOR,
);
const GEM: Thing =
    thing("gem", "To collect. A door or a villager can need 3 gems.", Alike, ITEM, &[("Gives", "gem")], art::GEM);
pub const NEW_ITEM: Thing =
    thing("item", "A new kind of thing to collect, with a name of your own.", NewKind("coin"), ITEM, &[], art::COIN);
pub const SIGN: Thing = thing(
    "sign",
    "Says something when the player faces it and uses it.",
    Own,
    ["sprite", "sign"],
    &[("Says", "Find the key, and then the way out.")],
    art::SIGN,
);
const VILLAGER: Thing = thing(
    "villager",
    "Talks, gives or sells when the player presses E.",
    Own,
    ["sprite", "villager"],
    &[("Says", "Hello!")],
    art::VILLAGER,
);
const CHEST: Thing =
    thing("chest", "Gives what is in it, once.", Own, ["sprite", "chest"], &[("Gives", "3 gems")], art::CHEST);
const QUESTION: Thing = thing(
    "question",
    "A door that opens for the right answer.",
    Own,
    LOCK,
    &[("Asks", "What is 7 × 8?"), ("Answer", "56")],
    art::QUESTION,
);
const CRATE: Thing = Thing {
    rules: &[["bump", "crate", "beyond = floor", "beyond becomes crate; this becomes floor; step", ""]],
    ..thing("crate", "The player can push it. It comes with its rule.", Alike, ["barrel", "crate"], &[], art::CRATE)
};
const FILLED: Thing = thing("filled", "A crate on a target.", Alike, ["barrel", ""], &[], art::FILLED);
const TARGET: Thing = Thing {
    rules: &[
        ["bump", "crate", "beyond = target", "beyond becomes filled; this becomes floor; step", ""],
        ["bump", "filled", "beyond = floor", "beyond becomes crate; this becomes target; step", ""],
        ["bump", "filled", "beyond = target", "beyond becomes filled; this becomes target; step", ""],
        ["turn", "", "count(target) = 0 and count(filled) > 0", "next level", ""],
    ],
    relies_on: &[&CRATE, &FILLED],
    ..thing("target", "A crate on every target finishes the level.", Alike, ["sprite", ""], &[], art::TARGET)
};
const TRAP: Thing = Thing {
    rules: &[["enter", "trap", "", "health = health - 50", "Ouch!"]],
    ..thing("trap", "Hurts whoever steps on it. It comes with its rule.", Alike, ["sprite", "trap"], &[], art::TRAP)
};
const TROPHY: Thing =
    thing("trophy", "Picking it up wins the game.", Alike, ["item", "trophy"], &[("Ends", "You win!")], art::TROPHY);
pub const MONSTER: Thing = thing(
    "monster",
    "A new kind of monster. It chases and bites once it has seen the player.",
    NewKind("slime"),
    ["monster", "monster"],
    &[("Health", "30"), ("Speed", "0.5"), ("Damage", "10")],
    art::MONSTER,
);
pub const ROOM: Thing = thing("room", "A doorway, and a new room behind it.", Own, ["", "door"], &[], art::WAY_IN);
pub const PLAYER: Thing = thing("player", "Where the game starts.", Alike, ["", "player"], &[], art::PLAYER);

/// In the order that they are offered.
pub const THINGS: [&Thing; 17] = [
    &PLAYER, &RED_KEY, &RED_DOOR, &BLUE_KEY, &BLUE_DOOR, &GEM, &NEW_ITEM, &SIGN, &VILLAGER, &CHEST, &QUESTION, &CRATE,
    &TARGET, &TRAP, &MONSTER, &TROPHY, &ROOM,
];
