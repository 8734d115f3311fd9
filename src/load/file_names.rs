//! What a file's name suggests, for picking the inputs out of many files.

use std::path::Path;

use crate::import::picture;

const MAP_EXTENSIONS: &str =
    "xlsx xlsm xlsb xls ods csv tsv txt map lay xsb sok cub rle cells lif life mc mcl gz obj wad tmx";
const NOT_MAPS: [&str; 3] = ["readme", "license", "licence"];

pub fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    path.extension().is_some_and(|own| wanted.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
}

/// Whether a file is hidden, or is a spreadsheet program's lock file for an open workbook.
pub fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name.starts_with("~$")
}

pub fn is_prose(path: &Path) -> bool {
    NOT_MAPS.iter().any(|name| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name)))
}

pub fn is_picture(path: &Path) -> bool {
    has_extension(path, &picture::EXTENSIONS)
}

/// Whether a file may hold a map or a board.
pub fn may_be_map(path: &Path) -> bool {
    MAP_EXTENSIONS.split(' ').any(|extension| has_extension(path, &[extension])) && !is_prose(path)
}
