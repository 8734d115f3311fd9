//! The files that a command line names: one by one, by a pattern that the shell left alone, or by their folder.

use std::path::{Path, PathBuf};

use crate::commands::{Job, is_result};
use crate::load::Summary;
use crate::load::file_names::{has_extension, is_hidden, is_picture, is_prose, may_be_map};
use crate::platform::Disk;
use crate::problem::{Diagnostics, Result, counted};
use crate::vfs::Files;

/// The files that the arguments name. None if they are just one plain path, with no folder or pattern to expand.
pub fn expand(words: &[PathBuf], diagnostics: &mut Diagnostics) -> Result<Option<Vec<PathBuf>>> {
    let mut inputs = vec![];
    let mut are_many = words.len() > 1;
    let mut seen = std::collections::HashSet::new();
    for word in words {
        let found = if word.is_dir() { maps_in(word, diagnostics)? } else { matching(word) };
        are_many |= !found.is_empty();
        // An argument that matches nothing is kept, so that its error is reported in order.
        let paths = if found.is_empty() { vec![word.clone()] } else { without_results(found) };
        inputs.extend(paths.into_iter().filter(|path| seen.insert(path.clone())));
    }
    Ok(are_many.then_some(inputs))
}

/// Expands wildcards, which Windows shells leave to each program.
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

/// Empty for a folder of pictures, which is one animation.
fn maps_in(folder: &Path, diagnostics: &mut Diagnostics) -> Result<Vec<PathBuf>> {
    let mut paths = Disk::default().list(folder)?.unwrap_or_default();
    paths.retain(|path| path.is_file() && !is_hidden(path));
    paths.sort();
    let has_pictures = paths.iter().any(|path| is_picture(path));
    let (paths, mut others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| may_be_map(path));
    // Pictures often have a list, a note or our last output beside them.
    let is_map = |path: &PathBuf| {
        !is_result(path)
            && Job::render(path).load_leniently(&mut Diagnostics::default(), &mut Summary::default()).is_ok()
    };
    if has_pictures && !paths.iter().any(is_map) {
        return Ok(vec![]);
    }
    others.retain(|path| !is_prose(path) && !is_picture(path));
    if let Some(first) = others.first().filter(|_| !paths.is_empty()) {
        let (count, first) = (counted(others.len(), "file"), first.display());
        diagnostics.note(format!("left out {count} of other kinds, such as {first}; name a file to have it read"));
    }
    Ok(paths)
}

/// A second run must not take the first one's output for more input.
fn without_results(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let is_source = |path: &&PathBuf| !has_extension(path, &["xlsx"]) || !is_result(path);
    let sources: Vec<PathBuf> = paths.iter().filter(is_source).cloned().collect();
    if sources.is_empty() { paths } else { sources }
}
