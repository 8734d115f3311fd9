//! The files that a map refers to. The map is untrusted, and their contents end up in the output.

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};

use crate::book::contents::Bytes;
use crate::problem::{Place, Result};
use crate::vfs::Files;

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
        if self.files.is_outside(path, self.folder) {
            self.external_paths.borrow_mut().push(path.to_owned());
        }
        self.files.read_companion(path)
    }
}
