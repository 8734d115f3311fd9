//! The temporary files and locks that exist now, for a Ctrl-C handler to remove.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use tempfile::{Builder, NamedTempFile};

use crate::util::threads::lock;

static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A guard that blocks the Ctrl-C handler, so that a file and its entry are added and removed together.
pub struct TempFiles(MutexGuard<'static, Vec<PathBuf>>);

impl TempFiles {
    pub fn hold() -> Self {
        Self(lock(&PATHS))
    }

    pub fn add(&mut self, path: &Path) {
        self.0.push(path.to_owned());
    }

    pub fn forget(&mut self, path: &Path) {
        self.0.retain(|known| known != path);
    }
}

/// A file that is removed when this is dropped, unless it has been renamed.
pub struct Temporary {
    pub path: PathBuf,
}

impl Temporary {
    /// `make` creates the file from a builder that has our prefix.
    pub fn create(make: impl FnOnce(&mut Builder<'_, '_>) -> io::Result<NamedTempFile>) -> io::Result<(File, Self)> {
        let mut temp_files = TempFiles::hold();
        let (file, mut path) = make(Builder::new().prefix(".sheetcast-"))?.into_parts();
        path.disable_cleanup(true);
        temp_files.add(&path);
        Ok((file, Self { path: path.to_path_buf() }))
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        // After a rename there is nothing to remove, and trying would lock the folder against the other threads.
        if self.path.exists() {
            // After a failure there is nothing better to do.
            let _ = fs::remove_file(&self.path);
        }
        TempFiles::hold().forget(&self.path);
    }
}

/// Removes every temporary file and ends the process, with no chance for another to be made.
pub fn clean_up_and_exit(status: i32) -> ! {
    let temp_files = TempFiles::hold();
    for path in temp_files.0.iter() {
        // The process is exiting, so nothing can be done about a failure.
        let _ = fs::remove_file(path);
    }
    std::process::exit(status)
}
