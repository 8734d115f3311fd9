//! How each column of a game's tables is shown in a form.

use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Input {
    Text,
    /// Other cells refer to it, so it must not be sent half typed.
    Name,
    /// As `Name`, for where or what a row is. These are seldom typed, so a form folds them away.
    Placing,
    Lines,
    Number,
    /// A picture on `TEXTURES`; or that, or a built-in surface.
    Picture,
    Surface,
    /// Things that are carried.
    Items,
    Test,
    Actions,
}

use Input::{Actions, Items, Lines, Name, Number, Picture, Placing, Surface, Test, Text};

/// The table, or empty for any; the column; its input; and its help. The first row that fits counts.
const FIELDS: &[(&str, &str, Input, &str)] = &[
    ("RULES", "When", Text, "What must happen."),
    ("RULES", "What", Text, "The thing that it happens to."),
    ("RULES", "If", Test, "A test, such as gem >= 3. Empty is always."),
    ("RULES", "Then", Actions, "What happens, with ; between the actions."),
    ("RULES", "Says", Lines, "Words for the speech box."),
    ("RULES", "Replies", Text, "Up to four, with ; between them. A rule on reply answers each."),
    ("COUNTERS", "Name", Name, "What rules call it, such as score."),
    ("COUNTERS", "Start", Number, "Its value at the start."),
    ("COUNTERS", "Shown", Text, "With yes, the player sees it."),
    ("MONSTERS", "Name", Name, "What this kind of monster is called."),
    ("MONSTERS", "Attack", Text, "Melee must be next to the player."),
    ("LEVELS", "Map", Text, "The level's sheet."),
    ("ROOMS", "Room", Name, "Draw it on a map's Heights."),
    ("ROOMS", "Floor", Number, "In wall heights. A step of up to 0.25 can be climbed."),
    ("ROOMS", "Ceiling", Number, "In wall heights above the ground."),
    ("ROOMS", "Light", Number, "From 0 to 1."),
    ("ROOMS", "Lift", Number, "The height that its floor goes to and back."),
    ("ROOMS", "Teleport", Text, "The room that stepping here leads to."),
    ("SPRITES", "Number", Picture, ""),
    ("SPRITES", "Type", Name, "What it is. Rules call it by this."),
    ("SPRITES", "Tag", Name, "An item's name, or where a door leads, such as TILES!C4."),
    ("MAP", "Texture", Surface, ""),
    ("MAP", "Kind", Text, "A door can need, say or ask."),
    ("", "Name", Name, "What its brush and the rules call it."),
    ("", "Symbol", Placing, "What is typed in the map's cells."),
    ("", "Kind", Placing, "An item is picked up, a barrel is in the way, and a sprite is scenery."),
    ("", "Cell", Placing, "Such as C4."),
    ("", "X", Placing, ""),
    ("", "Y", Placing, ""),
    ("", "Map", Placing, "The sheet that it is on."),
    ("", "Texture", Picture, ""),
    ("", "Step texture", Picture, ""),
    ("", "Attack texture", Picture, ""),
    ("", "Pain texture", Picture, ""),
    ("", "Dead texture", Picture, ""),
    ("", "Floor texture", Surface, ""),
    ("", "Ceiling texture", Surface, ""),
    ("", "Wall texture", Surface, ""),
    ("", "Needs", Items, "What the player must have, such as red key or 3 gems."),
    ("", "Costs", Items, "What the player pays, such as 5 coins. It is used up."),
    ("", "Gives", Items, "Such as blue key, 2 gems or 25 health."),
    ("", "Says", Lines, "Put | between what it says before and after it has what it needs."),
    ("", "Ends", Text, "The last words of the game. Reaching them wins."),
    ("", "Asks", Lines, "A question to answer first."),
    ("", "Answer", Text, "Put | between answers that are all right."),
    ("", "Hint", Text, "Shown after a wrong answer."),
    ("", "Health", Number, "A blow takes about 15."),
    ("", "Damage", Number, "What its blow takes from the player's 100."),
    ("", "Speed", Number, "From 0, which stands guard, to 3."),
];

pub fn of(table: &str, column: &str) -> (Input, &'static str) {
    let field = FIELDS.iter().find(|field| ["", table].contains(&field.0) && field.1 == column);
    field.map_or((Placing, ""), |field| (field.2, field.3))
}

impl Input {
    /// In pixels, for a new sheet.
    pub fn column_width(self) -> u32 {
        match self {
            Lines | Test => 260,
            Actions => 420,
            Text | Name | Items => 120,
            Placing | Number | Picture | Surface => 90,
        }
    }
}
