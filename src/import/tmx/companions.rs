//! The files that a map refers to. The map is untrusted, and their contents end up in the output.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use crate::book::contents::Bytes;
use crate::problem::{Place, Result};
use crate::vfs::{Files, folder_of};

pub struct Companions<'a> {
    pub files: &'a dyn Files,
    pub folder: &'a Path,
    /// The files that were read from outside the map's folder.
    pub external_paths: RefCell<Vec<PathBuf>>,
}

impl Companions<'_> {
    pub fn read(&self, path: &Path) -> Result<Bytes> {
        // On Windows, any access to a UNC path contacts that machine and sends it the user's name.
        let is_on_another_machine = matches!(path.components().next(), Some(Component::Prefix(start))
            if !matches!(start.kind(), std::path::Prefix::Disk(_)) && !self.folder.starts_with(start.as_os_str()));
        if is_on_another_machine {
            let cause = "this file is on another machine, or is a device";
            return Err(Place::file(path).wrong(cause, "copy it beside the map, and mend the map in Tiled"));
        }
        let path = &self.as_on_windows(path)?;
        if self.files.is_outside(path, self.folder) {
            self.external_paths.borrow_mut().push(path.to_owned());
        }
        self.files.read_companion(path)
    }

    /// The file that `path` names if case is ignored, since a map from Windows may spell it otherwise.
    /// A name that is there as it is written always wins. If nothing matches, the path is returned as it is.
    fn as_on_windows(&self, path: &Path) -> Result<PathBuf> {
        if self.files.has(path) {
            return Ok(path.to_owned());
        }
        let folded = |name: &OsStr| name.to_string_lossy().to_lowercase();
        let mut found = PathBuf::new();
        for step in path.components() {
            found.push(step);
            if self.files.has(&found) {
                continue;
            }
            let mut entries = self.files.list(folder_of(&found)).ok().flatten().unwrap_or_default();
            entries.sort();
            let wanted = folded(step.as_os_str());
            let mut matches =
                entries.iter().filter_map(|entry| entry.file_name()).filter(|name| folded(name) == wanted);
            match (matches.next(), matches.next()) {
                (None, _) => return Ok(path.to_owned()),
                (Some(name), None) => found.set_file_name(name),
                (Some(one), Some(other)) => {
                    let cause =
                        format!("this could be {} or {}, which differ only in case", one.display(), other.display());
                    return Err(Place::file(&found).wrong(cause, "rename one of them"));
                }
            }
        }
        Ok(found)
    }
}
