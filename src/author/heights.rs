//! The sheets and columns that hold heights.

/// After the name of a map, it names the sheet of that map's heights.
pub const SUFFIX: &str = " HEIGHTS";
pub const ROOM_COLUMNS: [&str; 6] = ["Room", "Floor", "Ceiling", "Floor texture", "Ceiling texture", "Light"];
pub const MORE_ROOM_COLUMNS: [&str; 4] = ["Tag", "Wall texture", "Lift", "Teleport"];
/// Of a table of segments.
pub const LINE_COLUMNS: [&str; 15] = [
    "Front",
    "Back",
    "Upper",
    "Lower",
    "Across",
    "Down",
    "Back texture",
    "Back upper",
    "Back lower",
    "Back across",
    "Back down",
    "Unpegged",
    "When",
    "Does",
    "Tag",
];
