//! The names of the sheets that hold a game's levels.

/// 1 for `MAP`, `MAP1` and `EDITOR`; 2 for `MAP2`, or just `2`; and so on.
pub fn level_number(name: &str) -> Option<u32> {
    match &*name.trim().to_uppercase() {
        "MAP" | "EDITOR" => Some(1),
        name => name.trim_start_matches("MAP").trim().parse().ok(),
    }
}

pub fn is_level_name(name: &str) -> bool {
    level_number(name).is_some() && !name.trim().starts_with(|c: char| c.is_ascii_digit())
}
