//! Finding the `.rule` file for a name.

use std::path::{Path, PathBuf};

use crate::load::reading::Reading;
use crate::vfs::folder_of;

/// Golly's patterns are at most four folders deep in its collection. The rest allows for a user's folders.
const MAX_FOLDERS_UP: usize = 8;

fn within(folder: &Path, name: &str, reading: &Reading<'_>) -> Option<PathBuf> {
    let file_name = format!("{name}.rule");
    let exact = folder.join(&file_name);
    if reading.files.has(&exact) {
        return Some(exact);
    }
    // Ignore case, so that a name finds the same file on Linux as on Windows.
    let is_namesake = |path: &PathBuf| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(&file_name));
    reading.files.list(folder).ok()??.into_iter().filter(is_namesake).min()
}

pub fn beside(name: &str, reading: &Reading<'_>) -> Option<PathBuf> {
    within(folder_of(reading.input), name, reading)
}

/// Searches beside the input, then the working directory if the user typed the name, then Golly's `Rules` folder.
pub fn anywhere(name: &str, is_typed: bool, reading: &Reading<'_>) -> Option<PathBuf> {
    let folders_up = std::iter::successors(Some(folder_of(reading.input).to_owned()), |folder| Some(folder.join("..")));
    let mut collections = folders_up.take(MAX_FOLDERS_UP).filter(|folder| reading.files.has(&folder.join("Patterns")));
    beside(name, reading)
        .or_else(|| within(Path::new("."), name, reading).filter(|_| is_typed))
        .or_else(|| collections.find_map(|folder| within(&folder.join("Rules"), name, reading)))
}
