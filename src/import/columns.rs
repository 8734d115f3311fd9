//! Column names that an import fills, a starter writes and a loader reads.

pub const MONSTER: [&str; 6] = ["Name", "Health", "Speed", "Damage", "Attack", "Texture"];
/// A monster's pictures, by stance.
pub const POSES: [&str; 5] = ["Texture", "Step texture", "Attack texture", "Pain texture", "Dead texture"];

/// The room on each side of a segment.
pub const SIDES: [&str; 2] = ["Front", "Back"];
/// For each side: the middle, upper and lower textures, and their offsets.
pub const FACES: [[&str; 5]; 2] = [
    ["Texture", "Upper", "Lower", "Across", "Down"],
    ["Back texture", "Back upper", "Back lower", "Back across", "Back down"],
];
