//! The files that a command line names: one by one, by a pattern that the shell left alone, or by their folder.

use std::path::{Path, PathBuf};

use crate::files::Files;
use crate::host::Disk;
use crate::import::picture;
use crate::job::{Job, is_result};
use crate::load::Summary;
use crate::problem::{Findings, Result, counted};

/// The files of a folder that may hold a map or a board.
const EXTENSIONS: &str = "xlsx xlsm xlsb xls ods csv tsv txt map lay cub rle cells lif life gz obj wad tmx";
const NOT_MAPS: [&str; 3] = ["readme", "license", "licence"];

pub struct Inputs {
    pub paths: Vec<PathBuf>,
    /// They were named in a way that can give several, even if it gave one.
    pub are_many: bool,
}

impl Inputs {
    pub fn find(words: &[PathBuf], findings: &mut Findings) -> Result<Self> {
        let mut inputs = Self { paths: vec![], are_many: words.len() > 1 };
        let mut seen = std::collections::HashSet::new();
        for word in words {
            let found = if word.is_dir() { maps_in(word, findings)? } else { matching(word) };
            inputs.are_many |= !found.is_empty();
            // What leads to nothing is kept, to be reported in its turn.
            let paths = if found.is_empty() { vec![word.clone()] } else { without_results(found) };
            inputs.paths.extend(paths.into_iter().filter(|path| seen.insert(path.clone())));
        }
        Ok(inputs)
    }
}

fn has_extension(path: &Path, is_wanted: impl Fn(&str) -> bool) -> bool {
    is_wanted(&path.extension().unwrap_or_default().to_string_lossy().to_lowercase())
}

/// Whether it is hidden, or is the lock that a spreadsheet program keeps beside an open workbook.
fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name.starts_with("~$")
}

/// Windows leaves `*` and `?` to each program.
fn matching(word: &Path) -> Vec<PathBuf> {
    let Some(pattern) = word.to_str().filter(|word| word.contains(['*', '?']) && !Path::new(word).exists()) else {
        return vec![];
    };
    // A bracket is an ordinary character in a name.
    let pattern = pattern.replace('[', "[[]");
    let options = glob::MatchOptions { case_sensitive: cfg!(unix), ..glob::MatchOptions::new() };
    let found = glob::glob_with(&pattern, options).into_iter().flatten().flatten();
    found.filter(|path| path.is_file() && !is_hidden(path)).collect()
}

/// None for a folder of pictures, which is one animation.
fn maps_in(folder: &Path, findings: &mut Findings) -> Result<Vec<PathBuf>> {
    let mut paths = Disk::default().list(folder)?.unwrap_or_default();
    paths.retain(|path| path.is_file() && !is_hidden(path));
    paths.sort();
    let has_pictures = paths.iter().any(|path| has_extension(path, |own| picture::EXTENSIONS.contains(&own)));
    let is_prose =
        |path: &Path| NOT_MAPS.iter().any(|name| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name)));
    let is_known = |path: &PathBuf| has_extension(path, |own| EXTENSIONS.split(' ').any(|known| known == own));
    let (paths, mut others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_known(path) && !is_prose(path));
    // Pictures often have a list, a note or our last output beside them.
    let is_map = |path: &PathBuf| {
        !is_result(path) && Job::render(path).load_leniently(&mut Findings::default(), &mut Summary::default()).is_ok()
    };
    if has_pictures && !paths.iter().any(is_map) {
        return Ok(vec![]);
    }
    others.retain(|path| !is_prose(path) && !has_extension(path, |own| picture::EXTENSIONS.contains(&own)));
    if let Some(first) = others.first().filter(|_| !paths.is_empty()) {
        let (count, first) = (counted(others.len(), "file"), first.display());
        findings.note(format!("left out {count} of other kinds, such as {first}; name a file to have it read"));
    }
    Ok(paths)
}

/// A second run must not take the first one's output for more input.
fn without_results(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let is_source = |path: &&PathBuf| !has_extension(path, |own| own == "xlsx") || !is_result(path);
    let sources: Vec<PathBuf> = paths.iter().filter(is_source).cloned().collect();
    if sources.is_empty() { paths } else { sources }
}
